//! Queries on a concave ring. They look at its edges, never at convex pieces, so there are no inner diagonals to
//! catch on or to be pushed out through.
//!
//! `pair` calls one function here for each query. That takes the edges near the other shape from the ring's tree, asks `convex`
//! about each as a segment, and combines the answers.
//!
//! | File | Job |
//! | --- | --- |
//! | `locate` | Whether a point is inside, and which directions lead inside from the boundary. Edges alone cannot tell that |
//! | `relation`, `gap`, `sweep` | The relation, the distance, and rays and casts |
//!
//! The way out of an overlap is found by `regions`.

mod gap;
mod locate;
mod relation;
mod sweep;

pub use gap::gap;
pub use locate::{Location, leads_inside, locate};
pub use relation::{relation, ring_relation};
pub use sweep::sweep;
