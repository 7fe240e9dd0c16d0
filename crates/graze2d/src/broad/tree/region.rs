//! Finding the items that meet a box, without allocating.
//!
//! The branches are walked depth first to list a batch of leaves. Those are fetched together, so that their cache misses
//! overlap, and then give a batch of items.

use super::node::WIDTH;
use super::{INDEX_MASK, MAX_HEIGHT, Tree};
use crate::broad::lanes::{Corners, level, push_wide};
use crate::shape::Rect;
use core::ops::Range;
use fearless_simd::{dispatch, mask32x16, prelude::*, u32x16};

/// Enough for most searches to finish in one batch. The last `WIDTH` of each are room for one more node.
const MOST_LEAVES: usize = 2 * WIDTH;
const MOST_FOUND: usize = 4 * WIDTH;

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
    /// For each height, the branch that the walk is in, and a bit for each of its children that is yet to be entered.
    branches: [u32; MAX_HEIGHT + 1],
    pending: [u16; MAX_HEIGHT + 1],
    /// A bit for each height at which some child is.
    heights: u32,
    leaves: [u32; MOST_LEAVES],
    unopened: Range<usize>,
    /// The keys of the last batch of items.
    found: [u32; MOST_FOUND],
    unread: Range<usize>,
}

impl Tree {
    /// Calls `visit` with the key and the box of each item on `layers` that shares a point with `region`.
    pub fn for_each_meeting(&self, region: Corners, layers: u32, visit: &mut dyn FnMut(u32, Rect)) {
        if self.root.layers & layers == 0 {
            return;
        }
        let mut walk = Walk::idle();
        dispatch!(level(), simd => loop {
            walk.list_leaves(simd, self, region, layers);
            for leaf in walk.leaves[walk.unopened.clone()].iter().map(|&leaf| self.leaf(leaf)) {
                let mut lanes = leaf.meeting(simd, region, self.layers_to_test(layers)).to_bitmask();
                while lanes != 0 {
                    let item = leaf.get(lanes.trailing_zeros() as usize);
                    visit(item.key, item.rect());
                    lanes &= lanes - 1;
                }
            }
            if walk.heights == 0 {
                break;
            }
        })
    }
}

impl Walk {
    /// A search that has finished.
    #[inline(always)]
    pub fn idle() -> Self {
        Self {
            branches: [0; _],
            pending: [0; _],
            heights: 0,
            leaves: [0; _],
            unopened: 0..0,
            found: [0; _],
            unread: 0..0,
        }
    }

    /// What `pop` would give, all at once.
    #[inline(always)]
    pub fn drain(&mut self) -> &[u32] {
        &self.found[core::mem::take(&mut self.unread)]
    }

    /// The key of an item that has been found.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        self.unread.next().map(|position| self.found[position % MOST_FOUND])
    }

    /// Whether nothing more can be found.
    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        (self.heights == 0) & self.unopened.is_empty()
    }

    /// Finds some more items, or none. `accept` decides on the keys that `wanted` leaves in doubt; `foresee`
    /// sees them all beforehand, so that their cache misses can overlap.
    ///
    /// An idle search starts afresh. All that were found must have been popped, and the arguments must not change
    /// during a search.
    #[inline(always)]
    pub fn advance(
        &mut self,
        tree: &Tree,
        wanted: &Wanted,
        foresee: impl Fn(u32),
        mut accept: impl FnMut(u32) -> bool,
    ) {
        if tree.root.layers & wanted.layers != 0 && self.find(tree, wanted) {
            let found = &mut self.found[self.unread.clone()];
            found.iter().for_each(|&key| foresee(key));
            let mut kept = 0;
            for position in 0..found.len() {
                let key = found[position];
                found[kept] = key;
                kept += usize::from(key & wanted.sure_flags != 0 || accept(key));
            }
            self.unread = 0..kept;
        }
    }

    /// Returns whether any item found is in doubt.
    #[inline(never)]
    fn find(&mut self, tree: &Tree, wanted: &Wanted) -> bool {
        dispatch!(level(), simd => {
            if self.unopened.is_empty() {
                self.list_leaves(simd, tree, wanted.region, wanted.layers);
            }
            self.open_leaves(simd, tree, wanted)
        })
    }

    #[inline(always)]
    fn list_leaves<S: Simd>(&mut self, simd: S, tree: &Tree, region: Corners, layers: u32) {
        let layers = tree.layers_to_test(layers);
        let mut next = if self.heights == 0 { (tree.root.key, tree.height) } else { self.next_child(tree) };
        if next.1 == 0 {
            self.leaves[0] = next.0;
            return self.unopened = 0..1;
        }
        let mut count = 0;
        loop {
            let (number, height) = next;
            let node = &tree.branch(number).node;
            let meeting = node.meeting(simd, region, layers);
            if height == 1 {
                count += push_wide(simd, meeting, &node.keys, &mut self.leaves[count..]);
            } else {
                let lanes = meeting.to_bitmask() as u16;
                if lanes != 0 {
                    // The first child is entered at once, and the others wait.
                    self.set_pending(height, number, lanes & (lanes - 1));
                    next = (node.keys[lanes.trailing_zeros() as usize % WIDTH], height - 1);
                    continue;
                }
            }
            if self.heights == 0 || count > MOST_LEAVES - WIDTH {
                break;
            }
            next = self.next_child(tree);
        }
        self.unopened = 0..count;
        self.leaves[..count].iter().for_each(|&leaf| tree.leaf(leaf).prefetch());
    }

    /// The number and the height of the lowest branch that waits.
    #[inline(always)]
    fn next_child(&mut self, tree: &Tree) -> (u32, usize) {
        let height = self.heights.trailing_zeros() as usize % (MAX_HEIGHT + 1);
        let (parent, lanes) = (self.branches[height], self.pending[height]);
        self.heights &= self.heights - 1;
        self.set_pending(height, parent, lanes & (lanes - 1));
        (tree.branch(parent).node.keys[lanes.trailing_zeros() as usize % WIDTH], height - 1)
    }

    #[inline(always)]
    fn set_pending(&mut self, height: usize, branch: u32, lanes: u16) {
        self.branches[height % (MAX_HEIGHT + 1)] = branch;
        self.pending[height % (MAX_HEIGHT + 1)] = lanes;
        self.heights |= u32::from(lanes != 0) << height;
    }

    #[inline(always)]
    fn open_leaves<S: Simd>(&mut self, simd: S, tree: &Tree, wanted: &Wanted) -> bool {
        let Wanted { region, refused_flags, left_out, sure_flags, .. } = *wanted;
        let layers = tree.layers_to_test(wanted.layers);
        let mut doubtful = mask32x16::splat(simd, false);
        let mut count = 0;
        while count <= MOST_FOUND - WIDTH
            && let Some(position) = self.unopened.next()
        {
            let leaf = tree.leaf(self.leaves[position % MOST_LEAVES]);
            let keys = u32x16::load_array_ref(simd, &leaf.keys);
            let is_left_out = (keys & INDEX_MASK).simd_eq(left_out[0]) | (keys & INDEX_MASK).simd_eq(left_out[1]);
            let passed = leaf.meeting(simd, region, layers) & (keys & refused_flags).simd_eq(0) & !is_left_out;
            count += push_wide(simd, passed, &leaf.keys, &mut self.found[count..]);
            doubtful |= passed & (keys & sure_flags).simd_eq(0);
        }
        self.unread = 0..count;
        doubtful.any_true()
    }
}
