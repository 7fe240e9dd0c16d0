//! The few bodies and tiles around a small region, found by the index of cells. This is what a move begins with.

use crate::broad::tree::{Tree, index_of};
use crate::query::RoundedBox;
use crate::query::composite::{PlainGrid, Rows, mask};
use crate::shape::{Block, CHUNK, Rect};
use crate::world::cells::{Chunk, Table};
use crate::world::storage::Home;
use crate::world::storage::key::FIXED;
use crate::world::{BodyId, BodyRef, BodyStore};

/// A region with more bodies around it is left to the other searches.
const MAX_NEAR: usize = 20;

/// The cells are read for a region of up to so many on each side, so that one word has a bit for each.
const WINDOW: u32 = 8;

/// Among so few moving bodies, looking at each is quicker than a search of their tree, and spares its upkeep.
pub const FEW_MOVING: usize = 8;

/// At least the bodies on some layers that meet a region, each once and in any order.
#[derive(Default)]
pub struct Near {
    keys: [u32; MAX_NEAR],
    len: usize,
    /// For the grid that shares the cells of the index: its own column and row of the window's first cell, a bit for each full
    /// cell of the window, and one for each other cell that may hold a tile.
    corner: [u32; 2],
    full: u64,
    shaped: u64,
}

/// Each `add` returns `None` if there are too many bodies, or if finding them would take long.
impl Near {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len as u64 | self.full | self.shaped == 0
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn add_fixed(&mut self, store: &BodyStore, region: &Rect, layers: u32) -> Option<()> {
        let mut tree = &store.fixed.tree;
        if let Some(cells) = store.fixed.cells.cells() {
            match cells.table.map.cells_under(region) {
                Some(block) if !is_surely_blank(cells.table, block) => {
                    if (block.last[0] - block.first[0]) | (block.last[1] - block.first[1]) < WINDOW {
                        self.add_cells(store, cells.table, block, region)?;
                        tree = cells.rest;
                    }
                }
                _ => tree = cells.rest,
            }
        }
        if tree.layers() & layers == 0 { Some(()) } else { self.add_tree(store, tree, region, layers, None) }
    }

    /// All but the body that asks.
    #[inline(always)]
    pub fn add_moving(&mut self, store: &BodyStore, region: &Rect, layers: u32, asker: BodyId) -> Option<()> {
        let moving = &store.moving;
        if moving.kinds.layers() & layers == 0 {
            return Some(());
        } else if moving.slot_count() > FEW_MOVING {
            return self.add_tree(store, moving.tree_for(layers)?, region, layers, Some(asker));
        }
        for slot in moving.slots_in(0..FEW_MOVING) {
            if moving.id(slot) != asker && moving.bounds(slot).meets(region) {
                self.push(slot as u32)?;
            }
        }
        Some(())
    }

    /// Those of some moving bodies that meet the region.
    #[inline(never)]
    pub fn add_listed(&mut self, store: &BodyStore, region: &Rect, ids: &[BodyId]) -> Option<()> {
        ids.iter().try_for_each(|&id| match store.ids.home(id) {
            Ok(Home::Moving(slot)) if store.moving.bounds(slot).meets(region) => self.push(slot as u32),
            _ => Some(()),
        })
    }

    /// For a block that fits in the window, and so lies in at most two chunks of a row.
    #[inline(never)]
    fn add_cells(
        &mut self,
        store: &BodyStore,
        table: &Table,
        Block { first, last }: Block,
        region: &Rect,
    ) -> Option<()> {
        self.corner = table.cell_of_grid(first);
        let mut left = first[0];
        loop {
            let right = last[0].min(left | (CHUNK - 1));
            let columns = mask(left, right);
            let mut chunk = table.chunk([left, first[1]]);
            for row in first[1]..last[1] + 1 {
                if row % CHUNK == 0 {
                    chunk = table.chunk([left, row]);
                }
                if chunk.taken(row) & columns == 0 {
                    continue;
                }
                let in_window =
                    |bits: u64| ((bits & columns) >> (left % CHUNK)) << (left - first[0] + WINDOW * (row - first[1]));
                let (bodies, tiles) = (chunk.bodies(row), chunk.tiles_of_grid(row));
                let full = chunk.full(row) & !bodies;
                self.full |= in_window(full);
                self.shaped |= in_window(tiles & !full);
                self.add_bodies(store, chunk, row, bodies & columns, region)?;
            }
            if right == last[0] {
                return Some(());
            }
            left = right + 1;
        }
    }

