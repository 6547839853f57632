/** Draws the board, and turns clicks, swipes and keys on it into commands. */

import { button, byId, make } from "./dom";
import type { Direction, Handle, Point } from "./gestures";
import { commandForArrow, commandForClick, commandForLetter, commandForSwipe } from "./gestures";
import { handlesOf, letterOf, neighbour } from "./gestures";
import type { Cell, LegalMove, View } from "./protocol";
import { onSwipe } from "./swipes";

/** It is worked out only when its turn comes, since earlier clicks may still be changing the board. */
export type Gesture = (view: View) => string | undefined;

const ARROW_KEYS: Partial<Record<string, Direction>> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};
const SLIDE_MS = 130;
/** If a board repeats no more labels than this, each gets a colour. */
const COLOURS = 4;

export class Board {
  private readonly stage = byId("stage", HTMLDivElement);
  private readonly grid = byId("board", HTMLDivElement);
  private readonly otherMoves = byId("moves", HTMLDivElement);
  private readonly how = byId("how", HTMLParagraphElement);
  private tiles: HTMLButtonElement[] = [];
  private moveButtons = new Map<string, HTMLButtonElement>();
  /**
   * What the present elements were made for. They are kept while it stays, so that a click or the focus is not lost.
   */
  private shape = "";
  private view: View | undefined;
  private selected = 0;

  constructor(private readonly act: (gesture: Gesture) => void) {
    document.addEventListener("keydown", (event) => {
      this.press(event);
    });
    onSwipe(this.grid, (direction, start) => {
      const cell = this.tiles.findIndex((tile) => tile === start);
      this.act((view) => commandForSwipe(view, direction, cell));
    });
  }

  show(view: View): void {
    const places = view.cells.map(({ column, row }) => [column, row]);
    const shape = JSON.stringify([view.name, places, view.slides || view.moves]);
    if (shape !== this.shape) this.build(view);
    [this.shape, this.view] = [shape, view];
    this.selected = view.moved.find(([from]) => from === this.selected)?.[1] ?? this.selected;
    this.paint(view);
    this.suggest(view.guide?.marked);
    this.animate(view);
  }

  private build(view: View): void {
    const handles = handlesOf(view);
    const place = this.fit([...view.cells, ...handles]);
    this.tiles = view.cells.map((cell, at) => place(this.tile(at), cell));
    const moves = view.slides ? [] : view.moves;
    this.moveButtons = new Map();
    const others = moves.filter((move) => handles.every((handle) => handle.move !== move));
    this.otherMoves.replaceChildren(...others.map((move) => this.moveButton(move)));
    this.grid.replaceChildren(...this.tiles, ...handles.map((it) => place(this.moveButton(it.move, it), it)));
    if (view.cells.length === 0) this.grid.append(make("p", "", "This board is too large to draw here."));
    this.grid.className = view.cells.length === 0 ? "undrawn" : view.slides ? "sliding" : "turning";
    this.selected = 0;
    this.how.textContent = view.slides
      ? "Tap or swipe a tile to slide it, or use the arrow keys."
      : "Tap a letter or swipe a piece. Arrow keys push the marked piece; with Shift they mark another.";
  }

  /** Sizes the grid for these points, and returns a function that puts an element at one of them. */
  private fit(points: Point[]): <T extends HTMLElement>(element: T, point: Point) => T {
    const [columns, rows] = [points.map(({ column }) => column), points.map(({ row }) => row)];
    const [left, top] = [Math.min(0, ...columns), Math.min(0, ...rows)];
    this.stage.style.setProperty("--columns", String(Math.max(0, ...columns) - left + 1));
    this.stage.style.setProperty("--rows", String(Math.max(0, ...rows) - top + 1));
    return (element, { column, row }) => {
      element.style.gridArea = `${row - top + 1} / ${column - left + 1}`;
      return element;
    };
  }

