// Makes a WebAssembly module smaller, with Binaryen.
import binaryen from "binaryen";

/** Rust's functions that panic. Here they print nothing and end in a trap, so all that prepares their messages can go. */
const PANICS = /^(core|alloc)::(panicking::\w+|.*::(panic_\w+|\w+_fail(ed)?|handle_(alloc_)?error))::h\w{16}$/;

/** What Rust's target enables, and SIMD. */
const FEATURES = "MutableGlobals NontrappingFPToInt SignExt BulkMemory BulkMemoryOpt ReferenceTypes Multivalue SIMD128";

/** The module must have its names, which the result has not. */
export function shrink(bytes) {
  const module = binaryen.readBinary(bytes);
  module.setFeatures(FEATURES.split(" ").reduce((all, name) => all | binaryen.Features[name], 0));
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const func = module.getFunctionByIndex(index);
    if (PANICS.test(binaryen.Function.getName(func))) binaryen.Function.setBody(func, module.unreachable());
  }

  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // The lowest kilobyte is the far end of the stack, and fresh memory is all zeros.
  binaryen.setLowMemoryUnused(true);
  binaryen.setZeroFilledMemory(true);
  module.optimize();
  // Neighbours in the source are alike, and gzip looks back only 32 kB.
  module.runPasses(["reorder-functions-by-name"]);
  return module.emitBinary();
}
