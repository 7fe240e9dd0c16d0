//! The tree's shape as plain lists, so that a loaded tree goes on exactly as the saved one does.

use super::node::{Entry, Slot, WIDTH, number, union};
use super::{INDEX_BITS, MAX_HEIGHT, Tree, index_of};
use crate::broad::lanes::Corners;
use alloc::vec::Vec;
use core::slice::Iter;

/// All that a tree holds beyond its items.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Layout {
    height: u8,
    /// Parents come before their children.
    nodes: Vec<Outline>,
    /// The indices of the items, leaf by leaf.
    items: Vec<u32>,
    packed_len: u32,
    node_limit: u32,
    wear: u32,
}

/// A node's number of entries, the bounds and layers that its parent holds, and its step.
/// Only an empty root has no bounds.
type Outline = (u8, Option<Corners>, u32, f32);

/// What is left of a layout being read.
struct Reader<'a> {
    nodes: Iter<'a, Outline>,
    items: Iter<'a, u32>,
    claim: &'a mut dyn FnMut(usize) -> Option<Entry>,
}

impl Tree {
    pub fn layout(&self) -> Layout {
        let (packed_len, node_limit) = (self.packed_len as u32, self.node_limit as u32);
        let mut layout = Layout { packed_len, node_limit, wear: self.wear, ..Layout::default() };
        self.for_each_node(0, |at| {
            let link = self.links[at];
            let Entry { bounds, layers, .. } = match link.parent {
                Slot::NONE if link.height > 0 => Entry { bounds: self.nodes[at].all_bounds(), key: 0, layers: 0 },
                Slot::NONE => Entry { bounds: link.bounds, key: 0, layers: 0 },
                parent => self.entry(parent),
            };
            layout.height = layout.height.max(link.height);
            let step = if link.height == 0 { link.step } else { 0.0 };
            layout.nodes.push((link.count, bounds[0].is_finite().then_some(bounds), layers, step));
            if link.height == 0 {
                layout.items.extend(self.nodes[at].keys[..link.count as usize].iter().map(|&key| index_of(key) as u32));
            }
        });
        layout
    }

    /// The tree that a layout describes, unless it is unsound. `claim` gives the item of an index, at most once.
    pub fn from_layout(layout: &Layout, claim: &mut dyn FnMut(usize) -> Option<Entry>) -> Option<Self> {
        let &Layout { height, ref nodes, ref items, packed_len, node_limit, wear } = layout;
        if height as usize > MAX_HEIGHT || (packed_len | node_limit | wear) >> (INDEX_BITS + 2) != 0 {
            return None;
        }
        let (packed_len, node_limit) = (packed_len as usize, node_limit as usize);
        let mut tree = Self { len: items.len(), packed_len, node_limit, wear, ..Self::default() };
        let mut reader = Reader { nodes: nodes.iter(), items: items.iter(), claim };
        if !nodes.is_empty() {
            tree.root = tree.read_node(&mut reader, height)?.key;
        }
        (reader.nodes.len() + reader.items.len() == 0).then_some(tree)
    }

    fn read_node(&mut self, reader: &mut Reader, height: u8) -> Option<Entry> {
        let &(count, bounds, layers, step) = reader.nodes.next()?;
        let sound_bounds = match bounds {
            Some(bounds) => {
                bounds.iter().all(|side| side.is_finite()) && bounds[0] <= bounds[2] && bounds[1] <= bounds[3]
            }
            None => self.nodes.is_empty(),
        };
        if !sound_bounds || count as usize > WIDTH || (count == 0 && height > 0) || !(0.0..=f32::MAX).contains(&step) {
            return None;
        }
        let at = number(self.new_node(height));
        for _ in 0..count {
            let entry = match height {
                0 => (reader.claim)(*reader.items.next()? as usize)?,
                _ => self.read_node(reader, height - 1)?,
            };
            if height == 0 {
                self.cover_index(index_of(entry.key));
            }
            self.append(at, entry);
        }
        // An item may have been changed by hand, or by a text format that rounds.
        let tight = self.tighten(at);
        let bounds = bounds.map_or(tight.bounds, |bounds| union(tight.bounds, bounds));
        (self.links[at].bounds, self.links[at].step) = (bounds, step);
        Some(Entry { bounds, key: tight.key, layers: layers | tight.layers })
    }
}
