/** The Swarm view: all pairs among many moving boxes, timed beside a double loop. */

import { pairs } from "graze2d";
import { element, Readout, slider } from "./page.js";
import type { Stage, View } from "./stage.js";

/** Beyond this many milliseconds a frame, the double loop is left out. */
const LOOP_BUDGET = 30;
/** In so many first calls, the browser is still compiling. */
const WARM_UP = 5;

function countByLoop(boxes: Float32Array): number {
  let count = 0;
  for (let a = 0; a < boxes.length; a += 4) {
    const [left, top, right, bottom] = [boxes[a], boxes[a + 1], boxes[a + 2], boxes[a + 3]];
    for (let b = a + 4; b < boxes.length; b += 4) {
      if (left <= boxes[b + 2] && boxes[b] <= right && top <= boxes[b + 3] && boxes[b + 1] <= bottom) count++;
    }
  }
  return count;
}

/** The mean of the last calls. Browsers blur their clocks, so one call says little. */
class Timer {
  #times: number[] = [];
  #calls = 0;

  time<R>(work: () => R): R {
    const start = performance.now();
    const result = work();
    if (++this.#calls > WARM_UP) this.#times = [performance.now() - start, ...this.#times.slice(0, 59)];
    return result;
  }

  /** NaN until a call has counted. */
  get mean(): number {
    return this.#times.reduce((sum, time) => sum + time, 0) / this.#times.length;
  }
}

export class SwarmView implements View {
  readonly description = "Many moving boxes. Those that meet another are red.";
  readonly panel: HTMLElement;
  readonly #readout = new Readout("Pairs", "graze2d", "Double loop", "Same count");
  #boxes = new Float32Array();
  #speeds = new Float32Array();
  #ours = new Timer();
  #loop: Timer | undefined;
  /** The milliseconds that the double loop takes for each pair that it tests, as last measured. */
  #loopCost = 2e-6;
  #sinceShown = Infinity;
  #count = 0;
  /** The boxes are squares in a field of 1 by this. */
  #height = 0;
  #picture: ImageData | undefined;

  constructor(private readonly stage: Stage) {
    const bodies = slider("Bodies", [2, 5, 0.1], 3.3, (power) => {
      const count = Number((10 ** power).toPrecision(2));
      if (count !== this.#count) this.#readout.showForAll("measuring…");
      this.#count = count;
      return count.toLocaleString("en");
    });
    const hint =
      "Each frame, one call finds every pair of boxes that meet, from scratch. The times are measured here, on one thread, and leave out the drawing.";
    this.panel = element("div", {}, bodies, this.#readout.list, element("p", {}, hint));
  }

  #fill(height: number): void {
    const count = this.#count;
    const usual = 0.28 * Math.sqrt(height / count);
    this.#height = height;
    this.#boxes = new Float32Array(4 * count);
    this.#speeds = Float32Array.from({ length: 2 * count }, () => 0.1 * (Math.random() - 0.5));
    for (let index = 0; index < count; index++) {
      const side = usual * (0.5 + Math.random());
      const [x, y] = [Math.random() * (1 - side), Math.random() * (height - side)];
      this.#boxes.set([x, y, x + side, y + side], 4 * index);
    }
    this.#ours = new Timer();
    this.#loop = (this.#loopCost * count * count) / 2 < LOOP_BUDGET ? new Timer() : undefined;
    this.#sinceShown = Infinity;
  }

  #move(seconds: number): void {
    const boxes = this.#boxes;
    const speeds = this.#speeds;
    for (let at = 0; at < speeds.length; at++) {
      const axis = at & 1;
      const low = 2 * at - axis;
      if (boxes[low] < 0) speeds[at] = Math.abs(speeds[at]);
      if (boxes[low + 2] > (axis ? this.#height : 1)) speeds[at] = -Math.abs(speeds[at]);
      boxes[low] += speeds[at] * seconds;
      boxes[low + 2] += speeds[at] * seconds;
    }
  }

  frame(seconds: number): void {
    const { canvas } = this.stage;
    this.stage.begin({ x: 0, y: 0 }, 1, 1);
    const height = canvas.height / canvas.width;
    if (4 * this.#count !== this.#boxes.length || Math.abs(height - this.#height) > 0.1) this.#fill(height);
    this.#move(seconds);
    const found = this.#ours.time(() => pairs(this.#boxes));
    const looped = this.#loop?.time(() => countByLoop(this.#boxes));
    this.#draw(found);

    this.#sinceShown += seconds;
    if (this.#sinceShown < 0.25 || Number.isNaN(this.#ours.mean)) return;
    this.#sinceShown = 0;
    const time = ({ mean }: Timer): string => (mean < 0.01 ? "under 0.01 ms" : `${mean.toFixed(2)} ms`);
    this.#readout.show("Pairs", (found.length / 2).toLocaleString("en"));
    this.#readout.show("graze2d", time(this.#ours));
    const isLoopSlower = !this.#loop || this.#loop.mean > this.#ours.mean;
    this.#readout.show("Double loop", this.#loop ? time(this.#loop) : "too slow to run", isLoopSlower ? "bad" : "");
    this.#readout.show("Same count", looped === undefined ? "not checked" : looped === found.length / 2 ? "yes" : "no");
    if (this.#loop && this.#count >= 1000) this.#loopCost = (2 * this.#loop.mean) / this.#count ** 2;
  }

  /** Pixel by pixel, since 100,000 calls of `fillRect` would take far longer than the collisions. */
  #draw(found: Uint32Array): void {
    const { canvas, context, colors } = this.stage;
    const { width, height } = canvas;
    if (this.#picture?.width !== width || this.#picture.height !== height) this.#picture = new ImageData(width, height);
    const [sky, free, hit] = [colors.sky, colors.first, colors.bad].map((color) => {
      // The canvas gives any colour back as #rrggbb.
      context.fillStyle = color;
      const bytes = [1, 3, 5].map((at) => parseInt(String(context.fillStyle).slice(at, at + 2), 16));
      return new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0];
    });
    const pixels = new Uint32Array(this.#picture.data.buffer).fill(sky);
    const paints = new Uint32Array(this.#count).fill(free);
    for (const index of found) paints[index] = hit;
    const boxes = this.#boxes;
    const down = height / this.#height;
    paints.forEach((paint, index) => {
      const left = Math.max(0, Math.round(boxes[4 * index] * width));
      const right = Math.min(width, Math.max(left + 1, Math.round(boxes[4 * index + 2] * width)));
      const top = Math.max(0, Math.round(boxes[4 * index + 1] * down));
      const bottom = Math.min(height, Math.max(top + 1, Math.round(boxes[4 * index + 3] * down)));
      for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) pixels[y * width + x] = paint;
    });
    context.putImageData(this.#picture, 0, 0);
  }
}
