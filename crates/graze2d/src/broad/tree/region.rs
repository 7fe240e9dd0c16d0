//! Finding the items that meet a box, without allocating.
//!
//! The branches are walked depth first to list a batch of leaves. Those are fetched together, so that their cache misses
//! overlap, and then give a batch of items.

use super::node::WIDTH;
use super::{Entry, INDEX_MASK, MAX_HEIGHT, Tree};
use crate::broad::lanes::{Corners, push_wide};
use crate::math::simd::dispatch;
use crate::shape::Rect;
use crate::sort::sort;
use core::ops::Range;
use fearless_simd::{mask32x16, prelude::*, u32x16};

/// Enough for most searches to finish in one batch. The last `WIDTH` of each are room for one more node.
const MAX_LEAVES: usize = 2 * WIDTH;
const MAX_FOUND: usize = 8 * WIDTH;

/// Enough for both ends of a line of sight, each with a weapon. Every one costs a comparison for each leaf.
pub const MAX_LEFT_OUT: usize = 4;

/// What a search is after.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub region: Corners,
    pub layers: u32,
    /// An item whose key has one of these flags is left out, as are those with these indices.
    pub refused_flags: u32,
    pub left_out: [u32; MAX_LEFT_OUT],
    /// An item whose key has one of these flags needs no further test.
    pub sure_flags: u32,
}

impl Wanted {
    /// Whether an item is wanted, wherever it is.
    #[inline]
    pub fn passes(&self, item: Entry) -> bool {
        let is_left_out = self.left_out.contains(&(item.key & INDEX_MASK));
        (item.layers & self.layers != 0) & (item.key & self.refused_flags == 0) & !is_left_out
    }
}

/// A search for the items that meet a box, which can stop and go on. It is idle at first.
#[derive(Default)]
pub struct Traversal {
    /// For each height, the branch that the walk is in, and a bit for each of its children that is yet to be entered.
    branches: [u32; MAX_HEIGHT + 1],
    pending: [u16; MAX_HEIGHT + 1],
    /// A bit for each height at which some child is.
    heights: u32,
    leaves: [u32; MAX_LEAVES],
    unopened: Range<usize>,
}

/// The keys of some items that have been found.
pub struct Batch {
    keys: [u32; MAX_FOUND],
    unread: Range<usize>,
}

impl Default for Batch {
    #[inline]
    fn default() -> Self {
        Self { keys: [0; _], unread: 0..0 }
    }
}

impl Batch {
    #[inline]
    pub fn keys(&self) -> &[u32] {
        &self.keys[self.unread.clone()]
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        self.unread.next().map(|position| self.keys[position % MAX_FOUND])
    }

    /// What `pop` would give, all at once.
    #[inline]
    pub fn drain(&mut self) -> &[u32] {
        &self.keys[core::mem::take(&mut self.unread)]
    }

    /// Has no branch on what `keep` says.
    pub fn retain(&mut self, mut keep: impl FnMut(u32) -> bool) {
        let mut kept = 0;
        for position in self.unread.clone() {
            let key = self.keys[position % MAX_FOUND];
            self.keys[kept % MAX_FOUND] = key;
            kept += usize::from(keep(key));
        }
        self.unread = 0..kept;
    }

    /// Sorts by index, and drops the flags.
    #[inline]
    pub fn sort(&mut self) {
        let keys = &mut self.keys[self.unread.clone()];
        keys.iter_mut().for_each(|key| *key &= INDEX_MASK);
        sort(keys);
    }

    /// Takes keys until it is full or they end.
    #[inline]
    pub fn refill(&mut self, next: impl FnMut() -> Option<u32>) {
        let pairs = self.keys.iter_mut().zip(core::iter::from_fn(next));
        self.unread = 0..pairs.map(|(place, key)| *place = key).count();
    }
}

