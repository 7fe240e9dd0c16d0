/** A scene in an address. */

import { type Item, KINDS, MAX_ITEMS, MAX_LENGTH, MIN_SIZE, type Scene } from "./scene.js";

/** A link that has the first word must have the last, so no cut goes unnoticed. Links from version 0.1 have neither. */
const [FIRST_WORD, LAST_WORD] = ["scene", "end"];

export function toLink({ items, motion }: Scene): string {
  const rows = items.map(({ kind, x, y, width, height, degrees }) => [kind, x, y, width, height, degrees].join(","));
  return [FIRST_WORD, `${motion.x},${motion.y}`, ...rows, LAST_WORD].join(";");
}

function readNumber(text: string | undefined, what: string, least = -MAX_LENGTH): number {
  const value = text?.trim() ? Number(text) : NaN;
  if (value >= least && value <= MAX_LENGTH) return value;
  throw new Error(`${what} must be a number from ${least} to ${MAX_LENGTH}`);
}

export function fromLink(text: string): Scene {
  let fields = text.replaceAll(/%2C/gi, ",").replaceAll(/%3B/gi, ";").split(";");
  if (FIRST_WORD.startsWith(fields[0])) {
    if (fields.at(-1) !== LAST_WORD) throw new Error("its end is cut off");
    fields = fields.slice(1, -1);
  }
  const [motion, ...rows] = fields.map((row) => row.split(","));
  if (rows.length < 2 || rows.length > MAX_ITEMS)
    throw new Error(`it must have 2 to ${MAX_ITEMS} shapes, and has ${rows.length}`);
  const items = rows.map(([name, x, y, width, height, degrees], index): Item => {
    const kind = KINDS.find((known) => known === name);
    const of = `of shape ${index + 1}`;
    if (!kind) throw new Error(`the kind ${of} is "${name.slice(0, 40)}", not one of ${KINDS.join(", ")}`);
    return {
      kind,
      x: readNumber(x, `the x ${of}`),
      y: readNumber(y, `the y ${of}`),
      width: readNumber(width, `the width ${of}`, MIN_SIZE),
      height: readNumber(height, `the height ${of}`, MIN_SIZE),
      degrees: readNumber(degrees, `the angle ${of}`),
    };
  });
  return { items, motion: { x: readNumber(motion[0], "the cast's x"), y: readNumber(motion[1], "the cast's y") } };
}
