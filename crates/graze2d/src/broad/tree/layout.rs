//! The tree's shape as a list of numbers, so that a loaded tree goes on exactly as the saved one does.
//!
//! The list holds the height plus one, or zero for an empty tree, and then the nodes, each before its children. A branch
//! is its number of children, and for each the two halves of its start and the child. A leaf is a bit for each lane in
//! use, and the index of each item. The boxes follow from the items. Last come the bits of the drift, unless that is zero.

use super::node::{Branch, Entry, Slot, WIDTH};
use super::{MAX_HEIGHT, NodeId, Tree, index_of};
use crate::math::Few;
use alloc::vec::Vec;

/// Gives the item of an index, at most once.
pub type Claim<'a> = &'a mut dyn FnMut(usize) -> Option<Entry>;

impl Tree {
    pub fn write_layout(&self, words: &mut Vec<u32>) {
        if self.is_empty() {
            return words.push(0);
        }
        words.push(self.height as u32 + 1);
        self.write_node(self.root_id(), words);
        if self.drift != [0.0; 2] {
            words.extend(self.drift.each(f32::to_bits));
        }
    }

    fn write_node(&self, id: NodeId, words: &mut Vec<u32>) {
        let node = self.node(id);
        let Some(height) = id.height.checked_sub(1) else {
            words.push(node.used().into());
            return words.extend(node.entries().map(|item| index_of(item.key) as u32));
        };
        words.push(node.count() as u32);
        for (child, start) in node.entries().zip(self.branch(id.number).starts) {
            words.extend([(start >> 32) as u32, start as u32]);
            self.write_node(NodeId { number: child.key, height }, words);
        }
    }

    /// Fills an empty tree. `None` if the layout is unsound.
    pub fn read_layout(&mut self, words: &mut impl Iterator<Item = u32>, claim: Claim) -> Option<()> {
        if let Some(height) = (words.next()? as usize).checked_sub(1) {
            self.height = (height <= MAX_HEIGHT).then_some(height)?;
            self.root = self.read_node(height, words, claim)?;
            if let Some(x) = words.next() {
                let drift = [x, words.next()?].each(|bits| f32::from_bits(bits) + 0.0);
                self.drift = drift.iter().all(|along| along.is_finite()).then_some(drift)?;
            }
        }
        // A root with one child would never be lowered.
        (self.height == 0 || self.node(self.root_id()).count() > 1).then_some(())
    }

    fn read_node(&mut self, height: usize, words: &mut impl Iterator<Item = u32>, claim: Claim) -> Option<Entry> {
        let head = words.next().filter(|&head| head != 0)?;
        if height == 0 {
            let leaf = self.leaves.take();
            let used = u16::try_from(head).ok()?;
            for lane in (0..WIDTH).filter(|lane| used >> lane & 1 != 0) {
                let item = claim(words.next()? as usize)?;
                self.homes.cover(index_of(item.key) + 1);
                self.set_item(Slot::new(leaf, lane), item);
                self.len += 1;
            }
            return Some(self.leaf(leaf).summary(leaf));
        }
        let mut children = [(Entry::VACANT, 0); WIDTH];
        let children = children.get_mut(..head as usize)?;
        for child in &mut *children {
            // Starts only steer new items, so any that a lane can have will do.
            let start = u64::from(words.next()?) << 32 | u64::from(words.next()?);
            *child = (self.read_node(height - 1, words, claim).filter(|_| start != Branch::NEVER)?, start);
        }
        let id = NodeId { number: self.branches.take(), height };
        self.set_children(id, children);
        Some(self.node(id).summary(id.number))
    }
}
