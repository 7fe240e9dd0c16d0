// The package must be installed here as a copy, as `.ci/steps/21-javascript` does: Vite treats a linked one differently.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after } from "node:test";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { chromium } from "playwright-core";
import * as vite from "vite";

const root = join(import.meta.dirname, "game");
const local = { host: "127.0.0.1", port: 0 };
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

async function said(url) {
  const page = await browser.newPage();
  await page.goto(url);
  return page.locator("body").filter({ hasText: /./ }).textContent();
}

/** A folder that holds the level. */
function site(t) {
  const folder = mkdtempSync(join(tmpdir(), "graze2d-"));
  t.after(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(root, "level.tmx"), join(folder, "level.tmx"));
  return folder;
}

/** Like many servers, it answers for a missing file with the page. */
async function serve(t, outDir) {
  const server = await vite.preview({ root, build: { outDir }, preview: local, logLevel: "error" });
  t.after(() => server.close());
  return server.resolvedUrls.local[0];
}

test("Vite's development server needs no configuration", async (t) => {
  const server = await vite.createServer({ root, server: local, optimizeDeps: { force: true }, logLevel: "error" });
  t.after(() => server.close());
  await server.listen();
  assert.equal(await said(server.resolvedUrls.local[0]), "landed at 24");
});

test("Vite's build takes the modules as files, and not also as code", async (t) => {
  const outDir = site(t);
  // The development server has set this, and a build would heed it.
  process.env.NODE_ENV = "production";
  await vite.build({ root, build: { outDir, emptyOutDir: false }, logLevel: "error" });
  assert.equal(await said(await serve(t, outDir)), "landed at 24");
  const scripts = readdirSync(join(outDir, "assets")).filter((name) => name.endsWith(".js"));
  assert.ok(scripts.length > 0 && scripts.every((name) => statSync(join(outDir, "assets", name)).size < 100_000));
});

for (const format of ["iife", "esm"]) {
  test(`a bundle by esbuild, as ${format}, takes the modules' URLs, and says so if it has none`, async (t) => {
    const folder = site(t);
    await esbuild.build({
      entryPoints: [join(root, "main.js")],
      bundle: true,
      format,
      outdir: folder,
      logLevel: "error",
    });
    writeFileSync(
      join(folder, "index.html"),
      `<body><script ${format === "esm" ? "type=module" : ""} src="main.js"></script>`,
    );
    for (const name of ["core_bg.wasm", "levels_bg.wasm"]) {
      copyFileSync(fileURLToPath(import.meta.resolve(`graze2d/wasm/${name}`)), join(folder, name));
    }
    const url = await serve(t, folder);
    assert.equal(await said(`${url}?served`), "landed at 24");
    assert.match(await said(url), /Serve graze2d\/wasm\/core_bg.wasm with your game, and give its URL to `init`/);
  });
}
