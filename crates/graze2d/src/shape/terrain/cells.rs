//! The tile numbers of a grid, in square chunks that clones share until one of them is edited.
//!
//! Beside the numbers, each row of a chunk has two words with a bit for each cell. Searches read only those until they
//! find something, so they pass 64 empty cells at a time.

use super::Tile;
use super::chunk::{Bits, CHUNK, Chunk, ChunkBits, chunk_at};
use super::tile::Definition;
use crate::Error;
use crate::math::{DVec2, Few, Vec2, finite, if_sole_owner};
use crate::shape::{AsView, Rect, Role, Shape};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

const MAX_PER_SIDE: u32 = 1 << 16;
const MAX_CELLS: u64 = 8192 * 8192;

/// Refuses a grid or a pixel mask that is too large.
pub fn check_size(width: u32, height: u32) -> Result<(), Error> {
    let fits = width.max(height) <= MAX_PER_SIDE && u64::from(width) * u64::from(height) <= MAX_CELLS;
    if fits { Ok(()) } else { Err(Error::TooManyCells(width, height)) }
}

#[derive(Clone)]
pub struct Cells {
    pub columns: u32,
    pub rows: u32,
    pub cell_size: Vec2,
    /// From a cell's corner to the next one's along each axis. In a mirrored grid, columns run towards negative x.
    pub step: DVec2,
    /// The reciprocals of that.
    cells_per_unit: DVec2,
    /// Holds the cell and every tile, in a cell's own coordinates.
    pub reach: Rect,
    /// Holds all cells and what may overhang them, but for the rounding of round tiles.
    pub bounds: Rect,
    /// Whether it is not mirrored, and every tile keeps to its cell. One with a radius may not, by rounding.
    pub is_plain: bool,
    /// Whether any tile has a radius.
    pub has_round_tiles: bool,
    pub has_one_way_tiles: bool,
    chunks_per_row: u32,
    /// Row by row. One that was never written is all zeros.
    chunks: Vec<Option<Arc<Chunk>>>,
    /// By rising number.
    definitions: Arc<Vec<(u16, Definition)>>,
}

/// A rectangle of cells, from its first cell to its last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub first: [u32; 2],
    pub last: [u32; 2],
}

impl Block {
    #[inline]
    pub fn at(cell: [u32; 2]) -> Self {
        Self { first: cell, last: cell }
    }

    /// The smallest block that holds both.
    pub fn union(self, other: Self) -> Self {
        let first = [0, 1].each(|axis| self.first[axis].min(other.first[axis]));
        Self { first, last: [0, 1].each(|axis| self.last[axis].max(other.last[axis])) }
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = [u32; 2]> {
        let Self { first, last } = self;
        (first[1]..=last[1]).flat_map(move |row| (first[0]..=last[0]).map(move |column| [column, row]))
    }

    /// Cut across its longer side. `None` for one cell.
    pub fn halves(self) -> Option<[Self; 2]> {
        self.cut_in_units_of(1)
    }

    /// The same, between two chunks. `None` if it lies in one.
    pub fn halves_by_chunks(self) -> Option<[Self; 2]> {
        self.cut_in_units_of(CHUNK)
    }

    fn cut_in_units_of(self, unit: u32) -> Option<[Self; 2]> {
        let span = |axis: usize| self.last[axis] / unit - self.first[axis] / unit;
        let axis = usize::from(span(1) > span(0));
        let [mut low, mut high] = [self; 2];
        high.first[axis] = (self.first[axis] / unit + span(axis) / 2 + 1) * unit;
        low.last[axis] = high.first[axis] - 1;
        (span(axis) > 0).then_some([low, high])
    }
}

impl Cells {
    pub fn new(columns: u32, rows: u32, cell_size: Vec2) -> Result<Self, Error> {
        check_size(columns, rows)?;
        let size = finite(cell_size, "cell_size")?;
        if columns == 0 || rows == 0 {
            return Err(Error::OutOfRange(if columns == 0 { "columns" } else { "rows" }, "at least 1"));
        } else if size.x <= 0.0 || size.y <= 0.0 {
            return Err(Error::OutOfRange("cell_size", "above 0 on both axes"));
        } else if !Vec2::new(size.x * columns as f32, size.y * rows as f32).is_finite() {
            return Err(Error::OutOfRange("cell_size", "so small that the whole grid lies in the range of f32"));
        }
        let mut cells = Self {
            columns,
            rows,
            cell_size,
            step: size.to_f64(),
            cells_per_unit: DVec2::new(1.0 / f64::from(size.x), 1.0 / f64::from(size.y)),
            reach: Rect::ordered(Vec2::ZERO, cell_size),
            bounds: Rect::default(),
            is_plain: true,
            has_round_tiles: false,
            has_one_way_tiles: false,
            chunks_per_row: columns.div_ceil(CHUNK),
            chunks: alloc::vec![None; (columns.div_ceil(CHUNK) * rows.div_ceil(CHUNK)) as usize],
            definitions: Arc::default(),
        };
        cells.bounds = cells.reach_of(cells.whole());
        Ok(cells)
    }

