//! A grid or a compound with a pose. `shape::leaves` places its leaves.

use super::{Block, CHUNK, Cells, Compound, Grid, Role, TileFilter};
use crate::math::scalar::greater;
use crate::math::{Pose, Vec2};
use crate::shape::ring::Placement;
use crate::shape::{Rect, Shape, View};

#[derive(Clone, Copy, Debug)]
pub struct Composite<'a> {
    pub source: Source<'a>,
    /// For a grid, it takes the place of the grid's own.
    pub pose: Pose,
    pub tiles: TileFilter,
}

#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    Grid(&'a Grid),
    Compound(&'a Compound),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LeafId {
    /// The number by which hits name it.
    pub part: u32,
    /// Its index in the compound or the tile; or the size of a block of full cells that starts at `part`.
    pub index: u32,
}

/// A placed leaf.
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    pub id: LeafId,
    pub role: Role,
    pub shape: View<'a>,
}

/// Marks the index of a block. Below it are two fields for its sides, less one. A block lies in one chunk.
const BLOCK: u32 = 1 << 31;
const SIDE_BITS: u32 = CHUNK.ilog2();

impl LeafId {
    #[inline]
    pub fn of_block(cells: &Cells, Block { first, last }: Block) -> Self {
        let size = (last[0] - first[0]) << SIDE_BITS | (last[1] - first[1]);
        Self { part: cells.part_of(first), index: if size == 0 { 0 } else { BLOCK | size } }
    }

    /// Whether it stands for several cells.
    #[inline]
    pub fn is_block(self) -> bool {
        self.index & BLOCK != 0
    }

    /// The cells that it stands for, unless they are not all in the grid.
    pub fn block(self, cells: &Cells) -> Option<Block> {
        let first = cells.cell_of(self.part)?;
        let size = if self.is_block() { self.index & !BLOCK } else { 0 };
        let last = [first[0] + (size >> SIDE_BITS) % CHUNK, first[1] + size % CHUNK];
        cells.holds(last).then_some(Block { first, last })
    }
}

impl<'a> Composite<'a> {
    #[inline]
    pub fn cells(&self) -> Option<&'a Cells> {
        match self.source {
            Source::Grid(grid) => Some(&grid.cells),
            Source::Compound(_) => None,
        }
    }

    #[inline]
    pub fn is_grid(&self) -> bool {
        self.cells().is_some()
    }

    pub fn to_shape(self) -> Shape {
        match self.source {
            Source::Grid(grid) => grid.with_pose(self.pose).into(),
            Source::Compound(compound) if self.pose == Pose::IDENTITY => compound.clone().into(),
            Source::Compound(compound) => compound.placed_by(self.pose).into(),
        }
    }

    /// Holds it all, before the pose is applied.
    #[inline]
    pub fn local_bounds(&self) -> Rect {
        match self.source {
            Source::Grid(grid) => grid.cells.bounds,
            Source::Compound(compound) => compound.stored_bounds(),
        }
    }

    /// Holds every point of a rect, once placed.
    #[inline]
    pub fn cover(&self, rect: &Rect) -> Rect {
        Placement { pose: self.pose, push: Vec2::ZERO }.cover(rect)
    }

    /// Holds every leaf that lies in a rect, once placed. A round one may stick out of `cover`, as its centre is rounded.
    #[inline]
    pub fn loose_cover(&self, rect: &Rect) -> Rect {
        match self.source {
            Source::Grid(grid) if !grid.cells.has_round_tiles => self.cover(rect),
            Source::Compound(_) if self.pose == Pose::IDENTITY => *rect,
            _ => self.cover(rect).grown(self.slack(rect)),
        }
    }

    /// More than rounding moves a point of a rect as it is placed. That is by half an ulp in its cell, and by half an
    /// ulp of a coordinate that is at most √2 times as large plus the position; a rotation is off by an ulp too.
    #[inline]
    pub fn slack(&self, rect: &Rect) -> f32 {
        greater(rect.magnitude(), self.pose.position().magnitude()) * (6.0 * f32::EPSILON) + f32::MIN_POSITIVE
    }

    #[inline]
    pub fn loose_bounds(&self) -> Rect {
        self.loose_cover(&self.local_bounds())
    }

    /// Of the cells that a leaf stands for, the one that is nearest to a point.
    pub fn nearest_cell(&self, id: LeafId, point: Vec2) -> Option<u32> {
        let cells = self.cells()?;
        let Block { first, last } = id.block(cells)?;
        let at = cells.count(self.pose.rotation().turn_back(point.to_f64() - self.pose.position().to_f64()));
        Some(cells.part_of([(at.x as u32).clamp(first[0], last[0]), (at.y as u32).clamp(first[1], last[1])]))
    }
}

impl Grid {
    #[inline]
    pub(crate) fn composite(&self) -> Composite<'_> {
        Composite { source: Source::Grid(self), pose: self.pose(), tiles: TileFilter::ALL }
    }
}

impl Compound {
    #[inline]
    pub(crate) fn composite(&self) -> Composite<'_> {
        Composite { source: Source::Compound(self), pose: Pose::IDENTITY, tiles: TileFilter::ALL }
    }
}
