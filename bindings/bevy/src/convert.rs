//! Between Bevy's mathematical types and those of `graze2d`.

use bevy::prelude::*;
use graze2d::{Error, Pose, Rotation};

/// No f32 is a quarter turn in radians. Up to a whole turn the nearest is off by at most 2 × `EPSILON`, and taking it through
/// a quaternion adds as much again.
const QUARTER_TURN_ERROR: f32 = 4.0 * f32::EPSILON;

#[inline]
pub fn vector(vector: graze2d::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

pub fn rect(rect: graze2d::Rect) -> Rect {
    Rect { min: vector(rect.min()), max: vector(rect.max()) }
}

pub fn region(rect: Rect) -> Result<graze2d::Rect, Error> {
    graze2d::Rect::try_from_corners(rect.min, rect.max)
}

/// Whether a cosine, a sine or a term of a quaternion would be zero but for the rounding of a quarter turn.
#[inline]
pub fn is_nearly_zero(term: f32) -> bool {
    term.abs() <= QUARTER_TURN_ERROR
}

/// A cosine and a sine, made exact if they are meant as quarter turns. A wall that is turned by `FRAC_PI_2` is then upright.
#[inline]
pub fn squared_up(direction: Vec2) -> Vec2 {
    match direction.to_array().map(is_nearly_zero) {
        [true, false] => Vec2::new(0.0, direction.y.signum()),
        [false, true] => Vec2::new(direction.x.signum(), 0.0),
        _ => direction,
    }
}

pub fn rotation(rotation: Rot2) -> Result<Rotation, Error> {
    let direction = squared_up(Vec2::new(rotation.cos, rotation.sin));
    Rotation::try_from_direction(direction).map_err(|_| Error::NotFinite("rotation"))
}

pub fn pose(isometry: Isometry2d) -> Result<Pose, Error> {
    Pose::try_new(isometry.translation, rotation(isometry.rotation)?)
}
