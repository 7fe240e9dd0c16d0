/** Which bodies a query considers. */

import { Body } from "./body.js";
import { checkOptions, listOf, wrongType } from "./checks.js";
import { write, type Writer } from "./numbers.js";
import { Callback, type State } from "./state.js";

/** Which bodies a query considers. A body's own mask plays no part. */
export interface Filter<T = unknown> {
  /** Only the bodies on one of these layers. */
  layers?: number;
  /** Bodies to leave out, usually the one that asks. */
  without?: Body<T> | Iterable<Body<T>>;
  /** Up to four bodies whose whole families are left out, such as a fighter with its hurtbox and sword. */
  withoutFamily?: Body<T> | Iterable<Body<T>>;
  /** Whether rays, casts and sight meet a one-way solid as a mover does: only from the side that its normal points to. */
  heedingOneWay?: boolean;
  /** Whether sensors count, as they do by default. */
  sensors?: boolean;
  /** Any other rule. It may ask the world questions, but not change it. */
  accept?: (body: Body<T>) => unknown;
}

const OPTIONS = ["layers", "without", "withoutFamily", "heedingOneWay", "sensors", "accept"];
const EVERYTHING = {};

/** @internal The filter, which the other arguments of the query follow. */
export function writeFilter<T>(state: State<T>, filter: Filter<T> = EVERYTHING): Writer {
  checkOptions(filter, OPTIONS);
  const out = write()
    .optionalBits(filter.layers, "layers")
    .flag(filter.sensors ?? true)
    .flag(filter.heedingOneWay);
  writeLeftOut(out, state, filter.withoutFamily, "withoutFamily");
  return writeLeftOut(out, state, filter.without, "without");
}

function writeLeftOut<T>(out: Writer, state: State<T>, bodies: Filter<T>["without"], name: string): Writer {
  if (bodies === undefined) return out.add(0);
  const listed = bodies instanceof Body ? [bodies] : listOf(bodies, name);
  // After `restore`, the id of a body that is gone may name another.
  const living = listed.filter((body) => Body.of(state, body, name).alive);
  out.add(living.length);
  for (const body of living) out.add(body.index).add(body.generation);
  return out;
}

/** @internal */
export function accepter<T>(state: State<T>, filter?: Filter<T>): Callback | undefined {
  return filter?.accept === undefined ? undefined : asking(state, filter.accept);
}

function asking<T>(state: State<T>, accept: (body: Body<T>) => unknown): Callback {
  if (typeof accept !== "function") throw wrongType("accept", "a function of a body", accept);
  return new Callback(state, (question) => write().flag(accept(state.body(question))));
}
