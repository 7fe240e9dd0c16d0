/** Values as lists of numbers, which is how they cross. `core/src/numbers.rs` is the other side. */

import { bits, cellNumbers, checkOptions, checkVector, finite, listOf, ORIGIN } from "./checks.js";
import { type Answer, firstOf, type Given, numbersInMemory, send } from "./exchange.js";
import type { Cell, Contact, Hit, Pose, Vec2 } from "./values.js";

/** Room for the arguments of nearly every call. */
const USUAL_CAPACITY = 128;

const POSE_OPTIONS = ["position", "degrees"];

/** The writer of the last call, for the next. A getter of the game may make a call while another is being written. */
let spare: Writer | null = null;

/** Checks the arguments of a call, and lists them. Begin with `write`, and end with `send`. */
export class Writer {
  #numbers = new Float64Array(USUAL_CAPACITY);
  #count = 0;

  add(number: number): this {
    if (this.#count === this.#numbers.length) this.#grow();
    this.#numbers[this.#count++] = number;
    return this;
  }

  #grow(): void {
    const larger = new Float64Array(2 * this.#count);
    larger.set(this.#numbers);
    this.#numbers = larger;
  }

  addAll(numbers: readonly number[]): this {
    for (let at = 0; at < numbers.length; at++) this.add(numbers[at]);
    return this;
  }

  flag(value: unknown): this {
    return this.add(value ? 1 : 0);
  }

  vector(value: Vec2, name: string): this {
    checkVector(value, name);
    return this.add(finite(value.x, name)).add(finite(value.y, name));
  }

  optionalVector(value: Vec2 | null | undefined, name: string): this {
    return value === null || value === undefined ? this.flag(false) : this.flag(true).vector(value, name);
  }

  /** A number that `check` accepts, or none for the library's default. */
  optional(value: number | undefined, name: string, check: (value: unknown, name: string) => number): this {
    return value === null || value === undefined ? this.flag(false) : this.flag(true).add(check(value, name));
  }

  optionalBits(value: number | undefined, name: string): this {
    return this.optional(value, name, bits);
  }

  vectors(values: Iterable<Vec2>, name: string): this {
    const list = listOf(values, name);
    this.add(list.length);
    list.forEach((value, index) => this.vector(value, `${name}[${index}]`));
    return this;
  }

  cell(cell: Cell): this {
    return this.addAll(cellNumbers(cell));
  }

  pose(pose: Pose): this {
    checkOptions(pose, POSE_OPTIONS);
    return this.vector(pose.position ?? ORIGIN, "position").add(finite(pose.degrees ?? 0, "degrees"));
  }

  /** The list, to be kept and added to later ones. */
  toArray(): number[] {
    const numbers = Array.from(this.#numbers.subarray(0, this.#count));
    this.#release();
    return numbers;
  }

  /** Hands the list to the module. Its call must come next, before any code of the game can run. */
  send(): Given {
    const given = send(this.#numbers, this.#count);
    this.#release();
    return given;
  }

  #release(): void {
    this.#count = 0;
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- it is kept, not aliased
    if (this.#numbers.length === USUAL_CAPACITY) spare = this;
  }
}

export function write(): Writer {
  const writer = spare ?? new Writer();
  spare = null;
  return writer;
}

/** Reads a list of numbers. Begin with `read`, or with `readKept`. */
export class Reader {
  #numbers: ArrayLike<number> = [];
  #next = 0;
  #end = 0;

  start(numbers: ArrayLike<number>, first: number, end: number): this {
    this.#numbers = numbers;
    this.#next = first;
    this.#end = end;
    return this;
  }

  number(): number {
    return this.#numbers[this.#next++];
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  vector(): Vec2 {
    return { x: this.number(), y: this.number() };
  }

  vectors(): Vec2[] {
    const vectors = [];
    for (let count = this.number(); count > 0; count--) vectors.push(this.vector());
    return vectors;
  }

  cell(): Cell {
    return { column: this.number(), row: this.number() };
  }

  pose(): Required<Pose> {
    return { position: this.vector(), degrees: this.number() };
  }

  contact(): Contact {
    return { normal: this.vector(), depth: this.number(), points: this.vectors() };
  }

  hit(): Hit {
    return {
      time: this.number(),
      point: this.vector(),
      normal: this.vector(),
      outside: this.vector(),
      startedInside: this.flag(),
      part: this.number(),
    };
  }

  /** The same with its body. Spreading `hit` into another object would make twice the garbage. */
  hitOn<Body>(body: Body): Hit & { body: Body } {
    return {
      body,
      time: this.number(),
      point: this.vector(),
      normal: this.vector(),
      outside: this.vector(),
      startedInside: this.flag(),
      part: this.number(),
    };
  }

  get isDone(): boolean {
    return this.#next >= this.#end;
  }
}

/** The numbers in a hit. */
export const HIT_LENGTH = 9;

/** One is enough, since the module keeps only its last answer. */
const answerReader = new Reader();

/** For numbers that were copied out of an answer. */
export function readKept(numbers: readonly number[], first: number): Reader {
  return new Reader().start(numbers, first, numbers.length);
}

/** The answer must be read whole before the module's next call, which overwrites it. */
export function read(answer: Answer): Reader {
  const first = firstOf(answer);
  const numbers = numbersInMemory();
  return answerReader.start(numbers, first, first + numbers[first - 1]);
}

export function readAll<T>(answer: Answer, readItem: (reader: Reader) => T): T[] {
  const reader = read(answer);
  const items = [];
  while (!reader.isDone) items.push(readItem(reader));
  return items;
}

export function readAny<T>(answer: Answer, readItem: (reader: Reader) => T): T | null {
  const reader = read(answer);
  return reader.isDone ? null : readItem(reader);
}

export function sendVector(value: Vec2, name: string): Given {
  return write().vector(value, name).send();
}
