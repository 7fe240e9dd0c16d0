/** What the Shapes view edits, and its form in a link. */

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

/** The last item is the selected one. It is asked about the one before it, and cast by `motion`. */
export interface Scene {
  items: Item[];
  motion: Vec2;
}

export const MOST_ITEMS = 40;
export const LEAST_SIZE = 8;
export const LARGEST = 2000;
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

export function toLink({ items, motion }: Scene): string {
  const rows = items.map(({ kind, x, y, width, height, degrees }) => [kind, x, y, width, height, degrees].join(","));
  return [`${motion.x},${motion.y}`, ...rows].join(";");
}

function readNumber(text: string | undefined, what: string, least = -LARGEST): number {
  const value = text?.trim() ? Number(text) : NaN;
  if (value >= least && value <= LARGEST) return value;
  throw new Error(`${what} must be a number from ${least} to ${LARGEST}`);
}

export function fromLink(text: string): Scene {
  const [motion, ...rows] = text
    .replaceAll(/%2C/gi, ",")
    .replaceAll(/%3B/gi, ";")
    .split(";")
    .map((row) => row.split(","));
  if (rows.length < 2 || rows.length > MOST_ITEMS)
    throw new Error(`it must have 2 to ${MOST_ITEMS} shapes, and has ${rows.length}`);
  const items = rows.map(([name, x, y, width, height, degrees], index): Item => {
    const kind = KINDS.find((known) => known === name);
    const of = `of shape ${index + 1}`;
    if (!kind) throw new Error(`the kind ${of} is "${name.slice(0, 40)}", not one of ${KINDS.join(", ")}`);
    return {
      kind,
      x: readNumber(x, `the x ${of}`),
      y: readNumber(y, `the y ${of}`),
      width: readNumber(width, `the width ${of}`, LEAST_SIZE),
      height: readNumber(height, `the height ${of}`, LEAST_SIZE),
      degrees: readNumber(degrees, `the angle ${of}`),
    };
  });
  return { items, motion: { x: readNumber(motion[0], "the cast's x"), y: readNumber(motion[1], "the cast's y") } };
}
