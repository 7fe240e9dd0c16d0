//! Shortcuts for the commonest questions to the commonest grid: one that is not turned, and whose tiles keep to their cells.
//!
//! Like the filters of `fast`, each either gives the exact answer or leaves the question to the general search.

use super::cell_map::CellMap;
use super::cell_walk::{CellWalk, Stop};
use super::cells::mask;
use crate::math::{Vec2, duo, duo_of, quad};
use crate::query::{Collide, Hit, Relation, fast};
use crate::shape::{Block, CHUNK, Cells, Composite, Rect, View};
use fearless_simd::prelude::*;

/// A box over more rows than this is left to the general search.
const MAX_ROWS: u32 = 8;

/// The one or two words that each row of a block lies in, with a bit for each of its columns there. `None` unless it is small.
pub fn words_of_small(Block { first, last }: Block) -> Option<impl Iterator<Item = (u32, u64)>> {
    let columns = move |word: u32| mask(first[0].max(word * CHUNK), last[0].min(word * CHUNK + (CHUNK - 1)));
    let is_small = (last[0] - first[0] < CHUNK) & (last[1] - first[1] < MAX_ROWS);
    is_small.then(|| (first[0] / CHUNK..last[0] / CHUNK + 1).map(move |word| (word, columns(word))))
}

/// Such a grid.
#[derive(Clone, Copy)]
pub struct PlainGrid<'a> {
    pub cells: &'a Cells,
    pub position: Vec2,
}

impl<'a> PlainGrid<'a> {
    /// The grid, and where its cells lie.
    pub fn of(composite: &Composite<'a>) -> Option<(Self, CellMap)> {
        let cells = composite.cells().filter(|cells| cells.is_plain && composite.pose.rotation().is_identity())?;
        let position = composite.pose.position();
        let map = CellMap::new(position, cells.cell_size, [cells.columns, cells.rows])?;
        Some((Self { cells, position }, map))
    }

    pub fn cell_count(&self) -> usize {
        self.cells.columns as usize * self.cells.rows as usize
    }

    /// A cell, placed. Nothing overflows in a grid that has a map.
    #[inline]
    pub fn rect(&self, [column, row]: [u32; 2]) -> Rect {
        let [size, first] = [duo(self.cells.cell_size), duo_of([column.into(), row.into()])];
        let Vec2 { x, y } = self.position;
        Rect::from_lanes(((first * size).narrow((first + 1.0) * size) + quad([x, y, x, y])).to_array())
    }

    /// For a shape that is not composite, which may meet the cells of a small block: if it is clear of them, or overlaps a full one.
    #[inline]
    pub fn relation(&self, shape: View, block: Block) -> Option<Relation> {
        self.overlaps(block, |cell| match fast::relation(shape, View::Rect(cell)) {
            Relation::Touching => None,
            relation => Some(relation == Relation::Overlapping),
        })
        .map(|overlaps| if overlaps { Relation::Overlapping } else { Relation::Apart })
    }

    /// The same by a `test` of single cells, which says that they overlap, or are apart, or neither.
    #[inline]
    pub fn overlaps(&self, block: Block, test: impl Fn(&Rect) -> Option<bool>) -> Option<bool> {
        let mut is_clear = true;
        for (word, columns) in words_of_small(block)? {
            for row in block.first[1]..block.last[1] + 1 {
                let bits = self.cells.bits(word, row);
                is_clear &= bits.present & !bits.full & columns == 0;
                let mut rest = bits.full & columns;
                while rest != 0 {
                    match test(&self.rect([word * CHUNK + rest.trailing_zeros(), row])) {
                        Some(true) => return Some(true),
                        answer => is_clear &= answer.is_some(),
                    }
                    rest &= rest - 1;
                }
            }
        }
        is_clear.then_some(false)
    }

    /// For a ray that meets nothing, or first meets a full cell between the ends of a face.
    #[inline]
    pub fn raycast(&self, map: &CellMap, from: Vec2, to: Vec2) -> Option<Option<Hit>> {
        let mut walk = CellWalk::new(map, from, to)?;
        while let Some(Stop { cell, entry_axis, .. }) = walk.next(|cell| self.cells.chunk_bits(cell)) {
            if let Some(axis) = entry_axis
                && let corners = *self.rect(cell).lanes()
                && let Some(hit) = fast::ray_through_face(axis, &[corners[axis], corners[axis + 2]], from, to)
            {
                return Some(Some(Hit { part: self.cells.part_of(cell), ..hit }));
            }
            if let Some(hit) = self.raycast_cell(cell, from, to)? {
                return Some(Some(hit));
            }
        }
        Some(None)
    }

    /// The same for one cell that holds something, if the ray has missed all that a walk names before it.
    ///
    /// Neighbours share their edges exactly, so a cell that comes later can be met at the same time only at a corner, and
    /// never earlier.
    pub fn raycast_cell(&self, cell: [u32; 2], from: Vec2, to: Vec2) -> Option<Option<Hit>> {
        let rect = self.is_full(cell).then(|| self.rect(cell))?;
        let Some(hit) = rect.raycast(from, to) else {
            return Some(None);
        };
        let part = self.cells.part_of(cell);
        ((hit.time > 0.0) & !is_corner(hit.point, &rect)).then_some(Some(Hit { part, ..hit }))
    }

    #[inline]
    fn is_full(&self, [column, row]: [u32; 2]) -> bool {
        self.cells.bits(column / CHUNK, row).full >> (column % CHUNK) & 1 != 0
    }
}

#[inline]
fn is_corner(point: Vec2, rect: &Rect) -> bool {
    ((point.x == rect.min().x) | (point.x == rect.max().x)) & ((point.y == rect.min().y) | (point.y == rect.max().y))
}
