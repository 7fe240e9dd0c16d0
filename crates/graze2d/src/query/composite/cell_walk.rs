//! The cells of an array that a ray may meet, in the ray's order.
//!
//! It steps from cell to cell in whole numbers, after Amanatides and Woo ("A Fast Voxel Traversal Algorithm"), with the axes
//! mirrored so that the ray runs forwards on both. The side on which the ray passes a cell's far corner says which
//! neighbour is next. Where that is within the margin, both are named. So a ray through a corner is no special case.
//!
//! ```text
//!      +-------+-------+
//!      | aside |       |       Near a corner, the walk looks aside and then steps along the ray's longer axis.
//!      +-------o-------+       So it stays behind a border that the ray runs along, and sees the cells on both sides.
//!      | here  | next  |
//!      +-------+-------+
//! ```

use super::cell_map::{CellMap, FRACTION_BITS, ONE, SURROUNDINGS};
use crate::math::scalar::{greater, lesser};
use crate::math::{Baseline, Few, Quad, Vec2, quad, rarely};
use crate::shape::{CHUNK, ChunkBits};
use core::hint::select_unpredictable;
use fearless_simd::prelude::*;

type Whole = fearless_simd::i32x4<Baseline>;

/// In cells. A ray that starts further outside the array is first cut to it.
const DOORSTEP: f32 = 8.0;

/// The bits of one chunk, which say where a walk stops. A row is taken within the chunk.
pub trait Rows: Copy {
    /// Whether cells that are not full are common. Each step then asks about both kinds, which spares the CPU a second wrong
    /// guess where the walk stops.
    const IS_MIXED: bool;

    /// The cells that hold anything.
    fn taken(self, row: u32) -> u64;

    /// Those of them that one solid rect fills.
    fn full(self, row: u32) -> u64;
}

impl Rows for ChunkBits<'_> {
    const IS_MIXED: bool = false;

    #[inline(always)]
    fn taken(self, row: u32) -> u64 {
        self.present(row)
    }

    #[inline(always)]
    fn full(self, row: u32) -> u64 {
        self.row(row).full
    }
}

/// A cell that holds something.
#[derive(Clone, Copy)]
pub struct Stop<R> {
    pub cell: [u32; 2],
    pub chunk: R,
    /// If the cell is full and the ray surely enters it well between two corners, the axis along which it does.
    pub entry_axis: Option<usize>,
}

/// The column, the row, and the steps that are left, in one word. So one sum takes a step, and one test says whether that has
/// left the chunk or ended the walk.
#[derive(Clone, Copy)]
struct Progress(i64);

impl Progress {
    const FIELD_BITS: u32 = 21;
    const ROW: i64 = 1 << Self::FIELD_BITS;
    const STEP: i64 = Self::ROW * Self::ROW;

    /// Added to the column and the row, which may be a little below zero.
    const BIAS: i64 = CHUNK as i64;

    /// The bits that name the chunk, and the sign.
    const WARNINGS: i64 = ((Self::ROW - CHUNK as i64) * (1 + Self::ROW)) | i64::MIN;

    /// What a step to the next column and one to the next row add, by a bit for each axis on which the ray runs backwards.
    const STEPS: [[i64; 2]; 4] = {
        let [right, left, up, down] =
            [1 - Self::STEP, -1 - Self::STEP, Self::ROW - Self::STEP, -Self::ROW - Self::STEP];
        [[right, up], [left, up], [right, down], [left, down]]
    };

    #[inline(always)]
    fn new([column, row]: [i32; 2], steps: i32) -> Self {
        Self(
            i64::from(steps) * Self::STEP
                + i64::from(row) * Self::ROW
                + i64::from(column)
                + Self::BIAS * (1 + Self::ROW),
        )
    }

    /// One that is before the array wraps around.
    #[inline(always)]
    fn cell(self) -> [u32; 2] {
        [self.0, self.0 >> Self::FIELD_BITS].each(|field| ((field & (Self::ROW - 1)) - Self::BIAS) as u32)
    }

