//! The cells of the index: a rectangle of chunks, which grows as bodies need it.
//!
//! Chunks are made when first written to, within a budget that keeps memory in proportion to the bodies. Clones share them
//! until one writes.
//!
//! A *tile* is a rect that fills one cell, with the same sides as the other tiles of its column and its row. The table
//! keeps those sides, so a ray can hit a tile without a look at the body. They need follow no formula: a game may have
//! rounded them in any way.

use super::Scenery;
use super::chunk::{Chunk, Filed, MAX_IN_CELL};
use super::disc::Disc;
use super::lattice::{Cover, Lattice};
use crate::broad::tree::{Entry, index_of};
use crate::math::{DVec2, Few, Vec2, rarely};
use crate::query::composite::{CellMap, PlainGrid};
use crate::shape::{Bits, Block, CHUNK, Rect, chunk_at};
use crate::world::storage::key::BOXED;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

/// The most chunks that a table may span, which is as many as the largest grid has.
const MAX_CHUNKS: usize = 16_384;

/// The table may span so many chunks, and then one more for every few bodies. That is at most about 300 bytes a body.
const FREE_CHUNKS: usize = 64;
const BODIES_A_CHUNK: usize = 8;

/// The sides of a column or a row that has had no tile.
const UNKNOWN: [f32; 2] = [f32::INFINITY; 2];

/// A layer is common if one body in so many is on it.
const COMMON: u32 = 8;

static BLANK: Chunk = Chunk::BLANK;

#[derive(Clone)]
pub struct Table {
    /// The cells are counted from the table's own corner, as they are in all that follows.
    pub map: CellMap,
    lattice: Lattice,
    /// The furthest that a filed body sticks out of its cells, or that a tile falls short of its own. In cells.
    overhang: f32,
    /// Where the lattice's cell (0, 0) is. That is at the corner of a chunk.
    zero: [u32; 2],
    /// In chunks.
    size: [u32; 2],
    /// Row by row.
    chunks: Vec<Option<Arc<Chunk>>>,
    /// The low and the high side of the tiles of each column, and of each row.
    sides: [Arc<[[f32; 2]]>; 2],
    /// The layers of all tiles there have been.
    pub tile_layers: u32,
    /// How many filed bodies there are, and how many on each layer.
    count: u32,
    layer_counts: [u32; u32::BITS as usize],
    /// The layers that a fair share of them are on.
    pub common_layers: u32,
}

/// What filing a body needs to know of the level.
#[derive(Clone, Copy)]
pub(super) struct Filing<'a> {
    /// The number of its bodies.
    pub level_size: usize,
    pub grid: Option<&'a PlainGrid<'a>>,
    /// Tells the body's shape, for a disc and for leaving out the cells that it misses. Without it, the body is filed by
    /// its bounds.
    pub shapes: Option<&'a dyn Scenery>,
}

/// The bodies that a cell is to get.
struct CellBodies {
    list: [Filed; MAX_IN_CELL],
    len: usize,
}

impl CellBodies {
    fn of(bodies: impl Iterator<Item = Filed>) -> Self {
        let mut list = [Filed::without_disc(0); _];
        let len = list.iter_mut().zip(bodies).map(|(place, body)| *place = body).count();
        Self { list, len }
    }
}

/// Reading.
impl Table {
    pub(super) fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// The chunk that holds a cell, which may lie outside the table.
    #[inline(always)]
    pub fn chunk(&self, cell: [u32; 2]) -> &Chunk {
        chunk_at(&self.chunks, self.size[0], cell).unwrap_or_else(|| {
            rarely();
            &BLANK
        })
    }

    /// True only if a ray that starts in this cell stays in chunks that nothing was ever put in, such as those of the sky.
    #[inline(always)]
    pub fn is_in_the_void(&self, start: [u32; 2], from: Vec2, to: Vec2) -> bool {
        chunk_at(&self.chunks, self.size[0], start).is_none() && self.is_blank_between(from, to)
    }

