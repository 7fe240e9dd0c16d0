import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";

// CI also names the last release's.
const folder = process.env.GRAZE_MANUAL ?? `${import.meta.dirname}/../../../docs`;
const manual = readFileSync(`${folder}/javascript.md`, "utf8");

test("the samples of the manual print what their comments say", () => {
  const samples = [...manual.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
  assert.ok(samples.length >= 4);
  for (const sample of samples) {
    const input = sample.replace('"level.tmx"', '"../python/examples/level.tmx"');
    const options = { input, cwd: new URL("..", import.meta.url), encoding: "utf8" };
    const said = [...sample.matchAll(/console\.log.*; \/\/ (.*)/g)].map((match) => `${match[1]}\n`);
    assert.equal(execFileSync(process.execPath, ["--input-type=module"], options), said.join(""));
  }
});

test("the manifest for git URLs offers what the package does", () => {
  const offer = (path) => {
    const text = readFileSync(new URL(path, import.meta.url), "utf8").replaceAll("./bindings/js/", "./");
    const { name, version, type, engines, types, exports } = JSON.parse(text);
    return { name, version, type, engines, types, exports };
  };
  assert.deepEqual(offer("../../../package.json"), offer("../package.json"));
});
