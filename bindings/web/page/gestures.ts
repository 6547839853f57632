/** The command that a click, a swipe or a key stands for. The rules come from the engine; this only picks among its moves. */

import type { Carry, LegalMove, View } from "./protocol";

export type Direction = "up" | "down" | "left" | "right";

export interface Point {
  column: number;
  row: number;
}

/** A button just past the end of a line that a move pulls. */
export interface Handle extends Point {
  move: LegalMove;
  direction: Direction;
}

const STEPS: Record<Direction, Point> = {
  up: { column: 0, row: -1 },
  down: { column: 0, row: 1 },
  left: { column: -1, row: 0 },
  right: { column: 1, row: 0 },
};

function at(view: View, cell: number): Point {
  return view.cells[cell] ?? { column: 0, row: 0 };
}

function distance(one: Point, other: Point): number {
  return Math.abs(one.column - other.column) + Math.abs(one.row - other.row);
}

/** How far a point lies in a direction. */
function along(point: Point, direction: Direction): number {
  return point.column * STEPS[direction].column + point.row * STEPS[direction].row;
}

/** The main direction from one point to another. */
export function heading(from: Point, to: Point): Direction {
  const [across, down] = [to.column - from.column, to.row - from.row];
  if (Math.abs(across) >= Math.abs(down)) return across > 0 ? "right" : "left";
  return down > 0 ? "down" : "up";
}

function headingOf(view: View, [from, to]: Carry): Direction {
  return heading(at(view, from), at(view, to));
}

function isInLine(one: Point, other: Point): boolean {
  return one.column === other.column || one.row === other.row;
}

function least<T>(items: T[], cost: (item: T) => number): T | undefined {
  return items.toSorted((one, other) => cost(one) - cost(other))[0];
}

/** The part of a command that names its move, such as `A'`. */
export function letterOf(move: LegalMove): string {
  return move.command.slice(move.command.indexOf(" ") + 1);
}

/** A move gets a handle if it shifts a straight line by one cell, with the last piece going round to the far end. */
function handleOf(view: View, move: LegalMove): Handle | undefined {
  const points = move.carries.map(([from]) => at(view, from));
  if (points.length < 3 || !points.every((one) => points.every((other) => isInLine(one, other)))) return undefined;
  const headings = move.carries.map((carry) => headingOf(view, carry));
  const direction = headings.find((own) => headings.filter((other) => other === own).length === points.length - 1);
  const end = direction && least(points, (point) => -along(point, direction));
  if (!end) return undefined;
  return { move, direction, column: end.column + STEPS[direction].column, row: end.row + STEPS[direction].row };
}

export function handlesOf(view: View): Handle[] {
  const handles: Handle[] = [];
  // Beside a single row, handles would be too small to tap.
  const hasHandles = !view.slides && view.cells.some(({ row }) => row > 0);
  for (const move of hasHandles ? view.moves : []) {
    const handle = handleOf(view, move);
    if (handle && [...view.cells, ...handles].every((taken) => distance(taken, handle) > 0)) handles.push(handle);
  }
  return handles;
}

/** On a sliding board, a click pushes the tile and those between it and the blank. Otherwise it makes a small move. */
export function commandForClick(view: View, cell: number): string | undefined {
  return view.slides ? pushOf(view, cell) : smallestMove(view, cell, view.moves)?.command;
}

function pushOf(view: View, cell: number): string | undefined {
  const [tile, blank] = [at(view, cell), view.cells.find(({ label }) => label === null)];
  if (!blank || !isInLine(tile, blank) || distance(tile, blank) === 0) return undefined;
  const move = view.moves.find(({ carries }) => carries.some((it) => headingOf(view, it) === heading(tile, blank)));
  return move && move.command + letterOf(move).repeat(distance(tile, blank) - 1);
}

/** Of the moves that carry a cell, the one that carries the fewest. The nearest handle breaks a tie. */
function smallestMove(view: View, cell: number, moves: LegalMove[]): LegalMove | undefined {
  const carrying = moves.filter(({ carries }) => carries.some(([from]) => from === cell));
  const fewest = Math.min(...carrying.map(({ carries }) => carries.length));
  return least(
    carrying.filter(({ carries }) => carries.length === fewest),
    (move) => distance(handleOf(view, move) ?? at(view, cell), at(view, cell)),
  );
}

/** An arrow key slides as the shell's own direction does. On any other puzzle, it pushes the selected piece. */
export function commandForArrow(view: View, direction: Direction, selected: number): string | undefined {
  if (view.slides) {
    const isLegal = view.moves.some((move) => letterOf(move) === direction.charAt(0).toUpperCase());
    return isLegal ? `slide ${direction}` : undefined;
  }
  const pushes = (move: LegalMove): boolean => {
    const carry = move.carries.find(([from]) => from === selected);
    return carry !== undefined && (handleOf(view, move)?.direction ?? headingOf(view, carry)) === direction;
  };
  return smallestMove(view, selected, view.moves.filter(pushes))?.command;
}

/** A swipe pushes the piece that it starts on. If a sliding tile cannot go that way, the one that can does. */
export function commandForSwipe(view: View, direction: Direction, cell: number): string | undefined {
  if (!view.slides) return commandForArrow(view, direction, cell);
  const move = view.moves.find(({ carries }) => carries.some((carry) => headingOf(view, carry) === direction));
  const push = cell in view.cells ? pushOf(view, cell) : undefined;
  return move && push?.startsWith(move.command) ? push : move?.command;
}

export function commandForLetter(view: View, letter: string): string | undefined {
  return view.slides ? undefined : view.moves.find((move) => letterOf(move) === letter.toUpperCase())?.command;
}

/** The nearest cell in a direction, or the same one if there is none. */
export function neighbour(view: View, cell: number, direction: Direction): number {
  const from = at(view, cell);
  const ahead = [...view.cells.keys()].filter((other) => along(at(view, other), direction) > along(from, direction));
  // A step sideways counts three times, so that a straight line is followed across a gap.
  const cost = (to: Point): number => 3 * distance(from, to) - 2 * (along(to, direction) - along(from, direction));
  return least(ahead, (other) => cost(at(view, other))) ?? cell;
}
