//! The cosine and the sine of an angle, without a branch. A game turns many bodies a frame, and `libm` would take a
//! quarter of that time in guessing their quadrants wrong.

use super::DVec2;
use super::quad::{Duo, duo_of};
use core::f64::consts::FRAC_2_PI;

/// π / 2 in two parts. The first has 33 bits, so its product with a count of up to 2²⁰ quarter turns is exact.
const QUARTER_TURN: [f64; 2] = [1.570_796_326_734_125_6, 6.077_100_506_506_192e-11];
const MAX_RADIANS: f32 = (1 << 20) as f32;

/// Adding this rounds to a whole number, which is then in the lowest bits.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// Taylor's series of cos x and of (sin x) / x, by powers of x². Up to π / 4, the terms left out are below 2⁻⁴⁹.
const SERIES: [[f64; 2]; 8] = {
    let mut series = [[1.0; 2]; 8];
    let mut term = 1;
    while term < series.len() {
        let power = 2.0 * term as f64;
        series[term][0] = -series[term - 1][1] / power;
        series[term][1] = series[term][0] / (power + 1.0);
        term += 1;
    }
    series
};

/// The unit vector at a finite angle from the x axis.
#[inline]
pub fn direction(radians: f32) -> DVec2 {
    if radians.abs() > MAX_RADIANS {
        let (sin, cos) = libm::sincos(radians.into());
        return DVec2::new(cos, sin);
    }
    let rounded = f64::from(radians) * FRAC_2_PI + ROUNDER;
    let quarters = rounded - ROUNDER;
    let rest = f64::from(radians) - quarters * QUARTER_TURN[0] - quarters * QUARTER_TURN[1];

    // Estrin's scheme: pairs of terms, then pairs of those.
    let square = rest * rest;
    let fourth = square * square;
    let pair = |first: usize| -> Duo { duo_of(SERIES[first]) + duo_of(SERIES[first + 1]) * square };
    let sums = (pair(0) + pair(2) * fourth) + (pair(4) + pair(6) * fourth) * (fourth * fourth);
    let near_the_axis = DVec2::new(sums[0], sums[1] * rest);

    const AXES: [[f64; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
    let [cos, sin] = AXES[rounded.to_bits() as usize % 4];
    near_the_axis * cos + near_the_axis.left() * sin
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The angles whose f32 results differ from libm's, among each `stride`th one.
    fn differences(stride: usize) -> alloc::vec::Vec<f32> {
        let angles = (0..(4.0 * MAX_RADIANS).to_bits()).step_by(stride).map(f32::from_bits);
        let differs = |&radians: &f32| {
            let (sin, cos) = libm::sincos(radians.into());
            direction(radians).round() != DVec2::new(cos, sin).round()
        };
        angles.flat_map(|radians| [radians, -radians]).filter(differs).collect()
    }

    #[test]
    fn rounds_as_libm_does() {
        assert_eq!(differences(4001), []);
    }

    #[test]
    #[ignore = "takes minutes"]
    fn rounds_as_libm_does_at_every_angle() {
        assert_eq!(differences(1), []);
    }
}
