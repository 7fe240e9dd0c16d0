//! Building the whole tree anew from the top, which gives better nodes than insertion does.

use super::node::{Entry, NOWHERE, center, union};
use super::{MAX_HEIGHT, Tree};
use alloc::vec::Vec;

/// Entries in a packed node. With all eight, every insertion would split a whole path.
const FILL: usize = 7;

/// Packing smaller trees gains nothing.
const MIN_PACKED_LEN: usize = 64;

/// An item, and its place along the axis being cut.
struct Ranked {
    item: Entry,
    rank: u32,
}

impl Tree {
    /// Packs a tree that has grown by half, so an item is packed three times on average.
    pub(super) fn pack_if_due(&mut self) {
        if self.len >= MIN_PACKED_LEN.max(self.packed_len + self.packed_len / 2) || self.height() > MAX_HEIGHT {
            self.pack();
        }
    }

    /// Rebuilds the tree. The outcome depends on the items, not on how they were arranged.
    pub fn pack(&mut self) {
        let mut items = Vec::with_capacity(self.len);
        self.for_each(|item| items.push(Ranked { item, rank: 0 }));
        self.nodes.clear();
        self.links.clear();
        (self.spare, self.packed_len) = (None, self.len);
        let height = self.len.saturating_sub(1).max(1).ilog(FILL);
        self.root = self.pack_node(&mut items, height) as u32;
        self.summarize(self.root as usize);
    }

    fn pack_node(&mut self, items: &mut [Ranked], height: u32) -> usize {
        let at = self.new_node(height as u8);
        if height == 0 {
            items.sort_unstable_by_key(|ranked| ranked.item.key);
            items.iter().for_each(|ranked| self.append(at, ranked.item));
        } else {
            self.pack_children(at, items, items.len().div_ceil(FILL.pow(height)), height - 1);
        }
        at
    }

    /// Shares `items` evenly between `count` new children of a node, by k-d cuts.
    fn pack_children(&mut self, parent: usize, items: &mut [Ranked], count: usize, height: u32) {
        if count == 1 {
            let child = self.pack_node(items, height);
            let entry = self.summarize(child);
            return self.append(parent, entry);
        }
        let first_len = (items.len() as u64 * (count / 2) as u64 / count as u64) as usize;
        cut(items, first_len);
        let (first, second) = items.split_at_mut(first_len);
        self.pack_children(parent, first, count / 2, height);
        self.pack_children(parent, second, count - count / 2, height);
    }
}

/// Brings to the front the `first_len` items that come first along the axis on which the centres spread most.
fn cut(items: &mut [Ranked], first_len: usize) {
    let spread = items.iter().fold(NOWHERE, |spread, ranked| {
        let (x, y) = (center(ranked.item.bounds, 0), center(ranked.item.bounds, 1));
        union(spread, [x, y, x, y])
    });
    let axis = usize::from(spread[3] as f64 - spread[1] as f64 > spread[2] as f64 - spread[0] as f64);
    for ranked in items.iter_mut() {
        // Flips the bits so that they sort like the floats.
        let bits = center(ranked.item.bounds, axis).to_bits();
        ranked.rank = bits ^ ((bits as i32 >> 31) as u32 | 1 << 31);
    }
    // Without ties, the halves do not depend on the standard library's algorithm.
    items.select_nth_unstable_by_key(first_len, |ranked| (ranked.rank as u64) << 32 | ranked.item.key as u64);
}
