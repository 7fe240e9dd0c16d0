/** How a body moves. */

import { Body } from "./body.js";
import { bits, checkOptions, number, vector, wrongType } from "./checks.js";
import { write } from "./numbers.js";
import type { Vec2 } from "./values.js";

/** @internal In the order of their numbers. A direction to bounce in comes next. */
export const RESPONSES = ["slide", "stop", "bounce", "passThrough", "ignore"] as const;

/** What a moving body does at a solid. Passing through counts as a hit, and ignoring does not. */
export type Response = "slide" | "stop" | "bounce" | "passThrough" | "ignore";

export interface MoverOptions {
  /** The steepest floor of a platformer, below 90. The default is 46. */
  maxSlopeDegrees?: number;
  /** The highest step that a platformer walks up, or stays on the ground walking down. */
  stepHeight?: number;
  /** Whether the move ignores one-way bodies. One such move is enough to drop through the one underfoot. */
  dropThrough?: boolean;
  /** Only bodies on these layers block the move. */
  mask?: number;
  /** The layers of the moving bodies that it pushes, such as crates. */
  pushes?: number;
  /** With no room so near, a body that starts inside solids stays, and is crushed. */
  maxPushOut?: number;
  /** A body that clips a corner by no more than this is shifted past it. */
  cornerCorrection?: number;
  /** The share of its speed into a surface that a bounce gives back. The default is 1. */
  restitution?: number;
  /** Coulomb's coefficient: a hit takes this share of its impulse off the speed along the surface. */
  friction?: number;
  /** While this body lives, its family is not there for the move: a bullet passes its shooter. */
  withoutFamily?: Body;
  /** For the riders of a platform: whether it crushes a body that has nowhere to go, as by default, or stops as a door does. */
  crushes?: boolean;
}

const OPTIONS = [
  "maxSlopeDegrees",
  "stepHeight",
  "dropThrough",
  "mask",
  "pushes",
  "maxPushOut",
  "cornerCorrection",
  "restitution",
  "friction",
  "withoutFamily",
  "crushes",
];

/**
 * How a body moves. It has no skin or tolerance, so the same one works in pixels and in metres. It never changes, and may be made
 * before `init`. A move refuses one with a number out of range.
 */
export class Mover {
  readonly options: Readonly<MoverOptions>;
  readonly #numbers: number[];
  /** The same with the body whose family is left out. */
  readonly #numbersWithFamily: number[];

  private constructor(
    readonly response: Response,
    /** Which way is up for a platformer, and otherwise null. */
    readonly up: Readonly<Vec2> | null,
    options: MoverOptions = {},
  ) {
    checkOptions(options, OPTIONS);
    this.options = Object.freeze({ ...options });
    const { withoutFamily: member } = options;
    if (member !== undefined && !(member instanceof Body)) throw wrongType("withoutFamily", "a Body", member);
    const common = write()
      .add(RESPONSES.indexOf(response))
      .optionalVector(up, "up")
      .optional(options.maxSlopeDegrees, "maxSlopeDegrees", number)
      .add(number(options.stepHeight ?? 0, "stepHeight"))
      .flag(options.dropThrough)
      .optionalBits(options.mask, "mask")
      .add(bits(options.pushes ?? 0, "pushes"))
      .optional(options.maxPushOut, "maxPushOut", number)
      .add(number(options.cornerCorrection ?? 0, "cornerCorrection"))
      .optional(options.restitution, "restitution", number)
      .add(number(options.friction ?? 0, "friction"))
      .flag(options.crushes ?? true)
      .toArray();
    this.#numbers = [...common, 0];
    this.#numbersWithFamily = member ? [...common, 1, member.index, member.generation] : this.#numbers;
  }

  /** Slides along solids, as in a game seen from above. */
  static slide(options?: MoverOptions): Mover {
    return new Mover("slide", null, options);
  }

  /** Stops at the first solid. */
  static stop(options?: MoverOptions): Mover {
    return new Mover("stop", null, options);
  }

  /** Bounces off solids. */
  static bounce(options?: MoverOptions): Mover {
    return new Mover("bounce", null, options);
  }

  /** Goes through everything. A move's `respond` sees all that it crossed, in order. */
  static passThrough(options?: MoverOptions): Mover {
    return new Mover("passThrough", null, options);
  }

  /** Slides, and tells floors from walls and ceilings. On a canvas, `up` is `{ x: 0, y: -1 }`. */
  static platformer(up: Vec2, options?: MoverOptions): Mover {
    return new Mover("slide", vector(up, "up"), options);
  }

  /** A copy with some options changed. */
  with(changes: MoverOptions): Mover {
    return new Mover(this.response, this.up, { ...this.options, ...changes });
  }

  /** @internal Without a mover, a body slides. */
  static numbers(mover: Mover = SLIDE, name = "mover"): number[] {
    if (!(mover instanceof Mover)) throw wrongType(name, "a Mover", mover);
    // After `restore`, the id of a body that is gone may name another.
    return mover.options.withoutFamily?.alive ? mover.#numbersWithFamily : mover.#numbers;
  }
}

const SLIDE = Mover.slide();
