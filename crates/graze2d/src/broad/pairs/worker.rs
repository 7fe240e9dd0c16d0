//! Searches strips, one after another. Each thread of a search has a worker.

use super::entry::{Input, StripEntry};
use super::output::Output;
use super::slabs::Slabs;
use super::strips::Strips;
use super::sweep::{StripSweep, Task};
use crate::broad::lanes::scratch;
use alloc::vec::Vec;
use core::ops::Range;

/// A plan makes few strips this large on purpose.
const SUSPICIOUS: usize = 16_384;

#[derive(Default)]
pub struct Worker {
    entries: Vec<StripEntry>,
    sweep: StripSweep,
    slabs: Slabs,
}

impl Worker {
    /// Searches `strips`, each of which is spread over all of `dealt`.
    pub fn search_strips(
        &mut self,
        task: Task,
        input: Input,
        dealt: &[Strips],
        strips: Range<usize>,
        out: &mut Output,
    ) {
        for strip in strips {
            let len = dealt.iter().fold(0, |len, part| part.load(strip, input, &mut self.entries, len));
            self.search_entries(task, len, out);
        }
    }

    /// Searches all of `input` as one strip.
    pub fn search_whole(&mut self, task: Task, input: Input, out: &mut Output) {
        let (left, right) = scratch(&mut self.entries, input.len()).split_at_mut(input.left.len());
        for (entries, (rects, first_id)) in [left, right].into_iter().zip(input.sets()) {
            for (at, (entry, rect)) in entries.iter_mut().zip(rects).enumerate() {
                *entry = StripEntry { corners: *rect.lanes(), id: first_id + at as u32 };
            }
        }
        self.search_entries(task, input.len(), out);
    }

    fn search_entries(&mut self, task: Task, len: usize, out: &mut Output) {
        let entries = &self.entries[..len];
        let run = if len < SUSPICIOUS { StripSweep::run_if_cheap } else { StripSweep::run_if_promising };
        if !run(&mut self.sweep, task, entries, out) {
            self.slabs.run(task, entries, &mut self.sweep, out);
        }
    }
}
