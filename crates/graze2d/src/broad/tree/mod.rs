//! A balanced tree of boxes, eight to a node, that is right after every change.
//!
//! It is an R-tree (Guttman, 1984) whose nodes are laid out for SIMD and carry the layers of all that is below them.
//! A leaf holds its boxes exactly, inside bounds with some room to move, so most moves write one lane and no more.
//! A box that leaves its leaf's bounds is inserted afresh. As the tree grows it is now and then packed from the top.
//!
//! What the tree does depends on its shape alone, never on the numbers of its nodes or on the SIMD level.

mod edit;
#[cfg(any(feature = "serde", test))]
mod layout;
mod nearest;
mod node;
mod pack;
mod region;
#[cfg(test)]
mod tests;

use super::lanes::Corners;
use alloc::vec::Vec;
#[cfg(feature = "serde")]
pub use layout::Layout;
pub use nearest::{Gap, Probe, Sweep};
pub use node::Entry;
use node::{LEAF, Link, Node, Slot};
pub use region::{Batch, Walk};

/// The low bits of an item's key are its index, which is small and unique. The others are the caller's.
pub const INDEX_BITS: u32 = 28;

/// The index in an item's key.
#[inline(always)]
pub fn index_of(key: u32) -> usize {
    (key & ((1 << INDEX_BITS) - 1)) as usize
}

/// The most levels above the leaves. Packing 2²⁸ items gives 9, and a tree that outgrows this is packed.
const MAX_HEIGHT: usize = 11;

#[derive(Clone, Default)]
pub struct Tree {
    nodes: Vec<Node>,
    /// One for each node. Queries never read them.
    links: Vec<Link>,
    /// The first unused node; the others follow through `Link::parent`.
    spare: Option<u32>,
    /// Meaningless while there are no nodes.
    root: u32,
    /// Where each item is, by index.
    slots: Vec<Slot>,
    len: usize,
    /// `len` when the tree was last packed.
    packed_len: usize,
    /// A running mean of the steps that took boxes out of their leaves.
    stride: f32,
}

impl Tree {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn entry(&self, slot: Slot) -> Entry {
        self.nodes[slot.node()].get(slot.lane())
    }

    /// Gives a new box to an item of the tree.
    #[inline(always)]
    pub fn set_bounds(&mut self, index: usize, bounds: Corners) {
        let slot = self.slots[index];
        if node::contains(self.links[slot.node()].bounds, bounds) {
            self.nodes[slot.node()].set_bounds(slot.lane(), bounds);
        } else {
            self.relocate(slot, bounds);
        }
    }

    /// Calls `visit` with every item. Neighbours in this order are mostly neighbours in the plane.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Entry)) {
        self.for_each_node(|node, link| {
            if link.height == 0 {
                (0..link.count as usize).for_each(|lane| visit(node.get(lane)));
            }
        });
    }

    /// Calls `visit` with every node, each before its children.
    #[inline]
    fn for_each_node(&self, mut visit: impl FnMut(&Node, &Link)) {
        fn descend(tree: &Tree, at: usize, visit: &mut impl FnMut(&Node, &Link)) {
            let (node, link) = (&tree.nodes[at], &tree.links[at]);
            visit(node, link);
            if link.height > 0 {
                node.keys[..link.count as usize].iter().for_each(|&key| descend(tree, node::number(key), visit));
            }
        }
        if self.len > 0 {
            descend(self, self.root as usize, &mut visit);
        }
    }

    /// The key by which a parent would refer to the root, unless the tree is empty.
    #[inline(always)]
    fn root_key(&self) -> Option<u32> {
        (self.len > 0).then(|| self.key_of(self.root as usize))
    }

    #[inline(always)]
    fn key_of(&self, node: usize) -> u32 {
        node as u32 | if self.links[node].height == 0 { LEAF } else { 0 }
    }
}

/// Makes room for `len` items with an eighth to spare, where `Vec` would double: memory per body is a promise.
#[inline]
pub fn reserve_lean<T>(items: &mut Vec<T>, len: usize) {
    if items.capacity() < len {
        items.reserve_exact(len + len / 8 + 8 - items.len());
    }
}
