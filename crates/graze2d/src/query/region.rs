//! Unrounded geometry, for searches whose steps fall between f32 positions. A shape that moves among others is a
//! point that moves among regions: the offsets at which it would overlap each of them.

use super::convex::{Side, sides, touch_points};
use super::form::Convex;
use crate::exact::Vector;
use crate::math::DVec2;
use crate::math::scalar::{greater, lesser, sqrt};

/// The noise of a short f64 computation, relative to the largest number in it: 128 roundings, and still four million
/// times less than an ulp.
pub const NOISE: f64 = 64.0 * f64::EPSILON;

/// A straight piece of a boundary, with the inside on its left.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub start: DVec2,
    pub end: DVec2,
    /// The outward unit normal.
    pub normal: DVec2,
}

impl Face {
    #[inline(always)]
    pub fn new(start: DVec2, end: DVec2, along: DVec2) -> Self {
        Self { start, end, normal: along.right().unit() }
    }

    #[inline(always)]
    pub fn shifted(self, offset: DVec2) -> Self {
        Self { start: self.start + offset, end: self.end + offset, ..self }
    }

    /// How far the point is outside the face's line.
    #[inline(always)]
    pub fn height(&self, point: DVec2) -> f64 {
        (point - self.start).dot(self.normal)
    }

    /// How far the point is beyond the nearer end, along the face. Negative between the ends.
    #[inline(always)]
    pub fn overhang(&self, point: DVec2) -> f64 {
        let along = self.normal.left();
        greater((self.start - point).dot(along), (point - self.end).dot(along))
    }

    /// The point of the face that is nearest to this one.
    #[inline(always)]
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        let along = self.normal.left();
        if (point - self.start).dot(along) <= 0.0 {
            self.start
        } else if (point - self.end).dot(along) >= 0.0 {
            self.end
        } else {
            point - self.normal * self.height(point)
        }
    }
}

/// The offsets from `origin` at which `mover` comes nearer to `solid` than `margin`: a convex polygon with a radius.
#[derive(Clone, Copy, Debug)]
pub struct MinkowskiRegion<'a> {
    pub mover: Convex<'a>,
    pub solid: Convex<'a>,
    pub origin: DVec2,
    pub margin: f64,
}

impl MinkowskiRegion<'_> {
    #[inline(always)]
    pub fn radius(&self) -> f64 {
        f64::from(self.mover.radius) + f64::from(self.solid.radius) + self.margin
    }

    /// The faces of the polygon, before the radius is added.
    #[inline(always)]
    pub fn faces(&self) -> impl Iterator<Item = Face> + Clone {
        let origin = self.origin;
        let face = move |side: Side| Face { start: side.start.to_f64(), end: side.end.to_f64(), normal: side.normal() };
        sides(self.mover.core, self.solid.core).map(move |side| face(side).shifted(-origin))
    }

    /// How far the point is outside the region. Negative inside.
    pub fn clearance(&self, point: DVec2) -> f64 {
        clearance(self.faces(), point) - self.radius()
    }

    /// Where the solid touches the mover, once the mover is at a point of the boundary with this normal.
    pub fn touch_points(&self, point: DVec2, normal: DVec2) -> [DVec2; 2] {
        touch_points(self.mover, self.origin + point, self.solid, normal)
    }
}

/// How far the point is outside a convex polygon. Negative inside.
#[inline]
pub fn clearance(faces: impl Iterator<Item = Face>, point: DVec2) -> f64 {
    let mut height = f64::NEG_INFINITY;
    let mut distance_squared = f64::INFINITY;
    let mut count = 0;
    for face in faces {
        height = greater(height, face.height(point));
        distance_squared = lesser(distance_squared, (face.nearest(point) - point).length_squared());
        count += 1;
    }
    // Beyond a needle's tip, noise can put a point behind both of its faces; then it is far from either.
    let distance = sqrt(distance_squared);
    let is_inside = count > 2 && height < 0.0 && distance <= -2.0 * height;
    if is_inside { height } else { distance }
}
