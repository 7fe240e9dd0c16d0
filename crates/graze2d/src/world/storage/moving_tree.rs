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
//! So queries change the index, and no answer may depend on it: `region` and `nearest` put what it gives in order.

use super::data::write_at;
use super::slack::{Slack, fattened, padded_in_range};
use crate::broad::lanes::Corners;
use crate::broad::pages::Sharing;
use crate::broad::tree::{Entry, Tree, index_of};
use crate::math::Vec2;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::panic::RefUnwindSafe;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;
use spin::Once;

/// A round is at least this many changes, since with few bodies the tree costs little to keep.
const SHORTEST_ROUND: u32 = 256;

/// How many rounds a layer is kept without a query. Each successor multiplies that by this again, so a game that
/// queries in bursts soon stops paying for new trees.
const PATIENCE: u32 = 6;

/// After this many queries that look at every body, a tree is built, which costs about as much as they did. One such query a round
/// costs less than keeping a tree up, and is not counted.
const MAX_SCANS: u32 = 24;

pub struct MovingTree {
    current: TreeVersion,
    /// The layers that have been asked about since `rounds` was zero.
    asked: AtomicU32,
    /// How many queries have looked at every body, less one for each round since.
    scans: AtomicU32,
    /// The changes left in this round. A query that builds a successor ends the round.
    changes_left: AtomicU32,
    rounds: u32,
    patience: u32,
}

struct TreeVersion {
    /// Every body on one of these is in the tree. Others leave it when they outgrow their fat bounds.
    layers: u32,
    tree: Tree,
    /// By slot. `NONE`, or beyond the end, for a body that is not in the tree.
    slacks: Vec<Slack>,
    /// Built by a query, for more layers. It takes over at the next change.
    successor: Once<Box<TreeVersion>>,
}

/// A successor is seen whole or not at all.
impl RefUnwindSafe for TreeVersion {}

impl TreeVersion {
    fn empty(layers: u32) -> Self {
        Self { layers, tree: Tree::new(Sharing::Owned), slacks: Vec::new(), successor: Once::new() }
    }

    fn newest(&self) -> &Self {
        self.successor.get().map_or(self, |successor| successor.newest())
    }

    fn insert_all(&mut self, mut entries: Vec<Entry>) {
        entries.retain(|entry| entry.layers & self.layers != 0);
        entries.iter_mut().for_each(|entry| *entry = self.note(*entry, entry.bounds));
        self.tree.insert_all(&entries);
    }

    /// Gives a body fat bounds, and returns its entry as the tree is to hold it.
    #[inline(always)]
    fn note(&mut self, entry: Entry, fat_bounds: Corners) -> Entry {
        write_at(&mut self.slacks, index_of(entry.key), Slack::of(entry.bounds, fat_bounds), || Slack::NONE);
        Entry { bounds: padded_in_range(fat_bounds), ..entry }
    }

    #[inline(always)]
    fn has(&self, slot: usize) -> bool {
        self.slacks.get(slot).is_some_and(|&slack| slack != Slack::NONE)
    }
}

impl Default for MovingTree {
    fn default() -> Self {
        Self {
            current: TreeVersion::empty(u32::MAX),
            asked: AtomicU32::new(0),
            scans: AtomicU32::new(0),
            changes_left: AtomicU32::new(SHORTEST_ROUND),
            rounds: 0,
            patience: PATIENCE,
        }
    }
}

