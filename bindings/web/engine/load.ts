/** Loads the WebAssembly module, once. `package.json` chooses how its file is read. */

import { read } from "#read";

import instantiate from "../generated/tilesh_web.js";
import { TileshError } from "./error.js";

let loading: Promise<void> | undefined;
let isReady = false;

/** Loads the engine. Await it before any other function. If it fails, it may be called again. */
export function init(): Promise<void> {
  loading ??= load().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(): Promise<void> {
  await instantiate({ module_or_path: await read(new URL("../generated/tilesh_web_bg.wasm", import.meta.url)) });
  isReady = true;
}

export function checkReady(): void {
  if (!isReady) throw new TileshError("the engine is not loaded", "state", "call `await init()` first");
}
