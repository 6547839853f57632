/** The messages between the page and its worker. The Rust types in `../src` write the JSON that these describe. */

/** The cell that a piece leaves, and the cell that it enters. */
export type Carry = [from: number, to: number];

export interface Cell {
  column: number;
  row: number;
  label: string | null;
  home: boolean;
  inGoal: boolean;
}

export interface LegalMove {
  command: string;
  words: string;
  carries: Carry[];
}

export interface Guide {
  done: number;
  left: number;
  coming: string[];
  next: string | null;
  back: string | null;
  marked: string | null;
}

export interface View {
  name: string;
  goal: string;
  slides: boolean;
  solved: boolean;
  unsolvable: string | null;
  repair: [string, string] | null;
  canUndo: boolean;
  canRedo: boolean;
  cells: Cell[];
  moves: LegalMove[];
  moved: Carry[];
  left: number | null;
  guide: Guide | null;
}

export interface Snapshot {
  saved: string;
  solution: string | null;
  played: number;
}

export type TextFile = [name: string, text: string];

export type Span = [role: string, text: string];

export interface Update {
  spans: Span[];
  messages: string;
  output: string;
  record: string;
  files: TextFile[];
  clearsScreen: boolean;
  replacesSession: boolean;
  exitStatus: number;
  prompt: string;
  view: View | null;
  snapshot: Snapshot | null;
}

export const LINK_FIELDS = ["board", "goal", "puzzle", "definition", "metric", "direction"] as const;
export type Link = Partial<Record<(typeof LINK_FIELDS)[number], string | null>>;

/** What the worker can be asked to do. */
export interface Services {
  /** The commands are interrupted once the address `lease` has been revoked. */
  execute(commands: string, lease: string): void;
  addFile(name: string, bytes: Uint8Array): void;
  commandsToOpen(name: string, bytes: Uint8Array): string;
  restore(snapshot: Snapshot): boolean;
  link(): Link | null;
  openLink(link: Link): void;
  complete(line: string): [kept: string, words: string[]];
  isUnfinished(text: string): boolean;
}

export interface ToWorker {
  service: keyof Services;
  values: unknown[];
}

export type FromWorker =
  | { kind: "update"; update: Update }
  | { kind: "progress"; text: string }
  | { kind: "done"; result: unknown }
  | { kind: "crashed"; message: string };
