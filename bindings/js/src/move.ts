/** What came of a move. */

import type { BodyHit } from "./body.js";
import { core } from "./core.js";
import { Reader, Writer } from "./numbers.js";
import type { State } from "./state.js";
import type { Vec2 } from "./values.js";

/** What came of a move. It is a plain value. */
export class Move<T = unknown> {
  /** The body's position afterwards. */
  readonly position: Vec2;
  /** How far its floor or its parent has moved it since its own last move. Add that to a jump, to keep the floor's motion. */
  readonly carried: Vec2;
  /** Whether a platformer ended on a floor. */
  readonly onFloor: boolean;
  /** Whether the body ran into a wall. To any mover but a platformer, every solid is a wall. */
  readonly onWall: boolean;
  /** Whether a platformer ran into a ceiling. */
  readonly onCeiling: boolean;
  /** Whether the body had nowhere to go: it was left overlapping a solid, or a platform has passed through it. */
  readonly crushed: boolean;
  /** The floor that a platformer ended on. */
  readonly floor: BodyHit<T> | null;
  /** The last wall that the body ran into. */
  readonly wall: BodyHit<T> | null;
  /** The last ceiling that a platformer ran into. */
  readonly ceiling: BodyHit<T> | null;
  /** The first solid that the body met and did not ignore. */
  readonly hit: BodyHit<T> | null;
  /** The first sensor that the body entered, even if it left it again. */
  readonly sensor: BodyHit<T> | null;
  /** The first body that it pushed, or tried to. */
  readonly pushed: BodyHit<T> | null;
  readonly #correction: number[];

  /** @internal */
  constructor(state: State<T>, reader: Reader) {
    const met = (): BodyHit<T> | null => (reader.flag() ? state.hit(reader) : null);
    this.position = reader.vector();
    this.carried = reader.vector();
    this.onFloor = reader.flag();
    this.onWall = reader.flag();
    this.onCeiling = reader.flag();
    this.crushed = reader.flag();
    this.floor = met();
    this.wall = met();
    this.ceiling = met();
    this.hit = met();
    this.sensor = met();
    this.pushed = met();
    this.#correction = [reader.number(), reader.number(), reader.number(), reader.number()];
  }

  /** The velocity to go on with, given the one that led to this move: reflected by bounces, and less what solids stopped. */
  velocity(before: Vec2): Vec2 {
    return new Reader(core().velocity(new Writer().add(...this.#correction).vector(before, "before").numbers)).vector();
  }
}
