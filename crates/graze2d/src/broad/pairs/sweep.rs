//! The pairs of one strip: sort it along an axis, lay it out in columns, and scan.

use super::active::Active;
use super::columns::Columns;
use super::entry::{Axis, Pairing, StripEntry};
use super::output::Output;
use super::reach::estimate_reach;
use super::scan::Scan;
use super::sort::Sorter;
use crate::broad::lanes::scratch;
use crate::math::Few;
use alloc::vec::Vec;
use fearless_simd::Level;

/// A strip of this many entries cannot exceed the budget by much, so it is swept without counting the cost first.
pub const SMALL: usize = 256;

#[derive(Default)]
pub struct StripSweep {
    sorter: Sorter,
    sides: [SetColumns; 2],
    active: Active,
}

/// One of two sets; a single set uses the first one's columns.
#[derive(Default)]
struct SetColumns {
    columns: Columns,
    order: Vec<u32>,
    /// For each entry, how many of the other side's precede it: it looks only at the rest.
    starts: Vec<u32>,
}

/// What a sweep is to find.
#[derive(Clone, Copy)]
pub struct Task {
    pub level: Level,
    /// The direction of the strip's length. Guests began earlier on the other axis.
    pub along: Axis,
    pub pairing: Pairing,
}

impl Task {
    /// An entry's *reach* is the number of later slots that it must be tested against. Above this average, splitting the
    /// strip is cheaper than sweeping it.
    fn affordable_reach(self) -> u64 {
        // Between two sets each box is tested alone, at nearly three times the cost.
        if self.pairing == Pairing::Any { 64 } else { 24 }
    }
}

impl StripSweep {
    /// Finds the pairs, unless too many entries line up on both axes: then it writes nothing and returns false.
    pub fn run_if_cheap(&mut self, task: Task, entries: &[StripEntry], out: &mut Output) -> bool {
        if entries.len() < 2 {
            return true;
        }
        let guess = self.sorter.measure(task.level, entries, task.along);
        let budget = (entries.len() > SMALL).then_some(task.affordable_reach() * entries.len() as u64);
        [guess, guess.other()].into_iter().any(|along| self.attempt(Task { along, ..task }, entries, budget, out))
    }

    /// Like `run_if_cheap`, for entries that may well line up: it makes only the attempt that looks best, if any.
    pub fn run_if_promising(&mut self, task: Task, entries: &[StripEntry], out: &mut Output) -> bool {
        let [lengthwise, crosswise] =
            [task.along, task.along.other()].each(|axis| estimate_reach(task.pairing, entries, axis));
        if lengthwise.min(crosswise) > 2 * task.affordable_reach() {
            return false;
        }
        let along = if crosswise < lengthwise { task.along.other() } else { task.along };
        self.sorter.measure(task.level, entries, along);
        self.attempt(Task { along, ..task }, entries, Some(task.affordable_reach() * entries.len() as u64), out)
    }

    /// Finds the pairs by a sweep along the strip, whatever it costs.
    pub fn run(&mut self, task: Task, entries: &[StripEntry], out: &mut Output) {
        if entries.len() >= 2 {
            self.sorter.measure(task.level, entries, task.along);
            self.attempt(task, entries, None, out);
        }
    }

    /// The positions of at least one entry, nearly in order along `axis`.
    pub fn order(&mut self, level: Level, entries: &[StripEntry], axis: Axis) -> &[u32] {
        self.sorter.measure(level, entries, axis);
        self.sorter.sort(level, axis)
    }

    fn attempt(&mut self, task: Task, entries: &[StripEntry], budget: Option<u64>, out: &mut Output) -> bool {
        let level = task.level;
        let order = self.sorter.sort(task.level, task.along);
        let scans: &[Scan] = match task.pairing {
            Pairing::Any => {
                self.sides[0].columns.fill(level, entries, order, task.along);
                &[Scan::within(&self.sides[0].columns)]
            }
            Pairing::Across(flag) => {
                let lens = part(entries, order, flag, &mut self.sides);
                if lens.contains(&0) {
                    return true;
                }
                for (side, len) in self.sides.iter_mut().zip(lens) {
                    side.columns.fill(level, entries, &side.order[..len], task.along);
                }
                let [a, b] = &self.sides;
                &[
                    Scan::between(&a.columns, &a.starts[..lens[0]], &b.columns),
                    Scan::between(&b.columns, &b.starts[..lens[1]], &a.columns),
                ]
            }
        };
        if budget.is_some_and(|budget| scans.iter().any(|scan| scan.exceeds(level, budget))) {
            return false;
        }
        scans.iter().for_each(|scan| scan.run(level, &mut self.active, out));
        true
    }
}

/// Deals `order` out to the two sides by `flag`, and returns how many each got.
fn part(entries: &[StripEntry], order: &[u32], flag: u32, sides: &mut [SetColumns; 2]) -> [usize; 2] {
    let [(plain_order, plain_starts), (flagged_order, flagged_starts)] =
        sides.each_mut().each(|side| (scratch(&mut side.order, order.len()), scratch(&mut side.starts, order.len())));
    let mut flagged = 0;
    for (at, &position) in order.iter().enumerate() {
        // Writing to both sides spares a branch; the next entry overwrites the wrong one.
        let plain = at - flagged;
        (plain_order[plain], plain_starts[plain]) = (position, flagged as u32);
        (flagged_order[flagged], flagged_starts[flagged]) = (position, plain as u32);
        flagged += usize::from(entries[position as usize].id & flag != 0);
    }
    [order.len() - flagged, flagged]
}
