/** Each kind of shape but the grid. */

import { finite, listOf, vector } from "./checks.js";
import { core } from "./core.js";
import type { RectLike } from "./foreign.js";
import { read, readAll, readAny, type Reader, write, type Writer } from "./numbers.js";
import {
  Kind,
  readShape,
  Shape,
  type ShapeLike,
  shapeOf,
  shapeReaders,
  Slot,
  StoredShape,
  writeShape,
} from "./shape.js";
import type { Vec2 } from "./values.js";

const LARGEST_FLOAT = 3.4028234663852886e38;

/** The sum as a 32-bit float, which stops at the largest. */
function sum(a: number, b: number): number {
  return Math.fround(Math.max(-LARGEST_FLOAT, Math.min(a + b, LARGEST_FLOAT)));
}

function radiusOf(value: number): number {
  const radius = finite(value, "radius");
  if (radius < 0) throw new RangeError("`radius` must not be negative");
  return radius;
}

/** A point, as a shape. Where a shape is an argument, `{ x, y }` does as well. */
export class Point extends Shape {
  readonly position: Readonly<Vec2>;

  constructor(position: Vec2) {
    super();
    this.position = vector(position, "position");
  }

  /** @internal */
  write(out: Writer): Writer {
    return out.add(Kind.point).vector(this.position, "position");
  }
}

/** The straight line between two points, with both of them. */
export class Segment extends Shape {
  readonly a: Readonly<Vec2>;
  readonly b: Readonly<Vec2>;

  constructor(a: Vec2, b: Vec2) {
    super();
    this.a = vector(a, "a");
    this.b = vector(b, "b");
  }

  /** @internal */
  write(out: Writer): Writer {
    return out.add(Kind.segment).add(this.a.x).add(this.a.y).add(this.b.x).add(this.b.y);
  }
}

/** A box along the axes. A negative size spans the other way. */
export class Rect extends Shape {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;

  constructor(x: number, y: number, width: number, height: number) {
    super();
    const cornerX = finite(x, "x");
    const cornerY = finite(y, "y");
    const otherX = sum(cornerX, finite(width, "width"));
    const otherY = sum(cornerY, finite(height, "height"));
    this.minX = Math.min(cornerX, otherX);
    this.minY = Math.min(cornerY, otherY);
    this.maxX = Math.max(cornerX, otherX);
    this.maxY = Math.max(cornerY, otherY);
  }

  /** The rect with these two opposite corners, in either order. */
  static fromCorners(a: Vec2, b: Vec2): Rect {
    const first = vector(a, "a");
    const second = vector(b, "b");
    const rect = new Rect(Math.min(first.x, second.x), Math.min(first.y, second.y), 0, 0);
    return Object.assign(rect, { maxX: Math.max(first.x, second.x), maxY: Math.max(first.y, second.y) });
  }

  /** The rect of this size around a point. */
  static fromCenter(center: Vec2, size: Vec2): Rect {
    return shapeOf(core().rectFromCenter(write().vector(center, "center").vector(size, "size").send())) as Rect;
  }

  get x(): number {
    return this.minX;
  }

  get y(): number {
    return this.minY;
  }

  get width(): number {
    return sum(this.maxX, -this.minX);
  }

  get height(): number {
    return sum(this.maxY, -this.minY);
  }

  get center(): Vec2 {
    return { x: sum(this.minX / 2, this.maxX / 2), y: sum(this.minY / 2, this.maxY / 2) };
  }

  /** The smallest rect that holds this one and another shape. */
  union(other: ShapeLike): Rect {
    return shapeOf(core().union(this.sendWith(other))) as Rect;
  }

  /** What this rect and another share, or null if they are apart. If they only touch, it has no area. */
  intersection(other: Rect | RectLike): Rect | null {
    return readAny(core().intersection(this.sendWith(other)), readShape) as Rect | null;
  }

  /** The part of a segment that lies in this rect or on its edge, in the same direction, or null. */
  clipSegment(segment: Segment): Segment | null {
    return readAny(core().clipSegment(this.sendWith(segment, "segment")), readShape) as Segment | null;
  }

  /** @internal */
  write(out: Writer): Writer {
    return out.add(Kind.rect).add(this.minX).add(this.minY).add(this.maxX).add(this.maxY);
  }
}

/** A disc. */
export class Circle extends Shape {
  readonly center: Readonly<Vec2>;
  readonly radius: number;

  constructor(center: Vec2, radius: number) {
    super();
    this.center = vector(center, "center");
    this.radius = radiusOf(radius);
  }

  /** @internal */
  write(out: Writer): Writer {
    return out.add(Kind.circle).add(this.center.x).add(this.center.y).add(this.radius);
  }
}

/** All points within `radius` of the segment from `a` to `b`. */
export class Capsule extends Shape {
  readonly a: Readonly<Vec2>;
  readonly b: Readonly<Vec2>;
  readonly radius: number;

  constructor(a: Vec2, b: Vec2, radius: number) {
    super();
    this.a = vector(a, "a");
    this.b = vector(b, "b");
    this.radius = radiusOf(radius);
  }

  /** @internal */
  write(out: Writer): Writer {
    return out.add(Kind.capsule).add(this.a.x).add(this.a.y).add(this.b.x).add(this.b.y).add(this.radius);
  }
}

