/** What a level is, and the playground's own. */

import { type Body, Circle, Grid, Polygon, Rect, type Vec2, World } from "graze2d";

export const CRATES = 2;
export const UP = { x: 0, y: -1 };
export const OWN_TILE = 16;

export interface Level {
  name: string;
  world: World;
  bounds: Rect;
  /** The side of a tile. The hero's size and speed are in tiles. */
  tile: number;
  start: Vec2;
  /** Without ground it is played from above. */
  hasGround: boolean;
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
    tile: OWN_TILE,
    start: { x: 40, y: 200 },
    hasGround: true,
    crates,
    seesaw,
    terrain,
    signs,
  };
}
