/** What came of a move. */

import type { Body, BodyHit } from "./body.js";
import { core } from "./core.js";
import { HIT_LENGTH, read, type Reader, readKept, write } from "./numbers.js";
import type { State } from "./state.js";
import type { Vec2 } from "./values.js";

/** The places of the hits, in the order in which they cross. */
const [FLOOR, WALL, CEILING, HIT, SENSOR, PUSHED, PLACES] = [0, 1, 2, 3, 4, 5, 6];

/** In a move's numbers, four that correct a velocity come first, then `carried`, and then the hits that it has. */
const [CARRIED, FIRST_HIT] = [4, 6];

/** A slice of these is an array of unboxed floats from the start, which no other way makes in one allocation. */
const FLOATS = Array.from({ length: FIRST_HIT + PLACES * HIT_LENGTH }, () => 0.5);

/** What came of a move. It needs no freeing. Its hits are made when they are first read, since most never are. */
export class Move<T = unknown> {
  /** The body's position afterwards. */
  readonly position: Vec2;
  /** Whether a platformer ended on a floor. */
  readonly onFloor: boolean;
  /** Whether the body ran into a wall. To any mover but a platformer, every solid is a wall. */
  readonly onWall: boolean;
  /** Whether a platformer ran into a ceiling. */
  readonly onCeiling: boolean;
  /** Whether the body had nowhere to go: it was left overlapping a solid, or a platform has passed through it. */
  readonly crushed: boolean;
  /** For each place, the body that was met, and its hit once that has been made. */
  readonly #met: (Body<T> | BodyHit<T> | null)[] = [null, null, null, null, null, null];
  readonly #numbers: number[];

  /** @internal */
  constructor(state: State<T>, reader: Reader) {
    this.position = reader.vector();
    this.onFloor = reader.flag();
    this.onWall = reader.flag();
    this.onCeiling = reader.flag();
    this.crushed = reader.flag();
    for (let place = 0; place < PLACES; place++) {
      if (reader.flag()) this.#met[place] = state.body(reader);
    }
    const numbers = FLOATS.slice(0, this.#startOf(PLACES));
    for (let at = 0; at < numbers.length; at++) numbers[at] = reader.number();
    this.#numbers = numbers;
  }

  /** Where the numbers of a hit begin. */
  #startOf(place: number): number {
    let start = FIRST_HIT;
    for (let earlier = 0; earlier < place; earlier++) start += this.#met[earlier] ? HIT_LENGTH : 0;
    return start;
  }

  #hitAt(place: number): BodyHit<T> | null {
    const met = this.#met[place];
    if (met === null || "startedInside" in met) return met;
    return (this.#met[place] = readKept(this.#numbers, this.#startOf(place)).hitOn(met));
  }

  /** How far its floor or its parent has moved it since its own last move. Add that to a jump, to keep the floor's motion. */
  get carried(): Vec2 {
    return readKept(this.#numbers, CARRIED).vector();
  }

  /** The floor that a platformer ended on. */
  get floor(): BodyHit<T> | null {
    return this.#hitAt(FLOOR);
  }

  /** The last wall that the body ran into. */
  get wall(): BodyHit<T> | null {
    return this.#hitAt(WALL);
  }

  /** The last ceiling that a platformer ran into. */
  get ceiling(): BodyHit<T> | null {
    return this.#hitAt(CEILING);
  }

  /** The first solid that the body met and did not ignore. */
  get hit(): BodyHit<T> | null {
    return this.#hitAt(HIT);
  }

  /** The first sensor that the body entered, even if it left it again. */
  get sensor(): BodyHit<T> | null {
    return this.#hitAt(SENSOR);
  }

  /** The first body that it pushed, or tried to. */
  get pushed(): BodyHit<T> | null {
    return this.#hitAt(PUSHED);
  }

  /** The velocity to go on with, given the one that led to this move: reflected by bounces, and less what solids stopped. */
  velocity(before: Vec2): Vec2 {
    const given = write();
    for (let at = 0; at < CARRIED; at++) given.add(this.#numbers[at]);
    return read(core().velocity(given.vector(before, "before").send())).vector();
  }
}
