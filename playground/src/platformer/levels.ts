/** The playground's own level, and those of the user's files. */

import { type Body, Circle, Grid, Polygon, Rect, type Vec2, World } from "graze2d";
import type { MapOptions } from "graze2d/levels";

export const SOLIDS = 1;
export const CRATES = 2;
export const UP = { x: 0, y: -1 };

export interface Level {
  name: string;
  world: World;
  bounds: Rect;
  /** The side of a tile. The hero's size and speed are in tiles. */
  tile: number;
  start: Vec2;
  crates: Body[];
  seesaw?: Body;
  /** A grid at the origin that can be dug. */
  terrain?: Body;
  signs: [Vec2, string][];
}

export function ownLevel(): Level {
  const world = new World();
  const fixed = true;
  const soil = new Grid(440, 150, { x: 2, y: 2 });
  soil.fill(new Rect(600, 224, 280, 76), 1);
  soil.fill(new Circle({ x: 720, y: 262 }, 78), 1);
  soil.fill(new Circle({ x: 850, y: 230 }, 90), 1);
  const terrain = world.add(soil, { fixed });
  const hill = [
    [96, 224],
    [144, 192],
    [184, 192],
    [216, 224],
  ].map(([x, y]) => ({ x, y }));
  const floor = new Rect(0, 224, 600, 76);
  const walls = [new Rect(-200, -200, 200, 700), new Rect(880, -200, 200, 700), new Rect(0, 300, 880, 200)];
  const solids = [floor, ...walls, new Polygon(hill), new Rect(64, 220, 16, 4)];
  world.addAll(solids.map((shape) => ({ shape, fixed })));
  const ledges = [new Rect(140, 152, 56, 3), new Rect(210, 120, 56, 3), new Rect(470, 176, 64, 3)];
  world.addAll(ledges.map((shape) => ({ shape, fixed, oneWay: UP })));
  const seesaw = world.add(new Rect(-60, -2, 120, 4), { position: { x: 310, y: 204 }, fixed, oneWay: UP });
  const crates = world.addMany(new Rect(-8, -16, 16, 16), [420, 224, 444, 224, 444, 208, 300, 190], { layers: CRATES });
  const names = [
    [168, 142, "one-way"],
    [160, 246, "slopes"],
    [310, 246, "seesaw"],
    [436, 246, "crates"],
    [680, 150, "press to dig"],
  ] as const;
  const signs = names.map(([x, y, words]): [Vec2, string] => [{ x, y }, words]);
  return {
    name: "built in",
    world,
    bounds: new Rect(0, 0, 880, 300),
    tile: 16,
    start: { x: 40, y: 200 },
    crates,
    seesaw,
    terrain,
    signs,
  };
}

const MOST_BYTES = 128 * 2 ** 20;
const nameOf = (path: string): string => path.slice(path.search(/[^/\\]*$/));

/** Dropped files have no folders, so a map finds its tilesets by their names alone. It throws if there is nothing to play. */
export async function levelOfFiles(files: File[], rules: MapOptions): Promise<[Level, string[]]> {
  const wanted = files.filter((file) => /\.(ldtkl?|tm[xj]|ts[xj]|tx|tj|json|xml)$/i.test(file.name));
  if (wanted.reduce((bytes, file) => bytes + file.size, 0) > MOST_BYTES)
    throw new Error("the files are larger than 128 MiB");
  const contents = new Map(
    await Promise.all(wanted.map(async (file) => [file.name, await file.arrayBuffer()] as const)),
  );
  const isJsonMap = (name: string): boolean =>
    /"(layers|levels)"\s*:/.test(new TextDecoder().decode(contents.get(name)));
  const names = [...contents.keys()];
  const name = names.find((it) => /\.(ldtk|tm[xj])$/i.test(it)) ?? names.find(isJsonMap);
  if (!name) throw new Error(`no Tiled map or LDtk project is among ${files.map((file) => file.name).join(", ")}`);
  const read = (path: string): ArrayBuffer => {
    const bytes = contents.get(nameOf(path));
    if (!bytes) throw new Error("drop it together with the map");
    return bytes;
  };
  const { loadMap } = await import("graze2d/levels");
  const map = await loadMap(name, { ...rules, read });
  if (map.bodies.length === 0) throw new Error(`nothing in ${name} collides. ${map.warnings.join(". ")}`);
  const world = new World();
  world.addAll(map.bodies);
  const bounds = map.levels.length > 0 ? map.levels[0].bounds : new Rect(0, 0, map.size.x, map.size.y);
  return [
    { name, world, bounds, tile: map.tileSize.y || 16, start: bounds.center, crates: [], signs: [] },
    map.warnings,
  ];
}
