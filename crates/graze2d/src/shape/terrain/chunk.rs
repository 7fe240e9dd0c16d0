//! A square of 64 × 64 cells: the tile numbers, and for each row two words with a bit for each cell.
//!
//! Its numbers are atomics only so that a sole owner can write through the `Arc`s above it. `Arc::make_mut` takes a locked
//! instruction for each of those, and four of them cost several times as much as the edit. Nothing is ever written while
//! it is shared, so every access is relaxed, which compiles to a plain load or store.

use alloc::sync::Arc;
use core::array::from_fn;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU16, AtomicUsize};

/// The side of a chunk: one cell for each bit of a word.
pub const CHUNK: u32 = u64::BITS;
const SIDE: usize = CHUNK as usize;

/// Its methods take the columns and rows of the grid, and use their place within a chunk.
pub struct Chunk {
    tiles: [[AtomicU16; SIDE]; SIDE],
    /// For each row, `present` and `full`.
    bits: [[Word; 2]; SIDE],
}

/// For the cells of one row of a chunk, the lowest column in the lowest bit.
#[derive(Clone, Copy, Default)]
pub struct Bits {
    /// The tile is not empty.
    pub present: u64,
    /// The tile is solid and fills its cell.
    pub full: u64,
}

/// Of chunks that are listed row by row, the one that holds a cell. `None` if that is blank, or the cell lies outside them.
pub fn chunk_at<C>(chunks: &[Option<Arc<C>>], per_row: u32, [column, row]: [u32; 2]) -> Option<&C> {
    let number = u64::from(row / CHUNK) * u64::from(per_row) + u64::from(column / CHUNK);
    match chunks.get(usize::try_from(number).unwrap_or(usize::MAX)) {
        Some(Some(chunk)) if column / CHUNK < per_row => Some(chunk),
        _ => None,
    }
}

/// The bits of all rows of a chunk.
#[derive(Clone, Copy)]
pub struct ChunkBits<'a>(&'a [[Word; 2]; SIDE]);

impl ChunkBits<'_> {
    #[inline]
    pub fn blank() -> Self {
        static BLANK: [[Word; 2]; SIDE] = [const { [const { Word([const { AtomicUsize::new(0) }; _]) }; 2] }; SIDE];
        Self(&BLANK)
    }

    #[inline]
    pub fn row(self, row: u32) -> Bits {
        Bits { present: self.present(row), full: self.0[row as usize % SIDE][1].get() }
    }

    #[inline]
    pub fn present(self, row: u32) -> u64 {
        self.0[row as usize % SIDE][0].get()
    }
}

/// 64 bits, in as many pieces as the CPU needs.
#[derive(Default)]
struct Word([AtomicUsize; (u64::BITS / usize::BITS) as usize]);

impl Word {
    #[inline]
    fn get(&self) -> u64 {
        self.0.iter().zip(0..).fold(0, |word, (piece, at)| word | (piece.load(Relaxed) as u64) << (at * usize::BITS))
    }

    /// Returns whether that has changed it.
    fn set_bit(&self, bit: u32, value: bool) -> bool {
        let piece = &self.0[(bit / usize::BITS) as usize];
        let shift = bit % usize::BITS;
        let old = piece.load(Relaxed);
        let is_other = (old >> shift & 1 != 0) != value;
        if is_other {
            piece.store(old ^ 1 << shift, Relaxed);
        }
        is_other
    }
}

impl Chunk {
    #[cold]
    pub fn blank() -> Self {
        Self { tiles: from_fn(|_| from_fn(|_| AtomicU16::new(0))), bits: from_fn(|_| Default::default()) }
    }

    #[inline]
    pub fn tile(&self, [column, row]: [u32; 2]) -> u16 {
        self.tiles[row as usize % SIDE][column as usize % SIDE].load(Relaxed)
    }

    /// Row by row.
    pub fn tiles(&self) -> impl Iterator<Item = u16> {
        self.tiles.as_flattened().iter().map(|tile| tile.load(Relaxed))
    }

    /// The tile that all its cells have, if they are alike.
    #[cfg(feature = "serde")]
    pub fn only_tile(&self) -> Option<u16> {
        Some(self.tile([0, 0])).filter(|&first| self.tiles().all(|tile| tile == first))
    }

    #[inline]
    pub fn bits(&self, row: u32) -> Bits {
        self.all_bits().row(row)
    }

    #[inline]
    pub fn all_bits(&self) -> ChunkBits<'_> {
        ChunkBits(&self.bits)
    }

    /// Only for a chunk that nobody else can see. Returns whether the cell's bits have changed.
    #[inline]
    pub fn set(&self, [column, row]: [u32; 2], tile: u16, [is_present, is_full]: [bool; 2]) -> bool {
        self.tiles[row as usize % SIDE][column as usize % SIDE].store(tile, Relaxed);
        let [present, full] = &self.bits[row as usize % SIDE];
        present.set_bit(column % CHUNK, is_present) | full.set_bit(column % CHUNK, is_full)
    }
}

impl Clone for Chunk {
    fn clone(&self) -> Self {
        let copy_word = |word: &Word| Word(word.0.each_ref().map(|piece| piece.load(Relaxed).into()));
        Self {
            tiles: self.tiles.each_ref().map(|row| row.each_ref().map(|tile| tile.load(Relaxed).into())),
            bits: self.bits.each_ref().map(|words| words.each_ref().map(copy_word)),
        }
    }
}
