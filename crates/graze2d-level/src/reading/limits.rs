//! What one level may ask for, in any format. Each limit is checked before the memory or time that it guards is spent.

/// Bytes in a map and all the files that it refers to. 2,000 × 2,000 cells as XML elements take about 80 MB.
pub const BYTES: usize = 128 << 20;
/// Files that a map refers to.
pub const FILES: usize = 10_000;
/// Cells along one side of a map, layer or chunk, and pixels along one of a cell.
pub const SIDE: i64 = 1 << 16;
/// Cells in all chosen layers: sixteen layers of 2,048 × 2,048.
pub const CELLS: u64 = 1 << 26;
/// Cells in all grids, with each side rounded up to the 64 of a chunk: four of the largest.
pub const GRID_CELLS: u64 = 1 << 28;
/// Bodies: two layers of 2,048 × 2,048 with a shape in every cell.
pub const BODIES: u64 = 1 << 23;
/// Vertices in all bodies.
pub const VERTICES: u64 = 1 << 26;
