/** Finding and starting a WebAssembly module, wherever a bundler has put it. */

import { isPlace, readUrl, resolve } from "./files.js";

/** Where a WebAssembly module is, or the module itself. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

type Name = "core" | "levels";

/** The modules in Base64, if the entry points for development servers have been loaded. */
export const embedded: Partial<Record<Name, string>> = {};

const MAGIC_WORD = "\0asm";

function advice(name: Name): string {
  const taker = name === "core" ? "`init`" : "the option `wasm` of `loadMap`";
  return `Serve graze2d/wasm/${name}_bg.wasm with your game, and give its URL to ${taker}`;
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

async function download(name: Name, locate: () => URL): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const url = locate();
    const bytes = await readUrl(url);
    // Many servers answer for any missing file with the game's page.
    if (String.fromCharCode(...bytes.subarray(0, 4)) !== MAGIC_WORD) throw new Error(`${url.href} is no WebAssembly`);
    return bytes;
  } catch (cause) {
    const why = (cause as Error).message;
    throw new Error(`graze2d could not get its WebAssembly module: ${why}. ${advice(name)}`, { cause });
  }
}

/**
 * Gives a function that starts a module once, however often it is called. After a failure it tries again. `locate` is called only
 * if no source is given, since it throws in a bundle that is no ES module.
 */
export function starter<Instance>(
  name: Name,
  start: (options: { module_or_path: BufferSource | WebAssembly.Module }) => Promise<Instance>,
  locate: () => URL,
): (source?: WasmSource) => Promise<Instance> {
  let started: Promise<Instance> | undefined;
  async function get(source?: WasmSource): Promise<BufferSource | WebAssembly.Module> {
    if (isPlace(source)) return download(name, () => resolve(source));
    const base64 = embedded[name];
    return source ?? (base64 ? decode(base64) : download(name, locate));
  }
  return (source) =>
    (started ??= get(source)
      .then((module) => start({ module_or_path: module }))
      .catch((error: unknown) => {
        started = undefined;
        throw error;
      }));
}
