//! A short cut between few boxes and many: the few go into a grid, and each of the many looks at one cell.
//!
//! A box of the few is entered in every cell where the low corner of a box of usual size could lie and still reach
//! it. Larger boxes, and those in an overfull cell, are set aside for the general search.

use super::columns::Columns;
use super::entry::{Axis, Input, StripEntry};
use super::output::{Hits, Output};
use super::sample::Sample;
use crate::broad::lanes::{Boxes8, Quantizer, sample_position, scratch, vectorized};
use crate::math::Few;
use crate::math::simd::dispatch;
use crate::shape::Rect;
use alloc::vec::Vec;
use core::ops::RangeInclusive;
use fearless_simd::{Level, i32x8, prelude::*};

/// Sizes are compared in 16ths of a cell. Whole numbers of those are exact, where a sum of coordinates rounds.
const FINE_BITS: u32 = 4;
/// The most cells on an axis, which keeps fine steps within a `Quantizer`'s range.
const MAX_CELLS: f64 = 65_536.0;
/// A cell with more entries takes longer than the general search.
const OVERFULL: u32 = 48;
/// Boxes looked up at a time, so that the lists about them stay in the first-level cache.
const RUN: usize = 512;

/// The cells along one axis.
#[derive(Clone, Copy)]
struct GridAxis {
    cells: u32,
    fine: Quantizer,
    /// The most fine steps from the low to the high end of a usual box.
    usual: u32,
}

impl Default for GridAxis {
    fn default() -> Self {
        Self { cells: 1, fine: Quantizer::new(0.0, 1.0, 1), usual: 0 }
    }
}

impl GridAxis {
    /// The cells where a usual box that reaches `low..=high` can begin.
    fn cells_reaching(self, low: f32, high: f32) -> RangeInclusive<u32> {
        self.fine.cell(low).saturating_sub(self.usual) >> FINE_BITS..=self.fine.cell(high) >> FINE_BITS
    }
}

#[derive(Default)]
pub struct LookupGrid {
    grid_axes: [GridAxis; 2],
    /// Cell `c` owns `starts[c]..starts[c + 1]` of the columns. One more cell, empty, stands for "unusual".
    starts: Vec<u32>,
    sample: Sample,
    few: Vec<StripEntry>,
    order: Vec<u32>,
    columns: Columns,
}

impl LookupGrid {
    /// Enters `few`, with `flag` in their ids. Returns false if a grid would not pay.
    pub fn build(&mut self, level: Level, few: &[Rect], flag: u32, many: &[Rect]) -> bool {
        // Building costs several times more for each of the few than a look-up saves for each of the many.
        if many.len() < (8 * few.len()).max(RUN) {
            return false;
        }
        self.grid_axes = grid_axes(&mut self.sample, few, many);
        let [x, y] = self.grid_axes;
        let cells_of = |rect: &Rect| {
            let [min_x, min_y, max_x, max_y] = *rect.lanes();
            (x.cells_reaching(min_x, max_x), y.cells_reaching(min_y, max_y))
        };
        let starts = scratch(&mut self.starts, (x.cells * y.cells) as usize + 2);
        let mut total = 0;
        starts.fill(0);
        for (columns, rows) in few.iter().map(cells_of) {
            for row in rows {
                let cells =
                    &mut starts[(row * x.cells + columns.start()) as usize..=(row * x.cells + columns.end()) as usize];
                cells.iter_mut().for_each(|count| *count += 1);
                total += cells.len();
            }
            if total > many.len() {
                return false;
            }
        }
        let mut end = 0;
        for start in &mut *starts {
            end += *start;
            *start = end;
        }
        let order = scratch(&mut self.order, total);
        for (position, (columns, rows)) in few.iter().map(cells_of).enumerate() {
            for row in rows {
                for start in
                    &mut starts[(row * x.cells + columns.start()) as usize..=(row * x.cells + columns.end()) as usize]
                {
                    *start -= 1;
                    order[*start as usize] = position as u32;
                }
            }
        }
        self.few.clear();
        self.few.extend(few.iter().zip(flag..).map(|(rect, id)| StripEntry { corners: *rect.lanes(), id }));
        self.columns.fill(level, &self.few, order, Axis::X);
        true
    }

    /// Writes the pairs of `many`, whose ids rise from `first_id`, and appends to `aside` the ids of those that
    /// the grid cannot answer for.
    pub fn look_up(&self, level: Level, many: &[Rect], first_id: u32, out: &mut Output, aside: &mut Vec<u32>) {
        let mut cells = [0; RUN];
        let mut busy = [0; RUN];
        dispatch!(level, simd => {
            for (rects, first_id) in many.chunks(RUN).zip((first_id..).step_by(RUN)) {
                vectorized!(simd, self.find_cells(simd, rects, &mut cells));
                let live = self.list_busy(&cells[..rects.len()], &mut busy);
                let run = LookupRun { rects, first_id, cells: &cells };
                vectorized!(simd, self.test(simd, run, &busy[..live], out, aside));
            }
        });
    }

