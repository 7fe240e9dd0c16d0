//! The fixed bodies near each moving one, remembered from one search for pairs to the next.
//!
//! In a large level, finding them waits for memory several times over, and most bodies are where they were a frame ago.
//! What is found, and its order, is the same as if nothing were remembered.

use crate::broad::PairFinder;
use crate::broad::tree::{Tree, index_of};
use crate::query::composite::words_of_small;
use crate::shape::{CHUNK, Rect};
use crate::sort::sort_by_key;
use crate::world::cells::Cells;
use crate::world::storage::key::{BOXED, ROUNDED, SENSOR, flag_if};
use crate::world::storage::{Attributes, BodyStore, ahead_of};
use alloc::vec::Vec;
use core::ops::Range;

/// The region of a body for which nothing is remembered. It lies where no search of the regions will find it.
const OUT_OF_THE_WAY: Rect = Rect::from_lanes([f32::MAX; 4]);

/// A region that is grown ahead of a moving body must hold fewer bodies than this, so that no scene costs much more than its pairs.
const MAX_IN_ROOM: usize = 64;

/// A fixed body that a moving one meets by their layers.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub bounds: Rect,
    /// With the flags `BOXED` and `ROUNDED`.
    pub key: u32,
}

/// What was found in a region. It serves a moving body while that stays there, and no fixed body there changes.
#[derive(Clone, Default)]
struct Memo {
    /// The layers and the mask that it was made for. With no layers it serves nobody.
    attributes: [u32; 2],
    /// The range of `Neighbours::list` that holds the bodies found.
    found: Range<u32>,
}

#[derive(Default)]
pub struct Neighbours {
    /// By slot, like `regions`.
    memos: Vec<Memo>,
    regions: Vec<Rect>,
    /// The bodies that the memos found, mixed with stale ones that no memo refers to any more.
    list: Vec<Neighbour>,
    spare_list: Vec<Neighbour>,
    /// How many entries of `list` the memos refer to.
    in_use: usize,
}

impl Neighbours {
    /// Forgets what changes to the fixed bodies have made untrue. `None` stands for changes everywhere.
    pub fn forget_around(&mut self, changes: Option<&[Rect]>, finder: &mut PairFinder) {
        let Some(changes) = changes else {
            self.memos.clear();
            self.regions.clear();
            self.list.clear();
            self.in_use = 0;
            return;
        };
        if !changes.is_empty() {
            for &(slot, _) in finder.between(&self.regions, changes) {
                self.in_use -= core::mem::take(&mut self.memos[slot as usize]).found.len();
                self.regions[slot as usize] = OUT_OF_THE_WAY;
            }
        }
        if self.list.len() > 2 * self.in_use + self.memos.len() {
            self.compact();
        }
    }

    /// Drops the bodies that no memo refers to.
    fn compact(&mut self) {
        self.spare_list.clear();
        for Memo { found, .. } in &mut self.memos {
            let start = self.spare_list.len() as u32;
            self.spare_list.extend_from_slice(&self.list[found.start as usize..found.end as usize]);
            *found = start..self.spare_list.len() as u32;
        }
        core::mem::swap(&mut self.list, &mut self.spare_list);
    }

    /// The fixed bodies that meet the bounds of the moving body in a slot, and perhaps more, by rising index.
    #[inline(always)]
    pub fn around(&mut self, store: &BodyStore, slot: usize, bounds: &Rect) -> &[Neighbour] {
        let attributes = store.moving.attributes(slot);
        let is_valid = |(region, memo): (&Rect, &Memo)| {
            region.holds(bounds) & (memo.attributes == [attributes.layers, attributes.mask])
        };
        if !self.regions.get(slot).zip(self.memos.get(slot)).is_some_and(is_valid) {
            self.search_anew(store, slot, bounds);
        }
        let found = &self.memos[slot].found;
        &self.list[found.start as usize..found.end as usize]
    }

    #[inline(never)]
    fn search_anew(&mut self, store: &BodyStore, slot: usize, bounds: &Rect) {
        if self.memos.len() <= slot {
            self.memos.resize(store.moving.slot_count(), Memo::default());
            self.regions.resize(store.moving.slot_count(), OUT_OF_THE_WAY);
        }
        let attributes = store.moving.attributes(slot);
        let start = self.list.len();
        // Once a body is seen to move, its region is grown ahead of it, unless that takes in a crowd which it may never meet.
        let roomy = (self.regions[slot] != OUT_OF_THE_WAY).then(|| ahead_of(&self.regions[slot], bounds, slot));
        let region = match roomy {
            Some(roomy) if self.list_up_to(MAX_IN_ROOM, store, &roomy, attributes) => roomy,
            _ => {
                self.list.truncate(start);
                self.list_up_to(usize::MAX, store, bounds, attributes);
                *bounds
            }
        };
        // Sort them, since the order in which a fresh search would find them may change while the memo lasts.
        sort_by_key(&mut self.list[start..], |neighbour| index_of(neighbour.key));
        let memo =
            Memo { attributes: [attributes.layers, attributes.mask], found: start as u32..self.list.len() as u32 };
        self.in_use += memo.found.len();
        self.in_use -= core::mem::replace(&mut self.memos[slot], memo).found.len();
        self.regions[slot] = region;
    }

    /// Lists the neighbours in a region. False if it has stopped after so many bodies of a tree.
    fn list_up_to(&mut self, mut limit: usize, store: &BodyStore, region: &Rect, attributes: &Attributes) -> bool {
        let start = self.list.len();
        let tree = self.list_tiles(store, region, attributes).unwrap_or_else(|| {
            self.list.truncate(start);
            &store.fixed.tree
        });
        // Reading a body may wait for memory. A rect need not be read if all fixed bodies meet these layers.
        let all_meet = attributes.layers & store.fixed.common_mask != 0;
        !tree.any_meeting(*region.lanes(), attributes.mask, &mut |key, bounds| {
            let record = || store.fixed.record(index_of(key));
            if all_meet || record().attributes.meets(attributes) {
                let is_rounded = key & BOXED != 0 || record().is_rounded;
                self.list.push(Neighbour { bounds, key: key & !SENSOR | flag_if(is_rounded, ROUNDED) });
            }
            limit -= 1;
            limit == 0
        })
    }

    /// Lists the tiles in a small region from the index alone, and returns the tree of what that does not hold. `None` if
    /// anything else is filed there, or any tile may not meet the body.
    fn list_tiles<'a>(&mut self, store: &'a BodyStore, region: &Rect, attributes: &Attributes) -> Option<&'a Tree> {
        let Cells { table, grid: None, rest } = store.fixed.cells.cells()? else { return None };
        let all_meet = attributes.layers & store.fixed.common_mask != 0 && table.tile_layers & !attributes.mask == 0;
        let block = table.map.cells_under(region).filter(|_| all_meet && table.tile_layers != 0)?;
        for (word, columns) in words_of_small(block)? {
            for row in block.first[1]..block.last[1] + 1 {
                let chunk = table.chunk([word * CHUNK, row]);
                let mut bits = chunk.bodies(row) & columns;
                while bits != 0 {
                    let column = word * CHUNK + bits.trailing_zeros();
                    let key = chunk.tile_body([column, row])?;
                    let [&[left, right], &[low, high]] = [table.sides(0, column), table.sides(1, row)];
                    self.list
                        .push(Neighbour { bounds: Rect::from_lanes([left, low, right, high]), key: key | ROUNDED });
                    bits &= bits - 1;
                }
            }
        }
        Some(rest)
    }
}
