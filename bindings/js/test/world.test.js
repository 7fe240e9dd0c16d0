import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import init, { Circle, Grid, lerpPose, Mover, Rect, Segment, World } from "graze2d";

const v = (x, y) => ({ x, y });
const WALK = Mover.platformer(v(0, -1));
await init();

function near(actual, x, y) {
  assert.ok(Math.hypot(actual.x - x, actual.y - y) < 1e-4, JSON.stringify(actual));
}

/** Bodies have no public fields to compare but these. */
const indices = (bodies) => bodies.map((body) => body.index);

function level() {
  const world = new World();
  const floor = world.add(new Rect(-100, 0, 200, 16), { fixed: true, data: "floor" });
  const hero = world.add(new Rect(0, -24, 12, 24), { position: v(0, -50), data: "hero" });
  return { world, floor, hero };
}

test("a hero lands on the floor", () => {
  const { world, floor, hero } = level();
  assert.equal(hero.previewMove(v(3, 900), WALK).onFloor, true);
  near(hero.position, 0, -50);
  const moved = hero.move(v(3, 900), WALK);
  near(moved.position, 3, 0);
  near(moved.velocity(v(3, 900)), 3, 0);
  assert.equal(moved.floor.body, floor);
  assert.equal(moved.wall, null);
  assert.deepEqual(world.pairs(), [{ a: floor, b: hero, relation: "touching" }]);
  assert.throws(() => (hero.position.x += 1), TypeError);
  assert.throws(() => hero.move(v(1, 0), Mover.bounce({ restitution: 2 })), /`restitution`/);
});

test("properties are read as they were set", () => {
  const { world, floor, hero } = level();
  const values = {
    position: v(1, 2),
    degrees: 450,
    shape: new Circle(v(3, 0), 1),
    layers: 6,
    mask: 5,
    sensor: true,
    parent: floor,
  };
  Object.assign(hero, values);
  for (const name in values) assert.deepEqual(hero[name], values[name]);
  assert.deepEqual([hero.placedShape, hero.bounds], [new Circle(v(1, 5), 1), new Rect(0, 4, 2, 2)]);
  Object.assign(hero, { oneWay: v(2, 0), mask: ~1, parent: null });
  near(hero.oneWay, 0, 1);
  assert.deepEqual([hero.mask, hero.parent, hero.fixed, floor.fixed], [0xffff_fffe, null, false, true]);
  assert.deepEqual([world.size, indices([...world]), world.bodyAt(1).data], [2, [0, 1], "hero"]);
});

test("every query takes the same filter", () => {
  const world = new World();
  const [a, b, c] = world.addAll(
    [1, 2, 3, 4].map((x) => ({ shape: new Rect(x, -1, 50, 2), layers: 1 << x, sensor: x === 1 })),
  );
  const [dot, start, end] = [new Circle(v(0, 0), 0.5), v(0, 0), v(9, 0)];
  for (const [filter, kept] of [
    [undefined, [0, 1, 2, 3]],
    [{ layers: ~4 }, [0, 2, 3]],
    [{ sensors: false, layers: 6 }, [1]],
    [{ without: a }, [1, 2, 3]],
    [{ without: new Set([c, b, a]) }, [3]],
    [{ accept: (body) => body.bounds.x > 2 }, [2, 3]],
  ]) {
    for (const hits of [world.raycastAll(start, end, filter), world.castAll(dot, end, filter)]) {
      assert.deepEqual(indices(hits.map((hit) => hit.body)), kept);
    }
    for (const hit of [
      world.raycast(start, end, filter),
      world.cast(dot, end, filter),
      world.nearest(start, 9, filter),
    ]) {
      assert.equal(hit.body.index, kept[0]);
    }
    for (const query of ["atPoint", "overlapping", "intersecting"])
      assert.deepEqual(indices(world[query](end, filter)).sort(), kept);
  }
  assert.equal(world.castTurning(new Rect(0, 0, 2.5, 0.1), { degrees: -90 }, {}, { without: a }).body, b);
  assert.throws(() => world.atPoint(end, { layer: 1 }), /no option `layer`/);
});

