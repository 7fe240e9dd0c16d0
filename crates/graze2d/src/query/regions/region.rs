//! The offsets at which one convex piece overlaps another: their Minkowski difference, a convex polygon with a radius.

use crate::exact::Vector;
use crate::math::DVec2;
use crate::math::scalar::{greater, lesser, sqrt};
use crate::query::convex::sides;
use crate::shape::{Convex, DRect};
use alloc::vec::Vec;

/// The noise of a short f64 computation, relative to the largest number in it: 128 roundings, and still four million
/// times less than an ulp.
pub const NOISE: f64 = 64.0 * f64::EPSILON;

/// A point on a region's boundary is made in up to this many steps that each add their noise: the face, the path's direction,
/// the crossing and the point there.
const NOISY_STEPS: f64 = 4.0;

/// The noise of points that were worked out from numbers up to this magnitude. One that is no deeper in a region is outside it.
#[inline]
pub fn tolerance(magnitude: f64) -> f64 {
    NOISY_STEPS * NOISE * magnitude
}

/// A straight side of a boundary, with the inside on its left.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub start: DVec2,
    pub end: DVec2,
    /// The outward unit normal.
    pub normal: DVec2,
}

impl Face {
    #[inline]
    pub fn new(start: DVec2, end: DVec2, along: DVec2) -> Self {
        Self { start, end, normal: along.right().unit() }
    }

    #[inline]
    pub fn shifted(self, offset: DVec2) -> Self {
        Self { start: self.start + offset, end: self.end + offset, ..self }
    }

    /// How far the point is outside the face's line.
    #[inline]
    pub fn height(&self, point: DVec2) -> f64 {
        (point - self.start).dot(self.normal)
    }

    /// How far the point is beyond the nearer end, along the face. Negative between the ends.
    #[inline]
    pub fn overhang(&self, point: DVec2) -> f64 {
        let along = self.normal.left();
        greater((self.start - point).dot(along), (point - self.end).dot(along))
    }

    /// The point of the face that is nearest to this one.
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

/// The points within `radius` of a convex polygon. A polygon that is a segment has two faces, and a point has one.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub faces: &'a [Face],
    pub radius: f64,
}

impl<'a> Region<'a> {
    /// How far a point is outside. Negative inside.
    pub fn clearance(self, point: DVec2) -> f64 {
        let height = self.faces.iter().map(|face| face.height(point)).fold(f64::NEG_INFINITY, greater);
        let offsets = self.faces.iter().map(|face| face.nearest(point) - point);
        let distance = sqrt(offsets.map(DVec2::length_squared).fold(f64::INFINITY, lesser));
        // Beyond a needle's tip, noise can put a point behind both of its faces; then it is far from either.
        let is_inside = self.faces.len() > 2 && height < 0.0 && distance <= -2.0 * height;
        (if is_inside { height } else { distance }) - self.radius
    }

    /// Whether a point is more than `depth` inside. Most that are not are told by one face.
    #[inline]
    pub fn covers(self, point: DVec2, depth: f64) -> bool {
        self.faces.iter().all(|face| face.height(point) < self.radius - depth) && self.clearance(point) < -depth
    }

    /// How far it reaches along a unit vector.
    pub fn reach(self, direction: DVec2) -> f64 {
        self.faces.iter().map(|face| face.start.dot(direction)).fold(f64::MIN, greater) + self.radius
    }

    /// The normal of the boundary nearest to a point, and the face that this is on unless it is on a round corner.
    pub fn nearest_boundary(self, point: DVec2) -> Option<(DVec2, Option<&'a Face>)> {
        let offset = |face: &Face| point - face.nearest(point);
        // Both faces of a segment are equally near, so those that the point is in front of go first.
        let rank = |face: &Face| (face.height(point) < 0.0, offset(face).length_squared());
        let face = self.faces.iter().reduce(|best, face| if rank(face) < rank(best) { face } else { best })?;
        let is_past_its_end = face.overhang(point) > 0.0 || face.start == face.end;
        let is_on_arc = self.radius > 0.0 && is_past_its_end && offset(face) != DVec2::ZERO;
        Some(if is_on_arc { (offset(face).unit(), None) } else { (face.normal, Some(face)) })
    }

    /// Each face, after the one that comes before it.
    pub(super) fn corners(self) -> impl Iterator<Item = (&'a Face, &'a Face)> {
        self.faces.last().into_iter().chain(self.faces).zip(self.faces)
    }
}

/// Appends the faces of the region of two pieces, and returns their bounds. Its radius is the sum of theirs.
#[inline]
pub fn push_faces(faces: &mut Vec<Face>, mover: Convex, solid: Convex) -> DRect {
    let bounds = DRect::from(solid.core_bounds()).spread(DRect::from(mover.core_bounds()).reversed());
    if mover.is_box() && solid.is_box() && bounds.min.x < bounds.max.x && bounds.min.y < bounds.max.y {
        faces.extend(box_faces(bounds));
    } else {
        let sides = sides(mover.core, solid.core);
        faces.extend(sides.map(|it| Face { start: it.start.to_f64(), end: it.end.to_f64(), normal: it.normal() }));
    }
    bounds
}

pub fn box_faces(DRect { min, max }: DRect) -> [Face; 4] {
    let [a, b, c, d] = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)];
    let face = |start, end, x, y| Face { start, end, normal: DVec2::new(x, y) };
    [face(a, b, 0.0, -1.0), face(b, c, 1.0, 0.0), face(c, d, 0.0, 1.0), face(d, a, -1.0, 0.0)]
}
