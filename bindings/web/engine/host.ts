/** The functions that the WebAssembly module calls while a command runs. `../src/host.rs` declares them. */

import { TileshError } from "./error.js";

export interface Listener {
  /** Takes the JSON of what a command did. */
  update(json: string): void;
  /** Is told how a long command is going, about ten times a second. Returns whether it should stop. */
  progress(text: string): boolean;
}

let listener: Listener | undefined;

export function listen(own: Listener): void {
  listener = own;
}

export function update(json: string): void {
  listener?.update(json);
}

export function progress(text: string): boolean {
  return listener?.progress(text) ?? false;
}

export function panicked(message: string): never {
  throw new TileshError(message, "internal");
}
