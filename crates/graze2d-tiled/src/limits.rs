//! What one map may ask for. Each limit is checked before the memory or time that it guards is spent.
//! `docs/tiled.md` lists them for users.

pub use graze2d_level::reading::limits::{BYTES, FILES, SIDE};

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
/// Tiles in a tileset: an image of 16,384 × 16,384 pixels cut into tiles of 8 × 8.
pub const TILE_COUNT: i64 = 1 << 22;
/// The history that a zstd stream may ask the decoder to keep, which is that of compression level 20.
pub const ZSTD_WINDOW: u64 = 32 << 20;
/// Pairs of edges in all self-crossing polygons: one polygon of 10,000 vertices, or a hundred of 1,000.
pub const TANGLED_EDGE_PAIRS: u64 = 50_000_000;
/// Places where polygons cross or touch themselves.
pub const CROSSINGS: u64 = 20_000;
/// Warnings that are kept.
pub const WARNINGS: usize = 100;
