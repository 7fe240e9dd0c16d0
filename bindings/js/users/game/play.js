import init, { Mover, Rect, World } from "graze2d";
import { loadMap } from "graze2d/levels";

/** Drops a box onto a level's floor, in a world that has been saved and loaded, and says where it lands. */
export async function play(level, wasm = {}) {
  await init(wasm.core);
  const saved = new World();
  saved.addAll((await loadMap(level, { wasm: wasm.levels })).bodies);
  const world = World.fromBytes(globalThis.Buffer?.from(saved.toBytes()) ?? saved.toBytes());
  return `landed at ${world.add(new Rect(0, 0, 8, 8)).move({ x: 0, y: 99 }, Mover.stop()).position.y}`;
}
