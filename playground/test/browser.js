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
  await page.waitForSelector("dd");
  return page;
}

/** Waits until a value of the readout matches, and returns it. */
export function reads(page, name, pattern = /./) {
  return page.locator(`dt:text-is("${name}") + dd`).filter({ hasText: pattern }).textContent();
}

export async function copied(page, language) {
  await page.getByRole("button", { name: language, exact: true }).click();
  await page.getByText("Copied.").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}
