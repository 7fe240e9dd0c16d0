//! Tilesets, and the cells of tile layers.

mod cells;
mod layer;
mod merge;
mod placement;
mod tileset;

pub use layer::TileLayer;
pub use tileset::{LabelPool, TileUse, Tileset, Tilesets};
