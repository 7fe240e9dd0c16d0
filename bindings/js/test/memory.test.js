import assert from "node:assert/strict";
import test from "node:test";
import { setImmediate } from "node:timers/promises";
import init, { Circle, Compound, Grid, pairs, Rect, World } from "graze2d";
import start from "../wasm/core.js";

await init();
const { memory } = await start();
const v = (x, y) => ({ x, y });

test("a million short-lived shapes and hits take no memory, even if the collector never gets a turn", () => {
  const world = new World();
  world.add(new Rect(-99, 9, 200, 1), { fixed: true });
  const ball = world.add(new Circle(v(0, 0), 1));
  let hits = 0;
  const play = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      const box = new Rect(round % 7, 0, 2, 2).placed({ degrees: 30 });
      const bullet = world.add(box);
      const found = [world.cast(box, v(0, 99), { without: [ball, bullet] }), ball.previewMove(v(0, 99)).hit];
      bullet.remove();
      hits += found.filter(Boolean).length;
    }
    globalThis.gc();
    return [memory.buffer.byteLength, process.memoryUsage().heapUsed];
  };
  const [wasmBefore, heapBefore] = play(1000);
  const [wasmAfter, heapAfter] = play(500_000);
  assert.equal(hits, 1_002_000);
  assert.equal(wasmAfter, wasmBefore);
  assert.ok(heapAfter < heapBefore + 2e6);
});

test("the collector frees large shapes and worlds", async () => {
  const play = async (rounds) => {
    for (let round = 0; round < rounds; round++) {
      const grid = new Grid(500, 500, v(1, 1));
      grid.fill(grid.bounds, 1);
      new World().add(grid);
      new Compound(Array.from({ length: 500 }, (_, x) => new Circle(v(x, 0), 1)));
      globalThis.gc();
      await setImmediate();
    }
    return memory.buffer.byteLength;
  };
  // Leaks would take 25 MB.
  assert.ok((await play(10)) + 2e6 > (await play(50)));
});

test("arrays outlive a growth of the memory", () => {
  const found = pairs([0, 0, 1, 1, 1, 1, 2, 2]);
  const world = new World();
  const positions = world.positions(world.addMany(new Circle(v(0, 0), 1), [0, 0, 1.5, 0]));
  const { depths } = world.contactArrays();
  memory.grow(1);
  assert.deepEqual([...found, ...positions, ...depths], [0, 1, 0, 0, 1.5, 0, 0.5]);
});
