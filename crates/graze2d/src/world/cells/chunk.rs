//! A square of 64 × 64 cells of the index, with a few bits for each cell in a word for each row, and the bodies of those
//! that have any.

use super::disc::Disc;
use super::sparse::{SIDE, Sparse};
use crate::query::composite::Rows;
use crate::shape::{Bits, CHUNK};
use crate::world::storage::key::FIXED;
use alloc::vec::Vec;
use core::ops::Range;

/// A body is left to the tree if one of its cells already has this many bodies.
pub const MAX_IN_CELL: usize = 8;

/// A body as its cells list it.
#[derive(Clone, Copy, PartialEq)]
pub struct Filed {
    pub key: u32,
    pub disc: Disc,
}

impl Filed {
    pub const fn without_disc(key: u32) -> Self {
        Self { key, disc: Disc::EVERYWHERE }
    }
}

/// The methods take the columns and rows of the whole table, and reduce them to their place within the chunk.
#[derive(Clone)]
pub struct Chunk {
    /// A bit for each cell that holds anything at all.
    taken: [u64; SIDE],
    /// A bit for each cell that holds just one tile: a body, or a full cell of the grid.
    tiled: [u64; SIDE],
    /// A bit for each row in which a body shares a cell with a tile of the grid.
    shared_rows: u64,
    /// The key of the only body of a cell, if that is a tile. Tiles are most of a level, and need no more.
    tiles: Sparse<u32>,
    /// For the other cells with bodies. If there are several, the key lacks the flag `FIXED`. It then has their count in
    /// the low byte, and above it the start of their list.
    others: Sparse<Filed>,
    /// Each list has room for a power of two.
    lists: Vec<Filed>,
    /// The unused lists of each power of two, chained together: one more than the start of the first, or 0 if there is none. The
    /// first key of an unused list links to the next in the same way.
    free_lists: [u32; power_for(MAX_IN_CELL) + 1],
}

impl Rows for &Chunk {
    const IS_MIXED: bool = true;

    #[inline(always)]
    fn taken(self, row: u32) -> u64 {
        self.taken[row as usize % SIDE]
    }

    #[inline(always)]
    fn full(self, row: u32) -> u64 {
        self.tiled[row as usize % SIDE]
    }
}

impl Chunk {
    pub const BLANK: Self = Self {
        taken: [0; _],
        tiled: [0; _],
        shared_rows: 0,
        tiles: Sparse::EMPTY,
        others: Sparse::EMPTY,
        lists: Vec::new(),
        free_lists: [0; _],
    };

    /// A bit for each cell of a row that holds a body.
    #[inline(always)]
    pub fn bodies(&self, row: u32) -> u64 {
        self.tiles.row(row) | self.others.row(row)
    }

    /// A bit for at least each cell of a row in which the grid has a tile.
    #[inline(always)]
    pub fn tiles_of_grid(&self, row: u32) -> u64 {
        self.taken(row) & if self.is_shared(row) { u64::MAX } else { !self.bodies(row) }
    }

    /// Whether the grid may have a tile in a cell that is known to hold something.
    #[inline(always)]
    pub fn may_have_grid(&self, [column, row]: [u32; 2]) -> bool {
        (self.bodies(row) >> (column % CHUNK) & 1 == 0) | self.is_shared(row)
    }

    #[inline(always)]
    fn is_shared(&self, row: u32) -> bool {
        self.shared_rows >> (row % CHUNK) & 1 != 0
    }

    /// The key of a cell's only body, if that is a tile. The grid may have one there too.
    #[inline(always)]
    pub fn tile_body(&self, cell: [u32; 2]) -> Option<u32> {
        self.tiles.get(cell).copied()
    }

    /// The bodies of a cell, unless its only body is a tile.
    #[inline(always)]
    pub fn others(&self, cell: [u32; 2]) -> &[Filed] {
        match self.others.get(cell) {
            None => &[],
            Some(only) if only.key & FIXED != 0 => core::slice::from_ref(only),
            Some(list) => &self.lists[span_of(list)],
        }
    }

    /// All the bodies of a cell.
    pub fn bodies_in(&self, cell: [u32; 2]) -> impl Iterator<Item = Filed> {
        self.tile_body(cell).map(Filed::without_disc).into_iter().chain(self.others(cell).iter().copied())
    }

    /// Replaces a cell's bodies. `is_tile` says whether a lone body is a tile. The caller must then call `show_grid` for the row.
    pub fn set(&mut self, cell: [u32; 2], bodies: &[Filed], is_tile: bool) {
        if let Some(span) = self.others.get(cell).filter(|list| list.key & FIXED == 0).map(span_of) {
            let free = &mut self.free_lists[power_for(span.len())];
            self.lists[span.start].key = core::mem::replace(free, span.start as u32 + 1);
        }
        let (tile, other) = match bodies {
            [] => (None, None),
            [only] if is_tile => (Some(only.key), None),
            [only] => (None, Some(*only)),
            _ => (None, Some(Filed::without_disc(self.new_list(bodies) << u8::BITS | bodies.len() as u32))),
        };
        self.tiles.set(cell, tile);
        self.others.set(cell, other);
    }

    /// Brings a row up to date with the grid's bits there, which are clear if there is no grid.
    #[inline]
    pub fn show_grid(&mut self, row: u32, grid: Bits) {
        let (taken, tiled, is_shared) = self.row_with(row, grid);
        self.taken[row as usize % SIDE] = taken;
        self.tiled[row as usize % SIDE] = tiled;
        self.shared_rows = self.shared_rows & !(1 << (row % CHUNK)) | u64::from(is_shared) << (row % CHUNK);
    }

    /// Whether the row is up to date already, so that `show_grid` would change nothing.
    #[inline]
    pub fn shows(&self, row: u32, grid: Bits) -> bool {
        self.row_with(row, grid) == (self.taken(row), self.full(row), self.is_shared(row))
    }

    /// What a row has in `taken`, `tiled` and `shared_rows` beside these bits of the grid.
    #[inline(always)]
    fn row_with(&self, row: u32, Bits { present, full }: Bits) -> (u64, u64, bool) {
        let bodies = self.bodies(row);
        (bodies | present, (self.tiles.row(row) & !present) | (full & !bodies), bodies & present != 0)
    }

    /// Stores the bodies as a list, in an unused one if possible, and returns its start in `lists`.
    fn new_list(&mut self, bodies: &[Filed]) -> u32 {
        let power = power_for(bodies.len());
        if self.free_lists[power] == 0 {
            self.free_lists[power] = self.lists.len() as u32 + 1;
            self.lists.extend(core::iter::repeat_n(Filed::without_disc(0), 1 << power));
        }
        let start = self.free_lists[power] - 1;
        let list = &mut self.lists[start as usize..][..bodies.len()];
        self.free_lists[power] = list[0].key;
        list.copy_from_slice(bodies);
        start
    }
}

/// The power of two that a list of this length has room for.
const fn power_for(len: usize) -> usize {
    len.next_power_of_two().ilog2() as usize
}

/// Where the list is that a cell names in place of a body.
#[inline(always)]
fn span_of(list: &Filed) -> Range<usize> {
    let start = (list.key >> u8::BITS) as usize;
    start..start + usize::from(list.key as u8)
}