test("a removed body keeps its data, and is the same object in the event that ends its overlap", () => {
  const { world, floor, hero } = level();
  hero.position = v(0, 5);
  assert.deepEqual(world.events(), [{ kind: "began", a: floor, b: hero }]);
  world.remove(hero);
  const newcomer = world.add(v(0, 5));
  const [ended, began] = world.events();
  assert.ok(ended.kind === "ended" && ended.b === hero && began.b === newcomer);
  assert.deepEqual([hero.alive, hero.data, newcomer.index], [false, "hero", hero.index]);
  for (const call of [() => hero.position, () => hero.move(v(1, 0)), () => hero.remove()])
    assert.throws(call, /removed/);
  assert.throws(() => new World().remove(floor), /another world/);
});

test("a callback chooses the response, and may ask questions", () => {
  for (const [answer, x, y] of [
    [undefined, 0, 0],
    ["bounce", 0, -50],
    ["ignore", 0, 50],
    [v(3, -4), 30, -40],
  ]) {
    const { world, hero } = level();
    const seen = [];
    const moved = hero.move(v(0, 100), Mover.slide(), (hit) => {
      seen.push(hit.body.data, hit.time, world.atPoint(v(0, 8)).length);
      return answer;
    });
    near(moved.position, x, y);
    assert.deepEqual(seen, ["floor", 0.5, 1]);
  }
});

test("a callback that throws or meddles changes nothing", () => {
  const { world, floor, hero } = level();
  const ground = world.add(new Grid(2, 2, v(1, 1)), { position: v(500, 0), fixed: true });
  const before = world.toBytes();
  const faults = [
    [() => assert.fail("mine"), /mine/],
    [() => floor.remove(), /callback/],
    [() => world.free(), /callback/],
  ];
  for (const [callback, words] of faults) {
    assert.throws(() => hero.move(v(0, 100), WALK, callback), words);
    assert.throws(() => world.raycast(v(0, -9), v(0, 9), { accept: callback }), words);
    assert.throws(() => world.atPoint(v(0, 9), { accept: callback }), words);
    assert.throws(() => ground.fillTiles(ground.bounds, callback), words);
    assert.deepEqual(world.toBytes(), before);
  }
  assert.throws(() => hero.move(v(0, 100), WALK, () => true), /`respond` gave true/);
  assert.equal(hero.move(v(0, 100), WALK).onFloor, true);
});

test("platforms, crates and crowds", () => {
  const { world, floor, hero } = level();
  hero.move(v(0, 99), WALK);
  const [{ body, moved }] = floor.movePlatform(v(5, -2), WALK);
  assert.equal(body, hero);
  near(moved.carried, 5, -2);
  const crate = world.add(new Rect(0, -8, 8, 8), { position: v(20, -2), layers: 2 });
  assert.equal(hero.move(v(10, 1), WALK.with({ pushes: 2 })).pushed.body, crate);
  near(crate.position, 27, -2);
  assert.deepEqual(world.pushed(), [crate]);
  assert.deepEqual(
    [hero.fits(), hero.fits({ shape: new Rect(0, -24, 20, 24) }), hero.fits({ position: v(0, 5) })],
    [true, false, false],
  );
  near(hero.freeSpot(v(-50, 3)), -50, -2);
  const [a, b] = world.addMany(new Circle(v(0, 0), 2), [0, -90, 2, -90], { layers: 4 });
  world.separate({ layers: 4 });
  assert.ok(Math.abs(b.position.x - a.position.x - 4) < 0.2);
});

test("a grid is edited through its body", () => {
  const world = new World();
  const ground = world.add(
    Grid.fromRows(
      [
        [1, 1, 1],
        [1, 3, 1],
      ],
      v(10, 10),
    ),
    { position: v(100, 0), fixed: true },
  );
  ground.fillTiles(new Rect(111, 0, 2, 20), (_, tile) => (tile === 3 ? 3 : 0));
  assert.equal(ground.getTile(ground.cellOf(world.raycast(v(115, -5), v(115, 50)).part)), 3);
  ground.setTile({ column: 0, row: 0 }, 0);
  assert.deepEqual([...ground.parts(new Rect(100, 1, 30, 2))], [2]);
  near(ground.slopeNormal(v(105, 10), 8), 0, -1);
});

