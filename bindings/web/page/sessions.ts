/**
 * The sessions that the browser keeps. Each has an entry of its own in `localStorage`, which follows it from visit to
 * visit. A tab also has its current session in `sessionStorage`, for a reload. If two tabs go on from one entry, the
 * second to change gets another.
 */

import type { Snapshot } from "./protocol";
import { parsed, read, write } from "./storage";

/** The key of a tab's own session, and the start of every key in `localStorage`. */
const SESSION = "tilesh.session";
const MOST_KEPT = 20;

export interface Kept extends Snapshot {
  key: string | null;
  title: string;
  time: number;
}

/** Whatever is stored is taken for a session, so that even a damaged one can be downloaded. */
function entry(text: string): Kept {
  const { saved, solution, played, key, title, time } = (parsed(text) ?? {}) as Record<string, unknown>;
  return {
    saved: typeof saved === "string" ? saved : text,
    solution: typeof solution === "string" ? solution : null,
    played: typeof played === "number" ? played : 0,
    key: typeof key === "string" ? key : null,
    title: typeof title === "string" ? title : "a session",
    time: typeof time === "number" ? time : 0,
  };
}

function keys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(SESSION));
  } catch {
    return [];
  }
}

/** The newest first. */
export function keptSessions(): Kept[] {
  const all = keys().map((key) => ({ ...entry(read("localStorage", key) ?? ""), key }));
  return all.toSorted((one, other) => other.time - one.time);
}

export class Sessions {
  /** The entry that this tab writes, and what it last wrote there. */
  private own: { key: string; saved: string } | undefined;

  /** The tab's own session, or for a new tab the newest. */
  resume(): Kept | undefined {
    const text = read("sessionStorage", SESSION);
    const kept = text === null ? keptSessions()[0] : entry(text);
    this.own = kept?.key ? { key: kept.key, saved: kept.saved } : undefined;
    return kept;
  }

  /** Leaves the current entry as it is, so that the next session gets another. */
  leave(): void {
    this.own = undefined;
  }

  /** Returns whether the session was kept. Its solution is left out if both do not fit. */
  store(snapshot: Snapshot, title: string): boolean {
    const key = this.keyFor(snapshot.saved);
    const whole: Kept = { ...snapshot, key, title, time: Date.now() };
    const isIn = (store: "sessionStorage" | "localStorage", name: string): boolean =>
      write(store, name, whole) || write(store, name, { ...whole, solution: null });
    const isKept = isIn("localStorage", key);
    if (isKept && this.own) this.own.saved = snapshot.saved;
    return isIn("sessionStorage", SESSION) && isKept;
  }

  private keyFor(saved: string): string {
    // Another tab may have written there since.
    if (this.own && entry(read("localStorage", this.own.key) ?? "").saved === this.own.saved) return this.own.key;
    const all = keptSessions();
    const twin = all.find((kept) => kept.saved === saved)?.key;
    for (const { key } of twin ? [] : all.slice(MOST_KEPT - 1)) localStorage.removeItem(key ?? "");
    this.own = { key: twin ?? `${SESSION}.${Date.now()}.${Math.random().toString(36).slice(2)}`, saved };
    return this.own.key;
  }
}
