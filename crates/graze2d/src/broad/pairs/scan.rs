//! Tests each box against those that follow it along the sweep axis, as far as it reaches.
//!
//! How far that is varies from box to box, and a loop for each would mispredict its end. So the scan goes in
//! rounds: each tests all active boxes against eight more slots, and keeps those that reach further.

use super::active::{Active, SlotList};
use super::columns::Columns;
use super::groups;
use super::output::{Hits, Output};
use crate::broad::lanes::scratch;
use crate::math::simd::dispatch;
use core::ops::Range;
use fearless_simd::{Level, prelude::*};

/// Tests made before their pairs are written.
const BATCH: usize = 256;
/// A box that reaches beyond this many slots is finished in a loop of its own, where one mispredicted exit is negligible.
const LONG_REACH: usize = 64;
/// A round for fewer single boxes than this is not worth starting.
const MIN_SINGLES: usize = 4;

/// The boxes of `probes`, each against `targets` from its own start on.
#[derive(Clone, Copy)]
pub struct Scan<'a> {
    probes: &'a Columns,
    targets: &'a Columns,
    /// Without these, probes and targets are the same, and each starts at the next slot.
    starts: Option<&'a [u32]>,
}

impl<'a> Scan<'a> {
    pub fn within(columns: &'a Columns) -> Self {
        Self { probes: columns, targets: columns, starts: None }
    }

    pub fn between(probes: &'a Columns, starts: &'a [u32], targets: &'a Columns) -> Self {
        Self { probes, targets, starts: Some(starts) }
    }

    /// Whether the boxes of long reach look at more than `budget` slots. It may count only half of those.
    pub fn exceeds(self, level: Level, budget: u64) -> bool {
        let mut distance = LONG_REACH;
        let mut cost = 0;
        while distance < self.targets.len() {
            let count = self.count_reaching(level, distance) as u64;
            cost += count * distance as u64;
            if cost > budget || cost + count * self.targets.len() as u64 <= budget {
                break;
            }
            distance *= 2;
        }
        cost > budget
    }

    /// How many probes reach beyond their first `distance` slots.
    fn count_reaching(self, level: Level, distance: usize) -> u32 {
        let max_x = self.probes.view().max_x;
        let least_start = &self.targets.view().least_start[distance..];
        match self.starts {
            Some(starts) => {
                let least_starts = starts.iter().map(|&start| least_start[(start as usize).min(least_start.len() - 1)]);
                least_starts.zip(max_x).map(|(least_start, &max_x)| u32::from(least_start <= max_x)).sum()
            }
            None => {
                let reaches =
                    least_start[1..].iter().zip(max_x).map(|(least_start, max_x)| u32::from(least_start <= max_x));
                dispatch!(level, _simd => reaches.sum())
            }
        }
    }

    pub fn run(self, level: Level, active: &mut Active, out: &mut Output) {
        self.activate(active);
        let mut distance = 0;
        while active.groups.len > 0 || (active.singles.len >= MIN_SINGLES && distance < LONG_REACH) {
            self.round(level, distance, active, out);
            groups::round(level, self.probes, distance, active, out);
            distance += 8;
        }
        if active.singles.len > 0 {
            let singles = &active.singles.slots[..active.singles.len];
            let hits = scratch(&mut active.single_hits, BATCH);
            dispatch!(level, simd => self.finish(simd, distance, singles, hits, out));
        }
    }

    fn activate(self, active: &mut Active) {
        let count = self.probes.len();
        let singles = scratch(&mut active.singles.slots, self.probes.len() + 8);
        (active.groups.len, active.singles.len) = (0, 0);
        if self.starts.is_none() && count <= groups::MAX_SLOTS {
            active.groups.len = count.div_ceil(8);
            let groups = scratch(&mut active.groups.slots, active.groups.len);
            groups.iter_mut().enumerate().for_each(|(group, first)| *first = 8 * group as u32);
            return;
        }
        let least_start = self.targets.view().least_start;
        let mut live = 0;
        for (probe, &max_x) in self.probes.view().max_x[..count].iter().enumerate() {
            singles[live] = probe as u32;
            live += usize::from(least_start[self.start(probe)] <= max_x);
        }
        active.singles.len = live;
    }

    #[inline(always)]
    fn start(self, probe: usize) -> usize {
        self.starts.map_or(probe + 1, |starts| starts[probe] as usize)
    }

    /// Tests each single box against the eight slots that follow its first `distance`.
    fn round(self, level: Level, distance: usize, active: &mut Active, out: &mut Output) {
        let count = core::mem::take(&mut active.singles.len);
        let hits = scratch(&mut active.single_hits, BATCH);
        for first in (0..count).step_by(BATCH) {
            let batch = first..count.min(first + BATCH);
            let singles = &mut active.singles;
            let found = dispatch!(level, simd => match self.starts {
                // The compiler then sees that probes and targets are one, and has registers to spare.
                None => Self::within(self.probes).test_batch(simd, distance, batch, singles, hits),
                Some(_) => self.test_batch(simd, distance, batch, singles, hits),
            });
            out.write(level, &hits[..found], self.targets.view().id);
        }
    }

    /// Returns how many tests found something.
    #[inline(always)]
    fn test_batch<S: Simd>(
        self,
        simd: S,
        distance: usize,
        batch: Range<usize>,
        singles: &mut SlotList,
        hits: &mut [Hits],
    ) -> usize {
        let probes = self.probes.view();
        let targets = self.targets.view();
        let slots = &mut singles.slots[..];
        let hits = &mut hits[..BATCH];
        let mut found = 0;
        let mut kept = singles.len;
        for index in batch {
            let at = slots[index] as usize;
            let next = self.start(at) + distance as u32 as usize;
            // The furthest slot first: its bounds check covers the others.
            let least_start = targets.least_start[next + 8];
            let probe = probes.probe(at);
            let test = targets.test(simd, next, probe);
            (hits[found % BATCH], slots[kept]) = (test, at as u32);
            found += usize::from(test.bits != 0);
            kept += usize::from(least_start <= probe.corners[2]);
        }
        singles.len = kept;
        found
    }

    /// Takes each of `singles` from `distance` to its end.
    #[inline(always)]
    fn finish<S: Simd>(self, simd: S, distance: usize, singles: &[u32], hits: &mut [Hits], out: &mut Output) {
        let probes = self.probes.view();
        let targets = self.targets.view();
        let mut found = 0;
        for &at in singles {
            let probe = probes.probe(at as usize);
            let mut next = self.start(at as usize) + distance;
            while targets.least_start[next] <= probe.corners[2] {
                let test = targets.test(simd, next, probe);
                hits[found] = test;
                found += usize::from(test.bits != 0);
                next += 8;
                if found == hits.len() {
                    out.write(simd.level(), hits, targets.id);
                    found = 0;
                }
            }
        }
        out.write(simd.level(), &hits[..found], targets.id);
    }
}
