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
  /** Whether sensors count, as they do by default. */
  sensors?: boolean;
  /** Any other rule. It may ask the world questions, but not change it. */
  accept?: (body: Body<T>) => unknown;
}

const OPTIONS = ["layers", "without", "sensors", "accept"];
const EVERYTHING = {};

/** @internal The filter, which the other arguments of the query follow. */
export function writeFilter<T>(state: State<T>, filter: Filter<T> = EVERYTHING): Writer {
  checkOptions(filter, OPTIONS);
  const out = write()
    .optionalBits(filter.layers, "layers")
    .flag(filter.sensors ?? true);
  const { without } = filter;
  if (without === undefined) return out.add(0);
  const listed = without instanceof Body ? [without] : listOf(without, "without");
  // After `restore`, the id of a body that is gone may name another.
  const living = listed.filter((body) => Body.of(state, body, "without").alive);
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