    /// The same tiles in cells that have grown by these factors. If it `mirrors`, x is negated besides.
    pub fn scaled(&self, factors: Vec2, mirrors: bool) -> Result<Self, Error> {
        let mut scaled = Self::new(self.columns, self.rows, self.cell_size.scaled(factors))?;
        let is_mirrored = self.is_mirrored() != mirrors;
        if is_mirrored {
            scaled.step.x = -scaled.step.x;
            scaled.cells_per_unit.x = -scaled.cells_per_unit.x;
        }
        let redefine = |(number, old): &(u16, Definition)| {
            Ok((*number, Definition::new(old.tile.scaled(factors), scaled.cell_size, is_mirrored)?))
        };
        scaled.definitions = Arc::new(self.definitions.iter().map(redefine).collect::<Result<_, Error>>()?);
        scaled.chunks.clone_from(&self.chunks);
        scaled.measure_all_tiles();
        // Rounding can make a tile fill its cell.
        for &(number, _) in self.definitions() {
            if scaled.flags_of(number) != self.flags_of(number) {
                scaled.refresh_bits(number);
            }
        }
        Ok(scaled)
    }

    #[inline]
    pub fn is_mirrored(&self) -> bool {
        self.step.x < 0.0
    }

    /// A cell, measured from its corner.
    #[inline]
    pub fn cell(&self) -> Rect {
        Rect::spanning(Vec2::ZERO, self.step.narrow())
    }

    #[inline]
    pub fn holds(&self, [column, row]: [u32; 2]) -> bool {
        (column < self.columns) & (row < self.rows)
    }

    #[inline]
    pub fn whole(&self) -> Block {
        Block { first: [0, 0], last: [self.columns - 1, self.rows - 1] }
    }

    /// The number by which hits name a cell.
    #[inline]
    pub fn part_of(&self, [column, row]: [u32; 2]) -> u32 {
        row * self.columns + column
    }

    #[inline]
    pub fn cell_of(&self, part: u32) -> Option<[u32; 2]> {
        Some([part % self.columns, part / self.columns]).filter(|&cell| self.holds(cell))
    }

    /// The exact corner of a cell. Every coordinate of a tile is rounded once from this, so neighbours share their edge.
    #[inline]
    pub fn corner(&self, [column, row]: [u32; 2]) -> DVec2 {
        DVec2::new(f64::from(column) * self.step.x, f64::from(row) * self.step.y)
    }

    /// A vector in the grid's own coordinates, measured in cells.
    #[inline]
    pub fn count(&self, vector: DVec2) -> DVec2 {
        DVec2::new(vector.x * self.cells_per_unit.x, vector.y * self.cells_per_unit.y)
    }

    #[inline]
    pub fn rect(&self, block: Block) -> Rect {
        Rect::spanning(self.corner(block.first).round(), self.corner(block.last.each(|last| last + 1)).round())
    }

