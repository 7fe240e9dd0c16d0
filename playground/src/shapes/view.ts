/** The Shapes view: an editor of a scene, which it keeps in the page's address. */

import { Rect, type Vec2 } from "graze2d";
import { buttons, causeOf, clamp, element, say } from "../page.js";
import type { Stage, View } from "../stage.js";
import { Answers } from "./answers.js";
import { LANGUAGES } from "./code.js";
import { distance, type Dot, dotsOf, wholeLength } from "./dots.js";
import { fromLink, toLink } from "./link.js";
import { along, firstScene, type Kind, KINDS, MAX_ITEMS, MIN_SIZE, placed, type Scene, selectedOf } from "./scene.js";

/** What the camera sees of a scene that fits into it. */
const USUAL_SIGHT = new Rect(-290, -220, 580, 440);
/** In CSS pixels. */
const DOT_RADIUS = 7;
const FINGER_RADIUS = 16;

export class ShapesView implements View {
  readonly description =
    "Shapes to drag. The arrow keys move the selected one, Q and E turn it, plus and minus resize it, and N selects the next.";
  readonly panel: HTMLElement;
  #scene = firstScene();
  /** The camera is aimed when a scene is opened, and stays still while that is edited. */
  #sight = USUAL_SIGHT;
  readonly #answers: Answers;
  readonly #copied = element("textarea", { readOnly: true, hidden: true, ariaLabel: "The scene as text" });
  /** Gives the text of that box, which follows the scene. */
  #write: ((scene: Scene) => string) | undefined;
  #onDrag: ((at: Vec2) => void) | undefined;
  #isEditedByKeys = false;
  /** The canvas is drawn again only when this changes. */
  #drawn = "";

