/** The base of all shapes, with the queries. `core/src/shapes.rs` says how shapes cross. */

import { core } from "./core.js";
import { Reader, readAny, Writer, wrongType } from "./numbers.js";
import type { Rect } from "./shapes.js";
import type { Contact, Hit, Pose, Relation, Vec2 } from "./values.js";

/** A shape, or a point. */
export type ShapeLike = Shape | Vec2;

/** @internal */
export const Kind = {
  point: 0,
  segment: 1,
  rect: 2,
  circle: 3,
  capsule: 4,
  smallPolygon: 5,
  largePolygon: 6,
  compound: 7,
  outline: 8,
  grid: 9,
};

/** @internal By kind. Each subclass enters its own. */
export const shapeReaders: ((reader: Reader) => Shape)[] = [];

/** @internal */
export function readShape(reader: Reader): Shape {
  return shapeReaders[reader.number()](reader);
}

/** @internal */
export function shapeOf(numbers: ArrayLike<number>): Shape {
  return readShape(new Reader(numbers));
}

/** @internal */
export function writeShape(out: Writer, shape: ShapeLike, name: string): Writer {
  if (shape instanceof Shape) return shape.write(out);
  // The rect or circle of another library would pass for its corner or its centre.
  if (typeof shape?.x !== "number" || "width" in shape || "radius" in shape) {
    throw wrongType(name, "a shape of graze2d, or a point { x, y }", shape);
  }
  return out.add(Kind.point).vector(shape, name);
}

const RELATIONS = ["apart", "touching", "overlapping"] as const;

/**
 * The queries, for every pair of shapes. Each yes or no is exact for the numbers, once they are rounded to 32-bit floats.
 * Shapes never change, except for grids.
 */
export abstract class Shape {
  /** @internal */
  abstract write(out: Writer): Writer;

  /** @internal */
  protected get written(): Writer {
    return this.write(new Writer());
  }

  #with(other: ShapeLike): number[] {
    return writeShape(this.written, other, "other").numbers;
  }

  /** Whether the shapes are apart, touching or overlapping. */
  relation(other: ShapeLike): Relation {
    return RELATIONS[core().relation(this.#with(other))];
  }

  /** Whether the shapes overlap. Touching does not count. */
  overlaps(other: ShapeLike): boolean {
    return this.relation(other) === "overlapping";
  }

  /** Whether the shapes share a point. Touching counts. */
  intersects(other: ShapeLike): boolean {
    return this.relation(other) !== "apart";
  }

  /** Whether the point lies in the shape or on its boundary. */
  containsPoint(point: Vec2): boolean {
    return core().relation(this.written.add(Kind.point).vector(point, "point").numbers) !== 0;
  }

  /** How deep this shape is in the other and which way is out, or null if they are apart. */
  contact(other: ShapeLike): Contact | null {
    return readAny(core().contact(this.#with(other)), (it) => it.contact());
  }

  /** The gap between the shapes. It is zero exactly when they intersect. */
  distance(other: ShapeLike): number {
    return core().distance(this.#with(other));
  }

  /** The point of each shape that is nearest to the other, or null if they overlap. */
  nearestPoints(other: ShapeLike): [Vec2, Vec2] | null {
    return readAny<[Vec2, Vec2]>(core().nearestPoints(this.#with(other)), (it) => [it.vector(), it.vector()]);
  }

  /** Where the segment from `from` to `to` first meets this shape. Touching counts. */
  raycast(from: Vec2, to: Vec2): Hit | null {
    return readAny(core().raycast(this.written.vector(from, "from").vector(to, "to").numbers), (it) => it.hit());
  }

  /** When this shape, moving by `motion`, first runs into the other, which may move too. Sliding along it is no hit. */
  cast(motion: Vec2, other: ShapeLike, otherMotion?: Vec2): Hit | null {
    const given = writeShape(this.written.vector(motion, "motion"), other, "other");
    return readAny(core().cast(given.optionalVector(otherMotion, "otherMotion").numbers), (it) => it.hit());
  }

  /** The smallest rect that holds the shape. */
  get bounds(): Rect {
    return shapeOf(core().bounds(this.written.numbers)) as Rect;
  }

  /** The shape turned about the origin, and then moved. A rect becomes a polygon, except by quarter turns. */
  placed(pose: Pose): Shape {
    return shapeOf(core().placed(this.written.pose(pose).numbers));
  }

  /** The shape, moved by an offset. */
  translated(offset: Vec2): Shape {
    return shapeOf(core().placed(this.written.vector(offset, "offset").add(0).numbers));
  }

  /** Bytes that this and every later version reads, on any machine. */
  toBytes(): Uint8Array {
    return core().saveShape(this.written.numbers);
  }

  /** The shape that `toBytes` saved. It throws if they are damaged. */
  static fromBytes(bytes: Uint8Array): Shape {
    if (!(bytes instanceof Uint8Array)) throw wrongType("bytes", "a Uint8Array", bytes);
    return shapeOf(core().loadShape(bytes));
  }
}

const collected = new FinalizationRegistry<number>((slot) => core().freeShape(slot));

/** @internal The place of a large shape in the module's table. It is freed when it is collected. */
export class Slot {
  #index: number | null;

  constructor(index: number) {
    this.#index = index;
    collected.register(this, index, this);
  }

  /** The slot of a shape that the module has just made, which comes after its kind. */
  static of(numbers: ArrayLike<number>): Slot {
    return new Slot(numbers[1]);
  }

  get index(): number {
    if (this.#index === null) throw new Error("the shape has been freed");
    return this.#index;
  }

  free(): void {
    if (this.#index === null) return;
    collected.unregister(this);
    core().freeShape(this.#index);
    this.#index = null;
  }
}

/** A shape that lives in the WebAssembly memory. The garbage collector frees it in time, or `free` does at once. */
export abstract class StoredShape extends Shape {
  readonly #kind: number;
  /** @internal */
  protected readonly slot: Slot;

  /** @internal */
  constructor(kind: number, slot: Slot) {
    super();
    this.#kind = kind;
    this.slot = slot;
  }

  /** @internal */
  write(out: Writer): Writer {
    return out.add(this.#kind, this.slot.index);
  }

  /** Gives its memory back now. A body that has this shape keeps it. */
  free(): void {
    this.slot.free();
  }
}
