import assert from "node:assert/strict";
import test from "node:test";
import init, {
  Circle,
  Grid,
  inversePose,
  Mover,
  multiplyPoses,
  PixelMask,
  Polygon,
  Rect,
  transformPoint,
  World,
} from "graze2d";

const v = (x, y) => ({ x, y });
const [WALKERS, LIGHT] = [1, 2];
await init();

function near(actual, expected) {
  assert.ok(Math.abs(actual - expected) < 0.01, String(actual));
}

function knightIn(world) {
  const knight = world.add(new Rect(-6, 0, 12, 24), { position: v(100, 0) });
  const hurtbox = world.add(new Rect(-7, 0, 14, 24), { position: v(100, 0), sensor: true });
  const sword = world.add(new Rect(0, 0, 20, 2), { sensor: true });
  hurtbox.parent = sword.parent = knight;
  sword.localPose = { position: v(6, 12) };
  return { knight, hurtbox, sword };
}

test("shapes are scaled and poses are multiplied", () => {
  assert.deepEqual(new Rect(8, 0, 4, 4).scaled(v(-2, 2)), new Rect(-24, 0, 8, 8));
  assert.deepEqual(Polygon.ellipse(v(1, 0), v(6, 2)).bounds, new Rect(-5, -2, 12, 4));
  assert.deepEqual(Polygon.sector(v(0, 1), 9, v(1, 0), 180).bounds, new Rect(0, -8, 9, 18));
  const block = PixelMask.fromImageData({ width: 2, height: 1, data: Uint8Array.of(0, 0, 0, 255, 0, 0, 0, 0) }).scaled(
    6,
    2,
  );
  assert.equal(block.overlapArea(block, v(0, 0)), 6);
  const tank = { position: v(100, 50), degrees: 90 };
  assert.deepEqual(multiplyPoses(tank, { position: v(4, 0), degrees: 10 }), { position: v(100, 54), degrees: 100 });
  assert.deepEqual(transformPoint(inversePose(tank), v(99, 64)), v(14, 1));
});

test("a knight faces left and never hits himself", () => {
  const world = new World();
  const { knight, hurtbox, sword } = knightIn(world);
  knight.mirror();
  assert.deepEqual([sword.bounds, sword.localPose.position, world.pairs()], [new Rect(74, 12, 20, 2), v(-6, 12), []]);
  assert.equal(world.raycast(v(0, 13), v(200, 13), { without: sword }).body, hurtbox);
  assert.equal(world.raycast(v(0, 13), v(200, 13), { withoutFamily: sword }), null);
  const moved = world
    .add(new Circle(v(0, 0), 1), { position: v(100, 5) })
    .move(v(50, 0), Mover.stop({ withoutFamily: knight }));
  assert.deepEqual([moved.position, moved.sensor], [v(150, 5), null]);
  sword.localPose = { degrees: 90 };
  assert.deepEqual(sword.localPose, { position: v(-6, 12), degrees: 90 });
});

test("a mover does not leave out the body that has taken an id after a rollback", () => {
  const world = new World();
  const bullet = world.add(new Rect(0, 0, 1, 1));
  const snapshot = world.snapshot();
  const shot = Mover.stop({ withoutFamily: world.add(new Rect(10, 0, 1, 1)) });
  assert.equal(bullet.previewMove(v(50, 0), shot).position.x, 50);
  world.restore(snapshot);
  world.add(new Rect(10, 0, 1, 1));
  assert.equal(bullet.previewMove(v(50, 0), shot).position.x, 9);
});

test("a tank turns as far as it can, and a door waits for it", () => {
  const world = new World();
  world.add(new Rect(-99, -25, 198, 9), { fixed: true });
  const door = world.add(new Rect(-99, 16, 198, 9), { fixed: true });
  const tank = world.add(new Rect(-32, -8, 64, 16));
  const hits = world.castTurningAll(tank.shape, {}, { degrees: 90 }, { accept: (body) => body !== tank });
  // The corridor is 32 wide, and 64 sin a + 16 cos a = 32 at 14.98°.
  for (const degrees of [90 * hits[0].time, 90 * hits[1].time, 90 * tank.turnTo(90), tank.degrees])
    near(degrees, 14.98);
  assert.deepEqual([hits.length, tank.turnTo(360), tank.degrees], [2, 1, 360]);
  door.movePlatform(v(0, -30), Mover.slide({ crushes: false }));
  near(door.position.y, -16);
});

test("fast bodies cross, but teleports and shifts do not", () => {
  const world = new World();
  const bullet = world.add(new Circle(v(0, 0), 1), { position: v(-100, 0), swept: true });
  const bat = world.add(new Circle(v(0, 0), 4));
  bullet.position = v(100, 0);
  const [{ a, b, hit }, ...others] = world.crossings();
  assert.ok(a === bullet && b === bat && others.length === 0);
  near(200 * hit.time, 95);
  bullet.position = v(-50, 0);
  bullet.swept = true;
  world.shiftOrigin(v(-100, 0));
  assert.deepEqual([world.crossings(), bullet.position, bullet.swept, bat.swept], [[], v(50, 0), true, false]);
});

test("light passes a window and the back of a one-way wall", () => {
  const grid = Grid.fromRows([[0, 0, 2, 3, 1, 0]], v(10, 10));
  grid.define(9, { shape: new Rect(0, 0, 2, 10), layers: WALKERS });
  grid.define(2, grid.definition(9));
  grid.define(3, { oneWay: v(1, 0) });
  assert.deepEqual([grid.definition(0).empty, grid.definition(3).oneWay], [true, v(1, 0)]);
  const world = new World();
  world.add(grid, { fixed: true, layers: WALKERS | LIGHT });
  const parts = world.shapesIn(new Rect(0, 0, 35, 5)).map(({ part, shape }) => [part, shape]);
  assert.deepEqual(parts, [
    [2, new Rect(20, 0, 2, 10)],
    [3, new Rect(30, 0, 10, 10)],
  ]);
  const reach = (filter) =>
    Math.max(...world.visibleArea(v(5, 5), { x: 0, y: 0, width: 60, height: 10 }, filter).map(({ x }) => x));
  assert.deepEqual([{}, { layers: LIGHT }, { layers: LIGHT, heedingOneWay: true }].map(reach), [20, 30, 40]);
});

test("bad arguments are named", () => {
  const world = new World();
  const { knight, sword } = knightIn(world);
  const crowd = world.addMany(v(0, 0), new Float32Array(10));
  assert.throws(() => knight.shape.scaled(v(NaN, 1)), /`factors`/);
  assert.throws(() => knight.turnTo(Infinity), /`degrees`/);
  assert.throws(() => world.shiftOrigin(v(NaN, 0)), /`offset`/);
  assert.throws(() => world.raycast(v(0, 0), v(1, 1), { withoutFamily: crowd }), /four/);
  assert.throws(() => world.visibleArea(v(0, 0), new Rect(0, 0, 9, 9), { accept: Boolean }), /`accept`/);
  assert.throws(() => world.shapesIn(new Circle(v(0, 0), 1)), /`region`/);
  assert.throws(() => (sword.localPose = v(1, 1)), /no option `x`/);
  assert.throws(() => Mover.stop({ withoutFamily: 3 }), /`withoutFamily`/);
  assert.deepEqual([knight.position, sword.position], [v(100, 0), v(106, 12)]);
});
