//! Turns maps drawn in the [Tiled](https://www.mapeditor.org) editor into collision bodies for [`graze2d`].
//!
//! ```no_run
//! let map = graze2d_tiled::Loader::new().solid("Walls").load("assets/level.tmx")?;
//! for warning in &map.warnings {
//!     eprintln!("{warning}");
//! }
//! let world = map.into_world();
//! # Ok::<(), graze2d_tiled::Error>(())
//! ```
//!
//! Coordinates are the editor's pixels, with y pointing down. `docs/tiled.md` has the rules and the limits.
#![forbid(unsafe_code)]

mod build;
mod document;
mod error;
mod files;
mod geometry;
mod grid;
mod limits;
mod loader;
mod map;
mod object;
mod outline;
mod property;
mod source;
mod text;
mod tiles;

pub use error::Error;
pub use loader::{Loader, load};
pub use map::{Map, MapBody};
pub use property::{Properties, Property};
pub use source::{Layer, Source};
// Not part of the API: the `graze` command reads scene files in the same manner.
#[doc(hidden)]
pub use {document::explain_json_error, text::decode_text};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tiled.md")]
struct Manual;
