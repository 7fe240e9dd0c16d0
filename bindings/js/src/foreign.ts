/**
 * What an object that is no `Shape` stands for. Libraries put `x` and `y` at a corner or at the centre, and give sizes under many
 * names. So an object is read only if it says which it is, and is otherwise refused.
 */

import type { Vec2 } from "./values.js";

/** A rect of Phaser, PixiJS or the DOM, or an object with just these fields. `x` and `y` are its corner. */
export interface RectLike extends Vec2 {
  width: number;
  height: number;
}

/** A circle of Phaser or PixiJS, or an object with just these fields. `x` and `y` are its centre. */
export interface CircleLike extends Vec2 {
  radius: number;
}

/** A polygon of Phaser or PixiJS, or an object with just this field: points, or their x and y in turn. */
export interface PolygonLike {
  points: readonly Vec2[] | readonly number[];
}

type Fields = Record<string, unknown>;

/** What the vectors of Phaser and three.js have beside their coordinates, and nothing that gives a size. */
const VECTOR_FIELDS = ["x", "y", "z", "type", "isVector2", "isVector3"];

/** These may be getters of a class, which a loop over the fields does not find. */
const SIZES = ["width", "height", "radius", "r", "h", "points"];

/** Fields that begin with an underscore are a library's own. */
function hasOnly(value: Fields, known: readonly string[]): boolean {
  for (const name in value) {
    if (!known.includes(name) && !name.startsWith("_") && typeof value[name] !== "function") return false;
  }
  return true;
}

function isPlain(value: Fields, fields: readonly string[]): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return (prototype === null || Object.getPrototypeOf(prototype) === null) && hasOnly(value, fields);
}

/** The geometry of Phaser and PixiJS has this method, and their sprites do not. */
function isGeometry(value: Fields): boolean {
  return typeof value.contains === "function";
}

export function isPoint(value: Fields): value is Fields & Vec2 {
  if (typeof value.x !== "number" || !hasOnly(value, VECTOR_FIELDS)) return false;
  // three.js also calls x and y `width` and `height`.
  return value.isVector2 === true || !SIZES.some((name) => name in value);
}

export function isRect(value: Fields): value is Fields & RectLike {
  if (typeof value.width !== "number" || "radius" in value) return false;
  // The ellipses of both libraries have the same four fields, around their centres.
  return (value.left === value.x && value.top === value.y) || isPlain(value, ["x", "y", "width", "height"]);
}

export function isCircle(value: Fields): value is Fields & CircleLike {
  return (
    typeof value.radius === "number" &&
    !("width" in value) &&
    (isGeometry(value) || isPlain(value, ["x", "y", "radius"]))
  );
}

export function isPolygon(value: Fields): value is Fields & PolygonLike {
  return Array.isArray(value.points) && value.closePath !== false && (isGeometry(value) || isPlain(value, ["points"]));
}

export function verticesOf({ points }: PolygonLike): readonly Vec2[] {
  if (typeof points[0] !== "number") return points as readonly Vec2[];
  const numbers = points as readonly number[];
  return Array.from({ length: Math.ceil(numbers.length / 2) }, (_, at) => ({
    x: numbers[2 * at],
    y: numbers[2 * at + 1],
  }));
}
