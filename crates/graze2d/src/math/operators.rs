//! The arithmetic operators of vectors.

use super::{DVec2, Vec2};
use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

/// The arithmetic that [`Vec2`] and [`DVec2`] share.
macro_rules! vector_operators {
    ($vector:ty, $scalar:ty) => {
        vector_operators!(@binary $vector, Add::add, $vector, |a, b| (a.x + b.x, a.y + b.y));
        vector_operators!(@binary $vector, Sub::sub, $vector, |a, b| (a.x - b.x, a.y - b.y));
        vector_operators!(@binary $vector, Mul::mul, $scalar, |a, factor| (a.x * factor, a.y * factor));
        vector_operators!(@binary $vector, Div::div, $scalar, |a, divisor| (a.x / divisor, a.y / divisor));

        impl Neg for $vector {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self::new(0.0 - self.x, 0.0 - self.y)
            }
        }

        impl AddAssign for $vector {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }
    };
    (@binary $vector:ty, $operator:ident::$method:ident, $other:ty, |$a:ident, $b:ident| ($x:expr, $y:expr)) => {
        impl $operator<$other> for $vector {
            type Output = Self;

            #[inline]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                Self::new($x, $y)
            }
        }
    };
}

vector_operators!(Vec2, f32);
vector_operators!(DVec2, f64);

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
