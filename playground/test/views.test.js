// SCREENSHOTS names a folder for a picture of each view.
import assert from "node:assert/strict";
import test from "node:test";
import { copied, DESKTOP, open, PHONE, reads, site } from "./browser.js";

const LEVEL = new URL("../../bindings/python/examples/level.tmx", import.meta.url).pathname;
const PROJECT = new URL("../../crates/graze2d-ldtk/tests/fixtures/cave.ldtk", import.meta.url).pathname;
const TWO_BOXES = "#shapes=200,0;rect,100,0,100,100,0;rect,-100,0,100,100,0";
const says = (page, text) => page.getByRole("alert").filter({ hasText: text }).waitFor();

/** Drags between two points of the Shapes view's scene. */
async function drag(page, from, to) {
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const scale = Math.min(width / 580, height / 440);
  const onPage = ([across, down]) => [x + width / 2 + across * scale, y + height / 2 + down * scale];
  await page.mouse.move(...onPage(from));
  await page.mouse.down();
  await page.mouse.move(...onPage(to), { steps: 3 });
  await page.mouse.up();
}

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`every view fits a ${name}, at its density`, async (t) => {
    const page = await open(t, "", device);
    for (const [view, value] of [
      ["Shapes", "Contact"],
      ["Platformer", "Touches"],
      ["Swarm", "Pairs"],
    ]) {
      await page.getByRole("link", { name: view }).click();
      await reads(page, value, /depth|floor|\d/);
      const sizes = await page.evaluate(() => {
        const [canvas, aside] = ["canvas", "aside"].map((tag) => document.querySelector(tag));
        return [document.body.scrollWidth, aside.scrollWidth - aside.clientWidth, canvas.width / canvas.clientWidth];
      });
      assert.deepEqual(sizes, [device.viewport.width, 0, device.deviceScaleFactor ?? 1]);
      if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${view}-${name}.png` });
    }
  });
}

test("the first scene is one that the corner test gets wrong", async (t) => {
  const page = await open(t, "");
  assert.deepEqual(
    [await reads(page, "graze2d"), await reads(page, "Tutorials' corner test")],
    ["overlapping", "miss: wrong!"],
  );
});

test("shapes are dragged, resized, turned and cast, and a link keeps them", async (t) => {
  const page = await open(t, TWO_BOXES);
  assert.deepEqual([await reads(page, "Distance"), await reads(page, "Cast")], ["100.00", "hit at 0.50"]);
  await drag(page, [-100, 0], [-50, 0]);
  await reads(page, "Distance", "50.00");
  await drag(page, [0, 50], [20, 30]);
  await reads(page, "Distance", "30.00");
  await drag(page, [-144, 0], [-50, -100]);
  await reads(page, "Distance", "70.00");
  await drag(page, [150, 0], [-50, 150]);
  await reads(page, "Cast", "no hit");
  await page.keyboard.press("ArrowRight");
  await reads(page, "Distance", "66.00");
  const link = await copied(page, "Link");
  assert.equal(await reads(await open(t, link.slice(site.length)), "Distance"), "66.00");
  for (const kind of ["circle", "capsule", "polygon", "segment", "point", "compound", "outline", "grid"]) {
    await page.getByRole("button", { name: kind }).click();
    await reads(page, "Shapes", `${kind} and`);
  }
});

test("a damaged link names its fault as text, and loses nothing", async (t) => {
  const page = await open(t, TWO_BOXES);
  for (const [link, words] of [
    ["#shapes=0,0;rect,0,0,9,9,0;rect,0,0,NaN,9,0", "the width of shape 2"],
    ["#shapes=0,0;rect,0,0,9,9,0;blob", 'is "blob"'],
    ["#shapes=%", "2 to 40 shapes"],
    ["#nowhere", "names no view"],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), link);
    await says(page, words);
    assert.equal(await reads(page, "Distance"), "100.00");
  }
});

test("the hero crosses the level by keyboard, pushes crates, and digs to the bottom", async (t) => {
  const page = await open(t, "#platformer");
  await page.keyboard.down("ArrowRight");
  await reads(page, "Touches", "crate");
  await page.keyboard.down("ArrowUp");
  await reads(page, "Position", /^[78]\d\d\./);
  await page.keyboard.up("ArrowUp");
  await page.keyboard.up("ArrowRight");
  for (let digs = 0; digs < 200 && !(await reads(page, "Position")).endsWith("300.0"); digs++) {
    await page.keyboard.press("x", { delay: 50 });
  }
  assert.match(await reads(page, "Position"), /300.0$/);
});

test("a touch jumps, and the settings change the mover", async (t) => {
  const page = await open(t, "#platformer", PHONE);
  await reads(page, "Touches", "floor");
  await page.getByRole("button", { name: "up", exact: true }).tap();
  await reads(page, "Touches", "nothing");
  await reads(page, "Touches", "floor");
  await page.getByLabel("Step height").fill("0");
  await page.getByRole("button", { name: "right" }).dispatchEvent("pointerdown");
  await reads(page, "Touches", "wall");
  assert.equal(await reads(page, "Position"), "58.4, 224.0");
});

test("the user's levels are played, and a bad one loses nothing", async (t) => {
  const page = await open(t, "#platformer");
  const picker = page.getByLabel("Your level's files");
  for (const [path, name] of [
    [LEVEL, "level.tmx"],
    [PROJECT, "cave.ldtk"],
  ]) {
    await picker.setInputFiles(path);
    await reads(page, "Level", name);
    await reads(page, "Touches", "floor");
  }
  const map = (inside) =>
    `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">${inside}</map>`;
  const tiles =
    '<tileset firstgid="1" source="sets/t.tsx"/><layer name="L" width="1" height="1"><data encoding="csv">1</data></layer>';
  for (const [name, text, words] of [
    ["<b>cut.tmx", "<map", "<b>cut.tmx"],
    ["empty.tmx", map(""), "nothing in empty.tmx collides"],
    ["alone.tmx", map(tiles), "t.tsx could not be read: drop it together with the map"],
    ["photo.png", "", "no Tiled map or LDtk project is among photo.png"],
  ]) {
    await picker.setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await says(page, words);
    assert.equal(await reads(page, "Level"), "cave.ldtk");
  }
  const dropped = [
    ["alone.tmx", map(tiles)],
    ["t.tsx", '<tileset name="t" tilewidth="8" tileheight="8" tilecount="1"/>'],
  ];
  await page.getByLabel("Solid layers").fill("L");
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    window.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, dropped);
  await reads(page, "Level", "alone.tmx");
});

test("the swarm agrees with the double loop, and goes on without it", async (t) => {
  const page = await open(t, "#swarm");
  await page.getByLabel("Bodies").fill("3");
  assert.equal(await reads(page, "Same count", /yes|no$/), "yes");
  await page.getByLabel("Bodies").fill("5");
  await reads(page, "Double loop", "cannot keep up");
  assert.match(await reads(page, "Pairs"), /^\d\d,\d\d\d$/);
});