    #[cold]
    #[inline(never)]
    fn is_blank_between(&self, from: Vec2, to: Vec2) -> bool {
        /// A walk along a diagonal crosses far fewer chunks than lie around it.
        const MAX_LOOKS: u32 = 64;
        let Some(Block { first, last }) = self.map.cells_under(&Rect::from_corners(from, to)) else { return true };
        let [left, low, right, high] = [first[0], first[1], last[0], last[1]].each(|line| line / CHUNK);
        let row = |row: u32| &self.chunks[(row * self.size[0]) as usize..][left as usize..=right as usize];
        (right - left + 1) * (high - low + 1) <= MAX_LOOKS && (low..high + 1).flat_map(row).all(Option::is_none)
    }

    /// The low and the high side of the tiles in a column, or in a row.
    #[inline(always)]
    pub fn sides(&self, axis: usize, line: u32) -> &[f32; 2] {
        self.sides[axis % 2].get(line as usize).unwrap_or(&UNKNOWN)
    }

    /// Whether the cells of a grid are some of these.
    pub(super) fn has_cells_of(&self, grid: &PlainGrid) -> bool {
        let last = [grid.cells.columns as i32 - 1, grid.cells.rows as i32 - 1];
        self.lattice == Lattice::of_grid(grid) && self.block([[0, 0], last]).is_some()
    }

    pub(super) fn holds(&self, body: Entry) -> bool {
        self.block_of(body).is_some_and(|block| block.cells().any(|cell| self.has_in(cell, body)))
    }

    fn has_in(&self, cell: [u32; 2], body: Entry) -> bool {
        self.chunk(cell).bodies_in(cell).any(|filed| filed.key == body.key)
    }

    /// Whether a change to a body leaves the table as it is, with the body in it.
    pub(super) fn files_alike(&self, before: Entry, after: Entry) -> bool {
        let (Some(old), Some(new)) = (self.lattice.cover(before), self.lattice.cover(after)) else { return false };
        let may_be_tile = old.fills_one_cell() || new.fills_one_cell();
        let is_by_bounds = |cell| self.chunk(cell).others(cell).contains(&Filed::without_disc(after.key));
        (before.key, before.layers, old.corners) == (after.key, after.layers, new.corners)
            && new.overhang <= self.overhang
            && !may_be_tile
            && self.block(new.corners).is_some_and(|block| block.cells().all(is_by_bounds))
    }

    /// The grid's own column and row of a cell, for a table that has its cells. Before its corner they wrap around.
    #[inline(always)]
    pub fn cell_of_grid(&self, [column, row]: [u32; 2]) -> [u32; 2] {
        [column.wrapping_sub(self.zero[0]), row.wrapping_sub(self.zero[1])]
    }

    /// The part of a block that is in the grid, in the grid's own columns and rows.
    #[inline(always)]
    pub fn block_of_grid(&self, Block { first, last }: Block, grid: &PlainGrid) -> Option<Block> {
        let whole = grid.cells.whole();
        let first = [first[0].saturating_sub(self.zero[0]), first[1].saturating_sub(self.zero[1])];
        let last = [last[0].checked_sub(self.zero[0])?, last[1].checked_sub(self.zero[1])?];
        grid.cells
            .holds(first)
            .then_some(Block { first, last: [last[0].min(whole.last[0]), last[1].min(whole.last[1])] })
    }

    /// The bits of the grid, if there is one, in the row and the chunk of a cell.
    #[inline(always)]
    fn bits_of_grid(&self, cell: [u32; 2], grid: Option<&PlainGrid>) -> Bits {
        grid.map_or_else(Bits::default, |grid| grid.cells.chunk_bits(self.cell_of_grid(cell)).row(cell[1]))
    }

    fn block_of(&self, body: Entry) -> Option<Block> {
        self.block(self.lattice.cover(body)?.corners)
    }

    /// The table's block between a first and a last cell of the lattice. `None` unless all of it is in the table.
    fn block(&self, corners: [[i32; 2]; 2]) -> Option<Block> {
        let [first, last] = corners.each(|cell| [0, 1].each(|axis| self.zero[axis].wrapping_add_signed(cell[axis])));
        let is_inside = |cell: [u32; 2]| (cell[0] / CHUNK < self.size[0]) & (cell[1] / CHUNK < self.size[1]);
        (is_inside(first) & is_inside(last)).then_some(Block { first, last })
    }
}

