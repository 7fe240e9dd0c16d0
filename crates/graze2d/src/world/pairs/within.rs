//! The candidates among one list of bodies of similar size.
//!
//! The bodies are sorted into rows as high as the largest of them, by counting. Each is then tested against two runs of
//! its neighbours, eight at a time: those after it in its own row, and those above it in the next.
//!
//! ```text
//!      +---+---+---+---+---+
//!      |   | above         |       A cell is half as wide as it is high, and a run covers only
//!      +---+---+---+---+---+       the cells that the body can reach.
//!              | o beside  |
//!              +---+---+---+
//! ```

use super::discs::{Columns, Discs, FoldedCells};
use super::extents::Extents;
use super::lists::{Candidates, KeyPairs, Shares, eight_keys, range_of_share};
use crate::broad::lanes::{push_values, running_sums, scratch};
use crate::math::simd::dispatch;
use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::ops::Range;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

/// A run that passes the end of the table goes on in copies of this many cells from its start. No run is longer.
const COPIED_CELLS: usize = 8;

/// Beyond this many neighbours for each body, the pair finder is quicker. It also bounds the work on a heap.
const MAX_NEIGHBOURS: usize = 32;

/// Bodies whose runs are found at a time, so that the notes on them stay in the first-level cache.
const BATCH: usize = 256;

#[derive(Default)]
pub struct Within {
    /// Cell `c` holds the bodies at `starts[c]..starts[c + 1]` of the keys.
    starts: Vec<u32>,
    /// Sorted by cell.
    keys: Vec<u32>,
}

impl Within {
    /// Adds the candidates to `shares`. False if the bodies are too uneven or too heaped, and some may be missing.
    pub fn search(
        &mut self,
        extents: Extents,
        keys: &[u32],
        discs: &mut Discs,
        candidates: Candidates,
        shares: &mut Shares,
    ) -> bool {
        discs.measure(extents, keys);
        if !discs.has_few_giants(keys.len(), keys.len()) {
            return false;
        }
        let out = shares.push(candidates);
        discs.giants(extents, keys).for_each(|(place, giant)| discs.pair_with_giant(keys, giant, place + 1, out));

        let count = keys.len() - discs.giants.len();
        let cells = FoldedCells::new([discs.largest, 2.0 * discs.largest], count + count / 2);
        dispatch!(simd => self.sort(simd, extents, keys, discs, cells));
        let scan =
            Scan { cells, starts: &self.starts, keys: &self.keys, discs: discs.columns(), largest: discs.largest };
        shares.add(count, candidates, &|number, share| {
            share.is_abandoned = !dispatch!(simd => scan.run(simd, range_of_share(number, count), &mut share.rounded));
        })
    }

    /// Sorts the keys and the discs by cell, and leaves out the giants.
    #[inline(always)]
    fn sort<S: Simd>(&mut self, simd: S, extents: Extents, keys: &[u32], discs: &mut Discs, cells: FoldedCells) {
        // The cell of each body takes the place of its radius. Giants get the one after the last.
        let [xs, ys, homes] = &mut discs.columns;
        let eights = xs.as_chunks::<8>().0.iter().zip(ys.as_chunks::<8>().0).zip(homes.as_chunks_mut::<8>().0);
        for ((x, y), homes) in eights.take(keys.len().div_ceil(8)) {
            let [x, y, radii]: [f32x8<S>; 3] = [(*x).simd_into(simd), (*y).simd_into(simd), (*homes).simd_into(simd)];
            let home = cells.cells(cells.lines(0, x), cells.lines(1, y));
            let home = radii.simd_le(discs.limit).select(home, u32x8::splat(simd, cells.mask + 1));
            *homes = home.bitcast::<f32x8<S>>().to_array();
        }
        // Pad the last group of eight with the giants' cell, so that the padding is left out too.
        let len = keys.len().next_multiple_of(8);
        homes[keys.len()..len].fill(f32::from_bits(cells.mask + 1));
        let homes = homes[..len].as_chunks::<8>().0.iter().map(|eight| eight.map(|home| home.to_bits() as usize));

        let starts = scratch(&mut self.starts, cells.count() + 2 * COPIED_CELLS);
        starts.fill(0);
        homes.clone().for_each(|eight| eight.into_iter().for_each(|home| starts[home] += 1));
        add_up(simd, starts);
        let sorted = scratch(&mut self.keys, len);
        for (mut places, start) in homes.zip((0..).step_by(8)) {
            // All eight places are found before any is written to. See `lanes` for why.
            let (eight, _) = eight_keys(keys, start);
            for place in &mut places {
                starts[*place] -= 1;
                *place = starts[*place] as usize;
            }
            places.into_iter().zip(eight).for_each(|(place, key)| sorted[place] = key);
        }

        let count = starts[cells.count()] as usize;
        let copies = starts[COPIED_CELLS] as usize;
        for cell in 0..=COPIED_CELLS {
            starts[cells.count() + cell] = count as u32 + starts[cell];
        }
        let sorted = scratch(&mut self.keys, count + copies + 16);
        sorted.copy_within(..copies, count);
        discs.fill(extents, &sorted[..count + copies]);
    }
}

