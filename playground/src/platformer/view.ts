/** The Platformer view: input, settings, the camera and the drawing. */

import { Circle, Grid, type Vec2 } from "graze2d";
import { buttons, causeOf, checkbox, element, Readout, say, slider } from "../page.js";
import type { Stage, View } from "../stage.js";
import { type Control, Game, HEROES, type Settings, TICK } from "./game.js";
import { CRATES, type Level, levelOfFiles, ownLevel, UP } from "./levels.js";

const KEYS: Record<string, Control> = {
  ...{ ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" },
  ...{ KeyA: "left", KeyD: "right", KeyW: "up", KeyS: "down", Space: "up" },
};

export class PlatformerView implements View {
  readonly description = "A platformer. The arrow keys run, jump and drop through ledges, and X digs.";
  readonly panel: HTMLElement;
  readonly overlay: HTMLElement;
  readonly #settings: Settings = { mover: {}, speed: 8, hasGravity: true, hero: "box" };
  #game = new Game(ownLevel(), this.#settings);
  readonly #held = new Set<Control>();
  /** A tap that ends between two ticks still counts once. */
  readonly #tapped = new Set<Control>();
  readonly #readout = new Readout();
  #timeOwed = 0;
  #files: File[] = [];
  readonly #rules = {
    solid: element("input", { type: "text", placeholder: "Walls, Ground" }),
    keep: element("input", { type: "text", placeholder: "collides" }),
    oneWay: element("input", { type: "text", placeholder: "class=ledge" }),
    skip: element("input", { type: "text", placeholder: "layer=Entities" }),
  };

  constructor(private readonly stage: Stage) {
    const pad = Object.entries({ left: "←", right: "→", down: "↓", up: "↑" }).map(([name, arrow]) => {
      const control = name as Control;
      const release = (): boolean => this.#held.delete(control);
      const events = {
        onpointerdown: () => this.#hold(control),
        onpointerup: release,
        onpointerleave: release,
        onpointercancel: release,
      };
      return element("button", { ...events, ariaLabel: name, tabIndex: -1, oncontextmenu: () => false }, arrow);
    });
    this.overlay = element("div", { className: "pad" }, ...pad);
    const hint = "Arrows or WASD run, jump and drop through ledges. Press the hills on the right to dig, or use X.";
    this.panel = element(
      "div",
      {},
      element("p", {}, hint),
      this.#readout.list,
      ...this.#moverControls(),
      ...this.#fileControls(),
    );
  }

  #moverControls(): HTMLElement[] {
    const settings = this.#settings;
    const option = (name: "stepHeight" | "maxSlopeDegrees" | "cornerCorrection") => (value: number) =>
      String((settings.mover[name] = value));
    const hero = element("select", {}, ...Object.keys(HEROES).map((name) => element("option", {}, name)));
    hero.onchange = () => {
      settings.hero = hero.value;
      this.#game.hero.shape = HEROES[hero.value](this.#game.level.tile);
    };
    return [
      element("h2", {}, "The mover"),
      element("label", {}, "Shape", hero),
      slider("Speed", [1, 200, 1], settings.speed, (speed) => String((settings.speed = speed))),
      slider("Step height", [0, 16, 1], 4, option("stepHeight")),
      slider("Steepest floor", [0, 85, 1], 46, option("maxSlopeDegrees")),
      slider("Corner correction", [0, 8, 1], 3, option("cornerCorrection")),
      checkbox("Pushes crates", true, (pushes) => (settings.mover.pushes = pushes ? CRATES : 0)),
      checkbox("Gravity", true, (hasGravity) => (settings.hasGravity = hasGravity)),
    ];
  }

  #fileControls(): HTMLElement[] {
    const picker = element("input", { type: "file", multiple: true, ariaLabel: "Your level's files" });
    picker.onchange = () => {
      this.drop([...(picker.files ?? [])]);
      picker.value = "";
    };
    const { solid, keep, oneWay, skip } = this.#rules;
    const rules = Object.entries({ "Solid layers": solid, Keep: keep, "One-way": oneWay, Skip: skip });
    for (const [, input] of rules) input.onchange = () => this.drop(this.#files);
    const reset = (): void => {
      say("");
      this.#play(ownLevel());
    };
    return [
      element("h2", {}, "Your own level"),
      element("p", {}, "Drop a Tiled map with its tilesets, or an LDtk project, on this page. Nothing is uploaded."),
      picker,
      ...rules.map(([name, input]) => element("label", {}, name, input)),
      buttons({ "Back to the first level": reset }),
    ];
  }

  #play(level: Level): void {
    const old = this.#game.level.world;
    this.#game = new Game(level, this.#settings);
    old.free();
  }

  drop(files: File[]): void {
    if (files.length === 0) return;
    this.#files = files;
    const names = (input: HTMLInputElement): string[] =>
      input.value
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean);
    const { solid, keep, oneWay, skip } = this.#rules;
    const ledges = Object.fromEntries(names(oneWay).map((selector) => [selector, UP]));
    levelOfFiles(files, { solid: names(solid), keep: names(keep), skip: names(skip), oneWay: ledges })
      .then(([level, warnings]) => {
        this.#play(level);
        say([`Playing ${level.name}.`, ...warnings.slice(0, 3)].join(" "), true);
        this.stage.canvas.focus();
      })
      .catch((error) => say(`That level cannot be played: ${causeOf(error)}`));
  }

  #hold(control: Control): void {
    this.#held.add(control);
    this.#tapped.add(control);
  }

  key(event: KeyboardEvent): boolean {
    const control: Control | undefined = KEYS[event.code];
    if (event.type === "keyup") this.#held.delete(control);
    else if (control) this.#hold(control);
    else if (event.code === "KeyX") this.press(this.#game.hero.bounds.center);
    return control !== undefined;
  }

  blur(): void {
    this.#held.clear();
  }

  press(at: Vec2): void {
    this.#game.level.terrain?.fillTiles(new Circle(at, 16), 0);
  }

  drag(at: Vec2): void {
    this.press(at);
  }

  frame(seconds: number): void {
    const game = this.#game;
    for (this.#timeOwed += seconds; this.#timeOwed >= TICK; this.#timeOwed -= TICK) {
      game.step(new Set([...this.#held, ...this.#tapped]));
      this.#tapped.clear();
    }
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

  #draw(): void {
    const { stage } = this;
    const { hero, level } = this.#game;
    const { tile, bounds } = level;
    const width = (stage.canvas.clientWidth < 600 ? 20 : 34) * tile;
    // The camera follows the hero, and shows little beyond the level's sides while the hero is between them.
    const { x, y } = hero.position;
    const margin = Math.min(width / 2 - tile, bounds.width / 2);
    const center =
      x < bounds.minX || x > bounds.maxX ? x : Math.max(bounds.minX + margin, Math.min(x, bounds.maxX - margin));
    stage.begin({ x: center, y: y - width / 8 }, width, 14 * tile);
    for (const body of new Set([
      ...(level.terrain ? [level.terrain] : []),
      ...level.world.intersecting(stage.visible),
    ])) {
      const shape = body.placedShape;
      const isCrate = body.layers === CRATES;
      const color =
        body === hero ? "first" : body === level.terrain ? "good" : isCrate || body.oneWay ? "second" : "solid";
      stage.shape(shape, color, isCrate ? 0.4 : 1);
      if (shape instanceof Grid) shape.free();
    }
    for (const [at, words] of level.signs) stage.text(at, words, "ink");
  }
}
