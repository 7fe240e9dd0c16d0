//! Shapes that are made of other shapes: [`Grid`] and [`Compound`].
//!
//! Both are lists of *parts*, which hits name by number. A part is one or more *leaves*: shapes of the other kinds.
//! Queries and the mover see either only as [`Parts`], which hands out placed leaves.
//!
//! | File | Job |
//! | --- | --- |
//! | `tile` | What a tile number stands for |
//! | `cells`, `chunk` | The tile numbers, in chunks that clones share, with a bit for each cell that holds something |
//! | `grid`, `compound` | The public types |
//! | `parts` | Either of them with a pose |

mod cells;
mod chunk;
mod compound;
mod grid;
mod parts;
mod tile;

pub(crate) use cells::{Block, Cells, check_size};
pub(crate) use chunk::{Bits, CHUNK, ChunkBits, chunk_at};
pub use compound::Compound;
pub use grid::Grid;
pub(crate) use parts::{Leaf, LeafId, Parts, Source};
pub use tile::Tile;
pub(crate) use tile::{Filling, Role};
