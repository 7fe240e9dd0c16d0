// The packed package, outside the checkout: the manual's first sample in Node, and in a Vite project both served and built.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after } from "node:test";
import { build, createServer, preview } from "vite";
import { browser } from "./browser.js";

const checkout = join(import.meta.dirname, "../..");
const root = mkdtempSync(join(tmpdir(), "graze-"));
after(() => rmSync(root, { recursive: true }));
const run = (program, ...args) => execFileSync(program, args, { cwd: root, encoding: "utf8" });

const packed = run("npm", "pack", "--silent", "--ignore-scripts", join(checkout, "bindings/js")).trim();
writeFileSync(join(root, "package.json"), '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", packed);
const [, sample] = readFileSync(join(checkout, "docs/javascript.md"), "utf8").match(/```js\n(.*?)```/s);
writeFileSync(join(root, "first.js"), sample);
writeFileSync(
  join(root, "main.js"),
  `${sample}
import { loadMap } from "graze2d/levels";
console.log((await loadMap("level.tmx")).size.x);`,
);
writeFileSync(join(root, "index.html"), '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>');
mkdirSync(join(root, "public"));
copyFileSync(join(checkout, "bindings/python/examples/level.tmx"), join(root, "public/level.tmx"));

test("in Node", () => assert.equal(run(process.execPath, "first.js"), "true\ntrue 3\n"));

test("its types compile", () => {
  writeFileSync(
    join(root, "first.ts"),
    `${sample}\nimport { loadMap } from "graze2d/levels";\nnew World().addAll((await loadMap("")).bodies);`,
  );
  assert.equal(
    run(join(checkout, "playground/node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "first.ts"),
    "",
  );
});

const place = { host: "127.0.0.1", port: 0 };
const config = { root, configFile: false, logLevel: "error", server: place, preview: place };
const SERVERS = {
  served: async () => (await createServer(config)).listen(),
  built: () => build(config).then(() => preview(config)),
};

for (const [name, start] of Object.entries(SERVERS)) {
  test(`in Vite, ${name}`, async (t) => {
    const server = await start();
    t.after(() => server.close());
    const page = await browser.newPage();
    const said = [];
    page.on("console", (message) => message.type() === "log" && said.push(message.text()));
    const ended = new Promise((resolve, reject) =>
      page.on("pageerror", reject).on("console", () => said.length === 3 && resolve()),
    );
    await Promise.all([page.goto(server.resolvedUrls.local[0]), ended]);
    assert.deepEqual(said, ["true", "true 3", "480"]);
  });
}
