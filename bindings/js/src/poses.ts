/** The arithmetic of poses. */

import { number } from "./checks.js";
import { core } from "./core.js";
import { read, write } from "./numbers.js";
import type { Pose } from "./values.js";

/** The pose on the way between two, at a `time` from 0 to 1, such as that of a hit of `castTurning`. It turns the shorter way round. */
export function lerpPose(from: Pose, to: Pose, time: number): Required<Pose> {
  const between = read(core().lerpPose(write().pose(from).pose(to).add(number(time, "time")).send()));
  return { position: between.vector(), degrees: between.number() };
}
