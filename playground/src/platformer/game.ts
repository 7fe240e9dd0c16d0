/** The rules of the platformer. */

import { type Body, Capsule, Circle, type Move, Mover, type MoverOptions, Rect, type Shape } from "graze2d";
import { CRATES, type Level, UP } from "./levels.js";

export const TICK = 1 / 120;
/** In tiles and seconds. */
const GRAVITY = 60;
const JUMP = 19;

export type Control = "left" | "right" | "down" | "up";

export const HEROES: Record<string, (tile: number) => Shape> = {
  box: (tile) => new Rect(-0.35 * tile, -0.95 * tile, 0.7 * tile, 0.95 * tile),
  capsule: (tile) => new Capsule({ x: 0, y: -0.6 * tile }, { x: 0, y: -0.35 * tile }, 0.35 * tile),
  ball: (tile) => new Circle({ x: 0, y: -0.45 * tile }, 0.45 * tile),
};

export interface Settings {
  mover: MoverOptions;
  /** In tiles a second. */
  speed: number;
  hasGravity: boolean;
  hero: string;
}

const FALLING = Mover.platformer(UP);

export class Game {
  readonly hero: Body;
  moved: Move | undefined;
  #fallSpeed = 0;
  readonly #crateSpeeds = new Map<Body, number>();
  #time = 0;

  constructor(
    readonly level: Level,
    private readonly settings: Settings,
  ) {
    this.hero = level.world.add(HEROES[settings.hero](level.tile));
    this.#respawn();
  }

  #respawn(): void {
    const { start, bounds, tile } = this.level;
    // Some levels are solid in the middle.
    const spot = this.hero.freeSpot(start, Math.max(bounds.width, bounds.height));
    this.hero.position = spot ?? { x: start.x, y: bounds.minY - tile };
    this.#fallSpeed = 0;
  }

  step(held: ReadonlySet<Control>): void {
    const { tile, seesaw, crates, bounds } = this.level;
    const { speed, hasGravity, mover } = this.settings;
    this.#time += TICK;
    seesaw?.movePlatformTo({ degrees: 16 * Math.sin(1.2 * this.#time) }, FALLING);
    for (const crate of crates) {
      const velocity = { x: 0, y: (this.#crateSpeeds.get(crate) ?? 0) + GRAVITY * tile * TICK };
      this.#crateSpeeds.set(crate, crate.move({ x: 0, y: velocity.y * TICK }, FALLING).velocity(velocity).y);
    }

    const axis = (less: Control, more: Control): number =>
      (Number(held.has(more)) - Number(held.has(less))) * speed * tile;
    const jumps = held.has("up") && this.moved?.onFloor;
    const falling = jumps ? -JUMP * tile : this.#fallSpeed + GRAVITY * tile * TICK;
    const velocity = { x: axis("left", "right"), y: hasGravity ? falling : axis("up", "down") };
    const options = { pushes: CRATES, ...mover, dropThrough: held.has("down") };
    const motion = { x: velocity.x * TICK, y: velocity.y * TICK };
    this.moved = this.hero.move(motion, hasGravity ? Mover.platformer(UP, options) : Mover.slide(options));
    this.#fallSpeed = hasGravity ? this.moved.velocity(velocity).y : 0;
    const hasFallenOut = this.moved.position.y > bounds.maxY && this.#fallSpeed > 2 * GRAVITY * tile;
    if (hasFallenOut) this.#respawn();
  }
}
