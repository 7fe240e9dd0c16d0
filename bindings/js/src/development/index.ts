/**
 * The main entry point under the export condition `development`. The development servers of Vite 5 to 7 move a package's code away
 * from its other files, so here the module is part of the code. A production build takes the file instead.
 */

import base64 from "../../wasm/core_base64.js";
import { embedded } from "../loading.js";

embedded.core = base64;

export * from "../index.js";
export { default } from "../index.js";