/// Changing.
impl Table {
    /// An empty table of one chunk. `None` if its cells are too small for their coordinates.
    pub(super) fn new(lattice: Lattice) -> Option<Self> {
        Self::spanning(lattice, [0, 0], [1, 1])
    }

    /// An empty table whose cells are those of a grid, and whose tiles are like the grid's.
    pub(super) fn for_grid(grid: &PlainGrid) -> Option<Self> {
        let counts = [grid.cells.columns, grid.cells.rows];
        let mut table = Self::spanning(Lattice::of_grid(grid), [0, 0], counts.each(|count| count.div_ceil(CHUNK)))?;
        for (axis, sides) in table.sides.iter_mut().enumerate() {
            for (sides, line) in Arc::make_mut(sides).iter_mut().zip(0..) {
                let corners = *grid.rect([line; 2]).lanes();
                *sides = [corners[axis], corners[axis + 2]];
            }
        }
        Some(table)
    }

    fn spanning(lattice: Lattice, zero: [u32; 2], size: [u32; 2]) -> Option<Self> {
        let cell_size = lattice.cell_size.to_f64();
        let before = DVec2::new(f64::from(zero[0]) * cell_size.x, f64::from(zero[1]) * cell_size.y);
        let corner = (lattice.origin.to_f64() - before).round();
        Some(Self {
            map: CellMap::new(corner, lattice.cell_size, size.each(|chunks| chunks * CHUNK))?,
            lattice,
            overhang: 0.0,
            zero,
            size,
            chunks: vec![None; (size[0] * size[1]) as usize],
            sides: size.each(|chunks| core::iter::repeat_n(UNKNOWN, (chunks * CHUNK) as usize).collect()),
            tile_layers: 0,
            count: 0,
            layer_counts: [0; _],
            common_layers: 0,
        })
    }

    /// Files a body, unless it does not fit. A table that clones share is copied only if it changes.
    pub(super) fn insert(table: &mut Arc<Self>, body: Entry, filing: Filing) -> bool {
        let Some(cover) = table.lattice.cover(body) else { return false };
        let max_chunks = MAX_CHUNKS.min(FREE_CHUNKS + filing.level_size / BODIES_A_CHUNK);
        if table.block(cover.corners).is_none()
            && let Some(grown) = table.grown(cover.corners, max_chunks)
        {
            *table = Arc::new(grown);
        }
        let has_room = |cell| table.chunk(cell).others(cell).len() < MAX_IN_CELL;
        let Some(block) = table.block(cover.corners).filter(|block| block.cells().all(has_room)) else { return false };
        let table = Arc::make_mut(table);
        table.allow_for(cover.overhang);
        let is_tile = table.take_as_tile(body, cover, block.first);
        // In one row or one column, a shape meets every cell that its bounds do.
        let is_large = block.first[0] < block.last[0] && block.first[1] < block.last[1];
        let traced = filing.shapes.filter(|_| is_large && body.key & BOXED == 0);
        let index = index_of(body.key);
        let disc = filing.shapes.filter(|_| !is_tile).map_or(Disc::EVERYWHERE, |shapes| shapes.disc(index));
        let mut is_filed = false;
        for cell in block.cells() {
            let surroundings = || table.lattice.surroundings(table.cell_of_grid(cell).each(u32::cast_signed));
            if traced.is_none_or(|shapes| shapes.meets(index, &surroundings())) {
                let bodies = CellBodies::of(table.chunk(cell).bodies_in(cell).chain([Filed { key: body.key, disc }]));
                table.set(cell, &bodies, is_tile, filing.grid);
                is_filed = true;
            }
        }
        table.count(body.layers, is_filed.into());
        is_filed
    }

    /// Removes a body that the table `holds`. Another that is left alone in a cell is not marked as a tile, which costs only time.
    pub(super) fn remove(&mut self, body: Entry, grid: Option<&PlainGrid>) {
        for cell in self.block_of(body).into_iter().flat_map(Block::cells) {
            if self.has_in(cell, body) {
                let bodies = CellBodies::of(self.chunk(cell).bodies_in(cell).filter(|filed| filed.key != body.key));
                self.set(cell, &bodies, false, grid);
            }
        }
        self.count(body.layers, -1);
    }

