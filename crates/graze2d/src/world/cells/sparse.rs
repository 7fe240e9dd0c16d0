//! A value for some cells of a chunk. Only those take memory, packed in the order of the cells: a cell's place among them
//! is the number of bits before its own.

use crate::shape::CHUNK;
use alloc::vec::Vec;

pub const SIDE: usize = CHUNK as usize;

/// The methods take the columns and rows of the whole table, and reduce them to their place within the chunk.
#[derive(Clone)]
pub struct Sparse<T> {
    rows: [u64; SIDE],
    /// How many values the earlier rows have.
    row_starts: [u16; SIDE],
    values: Vec<T>,
}

impl<T> Sparse<T> {
    pub const EMPTY: Self = Self { rows: [0; _], row_starts: [0; _], values: Vec::new() };

    /// A bit for each cell of a row that has a value.
    #[inline(always)]
    pub fn row(&self, row: u32) -> u64 {
        self.rows[row as usize % SIDE]
    }

    #[inline(always)]
    pub fn has(&self, [column, row]: [u32; 2]) -> bool {
        self.row(row) >> (column % CHUNK) & 1 != 0
    }

    #[inline(always)]
    pub fn get(&self, cell: [u32; 2]) -> Option<&T> {
        if self.has(cell) { self.values.get(self.place(cell)) } else { None }
    }

    #[inline(always)]
    fn place(&self, [column, row]: [u32; 2]) -> usize {
        let before = self.row(row) & !(u64::MAX << (column % CHUNK));
        usize::from(self.row_starts[row as usize % SIDE]) + before.count_ones() as usize
    }

    pub fn set(&mut self, cell: [u32; 2], value: Option<T>) {
        match (self.has(cell), value) {
            (false, None) => {}
            (true, Some(value)) => {
                let place = self.place(cell);
                self.values[place] = value;
            }
            (false, Some(value)) => {
                self.values.insert(self.place(cell), value);
                self.flip(cell, 1);
            }
            (true, None) => {
                self.values.remove(self.place(cell));
                self.flip(cell, -1);
            }
        }
    }

    /// Notes that a cell has gained its value, or lost it.
    fn flip(&mut self, [column, row]: [u32; 2], growth: i16) {
        let row = row as usize % SIDE;
        self.rows[row] ^= 1 << (column % CHUNK);
        self.row_starts[row + 1..].iter_mut().for_each(|start| *start = start.wrapping_add_signed(growth));
    }
}
