//! What a few of the boxes say about the scene. Sums are in f64, where no finite f32 input overflows.

use super::entry::{Axis, Input};
use crate::broad::lanes::{sample_position, scratch};
use crate::math::Few;
use crate::math::scalar::{greater, lesser};
use crate::sort::sort_by;
use alloc::vec::Vec;

/// The most boxes sampled.
const MOST: usize = 512;
/// Stands in for a length of zero, so that ratios of lengths stay finite. It is below any difference of two f32.
const NO_LENGTH: f64 = 1e-60;

/// Low corners and sizes, per axis.
#[derive(Default)]
pub struct Sample {
    len: usize,
    /// Min x, min y, max x and max y.
    corners: [Vec<f32>; 4],
    ranked: Vec<f32>,
}

/// Where most boxes lie on one axis, and their mean size there.
#[derive(Clone, Copy)]
pub struct Spread {
    pub low: f64,
    pub extent: f64,
    pub size: f64,
}

impl Spread {
    /// About half the chance that two boxes overlap on this axis.
    pub fn share(self) -> f64 {
        self.size / self.extent
    }
}

impl Sample {
    /// `input` is not empty.
    pub fn take(&mut self, input: Input) {
        self.len = input.len().isqrt().clamp(32, MOST) & !7;
        let [min_x, min_y, max_x, max_y] = self.corners.each_mut().each(|column| scratch(column, self.len));
        for k in 0..self.len {
            [min_x[k], min_y[k], max_x[k], max_y[k]] = *input.get(sample_position(k, input.len()));
        }
    }

    /// The range of the sample without a 32nd at each end, widened by half. So a few distant or huge boxes do not stretch it.
    pub fn spread(&mut self, axis: Axis) -> Spread {
        let lows = &self.corners[axis as usize][..self.len];
        let highs = &self.corners[axis as usize + 2][..self.len];
        let ranked = scratch(&mut self.ranked, self.len);
        let trimmed = self.len / 32;
        ranked.copy_from_slice(lows);
        sort_by(ranked, f32::lt);
        let [first, last] = [ranked[trimmed], ranked[self.len - 1 - trimmed]].each(f64::from);
        // A huge box counts as no larger than that range. If nearly all begin at one coordinate, there is no range to cap by.
        let largest = if first < last { last - first } else { f64::MAX };
        let mut low = f32::MAX;
        let mut high = f32::MIN;
        let mut sizes = 0.0;
        for (&from, &to) in lows.iter().zip(highs) {
            (low, high) = (lesser(low, from), greater(high, to));
            sizes += (f64::from(to) - f64::from(from)).min(largest);
        }
        let size = (sizes / self.len as f64).max(NO_LENGTH);
        let margin = 0.5 * (last - first) + size;
        let low = f64::from(low).max(first - margin);
        let high = f64::from(high).min(last + margin);
        Spread { low, extent: (high - low).max(NO_LENGTH), size }
    }

    /// Among boxes that are near each other across the strips, how much more often than by chance are they
    /// near along them too? 1 unless that is plain to see.
    #[inline(always)]
    pub fn clustering(&self, along: Axis, spreads: [Spread; 2]) -> f64 {
        /// Boxes whose neighbours are counted. Near is within a 64th of the extent, so 1 in 32 is by chance.
        const PROBES: usize = 32;
        let [(xs, near_x), (ys, near_y)] = [along, along.other()]
            .each(|axis| (&self.corners[axis as usize][..self.len], (spreads[axis as usize].extent / 64.0) as f32));
        let mut near_across = 0u32;
        let mut near_both = 0u32;
        for (x0, y0) in xs.iter().zip(ys).take(PROBES) {
            for (x1, y1) in xs.iter().zip(ys) {
                let in_band = (y1 - y0).abs() <= near_y;
                near_across += u32::from(in_band);
                near_both += u32::from(in_band & ((x1 - x0).abs() <= near_x));
            }
        }
        // Each probe has counted itself, so take those off. Then add eight imaginary neighbours that are spread by chance,
        // so that one or two real ones cannot give a large ratio.
        let boost =
            (32.0 * f64::from(near_both - PROBES as u32) + 8.0) / (f64::from(near_across - PROBES as u32) + 8.0);
        if boost > 4.0 { 2.0 * boost } else { 1.0 }
    }
}
