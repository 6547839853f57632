/** The game's worker. It is sent a board, and answers with the move to make. */

import { hint, init } from "tilesh";

export interface Advice {
  cells: number[];
  best: string | null;
}

async function advise(cells: number[]): Promise<void> {
  await init();
  postMessage({ cells, best: hint(cells, { time: "200ms" }).best } satisfies Advice);
}

addEventListener("message", ({ data }: MessageEvent<number[]>) => void advise(data));
