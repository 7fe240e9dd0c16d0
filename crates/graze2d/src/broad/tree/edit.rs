//! Inserting, removing and moving items.

use super::node::{Entry, Slot, WIDTH};
use super::z_order::z_order;
use super::{MAX_HEIGHT, NodeId, Tree, index_of};
use crate::sort::sort;
use alloc::vec::Vec;

impl Tree {
    /// Adds an item whose index is not in the tree. It must be on some layer.
    pub fn insert(&mut self, item: Entry) {
        /// Moving items makes the number of nodes waver. With these to spare, that allocates nothing.
        const SPARE_LEAVES: usize = 24;
        const SPARE_BRANCHES: usize = 8;
        self.homes.cover(index_of(item.key) + 1);
        self.leaves.reserve(SPARE_LEAVES.min(self.len / 4));
        self.branches.reserve(SPARE_BRANCHES.min(self.len / 16));
        if self.len == 0 {
            self.root = Entry { key: self.leaves.take(), ..Entry::VACANT };
        }
        self.len += 1;
        let leaf = self.leaf_for(&item);
        self.leaf(leaf).prefetch();
        self.put(leaf, item);
        self.limit_height();
    }

    /// Adds many items. In Z-order, each finds its path cached, and neighbours end up near in memory.
    pub fn insert_all(&mut self, items: &[Entry]) {
        let mut order: Vec<(u64, u32)> = items.iter().map(|item| z_order(&item.bounds, self.drift)).zip(0..).collect();
        sort(&mut order);
        order.into_iter().for_each(|(_, position)| self.insert(items[position as usize]));
    }

    /// Removes an item of the tree.
    pub fn remove(&mut self, index: usize) {
        self.len -= 1;
        self.leaf(self.homes[index].node()).prefetch();
        self.take_out(self.homes[index]);
        if self.len == 0 {
            self.leaves.free.push(self.root.key);
            self.drift = [0.0; 2];
        }
    }

    /// Replaces the item of the same index.
    #[inline]
    pub fn replace(&mut self, item: Entry) {
        let home = self.homes[index_of(item.key)];
        let leaf = self.leaf_for(&item);
        if leaf == home.node() {
            self.leaves.nodes[leaf as usize].set(home.lane(), item);
            return self.refit(NodeId { number: leaf, height: 0 });
        }
        // Put it in first, which leaves the old leaf where it is. Taking it out first could merge the new leaf away.
        self.put(leaf, item);
        self.take_out(home);
        self.limit_height();
    }

    /// Inserts, replaces or removes the item of an index, as need be.
    pub fn update(&mut self, index: usize, was_in_tree: bool, item: Option<Entry>) {
        match (was_in_tree, item) {
            (false, Some(item)) => self.insert(item),
            (true, Some(item)) => self.replace(item),
            (true, None) => self.remove(index),
            (false, None) => {}
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn leaf_for(&self, item: &Entry) -> u32 {
        let place = z_order(&item.bounds, self.drift);
        let mut number = self.root.key;
        for _ in 0..self.height {
            let branch = self.branch(number);
            number = branch.node.keys[branch.lane_for(place) % WIDTH];
        }
        number
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn put(&mut self, leaf: u32, item: Entry) {
        let lane = self.leaf(leaf).used().trailing_ones() as usize;
        self.widen(leaf, item);
        if lane < WIDTH { self.set_item(Slot::new(leaf, lane), item) } else { self.split_leaf(leaf, item) }
    }

    #[inline(always)]
    pub(super) fn set_item(&mut self, slot: Slot, item: Entry) {
        self.leaves.nodes[slot.node() as usize].set(slot.lane(), item);
        self.homes[index_of(item.key)] = slot;
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn take_out(&mut self, home: Slot) {
        let leaf = NodeId { number: home.node(), height: 0 };
        let count = self.node(leaf).count() - 1;
        self.leaves.nodes[leaf.number as usize].set(home.lane(), Entry::VACANT);
        self.refit(leaf);
        self.merge_if_sparse(leaf, count);
    }

    /// Makes all the entries above a leaf cover an item.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn widen(&mut self, leaf: u32, item: Entry) {
        let mut child = NodeId { number: leaf, height: 0 };
        while let Some(slot) = self.parent(child) {
            let old = self.branch(slot.node()).node.get(slot.lane());
            if old.covers(item) {
                return;
            }
            self.branches.nodes[slot.node() as usize].node.set(slot.lane(), old.covering(item));
            child = NodeId { number: slot.node(), height: child.height + 1 };
        }
        self.root = self.root.covering(item);
    }

    /// Makes all the entries above a node tight again. Those that stay the same are not written to, which keeps their
    /// pages shared.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn refit(&mut self, mut child: NodeId) {
        loop {
            let summary = self.node(child).summary(child.number);
            let Some(slot) = self.parent(child) else {
                self.root = summary;
                return;
            };
            if self.branch(slot.node()).node.get(slot.lane()) == summary {
                return;
            }
            self.branches.nodes[slot.node() as usize].node.set(slot.lane(), summary);
            child = NodeId { number: slot.node(), height: child.height + 1 };
        }
    }

    /// Only a contrived series of insertions and removals makes the tree too high. Insertions alone cannot.
    #[inline(always)]
    fn limit_height(&mut self) {
        if self.height > MAX_HEIGHT {
            self.reinsert_all();
        }
    }

    #[cold]
    pub(super) fn reinsert_all(&mut self) {
        let mut items = Vec::new();
        let mut nodes = alloc::vec![self.root_id()];
        while let Some(id) = nodes.pop() {
            match id.height.checked_sub(1) {
                Some(height) => nodes.extend(self.node(id).entries().map(|child| NodeId { number: child.key, height })),
                None => items.extend(self.node(id).entries()),
            }
            self.release(id);
        }
        self.len = 0;
        self.height = 0;
        self.drift = [0.0; 2];
        self.insert_all(&items);
    }
}
