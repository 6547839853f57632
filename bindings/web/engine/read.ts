/** It is not compiled while it streams, since that fails on a host that gives `.wasm` files the wrong type. */
export async function read(url: URL): Promise<BufferSource> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the engine could not be downloaded (status ${response.status})`);
  return response.arrayBuffer();
}
