//! The axis-aligned rect, which also serves as the bounds of every shape.

use crate::error::{Error, or_panic};
use crate::math::scalar::{add_down, add_up, greater, saturate};
use crate::math::{DVec2, Vec2, checked_offset, finite};
use core::fmt;

/// An axis-aligned rectangle, edges included. It is stored as its two corners; with no width or height it is a
/// segment or a point.
///
/// ```
/// use graze2d::{Collide, Rect, Relation};
///
/// let tile = Rect::new(0.0, 0.0, 16.0, 16.0);
/// assert_eq!(tile.relation(&tile.translated([16.0, 0.0])), Relation::Touching);
/// ```
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(transparent)]
pub struct Rect([f32; 4]);

impl Rect {
    /// The rect from (`x`, `y`) to (`x + w`, `y + h`), each sum rounded once. A negative size spans the other way.
    ///
    /// # Panics
    /// If a number is not finite.
    #[inline]
    #[track_caller]
    pub fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        or_panic(Self::try_new(x, y, w, h))
    }

    /// Like [`new`](Self::new), with an error in place of the panic.
    pub fn try_new(x: f32, y: f32, w: f32, h: f32) -> Result<Self, Error> {
        for (value, name) in [(x, "x"), (y, "y"), (w, "w"), (h, "h")] {
            if !value.is_finite() {
                return Err(Error::NotFinite(name));
            }
        }
        let corner = Vec2::new(x, y);
        Ok(Self::spanning(corner, corner.saturating_add(Vec2::new(w, h))))
    }

    /// The rect with these two opposite corners, in either order.
    ///
    /// # Panics
    /// If a number is not finite.
    #[inline]
    #[track_caller]
    pub fn from_corners(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> Self {
        or_panic(Self::try_from_corners(a, b))
    }

    /// Like [`from_corners`](Self::from_corners), with an error in place of the panic.
    #[inline]
    pub fn try_from_corners(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> Result<Self, Error> {
        Ok(Self::spanning(finite(a, "a")?, finite(b, "b")?))
    }

    /// The rect of this full size around a centre.
    ///
    /// # Panics
    /// If a number is not finite.
    #[inline]
    #[track_caller]
    pub fn from_center(center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        or_panic(Self::try_from_center(center, size))
    }

    /// Like [`from_center`](Self::from_center), with an error in place of the panic.
    #[inline]
    pub fn try_from_center(center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Result<Self, Error> {
        Self::try_from_anchor(finite(center, "center")?, size, [0.5, 0.5])
    }

    /// A sprite's box. The anchor is the point of the sprite that lies at `position`, as a share of its size:
    /// (0, 0) is the low corner and (0.5, 0.5) the centre.
    ///
    /// # Panics
    /// If a number is not finite.
    #[inline]
    #[track_caller]
    pub fn from_anchor(position: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>, anchor: impl Into<[f32; 2]>) -> Self {
        or_panic(Self::try_from_anchor(position, size, anchor))
    }

    /// Like [`from_anchor`](Self::from_anchor), with an error in place of the panic.
    pub fn try_from_anchor(
        position: impl Into<[f32; 2]>,
        size: impl Into<[f32; 2]>,
        anchor: impl Into<[f32; 2]>,
    ) -> Result<Self, Error> {
        let position = finite(position, "position")?.to_f64();
        let size = finite(size, "size")?.to_f64();
        let anchor = finite(anchor, "anchor")?.to_f64();
        let before = DVec2::new(size.x * anchor.x, size.y * anchor.y);
        Ok(Self::spanning((position - before).round(), (position + (size - before)).round()))
    }

    /// The corner with the least coordinates.
    #[inline]
    pub fn min(&self) -> Vec2 {
        Vec2::new(self.0[0], self.0[1])
    }

    /// The corner with the greatest coordinates.
    #[inline]
    pub fn max(&self) -> Vec2 {
        Vec2::new(self.0[2], self.0[3])
    }

    /// The point midway between the corners.
    #[inline]
    pub fn center(&self) -> Vec2 {
        ((self.min().to_f64() + self.max().to_f64()) * 0.5).round()
    }

    /// The width and the height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width(), self.height())
    }

    /// The extent along x.
    #[inline]
    pub fn width(&self) -> f32 {
        saturate(self.0[2] - self.0[0])
    }

    /// The extent along y.
    #[inline]
    pub fn height(&self) -> f32 {
        saturate(self.0[3] - self.0[1])
    }

    /// Moves the rect so that its centre is here.
    ///
    /// # Panics
    /// If the centre is not finite.
    #[track_caller]
    pub fn set_center(&mut self, center: impl Into<[f32; 2]>) {
        or_panic(self.try_set_center(center));
    }

    /// Like [`set_center`](Self::set_center), with an error in place of the panic.
    pub fn try_set_center(&mut self, center: impl Into<[f32; 2]>) -> Result<(), Error> {
        let center = finite(center, "center")?.to_f64();
        let half = (self.max().to_f64() - self.min().to_f64()) * 0.5;
        *self = Self::ordered((center - half).round(), (center + half).round());
        Ok(())
    }

    /// Resizes the rect from its [`min`](Self::min) corner.
    ///
    /// # Panics
    /// If the size is not finite.
    #[track_caller]
    pub fn set_size(&mut self, size: impl Into<[f32; 2]>) {
        or_panic(self.try_set_size(size));
    }

    /// Like [`set_size`](Self::set_size), with an error in place of the panic.
    pub fn try_set_size(&mut self, size: impl Into<[f32; 2]>) -> Result<(), Error> {
        *self = Self::spanning(self.min(), self.min().saturating_add(finite(size, "size")?));
        Ok(())
    }

    /// The same rect, moved by an offset.
    ///
    /// # Panics
    /// If the offset is not finite.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn translated(&self, offset: impl Into<[f32; 2]>) -> Self {
        let offset = checked_offset(offset);
        Self::ordered(self.min().saturating_add(offset), self.max().saturating_add(offset))
    }

    /// The part that both rects cover. For rects that only touch, it has no area.
    #[inline]
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        self.meets(other).then(|| Self::ordered(self.min().max(other.min()), self.max().min(other.max())))
    }

    /// The smallest rect that covers both.
    #[inline]
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self::ordered(self.min().min(other.min()), self.max().max(other.max()))
    }

    /// From finite corners in any order.
    #[inline]
    pub(crate) fn spanning(a: Vec2, b: Vec2) -> Self {
        Self::ordered(a.min(b), a.max(b))
    }

    /// The bounds of finite points.
    #[inline]
    pub(crate) fn around(first: Vec2, others: &[Vec2]) -> Self {
        let (min, max) = others.iter().fold((first, first), |(min, max), &point| (min.min(point), max.max(point)));
        Self::ordered(min, max)
    }

    /// From finite corners in order.
    #[inline]
    pub(crate) fn ordered(min: Vec2, max: Vec2) -> Self {
        Self::from_lanes([min.x, min.y, max.x, max.y])
    }

    /// From finite, ordered min x, min y, max x and max y.
    #[inline]
    pub(crate) const fn from_lanes(lanes: [f32; 4]) -> Self {
        Self(lanes)
    }

    /// Min x, min y, max x and max y.
    #[inline]
    pub(crate) const fn lanes(&self) -> &[f32; 4] {
        &self.0
    }

    /// Whether the rects share a point.
    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        (a[0] <= b[2]) & (a[1] <= b[3]) & (b[0] <= a[2]) & (b[1] <= a[3])
    }

    /// Whether the other rect lies wholly in this one.
    #[inline]
    pub(crate) fn holds(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        (a[0] <= b[0]) & (a[1] <= b[1]) & (b[2] <= a[2]) & (b[3] <= a[3])
    }

    /// The largest coordinate, ignoring signs.
    #[inline]
    pub(crate) fn magnitude(&self) -> f32 {
        let [left, low, right, high] = self.0;
        greater(greater(-left, -low), greater(right, high))
    }

    #[inline]
    pub(crate) fn has_area(&self) -> bool {
        (self.0[0] < self.0[2]) & (self.0[1] < self.0[3])
    }

    /// Grown on every side, rounding outwards.
    #[inline]
    pub(crate) fn grown(&self, margin: f32) -> Self {
        let [left, low, right, high] = self.0;
        Self([add_down(left, -margin), add_down(low, -margin), add_up(right, margin), add_up(high, margin)])
    }

    /// The corners in the winding of a polygon.
    #[inline]
    pub(crate) fn corners(&self) -> [Vec2; 4] {
        let [left, low, right, high] = self.0;
        [Vec2::new(left, low), Vec2::new(right, low), Vec2::new(right, high), Vec2::new(left, high)]
    }

    /// Whether, as bounds, it may have stopped at the end of the number range, which a radius can reach past.
    #[inline]
    pub(crate) fn is_saturated(&self) -> bool {
        self.magnitude() == f32::MAX
    }

    /// The largest coordinate on each axis, ignoring signs.
    #[inline]
    pub(crate) fn magnitudes(&self) -> DVec2 {
        self.min().to_f64().abs().max(self.max().to_f64().abs())
    }
}

impl fmt::Debug for Rect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Rect").field("min", &self.min()).field("max", &self.max()).finish()
    }
}
