//! Tilesets, and the cells of tile layers.

pub mod cells;
mod choice;
mod placement;
mod tileset;

pub use choice::{Chooser, TileChoice};
pub use tileset::{LabelPool, TileUse, Tileset, Tilesets};