test("calls on arrays give what single calls give, or change nothing", () => {
  const { world } = level();
  const numbers = (scale) => Float32Array.from({ length: 80 }, (_, at) => scale * Math.sin(at * at));
  const bodies = world.addMany(new Circle(v(0, -12), 2), numbers(9));
  const twin = World.fromBytes(world.toBytes());
  const { indices: found, normals, depths } = world.contactArrays();
  const rows = [...depths].map((depth, at) => [
    found[2 * at],
    found[2 * at + 1],
    v(normals[2 * at], normals[2 * at + 1]),
    depth,
  ]);
  assert.ok(rows.length > 9);
  assert.deepEqual(
    rows,
    twin.contacts().map(({ a, b, normal, depth }) => [a.index, b.index, normal, depth]),
  );

  const motions = numbers(30);
  const moves = world.moveMany(bodies, motions, WALK);
  bodies.forEach((body, at) => {
    const vectorIn = (array) => v(array[2 * at], array[2 * at + 1]);
    const moved = twin.bodyAt(body.index).move(vectorIn(motions), WALK);
    assert.deepEqual(
      [vectorIn(moves.positions), vectorIn(moves.motions)],
      [moved.position, moved.velocity(vectorIn(motions))],
    );
    for (const flag of ["onFloor", "onWall", "onCeiling", "crushed"])
      assert.equal(moves[flag][at], Number(moved[flag]));
  });
  world.setPositions(bodies, motions);
  assert.deepEqual(world.positions(bodies), motions);

  const thin = world.add(v(0, 0));
  const before = world.toBytes();
  assert.throws(() => world.moveMany([bodies[0], thin], [1, 0, 1, 0]), /item 1 of `bodies`: only a body with area/);
  assert.throws(() => world.setPositions([thin, thin], [1, 0, NaN, 0]), /item 1 of `positions`/);
  assert.throws(() => world.setPositions([thin, twin.bodyAt(0)], [1, 0, 1, 0]), /item 1 of `bodies`/);
  assert.throws(() => world.setPositions([thin], [1]), /must have 2 numbers/);
  assert.throws(() => world.addAll([{ shape: v(0, 0) }, { shape: v(0, 0), oneWay: v(0, 0) }]), /must not be zero/);
  assert.deepEqual(world.toBytes(), before);
});

test("restoring brings back the same bodies with their data, and drops later ones", () => {
  const { world, floor, hero } = level();
  const snapshot = world.snapshot();
  const later = world.add(v(0, 0));
  floor.remove();
  Object.assign(hero, { position: v(9, 9), data: "ghost" });
  world.restore(snapshot);
  const next = world.add(v(1, 1));
  assert.deepEqual(
    [hero.position, hero.data, floor.alive, later.alive, next.index],
    [v(0, -50), "hero", true, false, later.index],
  );
  assert.throws(() => new World().restore(snapshot), /another world/);
  snapshot.free();
  assert.throws(() => world.restore(snapshot), /freed/);
  world.free();
  assert.throws(() => world.size, /freed/);
});

test("a world of format 2, as Python saved it, still opens", () => {
  const bytes = readFileSync(new URL("saved-v2.bin", import.meta.url));
  const [floor, hero] = World.fromBytes(bytes);
  assert.deepEqual([floor.shape, hero.position, hero.degrees], [new Rect(-100, 0, 200, 16), v(3, 0), 360]);
  assert.throws(() => World.fromBytes(bytes.subarray(1)), /damaged/);
});

test("a world of format 3 still opens, with a hero that has shrunk to 12 px and keeps its floor", () => {
  const world = World.fromBytes(readFileSync(new URL("saved-v3.bin", import.meta.url)));
  const [, hero] = world;
  // A bullet has flown through a mirrored wall, whose first tile is on a layer that it does not meet.
  assert.equal(Math.round(100 * world.crossings()[0].hit.time), 65);
  assert.deepEqual(hero.move(v(0, 0), WALK).position, v(3, -6));
});

