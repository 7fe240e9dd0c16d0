//! Inserting, removing and moving items.

use super::node::{Entry, LEAF, Link, NOWHERE, Node, Slot, WIDTH, center, contains, girth, number, union};
use super::{Tree, index_of, reserve_lean};
use crate::broad::lanes::{Corners, level};
use crate::math::scalar::saturate;
use core::array::from_fn;
use fearless_simd::{dispatch, f32x8, prelude::*, u32x8};

/// A leaf's step is this part of the width plus height that it had when it was last tight.
const STEP: f64 = 1.0 / 8.0;

/// A leaf that widens leaves this many steps of room beyond the item. Less slows moves, and more slows searches.
const ROOM: f32 = 0.5;

/// An item moves to another leaf rather than make its own this many steps wide plus high: four times what it was.
const MAX_STEPS: f64 = 4.0 / STEP;

impl Tree {
    /// Adds an item whose index is not in the tree.
    pub fn insert(&mut self, item: Entry) {
        self.cover_index(index_of(item.key));
        if self.nodes.is_empty() {
            self.root = self.new_node(0);
        }
        self.len += 1;
        self.place(item);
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
        if core::mem::replace(&mut leaf.layers[slot.lane()], item.layers) != item.layers {
            self.widen_ancestors(slot.node(), NOWHERE, item.layers);
            self.wear += 1;
            self.pack_if_due();
        }
        self.shift(item.key, item.bounds);
    }

    /// Deals with an item whose new box sticks out of its leaf.
    #[inline(never)]
    pub(super) fn follow(&mut self, slot: Slot, bounds: Corners) {
        let link = &mut self.links[slot.node()];
        let (old, step) = (link.bounds, link.step);
        let room = ROOM * step;
        let wider = from_fn(|side| {
            let (out, beyond) =
                if side < 2 { (bounds[side] < old[side], -room) } else { (bounds[side] > old[side], room) };
            core::hint::select_unpredictable(out, saturate(bounds[side] + beyond), old[side])
        });
        if girth(wider) < MAX_STEPS * step as f64 {
            link.bounds = wider;
            self.wear += ((girth(wider) - girth(old)) / step as f64 + 0.5) as u32;
            self.widen_ancestors(slot.node(), wider, 0);
        } else {
            let item = self.entry(slot);
            self.take_out(slot);
            self.place(item);
        }
        self.pack_if_due();
    }

    pub(super) fn cover_index(&mut self, index: usize) {
        if self.slots.len() <= index {
            reserve_lean(&mut self.slots, index + 1);
            self.slots.resize(index + 1, Slot::NONE);
        }
    }

    /// Puts an item in the best leaf, splitting full nodes on the way back up.
    fn place(&mut self, item: Entry) {
        let (mut at, mut entry) = (self.best_leaf(item.bounds), item);
        self.widen_ancestors(at, item.bounds, item.layers);
        while self.links[at].count as usize == WIDTH {
            let sibling = self.split(at, entry);
            entry = self.tighten(sibling);
            let (shrunk, parent) = (self.tighten(at), self.links[at].parent);
            if parent == Slot::NONE {
                self.root = self.new_node(self.links[at].height + 1);
                at = number(self.root);
                self.append(at, shrunk);
            } else {
                at = parent.node();
                self.nodes[at].set(parent.lane(), shrunk);
            }
        }
        self.append(at, entry);
        let link = &mut self.links[at];
        if link.height == 0 && !contains(link.bounds, item.bounds) {
            link.bounds = union(link.bounds, item.bounds);
            // A leaf of coincident points has no size to go by.
            link.step = if link.step == 0.0 { step_for(link.bounds) } else { link.step };
        }
    }

    fn best_leaf(&self, bounds: Corners) -> usize {
        dispatch!(level(), simd => {
            let mut key = self.root;
            while key & LEAF == 0 {
                let node = &self.nodes[key as usize];
                key = node.keys[best_lane(simd, node, bounds)];
            }
            number(key)
        })
    }