    #[inline(always)]
    fn is_set_in(self, row: impl Fn(u32) -> u64) -> bool {
        row((self.0 >> Self::FIELD_BITS) as u32) >> (self.0 as u32 % CHUNK) & 1 != 0
    }

    #[inline(always)]
    fn is_taken(self, rows: impl Rows) -> bool {
        self.is_set_in(|row| rows.taken(row))
    }

    #[inline(always)]
    fn is_full(self, rows: impl Rows) -> bool {
        self.is_set_in(|row| rows.full(row))
    }
}

/// Why a run of steps has ended.
enum Halt {
    Full,
    Taken,
    NearCorner,
    /// Or the walk is over.
    LeftChunk,
}

/// All that a step needs.
#[derive(Clone)]
struct Stepper {
    progress: Progress,
    /// Negative if the ray passes the far corner so that the next column comes first, and above `doubt` if the next row does.
    side: i64,
    doubt: u64,
    /// What a step to the next column, or row, adds to `progress` and to `side`.
    progress_steps: [i64; 2],
    side_steps: [i64; 2],
}

impl Stepper {
    /// Also says whether the last step was to another column.
    #[inline(always)]
    fn run<R: Rows>(&mut self, rows: R) -> (Halt, bool) {
        let Self { mut progress, mut side, doubt, progress_steps, side_steps, .. } = *self;
        // Counted from the chunk's corner, progress has no warning set until it leaves.
        let corner = progress.0 & Progress::WARNINGS & i64::MAX;
        progress.0 -= corner;
        let mut step = 0;
        let halt = loop {
            if side as u64 <= doubt {
                break Halt::NearCorner;
            }
            step = select_unpredictable(side < 0, progress_steps[0], progress_steps[1]);
            side += select_unpredictable(side < 0, side_steps[0], side_steps[1]);
            progress.0 += step;
            if progress.0 & Progress::WARNINGS != 0 {
                break Halt::LeftChunk;
            }
            if R::IS_MIXED && progress.is_full(rows) {
                break Halt::Full;
            }
            if progress.is_taken(rows) {
                break if !R::IS_MIXED && progress.is_full(rows) { Halt::Full } else { Halt::Taken };
            }
        };
        (self.progress, self.side) = (Progress(progress.0 + corner), side);
        (halt, step & 1 != 0)
    }

    /// The axis of a step that has passed its corner by more than the margin, if it passes the other end of the face too.
    #[inline(always)]
    fn entry_axis(&self, is_across: bool) -> Option<usize> {
        // That end is the cell's near corner, which the ray must pass on the other side.
        let near_side = self.side - self.side_steps[0] - self.side_steps[1];
        let is_between = (near_side as u64 > self.doubt) & ((near_side >= 0) == is_across);
        is_between.then_some(usize::from(!is_across))
    }
}

/// What the walk has done in the cell that it is in.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Arrived,
    Looked,
    LookedAside,
}

#[derive(Clone)]
pub struct CellWalk<'a> {
    map: &'a CellMap,
    /// From offsets to mirrored fixed point.
    scale: Quad,
    stepper: Stepper,
    /// That of the stepper. At the start it is known sooner.
    cell: [u32; 2],
    phase: Phase,
    /// The sum of the mirrored column and row of the last cell. Each step adds one to that sum.
    last_level: i32,
}

