//! Estimates from a sample what a sweep would cost, which spares attempts that would fail.

use super::entry::{Axis, Pairing, StripEntry};
use crate::broad::lanes::sample_position;

/// The most entries sampled. All their pairs are tested.
const MOST: usize = 128;
/// Fewer overlaps than this may be chance, and count as none.
const MIN_OVERLAPS: u32 = 3;

/// About how many slots an entry would reach in a sweep along `axis`. A wrong answer costs only time.
pub fn estimate_reach(pairing: Pairing, entries: &[StripEntry], axis: Axis) -> u64 {
    // The pairs of √n / 2 samples cost less than a tenth of a sweep.
    let count = (entries.len().isqrt() / 2).next_multiple_of(8).clamp(16, MOST);
    let mut lows = [0.0; MOST];
    let mut highs = [0.0; MOST];
    let mut sides = [0; MOST];
    for k in 0..count {
        let entry = &entries[sample_position(k, entries.len())];
        (lows[k], highs[k]) = (entry.low(axis), entry.high(axis));
        sides[k] = match pairing {
            Pairing::Any => k as u32,
            Pairing::Across(flag) => entry.id & flag,
        };
    }
    let mut overlaps = 0;
    for a in 0..count {
        for b in 0..count {
            overlaps += u32::from((lows[a] <= highs[b]) & (lows[b] <= highs[a]) & (sides[a] != sides[b]));
        }
    }
    // Each pair was counted twice, and only one of its two entries reaches the other.
    let overlaps = overlaps / 2;
    if overlaps < MIN_OVERLAPS { 0 } else { u64::from(overlaps) * entries.len() as u64 / (count * count) as u64 }
}
