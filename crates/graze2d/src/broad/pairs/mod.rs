//! All intersecting pairs among rects, without a global sort or a tree.
//!
//! A `plan`, made from a `sample`, cuts the plane into `strips` a few boxes high. Each is a `sweep`: a counting
//! `sort` along it, a copy into `columns`, and a `scan` that tests a box against eight neighbours at once. A strip
//! that would make that slow is split into `slabs`. Few boxes against many take a `grid` first.
//!
//! ```text
//!  strip 2 |        +---+                      +--+
//!          |- - - - | g |- - - - - +-----+ - - +--+ -      A box is a *native* of the strip where it begins, and a *guest*
//!  strip 1 |  +--+  |   |  +--+    |     |                 of each later one that it reaches. Two guests have met in an
//!          |  +--+  | n |  +--+    +-----+                 earlier strip, so they are not paired again.
//!          +--------+---+------------------------> sweep
//! ```
//!
//! `PairFinder::within` calls `search`, which has a `worker` take each strip through those stages. With `rayon`,
//! `parallel` gives each thread a worker. Pairs are written to `output`.

mod active;
mod columns;
mod entry;
mod grid;
mod groups;
mod output;
#[cfg(feature = "rayon")]
mod parallel;
mod plan;
mod reach;
mod sample;
mod scan;
mod search;
mod slabs;
mod sort;
mod strips;
mod sweep;
#[cfg(test)]
mod tests;
mod worker;

use super::lanes::level;
use crate::shape::Rect;
use core::fmt;
use search::{Pipeline, Serial};

/// Finds which of many rects intersect, touching included.
///
/// It needs no set-up and keeps nothing between calls but its buffers, so rects may move, come and go as they like.
/// Keep one finder and call it every frame: once its buffers have grown to fit, it does not allocate.
///
/// The order of the pairs is unspecified, but the same for the same rects on every machine.
/// No arrangement of `n` rects takes longer than in proportion to `n log n` plus the number of pairs.
///
/// ```
/// use graze2d::{PairFinder, Rect};
///
/// let crates = [Rect::new(0.0, 0.0, 2.0, 2.0), Rect::new(9.0, 0.0, 2.0, 2.0), Rect::new(1.0, 1.0, 2.0, 2.0)];
/// let bullets = [Rect::new(10.0, 1.0, 0.1, 0.1)];
///
/// let mut finder = PairFinder::new();
/// assert_eq!(finder.within(&crates), [(0, 2)]);
/// assert_eq!(finder.between(&bullets, &crates), [(0, 1)]);
/// ```
#[derive(Default)]
pub struct PairFinder {
    search: Pipeline,
    serial: Serial,
    #[cfg(feature = "rayon")]
    parallel: parallel::Parallel,
}

impl PairFinder {
    /// A finder that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The indices of each two rects that share a point: once, the lower index first.
    ///
    /// # Panics
    /// If there are more than 2³⁰ rects.
    pub fn within(&mut self, rects: &[Rect]) -> &[(u32, u32)] {
        self.search.within(level(), &mut self.serial, rects)
    }

    /// The index in `left` and the index in `right` of each two rects that share a point.
    ///
    /// # Panics
    /// If there are more than 2³⁰ rects in all.
    pub fn between(&mut self, left: &[Rect], right: &[Rect]) -> &[(u32, u32)] {
        self.search.between(level(), &mut self.serial, left, right)
    }

    /// Like [`within`](Self::within), on the threads of rayon's current pool: the same pairs in the same order.
    /// A few thousand rects are not worth sharing, and stay on the calling thread.
    #[cfg(feature = "rayon")]
    pub fn par_within(&mut self, rects: &[Rect]) -> &[(u32, u32)] {
        if parallel::threads_for(rects.len()) == 1 {
            return self.within(rects);
        }
        self.search.within(level(), &mut self.parallel, rects)
    }

    /// Like [`between`](Self::between), on the threads of rayon's current pool: the same pairs in the same order.
    #[cfg(feature = "rayon")]
    pub fn par_between(&mut self, left: &[Rect], right: &[Rect]) -> &[(u32, u32)] {
        if parallel::threads_for(left.len() + right.len()) == 1 {
            return self.between(left, right);
        }
        self.search.between(level(), &mut self.parallel, left, right)
    }
}

/// A finder has no state worth copying, so a clone starts with empty buffers.
impl Clone for PairFinder {
    fn clone(&self) -> Self {
        Self::new()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl fmt::Debug for PairFinder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("PairFinder").finish_non_exhaustive()
    }
}
