//! Entries laid out one array per field, so that a box is tested against eight neighbours at once.

use super::entry::{Axis, GUEST, StripEntry};
use super::output::Hits;
use crate::broad::lanes::{Boxes8, Corners, scratch};
use crate::math::Few;
use crate::math::simd::dispatch;
use alloc::vec::Vec;
use fearless_simd::{Level, f32x8, i32x8, prelude::*, u32x8};

/// Slots after the last entry that intersect nothing, so that tests need no tail case.
const PADDING: usize = 32;

/// The axis of the sweep is called x here, whichever it is.
#[derive(Default)]
pub struct Columns {
    len: usize,
    corners: [Vec<f32>; 4],
    id: Vec<u32>,
    natives: Vec<u32>,
    least_start: Vec<f32>,
    as_good_as_sorted: bool,
}

impl Columns {
    /// Lays out the entries at the positions in `order`.
    pub fn fill(&mut self, level: Level, entries: &[StripEntry], order: &[u32], axis: Axis) {
        dispatch!(level, simd => self.fill_with(simd, entries, order, axis));
    }

    #[inline(always)]
    fn fill_with<S: Simd>(&mut self, simd: S, entries: &[StripEntry], order: &[u32], axis: Axis) {
        self.len = order.len();
        let padded = order.len() + PADDING;
        let [min_x, min_y, max_x, max_y] = self.corners.each_mut().each(|column| scratch(column, padded));
        let id = scratch(&mut self.id, padded);
        let targets = match axis {
            Axis::X => [&mut *min_x, min_y, max_x, max_y],
            Axis::Y => [min_y, &mut *min_x, max_y, max_x],
        };
        transpose(simd, entries, order, targets, id);
        min_x[order.len()..].fill(f32::INFINITY);
        part_flags(simd, id, scratch(&mut self.natives, padded));
        suffix_minima(simd, min_x, scratch(&mut self.least_start, padded));
        self.as_good_as_sorted = is_as_good_as_sorted(simd, self.view().window(0, order.len()));
    }

    /// True only if no entry ends before an earlier one begins, which spares one of a test's four comparisons.
    pub fn is_as_good_as_sorted(&self) -> bool {
        self.as_good_as_sorted
    }

    #[inline(always)]
    pub fn view(&self) -> ColumnView<'_> {
        let [min_x, min_y, max_x, max_y] = &self.corners;
        ColumnView { min_x, min_y, max_x, max_y, id: &self.id, natives: &self.natives, least_start: &self.least_start }
            .window(0, self.len + PADDING)
    }

    pub fn len(&self) -> usize {
        self.len
    }
}

#[inline(always)]
fn transpose<S: Simd>(simd: S, entries: &[StripEntry], order: &[u32], targets: [&mut [f32]; 4], ids: &mut [u32]) {
    let [min_x, min_y, max_x, max_y] = targets;
    let (groups, tail) = order.as_chunks::<8>();
    for (at, &position) in (8 * groups.len()..).zip(tail) {
        let entry = &entries[position as usize];
        ([min_x[at], min_y[at], max_x[at], max_y[at]], ids[at]) = (entry.corners, entry.id);
    }
    let [min_x, min_y, max_x, max_y] = [min_x, min_y, max_x, max_y].each(|column| column.as_chunks_mut().0);
    let vectors = min_x.iter_mut().zip(min_y).zip(max_x.iter_mut().zip(max_y)).zip(ids.as_chunks_mut::<8>().0);
    for (group, (((min_x, min_y), (max_x, max_y)), ids)) in groups.iter().zip(vectors) {
        let mut picked = [&[0.0; 4]; 8];
        for lane in 0..8 {
            let entry = &entries[group[lane] as usize];
            (picked[lane], ids[lane]) = (&entry.corners, entry.id);
        }
        let boxes = Boxes8::transpose(simd, picked);
        boxes.min_x.store_array(min_x);
        boxes.min_y.store_array(min_y);
        boxes.max_x.store_array(max_x);
        boxes.max_y.store_array(max_y);
    }
}

/// Moves the `GUEST` flags out of `ids` and into `natives`, where a test reads eight with one scalar load.
#[inline(always)]
fn part_flags<S: Simd>(simd: S, ids: &mut [u32], natives: &mut [u32]) {
    let lanes = u32x8::from_fn(simd, |lane| lane as u32);
    let mut bits = 0;
    for (ids, natives) in ids.as_chunks_mut().0.iter_mut().zip(natives.as_chunks_mut().0).rev() {
        let flagged = u32x8::load_array_ref(simd, ids);
        bits = bits << 8 | flagged.bitcast::<i32x8<S>>().simd_gt(-1).to_bitmask() as u32;
        (u32x8::splat(simd, bits) >> lanes).store_array(natives);
        (flagged & !GUEST).store_array(ids);
    }
}

