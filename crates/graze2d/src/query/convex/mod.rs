//! Queries on two convex shapes. Each is a question about the origin and the Minkowski difference of their cores,
//! grown by the sum of their radii.

mod contact;
mod difference;
mod nearest;
mod sweep;

pub use contact::{Gap, contact, gap, padded_depth, touch_points};
pub use difference::{Side, sides};
pub use nearest::{Feature, relation};
pub use sweep::{Goal, TimeOfImpact, impact, sweep};
