//! Turns projects made in the [LDtk](https://ldtk.io) editor into collision bodies for [`graze2d`].
//!
//! ```no_run
//! use graze2d_ldtk::{Loader, Rules};
//!
//! let rules = Rules::new().layer("Collisions").sensor("class=ladder");
//! let world = Loader::with_rules(rules).level("Cave").load("assets/game.ldtk")?.into_world();
//! # Ok::<(), graze2d_ldtk::Error>(())
//! ```
//!
//! Coordinates are the editor's pixels, with y pointing down. `docs/ldtk.md` has the details and the limits.
#![forbid(unsafe_code)]

mod build;
mod cells;
mod definitions;
mod fields;
mod files;
mod layout;
mod loader;
mod schema;

pub use graze2d_level::{Error, Layer, Level, Map, MapBody, Properties, Property, Rules, Source};
pub use loader::{Loader, load};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/ldtk.md")]
struct Manual;
