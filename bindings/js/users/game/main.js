import { play } from "./play.js";

const wasm = location.search ? { core: "/core_bg.wasm", levels: "/levels_bg.wasm" } : {};
play("/level.tmx", wasm)
  .catch(String)
  .then((text) => (document.body.textContent = text));
