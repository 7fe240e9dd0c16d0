import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";

function passes(command, env) {
  const options = {
    shell: true,
    encoding: "utf8",
    cwd: import.meta.dirname,
    env: { ...process.env, NO_COLOR: "1", ...env },
  };
  const { status, stdout, stderr } = spawnSync(`npx ${command}`, options);
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout + stderr, /Tests:? +1 passed/);
}

for (const environment of ["node", "jsdom"]) {
  test(`Vitest, in ${environment}`, () => passes(`vitest run game --globals --environment ${environment}`));
  test(`Jest, in ${environment}, with the manual's setting`, () =>
    passes(`jest game/play --env ${environment}`, { NODE_OPTIONS: "--experimental-vm-modules" }));
}
