/** Makes a level of one of the user's maps. */

import { Point, Rect, type Vec2, World } from "graze2d";
import type { GameMap, MapBody, Source } from "graze2d/levels";
import { Scout } from "./ground.js";
import { type Level, OWN_TILE } from "./level.js";

/** What a map may call the object at which its player starts, from the surest to the least sure. */
const SPAWN_NAMES = [
  /(player|hero).*(spawn|start)|(spawn|start).*(player|hero)/i,
  /^(player|hero)/i,
  /^(spawn|start)/i,
];
/** In tiles. A spawn object may hang so high over ground that is too short or steep to be a floor. */
const LONGEST_DROP = 4;
const NO_GROUND =
  "It has no floor to start on, so you see it from above. If its ground is missing, name that layer under “Solid layers”, further down the panel.";

const labelOf = ({ name, kind }: Source): string => name || kind;

function findSpawn(bodies: MapBody[]): MapBody | undefined {
  const objects = bodies.filter(({ data }) => data.id !== null || data.tile === null);
  const named = (pattern: RegExp): MapBody | undefined =>
    objects.find(({ data }) => pattern.test(data.name) || pattern.test(data.kind));
  return SPAWN_NAMES.map(named).find(Boolean);
}

function feetOf({ shape: { bounds } }: MapBody): Vec2 {
  return { x: bounds.center.x, y: bounds.maxY };
}

/** The layers of the objects that lie over the player's start. No game can have meant those to be solid. */
function sceneryAt(spawn: MapBody, bodies: MapBody[]): Set<string> {
  const { center } = spawn.shape.bounds;
  const covers = ({ shape, data }: MapBody): boolean =>
    data.id !== null && data.layer !== spawn.data.layer && shape.overlaps(center);
  return new Set(bodies.filter(covers).map(({ data }) => data.layer));
}

/** Under the spawn object, or else on a floor. Undefined if the level seems to be seen from above. */
function startOnGround(scout: Scout, frame: Rect, bounds: Rect, spawn: MapBody | undefined): Vec2 | undefined {
  const floor = scout.floorIn(frame) ?? scout.floorIn(bounds);
  if (!floor || !spawn) return floor;
  const landing = scout.landing(feetOf(spawn), bounds, Math.max(bounds.width, bounds.height));
  if (!landing) return undefined;
  const isNear = landing.y - feetOf(spawn).y <= LONGEST_DROP * scout.tile;
  return isNear || scout.isFloor(landing, bounds) ? landing : undefined;
}

/** Returns the level, and hints for the user. */
export function levelOfMap(name: string, map: GameMap): [Level, string[]] {
  // Points and the player's start mark places, and block nobody.
  const spawn = findSpawn(map.bodies);
  const isMarker = (body: MapBody): boolean => body.shape instanceof Point || body === spawn;
  const signOf = ({ shape, data }: MapBody): [Vec2, string] => [shape.bounds.center, labelOf(data)];
  const signs = map.bodies.filter((body) => isMarker(body) && body !== spawn).map(signOf);
  const scenery = spawn ? sceneryAt(spawn, map.bodies) : new Set<string>();
  const world = new World();
  world.addAll(map.bodies.filter((body) => !isMarker(body) && !scenery.has(body.data.layer)));

  // An infinite map reaches past its size, and a project past its first level.
  const frame = map.levels[0]?.bounds ?? new Rect(0, 0, map.size.x, map.size.y);
  const bounds = map.bodies.reduce((all, { shape }) => all.union(shape), frame);
  const tile = map.tileSize.y || OWN_TILE;
  const scout = new Scout(world, tile);
  const ground = startOnGround(scout, frame, bounds, spawn);
  scout.free();

  const hints = [...scenery].map((layer) => `The layer "${layer}" covers the start, so it is taken for scenery.`);
  // A map without bodies has a warning of its own, which names its layers.
  if (!ground && map.bodies.length > 0) hints.push(NO_GROUND);
  const first = map.bodies.find((body) => !isMarker(body))?.shape.bounds;
  const besideFirst = first && { x: first.minX - tile, y: first.center.y };
  const start = ground ?? (spawn ? feetOf(spawn) : (besideFirst ?? frame.center));
  return [{ name, world, bounds, tile, start, hasGround: ground !== undefined, crates: [], signs }, hints];
}
