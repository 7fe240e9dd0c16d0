//! Puts a strip's entries nearly in order of their low ends, in linear time.

use super::entry::{Axis, StripEntry};
use crate::broad::lanes::{Boxes8, Quantizer, running_sums, sample_position, scratch, vectorized};
use crate::math::Few;
use crate::math::scalar::{greater, lesser, sort_key};
use crate::math::simd::dispatch;
use alloc::vec::Vec;
use core::ops::Range;
use fearless_simd::{Level, f32x8, prelude::*, u32x8};

/// Up to this many entries may stay unsorted among themselves. They then cost at most four extra tests each,
/// about what sorting them again would.
const MAX_UNSORTED: u32 = 32;
/// Entries sampled for their sizes and usual range.
const SAMPLES: usize = 16;

/// Where the low ends of the entries lie on one axis.
#[derive(Clone, Copy, Default)]
struct Span {
    low: f32,
    high: f32,
}

impl Span {
    const EMPTY: Self = Self { low: f32::MAX, high: f32::MIN };

    #[inline(always)]
    fn including(self, value: f32) -> Self {
        Self { low: lesser(self.low, value), high: greater(self.high, value) }
    }

    fn extent(self) -> f64 {
        f64::from(self.high) - f64::from(self.low)
    }

    /// Cut to the sample's range plus a margin, if outliers would squeeze the sample into under an eighth of the buckets.
    fn trimmed_to(self, sample: Self) -> Self {
        let margin = 0.5 * sample.extent();
        if margin == 0.0 || self.extent() < 16.0 * margin {
            return self;
        }
        let (low, high) = (f64::from(sample.low) - margin, f64::from(sample.high) + margin);
        Self { low: low.max(self.low.into()) as f32, high: high.min(self.high.into()) as f32 }
    }
}

#[derive(Default)]
pub struct Sorter {
    /// Per axis, the low end of each entry, padded to whole vectors.
    lows: [Vec<f32>; 2],
    spans: [Span; 2],
    len: usize,
    buckets: Buckets,
    order: Vec<u32>,
    bucket_sorter: BucketSorter,
}

impl Sorter {
    /// Takes in at least one entry, and guesses the axis that separates them best: `preferred`, unless the
    /// other looks twice as good.
    pub fn measure(&mut self, level: Level, entries: &[StripEntry], preferred: Axis) -> Axis {
        self.len = entries.len();
        let exact = dispatch!(level, simd => copy_lows(simd, entries, &mut self.lows));
        // The sizes start above zero. Otherwise points would score zero on both axes, even on one where all coincide.
        let mut sampled = [Span::EMPTY; 2];
        let mut sizes = [f64::from(f32::MIN_POSITIVE); 2];
        for k in 0..SAMPLES {
            let corners = entries[sample_position(k, entries.len())].corners;
            for axis in 0..2 {
                sampled[axis] = sampled[axis].including(corners[axis]);
                sizes[axis] += f64::from(corners[axis + 2]) - f64::from(corners[axis]);
            }
        }
        self.spans = [0, 1].each(|axis| exact[axis].trimmed_to(sampled[axis]));
        let crowding = |axis: Axis| sizes[axis as usize] * self.spans[axis.other() as usize].extent();
        if crowding(preferred) > 2.0 * crowding(preferred.other()) { preferred.other() } else { preferred }
    }

    /// The positions of the measured entries. Only those of one bucket, or with equal ends, are out of order.
    pub fn sort(&mut self, level: Level, axis: Axis) -> &[u32] {
        let lows = &self.lows[axis as usize][..];
        let order = scratch(&mut self.order, self.len);
        if self.buckets.distribute(level, lows, self.spans[axis as usize], order) {
            self.buckets
                .overfull_ranges(self.len)
                .for_each(|range| self.bucket_sorter.sort(level, lows, &mut order[range]));
        }
        order
    }
}

#[inline(always)]
fn copy_lows<S: Simd>(simd: S, entries: &[StripEntry], [xs, ys]: &mut [Vec<f32>; 2]) -> [Span; 2] {
    let padded = entries.len().next_multiple_of(8);
    let (xs, ys) = (scratch(xs, padded), scratch(ys, padded));
    let mut low = [f32x8::splat(simd, f32::MAX); 2];
    let mut high = [f32x8::splat(simd, f32::MIN); 2];
    let (groups, tail) = entries.as_chunks::<8>();
    for ((group, xs), ys) in groups.iter().zip(xs.as_chunks_mut().0).zip(ys.as_chunks_mut().0) {
        let boxes = Boxes8::transpose(
            simd,
            group.each_ref().map(
                #[inline(always)]
                |entry| &entry.corners,
            ),
        );
        boxes.min_x.store_array(xs);
        boxes.min_y.store_array(ys);
        low = [low[0].min(boxes.min_x), low[1].min(boxes.min_y)];
        high = [high[0].max(boxes.min_x), high[1].max(boxes.min_y)];
    }
    let mut x = Span { low: low[0].reduce_min(), high: high[0].reduce_max() };
    let mut y = Span { low: low[1].reduce_min(), high: high[1].reduce_max() };
    for (entry, at) in tail.iter().zip(8 * groups.len()..) {
        (xs[at], ys[at]) = (entry.low(Axis::X), entry.low(Axis::Y));
        (x, y) = (x.including(xs[at]), y.including(ys[at]));
    }
    [x, y]
}

