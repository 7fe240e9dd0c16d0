//! From the editor's pixels to the game's own coordinates.

use super::{Point, rounded};

/// What the game measures in, and which way its y points.
#[derive(Clone, Copy, Debug)]
pub struct Units {
    pub pixels_per_unit: f64,
    pub is_y_up: bool,
}

impl Default for Units {
    fn default() -> Self {
        Self::PIXELS
    }
}

impl Units {
    /// The editor's own.
    pub const PIXELS: Self = Self { pixels_per_unit: 1.0, is_y_up: false };

    /// It stops at the largest f32, so that every shape stays finite.
    pub fn length(self, pixels: f64) -> f64 {
        (pixels / self.pixels_per_unit).clamp(f32::MIN.into(), f32::MAX.into())
    }

    pub fn size(self, pixels: Point) -> [f32; 2] {
        rounded(pixels.map(|side| self.length(side)))
    }

    pub fn point(self, [x, y]: Point) -> Point {
        [self.length(x), self.length(if self.is_y_up { -y } else { y })]
    }
}
