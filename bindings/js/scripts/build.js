// Compiles the two WebAssembly modules into wasm/, each with its glue.
import { spawnSync } from "node:child_process";
import { appendFileSync, copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { shrink } from "./shrink.js";

const TARGET = "wasm32-unknown-unknown";
const root = join(import.meta.dirname, "..");

function stop(message) {
  console.error(`\n${message}\n`);
  process.exit(1);
}

function cargo(...args) {
  const { status } = spawnSync("cargo", args, { cwd: root, stdio: "inherit" });
  if (status !== 0) stop(`cargo ${args[0]} failed. graze2d needs Rust 1.94 or later: try \`rustup update\`.`);
}

const libraries = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
if (libraries.error)
  stop(`Building graze2d needs Rust. Install it from https://rustup.rs, then run:\n  rustup target add ${TARGET}`);
if (!existsSync(libraries.stdout.trim())) {
  stop(`Building graze2d needs Rust's WebAssembly target. Run:\n  rustup target add ${TARGET}
or, to use conda-forge's Rust instead:\n  micromamba install -c conda-forge rust rust-std-${TARGET}`);
}

const folder = join(root, "target");
const common = ["--locked", "--target-dir", folder];
const sysroot = spawnSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).stdout.trim();
const rustflags = [
  "-Ctarget-feature=+simd128",
  // Even in a build for size, `#[inline]` raises LLVM's limit from 50 to 325, which adds 8% and gains no speed.
  "-Cllvm-args=-inlinehint-threshold=50",
  // The places of panics would name the builder's folders.
  ...[join(root, "../.."), process.env.CARGO_HOME ?? join(homedir(), ".cargo"), sysroot].map(
    (path) => `--remap-path-prefix=${path}=`,
  ),
];
const flags = ["--config", `target.${TARGET}.rustflags = ${JSON.stringify(rustflags)}`];
for (const [name, profile] of [
  ["core", "release"],
  ["levels", "small"],
]) {
  cargo("build", ...common, ...flags, "--package", `graze2d-${name}-wasm`, "--target", TARGET, "--profile", profile);
  const module = join(folder, TARGET, profile, `graze2d_${name}_wasm.wasm`);
  cargo("run", ...common, "--quiet", "--package", "bindgen", module, "wasm", name);
  const binary = join(root, `wasm/${name}_bg.wasm`);
  writeFileSync(binary, shrink(readFileSync(binary)));

  // Jest's jsdom hides these two classes, which the glue needs.
  const glue = join(root, `wasm/${name}.js`);
  const classes = 'globalThis.TextDecoder ? globalThis : globalThis.process.getBuiltinModule("node:util")';
  writeFileSync(glue, `export const { TextDecoder, TextEncoder } = ${classes};\n${readFileSync(glue, "utf8")}`);
  appendFileSync(join(root, `wasm/${name}.d.ts`), "export const TextEncoder: typeof globalThis.TextEncoder;\n");

  // For development servers: see src/development.
  const base64 = readFileSync(binary, "base64");
  writeFileSync(join(root, `wasm/${name}_base64.js`), `export default "${base64}";\n`);
  writeFileSync(join(root, `wasm/${name}_base64.d.ts`), "declare const base64: string;\nexport default base64;\n");
}

// npm packs no links.
for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(join(root, "../..", name), join(root, name));
copyFileSync(join(root, "../../docs/javascript.md"), join(root, "README.md"));