    /// Holds the tiles of a block, but for the rounding of round ones.
    pub fn reach_of(&self, block: Block) -> Rect {
        let [first, last] = [self.corner(block.first), self.corner(block.last)];
        let min = first.min(last) + self.reach.min().to_f64();
        Rect::ordered(min.round(), (first.max(last) + self.reach.max().to_f64()).round())
    }

    #[inline]
    fn chunk_index(&self, word: u32, row: u32) -> usize {
        (row / CHUNK * self.chunks_per_row + word) as usize
    }

    /// The bits of a row, from column `word * CHUNK` on. Both must be in the grid.
    #[inline]
    pub fn bits(&self, word: u32, row: u32) -> Bits {
        let chunk = self.chunks[self.chunk_index(word, row)].as_ref();
        chunk.map_or_else(Bits::default, |chunk| chunk.bits(row))
    }

    /// The bits of the chunk that holds a cell, which may lie outside the grid.
    #[inline]
    pub fn chunk_bits(&self, cell: [u32; 2]) -> ChunkBits<'_> {
        chunk_at(&self.chunks, self.chunks_per_row, cell).map_or(ChunkBits::blank(), Chunk::all_bits)
    }

    /// Like `bits`, for the cells that are present and do not lie between four full ones.
    pub fn exposed_bits(&self, word: u32, row: u32) -> u64 {
        let full_at = |word: u32, row: u32| {
            if word < self.chunks_per_row && row < self.rows { self.bits(word, row).full } else { 0 }
        };
        let Bits { present, full } = self.bits(word, row);
        if full == 0 {
            return present;
        }
        let before = full << 1 | full_at(word.wrapping_sub(1), row) >> (CHUNK - 1);
        let after = full >> 1 | full_at(word + 1, row) << (CHUNK - 1);
        present & !(full & before & after & full_at(word, row.wrapping_sub(1)) & full_at(word, row + 1))
    }

    /// A cell's chunk, unless that has never been written.
    #[inline]
    pub fn chunk(&self, [column, row]: [u32; 2]) -> Option<&Arc<Chunk>> {
        self.chunks[self.chunk_index(column / CHUNK, row)].as_ref()
    }

    /// For a cell that is in the grid.
    #[inline]
    pub fn tile(&self, cell: [u32; 2]) -> u16 {
        self.chunk(cell).map_or(0, |chunk| chunk.tile(cell))
    }

    /// For a cell that is in the grid.
    pub fn set(&mut self, cell: [u32; 2], tile: u16) {
        if self.set_in_place(cell, tile).is_none() {
            let flags = self.flags_of(tile);
            let index = self.chunk_index(cell[0] / CHUNK, cell[1]);
            Arc::make_mut(self.chunks[index].get_or_insert_with(|| Arc::new(Chunk::blank()))).set(cell, tile, flags);
        }
    }

