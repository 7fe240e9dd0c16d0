/** The rules of the view from above: a tank that turns against walls, its lamp, and fast shots at fast drones. */

import { type Body, Capsule, Circle, Grid, Mover, Polygon, Rect, type Vec2, World } from "graze2d";
import { axis, type Control } from "../controls.js";

export const TICK = 1 / 60;

/** Light stops at walls. Bodies stop at windows too. */
export const [WALLS, WINDOWS, TANK, DRONES, SHOTS] = [1, 2, 4, 8, 16];

/** `#` is a wall, `=` a window, `o` a pillar and `/` a cut corner. */
const MAP = [
  "######################",
  "#/......#/...........#",
  "#.......=............#",
  "#..o....=...o...##...#",
  "#.......#.......##...#",
  "#.......#............#",
  "#....................#",
  "#...............o....#",
  "#.......#............#",
  "##==#...#...#........#",
  "#/......#...#...##=###",
  "#.......=............#",
  "#..o....=..o.........#",
  "#.......#.........o..#",
  "#.......#............#",
  "######################",
];
const CELL = 40;
export const BOUNDS = new Rect(0, 0, CELL * MAP[0].length, CELL * MAP.length);

/** Lengths are in pixels, and times in ticks. */
const PACE = 2.5;
const DEGREES_A_TICK = 3;
const DRONE_COUNT = 7;
const DRONE_RADIUS = 8;
const DRONE_PACE = 4;
/** Over three times the width of a drone, so that most hits happen between two ticks. */
const SHOT_PACE = 56;
const RELOAD = 8;
export const SPARK_LIFE = 20;

function heading(degrees: number, length: number): Vec2 {
  const angle = (degrees * Math.PI) / 180;
  return { x: length * Math.cos(angle), y: length * Math.sin(angle) };
}

/** A tile's number is its letter's. */
function mapGrid(): Grid {
  const tileOf = (letter: string): number => (letter === "." ? 0 : letter.charCodeAt(0));
  const rows = MAP.map((row) => [...row].map(tileOf));
  const grid = Grid.fromRows(rows, { x: CELL, y: CELL });
  const corner = [heading(0, 0), heading(0, CELL), { x: 0, y: CELL }];
  grid.define(tileOf("="), { layers: WINDOWS });
  grid.define(tileOf("o"), { shape: new Circle({ x: CELL / 2, y: CELL / 2 }, 0.4 * CELL) });
  grid.define(tileOf("/"), { shape: new Polygon(corner) });
  return grid;
}

export class Yard {
  readonly world = new World();
  readonly hull: Body;
  readonly gun: Body;
  /** Each with its velocity. */
  readonly drones = new Map<Body, Vec2>();
  readonly shots = new Map<Body, Vec2>();
  sparks: { at: Vec2; age: number; isDrone: boolean }[] = [];
  /** Whether the last turn found no room. */
  isWedged = false;
  shotDown = 0;
  /** The hits after which shot and drone were apart again by the end of the tick. */
  hitsBetweenTicks = 0;
  #ticksToReload = 0;

  constructor() {
    this.world.add(mapGrid(), { fixed: true, layers: WALLS | WINDOWS });
    const position = { x: 5 * CELL, y: 7 * CELL };
    this.hull = this.world.add(new Rect(-22, -14, 44, 28), { position, layers: TANK });
    this.gun = this.world.add(new Capsule(heading(0, 0), heading(0, 26), 3), { position, layers: TANK, sensor: true });
    this.gun.parent = this.hull;
  }

  /** The outline of what the tank's lamp lights. */
  get light(): Vec2[] {
    return this.world.visibleArea(this.hull.position, BOUNDS, { layers: WALLS });
  }

  /** The gun points at the target, or without one straight ahead. */
  step(held: ReadonlySet<Control>, target: Vec2 | undefined): void {
    const { hull, gun } = this;
    const steering = axis(held, "left", "right");
    this.isWedged = steering !== 0 && hull.turnTo(hull.degrees + steering * DEGREES_A_TICK) < 1;
    hull.move(heading(hull.degrees, axis(held, "down", "up") * PACE));

    const { x, y } = hull.position;
    const aim = target ? (Math.atan2(target.y - y, target.x - x) * 180) / Math.PI : hull.degrees;
    gun.localPose = { degrees: aim - hull.degrees };
    if (--this.#ticksToReload <= 0 && held.has("fire")) this.#fire(aim);
    if (this.drones.size < DRONE_COUNT) this.#launchDrone();
    this.#fly();
    this.sparks = this.sparks.filter((spark) => ++spark.age < SPARK_LIFE);
  }

  /** A shot starts inside the hull, since the muzzle may be in a wall. */
  #fire(degrees: number): void {
    const options = { sensor: true, swept: true, layers: SHOTS, mask: WALLS | WINDOWS | DRONES };
    const shot = this.world.add(new Circle({ x: 0, y: 0 }, 2), { ...options, position: this.hull.position });
    this.shots.set(shot, heading(degrees, SHOT_PACE));
    this.#ticksToReload = RELOAD;
  }

  /** Tries one place, and leaves it to a later tick if that is taken. Drones fly over the tank. */
  #launchDrone(): void {
    const position = { x: BOUNDS.width * Math.random(), y: BOUNDS.height * Math.random() };
    if (this.world.intersecting(new Circle(position, CELL / 2)).length > 0) return;
    const options = { position, swept: true, layers: DRONES, mask: WALLS | WINDOWS | SHOTS };
    const drone = this.world.add(new Circle({ x: 0, y: 0 }, DRONE_RADIUS), options);
    this.drones.set(drone, heading(360 * Math.random(), DRONE_PACE));
  }

  /** Moves all drones and shots, and only then asks which have met on the way. */
  #fly(): void {
    for (const [drone, velocity] of this.drones) {
      this.drones.set(drone, drone.move(velocity, Mover.bounce()).velocity(velocity));
    }
    for (const [shot, velocity] of this.shots) {
      shot.position = { x: shot.position.x + velocity.x, y: shot.position.y + velocity.y };
    }
    // The earliest crossing ends a shot, whether that is with a wall or a drone.
    for (const { a, b, hit } of this.world.crossings()) {
      const [shot, other] = this.shots.has(a) ? [a, b] : [b, a];
      if (!this.shots.has(shot) || !other.alive) continue;
      const isDrone = this.drones.delete(other);
      if (isDrone) {
        this.shotDown++;
        if (!shot.placedShape.overlaps(other.placedShape)) this.hitsBetweenTicks++;
        other.remove();
      }
      this.shots.delete(shot);
      shot.remove();
      this.sparks.push({ at: hit.point, age: 0, isDrone });
    }
  }
}
