//! Deals the boxes out to the strips of a plan, in one pass.
//!
//! A box is a native of the strip where it begins, and a guest in each later one that it reaches. How many a strip
//! gets is not known beforehand, so each is a chain of blocks from one pool.

use super::entry::{GUEST, Input, RIGHT, StripEntry, index};
use super::plan::{StripOfBin, StripPlan};
use crate::broad::lanes::{bit_count, prefetch, scratch, set_bits};
use crate::math::rarely;
use crate::math::simd::dispatch;
use crate::shape::Rect;
use alloc::vec::Vec;
use core::ops::Range;
use fearless_simd::{Level, prelude::*};

/// Boxes dealt at a time, so that the lists about them stay in the first-level cache.
pub const RUN: usize = 512;
/// Entries in a block. The end of each costs a mispredicted branch.
const BLOCK: usize = 128;
/// How many slots ahead copies are fetched as they are written.
const FETCH_AHEAD: usize = 8;
/// From this many boxes on, the pool holds copies of them: fetching each by its id would miss the cache.
const COPY_FROM: usize = 200_000;

#[derive(Default)]
pub struct Strips {
    pool: SlotPool,
    chains: Chains,
    /// Entries in all strips.
    len: usize,
    /// For each box of a run its first bin, with its last bin in the high half.
    bins: Vec<u32>,
    slots: Vec<u32>,
    tall: Vec<Tall>,
}

/// A box that has more strips to enter.
#[derive(Clone, Copy, Default)]
struct Tall {
    position: u32,
    entered: u16,
    last: u16,
}

impl Strips {
    /// Deals out these `runs` of `input`. Stops early once there are more than `limit` entries.
    ///
    /// Slots are taken in one loop and filled in another. In a single loop the processor holds each read of a
    /// cursor back until it knows where the entry before went, which takes nearly twice as long.
    pub fn deal(&mut self, level: Level, plan: &StripPlan, input: Input, runs: Range<usize>, limit: usize) {
        self.chains.reset(plan.strips);
        self.len = 0;
        self.pool.copying = input.len() >= COPY_FROM;
        self.pool.writer(self.chains.slots());
        let slots = scratch(&mut self.slots, RUN);
        let tall = scratch(&mut self.tall, RUN);
        for (rects, first_id) in input.runs(RUN).take(runs.end).skip(runs.start) {
            let bins = find_bins(level, plan, rects, scratch(&mut self.bins, RUN));
            let mut reaching = [0; RUN / 8];
            reserve_for_natives(self.chains.slot_cursors(rects.len()), &plan.strip_of_bin, bins, slots, &mut reaching);
            write_natives(self.pool.writer(self.chains.slots()), rects, first_id, slots);
            self.len += rects.len();
            let mut live = list_tall(&plan.strip_of_bin, bins, &reaching, slots, tall);
            while live > 0 && self.len <= limit {
                self.len += live;
                reserve_for_guests(self.chains.slot_cursors(live), &tall[..live], slots);
                live = write_guests(self.pool.writer(self.chains.slots()), rects, first_id, slots, &mut tall[..live]);
            }
            if self.len > limit {
                return;
            }
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Writes the entries of one strip to `entries` from `len` on, and returns the new length.
    pub fn load(&self, strip: usize, input: Input, entries: &mut Vec<StripEntry>, mut len: usize) -> usize {
        let mut block = strip;
        let end = self.chains.cursors[strip] as usize;
        loop {
            let slots = block * BLOCK..end.min((block + 1) * BLOCK);
            len += slots.len();
            let is_last = block == end / BLOCK;
            block = if is_last { strip + 1 } else { self.chains.next_block[block] as usize };
            self.pool.read(slots.clone(), block * BLOCK, input, &mut scratch(entries, len)[len - slots.len()..]);
            if is_last {
                return len;
            }
        }
    }
}

/// The slots of all strips: ids, or whole entries if it is `copying`.
#[derive(Default)]
struct SlotPool {
    copying: bool,
    ids: Vec<u32>,
    copies: Vec<StripEntry>,
}

impl SlotPool {
    fn writer(&mut self, slots: usize) -> PoolWriter<'_> {
        if self.copying {
            PoolWriter::Copies(scratch(&mut self.copies, slots))
        } else {
            PoolWriter::Ids(scratch(&mut self.ids, slots))
        }
    }

    /// Meanwhile the block at the slot `next` is fetched.
    #[inline(never)]
    fn read(&self, slots: Range<usize>, next: usize, input: Input, entries: &mut [StripEntry]) {
        if self.copying {
            (next..next + BLOCK)
                .step_by(64 / size_of::<StripEntry>())
                .for_each(|slot| prefetch(self.copies.as_ptr().wrapping_add(slot)));
            return entries.copy_from_slice(&self.copies[slots]);
        }
        let targets = entries.iter_mut().zip(&self.ids[slots]);
        if input.right.is_empty() {
            targets.for_each(|(entry, &id)| *entry = StripEntry { corners: *input.left[index(id)].lanes(), id });
        } else {
            let sets = [input.left, input.right];
            targets.for_each(|(entry, &id)| {
                *entry = StripEntry { corners: *sets[usize::from(id & RIGHT != 0)][index(id)].lanes(), id }
            });
        }
    }
}

enum PoolWriter<'a> {
    Ids(&'a mut [u32]),
    Copies(&'a mut [StripEntry]),
}

impl PoolWriter<'_> {
    #[inline(always)]
    fn write(&mut self, slot: u32, rect: &Rect, id: u32) {
        match self {
            Self::Ids(ids) => ids[slot as usize] = id,
            Self::Copies(copies) => {
                copies[slot as usize] = StripEntry { corners: *rect.lanes(), id };
                prefetch(copies.as_ptr().wrapping_add(slot as usize + FETCH_AHEAD));
            }
        }
    }
}

fn find_bins<'a>(level: Level, plan: &StripPlan, rects: &[Rect], out: &'a mut [u32]) -> &'a [u32] {
    let (groups, tail) = rects.as_chunks();
    let bins = out.as_chunks_mut().0;
    let binner = plan.binner;
    dispatch!(level, simd => {
        for (group, bins) in groups.iter().zip(&mut *bins) {
            binner.bins(simd, group).store_array(bins);
        }
        if !tail.is_empty() {
            let mut group = [Rect::default(); 8];
            group[..tail.len()].copy_from_slice(tail);
            binner.bins(simd, &group).store_array(&mut bins[groups.len()]);
        }
    });
    &out[..rects.len()]
}

