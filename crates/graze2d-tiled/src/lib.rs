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
//! Each body has a [`Source`]:
//!
//! ```
//! let text = r#"<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
//!   <objectgroup name="Things">
//!     <object id="7" name="gate" type="door" x="16" y="0" width="16" height="32">
//!       <properties><property name="locked" type="bool" value="true"/></properties>
//!     </object>
//!   </objectgroup>
//! </map>"#;
//! let map = graze2d_tiled::Loader::new().load_with("level.tmx", |_| Ok(text.into()))?;
//! let source = &map.bodies[0].source;
//! assert_eq!((source.layer().name(), source.name(), source.class()), ("Things", "gate", "door"));
//! assert_eq!(source.id(), Some(7));
//! assert_eq!(source.property("locked").and_then(|value| value.as_bool()), Some(true));
//! assert_eq!(source.to_string(), "gate 7");
//! # Ok::<(), graze2d_tiled::Error>(())
//! ```
//!
//! Coordinates are the editor's pixels, with y pointing down. `docs/tiled.md` has the rules and the limits.
#![forbid(unsafe_code)]

mod build;
mod document;
mod files;
mod geometry;
mod layers;
mod layout;
mod limits;
mod loader;
mod object;
mod parts;
mod property;
mod tile_layer;
mod tiles;

pub use graze2d_level::{Error, Layer, Map, MapBody, Properties, Property, Rules, Source};
pub use loader::{Loader, load};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tiled.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/levels.md")]
struct Choosing;
