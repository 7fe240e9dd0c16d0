//! The stages of a search, in order.

use super::entry::{Axis, Input, RIGHT, index};
use super::grid::LookupGrid;
use super::output::{Output, Pair};
use super::plan::StripPlan;
use super::strips::Strips;
use super::sweep::{SMALL, Task};
use super::worker::Worker;
use crate::shape::Rect;
use alloc::vec::Vec;
use fearless_simd::Level;

/// A sound plan makes at most about two entries of a box. At more than this, its sample missed many tall ones.
const MAX_ENTRIES_PER_BOX: usize = 3;

/// Does the stages that can be shared among threads. Every executor must give the same pairs in the same order.
pub trait Executor {
    /// Deals `input` out to the strips of `plan` and searches them, unless that makes more than `limit` entries.
    fn search_strips(&mut self, task: Task, plan: &StripPlan, input: Input, limit: usize, out: &mut Output) -> bool;

    /// As [`LookupGrid::look_up`].
    fn look_up(
        &mut self,
        level: Level,
        grid: &LookupGrid,
        many: (&[Rect], u32),
        out: &mut Output,
        aside: &mut Vec<u32>,
    );

    /// For work that is not shared.
    fn worker(&mut self) -> &mut Worker;
}

/// The calling thread alone.
#[derive(Default)]
pub struct Serial {
    strips: Strips,
    worker: Worker,
}

impl Executor for Serial {
    fn search_strips(&mut self, task: Task, plan: &StripPlan, input: Input, limit: usize, out: &mut Output) -> bool {
        self.strips.deal(task.level, plan, input, 0..usize::MAX, limit);
        let fits = self.strips.len() <= limit;
        if fits {
            self.worker.search_strips(task, input, core::slice::from_ref(&self.strips), 0..plan.strips, out);
        }
        fits
    }

    fn look_up(
        &mut self,
        level: Level,
        grid: &LookupGrid,
        many: (&[Rect], u32),
        out: &mut Output,
        aside: &mut Vec<u32>,
    ) {
        grid.look_up(level, many.0, many.1, out, aside);
    }

    fn worker(&mut self) -> &mut Worker {
        &mut self.worker
    }
}

#[derive(Default)]
pub struct Pipeline {
    plan: StripPlan,
    grid: LookupGrid,
    /// The ids of the boxes that the grid set aside, and those boxes.
    aside_ids: Vec<u32>,
    aside: Vec<Rect>,
    pub out: Output,
}

impl Pipeline {
    pub fn within(&mut self, level: Level, executor: &mut dyn Executor, rects: &[Rect]) -> &[Pair] {
        check_len(rects.len());
        self.out.clear();
        by_strips(level, executor, &mut self.plan, Input { left: rects, right: &[] }, &mut self.out);
        self.out.pairs()
    }

    pub fn between(&mut self, level: Level, executor: &mut dyn Executor, left: &[Rect], right: &[Rect]) -> &[Pair] {
        check_len(left.len() + right.len());
        self.out.clear();
        let input = Input { left, right };
        let few_are_left = left.len() <= right.len();
        let [few, many] = if few_are_left { input.sets() } else { [(right, RIGHT), (left, 0)] };
        if few.0.is_empty() {
            return &[];
        }
        if !self.grid.build(level, few.0, few.1, many.0) {
            by_strips(level, executor, &mut self.plan, input, &mut self.out);
        } else {
            self.aside_ids.clear();
            executor.look_up(level, &self.grid, many, &mut self.out, &mut self.aside_ids);
            self.search_aside(level, executor, input, few_are_left);
        }
        let pairs = self.out.pairs();
        pairs.iter_mut().for_each(|pair| *pair = (pair.0 & !RIGHT, pair.1 & !RIGHT));
        pairs
    }

    /// Searches the few against those of the many that the grid set aside.
    fn search_aside(&mut self, level: Level, executor: &mut dyn Executor, input: Input, few_are_left: bool) {
        if self.aside_ids.is_empty() {
            return;
        }
        let many = if few_are_left { input.right } else { input.left };
        self.aside.clear();
        self.aside.extend(self.aside_ids.iter().map(|&id| many[index(id)]));
        let input =
            if few_are_left { Input { right: &self.aside, ..input } } else { Input { left: &self.aside, ..input } };
        let found = self.out.pairs().len();
        by_strips(level, executor, &mut self.plan, input, &mut self.out);
        for (in_left, in_right) in &mut self.out.pairs()[found..] {
            let id = if few_are_left { in_right } else { in_left };
            *id = self.aside_ids[index(*id)];
        }
    }
}

fn by_strips(level: Level, executor: &mut dyn Executor, plan: &mut StripPlan, input: Input, out: &mut Output) {
    let mut task = Task { level, along: Axis::X, pairing: input.pairing() };
    if input.len() > SMALL {
        plan.make(level, input);
        task.along = plan.binner.along;
        if plan.strips > 1 && executor.search_strips(task, plan, input, MAX_ENTRIES_PER_BOX * input.len(), out) {
            return;
        }
    }
    executor.worker().search_whole(task, input, out);
}

/// An index must fit below the flags of an id.
fn check_len(len: usize) {
    assert!(len <= RIGHT as usize, "a PairFinder takes at most 2^30 rects at a time, not {len}");
}
