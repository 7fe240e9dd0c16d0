//! From a world's coordinates to a picture's. Done here in `f64`, since viewers give up on huge and tiny numbers.

use crate::math::{Few, Vec2};
use crate::shape::Rect;
use core::fmt::{self, Display};

/// A place in the picture, in pixels.
pub type Pixel = [f64; 2];

/// Wide enough for the legend.
pub const WIDTH: f64 = 920.0;
pub const MARGIN: f64 = 32.0;
const TALLEST: f64 = 760.0;

pub struct Frame {
    center: [f64; 2],
    pub scale: f64,
    /// Of the part that holds the shapes, margins included.
    pub height: f64,
}

impl Frame {
    pub fn around(bounds: &Rect) -> Self {
        let [left, top, right, bottom] = bounds.lanes().each(f64::from);
        let scale = ((WIDTH - 2.0 * MARGIN) / (right - left)).min((TALLEST - 2.0 * MARGIN) / (bottom - top));
        let scale = if scale.is_finite() { scale } else { 1.0 }; // Everything lies on one point.
        let height = libm::round((bottom - top) * scale) + 2.0 * MARGIN;
        Self { center: [left.midpoint(right), top.midpoint(bottom)], scale, height }
    }

    pub fn point(&self, point: Vec2) -> Pixel {
        let [x, y] = [f64::from(point.x) - self.center[0], f64::from(point.y) - self.center[1]];
        [WIDTH / 2.0 + x * self.scale, self.height / 2.0 + y * self.scale]
    }

    /// The finite point of the world that is nearest to a pixel.
    pub fn unproject(&self, [x, y]: Pixel) -> Vec2 {
        let offsets = [x - WIDTH / 2.0, y - self.height / 2.0];
        [0, 1].each(|axis| ((self.center[axis] + offsets[axis] / self.scale) as f32).clamp(f32::MIN, f32::MAX)).into()
    }

    pub fn length(&self, length: f32) -> f64 {
        f64::from(length) * self.scale
    }
}

/// To a thousandth of a pixel, which leaves room to zoom into a large level.
pub fn number(pixels: f64) -> impl Display {
    (libm::round(pixels * 1000.0) / 1000.0) as f32
}

pub fn pair([x, y]: Pixel) -> impl Display {
    fmt::from_fn(move |out| write!(out, "{} {}", number(x), number(y)))
}