/** A polygon that the module has checked. */
class Checked {
  readonly slot: Slot | null;
  readonly vertices: Vec2[];

  constructor(kind: number, reader: Reader) {
    this.slot = kind === Kind.largePolygon ? new Slot(reader.number()) : null;
    this.vertices = reader.vectors();
  }

  static of(points: Iterable<Vec2>, name: string, isHull: boolean): Checked {
    const reader = read(core().polygon(write().vectors(points, name).send(), isHull));
    return new Checked(reader.number(), reader);
  }
}

/** Any polygon that does not cross itself: convex or concave, in either winding. Up to 16 vertices, it is a plain value. */
export class Polygon extends Shape {
  readonly vertices: readonly Readonly<Vec2>[];
  readonly #slot: Slot | null;

  constructor(vertices: Iterable<Vec2>);
  /** @internal */
  constructor(checked: Checked); // eslint-disable-line @typescript-eslint/unified-signatures
  constructor(given: Iterable<Vec2> | Checked) {
    super();
    const checked = given instanceof Checked ? given : Checked.of(given, "vertices", false);
    this.vertices = checked.vertices;
    this.#slot = checked.slot;
  }

  /** The smallest convex polygon that holds the points. */
  static convexHull(points: Iterable<Vec2>): Polygon {
    return new Polygon(Checked.of(points, "points", true));
  }

  /** An ellipse with these radii along x and y, as a convex polygon that is within 0.5% of it. */
  static ellipse(center: Vec2, radii: Vec2): Polygon {
    return shapeOf(core().ellipse(write().vector(center, "center").vector(radii, "radii").send())) as Polygon;
  }

  /** A slice of a disc, such as a cone of vision. It opens by `degrees` in all, half to each side of `direction`. */
  static sector(center: Vec2, radius: number, direction: Vec2, degrees: number): Polygon {
    const given = write().vector(center, "center").add(finite(radius, "radius")).vector(direction, "direction");
    return shapeOf(core().sector(given.add(finite(degrees, "degrees")).send())) as Polygon;
  }

  /** Whether it has no dent. */
  get isConvex(): boolean {
    return core().isConvex(this.written.send());
  }

  /** Gives back the memory of a large polygon now, as the garbage collector would in time. */
  free(): void {
    this.#slot?.free();
  }

  /** @internal */
  write(out: Writer): Writer {
    if (this.#slot) return out.add(Kind.largePolygon).add(this.#slot.index);
    out.add(Kind.smallPolygon).add(this.vertices.length);
    for (const { x, y } of this.vertices) out.add(x).add(y);
    return out;
  }
}

function newCompound(shapes: Iterable<ShapeLike>): Slot {
  const out = write();
  listOf(shapes, "shapes").forEach((shape, index) => writeShape(out, shape, `shapes[${index}]`));
  return Slot.of(core().compound(out.send()));
}

/** Several shapes as one. Movers do not catch on its seams, and a hit's `part` is the index of the shape. */
export class Compound extends StoredShape {
  constructor(shapes: Iterable<ShapeLike>);
  /** @internal */
  constructor(slot: Slot); // eslint-disable-line @typescript-eslint/unified-signatures
  constructor(given: Iterable<ShapeLike> | Slot) {
    super(Kind.compound, given instanceof Slot ? given : newCompound(given));
  }

  /** A chain of segments, such as the line of the ground. */
  static polyline(points: Iterable<Vec2>): Compound {
    return new Compound(Slot.of(core().polyline(write().vectors(points, "points").send())));
  }

  /** The parts, in order. */
  get shapes(): Shape[] {
    return readAll(core().pieces(this.written.send()), readShape);
  }
}

function newOutline(rings: Iterable<Iterable<Vec2>>): Slot {
  const out = write();
  listOf(rings, "rings").forEach((ring, index) => out.vectors(ring, `rings[${index}]`));
  return Slot.of(core().outline(out.send()));
}

/** Islands and holes: rings of points that do not meet. What an odd number of them surround is inside. */
export class Outline extends StoredShape {
  constructor(rings: Iterable<Iterable<Vec2>>);
  /** @internal */
  constructor(slot: Slot); // eslint-disable-line @typescript-eslint/unified-signatures
  constructor(given: Iterable<Iterable<Vec2>> | Slot) {
    super(Kind.outline, given instanceof Slot ? given : newOutline(given));
  }

  /** The vertices of each ring. */
  get rings(): Vec2[][] {
    return readAll(core().pieces(this.written.send()), (it) => it.vectors());
  }
}

shapeReaders[Kind.point] = (it) => new Point(it.vector());
shapeReaders[Kind.segment] = (it) => new Segment(it.vector(), it.vector());
shapeReaders[Kind.rect] = (it) => Rect.fromCorners(it.vector(), it.vector());
shapeReaders[Kind.circle] = (it) => new Circle(it.vector(), it.number());
shapeReaders[Kind.capsule] = (it) => new Capsule(it.vector(), it.vector(), it.number());
shapeReaders[Kind.smallPolygon] = (it) => new Polygon(new Checked(Kind.smallPolygon, it));
shapeReaders[Kind.largePolygon] = (it) => new Polygon(new Checked(Kind.largePolygon, it));
shapeReaders[Kind.compound] = (it) => new Compound(new Slot(it.number()));
shapeReaders[Kind.outline] = (it) => new Outline(new Slot(it.number()));
