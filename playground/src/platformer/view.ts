/** The Platformer view: input, settings, the camera and the drawing. */

import { type Body, Circle, Grid, Rect, type Vec2 } from "graze2d";
import { Controls } from "../controls.js";
import { buttons, checkbox, element, labelled, Readout, slider } from "../page.js";
import type { Color, Stage, View } from "../stage.js";
import { LevelChooser } from "./chooser.js";
import { Game, HEROES, type Settings, TICK } from "./game.js";
import { CRATES, type Level, ownLevel } from "./level.js";

const SPADE_RADIUS = 16;

export class PlatformerView implements View {
  readonly description = "A platformer. The arrow keys run, jump and drop through ledges, and X digs.";
  readonly panel: HTMLElement;
  readonly controls = new Controls("up");
  readonly chooser = new LevelChooser((level) => this.#play(level));
  readonly #settings: Settings = {
    speed: 8,
    stepHeight: 4,
    maxSlopeDegrees: 46,
    cornerCorrection: 3,
    pushes: true,
    hasGravity: true,
    hero: "box",
  };
  readonly #gravity = checkbox(true, (hasGravity) => (this.#settings.hasGravity = hasGravity));
  #game = new Game(ownLevel(), this.#settings);
  readonly #readout = new Readout("Level", "Position", "Touches");
  #isDigging = false;

  constructor(private readonly stage: Stage) {
    const hint =
      "Arrows or WASD move. With gravity, up jumps and down drops through a ledge. A press puts the player there, or digs if the ground is green, as X does.";
    this.panel = element(
      "div",
      {},
      buttons({ Restart: () => this.chooser.restart() }),
      this.#readout.list,
      element("p", {}, hint),
      ...this.#moverControls(),
      ...this.chooser.controls,
    );
  }

  #moverControls(): HTMLElement[] {
    const settings = this.#settings;
    const setting = (
      label: string,
      name: "speed" | "stepHeight" | "maxSlopeDegrees" | "cornerCorrection",
      least: number,
      most: number,
    ): HTMLElement => slider(label, [least, most, 1], settings[name], (value) => String((settings[name] = value)));
    const hero = element("select", {}, ...Object.keys(HEROES).map((name) => new Option(name)));
    hero.onchange = () => {
      settings.hero = hero.value;
      this.#game.hero.shape = HEROES[hero.value](this.#game.level.tile);
    };
    const pushes = checkbox(true, (checked) => (settings.pushes = checked));
    return [
      element("h2", {}, "The mover"),
      labelled("Shape", hero),
      setting("Speed", "speed", 1, 200),
      setting("Step height", "stepHeight", 0, 16),
      setting("Steepest floor", "maxSlopeDegrees", 0, 85),
      setting("Corner correction", "cornerCorrection", 0, 8),
      labelled("Pushes crates", pushes),
      labelled("Gravity", this.#gravity),
    ];
  }

  #play(level: Level): void {
    const old = this.#game.level;
    // The user's own choice of gravity holds until the level or its ground changes.
    if (level.name !== old.name || level.hasGround !== old.hasGround) {
      this.#gravity.checked = this.#settings.hasGravity = level.hasGround;
    }
    this.#game = new Game(level, this.#settings);
    old.world.free();
  }

  keyDown(event: KeyboardEvent): boolean {
    if (event.code !== "KeyX") return this.controls.keyDown(event);
    this.#dig(this.#game.hero.bounds.center);
    return true;
  }

  #dig(at: Vec2): void {
    this.#game.level.terrain?.fillTiles(new Circle(at, SPADE_RADIUS), 0);
  }

  press(at: Vec2): void {
    const { terrain, tile } = this.#game.level;
    this.#isDigging = terrain !== undefined && terrain.cells(new Circle(at, SPADE_RADIUS)).length > 0;
    if (this.#isDigging) this.#dig(at);
    else this.#game.putHeroNear({ x: at.x, y: at.y + tile / 2 });
  }

  drag(at: Vec2): void {
    if (this.#isDigging) this.#dig(at);
  }

  frame(seconds: number): void {
    const game = this.#game;
    for (const held of this.controls.ticks(seconds, TICK)) game.step(held);
    this.#draw();
    const { moved, hero, level } = game;
    const touches = [
      moved?.onFloor && "floor",
      moved?.onWall && "wall",
      moved?.onCeiling && "ceiling",
      moved?.pushed && "crate",
    ];
    this.#readout.show("Level", level.name);
    this.#readout.show("Position", `${hero.position.x.toFixed(1)}, ${hero.position.y.toFixed(1)}`);
    this.#readout.show("Touches", touches.filter(Boolean).join(", ") || "nothing");
  }

  #colorOf(body: Body): Color {
    if (body === this.#game.hero) return "first";
    if (body === this.#game.level.terrain) return "good";
    return body.layers === CRATES || body.oneWay ? "second" : "solid";
  }

  #draw(): void {
    const { stage } = this;
    const { hero, level } = this.#game;
    const { tile, bounds, terrain } = level;
    const width = (stage.canvas.clientWidth < 600 ? 20 : 34) * tile;
    // The camera shows a tile beyond each side of the level. It follows the hero all the way up and down.
    const sides = new Rect(bounds.minX - tile, hero.position.y + tile, bounds.width + 2 * tile, 0);
    const lookUp = this.#settings.hasGravity ? width / 8 : 0;
    stage.follow({ x: hero.position.x, y: hero.position.y - lookUp }, width, 14 * tile, sides);
    // The terrain goes first, under all else.
    for (const body of new Set([...(terrain ? [terrain] : []), ...level.world.intersecting(stage.visible)])) {
      const shape = body.placedShape;
      stage.shape(shape, this.#colorOf(body), body.layers === CRATES ? 0.4 : 1);
      if (shape instanceof Grid) shape.free();
    }
    for (const [at, words] of level.signs) stage.text(at, words, "ink");
  }
}
