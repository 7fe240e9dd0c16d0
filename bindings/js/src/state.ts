/** What a world and its bodies share: the module's world, the table of `Body` objects, and the way to call back. */

import type { World as RawWorld } from "../wasm/core.js";
import type { Body, BodyHit } from "./body.js";
import type { Answer, Given } from "./exchange.js";
import { read, type Reader, type Writer } from "./numbers.js";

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

  /** Forgets a body that has just been removed. */
  leave(body: Body<T>): void {
    this.bodies[body.index] = undefined;
    if (body.hasBegunOverlap) this.departed.push(body);
  }

  /** A living body. */
  body(reader: Reader): Body<T> {
    const index = reader.number();
    reader.number();
    return this.bodies[index] as Body<T>;
  }

  hit(reader: Reader): BodyHit<T> {
    return reader.hitOn(this.body(reader));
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
}

/** Code of the game, for the module to call. An exception must not unwind through WebAssembly, so it waits for `rethrow`. */
export class Callback {
  readonly #thrown: unknown[] = [];

  constructor(
    private readonly state: Pick<State<unknown>, "guarded">,
    private readonly ask: (question: Reader) => Writer,
  ) {}

  /** An empty answer says that the game's code has thrown. It is not asked again. */
  answer(question: Answer): Given {
    try {
      return this.#thrown.length > 0 ? 0 : this.state.guarded(() => this.ask(read(question))).send();
    } catch (error) {
      this.#thrown.push(error);
      return 0;
    }
  }

  /** For when the module's call has returned. */
  rethrow(): void {
    if (this.#thrown.length > 0) throw this.#thrown[0];
  }
}
