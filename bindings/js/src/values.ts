/** The plain values that calls take and give. None of them ever needs to be freed. */

/** A point or a vector. The vectors of Phaser, PixiJS and three.js pass as they are. */
export interface Vec2 {
  x: number;
  y: number;
}

/** A cell of a grid. */
export interface Cell {
  column: number;
  row: number;
}

/** Where a shape is: turned about the origin by `degrees`, from x towards y, and then moved by `position`. */
export interface Pose {
  position?: Vec2;
  degrees?: number;
}

/** How two shapes lie to each other. It is exact, and the same in either order. */
export type Relation = "apart" | "touching" | "overlapping";

/** How two shapes that touch or overlap meet. Moving the first by `normal` times `depth` ends the overlap. */
export interface Contact {
  /** A unit vector out of the second shape, towards the first. */
  normal: Vec2;
  /** Zero only when they just touch. */
  depth: number;
  /** Where the first shape, once pushed out, touches the second: one point, or both ends of a shared stretch. */
  points: Vec2[];
}

/** Where a ray or a moving shape first meets a shape. */
export interface Hit {
  /** The share of the way that was made, from 0 to 1. */
  time: number;
  point: Vec2;
  /** A unit vector out of the shape that was hit. */
  normal: Vec2;
  /** A point beside `point` that is apart from the face that was hit: where the next ray starts. */
  outside: Vec2;
  /** Whether they overlapped from the start. Then `time` is 0, and `normal` is that of their contact. */
  startedInside: boolean;
  /** The part that was hit: its index in a compound, `row * columns + column` in a grid, and otherwise 0. */
  part: number;
}
