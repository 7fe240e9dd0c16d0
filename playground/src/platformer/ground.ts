/** Finds ground on which a hero can start. */

import { type Body, Mover, type Rect, type Vec2, type World } from "graze2d";
import { HEROES } from "./game.js";
import { UP } from "./level.js";

/** In tiles. Level ground of this length is a floor, and not the top of a tree or of a sign. */
const FLOOR_LENGTH = 6;
/** The places that are tried along each side of a level. */
const TRIES = 40;

/** Tries places with a hero of its own, which is in the world until `free`. */
export class Scout {
  readonly #body: Body;
  readonly #walker = Mover.platformer(UP, { maxSlopeDegrees: 1 });

  constructor(
    world: World,
    readonly tile: number,
  ) {
    this.#body = world.add(HEROES.box(tile));
  }

  free(): void {
    this.#body.remove();
  }

  /** How far a hero gets on level ground. `way` is -1 for left and 1 for right. */
  #walk(from: Vec2, way: number): number {
    const stride = { x: (way * this.tile) / 2, y: this.tile / 8 };
    this.#body.position = from;
    for (let strides = 0; strides < 2 * FLOOR_LENGTH; strides++) {
      const { onFloor, onWall } = this.#body.move(stride, this.#walker);
      if (onWall || !onFloor) break;
    }
    return Math.abs(this.#body.position.x - from.x);
  }

  /** Where a hero lands that falls from the free place nearest to a point, if that is inside an area. */
  landing(point: Vec2, area: Rect, within = 0): Vec2 | undefined {
    const spot = this.#body.freeSpot(point, within);
    if (!spot) return undefined;
    this.#body.position = spot;
    const { position, onFloor } = this.#body.move({ x: 0, y: area.height }, Mover.platformer(UP));
    return onFloor && area.containsPoint(this.#body.bounds.center) ? position : undefined;
  }

  /** Whether a hero stands on a floor there. In a narrow area, half its width makes one. */
  isFloor(place: Vec2, area: Rect): boolean {
    return this.#walk(place, -1) + this.#walk(place, 1) >= Math.min(FLOOR_LENGTH * this.tile, area.width / 2);
  }

  /** A place on the first floor from the bottom left of an area. */
  floorIn(area: Rect): Vec2 | undefined {
    for (let index = 0; index < TRIES * TRIES; index++) {
      const x = area.minX + (area.width * (Math.floor(index / TRIES) + 0.5)) / TRIES;
      const y = area.maxY - (area.height * ((index % TRIES) + 0.5)) / TRIES;
      const place = this.landing({ x, y }, area);
      if (place && this.isFloor(place, area)) return place;
    }
    return undefined;
  }
}
