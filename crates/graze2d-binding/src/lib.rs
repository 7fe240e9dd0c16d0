//! What the layers for C, Python and JavaScript share. It is no part of the API, and changes without notice.
#![forbid(unsafe_code)]

mod answers;
#[cfg(feature = "levels")]
pub mod levels;
mod saving;

pub use answers::Answers;
pub use saving::{from_bytes, to_bytes};

use graze2d::{Mover, Response, Rotation, Vec2};

/// A mover with default options. With an `up` it is a platformer.
pub fn mover(response: Response, up: Option<Vec2>) -> Result<Mover, &'static str> {
    match (response, up) {
        (Response::Slide, Some(up)) => Ok(Mover::platformer(up)),
        (_, Some(_)) => Err("a mover with an `up` is a platformer, whose `response` must be to slide"),
        (Response::Slide, None) => Ok(Mover::slide()),
        (Response::Stop, None) => Ok(Mover::stop()),
        (Response::Bounce, None) => Ok(Mover::bounce()),
        (Response::PassThrough, None) => Ok(Mover::pass_through()),
        _ => Err("only the callback of a move can give that `response`"),
    }
}

/// The angle of a body that was last given `degrees`. A rotation holds only a rounded cosine and sine, so they are kept beside
/// it, and hold unless a parent has turned the body since.
pub fn degrees_of(rotation: Rotation, degrees: f32) -> f32 {
    let is_as_given = |degrees: &f32| Rotation::try_from_degrees(*degrees) == Ok(rotation);
    let measured = rotation.radians().to_degrees();
    [degrees, measured.round()].into_iter().find(is_as_given).unwrap_or(measured)
}
