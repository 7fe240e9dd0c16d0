//! The fixed bodies near each moving one, remembered from one search for pairs to the next.
//!
//! What is found, and its order, is the same as if nothing were remembered.

use super::BodyStore;
use super::envelope::ahead_of;
use super::groups::{List, Listed};
use super::key::SENSOR;
use crate::broad::PairFinder;
use crate::broad::lanes::scratch;
use crate::broad::tree::index_of;
use crate::query::Collide;
use crate::shape::Rect;
use alloc::vec::Vec;
use core::ops::Range;

/// The region of a cached query that is stale. It lies where no search of the regions will find it.
const OUT_OF_THE_WAY: Rect = Rect::from_lanes([f32::MAX; 4]);

/// A search for fixed bodies. It serves a moving body while that stays in its region, and no fixed body there changes.
#[derive(Clone, Default)]
struct CachedQuery {
    /// The layers and the mask that it was made for. With no layers it serves nobody.
    attributes: [u32; 2],
    /// What it found, as a part of the list.
    found: Range<u32>,
}

#[derive(Default)]
pub struct Neighbours {
    /// By slot, like `regions`.
    cached: Vec<CachedQuery>,
    regions: Vec<Rect>,
    /// What the cached queries found, among bodies that none refers to any more.
    list: List,
    spare_list: List,
    /// How many of those the cached queries refer to.
    in_use: usize,
    unsorted: Vec<(u32, Rect)>,
}

impl Neighbours {
    /// Returns a list of fixed bodies, and a number of candidates at the front of `out`: the places in `moving` and in
    /// that list of each two that meet and whose bounds do.
    pub fn search(
        &mut self,
        store: &BodyStore,
        moving: Listed,
        finder: &mut PairFinder,
        out: &mut Vec<(u32, u32)>,
    ) -> (Listed<'_>, usize) {
        if store.fixed.tree.is_empty() {
            self.forget_all();
            return (self.list.all(), 0);
        }
        match store.fixed.changes.boxes() {
            Some(changes) => self.forget_around(changes, finder),
            None => self.forget_all(),
        }
        self.cached.resize(store.moving.slot_count(), CachedQuery::default());
        self.regions.resize(store.moving.slot_count(), OUT_OF_THE_WAY);
        if self.list.keys.len() > 2 * self.in_use + self.cached.len() {
            self.compact();
        }
        let mut count = 0;
        for ((&key, bounds), place) in moving.keys.iter().zip(moving.bounds).zip(0..) {
            let slot = index_of(key);
            let attributes = store.moving.attributes(slot);
            if !(self.regions[slot].holds(bounds)
                & (self.cached[slot].attributes == [attributes.layers, attributes.mask]))
            {
                self.query_anew(store, slot, bounds);
            }
            let found = self.cached[slot].found.clone();
            let near = scratch(out, count + found.len());
            for (other, other_place) in self.list.bounds[found.start as usize..found.end as usize].iter().zip(found) {
                near[count] = (place, other_place);
                count += usize::from(other.intersects(bounds));
            }
        }
        (self.list.all(), count)
    }

    fn forget_all(&mut self) {
        self.cached.clear();
        self.regions.clear();
        self.list.clear();
        self.in_use = 0;
    }

    fn forget_around(&mut self, changes: &[Rect], finder: &mut PairFinder) {
        for &(slot, _) in finder.between(&self.regions, changes) {
            self.in_use -= core::mem::take(&mut self.cached[slot as usize]).found.len();
            self.regions[slot as usize] = OUT_OF_THE_WAY;
        }
    }

    /// Drops the bodies that no cached query refers to.
    fn compact(&mut self) {
        self.spare_list.clear();
        for CachedQuery { found, .. } in &mut self.cached {
            let start = self.spare_list.keys.len() as u32;
            self.spare_list.append(&self.list, found.start as usize..found.end as usize);
            *found = start..self.spare_list.keys.len() as u32;
        }
        core::mem::swap(&mut self.list, &mut self.spare_list);
    }

    #[inline(never)]
    fn query_anew(&mut self, store: &BodyStore, slot: usize, bounds: &Rect) {
        let attributes = store.moving.attributes(slot);
        let region = ahead_of(&self.regions[slot], bounds, slot);
        let meets_all = attributes.layers & store.fixed.common_mask != 0;
        self.unsorted.clear();
        store.fixed.tree.for_each_meeting(*region.lanes(), attributes.mask, &mut |key, bounds| {
            if meets_all || store.fixed.attributes(index_of(key)).meets(attributes) {
                self.unsorted.push((key & !SENSOR, bounds));
            }
        });
        // The tree's own order may change while the cached query lasts.
        self.unsorted.sort_unstable_by_key(|&(key, _)| index_of(key));
        let start = self.list.keys.len() as u32;
        self.unsorted.iter().for_each(|&(key, bounds)| self.list.push(key, bounds));
        let query =
            CachedQuery { attributes: [attributes.layers, attributes.mask], found: start..self.list.keys.len() as u32 };
        self.in_use += query.found.len();
        self.in_use -= core::mem::replace(&mut self.cached[slot], query).found.len();
        self.regions[slot] = region;
    }
}
