//! What [`graze2d`]'s readers of levels share: the [`Rules`] that say what collides, the [`Map`] that they give, and
//! the [`Source`] that leads from a body back to the editor.
//!
//! `graze2d-tiled` and `graze2d-ldtk` export all of it, so a game need not name this crate.
#![forbid(unsafe_code)]

mod error;
#[doc(hidden)]
pub mod geometry;
mod map;
mod property;
#[doc(hidden)]
pub mod reading;
mod rules;
mod selector;
mod source;

pub use error::Error;
pub use map::{Level, Map, MapBody};
pub use property::{Properties, Property};
pub use rules::Rules;
pub use source::{Layer, Source};