/// One pass of a counting sort, with a bucket for each value.
#[derive(Default)]
struct Buckets {
    of_value: Vec<u32>,
    ranks: Vec<u32>,
    /// Counts, and then starts.
    starts: Vec<u32>,
}

impl Buckets {
    /// Beyond this many, the buckets miss the cache; overfull ones are then sorted on their own.
    const MOST: usize = 1 << 16;

    fn count_for(values: usize) -> usize {
        values.next_multiple_of(8).min(Self::MOST)
    }

    /// Fills `order` with the positions of as many `values`, which are padded to whole vectors.
    /// Returns whether a bucket is overfull.
    fn distribute(&mut self, level: Level, values: &[f32], span: Span, order: &mut [u32]) -> bool {
        let padded = order.len().next_multiple_of(8);
        let of_value = scratch(&mut self.of_value, padded);
        let starts = scratch(&mut self.starts, Self::count_for(padded));
        let ranks = scratch(&mut self.ranks, order.len());
        let quantizer = Quantizer::new(span.low, span.extent(), starts.len());
        dispatch!(level, simd => {
            for (values, buckets) in values.as_chunks().0.iter().zip(of_value.as_chunks_mut().0) {
                quantizer.cells(f32x8::load_array_ref(simd, values)).store_array(buckets);
            }
            let of_value = &of_value[..order.len()];
            count(of_value, starts, ranks);
            let fullest = vectorized!(simd, counts_to_starts(simd, starts));
            place(of_value, starts, ranks, order);
            fullest > MAX_UNSORTED
        })
    }

    /// Where the overfull buckets lie in the order of `len` values.
    fn overfull_ranges(&self, len: usize) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        self.starts[1..Self::count_for(len)].iter().copied().chain([len as u32]).filter_map(move |end| {
            let start = core::mem::replace(&mut start, end);
            (end - start > MAX_UNSORTED).then_some(start as usize..end as usize)
        })
    }
}

/// Also notes how many came before each value in its bucket. Were `place` to advance the starts instead, each of
/// its reads would wait for the store before it.
#[inline(never)]
fn count(buckets: &[u32], counts: &mut [u32], ranks: &mut [u32]) {
    counts.fill(0);
    for (&bucket, rank) in buckets.iter().zip(ranks) {
        let count = &mut counts[bucket as usize];
        (*rank, *count) = (*count, *count + 1);
    }
}

/// Returns the largest count.
#[inline(always)]
fn counts_to_starts<S: Simd>(simd: S, counts: &mut [u32]) -> u32 {
    let mut total = u32x8::splat(simd, 0);
    let mut fullest = u32x8::splat(simd, 0);
    for group in counts.as_chunks_mut().0 {
        let counts = u32x8::load_array_ref(simd, group);
        let sums = running_sums(counts);
        (total + (sums - counts)).store_array(group);
        total += sums[7];
        fullest = fullest.max(counts);
    }
    fullest.reduce_max()
}

#[inline(never)]
fn place(buckets: &[u32], starts: &[u32], ranks: &[u32], order: &mut [u32]) {
    for (position, (&bucket, &rank)) in buckets.iter().zip(ranks).enumerate() {
        order[(starts[bucket as usize] + rank) as usize] = position as u32;
    }
}

/// Sorts one overfull bucket: by buckets over its own span, and what is still overfull then by comparison.
#[derive(Default)]
struct BucketSorter {
    members: Vec<u32>,
    values: Vec<f32>,
    buckets: Buckets,
    keys: Vec<u64>,
}

impl BucketSorter {
    fn sort(&mut self, level: Level, lows: &[f32], order: &mut [u32]) {
        let values = scratch(&mut self.values, order.len().next_multiple_of(8));
        let mut span = Span::EMPTY;
        for (value, &position) in values.iter_mut().zip(&*order) {
            *value = lows[position as usize];
            span = span.including(*value);
        }
        if span.low == span.high {
            return;
        }
        let members = scratch(&mut self.members, order.len());
        members.copy_from_slice(order);
        let is_overfull = self.buckets.distribute(level, values, span, order);
        order.iter_mut().for_each(|position| *position = members[*position as usize]);
        if !is_overfull {
            return;
        }
        for range in self.buckets.overfull_ranges(order.len()) {
            let keys = scratch(&mut self.keys, range.len());
            let order = &mut order[range];
            keys.iter_mut()
                .zip(&*order)
                .for_each(|(key, &position)| *key = unique_key(lows[position as usize], position));
            // These lists are long and often in order already, where the standard sort is worth its size.
            keys.sort_unstable();
            order.iter_mut().zip(keys).for_each(|(position, key)| *position = *key as u32);
        }
    }
}

/// Sorts as the coordinate does, with `position` breaking ties. No two keys are equal, so every sorting
/// algorithm gives the same order.
fn unique_key(coordinate: f32, position: u32) -> u64 {
    u64::from(sort_key(coordinate)) << 32 | u64::from(position)
}
