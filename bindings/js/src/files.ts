/** Reading a URL, in a browser and in Node. */

interface NodeProcess {
  cwd(): string;
  getBuiltinModule(name: "node:fs/promises"): { readFile(url: URL): Promise<Uint8Array<ArrayBuffer>> };
  getBuiltinModule(name: "node:url"): { pathToFileURL(path: string): URL };
}

// Node's modules are asked for by a call, since a bundler would try to follow an import.
const { process } = globalThis as { process?: Partial<NodeProcess> };
const node = process?.getBuiltinModule ? (process as NodeProcess) : undefined;

/** A path is relative to the page, or in Node to the working directory. */
export function resolve(place: string | URL): URL {
  if (place instanceof URL || /^[a-z]{2,}:/i.test(place)) return new URL(place);
  if (node && !globalThis.location) return node.getBuiltinModule("node:url").pathToFileURL(place);
  return new URL(place, globalThis.document?.baseURI ?? location.href);
}

export async function readUrl(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (node && url.protocol === "file:") return node.getBuiltinModule("node:fs/promises").readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} gave ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Where a WebAssembly module is, or the module itself. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

/** Gives a function that starts a module once, however often it is called. After a failure it tries again. */
export function starter(
  start: (options: { module_or_path: BufferSource | WebAssembly.Module }) => Promise<unknown>,
): (source: WasmSource) => Promise<void> {
  let started: Promise<void> | undefined;
  async function load(source: WasmSource): Promise<void> {
    const isPlace = typeof source === "string" || source instanceof URL;
    await start({ module_or_path: isPlace ? await readUrl(resolve(source)) : source });
  }
  return (source) =>
    (started ??= load(source).catch((error: unknown) => {
      started = undefined;
      throw error;
    }));
}