  private tile(cell: number): HTMLButtonElement {
    const tile = button("tile", "", () => {
      this.grid.focus({ preventScroll: true });
      this.act((view) => {
        this.selected = cell;
        return commandForClick(view, cell);
      });
    });
    // The whole board is one stop for the Tab key.
    tile.tabIndex = -1;
    return tile;
  }

  private moveButton(move: LegalMove, handle?: Handle): HTMLButtonElement {
    const element = button(handle ? `handle ${handle.direction}` : "", letterOf(move), () => {
      this.act(() => move.command);
    });
    element.ariaLabel = element.title = handle ? `${move.command}: pull ${handle.direction}` : move.command;
    this.moveButtons.set(move.command, element);
    return element;
  }

  private paint(view: View): void {
    const pieces = view.cells.filter(({ label }) => label !== null);
    const labels = [...new Set(pieces.map(({ label }) => label))].sort();
    const isColoured = labels.length <= COLOURS && labels.length < pieces.length;
    const hasFreeCells = view.cells.filter(({ inGoal }) => !inGoal).length > (view.slides ? 1 : 0);
    this.grid.style.setProperty("--letters", String(Math.max(2, ...labels.map((label) => label?.length ?? 0))));
    this.grid.classList.toggle("partial", hasFreeCells);
    this.grid.classList.toggle("solved", view.solved);
    this.tiles.forEach((tile, at) => {
      const cell = view.cells[at];
      if (!cell) return;
      tile.textContent = cell.label;
      tile.className = isColoured && cell.label !== null ? `tile colour-${labels.indexOf(cell.label)}` : "tile";
      tile.classList.toggle("blank", cell.label === null);
      tile.classList.toggle("home", cell.home);
      tile.classList.toggle("wanted", hasFreeCells && cell.inGoal);
      tile.classList.toggle("selected", !view.slides && at === this.selected);
      tile.ariaLabel = describe(cell, tile.classList);
    });
  }

  /** Marks the tile or the button that makes this command. */
  suggest(suggested: string | null | undefined): void {
    const view = this.view;
    for (const [command, element] of this.moveButtons) element.classList.toggle("suggested", command === suggested);
    if (!view?.slides || !suggested) return;
    const cell = [...view.cells.keys()].find((at) => commandForClick(view, at) === suggested);
    if (cell !== undefined) this.tiles[cell]?.classList.add("suggested");
  }

  private animate(view: View): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const [from, to] of view.moved) {
      const [start, end] = [this.tiles[from], this.tiles[to]];
      if (!start || !end) continue;
      const translate = [`${start.offsetLeft - end.offsetLeft}px ${start.offsetTop - end.offsetTop}px`, "0 0"];
      end.animate({ translate }, { duration: SLIDE_MS * (view.slides ? 1 : 1.6), easing: "ease-out" });
    }
  }

  private press(event: KeyboardEvent): void {
    const { target, key, shiftKey } = event;
    const isElsewhere = target instanceof Element && target.closest("#shell, select, dialog") !== null;
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey || !this.view) return;
    const direction = ARROW_KEYS[key];
    if (direction === undefined) {
      // A letter counts only on the board itself, so that typing in the wrong place does not scramble it.
      if (target instanceof Node && this.grid.contains(target) && key.length === 1)
        this.act((view) => commandForLetter(view, key));
      return;
    }
    event.preventDefault();
    this.grid.focus({ preventScroll: true, focusVisible: true });
    this.act((view) => {
      if (view.slides || !shiftKey) return commandForArrow(view, direction, this.selected);
      this.selected = neighbour(view, this.selected, direction);
      this.paint(view);
      this.tiles[this.selected]?.focus({ preventScroll: true });
      return undefined;
    });
  }
}

function describe({ label, row, column, home }: Cell, classes: DOMTokenList): string {
  const parts = [label ?? "blank", `row ${row + 1}`, `column ${column + 1}`];
  if (home && label !== null) parts.push("in place");
  if (classes.contains("wanted")) parts.push("outlined");
  if (classes.contains("selected")) parts.push("marked");
  return parts.join(", ");
}
