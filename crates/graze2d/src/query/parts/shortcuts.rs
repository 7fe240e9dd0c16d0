//! Shortcuts for the commonest questions to the commonest grid: one that is not turned, and whose tiles keep to their cells.
//!
//! Like the filters of `fast`, each either gives the exact answer or leaves the question to the general search.

use super::cells::mask;
use crate::exact::delta;
use crate::math::scalar::{greater, lesser};
use crate::math::{DVec2, Vec2};
use crate::query::convex::Goal;
use crate::query::{Hit, Relation, fast};
use crate::shape::{Block, CHUNK, Cells, Parts, Rect, View};

/// A ray's column is followed in fixed point, with this many bits after the point.
const FRACTION_BITS: u32 = 24;
const ONE: f64 = (1u32 << FRACTION_BITS) as f64;

/// In cells. It keeps the fixed point in range: 2²⁰ for each of 2¹⁶ rows, times `ONE`.
const FURTHEST: f64 = (1u32 << 20) as f64;

/// A box over more rows than this is left to the general search.
const MOST_ROWS: i32 = 8;

/// Such a grid.
#[derive(Clone, Copy)]
pub struct PlainGrid<'a> {
    parts: &'a Parts<'a>,
    cells: &'a Cells,
    /// In cells: more than rounding has moved any edge. It is below 1.
    slack: DVec2,
}

impl<'a> PlainGrid<'a> {
    #[inline(always)]
    pub fn of(parts: &'a Parts<'a>) -> Option<Self> {
        let cells = parts.cells().filter(|cells| !cells.has_overhangs && parts.pose.rotation().is_identity())?;
        let slack = f64::from(parts.slack(&cells.bounds));
        let in_cells = cells.count(DVec2::new(slack, slack));
        let is_in_range = slack < f64::from(f32::MAX * f32::EPSILON);
        (is_in_range & (greater(in_cells.x, in_cells.y) < 1.0)).then_some(Self { parts, cells, slack: in_cells })
    }

    /// A point of the world, measured in cells.
    #[inline(always)]
    fn locate(&self, point: Vec2) -> DVec2 {
        self.cells.count(point.to_f64() - self.parts.pose.position().to_f64())
    }

    /// The first and the last cell on each axis that a box, in cells, may meet. The first is later if there is none.
    #[inline(always)]
    fn cells_under(&self, low: DVec2, high: DVec2) -> [[i32; 2]; 2] {
        // Conversion rounds towards zero, so 1 is added to make it round down from -1 on.
        let index = |at: f64, count: u32| (lesser(greater(at, -1.0), count.into()) + 1.0) as i32 - 1;
        let span =
            |low: f64, high: f64, count: u32| [index(low, count).max(0), index(high, count).min(count as i32 - 1)];
        let [low, high] = [low - self.slack, high + self.slack];
        [span(low.x, high.x, self.cells.columns), span(low.y, high.y, self.cells.rows)]
    }

    /// For a small shape without parts that is in the open, or overlaps a full cell.
    #[inline(always)]
    pub fn relation(&self, shape: View) -> Option<Relation> {
        let bounds = shape.loose_bounds();
        let [[left, right], [top, bottom]] = self.cells_under(self.locate(bounds.min()), self.locate(bounds.max()));
        if (left > right) | (top > bottom) {
            return Some(Relation::Apart);
        } else if ((left ^ right) >= CHUNK as i32) | (bottom - top >= MOST_ROWS) {
            return None;
        }
        let word = left as u32 / CHUNK;
        let columns = mask(left as u32, right as u32);
        let mut is_clear = true;
        for row in top as u32..=bottom as u32 {
            let bits = self.cells.bits(word, row);
            is_clear &= bits.present & !bits.full & columns == 0;
            let mut rest = bits.full & columns;
            while rest != 0 {
                let cell = [word * CHUNK + rest.trailing_zeros(), row];
                match fast::relation(shape, View::Rect(&self.parts.shifted_rect(self.cells, Block::at(cell)))) {
                    Relation::Overlapping => return Some(Relation::Overlapping),
                    relation => is_clear &= relation == Relation::Apart,
                }
                rest &= rest - 1;
            }
        }
        is_clear.then_some(Relation::Apart)
    }

