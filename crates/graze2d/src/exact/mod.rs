//! The polynomials that decide every yes/no answer. Each is evaluated in f64 with an error bound, and again in
//! exact arithmetic if the bound leaves doubt.
//!
//! A coordinate of a [`Delta`] is a multiple of 2⁻¹⁴⁹ below 2¹²⁹, and one of a [`Moved`] a multiple of 2⁻²⁹⁸ below
//! 2¹³¹. The highest degrees are those of [`line_gap`], whose edge is always a `Delta`, and of [`lane_side`]:
//! multiples of 2⁻⁸⁹⁴ below 2⁷⁸⁰. So nothing overflows or underflows in f64.

mod expansion;

use crate::math::{DVec2, Few, Vec2};
use core::cmp::Ordering;
use expansion::Expansion;

/// A vector that is known exactly, though no pair of floats may hold it.
pub trait Vector: Copy {
    /// Within three roundings of [`size`](Self::size) of the truth, on each axis.
    fn to_f64(self) -> DVec2;
    /// The sum of the magnitudes that were added up.
    fn size(self) -> DVec2;
    fn exact(self) -> [Expansion; 2];
}

/// The vector from one point to another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Delta {
    pub from: Vec2,
    pub to: Vec2,
}

#[inline]
pub fn delta(from: Vec2, to: Vec2) -> Delta {
    Delta { from, to }
}

impl Delta {
    #[inline]
    pub fn reversed(self) -> Self {
        delta(self.to, self.from)
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.from == self.to
    }

    /// What is left of this vector once its tail has made `time` of a motion. `time` is from 0 to 1.
    #[inline]
    pub fn after(self, motion: Self, time: f32) -> Moved {
        Moved { start: self, motion, time: time.into() }
    }
}

impl Vector for Delta {
    #[inline]
    fn to_f64(self) -> DVec2 {
        self.to.to_f64() - self.from.to_f64()
    }

    #[inline]
    fn size(self) -> DVec2 {
        self.to_f64().abs()
    }

    #[inline]
    fn exact(self) -> [Expansion; 2] {
        let (to, from) = (self.to.to_f64(), self.from.to_f64());
        [Expansion::sum_of(&[to.x, -from.x]), Expansion::sum_of(&[to.y, -from.y])]
    }
}

/// `start - motion * time`.
#[derive(Clone, Copy, Debug)]
pub struct Moved {
    start: Delta,
    motion: Delta,
    time: f64,
}

impl Vector for Moved {
    #[inline]
    fn to_f64(self) -> DVec2 {
        self.start.to_f64() - self.motion.to_f64() * self.time
    }

    #[inline]
    fn size(self) -> DVec2 {
        self.start.size() + self.motion.size() * self.time
    }

    fn exact(self) -> [Expansion; 2] {
        // A product of two f32 values is exact in f64.
        let Self { start, motion, time } = self;
        let terms = [start.to.to_f64(), -start.from.to_f64(), motion.from.to_f64() * time, motion.to.to_f64() * -time];
        [Expansion::sum_of(&terms.each(|term| term.x)), Expansion::sum_of(&terms.each(|term| term.y))]
    }
}

/// The sum of two radii, unrounded.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach(pub f32, pub f32);

impl Reach {
    #[inline]
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) + f64::from(self.1)
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        (self.0 == 0.0) & (self.1 == 0.0)
    }

    fn exact(self) -> Expansion {
        Expansion::sum_of(&[self.0.into(), self.1.into()])
    }
}

/// Bounds the error of an estimate, relative to its `size`. In roundings of 2⁻⁵³: a factor carries 3, a product of
/// two 7, a sum of two products 8, the square of that 17, and a last difference 18. This is 32.
const ERROR: f64 = 16.0 * f64::EPSILON;

/// The relative error of [`Polynomial::value`]: a thousandth of an f32 step.
pub const VALUE_ERROR: f64 = 1.0 / (1u64 << 34) as f64;

/// A polynomial's estimate, the same sum with every term made positive, and the way to its exact value.
pub struct Polynomial<F> {
    estimate: f64,
    size: f64,
    exact: F,
}

impl<F: FnOnce() -> Expansion> Polynomial<F> {
    /// How the exact value compares with zero.
    #[inline]
    pub fn sign(self) -> Ordering {
        let value = self.trusting(ERROR);
        i8::from(value > 0.0).cmp(&i8::from(value < 0.0))
    }

    /// The value, within [`VALUE_ERROR`] of itself however much cancels.
    #[inline]
    pub fn value(self) -> f64 {
        self.trusting(ERROR / VALUE_ERROR)
    }

