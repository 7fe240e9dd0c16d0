//! What the layers for C, Python and JavaScript share. It is no part of the API, and changes without notice.
#![forbid(unsafe_code)]

mod answers;
#[cfg(feature = "levels")]
pub mod levels;
mod saving;

pub use answers::Answers;
pub use saving::{from_bytes, to_bytes};

use graze2d::Rotation;

/// The angle of a body that was last given `degrees`. A rotation holds only a rounded cosine and sine, so they are kept beside
/// it, and hold unless a parent has turned the body since.
pub fn degrees_of(rotation: Rotation, degrees: f32) -> f32 {
    let is_as_given = |degrees: &f32| Rotation::try_from_degrees(*degrees) == Ok(rotation);
    let measured = rotation.radians().to_degrees();
    [degrees, measured.round()].into_iter().find(is_as_given).unwrap_or(measured)
}
