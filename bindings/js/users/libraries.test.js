// Each library's own test of a point says what its shape is.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import test from "node:test";
import init, { Point, World } from "graze2d";
import * as pixi7 from "pixi7-math";

// The whole of Phaser needs a browser, and its geometry does not.
const require = createRequire(import.meta.url);
const phaser = (path) => require(join(dirname(require.resolve("phaser/package.json")), "src", path));
const [Geom, Vector2] = [phaser("geom"), phaser("math/Vector2")];
// PixiJS 8 asks which browser this is.
globalThis.navigator ??= { userAgent: "" };
const pixi8 = await import("pixi.js");
await init();

for (const [name, library] of Object.entries({ Phaser: Geom, "PixiJS 7": pixi7, "PixiJS 8": pixi8 })) {
  test(`the rects, circles and polygons of ${name} convert`, () => {
    const corners = [0, 0, 20, 2, 8, 8, 3, 19];
    for (const shape of [
      new library.Rectangle(3, 4, 12, 9),
      new library.Circle(9, 8, 6),
      new library.Polygon(corners),
    ]) {
      for (let at = 0; at < 400; at++) {
        const [x, y] = [(at % 20) + 0.31, Math.floor(at / 20) + 0.43];
        assert.equal(new Point({ x, y }).intersects(shape), shape.contains(x, y));
      }
    }
  });
}

test("their vectors are points", () => {
  const points = [
    new Vector2(3, 4),
    new pixi7.Point(3, 4),
    new pixi8.Point(3, 4),
    new pixi8.Container({ x: 3, y: 4 }).position,
  ];
  for (const point of points) assert.deepEqual(new World().add(point).shape, new Point({ x: 3, y: 4 }));
});

test("their other shapes, and their sprites, are refused", () => {
  const line = Object.assign(new pixi8.Polygon(0, 0, 9, 0, 9, 9), { closePath: false });
  const others = [Geom, pixi7, pixi8].map((library) => new library.Ellipse(9, 9, 8, 4));
  others.push(
    new Geom.Line(0, 0, 9, 9),
    new Geom.Triangle(0, 0, 9, 0, 0, 9),
    new pixi8.Triangle(0, 0, 9, 0, 0, 9),
    line,
  );
  others.push(
    new pixi7.RoundedRectangle(0, 0, 9, 9, 2),
    new pixi8.RoundedRectangle(0, 0, 9, 9, 2),
    new pixi8.Container(),
  );
  for (const other of others) assert.throws(() => new World().add(other), TypeError, other.constructor.name);
});
