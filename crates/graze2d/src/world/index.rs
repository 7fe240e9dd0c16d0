//! The tree of the moving bodies. It is kept up only for the layers that queries ask about.
//!
//! Pairs are found without it, so a layer of bullets that nobody queries would pay for it in vain. Time is counted in
//! *rounds* of as many changes as there are bodies, which in most games is a frame.
//!
//! ```text
//!            not asked about for some rounds
//!   kept  ──────────────────────────────────▶  dropped: a query looks at every body
//!         ◀──────────────────────────────────
//!            asked about more than once a round: that query builds a successor
//! ```
//!
//! So queries change the index, and no answer may depend on it: `meeting` and `search` put what it gives in order.

use super::data::store;
use super::envelope::{EVERYWHERE, fattened, holds, padded_in_range};
use crate::broad::lanes::Corners;
use crate::broad::pages::Sharing;
use crate::broad::tree::{Entry, Tree, index_of};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::panic::RefUnwindSafe;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;
use spin::Once;

/// With few bodies the tree costs little, and a round is this long all the same.
const SHORTEST_ROUND: u32 = 256;

/// How many rounds a layer is kept without a query. Each successor multiplies that by this again, so a game that
/// queries in bursts soon stops paying for new trees.
const PATIENCE: u32 = 6;

/// Looking at every body this often costs as much as building a tree. One look a round costs less than keeping a tree
/// up, and is forgiven.
const MOST_SCANS: u32 = 24;

pub struct Index {
    current: Generation,
    /// The layers that have been asked about since `rounds` was zero.
    asked: AtomicU32,
    /// Queries that have looked at every body, and are not yet forgiven.
    scans: AtomicU32,
    /// Of this round. A query that builds a successor ends the round.
    changes_left: AtomicU32,
    rounds: u32,
    patience: u32,
}

struct Generation {
    /// Every body on one of these is in the tree. Others leave it when they outgrow their fat bounds.
    layers: u32,
    tree: Tree,
    /// By slot, and not yet padded. `EVERYWHERE`, or beyond the end, for a body that is not in the tree.
    fat_bounds: Vec<Corners>,
    /// Built by a query, for more layers. It takes over at the next change.
    successor: Once<Box<Generation>>,
}

/// A successor is seen whole or not at all.
impl RefUnwindSafe for Generation {}

impl Generation {
    fn empty(layers: u32) -> Self {
        Self { layers, tree: Tree::new(Sharing::Owned), fat_bounds: Vec::new(), successor: Once::new() }
    }

    fn newest(&self) -> &Self {
        self.successor.get().map_or(self, |successor| successor.newest())
    }

    fn insert_all(&mut self, mut entries: Vec<Entry>) {
        entries.retain(|entry| entry.layers & self.layers != 0);
        entries.iter_mut().for_each(|entry| *entry = self.note(*entry));
        self.tree.insert_all(&entries);
    }

    /// Stores the fat bounds of an entry, and returns it as the tree is to hold it.
    #[inline(always)]
    fn note(&mut self, entry: Entry) -> Entry {
        store(&mut self.fat_bounds, index_of(entry.key), entry.bounds, || EVERYWHERE);
        Entry { bounds: padded_in_range(entry.bounds), ..entry }
    }

    #[inline(always)]
    fn has(&self, slot: usize) -> bool {
        self.fat_bounds.get(slot).is_some_and(|bounds| bounds[0] != EVERYWHERE[0])
    }
}

impl Default for Index {
    fn default() -> Self {
        Self {
            current: Generation::empty(u32::MAX),
            asked: AtomicU32::new(0),
            scans: AtomicU32::new(0),
            changes_left: AtomicU32::new(SHORTEST_ROUND),
            rounds: 0,
            patience: PATIENCE,
        }
    }
}

/// For queries.
impl Index {
    /// A tree with all bodies on these layers, or `None` if the query must look at every body. `in_use` holds the layers
    /// of all bodies, and `entries` lists them.
    #[inline(always)]
    pub fn tree_for(&self, layers: u32, in_use: u32, entries: &dyn Fn() -> Vec<Entry>) -> Option<&Tree> {
        if layers & !self.asked.load(Relaxed) != 0 {
            self.asked.fetch_or(layers, Relaxed);
        }
        if layers & in_use & !self.current.layers == 0 {
            return Some(&self.current.tree);
        }
        self.successor_for(layers & in_use, entries)
    }

