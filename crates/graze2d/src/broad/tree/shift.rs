//! Moving all items by one vector. They stay in their leaves, and the tree remembers by how much they have drifted from their
//! places in Z-order.

use super::node::{Entry, WIDTH};
use super::{NodeId, Tree};
use crate::math::Vec2;
use crate::math::scalar::ulp;
use crate::sort::sort_by;

/// The distance between neighbours is taken from so many items.
const SAMPLE_LEN: usize = 5;

/// Places are too coarse once neighbours are fewer than so many ulps of the drift apart.
const MIN_ULPS_APART: f64 = 16.0;

impl Tree {
    /// Replaces each item by what it is after a shift: the same index, on some layer. `prefetch` is told of each key a
    /// little before its turn, so that it can have memory fetched.
    pub fn shift(&mut self, shift: Vec2, prefetch: impl Fn(u32), mut shifted: impl FnMut(Entry) -> Entry) {
        if self.is_empty() {
            return;
        }
        self.root = self.shift_below(self.root_id(), &prefetch, &mut shifted);
        let drift = Vec2::from(self.drift).shifted(-shift);
        self.drift = drift.to_array();
        let mut spacings: [f32; SAMPLE_LEN] = core::array::from_fn(|seed| self.pick(seed as u32).1);
        sort_by(&mut spacings, f32::lt);
        let is_too_coarse = MIN_ULPS_APART * ulp(drift.magnitude().into()) > spacings[spacings.len() / 2].into();
        if is_too_coarse && drift.magnitude() > self.root.rect().magnitude() {
            self.reinsert_all();
        }
    }

    /// Returns the entry that the node's parent is to hold.
    fn shift_below(&mut self, id: NodeId, prefetch: &impl Fn(u32), shifted: &mut impl FnMut(Entry) -> Entry) -> Entry {
        let Some(height) = id.height.checked_sub(1) else {
            let leaf = &mut self.leaves.nodes[id.number as usize];
            for lane in 0..WIDTH {
                if leaf.layers[lane] != 0 {
                    leaf.set(lane, shifted(leaf.get(lane)));
                }
            }
            return leaf.summary(id.number);
        };
        let mut node = *self.node(id);
        for lane in 0..node.count() {
            if height == 0 && lane + 1 < node.count() {
                self.leaf(node.keys[lane + 1]).entries().for_each(|item| prefetch(item.key));
            }
            node.set(lane, self.shift_below(NodeId { number: node.keys[lane], height }, prefetch, shifted));
        }
        self.branches.nodes[id.number as usize].node = node;
        node.summary(id.number)
    }
}
