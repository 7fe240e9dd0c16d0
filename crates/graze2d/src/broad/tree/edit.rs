//! Inserting, removing and moving items. Plain arithmetic, so that the tree is the same on every machine.

use super::node::{Entry, Link, NOWHERE, Node, Slot, WIDTH, center, contains, fold, girth, number, union};
use super::{MAX_HEIGHT, Tree, index_of, reserve_lean};
use crate::broad::lanes::Corners;
use crate::math::scalar::{greater, lesser, saturate};
use core::array::from_fn;

/// A node with fewer entries is dissolved. With more, the halves of a split would be dissolved too readily.
const MIN_COUNT: usize = 3;

/// A leaf has room for this many typical steps. Measured: more slows queries, and fewer slows moves.
const STEPS_OF_ROOM: f32 = 24.0;

/// The most room on each side of a leaf, as a part of its width plus height.
const MAX_ROOM: f64 = 0.2;

impl Tree {
    /// Adds an item whose index is not in the tree.
    pub fn insert(&mut self, item: Entry) {
        self.cover_index(index_of(item.key));
        if self.nodes.is_empty() {
            self.root = self.new_node(0) as u32;
        }
        self.len += 1;
        self.place(item, 0);
        self.pack_if_due();
    }

    /// Removes an item of the tree.
    pub fn remove(&mut self, index: usize) {
        self.len -= 1;
        self.take_out(self.slots[index]);
        self.pack_if_due();
    }

    /// Replaces the item of the same index.
    pub fn replace(&mut self, item: Entry) {
        let slot = self.slots[index_of(item.key)];
        let leaf = &mut self.nodes[slot.node()];
        leaf.keys[slot.lane()] = item.key;
        if core::mem::replace(&mut leaf.layers[slot.lane()], item.layers) != item.layers {
            self.refit(slot.node());
        }
        self.set_bounds(index_of(item.key), item.bounds);
    }

    /// Moves an item that has left the bounds of its leaf.
    #[inline(never)]
    pub(super) fn relocate(&mut self, slot: Slot, bounds: Corners) {
        let item = self.entry(slot);
        let step = greater((bounds[0] - item.bounds[0]).abs(), (bounds[1] - item.bounds[1]).abs());
        // A teleport counts as a step across the leaf, lest it swamp the mean.
        let step = lesser(step, saturate(girth(self.links[slot.node()].bounds) as f32));
        self.stride += (step - self.stride) / 16.0;
        self.take_out(slot);
        self.place(Entry { bounds, ..item }, 0);
        if self.height() > MAX_HEIGHT {
            self.pack();
        }
    }

    pub(super) fn height(&self) -> usize {
        self.links[self.root as usize].height as usize
    }

    pub(super) fn cover_index(&mut self, index: usize) {
        if self.slots.len() <= index {
            reserve_lean(&mut self.slots, index + 1);
            self.slots.resize(index + 1, Slot::NONE);
        }
    }

    /// Puts an entry in the best node of the given height, splitting full nodes on the way back up.
    fn place(&mut self, mut entry: Entry, height: usize) {
        let mut at = self.root as usize;
        for _ in height..self.height() {
            let node = &self.nodes[at];
            at = number(node.keys[best_lane(node, entry.bounds)]);
        }
        while self.links[at].count as usize == WIDTH {
            let sibling = self.split(at, entry);
            entry = self.summarize(sibling);
            let (shrunk, parent) = (self.summarize(at), self.links[at].parent);
            if parent == Slot::NONE {
                at = self.new_node(self.links[at].height + 1);
                self.root = at as u32;
                self.append(at, shrunk);
            } else {
                at = parent.node();
                self.nodes[at].set(parent.lane(), shrunk);
            }
        }
        let link = self.links[at];
        let fits = contains(link.bounds, entry.bounds) && entry.layers & !self.nodes[at].all_layers() == 0;
        self.append(at, entry);
        if !fits || link.height > 0 {
            self.refit(at);
        }
    }

    /// Shares the entries of a full node, and one more, between it and a new node, which is returned.
    fn split(&mut self, at: usize, extra: Entry) -> usize {
        let node = &self.nodes[at];
        let entries: [Entry; WIDTH + 1] = from_fn(|lane| if lane < WIDTH { node.get(lane) } else { extra });
        let (across, along) = (Cut::best(&entries, 0), Cut::best(&entries, 1));
        let cut = if along.cost < across.cost { along } else { across };
        let sibling = self.new_node(self.links[at].height);
        (self.nodes[at], self.links[at].count) = (Node::EMPTY, 0);
        for (rank, &which) in cut.order.iter().enumerate() {
            self.append(if rank < cut.first_count { at } else { sibling }, entries[which as usize]);
        }
        sibling
    }

    /// Takes an entry out of its node. A node left with too few is dissolved, and its entries are placed afresh.
    fn take_out(&mut self, slot: Slot) {
        let at = slot.node();
        self.links[at].count -= 1;
        let Link { count, height, parent, .. } = self.links[at];
        if slot.lane() != count as usize {
            self.put(slot, self.nodes[at].get(count as usize));
        }
        self.nodes[at].set(count as usize, Entry::VACANT);

        if parent == Slot::NONE && height > 0 && count == 1 {
            self.root = number(self.nodes[at].keys[0]) as u32;
            self.links[self.root as usize].parent = Slot::NONE;
            self.free_node(at);
        } else if parent != Slot::NONE && (count as usize) < MIN_COUNT {
            let orphans = self.nodes[at];
            self.free_node(at);
            self.take_out(parent);
            (0..count as usize).for_each(|lane| self.place(orphans.get(lane), height as usize));
        } else {
            self.refit(at);
        }
    }

