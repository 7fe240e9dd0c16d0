//! A disc around a filed body. It is kept in the body's cells, so a ray that misses it need not load the body from memory.

use crate::math::{Vec2, quad};
use crate::shape::Rect;
use fearless_simd::prelude::*;

/// Placing a shape, finding its disc and measuring a line's distance each lose under 8 roundings. This allows for 32.
const ERROR: f32 = 16.0 * f32::EPSILON;

#[derive(Clone, Copy, PartialEq)]
pub struct Disc {
    center: Vec2,
    radius: f32,
}

impl Disc {
    /// No line is clear of it.
    pub const EVERYWHERE: Self = Self { center: Vec2::ZERO, radius: f32::INFINITY };

    /// Holds a box with a radius around it, and a shape in that which is placed with rounding.
    pub fn around(core: &Rect, radius: f32) -> Self {
        let radius = radius + 0.5 * length_of(core.size());
        Self { center: core.center(), radius: radius + ERROR * (core.magnitude() + radius) }
    }

    /// True only if a line passes it by.
    #[inline(always)]
    pub fn is_clear_of(&self, line: &Line) -> bool {
        let offset = self.center - line.start;
        let distance = offset.x * line.way.y - offset.y * line.way.x;
        // If `distance` overflows then so does `error`, and the test fails. `MIN_POSITIVE` covers underflow.
        let error = ((offset.x.abs() + offset.y.abs()) * (2.0 * line.length)) * (ERROR / 2.0);
        distance.abs() > (self.radius * line.length + f32::MIN_POSITIVE) + error
    }
}

/// The line through two points. Distances from it are measured times `length`, as a unit vector would wait for a division.
pub struct Line {
    start: Vec2,
    way: Vec2,
    length: f32,
}

impl Line {
    #[inline(always)]
    pub fn through(from: Vec2, to: Vec2) -> Self {
        Self { start: from, way: to - from, length: length_of(to - from) }
    }
}

/// No less than a vector's length, but for rounding.
#[inline(always)]
fn length_of(Vec2 { x, y }: Vec2) -> f32 {
    quad([x * x + y * y + f32::MIN_POSITIVE; 4]).sqrt()[0]
}
