//! The f64 vector, in which geometry is worked out before it is rounded.

use super::scalar::{greater, lesser, round, sqrt};
use super::{Duo, Vec2, duo_of};

/// How far off a direction may be, in radians, for having been worked out in f32.
pub const DIRECTION_NOISE: f64 = 4.0 * f32::EPSILON as f64;

/// A vector in f64, in which products of f32 values neither overflow nor vanish.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DVec2 {
    pub x: f64,
    pub y: f64,
}

impl DVec2 {
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// The four directions along the axes, in the order that breaks ties.
    pub const AXES: [Self; 4] = [Self::new(0.0, 1.0), Self::new(0.0, -1.0), Self::new(1.0, 0.0), Self::new(-1.0, 0.0)];

    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit vector at an angle to the x axis.
    #[inline]
    pub fn from_radians(radians: f64) -> Self {
        let (sin, cos) = libm::sincos(radians);
        Self::new(cos, sin)
    }

    /// The same for an angle in degrees. Quarter turns are exact.
    pub fn from_degrees(degrees: f64) -> Self {
        let degrees = libm::fmod(degrees, 360.0);
        let quarters = libm::round(degrees / 90.0);
        let rest = Self::from_radians((degrees - 90.0 * quarters).to_radians());
        (0..(quarters as i32).rem_euclid(4)).fold(rest, |direction, _| direction.left())
    }

    /// Turned as far as would take the x axis to this unit vector.
    #[inline]
    pub fn turned(self, axis: Self) -> Self {
        self * axis.x + self.left() * axis.y
    }

    /// The x for axis 0, and the y for axis 1.
    #[inline]
    pub fn on(self, axis: usize) -> f64 {
        if axis == 0 { self.x } else { self.y }
    }

    /// The same vector with another coordinate on one axis.
    #[inline]
    pub fn with(self, axis: usize, value: f64) -> Self {
        if axis == 0 { Self::new(value, self.y) } else { Self::new(self.x, value) }
    }

    /// Each coordinate times its own factor.
    #[inline]
    pub fn scaled(self, factors: Self) -> Self {
        Self::new(self.x * factors.x, self.y * factors.y)
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` points to the left of `self`, taking y as up.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    pub fn length(self) -> f64 {
        sqrt(self.length_squared())
    }

    /// The direction of a vector that is not zero. Exact along the axes.
    #[inline]
    pub fn unit(self) -> Self {
        self / self.length()
    }

    /// A quarter turn to the left: from an outward normal to the direction of its edge.
    #[inline]
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// A quarter turn to the right: from an edge to its outward normal.
    #[inline]
    pub fn right(self) -> Self {
        Self::new(self.y, -self.x)
    }

    #[inline]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self::new(lesser(self.x, other.x), lesser(self.y, other.y))
    }

    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self::new(greater(self.x, other.x), greater(self.y, other.y))
    }

    /// The larger coordinate, ignoring signs.
    #[inline]
    pub fn magnitude(self) -> f64 {
        greater(self.x.abs(), self.y.abs())
    }

    #[inline]
    pub fn to_duo(self) -> Duo {
        duo_of([self.x, self.y])
    }

    /// The nearest `Vec2`, for a vector that cannot overflow.
    #[inline]
    pub fn narrow(self) -> Vec2 {
        Vec2::new(self.x as f32 + 0.0, self.y as f32 + 0.0)
    }

    /// The nearest finite `Vec2`.
    #[inline]
    pub fn round(self) -> Vec2 {
        Vec2::new(round(self.x), round(self.y))
    }
}

impl From<Duo> for DVec2 {
    #[inline]
    fn from(lanes: Duo) -> Self {
        Self::new(lanes[0], lanes[1])
    }
}

impl Vec2 {
    #[inline]
    pub(crate) fn to_f64(self) -> DVec2 {
        DVec2::new(self.x.into(), self.y.into())
    }
}

/// The point midway between two.
#[inline]
pub fn middle([a, b]: [DVec2; 2]) -> DVec2 {
    (a + b) * 0.5
}
