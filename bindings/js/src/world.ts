/** The world. */

import type { World as RawWorld } from "../wasm/core.js";
import { Body, type BodyHit } from "./body.js";
import {
  ALL_LAYERS,
  bits,
  byteArray,
  checkOptions,
  distance,
  finite,
  floats,
  listOf,
  number,
  ORIGIN,
  vector,
  wrongType,
} from "./checks.js";
import { core } from "./core.js";
import type { Answer } from "./exchange.js";
import type { RectLike } from "./foreign.js";
import { Mover } from "./mover.js";
import { read, readAll, readAny, type Reader, sendVector, write, type Writer } from "./numbers.js";
import { accepter, type Filter, writeFilter } from "./search.js";
import { readShape, type Shape, type ShapeLike, writeShape } from "./shape.js";
import { Point, type Rect } from "./shapes.js";
import { Snapshot } from "./snapshot.js";
import { State } from "./state.js";
import type { Contact, Hit, Pose, Vec2 } from "./values.js";

export interface BodyOptions<T = unknown> extends Pose {
  /** Scenery. Two fixed bodies never make a pair, and fixed bodies cost a frame nothing. One can still be moved. */
  fixed?: boolean;
  /** A sensor is reported, but never blocks. */
  sensor?: boolean;
  /** All that it meets on its way is among the `crossings`, however fast both were. */
  swept?: boolean;
  /** Points to the only side from which the body is solid. */
  oneWay?: Vec2 | null;
  /** The layers that it is on, one to a bit. The default is 1. */
  layers?: number;
  /** The layers that it meets, by default all. Two bodies meet if the mask of each holds a layer of the other. */
  mask?: number;
  data?: T;
}

/** Two bodies that overlap or touch. `a` has the lower index. */
export interface Pair<T = unknown> {
  a: Body<T>;
  b: Body<T>;
  relation: "touching" | "overlapping";
}

/** A pair with its contact, whose normal points out of `b` towards `a`. */
export interface BodyContact<T = unknown> extends Contact {
  a: Body<T>;
  b: Body<T>;
}

/** Two bodies began or ended overlapping. `a` has the lower index. */
export interface OverlapEvent<T = unknown> {
  kind: "began" | "ended";
  a: Body<T>;
  b: Body<T>;
}

/** Two bodies that have run into each other. The hit is that of `a` against `b`, and `a` has the lower index. */
export interface Crossing<T = unknown> {
  a: Body<T>;
  b: Body<T>;
  hit: Hit;
}

/** A part of a body, where it is in the world. */
export interface PlacedPart<T = unknown> {
  body: Body<T>;
  part: number;
  shape: Shape;
}

/** For each contact two indices of bodies, two numbers of the normal out of the second towards the first, and a depth. */
export interface ContactArrays {
  indices: Uint32Array;
  normals: Float32Array;
  depths: Float32Array;
}

/** What came of `moveMany`. Vectors have two numbers for each body, and flags a 0 or a 1. */
export interface Moves {
  positions: Float32Array;
  /** The motions to go on with, as by `Move.velocity`. */
  motions: Float32Array;
  onFloor: Uint8Array;
  onWall: Uint8Array;
  onCeiling: Uint8Array;
  crushed: Uint8Array;
}

type Query =
  | "overlapping"
  | "intersecting"
  | "raycast"
  | "raycastAll"
  | "cast"
  | "castAll"
  | "castTurning"
  | "castTurningAll"
  | "shapesIn"
  | "visibleArea"
  | "nearest";

const BODY_OPTIONS = ["position", "degrees", "fixed", "sensor", "swept", "oneWay", "layers", "mask", "data"];
const ENTRY_OPTIONS = ["shape", ...BODY_OPTIONS];

function writeBody<T>(out: Writer, shape: ShapeLike, options: BodyOptions<T>): Writer {
  writeShape(out, shape, "shape")
    .vector(options.position ?? ORIGIN, "position")
    .add(finite(options.degrees ?? 0, "degrees"));
  out.flag(options.fixed).flag(options.sensor).flag(options.swept).optionalVector(options.oneWay, "oneWay");
  return out.optionalBits(options.layers, "layers").optionalBits(options.mask, "mask");
}

