/** The Shapes view: an editor, and the answers about the selected shape and one other. */

import { Grid, type Rect, Segment, type Shape, type Vec2 } from "graze2d";
import { buttons, causeOf, element, Readout, say } from "../page.js";
import type { Color, Stage, View } from "../stage.js";
import { LANGUAGES } from "./code.js";
import {
  firstScene,
  fromLink,
  type Item,
  type Kind,
  KINDS,
  LARGEST,
  LEAST_SIZE,
  localShape,
  MOST_ITEMS,
  pointOn,
  poseOf,
  toLink,
} from "./scene.js";

const clamp = (value: number, least: number, most: number): number =>
  Math.round(Math.max(least, Math.min(value, most)));
const along = (from: Vec2, way: Vec2, share: number): Vec2 => ({
  x: from.x + way.x * share,
  y: from.y + way.y * share,
});
const placed = (item: Item): Shape => localShape(item).placed(poseOf(item));

/** The test that tutorials teach: two rects collide if a corner of one is inside the other. */
function cornerTest(a: Rect, b: Rect): boolean {
  const hasCornerIn = (one: Rect, other: Rect): boolean =>
    [one.minX, one.maxX].some((x) => x > other.minX && x < other.maxX) &&
    [one.minY, one.maxY].some((y) => y > other.minY && y < other.maxY);
  return hasCornerIn(a, b) || hasCornerIn(b, a);
}

export class ShapesView implements View {
  readonly description =
    "Shapes to drag. The arrow keys move the selected one, Q and E turn it, plus and minus resize it, and N selects the next.";
  readonly panel: HTMLElement;
  #scene = firstScene();
  readonly #readout = new Readout();
  readonly #copied = element("textarea", { readOnly: true, hidden: true, ariaLabel: "The copied text" });
  #onDrag: ((at: Vec2) => void) | undefined;
  /** The canvas is drawn again only when this changes. */
  #drawn = "";

