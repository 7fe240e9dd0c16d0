/** Which bodies a query considers. */

import { Body } from "./body.js";
import { ALL_LAYERS, bits, checkOptions, listOf, Writer, wrongType } from "./numbers.js";
import type { Callback, State } from "./state.js";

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

/** The module's filter leaves out this many bodies. */
const MOST_WITHOUT = 2;

/** @internal */
export class Search<T> {
  /** The filter, which the other arguments of the query follow. */
  readonly given = new Writer();
  /** What the module's filter cannot say. */
  readonly accept: ((body: Body<T>) => unknown) | undefined;

  constructor(
    private readonly state: State<T>,
    filter: Filter<T> = {},
  ) {
    checkOptions(filter, ["layers", "without", "sensors", "accept"]);
    const { accept, without = [] } = filter;
    if (accept !== undefined && typeof accept !== "function") throw wrongType("accept", "a function of a body", accept);
    const listed = without instanceof Body ? [without] : listOf(without, "without");
    const living = listed.filter((body) => Body.of(state, body, "without").alive);
    const few = living.slice(0, MOST_WITHOUT);
    this.given
      .add(bits(filter.layers ?? ALL_LAYERS, "layers"))
      .flag(filter.sensors ?? true)
      .add(few.length);
    for (const body of few) this.given.add(body.index, body.generation);
    const more = living.length > MOST_WITHOUT ? new Set(living) : undefined;
    this.accept = more ? (body) => !more.has(body) && (!accept || accept(body)) : accept;
  }

  /** For a query that finds one body, and so asks as it goes. */
  asking<R>(query: (callback?: Callback) => R): R {
    const { accept, state } = this;
    return accept ? state.callingBack((id) => [accept(state.body(id)) ? 1 : 0], query) : query();
  }

  /** For a query that finds all. */
  kept<Item>(items: Item[], bodyOf: (item: Item) => Body<T>): Item[] {
    const { accept } = this;
    return accept ? this.state.guarded(() => items.filter((item) => accept(bodyOf(item)))) : items;
  }
}
