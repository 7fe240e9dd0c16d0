//! Searches among the cells of a grid.
//!
//! An area of the world becomes a *window*: a box, measured in cells, that holds the first corner of every cell whose tile
//! could reach the area. It has room for rounding, so the exact tests that follow miss nothing.

use super::search::{Grain, Scope};
use crate::math::scalar::{greater, lesser};
use crate::math::{DVec2, Few};
use crate::query::regions::NOISE;
use crate::shape::{Block, CHUNK, Cells, Composite, DRect, Leaf, Rect};

/// A block of up to this many cells is searched without asking whether the shape meets it.
const FEW_CELLS: u32 = 64;

/// The bits of a word from one column to another, both taken within their chunk.
#[inline]
pub fn mask(first: u32, last: u32) -> u64 {
    (u64::MAX << (first % CHUNK)) & (u64::MAX >> (CHUNK - 1 - last % CHUNK))
}

/// The whole numbers below `count` from just above `low` to `high`, as the first and the last.
#[inline]
fn whole_numbers(low: f64, high: f64, count: u32) -> Option<[u32; 2]> {
    // Conversion rounds towards zero, and saturates.
    let first = (low + 1.0) as u32;
    let last = (high as u32).min(count - 1);
    ((high >= 0.0) & (first <= last)).then_some([first, last])
}

impl Block {
    fn cell_count(self) -> u32 {
        (self.last[0] - self.first[0] + 1) * (self.last[1] - self.first[1] + 1)
    }

    fn is_in_one_chunk(self) -> bool {
        (self.first[0] ^ self.last[0]) | (self.first[1] ^ self.last[1]) < CHUNK
    }
}

