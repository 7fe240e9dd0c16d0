/** Exact, fast collision detection and movement for 2D games, without a physics engine. Levels are in `graze2d/levels`. */

export { Body, type BodyHit, type Respond, type Rider } from "./body.js";
export { init as default } from "./core.js";
export type { CircleLike, PolygonLike, RectLike } from "./foreign.js";
export { Grid, type TileChoice, type TileOptions } from "./grid.js";
export type { WasmSource } from "./loading.js";
export { PixelMask, type Pixels } from "./mask.js";
export type { Move } from "./move.js";
export { Mover, type MoverOptions, type Response } from "./mover.js";
export { pairs } from "./pairs.js";
export { inversePose, lerpPose, multiplyPoses, transformPoint } from "./poses.js";
export type { Filter } from "./search.js";
export { Shape, type ShapeLike } from "./shape.js";
export { Capsule, Circle, Compound, Outline, Point, Polygon, Rect, Segment } from "./shapes.js";
export type { Snapshot } from "./snapshot.js";
export type { Cell, Contact, Hit, Pose, Relation, Vec2 } from "./values.js";
export { World } from "./world.js";
export type {
  BodyContact,
  BodyOptions,
  ContactArrays,
  Crossing,
  Moves,
  OverlapEvent,
  Pair,
  PlacedPart,
} from "./world.js";
