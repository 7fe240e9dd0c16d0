// GRAZE_LEVELS names a folder of real maps and projects to play too.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import test, { after } from "node:test";
import { drop, open, PHONE, position, press, reaches, reads, says } from "./browser.js";

const LEVEL = new URL("../../bindings/python/examples/level.tmx", import.meta.url).pathname;
const PROJECT = new URL("../../crates/graze2d-ldtk/tests/fixtures/cave.ldtk", import.meta.url).pathname;
const scratch = mkdtempSync(join(tmpdir(), "graze-"));
after(() => rmSync(scratch, { recursive: true }));

function file(name, text) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** Of 20 × 10 tiles of 8 pixels. */
const map = (inside) =>
  `<map orientation="orthogonal" width="20" height="10" tilewidth="8" tileheight="8">${inside}</map>`;
const objects = (...all) =>
  `<objectgroup name="Things">${all.map((it) => `<object id="1" ${it}`).join("")}</objectgroup>`;
const box = (x, y, width, height) => `x="${x}" y="${y}" width="${width}" height="${height}"/>`;
const point = (name, x, y) => `name="${name}" x="${x}" y="${y}"><point/></object>`;
const FLOOR_OF_TILES = `<tileset firstgid="1" source="../sets/t.tsx"/><layer name="Floor" width="20" height="10">
  <data encoding="csv">${[...Array(180).fill(0), ...Array(20).fill(1)]}</data></layer>`;
const tileset = (inside) => `<tileset name="t" tilewidth="8" tileheight="8" tilecount="1">${inside}</tileset>`;
const SOLID_TILE = tileset(`<tile id="0">${objects(box(0, 0, 8, 8))}</tile>`);

/** By real clicks and keys, which `fill` does not send. */
async function setRule(page, label, text) {
  await page.getByLabel(label).click({ clickCount: 3 });
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** Presses the picture so far from its middle, in CSS pixels. */
async function pressPicture(page, right, down) {
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  await page.mouse.click(x + width / 2 + right, y + height / 2 + down);
}

test("the hero crosses the level by keyboard, pushes crates, digs to the bottom, and restarts", async (t) => {
  const page = await open(t, "#platformer");
  await page.keyboard.down("ArrowRight");
  await reads(page, "Touches", "crate");
  await page.keyboard.down("ArrowUp");
  await reaches(page, (x) => x > 700);
  await page.keyboard.up("ArrowUp");
  await page.keyboard.up("ArrowRight");
  for (let digs = 0; digs < 200 && (await position(page))[1] < 300; digs++)
    await page.keyboard.press("x", { delay: 50 });
  assert.equal((await position(page))[1], 300);
  await press(page, "Restart");
  await reads(page, "Position", "40.0, 224.0");
});

for (const shape of ["box", "capsule", "ball"]) {
  test(`a ${shape} pushes the crate off the seesaw and up the hill`, async (t) => {
    // The seesaw swings, so the test keeps the time.
    const page = await open(t, "#platformer");
    await page.clock.install();
    await page.reload();
    await page.getByLabel("Shape", { exact: true }).selectOption(shape);
    await page.clock.pauseAt(Date.now() + 60_000);
    await press(page, "Restart");
    await page.clock.runFor(2500);
    await pressPicture(page, 100, 42); // just over the seesaw, to the right of its crate
    await page.clock.runFor(500);
    await page.keyboard.down("ArrowLeft");
    await page.clock.runFor(600);
    // The hill rises from (216, 224) to (184, 192).
    let highest = Infinity;
    for (let frames = 0; frames < 15; frames++) {
      await page.clock.runFor(50);
      const [x, y] = await position(page);
      if (x < 216 && (await reads(page, "Touches")).includes("crate")) highest = Math.min(highest, y);
    }
    assert.ok(highest < 202, `it pushes up to ${highest}`);
  });
}

test("after the pointer has used a control, the keys still move the player", async (t) => {
  const page = await open(t, "#platformer");
  const slider = page.getByLabel("Corner correction");
  for (const use of [
    () => slider.click({ position: { x: 2, y: 8 } }).then(async () => assert.equal(await slider.inputValue(), "0")),
    () => press(page, "Restart"),
    () => press(page, "Back to the first level"),
    () => page.getByLabel("Pushes crates").click(),
    () => setRule(page, "Skip", "layer=Clouds"),
  ]) {
    await use();
    await reads(page, "Touches", "floor");
    const [[x], setting] = [await position(page), await slider.inputValue()];
    await page.keyboard.press("ArrowRight");
    await reaches(page, (now) => now > x);
    await page.keyboard.press("Space");
    await reads(page, "Touches", "nothing");
    await reads(page, "Touches", "floor");
    assert.ok((await position(page))[0] > x);
    assert.equal(await slider.inputValue(), setting);
  }
});

test("a control that Tab leads to keeps its keys", async (t) => {
  const page = await open(t, "#platformer");
  await page.getByLabel("Shape", { exact: true }).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.getByLabel("Speed").inputValue(), "9");
});