impl Tree {
    /// Calls `found` with the key and the box of each item on `layers` that shares a point with `region`, until it returns true.
    pub fn any_meeting(&self, region: Corners, layers: u32, found: &mut dyn FnMut(u32, Rect) -> bool) -> bool {
        if self.root.layers & layers == 0 {
            return false;
        }
        let mut traversal = Traversal::default();
        dispatch!(simd => loop {
            traversal.list_leaves(simd, self, region, layers);
            for leaf in traversal.leaves[traversal.unopened.clone()].iter().map(|&leaf| self.leaf(leaf)) {
                let mut lanes = leaf.meeting(simd, region, self.layers_to_test(layers)).to_bitmask();
                while lanes != 0 {
                    let item = leaf.get(lanes.trailing_zeros() as usize);
                    if found(item.key, item.rect()) {
                        return true;
                    }
                    lanes &= lanes - 1;
                }
            }
            if traversal.heights == 0 {
                return false;
            }
        })
    }
}

impl Traversal {
    /// Whether nothing more can be found.
    #[inline]
    pub fn is_idle(&self) -> bool {
        (self.heights == 0) & self.unopened.is_empty()
    }

    /// Refills a batch, until it is nearly full or the search is idle. Returns whether `wanted` leaves any item in doubt.
    ///
    /// An idle search starts afresh. The tree and `wanted` must not change during a search.
    #[inline(never)]
    pub fn find(&mut self, tree: &Tree, wanted: &Wanted, batch: &mut Batch) -> bool {
        batch.unread = 0..0;
        if tree.layers() & wanted.layers == 0 {
            return false;
        }
        let mut is_in_doubt = false;
        dispatch!(simd => loop {
            if self.unopened.is_empty() {
                self.list_leaves(simd, tree, wanted.region, wanted.layers);
            }
            is_in_doubt |= self.open_leaves(simd, tree, wanted, batch);
            if self.heights == 0 || !self.unopened.is_empty() {
                return is_in_doubt;
            }
        })
    }

    #[inline(always)]
    fn list_leaves<S: Simd>(&mut self, simd: S, tree: &Tree, region: Corners, layers: u32) {
        let layers = tree.layers_to_test(layers);
        let mut next = if self.heights == 0 { (tree.root.key, tree.height) } else { self.next_child(tree) };
        if next.1 == 0 {
            self.leaves[0] = next.0;
            self.unopened = 0..1;
            return;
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
            if self.heights == 0 || count > MAX_LEAVES - WIDTH {
                break;
            }
            next = self.next_child(tree);
        }
        self.unopened = 0..count;
        self.leaves[..count].iter().for_each(|&leaf| tree.leaf(leaf).prefetch());
    }

    /// The number and the height of the lowest branch that waits.
    fn next_child(&mut self, tree: &Tree) -> (u32, usize) {
        let height = self.heights.trailing_zeros() as usize % (MAX_HEIGHT + 1);
        let parent = self.branches[height];
        let lanes = self.pending[height];
        self.heights &= self.heights - 1;
        self.set_pending(height, parent, lanes & (lanes - 1));
        (tree.branch(parent).node.keys[lanes.trailing_zeros() as usize % WIDTH], height - 1)
    }

    #[inline]
    fn set_pending(&mut self, height: usize, branch: u32, lanes: u16) {
        self.branches[height % (MAX_HEIGHT + 1)] = branch;
        self.pending[height % (MAX_HEIGHT + 1)] = lanes;
        self.heights |= u32::from(lanes != 0) << height;
    }

    #[inline(always)]
    fn open_leaves<S: Simd>(&mut self, simd: S, tree: &Tree, wanted: &Wanted, batch: &mut Batch) -> bool {
        let Wanted { region, refused_flags, left_out, sure_flags, .. } = *wanted;
        let layers = tree.layers_to_test(wanted.layers);
        let mut doubtful = mask32x16::splat(simd, false);
        let mut count = batch.unread.end;
        while count <= MAX_FOUND - WIDTH
            && let Some(position) = self.unopened.next()
        {
            let leaf = tree.leaf(self.leaves[position % MAX_LEAVES]);
            let keys = u32x16::load_array_ref(simd, &leaf.keys);
            let mut is_left_out = mask32x16::splat(simd, false);
            for index in left_out {
                is_left_out |= (keys & INDEX_MASK).simd_eq(index);
            }
            let passed = leaf.meeting(simd, region, layers) & (keys & refused_flags).simd_eq(0) & !is_left_out;
            count += push_wide(simd, passed, &leaf.keys, &mut batch.keys[count..]);
            doubtful |= passed & (keys & sure_flags).simd_eq(0);
        }
        batch.unread = 0..count;
        doubtful.any_true()
    }
}
