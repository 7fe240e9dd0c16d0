//! Finding the items that meet a box, without allocating.

use super::node::{LEAF, WIDTH, number};
use super::{INDEX_MASK, MAX_HEIGHT, Tree};
use crate::broad::lanes::{Corners, level, push_values};
use fearless_simd::{dispatch, mask32x8, prelude::*, u32x8};

/// The search goes breadth first until it has met this many nodes, so that their cache misses overlap.
const BREADTH: usize = 40;

/// Then it goes depth first, where each level leaves at most seven more children waiting.
const MAX_WAITING: usize = BREADTH + WIDTH + (WIDTH - 1) * MAX_HEIGHT;

/// Enough for most searches to finish in one call.
const MAX_FOUND: usize = 48;

/// What a search is after.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub region: Corners,
    pub layers: u32,
    /// An item whose key has one of these flags is left out, as are those with these indices.
    pub refused_flags: u32,
    pub left_out: [u32; 2],
    /// An item whose key has one of these flags needs no further test.
    pub sure_flags: u32,
}

/// A search for the items that meet a box, which can stop and go on.
#[derive(Clone)]
pub struct Walk {
    /// `waiting[first..end]` are the keys of nodes that meet the region and are yet to be opened.
    waiting: [u32; MAX_WAITING],
    first: usize,
    end: usize,
    /// `found[..found_len]` are the keys of items yet to be handed out.
    found: [u32; MAX_FOUND],
    found_len: usize,
}

impl Walk {
    /// A search that has finished.
    #[inline(always)]
    pub fn idle() -> Self {
        Self { waiting: [0; MAX_WAITING], first: 0, end: 0, found: [0; MAX_FOUND], found_len: 0 }
    }

    /// What `pop` would give, all at once.
    #[inline(always)]
    pub fn drain(&mut self) -> impl Iterator<Item = u32> {
        self.found[..core::mem::take(&mut self.found_len)].iter().rev().copied()
    }

    /// The key of an item that has been found.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        self.found_len = self.found_len.checked_sub(1)?;
        Some(self.found[self.found_len])
    }

    /// Whether nothing more can be found.
    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        self.first == self.end
    }

    /// Finds some more items, or none. `accept` decides on the keys that `wanted` leaves in doubt; `foresee`
    /// sees them all beforehand, so that their cache misses can overlap.
    ///
    /// An idle search starts afresh. All that were found must have been popped, and the arguments must not change
    /// during a search.
    #[inline(always)]
    pub fn advance(&mut self, tree: &Tree, wanted: &Wanted, foresee: impl Fn(u32), accept: impl Fn(u32) -> bool) {
        if tree.len > 0 && self.find(tree, wanted) {
            self.found[..self.found_len].iter().for_each(|&key| foresee(key));
            let mut kept = 0;
            for at in 0..self.found_len {
                let key = self.found[at];
                self.found[kept] = key;
                kept += usize::from(key & wanted.sure_flags != 0 || accept(key));
            }
            self.found_len = kept;
        }
    }

    /// Returns whether any item found is in doubt.
    #[inline(always)]
    fn find(&mut self, tree: &Tree, wanted: &Wanted) -> bool {
        dispatch!(level(), simd => {
            if self.is_idle() {
                self.spread(simd, tree, wanted);
            }
            self.descend(simd, tree, wanted)
        })
    }

    /// All leaves are at one depth, so once the first waiting node is a leaf, they all are.
    #[inline(always)]
    fn spread<S: Simd>(&mut self, simd: S, tree: &Tree, &Wanted { region, layers, .. }: &Wanted) {
        let (nodes, mut first, mut end) = (&tree.nodes[..], 0, 1);
        self.waiting[0] = tree.root;
        while first < end && end <= BREADTH && self.waiting[first] & LEAF == 0 {
            let node = &nodes[self.waiting[first] as usize];
            end += push_values(simd, node.meeting(simd, region, layers), &node.keys, &mut self.waiting[end..]);
            first += 1;
        }
        (self.first, self.end) = (first, end);
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, tree: &Tree, wanted: &Wanted) -> bool {
        let Wanted { region, layers, refused_flags, left_out, sure_flags } = *wanted;
        let (nodes, first, mut end, mut count) = (&tree.nodes[..], self.first, self.end, 0);
        let mut doubtful = mask32x8::splat(simd, false);
        while first < end && count <= MAX_FOUND - WIDTH {
            end -= 1;
            let key = self.waiting[end];
            let node = &nodes[number(key)];
            let meeting = node.meeting(simd, region, layers);
            if key & LEAF == 0 {
                end += push_values(simd, meeting, &node.keys, &mut self.waiting[end..]);
                continue;
            }
            let keys = u32x8::load_array_ref(simd, &node.keys);
            let is_left_out = (keys & INDEX_MASK).simd_eq(left_out[0]) | (keys & INDEX_MASK).simd_eq(left_out[1]);
            let passed = meeting & (keys & refused_flags).simd_eq(0) & !is_left_out;
            count += push_values(simd, passed, &node.keys, &mut self.found[count..]);
            doubtful |= passed & (keys & sure_flags).simd_eq(0);
        }
        (self.end, self.found_len) = (end, count);
        doubtful.any_true()
    }
}
