/** Snapshots of a world. */

import type { World as RawWorld } from "../wasm/core.js";
import type { Body } from "./body.js";
import type { State } from "./state.js";

/** A world as it once was, for `World.restore`. It shares the geometry of the fixed bodies. */
export class Snapshot<T = unknown> {
  readonly #state: State<T>;
  readonly #bodies: (Body<T> | undefined)[];
  readonly #data: (T | undefined)[];
  readonly #departed: Body<T>[];
  #raw: RawWorld | null;

  /** @internal */
  constructor(state: State<T>) {
    this.#raw = state.raw.copy();
    this.#state = state;
    this.#bodies = state.bodies.slice();
    this.#data = state.bodies.map((body) => body?.data);
    this.#departed = state.departed.slice();
  }

  /** @internal */
  restore(state: State<T>): void {
    if (state !== this.#state) throw new Error("`snapshot` is of another world");
    if (!this.#raw) throw new Error("the snapshot has been freed");
    state.writable.restore(this.#raw);
    state.bodies = this.#bodies.slice();
    state.departed = this.#departed.slice();
    state.bodies.forEach((body, index) => {
      if (body) body.data = this.#data[index] as T;
    });
  }

  /** Gives its memory back now. A game that takes one each frame should, since the garbage collector does not see its size. */
  free(): void {
    this.#raw?.free();
    this.#raw = null;
  }
}
