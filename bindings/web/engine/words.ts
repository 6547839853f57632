/** Turns the package's arguments into the words and files of a command. */

import { TileshError } from "./error.js";

/** The Rotation Game is the only flat list that needs no size and is not square. */
const ROTATION_CELLS = 24;

export interface Written {
  text: string;
  /** Columns by rows, if the array's shape gives them. */
  size?: string;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function cellWord(cell: unknown): string {
  if (cell === null || cell === "") return "_";
  if (typeof cell === "number" && Number.isSafeInteger(cell)) return String(cell);
  if (typeof cell === "string" && !/[\s,/]/.test(cell)) return cell;
  throw new TileshError(`${shown(cell)} is not a cell`, "board", "a cell is a whole number, a word or null");
}

function shown(value: unknown): string {
  if (typeof value === "object" && value !== null) return isList(value) ? "a list" : "an object";
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

/** An array's size is stated, so that the engine never has to guess which of its numbers are cells. */
export function written(board: unknown): Written {
  if (typeof board === "string") return { text: board };
  if (!isList(board)) throw new TileshError(`${shown(board)} is not a board`, "board", "give an array, or text");
  const items = Array.from(board);
  if (!items.some(isList)) {
    const side = Math.sqrt(items.length);
    return { text: items.map(cellWord).join(" "), size: Number.isInteger(side) ? `${side}x${side}` : undefined };
  }
  const rows = items.map((row) => (isList(row) ? Array.from(row, cellWord) : []));
  const width = rows[0]?.length ?? 0;
  if (rows.some((row) => row.length !== width)) throw new TileshError("the rows differ in length", "board");
  return { text: rows.map((row) => row.join(" ")).join("/"), size: `${width}x${rows.length}` };
}

/** The size to read a board at. `asked` is the option of that name. */
export function sizeOf(board: unknown, asked: unknown): unknown {
  const { size } = written(board);
  const isNested = isList(board) && isList(board[0]);
  if (asked !== undefined && isNested && valueWord("size", asked) !== size) {
    throw new TileshError(`the rows make a ${size ?? ""} board, and \`size\` says otherwise`, "board");
  }
  if (asked === undefined && size === undefined && isList(board) && board.length !== ROTATION_CELLS) {
    throw new TileshError(`${board.length} cells make no square`, "board", 'give `size`, such as "4x3", or the rows');
  }
  const sides = asked === undefined ? [] : (/^(\d+)x(\d+)$/i.exec(valueWord("size", asked))?.slice(1) ?? []);
  if (isList(board) && !isNested && sides.length > 0 && Number(sides[0]) * Number(sides[1]) !== board.length) {
    throw new TileshError(`${board.length} cells do not make a ${sides.join("x")} board`, "board");
  }
  return asked === "rotation" ? undefined : (asked ?? size);
}

function valueWord(name: string, value: unknown): string {
  if (name === "goal") return written(value).text;
  if (typeof value === "number") return name === "size" ? `${value}x${value}` : `${value}${name === "time" ? "s" : ""}`;
  if (typeof value === "string" || typeof value === "bigint") return String(value);
  throw new TileshError(`\`${name}\` cannot be ${shown(value)}`, "syntax");
}

export function optionWords(options: object): string[] {
  return Object.entries(options).flatMap(([name, value]: [string, unknown]) => {
    if (value === undefined || value === null || value === false) return [];
    return [value === true ? `--${name}` : `--${name}=${valueWord(name, value)}`];
  });
}

/** The least number of moves that an answer has. The shell's reader may take an item for prose, or for a count. */
export function itemsIn(answer: unknown): number {
  return isList(answer) && !Array.from(answer).some(isList) ? answer.length : 0;
}

/** Text as it is, or a list of moves, tiles or boards. */
export function answerText(answer: unknown): string {
  if (typeof answer === "string") return answer;
  if (!isList(answer)) throw new TileshError(`${shown(answer)} is not an answer`, "move", "give text, or an array");
  const items = Array.from(answer);
  return items.some(isList) ? items.map((board) => written(board).text).join("\n") : items.map(cellWord).join(" ");
}
