//! A square of 64 × 64 cells of the index, with a few bits for each cell in a word for each row, and the bodies of those
//! that have any.

use super::disc::Disc;
use super::sparse::{SIDE, Sparse};
use crate::query::parts::Rows;
use crate::shape::{Bits, CHUNK};
use crate::world::storage::key::FIXED;
use alloc::vec::Vec;

/// A body is left to the tree if one of its cells has this many.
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

/// Its methods take the columns and rows of the table, and use their place within a chunk.
#[derive(Clone)]
pub struct Chunk {
    /// The cell holds anything at all.
    taken: [u64; SIDE],
    /// All that it holds is one tile: a body, or a full cell of the grid.
    tiled: [u64; SIDE],
    /// A bit for each row in which a body shares a cell with a tile of the grid.
    shared_rows: u64,
    /// The key of the only body of a cell, if that is a tile. Tiles are most of a level, and need no more.
    tiles: Sparse<u32>,
    /// For the other cells with bodies. If there are several, the key lacks the flag `FIXED`. It then has their count in
    /// the low byte, and above it the number of their list.
    others: Sparse<Filed>,
    lists: Vec<[Filed; MAX_IN_CELL]>,
    /// One more than the number of a list that no cell uses, or 0. That list's first key is the same for the next.
    free_list: u32,
}

impl Rows for &Chunk {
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
        free_list: 0,
    };

    /// A bit for each cell of a row that holds a body.
    #[inline(always)]
    pub fn bodies(&self, row: u32) -> u64 {
        self.tiles.row(row) | self.others.row(row)
    }

    /// For a cell that holds anything.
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

    /// The bodies of any other cell.
    #[inline(always)]
    pub fn others(&self, cell: [u32; 2]) -> &[Filed] {
        match self.others.get(cell) {
            None => &[],
            Some(only) if only.key & FIXED != 0 => core::slice::from_ref(only),
            Some(list) => &self.lists[(list.key >> u8::BITS) as usize][..usize::from(list.key as u8)],
        }
    }

    /// All the bodies of a cell.
    pub fn bodies_in(&self, cell: [u32; 2]) -> impl Iterator<Item = Filed> {
        self.tile_body(cell).map(Filed::without_disc).into_iter().chain(self.others(cell).iter().copied())
    }

    /// Gives a cell other bodies, and says whether the only one is a tile. The row's `show_grid` is yet to be called.
    pub fn set(&mut self, cell: [u32; 2], bodies: &[Filed], is_tile: bool) {
        if let Some(list) = self.others.get(cell).filter(|list| list.key & FIXED == 0) {
            let number = list.key >> u8::BITS;
            self.lists[number as usize][0].key = core::mem::replace(&mut self.free_list, number + 1);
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

    /// Whether that would change nothing.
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

    /// Returns its number.
    fn new_list(&mut self, bodies: &[Filed]) -> u32 {
        if self.free_list == 0 {
            self.lists.push([Filed::without_disc(0); _]);
            self.free_list = self.lists.len() as u32;
        }
        let number = self.free_list - 1;
        let list = &mut self.lists[number as usize];
        self.free_list = list[0].key;
        list[..bodies.len()].copy_from_slice(bodies);
        number
    }
}