impl<'a> CellWalk<'a> {
    /// `None` if the ray is not finite, or starts too far away.
    #[inline(always)]
    pub fn new(map: &'a CellMap, from: Vec2, to: Vec2) -> Option<Self> {
        let ends = quad([from.x, from.y, to.x, to.y]);
        let mut offsets = ends - quad(map.origin);
        let in_cells = offsets * quad(map.scale);
        let room = quad([DOORSTEP, DOORSTEP, SURROUNDINGS, SURROUNDINGS]);
        if !(in_cells.simd_ge(-room) & in_cells.simd_le(quad(map.counts) + room)).all_true() {
            rarely();
            offsets = quad(clipped(map, from, to)?);
        }
        let way = quad([to.x, to.y, to.x, to.y]) - quad([from.x, from.y, from.x, from.y]);
        let scale = (quad(map.scale) * ONE as f32).copysign(way);
        let places: Whole = (offsets * scale).to_int();
        let backwards = way.bitcast::<Whole>() >> 31;

        // It starts a margin early and ends a margin late.
        let margins = Whole::load_array(places.simd, map.walk_margins);
        let lines = (places + margins) >> FRACTION_BITS;
        let [column, row, last_column, last_row] = lines.to_array();
        let [own_column, own_row, ..] = (lines ^ backwards).to_array();
        let direction = way.bitcast::<Whole>().simd_lt(0).to_bitmask() as usize % 4;

        let [across, along, ..] = (places.slide::<2>(places) - places).to_array().each(i64::from);
        let [to_right, to_top, ..] = ((lines << FRACTION_BITS) + ONE - places).to_array().each(i64::from);
        let error = i64::from(map.walk_margins[2]) * (across + along);
        let last_level = last_column + last_row;
        let stepper = Stepper {
            progress: Progress::new([own_column, own_row], last_level - (column + row)),
            side: to_right * along - to_top * across + error,
            doubt: 2 * error as u64,
            progress_steps: Progress::STEPS[direction],
            side_steps: [along << FRACTION_BITS, -across << FRACTION_BITS],
        };
        let cell = [own_column as u32, own_row as u32];
        Some(Self { map, scale, stepper, cell, phase: Phase::Arrived, last_level })
    }

    /// The cell that it is in.
    #[inline(always)]
    pub fn cell(&self) -> [u32; 2] {
        self.cell
    }

    /// Whether it may yet take more than so many steps.
    #[inline(always)]
    pub fn is_longer_than(&self, steps: i32) -> bool {
        self.stepper.progress.0 >= i64::from(steps + 1) * Progress::STEP
    }

    /// The next cell that holds something. `chunk_of` gives the bits for any cell, also outside the array.
    #[inline(always)]
    pub fn next<R: Rows>(&mut self, chunk_of: impl Fn([u32; 2]) -> R) -> Option<Stop<R>> {
        // After a step into another chunk, whether that was to another column.
        let mut crossing = None;
        loop {
            let chunk = chunk_of(self.cell);
            if self.phase == Phase::Arrived {
                self.phase = Phase::Looked;
                if self.stepper.progress.is_taken(chunk) {
                    let crossing = crossing.filter(|_| self.stepper.progress.is_full(chunk));
                    let entry_axis = crossing.and_then(|is_across| self.stepper.entry_axis(is_across));
                    return Some(Stop { cell: self.cell, chunk, entry_axis });
                }
            }
            let (halt, is_across) = self.stepper.run(chunk);
            self.cell = self.stepper.progress.cell();
            match halt {
                Halt::Full => {
                    return Some(Stop { cell: self.cell, chunk, entry_axis: self.stepper.entry_axis(is_across) });
                }
                Halt::Taken => return Some(Stop { cell: self.cell, chunk, entry_axis: None }),
                Halt::LeftChunk => (self.phase, crossing) = (Phase::Arrived, Some(is_across)),
                Halt::NearCorner => {
                    crossing = None;
                    if let Some(aside) = self.pass_corner()
                        && aside.is_taken(chunk_of(aside.cell()))
                    {
                        return Some(Stop { cell: aside.cell(), chunk: chunk_of(aside.cell()), entry_axis: None });
                    }
                }
            }
            if self.stepper.progress.0 < 0
                || has_left_array(self.map, self.cell, self.stepper.progress_steps[0], self.stepper.progress_steps[1])
            {
                return None;
            }
        }
    }

