//! Where to cut the plane into strips. It rests on samples: a bad plan costs time, never a pair.

use super::entry::{Axis, Input};
use super::sample::{Sample, Spread};
use crate::broad::lanes::{Boxes8, Quantizer, sample_position, scratch};
use crate::math::simd::dispatch;
use crate::shape::Rect;
use alloc::vec::Vec;
use fearless_simd::{Level, prelude::*, u32x8};

/// The cost of entering a box in one more strip, in slots scanned.
const GUEST_COST: f32 = 17.0;
/// The fixed cost of a strip, in guests.
const STRIP_COST: f32 = 16.0;
/// The columns of a strip of this many entries still fit in the second-level cache.
const CACHED_ENTRIES: f64 = 16_384.0;
/// The slots that a box reaches in a well-cut strip.
const USUAL_REACH: f64 = 6.0;

/// A monotonic map from coordinates across the strips to strips, by way of finer bins of equal height.
pub struct StripPlan {
    pub strips: usize,
    pub binner: Binner,
    pub strip_of_bin: Vec<StripOfBin>,
    /// Per bin, how many sampled boxes begin and how many end in it.
    counts: Vec<[u32; 2]>,
    sample: Sample,
}

#[derive(Clone, Copy, Default)]
pub struct StripOfBin {
    pub strip: u16,
    /// Of that strip.
    pub last_bin: u16,
}

#[derive(Clone, Copy)]
pub struct Binner {
    /// The direction of the strips.
    pub along: Axis,
    quantizer: Quantizer,
}

impl Binner {
    /// For each of eight boxes its first bin, with its last bin in the high half.
    #[inline(always)]
    pub fn bins<S: Simd>(self, simd: S, rects: &[Rect; 8]) -> u32x8<S> {
        let boxes = Boxes8::transpose(simd, rects.each_ref().map(Rect::lanes));
        let (low, high) = if self.along == Axis::X { (boxes.min_y, boxes.max_y) } else { (boxes.min_x, boxes.max_x) };
        self.quantizer.cells(low) | (self.quantizer.cells(high) << 16)
    }
}

impl Default for StripPlan {
    fn default() -> Self {
        Self {
            strips: 1,
            binner: Binner { along: Axis::X, quantizer: Quantizer::new(0.0, 1.0, 1) },
            strip_of_bin: Vec::new(),
            counts: Vec::new(),
            sample: Sample::default(),
        }
    }
}

impl StripPlan {
    /// `input` has at least 16 boxes.
    pub fn make(&mut self, level: Level, input: Input) {
        dispatch!(level, simd => self.make_with(simd, input));
    }

    #[inline(always)]
    fn make_with<S: Simd>(&mut self, simd: S, input: Input) {
        let len = input.len();
        let sample = &mut self.sample;
        sample.take(input);
        let spreads = [sample.spread(Axis::X), sample.spread(Axis::Y)];
        let (along, overlap) = direction(len as f64, spreads);
        let overlap = (overlap * sample.clustering(along, spreads)).clamp(1e-12, 1.0) as f32;
        // Two bins to a box's height are fine enough; many more than √n cost more to merge than they gain.
        let across = spreads[along.other() as usize];
        let bins = ((2.0 / across.share()) as usize).clamp(1, (len / 4).min(16 * len.isqrt()).min(u16::MAX.into()));
        self.binner = Binner { along, quantizer: Quantizer::new(across.low as f32, across.extent, bins) };
        let weight = self.count(simd, input, bins);
        self.merge(bins, weight, overlap, len);
    }

    /// Counts one group of eight boxes in every few, and returns how many boxes each stands for.
    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, input: Input, bins: usize) -> f32 {
        let stride = (input.len() / 400).clamp(1, 16);

        let tally = scratch(&mut self.counts, bins);
        tally.fill([0; 2]);
        for rects in [input.left, input.right] {
            for (k, groups) in rects.as_chunks().0.chunks(stride).enumerate() {
                for bins in self.binner.bins(simd, &groups[sample_position(k, groups.len())]).to_array() {
                    tally[bins as usize & 0xFFFF][0] += 1;
                    tally[bins as usize >> 16][1] += 1;
                }
            }
        }

        stride as f32
    }

    /// Ends a strip when making it taller would cost more tests than a cut costs guests.
    /// `overlap` is the chance that a box reaches a given other one of its strip.
    #[inline(never)]
    fn merge(&mut self, bins: usize, weight: f32, overlap: f32, len: usize) {
        // More than about a thousand strips would thrash the cache while they are filled.
        let fewest = (len as f32 / 1024.0).max(64.0);
        let guest_cost = GUEST_COST / overlap;
        let mut strip = 0;
        // Of the sampled boxes: those that begin in this strip, and those that a cut here would cross.
        let mut natives = 0;
        let mut open = 0;
        for (&[begin, end], strip_of_bin) in self.counts.iter().zip(scratch(&mut self.strip_of_bin, bins)) {
            let size = natives as f32 * weight;
            let crossing = open as f32 * weight;
            if size >= fewest {
                let cut_cost = crossing + STRIP_COST;
                let is_full = size * size >= cut_cost * (guest_cost + crossing);
                // Where a cut adds only a few percent, strips that fit the first-level cache are worth it.
                let is_cheap_to_cut = size >= 64.0 * cut_cost;
                // Many boxes begin in this bin, as in a row of tiles. Give it its own strip, or each is tested against all of the
                // strip before it.
                let starts_a_row = begin > 2 * natives.max(open);
                if is_full || is_cheap_to_cut || starts_a_row {
                    strip += 1;
                    natives = 0;
                }
            }
            strip_of_bin.strip = strip;
            natives += begin;
            open = open + begin - end;
        }
        self.strips = usize::from(strip) + 1;
        let mut later = StripOfBin { strip, last_bin: u16::MAX };
        for (bin, entry) in self.strip_of_bin[..bins].iter_mut().enumerate().rev() {
            later = if entry.strip == later.strip {
                later
            } else {
                StripOfBin { strip: entry.strip, last_bin: bin as u16 }
            };
            *entry = later;
        }
    }
}

/// The direction of the strips, and the chance that a box reaches a given other one in a sweep of its strip.
fn direction(len: f64, spreads: [Spread; 2]) -> (Axis, f64) {
    let share = |axis: Axis| spreads[axis as usize].share();
    let long = if share(Axis::X) > 2.0 * share(Axis::Y) { Axis::Y } else { Axis::X };
    let fits_cache = len.min(USUAL_REACH / share(long)) <= CACHED_ENTRIES;
    if fits_cache || share(long.other()) < 2.0 * share(long) {
        (long, share(long))
    } else if len * share(long) > 2.0 * USUAL_REACH {
        (long.other(), share(long.other()))
    } else {
        // A narrow band is cut into lengths, and each is swept along the band, where no cut shortens a reach.
        (long.other(), 0.0)
    }
}
