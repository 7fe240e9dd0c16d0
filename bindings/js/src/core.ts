/** The WebAssembly module. */

import * as glue from "../wasm/core.js";
import { starter, type WasmSource } from "./loading.js";

const start = starter("core", glue.default, () => new URL("../wasm/core_bg.wasm", import.meta.url));
let started: glue.InitOutput | undefined;

/** Loads the library. Wait for it once, before any query. `wasm` is only for a module that is served from elsewhere. */
export async function init(wasm?: WasmSource): Promise<void> {
  started = await start(wasm);
}

function instance(): glue.InitOutput {
  if (!started) throw new Error("graze2d is not loaded yet: `await init()` first");
  return started;
}

/** @internal */
export function core(): typeof glue {
  instance();
  return glue;
}

/** @internal */
export function memory(): WebAssembly.Memory {
  return instance().memory;
}
