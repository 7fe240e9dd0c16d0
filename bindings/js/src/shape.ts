/** The base of all shapes, with the queries. `core/src/shapes.rs` says how shapes cross. */

import { byteArray, finite, wrongType } from "./checks.js";
import { core } from "./core.js";
import type { Answer, Given } from "./exchange.js";
import {
  type CircleLike,
  isCircle,
  isPoint,
  isPolygon,
  isRect,
  type PolygonLike,
  type RectLike,
  verticesOf,
} from "./foreign.js";
import { read, readAny, type Reader, write, type Writer } from "./numbers.js";
import type { Rect } from "./shapes.js";
import type { Contact, Hit, Pose, Relation, Vec2 } from "./values.js";

/** A shape, a point, or a rect, circle or polygon of another library. */
export type ShapeLike = Shape | Vec2 | RectLike | CircleLike | PolygonLike;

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
  sizedRect: 10,
};

/** @internal By kind. Each subclass enters its own. */
export const shapeReaders: ((reader: Reader) => Shape)[] = [];

/** @internal */
export function readShape(reader: Reader): Shape {
  return shapeReaders[reader.number()](reader);
}

/** @internal */
export function shapeOf(answer: Answer): Shape {
  return readShape(read(answer));
}

/** @internal */
export function writeShape(out: Writer, shape: ShapeLike, name: string): Writer {
  if (shape instanceof Shape) return shape.write(out);
  if (typeof shape !== "object" || shape === null) throw wrongType(name, "a shape, or a point { x, y }", shape);
  const given = shape as unknown as Record<string, unknown>;
  if (isPoint(given)) return out.add(Kind.point).vector(given, name);
  if (isRect(given)) {
    return out
      .add(Kind.sizedRect)
      .vector(given, name)
      .add(finite(given.width, "width"))
      .add(finite(given.height, "height"));
  }
  if (isCircle(given)) return out.add(Kind.circle).vector(given, name).add(finite(given.radius, "radius"));
  if (isPolygon(given)) return out.add(Kind.smallPolygon).vectors(verticesOf(given), `${name}.points`);
  throw new TypeError(
    `\`${name}\` must be a shape of graze2d, or have just the fields { x, y }, { x, y, width, height }, { x, y, radius } or ` +
      `{ points }, or be a rect, circle or polygon of Phaser or PixiJS. It has { ${Object.keys(given).slice(0, 12).join(", ")} }`,
  );
}

/** @internal */
export function writeOptionalShape(out: Writer, shape: ShapeLike | undefined): Writer {
  return shape === undefined ? out.flag(false) : writeShape(out.flag(true), shape, "shape");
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
    return this.write(write());
  }

  /** @internal */
  protected sendWith(other: ShapeLike, name = "other"): Given {
    return writeShape(this.written, other, name).send();
  }

  /** Whether the shapes are apart, touching or overlapping. */
  relation(other: ShapeLike): Relation {
    return RELATIONS[core().relation(this.sendWith(other))];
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
    return core().relation(this.written.add(Kind.point).vector(point, "point").send()) !== 0;
  }

  /** How deep this shape is in the other and which way is out, or null if they are apart. */
  contact(other: ShapeLike): Contact | null {
    return readAny(core().contact(this.sendWith(other)), (it) => it.contact());
  }

  /** The gap between the shapes. It is zero exactly when they intersect. */
  distance(other: ShapeLike): number {
    return core().distance(this.sendWith(other));
  }

  /** The point of each shape that is nearest to the other, or null if they overlap. */
  nearestPoints(other: ShapeLike): [Vec2, Vec2] | null {
    return readAny<[Vec2, Vec2]>(core().nearestPoints(this.sendWith(other)), (it) => [it.vector(), it.vector()]);
  }

  /** Where the segment from `from` to `to` first meets this shape. Touching counts. */
  raycast(from: Vec2, to: Vec2): Hit | null {
    return readAny(core().raycast(this.written.vector(from, "from").vector(to, "to").send()), (it) => it.hit());
  }

  /** When this shape, moving by `motion`, first runs into the other, which may move too. Sliding along it is no hit. */
  cast(motion: Vec2, other: ShapeLike, otherMotion?: Vec2): Hit | null {
    const given = writeShape(this.written.vector(motion, "motion"), other, "other");
    return readAny(core().cast(given.optionalVector(otherMotion, "otherMotion").send()), (it) => it.hit());
  }

  /** The smallest rect that holds the shape. */
  get bounds(): Rect {
    return shapeOf(core().bounds(this.written.send())) as Rect;
  }

  /** The shape turned about the origin, and then moved. A rect becomes a polygon, except by quarter turns. */
  placed(pose: Pose): Shape {
    return shapeOf(core().placed(this.written.pose(pose).send()));
  }

  /** The shape, moved by an offset. */
  translated(offset: Vec2): Shape {
    return shapeOf(core().placed(this.written.vector(offset, "offset").add(0).send()));
  }

  /**
   * The shape scaled about the origin, by a factor along each axis. A negative one mirrors. A round shape that is scaled unevenly
   * becomes a polygon that is within 0.5% of it.
   */
  scaled(factors: Vec2): Shape {
    return shapeOf(core().scaled(this.written.vector(factors, "factors").send()));
  }

  /** Bytes that this and every later version reads, on any machine. */
  toBytes(): Uint8Array {
    return core().saveShape(this.written.send());
  }

  /** The shape that `toBytes` saved. It throws if they are damaged. */
  static fromBytes(bytes: Uint8Array): Shape {
    return shapeOf(core().loadShape(byteArray(bytes, "bytes")));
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
  static of(answer: Answer): Slot {
    const reader = read(answer);
    reader.number();
    return new Slot(reader.number());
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
    return out.add(this.#kind).add(this.slot.index);
  }

  /** Gives its memory back now. A body that has this shape keeps it. */
  free(): void {
    this.slot.free();
  }
}
