/** The arithmetic of poses. */

import { number } from "./checks.js";
import { core } from "./core.js";
import { read, write } from "./numbers.js";
import type { Pose, Vec2 } from "./values.js";

/** The pose on the way between two, at a `time` from 0 to 1, such as that of a hit of `castTurning`. It turns the shorter way round. */
export function lerpPose(from: Pose, to: Pose, time: number): Required<Pose> {
  return read(core().lerpPose(write().pose(from).pose(to).add(number(time, "time")).send())).pose();
}

/** Where a child is in the world, given its pose in the coordinates of its parent. */
export function multiplyPoses(parent: Pose, child: Pose): Required<Pose> {
  return read(core().multiplyPoses(write().pose(parent).pose(child).send())).pose();
}

/** The pose that undoes another, up to rounding. It takes a point of the world into a body's own coordinates. */
export function inversePose(pose: Pose): Required<Pose> {
  return read(core().inversePose(write().pose(pose).send())).pose();
}

/** Turns a point about the origin and then moves it, as `Shape.placed` does a shape. */
export function transformPoint(pose: Pose, point: Vec2): Vec2 {
  return read(core().transformPoint(write().pose(pose).vector(point, "point").send())).vector();
}
