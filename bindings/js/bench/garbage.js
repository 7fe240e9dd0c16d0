// Prints the time and the garbage of the calls that a game makes for each body. The young generation must be large enough to hold
// a round's garbage, as `npm run bench` has it.
import { getHeapStatistics } from "node:v8";
import init, { Circle, Mover, Rect, World } from "graze2d";

await init();
const CALLS = 20_000;
const world = new World();
world.add(new Rect(-1e4, 0, 2e4, 16), { fixed: true });
const hero = world.add(new Rect(0, -24, 12, 24));
const walker = Mover.platformer({ x: 0, y: -1 });
const blast = new Circle({ x: 1, y: 1 }, 3);
const [step, sky, earth] = [
  { x: 0.01, y: 1 },
  { x: 0, y: -50 },
  { x: 0, y: 50 },
];

const calls = {
  "Reading a position": () => hero.position,
  "A platformer's move on the ground": () => hero.move(step, walker),
  "A ray that hits": () => world.raycast(sky, earth),
  "A region with one body": () => world.overlapping(blast),
};

console.log("\n| Call | Time | Garbage |\n| --- | ---: | ---: |");
for (const [name, call] of Object.entries(calls)) {
  const rounds = Array.from({ length: 7 }, () => {
    globalThis.gc();
    const [heap, start] = [getHeapStatistics().used_heap_size, performance.now()];
    for (let count = 0; count < CALLS; count++) globalThis.kept = call();
    return { ns: 1e6 * (performance.now() - start), bytes: getHeapStatistics().used_heap_size - heap };
  });
  const least = (key) => Math.round(Math.min(...rounds.map((round) => round[key])) / CALLS);
  console.log(`| ${name} | ${least("ns")} ns | ${least("bytes")} B |`);
}
