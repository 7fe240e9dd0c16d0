/** The WebAssembly module. */

import * as glue from "../wasm/core.js";
import { starter, type WasmSource } from "./files.js";

const start = starter(glue.default);
let isReady = false;

/** Loads the library. Wait for it once, before any query. `wasm` is only for a module that is served from elsewhere. */
export async function init(wasm?: WasmSource): Promise<void> {
  await start(wasm ?? new URL("../wasm/core_bg.wasm", import.meta.url));
  isReady = true;
}

/** @internal */
export function core(): typeof glue {
  if (!isReady) throw new Error("graze2d is not loaded yet: `await init()` first");
  return glue;
}