test("a thumb jumps, slides from arrow to arrow, and stops the player when it slides off", async (t) => {
  const page = await open(t, "#platformer", PHONE);
  await reads(page, "Touches", "floor");
  await page.getByRole("button", { name: "up", exact: true }).tap();
  await reads(page, "Touches", "nothing");
  await reads(page, "Touches", "floor");
  await page.getByLabel("Step height").fill("0");

  const session = await page.context().newCDPSession(page);
  const touch = async (type, name, up = 0) => {
    const { x, y } = await page.getByRole("button", { name, exact: true }).boundingBox();
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + 25, y: y + 25 - up }] });
  };
  await touch("touchStart", "right");
  await reads(page, "Position", "58.4, 224.0"); // at the kerb
  await touch("touchMove", "left");
  await reads(page, "Position", /^5.6, 224.0/);
  await reads(page, "Touches", "wall");
  await touch("touchMove", "left", 80);
  await reads(page, "Touches", /^floor$/);
});

test("a bad file loses nothing, and a rule acts on the level that is shown", async (t) => {
  const page = await open(t, "#platformer");
  const picker = page.getByLabel("Your level's files");
  for (const path of [LEVEL, PROJECT]) {
    await picker.setInputFiles(path);
    await reads(page, "Level", basename(path));
  }
  for (const [name, text, words] of [
    ["<b>cut.tmx", "<map", "<b>cut.tmx cannot be played"],
    ["cave.ldtk", "{", "cave.ldtk cannot be played"],
    ["photo.png", "", "no Tiled map or LDtk project among photo.png"],
  ]) {
    await picker.setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await says(page, words);
    assert.equal(await reads(page, "Level"), "cave.ldtk");
  }
  await setRule(page, "One-way", "class=none");
  await says(page, /Playing cave.ldtk.*the rule “One-way” picks nothing/);
  await press(page, "Back to the first level");
  await setRule(page, "Skip", "class=none");
  await says(page, "for the map that you drop next");
  assert.equal(await reads(page, "Level"), "built in");
});

test("a map plays once its tileset has come: after it, before it, or in one folder", async (t) => {
  const [level, set] = [file("game/maps/a.tmx", map(FLOOR_OF_TILES)), file("game/sets/t.tsx", SOLID_TILE)];
  file("game/maps/b.tmx", map(objects(box(0, 40, 160, 8))));
  file("game/unused/t.tsx", "<tileset");
  let page;
  for (const drops of [
    [[level, "t.tsx could not be read: drop it here too"], [set]],
    [[set, "Now drop the map"], [level]],
    [[join(scratch, "game")]],
  ]) {
    page = await open(t, "");
    for (const [path, words = "Playing a.tmx"] of drops) {
      await drop(page, path);
      await says(page, words);
    }
    await reads(page, "Position", /, 72.0/);
  }
  await page.getByLabel("Map", { exact: true }).selectOption("game/maps/b.tmx");
  await reads(page, "Position", /, 40.0/);
});

