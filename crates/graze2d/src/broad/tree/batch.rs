//! Finding the items that meet each of many boxes.

use super::Tree;
use super::node::{Entry, Slot, WIDTH, number};
use crate::broad::lanes::{Corners, level, push_lanes, push_values, scratch};
use alloc::vec::Vec;
use fearless_simd::{dispatch, mask32x8, prelude::*};

/// A box, and the layers to search in it.
type Region = (Corners, u32);

/// Buffers for searching with many boxes, a level at a time. No step then waits for the one before it.
#[derive(Default)]
pub struct Batch {
    current: Frontier,
    next: Frontier,
    masks: Vec<u8>,
}

/// Pairs of a region's place in the list and a lane that it meets.
#[derive(Default)]
struct Frontier {
    regions: Vec<u32>,
    slots: Vec<u32>,
    len: usize,
}

impl Batch {
    /// Regions searched together: few enough that the buffers stay in the first-level cache.
    const RUN: usize = 256;

    /// Calls `visit` with the place of each region and each item that it meets on one of its layers, region by region.
    /// The items come in the order of the tree, whatever the region.
    #[inline]
    pub fn search(&mut self, tree: &Tree, regions: &[Region], mut visit: impl FnMut(usize, Entry)) {
        if tree.len == 0 {
            return;
        }
        for (run, regions) in regions.chunks(Self::RUN).enumerate() {
            self.search_run(tree, regions);
            let Frontier { regions, slots, len } = &self.current;
            for (&region, &slot) in regions[..*len].iter().zip(slots) {
                visit(run * Self::RUN + region as usize, tree.entry(Slot(slot)));
            }
        }
    }

    #[inline(never)]
    fn search_run(&mut self, tree: &Tree, regions: &[Region]) {
        self.current.len = regions.len();
        scratch(&mut self.current.regions, regions.len()).iter_mut().zip(0..).for_each(|(region, at)| *region = at);
        scratch(&mut self.current.slots, regions.len()).fill(tree.root);
        dispatch!(level(), simd => {
            for _ in 0..tree.height() {
                self.descend::<_, false>(simd, tree, regions);
            }
            self.descend::<_, true>(simd, tree, regions);
        })
    }

    /// Replaces each node of the frontier by those of its children that the region meets, or by such slots of a leaf.
    #[inline(always)]
    fn descend<S: Simd, const LEAVES: bool>(&mut self, simd: S, tree: &Tree, regions: &[Region]) {
        let (current, nodes, mut len) = (&self.current, &tree.nodes[..], 0);
        let frontier = current.regions[..current.len].iter().zip(&current.slots);
        // Two passes: a store whose place hangs on a cache miss holds up the loads after it.
        let masks = scratch(&mut self.masks, current.len);
        for (mask, (&region, &key)) in masks.iter_mut().zip(frontier.clone()) {
            let (bounds, layers) = regions[region as usize];
            *mask = nodes[number(key)].meeting(simd, bounds, layers).to_bitmask() as u8;
        }
        let next_regions = scratch(&mut self.next.regions, WIDTH * current.len);
        let next_slots = scratch(&mut self.next.slots, WIDTH * current.len);
        for (&mask, (&region, &key)) in masks.iter().zip(frontier) {
            let meeting = mask32x8::from_bitmask(simd, mask.into());
            next_regions[len..len + WIDTH].fill(region);
            match LEAVES {
                true => push_lanes(simd, meeting, Slot::new(number(key), 0).0, &mut next_slots[len..]),
                false => push_values(simd, meeting, &nodes[number(key)].keys, &mut next_slots[len..]),
            };
            len += mask.count_ones() as usize;
        }
        self.next.len = len;
        core::mem::swap(&mut self.current, &mut self.next);
    }
}
