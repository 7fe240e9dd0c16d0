//! Tilesets, and the cells of tile layers.

mod cells;
mod choice;
mod layer;
mod placement;
mod tileset;

pub use choice::{Chooser, TileChoice};
pub use layer::TileLayer;
pub use tileset::{LabelPool, TileUse, Tileset, Tilesets};
