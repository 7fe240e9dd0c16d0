use super::Wide;
use super::scalar::{greater, lesser, round, saturate};
use crate::Error;
use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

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

    /// A vector from its coordinates, unchecked.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: impl Into<[f32; 2]>) -> f32 {
        self.wide().dot(vec2(other).wide()) as f32
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f32 {
        let length = self.wide().length();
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
        if self.is_finite() && self != Self::ZERO { self.wide().unit().round() } else { Self::ZERO }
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

    #[inline(always)]
    pub(crate) fn wide(self) -> Wide {
        Wide::new(self.x.into(), self.y.into())
    }

    /// The larger coordinate, ignoring signs.
    #[inline(always)]
    pub(crate) fn magnitude(self) -> f32 {
        greater(self.x.abs(), self.y.abs())
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(lesser(self.x, other.x), lesser(self.y, other.y))
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(greater(self.x, other.x), greater(self.y, other.y))
    }

    #[inline(always)]
    pub(crate) fn saturating_add(self, other: Self) -> Self {
        Self::new(saturate(self.x + other.x), saturate(self.y + other.y))
    }

    /// The order of `precedes`.
    #[inline(always)]
    pub(crate) fn compare(self, other: Self) -> core::cmp::Ordering {
        other.precedes(self).cmp(&self.precedes(other))
    }

    /// Orders by x, then by y.
    #[inline(always)]
    pub(crate) fn precedes(self, other: Self) -> bool {
        (self.x < other.x) | ((self.x == other.x) & (self.y < other.y))
    }
}

/// Takes a vector parameter.
#[inline(always)]
pub(crate) fn vec2(vector: impl Into<[f32; 2]>) -> Vec2 {
    vector.into().into()
}

/// Takes a vector parameter that must be finite.
#[inline(always)]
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

/// The arithmetic that [`Vec2`] and [`Wide`] share.
macro_rules! vector_operators {
    ($vector:ty, $scalar:ty) => {
        vector_operators!(@binary $vector, Add::add, $vector, |a, b| (a.x + b.x, a.y + b.y));
        vector_operators!(@binary $vector, Sub::sub, $vector, |a, b| (a.x - b.x, a.y - b.y));
        vector_operators!(@binary $vector, Mul::mul, $scalar, |a, factor| (a.x * factor, a.y * factor));
        vector_operators!(@binary $vector, Div::div, $scalar, |a, divisor| (a.x / divisor, a.y / divisor));

        impl Neg for $vector {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                Self::new(0.0 - self.x, 0.0 - self.y)
            }
        }

        impl AddAssign for $vector {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }
    };
    (@binary $vector:ty, $operator:ident::$method:ident, $other:ty, |$a:ident, $b:ident| ($x:expr, $y:expr)) => {
        impl $operator<$other> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                Self::new($x, $y)
            }
        }
    };
}

vector_operators!(Vec2, f32);
vector_operators!(Wide, f64);

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f32> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f32) {
        *self = *self * factor;
    }
}