/// Takes a slot for each box in its first strip, and sets its bit in `reaching` if it reaches another.
#[inline(never)]
fn reserve_for_natives(
    mut slot_cursors: SlotCursors,
    strip_of_bin: &[StripOfBin],
    bins: &[u32],
    slots: &mut [u32],
    reaching: &mut [u8],
) {
    let ((groups, tail), slots) = (bins.as_chunks::<8>(), slots.as_chunks_mut::<8>().0);
    for ((bins, slots), reaching) in groups.iter().zip(&mut *slots).zip(&mut *reaching) {
        *reaching = reserve_for_row(&mut slot_cursors, strip_of_bin, bins, slots)
            .unwrap_or_else(|| reserve_for_group(&mut slot_cursors, strip_of_bin, bins, slots));
    }
    if !tail.is_empty() {
        reaching[groups.len()] = reserve_for_group(&mut slot_cursors, strip_of_bin, tail, &mut slots[groups.len()]);
    }
}

/// A short cut to what `reserve_for_group` does, for boxes in the same bins, as the tiles of a row are.
#[inline(always)]
fn reserve_for_row(
    slot_cursors: &mut SlotCursors,
    strip_of_bin: &[StripOfBin],
    bins: &[u32; 8],
    slots: &mut [u32; 8],
) -> Option<u8> {
    if bins.iter().fold(0, |differences, other| differences | (other ^ bins[0])) != 0 {
        return None;
    }
    let StripOfBin { strip, last_bin } = strip_of_bin[bins[0] as usize & 0xFFFF];
    let cursor =
        slot_cursors.cursors.get_mut(usize::from(strip)).filter(|cursor| **cursor as usize % BLOCK < BLOCK - 8)?;
    *slots = [7, 6, 5, 4, 3, 2, 1, 0].map(|offset| *cursor + offset);
    *cursor += 8;
    Some(if bins[0] >> 16 > u32::from(last_bin) { u8::MAX } else { 0 })
}

