import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";

const manual = readFileSync(new URL("../../../docs/javascript.md", import.meta.url), "utf8");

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
