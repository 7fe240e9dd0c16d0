// The game of crates/graze2d-binding/tests/replay.rs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { crc32 } from "node:zlib";
import init, { Capsule, Circle, Grid, Mover, Polygon, Rect, World } from "graze2d";

await init();
const v = (x, y) => ({ x, y });

test("a game gives the bits that it gives in Rust", () => {
  let state = 1;
  const random = () => ((state = (state * 75) % 65_537) % 256) / 256 - 0.5;
  const grid = new Grid(40, 4, v(0.7, 0.7));
  grid.define(2, { shape: new Polygon([v(0, 0.7), v(0.7, 0), v(0.7, 0.7)]) });
  grid.fill(new Rect(0, 0.8, 28, 2), 1);
  grid.set({ column: 20, row: 0 }, 2);
  const world = new World();
  const ground = world.add(grid, { position: v(-14, 3), fixed: true });
  world.add(new Rect(-6, 1.1, 4, 0.1), { oneWay: v(0, -1), fixed: true });
  const seesaw = world.add(new Rect(-2, -0.1, 4, 0.2), { position: v(4, 2), fixed: true });
  const shapes = [new Rect(-0.3, -0.4, 0.6, 0.8), new Circle(v(0, 0), 0.35), new Capsule(v(0, -0.2), v(0, 0.2), 0.3)];
  const walkers = Array.from({ length: 12 }, (_, index) => world.add(shapes[index % 3], { position: v(index - 6, 0) }));
  const mover = Mover.platformer(v(0, -1), { stepHeight: 0.2 });

  const numbers = [];
  for (let frame = 0; frame < 200; frame++) {
    seesaw.movePlatformTo({ degrees: 30 * random() }, mover);
    if (frame % 50 === 0) ground.fillTiles(new Circle(v(16 * random(), 3.5), 0.6), 0);
    for (const walker of walkers) {
      const motion = v(random(), random() + 0.25);
      const moved = walker.move(motion, mover);
      numbers.push(...Object.values(moved.position), ...Object.values(moved.velocity(motion)), moved.onFloor);
      const hit = world.raycast(moved.position, v(0, 9), { without: walker });
      if (hit) numbers.push(hit.body.index, hit.time, hit.normal.x, hit.outside.y, hit.part);
    }
    for (const { a, b, normal, depth } of world.contacts()) numbers.push(a.index, b.index, normal.x, depth);
  }
  const expected = readFileSync(new URL("../../../crates/graze2d-binding/tests/replay.crc", import.meta.url), "utf8");
  assert.equal(crc32(new Float32Array(numbers)), parseInt(expected, 16));
});
