//! Questions about two shapes.
//!
//! `convex` answers each once, for a core plus a radius, and `concave` asks it about the edges of an outline.
//! `parts` asks both about the leaves of a grid or a compound.
//! `pair` is the one place that picks between them and swaps arguments; `fast` answers the commonest cases first.
//!
//! ```text
//! collide --> fast --unsure--> pair --> form --> convex
//!              ^                |           \--> concave --> convex, edge by edge
//!              +---- parts <----+
//!           leaf by leaf
//! ```
//!
//! That loop is the only one: a leaf is a shape like any other, so `parts` starts again at the top for each.
//!
//! A contact among many pieces is the nearest point outside all their Minkowski differences. `region` and `curve` describe
//! those, and `nearest_exit` and `walk` search them.

mod answers;
mod clip;
mod collide;
pub(crate) mod concave;
pub(crate) mod convex;
pub(crate) mod curve;
mod fast;
pub(crate) mod form;
mod grid;
mod nearest_exit;
mod pair;
pub(crate) mod parts;
pub(crate) mod region;
pub(crate) mod walk;

pub use answers::{Contact, Hit, Relation};
pub use collide::Collide;
pub(crate) use fast::{RoundedBox, RoundedBoxes, ray_at_circle, ray_through_face, unplaced};