  constructor(private readonly stage: Stage) {
    this.#answers = new Answers(stage);
    const edit = (change: () => void) => (): void => {
      say("");
      change();
      this.#remember();
    };
    const adders = KINDS.map((kind) => [kind, edit(() => this.#add(kind))]);
    const copiers = Object.entries(LANGUAGES).map(([name, write]) => [name, () => this.#copy(write)]);
    const link = (): void => this.#copy((scene) => `${location.href.split("#")[0]}#shapes=${toLink(scene)}`);
    const hint =
      "Drag a shape, or the dots that resize, turn and cast it. Keys: arrows, Q and E, + and −, N for the next.";
    this.panel = element(
      "div",
      {},
      buttons({ Restart: () => (location.hash = `shapes=${toLink(firstScene())}`) }),
      this.#answers.readout.list,
      element("p", {}, hint),
      element("h2", {}, "Add"),
      buttons({ ...Object.fromEntries(adders), "✕ remove": edit(() => this.#remove()) }),
      element("h2", {}, "Copy as"),
      buttons({ ...Object.fromEntries(copiers), Link: link }),
      this.#copied,
    );
  }

  /** Shows the scene of a link, or without one the scene that it has. */
  open(link: string | undefined): void {
    try {
      if (link !== undefined) this.#show(fromLink(link));
      else if (toLink(this.#scene) !== toLink(firstScene())) this.#remember();
    } catch (error) {
      say(`This link is damaged: ${causeOf(error)}. You see another scene in its place.`);
    }
  }

  #show(scene: Scene): void {
    this.#scene = scene;
    const all = scene.items.map((item) => placed(item).bounds).reduce((bounds, other) => bounds.union(other));
    const corners = [
      { x: all.minX, y: all.minY },
      { x: all.maxX, y: all.maxY },
    ];
    const isUsual = corners.every((corner) => USUAL_SIGHT.containsPoint(corner));
    const size = { x: Math.max(1.2 * all.width, USUAL_SIGHT.width), y: Math.max(1.2 * all.height, USUAL_SIGHT.height) };
    this.#sight = isUsual ? USUAL_SIGHT : Rect.fromCenter(all.center, size);
  }

  /** Called at the end of each edit, and not during one, since browsers limit how often an address may change. */
  #remember(): void {
    history.replaceState(null, "", `#shapes=${toLink(this.#scene)}`);
  }

  #add(kind: Kind): void {
    const { items } = this.#scene;
    if (items.length >= MAX_ITEMS) return say(`A scene has at most ${MAX_ITEMS} shapes.`);
    const { center } = this.#sight;
    const [x, y] = [center.x + 10 * (items.length % 8), center.y + 10 * (items.length % 5)].map((at) =>
      wholeLength(at),
    );
    items.push({ kind, x, y, width: 120, height: kind === "capsule" ? 50 : 100, degrees: 0 });
  }

  #remove(): void {
    if (this.#scene.items.length > 2) this.#scene.items.pop();
    else say("Two shapes must stay, to be asked about.");
  }

  #copy(write: (scene: Scene) => string): void {
    const text = write(this.#scene);
    this.#write = write;
    Object.assign(this.#copied, { value: text, hidden: false });
    const offerByHand = (): void => {
      this.#copied.focus({ preventScroll: true });
      this.#copied.select();
      say("Copy the selected text, at the end of the panel.", true);
    };
    // A page that is not secure has no clipboard.
    if (navigator.clipboard) navigator.clipboard.writeText(text).then(() => say("Copied.", true), offerByHand);
    else offerByHand();
  }

  get #dots(): Dot[] {
    return dotsOf(this.#scene, this.stage.visible, this.stage.pixel);
  }

  /** What is grabbed keeps its offset from the pointer, so nothing jumps. */
  press(at: Vec2): void {
    const { items } = this.#scene;
    const reach = FINGER_RADIUS * this.stage.pixel;
    const grab = (point: Vec2, moveTo: (to: Vec2) => void): void => {
      const offset = along(point, at, -1);
      this.#onDrag = (to) => moveTo(along(to, offset, 1));
    };
    const dot = this.#dots.find(({ shown }) => distance(shown, at) < reach);
    if (dot) return grab(dot.point, dot.moveTo);

    // A shape without area is never under the pointer, so it counts as such within reach.
    const gaps = items.map((item) => {
      const gap = placed(item).distance(at);
      return gap < reach && (item.kind === "point" || item.kind === "segment") ? 0 : gap;
    });
    const nearest = gaps.lastIndexOf(Math.min(...gaps));
    if (gaps[nearest] > reach) return;
    const [item] = items.splice(nearest, 1);
    items.push(item);
    grab(item, (to) => this.#moveTo(to));
  }

  drag(at: Vec2): void {
    this.#onDrag?.(at);
  }

  release(): void {
    if (this.#onDrag) this.#remember();
    this.#onDrag = undefined;
  }

  /** The selected shape stays in sight. */
  #moveTo({ x, y }: Vec2): void {
    const { minX, minY, maxX, maxY } = this.stage.visible;
    const item = selectedOf(this.#scene);
    item.x = wholeLength(clamp(x, minX, maxX));
    item.y = wholeLength(clamp(y, minY, maxY));
  }

  #actionOf(event: KeyboardEvent): (() => unknown) | undefined {
    const { items } = this.#scene;
    const item = selectedOf(this.#scene);
    const step = event.shiftKey ? 1 : 4;
    const nudge = (x: number, y: number) => (): void => this.#moveTo(along(item, { x, y }, step));
    const turn = (way: number) => (): number => (item.degrees = (item.degrees + 5 * way) % 360);
    const grow = (by: number) => (): void => {
      item.width = wholeLength(item.width + by, MIN_SIZE);
      item.height = wholeLength(item.height + by, MIN_SIZE);
    };
    const actions: Record<string, () => unknown> = {
      ...{ arrowleft: nudge(-1, 0), arrowright: nudge(1, 0), arrowup: nudge(0, -1), arrowdown: nudge(0, 1) },
      ...{ q: turn(-1), e: turn(1), "+": grow(4), "=": grow(4), "-": grow(-4) },
      n: () => items.push(...items.splice(0, 1)),
      delete: () => this.#remove(),
    };
    return actions[event.key.toLowerCase()];
  }

  keyDown(event: KeyboardEvent): boolean {
    const action = this.#actionOf(event);
    action?.();
    this.#isEditedByKeys ||= action !== undefined;
    return action !== undefined;
  }

  keyUp(): void {
    if (this.#isEditedByKeys) this.#remember();
    this.#isEditedByKeys = false;
  }

  show(): void {
    this.#drawn = "";
  }

  frame(): void {
    const { stage } = this;
    const { clientWidth, clientHeight } = stage.canvas;
    const state = [toLink(this.#scene), clientWidth, clientHeight, devicePixelRatio, stage.colors.sky].join();
    if (state === this.#drawn) return;
    this.#drawn = state;

    stage.begin(this.#sight.center, this.#sight.width, this.#sight.height);
    this.#answers.show(this.#scene);
    if (this.#write) this.#copied.value = this.#write(this.#scene);
    for (const { name, shown } of this.#dots) {
      stage.dot(shown, "first", DOT_RADIUS);
      stage.text({ x: shown.x, y: shown.y + 22 * stage.pixel }, name, "faint");
    }
  }
}
