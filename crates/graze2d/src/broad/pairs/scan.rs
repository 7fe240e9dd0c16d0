//! Tests each box against those that follow it along the sweep axis, as far as it reaches.
//!
//! How far that is varies from box to box, and a loop for each would mispredict its end. So the scan goes in
//! rounds: each tests all active boxes against eight more slots, and keeps those that reach further.

use super::columns::Columns;
use super::groups;
use super::output::{Hits, Output};
use crate::broad::lanes::scratch;
use crate::math::simd::dispatch;
use alloc::vec::Vec;
use core::ops::Range;
use fearless_simd::{Level, prelude::*};

/// Tests made before their pairs are written.
const BATCH: usize = 256;
/// A box that reaches beyond this many slots pays for a loop of its own.
const LONG_REACH: usize = 64;
/// A round for fewer single boxes than this is not worth starting.
const FEWEST_SINGLES: usize = 4;

/// The boxes that have more slots to test.
#[derive(Default)]
pub struct Active {
    /// The first of each eight consecutive boxes that are tested together.
    pub groups: List,
    pub singles: List,
    pub group_hits: Vec<u32>,
    single_hits: Vec<Hits>,
}

/// The first `len` of `slots`. There is always room to write eight more.
#[derive(Default)]
pub struct List {
    pub slots: Vec<u32>,
    pub len: usize,
}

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
        let (mut distance, mut cost) = (LONG_REACH, 0);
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
        let (max_x, floor) = (self.probes.view().max_x, &self.targets.view().floor[distance..]);
        match self.starts {
            Some(starts) => {
                let floors = starts.iter().map(|&start| floor[(start as usize).min(floor.len() - 1)]);
                floors.zip(max_x).map(|(floor, &max_x)| u32::from(floor <= max_x)).sum()
            }
            None => {
                let reaches = floor[1..].iter().zip(max_x).map(|(floor, max_x)| u32::from(floor <= max_x));
                dispatch!(level, _simd => reaches.sum())
            }
        }
    }

    pub fn run(self, level: Level, active: &mut Active, out: &mut Output) {
        self.activate(active);
        let mut distance = 0;
        while active.groups.len > 0 || (active.singles.len >= FEWEST_SINGLES && distance < LONG_REACH) {
            self.round(level, distance, active, out);
            groups::round(level, self.probes, distance, active, out);
            distance += 8;
        }
        if active.singles.len > 0 {
            let (singles, hits) =
                (&active.singles.slots[..active.singles.len], scratch(&mut active.single_hits, BATCH));
            dispatch!(level, simd => self.finish(simd, distance, singles, hits, out));
        }
    }

    fn activate(self, active: &mut Active) {
        let (count, singles) = (self.probes.len(), scratch(&mut active.singles.slots, self.probes.len() + 8));
        (active.groups.len, active.singles.len) = (0, 0);
        if self.starts.is_none() && count <= groups::MOST_SLOTS {
            active.groups.len = count.div_ceil(8);
            let groups = scratch(&mut active.groups.slots, active.groups.len);
            groups.iter_mut().enumerate().for_each(|(group, first)| *first = 8 * group as u32);
            return;
        }
        let (floor, mut live) = (self.targets.view().floor, 0);
        for (probe, &max_x) in self.probes.view().max_x[..count].iter().enumerate() {
            singles[live] = probe as u32;
            live += usize::from(floor[self.start(probe)] <= max_x);
        }
        active.singles.len = live;
    }

    #[inline(always)]
    fn start(self, probe: usize) -> usize {
        self.starts.map_or(probe + 1, |starts| starts[probe] as usize)
    }

    /// Tests each single box against the eight slots that follow its first `distance`.
    fn round(self, level: Level, distance: usize, active: &mut Active, out: &mut Output) {
        let (count, hits) = (core::mem::take(&mut active.singles.len), scratch(&mut active.single_hits, BATCH));
        for first in (0..count).step_by(BATCH) {
            let (batch, singles) = (first..count.min(first + BATCH), &mut active.singles);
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
        singles: &mut List,
        hits: &mut [Hits],
    ) -> usize {
        let (probes, targets, slots, hits) =
            (self.probes.view(), self.targets.view(), &mut singles.slots[..], &mut hits[..BATCH]);
        let (mut found, mut kept) = (0, singles.len);
        for index in batch {
            let at = slots[index] as usize;
            let next = self.start(at) + distance as u32 as usize;
            // The furthest slot first: its bounds check covers the others.
            let (floor, probe) = (targets.floor[next + 8], probes.probe(at));
            let test = targets.test(simd, next, probe);
            (hits[found % BATCH], slots[kept]) = (test, at as u32);
            found += usize::from(test.bits != 0);
            kept += usize::from(floor <= probe.corners[2]);
        }
        singles.len = kept;
        found
    }

    /// Takes each of `singles` from `distance` to its end.
    #[inline(always)]
    fn finish<S: Simd>(self, simd: S, distance: usize, singles: &[u32], hits: &mut [Hits], out: &mut Output) {
        let (probes, targets, mut found) = (self.probes.view(), self.targets.view(), 0);
        for &at in singles {
            let (probe, mut next) = (probes.probe(at as usize), self.start(at as usize) + distance);
            while targets.floor[next] <= probe.corners[2] {
                let test = targets.test(simd, next, probe);
                hits[found] = test;
                (found, next) = (found + usize::from(test.bits != 0), next + 8);
                if found == hits.len() {
                    out.write(simd.level(), hits, targets.id);
                    found = 0;
                }
            }
        }
        out.write(simd.level(), &hits[..found], targets.id);
    }
}
