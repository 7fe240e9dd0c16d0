//! The way out for a strip that is too costly to sweep: O(n log n + pairs) whatever the input.
//!
//! The strip is cut into slabs of equal counts, and those again until each is cheap. As in a segment tree, a
//! guest that spans a whole slab is dealt with there and goes no deeper: it intersects every native that it meets
//! along the slab, so sweeping those two sets wastes no test. (Zomorodian and Edelsbrunner call this a streamed
//! segment tree, in "Fast software for box intersections".)

use super::entry::{Entry, GUEST, Pairing, sort_key};
use super::output::Output;
use super::sweep::{SMALL, Sweep, Task};
use alloc::vec::Vec;

/// The most slabs that one is cut into.
const FAN_OUT: usize = 32;

#[derive(Default)]
pub struct Slabs {
    keys: Vec<u64>,
    natives: Vec<Entry>,
    guests: Vec<Entry>,
    slab: Vec<Entry>,
}

impl Slabs {
    pub fn run(&mut self, task: Task, entries: &[Entry], sweep: &mut Sweep, out: &mut Output) {
        let is_guest = |entry: &Entry| entry.id & GUEST != 0;
        self.guests.clear();
        self.guests.extend(entries.iter().filter(|entry| is_guest(entry)));
        let natives = entries.iter().zip(0..).filter(|(entry, _)| !is_guest(entry));
        self.keys.clear();
        self.keys.extend(natives.map(|(entry, position)| sort_key(entry.low(task.along.other()), position)));
        self.keys.sort_unstable();
        self.natives.clear();
        self.natives.extend(self.keys.iter().map(|&key| entries[key as u32 as usize]));
        Splitter { task, guests: &mut self.guests, slab: &mut self.slab, sweep, out }.split(&self.natives, 0);
    }
}

struct Splitter<'a> {
    task: Task,
    /// A stack: each depth of the recursion owns the part from its `base` up.
    guests: &'a mut Vec<Entry>,
    slab: &'a mut Vec<Entry>,
    sweep: &'a mut Sweep,
    out: &'a mut Output,
}

impl Splitter<'_> {
    /// `natives` rise across the strip.
    fn split(&mut self, natives: &[Entry], base: usize) {
        let across = self.task.along.other();
        let (mut done, mut rest) = natives.split_at(0);
        while let Some(first) = rest.first() {
            self.guests.extend(done.iter().map(|native| native.as_guest()));
            let mut kept = base;
            for at in base..self.guests.len() {
                let guest = self.guests[at];
                self.guests[kept] = guest;
                kept += usize::from(guest.high(across) >= first.low(across));
            }
            self.guests.truncate(kept);
            // As many natives as guests pay for copying those; at most half of them bound the depth.
            let len = (natives.len() / FAN_OUT).max(kept - base).max(SMALL / 2).min(natives.len().div_ceil(2));
            (done, rest) = rest.split_at(len.min(rest.len()));
            self.solve(done, base);
        }
    }

    fn solve(&mut self, natives: &[Entry], base: usize) {
        let (across, top) = (self.task.along.other(), self.guests.len());
        let end = natives[natives.len() - 1].low(across);
        let spans = |guest: &Entry| guest.high(across) >= end;
        // A few spanning guests are cheaper to carry along than to sweep apart.
        let apart = self.guests[base..].iter().filter(|guest| spans(guest)).count() > natives.len() / 4;
        if apart {
            self.sweep_spanning(natives, base, spans);
        }
        for at in base..top {
            if !(apart && spans(&self.guests[at])) {
                self.guests.push(self.guests[at]);
            }
        }
        self.slab.clear();
        self.slab.extend(&self.guests[top..]);
        self.slab.extend(natives);
        if natives.len() <= SMALL / 2 {
            // Guests that line up with each other intersect, so their tests are bounded by the pairs.
            self.sweep.run(self.task, self.slab, self.out);
        } else if !self.sweep.run_if_cheap(self.task, self.slab, self.out) {
            self.split(natives, top);
        }
        self.guests.truncate(top);
    }

    fn sweep_spanning(&mut self, natives: &[Entry], base: usize, spans: impl Fn(&Entry) -> bool) {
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
