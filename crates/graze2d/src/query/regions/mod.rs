//! Unrounded geometry, for the queries and the mover alike. A shape that moves among solids is a point that moves among
//! *regions*: the offsets at which a convex piece of it overlaps a convex piece of one of them.
//!
//! ```text
//!      +---+                             .
//!      | . |--->  ####          becomes   `--->  ########
//!      +---+      ####                           ########
//!                                                ########
//! ```
//!
//! | File | Job |
//! | --- | --- |
//! | `piece` | Cutting a leaf into convex pieces |
//! | `region` | The Minkowski region of two pieces |
//! | `entry` | Where a straight path enters a region |
//! | `search` | The way out: the nearest point outside all regions, within a budget |
//! | `budget` | Counting its work |
//! | `stretch` | The lines and arcs that the search walks along |
//! | `probe` | Finding a region that holds a point, without looking at all the solids |
//! | `burial` | A region for a shape that lies wholly inside a concave one |

mod budget;
mod burial;
mod entry;
mod piece;
mod probe;
mod region;
mod search;
mod stretch;

pub use super::convex::{gap, relation, touch_points};
pub use budget::Budget;
pub use burial::point_behind;
pub use entry::{Arrival, Entry, Line};
pub use piece::{HORIZON, Piece, Split, clip_to_horizon};
pub use probe::{Grouping, Probe};
pub use region::{Face, NOISE, Region, box_faces, push_faces, tolerance};
pub use search::Search;
