import assert from "node:assert/strict";
import test from "node:test";
import { Polygon, World } from "graze2d";
import { loadMap } from "graze2d/levels";

const v = (x, y) => ({ x, y });
const size = { tilewidth: 8, tileheight: 8 };
const grip = { name: "grip", type: "float", value: 0.5 };
const files = {
  "maps/café.tmj": JSON.stringify({
    ...{ orientation: "orthogonal", width: 3, height: 2, ...size },
    tilesets: [{ firstgid: 1, source: "../sets/t.tsj" }],
    layers: [
      { type: "tilelayer", name: "Walls", width: 3, height: 2, data: [0, 0, 2, 1, 1, 0], properties: [grip] },
      {
        type: "objectgroup",
        name: "Things",
        objects: [{ id: 7, name: "gold", type: "coin", x: 4, y: 0, width: 2, height: 2 }],
      },
    ],
  }),
  "sets/t.tsj": JSON.stringify({
    name: "t",
    tilecount: 2,
    ...size,
    tiles: [
      { id: 0, type: "wall", properties: [grip] },
      { id: 1, type: "ledge" },
    ],
  }),
};
const read = (path) => files[new URL(path, "file:///").pathname.slice(1)] ?? files[path] ?? assert.fail("no such file");

test("rules say what collides, and a hit leads back to its source", async () => {
  for (const grids of [false, true]) {
    const rules = { keep: "class=wall", sensor: ["class=coin"], oneWay: { "class=ledge": v(0, -1) }, grids };
    const map = await loadMap("maps/café.tmj", { ...rules, read: grids ? read : async (path) => read(path) });
    assert.deepEqual([map.size, map.tileSize, map.warnings], [v(24, 16), v(8, 8), []]);
    const world = new World();
    world.addAll(map.bodies, { position: v(100, 0) });
    const [coin, { body, part, point }] = world.raycastAll(v(105, -9), v(105, 99));
    assert.deepEqual(
      [coin.body.sensor, coin.body.fixed, coin.body.data.name, coin.body.data.id],
      [true, true, "gold", 7],
    );
    const source = grids ? body.data.tiles[body.getTile(body.cellOf(part))] : body.data;
    assert.deepEqual([point, source.kind, source.layer, source.visible], [v(105, 8), "wall", "Walls", true]);
    assert.deepEqual([source.properties, source.layerProperties], [{ grip: 0.5 }, { grip: 0.5 }]);
  }
  const slope = new Polygon([v(0, 8), v(8, 0), v(8, 8)]);
  const { bodies } = await loadMap("maps/café.tmj", {
    layer: "Walls",
    solid: "Walls",
    skip: "class=wall",
    shapes: { "tile=1": slope },
    read,
  });
  assert.deepEqual(
    bodies.map(({ shape, data }) => [shape.vertices.length, data.cell]),
    [[3, { column: 2, row: 0 }]],
  );
});

test("an LDtk project is read from a URL", async () => {
  const url = new URL("../../../crates/graze2d-ldtk/tests/fixtures/cave.ldtk", import.meta.url);
  const [{ name }] = (await loadMap(url)).levels;
  const { levels, bodies } = await loadMap(url, { level: name });
  assert.equal(levels.length, 1);
  assert.ok(bodies.length > 0 && bodies.every(({ shape }) => levels[0].bounds.intersects(shape)));
});

test("bad maps and rules name their cause", async () => {
  await assert.rejects(loadMap("missing.tmx"), /missing.tmx could not be read: ENOENT/);
  await assert.rejects(loadMap("maps/café.tmj", { read, solid: "Wals" }), /Wals/);
  await assert.rejects(loadMap("cut.tmj", { read: () => files["maps/café.tmj"].slice(0, -9) }), /cut.tmj/);
  const withoutTileset = (path) => (path.endsWith("tmj") ? read(path) : Promise.reject(new Error("gone")));
  await assert.rejects(
    loadMap("maps/café.tmj", { read: withoutTileset, solid: "Walls" }),
    /t.tsj could not be read: gone/,
  );
});

test("a map comes in the game's own coordinates", async () => {
  const map = await loadMap("maps/café.tmj", { read, keep: "class=wall", pixelsPerUnit: 8, yUp: true });
  const { x, y, width, height } = map.bodies[0].shape;
  assert.deepEqual([map.size.x, x, y, width, height], [3, 0, -2, 2, 1]);
});

test("a rule that picks nothing is heard of", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const { warnings } = await loadMap("maps/café.tmj", { read, sensor: "class=Coin" });
  assert.match(warnings.join(), /picks nothing with "class=Coin"; did you mean "class=coin"\?$/);
  assert.deepEqual(
    warn.mock.calls.map((call) => call.arguments.at(-1)),
    warnings,
  );
});

test("a byte-order mark is dropped, and UTF-16 is refused", async () => {
  const load = (encoding) => loadMap("maps/café.tmj", { read: (path) => Buffer.from(`\ufeff${read(path)}`, encoding) });
  assert.deepEqual((await load("utf8")).size, v(24, 16));
  await assert.rejects(load("utf16le"), /save it as UTF-8/);
});
