/** Checks of the arguments of calls. Each takes the argument's name, for its errors. */

import type { Cell, Vec2 } from "./values.js";

export const ORIGIN: Readonly<Vec2> = { x: 0, y: 0 };
export const ALL_LAYERS = 0xffff_ffff;

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  const kind = value === null ? "null" : Array.isArray(value) ? "an array" : typeof value;
  return new TypeError(`\`${name}\` must be ${wanted}, not ${kind}`);
}

export function number(value: unknown, name: string): number {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  return value;
}

/** Rounded to 32 bits, as the library has it. */
export function finite(value: unknown, name: string): number {
  const rounded = Math.fround(number(value, name));
  if (!Number.isFinite(rounded)) throw new RangeError(`\`${name}\` must be finite, not NaN or infinite`);
  return rounded;
}

/** It may be infinite. */
export function distance(value: unknown, name: string): number {
  if (!(number(value, name) >= 0)) throw new RangeError(`\`${name}\` must be at least 0`);
  return value as number;
}

export function whole(value: unknown, name: string, least: number, most: number): number {
  const given = number(value, name);
  if (Number.isInteger(given) && given >= least && given <= most) return given;
  throw new RangeError(`\`${name}\` must be a whole number from ${least} to ${most}, not ${given}`);
}

/** The bits of some layers. A negative number is welcome, since `~ENEMIES` and `1 << 31` are such. */
export function bits(value: unknown, name: string): number {
  return whole(value, name, -(2 ** 31), ALL_LAYERS) >>> 0;
}

export function tileNumber(value: unknown): number {
  return whole(value, "tile", 0, 0xffff);
}

export function cellNumbers(cell: Cell): [number, number] {
  return [whole(cell?.column, "cell.column", 0, 0xffff), whole(cell?.row, "cell.row", 0, 0xffff)];
}

export function checkVector(value: Vec2, name: string): void {
  if (typeof value?.x !== "number" || typeof value.y !== "number") throw wrongType(name, "{ x, y } of numbers", value);
}

export function vector(value: Vec2, name: string): Vec2 {
  checkVector(value, name);
  return { x: finite(value.x, name), y: finite(value.y, name) };
}

/** Refuses an option that is not known, which would otherwise be a typing mistake without any effect. */
export function checkOptions(options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null) throw wrongType("options", "an object", options);
  for (const name in options) {
    if (!known.includes(name)) throw new TypeError(`there is no option \`${name}\`; there are ${known.join(", ")}`);
  }
}

export function listOf<T>(items: Iterable<T>, name: string): T[] {
  if (typeof items?.[Symbol.iterator] !== "function") throw wrongType(name, "an array or another iterable", items);
  return [...items];
}

/** `instanceof` would refuse a value from another realm: a frame, or a test runner's sandbox. */
export function isOfClass(value: unknown, name: string): boolean {
  return Object.prototype.toString.call(value) === `[object ${name}]`;
}

export function byteArray(value: Uint8Array, name: string): Uint8Array {
  if (!isOfClass(value, "Uint8Array")) throw wrongType(name, "a Uint8Array", value);
  return value;
}

export function floats(values: ArrayLike<number>, name: string, width: number, count?: number): Float32Array {
  if (!ArrayBuffer.isView(values) && !Array.isArray(values)) throw wrongType(name, "an array of numbers", values);
  const { length } = values as ArrayLike<number>;
  if (count === undefined ? length % width !== 0 : length !== width * count) {
    const wanted = count === undefined ? `${width} numbers for each item` : `${width * count} numbers`;
    throw new RangeError(`\`${name}\` must have ${wanted}, but has ${length}`);
  }
  return values instanceof Float32Array ? values : new Float32Array(values as ArrayLike<number>);
}