    #[inline(never)]
    fn successor_for(&self, layers: u32, entries: &dyn Fn() -> Vec<Entry>) -> Option<&Tree> {
        let mut generation = self.current.newest();
        // Another thread may get in first, with a successor for other layers.
        while layers & !generation.layers != 0 {
            if self.scans.fetch_add(1, Relaxed) < MOST_SCANS {
                return None;
            }
            generation = generation.successor.call_once(|| {
                let mut successor = Generation::empty(generation.layers | self.asked.load(Relaxed) | layers);
                successor.insert_all(entries());
                self.scans.store(0, Relaxed);
                self.changes_left.store(1, Relaxed);
                Box::new(successor)
            });
        }
        Some(&generation.tree)
    }
}

/// For changes. Each begins with `count_change`, or if it adds bodies with `adopt_successor`.
impl Index {
    #[inline(always)]
    pub fn count_change(&mut self, slot_count: usize) {
        *self.changes_left.get_mut() -= 1;
        if *self.changes_left.get_mut() == 0 {
            self.end_round(slot_count);
        }
    }

    #[cold]
    fn end_round(&mut self, slot_count: usize) {
        self.adopt_successor();
        *self.changes_left.get_mut() = SHORTEST_ROUND.max(slot_count as u32);
        *self.scans.get_mut() = self.scans.get_mut().saturating_sub(1);
        self.rounds += 1;
        if self.rounds >= self.patience {
            self.rounds = 0;
            self.current.layers &= core::mem::take(self.asked.get_mut());
            if self.current.tree.layers() & self.current.layers == 0 && !self.current.tree.is_empty() {
                self.current = Generation::empty(self.current.layers);
            }
        }
    }

    #[inline]
    pub fn adopt_successor(&mut self) {
        while self.current.successor.is_completed() {
            let Some(successor) = core::mem::take(&mut self.current.successor).try_into_inner() else { return };
            self.current = *successor;
            self.patience = self.patience.saturating_mul(PATIENCE);
        }
    }

    /// Whether a body may have these bounds without the tree being told.
    #[inline(always)]
    pub fn allows(&self, slot: usize, bounds: impl FnOnce() -> Corners) -> bool {
        self.current.fat_bounds.get(slot).is_none_or(|&fat_bounds| holds(fat_bounds, bounds()))
    }

    /// Enters bodies that are new. Here and below, an entry has the bounds of its body, not yet padded.
    pub fn insert_all(&mut self, entries: Vec<Entry>) {
        self.current.insert_all(entries);
    }

    /// Enters a body that is new or has changed.
    #[inline]
    pub fn update(&mut self, entry: Entry) {
        let current = &mut self.current;
        let slot = index_of(entry.key);
        if entry.layers & current.layers == 0 {
            return self.remove(slot);
        }
        let was_in_tree = current.has(slot);
        let entry = current.note(entry);
        current.tree.update(slot, was_in_tree, Some(entry));
    }

    /// Enters a body that has outgrown its fat bounds in one step from `before`, with new ones that lead it.
    #[inline(never)]
    pub fn follow(&mut self, entry: Entry, before: Corners) {
        let slot = index_of(entry.key);
        let bounds = fattened(before, entry.bounds, slot, || self.current.tree.cell_size(slot));
        self.update(Entry { bounds, ..entry });
    }

    #[inline]
    pub fn remove(&mut self, slot: usize) {
        if self.current.has(slot) {
            self.current.fat_bounds[slot] = EVERYWHERE;
            self.current.tree.remove(slot);
        }
    }
}

impl Clone for Index {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, source: &Self) {
        let Generation { layers, tree, fat_bounds, successor: _ } = source.current.newest();
        self.current.layers = *layers;
        self.current.tree.clone_from(tree);
        self.current.fat_bounds.clone_from(fat_bounds);
        self.current.successor = Once::new();
        *self.asked.get_mut() = source.asked.load(Relaxed);
        *self.scans.get_mut() = source.scans.load(Relaxed);
        *self.changes_left.get_mut() = source.changes_left.load(Relaxed);
        self.rounds = source.rounds;
        self.patience = source.patience;
    }
}

#[cfg(test)]
impl Index {
    /// The layers that queries find a tree for.
    pub fn kept_layers(&self) -> u32 {
        self.current.newest().layers
    }

    /// The layers of the bodies in that tree.
    pub fn layers_in_tree(&self) -> u32 {
        self.current.newest().tree.layers()
    }
}
