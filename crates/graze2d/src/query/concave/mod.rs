//! Queries on a concave ring. They look at its edges, never at convex pieces, so there are no inner diagonals to
//! catch on or to be pushed out through.

mod gap;
mod locate;
mod mutual;
mod relation;
mod sweep;
mod way_out;

pub use gap::gap;
pub use locate::{Place, buries, leads_inside, locate};
pub use mutual::{AXES, mutual_way_out};
pub use relation::{mutual_relation, relation};
pub use sweep::sweep;
pub use way_out::{MOST_MARGIN_ULPS, round_push, way_out, wider_margin};
