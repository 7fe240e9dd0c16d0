//! Finding the items that meet a box: for one box without allocating, or for many at once.

use super::node::{Entry, LEAF, Slot, WIDTH, number};
use super::{MAX_HEIGHT, Tree};
use crate::broad::lanes::{Corners, level, push_lanes, push_values, scratch};
use crate::shape::Rect;
use alloc::vec::Vec;
use fearless_simd::{dispatch, prelude::*};

/// Each level leaves at most seven children waiting, and the lowest adds eight.
const MAX_WAITING: usize = (WIDTH - 1) * MAX_HEIGHT + WIDTH;

/// Leaves are tested in runs of about this many, so that their cache misses overlap.
const LEAF_RUN: usize = 16;

/// Enough for most searches to finish in one call.
const FOUND_RUN: usize = 56;

/// A search of one tree for the items that meet a box, which can stop and go on.
#[derive(Clone)]
pub struct Walk<'a> {
    tree: &'a Tree,
    region: Corners,
    layers: u32,
    /// Nodes that meet the region and are yet to be opened.
    branches: Stack<MAX_WAITING>,
    leaves: Stack<{ LEAF_RUN + 2 * WIDTH }>,
    /// The slots of items yet to be handed out.
    found: Stack<{ FOUND_RUN + WIDTH }>,
}

#[derive(Clone)]
struct Stack<const N: usize> {
    values: [u32; N],
    len: usize,
}

impl<const N: usize> Stack<N> {
    const EMPTY: Self = Self { values: [0; N], len: 0 };
}

impl<'a> Walk<'a> {
    #[inline(always)]
    pub fn new(tree: &'a Tree, region: Corners, layers: u32) -> Self {
        let mut walk = Self { tree, region, layers, branches: Stack::EMPTY, leaves: Stack::EMPTY, found: Stack::EMPTY };
        walk.restart(tree);
        walk
    }

    /// Turns a finished search to another tree.
    #[inline(always)]
    pub fn restart(&mut self, tree: &'a Tree) {
        self.tree = tree;
        match tree.root_key() {
            Some(key) if key & LEAF != 0 => (self.leaves.values[0], self.leaves.len) = (key, 1),
            Some(key) => (self.branches.values[0], self.branches.len) = (key, 1),
            None => {}
        }
    }

    #[inline(never)]
    fn find_more(&mut self) {
        dispatch!(level(), simd => {
            while self.found.len == 0 && self.branches.len + self.leaves.len > 0 {
                self.open_branches(simd);
                self.open_leaves(simd);
            }
        })
    }

    /// Writes the children to both stacks and keeps them on one, which spares a hard branch.
    #[inline(always)]
    fn open_branches<S: Simd>(&mut self, simd: S) {
        let (nodes, mut branches, mut leaves) = (&self.tree.nodes[..], self.branches.len, self.leaves.len);
        while branches > 0 && leaves <= LEAF_RUN {
            branches -= 1;
            let node = &nodes[self.branches.values[branches] as usize];
            let meeting = node.meeting(simd, self.region, self.layers);
            let count = push_values(simd, meeting, &node.keys, &mut self.branches.values[branches..]);
            push_values(simd, meeting, &node.keys, &mut self.leaves.values[leaves..]);
            let leaf_count = count * usize::from(node.keys[0] & LEAF != 0);
            (branches, leaves) = (branches + count - leaf_count, leaves + leaf_count);
        }
        (self.branches.len, self.leaves.len) = (branches, leaves);
    }

    #[inline(always)]
    fn open_leaves<S: Simd>(&mut self, simd: S) {
        let (nodes, mut leaves, mut found) = (&self.tree.nodes[..], self.leaves.len, 0);
        while leaves > 0 && found <= FOUND_RUN {
            leaves -= 1;
            let leaf = number(self.leaves.values[leaves]);
            let meeting = nodes[leaf].meeting(simd, self.region, self.layers);
            found += push_lanes(simd, meeting, Slot::new(leaf, 0).0, &mut self.found.values[found..]);
        }
        (self.leaves.len, self.found.len) = (leaves, found);
    }
}

impl Iterator for Walk<'_> {
    type Item = Entry;

    #[inline(always)]
    fn next(&mut self) -> Option<Entry> {
        if self.found.len == 0 && self.branches.len + self.leaves.len > 0 {
            self.find_more();
        }
        self.found.len = self.found.len.checked_sub(1)?;
        Some(self.tree.entry(Slot(self.found.values[self.found.len])))
    }
}

/// Buffers for searching with many boxes, a level at a time. No step then waits for the one before it.
#[derive(Default)]
pub struct Batch {
    current: Frontier,
    next: Frontier,
}

/// Pairs of a region's place in the list and a lane that it meets.
#[derive(Default)]
struct Frontier {
    regions: Vec<u32>,
    slots: Vec<u32>,
    len: usize,
}

impl Batch {
    /// Regions searched together: few enough that the buffers stay in the first-level cache.
    const RUN: usize = 256;

    /// Calls `visit` with the place of each region and each item that it meets on one of its layers.
    #[inline]
    pub fn search(&mut self, tree: &Tree, regions: &[Rect], layers: u32, mut visit: impl FnMut(usize, Entry)) {
        if tree.len == 0 {
            return;
        }
        for (run, regions) in regions.chunks(Self::RUN).enumerate() {
            self.search_run(tree, regions, layers);
            let Frontier { regions, slots, len } = &self.current;
            for (&region, &slot) in regions[..*len].iter().zip(slots) {
                visit(run * Self::RUN + region as usize, tree.entry(Slot(slot)));
            }
        }
    }

    #[inline(never)]
    fn search_run(&mut self, tree: &Tree, regions: &[Rect], layers: u32) {
        self.current.len = regions.len();
        scratch(&mut self.current.regions, regions.len()).iter_mut().zip(0..).for_each(|(region, at)| *region = at);
        scratch(&mut self.current.slots, regions.len()).fill(tree.root);
        dispatch!(level(), simd => {
            for _ in 0..tree.height() {
                self.descend::<_, false>(simd, tree, regions, layers);
            }
            self.descend::<_, true>(simd, tree, regions, layers);
        })
    }

    /// Replaces each node of the frontier by those of its children that the region meets, or by such slots of a leaf.
    #[inline(always)]
    fn descend<S: Simd, const LEAVES: bool>(&mut self, simd: S, tree: &Tree, regions: &[Rect], layers: u32) {
        let (current, nodes, mut len) = (&self.current, &tree.nodes[..], 0);
        let next_regions = scratch(&mut self.next.regions, WIDTH * current.len);
        let next_slots = scratch(&mut self.next.slots, WIDTH * current.len);
        for (&region, &key) in current.regions[..current.len].iter().zip(&current.slots) {
            let node = &nodes[number(key)];
            let meeting = node.meeting(simd, *regions[region as usize].lanes(), layers);
            next_regions[len..len + WIDTH].fill(region);
            len += match LEAVES {
                true => push_lanes(simd, meeting, Slot::new(number(key), 0).0, &mut next_slots[len..]),
                false => push_values(simd, meeting, &node.keys, &mut next_slots[len..]),
            };
        }
        self.next.len = len;
        core::mem::swap(&mut self.current, &mut self.next);
    }
}
