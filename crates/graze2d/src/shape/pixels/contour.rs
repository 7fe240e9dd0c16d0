//! Tracing the outline of a mask, along the edges between set and clear pixels.

use super::PixelMask;
use super::simplify::simplified;
use crate::Error;
use crate::math::{Few, Vec2};
use crate::shape::Outline;
use alloc::vec::Vec;

/// Where two pixels share only a corner, this much of a pixel is cut off each. It is exact in f32 for the largest mask.
const BEVEL: f32 = 1.0 / 64.0;

/// A corner of the pixel lattice, or a step along it.
type Point = [i32; 2];

impl PixelMask {
    /// The set pixels as a shape, in which pixel `x`, `y` is the square from there to `x + 1`, `y + 1`.
    ///
    /// The shape's edges stray no further than `tolerance` from those of the pixels; about 1 turns stairs into slopes. No
    /// island or hole is lost. Pixels that share only a corner are parted there.
    ///
    /// # Errors
    /// If no pixel is set, or the tolerance is negative or NaN.
    pub fn outline(&self, tolerance: f32) -> Result<Outline, Error> {
        if tolerance.is_nan() || tolerance < 0.0 {
            return Err(Error::OutOfRange("tolerance", "at least 0"));
        }
        // Every ring runs along the upper edge of some set pixel. These are the edges that have been passed.
        let mut passed = alloc::vec![false; (self.width * self.height) as usize];
        let mut rings = Vec::new();
        for [x, y] in self.set_pixels() {
            if !self.get([x, y.wrapping_sub(1)]) && !passed[(y * self.width + x) as usize] {
                rings.push(self.trace([x as i32, y as i32], &mut passed));
            }
        }
        if rings.is_empty() {
            return Err(Error::EmptyMask);
        }
        let exact = Outline::new(rings)?;
        if tolerance == 0.0 { Ok(exact) } else { Outline::new(simplified(&exact, tolerance.into())) }
    }

    /// The corners of the ring that sets out from `start` along x, with the set pixels on its left.
    fn trace(&self, start: Point, passed: &mut [bool]) -> Vec<Vec2> {
        let mut at = start;
        let mut step = [1, 0];
        let mut ring = Vec::new();
        loop {
            if step == [1, 0] {
                passed[(at[1] * self.width as i32 + at[0]) as usize] = true;
            }
            at = [at[0] + step[0], at[1] + step[1]];
            let [left, right] = [[-step[1], step[0]], [step[1], -step[0]]];
            let is_set_ahead = |side: Point| {
                self.get([0, 1].each(|axis| (at[axis] + (step[axis] + side[axis]).min(0)).cast_unsigned()))
            };
            let corner = vector(at);
            step = match (is_set_ahead(left), is_set_ahead(right)) {
                (true, false) => step,
                (true, true) => {
                    ring.push(corner);
                    right
                }
                (false, false) => {
                    ring.push(corner);
                    left
                }
                (false, true) => {
                    ring.extend([corner - vector(step) * BEVEL, corner + vector(left) * BEVEL]);
                    left
                }
            };
            if at == start && step == [1, 0] {
                return ring;
            }
        }
    }
}

fn vector([x, y]: Point) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}