test("a move keeps its hits, whatever happens before they are read", () => {
  const { world, floor, hero } = level();
  const wall = world.add(new Rect(20, -99, 4, 99), { fixed: true });
  const coin = world.add(new Circle(v(6, -40), 1), { sensor: true });
  const moved = hero.move(v(10, 100), WALK);
  world.removeMany([coin, wall, coin]);
  world.addMany(new Circle(v(0, 0), 1), [0, -200, 0, -300]);
  hero.move(v(-50, -50));
  assert.deepEqual(
    [moved.wall.normal, moved.floor.normal, moved.ceiling, moved.carried],
    [v(-1, 0), v(0, -1), null, v(0, 0)],
  );
  assert.ok(moved.wall.body === wall && moved.hit.body === floor && moved.sensor.body === coin && !coin.alive);
  assert.equal(moved.floor, moved.floor);
  assert.equal(moved.hit.time, 0.5);
  assert.throws(() => world.removeMany([hero, coin]), /item 1 of `bodies`/);
  assert.ok(hero.alive);
});

test("getters and callbacks of the game may call the library in the middle of a call", () => {
  const { world, floor, hero } = level();
  const meddle = (value) => (world.raycastAll(v(5, -99), v(5, 99), { without: hero }), value);
  const sky = {
    get x() {
      return meddle(50);
    },
    get y() {
      return meddle(-8);
    },
  };
  assert.deepEqual(world.raycast(sky, v(50, 8)).point, v(50, 0));
  assert.deepEqual(indices(world.overlapping(new Rect(-9, -99, 99, 199), { accept: meddle })), indices([floor, hero]));
  assert.deepEqual(hero.move(v(0, 100), Mover.bounce(), () => meddle(v(1, 0))).position, v(50, 0));
  const ground = world.add(new Grid(2, 1, v(1, 1)));
  ground.fillTiles(ground.bounds, ({ column }) => meddle(column + 1));
  assert.deepEqual([...ground.shape.tiles()], [1, 2]);
  assert.deepEqual(ground.cells(new Rect(1, 0, 5, 5)), [{ column: 1, row: 0 }]);
});

test("any number of bodies is left out, but a swing refuses a fifth", () => {
  const world = new World();
  const row = world.addMany(
    new Circle(v(0, 0), 2),
    [1, 2, 3, 4, 5, 6, 7, 8].flatMap((at) => [0, 10 * at]),
  );
  for (let count = 1; count < 7; count++) {
    const without = row.slice(0, count);
    assert.equal(world.raycast(v(0, 0), v(0, 99), { without }).body, row[count]);
    assert.deepEqual(indices(world.overlapping(new Rect(-1, 0, 2, 99), { without })), indices(row.slice(count)));
  }
  const swing = [new Segment(v(0, 0), v(90, 0)), {}, { degrees: 90 }];
  const hit = world.castTurning(...swing, { without: row.slice(0, 4) });
  // The sword touches the circle of radius 2 at a distance of 50: acos(2 / 50).
  assert.ok(hit.body === row[4] && Math.abs(lerpPose({}, { degrees: 90 }, hit.time).degrees - 87.7076) < 0.001);
  assert.throws(() => world.castTurning(...swing, { without: row.slice(0, 5) }), /`without` holds at most four bodies/);
  assert.throws(() => world.castTurning(...swing, { accept: () => true }), /`accept`/);
});

test("a world is copied, drawn and written, and its bodies are turned in one call", () => {
  const { world, floor, hero } = level();
  const twin = world.copy();
  world.setPositions([floor, hero], [0, 1, 2, 3], [90, 370]);
  assert.deepEqual([floor.degrees, hero.degrees, hero.position], [90, 370, v(2, 3)]);
  assert.throws(() => world.setPositions([floor, hero], [0, 0, 0, 0], [0, NaN]), /item 1 of `degrees`/);
  assert.deepEqual([floor.degrees, twin.bodyAt(1).position, twin.bodyAt(1).data], [90, v(0, -50), "hero"]);
  assert.deepEqual(JSON.parse(twin.toScene((body) => body.data)).shapes[1], {
    name: "hero",
    rect: { x: 0, y: -74, w: 12, h: 24 },
  });
  assert.match(
    twin.toSvg((body) => `<${body.data}>`),
    /^<svg[^]*&lt;hero&gt;/m,
  );
});
