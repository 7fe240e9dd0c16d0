/** Pixel masks. */

import type { Mask } from "../wasm/core.js";
import { distance, finite, whole, wrongType } from "./checks.js";
import { core } from "./core.js";
import { readAny } from "./numbers.js";
import { shapeOf } from "./shape.js";
import type { Outline } from "./shapes.js";
import type { Vec2 } from "./values.js";

/** An `ImageData`, or anything else with four bytes to a pixel, row by row, of which the last is alpha. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray | Uint8Array;
}

function offsetNumbers(offset: Vec2): [number, number] {
  return [whole(offset?.x, "offset.x", -(2 ** 31), 2 ** 31 - 1), whole(offset?.y, "offset.y", -(2 ** 31), 2 ** 31 - 1)];
}

/** The solid pixels of a sprite, for pixel-perfect tests. It never changes, and is no shape: for that, take its outline. */
export class PixelMask {
  readonly width: number;
  readonly height: number;
  #raw: Mask | null;

  private constructor(raw: unknown) {
    if (!(raw instanceof core().Mask)) throw new TypeError("make a mask by PixelMask.fromImageData");
    this.#raw = raw as Mask;
    this.width = this.#raw.width();
    this.height = this.#raw.height();
  }

  /** A mask that is set where alpha is above `threshold`. */
  static fromImageData(image: Pixels, threshold = 127): PixelMask {
    if (!ArrayBuffer.isView(image?.data)) throw wrongType("image", "an ImageData", image);
    const bytes = new Uint8Array(image.data.buffer, image.data.byteOffset, image.data.byteLength);
    const width = whole(image.width, "image.width", 0, 65_536);
    const height = whole(image.height, "image.height", 0, 65_536);
    return new PixelMask(new (core().Mask)(width, height, bytes, whole(threshold, "threshold", 0, 255)));
  }

  /** @internal */
  static raw(mask: PixelMask, name: string): Mask {
    if (!(mask instanceof PixelMask)) throw wrongType(name, "a PixelMask", mask);
    if (!mask.#raw) throw new Error("the mask has been freed");
    return mask.#raw;
  }

  get #own(): Mask {
    return PixelMask.raw(this, "this");
  }

  /** Whether a pixel is set. False outside the mask. */
  get(pixel: Vec2): boolean {
    const [x, y] = [whole(pixel?.x, "pixel.x", -Infinity, Infinity), whole(pixel?.y, "pixel.y", -Infinity, Infinity)];
    return x >= 0 && y >= 0 && x < this.width && y < this.height && this.#own.get(x, y);
  }

  /** Whether the two share a pixel. `offset` is the other's corner less ours, in whole pixels. */
  overlaps(other: PixelMask, offset: Vec2): boolean {
    return this.#own.overlaps(PixelMask.raw(other, "other"), ...offsetNumbers(offset));
  }

  /** The number of pixels that the two share. */
  overlapArea(other: PixelMask, offset: Vec2): number {
    return this.#own.area(PixelMask.raw(other, "other"), ...offsetNumbers(offset));
  }

  /** The first of our pixels that the two share, in reading order, or null. */
  firstOverlap(other: PixelMask, offset: Vec2): Vec2 | null {
    return readAny(this.#own.first(PixelMask.raw(other, "other"), ...offsetNumbers(offset)), (it) => it.vector());
  }

  /** A copy with left and right swapped if `x`, and top and bottom if `y`. */
  flipped(axes: { x?: boolean; y?: boolean }): PixelMask {
    if (typeof axes !== "object") throw wrongType("axes", "{ x, y } of booleans", axes);
    return new PixelMask(this.#own.flipped(Boolean(axes.x), Boolean(axes.y)));
  }

  /** A copy that is turned about its centre: clockwise, with y down. */
  rotated(degrees: number): PixelMask {
    return new PixelMask(this.#own.rotated(finite(degrees, "degrees")));
  }

  /** A copy of another size. Each pixel is the one that its centre came from. */
  scaled(width: number, height: number): PixelMask {
    return new PixelMask(this.#own.scaled(whole(width, "width", 0, 65_536), whole(height, "height", 0, 65_536)));
  }

  /** The set pixels as a shape, whose edges stray from theirs by at most `tolerance`. */
  outline(tolerance = 0): Outline {
    return shapeOf(this.#own.outline(distance(tolerance, "tolerance"))) as Outline;
  }

  /** Gives its memory back now, as the garbage collector would in time. */
  free(): void {
    this.#raw?.free();
    this.#raw = null;
  }
}
