/** Entering a sliding board by taps: a size, and then its tiles in reading order. */

import { button, byId, onClick } from "./dom";
import type { Shell } from "./shell";

const BLANK = 0;
const ENTERED = "entered.txt";

export class Entering {
  private readonly dialog = byId("enter-dialog", HTMLDialogElement);
  private readonly sizes = byId("enter-sizes", HTMLFieldSetElement);
  private readonly goal = byId("enter-goal", HTMLSelectElement);
  private readonly grid = byId("enter-grid", HTMLDivElement);
  private readonly tiles = byId("enter-tiles", HTMLDivElement);
  private readonly done = byId("enter-done", HTMLButtonElement);
  private size = "";
  /** They stay after the board has been loaded, so that a slip can be mended. */
  private cells: (number | undefined)[] = [];

  constructor(shell: Shell) {
    this.sizes.addEventListener("change", () => {
      this.clear();
    });
    onClick("enter-clear", () => {
      this.clear();
    });
    onClick("enter", () => {
      this.dialog.showModal();
    });
    onClick("enter-done", () => {
      // A goal that is named in the text lasts only as long as this board. One given by `--goal` would stay.
      const text = `# ${this.size}, goal ${this.goal.value}\n${this.size}:${this.cells.join(",")}\n`;
      void shell.request(async () => {
        await shell.engine.addFile(ENTERED, new TextEncoder().encode(text));
        await shell.run(`load ${ENTERED} --size ${this.size}`);
      });
    });
    this.clear();
  }

  private clear(): void {
    const other = byId("enter-other", HTMLSelectElement);
    const chosen = this.sizes.querySelector<HTMLInputElement>(":checked")?.value;
    other.hidden = chosen !== "other";
    this.size = (other.hidden ? chosen : other.value) ?? "3x3";
    const [columns = 0, rows = 0] = this.size.split("x").map(Number);
    this.grid.style.setProperty("--columns", String(columns));
    this.cells = Array.from({ length: columns * rows });
    this.draw();
  }

  /** Puts a tile in the first empty cell. The last tile then needs no tap. */
  private place(tile: number): void {
    this.cells[this.cells.indexOf(undefined)] = tile;
    const [last, ...more] = this.unused();
    if (last !== undefined && more.length === 0) this.cells[this.cells.indexOf(undefined)] = last;
    this.draw();
  }

  private unused(): number[] {
    return [...this.cells.keys()].filter((tile) => !this.cells.includes(tile));
  }

  private draw(): void {
    const focused = [...this.tiles.children].indexOf(document.activeElement ?? this.tiles);
    const inOrder = [...this.cells.keys()].map((at) => (at + 1) % this.cells.length);
    this.grid.replaceChildren(...this.cells.map((tile, at) => this.cell(tile, at)));
    this.tiles.replaceChildren(...inOrder.map((tile) => this.tile(tile)));
    this.done.disabled = this.unused().length > 0;
    // The button that had the focus is gone.
    if (focused >= 0) (this.tiles.querySelector<HTMLElement>(":enabled") ?? this.done).focus({ preventScroll: true });
  }

  private cell(tile: number | undefined, at: number): HTMLButtonElement {
    const state = tile !== undefined ? "filled" : at === this.cells.indexOf(undefined) ? "next" : "";
    const element = button(state, tile === BLANK ? "gap" : String(tile ?? ""), () => {
      this.cells[at] = undefined;
      this.draw();
    });
    element.ariaLabel = `cell ${at + 1}: ${element.textContent || "empty"}`;
    return element;
  }

  private tile(tile: number): HTMLButtonElement {
    const element = button("", tile === BLANK ? "gap" : String(tile), () => {
      this.place(tile);
    });
    element.disabled = this.cells.includes(tile);
    return element;
  }
}
