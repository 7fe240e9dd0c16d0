//! A tree of boxes, sixteen to a node, that is right and tight after every change and is never rebuilt.
//!
//! It is a B-tree over the plane's Z-order. Each node serves one range of that order, and is split where the range
//! crosses the coarsest line of a quadtree. So nodes are square or 2:1 cells, whatever the order in which items came, and
//! the tree's quality does not decay. The ranges only decide where an item goes. Searches go by the boxes, which hold all
//! that is below them, so large items need no special case.
//!
//! ```text
//! branch   | start 0 | start 1 | start 2 | …     where each child's range of the Z-order begins
//!          | box     | box     | box     | …     around all that is below the child, and the union of its layers
//!               │
//! leaf     | item    |         | item    | …     in any lanes
//! ```
//!
//! `z_order` gives an item's place, `edit` puts it there, and `balance` splits and merges nodes. `shift` moves all at
//! once. `region` and `nearest` search. What the tree does depends on its shape alone, never on the numbers of its nodes or on the SIMD level.

mod balance;
mod edit;
#[cfg(any(feature = "serde", test))]
mod layout;
mod nearest;
mod node;
mod region;
mod shift;
#[cfg(test)]
mod tests;
mod z_order;

use super::lanes::{Corners, GOLDEN_STEP};
use super::pages::{Pages, Sharing, clone_by_fields};
use alloc::vec::Vec;
pub use nearest::{DistanceProbe, Probe, SweepProbe, visit_near};
pub use node::Entry;
use node::{Branch, Node, Slot, WIDTH};
pub use region::{Batch, MAX_LEFT_OUT, Traversal, Wanted};

/// The low bits of an item's key are its index, which is small and unique. The others are the caller's.
pub const INDEX_BITS: u32 = 28;
pub const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;

/// The index in an item's key.
#[inline]
pub fn index_of(key: u32) -> usize {
    (key & INDEX_MASK) as usize
}

/// The most levels above the leaves. See `balance`.
const MAX_HEIGHT: usize = 15;

/// A page of nodes or of slots takes 3 or 4 kB, which is what a change after a snapshot must copy.
const NODE_PAGE: usize = 8;
const SLOT_PAGE: usize = 1024;

pub struct Tree {
    leaves: NodePool<Node>,
    branches: NodePool<Branch>,
    /// The entry that a parent would hold for the root. It is on no layer while the tree is empty.
    root: Entry,
    /// Zero if the root is a leaf.
    height: usize,
    /// Where each item is, by index.
    homes: Pages<Slot, SLOT_PAGE>,
    len: usize,
    /// Added to a box before its place in Z-order is found. It undoes the shifts that all items have made together.
    drift: [f32; 2],
}

clone_by_fields!(Tree { leaves, branches, root, height, homes, len, drift });

/// The leaves, or the branches.
struct NodePool<N> {
    nodes: Pages<N, NODE_PAGE>,
    /// Where each node's entry is.
    parents: Pages<Slot, SLOT_PAGE>,
    /// How many numbers have been used, and those of them that are free again.
    used: u32,
    free: Vec<u32>,
}

clone_by_fields!(NodePool<N> { nodes, parents, used, free });

impl<N: Clone + Default> NodePool<N> {
    fn new(sharing: Sharing) -> Self {
        Self { nodes: Pages::new(sharing), parents: Pages::new(sharing), used: 0, free: Vec::new() }
    }

    /// The number of an empty node.
    fn take(&mut self) -> u32 {
        let number = self.free.pop().unwrap_or(self.used);
        self.used = self.used.max(number + 1);
        self.reserve(0);
        self.nodes[number as usize] = N::default();
        number
    }

    #[inline]
    fn reserve(&mut self, spare: usize) {
        self.nodes.cover(self.used as usize + spare);
        self.parents.cover(self.used as usize + spare);
        self.free.reserve(spare.saturating_sub(self.free.len()));
    }
}

/// A leaf or a branch.
#[derive(Clone, Copy, PartialEq)]
struct NodeId {
    number: u32,
    /// Zero for a leaf.
    height: usize,
}

impl Tree {
    pub fn new(sharing: Sharing) -> Self {
        let leaves = NodePool::new(sharing);
        let branches = NodePool::new(sharing);
        Self { leaves, branches, root: Entry::VACANT, height: 0, homes: Pages::new(sharing), len: 0, drift: [0.0; 2] }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Some boxes that hold all items between them, and how many.
    pub fn top_boxes(&self) -> ([Corners; WIDTH], usize) {
        let mut boxes = [Corners::default(); WIDTH];
        if self.is_empty() {
            return (boxes, 0);
        }
        let count = boxes.iter_mut().zip(self.node(self.root_id()).entries()).map(|(to, it)| *to = it.bounds).count();
        (boxes, count)
    }

    /// An item of a tree that is not empty, picked as if at random, and the distance between the items around it.
    pub fn pick(&self, seed: u32) -> (Entry, f32) {
        let mut id = self.root_id();
        // Its high bits choose a lane, and the rest go on to the next level.
        let mut chance = (seed + 1).wrapping_mul(GOLDEN_STEP);
        loop {
            let node = self.node(id);
            let count = node.count() as u32;
            let entry =
                node.entries().nth(((u64::from(chance) * u64::from(count)) >> 32) as usize).unwrap_or(self.root);
            let Some(height) = id.height.checked_sub(1) else {
                return (entry, node.spread() / libm::sqrtf(count as f32));
            };
            chance = chance.wrapping_mul(count);
            id = NodeId { number: entry.key, height };
        }
    }

    /// The layers of all items.
    #[inline]
    pub fn layers(&self) -> u32 {
        self.root.layers
    }

    /// The item of this index.
    #[inline]
    pub fn item(&self, index: usize) -> Entry {
        let home = self.homes[index];
        self.leaf(home.node()).get(home.lane())
    }

    /// The size of the cell that this item shares with its neighbours, which is a few times the distance between them.
    #[inline]
    pub fn cell_size(&self, index: usize) -> f32 {
        self.leaf(self.homes[index].node()).spread()
    }

    /// The layers to test lanes for, or `None` if every item is on one of these.
    #[inline]
    fn layers_to_test(&self, layers: u32) -> Option<u32> {
        (self.root.layers & !layers != 0).then_some(layers)
    }

    #[inline]
    fn leaf(&self, number: u32) -> &Node {
        &self.leaves.nodes[number as usize]
    }

    #[inline]
    fn branch(&self, number: u32) -> &Branch {
        &self.branches.nodes[number as usize]
    }

    #[inline]
    fn node(&self, id: NodeId) -> &Node {
        if id.height == 0 { self.leaf(id.number) } else { &self.branch(id.number).node }
    }

    #[inline]
    fn root_id(&self) -> NodeId {
        NodeId { number: self.root.key, height: self.height }
    }

    #[inline]
    fn parent(&self, id: NodeId) -> Option<Slot> {
        let parents = if id.height == 0 { &self.leaves.parents } else { &self.branches.parents };
        (id.height < self.height).then(|| parents[id.number as usize])
    }
}
