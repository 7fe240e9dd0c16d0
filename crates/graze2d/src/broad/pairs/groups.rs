//! One round of a scan for groups of eight consecutive boxes.
//!
//! A group stays in registers and meets the eight boxes that lie one slot on, then two, and so on. No box is spread
//! across lanes, so each of its boxes is tested against eight others for a third of the cost of doing it alone.

use super::active::Active;
use super::columns::{ColumnView, Columns};
use super::output::Output;
use crate::broad::lanes::{bit_count, push_lanes, push_values, scratch, vectorized};
use crate::math::simd::dispatch;
use fearless_simd::{Level, f32x8, i32x8, prelude::*, u32x8};

/// A slot must fit in a word beside eight bits of hits.
pub const MAX_SLOTS: usize = 1 << 24;
/// Groups tested before their pairs are written.
const BATCH: usize = 32;
/// A group stays together while this many of its boxes reach further.
const QUORUM: usize = 4;
/// A round for fewer groups than this is not worth starting.
const MIN_GROUPS: usize = 3;

/// Tests the boxes of each active group against the eight slots that follow the first `distance` after them.
/// Groups that reach further stay active, as a whole or as single boxes.
pub fn round(level: Level, columns: &Columns, distance: usize, active: &mut Active, out: &mut Output) {
    let quorum = if active.groups.len < MIN_GROUPS { usize::MAX } else { QUORUM };
    let count = core::mem::take(&mut active.groups.len);
    let view = columns.view();
    for first in (0..count).step_by(BATCH) {
        let batch = first..count.min(first + BATCH);
        dispatch!(level, simd => {
            let found = if columns.is_as_good_as_sorted() {
                vectorized!(simd, test_batch::<_, true>(simd, view, distance, quorum, batch, active))
            } else {
                vectorized!(simd, test_batch::<_, false>(simd, view, distance, quorum, batch, active))
            };
            vectorized!(simd, write(simd, view.id, distance, &active.group_hits[..found], out));
        });
    }
}

/// Lists the boxes that hit something, each as its slot above eight bits of hits, and returns how many.
#[inline(always)]
fn test_batch<S: Simd, const SORTED: bool>(
    simd: S,
    view: ColumnView,
    distance: usize,
    quorum: usize,
    batch: core::ops::Range<usize>,
    active: &mut Active,
) -> usize {
    let (groups, singles) = (&mut active.groups.slots[..], &mut active.singles.slots[..]);
    let mut kept = active.groups.len;
    let mut alone = active.singles.len;
    let mut found = 0;
    let hits = scratch(&mut active.group_hits, 8 * BATCH);
    let lanes = u32x8::from_fn(simd, |lane| lane as u32);
    let view = view.window(0, view.id.len());
    for index in batch {
        let first = groups[index];
        let others = view.window(first as usize + distance as u32 as usize + 1, 16);
        let own = view.window(first as usize, 8);
        let bits = test::<_, SORTED>(simd, own, others);
        let packed = ((lanes + first) << 8 | bits).to_array();
        found += push_values(simd, bits.bitcast::<i32x8<S>>().simd_gt(0), &packed, &mut hits[found..]);

        let reaches = f32x8::from_slice(simd, &others.least_start[8..]).simd_le(f32x8::from_slice(simd, own.max_x));
        let together = bit_count(reaches.to_bitmask() as u8) >= quorum;
        let listed = push_lanes(simd, reaches, first, &mut singles[alone..]);
        groups[kept] = first;
        kept += usize::from(together);
        alone += core::hint::select_unpredictable(together, 0, listed);
    }
    active.groups.len = kept;
    active.singles.len = alone;
    found
}

/// For each of eight boxes, a bit for each of the eight `others` from its own position on that it pairs with.
#[inline(always)]
fn test<S: Simd, const SORTED: bool>(simd: S, own: ColumnView, others: ColumnView) -> u32x8<S> {
    let boxes = own.boxes(simd, 0);
    let mut bits = i32x8::splat(simd, 0);
    for offset in 0..8 {
        let other = others.boxes(simd, offset);
        let reaches = other.min_x.simd_le(boxes.max_x);
        let along = if SORTED { reaches } else { reaches & boxes.min_x.simd_le(other.max_x) };
        let across = other.min_y.simd_le(boxes.max_y) & boxes.min_y.simd_le(other.max_y);
        bits |= (along & across).to_vector() & (1 << offset);
    }
    let native = u32x8::splat(simd, 0) - (u32x8::from_slice(simd, own.natives) & 1);
    bits.bitcast::<u32x8<S>>() & (u32x8::from_slice(simd, &others.natives[..8]) | native)
}

#[inline(always)]
fn write<S: Simd>(simd: S, ids: &[u32], distance: usize, hits: &[u32], out: &mut Output) {
    let mut writer = out.writer(hits.len());
    let others = &ids[distance + 1..];
    for &packed in hits {
        let slot = packed as usize >> 8;
        let others = &others[slot..slot + 8].as_chunks().0[0];
        writer.push(simd, ids[slot], others, packed as u8);
    }
}
