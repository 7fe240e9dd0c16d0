//! Circles and capsules that a transform may have stretched.

use std::f64::consts::PI;

use super::{Affine, Piece, Point, add};

/// The farthest, in pixels, that the polygon standing for an ellipse lies inside it.
const CURVE_ERROR: f64 = 0.1;
/// Sides of a quarter ellipse. The most keep [`CURVE_ERROR`] up to a half axis of 21,000 pixels.
const QUARTER_SIDES: [usize; 2] = [4, 256];

/// An ellipse with the half axes `radii`, swept from `center - reach` to `center + reach`.
pub fn round(center: Point, reach: Point, radii: Point, transform: Affine) -> Piece {
    let [shorter, longer] = Affine::scale(radii).then(transform).stretches();
    // Round if the half axes differ by less than an `f32` could hold, as they do by the rounding errors of a turn.
    if longer - shorter <= longer * f64::from(f32::EPSILON) {
        let ends = [-1.0, 1.0].map(|sign| transform.point(add(center, reach.map(|reach| sign * reach))));
        return Piece::Round(ends, longer);
    }
    let sides = quarter_sides(longer);
    let mut points = Vec::with_capacity(4 * (sides + 1));
    for (quarter, signs) in [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].into_iter().enumerate() {
        for step in 0..=sides {
            let direction = Affine::rotate(90.0 * (quarter as f64 + step as f64 / sides as f64)).x_axis;
            let point = [0, 1].map(|axis| center[axis] + signs[axis] * reach[axis] + direction[axis] * radii[axis]);
            points.push(transform.point(point));
        }
    }
    points.dedup();
    Piece::convex(points)
}

/// A chord over the angle `t` of the unit circle lies `1 - cos(t / 2) <= t² / 8` inside it, and a transform stretches
/// that by at most the longer half axis. So `t = sqrt(8 * CURVE_ERROR / half_axis)` is fine enough.
pub fn quarter_sides(half_axis: f64) -> usize {
    let sides = (PI / 2.0 * (half_axis / (8.0 * CURVE_ERROR)).sqrt()).ceil();
    (sides as usize).clamp(QUARTER_SIDES[0], QUARTER_SIDES[1])
}
