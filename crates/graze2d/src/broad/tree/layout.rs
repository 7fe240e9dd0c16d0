//! The tree's shape as plain lists, so that a loaded tree goes on exactly as the saved one does.

use super::node::{Entry, WIDTH, number, union};
use super::{INDEX_BITS, MAX_HEIGHT, Tree, index_of};
use crate::broad::lanes::Corners;
use alloc::vec::Vec;
use core::slice::Iter;

/// All that a tree holds beyond its items.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Layout {
    pub(super) height: u8,
    /// The number of entries of each node, parents before their children.
    pub(super) counts: Vec<u8>,
    /// The bounds of each leaf.
    pub(super) leaves: Vec<Corners>,
    /// The indices of the items, leaf by leaf.
    pub(super) items: Vec<u32>,
    pub(super) packed_len: u32,
    pub(super) stride: f32,
}

/// What is left of a layout being read.
struct Reader<'a> {
    counts: Iter<'a, u8>,
    leaves: Iter<'a, Corners>,
    items: Iter<'a, u32>,
    claim: &'a mut dyn FnMut(usize) -> Option<Entry>,
}

impl Tree {
    pub fn layout(&self) -> Layout {
        let mut layout = Layout { packed_len: self.packed_len as u32, stride: self.stride, ..Layout::default() };
        self.for_each_node(|node, link| {
            layout.height = layout.height.max(link.height);
            layout.counts.push(link.count);
            if link.height == 0 {
                layout.leaves.push(link.bounds);
                layout.items.extend(node.keys[..link.count as usize].iter().map(|&key| index_of(key) as u32));
            }
        });
        layout
    }

    /// The tree that a layout describes, unless it is unsound. `claim` gives the item of an index, at most once.
    pub fn from_layout(layout: &Layout, claim: &mut dyn FnMut(usize) -> Option<Entry>) -> Option<Self> {
        let Layout { height, counts, leaves, items, packed_len, stride } = layout;
        if *height as usize > MAX_HEIGHT || !(0.0..=f32::MAX).contains(stride) || packed_len >> INDEX_BITS > 1 {
            return None;
        }
        let mut tree = Self { len: items.len(), packed_len: *packed_len as usize, stride: *stride, ..Self::default() };
        let mut reader = Reader { counts: counts.iter(), leaves: leaves.iter(), items: items.iter(), claim };
        if !counts.is_empty() {
            tree.root = number(tree.read_node(&mut reader, *height)?.key) as u32;
        }
        (reader.counts.len() + reader.leaves.len() + reader.items.len() == 0).then_some(tree)
    }

    fn read_node(&mut self, reader: &mut Reader, height: u8) -> Option<Entry> {
        let count = *reader.counts.next()? as usize;
        // Removal relies on every branch having a second child.
        if count < if height == 0 { 1 } else { 2 } || count > WIDTH {
            return None;
        }
        let at = self.new_node(height);
        for _ in 0..count {
            let entry = match height {
                0 => (reader.claim)(*reader.items.next()? as usize)
                    .inspect(|item| self.cover_index(index_of(item.key)))?,
                _ => self.read_node(reader, height - 1)?,
            };
            self.append(at, entry);
        }
        let mut summary = self.summarize(at);
        if height == 0 {
            let bounds = *reader.leaves.next()?;
            if !bounds.iter().all(|side| side.is_finite()) {
                return None;
            }
            // An item may have been moved by hand, or by a text format that rounds.
            let bounds = union(self.nodes[at].all_bounds(), bounds);
            (summary.bounds, self.links[at].bounds) = (bounds, bounds);
        }
        Some(summary)
    }
}
