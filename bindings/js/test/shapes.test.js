import assert from "node:assert/strict";
import test from "node:test";
import init, {
  Capsule,
  Circle,
  Compound,
  Grid,
  Mover,
  Outline,
  pairs,
  PixelMask,
  Point,
  Polygon,
  Rect,
  Segment,
  Shape,
} from "graze2d";

const v = (x, y) => ({ x, y });
const early = new Rect(0, 0, 10, 10);
assert.throws(() => early.overlaps(early), /await init\(\)/);
await assert.rejects(init("missing.wasm"), /missing.wasm/);
await Promise.all([init(), init()]);

/** Without the sign of zero. */
const plain = (value) => JSON.parse(JSON.stringify(value));
const square = [v(0, 0), v(9, 0), v(9, 9), v(0, 9)];

test("touching is not overlapping", () => {
  const others = [new Rect(9, 0, 5, 5), new Circle(v(15, 5), 5), v(11, 0)];
  const answers = others.map((other) => [early.relation(other), early.overlaps(other), early.intersects(other)]);
  assert.deepEqual(answers, [
    ["overlapping", true, true],
    ["touching", false, true],
    ["apart", false, false],
  ]);
  assert.deepEqual([early.containsPoint(v(10, 10)), early.containsPoint(v(10, 11))], [true, false]);
});

test("measures are the hand-worked ones", () => {
  const [ball, wall] = [new Circle(v(0, 0), 8), new Rect(258, -50, 1, 100)];
  assert.equal(ball.distance(wall), 250);
  assert.deepEqual(plain(ball.nearestPoints(wall)), [v(8, 0), v(258, 0)]);
  const { time, point, normal, startedInside } = ball.cast(v(1000, 0), wall);
  assert.deepEqual(plain([time, point, normal, startedInside]), [0.25, v(258, 0), v(-1, 0), false]);
  assert.equal(ball.cast(v(500, 0), wall, v(-500, 0)).time, 0.25);
  assert.equal(wall.intersects(wall.raycast(v(0, 0), v(516, 0)).outside), false);
  const contact = new Rect(0, 0, 4, 4).contact(new Rect(3, -9, 20, 20));
  assert.deepEqual(plain([contact.normal, contact.depth, contact.points.length]), [v(-1, 0), 1, 2]);
  assert.deepEqual(
    plain(new Rect(0, 0, 4, 2).placed({ position: v(10, 0), degrees: 90 })),
    plain(new Rect(8, 0, 2, 4)),
  );
});

test("a rect is its corners, rounded as in Rust", () => {
  assert.deepEqual(Rect.fromCenter(v(2, 1), v(4, 2)), new Rect(4, 2, -4, -2));
  assert.equal(new Rect(0.1, 0, 0.2, 1).maxX, Math.fround(Math.fround(0.1) + Math.fround(0.2)));
  assert.equal(new Rect(3e38, 0, 3e38, 1).maxX, 3.4028234663852886e38);
  assert.equal(Rect.fromCorners(v(-1e9, 0), v(0.5, 1)).bounds.maxX, 0.5);
});

test("every kind of shape survives its bytes", () => {
  const round = Array.from({ length: 40 }, (_, at) => v(9 * Math.cos(at), 9 * Math.sin(at)));
  const shapes = [
    new Point(v(1, 2)),
    new Segment(v(0, 0), v(3, 4)),
    early,
    new Circle(v(1, 2), 3),
    new Capsule(v(0, 0), v(0, 4), 1),
    new Polygon(square),
    Polygon.convexHull(round),
    new Compound([early, v(20, 20)]),
    Compound.polyline(square),
    new Outline([square, [v(3, 3), v(6, 3), v(6, 6)]]),
    Grid.fromRows([[0, 1]], v(2, 3)),
  ];
  const facts = (it) => [it.constructor, { ...it, slot: null }, it.toBytes(), it.shapes, it.rings, it.isConvex];
  for (const shape of shapes) {
    assert.deepEqual(facts(Shape.fromBytes(shape.toBytes())), facts(shape));
    assert.equal(shape.translated(v(16, 0)).bounds.x, Math.fround(shape.bounds.x + 16));
  }
  assert.deepEqual([shapes[6].vertices.length, shapes[8].shapes.length, shapes[9].rings.length], [40, 3, 2]);
});

