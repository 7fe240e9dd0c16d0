//! What the layers for C, Python and JavaScript share, so that each only converts values. It is no part of the API, and changes
//! without notice.
//!
//! | Module | Job |
//! | --- | --- |
//! | `options` | Bodies, movers and tiles from plain fields, in place of Rust's builders |
//! | [`angles`] | Rotations in degrees, which read back as they were given |
//! | `search` | The world's queries, with any number of bodies left out and a callback that may be absent |
//! | [`bodies`] | Calls on one body that take more than one call of the library |
//! | [`bulk`] | Calls on arrays of bodies or boxes |
//! | `saving` | Bytes and pictures |
//! | `levels` | One call for both editors' files |
#![forbid(unsafe_code)]

pub mod angles;
pub mod bodies;
pub mod bulk;
#[cfg(feature = "levels")]
pub mod levels;
mod options;
mod saving;
mod search;

pub use options::{BodyOptions, MoverOptions, TileOptions};
pub use saving::{from_bytes, to_bytes, to_svg};
pub use search::{FilterOptions, Search};

/// Why a change is refused while a query or a move is under way.
pub const CHANGED_IN_CALLBACK: &str =
    "a callback cannot change the world that called it: note the change, and make it afterwards";
