//! What one map may ask for. Each limit is checked before the memory or time that it guards is spent.
//! `docs/tiled.md` lists them for users.

/// Bytes in a map and all the files that it refers to. 2,000 × 2,000 cells as XML elements take about 80 MB.
pub const BYTES: usize = 128 << 20;
/// Tilesets and templates.
pub const FILES: usize = 10_000;
/// Files in a chain of references. The editor makes four at most: map, template, tileset, template.
pub const REFERENCE_DEPTH: usize = 16;
/// Attributes and outline points in all files, an element counting as three. Each holds 48 bytes or so.
pub const VALUES: usize = 3_000_000;
/// Attributes of one element, which are searched one by one. The format's largest element has about 20.
pub const ATTRIBUTES: usize = 256;
/// Elements inside each other. JSON spends two levels on each, and `serde_json` stops at 128.
pub const NESTING: usize = 48;
/// The size of any number. A coordinate is a product of at most four, which still fits an `f32`.
pub const MAGNITUDE: f64 = 1e9;
/// Cells along one side of a map, layer or chunk.
pub const SIDE: i64 = 1 << 16;
/// Cells in all chosen layers: sixteen layers of 2,048 × 2,048.
pub const CELLS: u64 = 1 << 26;
/// Tiles in a tileset: an image of 16,384 × 16,384 pixels cut into tiles of 8 × 8.
pub const TILE_COUNT: i64 = 1 << 22;
/// Bodies: two layers of 2,048 × 2,048 with a shape in every cell.
pub const BODIES: u64 = 1 << 23;
/// Vertices in all bodies.
pub const VERTICES: u64 = 1 << 26;
/// The history that a zstd stream may ask the decoder to keep, which is that of compression level 20.
pub const ZSTD_WINDOW: u64 = 32 << 20;
/// Pairs of edges in all self-crossing polygons: one polygon of 10,000 vertices, or a hundred of 1,000.
pub const TANGLED_EDGE_PAIRS: u64 = 50_000_000;
/// Places where polygons cross or touch themselves.
pub const CROSSINGS: u64 = 20_000;
/// Warnings that are kept.
pub const WARNINGS: usize = 100;
