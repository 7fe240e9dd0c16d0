//! The arithmetic of poses, each of which is a position and an angle.

use crate::arguments::{Any, vector};
use crate::errors::OrRaise;
use crate::values::Vector;
use graze2d_binding::angles;
use pyo3::prelude::*;

/// The position and the angle on the way between two, at a `time` from 0 to 1, such as that of a hit of `cast_turning`.
///
/// It turns the shorter way round.
#[pyfunction]
pub fn lerp_pose(start: &Any, start_degrees: f32, end: &Any, end_degrees: f32, time: f32) -> PyResult<(Vector, f32)> {
    let from = (vector(start, "start")?, start_degrees);
    let to = (vector(end, "end")?, end_degrees);
    let (position, degrees) = angles::lerp(from, to, time).or_raise()?;
    Ok((Vector(position), degrees))
}
