//! The candidates between two lists of bodies, such as ships and bullets.
//!
//! Each body of the shorter list (*the few*) is *stamped* into every cell from which a body of the longer list (*the many*) could
//! reach it. Each of the many then looks up the one cell of its centre, which is mostly empty.

use super::discs::{Columns, Discs, FoldedCells};
use super::extents::Extents;
use super::lists::{Candidates, KeyPairs, Shares, range_of_share};
use crate::broad::lanes::{push_values, scratch};
use crate::math::simd::dispatch;
use alloc::vec::Vec;
use core::ops::Range;
use fearless_simd::prelude::*;
use fearless_simd::u32x8;

/// With this many cells for each of the few, a look-up seldom finds the stamp of a body that is elsewhere.
const CELLS_A_STAMPED_BODY: usize = 64;

/// But clearing more than this many for each of the many would cost more than it saves.
const CELLS_A_LOOK_UP: usize = 4;

/// Beyond this many stamps for each look-up, the pair finder is quicker. It also bounds the work on a heap.
const MAX_STAMPS_A_LOOK_UP: usize = 6;

/// Bodies that are looked up at a time, so that the notes on them stay in the first-level cache.
const BATCH: usize = 512;

/// One of the few, in one cell.
#[derive(Clone, Copy, Default)]
struct Stamp {
    disc: [f32; 3],
    key: u32,
    /// The number of the stamp before it in the cell, or 0.
    earlier: u32,
}

#[derive(Default)]
pub struct Between {
    few: Discs,
    /// For each cell the number of its last stamp, or 0.
    cells: Vec<u32>,
    /// By number. The first is not used.
    stamps: Vec<Stamp>,
}

impl Between {
    /// Adds the candidates to `shares`. False if the bodies are too uneven or too heaped, and some may be missing.
    pub fn search(&mut self, extents: Extents, lists: [&[u32]; 2], discs: &mut Discs, shares: &mut Shares) -> bool {
        let [few, many] = if lists[0].len() <= lists[1].len() { lists } else { [lists[1], lists[0]] };
        self.few.measure(extents, few);
        discs.measure(extents, many);
        let all = few.len() + many.len();
        if !(self.few.has_few_giants(many.len(), all) && discs.has_few_giants(few.len(), all)) {
            return false;
        }
        let out = shares.push(Candidates::Meeting);
        self.few.giants(extents, few).for_each(|(_, giant)| discs.pair_with_giant(many, giant, 0, out));
        discs.giants(extents, many).for_each(|(_, giant)| self.few.pair_with_giant(few, giant, usize::MAX, out));

        // A stamp then covers two cells each way, or at worst three.
        let side = 2.0 * (self.few.largest + discs.largest);
        let cells = FoldedCells::new([side; 2], (CELLS_A_STAMPED_BODY * few.len()).min(CELLS_A_LOOK_UP * many.len()));
        dispatch!(simd => self.stamp(simd, few, discs.largest, cells));
        let look_up = LookUp {
            cells,
            last_stamps: &self.cells[..cells.count()],
            stamps: &self.stamps,
            keys: many,
            discs: discs.columns(),
            limit: discs.limit,
        };
        shares.add(many.len(), Candidates::Meeting, &|number, share| {
            let bodies = range_of_share(number, many.len());
            share.is_abandoned = !dispatch!(simd => look_up.run(simd, bodies, &mut share.rounded));
        })
    }

    /// `reach` is the largest radius of the many.
    #[inline(always)]
    fn stamp<S: Simd>(&mut self, simd: S, keys: &[u32], reach: f32, cells: FoldedCells) {
        let last_stamps = scratch(&mut self.cells, cells.count());
        last_stamps.fill(0);
        self.stamps.clear();
        self.stamps.push(Stamp::default());
        let columns = self.few.columns();
        for start in (0..keys.len()).step_by(8) {
            let discs = columns.eight(simd, start);
            let reach = discs.radius + reach;
            let [left, low] = [cells.lines(0, discs.x - reach), cells.lines(1, discs.y - reach)];
            let corners = cells.cells(left, low).to_array();
            let widths = (cells.lines(0, discs.x + reach) - left).to_array();
            let heights = (cells.lines(1, discs.y + reach) - low).to_array();
            for (lane, &key) in keys[start..].iter().take(8).enumerate() {
                let disc = columns.get(start + lane);
                if disc[2] > self.few.limit {
                    continue;
                }
                for row in 0..heights[lane].max(1) + 1 {
                    for column in 0..widths[lane].max(1) + 1 {
                        let cell = corners[lane].wrapping_add(row.wrapping_mul(cells.row_stride) + column) & cells.mask;
                        let earlier = core::mem::replace(&mut last_stamps[cell as usize], self.stamps.len() as u32);
                        self.stamps.push(Stamp { disc, key, earlier });
                    }
                }
            }
        }
    }
}