    /// Brings the bounds and layers of a node up to date in its ancestors.
    fn refit(&mut self, mut at: usize) {
        loop {
            let (summary, parent) = (self.summarize(at), self.links[at].parent);
            if parent == Slot::NONE || self.entry(parent) == summary {
                return;
            }
            at = parent.node();
            self.nodes[at].set(parent.lane(), summary);
        }
    }

    /// Works out a node's bounds anew, and returns the entry that its parent should hold.
    #[inline]
    pub(super) fn summarize(&mut self, at: usize) -> Entry {
        let node = &self.nodes[at];
        let (mut bounds, layers) = (node.all_bounds(), node.all_layers());
        if let Link { height: 0, count: 1.., .. } = self.links[at] {
            let room = lesser(STEPS_OF_ROOM * self.stride, (MAX_ROOM * girth(bounds)) as f32);
            let grown = [bounds[0] - room, bounds[1] - room, bounds[2] + room, bounds[3] + room];
            bounds = grown.map(saturate);
        }
        self.links[at].bounds = bounds;
        Entry { bounds, key: self.key_of(at), layers }
    }

    #[inline]
    pub(super) fn append(&mut self, at: usize, entry: Entry) {
        self.put(Slot::new(at, self.links[at].count as usize), entry);
        self.links[at].count += 1;
    }

    /// Writes an entry, and tells its item or child where it now is.
    #[inline]
    fn put(&mut self, slot: Slot, entry: Entry) {
        self.nodes[slot.node()].set(slot.lane(), entry);
        match self.links[slot.node()].height {
            0 => self.slots[index_of(entry.key)] = slot,
            _ => self.links[number(entry.key)].parent = slot,
        }
    }

    pub(super) fn new_node(&mut self, height: u8) -> usize {
        let link = Link { bounds: NOWHERE, parent: Slot::NONE, count: 0, height };
        if let Some(at) = self.spare.map(|at| at as usize) {
            let next = self.links[at].parent;
            self.spare = (next != Slot::NONE).then(|| next.node() as u32);
            (self.nodes[at], self.links[at]) = (Node::EMPTY, link);
            return at;
        }
        let at = self.nodes.len();
        reserve_lean(&mut self.nodes, at + 1);
        reserve_lean(&mut self.links, at + 1);
        self.nodes.push(Node::EMPTY);
        self.links.push(link);
        at
    }

    fn free_node(&mut self, at: usize) {
        self.links[at].parent = self.spare.replace(at as u32).map_or(Slot::NONE, |next| Slot::new(next as usize, 0));
    }
}

/// The child that must grow least to hold `bounds`; among near equals, a small one centred close by.
#[inline]
fn best_lane(node: &Node, bounds: Corners) -> usize {
    // No term is negative, so overflow gives infinity and never NaN. Vacant lanes cost that, and lose ties.
    let cost = |axis: usize, lane: usize| {
        let (low, high) = (node.rows[axis][lane], node.rows[axis + 2][lane]);
        let growth = greater(low - bounds[axis], 0.0) + greater(bounds[axis + 2] - high, 0.0);
        let reach = greater(greater(bounds[axis + 2] - low, high - bounds[axis]), 0.0);
        growth + 0.25 * reach
    };
    // Floats that are not negative sort like their bits.
    let ranks = from_fn(|lane| ((cost(0, lane) + cost(1, lane)).to_bits() & !7 | lane as u32) as i32);
    fold(ranks, i32::min) as usize % WIDTH
}

/// A way to split nine entries in two.
struct Cut {
    order: [u8; WIDTH + 1],
    first_count: usize,
    cost: f64,
}

impl Cut {
    /// The cut across `axis` with the smallest and squarest halves.
    fn best(entries: &[Entry; WIDTH + 1], axis: usize) -> Self {
        let centers = entries.map(|entry| center(entry.bounds, axis));
        let mut order = [0; WIDTH + 1];
        for (which, &own) in centers.iter().enumerate() {
            let before =
                |(other, &theirs): (usize, &f32)| usize::from((theirs < own) | (theirs == own) & (other < which));
            order[centers.iter().enumerate().map(before).sum::<usize>()] = which as u8;
        }
        let (mut heads, mut tails) = ([NOWHERE; WIDTH + 2], [NOWHERE; WIDTH + 2]);
        for rank in 0..=WIDTH {
            heads[rank + 1] = union(heads[rank], entries[order[rank] as usize].bounds);
            tails[WIDTH - rank] = union(tails[WIDTH + 1 - rank], entries[order[WIDTH - rank] as usize].bounds);
        }
        let mut best = Self { order, first_count: 0, cost: f64::INFINITY };
        // The even cuts come first, to win ties. The others leave `MIN_COUNT`.
        for first_count in [4, 5, MIN_COUNT, WIDTH + 1 - MIN_COUNT] {
            let (head, tail) = (girth(heads[first_count]), girth(tails[first_count]));
            let cost = head * head + tail * tail;
            if cost < best.cost {
                (best.first_count, best.cost) = (first_count, cost);
            }
        }
        best
    }
}