/// Replaces each count by the sum of all up to it.
#[inline(always)]
fn add_up<S: Simd>(simd: S, counts: &mut [u32]) {
    let mut total = u32x8::splat(simd, 0);
    for eight in counts.as_chunks_mut::<8>().0 {
        let sums = running_sums(u32x8::load_array_ref(simd, eight));
        *eight = (sums + total).to_array();
        total += sums[7];
    }
}

/// The sorted bodies.
#[derive(Clone, Copy)]
struct Scan<'a> {
    cells: FoldedCells,
    starts: &'a [u32],
    keys: &'a [u32],
    discs: Columns<'a>,
    largest: f32,
}

/// Three cells for each body of a batch: the end of its run beside, and the start and the end of its run above. Ends are exclusive.
type Windows = [[u32; BATCH]; 3];

/// A *note* on a body has a bit for each of the first eight bodies of each of its two runs, set if it meets that body. Above those
/// 16 bits is its place in the batch.
const MET: u32 = 0xffff;
const OFFSET_SHIFT: u32 = 16;

/// In a note: one of the runs is longer than eight.
const LONG: u32 = 1 << 31;

/// The notes of a batch, with room for eight more.
type Notes = [u32; BATCH + 8];

impl Scan<'_> {
    /// False if the runs are too long.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, bodies: Range<usize>, out: &mut KeyPairs) -> bool {
        let mut budget = MAX_NEIGHBOURS * bodies.len().max(BATCH);
        let mut windows = [[0; BATCH]; 3];
        let [mut notes, mut long]: [Notes; 2] = [[0; _]; 2];
        for first in bodies.clone().step_by(BATCH) {
            let batch = first..bodies.end.min(first + BATCH);
            self.find_windows(simd, batch.clone(), &mut windows);
            self.test_first_eights(simd, batch.clone(), &mut windows, &mut notes);

            long.copy_from_slice(&notes);
            let long_count = keep_notes(simd, &mut long, batch.len(), LONG);
            for &note in &long[..long_count] {
                let offset = offset_of(note);
                let runs = [
                    first + offset + 1..windows[0][offset] as usize,
                    windows[1][offset] as usize..windows[2][offset] as usize,
                ];
                let Some(rest) = budget.checked_sub(runs[0].len() + runs[1].len()) else { return false };
                budget = rest;
                self.list_beyond_eight(simd, first + offset, runs, out);
            }

            let mut count = keep_notes(simd, &mut notes, batch.len(), MET);
            while count > 0 {
                self.list_one_each(first, &mut notes[..count], &windows[1], out);
                count = keep_notes(simd, &mut notes, count, MET);
            }
        }
        true
    }

    #[inline(always)]
    fn find_windows<S: Simd>(self, simd: S, batch: Range<usize>, [beside_end, above, above_end]: &mut Windows) {
        for offset in (0..batch.len().min(BATCH)).step_by(8) {
            let discs = self.discs.eight(simd, batch.start + offset);
            let reach = discs.radius + self.largest;
            let row = self.cells.lines(1, discs.y);
            let left = self.cells.lines(0, discs.x - reach);
            let own = self.cells.lines(0, discs.x);
            let end = self.cells.lines(0, discs.x + reach) + 1;
            let first_above = self.cells.cells(left, row + 1);
            (self.cells.cells(own, row) + (end - own)).store_slice(&mut beside_end[offset..offset + 8]);
            first_above.store_slice(&mut above[offset..offset + 8]);
            (first_above + (end - left)).store_slice(&mut above_end[offset..offset + 8]);
        }
    }

    /// Writes a note for each body, and replaces the cells of its windows by places. It has no branch on what it finds.
    #[inline(always)]
    fn test_first_eights<S: Simd>(self, simd: S, batch: Range<usize>, windows: &mut Windows, notes: &mut Notes) {
        let len = batch.len().min(BATCH);
        for offset in 0..len {
            windows.iter_mut().for_each(|window| window[offset] = self.starts[window[offset] as usize]);
        }
        let [beside_end, above, above_end] = &*windows;
        let own = self.discs.part(batch.start, len + 8);
        let others = self.discs.part(0, self.discs.len());
        let mut met_above = [0; BATCH];
        for (offset, note) in notes[..len].iter_mut().enumerate() {
            let disc = own.get(offset);
            *note = own.eight(simd, offset + 1).meeting(disc).to_bitmask() as u32;
            met_above[offset] = others.eight(simd, above[offset] as usize).meeting(disc).to_bitmask() as u32;
        }
        // Those beyond the end of a run do not count.
        for offset in (0..len).step_by(8) {
            let offsets = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + offset as u32;
            let eight = offset..offset + 8;
            let beside_lens =
                u32x8::from_slice(simd, &beside_end[eight.clone()]) - (offsets + (batch.start as u32 + 1));
            let above_lens =
                u32x8::from_slice(simd, &above_end[eight.clone()]) - u32x8::from_slice(simd, &above[eight.clone()]);
            let beside = u32x8::from_slice(simd, &notes[eight.clone()]) & low_bits(beside_lens);
            let met = beside | (u32x8::from_slice(simd, &met_above[eight.clone()]) & low_bits(above_lens)) << 8;
            let long = (-beside_lens.max(above_lens).bitcast::<i32x8<S>>() + 8).bitcast::<u32x8<S>>() & LONG;
            (met | offsets << OFFSET_SHIFT | long).store_slice(&mut notes[eight]);
        }
    }

    /// Lists each body of some notes with the first neighbour that it meets, and crosses that one out.
    #[inline(always)]
    fn list_one_each(self, first: usize, notes: &mut [u32], above: &[u32; BATCH], out: &mut KeyPairs) {
        let [firsts, seconds] = out.extend_by(notes.len());
        for (note, (own, other)) in notes.iter_mut().zip(firsts.iter_mut().zip(seconds)) {
            let (offset, lane) = (offset_of(*note), note.trailing_zeros() as usize);
            let start = select_unpredictable(lane < 8, first + offset + 1, above[offset] as usize);
            (*own, *other) = (self.keys[first + offset], self.keys[start + lane % 8]);
            *note &= *note - 1;
        }
    }

    #[inline(always)]
    fn list_beyond_eight<S: Simd>(self, simd: S, body: usize, runs: [Range<usize>; 2], out: &mut KeyPairs) {
        let disc = self.discs.get(body);
        for run in runs {
            for start in (run.start + 8..run.end).step_by(8) {
                let in_run = u8::MAX >> (8 - (run.end - start).min(8));
                let lanes = self.discs.eight(simd, start).meeting(disc).to_bitmask() as u8 & in_run;
                out.push_lanes(simd, lanes, &[[self.keys[body]; 8], eight_keys(self.keys, start).0]);
            }
        }
    }
}

#[inline(always)]
fn offset_of(note: u32) -> usize {
    (note >> OFFSET_SHIFT) as usize % BATCH
}

/// As many low bits as each number says, up to eight. A power of two is made as a float, since not every CPU can shift each
/// lane by its own count.
#[inline(always)]
fn low_bits<S: Simd>(counts: u32x8<S>) -> u32x8<S> {
    let powers: f32x8<S> = ((counts.min(8) << (f32::MANTISSA_DIGITS - 1)) + 1.0f32.to_bits()).bitcast();
    powers.to_int::<i32x8<S>>().bitcast::<u32x8<S>>() - 1
}

/// Of the first so many notes, keeps those that have one of these bits. Returns how many.
#[inline(always)]
fn keep_notes<S: Simd>(simd: S, notes: &mut Notes, len: usize, bits: u32) -> usize {
    notes[len..len + 8].fill(0);
    let mut kept = 0;
    for start in (0..len).step_by(8) {
        let eight = u32x8::from_slice(simd, &notes[start..start + 8]);
        kept += push_values(simd, !(eight & bits).simd_eq(0), &eight.to_array(), &mut notes[kept..]);
    }
    kept
}
