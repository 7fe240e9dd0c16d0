/** The canvas: its size, its camera, its colours, and how shapes are drawn on it. */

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
import type { Controls } from "./controls.js";
import { clamp } from "./page.js";

const COLORS = ["sky", "ink", "faint", "line", "solid", "first", "second", "good", "bad", "light", "shade"] as const;
export type Color = (typeof COLORS)[number];

/** One of the playground's views. Pointers come in the view's own coordinates. */
export interface View {
  readonly panel: HTMLElement;
  readonly description: string;
  /** A game's. Their pad lies over the canvas, and they hear of each key that is let go. */
  readonly controls?: Controls;
  frame(seconds: number): void;
  press?(at: Vec2): void;
  drag?(at: Vec2): void;
  release?(): void;
  /** Returns whether it has used the key. */
  keyDown?(event: KeyboardEvent): boolean;
  keyUp?(): void;
  /** Another view may have drawn on the canvas. */
  show?(): void;
}

export class Stage {
  readonly context: CanvasRenderingContext2D;
  colors = {} as Record<Color, string>;
  /** The length of a CSS pixel, in the view's units. */
  pixel = 1;
  /** What the camera sees. */
  visible = new Rect(0, 0, 1, 1);

  constructor(readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.#readColors();
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#readColors());
  }

  #readColors(): void {
    const style = getComputedStyle(document.documentElement);
    for (const name of COLORS) this.colors[name] = style.getPropertyValue(`--${name}`);
  }

  /** Clears the canvas, and aims the camera at a point so that it sees at least this much. */
  begin(center: Vec2, width: number, height: number): void {
    const { canvas, context } = this;
    const [across, down] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(1, Math.round(side * devicePixelRatio)),
    );
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    const scale = Math.min(across / width, down / height);
    this.pixel = devicePixelRatio / scale;
    this.visible = Rect.fromCenter(center, { x: across / scale, y: down / scale });
    context.resetTransform();
    context.fillStyle = this.colors.sky;
    context.fillRect(0, 0, across, down);
    context.setTransform(scale, 0, 0, scale, -this.visible.x * scale, -this.visible.y * scale);
    context.lineJoin = context.lineCap = "round";
  }

  /** Aims the camera at a point, but shows no more than it must of what lies beyond a level that holds the point. */
  follow(target: Vec2, width: number, height: number, level: Rect): void {
    const { clientWidth, clientHeight } = this.canvas;
    const pixel = Math.max(width / (clientWidth || 1), height / (clientHeight || 1));
    const within = (at: number, least: number, most: number, seen: number): number => {
      const margin = Math.min(seen, most - least) / 2;
      return at < least || at > most ? at : clamp(at, least + margin, most - margin);
    };
    const x = within(target.x, level.minX, level.maxX, clientWidth * pixel);
    const y = within(target.y, level.minY, level.maxY, clientHeight * pixel);
    this.begin({ x, y }, width, height);
  }

  pointOf(event: PointerEvent): Vec2 {
    const { left, top } = this.canvas.getBoundingClientRect();
    return {
      x: this.visible.x + (event.clientX - left) * this.pixel,
      y: this.visible.y + (event.clientY - top) * this.pixel,
    };
  }

  /** Fills a shape, and draws its edge. */
  shape(shape: Shape, color: Color, opacity = 1, isDashed = false): void {
    if (shape instanceof Compound) return shape.shapes.forEach((part) => this.shape(part, color, opacity, isDashed));
    if (shape instanceof Point) return this.dot(shape.position, color, 4);
    const { context } = this;
    context.beginPath();
    trace(context, shape);
    context.fillStyle = context.strokeStyle = this.colors[color];
    context.globalAlpha = opacity;
    context.fill("evenodd");
    context.globalAlpha = 1;
    context.lineWidth = (opacity < 1 ? 2 : 1) * this.pixel;
    context.setLineDash(isDashed ? [5 * this.pixel, 5 * this.pixel] : []);
    context.stroke();
    context.setLineDash([]);
  }

  /** Fills what an outline encloses, with no edge. */
  area(outline: readonly Vec2[], color: Color): void {
    if (outline.length === 0) return;
    this.context.beginPath();
    traceRing(this.context, outline);
    this.context.fillStyle = this.colors[color];
    this.context.fill();
  }

  /** The radius is in CSS pixels. */
  dot(at: Vec2, color: Color, radius: number): void {
    this.shape(new Circle(at, radius * this.pixel), color);
  }

  arrow(from: Vec2, to: Vec2, color: Color): void {
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const barb = (turn: number): Vec2 => ({
      x: to.x - 10 * this.pixel * Math.cos(angle + turn),
      y: to.y - 10 * this.pixel * Math.sin(angle + turn),
    });
    for (const start of [from, barb(0.5), barb(-0.5)]) this.shape(new Segment(start, to), color, 0);
  }

  text(at: Vec2, words: string, color: Color): void {
    const { context } = this;
    context.save();
    context.translate(at.x, at.y);
    context.scale(this.pixel, this.pixel);
    Object.assign(context, {
      font: "600 13px system-ui, sans-serif",
      textAlign: "center",
      fillStyle: this.colors[color],
    });
    context.fillText(words, 0, 0);
    context.restore();
  }
}

function traceRing(context: CanvasRenderingContext2D, points: readonly Vec2[]): void {
  context.moveTo(points[0].x, points[0].y);
  for (const { x, y } of points) context.lineTo(x, y);
  context.closePath();
}

function trace(context: CanvasRenderingContext2D, shape: Shape): void {
  if (shape instanceof Rect) context.rect(shape.x, shape.y, shape.width, shape.height);
  else if (shape instanceof Circle) context.arc(shape.center.x, shape.center.y, shape.radius, 0, 2 * Math.PI);
  else if (shape instanceof Segment) traceRing(context, [shape.a, shape.b]);
  else if (shape instanceof Polygon) traceRing(context, shape.vertices);
  else if (shape instanceof Outline) shape.rings.forEach((ring) => traceRing(context, ring));
  else if (shape instanceof Capsule) {
    const side = Math.atan2(shape.b.y - shape.a.y, shape.b.x - shape.a.x) + Math.PI / 2;
    context.arc(shape.a.x, shape.a.y, shape.radius, side, side + Math.PI);
    context.arc(shape.b.x, shape.b.y, shape.radius, side + Math.PI, side);
    context.closePath();
  } else if (shape instanceof Grid) {
    // A grid is drawn unturned from the origin, with full tiles, and a rect for each run of them.
    const tiles = shape.tiles();
    const { columns, cellSize } = shape;
    for (let start = 0, end = 1; start < tiles.length; start = end++) {
      while (end % columns !== 0 && tiles[end] === tiles[start]) end++;
      const [x, y] = [(start % columns) * cellSize.x, Math.floor(start / columns) * cellSize.y];
      if (tiles[start] !== 0) context.rect(x, y, (end - start) * cellSize.x, cellSize.y);
    }
  }
}
