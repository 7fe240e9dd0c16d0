//! Counting the work of a search. A count, unlike a clock, gives the same answer on every machine.

use crate::shape::{DRect, Rect};
use core::cell::Cell;

/// The work of looking at a face, of testing a box of a tree, of measuring an edge or a box, and of making a region, less that
/// of its faces.
pub(super) const FACE_COST: usize = 4;
const BOX_COST: usize = 10;
pub(super) const EDGE_COST: usize = 20;
pub(super) const REGION_COST: usize = 60;

/// A count of work, which all the searches of one call share. A unit takes one to two nanoseconds.
pub struct Budget {
    spent: Cell<usize>,
    pub(super) total: usize,
}

impl Budget {
    pub const fn new(total: usize) -> Self {
        Self { spent: Cell::new(0), total }
    }

    #[inline]
    pub fn spend(&self, work: usize) {
        self.spent.set(self.spent.get().saturating_add(work));
    }

    #[inline]
    pub fn spent(&self) -> usize {
        self.spent.get()
    }

    /// Does some work on a part of what is left.
    pub fn with_at_most<R>(&self, most: usize, work: impl FnOnce(&Self) -> R) -> R {
        let part = Self::new(most.min(self.total.saturating_sub(self.spent())));
        let result = work(&part);
        self.spend(part.spent());
        result
    }

    pub fn is_spent(&self) -> bool {
        self.spent() > self.total
    }
}

/// Tests a box of a tree against an area.
pub(super) fn is_in(area: DRect, bounds: &Rect, budget: &Budget) -> bool {
    budget.spend(BOX_COST);
    area.overlaps((*bounds).into())
}
