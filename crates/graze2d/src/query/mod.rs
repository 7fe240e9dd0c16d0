//! Questions about two shapes.
//!
//! `convex` answers each once, for a core plus a radius, and `concave` asks it about the edges of an outline.
//! `parts` asks both about the leaves of a grid or a compound.
//! `pair` is the one place that picks between them and swaps arguments; `fast` answers the commonest cases first.

mod answers;
mod clip;
mod collide;
pub(crate) mod concave;
pub(crate) mod convex;
pub(crate) mod curve;
mod escape;
mod fast;
pub(crate) mod form;
mod pair;
pub(crate) mod parts;
pub(crate) mod region;
pub(crate) mod walk;

pub use answers::{Contact, Hit, Relation};
pub use collide::Collide;
pub(crate) use fast::RoundedBox;
pub(crate) use fast::are_surely_apart;
