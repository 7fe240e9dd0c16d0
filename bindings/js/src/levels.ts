/** Tiled maps and LDtk projects. This entry point has a WebAssembly module of its own, which it loads at the first call. */

import start, { Loader, TextEncoder } from "../wasm/levels.js";
import { checkOptions, isOfClass, listOf, vector, wrongType } from "./checks.js";
import { init } from "./core.js";
import { isPlace, readUrl, resolve } from "./files.js";
import { type Cell, type Rect, Shape, type Vec2 } from "./index.js";
import { starter, type WasmSource } from "./loading.js";

export type Property = boolean | number | string | null | Property[] | Properties;

export interface Properties {
  [name: string]: Property;
}

/** What in a map a body came from. */
export interface Source {
  name: string;
  /** Its class in the editor. */
  kind: string;
  /** The name of its layer, after those of the layer's groups, between slashes. */
  layer: string;
  /** Whether the editor shows its layer. */
  visible: boolean;
  /** An object's. */
  id: number | null;
  tile: number | null;
  cell: Cell | null;
  properties: Properties;
  layerProperties: Properties;
  /** For a layer that became a grid, the source of each tile number. */
  tiles: Record<number, Source>;
}

/** A body of a map, as `World.addAll` takes it. */
export interface MapBody {
  shape: Shape;
  fixed: true;
  sensor: boolean;
  oneWay: Vec2 | null;
  data: Source;
}

/** A level of an LDtk project, and where it lies among the bodies. */
export interface Level {
  name: string;
  bounds: Rect;
  properties: Properties;
}

export interface GameMap {
  bodies: MapBody[];
  size: Vec2;
  tileSize: Vec2;
  properties: Properties;
  levels: Level[];
  /** What was left out and why, and each rule that picks nothing. They also go to `console.warn`. */
  warnings: string[];
}

type Names = string | Iterable<string>;
type Contents = Uint8Array | ArrayBuffer | string;

/** What collides. With no rules, all that has a shape of its own is solid. A selector is such as `collides` or `class=wall`. */
export interface MapOptions {
  /** The only layers to read. */
  layer?: Names;
  /** Layers whose every tile is solid. */
  solid?: Names;
  /** Selectors of what to keep. Then all that no rule picks is left out. */
  keep?: Names;
  skip?: Names;
  sensor?: Names;
  /** A normal for each selector. */
  oneWay?: Record<string, Vec2>;
  /** A shape for each selector of tiles. */
  shapes?: Record<string, Shape>;
  fillClosedPolylines?: boolean;
  /** Makes each layer of cells one `Grid`. */
  grids?: boolean;
  /** Gives the map in units of this many pixels. */
  pixelsPerUnit?: number;
  /** Negates every y, for a game in which y points up. */
  yUp?: boolean;
  /** The levels of an LDtk project to read. */
  level?: Names;
  /**
   * Gets the map and each file that it names, in place of `fetch` or Node's `fs`. Each promise costs a new start of the load, so
   * for hundreds of files, have them ready.
   */
  read?: (path: string) => Contents | Promise<Contents>;
  /** Only for a module that is served from elsewhere. */
  wasm?: WasmSource;
}

const NAME_RULES = ["layer", "solid", "keep", "skip", "sensor", "level"] as const;
const OPTIONS = [
  ...NAME_RULES,
  "oneWay",
  "shapes",
  "fillClosedPolylines",
  "grids",
  "pixelsPerUnit",
  "yUp",
  "read",
  "wasm",
];
const startOnce = starter("levels", start, () => new URL("../wasm/levels_bg.wasm", import.meta.url));

function addRules(loader: Loader, options: MapOptions): void {
  for (const rule of NAME_RULES) {
    const given = options[rule] ?? [];
    for (const name of typeof given === "string" ? [given] : listOf(given, rule)) {
      if (typeof name !== "string") throw wrongType(rule, "text", name);
      loader[rule](name);
    }
  }
  for (const [selector, normal] of Object.entries(options.oneWay ?? {})) {
    const { x, y } = vector(normal, "oneWay");
    loader.oneWay(selector, x, y);
  }
  for (const [selector, shape] of Object.entries(options.shapes ?? {})) {
    if (!(shape instanceof Shape)) throw wrongType("shapes", "a shape for each selector", shape);
    loader.shape(selector, shape.toBytes());
  }
}

