//! Queries in which a shape is a grid or a compound. Each asks the ordinary queries about *leaves*, the shapes that those
//! are made of, and combines the answers.
//!
//! | File | Job |
//! | --- | --- |
//! | `search` | The leaves in an area, along a path or nearest first. It is all that the queries and the mover know of either kind |
//! | `cells` | The same searches among the cells of a grid, a word of bits at a time |
//! | `blocks` | A large block of full cells around one of them |
//! | `relation`, `gap`, `sweep`, `contact` | One query each |
//! | `cell_map`, `cell_walk` | The cells of an upright array that a box may meet, and those that a ray may |
//! | `shortcuts` | Quick answers to rays and small shapes in a plain grid |
//! | `seams` | Points and segments that lie between two tiles, and so inside the grid |
//! | `covering` | The cells that a shape covers, for editing, and the smoothed normal |

mod blocks;
mod cell_map;
mod cell_walk;
mod cells;
mod contact;
mod covering;
mod gap;
mod relation;
mod seams;
mod search;
mod shortcuts;
mod sweep;

pub use cell_map::CellMap;
pub use cell_walk::{CellWalk, Rows, Stop};
pub use cells::mask;
pub use contact::contact;
pub use gap::gap;
pub use relation::{overlapped_parts, relation};
pub use search::{Grain, Scope, Sieve};
pub use shortcuts::{PlainGrid, words_of_small};
pub use sweep::sweep;