    /// The first call at a corner returns the cell aside, if the walk goes on. The second takes the step.
    #[inline(always)]
    fn pass_corner(&mut self) -> Option<Progress> {
        let Stepper { progress, side, progress_steps, side_steps, .. } = &mut self.stepper;
        let [onwards, aside] =
            longer_axis_first((progress_steps[0], side_steps[0]), (progress_steps[1], side_steps[1]));
        if self.phase == Phase::Looked {
            self.phase = Phase::LookedAside;
            return Some(Progress(progress.0 + aside.0)).filter(|aside| aside.0 >= 0);
        }
        self.phase = Phase::Arrived;
        progress.0 += onwards.0;
        *side += onwards.1;
        self.cell = progress.cell();
        None
    }

    /// Ends the ray at a point on it in the array, such as that of a hit. Whatever could tie with that is still found.
    #[inline(always)]
    pub fn end_at(&mut self, Vec2 { x, y }: Vec2) {
        let places = (quad([x, y, x, y]) - quad(self.map.origin)) * self.scale + self.map.margin * ONE as f32;
        let [column, row, ..] = (places.to_int::<Whole>() >> FRACTION_BITS).to_array();
        let level = (column + row).min(self.last_level);
        self.stepper.progress.0 -= i64::from(self.last_level - level) * Progress::STEP;
        self.last_level = level;
    }
}

/// Whether a walk with these steps to the next column and row has gone past the array. Few get as far as to ask.
#[inline(never)]
fn has_left_array(map: &CellMap, cell: [u32; 2], column_step: i64, row_step: i64) -> bool {
    let is_past = |axis: usize, step: i64| match step + Progress::STEP < 0 {
        true => cell[axis].cast_signed() < 0,
        false => cell[axis].cast_signed() as f32 >= map.counts[axis],
    };
    is_past(0, column_step) | is_past(1, row_step)
}

/// Of the steps to the next column and the next row, each as what it adds to `progress` and to `side`. Out of line, or it would
/// be worked out for every ray.
#[cold]
#[inline(never)]
fn longer_axis_first(column: (i64, i64), row: (i64, i64)) -> [(i64, i64); 2] {
    if column.1 > -row.1 { [row, column] } else { [column, row] }
}

/// The offsets from the origin of the ends of the part of a ray that is near the array. If there is none, they are a point
/// outside it.
#[inline(never)]
fn clipped(map: &CellMap, from: Vec2, to: Vec2) -> Option<[f32; 4]> {
    /// The times of hits on a longer ray are too small to be told apart well: 2⁻⁶⁰.
    const MIN_SHARE: f64 = 1.0 / (1u64 << 60) as f64;
    let start = from.to_f64() - Vec2::new(map.origin[0], map.origin[1]).to_f64();
    let way = to.to_f64() - from.to_f64();
    let [mut entry, mut exit] = [0.0, 1.0];
    for (axis, start, way) in [(0, start.x, way.x), (1, start.y, way.y)] {
        let [scale, count] = [f64::from(map.scale[axis]), f64::from(map.counts[axis])];
        let [start, way] = [start * scale, way * scale];
        let is_near = (start - 0.5 * count).abs() <= 0.5 * count + f64::from(SURROUNDINGS);
        if !(is_near && way.abs() * MIN_SHARE < 1.0) {
            return None;
        }
        // A cell's room on each side is more than the margin. On an axis without motion the times are infinite.
        let times = [(-1.0 - start) / way, (count + 1.0 - start) / way];
        entry = greater(lesser(times[0], times[1]), entry);
        exit = lesser(greater(times[0], times[1]), exit);
    }
    let outside = [-2.0 / map.scale[0], -2.0 / map.scale[1]];
    let [first, last] =
        if entry <= exit { [entry, exit].each(|time| (start + way * time).narrow().to_array()) } else { [outside; 2] };
    Some([first[0], first[1], last[0], last[1]])
}
