//! Vectors, rotations and poses.

mod pose;
mod quad;
pub(crate) mod scalar;
mod vec2;
mod wide;

pub use pose::{Pose, Rotation};
pub(crate) use quad::{Duo, Quad, Vec2x4, duo, quad};
pub use vec2::Vec2;
pub(crate) use vec2::{finite, vec2};
pub(crate) use wide::Wide;
