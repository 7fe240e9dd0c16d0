import assert from "node:assert/strict";
import test from "node:test";
import { copied, open, PHONE, press, reads, says, site } from "./browser.js";

const link = (...rows) => `#shapes=scene;${rows.join(";")};end`;
const TWO_BOXES = link("200,0", "rect,100,0,100,100,0", "rect,-100,0,100,100,0");
/** The kind, x, y, width, height and angle of the selected shape, as the address has them. */
const selected = (page) => page.evaluate(() => location.hash.split(";").at(-2).split(","));

async function dragOnPage(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

/** Drags between two points of a scene that fits the usual view. */
async function drag(page, from, to) {
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const scale = Math.min(width / 580, height / 440);
  const onPage = ([across, down]) => [x + width / 2 + across * scale, y + height / 2 + down * scale];
  await dragOnPage(page, onPage(from), onPage(to));
}

/** Where on the page each dot and each shape's middle was last drawn. */
async function watchDrawing(page) {
  await page.addInitScript(() => {
    const { fillText, rotate } = CanvasRenderingContext2D.prototype;
    const origin = (context) => {
      const [{ e, f }, { x, y }] = [context.getTransform(), context.canvas.getBoundingClientRect()];
      return [x + e / devicePixelRatio, y + f / devicePixelRatio];
    };
    window.drawn = { shapes: [] };
    CanvasRenderingContext2D.prototype.rotate = function (angle) {
      window.drawn.shapes.push(origin(this));
      rotate.call(this, angle);
    };
    CanvasRenderingContext2D.prototype.fillText = function (name, ...place) {
      window.drawn[name] = [origin(this)[0], origin(this)[1] - 22];
      fillText.call(this, name, ...place);
    };
  });
  await page.reload();
  await reads(page, "Cast");
  return () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => done(window.drawn))));
}

test("the first scene is one that the corner test gets wrong", async (t) => {
  const page = await open(t, "");
  assert.equal(await reads(page, "graze2d"), "overlapping");
  assert.equal(await reads(page, "Tutorials' corner test"), "miss: wrong!");
});

test("shapes are dragged, resized, turned and cast, and a link keeps them", async (t) => {
  const page = await open(t, TWO_BOXES);
  assert.deepEqual([await reads(page, "Distance"), await reads(page, "Cast")], ["100.00", "hits rect at 0.50"]);
  await drag(page, [-100, 0], [-50, 0]);
  await reads(page, "Distance", "50.00");
  await drag(page, [0, 50], [20, 30]);
  await reads(page, "Distance", "30.00");
  await drag(page, [-148, 0], [-50, -100]);
  await reads(page, "Distance", "70.00");
  await drag(page, [150, 0], [-50, 150]);
  await reads(page, "Cast", "no hit");
  await page.keyboard.press("ArrowRight");
  await reads(page, "Distance", "66.00");
  const address = await copied(page, "Link");
  assert.equal(await reads(await open(t, address.slice(site.length)), "Distance"), "66.00");
  for (const kind of ["circle", "capsule", "polygon", "segment", "point", "compound", "outline", "grid"]) {
    await press(page, kind);
    await reads(page, "Shapes", `${kind} and`);
  }
  assert.equal(await page.getByLabel("The scene as text").inputValue(), await page.evaluate(() => location.href));
});

test("edits by pointer, key and button outlive a reload, another view and Restart", async (t) => {
  const page = await open(t, TWO_BOXES);
  for (const [edit, name, value] of [
    [() => drag(page, [-100, 0], [-60, 0]), "Distance", "60.00"],
    [() => page.keyboard.press("ArrowRight"), "Distance", "56.00"],
    [() => press(page, "circle"), "Shapes", "circle and"],
  ]) {
    await edit();
    await page.reload();
    await reads(page, name, value);
  }
  await page.getByRole("link", { name: "Swarm" }).click();
  await page.goBack();
  await reads(page, "Shapes", "circle and");
  await press(page, "Restart");
  await reads(page, "Shapes", "rect and rect");
  await page.goBack();
  await reads(page, "Shapes", "circle and");
});

