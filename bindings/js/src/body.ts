/** A body of a world. */

import { bits, checkOptions, distance, finite, tileNumber, vector, whole, wrongType } from "./checks.js";
import type { Answer } from "./exchange.js";
import { chooseTiles, type TileChoice } from "./grid.js";
import { Move } from "./move.js";
import { Mover, type Response, RESPONSES } from "./mover.js";
import { read, readAll, readAny, write, type Writer } from "./numbers.js";
import { type Shape, type ShapeLike, shapeOf, writeOptionalShape, writeShape } from "./shape.js";
import type { Rect } from "./shapes.js";
import { Callback, type State } from "./state.js";
import type { Cell, Hit, Pose, Vec2 } from "./values.js";

/** A hit on a body of a world. */
export interface BodyHit<T = unknown> extends Hit {
  body: Body<T>;
}

/** Picks the response to a hit: by its name, as a direction to bounce in, or with nothing the mover's own. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- a function that only watches returns nothing
export type Respond<T = unknown> = (hit: BodyHit<T>) => Response | Vec2 | null | undefined | void;

/** A body that a platform carried or pushed. */
export interface Rider<T = unknown> {
  body: Body<T>;
  moved: Move<T>;
}

interface Attributes {
  layers: number;
  mask: number;
  fixed: boolean;
  sensor: boolean;
  swept: boolean;
  oneWay: Vec2 | null;
}

function writeResponse(answer: Response | Vec2): Writer {
  if (typeof answer === "object") return write().add(RESPONSES.length).vector(answer, "direction");
  if (RESPONSES.includes(answer)) return write().add(RESPONSES.indexOf(answer));
  throw new TypeError(
    `\`respond\` gave ${String(answer)}, not a direction, nothing, or one of ${RESPONSES.join(", ")}`,
  );
}

function responder<T>(state: State<T>, respond: Respond<T>, own: Response): Callback {
  if (typeof respond !== "function") throw wrongType("respond", "a function of a hit", respond);
  return new Callback(state, (hit) => writeResponse(respond(state.hit(hit)) ?? own));
}

/** A pose with what it leaves out taken from another. */
function completed(pose: Pose, present: () => Required<Pose>): Required<Pose> {
  checkOptions(pose, ["position", "degrees"]);
  return { position: pose.position ?? present().position, degrees: pose.degrees ?? present().degrees };
}

/** A body of a world, from `World.add`. Once it is removed, all but `alive`, `data` and `index` throw. */
export class Body<T = unknown> {
  /** Anything of yours, such as a sprite. */
  data!: T;
  /** A small number that no other living body of the world has, for tables. It is reused after a removal. */
  readonly index: number;
  /** @internal With the index, its id. */
  readonly generation: number;
  /** @internal Whether it has been in an event, so that another may name it after its removal. */
  hasBegunOverlap = false;
  readonly #state: State<T>;

  /** @internal */
  constructor(state: State<T>, index: number, generation: number) {
    this.#state = state;
    this.index = index;
    this.generation = generation;
  }

  /** @internal An argument that must be a body of this world, living or not. */
  static of<T>(state: State<T>, body: Body<T>, name: string): Body<T> {
    if (!(body instanceof Body)) throw wrongType(name, "a Body", body);
    if (body.#state !== state) throw new Error(`\`${name}\` is a body of another world`);
    return body;
  }

  /** Whether it is still in its world. */
  get alive(): boolean {
    return this.#state.bodies[this.index] === this;
  }

  #check(): void {
    if (!this.alive) throw new Error("the body has been removed from its world");
  }