    fn unusual(&self) -> u32 {
        self.grid_axes[0].cells * self.grid_axes[1].cells
    }

    #[inline(always)]
    fn find_cells<S: Simd>(&self, simd: S, rects: &[Rect], cells: &mut [u32; RUN]) {
        let ((groups, tail), [x, y]) = (rects.as_chunks::<8>(), self.grid_axes);
        let mut last = [Rect::default(); 8];
        last[..tail.len()].copy_from_slice(tail);
        for (group, cells) in groups.iter().chain([&last]).zip(cells.as_chunks_mut().0) {
            let boxes = Boxes8::transpose(simd, group.each_ref().map(Rect::lanes));
            let column = x.fine.cells(boxes.min_x);
            let row = y.fine.cells(boxes.min_y);
            let wide = (x.fine.cells(boxes.max_x) - column).bitcast::<i32x8<S>>().simd_gt(x.usual as i32);
            let tall = (y.fine.cells(boxes.max_y) - row).bitcast::<i32x8<S>>().simd_gt(y.usual as i32);
            let cell = (row >> FINE_BITS) * x.cells + (column >> FINE_BITS);
            (wide | tall).select(self.unusual().simd_into(simd), cell).store_array(cells);
        }
    }

    /// Lists the boxes that are unusual or whose cell is not empty, and returns how many.
    #[inline(never)]
    fn list_busy(&self, cells: &[u32], busy: &mut [u32; RUN]) -> usize {
        let starts = &self.starts[..];
        let unusual = self.unusual();
        let mut live = 0;
        for (position, &cell) in cells.iter().enumerate() {
            busy[live % RUN] = position as u32;
            live += usize::from((starts[cell as usize + 1] != starts[cell as usize]) | (cell == unusual));
        }
        live
    }

    #[inline(always)]
    fn test<S: Simd>(&self, simd: S, run: LookupRun, busy: &[u32], out: &mut Output, aside: &mut Vec<u32>) {
        let starts = &self.starts[..];
        let targets = self.columns.view();
        let mut hits = [Hits::default(); RUN];
        let mut found = 0;
        for &position in busy {
            let id = run.first_id + position;
            let cell = run.cells[position as usize % RUN] as usize;
            let end = starts[cell + 1];
            let mut at = starts[cell];
            if !(1..=OVERFULL).contains(&(end - at)) {
                aside.push(id);
                continue;
            }
            let corners = *run.rects[position as usize].lanes();
            while at < end {
                let in_cell = ((1u64 << (end - at)) - 1) as u8;
                let bits = targets.boxes(simd, at as usize).intersects(corners).to_bitmask() as u8 & in_cell;
                hits[found % RUN] = Hits { id, at, bits };
                found += usize::from(bits != 0);
                at += 8;
                if found == RUN {
                    out.write(simd.level(), &hits, targets.id);
                    found = 0;
                }
            }
        }
        out.write(simd.level(), &hits[..found], targets.id);
    }
}

#[derive(Clone, Copy)]
struct LookupRun<'a> {
    rects: &'a [Rect],
    first_id: u32,
    cells: &'a [u32; RUN],
}

/// Cells over the bulk of `few`, about the size of a grown box of them, as far as their number allows.
fn grid_axes(sample: &mut Sample, few: &[Rect], many: &[Rect]) -> [GridAxis; 2] {
    sample.take(Input { left: few, right: &[] });
    let axes = [Axis::X, Axis::Y].each(|axis| (sample.spread(axis), usual_size(many, axis)));
    let wanted = axes.each(|(spread, usual)| (spread.extent / (spread.size + usual)).clamp(1.0, MAX_CELLS));
    let allowed = (16 * few.len()).min(many.len() / 4) as f64;
    let shrink = libm::sqrt(allowed / (wanted[0] * wanted[1])).min(1.0);
    [0, 1].each(|axis| {
        let (spread, usual) = axes[axis];
        let cells = (wanted[axis] * shrink).clamp(1.0, allowed) as u32;
        let steps = cells << FINE_BITS;
        let usual = (usual / spread.extent * f64::from(steps)).min(steps.into()) as u32 + 1;
        GridAxis { cells, fine: Quantizer::new(spread.low as f32, spread.extent, steps as usize), usual }
    })
}

/// A quarter more than the second largest of a sample, so that one huge box does not count as usual.
fn usual_size(rects: &[Rect], axis: Axis) -> f64 {
    let mut largest = 0.0f64;
    let mut second = 0.0f64;
    for corners in (0..32).map(|k| rects[sample_position(k, rects.len())].lanes()) {
        let size = f64::from(corners[axis as usize + 2]) - f64::from(corners[axis as usize]);
        (largest, second) = (largest.max(size), second.max(largest.min(size)));
    }
    1.25 * second
}
