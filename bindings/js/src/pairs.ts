/** The pair finder. */

import { floats } from "./checks.js";
import { core } from "./core.js";

/**
 * The indices of each two boxes that overlap or touch, two to a pair: within `boxes`, or one of them and one of `others`.
 * A box is four numbers: min x, min y, max x, max y. Within one set the lower index comes first.
 */
export function pairs(boxes: ArrayLike<number>, others?: ArrayLike<number>): Uint32Array {
  return core().pairs(floats(boxes, "boxes", 4), others === undefined ? undefined : floats(others, "others", 4));
}
