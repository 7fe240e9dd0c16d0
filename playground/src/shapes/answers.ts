/** Draws a scene, with the answers about its selected shape, and lists those. */

import { Grid, Rect, Segment, type Vec2 } from "graze2d";
import { Readout } from "../page.js";
import type { Color, Stage } from "../stage.js";
import { along, type Item, localShape, partnersOf, placed, poseOf, type Scene, selectedOf } from "./scene.js";

const STILL = { x: 0, y: 0 };

/** The test that tutorials teach: two rects collide if a corner of one is inside the other. */
function cornerTest(a: Rect, b: Rect): boolean {
  const hasCornerIn = (one: Rect, other: Rect): boolean =>
    [one.minX, one.maxX].some((x) => x > other.minX && x < other.maxX) &&
    [one.minY, one.maxY].some((y) => y > other.minY && y < other.maxY);
  return hasCornerIn(a, b) || hasCornerIn(b, a);
}

export class Answers {
  readonly readout = new Readout(
    "Shapes",
    "graze2d",
    "Tutorials' corner test",
    "Distance",
    "Contact",
    "Normal",
    "Cast",
  );

  constructor(private readonly stage: Stage) {}

  show(scene: Scene): void {
    const { items, motion } = scene;
    const selected = selectedOf(scene);
    const { nearest, struck } = partnersOf(scene);
    const colorOf = (item: Item): Color => (item === selected ? "first" : item === items[nearest] ? "second" : "solid");
    for (const item of items) this.#draw(item, STILL, colorOf(item), 0.25);
    this.#showRelation(selected, items[nearest]);
    this.#showMeasures(selected, items[nearest]);
    this.#showCast(selected, motion, items[struck]);
  }

  #draw(item: Item, offset: Vec2, color: Color, opacity: number): void {
    const { context } = this.stage;
    const { position, degrees } = poseOf(item);
    context.save();
    context.translate(position.x + offset.x, position.y + offset.y);
    context.rotate((degrees * Math.PI) / 180);
    const shape = localShape(item);
    this.stage.shape(shape, color, opacity, opacity === 0);
    if (shape instanceof Grid) shape.free();
    context.restore();
  }

  #showRelation(item: Item, other: Item): void {
    const { stage, readout } = this;
    const relation = placed(item).relation(placed(other));
    readout.show("Shapes", `${item.kind} and ${other.kind}`);
    readout.show("graze2d", relation, "good");
    const saysHit = cornerTest(placed(item).bounds, placed(other).bounds);
    const isWrong = relation !== "touching" && saysHit !== (relation === "overlapping");
    const verdict = `${saysHit ? "hit" : "miss"}${isWrong ? ": wrong!" : ""}`;
    readout.show("Tutorials' corner test", verdict, isWrong ? "bad" : "");
    if (!isWrong) return;
    // That test knows only the shapes' boxes, so show those where they differ from the shapes.
    for (const shape of [item, other].map(placed)) {
      if (!(shape instanceof Rect)) stage.shape(shape.bounds, "bad", 0, true);
    }
    const top = { x: stage.visible.center.x, y: stage.visible.minY + 24 * stage.pixel };
    stage.text(top, `The tutorials' corner test ${saysHit ? "sees a hit here" : "misses this overlap"}.`, "bad");
  }

  #showMeasures(item: Item, otherItem: Item): void {
    const { stage, readout } = this;
    const [shape, other] = [placed(item), placed(otherItem)];
    readout.show("Distance", shape.distance(other).toFixed(2));
    const nearest = shape.nearestPoints(other);
    if (nearest) stage.shape(new Segment(...nearest), "good", 0);
    nearest?.forEach((point) => stage.dot(point, "good", 3));

    const contact = shape.contact(other);
    readout.show("Contact", contact ? `depth ${contact.depth.toFixed(2)}` : "none");
    readout.show("Normal", contact ? `${contact.normal.x.toFixed(2)}, ${contact.normal.y.toFixed(2)}` : "none");
    if (!contact || contact.depth === 0) return;
    this.#draw(item, along(STILL, contact.normal, contact.depth), "good", 0);
    stage.arrow(item, along(item, contact.normal, contact.depth), "good");
    contact.points.forEach((point) => stage.dot(point, "good", 3));
  }

  #showCast(item: Item, motion: Vec2, other: Item): void {
    const { stage, readout } = this;
    const hit = placed(item).cast(motion, placed(other));
    stage.arrow(item, along(item, motion, 1), "faint");
    if (hit?.startedInside) return readout.show("Cast", "starts inside");
    readout.show("Cast", hit ? `hits ${other.kind} at ${hit.time.toFixed(2)}` : "no hit");
    this.#draw(item, along(STILL, motion, hit?.time ?? 1), "first", 0);
    if (hit) stage.arrow(hit.point, along(hit.point, hit.normal, 30 * stage.pixel), "bad");
  }
}