    /// For a finite ray that meets nothing, or first meets a full cell between the ends of a face.
    ///
    /// Rows are taken in the ray's order, and so are the cells of each. Neighbours share their edges exactly, so a cell
    /// that comes later can be met at the same time only at a corner, and never earlier.
    #[inline(always)]
    pub fn raycast(&self, from: Vec2, to: Vec2) -> Option<Option<Hit>> {
        let [start, end] = [self.locate(from), self.locate(to)];
        let [[left, right], [top, bottom]] = self.cells_under(start.min(end), start.max(end));
        if (left > right) | (top > bottom) {
            return Some(None);
        } else if start.magnitude() > FURTHEST {
            return None;
        }
        let way = end - start;
        let (mut row, row_step) = if way.y >= 0.0 { (top, 1) } else { (bottom, -1) };
        // The columns that the ray crosses in a row. A ray that is nearly level is taken to span all in every row.
        let slope = way.x / way.y.abs();
        let is_level = slope.is_nan() | (slope.abs() > FURTHEST);
        let slope = if is_level { 0.0 } else { slope };
        let rows_before = (f64::from(row) + f64::from(u8::from(row_step < 0)) - start.y) * f64::from(row_step);
        let entry = start.x + slope * rows_before;
        if entry.abs() > FURTHEST * 4.0 {
            return None;
        }
        // Rounding the slope to fixed point loses less than one unit in each row.
        let margin = self.slack.x + self.slack.y * slope.abs() + f64::from(bottom - top + 3) / ONE;
        let margin = if is_level { 2.0 * FURTHEST } else { margin };
        let fixed = |value: f64| (value * ONE) as i64;
        let mut low = fixed(entry + lesser(slope, 0.0) - margin);
        let width = fixed(slope.abs() + 2.0 * margin);
        let column_step = fixed(slope);
        for _ in top..bottom + 1 {
            let first = (low >> FRACTION_BITS).max(left.into());
            let last = ((low + width) >> FRACTION_BITS).min(right.into());
            if first <= last
                && let [first, last] = [first as u32, last as u32]
                && ((first ^ last) >= CHUNK
                    || self.cells.bits(first / CHUNK, row as u32).present & mask(first, last) != 0)
                && let Some(hit) = self.raycast_row(row as u32, [first, last], from, to)?
            {
                return Some(Some(hit));
            }
            low += column_step;
            row += row_step;
        }
        Some(None)
    }

    #[inline(always)]
    fn raycast_row(&self, row: u32, mut span: [u32; 2], from: Vec2, to: Vec2) -> Option<Option<Hit>> {
        let from_left = to.x >= from.x;
        while let Some((column, is_full)) = self.cells.first_present(row, span, from_left) {
            let rect = is_full.then(|| self.parts.shifted_rect(self.cells, Block::at([column, row])))?;
            if let Some(hit) = fast::sweep(View::Point(&from), delta(from, to), View::Rect(&rect), Goal::Touch) {
                let part = self.cells.part_of([column, row]);
                return ((hit.time > 0.0) & !is_corner(hit.point, &rect)).then_some(Some(Hit { part, ..hit }));
            } else if column == span[usize::from(from_left)] {
                break;
            }
            span = if from_left { [column + 1, span[1]] } else { [span[0], column - 1] };
        }
        Some(None)
    }
}

#[inline(always)]
fn is_corner(point: Vec2, rect: &Rect) -> bool {
    ((point.x == rect.min().x) | (point.x == rect.max().x)) & ((point.y == rect.min().y) | (point.y == rect.max().y))
}