test("a damaged link names its fault as text, and loses nothing", async (t) => {
  const page = await open(t, TWO_BOXES);
  const whole = link("0,0", "rect,0,0,9,9,10", "rect,0,0,9,9,10", "circle,5,5,20,20,45");
  const cuts = [...whole].map((_, length) => [whole.slice(0, length), "cut off"]).slice("#shapes=".length);
  for (const [address, words] of [
    [link("0,0", "rect,0,0,9,9,0", "rect,0,0,NaN,9,0"), "the width of shape 2"],
    [link("0,0", "rect,0,0,9,9,0", "blob"), 'is "blob"'],
    ["#shapes=%", "2 to 40 shapes"],
    ["#nowhere", "names no view"],
    ...cuts,
  ]) {
    const said = await page.evaluate(async (hash) => {
      await new Promise((done) => addEventListener("hashchange", done, { once: true }) ?? (location.hash = hash));
      return document.querySelector("[role=alert]").textContent;
    }, address);
    assert.ok(said.includes(words), `${address}: ${said}`);
  }
  await says(page, "cut off");
  assert.equal(await reads(page, "Distance"), "100.00");
});

test("a link of version 0.1 opens", async (t) => {
  const page = await open(t, "#shapes=200,0;rect,100,0,100,100,0;rect,-100,0,100,100,0");
  assert.equal(await reads(page, "Distance"), "100.00");
});

test("the answers are about the shapes that are met, whatever their order", async (t) => {
  const [far, ahead, behind] = ["capsule,0,180,80,20,0", "polygon,200,0,100,100,0", "circle,-150,0,40,40,0"];
  const page = await open(t, link("300,0", ahead, behind, far, "rect,-100,0,40,40,0"));
  assert.deepEqual([await reads(page, "Shapes"), await reads(page, "Distance")], ["rect and circle", "10.00"]);
  assert.match(await reads(page, "Cast"), /^hits polygon/);
  await drag(page, [-100, 0], [-120, 0]);
  await drag(page, [0, 180], [0, 180]);
  await reads(page, "Shapes", "capsule and");
  await drag(page, [-160, 0], [-160, 0]);
  await reads(page, "Shapes", "circle and rect");
  assert.equal(await reads(page, "Contact"), "depth 10.00");
});

test("a wide scene fits a phone, and a small shape is dragged, not resized", async (t) => {
  const page = await open(t, link("0,0", "rect,-1500,900,99,99,0", "circle,1800,0,300,300,0", "rect,0,0,8,8,0"), PHONE);
  const { shapes } = await (await watchDrawing(page))();
  const canvas = await page.locator("canvas").boundingBox();
  for (const [x, y] of shapes) assert.ok(x > 0 && x < 360 && y > canvas.y && y < canvas.y + canvas.height);
  const [x, y] = shapes[2];
  await dragOnPage(page, [x + 3, y + 3], [x + 43, y + 3]);
  const [, across, down, ...size] = await selected(page);
  assert.ok(across > 400 && Math.abs(down) < 9, `${across}, ${down}`);
  assert.deepEqual(size, ["8", "8", "0"]);
});

test("in each corner of the picture, every dot can be dragged", async (t) => {
  for (const [right, bottom] of [0, 1].flatMap((right) => [0, 1].map((bottom) => [right, bottom]))) {
    const page = await open(t, TWO_BOXES, PHONE);
    const drawn = await watchDrawing(page);
    const { x, y, width, height } = await page.locator("canvas").boundingBox();
    await dragOnPage(page, (await drawn()).shapes[1], [x + right * (width - 1), y + bottom * (height - 1)]);
    const state = async () => {
      const [, , , ...size] = await selected(page);
      return { cast: await page.evaluate(() => location.hash.split(";")[1]), resize: size[0], turn: size[2] };
    };
    for (const dot of ["cast", "resize", "turn"]) {
      const [before, [dotX, dotY]] = [await state(), (await drawn())[dot]];
      await dragOnPage(page, [dotX, dotY], [dotX + 12, dotY + 12]);
      const after = await state();
      assert.notEqual(after[dot], before[dot], dot);
      assert.deepEqual({ ...after, [dot]: before[dot] }, before);
    }
  }
});
