// Serves the built site on this machine, and opens it in Chromium. CHROMIUM names one that is not on the path, and
// SITE a folder other than dist/.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { preview } from "vite";

const build = { outDir: process.env.SITE ?? "dist" };
const server = await preview({ build, preview: { host: "127.0.0.1", port: 0 }, logLevel: "error" });
export const [site] = server.resolvedUrls.local;
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
export const browser = await chromium.launch({ executablePath });
after(() => Promise.all([browser.close(), server.close()]));

export const PHONE = {
  viewport: { width: 360, height: 720 },
  deviceScaleFactor: 2,
  hasTouch: true,
  colorScheme: "dark",
};
export const DESKTOP = { viewport: { width: 1200, height: 700 } };

/** The test fails if the page throws, or asks another server for anything. */
export async function open(t, hash, device = DESKTOP) {
  const page = await browser.newPage({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(site + hash);
  await page.waitForSelector("dd:not(:empty)");
  return page;
}

/** Waits until a value of the readout matches, and returns it. */
export function reads(page, name, pattern = /./) {
  return page.locator(`dt:text-is("${name}") + dd`).filter({ hasText: pattern }).textContent();
}

export async function copied(page, language) {
  await press(page, language);
  await page.getByText("Copied.").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

export const says = (page, text) => page.getByRole("alert").filter({ hasText: text }).textContent();

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function position(page) {
  return (await reads(page, "Position")).split(",").map(Number);
}

/** Waits until the player's x and y pass a test. */
export async function reaches(page, isThere) {
  const deadline = Date.now() + 60_000;
  while (!isThere(...(await position(page)))) {
    assert.ok(Date.now() < deadline, `the player stays at ${await position(page)}`);
    await page.waitForTimeout(30);
  }
}

/** Drops files and folders from the disk, as a user's file manager does. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
  }
}
