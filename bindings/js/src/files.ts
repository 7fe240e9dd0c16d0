/** Reading a URL, in a browser and in Node. */

import { isOfClass } from "./checks.js";

interface NodeProcess {
  versions: { electron?: string; nw?: string };
  getBuiltinModule(name: "node:fs/promises"): { readFile(url: URL): Promise<Uint8Array<ArrayBuffer>> };
  getBuiltinModule(name: "node:url"): { pathToFileURL(path: string): URL };
}

// Node's modules are asked for by a call, since a bundler would try to follow an import.
const { process } = globalThis as { process?: Partial<NodeProcess> };
const node = process?.getBuiltinModule ? (process as NodeProcess) : undefined;

/** Electron and NW.js have real pages with Node in them. Any other page in Node is a test's stand-in, such as jsdom. */
const isInPage = !node || Boolean(globalThis.location && (node.versions.electron ?? node.versions.nw));

export function isPlace(value: unknown): value is string | URL {
  return typeof value === "string" || isOfClass(value, "URL");
}

/** A path is relative to the page, or in Node to the working directory. */
export function resolve(place: string | URL): URL {
  if (typeof place !== "string" || /^[a-z]{2,}:/i.test(place)) return new URL(place);
  if (node && !isInPage) return node.getBuiltinModule("node:url").pathToFileURL(place);
  return new URL(place, globalThis.document?.baseURI ?? location.href);
}

export async function readUrl(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (node && url.protocol === "file:") return node.getBuiltinModule("node:fs/promises").readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} gave ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}
