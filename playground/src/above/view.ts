/** The view from above: input, the camera and the drawing. */

import { Circle, Segment, type Vec2 } from "graze2d";
import { Controls } from "../controls.js";
import { buttons, element, Readout } from "../page.js";
import type { Stage, View } from "../stage.js";
import { BOUNDS, SPARK_LIFE, TICK, WALLS, WINDOWS, Yard } from "./yard.js";

/** How much of the yard a narrow screen shows. */
const NARROW_SIGHT = 520;

export class AboveView implements View {
  readonly description = "A tank with a lamp, seen from above. The arrow keys drive and steer, and Space fires.";
  readonly panel: HTMLElement;
  readonly controls = new Controls("fire");
  readonly #readout = new Readout("Position", "Heading", "Drones in the light", "Shot down", "Between frames");
  #yard = new Yard();
  /** Where the pointer is pressed. */
  #target: Vec2 | undefined;

  constructor(private readonly stage: Stage) {
    const restart = (): void => {
      this.#yard.world.free();
      this.#yard = new Yard();
    };
    const hints = [
      "Arrows or WASD drive and steer. Space fires ahead, and a press fires at that place.",
      "Steer beside a wall: the tank slides off it, and stops turning only where there is no room.",
      "The lamp shines through the blue windows, which stop all else.",
      "A shot flies 56 pixels in a frame, and a drone is 16 wide. A test for overlap in each frame would miss the hits between frames.",
    ];
    const paragraphs = hints.map((hint) => element("p", {}, hint));
    this.panel = element("div", {}, buttons({ Restart: restart }), this.#readout.list, ...paragraphs);
  }

  keyDown(event: KeyboardEvent): boolean {
    if (event.code === "Space") this.#target = undefined;
    return this.controls.keyDown(event);
  }

  press(at: Vec2): void {
    this.#target = at;
    this.controls.hold("pointer", "fire");
  }

  drag(at: Vec2): void {
    this.#target = at;
  }

  release(): void {
    this.controls.letGo("pointer");
  }

  frame(seconds: number): void {
    const yard = this.#yard;
    for (const held of this.controls.ticks(seconds, TICK)) yard.step(held, this.#target);
    const lit = this.#draw();
    const { position, degrees } = yard.hull;
    this.#readout.show("Position", `${position.x.toFixed(1)}, ${position.y.toFixed(1)}`);
    this.#readout.show("Heading", `${Math.round(degrees + 360) % 360}°${yard.isWedged ? ", no room" : ""}`);
    this.#readout.show("Drones in the light", `${lit} of ${yard.drones.size}`);
    this.#readout.show("Shot down", String(yard.shotDown));
    this.#readout.show("Between frames", `${yard.hitsBetweenTicks} of those`);
  }

  /** Returns how many drones are in the light. */
  #draw(): number {
    const { stage } = this;
    const { world, hull, gun, drones, shots, sparks, light } = this.#yard;
    const isNarrow = stage.canvas.clientWidth < 600;
    const [width, height] = isNarrow ? [NARROW_SIGHT, NARROW_SIGHT] : [BOUNDS.width, BOUNDS.height];
    stage.follow(hull.position, width, height, BOUNDS);
    stage.shape(BOUNDS, "shade");
    stage.area(light, "light");
    const walls = world.shapesIn(stage.visible, { layers: WALLS });
    const isWall = new Set(walls.map(({ part }) => part));
    const windows = world.shapesIn(stage.visible, { layers: WINDOWS }).filter(({ part }) => !isWall.has(part));
    for (const { shape } of walls) stage.shape(shape, "solid");
    for (const { shape } of windows) stage.shape(shape, "first", 0.25);

    let lit = 0;
    for (const drone of drones.keys()) {
      const isLit = world.raycast(hull.position, drone.position, { layers: WALLS }) === null;
      stage.shape(drone.placedShape, isLit ? "bad" : "faint", isLit ? 1 : 0.2);
      lit += Number(isLit);
    }
    for (const [{ position }, velocity] of shots) {
      stage.shape(new Segment(position, { x: position.x - velocity.x, y: position.y - velocity.y }), "second", 0);
    }
    for (const { at, age, isDrone } of sparks) {
      stage.shape(new Circle(at, ((isDrone ? 30 : 8) * age) / SPARK_LIFE), "second", 0.3);
    }
    stage.shape(hull.placedShape, "first");
    stage.shape(gun.placedShape, "ink");
    return lit;
  }
}
