/** What the Shapes view edits. */

import {
  Capsule,
  Circle,
  Compound,
  Grid,
  Outline,
  Point,
  Polygon,
  Rect,
  Segment,
  type Shape,
  type Vec2,
} from "graze2d";

export const KINDS = [
  "rect",
  "circle",
  "capsule",
  "polygon",
  "segment",
  "point",
  "compound",
  "outline",
  "grid",
] as const;
export type Kind = (typeof KINDS)[number];

/** A shape that fills a box of this size around its position. */
export interface Item {
  kind: Kind;
  x: number;
  y: number;
  width: number;
  height: number;
  degrees: number;
}

/** The last item is the selected one. It is asked about the others, and cast by `motion`. */
export interface Scene {
  items: Item[];
  motion: Vec2;
}

export const MAX_ITEMS = 40;
export const MIN_SIZE = 8;
/** For a size or a coordinate. */
export const MAX_LENGTH = 2000;
export const GRID_ROWS = [
  [1, 0, 0, 0],
  [1, 0, 0, 1],
  [1, 1, 1, 1],
];

export function firstScene(): Scene {
  const item = (kind: Kind, x: number, y: number, width: number, height: number, degrees = 0): Item => ({
    kind,
    x,
    y,
    width,
    height,
    degrees,
  });
  const others = [
    item("polygon", 170, -95, 150, 150, 10),
    item("outline", 170, 105, 130, 110, -12),
    item("capsule", -190, 150, 120, 44, 20),
  ];
  return {
    items: [...others, item("rect", -110, -30, 56, 220), item("rect", -130, -10, 220, 56)],
    motion: { x: 130, y: -150 },
  };
}

/** The shape before it is placed. A grid starts at the origin, and the others lie around it. */
export function localShape({ kind, width, height }: Item): Shape {
  const at = (across: number, down: number): Vec2 => ({
    x: Math.round(across * width * 4) / 8,
    y: Math.round(down * height * 4) / 8,
  });
  const box = (size: number): Vec2[] => [at(-size, -size), at(size, -size), at(size, size), at(-size, size)];
  const radius = Math.min(width, height) / 2;
  switch (kind) {
    case "point":
      return new Point(at(0, 0));
    case "segment":
      return new Segment(at(-1, 0), at(1, 0));
    case "rect":
      return Rect.fromCorners(at(-1, -1), at(1, 1));
    case "circle":
      return new Circle(at(0, 0), Math.max(width, height) / 2);
    case "capsule": {
      const end = { x: width / 2 - radius, y: height / 2 - radius };
      return new Capsule({ x: -end.x, y: -end.y }, end, radius);
    }
    case "polygon": {
      const tip = (index: number, reach: number): Vec2 =>
        at(reach * Math.sin((index * Math.PI) / 5), -reach * Math.cos((index * Math.PI) / 5));
      return new Polygon(Array.from({ length: 10 }, (_, index) => tip(index, index % 2 ? 0.45 : 1)));
    }
    case "compound":
      return new Compound([
        Rect.fromCorners(at(-1, -0.2), at(1, 0.2)),
        new Circle(at(-0.6, 0), radius / 2),
        new Circle(at(0.6, 0), radius / 2),
      ]);
    case "outline":
      return new Outline([box(1), box(0.6)]);
    case "grid":
      return Grid.fromRows(GRID_ROWS, { x: width / 4, y: height / 3 });
  }
}

/** A point of the item's own coordinates, in the scene's. */
export function pointOn(item: Item, x: number, y: number): Vec2 {
  return (new Point({ x, y }).placed({ position: item, degrees: item.degrees }) as Point).position;
}

export function poseOf(item: Item): { position: Vec2; degrees: number } {
  const position = item.kind === "grid" ? pointOn(item, -item.width / 2, -item.height / 2) : { x: item.x, y: item.y };
  return { position, degrees: item.degrees };
}

export function placed(item: Item): Shape {
  return localShape(item).placed(poseOf(item));
}

export function along(from: Vec2, way: Vec2, share: number): Vec2 {
  return { x: from.x + way.x * share, y: from.y + way.y * share };
}

export function selectedOf({ items }: Scene): Item {
  return items[items.length - 1];
}

/** The places of the items that the selected one is asked about. */
export interface Partners {
  /** The one that it is deepest in, or else the nearest. */
  nearest: number;
  /** The one that its cast hits first, or else the nearest. */
  struck: number;
}

export function partnersOf(scene: Scene): Partners {
  const shape = placed(selectedOf(scene));
  const others = scene.items.slice(0, -1).map(placed);
  const gaps = others.map((other) => shape.distance(other) - (shape.contact(other)?.depth ?? 0));
  const nearest = gaps.lastIndexOf(Math.min(...gaps));
  const times = others.map((other) => shape.cast(scene.motion, other)?.time ?? Infinity);
  const earliest = Math.min(...times);
  return { nearest, struck: times[nearest] === earliest ? nearest : times.lastIndexOf(earliest) };
}
