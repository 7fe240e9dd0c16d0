// Runs the golden hash's WebAssembly build, and prints the line that it leaves in its memory.
import { readFileSync } from "node:fs";
import process from "node:process";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
const memory = new TextDecoder("latin1").decode(instance.exports.memory.buffer);
process.stdout.write(memory.match(/hash [0-9a-f]{16} on [^\n]*thread\n/)[0]);
