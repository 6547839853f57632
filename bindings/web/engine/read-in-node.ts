import { readFile } from "node:fs/promises";

export function read(url: URL): Promise<BufferSource> {
  return readFile(url);
}
