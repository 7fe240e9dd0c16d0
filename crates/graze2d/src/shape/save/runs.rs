//! The tiles of a grid as *runs*: each a tile, and for how many cells it goes on in reading order.
//!
//! A few runs can stand for millions of cells. So both directions go by whole chunks where they can, and loading makes each
//! different chunk only once.

use crate::shape::terrain::{CHUNK, Cells, Chunk};
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

pub type Run = (u16, u32);

/// The runs of one chunk, with whether each tile is present and full.
type Pattern = Vec<((u16, [bool; 2]), u16)>;

/// The chunks that have been loaded.
#[derive(Default)]
pub struct LoadedChunks(BTreeMap<Pattern, Arc<Chunk>>);

/// Adds to the last run, or starts a new one.
fn extend<T: PartialEq, N: core::ops::AddAssign>(runs: &mut Vec<(T, N)>, tile: T, len: N) {
    match runs.last_mut() {
        Some((last, last_len)) if *last == tile => *last_len += len,
        _ => runs.push((tile, len)),
    }
}

pub fn runs_of(cells: &Cells) -> Vec<Run> {
    let mut runs = Vec::new();
    for top in (0..cells.rows).step_by(CHUNK as usize) {
        let spans = spans_of_band(cells, top);
        for row in top..cells.rows.min(top + CHUNK) {
            let mut left = 0;
            for &(tile, len) in &spans {
                match tile {
                    Some(tile) => extend(&mut runs, tile, len),
                    None => (left..left + len).for_each(|column| extend(&mut runs, cells.tile([column, row]), 1)),
                }
                left += len;
            }
        }
    }
    runs
}

/// Cuts a row of chunks into spans of columns. Each has its tile, if it has only one.
fn spans_of_band(cells: &Cells, top: u32) -> Vec<(Option<u16>, u32)> {
    let mut spans = Vec::new();
    let mut last = (None, Some(0));
    for left in (0..cells.columns).step_by(CHUNK as usize) {
        let chunk = cells.chunk([left, top]);
        if chunk.map(Arc::as_ptr) != last.0 {
            last = (chunk.map(Arc::as_ptr), chunk.map_or(Some(0), |chunk| chunk.only_tile()));
        }
        extend(&mut spans, last.1, CHUNK.min(cells.columns - left));
    }
    spans
}

impl LoadedChunks {
    /// Fills an empty grid, whose tiles are defined. The runs must be as long in all as it has cells.
    pub fn fill(&mut self, cells: &mut Cells, runs: &[Run]) {
        let mut row_start = Cursor { runs, used: 0 };
        let mut pattern = Pattern::new();
        for top in (0..cells.rows).step_by(CHUNK as usize) {
            let next_row = |_| {
                let start = row_start;
                row_start.take(cells.columns, |_, _| ());
                start
            };
            let mut rows: Vec<_> = (top..cells.rows.min(top + CHUNK)).map(next_row).collect();
            let mut left = 0;
            while left < cells.columns {
                // Chunks are alike for as long as no run ends.
                let room = cells.columns - left;
                let alike = rows.iter().map(Cursor::rest_of_run).fold(room, u32::min) / CHUNK;
                let width = room.min(CHUNK);
                pattern.clear();
                for row in &mut rows {
                    row.take(width, |tile, len| extend(&mut pattern, (tile, cells.flags_of(tile)), len as u16));
                    row.take(CHUNK * alike.saturating_sub(1), |_, _| ());
                    if width < CHUNK {
                        extend(&mut pattern, (0, [false; 2]), (CHUNK - width) as u16);
                    }
                }
                let chunk = self.chunk_for(&pattern);
                for _ in 0..alike.max(1) {
                    cells.set_chunk([left, top], chunk.clone());
                    left += CHUNK;
                }
            }
        }
    }

    /// `None` for one that is blank.
    fn chunk_for(&mut self, pattern: &Pattern) -> Option<Arc<Chunk>> {
        if let [((0, _), _)] = pattern[..] {
            return None;
        } else if let Some(chunk) = self.0.get(pattern) {
            return Some(chunk.clone());
        }
        let chunk = Arc::new(Chunk::blank());
        let tiles = pattern.iter().flat_map(|&(tile, len)| core::iter::repeat_n(tile, len.into()));
        for ((tile, flags), index) in tiles.zip(0..) {
            chunk.set([index % CHUNK, index / CHUNK], tile, flags);
        }
        self.0.insert(pattern.clone(), chunk.clone());
        Some(chunk)
    }
}

/// A place among the runs.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    runs: &'a [Run],
    /// Of the first run.
    used: u32,
}

impl Cursor<'_> {
    fn rest_of_run(&self) -> u32 {
        self.runs.first().map_or(0, |&(_, len)| len - self.used)
    }

    /// Goes on by so many cells, and visits their runs.
    fn take(&mut self, mut count: u32, mut visit: impl FnMut(u16, u32)) {
        while let Some((&(tile, len), later)) = self.runs.split_first().filter(|_| count > 0) {
            let taken = count.min(len - self.used);
            visit(tile, taken);
            count -= taken;
            (self.runs, self.used) = if self.used + taken == len { (later, 0) } else { (self.runs, self.used + taken) };
        }
    }
}
