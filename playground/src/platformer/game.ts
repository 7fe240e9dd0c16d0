/** The rules of the platformer. */

import { type Body, Capsule, Circle, type Move, Mover, Rect, type Shape, type Vec2 } from "graze2d";
import { axis, type Control } from "../controls.js";
import { CRATES, type Level, OWN_TILE, UP } from "./level.js";

export const TICK = 1 / 120;
/** In tiles and seconds. */
const GRAVITY = 60;
const JUMP = 19;
/** A hero that is this many tiles below the level starts again. */
const ABYSS = 20;

export const HEROES: Record<string, (tile: number) => Shape> = {
  box: (tile) => new Rect(-0.35 * tile, -0.95 * tile, 0.7 * tile, 0.95 * tile),
  capsule: (tile) => new Capsule({ x: 0, y: -0.6 * tile }, { x: 0, y: -0.35 * tile }, 0.35 * tile),
  ball: (tile) => new Circle({ x: 0, y: -0.45 * tile }, 0.45 * tile),
};

export interface Settings {
  /** In tiles a second. */
  speed: number;
  /** These two are in pixels of the playground's own level, and grow with another level's tiles. */
  stepHeight: number;
  cornerCorrection: number;
  maxSlopeDegrees: number;
  pushes: boolean;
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
    this.putHeroNear(level.start);
  }

  putHeroNear(point: Vec2): void {
    const { bounds, tile } = this.level;
    const spot = this.hero.freeSpot(point, Math.max(bounds.width, bounds.height));
    this.hero.position = spot ?? { x: point.x, y: bounds.minY - tile };
    this.moved = undefined;
    this.#fallSpeed = 0;
  }

  #mover(dropThrough: boolean): Mover {
    const { stepHeight, cornerCorrection, maxSlopeDegrees, pushes, hasGravity } = this.settings;
    const scale = this.level.tile / OWN_TILE;
    const options = {
      stepHeight: stepHeight * scale,
      cornerCorrection: cornerCorrection * scale,
      pushes: pushes ? CRATES : 0,
      maxSlopeDegrees,
      dropThrough,
    };
    return hasGravity ? Mover.platformer(UP, options) : Mover.slide(options);
  }

  step(held: ReadonlySet<Control>): void {
    const { tile, seesaw, crates, bounds, start } = this.level;
    const { hasGravity } = this.settings;
    this.#time += TICK;
    seesaw?.movePlatformTo({ degrees: 16 * Math.sin(1.2 * this.#time) }, FALLING);
    for (const crate of crates) {
      const velocity = { x: 0, y: (this.#crateSpeeds.get(crate) ?? 0) + GRAVITY * tile * TICK };
      this.#crateSpeeds.set(crate, crate.move({ x: 0, y: velocity.y * TICK }, FALLING).velocity(velocity).y);
    }

    const speed = this.settings.speed * tile;
    const jumps = held.has("up") && this.moved?.onFloor;
    const falling = jumps ? -JUMP * tile : this.#fallSpeed + GRAVITY * tile * TICK;
    const velocity = {
      x: axis(held, "left", "right") * speed,
      y: hasGravity ? falling : axis(held, "up", "down") * speed,
    };
    this.moved = this.hero.move({ x: velocity.x * TICK, y: velocity.y * TICK }, this.#mover(held.has("down")));
    this.#fallSpeed = hasGravity ? this.moved.velocity(velocity).y : 0;
    if (this.moved.position.y > bounds.maxY + ABYSS * tile) this.putHeroNear(start);
  }
}
