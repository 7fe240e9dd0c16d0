//! The pushes on one body of a crowd, and the motion that comes of them.
//!
//! Each push is rounded to a grid that is tied to the body's size. Sums on a grid are exact, so they do not depend on the
//! order of the pairs.

use crate::math::DVec2;
use crate::math::scalar::{lesser, sqrt, ulp};
use crate::world::BodyId;

/// A push counts for at most this many times the body's size. With a grid of 2⁻²⁴ sizes, a sum is then exact for up to 2²⁵
/// pushes, which is more than there is memory for pairs.
const MOST_SIZES: f64 = 16.0;

/// Adding this many grid steps to a small number, and taking them away again, rounds it to the grid.
const ROUNDING_STEPS: f64 = 1.5 * (1u64 << 52) as f64;

/// The longest move, as a share of the body's size. The rest is room for rounding.
const MOST_MOVE: f64 = 63.0 / 64.0;

/// Pushes count as on one line if they stray from it by about this angle or less, in radians.
const IN_LINE: f64 = 1.0 / 64.0;

/// Rounding the sums leaves a single push up to this many grid steps that seem to cancel.
const NOISE_STEPS: f64 = 4.0;

/// The push aside of a body in a line is up to this share of the pushes that cancel each other.
const ASIDE: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct Pushes {
    sum: DVec2,
    /// The sums of their lengths, each times the xx, the yy and the xy of its direction. These tell whether all lie on one line.
    squares: DVec2,
    product: f64,
    /// The shorter side of the body's bounds.
    size: f64,
    rounder: f64,
}

impl Pushes {
    #[inline]
    pub fn none(size: f64) -> Self {
        Self { sum: DVec2::ZERO, squares: DVec2::ZERO, product: 0.0, size, rounder: ROUNDING_STEPS * ulp(size) }
    }

    #[inline(always)]
    pub fn add(&mut self, normal: DVec2, length: f64) {
        let rounder = self.rounder;
        let on_grid = |value: f64| (value + rounder) - rounder;
        let push = normal * lesser(length, MOST_SIZES * self.size);
        self.sum += DVec2::new(on_grid(push.x), on_grid(push.y));
        self.squares += DVec2::new(on_grid(push.x * normal.x), on_grid(push.y * normal.y));
        self.product += on_grid(push.x * normal.y);
    }

    #[inline]
    pub fn motion(&self, aside: DVec2) -> DVec2 {
        let sum = self.sum + aside;
        let longest = MOST_MOVE * self.size;
        if sum.length_squared() > longest * longest { sum.unit() * longest } else { sum }.round().to_f64()
    }

    /// For a body that is squeezed from both ends of a line, as along a wall. Nothing else would ever take it out of that.
    #[inline]
    pub fn aside(&self, id: BodyId) -> DVec2 {
        let [xx, yy, xy] = [self.squares.x, self.squares.y, self.product];
        let total = xx + yy;
        if xx * yy - xy * xy > IN_LINE * IN_LINE * total * total {
            return DVec2::ZERO;
        }
        let cancelled = total * (1.0 - IN_LINE) - sqrt(self.sum.length_squared()) - NOISE_STEPS * ulp(self.size);
        if cancelled <= 0.0 {
            return DVec2::ZERO;
        }
        let line = if xx >= yy { DVec2::new(xx, xy) } else { DVec2::new(xy, yy) };
        line.unit().left() * (ASIDE * cancelled * (2.0 * scatter(id) - 1.0))
    }
}

/// A number from 0 to 1. Neighbouring indices get very different ones, as it steps by the golden ratio.
pub fn scatter(id: BodyId) -> f64 {
    const GOLDEN_STEP: u32 = 0x9e37_79b9;
    f64::from((id.index() as u32).wrapping_add(1).wrapping_mul(GOLDEN_STEP)) / (1u64 << 32) as f64
}