test("the player starts at a spawn object, or else on ground inside the level, and a click moves it", async (t) => {
  const page = await open(t, "#platformer");
  // A room in the left part of a map that is otherwise rock.
  const room = [box(0, 0, 160, 8), box(0, 72, 160, 8), box(0, 0, 8, 80), box(64, 0, 96, 80)];
  await drop(page, file("room.tmx", map(objects(...room))));
  await reads(page, "Position", /, 72.0/);
  assert.ok((await position(page))[0] < 64);

  const marks = [point("Enemy spawn", 20, 60), point("Player spawn", 40, -100), box(0, -80, 80, 8)];
  await drop(page, file("spawn.tmx", map(objects(...room, ...marks))));
  await reads(page, "Position", "40.0, -80.0");
  await pressPicture(page, -100, 0);
  await reaches(page, (x) => x !== 40);
  await press(page, "Restart");
  await reads(page, "Position", "40.0, -80.0");

  const sky = objects(box(0, -200, 160, 280)).replace("Things", "Sky");
  await drop(page, file("sky.tmx", map(sky + objects(...room, ...marks))));
  await says(page, '"Sky" covers the start');
  await reads(page, "Position", "40.0, -80.0");
});

test("a map without floors plays from above, and missing ground gets a hint in the page's terms", async (t) => {
  const page = await open(t, "#platformer");
  await drop(page, file("trees.tmx", map(objects(box(20, 40, 8, 8), point("start", 24, 20)))));
  await says(page, "from above");
  await page.keyboard.press("ArrowUp");
  await reaches(page, (x, y) => x === 24 && y < 20);

  await drop(page, file("bare.tmx", map(FLOOR_OF_TILES)), file("t.tsx", tileset("")));
  assert.doesNotMatch(await says(page, 'try “Solid layers” with one of "Floor"'), /--|`/);
  await setRule(page, "Solid layers", "Floor");
  await reads(page, "Position", /, 72.0/);
  await reads(page, "Touches", "floor");

  await setRule(page, "Solid layers", "Flor");
  await says(page, "That rule cannot be used");
  await press(page, "Restart");
  assert.equal(await page.getByLabel("Solid layers").inputValue(), "Floor");
  // Each map keeps its own rules.
  await drop(page, LEVEL);
  await says(page, "Playing level.tmx");
  assert.equal(await page.getByLabel("Solid layers").inputValue(), "");
  await page.getByLabel("Map", { exact: true }).selectOption("bare.tmx");
  await reads(page, "Position", /, 72.0/);

  // Neither a rule nor a restart forgets the map that waits, or the user's choice of gravity.
  await drop(page, file("waits.tmx", map(FLOOR_OF_TILES.replace("t.tsx", "late.tsx"))));
  await says(page, "late.tsx");
  await page.getByLabel("Gravity").click();
  await setRule(page, "Skip", "class=none");
  await says(page, "Playing bare.tmx");
  await press(page, "Restart");
  assert.ok(!(await page.getByLabel("Gravity").isChecked()));
  await drop(page, file("late.tsx", SOLID_TILE));
  await says(page, "Playing waits.tmx");
});

const real = process.env.GRAZE_LEVELS;
test("the player can walk in every real map", { skip: !real && "GRAZE_LEVELS is not set" }, async (t) => {
  const page = await open(t, "#platformer");
  await drop(
    page,
    ...readdirSync(real)
      .filter((name) => /^(maps|ldtk)$/.test(name))
      .map((name) => join(real, name)),
  );
  await says(page, "Playing");
  const list = page.getByLabel("Map", { exact: true });
  const paths = await list.locator("option").allTextContents();
  assert.ok(paths.length >= 16, paths.join());
  for (const path of paths) {
    await list.selectOption(path);
    t.diagnostic(await says(page, `Playing ${basename(path)}`));
    await reads(page, "Level", basename(path));
    if (await page.getByLabel("Gravity").isChecked()) await reads(page, "Touches", "floor");
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${basename(path)}.png` });
    const [start] = await position(page);
    await page.keyboard.press("ArrowLeft", { delay: 100 });
    const [left] = await position(page);
    await page.keyboard.press("ArrowRight", { delay: 100 });
    await reaches(page, (x) => left < start || x > start);
  }
});
