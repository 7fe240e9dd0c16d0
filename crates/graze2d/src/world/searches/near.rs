//! The few bodies around a small region, found by the index of cells. This is what a move begins with.

use crate::broad::tree::{Tree, index_of};
use crate::query::RoundedBox;
use crate::query::composite::{PlainGrid, Rows, mask, words_of_small};
use crate::shape::{Block, CHUNK, Rect};
use crate::world::cells::Table;
use crate::world::storage::Home;
use crate::world::storage::key::FIXED;
use crate::world::{BodyId, BodyRef, BodyStore};

/// A region with more bodies around it is left to the trees.
const MAX_NEAR: usize = 24;

/// Among so few moving bodies, looking at each is quicker than a search of their tree, and spares its upkeep.
const FEW_MOVING: usize = 8;

/// At least the bodies on some layers that meet a region, each once and in any order.
#[derive(Default)]
pub struct Near {
    keys: [u32; MAX_NEAR],
    len: usize,
    /// The cells of the index under the region, if the grid that shares them may have a tile there.
    block: Option<Block>,
}

/// The grid that shares the cells of the index, and those of its own cells that a region may meet.
pub struct NearTiles<'a> {
    pub body: BodyRef<'a>,
    pub grid: PlainGrid<'a>,
    pub block: Block,
}

/// Each `add` returns `None` if there are too many bodies, or if finding them would take long.
impl Near {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        (self.len == 0) & self.block.is_none()
    }

    #[inline(always)]
    pub fn add_fixed(&mut self, store: &BodyStore, region: &Rect, layers: u32) -> Option<()> {
        let fixed = &store.fixed;
        let mut tree = &fixed.tree;
        if let Some(cells) = fixed.cells.cells().filter(|_| tree.layers() & layers != 0) {
            match cells.table.map.cells_under(region) {
                Some(block) if is_surely_blank(cells.table, block) => tree = cells.rest,
                Some(block) if words_of_small(block).is_none() => {}
                block => {
                    block.map_or(Some(()), |block| self.add_cells(cells.table, block))?;
                    tree = cells.rest;
                }
            }
        }
        if tree.layers() & layers == 0 { Some(()) } else { self.add_tree(store, tree, region, layers, u32::MAX) }
    }

    /// All but the body that asks.
    #[inline(always)]
    pub fn add_moving(&mut self, store: &BodyStore, region: &Rect, layers: u32, asker: BodyId) -> Option<()> {
        if store.moving.kinds.layers() & layers == 0 {
            Some(())
        } else {
            self.search_moving(store, region, layers, asker)
        }
    }

    #[inline(never)]
    fn search_moving(&mut self, store: &BodyStore, region: &Rect, layers: u32, asker: BodyId) -> Option<()> {
        let moving = &store.moving;
        let own_key = if let Ok(Home::Moving(slot)) = store.ids.home(asker) { slot as u32 } else { u32::MAX };
        if moving.slot_count() > FEW_MOVING {
            return self.add_tree(store, moving.tree_for(layers)?, region, layers, own_key);
        }
        let others = moving.slots_in(0..FEW_MOVING).filter(|&slot| slot as u32 != own_key);
        others.filter(|&slot| moving.bounds(slot).meets(region)).try_for_each(|slot| self.push(slot as u32))
    }

    /// Those of some moving bodies that meet the region.
    #[inline]
    pub fn add_listed(&mut self, store: &BodyStore, region: &Rect, ids: &[BodyId]) -> Option<()> {
        ids.iter().try_for_each(|&id| match store.ids.home(id) {
            Ok(Home::Moving(slot)) if store.moving.bounds(slot).meets(region) => self.push(slot as u32),
            _ => Some(()),
        })
    }

    #[inline(never)]
    fn add_cells(&mut self, table: &Table, block: Block) -> Option<()> {
        let mut has_tiles = false;
        for (word, columns) in words_of_small(block)? {
            for row in block.first[1]..block.last[1] + 1 {
                let chunk = table.chunk([word * CHUNK, row]);
                has_tiles |= chunk.tiles_of_grid(row) & columns != 0;
                let mut bodies = chunk.bodies(row) & columns;
                while bodies != 0 {
                    let cell = [bodies.trailing_zeros(), row];
                    bodies &= bodies - 1;
                    match chunk.tile_body(cell) {
                        Some(key) => self.push(key)?,
                        None => chunk.others(cell).iter().try_for_each(|filed| self.push_once(filed.key))?,
                    }
                }
            }
        }
        self.block = has_tiles.then_some(block);
        Some(())
    }

    /// The tree of the moving bodies knows only their fat bounds. The one in the slot `left_out` is not added.
    #[inline(never)]
    fn add_tree(&mut self, store: &BodyStore, tree: &Tree, region: &Rect, layers: u32, left_out: u32) -> Option<()> {
        let is_too_many = tree.any_meeting(*region.lanes(), layers, |key, _| {
            let slot = index_of(key);
            let is_near = key & FIXED != 0 || (slot as u32 != left_out && store.moving.bounds(slot).meets(region));
            is_near && self.push(key).is_none()
        });
        (!is_too_many).then_some(())
    }

    #[inline(always)]
    fn push(&mut self, key: u32) -> Option<()> {
        *self.keys.get_mut(self.len)? = key;
        self.len += 1;
        Some(())
    }

    /// For a body that may be filed in several cells.
    #[inline(always)]
    fn push_once(&mut self, key: u32) -> Option<()> {
        if self.keys[..self.len].contains(&key) { Some(()) } else { self.push(key) }
    }

    /// All but the grid of `tiles`. Each comes with its placed shape, if that is known to be a rounded box.
    #[inline(always)]
    pub fn bodies<'a>(&self, store: &'a BodyStore) -> impl Iterator<Item = (BodyRef<'a>, Option<RoundedBox>)> {
        self.keys[..self.len].iter().map(
            #[inline(always)]
            |&key| (store.body_of(key), store.rounded_box(key)),
        )
    }

    #[inline(always)]
    pub fn tiles<'a>(&self, store: &'a BodyStore) -> Option<NearTiles<'a>> {
        let block = self.block?;
        let cells = store.fixed.cells.cells()?;
        let grid = store.fixed.shared_grid(cells.grid?)?;
        Some(NearTiles { body: store.body_of(cells.grid?.key), grid, block: cells.table.block_of_grid(block, &grid)? })
    }
}

/// It reads a block of up to three rows in one chunk without a branch, and says no for any other.
#[inline(always)]
fn is_surely_blank(table: &Table, Block { first, last }: Block) -> bool {
    let chunk = table.chunk(first);
    let taken = chunk.taken(first[1]) | chunk.taken(first[1].midpoint(last[1])) | chunk.taken(last[1]);
    let is_read = ((first[0] ^ last[0]) | (first[1] ^ last[1]) < CHUNK) & (last[1] - first[1] < 3);
    is_read & (taken & mask(first[0], last[0]) == 0)
}