test("bad input throws an error that names its cause, and breaks nothing", () => {
  const grid = new Grid(2, 2, v(1, 1));
  const freed = new Compound([early]);
  freed.free();
  for (const [call, words] of [
    [() => new Circle(v(0, NaN), 1), /`center` must be finite/],
    [() => new Circle([0, 0], 1), /`center` must be { x, y }/],
    [() => new Circle(v(0, 0), -1), /`radius` must not be negative/],
    [() => new Rect(0, 0, "1", 1), /`width` must be a number/],
    [() => new Rect(0, 0, 1e39, 1), /`width` must be finite/],
    [() => new Polygon([v(0, 0), v(2, 2), v(2, 0), v(0, 2)]), /edges 0 and 2 meet/],
    [() => new Polygon([v(0, 0), null]), /`vertices\[1\]`/],
    [() => new Outline([square, square]), /rings 0 and 1/],
    [() => early.overlaps(), /`other` must be a shape/],
    [() => early.overlaps({ x: 0, y: 0, w: 1, h: 1 }), /It has { x, y, w, h }/],
    [() => early.placed({ angle: 1 }), /no option `angle`/],
    [() => early.overlaps(freed), /freed/],
    [() => Shape.fromBytes(early.toBytes().subarray(1)), /damaged/],
    [() => new Grid(60_000, 60_000, v(1, 1)), /too large/],
    [() => grid.get({ column: 2, row: 0 }), /outside the grid/],
    [() => grid.set({ column: 0, row: 0 }, 70_000), /`tile`/],
    [() => grid.define(1, { shape: grid }), /a grid cannot be/],
    [() => Grid.fromRows([[1, 1], [1]], v(1, 1)), /row 1/],
    [() => PixelMask.fromImageData({ width: 2, height: 2, data: new Uint8Array(3) }), /4 × width × height/],
    [() => Mover.slide({ step: 3 }), /no option `step`/],
    [() => pairs([0, 0, 1]), /4 numbers for each/],
    [() => pairs([0, 0, 1, 1], [0, 0, 1, 1, 5, 5, 1, 1]), /item 1 of `others`/],
  ]) {
    assert.throws(call, (error) => error instanceof Error && words.test(error.message), String(call));
  }
  assert.equal(early.overlaps(early), true);
});

test("a grid is edited by cell and by shape", () => {
  const grid = Grid.fromRows(
    [
      [0, 0, 2],
      [1, 1, 1],
    ],
    v(10, 10),
  );
  grid.define(2, { shape: new Polygon([v(0, 10), v(10, 0), v(10, 10)]) });
  const hit = grid.raycast(v(25, 0), v(25, 20));
  assert.deepEqual([hit.point, grid.cellOf(hit.part)], [v(25, 5), { column: 2, row: 0 }]);
  assert.deepEqual(grid.cellBounds(grid.cellAt(v(15, 15))), new Rect(10, 10, 10, 10));
  assert.throws(() => grid.fill(grid.bounds, ({ column }) => 1 - column), /`tile`/);
  grid.fill(new Rect(0, 11, 30, 1), ({ column }, tile) => (column === 1 ? tile : 0));
  assert.deepEqual([...grid.tiles()], [0, 0, 2, 0, 1, 0]);
});

let seed = 1;
const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;

