/** What a world and its bodies share: the module's world, the table of `Body` objects, and the way to call back. */

import type { World as RawWorld } from "../wasm/core.js";
import type { Body, BodyHit } from "./body.js";
import { Reader } from "./numbers.js";

/** What the module calls. */
export interface Callback {
  answer(question: ArrayLike<number>): number[];
}

export class State<T> {
  /** The living bodies, by index. */
  bodies: (Body<T> | undefined)[] = [];
  /** Removed bodies whose overlaps the next events will end. */
  departed: Body<T>[] = [];
  #raw: RawWorld | null;
  #callbacksRunning = 0;

  constructor(
    raw: RawWorld,
    readonly makeBody: (index: number, generation: number) => Body<T>,
  ) {
    this.#raw = raw;
  }

  get raw(): RawWorld {
    if (!this.#raw) throw new Error("the world has been freed");
    return this.#raw;
  }

  /** The module's world, for a call that changes it. */
  get writable(): RawWorld {
    if (this.#callbacksRunning > 0) {
      throw new Error("a callback cannot change the world that called it: note the change, and make it afterwards");
    }
    return this.raw;
  }

  free(): void {
    if (this.#raw) this.writable.free();
    this.#raw = null;
    this.bodies = [];
    this.departed = [];
  }

  /** Makes the object of a body that has just been added. */
  enter(reader: Reader, data: T | undefined): Body<T> {
    const body = this.makeBody(reader.number(), reader.number());
    body.data = data as T;
    this.bodies[body.index] = body;
    return body;
  }

  /** A living body. */
  body(reader: Reader): Body<T> {
    const index = reader.number();
    reader.number();
    return this.bodies[index] as Body<T>;
  }

  hit(reader: Reader): BodyHit<T> {
    return { body: this.body(reader), ...reader.hit() };
  }

  /** Runs code of the game, which may ask the world questions but not change it. */
  guarded<R>(work: () => R): R {
    this.#callbacksRunning++;
    try {
      return work();
    } finally {
      this.#callbacksRunning--;
    }
  }

  /** Makes a call that calls back. An exception must not unwind through WebAssembly, so it waits until the call has returned. */
  callingBack<R>(answer: (question: Reader) => number[], call: (callback: Callback) => R): R {
    const thrown: unknown[] = [];
    const callback: Callback = {
      answer: (question) => {
        try {
          return thrown.length > 0 ? [] : this.guarded(() => answer(new Reader(question)));
        } catch (error) {
          thrown.push(error);
          return [];
        }
      },
    };
    let result: R;
    try {
      result = call(callback);
    } catch (error) {
      throw thrown.length > 0 ? thrown[0] : error;
    }
    if (thrown.length > 0) throw thrown[0];
    return result;
  }
}