impl Composite<'_> {
    /// `reach` holds what a cell holds, in its own coordinates. `None` near the end of the number range, where placing
    /// saturates, so that any cell could be anywhere.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn window(&self, cells: &Cells, area: DRect, reach: &Rect) -> Option<DRect> {
        let rotation = self.pose.rotation();
        let mut local = area.shifted(-self.pose.position().to_f64());
        if !rotation.is_identity() {
            let half = local.size() * 0.5;
            let diagonals = [half, DVec2::new(half.x, -half.y)].each(|diagonal| rotation.turn_back(diagonal).abs());
            let half = diagonals[0].max(diagonals[1]);
            local = DRect { min: -half, max: half }.shifted(rotation.turn_back(local.center()));
        }
        let slack = self.slack(&self.local_bounds());
        let corners = local.spread(DRect::from(*reach).reversed()).grown(f64::from(slack) + NOISE * area.magnitude());
        let [first, last] = [cells.count(corners.min), cells.count(corners.max)];
        (slack < f32::MAX * f32::EPSILON).then(|| DRect { min: first.min(last), max: first.max(last) })
    }

    /// The cells that could reach an area.
    #[inline]
    pub(super) fn block_near(&self, cells: &Cells, area: DRect, reach: &Rect) -> Option<Block> {
        let Some(DRect { min, max }) = self.window(cells, area, reach) else { return Some(cells.whole()) };
        let [left, right] = whole_numbers(min.x, max.x, cells.columns)?;
        let [top, bottom] = whole_numbers(min.y, max.y, cells.rows)?;
        Some(Block { first: [left, top], last: [right, bottom] })
    }

    #[inline]
    pub(super) fn any_tile(&self, cells: &Cells, scope: &Scope, found: &mut dyn FnMut(&Leaf) -> bool) -> bool {
        self.block_near(cells, scope.area, &cells.reach).is_some_and(|block| self.any_in(cells, block, scope, found))
    }

    /// Halves a block until it lies in one chunk, and is small if the scope has a sieve.
    fn any_in(&self, cells: &Cells, block: Block, scope: &Scope, found: &mut dyn FnMut(&Leaf) -> bool) -> bool {
        let is_in_one_chunk = block.is_in_one_chunk();
        let is_worth_a_test = scope.sieve.is_some() && block.cell_count() > FEW_CELLS;
        if is_in_one_chunk && !is_worth_a_test {
            return self.any_in_chunk(cells, block, scope.grain, found);
        }
        let columns = mask(block.first[0], block.last[0]);
        let is_empty = |row: u32| cells.bits(block.first[0] / CHUNK, row).present & columns == 0;
        if (is_in_one_chunk && (block.first[1]..=block.last[1]).all(is_empty))
            || (is_worth_a_test && !scope.admits(&self.loose_cover(&cells.reach_of(block))))
        {
            return false;
        }
        let halves = if is_in_one_chunk { block.halves() } else { block.halves_by_chunks() };
        halves.into_iter().flatten().any(|half| self.any_in(cells, half, scope, found))
    }

    fn any_in_chunk(&self, cells: &Cells, block: Block, grain: Grain, found: &mut dyn FnMut(&Leaf) -> bool) -> bool {
        let Some(chunk) = cells.chunk(block.first) else { return false };
        let columns = mask(block.first[0], block.last[0]);
        let [left, top] = block.first.each(|first| first - first % CHUNK);
        let last_row = block.last[1] % CHUNK;
        let mut is_found = false;
        // For each row, the cells that a block from an earlier row has taken.
        let mut taken = None::<[u64; CHUNK as usize]>;
        for row in block.first[1] % CHUNK..=last_row {
            let bits = chunk.bits(row);
            let mut rest = bits.present & columns & !taken.as_ref().map_or(0, |taken| taken[row as usize]);
            while rest != 0 && !is_found {
                let column = rest.trailing_zeros();
                let cell = [left + column, top + row];
                let visit = &mut |leaf: &Leaf| is_found = is_found || found(leaf);
                let mut run = 1 << column;
                if bits.full & run == 0 {
                    self.visit_cell(cells, cell, visit);
                } else if grain == Grain::Cells {
                    self.visit_block(cells, Block::at(cell), visit);
                } else {
                    // The whole run of full cells, and as many rows after it as have that run too.
                    let last_column = column + ((rest & bits.full) >> column).trailing_ones() - 1;
                    run = mask(column, last_column);
                    let mut last = row;
                    while last < last_row && chunk.bits(last + 1).full & run == run {
                        last += 1;
                        taken.get_or_insert([0; _])[last as usize] |= run;
                    }
                    self.visit_block(cells, Block { first: cell, last: [left + last_column, top + last] }, visit);
                }
                rest &= !run;
            }
        }
        is_found
    }

    /// Goes through the rows in the order in which the window reaches them, and through the part of each that it sweeps.
    pub(super) fn tiles_along(
        &self,
        cells: &Cells,
        start: DRect,
        motion: DVec2,
        mut latest: f64,
        visit: &mut dyn FnMut(&Leaf) -> f64,
    ) {
        let everywhere =
            DRect { min: DVec2::new(-1.0, -1.0), max: DVec2::new(cells.columns.into(), cells.rows.into()) };
        let (window, speed) = match self.window(cells, start, &cells.reach) {
            Some(window) => (window, cells.count(self.pose.rotation().turn_back(motion))),
            None => (everywhere, DVec2::ZERO),
        };
        let swept = window.swept(speed * latest);
        let Some([top, bottom]) = whole_numbers(swept.min.y, swept.max.y, cells.rows) else { return };
        let is_rising = speed.y >= 0.0;
        let [leading, trailing] = if is_rising { [window.max.y, window.min.y] } else { [window.min.y, window.max.y] };
        // Infinite for a level motion. The times of its rows are then infinite or NaN, and are cut to 0 and `latest`.
        let time_per_row = 1.0 / (speed.y + 0.0);
        for step in 0..=bottom - top {
            let row = if is_rising { top + step } else { bottom - step };
            let enter = ((f64::from(row) - leading) * time_per_row).max(0.0);
            if enter > latest {
                break;
            }
            let leave = ((f64::from(row) - trailing) * time_per_row).min(latest);
            let [early, late] = [speed.x * enter, speed.x * leave];
            let span =
                whole_numbers(window.min.x + lesser(early, late), window.max.x + greater(early, late), cells.columns);
            let Some(mut span) = span else { continue };
            while let Some((column, is_full)) = cells.first_present(row, span, speed.x >= 0.0) {
                let reached = window.swept(speed * latest);
                if f64::from(column) > reached.max.x || f64::from(column) < reached.min.x {
                    break;
                }
                let visit = &mut |leaf: &Leaf| latest = visit(leaf);
                if is_full {
                    self.visit_block(cells, Block::at([column, row]), visit);
                } else {
                    self.visit_cell(cells, [column, row], visit);
                }
                span = match span {
                    [_, last] if speed.x >= 0.0 && column < last => [column + 1, last],
                    [first, _] if speed.x < 0.0 && column > first => [first, column - 1],
                    _ => break,
                };
            }
        }
    }

    /// Searches a block for the tile of least cost, the cheaper half first.
    pub(super) fn least_tile(
        &self,
        search: &CellSearch,
        block: Block,
        best: &mut f64,
        visit: &mut dyn FnMut(&Leaf) -> f64,
    ) {
        let CellSearch { cells, bits, bound } = *search;
        let is_in_one_chunk = block.is_in_one_chunk();
        let columns = mask(block.first[0], block.last[0]);
        let is_blank = |row: u32| bits(cells, block.first[0] / CHUNK, row) & columns == 0;
        if is_in_one_chunk && (cells.chunk(block.first).is_none() || (block.first[1]..=block.last[1]).all(is_blank)) {
            return;
        }
        let Some(halves) = (if is_in_one_chunk { block.halves() } else { block.halves_by_chunks() }) else {
            return self.visit_cell(cells, block.first, &mut |leaf| *best = visit(leaf));
        };
        let mut halves = halves.each(|half| (self.least_cost(&cells.reach_of(half), bound), half));
        if halves[1].0 < halves[0].0 {
            halves.swap(0, 1);
        }
        for (cost, half) in halves {
            if cost <= *best && cost < f64::INFINITY {
                self.least_tile(search, half, best, visit);
            }
        }
    }
}

/// A search for the tile of least cost.
#[derive(Clone, Copy)]
pub(super) struct CellSearch<'a> {
    pub cells: &'a Cells,
    /// The cells of a word and a row that are looked at.
    pub bits: fn(&Cells, u32, u32) -> u64,
    /// The least that a tile in a box can cost.
    pub bound: &'a dyn Fn(&Rect) -> f64,
}

impl Cells {
    /// The first column in a span of a row that holds something, from the left or the right, and whether it is full.
    pub(super) fn first_present(
        &self,
        row: u32,
        [mut first, mut last]: [u32; 2],
        from_left: bool,
    ) -> Option<(u32, bool)> {
        loop {
            let word = if from_left { first } else { last } / CHUNK;
            let [start, end] = [word * CHUNK, word * CHUNK + (CHUNK - 1)];
            let bits = self.bits(word, row);
            let present = bits.present & mask(first.max(start), last.min(end));
            if present != 0 {
                let bit = if from_left { present.trailing_zeros() } else { present.ilog2() };
                return Some((start + bit, bits.full >> bit & 1 == 1));
            } else if (first >= start) & (last <= end) {
                return None;
            }
            [first, last] = if from_left { [end + 1, last] } else { [first, start - 1] };
        }
    }
}
