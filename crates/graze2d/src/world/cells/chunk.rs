//! A square of 64 × 64 cells of the index, with a few bits for each cell in a word for each row.
//!
//! Only the cells that hold a body take more memory: a word each, packed in the order of the cells. A cell's place among
//! those is the number of bits before its own.

use crate::query::parts::Rows;
use crate::shape::{Bits, CHUNK};
use crate::world::storage::key::FIXED;
use alloc::vec::Vec;

const SIDE: usize = CHUNK as usize;

/// A body is left to the tree if one of its cells has this many.
pub const MAX_IN_CELL: usize = 8;

/// Its methods take the columns and rows of the table, and use their place within a chunk.
#[derive(Clone)]
pub struct Chunk {
    /// The cell holds anything at all.
    taken: [u64; SIDE],
    rows: [Row; SIDE],
    /// A bit for each row in which a body shares a cell with a tile of the grid.
    shared_rows: u64,
    /// How many words the earlier rows have.
    row_starts: [u16; SIDE],
    /// A key, which has the flag `FIXED`. Otherwise a count of keys in the low byte, and above it the number of their list.
    words: Vec<u32>,
    lists: Vec<[u32; MAX_IN_CELL]>,
    /// One more than the number of a list that no cell uses, or 0. That list begins with the same for the next.
    free_list: u32,
}

#[derive(Clone, Copy)]
struct Row {
    /// The cell holds a body.
    bodies: u64,
    /// All that it holds is one tile: a body, or a full cell of the grid.
    tiled: u64,
}

/// What fills a cell, and has it to itself.
pub enum Tile {
    Body(u32),
    OfGrid,
}

impl Rows for &Chunk {
    #[inline(always)]
    fn row(self, row: u32) -> u64 {
        self.taken[row as usize % SIDE]
    }
}

impl Chunk {
    pub const BLANK: Self = Self {
        taken: [0; _],
        rows: [Row { bodies: 0, tiled: 0 }; _],
        shared_rows: 0,
        row_starts: [0; _],
        words: Vec::new(),
        lists: Vec::new(),
        free_list: 0,
    };

    /// A bit for each cell of a row that holds a body.
    #[inline(always)]
    pub fn bodies(&self, row: u32) -> u64 {
        self.rows[row as usize % SIDE].bodies
    }

    #[inline(always)]
    pub fn has_body(&self, [column, row]: [u32; 2]) -> bool {
        self.bodies(row) >> (column % CHUNK) & 1 != 0
    }

    /// For a cell that holds anything.
    #[inline(always)]
    pub fn may_have_grid(&self, cell: [u32; 2]) -> bool {
        !self.has_body(cell) | self.is_shared(cell[1])
    }

    #[inline(always)]
    fn is_shared(&self, row: u32) -> bool {
        self.shared_rows >> (row % CHUNK) & 1 != 0
    }

    #[inline(always)]
    pub fn tile(&self, cell @ [column, row]: [u32; 2]) -> Option<Tile> {
        match self.rows[row as usize % SIDE].tiled >> (column % CHUNK) & 1 != 0 {
            true if self.has_body(cell) => self.words.get(self.place(cell)).map(|&key| Tile::Body(key)),
            true => Some(Tile::OfGrid),
            false => None,
        }
    }

    /// The keys of the bodies that cover a cell.
    #[inline(always)]
    pub fn keys(&self, cell: [u32; 2]) -> &[u32] {
        if !self.has_body(cell) {
            return &[];
        }
        let word = &self.words[self.place(cell)];
        if word & FIXED != 0 {
            return core::slice::from_ref(word);
        }
        &self.lists[(word >> u8::BITS) as usize][..usize::from(*word as u8)]
    }

    #[inline(always)]
    fn place(&self, [column, row]: [u32; 2]) -> usize {
        let before = self.bodies(row) & !(u64::MAX << (column % CHUNK));
        usize::from(self.row_starts[row as usize % SIDE]) + before.count_ones() as usize
    }

    /// Gives a cell other keys, and says whether the only one is a tile's. The row's `show_grid` is yet to be called.
    pub fn set(&mut self, cell: [u32; 2], keys: &[u32], is_tile: bool) {
        let (place, old_count) = (self.place(cell), self.keys(cell).len());
        if old_count > 1 {
            let number = self.words[place] >> u8::BITS;
            self.lists[number as usize][0] = core::mem::replace(&mut self.free_list, number + 1);
        }
        let word = match keys {
            [] => None,
            &[key] => Some(key),
            _ => Some(self.new_list(keys) << u8::BITS | keys.len() as u32),
        };
        match word {
            Some(word) if old_count > 0 => self.words[place] = word,
            Some(word) => self.words.insert(place, word),
            None if old_count > 0 => _ = self.words.remove(place),
            None => {}
        }

        let (row, bit) = (cell[1] as usize % SIDE, cell[0] % CHUNK);
        let growth = i16::from(word.is_some()) - i16::from(old_count > 0);
        self.row_starts[row + 1..].iter_mut().for_each(|start| *start = start.wrapping_add_signed(growth));
        let Row { bodies, tiled } = &mut self.rows[row];
        *bodies = *bodies & !(1 << bit) | u64::from(word.is_some()) << bit;
        *tiled = *tiled & !(1 << bit) | u64::from(is_tile && keys.len() == 1) << bit;
    }

    /// Brings a row up to date with the grid's bits there, which are clear if there is no grid. A body that has had to share
    /// its cell is no tile from then on, which costs only time.
    #[inline]
    pub fn show_grid(&mut self, row: u32, Bits { present, full }: Bits) {
        let Row { bodies, tiled } = &mut self.rows[row as usize % SIDE];
        *tiled = (*tiled & *bodies & !present) | (full & !*bodies);
        self.taken[row as usize % SIDE] = *bodies | present;
        let is_shared = u64::from(*bodies & present != 0);
        self.shared_rows = self.shared_rows & !(1 << (row % CHUNK)) | is_shared << (row % CHUNK);
    }

    /// Whether that would change nothing.
    #[inline]
    pub fn shows(&self, row: u32, Bits { present, full }: Bits) -> bool {
        let Row { bodies, tiled } = self.rows[row as usize % SIDE];
        (tiled == (tiled & bodies & !present) | (full & !bodies))
            & (self.row(row) == bodies | present)
            & (self.is_shared(row) == (bodies & present != 0))
    }

    /// Returns its number.
    fn new_list(&mut self, keys: &[u32]) -> u32 {
        if self.free_list == 0 {
            self.lists.push([0; _]);
            self.free_list = self.lists.len() as u32;
        }
        let number = self.free_list - 1;
        let list = &mut self.lists[number as usize];
        self.free_list = list[0];
        list[..keys.len()].copy_from_slice(keys);
        number
    }
}