/**
 * Bodies that can be changed and asked about in any order. There is no step to call, and no size or margin to choose. A refused
 * change throws, and changes nothing. `T` is the type of the bodies' data.
 */
export class World<T = unknown> {
  readonly #state: State<T>;
  /** Made once, since a closure for each query would be garbage. */
  readonly #readBody = (reader: Reader): Body<T> => this.#state.body(reader);
  readonly #readHit = (reader: Reader): BodyHit<T> => this.#state.hit(reader);

  constructor();
  /** @internal */
  constructor(raw: RawWorld); // eslint-disable-line @typescript-eslint/unified-signatures
  constructor(raw?: RawWorld) {
    const own = raw instanceof core().World ? raw : new (core().World)();
    this.#state = new State<T>(own, (index, generation) => new Body(this.#state, index, generation));
    // They may be in overlaps that began before the world was saved.
    for (const body of readAll(own.ids(), (it) => this.#state.enter(it, undefined))) body.hasBegunOverlap = true;
  }

  /** The number of bodies. */
  get size(): number {
    return this.#state.raw.size();
  }

  /** All bodies, by rising index. The loop may add and remove bodies. */
  [Symbol.iterator](): IterableIterator<Body<T>> {
    return this.#state.bodies.filter((body) => body !== undefined).values();
  }

  /** The living body with this index, if any. */
  bodyAt(index: number): Body<T> | undefined {
    return this.#state.bodies[number(index, "index")];
  }

  /** Adds a body. Its shape is turned about the origin by `degrees`, and then `position` is added. */
  add(shape: ShapeLike, options: BodyOptions<T> = {}): Body<T> {
    checkOptions(options, BODY_OPTIONS);
    const { data } = options;
    return this.#state.enter(read(this.#state.writable.add(writeBody(write(), shape, options).send())), data);
  }

  /** Adds many bodies, such as the `bodies` of a map, or none if one is refused. `common` has the options that they lack. */
  addAll(bodies: Iterable<BodyOptions<T> & { shape: ShapeLike }>, common: BodyOptions<T> = {}): Body<T>[] {
    const entries = listOf(bodies, "bodies").map((body) => ({ ...common, ...body }));
    const out = write();
    for (const entry of entries) {
      writeBody(out, entry.shape, entry);
      checkOptions(entry, ENTRY_OPTIONS);
    }
    const ids = read(this.#state.writable.addAll(out.send()));
    return entries.map(({ data }) => this.#state.enter(ids, data));
  }

  /** Adds a body of this shape for each two numbers of `positions`. */
  addMany(shape: ShapeLike, positions: ArrayLike<number>, options: Omit<BodyOptions<T>, "position"> = {}): Body<T>[] {
    checkOptions(options, BODY_OPTIONS.slice(1));
    const { data } = options;
    const places = floats(positions, "positions", 2);
    const ids = this.#state.writable.addMany(writeBody(write(), shape, options).send(), places);
    return readAll(ids, (it) => this.#state.enter(it, data));
  }

  /** Removes a body. Its children stay, detached. */
  remove(body: Body<T>): void {
    Body.of(this.#state, body, "body").remove();
  }

  /** Removes these bodies, or none if one is gone already. A body may be repeated, as in a list of those that were hit. */
  removeMany(bodies: readonly Body<T>[]): void {
    this.#state.writable.removeMany(this.#ids(bodies));
    for (const body of bodies) {
      if (body.alive) this.#state.leave(body);
    }
  }

  /** Each two bodies that overlap or touch. They must meet by their masks, and one must be moving. */
  pairs(): Pair<T>[] {
    const state = this.#state;
    return readAll(state.writable.pairs(), (it) => ({
      a: state.body(it),
      b: state.body(it),
      relation: it.flag() ? "overlapping" : "touching",
    }));
  }

  /** The pairs, each with its contact. */
  contacts(): BodyContact<T>[] {
    const state = this.#state;
    return readAll(state.writable.contacts(), (it) => ({
      a: state.body(it),
      b: state.body(it),
      normal: it.vector(),
      depth: it.number(),
      points: it.vectors(),
    }));
  }

  /** What `contacts` gives, without an object for each. */
  contactArrays(): ContactArrays {
    const words = this.#state.writable.contactArrays();
    const count = words.length / 5;
    const numbers = new Float32Array(words.buffer);
    return {
      indices: words.subarray(0, 2 * count),
      normals: numbers.subarray(2 * count, 4 * count),
      depths: numbers.subarray(4 * count),
    };
  }

  /** The pairs that began or ended overlapping since the last call, endings first. An ending may hold a removed body. */
  events(): OverlapEvent<T>[] {
    const state = this.#state;
    const numbers = state.writable.events();
    const departed = new Map(state.departed.splice(0).map((body) => [body.index, body]));
    const readBody = (it: Reader): Body<T> => {
      const [index, generation] = [it.number(), it.number()];
      const known = [state.bodies[index], departed.get(index)].find((body) => body?.generation === generation);
      const body = known ?? state.makeBody(index, generation);
      body.hasBegunOverlap = true;
      return body;
    };
    return readAll(numbers, (it) => ({ kind: it.flag() ? "began" : "ended", a: readBody(it), b: readBody(it) }));
  }

  /**
   * Each two bodies that have run into each other since the last call, earliest first. At least one is `swept`, and has gone
   * straight from where it stood then.
   */
  crossings(): Crossing<T>[] {
    const state = this.#state;
    return readAll(state.writable.crossings(), (it) => ({ a: state.body(it), b: state.body(it), hit: it.hit() }));
  }

  /** The bodies that hold a point, on their boundary or inside. */
  atPoint(point: Vec2, filter?: Filter<T>): Body<T>[] {
    return this.intersecting(new Point(vector(point, "point")), filter);
  }

  /** Runs one of the module's queries. `given` began as `writeFilter` of the same filter. */
  #search(query: Query, given: Writer, filter?: Filter<T>): Answer {
    const accept = accepter(this.#state, filter);
    const answer = this.#state.raw[query](given.send(), accept);
    accept?.rethrow();
    return answer;
  }

  /** The bodies that a shape overlaps. Touching is not enough. */
  overlapping(shape: ShapeLike, filter?: Filter<T>): Body<T>[] {
    const given = writeShape(writeFilter(this.#state, filter), shape, "shape");
    return readAll(this.#search("overlapping", given, filter), this.#readBody);
  }

  /** The bodies that a shape overlaps or touches. */
  intersecting(shape: ShapeLike, filter?: Filter<T>): Body<T>[] {
    const given = writeShape(writeFilter(this.#state, filter), shape, "shape");
    return readAll(this.#search("intersecting", given, filter), this.#readBody);
  }

  /** The first body on the way from `from` to `to`. Touching counts. */
  raycast(from: Vec2, to: Vec2, filter?: Filter<T>): BodyHit<T> | null {
    const given = writeFilter(this.#state, filter).vector(from, "from").vector(to, "to");
    return readAny(this.#search("raycast", given, filter), this.#readHit);
  }

  /** Every body on the way from `from` to `to`, earliest first. */
  raycastAll(from: Vec2, to: Vec2, filter?: Filter<T>): BodyHit<T>[] {
    const given = writeFilter(this.#state, filter).vector(from, "from").vector(to, "to");
    return readAll(this.#search("raycastAll", given, filter), this.#readHit);
  }

  /** The first body that a moving shape runs into. Sliding along one is no hit. */
  cast(shape: ShapeLike, motion: Vec2, filter?: Filter<T>): BodyHit<T> | null {
    const given = writeShape(writeFilter(this.#state, filter), shape, "shape").vector(motion, "motion");
    return readAny(this.#search("cast", given, filter), this.#readHit);
  }

  /** Every body that a moving shape runs into, earliest first. */
  castAll(shape: ShapeLike, motion: Vec2, filter?: Filter<T>): BodyHit<T>[] {
    const given = writeShape(writeFilter(this.#state, filter), shape, "shape").vector(motion, "motion");
    return readAll(this.#search("castAll", given, filter), this.#readHit);
  }

  /** The first body that a shape runs into as it moves and turns the shorter way round: a sword's swing. It leaves out at most four. */
  castTurning(shape: ShapeLike, from: Pose, to: Pose, filter?: Omit<Filter<T>, "accept">): BodyHit<T> | null {
    const given = writeShape(writeFilter(this.#state, filter), shape, "shape").pose(from).pose(to);
    return readAny(this.#search("castTurning", given, filter), this.#readHit);
  }

  /** Every body that a shape runs into as it moves and turns, earliest first. */
  castTurningAll(shape: ShapeLike, from: Pose, to: Pose, filter?: Filter<T>): BodyHit<T>[] {
    const given = writeShape(writeFilter(this.#state, filter), shape, "shape").pose(from).pose(to);
    return readAll(this.#search("castTurningAll", given, filter), this.#readHit);
  }

  /** Each part that a rect overlaps or touches, so one for each tile of a grid: for drawing what collides, or a navigation mesh. */
  shapesIn(region: Rect | RectLike, filter?: Filter<T>): PlacedPart<T>[] {
    const given = writeShape(writeFilter(this.#state, filter), region, "region");
    return readAll(this.#search("shapesIn", given, filter), (it) => ({
      body: this.#state.body(it),
      part: it.number(),
      shape: readShape(it),
    }));
  }

  /**
   * The outline of what an eye sees of a rect, for a light or for fog of war. It is empty if the eye is inside a body, or outside
   * the rect. It leaves out at most four bodies.
   */
  visibleArea(eye: Vec2, region: Rect | RectLike, filter?: Omit<Filter<T>, "accept">): Vec2[] {
    const given = writeShape(writeFilter(this.#state, filter).vector(eye, "eye"), region, "region");
    return readAll(this.#search("visibleArea", given, filter), (it) => it.vector());
  }

  /** The body nearest to a shape and its distance, if that is at most `within`. */
  nearest(shape: ShapeLike, within = Infinity, filter?: Filter<T>): { body: Body<T>; distance: number } | null {
    const given = writeShape(writeFilter(this.#state, filter), shape, "shape").add(distance(within, "within"));
    return readAny(this.#search("nearest", given, filter), (it) => ({
      body: this.#state.body(it),
      distance: it.number(),
    }));
  }

  /** Spreads out a crowd: moves each two overlapping moving bodies on these layers apart by `share` of their depth. Walls hold. */
  separate(options: { layers?: number; share?: number; mover?: Mover } = {}): void {
    checkOptions(options, ["layers", "share", "mover"]);
    const { layers = ALL_LAYERS, share = 1, mover } = options;
    this.#state.writable.separate(
      write().add(bits(layers, "layers")).add(number(share, "share")).addAll(Mover.numbers(mover)).send(),
    );
  }

  /** The bodies that the last move, turn or `separate` has pushed or carried: crates and their riders, passengers, or the crowd. */
  pushed(): Body<T>[] {
    return readAll(this.#state.raw.pushed(), this.#readBody);
  }

  /** Makes the point `offset` the origin, so that a world without end keeps its precision. No event, floor or bond is lost. */
  shiftOrigin(offset: Vec2): void {
    this.#state.writable.shiftOrigin(sendVector(offset, "offset"));
  }

  /** The index and generation of each body, which must be alive. */
  #ids(bodies: readonly Body<T>[]): Uint32Array {
    if (!Array.isArray(bodies)) throw wrongType("bodies", "an array of bodies", bodies);
    const living = this.#state.bodies;
    const ids = new Uint32Array(2 * bodies.length);
    for (let at = 0; at < bodies.length; at++) {
      const body: Body<T> | undefined = bodies[at];
      if (!body || living[body.index] !== body)
        throw new Error(`item ${at} of \`bodies\` is no living body of this world`);
      ids[2 * at] = body.index;
      ids[2 * at + 1] = body.generation;
    }
    return ids;
  }

  /** The x and y of each body. */
  positions(bodies: readonly Body<T>[]): Float32Array {
    return this.#state.raw.positions(this.#ids(bodies));
  }

  /** Puts each body at its x and y, whatever is there, and turns it if there are `degrees`. */
  setPositions(bodies: readonly Body<T>[], positions: ArrayLike<number>, degrees?: ArrayLike<number>): void {
    const ids = this.#ids(bodies);
    const angles = degrees === undefined ? undefined : floats(degrees, "degrees", 1, bodies.length);
    this.#state.writable.setPositions(ids, floats(positions, "positions", 2, bodies.length), angles);
  }

  /** Moves each body in turn by its x and y of `motions`, as `Body.move` does. */
  moveMany(bodies: readonly Body<T>[], motions: ArrayLike<number>, mover?: Mover): Moves {
    const ids = this.#ids(bodies);
    const count = bodies.length;
    const out = this.#state.writable.moveMany(
      ids,
      floats(motions, "motions", 2, count),
      write().addAll(Mover.numbers(mover)).send(),
    );
    const flags = new Uint8Array(out.subarray(4 * count));
    const [onFloor, onWall, onCeiling, crushed] = [0, 1, 2, 3].map((bit) => flags.map((all) => (all >> bit) & 1));
    return {
      positions: out.subarray(0, 2 * count),
      motions: out.subarray(2 * count, 4 * count),
      onFloor,
      onWall,
      onCeiling,
      crushed,
    };
  }

  /** Another world that goes on exactly as this one would, such as for a look ahead. Its bodies have the same indices and data. */
  copy(): World<T> {
    const twin = new World<T>(this.#state.raw.copy());
    for (const body of twin) body.data = this.bodyAt(body.index)?.data as T;
    return twin;
  }

  /** The world as it is now, for `restore`. Each body's data is kept as it is, not copied. */
  snapshot(): Snapshot<T> {
    return new Snapshot(this.#state);
  }

  /** Goes back to a snapshot. The bodies of that time are alive again, and later ones are not. */
  restore(snapshot: Snapshot<T>): void {
    if (!(snapshot instanceof Snapshot)) throw wrongType("snapshot", "what `snapshot` returns", snapshot);
    snapshot.restore(this.#state);
  }

  /** Bytes that this and every later version reads, on any machine and in Python. They hold no `data`: save that by index. */
  toBytes(): Uint8Array {
    return this.#state.raw.save();
  }

  /** The world that `toBytes` saved, with the same indices. It throws if they are damaged. */
  static fromBytes<T = unknown>(bytes: Uint8Array): World<T> {
    return new World(core().World.load(byteArray(bytes, "bytes")));
  }

  /** By index. */
  #names(name: ((body: Body<T>) => unknown) | undefined): string[] {
    if (name === undefined) return [];
    if (typeof name !== "function") throw wrongType("name", "a function of a body", name);
    return this.#state.guarded(() => Array.from(this.#state.bodies, (body) => String((body && name(body)) ?? "")));
  }

  /** An SVG picture of the world and its contacts, with y down. `name` gives a body's label. */
  toSvg(name?: (body: Body<T>) => unknown): string {
    return this.#state.raw.svg(this.#names(name));
  }

  /** The text of a scene file with the world's shapes, for the `graze` command or a bug report. */
  toScene(name?: (body: Body<T>) => unknown): string {
    return this.#state.raw.scene(this.#names(name));
  }

  /** Gives its memory back now, as the garbage collector would in time. */
  free(): void {
    this.#state.free();
  }
}
