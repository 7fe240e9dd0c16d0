//! The line segment, and exact tests of points and segments against it.

use super::Rect;
use crate::error::{Error, or_panic};
use crate::exact::{Delta, Vector, delta, side};
use crate::math::{DVec2, Few, Vec2, checked_offset, finite};

/// A line segment, ends included. With equal ends it is a point.
///
/// ```
/// use graze2d::{Collide, Segment};
///
/// let rising = Segment::new([0.0, 0.0], [4.0, 4.0]);
/// assert!(rising.overlaps(&Segment::new([0.0, 4.0], [4.0, 0.0])));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    a: Vec2,
    b: Vec2,
}

impl Segment {
    /// The segment from `a` to `b`.
    ///
    /// # Panics
    /// If an end is not finite.
    #[inline]
    #[track_caller]
    pub fn new(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> Self {
        or_panic(Self::try_new(a, b))
    }

    /// Like [`new`](Self::new), with an error in place of the panic.
    #[inline]
    pub fn try_new(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> Result<Self, Error> {
        Ok(Self::between(finite(a, "a")?, finite(b, "b")?))
    }

    /// The first end.
    #[inline]
    pub fn a(&self) -> Vec2 {
        self.a
    }

    /// The second end.
    #[inline]
    pub fn b(&self) -> Vec2 {
        self.b
    }

    /// Moves both ends.
    ///
    /// # Panics
    /// If an end is not finite.
    #[track_caller]
    pub fn set_ends(&mut self, a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) {
        or_panic(self.try_set_ends(a, b));
    }

    /// Like [`set_ends`](Self::set_ends), with an error in place of the panic.
    pub fn try_set_ends(&mut self, a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> Result<(), Error> {
        Self::try_new(a, b).map(|segment| *self = segment)
    }

    /// The same segment, moved by an offset.
    ///
    /// # Panics
    /// If the offset is not finite.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn translated(&self, offset: impl Into<[f32; 2]>) -> Self {
        let offset = checked_offset(offset);
        Self::between(self.a.saturating_add(offset), self.b.saturating_add(offset))
    }

    /// From finite ends.
    #[inline]
    pub(crate) fn between(a: Vec2, b: Vec2) -> Self {
        Self { a, b }
    }

    #[inline]
    pub(crate) fn delta(&self) -> Delta {
        delta(self.a, self.b)
    }

    #[inline]
    pub(crate) fn extent(&self) -> Rect {
        Rect::spanning(self.a, self.b)
    }

    /// Whether the point lies on the segment, ends included.
    #[inline]
    pub(crate) fn holds(&self, point: Vec2) -> bool {
        self.extent().meets(&Rect::ordered(point, point)) && side(self.delta(), point).is_eq()
    }

    /// Whether the segments share one point, which ends neither.
    pub(crate) fn crosses(&self, other: &Self) -> bool {
        let straddles = |line: &Self, ends: &Self| {
            let first = side(line.delta(), ends.a());
            first.is_ne() && side(line.delta(), ends.b()) == first.reverse()
        };
        straddles(self, other) && straddles(other, self)
    }

    /// False only if the segment misses the box.
    pub(crate) fn may_meet(&self, bounds: &Rect) -> bool {
        if !self.extent().meets(bounds) {
            return false;
        }
        let along = self.delta().to_f64();
        let [low, high] = [bounds.min(), bounds.max()].each(|corner| delta(self.a(), corner).to_f64());
        let across = DVec2::new(along.y, along.x).abs();
        // Twice the offset of the box's centre from the line, and its extent, err by under 16 roundings of this.
        let error = 8.0 * f64::EPSILON * across.dot(low.abs() + high.abs());
        along.cross(low + high).abs() <= across.dot(high - low) + error
    }
}
