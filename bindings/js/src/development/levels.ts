/** The same for `graze2d/levels`, which also starts the main module. */

import base64 from "../../wasm/levels_base64.js";
import { embedded } from "../loading.js";
import "./index.js";

embedded.levels = base64;

export * from "../levels.js";
