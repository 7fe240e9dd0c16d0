//! Shapes that are made of other shapes: [`Grid`] and [`Compound`].
//!
//! Both are lists of *parts*, which hits name by number. A part is one or more *leaves*: shapes of the other kinds.
//! Queries and the mover see either only as [`Composite`], which hands out placed leaves.
//!
//! | File | Job |
//! | --- | --- |
//! | `tile` | What a tile number stands for |
//! | `cells`, `chunk` | The tile numbers, in chunks that clones share, with a bit for each cell that holds something |
//! | `grid`, `compound` | The public types |
//! | `composite` | Either of them with a pose |

mod cells;
mod chunk;
mod composite;
mod compound;
mod grid;
mod tile;

pub(crate) use cells::{Block, Cells, check_size};
#[cfg(feature = "serde")]
pub(super) use chunk::Chunk;
pub(crate) use chunk::{Bits, CHUNK, ChunkBits, chunk_at};
pub(crate) use composite::{Composite, Leaf, LeafId, Source};
pub use compound::Compound;
pub use grid::Grid;
pub use tile::Tile;
pub(crate) use tile::{Filling, Role, TileFilter};
