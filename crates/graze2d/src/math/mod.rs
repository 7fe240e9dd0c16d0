//! Vectors, rotations and poses.

mod displacement;
mod pose;
mod quad;
pub(crate) mod scalar;
pub(crate) mod simd;
mod sine;
mod sole;
mod vec2;
mod vectors;
mod wide;

pub(crate) use displacement::Displacement;
pub use pose::{Pose, Rotation};
pub(crate) use quad::{Baseline, Duo, Quad, duo, quad, quad_bits, reduce_box};
pub(crate) use sole::if_sole_owner;
pub use vec2::Vec2;
pub(crate) use vec2::{finite, vec2};
pub(crate) use vectors::{Lanes, Vec2x4, Vec2x8, Vectors, interleaved};
pub(crate) use wide::Wide;