    fn set(&mut self, cell: [u32; 2], bodies: &CellBodies, is_tile: bool, grid: Option<&PlainGrid>) {
        let bits = self.bits_of_grid(cell, grid);
        let chunk = self.chunk_mut(cell);
        chunk.set(cell, &bodies.list[..bodies.len], is_tile);
        chunk.show_grid(cell[1], bits);
    }

    /// Brings a block of the grid's own cells up to date with its tiles, or with there being no grid. A table that clones
    /// share is copied only if it changes.
    #[inline]
    pub(super) fn show_grid(table: &mut Arc<Self>, Block { first, last }: Block, grid: Option<&PlainGrid>) {
        for word in first[0] / CHUNK..last[0] / CHUNK + 1 {
            for row in first[1]..last[1] + 1 {
                let cell = [table.zero[0] + word * CHUNK, table.zero[1] + row];
                let bits = table.bits_of_grid(cell, grid);
                if !table.chunk(cell).shows(row, bits) {
                    Arc::make_mut(table).chunk_mut(cell).show_grid(row, bits);
                }
            }
        }
    }

    fn count(&mut self, layers: u32, change: i32) {
        self.count = self.count.wrapping_add_signed(change);
        self.common_layers = 0;
        for (layer, count) in self.layer_counts.iter_mut().enumerate() {
            *count = count.wrapping_add_signed(change * (layers >> layer & 1) as i32);
            self.common_layers |= u32::from(*count * COMMON > self.count) << layer;
        }
    }

    /// Whether a body is a tile. The first in a column or a row sets its sides.
    fn take_as_tile(&mut self, body: Entry, cover: Cover, cell: [u32; 2]) -> bool {
        if body.key & BOXED == 0 || !cover.fills_one_cell() {
            return false;
        }
        let own = |axis: usize| [body.bounds[axis], body.bounds[axis + 2]];
        if !(0..2).all(|axis| [UNKNOWN, own(axis)].contains(self.sides(axis, cell[axis]))) {
            return false;
        }
        for (axis, line) in cell.into_iter().enumerate() {
            if *self.sides(axis, line) == UNKNOWN {
                Arc::make_mut(&mut self.sides[axis])[line as usize] = own(axis);
            }
        }
        self.allow_for(cover.shortfall);
        self.tile_layers |= body.layers;
        true
    }

    fn allow_for(&mut self, overhang: f32) {
        if overhang > self.overhang {
            self.overhang = overhang;
            self.map.set_overhang(overhang);
        }
    }

    fn chunk_mut(&mut self, [column, row]: [u32; 2]) -> &mut Chunk {
        let chunk = &mut self.chunks[(row / CHUNK * self.size[0] + column / CHUNK) as usize];
        Arc::make_mut(chunk.get_or_insert_with(|| Arc::new(Chunk::BLANK)))
    }

    /// A copy that also spans some of the lattice's cells, unless that would take more than so many chunks.
    #[cold]
    fn grown(&self, [first, last]: [[i32; 2]; 2], max_chunks: usize) -> Option<Self> {
        let chunk_of = |cell: [i32; 2], axis: usize| (cell[axis] + self.zero[axis] as i32).div_euclid(CHUNK as i32);
        let before = [0, 1].each(|axis| chunk_of(first, axis).min(0).unsigned_abs());
        let size = [0, 1].each(|axis| before[axis] + (chunk_of(last, axis) + 1).max(self.size[axis] as i32) as u32);
        if size[0] as usize * size[1] as usize > max_chunks {
            return None;
        }
        let zero = [0, 1].each(|axis| self.zero[axis] + before[axis] * CHUNK);
        let Self { mut map, chunks, sides, .. } = Self::spanning(self.lattice, zero, size)?;
        map.set_overhang(self.overhang);
        let mut grown = Self { map, zero, size, chunks, sides, ..*self };
        for (chunks, row) in self.chunks.chunks(self.size[0] as usize).zip(before[1]..) {
            grown.chunks[(row * size[0] + before[0]) as usize..][..chunks.len()].clone_from_slice(chunks);
        }
        for (axis, sides) in self.sides.iter().enumerate() {
            Arc::make_mut(&mut grown.sides[axis])[(before[axis] * CHUNK) as usize..][..sides.len()]
                .copy_from_slice(sides);
        }
        Some(grown)
    }
}
