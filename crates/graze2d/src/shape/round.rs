//! The shapes with a radius.

use super::Segment;
use crate::error::{Error, or_panic};
use crate::math::{Vec2, checked_offset, finite};

#[inline]
pub(super) fn checked_radius(radius: f32) -> Result<f32, Error> {
    match radius {
        0.0..=f32::MAX => Ok(radius.abs()),
        f32::MIN..0.0 => Err(Error::NegativeRadius),
        _ => Err(Error::NotFinite("radius")),
    }
}

/// A disc, rim included. With no radius it is a point.
///
/// ```
/// use graze2d::{Circle, Collide, Rect, Relation};
///
/// let ball = Circle::new([0.0, 0.0], 5.0);
/// assert_eq!(ball.relation(&Rect::new(3.0, 4.0, 2.0, 2.0)), Relation::Touching);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    center: Vec2,
    radius: f32,
}

impl Circle {
    /// The disc of this radius around a centre.
    ///
    /// # Panics
    /// If a number is not finite, or the radius is negative.
    #[inline]
    #[track_caller]
    pub fn new(center: impl Into<[f32; 2]>, radius: f32) -> Self {
        or_panic(Self::try_new(center, radius))
    }

    /// Like [`new`](Self::new), with an error in place of the panic.
    #[inline]
    pub fn try_new(center: impl Into<[f32; 2]>, radius: f32) -> Result<Self, Error> {
        Ok(Self { center: finite(center, "center")?, radius: checked_radius(radius)? })
    }

    /// The centre.
    #[inline]
    pub fn center(&self) -> Vec2 {
        self.center
    }

    /// The radius.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Moves the circle.
    ///
    /// # Panics
    /// If the centre is not finite.
    #[track_caller]
    pub fn set_center(&mut self, center: impl Into<[f32; 2]>) {
        or_panic(self.try_set_center(center));
    }

    /// Like [`set_center`](Self::set_center), with an error in place of the panic.
    pub fn try_set_center(&mut self, center: impl Into<[f32; 2]>) -> Result<(), Error> {
        finite(center, "center").map(|center| self.center = center)
    }

    /// Resizes the circle.
    ///
    /// # Panics
    /// If the radius is negative or not finite.
    #[track_caller]
    pub fn set_radius(&mut self, radius: f32) {
        or_panic(self.try_set_radius(radius));
    }

    /// Like [`set_radius`](Self::set_radius), with an error in place of the panic.
    pub fn try_set_radius(&mut self, radius: f32) -> Result<(), Error> {
        checked_radius(radius).map(|radius| self.radius = radius)
    }

    /// The same circle, moved by an offset.
    ///
    /// # Panics
    /// If the offset is not finite.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn translated(&self, offset: impl Into<[f32; 2]>) -> Self {
        Self { center: self.center.saturating_add(checked_offset(offset)), ..*self }
    }

    /// From a finite centre and a valid radius.
    #[inline]
    pub(crate) fn around(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }
}

/// Every point within a radius of a segment: a rectangle with round ends.
///
/// ```
/// use graze2d::{Capsule, Collide, Rect};
///
/// let player = Capsule::new([0.0, 8.0], [0.0, 24.0], 8.0);
/// assert_eq!(player.bounds(), Rect::new(-8.0, 0.0, 16.0, 32.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    axis: Segment,
    radius: f32,
}

impl Capsule {
    /// The capsule whose round ends have their centres at `a` and `b`.
    ///
    /// # Panics
    /// If a number is not finite, or the radius is negative.
    #[inline]
    #[track_caller]
    pub fn new(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>, radius: f32) -> Self {
        or_panic(Self::try_new(a, b, radius))
    }

    /// Like [`new`](Self::new), with an error in place of the panic.
    #[inline]
    pub fn try_new(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>, radius: f32) -> Result<Self, Error> {
        Ok(Self { axis: Segment::try_new(a, b)?, radius: checked_radius(radius)? })
    }

    /// The centre of the first end.
    #[inline]
    pub fn a(&self) -> Vec2 {
        self.axis.a()
    }

    /// The centre of the second end.
    #[inline]
    pub fn b(&self) -> Vec2 {
        self.axis.b()
    }

    /// The radius.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Moves the centres of both ends.
    ///
    /// # Panics
    /// If an end is not finite.
    #[track_caller]
    pub fn set_ends(&mut self, a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) {
        self.axis.set_ends(a, b);
    }

    /// Like [`set_ends`](Self::set_ends), with an error in place of the panic.
    pub fn try_set_ends(&mut self, a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.axis.try_set_ends(a, b)
    }

    /// Makes the capsule thicker or thinner.
    ///
    /// # Panics
    /// If the radius is negative or not finite.
    #[track_caller]
    pub fn set_radius(&mut self, radius: f32) {
        or_panic(self.try_set_radius(radius));
    }

    /// Like [`set_radius`](Self::set_radius), with an error in place of the panic.
    pub fn try_set_radius(&mut self, radius: f32) -> Result<(), Error> {
        checked_radius(radius).map(|radius| self.radius = radius)
    }

    /// The same capsule, moved by an offset.
    ///
    /// # Panics
    /// If the offset is not finite.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn translated(&self, offset: impl Into<[f32; 2]>) -> Self {
        Self { axis: self.axis.translated(offset), ..*self }
    }

    #[inline]
    pub(crate) fn axis(&self) -> Segment {
        self.axis
    }

    /// From a valid radius.
    #[inline]
    pub(super) fn around(axis: Segment, radius: f32) -> Self {
        Self { axis, radius }
    }
}