/// The stamps, and the many.
#[derive(Clone, Copy)]
struct LookUp<'a> {
    cells: FoldedCells,
    last_stamps: &'a [u32],
    stamps: &'a [Stamp],
    keys: &'a [u32],
    discs: Columns<'a>,
    limit: f32,
}

/// For some of the many: their places, and the next stamp to test each against. With room for eight more.
type Visits = [[u32; BATCH + 8]; 2];

impl LookUp<'_> {
    /// False if the cells are too full.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, bodies: Range<usize>, out: &mut KeyPairs) -> bool {
        let mut budget = MAX_STAMPS_A_LOOK_UP * bodies.len().max(BATCH);
        let mut visits = [[0; _]; 2];
        for first in bodies.clone().step_by(BATCH) {
            let mut count = (bodies.end - first).min(BATCH);
            self.look_up(simd, first, count, &mut visits);
            loop {
                count = keep_stamped(simd, &mut visits, count);
                if count == 0 {
                    break;
                }
                let Some(rest) = budget.checked_sub(count) else { return false };
                budget = rest;
                self.test_one_stamp_each(simd, &mut visits, count, out);
            }
        }
        true
    }

    /// Starts a visit for each of so many bodies, at the last stamp of its cell.
    #[inline(always)]
    fn look_up<S: Simd>(self, simd: S, first: usize, count: usize, [places, stamps]: &mut Visits) {
        let last_stamps = &self.last_stamps[..=self.cells.mask as usize];
        for offset in (0..count.min(BATCH)).step_by(8) {
            let discs = self.discs.eight(simd, first + offset);
            let cells = self.cells.cells(self.cells.lines(0, discs.x), self.cells.lines(1, discs.y));
            let mut found = cells.to_array();
            found.iter_mut().for_each(|cell| *cell = last_stamps[(*cell & self.cells.mask) as usize]);
            let none = u32x8::splat(simd, 0);
            discs
                .radius
                .simd_le(self.limit)
                .select(found.simd_into(simd), none)
                .store_slice(&mut stamps[offset..offset + 8]);
            let numbers = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + (first + offset) as u32;
            numbers.store_slice(&mut places[offset..offset + 8]);
        }
    }

    /// Tests each visit against one stamp, and moves it on to the next. The tests go in such rounds because cells hold different
    /// numbers of stamps, and a loop for each cell would mispredict its end.
    #[inline(always)]
    fn test_one_stamp_each<S: Simd>(self, simd: S, [places, stamps]: &mut Visits, count: usize, out: &mut KeyPairs) {
        for (places, numbers) in places[..count].chunks(8).zip(stamps.as_chunks_mut::<8>().0) {
            let mut keys = [[0; 8]; 2];
            let mut lanes = 0;
            for (lane, (&place, number)) in places.iter().zip(numbers).enumerate() {
                let Stamp { disc: other, key, earlier } = self.stamps[*number as usize];
                let own = self.discs.get(place as usize);
                let [across, along, reach] = [own[0] - other[0], own[1] - other[1], own[2] + other[2]];
                lanes |= u8::from(across * across + along * along <= reach * reach) << lane;
                (keys[0][lane], keys[1][lane], *number) = (key, self.keys[place as usize], earlier);
            }
            out.push_lanes(simd, lanes, &keys);
        }
    }
}

/// Of the first so many visits, keeps those that have a stamp. Returns how many.
#[inline(always)]
fn keep_stamped<S: Simd>(simd: S, [places, stamps]: &mut Visits, count: usize) -> usize {
    stamps[count..count + 8].fill(0);
    let mut kept = 0;
    for start in (0..count).step_by(8) {
        let eight =
            [u32x8::from_slice(simd, &places[start..start + 8]), u32x8::from_slice(simd, &stamps[start..start + 8])];
        let has_stamp = !eight[1].simd_eq(0);
        push_values(simd, has_stamp, &eight[0].to_array(), &mut places[kept..]);
        kept += push_values(simd, has_stamp, &eight[1].to_array(), &mut stamps[kept..]);
    }
    kept
}
