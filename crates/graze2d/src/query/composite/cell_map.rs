//! Where an upright array of cells lies, and which of them a box may meet. A grid has such an array, and so has a world.
//!
//! Answers err on the wide side, by a *margin*, and exact tests follow.

use crate::math::scalar::greater;
use crate::math::{Baseline, OUTWARDS, Quad, Vec2, quad};
use crate::shape::{Block, Rect};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x4, i32x8};

/// The margin, as a share of the largest coordinate. Measuring a point in cells loses up to 4 ulps, with the rounding of
/// the cells' own edges, and clipping a ray 2 more. Another 16 are for ties, as in the searches of a tree.
const ROUNDING: f32 = 22.0 * f32::EPSILON;

/// In cells. It is added to the margin for the fixed point of a walk, and is four steps of that.
const MIN_MARGIN: f32 = 1.0 / 4096.0;

/// In cells. A walk needs the margins of a cell's two sides to stay apart.
const MAX_MARGIN: f32 = 0.25;

/// Cells are no smaller than this, and coordinates no larger than its reciprocal, so nothing overflows: 2⁻¹⁰⁰.
const MIN_SIZE: f32 = 1.0 / (1u128 << 100) as f32;

/// In cells. The margin holds for all that is this near to the array.
pub(super) const SURROUNDINGS: f32 = 128.0;

/// A walk measures places in cells, with this many bits after the point. A map spans under 2¹⁷ cells, by its margin.
pub(super) const FRACTION_BITS: u32 = 14;
pub(super) const ONE: i32 = 1 << FRACTION_BITS;

/// Where an array of cells lies.
#[derive(Clone, Copy)]
pub struct CellMap {
    /// The low corner of the first cell. Like the next two, it has x and y twice.
    pub(super) origin: [f32; 4],
    /// Cells to a unit of length.
    pub(super) scale: [f32; 4],
    /// The number of columns and of rows.
    pub(super) counts: [f32; 4],
    /// In cells.
    pub(super) margin: f32,
    /// The same in the fixed point of a walk: before its start, twice, and after its end, twice.
    pub(super) walk_margins: [i32; 4],
    /// The part of the margin that is for rounding.
    rounding: f32,
}

impl CellMap {
    /// `None` if the cells are too small for their coordinates.
    #[inline(always)]
    pub fn new(origin: Vec2, cell_size: Vec2, counts: [u32; 2]) -> Option<Self> {
        let [columns, rows] = [counts[0] as i32 as f32, counts[1] as i32 as f32];
        let scale = Vec2::new(1.0 / cell_size.x, 1.0 / cell_size.y);
        let extent = greater((columns + SURROUNDINGS) * cell_size.x, (rows + SURROUNDINGS) * cell_size.y);
        let magnitude = origin.magnitude() + extent + f32::MIN_POSITIVE;
        let margin = MIN_MARGIN + ROUNDING * (magnitude * greater(scale.x, scale.y));
        let is_in_range = (magnitude < 1.0 / MIN_SIZE) & (greater(scale.x, scale.y) < 1.0 / MIN_SIZE);
        (is_in_range & (margin < MAX_MARGIN)).then_some(Self {
            origin: [origin.x, origin.y, origin.x, origin.y],
            scale: [scale.x, scale.y, scale.x, scale.y],
            counts: [columns, rows, columns, rows],
            margin,
            walk_margins: walk_margins(margin),
            rounding: margin,
        })
    }

    /// Allows for contents whose sides are off those of their cells by a small share of a cell, either way. The margin
    /// grows by twice that, for two neighbours.
    pub fn set_overhang(&mut self, overhang: f32) {
        self.margin = self.rounding + 2.0 * overhang;
        self.walk_margins = walk_margins(self.margin);
    }

    /// The cells that a box may meet.
    #[inline(always)]
    pub fn cells_under(&self, bounds: &Rect) -> Option<Block> {
        let sides = (quad(*bounds.lanes()) - quad(self.origin)) * quad(self.scale);
        let widened = (sides + quad(OUTWARDS) * self.margin).max(quad([0.0, 0.0, -1.0, -1.0]));
        let [left, low, right, high] = whole(widened.min(quad(self.counts) - quad([0.0, 0.0, 1.0, 1.0])));
        ((left <= right) & (low <= high))
            .then_some(Block { first: [left as u32, low as u32], last: [right as u32, high as u32] })
    }

    /// The same for eight boxes, on one axis: the first cell and the last. The first is the later if there is none.
    #[inline(always)]
    pub fn spans<S: Simd>(&self, axis: usize, low: f32x8<S>, high: f32x8<S>) -> [i32x8<S>; 2] {
        let first = ((low - self.origin[axis]) * self.scale[axis] - self.margin).max(0.0).min(self.counts[axis]);
        let last = ((high - self.origin[axis]) * self.scale[axis] + self.margin).max(-1.0).min(self.counts[axis] - 1.0);
        [first.to_int(), last.to_int()]
    }
}

#[inline(always)]
fn walk_margins(margin: f32) -> [i32; 4] {
    whole(quad(OUTWARDS) * (margin * ONE as f32))
}

/// Rounds towards zero.
#[inline(always)]
fn whole(numbers: Quad) -> [i32; 4] {
    numbers.to_int::<i32x4<Baseline>>().to_array()
}
