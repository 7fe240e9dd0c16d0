// Races the package against its peers on identical work, checks their answers, and prints a table.
import assert from "node:assert/strict";
import boxIntersect from "box-intersect";
import { System } from "check2d";
import Flatbush from "flatbush";
import init, { Circle, pairs, World } from "graze2d";

await init();
let seed = 1;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

/**
 * Each contender gives a total, which must agree, but for our depths being rounded up to 32 bits.
 * Its time is the fastest of several rounds, in which they take turns.
 */
function race(name, target, units, ours, peers) {
  const contenders = [["graze2d", ours], ...Object.entries(peers)].map(([who, work]) => ({
    who,
    work,
    best: Infinity,
  }));
  for (let round = 0; round < 7; round++) {
    const totals = contenders.map((contender) => {
      const start = performance.now();
      const total = contender.work();
      contender.best = Math.min(contender.best, (performance.now() - start) / units);
      return total;
    });
    for (const total of totals) assert.ok(Math.abs(total / totals[0] - 1) < 1e-4, `the contenders disagree: ${totals}`);
  }
  const [{ best }, ...others] = contenders;
  const [peer] = others.sort((a, b) => a.best - b.best);
  // From 999.5 µs, three digits round up to a millisecond.
  const time = (ms) => (ms < 0.9995 ? `${(1000 * ms).toPrecision(3)} µs` : `${ms.toPrecision(3)} ms`);
  const lead = peer.best / best;
  console.log(`| ${name} | ${time(best)} | ${peer.who}, ${time(peer.best)} | ${lead.toFixed(1)}× |`);
  if (lead < target) console.error(`missed: ${name}, for ${target}×`);
}

function pairRace(count, target) {
  const side = 14 * Math.sqrt(count);
  const box = (x, y) => [x, y, x + 5 + 10 * random(), y + 5 + 10 * random()].map(Math.fround);
  // Many scenes, so that the branch predictor cannot learn one.
  const scenes = Array.from({ length: 100_000 / count }, () =>
    Array.from({ length: count }, () => box(side * random(), side * random())),
  );
  const flat = scenes.map((boxes) => new Float32Array(boxes.flat()));
  const sum = (all, find) => () => all.reduce((total, scene) => total + find(scene), 0);
  race(
    `All pairs of ${count.toLocaleString("en")} boxes`,
    target,
    scenes.length,
    sum(flat, (boxes) => pairs(boxes).length / 2),
    {
      "box-intersect": sum(scenes, (boxes) => {
        let found = 0;
        boxIntersect(boxes, () => void found++);
        return found;
      }),
      flatbush: sum(scenes, (boxes) => {
        const index = new Flatbush(boxes.length, 8, Float32Array);
        for (const [left, top, right, bottom] of boxes) index.add(left, top, right, bottom);
        index.finish();
        let found = 0;
        boxes.forEach(([left, top, right, bottom], at) =>
          index.search(left, top, right, bottom, (other) => void (other > at && found++)),
        );
        return found;
      }),
    },
  );
}

function circleRace() {
  const start = Float32Array.from({ length: 10_000 }, () => 1400 * random());
  const speeds = start.map(() => 2 * random() - 1);
  const frames = Array.from({ length: 30 }, (_, frame) => start.map((at, index) => at + frame * speeds[index]));
  const world = new World();
  const bodies = world.addMany(new Circle({ x: 0, y: 0 }, 5), start);
  const system = new System();
  const circles = bodies.map((body) => system.createCircle({ ...body.position }, 5, { padding: 2 }));
  const play = (step) => () => frames.reduce((depth, frame) => depth + step(frame), 0);
  const theirs = play((frame) => {
    circles.forEach((circle, at) => circle.setPosition(frame[2 * at], frame[2 * at + 1]));
    let depth = 0;
    // It reports each pair twice.
    system.checkAll((response) => void (depth += response.overlap / 2));
    return depth;
  });
  const byArrays = play((frame) => {
    world.setPositions(bodies, frame);
    return world.contactArrays().depths.reduce((total, depth) => total + depth, 0);
  });
  const byObjects = play((frame) => {
    bodies.forEach((body, at) => (body.position = { x: frame[2 * at], y: frame[2 * at + 1] }));
    return world.contacts().reduce((total, { depth }) => total + depth, 0);
  });
  race("A frame of 5,000 circles, by arrays", 8, frames.length, byArrays, { check2d: theirs });
  race("The same, by objects", 8, frames.length, byObjects, { check2d: theirs });
}

console.log("| Race | graze2d | Best peer | Lead |\n| --- | ---: | --- | ---: |");
pairRace(1000, 8);
pairRace(10_000, 20);
pairRace(100_000, 20);
circleRace();
