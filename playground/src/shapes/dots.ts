/** The dots around the selected shape, which resize, turn and cast it. */

import type { Rect, Vec2 } from "graze2d";
import { clamp } from "../page.js";
import { along, MAX_LENGTH, MIN_SIZE, pointOn, type Scene, selectedOf } from "./scene.js";

/** In CSS pixels: how far dots keep from each other and from the shape's middle, so that a finger can pick each. */
const SPACING = 40;
/** In CSS pixels: how far dots keep from the picture's edges, which leaves room for their names. */
const EDGE = 28;

export interface Dot {
  name: string;
  /** The point that it stands for. */
  point: Vec2;
  /** Where it is drawn: there, or as near as it can be reached. */
  shown: Vec2;
  /** Takes the point elsewhere. */
  moveTo(point: Vec2): void;
}

export const distance = (a: Vec2, b: Vec2): number => Math.hypot(a.x - b.x, a.y - b.y);

export function wholeLength(value: number, least = -MAX_LENGTH): number {
  return Math.round(clamp(value, least, MAX_LENGTH));
}

/** The first place in sight and clear of all that are taken: the point itself, or else one on ever wider rings around it. */
function reachable(point: Vec2, taken: Vec2[], visible: Rect, pixel: number): Vec2 {
  const inSight = ({ x, y }: Vec2): Vec2 => ({
    x: clamp(x, visible.minX + EDGE * pixel, visible.maxX - EDGE * pixel),
    y: clamp(y, visible.minY + EDGE * pixel, visible.maxY - EDGE * pixel),
  });
  const outwards = Math.atan2(point.y - taken[0].y, point.x - taken[0].x);
  const candidates = [0, 0.5, 1, 2].flatMap((ring) =>
    [0, 1, -1, 2, -2, 3, -3, 4].map((eighths) => {
      const angle = outwards + (eighths * Math.PI) / 4;
      return inSight(along(inSight(point), { x: Math.cos(angle), y: Math.sin(angle) }, ring * SPACING * pixel));
    }),
  );
  const isClear = (place: Vec2): boolean => taken.every((other) => distance(place, other) >= SPACING * pixel);
  return candidates.find(isClear) ?? candidates[0];
}

/** `pixel` is the length of a CSS pixel in the scene. */
export function dotsOf(scene: Scene, visible: Rect, pixel: number): Dot[] {
  const item = selectedOf(scene);
  const taken: Vec2[] = [item];
  const dot = (name: string, point: Vec2, moveTo: Dot["moveTo"]): Dot => {
    const shown = reachable(point, taken, visible, pixel);
    taken.push(shown);
    return { name, point, shown, moveTo };
  };
  const cast = dot("cast", along(item, scene.motion, 1), (to) => {
    scene.motion = { x: wholeLength(to.x - item.x), y: wholeLength(to.y - item.y) };
  });
  if (item.kind === "point") return [cast];
  const resize = dot("resize", pointOn(item, item.width / 2, item.height / 2), (to) => {
    const corner = pointOn({ ...item, x: 0, y: 0, degrees: -item.degrees }, to.x - item.x, to.y - item.y);
    item.width = wholeLength(2 * corner.x, MIN_SIZE);
    item.height = wholeLength(2 * corner.y, MIN_SIZE);
  });
  const turn = dot("turn", pointOn(item, -item.width / 2 - SPACING * pixel, 0), (to) => {
    item.degrees = Math.round((Math.atan2(item.y - to.y, item.x - to.x) * 180) / Math.PI);
  });
  return [cast, resize, turn];
}
