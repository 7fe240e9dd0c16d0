//! The f32 vector, and the checks of vector parameters.

use super::scalar::{greater, lesser, round, saturate};
use crate::error::{Error, or_panic};

/// A position or a direction; also the point shape.
///
/// Every vector parameter of the library takes anything that converts into `[f32; 2]`, so arrays, tuples and the
/// vectors of glam, mint and nalgebra pass as they are.
///
/// ```
/// use graze2d::Vec2;
///
/// let velocity = Vec2::new(3.0, 4.0);
/// assert_eq!(velocity.length(), 5.0);
/// assert_eq!(<[f32; 2]>::from(velocity * 2.0), [6.0, 8.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec2 {
    /// The first coordinate.
    pub x: f32,
    /// The second coordinate. It may grow upwards or downwards.
    pub y: f32,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The factors that negate x.
    pub(crate) const MIRROR: Self = Self::new(-1.0, 1.0);

    /// A vector from its coordinates, unchecked.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: impl Into<[f32; 2]>) -> f32 {
        self.to_f64().dot(vec2(other).to_f64()) as f32
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f32 {
        let length = self.to_f64().length();
        if self.is_finite() { round(length) } else { length as f32 }
    }

    /// The same direction with a length of 1. Zero, and a vector that is not finite, give zero.
    ///
    /// ```
    /// use graze2d::Vec2;
    ///
    /// assert_eq!(Vec2::new(0.0, -1e-40).normalize_or_zero(), Vec2::new(0.0, -1.0));
    /// assert_eq!(Vec2::new(3.0, 4.0).normalize_or_zero(), Vec2::new(0.6, 0.8));
    /// assert_eq!(Vec2::new(f32::NAN, 1.0).normalize_or_zero(), Vec2::ZERO.normalize_or_zero());
    /// ```
    #[inline]
    #[must_use]
    pub fn normalize_or_zero(self) -> Self {
        if self.is_finite() && self != Self::ZERO { self.to_f64().unit().round() } else { Self::ZERO }
    }

    /// Whether both coordinates are neither NaN nor infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() & self.y.is_finite()
    }

    /// The same vector, as an array. `glam::Vec2::from(v.to_array())` converts to glam.
    #[inline]
    pub const fn to_array(self) -> [f32; 2] {
        [self.x, self.y]
    }

    /// The larger coordinate, ignoring signs.
    #[inline]
    pub(crate) fn magnitude(self) -> f32 {
        greater(self.x.abs(), self.y.abs())
    }

    #[inline]
    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(lesser(self.x, other.x), lesser(self.y, other.y))
    }

    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(greater(self.x, other.x), greater(self.y, other.y))
    }

    #[inline]
    pub(crate) fn saturating_add(self, other: Self) -> Self {
        Self::new(saturate(self.x + other.x), saturate(self.y + other.y))
    }

    /// The sum of two finite vectors, as placing rounds it.
    #[inline]
    pub(crate) fn shifted(self, shift: Self) -> Self {
        self.saturating_add(shift) + Self::ZERO
    }

    /// Each coordinate times its own finite factor, rounded once. A zero stays the very zero that it is, so that mirroring
    /// twice gives the same bits.
    pub(crate) fn scaled(self, factors: Self) -> Self {
        let scale = |value: f32, factor: f32| if value == 0.0 { value } else { saturate(value * factor) + 0.0 };
        Self::new(scale(self.x, factors.x), scale(self.y, factors.y))
    }

    /// With x negated.
    #[inline]
    pub(crate) fn mirrored(self) -> Self {
        self.scaled(Self::MIRROR)
    }

    /// The order of `precedes`.
    #[inline]
    pub(crate) fn compare(self, other: Self) -> core::cmp::Ordering {
        other.precedes(self).cmp(&self.precedes(other))
    }

    /// Orders by x, then by y.
    #[inline]
    pub(crate) fn precedes(self, other: Self) -> bool {
        (self.x < other.x) | ((self.x == other.x) & (self.y < other.y))
    }
}

/// Takes a vector parameter.
#[inline]
pub(crate) fn vec2(vector: impl Into<[f32; 2]>) -> Vec2 {
    vector.into().into()
}

/// Takes a vector parameter that must be finite.
#[inline]
pub(crate) fn finite(vector: impl Into<[f32; 2]>, name: &'static str) -> Result<Vec2, Error> {
    let vector = vec2(vector);
    if vector.is_finite() { Ok(vector) } else { Err(Error::NotFinite(name)) }
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<(f32, f32)> for Vec2 {
    #[inline]
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for [f32; 2] {
    #[inline]
    fn from(vector: Vec2) -> Self {
        vector.to_array()
    }
}

impl From<&Vec2> for [f32; 2] {
    #[inline]
    fn from(vector: &Vec2) -> Self {
        vector.to_array()
    }
}

impl From<Vec2> for (f32, f32) {
    #[inline]
    fn from(vector: Vec2) -> Self {
        (vector.x, vector.y)
    }
}

/// Takes the parameter of a `translated` method.
#[inline]
#[track_caller]
pub(crate) fn checked_offset(offset: impl Into<[f32; 2]>) -> Vec2 {
    or_panic(finite(offset, "offset"))
}