/// A box that is tested against others.
#[derive(Clone, Copy)]
pub struct TestedBox {
    pub corners: Corners,
    id: u32,
    /// All ones for a native, which may pair with guests, and else zero.
    native: u32,
}

#[inline(always)]
fn suffix_minima<S: Simd>(simd: S, values: &[f32], minima: &mut [f32]) {
    let (minima, tail) = minima.split_at_mut((values.len() - 7) / 8 * 8);
    tail.fill(f32::INFINITY);
    let mut later = f32x8::splat(simd, f32::INFINITY);
    for (group, minima) in minima.as_chunks_mut().0.iter_mut().enumerate().rev() {
        // Each lane takes the least of its next eight values, and of the same lane of the next group.
        let values = &values[8 * group..][..15];
        let mut least = f32x8::from_slice(simd, &values[..8]);
        for offset in 1..8 {
            least = least.min(f32x8::from_slice(simd, &values[offset..offset + 8]));
        }
        later = later.min(least);
        later.store_array(minima);
    }
}

/// An entry's *disorder* is how far a later entry begins before it. If the largest is less than the least width, no entry
/// ends before an earlier one begins. Rounding is monotonic, so comparing the rounded differences is safe.
#[inline(always)]
fn is_as_good_as_sorted<S: Simd>(simd: S, view: ColumnView) -> bool {
    let Some(last) = view.id.len().checked_sub(8) else { return false };
    let mut disorder = f32x8::splat(simd, 0.0);
    let mut width = f32x8::splat(simd, f32::INFINITY);
    for at in (0..last + 8).step_by(8) {
        let eight = view.window(at.min(last), 8);
        let low = f32x8::from_slice(simd, eight.min_x);
        disorder = disorder.max(low - f32x8::from_slice(simd, eight.least_start));
        width = width.min(f32x8::from_slice(simd, eight.max_x) - low);
    }
    disorder.reduce_max() < width.reduce_min()
}

/// The columns cut to one length, so that one bounds check serves them all.
#[derive(Clone, Copy)]
pub struct ColumnView<'a> {
    pub min_x: &'a [f32],
    pub min_y: &'a [f32],
    pub max_x: &'a [f32],
    pub max_y: &'a [f32],
    /// Without the `GUEST` flag.
    pub id: &'a [u32],
    /// Bit `k` is set if the entry `k` slots on is a native, for `k` up to 7.
    pub natives: &'a [u32],
    /// The least `min_x` from each slot on. A scan ends where this passes its box, so it is right in any order
    /// of the entries: a poor sort costs time, never a pair.
    pub least_start: &'a [f32],
}

impl ColumnView<'_> {
    #[inline(always)]
    pub fn window(self, start: usize, len: usize) -> Self {
        let range = start..start + len;
        Self {
            min_x: &self.min_x[range.clone()],
            min_y: &self.min_y[range.clone()],
            max_x: &self.max_x[range.clone()],
            max_y: &self.max_y[range.clone()],
            id: &self.id[range.clone()],
            natives: &self.natives[range.clone()],
            least_start: &self.least_start[range],
        }
    }

    #[inline(always)]
    pub fn probe(self, at: usize) -> TestedBox {
        let corners = [self.min_x[at], self.min_y[at], self.max_x[at], self.max_y[at]];
        TestedBox { corners, id: self.id[at], native: (self.natives[at] & 1).wrapping_neg() }
    }

    /// The pairs of `probe` with the eight slots from `at` on.
    #[inline(always)]
    pub fn test<S: Simd>(self, simd: S, at: usize, probe: TestedBox) -> Hits {
        let bits =
            self.boxes(simd, at).intersects(probe.corners).to_bitmask() as u8 & (self.natives[at] | probe.native) as u8;
        Hits { id: probe.id, at: at as u32, bits }
    }

    /// The boxes in the eight slots from `at` on.
    #[inline(always)]
    pub fn boxes<S: Simd>(self, simd: S, at: usize) -> Boxes8<S> {
        #[cfg(test)]
        super::tests::TESTS.with(|tests| tests.set(tests.get() + 1));
        let eight = self.window(at, 8);
        Boxes8 {
            min_x: f32x8::from_slice(simd, eight.min_x),
            min_y: f32x8::from_slice(simd, eight.min_y),
            max_x: f32x8::from_slice(simd, eight.max_x),
            max_y: f32x8::from_slice(simd, eight.max_y),
        }
    }
}
