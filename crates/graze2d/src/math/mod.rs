//! Vectors, rotations and poses, with the same bits on every target.
//!
//! Shapes are stored in f32, as [`Vec2`]. Work on them is done in f64, as [`DVec2`], and rounded once at the end by `scalar`.
//! `simd`, `quad` and `vectors` are for kernels that work on several numbers at once.

mod displacement;
mod dvec2;
mod few;
mod operators;
mod pose;
mod quad;
pub(crate) mod scalar;
pub(crate) mod simd;
mod sine;
mod sole;
mod vec2;
mod vectors;

pub(crate) use displacement::Displacement;
pub(crate) use dvec2::{DIRECTION_NOISE, DVec2, middle};
pub(crate) use few::Few;
pub use pose::{Pose, Rotation};
pub(crate) use quad::{Baseline, Duo, OUTWARDS, Quad, box_of_two, duo, duo_of, quad, quad_bits, reduce_box};
pub(crate) use simd::rarely;
pub(crate) use sole::if_sole_owner;
pub use vec2::Vec2;
pub(crate) use vec2::{checked_offset, finite, vec2};
pub(crate) use vectors::{Lanes, Vec2x4, Vec2x8, Vectors, interleaved};