    /// The same for cells that nobody else can see. `None` if the chunk would have to be made or copied, and otherwise
    /// whether the cell's bits have changed.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn set_in_place(&self, cell: [u32; 2], tile: u16) -> Option<bool> {
        if_sole_owner(self.chunk(cell)?).map(|chunk| chunk.set(cell, tile, self.flags_of(tile)))
    }

    /// Replaces the chunk that holds a cell. Its bits must be those of this grid's tiles.
    #[cfg(feature = "serde")]
    pub fn set_chunk(&mut self, [column, row]: [u32; 2], chunk: Option<Arc<Chunk>>) {
        let index = self.chunk_index(column / CHUNK, row);
        self.chunks[index] = chunk;
    }

    pub fn definitions(&self) -> &[(u16, Definition)] {
        &self.definitions
    }

    #[inline]
    pub fn definition(&self, tile: u16) -> Option<&Definition> {
        let place = self.definitions.binary_search_by_key(&tile, |&(number, _)| number).ok()?;
        Some(&self.definitions[place].1)
    }

    /// Whether a tile is present, and whether it is full.
    #[inline]
    pub fn flags_of(&self, tile: u16) -> [bool; 2] {
        self.definition(tile).map_or([tile != 0; 2], |it| [!it.leaves.is_empty(), it.is_full])
    }

    pub fn define(&mut self, number: u16, tile: Tile) -> Result<(), Error> {
        if number == 0 {
            return Err(Error::OutOfRange("tile", "at least 1, since tile 0 is always empty"));
        }
        let definition = Definition::new(tile, self.cell_size, self.is_mirrored())?;
        let flags_before = self.flags_of(number);
        let definitions = Arc::make_mut(&mut self.definitions);
        match definitions.binary_search_by_key(&number, |&(number, _)| number) {
            Ok(place) => {
                definitions[place].1 = definition;
                self.measure_all_tiles();
            }
            Err(place) => {
                definitions.insert(place, (number, definition));
                self.measure_tiles(place..place + 1);
            }
        }
        if self.flags_of(number) != flags_before {
            self.refresh_bits(number);
        }
        Ok(())
    }

    fn measure_all_tiles(&mut self) {
        self.reach = self.cell();
        (self.has_round_tiles, self.has_one_way_tiles) = (false, false);
        self.measure_tiles(0..self.definitions.len());
    }

    /// Widens the reach and the bounds to hold the definitions at these places.
    fn measure_tiles(&mut self, places: Range<usize>) {
        let definitions = self.definitions[places].iter().map(|(_, definition)| definition);
        self.has_one_way_tiles |= definitions.clone().any(|definition| matches!(definition.role, Role::OneWay(_)));
        for leaf in definitions.flat_map(|definition| &definition.leaves) {
            self.reach = self.reach.union(&leaf.view().bounds());
            self.has_round_tiles |= matches!(leaf, Shape::Circle(_) | Shape::Capsule(_));
        }
        self.is_plain = !self.has_round_tiles && self.reach == self.cell() && !self.is_mirrored();
        self.bounds = self.reach_of(self.whole());
    }

    fn refresh_bits(&mut self, number: u16) {
        let flags = self.flags_of(number);
        for chunk in self.chunks.iter_mut().flatten().filter(|chunk| chunk.tiles().any(|tile| tile == number)) {
            let chunk = Arc::make_mut(chunk);
            let cells = Block { first: [0; 2], last: [CHUNK - 1; 2] }.cells();
            cells.filter(|&cell| chunk.tile(cell) == number).for_each(|cell| _ = chunk.set(cell, number, flags));
        }
    }

    /// Whether the two differ in no more than which tile is where.
    pub fn is_laid_out_like(&self, other: &Self) -> bool {
        (self.columns, self.rows, self.step) == (other.columns, other.rows, other.step)
            && self.definitions == other.definitions
    }

    /// The chunks that two such grids do not share. Between a grid and its clone, those are the ones that have been edited.
    pub fn unshared_chunks(&self, other: &Self) -> Vec<Block> {
        let address = |chunk: &Option<Arc<Chunk>>| chunk.as_ref().map(Arc::as_ptr);
        let unshared = (0..).zip(self.chunks.iter().zip(&other.chunks)).filter(|(_, (a, b))| address(a) != address(b));
        let block = |number: u32| {
            let first = [number % self.chunks_per_row * CHUNK, number / self.chunks_per_row * CHUNK];
            Block { first, last: [(first[0] + CHUNK).min(self.columns) - 1, (first[1] + CHUNK).min(self.rows) - 1] }
        };
        unshared.map(|(number, _)| block(number)).collect()
    }

    /// The tiles of a row.
    pub fn row(&self, row: u32) -> impl Iterator<Item = u16> + Clone {
        (0..self.columns).map(move |column| self.tile([column, row]))
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        let is_blank = |chunk: &Chunk| chunk.tiles().all(|tile| tile == 0);
        let are_equal = |chunks: (&Option<Arc<Chunk>>, &Option<Arc<Chunk>>)| match chunks {
            (Some(a), Some(b)) => Arc::ptr_eq(a, b) || a.tiles().eq(b.tiles()),
            (Some(only), None) | (None, Some(only)) => is_blank(only),
            (None, None) => true,
        };
        self.is_laid_out_like(other) && self.chunks.iter().zip(&other.chunks).all(are_equal)
    }
}