    /// Shares the entries of a full node, and one more, between it and a new node, which is returned.
    fn split(&mut self, at: usize, extra: Entry) -> usize {
        let node = &self.nodes[at];
        let entries: [Entry; WIDTH + 1] = from_fn(|lane| if lane < WIDTH { node.get(lane) } else { extra });
        let (across, along) = (Cut::best(&entries, 0), Cut::best(&entries, 1));
        let cut = if along.cost < across.cost { along } else { across };
        let sibling = number(self.new_node(self.links[at].height));
        (self.nodes[at], self.links[at].count) = (Node::EMPTY, 0);
        for (rank, &which) in cut.order.iter().enumerate() {
            self.append(if rank < cut.first_count { at } else { sibling }, entries[which as usize]);
        }
        sibling
    }

    /// Takes an item out of its leaf, whose bounds stay as they are.
    fn take_out(&mut self, slot: Slot) {
        let leaf = slot.node();
        self.links[leaf].count -= 1;
        let last = self.links[leaf].count as usize;
        self.put(slot, self.nodes[leaf].get(last));
        self.nodes[leaf].set(last, Entry::VACANT);
        self.wear += 1;
    }

    /// Makes all the entries above a node hold these bounds and layers.
    #[inline]
    fn widen_ancestors(&mut self, at: usize, bounds: Corners, layers: u32) {
        let mut slot = self.links[at].parent;
        while slot != Slot::NONE {
            let node = &mut self.nodes[slot.node()];
            let old = node.get(slot.lane());
            if contains(old.bounds, bounds) && layers & !old.layers == 0 {
                return;
            }
            node.set(
                slot.lane(),
                Entry { bounds: union(old.bounds, bounds), key: old.key, layers: old.layers | layers },
            );
            slot = self.links[slot.node()].parent;
        }
    }

    /// Shrinks a node's bounds to its entries, and returns the entry that its parent should hold.
    #[inline]
    pub(super) fn tighten(&mut self, at: usize) -> Entry {
        let (node, link) = (&self.nodes[at], &mut self.links[at]);
        let bounds = node.all_bounds();
        (link.bounds, link.step) = (bounds, step_for(bounds));
        Entry { bounds, key: at as u32 | if link.height == 0 { LEAF } else { 0 }, layers: node.all_layers() }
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

    /// Returns the key of a new, empty node.
    pub(super) fn new_node(&mut self, height: u8) -> u32 {
        let at = self.nodes.len();
        reserve_lean(&mut self.nodes, at + 1);
        reserve_lean(&mut self.links, at + 1);
        self.nodes.push(Node::EMPTY);
        self.links.push(Link { bounds: NOWHERE, step: 0.0, parent: Slot::NONE, count: 0, height });
        at as u32 | if height == 0 { LEAF } else { 0 }
    }
}

/// Zero for an empty node.
#[inline]
fn step_for(bounds: Corners) -> f32 {
    (STEP * girth(bounds)).max(0.0) as f32
}

/// The child that must grow least to hold `bounds`; among near equals, a small one centred close by.
#[inline(always)]
fn best_lane<S: Simd>(simd: S, node: &Node, bounds: Corners) -> usize {
    let mut cost = f32x8::splat(simd, 0.0);
    for axis in 0..2 {
        // No term is negative, so overflow gives infinity and never NaN. Vacant lanes cost that, and lose ties.
        let (low, high) = (node.row(simd, axis), node.row(simd, axis + 2));
        let growth = (low - bounds[axis]).max(0.0) + (-high + bounds[axis + 2]).max(0.0);
        let reach = (-low + bounds[axis + 2]).max(high - bounds[axis]).max(0.0);
        cost += growth + reach * 0.125;
    }
    // Floats that are not negative sort like their bits.
    let lanes = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
    ((cost.to_bits() & !7) | lanes).reduce_min() as usize % WIDTH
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
        let centers = entries.map(|entry| center(&entry.bounds, axis));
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
        // The even cuts come first, to win ties.
        for first_count in [4, 5, 3, 6] {
            let (head, tail) = (girth(heads[first_count]), girth(tails[first_count]));
            let cost = head * head + tail * tail;
            if cost < best.cost {
                (best.first_count, best.cost) = (first_count, cost);
            }
        }
        best
    }
}
