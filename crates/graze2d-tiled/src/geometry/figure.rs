//! The kinds of object that the editor draws, and the pieces that each becomes under a transform.

use std::f64::consts::PI;
use std::ops::Add;
use std::rc::Rc;

use super::{Affine, Mender, Piece, Point, add};
use crate::error::Result;

/// The farthest, in pixels, that the polygon standing for an ellipse lies inside it.
const CURVE_ERROR: f64 = 0.1;
/// Sides of a quarter ellipse. The most keep [`CURVE_ERROR`] up to a half axis of 21,000 pixels.
const QUARTER_SIDES: [usize; 2] = [4, 256];

/// An outline in its object's own coordinates. Those without points fill the box from (0, 0) to the object's size.
#[derive(Clone)]
pub enum Figure {
    Rectangle,
    /// A rectangle that is a polygon even when upright, so that its kind does not hang on its angle.
    TurnedRectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Rc<[Point]>),
    Polyline(Rc<[Point]>),
    Text,
}

/// How much a figure will make, known before it is made.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub bodies: u64,
    pub vertices: u64,
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { bodies: self.bodies + other.bodies, vertices: self.vertices + other.vertices }
    }
}

impl Figure {
    /// The cost at about the figure's own size, and supposing that a polygon does not cross itself.
    pub fn cost(&self, size: Point) -> Cost {
        let (bodies, vertices) = match self {
            Self::Text => (0, 0),
            Self::Polygon(points) => (1, points.len()),
            Self::Polyline(points) => (points.len().saturating_sub(1).max(1), points.len()),
            Self::Ellipse if size[0] != size[1] => (1, 4 * quarter_sides(size[0].abs().max(size[1].abs()) / 2.0)),
            _ => (1, 4),
        };
        Cost { bodies: bodies as u64, vertices: vertices as u64 }
    }

    pub fn pieces(&self, size: Point, transform: Affine, mender: &mut Mender) -> Result<Vec<Piece>> {
        let [width, height] = size;
        let place = |points: &[Point]| points.iter().map(|&point| transform.point(point)).collect::<Vec<_>>();
        let center = [width / 2.0, height / 2.0];
        Ok(match self {
            Self::Text => Vec::new(),
            Self::Polygon(points) => mender.enclosed_by(place(points))?,
            Self::Polyline(points) => Piece::chain(place(points)),
            Self::Point => vec![Piece::Point(transform.offset)],
            // Before the editor had points, designers marked spots with objects of no size.
            _ if size == [0.0; 2] => vec![Piece::Point(transform.offset)],
            Self::Rectangle if transform.keeps_axes() => vec![Piece::Rect(transform.offset, transform.point(size))],
            Self::Rectangle | Self::TurnedRectangle => {
                vec![Piece::convex(place(&[[0.0, 0.0], [width, 0.0], size, [0.0, height]]))]
            }
            Self::Ellipse => vec![round(center, [0.0; 2], center.map(f64::abs), transform)],
            Self::Capsule => {
                let radius = width.abs().min(height.abs()) / 2.0;
                vec![round(center, center.map(|half| half.abs() - radius), [radius; 2], transform)]
            }
        })
    }
}

/// An ellipse with the half axes `radii`, swept from `center - reach` to `center + reach`.
fn round(center: Point, reach: Point, radii: Point, transform: Affine) -> Piece {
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
fn quarter_sides(half_axis: f64) -> usize {
    let sides = (PI / 2.0 * (half_axis / (8.0 * CURVE_ERROR)).sqrt()).ceil();
    (sides as usize).clamp(QUARTER_SIDES[0], QUARTER_SIDES[1])
}
