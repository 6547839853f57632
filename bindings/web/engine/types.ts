/** The options and the results of the package's functions. Their names are those of the shell and its JSON. */

/** A tile's number or label. The blank is 0 or `null`, unless the option `blank` says otherwise. */
export type Cell = number | string | null;

/** The cells row by row, flat or nested; or text in any form that the shell reads. */
export type BoardLike = string | ArrayLike<Cell> | readonly ArrayLike<Cell>[];

export interface PuzzleOptions {
  /** "ordered" (the default), "blank-first", "spiral" or a board. */
  goal?: BoardLike;
  /** Columns by rows, such as "4x3"; or the side of a square. A flat list that is not square needs it. */
  size?: string | number;
  /** A cycle puzzle, such as "pancakes-8". */
  puzzle?: string;
}

export interface BoardOptions extends PuzzleOptions {
  /** The blank's label. */
  blank?: string | number;
}

export interface SearchOptions {
  /** Seconds, or a text such as "200ms". */
  time?: number | string;
  /** Under "multi", a straight run of tiles is one move. */
  metric?: "single" | "multi";
  /** Whether a letter names where the blank goes (the default), or where the tile goes. */
  direction?: "blank" | "tile";
}

export interface SolveOptions extends BoardOptions, SearchOptions {
  algorithm?: "ida" | "astar" | "bfs" | "iddfs" | "dfs" | "greedy" | "fast" | "rows";
  heuristic?: string;
  nodes?: number;
  depth?: number;
  weight?: number;
  order?: string;
  memory?: number | string;
  any?: boolean;
}

export interface VerifyOptions extends BoardOptions, SearchOptions {
  /** The answer's own words for up, down, left and right, with commas between them. */
  directions?: string;
}

export interface ScrambleOptions extends PuzzleOptions, SearchOptions {
  seed?: number | bigint | string;
  /** The exact length of the shortest solution. */
  distance?: number;
  /** The length of a random walk from the goal. */
  moves?: number;
}

export interface Board {
  puzzle: "sliding" | "rotation" | "cycles";
  cells: number[];
  solved: boolean;
  width?: number;
  height?: number;
  labels?: (string | null)[];
}

/** All three are null for an unsolvable board. */
export interface Bounds {
  distance: number | null;
  lower_bound: number | null;
  upper_bound: number | null;
}

export interface Solution {
  status: "solved" | "unsolvable" | "limit";
  moves: string | null;
  length: number | null;
  optimal: boolean | null;
  lower_bound: number | null;
  algorithm: string;
  heuristic: string | null;
  expanded: number;
  generated: number;
  seconds: number;
  limit: "time" | "nodes" | "memory" | "depth" | null;
  board: Board;
}

export interface Hint extends Bounds {
  /** The move to make. It is null if the board is solved, or no solution was found. */
  best: string | null;
  /** Whether `best` is known to begin a shortest solution. */
  proven: boolean;
  options: (Bounds & { move: string })[];
}

export interface Scramble {
  board: Board;
  goal: string;
  /** It gives the same board again. */
  seed: number;
  distance: number | null;
}

export interface Verification extends Bounds {
  verdict: "optimal" | "valid" | "unsolved" | "illegal" | "wrong-claim";
  length: number;
  /** The number of the illegal move, from 1. */
  at: number | null;
  /** Whether a failed answer would work with each direction turned round, or backwards. */
  flipped: boolean;
  reversed: boolean;
  end: Board;
}
