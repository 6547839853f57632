/** What the browser keeps between visits, besides sessions. It may refuse, and the page must work all the same. */

import { get, update } from "idb-keyval";

import type { TextFile } from "./protocol";

const HISTORY = "tilesh.history";
const FILES = "tilesh.files";
const MOST_FILES = 20;

export interface KeptFile {
  file: TextFile;
  time: number;
}

export type Store = "sessionStorage" | "localStorage";

export function read(store: Store, key: string): string | null {
  try {
    return window[store].getItem(key);
  } catch {
    return null;
  }
}

/** Returns whether the value was kept. */
export function write(store: Store, key: string, value: unknown): boolean {
  try {
    window[store].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function parsed(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

export function storedHistory(): string[] {
  const lines = parsed(read("localStorage", HISTORY));
  return Array.isArray(lines) ? lines.filter((line) => typeof line === "string") : [];
}

export function storeHistory(lines: string[]): void {
  write("localStorage", HISTORY, lines);
}

/** The files that commands have written, the newest first. */
export async function keptFiles(): Promise<KeptFile[]> {
  try {
    return (await get<KeptFile[]>(FILES)) ?? [];
  } catch {
    return [];
  }
}

/** It replaces a file of the same name, unless that is another picture: the Picture button always uses one name. */
export async function keepFile(file: TextFile): Promise<void> {
  const isOther = ({ file: [name, text] }: KeptFile): boolean =>
    name !== file[0] || (name.endsWith(".svg") && text !== file[1]);
  const withIt = (kept: KeptFile[] = []): KeptFile[] => [{ file, time: Date.now() }, ...kept.filter(isOther)];
  try {
    await update<KeptFile[]>(FILES, (kept) => withIt(kept).slice(0, MOST_FILES));
  } catch {
    // It can still be downloaded until the page is reloaded.
  }
}
