//! Where fixed bodies have changed since the last search for pairs.

use crate::shape::Rect;
use alloc::vec::Vec;

/// The bounds of the changes. They only spare work, so a clone starts without them, and counts everything as changed.
#[derive(Default)]
pub struct Changes {
    boxes: Vec<Rect>,
    /// Zero while everything counts as changed.
    limit: usize,
}

impl Changes {
    #[inline]
    pub fn note(&mut self, bounds: Rect) {
        if self.boxes.len() < self.limit { self.boxes.push(bounds) } else { self.limit = 0 }
    }

    /// `None` for everywhere.
    pub fn boxes(&self) -> Option<&[Rect]> {
        (self.limit > 0).then_some(&self.boxes)
    }

    /// Forgets all, and notes up to `limit` more.
    pub fn restart(&mut self, limit: usize) {
        self.boxes.clear();
        self.limit = limit;
    }
}

impl Clone for Changes {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.restart(0);
    }
}