    /// Those of some `columns` in a row. A tile fills its cell, and any other body is looked at.
    #[inline(always)]
    fn add_bodies(
        &mut self,
        store: &BodyStore,
        chunk: &Chunk,
        row: u32,
        mut columns: u64,
        region: &Rect,
    ) -> Option<()> {
        while columns != 0 {
            let cell = [columns.trailing_zeros(), row];
            columns &= columns - 1;
            if let Some(key) = chunk.tile_body(cell) {
                self.push(key)?;
                continue;
            }
            for filed in chunk.others(cell) {
                let is_near = store.fixed.record(index_of(filed.key)).footprint.bounds().meets(region);
                if is_near && !self.keys[..self.len].contains(&filed.key) {
                    self.push(filed.key)?;
                }
            }
        }
        Some(())
    }

    /// Adds the bodies of a tree that meet the region. Moving ones are checked again, since their tree knows only their fat bounds.
    #[inline(never)]
    fn add_tree(
        &mut self,
        store: &BodyStore,
        tree: &Tree,
        region: &Rect,
        layers: u32,
        asker: Option<BodyId>,
    ) -> Option<()> {
        let is_near = |slot: usize| Some(store.moving.id(slot)) != asker && store.moving.bounds(slot).meets(region);
        let is_too_many = tree.any_meeting(*region.lanes(), layers, &mut |key, _| {
            (key & FIXED != 0 || is_near(index_of(key))) && self.push(key).is_none()
        });
        (!is_too_many).then_some(())
    }

    #[inline(always)]
    fn push(&mut self, key: u32) -> Option<()> {
        *self.keys.get_mut(self.len)? = key;
        self.len += 1;
        Some(())
    }

    /// All but the `grid`. Each comes with its placed shape, if that is known to be a rounded box.
    #[inline(always)]
    pub fn bodies<'a>(&self, store: &'a BodyStore) -> impl Iterator<Item = (BodyRef<'a>, Option<RoundedBox>)> {
        self.keys[..self.len].iter().map(
            #[inline(always)]
            |&key| (store.body_of(key), store.rounded_box(key)),
        )
    }

    /// The grid that shares the cells of the index, if it may have a tile here.
    #[inline(always)]
    pub fn grid<'a>(&self, store: &'a BodyStore) -> Option<(BodyRef<'a>, PlainGrid<'a>)> {
        let shared = store.fixed.cells.grid().filter(|_| self.full | self.shaped != 0)?;
        Some((store.fixed.body(store.id_of(shared.key)), store.fixed.shared_grid(shared)?))
    }

    /// The grid's own columns and rows of its full cells here.
    #[inline(always)]
    pub fn full_cells(&self) -> impl Iterator<Item = [u32; 2]> {
        self.cells(self.full)
    }

    /// The same for at least its other tiles. Some of these cells may be empty, or outside the grid.
    #[inline(always)]
    pub fn shaped_cells(&self) -> impl Iterator<Item = [u32; 2]> {
        self.cells(self.shaped)
    }

    #[inline(always)]
    fn cells(&self, mut bits: u64) -> impl Iterator<Item = [u32; 2]> {
        let [left, low] = self.corner;
        core::iter::from_fn(move || {
            let place = (bits != 0).then_some(bits.trailing_zeros())?;
            bits &= bits - 1;
            Some([left.wrapping_add(place % WINDOW), low.wrapping_add(place / WINDOW)])
        })
    }
}

/// True only if a block is empty. It reads up to three rows in one chunk without a branch, and is false for any other block.
#[inline(always)]
fn is_surely_blank(table: &Table, Block { first, last }: Block) -> bool {
    let chunk = table.chunk(first);
    let taken = chunk.taken(first[1]) | chunk.taken((first[1] + last[1]) / 2) | chunk.taken(last[1]);
    let is_read = ((first[0] ^ last[0]) | (first[1] ^ last[1]) < CHUNK) & (last[1] - first[1] < 3);
    is_read & (taken & mask(first[0], last[0]) == 0)
}