function bytesOf(contents: Contents): Uint8Array {
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  if (isOfClass(contents, "Uint8Array")) return contents as Uint8Array;
  if (isOfClass(contents, "ArrayBuffer")) return new Uint8Array(contents);
  throw wrongType("read(path)", "bytes or text", contents);
}

/** The map's name, and a way to read it and its neighbours. A map cannot name a file on another server. */
function besideUrl(url: URL): [string, (path: string) => Promise<Uint8Array>] {
  const name = decodeURIComponent(url.pathname.slice(url.pathname.lastIndexOf("/") + 1));
  const escaped = (path: string): string => path.replace(/^\/+/, "/").split("/").map(encodeURIComponent).join("/");
  return [name, (path) => readUrl(path === name ? url : new URL(escaped(path), url))];
}

/** The module cannot wait for a file. So a load that needs one fails, and starts again once that has come. */
async function loadText(
  loader: Loader,
  name: string,
  read: (path: string) => Contents | Promise<Contents>,
): Promise<string> {
  const known = new Map<string, Uint8Array>();
  for (;;) {
    let pending: Promise<unknown> | undefined;
    const readKnown = (path: string): Uint8Array | undefined => {
      if (known.has(path) || pending) return known.get(path);
      const failed = (cause: unknown): Promise<never> =>
        Promise.reject(
          new Error(`${path} could not be read: ${cause instanceof Error ? cause.message : String(cause)}`, { cause }),
        );
      try {
        const contents = read(path);
        if (!isOfClass(contents, "Promise")) known.set(path, bytesOf(contents as Contents));
        else pending = (contents as Promise<Contents>).then((it) => known.set(path, bytesOf(it))).catch(failed);
      } catch (cause) {
        pending = failed(cause);
      }
      return known.get(path);
    };
    try {
      const text = loader.load(name, { read: readKnown });
      if (!pending) return text;
    } catch (error) {
      if (!pending) throw error;
    }
    await pending;
  }
}

type Range = [start: number, end: number];
type Loaded = [
  Omit<GameMap, "bodies" | "levels"> & { levels: (Omit<Level, "bounds"> & { bounds: Range })[] },
  { shape: Range; sensor: boolean; oneWay: Vec2 | null; source: Source }[],
];

/** Reads what collides in a Tiled map or an LDtk project: `world.addAll((await loadMap("level.tmx")).bodies)`. */
export async function loadMap(path: string | URL, options: MapOptions = {}): Promise<GameMap> {
  if (!isPlace(path)) throw wrongType("path", "text or a URL", path);
  checkOptions(options, OPTIONS);
  await Promise.all([init(), startOnce(options.wasm)]);
  const [name, read] = options.read ? [String(path), options.read] : besideUrl(resolve(path));
  const { grids, fillClosedPolylines, pixelsPerUnit = 1, yUp } = options;
  if (typeof pixelsPerUnit !== "number") throw wrongType("pixelsPerUnit", "a number", pixelsPerUnit);
  const loader = new Loader(Boolean(grids), Boolean(fillClosedPolylines), pixelsPerUnit, Boolean(yUp));
  try {
    addRules(loader, options);
    const [map, bodies] = JSON.parse(await loadText(loader, name, read)) as Loaded;
    for (const warning of map.warnings) console.warn("%s", warning);
    const bytes = loader.shapes();
    const shapeIn = (range: Range): Shape => Shape.fromBytes(bytes.subarray(...range));
    return {
      ...map,
      levels: map.levels.map((level) => ({ ...level, bounds: shapeIn(level.bounds) as Rect })),
      bodies: bodies.map(({ shape, sensor, oneWay, source }) => ({
        shape: shapeIn(shape),
        fixed: true,
        sensor,
        oneWay,
        data: source,
      })),
    };
  } finally {
    loader.free();
  }
}