#[inline(always)]
fn reserve_for_group(
    slot_cursors: &mut SlotCursors,
    strip_of_bin: &[StripOfBin],
    bins: &[u32],
    slots: &mut [u32; 8],
) -> u8 {
    let mut reaching = 0u32;
    for (&bins, slot) in bins.iter().zip(slots).rev() {
        let StripOfBin { strip, last_bin } = strip_of_bin[bins as usize & 0xFFFF];
        *slot = slot_cursors.take(strip);
        reaching = 2 * reaching + u32::from(bins >> 16 > u32::from(last_bin));
    }
    reaching as u8
}

#[inline(never)]
fn write_natives(mut pool: PoolWriter, rects: &[Rect], first_id: u32, slots: &[u32]) {
    for (position, (rect, &slot)) in rects.iter().zip(slots).enumerate() {
        pool.write(slot, rect, first_id + position as u32);
        prefetch(core::ptr::from_ref(rect).wrapping_add(RUN));
    }
}

/// Lists the boxes whose bits are set in `reaching`, and returns how many. `positions` is scratch.
#[inline(never)]
fn list_tall(
    strip_of_bin: &[StripOfBin],
    bins: &[u32],
    reaching: &[u8],
    positions: &mut [u32],
    tall: &mut [Tall],
) -> usize {
    let mut live = 0;
    for (group, &bits) in reaching.iter().enumerate() {
        positions[live..live + 8].copy_from_slice(&set_bits(bits).map(|lane| 8 * group as u32 + lane));
        live += bit_count(bits);
    }
    for (tall, &position) in tall.iter_mut().zip(&positions[..live]) {
        let bins = bins[position as usize] as usize;
        *tall = Tall { position, entered: strip_of_bin[bins & 0xFFFF].strip, last: strip_of_bin[bins >> 16].strip };
    }
    live
}

/// Takes a slot for each box in one more strip.
#[inline(never)]
fn reserve_for_guests(mut slot_cursors: SlotCursors, tall: &[Tall], slots: &mut [u32]) {
    for (tall, slot) in tall.iter().zip(slots) {
        *slot = slot_cursors.take(tall.entered + 1);
    }
}

/// Moves the boxes that reach further still to the front of `tall`, and returns how many.
#[inline(never)]
fn write_guests(mut pool: PoolWriter, rects: &[Rect], first_id: u32, slots: &[u32], tall: &mut [Tall]) -> usize {
    let mut kept = 0;
    for (at, &slot) in slots[..tall.len()].iter().enumerate() {
        let Tall { position, entered, last } = tall[at];
        pool.write(slot, &rects[position as usize], (first_id + position) | GUEST);
        tall[kept] = Tall { position, entered: entered + 1, last };
        kept += usize::from(entered + 1 != last);
    }
    kept
}

/// Which blocks of the pool each strip has. Its first has the strip's own number.
#[derive(Default)]
struct Chains {
    /// For each full block, the next of its strip.
    next_block: Vec<u32>,
    blocks: u32,
    /// For each strip, its next free slot.
    cursors: Vec<u32>,
}

impl Chains {
    fn reset(&mut self, strips: usize) {
        self.blocks = strips as u32;
        for (strip, cursor) in scratch(&mut self.cursors, strips).iter_mut().enumerate() {
            *cursor = (strip * BLOCK) as u32;
        }
    }

    fn slots(&self) -> usize {
        self.blocks as usize * BLOCK
    }

    /// Ready for `count` calls of `take`.
    fn slot_cursors(&mut self, count: usize) -> SlotCursors<'_> {
        let next_block = scratch(&mut self.next_block, self.blocks as usize + count);
        SlotCursors { cursors: &mut self.cursors, next_block, blocks: &mut self.blocks }
    }
}

/// Plain slices stay in registers, where a `Vec` behind a reference is loaded again after every store.
struct SlotCursors<'a> {
    cursors: &'a mut [u32],
    next_block: &'a mut [u32],
    blocks: &'a mut u32,
}

impl SlotCursors<'_> {
    #[inline(always)]
    fn take(&mut self, strip: u16) -> u32 {
        let cursor = &mut self.cursors[usize::from(strip)];
        let slot = *cursor;
        *cursor = slot + 1;
        if (slot + 1).is_multiple_of(BLOCK as u32) {
            rarely();
            self.next_block[slot as usize / BLOCK] = *self.blocks;
            *cursor = *self.blocks * BLOCK as u32;
            *self.blocks += 1;
        }
        slot
    }
}
