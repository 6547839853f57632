/** A 15-puzzle whose shuffles can always be solved. Hints come from a worker, so the page never waits for one. */

import { init, scramble } from "tilesh";

import type { Advice } from "./hints";

const SIDE = 4;
const OFFSETS: Partial<Record<string, number>> = { U: -SIDE, D: SIDE, L: -1, R: 1 };

const hints = new Worker(new URL("./hints.ts", import.meta.url), { type: "module" });
let cells: number[] = [];

function draw(hinted?: number): void {
  const tiles = cells.map((tile, at) => {
    const button = document.createElement("button");
    button.textContent = tile === 0 ? "" : String(tile);
    button.classList.toggle("hinted", at === hinted);
    button.addEventListener("click", () => {
      slide(at);
    });
    return button;
  });
  document.querySelector("#board")?.replaceChildren(...tiles);
  const isSolved = cells.every((tile, at) => tile === (at + 1) % cells.length);
  document.querySelector("[role=status]")?.replaceChildren(isSolved ? "Solved!" : "");
}

function slide(at: number): void {
  const blank = cells.indexOf(0);
  const rows = Math.abs(Math.floor(at / SIDE) - Math.floor(blank / SIDE));
  if (rows + Math.abs((at % SIDE) - (blank % SIDE)) !== 1) return;
  cells = cells.with(blank, cells[at] ?? 0).with(at, 0);
  draw();
}

function shuffle(): void {
  cells = scramble({ size: SIDE }).board.cells;
  draw();
}

hints.addEventListener("message", ({ data }: MessageEvent<Advice>) => {
  // The player may have moved on meanwhile.
  if (data.best && data.cells.join() === cells.join()) draw(cells.indexOf(0) + (OFFSETS[data.best] ?? 0));
});
document.querySelector("#hint")?.addEventListener("click", () => {
  hints.postMessage(cells);
});
document.querySelector("#shuffle")?.addEventListener("click", shuffle);

await init();
shuffle();
