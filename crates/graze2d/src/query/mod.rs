//! Questions about two shapes.
//!
//! `convex` answers each once, for a core plus a radius, and `concave` asks it about the edges of an outline.
//! `composite` asks both about the leaves of a grid or a compound.
//! `pair` is the one place that picks between them and swaps arguments; `fast` answers the commonest cases first.
//!
//! ```text
//! collide --> fast --unsure--> pair --> form --> convex
//!              ^                |           \--> concave --> convex, edge by edge
//!              +-- composite <--+
//!           leaf by leaf
//! ```
//!
//! That loop is the only one: a leaf is a shape like any other, so `composite` starts again at the top for each.
//!
//! Unless both shapes are convex, `penetration` makes the contact of an overlap from the way out that `regions` finds. The mover
//! is built on `regions` too. A `gauge` spares all of them the solids that a large shape passes by.

mod answers;
mod clip;
mod collide;
pub(crate) mod composite;
mod concave;
mod convex;
mod fast;
pub(crate) mod gauge;
mod grid;
mod pair;
mod penetration;
pub(crate) mod regions;

pub use answers::{Contact, Hit, Relation};
pub use collide::Collide;
pub(crate) use composite::{Grain, Scope, Sieve};
pub(crate) use fast::{RoundedBox, RoundedBoxes, ray_at_circle, ray_through_face, unplaced};
pub(crate) use penetration::contact_within;
