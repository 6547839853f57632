/** What the last button did, beside the board, for somebody who never looks at the commands. */

import { button, byId, make } from "./dom";
import { blocks, discard, figure, isDrawing, linesOf, textOf } from "./output";
import type { Span, Update, View } from "./protocol";
import { counted, sentence } from "./words";

/** The board itself shows what these have done. */
const SELF_EVIDENT = ["slide", "rotate", "step", "undo", "redo", "scramble", "swap", "new", "load"];

/** The fields that the page reads of a command's JSON. */
export interface Record {
  command?: string;
  error?: { kind: string; message: string; hint: string | null };
  length?: number | null;
  optimal?: boolean | null;
  best?: string | null;
  proven?: boolean;
  upper_bound?: number | null;
}

const panel = byId("result", HTMLDivElement);

export function clearResult(): void {
  discard(...panel.children);
}

export function addResult(...elements: HTMLElement[]): void {
  panel.append(...elements);
  if (elements.length > 0) panel.scrollIntoView({ block: "nearest" });
}

export function tell(text: string, style = ""): void {
  addResult(make("p", style, text));
}

export function offer(label: string, action: () => void): void {
  addResult(button("", label, action));
}

export function showResult(update: Update, record: Record): void {
  const { error, command = "" } = record;
  const summary = update.view && verdict(record, update.view);
  if (error) {
    tell(sentence(error.message), "bad");
    if (error.hint) tell(sentence(error.hint), "faint");
  } else if (summary) tell(summary);
  else if (update.files.length > 0) addResult(...update.files.map(figure));
  else if (SELF_EVIDENT.includes(command)) notes(update);
  else addResult(...blocks(command === "verify" ? update.spans : withoutBoards(update.spans), update.output));
}

/** A board's goal, and that it is unsolvable, are said elsewhere. */
function notes({ messages }: Update): void {
  const lines = messages.split("\n").filter((line) => line !== "" && !/`check parity`|goal is/.test(line));
  for (const line of lines) tell(sentence(line.replace(/^note: /, "")), "faint");
}

/** The board is beside the result already. Only `verify` draws another: the one at which an answer fails. */
function withoutBoards(spans: Span[]): Span[] {
  const isKept = (line: Span[]): boolean => !isDrawing(line) && !textOf(line).startsWith("# ");
  return linesOf(spans).filter(isKept).flat();
}

/** The result of Solve or Hint in one sentence. */
function verdict({ command, length, optimal, best, proven, upper_bound }: Record, view: View): string | undefined {
  if (command !== "solve" && command !== "hint") return undefined;
  if (view.solved) return "The board is solved. Scramble gives another.";
  if (view.unsolvable) return "No moves can solve this board.";
  if (length) {
    const moves = counted(length, "move");
    return optimal ? `The shortest solution has ${moves}.` : `This solution has ${moves}. There may be a shorter one.`;
  }
  const move = view.moves.find(({ command }) => command === commandOf(view, best));
  const way = `${proven ? "The shortest way" : "The shortest way that is known"} has ${counted(upper_bound ?? 0, "move")}`;
  return best ? `Hint: ${move?.words ?? "push the marked tile"}. ${way}.` : undefined;
}

/** The command that makes some moves. */
export function commandOf(view: View, moves: string | null | undefined): string | undefined {
  return moves ? `${view.slides ? "slide" : "rotate"} ${moves}` : undefined;
}
