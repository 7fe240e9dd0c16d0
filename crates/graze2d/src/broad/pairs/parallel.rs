//! Shares a search among rayon's threads.
//!
//! Work is split into consecutive parts whose results are joined in order, and parts begin where the single
//! thread's runs and strips do. So the output does not depend on the number of threads.

use super::entry::Input;
use super::grid::LookupGrid;
use super::output::Output;
use super::plan::StripPlan;
use super::search::Executor;
use super::strips::{RUN, Strips};
use super::sweep::Task;
use super::worker::Worker;
use crate::shape::Rect;
use alloc::vec::Vec;
use core::ops::Range;
use fearless_simd::Level;
use rayon::prelude::*;

/// The fewest boxes that are worth waking a thread for: about 50 µs of work.
const BOXES_A_THREAD: usize = 4096;
/// Strips differ in cost, so each thread gets several parts of them and an idle one takes another's.
const PARTS_A_THREAD: usize = 4;

/// How many threads `len` boxes keep busy.
pub fn threads_for(len: usize) -> usize {
    match len / BOXES_A_THREAD {
        0 | 1 => 1,
        most => most.min(rayon::current_num_threads()),
    }
}

#[derive(Default)]
pub struct Parallel {
    dealt: Vec<Strips>,
    parts: Vec<Part>,
}

#[derive(Default)]
struct Part {
    worker: Worker,
    out: Output,
    aside: Vec<u32>,
}

impl Executor for Parallel {
    fn search_strips(&mut self, task: Task, plan: &StripPlan, input: Input, limit: usize, out: &mut Output) -> bool {
        let threads = threads_for(input.len());
        let runs = input.runs(RUN).count();
        let dealt = first(&mut self.dealt, threads);
        dealt.par_iter_mut().enumerate().for_each(|(index, strips)| {
            strips.deal(task.level, plan, input, share(runs, index, threads), limit);
        });
        if dealt.iter().map(|strips| strips.len() as u64).sum::<u64>() > limit as u64 {
            return false;
        }
        let count = plan.strips.min(PARTS_A_THREAD * threads);
        let parts = first(&mut self.parts, count);
        parts.par_iter_mut().enumerate().for_each(|(index, part)| {
            part.out.clear();
            part.worker.search_strips(task, input, dealt, share(plan.strips, index, count), &mut part.out);
        });
        join(parts, out);
        true
    }

    fn look_up(
        &mut self,
        level: Level,
        grid: &LookupGrid,
        many: (&[Rect], u32),
        out: &mut Output,
        aside: &mut Vec<u32>,
    ) {
        let (rects, first_id) = many;
        let count = threads_for(many.0.len());
        let parts = first(&mut self.parts, count);
        parts.par_iter_mut().enumerate().for_each(|(index, part)| {
            let share = share(rects.len(), index, count);
            part.out.clear();
            part.aside.clear();
            grid.look_up(level, &rects[share.clone()], first_id + share.start as u32, &mut part.out, &mut part.aside);
        });
        parts.iter().for_each(|part| aside.extend(&part.aside));
        join(parts, out);
    }

    fn worker(&mut self) -> &mut Worker {
        &mut first(&mut self.parts, 1)[0].worker
    }
}

fn first<T: Default>(items: &mut Vec<T>, count: usize) -> &mut [T] {
    if items.len() < count {
        items.resize_with(count, T::default);
    }
    &mut items[..count]
}

/// The `index`th of `parts` even shares of `0..len`.
fn share(len: usize, index: usize, parts: usize) -> Range<usize> {
    let bound = |index: usize| (len as u64 * index as u64 / parts as u64) as usize;
    bound(index)..bound(index + 1)
}

/// Appends the pairs of all parts.
fn join(parts: &mut [Part], out: &mut Output) {
    fn len(parts: &mut [Part]) -> usize {
        parts.iter_mut().map(|part| part.out.pairs().len()).sum()
    }
    fn copy(parts: &mut [Part], to: &mut [(u32, u32)]) {
        if let [part] = parts {
            return to.copy_from_slice(part.out.pairs());
        }
        let (early, late) = parts.split_at_mut(parts.len() / 2);
        let (to_early, to_late) = to.split_at_mut(len(early));
        rayon::join(|| copy(early, to_early), || copy(late, to_late));
    }
    let total = len(parts);
    copy(parts, out.lengthen(total));
}
