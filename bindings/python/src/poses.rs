//! The arithmetic of poses, each of which is a position and an angle.

use crate::arguments::{Any, pose, vector};
use crate::errors::OrRaise;
use crate::values::Vector;
use graze2d::Vec2;
use graze2d_binding::angles;
use pyo3::prelude::*;

/// The position and the angle on the way between two, at a `time` from 0 to 1, such as that of a hit of `cast_turning`.
///
/// It turns the shorter way round.
#[pyfunction]
pub fn lerp_pose(start: &Any, start_degrees: f32, end: &Any, end_degrees: f32, time: f32) -> PyResult<(Vector, f32)> {
    let from = (vector(start, "start")?, start_degrees);
    let to = (vector(end, "end")?, end_degrees);
    angles::lerp(from, to, time).map(write).or_raise()
}

/// Where a child is in the world, given its position and angle in the coordinates of its parent.
#[pyfunction]
pub fn multiply_poses(parent: &Any, parent_degrees: f32, child: &Any, child_degrees: f32) -> PyResult<(Vector, f32)> {
    let parent = (vector(parent, "parent")?, parent_degrees);
    let child = (vector(child, "child")?, child_degrees);
    angles::multiply(parent, child).map(write).or_raise()
}

/// The position and the angle that undo these, up to rounding. They take a point of the world into a body's own coordinates.
#[pyfunction]
pub fn inverse_pose(position: &Any, degrees: f32) -> PyResult<(Vector, f32)> {
    angles::inverse((vector(position, "position")?, degrees)).map(write).or_raise()
}

/// Turns a point about the origin and then moves it, as `Shape.placed` does a shape.
#[pyfunction]
pub fn transform_point(position: &Any, degrees: f32, point: &Any) -> PyResult<Vector> {
    Ok(Vector(pose(vector(position, "position")?, degrees)?.transform(vector(point, "point")?)))
}

pub fn write((position, degrees): (Vec2, f32)) -> (Vector, f32) {
    (Vector(position), degrees)
}
