// What all views share, the view from above, and the swarm. SCREENSHOTS names a folder for a picture of each view.
import assert from "node:assert/strict";
import test from "node:test";
import { browser, DESKTOP, open, PHONE, position, press, reaches, reads, says, site } from "./browser.js";

const VIEWS = [
  ["Shapes", "Contact", /depth/],
  ["Platformer", "Touches", /floor/],
  ["From above", "Drones in the light", /of 7/],
  ["Swarm", "Pairs", /\d/],
];

/** Where everything is that can be pressed, apart from the message's own button. */
function layout(page) {
  return page.evaluate(() => {
    const scrolled = document.querySelector("aside").scrollTop;
    return [...document.querySelectorAll("canvas, nav a, aside :is(button, input, select)")].map((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return [x, y + (control.closest("aside") ? scrolled : 0), width, height].map(Math.round).join();
    });
  });
}

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`every view fits a ${name}, at its density`, async (t) => {
    const page = await open(t, "", device);
    for (const [view, value, pattern] of VIEWS) {
      await page.getByRole("link", { name: view }).click();
      await reads(page, value, pattern);
      const sizes = await page.evaluate(() => {
        const [canvas, aside] = ["canvas", "aside"].map((tag) => document.querySelector(tag));
        const cutOff = [...document.querySelectorAll("dd")].filter((it) => it.scrollWidth > it.clientWidth).length;
        const overflow = aside.scrollWidth - aside.clientWidth;
        return [document.body.scrollWidth, overflow, cutOff, canvas.width / canvas.clientWidth];
      });
      assert.deepEqual(sizes, [device.viewport.width, 0, 0, device.deviceScaleFactor ?? 1]);
      if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${view}-${name}.png` });
    }
  });

  test(`on a ${name}, no message, answer or figure moves a control`, async (t) => {
    const page = await open(t, "", device);
    let before = await layout(page);
    await page.getByRole("button", { name: "Link" }).dblclick({ delay: 50 });
    await says(page, "Copied.");
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^http.*#shapes=/);
    await press(page, "compound");
    await reads(page, "Shapes", "compound");
    assert.deepEqual(await layout(page), before);

    await page.getByRole("link", { name: "Platformer" }).click();
    await reads(page, "Touches");
    before = await layout(page);
    const file = { name: `${"long ".repeat(200)}.png`, mimeType: "image/png", buffer: Buffer.from("") };
    await page.getByLabel("Your level's files").setInputFiles(file);
    await says(page, "long long");
    await page.getByLabel("Speed").fill("200");
    assert.deepEqual(await layout(page), before);
    await press(page, "Close the message");
    assert.ok(await page.getByRole("alert").isHidden());

    await page.getByRole("link", { name: "Swarm" }).click();
    await reads(page, "Pairs");
    before = await layout(page);
    await page.getByLabel("Bodies").fill("5");
    assert.deepEqual(await layout(page), before);
  });
}

test("the tank steers away from a wall that it is flush with, and Restart puts it back", async (t) => {
  const page = await open(t, "#above");
  await page.keyboard.down("ArrowDown");
  await reads(page, "Position", "62.0, 280.0"); // the wall ends at 40, and the tank is 44 long
  await page.keyboard.up("ArrowDown");
  await page.keyboard.down("ArrowRight");
  await reaches(page, (x) => x > 63);
  await page.keyboard.up("ArrowRight");
  assert.notEqual(await reads(page, "Heading"), "0°");
  await press(page, "Restart");
  await reads(page, "Heading", /^0°$/);
  assert.deepEqual(await position(page), [200, 280]);
});

test("the lamp lights the tank's room, and a pillar casts a shadow", async (t) => {
  const page = await open(t, "#above");
  await page.waitForFunction(() => {
    const canvas = document.querySelector("canvas");
    const scale = Math.min(canvas.width / 880, canvas.height / 640);
    const colorAt = (x, y) => {
      const at = [canvas.width / 2 + (x - 440) * scale, canvas.height / 2 + (y - 320) * scale];
      return [...canvas.getContext("2d").getImageData(...at, 1, 1).data].join();
    };
    // Seen from the tank at (200, 280), the second point lies right behind the pillar at (140, 140).
    return colorAt(250, 100) === "255,246,214,255" && colorAt(116, 84) === "201,207,220,255";
  });
});

test("fast shots hit drones between frames", async (t) => {
  const page = await open(t, "#above");
  // The drones fly at random, so it takes some seconds to hit one.
  page.setDefaultTimeout(180_000);
  await page.keyboard.down("Space");
  await page.keyboard.down("ArrowRight");
  await reads(page, "Between frames", /^[1-9]/);
});

test("the swarm agrees with the double loop, goes on without it, and never shows another count's figures", async (t) => {
  const page = await open(t, "#swarm");
  await page.getByLabel("Bodies").fill("3");
  assert.equal(await reads(page, "Same count", /yes|no$/), "yes");
  const rightAfter = await page.getByLabel("Bodies").evaluate((slider) => {
    slider.value = "5";
    slider.dispatchEvent(new Event("input"));
    return [...document.querySelectorAll("dd")].map((value) => value.textContent);
  });
  assert.deepEqual(rightAfter, Array(4).fill("measuring…"));
  assert.match(await reads(page, "Pairs", /\d/), /^\d\d,\d\d\d$/);
  assert.equal(await reads(page, "Double loop"), "too slow to run");
});

for (const [cause, prepare, words] of [
  ["a missing file", (page) => page.route("**/*.wasm", (route) => route.fulfill({ status: 404 })), /\.wasm gave 404/],
  ["a lost connection", (page) => page.route("**/*.wasm", (route) => route.abort()), /load: Failed to fetch/],
  ["a browser without WebAssembly", (page) => page.addInitScript("delete window.WebAssembly"), /this browser/],
]) {
  test(`a failed start blames ${cause}`, async (t) => {
    const page = await browser.newPage();
    t.after(() => page.close());
    await prepare(page);
    await page.goto(site);
    assert.match(await says(page, "playground"), words);
  });
}