  constructor(private readonly stage: Stage) {
    const adders = KINDS.map((kind) => [kind, () => this.#add(kind)]);
    const copiers = Object.entries(LANGUAGES).map(([name, write]) => [name, () => this.#copy(write(this.#scene))]);
    const link = (): void => this.#copy(`${location.href.split("#")[0]}#shapes=${toLink(this.#scene)}`);
    this.panel = element(
      "div",
      {},
      this.#readout.list,
      element(
        "p",
        {},
        "Drag a shape, or the dots that resize, turn and cast it. Keys: arrows, Q and E, + and −, N for the next.",
      ),
      element("h2", {}, "Add"),
      buttons({ ...Object.fromEntries(adders), "✕ remove": () => this.#remove() }),
      element("h2", {}, "Copy as"),
      buttons({ ...Object.fromEntries(copiers), Link: link }),
      this.#copied,
    );
  }

  openLink(text: string): void {
    try {
      this.#scene = fromLink(text);
    } catch (error) {
      say(`This link is damaged: ${causeOf(error)}. The scene is unchanged.`);
    }
  }

  get #selected(): Item {
    return this.#scene.items[this.#scene.items.length - 1];
  }

  #add(kind: Kind): void {
    const { items } = this.#scene;
    if (items.length >= MOST_ITEMS) return say(`A scene has at most ${MOST_ITEMS} shapes.`);
    const height = kind === "capsule" ? 50 : 100;
    items.push({ kind, x: 10 * (items.length % 8), y: 10 * (items.length % 5), width: 120, height, degrees: 0 });
  }

  #remove(): void {
    if (this.#scene.items.length > 2) this.#scene.items.pop();
    else say("Two shapes must stay, to be asked about.");
  }

  #copy(text: string): void {
    Object.assign(this.#copied, { value: text, hidden: false }).select();
    // Without a clipboard, as on a page that is not secure, the text is there to copy by hand.
    navigator.clipboard?.writeText(text).then(
      () => say("Copied.", true),
      () => say("Copy the selected text.", true),
    );
  }

  /** The dots around the selected shape, and what dragging each does. */
  #handles(): { name: string; at: Vec2; drag: (to: Vec2) => void }[] {
    const item = this.#selected;
    const resize = (to: Vec2): void => {
      const local = pointOn({ ...item, x: 0, y: 0, degrees: -item.degrees }, to.x - item.x, to.y - item.y);
      item.width = clamp(2 * local.x, LEAST_SIZE, LARGEST);
      item.height = clamp(2 * local.y, LEAST_SIZE, LARGEST);
    };
    const turn = (to: Vec2): void => {
      item.degrees = Math.round((Math.atan2(item.y - to.y, item.x - to.x) * 180) / Math.PI);
    };
    const aim = (to: Vec2): void => {
      this.#scene.motion = { x: clamp(to.x - item.x, -LARGEST, LARGEST), y: clamp(to.y - item.y, -LARGEST, LARGEST) };
    };
    const cast = { name: "cast", at: along(item, this.#scene.motion, 1), drag: aim };
    if (item.kind === "point") return [cast];
    return [
      { name: "resize", at: pointOn(item, item.width / 2, item.height / 2), drag: resize },
      { name: "turn", at: pointOn(item, -item.width / 2 - 24, 0), drag: turn },
      cast,
    ];
  }

  press(at: Vec2): void {
    say("");
    const { items } = this.#scene;
    const reach = 16 * this.stage.pixel;
    this.#onDrag = this.#handles().find((handle) => Math.hypot(handle.at.x - at.x, handle.at.y - at.y) < reach)?.drag;
    if (this.#onDrag) return;
    const gaps = items.map((item) => placed(item).distance(at));
    const nearest = gaps.lastIndexOf(Math.min(...gaps));
    if (gaps[nearest] > reach) return;
    const [item] = items.splice(nearest, 1);
    items.push(item);
    const grip = along(item, at, -1);
    this.#onDrag = (to) => this.#moveTo(along(to, grip, 1));
  }

  drag(at: Vec2): void {
    this.#onDrag?.(at);
  }

  /** The selected shape stays in sight, and is asked about the one that it runs into. */
  #moveTo({ x, y }: Vec2): void {
    const { visible } = this.stage;
    const { items } = this.#scene;
    Object.assign(this.#selected, { x: clamp(x, visible.minX, visible.maxX), y: clamp(y, visible.minY, visible.maxY) });
    const shape = placed(this.#selected);
    const gaps = items.slice(0, -1).map((item) => shape.distance(placed(item)));
    const [nearest] = items.splice(gaps.lastIndexOf(Math.min(...gaps)), 1);
    items.splice(-1, 0, nearest);
  }

  key(event: KeyboardEvent): boolean {
    const item = this.#selected;
    const step = event.shiftKey ? 1 : 4;
    const nudge = (x: number, y: number) => (): void => this.#moveTo(along(item, { x, y }, step));
    const turn = (way: number) => (): number => (item.degrees = (item.degrees + 5 * way) % 360);
    const grow = (by: number) => (): void => {
      item.width = clamp(item.width + by, LEAST_SIZE, LARGEST);
      item.height = clamp(item.height + by, LEAST_SIZE, LARGEST);
    };
    const actions: Record<string, () => unknown> = {
      ...{ arrowleft: nudge(-1, 0), arrowright: nudge(1, 0), arrowup: nudge(0, -1), arrowdown: nudge(0, 1) },
      ...{ q: turn(-1), e: turn(1), "+": grow(4), "=": grow(4), "-": grow(-4) },
      n: () => this.#scene.items.push(...this.#scene.items.splice(0, 1)),
      delete: () => this.#remove(),
    };
    const action = event.type === "keydown" ? actions[event.key.toLowerCase()] : undefined;
    action?.();
    return action !== undefined;
  }

  blur(): void {
    this.#drawn = "";
  }

  #draw(item: Item, offset: Vec2, color: Color, opacity: number, isDashed = false): void {
    const { context } = this.stage;
    const { position, degrees } = poseOf(item);
    context.save();
    context.translate(position.x + offset.x, position.y + offset.y);
    context.rotate((degrees * Math.PI) / 180);
    const shape = localShape(item);
    this.stage.shape(shape, color, opacity, isDashed);
    if (shape instanceof Grid) shape.free();
    context.restore();
  }

  frame(): void {
    const { stage } = this;
    const { items } = this.#scene;
    const state = [
      toLink(this.#scene),
      stage.canvas.clientWidth,
      stage.canvas.clientHeight,
      devicePixelRatio,
      stage.colors.sky,
    ].join();
    if (state === this.#drawn) return;
    this.#drawn = state;

    const origin = { x: 0, y: 0 };
    stage.begin(origin, 580, 440);
    items.forEach((item, index) =>
      this.#draw(item, origin, (["first", "second"] as const)[items.length - 1 - index] ?? "solid", 0.25),
    );
    this.#answer(this.#selected, items[items.length - 2]);
    for (const { name, at } of this.#handles()) {
      stage.dot(at, "first", 7);
      stage.text({ x: at.x, y: at.y + 22 * stage.pixel }, name, "faint");
    }
  }

  #answer(item: Item, otherItem: Item): void {
    const { stage } = this;
    const { motion } = this.#scene;
    const readout = this.#readout;
    const [shape, other] = [placed(item), placed(otherItem)];
    const relation = shape.relation(other);
    readout.show("Shapes", `${item.kind} and ${otherItem.kind}`);
    readout.show("graze2d", relation, "good");
    const saysHit = cornerTest(shape.bounds, other.bounds);
    const isWrong = relation !== "touching" && saysHit !== (relation === "overlapping");
    readout.show(
      "Tutorials' corner test",
      `${saysHit ? "hit" : "miss"}${isWrong ? ": wrong!" : ""}`,
      isWrong ? "bad" : "",
    );
    if (isWrong) {
      const top = { x: 0, y: stage.visible.minY + 24 * stage.pixel };
      stage.text(
        top,
        saysHit ? "The tutorials' test on boxes sees a hit here." : "The tutorials' corner test misses this overlap.",
        "bad",
      );
    }

    readout.show("Distance", shape.distance(other).toFixed(2));
    const nearest = shape.nearestPoints(other);
    if (nearest) stage.shape(new Segment(...nearest), "good", 0);
    nearest?.forEach((point) => stage.dot(point, "good", 3));

    const contact = shape.contact(other);
    readout.show(
      "Contact",
      contact
        ? `depth ${contact.depth.toFixed(2)}, normal ${contact.normal.x.toFixed(2)}, ${contact.normal.y.toFixed(2)}`
        : "none",
    );
    if (contact && contact.depth > 0) {
      this.#draw(item, along({ x: 0, y: 0 }, contact.normal, contact.depth), "good", 0, true);
      stage.arrow(item, along(item, contact.normal, contact.depth), "good");
      contact.points.forEach((point) => stage.dot(point, "good", 3));
    }

    const hit = shape.cast(motion, other);
    readout.show("Cast", hit ? (hit.startedInside ? "starts inside" : `hit at ${hit.time.toFixed(2)}`) : "no hit");
    stage.arrow(item, along(item, motion, 1), "faint");
    if (hit?.startedInside) return;
    this.#draw(item, along({ x: 0, y: 0 }, motion, hit?.time ?? 1), "first", 0, true);
    if (hit) stage.arrow(hit.point, along(hit.point, hit.normal, 30), "bad");
  }
}
