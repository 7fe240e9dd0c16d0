//! The fallback for a strip that is too costly to sweep: O(n log n + pairs) whatever the input.
//!
//! The strip is cut into slabs of equal counts, and those again until each is cheap. As in a segment tree, a
//! guest that spans a whole slab is dealt with there and goes no deeper: it intersects every native that it meets
//! along the slab, so sweeping those two sets wastes no test. (Zomorodian and Edelsbrunner call this a streamed
//! segment tree, in "Fast software for box intersections".)

use super::entry::{GUEST, Pairing, StripEntry};
use super::output::Output;
use super::sweep::{SMALL, StripSweep, Task};
use crate::broad::lanes::scratch;
use crate::math::scalar::{greater, lesser};
use alloc::vec::Vec;
use core::ops::Range;

/// The most slabs that one is cut into.
const FAN_OUT: usize = 32;

#[derive(Default)]
pub struct Slabs {
    /// Nearly in order across the strip.
    natives: Vec<StripEntry>,
    /// The least low end from each native on, across the strip.
    least_starts: Vec<f32>,
    guests: Vec<StripEntry>,
    slab: Vec<StripEntry>,
}

impl Slabs {
    pub fn run(&mut self, task: Task, entries: &[StripEntry], sweep: &mut StripSweep, out: &mut Output) {
        let across = task.along.other();
        let is_guest = |entry: &StripEntry| entry.id & GUEST != 0;
        self.guests.clear();
        self.guests.extend(entries.iter().filter(|entry| is_guest(entry)));
        let natives = scratch(&mut self.natives, entries.len());
        let mut count = 0;
        for &position in sweep.order(task.level, entries, across) {
            natives[count] = entries[position as usize];
            count += usize::from(!is_guest(&natives[count]));
        }
        let natives = &natives[..count];
        let least_starts = scratch(&mut self.least_starts, count);
        let mut least_start = f32::MAX;
        for (native, slot) in natives.iter().zip(&mut *least_starts).rev() {
            least_start = lesser(least_start, native.low(across));
            *slot = least_start;
        }
        Splitter { task, natives, least_starts, guests: &mut self.guests, slab: &mut self.slab, sweep, out }
            .split(0..count, 0);
    }
}

struct Splitter<'a> {
    task: Task,
    natives: &'a [StripEntry],
    least_starts: &'a [f32],
    /// A stack: each depth of the recursion owns the part from its `base` up.
    guests: &'a mut Vec<StripEntry>,
    slab: &'a mut Vec<StripEntry>,
    sweep: &'a mut StripSweep,
    out: &'a mut Output,
}

impl Splitter<'_> {
    /// Cuts this range of the natives into slabs.
    fn split(&mut self, range: Range<usize>, base: usize) {
        let across = self.task.along.other();
        let mut done = range.start..range.start;
        while done.end < range.end {
            let least_start = self.least_starts[done.end];
            self.guests.extend(self.natives[done.clone()].iter().map(|native| native.as_guest()));
            self.retain_guests(base, |guest| guest.high(across) >= least_start);
            // A slab takes at least as many natives as it has guests, so copying the guests does not dominate. It takes at
            // most half of the range, so the recursion is no deeper than log n.
            let len = (range.len() / FAN_OUT).max(self.guests.len() - base).max(SMALL / 2).min(range.len().div_ceil(2));
            done = done.end..range.end.min(done.end + len);
            self.solve(done.clone(), base);
        }
    }

    fn solve(&mut self, range: Range<usize>, base: usize) {
        let natives = &self.natives[range.clone()];
        let along = self.task.along;
        let top = self.guests.len();
        let mut low = f32::MAX;
        let mut high = f32::MIN;
        let mut last_start = f32::MIN;
        for native in natives {
            (low, high) = (lesser(low, native.low(along)), greater(high, native.high(along)));
            last_start = greater(last_start, native.low(along.other()));
        }
        // Only the guests that overlap the natives' range along the strip go into this slab.
        self.guests.extend_from_within(base..);
        self.retain_guests(top, |guest| (guest.low(along) <= high) & (low <= guest.high(along)));
        let spans = |guest: &StripEntry| guest.high(along.other()) >= last_start;
        // Guests that span the whole slab get a sweep of their own, unless they are so few that keeping them is cheaper.
        if self.guests[top..].iter().filter(|guest| spans(guest)).count() > natives.len() / 4 {
            self.sweep_spanning(natives, top, spans);
            self.retain_guests(top, |guest| !spans(guest));
        }
        self.slab.clear();
        self.slab.extend(&self.guests[top..]);
        self.slab.extend(natives);
        if natives.len() <= SMALL / 2 {
            // Guests that line up with each other intersect, so their tests are bounded by the pairs.
            self.sweep.run(self.task, self.slab, self.out);
        } else if !self.sweep.run_if_promising(self.task, self.slab, self.out) {
            self.split(range, top);
        }
        self.guests.truncate(top);
    }

    /// Like `Vec::retain` from `base` up, without a branch.
    fn retain_guests(&mut self, base: usize, keep: impl Fn(&StripEntry) -> bool) {
        let guests = &mut self.guests[base..];
        let mut kept = 0;
        for at in 0..guests.len() {
            let stays = keep(&guests[at]);
            guests[kept] = guests[at];
            kept += usize::from(stays);
        }
        self.guests.truncate(base + kept);
    }

    fn sweep_spanning(&mut self, natives: &[StripEntry], base: usize, spans: impl Fn(&StripEntry) -> bool) {
        // Between two sets, each one's guests meet the other's natives.
        let (flag, sides): (u32, &[u32]) = match self.task.pairing {
            Pairing::Any => (0, &[0]),
            Pairing::Across(flag) => (flag, &[0, flag]),
        };
        for &side in sides {
            self.slab.clear();
            self.slab.extend(self.guests[base..].iter().filter(|guest| spans(guest) && guest.id & flag == side));
            if !self.slab.is_empty() {
                self.slab.extend(natives.iter().filter(|native| native.id & flag == side ^ flag));
                self.sweep.run(Task { pairing: Pairing::Across(GUEST), ..self.task }, self.slab, self.out);
            }
        }
    }
}
