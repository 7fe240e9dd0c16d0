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
//! | `penetration` | The contact of an overlapping convex shape: its shortest way out |
//! | `ring_penetration` | The contact of two overlapping rings |

mod gap;
mod locate;
mod penetration;
mod relation;
mod ring_penetration;
mod sweep;

pub use gap::gap;
pub use locate::{Location, any_point_within, buries, leads_inside, locate};
pub use penetration::{MOST_MARGIN_ULPS, penetration, round_push, wider_margin};
pub use relation::{relation, ring_relation};
pub use ring_penetration::ring_penetration;
pub use sweep::sweep;
