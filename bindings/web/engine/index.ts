/** The package's functions. Each runs one command of the shell in a session of its own, and returns its JSON. */

import { Query } from "../generated/tilesh_web.js";
import type { ErrorKind } from "./error.js";
import { TileshError } from "./error.js";
import { checkReady, init } from "./load.js";
import type * as T from "./types.js";
import { answerText, itemsIn, optionWords, sizeOf, written } from "./words.js";

export type * from "./types.js";
export type { ErrorKind };
export { init, init as default, TileshError };

/**
 * Finds a solution. Up to 16 cells it is the shortest; on a larger board, `optimal` says whether that is proven. An
 * unsolvable board, or a search that stops at a limit, is no error: see `status`.
 */
export function solve(board: T.BoardLike, { algorithm, ...options }: T.SolveOptions = {}): T.Solution {
  // `solve` would take any other word for a board.
  if (algorithm && !/^[a-z*]{2,}(:[a-z-]+)?$/i.test(algorithm)) throw new TileshError("unknown algorithm", "syntax");
  return onBoard(board, options, algorithm ? ["solve", algorithm] : ["solve"]) as T.Solution;
}

/** Names the `best` move. Following its hints always ends at the goal. `time` limits the search for a proof. */
export function hint(board: T.BoardLike, options: T.BoardOptions & T.SearchOptions = {}): T.Hint {
  return onBoard(board, options, ["hint"]) as T.Hint;
}

/** Whether any moves reach the goal. It is null on a few large cycle puzzles, where that cannot be decided quickly. */
export function solvable(board: T.BoardLike, options: T.BoardOptions = {}): boolean | null {
  return (onBoard(board, options, ["check", "parity"]) as { solvable: boolean | null }).solvable;
}

/** Replays an answer: letters, words, the tiles that move or the boards on the way, as text or as an array. */
export function verify(
  board: T.BoardLike,
  answer: string | readonly (T.Cell | T.BoardLike)[],
  options: T.VerifyOptions = {},
): T.Verification {
  const text = answerText(answer);
  // An empty word is an answer of no moves, whereas an empty file holds no answer.
  const words = ["verify", text.trim() === "" ? "" : "<answer>", ...optionWords({ blank: options.blank })];
  const judged = (more: T.SearchOptions): T.Verification =>
    onBoard(board, { ...options, ...more }, words, text) as T.Verification;
  if (itemsIn(answer) > 0 && judged({ metric: "single", time: "1ms" }).length < itemsIn(answer)) {
    throw new TileshError("not every item of the answer is a move", "move");
  }
  return judged({});
}

/** A random solvable board, 3x3 unless `size` or `puzzle` says otherwise. */
export function scramble(options: T.ScrambleOptions = {}): T.Scramble {
  if (typeof options !== "object") throw new TileshError("`scramble` takes options", "syntax", '{ size: "4x4" }');
  const { direction, ...others } = options;
  return inSession(direction, (query) => run(query, ["scramble", ...optionWords(others)])) as T.Scramble;
}

function onBoard(board: T.BoardLike, options: T.BoardOptions & T.SearchOptions, words: string[], answer = ""): object {
  const { goal, size, puzzle, blank, direction, ...others } = options;
  return inSession(direction, (query) => {
    query.addFile("<board>", written(board).text);
    query.addFile("<answer>", answer);
    run(query, ["load", "<board>", ...optionWords({ goal, puzzle, blank, size: puzzle ? size : sizeOf(board, size) })]);
    return run(query, [...words, ...optionWords(others)]);
  });
}

function inSession(direction: string | undefined, work: (query: Query) => object): object {
  checkReady();
  const query = Query.start();
  try {
    if (direction) run(query, ["set", "direction", direction]);
    return work(query);
  } finally {
    query.free();
  }
}

function run(query: Query, words: string[]): object {
  const record = JSON.parse(query.run(words)) as { error?: { message: string; kind: ErrorKind; hint: string | null } };
  if (record.error) throw new TileshError(record.error.message, record.error.kind, record.error.hint);
  return record;
}
