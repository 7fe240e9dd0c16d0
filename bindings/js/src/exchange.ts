/** The two buffers in the module's memory through which lists of numbers cross. `core/src/exchange.rs` is the other side. */

import { core, memory } from "./core.js";

/** The length of the list that has been put in the inbox. */
export type Given = number;

/** The address of a list in the outbox, which begins with its length. */
export type Answer = number;

let view: Float64Array = new Float64Array(0);
/** As an index in the view. */
let inbox = 0;
let inboxCapacity = 0;

/** All of the module's memory. */
export function numbersInMemory(): Float64Array {
  // A view is emptied when the memory grows.
  if (view.length === 0) view = new Float64Array(memory().buffer);
  return view;
}

function indexOf(address: number): number {
  return address >>> 3;
}

/** The index in the memory of an answer's first number. The address 0 says that the call has failed. */
export function firstOf(answer: Answer): number {
  if (answer === 0) core().throwFailure();
  return indexOf(answer) + 1;
}

export function send(numbers: Float64Array, count: number): Given {
  if (count > inboxCapacity) {
    inbox = indexOf(core().growInbox(numbers.length));
    inboxCapacity = numbers.length;
  }
  const all = numbersInMemory();
  for (let at = 0; at < count; at++) all[inbox + at] = numbers[at];
  return count;
}
