//! A balanced tree of boxes, eight to a node, that is right after every change.
//!
//! Nodes are laid out for SIMD and carry the layers of all that is below them.
//! A moved box that sticks out of its leaf widens it; one that is new or has gone far is
//! inserted as in an R-tree (Guttman, 1984). Nothing is ever tidied on the spot. Instead the tree counts its wear, and
//! is packed anew once that has cost about as much as packing does.
//!
//! What the tree does depends on its shape alone, never on the numbers of its nodes or on the SIMD level.

mod batch;
mod edit;
#[cfg(any(feature = "serde", test))]
mod layout;
mod listing;
mod nearest;
mod node;
mod pack;
mod region;
#[cfg(test)]
mod tests;

use super::lanes::Corners;
use alloc::vec::Vec;
pub use batch::Batch;
#[cfg(feature = "serde")]
pub use layout::Layout;
pub use listing::Listing;
pub use nearest::{Gap, Probe, Sweep};
pub use node::{Entry, contains};
use node::{Link, Node, Slot};
pub use region::{Walk, Wanted};

/// The low bits of an item's key are its index, which is small and unique. The others are the caller's.
pub const INDEX_BITS: u32 = 28;
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;

/// The index in an item's key.
#[inline(always)]
pub fn index_of(key: u32) -> usize {
    (key & INDEX_MASK) as usize
}

/// The most levels above the leaves. Packing 2²⁸ items gives 9, and a tree that outgrows this is packed.
const MAX_HEIGHT: usize = 10;

#[derive(Clone, Default)]
pub struct Tree {
    nodes: Vec<Node>,
    /// One for each node. Searches never read them.
    links: Vec<Link>,
    /// The key by which a parent would refer to the root. Meaningless while there are no nodes.
    root: u32,
    /// Where each item is, by index.
    slots: Vec<Slot>,
    len: usize,
    /// `len` at the last packing.
    packed_len: usize,
    /// Splitting beyond this many nodes calls for packing.
    node_limit: usize,
    /// Harm done since the last packing, in widenings of a leaf by one step.
    wear: u32,
    /// A buffer for packing, which the owner may borrow in between.
    pub listing: Listing,
}

impl Tree {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn entry(&self, slot: Slot) -> Entry {
        self.nodes[slot.node()].get(slot.lane())
    }

    /// A length that is small beside the leaf of this item, and so beside the distances between its neighbours.
    #[inline]
    pub fn grain(&self, index: usize) -> f32 {
        self.links[self.slots[index].node()].step
    }

    /// Gives a new key and box to the item of the same index.
    #[inline]
    pub fn shift(&mut self, key: u32, bounds: Corners) {
        let slot = self.slots[index_of(key)];
        let leaf = &mut self.nodes[slot.node()];
        leaf.keys[slot.lane()] = key;
        leaf.set_bounds(slot.lane(), bounds);
        if !node::contains(self.links[slot.node()].bounds, bounds) {
            self.follow(slot, bounds);
        }
    }

    /// Calls `visit` with the number of every node of at least the given height, each before its children.
    #[inline]
    fn for_each_node(&self, lowest: u8, mut visit: impl FnMut(usize)) {
        fn descend(tree: &Tree, at: usize, lowest: u8, visit: &mut impl FnMut(usize)) {
            visit(at);
            let Link { count, height, .. } = tree.links[at];
            for &key in tree.nodes[at].keys.iter().take(if height > lowest { count as usize } else { 0 }) {
                descend(tree, node::number(key), lowest, visit);
            }
        }
        if !self.nodes.is_empty() {
            descend(self, node::number(self.root), lowest, &mut visit);
        }
    }

    fn height(&self) -> usize {
        self.links[node::number(self.root)].height as usize
    }
}

/// Makes room for `len` items with a sixteenth to spare, where `Vec` would double: memory per body is a promise.
#[inline]
pub fn reserve_lean<T>(items: &mut Vec<T>, len: usize) {
    if items.capacity() < len {
        items.reserve_exact(len + len / 16 + 8 - items.len());
    }
}