  /** Its id, which the other arguments of a call follow. */
  get #id(): Writer {
    this.#check();
    return write().add(this.index).add(this.generation);
  }

  get #attributes(): Attributes {
    const it = read(this.#state.raw.attributes(this.#id.send()));
    return {
      layers: it.number(),
      mask: it.number(),
      fixed: it.flag(),
      sensor: it.flag(),
      swept: it.flag(),
      oneWay: it.flag() ? it.vector() : null,
    };
  }

  /** The offset that is added to its shape. Setting it puts the body there, whatever is in the way. It is a frozen copy. */
  get position(): Readonly<Vec2> {
    this.#check();
    return Object.freeze(read(this.#state.raw.position(this.index, this.generation)).vector());
  }

  set position(position: Vec2) {
    const { x, y } = vector(position, "position");
    this.#check();
    this.#state.writable.setPosition(this.index, this.generation, x, y);
  }

  /** How its shape is turned about the origin, from x towards y: clockwise, if y points down. */
  get degrees(): number {
    return this.#state.raw.degrees(this.#id.send());
  }

  set degrees(degrees: number) {
    this.#state.writable.setDegrees(this.#id.add(finite(degrees, "degrees")).send());
  }

  /** Its shape, before it is turned and moved. A grid is a copy: edit the body's by `setTile`. */
  get shape(): Shape {
    return shapeOf(this.#state.raw.shape(this.#id.send(), false));
  }

  set shape(shape: ShapeLike) {
    this.#state.writable.setShape(writeShape(this.#id, shape, "shape").send());
  }

  /** Its shape where it is in the world. */
  get placedShape(): Shape {
    return shapeOf(this.#state.raw.shape(this.#id.send(), true));
  }

  /** The smallest rect that holds its placed shape. */
  get bounds(): Rect {
    return shapeOf(this.#state.raw.bounds(this.#id.send())) as Rect;
  }

  /** The layers that it is on, one to a bit. */
  get layers(): number {
    return this.#attributes.layers;
  }

  set layers(layers: number) {
    this.#state.writable.setLayers(this.#id.add(bits(layers, "layers")).send());
  }

  /** The layers that it meets. */
  get mask(): number {
    return this.#attributes.mask;
  }

  set mask(mask: number) {
    this.#state.writable.setMask(this.#id.add(bits(mask, "mask")).send());
  }

  /** Whether it was added as scenery. */
  get fixed(): boolean {
    return this.#attributes.fixed;
  }

  /** Whether it is only reported, and never blocks. */
  get sensor(): boolean {
    return this.#attributes.sensor;
  }

  set sensor(sensor: boolean) {
    this.#state.writable.setSensor(this.#id.flag(sensor).send());
  }

  /** Whether `World.crossings` follows its way. Setting it starts that way anew, so do that after a teleport. */
  get swept(): boolean {
    return this.#attributes.swept;
  }

  set swept(swept: boolean) {
    this.#state.writable.setSwept(this.#id.flag(swept).send());
  }

  /** The only side from which it is solid, or null. It is set unturned, and read as a unit vector that has turned with it. */
  get oneWay(): Vec2 | null {
    return this.#attributes.oneWay;
  }

  set oneWay(normal: Vec2 | null) {
    this.#state.writable.setOneWay(this.#id.optionalVector(normal, "oneWay").send());
  }

  /**
   * The body that it is attached to, or null. A child keeps its place on its parent, and the two never block each other. A body
   * and the sensors that are attached to it are a family, and make no pair: a sword does not hit its owner's hurtbox.
   */
  get parent(): Body<T> | null {
    return readAny(this.#state.raw.parent(this.#id.send()), (it) => this.#state.body(it));
  }

  set parent(parent: Body<T> | null) {
    const given = this.#id.flag(parent !== null);
    if (parent !== null) {
      Body.of(this.#state, parent, "parent").#check();
      given.add(parent.index).add(parent.generation);
    }
    this.#state.writable.setParent(given.send());
  }

  /** Its pose in its parent's own coordinates, or without a parent in the world's. It is a frozen copy. */
  get localPose(): Readonly<Required<Pose>> {
    const pose = read(this.#state.raw.localPose(this.#id.send())).pose();
    Object.freeze(pose.position);
    return Object.freeze(pose);
  }

  /** What the pose leaves out stays as it is. */
  set localPose(pose: Pose) {
    const filled = completed(pose, () => this.localPose);
    this.#state.writable.setLocalPose(this.#id.pose(filled).send());
  }

  /** Makes it face the other way: negates x in its own coordinates, with all that is attached to it. */
  mirror(): void {
    this.#state.writable.mirror(this.#id.send());
  }

  /** Takes it out of its world. Its children stay, detached. */
  remove(): void {
    this.#state.writable.remove(this.#id.send());
    this.#state.leave(this);
  }

  /**
   * Moves it by `motion`, as far as solids allow, at any speed. Without a mover it slides.
   * `respond` may ask the world questions, but not change it. If it throws, nothing has moved.
   */
  move(motion: Vec2, mover?: Mover, respond?: Respond<T>): Move<T> {
    return this.#attempt(false, motion, mover, respond);
  }

  /** What `move` would return. Nothing moves. */
  previewMove(motion: Vec2, mover?: Mover, respond?: Respond<T>): Move<T> {
    return this.#attempt(true, motion, mover, respond);
  }

  #attempt(isPreview: boolean, motion: Vec2, mover?: Mover, respond?: Respond<T>): Move<T> {
    const state = this.#state;
    const given = this.#id.vector(motion, "motion").addAll(Mover.numbers(mover));
    const callback = respond === undefined ? undefined : responder(state, respond, mover?.response ?? "slide");
    const answer = (isPreview ? state.raw : state.writable).moveBody(given.send(), isPreview, callback);
    callback?.rethrow();
    return new Move(state, read(answer));
  }

  /**
   * Turns it to an angle, the shorter way round, and returns the share of the turn that was made. It slides off what it meets, by
   * no more than its corners travel, and stops turning where there is no room.
   */
  turnTo(degrees: number, mover?: Mover): number {
    return this.#state.writable.turnBody(this.#id.add(finite(degrees, "degrees")).addAll(Mover.numbers(mover)).send());
  }

  /**
   * Moves it as a platform, which nothing stops unless `riders` has `crushes: false`. `riders` says what standing means, so with
   * any mover but a platformer bodies are only pushed.
   */
  movePlatform(motion: Vec2, riders?: Mover): Rider<T>[] {
    const given = this.#id.vector(motion, "motion").addAll(Mover.numbers(riders, "riders"));
    return this.#riders(this.#state.writable.movePlatform(given.send()));
  }

  /** Like `movePlatform`, to a pose. What that leaves out stays as it is. It turns the shorter way round. */
  movePlatformTo(pose: Pose, riders?: Mover): Rider<T>[] {
    const given = this.#id.pose(completed(pose, () => this));
    return this.#riders(this.#state.writable.movePlatformTo(given.addAll(Mover.numbers(riders, "riders")).send()));
  }

  #riders(answer: Answer): Rider<T>[] {
    return readAll(answer, (it) => ({ body: this.#state.body(it), moved: new Move(this.#state, it) }));
  }

  /** Whether it would be free with another shape or position: ask before it stands up or teleports. */
  fits(options: { shape?: ShapeLike; position?: Vec2; mover?: Mover } = {}): boolean {
    checkOptions(options, ["shape", "position", "mover"]);
    const given = writeOptionalShape(this.#id, options.shape).optionalVector(options.position, "position");
    return this.#state.raw.fits(given.addAll(Mover.numbers(options.mover)).send());
  }

  /** The position nearest to `near` at which it fits, if there is one `within` that distance. Nothing moves. */
  freeSpot(near: Vec2, within = Infinity, mover?: Mover): Vec2 | null {
    const given = this.#id.vector(near, "near").add(distance(within, "within")).addAll(Mover.numbers(mover));
    return readAny(this.#state.raw.freeSpot(given.send()), (it) => it.vector());
  }

  /** The parts of it that a shape overlaps, by rising number. */
  parts(shape: ShapeLike): Uint32Array {
    return this.#state.raw.parts(writeShape(this.#id, shape, "shape").send());
  }

  /** The cells of its grid that a shape overlaps, but for the empty ones. */
  cells(shape: ShapeLike): Cell[] {
    return readAll(this.#state.raw.cells(writeShape(this.#id, shape, "shape").send()), (it) => it.cell());
  }

  /** The cell that a part is, or null unless the body is a grid with that part. */
  cellOf(part: number): Cell | null {
    return readAny(this.#state.raw.cellOf(this.#id.add(whole(part, "part", 0, 2 ** 32 - 1)).send()), (it) => it.cell());
  }

  /** The tile in a cell of its grid. */
  getTile(cell: Cell): number {
    return this.#state.raw.getTile(this.#id.cell(cell).send());
  }

  /** Puts a tile in a cell of its grid. */
  setTile(cell: Cell, tile: number): void {
    this.#state.writable.setTile(this.#id.cell(cell).add(tileNumber(tile)).send());
  }

  /** Puts a tile in every cell of its grid that a shape overlaps. The shape is in the world's coordinates. */
  fillTiles(shape: ShapeLike, tile: TileChoice): void {
    const given = writeShape(this.#id, shape, "shape").send();
    if (typeof tile !== "function") {
      this.#state.writable.fillTiles(given, tileNumber(tile));
      return;
    }
    const cells = this.#state.writable.fillTiles(given);
    for (const [cell, chosen] of this.#state.guarded(() => chooseTiles(cells, tile))) this.setTile(cell, chosen);
  }

  /** The normal of its grid within `radius` of a point, smoothed over the steps: what a bounce on pixels needs. */
  slopeNormal(point: Vec2, radius: number): Vec2 | null {
    const normal = this.#state.raw.slopeNormal(this.#id.vector(point, "point").add(distance(radius, "radius")).send());
    return readAny(normal, (it) => it.vector());
  }
}