    /// When every term is zero, as along an axis, the estimate stands.
    #[inline]
    fn trusting(self, share_of_size: f64) -> f64 {
        if self.estimate.abs() >= share_of_size * self.size { self.estimate } else { evaluate(self.exact) }
    }
}

#[cold]
#[inline(never)]
fn evaluate(exact: impl FnOnce() -> Expansion) -> f64 {
    exact().estimate()
}

/// `u × v`: positive when `v` points to the left of `u`.
pub fn cross(u: impl Vector, v: impl Vector) -> Polynomial<impl FnOnce() -> Expansion> {
    let size = u.size().x * v.size().y + u.size().y * v.size().x;
    let exact = move || {
        let ([ux, uy], [vx, vy]) = (u.exact(), v.exact());
        Expansion::sum_of_products(&[(1.0, &ux, &vy), (-1.0, &uy, &vx)])
    };
    Polynomial { estimate: u.to_f64().cross(v.to_f64()), size, exact }
}

/// `u · v`.
pub fn dot(u: impl Vector, v: impl Vector) -> Polynomial<impl FnOnce() -> Expansion> {
    let exact = move || {
        let ([ux, uy], [vx, vy]) = (u.exact(), v.exact());
        Expansion::sum_of_products(&[(1.0, &ux, &vx), (1.0, &uy, &vy)])
    };
    Polynomial { estimate: u.to_f64().dot(v.to_f64()), size: u.size().dot(v.size()), exact }
}

/// `|v|² - reach²`: positive when `v` is longer than the reach.
pub fn point_gap(v: impl Vector, reach: Reach) -> Polynomial<impl FnOnce() -> Expansion> {
    let squared = reach.to_f64() * reach.to_f64();
    let exact = move || {
        let ([x, y], reach) = (v.exact(), reach.exact());
        Expansion::sum_of_products(&[(1.0, &x, &x), (1.0, &y, &y), (-1.0, &reach, &reach)])
    };
    Polynomial { estimate: v.to_f64().length_squared() - squared, size: v.size().length_squared() + squared, exact }
}

/// `(edge × v)² - reach² |edge|²`: positive when `v` leads further than the reach from the edge's line.
pub fn line_gap(edge: Delta, v: impl Vector, reach: Reach) -> Polynomial<impl FnOnce() -> Expansion> {
    let area = cross(edge, v);
    let band = reach.to_f64() * reach.to_f64() * edge.to_f64().length_squared();
    let exact = move || {
        let area = (cross(edge, v).exact)();
        let length_squared = (dot(edge, edge).exact)();
        let reach = reach.exact();
        let reach_squared = Expansion::sum_of_products(&[(1.0, &reach, &reach)]);
        Expansion::sum_of_products(&[(1.0, &area, &area), (-1.0, &reach_squared, &length_squared)])
    };
    Polynomial { estimate: area.estimate * area.estimate - band, size: area.size * area.size + band, exact }
}

/// `Greater` when `corner`, once moved out by the reach to the right of `edge`, lies to the left of `path`: the sign of
/// `path × corner - reach (path · edge) / |edge|`.
pub fn lane_side(path: Delta, corner: Delta, edge: Delta, reach: Reach) -> Ordering {
    let offset = cross(path, corner).sign();
    let shift = if reach.is_zero() { Ordering::Equal } else { dot(path, edge).sign() };
    if offset != shift || offset.is_eq() {
        return offset.cmp(&shift);
    }
    let area = cross(path, corner);
    let slant = dot(path, edge);
    let length_squared = edge.to_f64().length_squared();
    let reach_squared = reach.to_f64() * reach.to_f64();
    let estimate = area.estimate * area.estimate * length_squared - slant.estimate * slant.estimate * reach_squared;
    let size = area.size * area.size * length_squared + slant.size * slant.size * reach_squared;
    let exact = move || {
        let square = |value: Expansion| Expansion::sum_of_products(&[(1.0, &value, &value)]);
        let [area, slant, reach] = [(area.exact)(), (slant.exact)(), reach.exact()].each(square);
        Expansion::sum_of_products(&[(1.0, &area, &(dot(edge, edge).exact)()), (-1.0, &slant, &reach)])
    };
    let larger = Polynomial { estimate, size, exact }.sign();
    if offset.is_gt() { larger } else { larger.reverse() }
}

/// `Greater` when `point` lies to the left of the line, `Less` when to its right.
#[inline]
pub fn side(line: Delta, point: Vec2) -> Ordering {
    // Shared vertices are the commonest tie of all.
    if point == line.to { Ordering::Equal } else { cross(line, delta(line.from, point)).sign() }
}
