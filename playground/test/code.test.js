// The copied code must print what the page shows. PYTHON names a Python that has graze2d.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import test, { after } from "node:test";
import { copied, open, reads } from "./browser.js";

const root = join(import.meta.dirname, "../..");
const scratch = mkdtempSync(join(tmpdir(), "graze-"));
after(() => rmSync(scratch, { recursive: true }));
const run = (program, args, options) =>
  execFileSync(program, args, { cwd: scratch, encoding: "utf8", maxBuffer: 2 ** 26, ...options });

// As the workspace's tests build them, so that little is left to compile.
const built = run(
  "cargo",
  ["build", "--quiet", "--workspace", "--all-features", "--all-targets", "--message-format=json"],
  { cwd: root },
);
const files = built
  .trim()
  .split("\n")
  .flatMap((line) => JSON.parse(line).filenames ?? []);
const rlib = files.find((file) => /libgraze2d(-\w+)?\.rlib$/.test(file));
const archive = files.find((file) => /libgraze(-\w+)?\.a$/.test(file));

function compile(name, code, compiler, args) {
  writeFileSync(join(scratch, name), code);
  run(compiler, [name, "-o", "program", ...args]);
  return run(join(scratch, "program"), []);
}

const RUNNERS = {
  Rust: (code) => {
    const folders = [dirname(rlib), join(dirname(rlib), "deps")].flatMap((folder) => ["-L", folder]);
    return compile("main.rs", code, "rustc", ["--edition=2024", "-Dwarnings", `--extern=graze2d=${rlib}`, ...folders]);
  },
  C: (code) =>
    compile("main.c", code, "cc", [
      "-std=c99",
      "-Wall",
      "-Werror",
      `-I${root}/crates/graze2d-capi/include`,
      archive,
      "-lm",
    ]),
  Python: (code) => run(process.env.PYTHON, ["-c", code]),
  JavaScript: (code) => run(process.execPath, ["--input-type=module"], { input: code, cwd: import.meta.dirname }),
};

const others = ["point", "segment", "circle", "capsule", "outline", "polygon"]
  .map((kind) => `${kind},-200,9,41,33,7`)
  .join(";");
// In the second, the nearest shape is not the one that is hit.
const SCENES = ["", `#shapes=scene;211,3;${others};grid,90,7,121,100,33;compound,-100,0,91,50,-20;end`];

for (const [language, runner] of Object.entries(RUNNERS)) {
  const skip = language === "Python" && !process.env.PYTHON && "PYTHON is not set";
  test(`the scene as ${language} prints what the page shows`, { skip }, async (t) => {
    for (const scene of SCENES) {
      const page = await open(t, scene);
      const [relation, distance, contact, cast] = await Promise.all(
        ["graze2d", "Distance", "Contact", "Cast"].map((name) => reads(page, name)),
      );
      const lines = [
        `${relation}, distance ${distance}`,
        contact.match(/depth [\d.]+/),
        cast.replace("starts inside", "hit at 0.00").replace(/hits \w+/, "hit"),
      ];
      assert.equal(runner(await copied(page, language)).toLowerCase(), `${lines.filter(Boolean).join("\n")}\n`);
    }
  });
}