/// For queries.
impl MovingTree {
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
            if self.scans.fetch_add(1, Relaxed) < MAX_SCANS {
                return None;
            }
            generation = generation.successor.call_once(|| {
                let mut successor = TreeVersion::empty(generation.layers | self.asked.load(Relaxed) | layers);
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
impl MovingTree {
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
                self.current = TreeVersion::empty(self.current.layers);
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

    #[inline(always)]
    pub fn has(&self, slot: usize) -> bool {
        self.current.has(slot)
    }

    /// Counts a change and notes a step, unless either takes more work.
    #[inline(always)]
    pub fn try_change(&mut self, slot: usize, step: impl FnOnce() -> [Corners; 2]) -> bool {
        let is_plain = *self.changes_left.get_mut() > 1 && self.try_step(slot, step);
        if is_plain {
            *self.changes_left.get_mut() -= 1;
        }
        is_plain
    }

    /// Notes a body's step between two bounds, unless it leaves its fat bounds and must be `follow`ed.
    #[inline(always)]
    pub fn try_step(&mut self, slot: usize, step: impl FnOnce() -> [Corners; 2]) -> bool {
        let Some(slack) = self.current.slacks.get_mut(slot).filter(|slack| **slack != Slack::NONE) else { return true };
        let [from, to] = step();
        slack.after_step(from, to).map(|rest| *slack = rest).is_some()
    }

    /// Enters bodies that are new. Here and below, an entry has the bounds of its body, not yet padded.
    pub fn insert_all(&mut self, entries: Vec<Entry>) {
        self.current.insert_all(entries);
    }

    /// Enters a body that is new or has changed.
    #[inline]
    pub fn update(&mut self, entry: Entry) {
        self.enter(entry, entry.bounds);
    }

    #[inline]
    fn enter(&mut self, entry: Entry, fat_bounds: Corners) {
        let current = &mut self.current;
        let slot = index_of(entry.key);
        if entry.layers & current.layers == 0 {
            return self.remove(slot);
        }
        let was_in_tree = current.has(slot);
        let entry = current.note(entry, fat_bounds);
        current.tree.update(slot, was_in_tree, Some(entry));
    }

    /// Enters a body that has outgrown its fat bounds in one step from `before`, with new ones that lead it.
    #[inline(never)]
    pub fn follow(&mut self, entry: Entry, before: Corners) {
        let slot = index_of(entry.key);
        self.enter(entry, fattened(before, entry.bounds, slot, || self.current.tree.cell_size(slot)));
    }

    /// Follows a shift of all bodies, each of which keeps its room.
    pub fn shift(&mut self, shift: Vec2, prefetch: impl Fn(usize), bounds_of: impl Fn(usize) -> Corners) {
        self.adopt_successor();
        let TreeVersion { tree, slacks, .. } = &mut self.current;
        tree.shift(
            shift,
            |key| prefetch(index_of(key)),
            |entry| {
                let (slot, bounds) = (index_of(entry.key), bounds_of(index_of(entry.key)));
                let fat_bounds = slacks[slot].around(bounds);
                slacks[slot] = Slack::of(bounds, fat_bounds);
                Entry { bounds: padded_in_range(fat_bounds), ..entry }
            },
        );
    }

    #[inline]
    pub fn remove(&mut self, slot: usize) {
        if self.current.has(slot) {
            self.current.slacks[slot] = Slack::NONE;
            self.current.tree.remove(slot);
        }
    }
}

impl Clone for MovingTree {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, source: &Self) {
        let TreeVersion { layers, tree, slacks, successor: _ } = source.current.newest();
        self.current.layers = *layers;
        self.current.tree.clone_from(tree);
        self.current.slacks.clone_from(slacks);
        self.current.successor = Once::new();
        *self.asked.get_mut() = source.asked.load(Relaxed);
        *self.scans.get_mut() = source.scans.load(Relaxed);
        *self.changes_left.get_mut() = source.changes_left.load(Relaxed);
        self.rounds = source.rounds;
        self.patience = source.patience;
    }
}

#[cfg(test)]
mod tests {
    use crate::{Body, BodyId, Circle, Filter, World};
    use alloc::vec::Vec;

    const ENEMIES: u32 = 1;
    const BULLETS: u32 = 2;

    fn game() -> (World, Vec<BodyId>) {
        let mut world = World::new();
        let body = |index: u32| Body::moving(Circle::new([0.0, index as f32], 0.4)).layers(1 + index % 2);
        let ids = world.insert_all((0..1000).map(body)).unwrap();
        (world, ids)
    }

    /// Plays frames with so many queries in each, and returns the layers that are then in the tree.
    fn play(world: &mut World, ids: &[BodyId], frames: usize, queries: usize, layers: u32) -> u32 {
        for _ in 0..frames {
            for &id in ids {
                world.set_position(id, world.position(id).unwrap() + crate::Vec2::new(0.5, 0.0)).unwrap();
            }
            (0..queries).for_each(|_| _ = world.at_point([0.0, 0.0], Filter::layers(layers)).count());
        }
        world.store.moving.index.current.newest().tree.layers()
    }

    #[test]
    fn only_the_layers_that_are_queried_stay_in_the_tree() {
        let (mut world, ids) = game();
        assert_eq!(play(&mut world, &ids, 20, 1, ENEMIES | BULLETS), ENEMIES | BULLETS);
        assert_eq!(play(&mut world, &ids, 70, 1, ENEMIES), ENEMIES);
        assert_eq!(play(&mut world, &ids, 20, 0, 0), 0);
    }

    #[test]
    fn one_query_a_frame_builds_no_tree_but_several_do() {
        let (mut world, ids) = game();
        assert_eq!(play(&mut world, &ids, 20, 0, 0), 0);
        assert_eq!(play(&mut world, &ids, 100, 1, BULLETS), 0);
        assert_eq!(play(&mut world, &ids, 20, 3, BULLETS), BULLETS);
    }

    #[test]
    fn a_game_that_queries_in_bursts_soon_keeps_its_tree() {
        let (mut world, ids) = game();
        let mut survives_a_pause = || {
            play(&mut world, &ids, 1, 50, BULLETS);
            play(&mut world, &ids, 100, 0, 0) != 0
        };
        assert_eq!([(); 4].map(|()| survives_a_pause()), [false, false, true, true]);
    }
}