test("masks agree with a loop over pixels", () => {
  const [ours, theirs] = [
    [70, 9],
    [80, 5],
  ].map(([width, height]) => {
    const data = Uint8ClampedArray.from({ length: 4 * width * height }, () => 127 + (random(15) === 0));
    const isSet = (x, y) => x >= 0 && x < width && data[4 * (y * width + x) + 3] > 127;
    return { isSet, mask: PixelMask.fromImageData({ width, height, data }) };
  });
  const pixels = Array.from({ length: 630 }, (_, at) => v(at % 70, Math.floor(at / 70)));
  for (let round = 0; round < 200; round++) {
    const offset = v(random(150) - 80, random(14) - 5);
    const shared = pixels.filter(({ x, y }) => ours.isSet(x, y) && theirs.isSet(x - offset.x, y - offset.y));
    const answers = ["overlaps", "overlapArea", "firstOverlap"].map((call) => ours.mask[call](theirs.mask, offset));
    assert.deepEqual(answers, [shared.length > 0, shared.length, shared[0] ?? null]);
  }
  const [flipped, turned, outline] = [ours.mask.flipped({ x: true }), ours.mask.rotated(90), ours.mask.outline()];
  const tiles = Grid.fromPixels(ours.mask, v(1, 1)).tiles();
  pixels.forEach(({ x, y }, at) => {
    const seen = [
      flipped.get(v(69 - x, y)),
      turned.get(v(8 - y, x)),
      outline.containsPoint(v(x + 0.5, y + 0.5)),
      tiles[at] === 1,
    ];
    assert.deepEqual(seen, Array(4).fill(ours.isSet(x, y)));
  });
});

test("pairs are those of brute force", () => {
  const boxes = Array.from({ length: 600 }, () => [random(200), random(200)]).map(([x, y]) => [
    x,
    y,
    x + random(12),
    y + random(12),
  ]);
  const meet = (a, b) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
  const all = boxes.flatMap((a, i) => boxes.flatMap((b, j) => (meet(a, b) ? [[i, j]] : [])));
  const listed = (found) =>
    Array.from({ length: found.length / 2 }, (_, at) => [found[2 * at], found[2 * at + 1]]).sort();
  assert.deepEqual(listed(pairs(new Float32Array(boxes.flat()))), all.filter(([i, j]) => i < j).sort());
  assert.deepEqual(
    listed(pairs(boxes.flat(), new Float64Array(boxes.slice(0, 50).flat()))),
    all.filter(([, j]) => j < 50).sort(),
  );
});

test("rects are joined, cut and clip segments", () => {
  const corners = (rect) => rect && [rect.minX, rect.minY, rect.maxX, rect.maxY];
  assert.deepEqual(corners(early.union(new Circle(v(20, 0), 2))), [0, -2, 22, 10]);
  assert.deepEqual(corners(early.intersection({ x: 4, y: -4, width: 10, height: 5 })), [4, 0, 10, 1]);
  assert.equal(early.intersection(new Rect(11, 0, 1, 1)), null);
  assert.deepEqual(early.clipSegment(new Segment(v(20, 5), v(0, 0))), new Segment(v(10, 2.5), v(0, 0)));
  assert.throws(() => early.intersection(new Circle(v(0, 0), 1)), /`other` must be a rect/);
});

test("a plain object is the shape that its fields say, and never a point by mistake", () => {
  const box = new Rect(40, 40, 20, 20);
  const triangle = [v(0, 0), v(90, 0), v(0, 90)];
  const hits = [
    { x: 0, y: 0, width: 50, height: 50 },
    { x: 30, y: 50, radius: 20 },
    { points: triangle },
    { points: [0, 0, 90, 0, 0, 90] },
    v(50, 50),
  ];
  for (const shape of hits) assert.equal(box.overlaps(shape), true);
  for (const more of [
    { w: 50, h: 50 },
    { r: 20 },
    { halfWidth: 25, halfHeight: 25 },
    { size: 9 },
    { x2: 9, y2: 9 },
    { width: 9, height: 9, rotation: 1 },
    { width: 9 },
  ]) {
    assert.throws(() => box.overlaps({ x: 0, y: 0, ...more }), TypeError);
  }
  assert.throws(() => box.overlaps({ points: [0, 0, 90, 0, 0] }), /other.points\[2\]/);
});
