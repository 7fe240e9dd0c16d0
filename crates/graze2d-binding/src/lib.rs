//! What the layers for C, Python and JavaScript share. It is no part of the API, and changes without notice.
#![forbid(unsafe_code)]

mod answers;
#[cfg(feature = "levels")]
pub mod levels;
mod saving;

pub use answers::Answers;
pub use saving::{from_bytes, to_bytes};

use graze2d::{BodyId, Mover, Rect, Response, Rotation, Vec2, World};

/// Why a change is refused while a query or a move is under way.
pub const CHANGED_IN_CALLBACK: &str =
    "a callback cannot change the world that called it: note the change, and make it afterwards";

/// A box for the pair finder. Corners in the wrong order are refused, since they are most likely a position and a size.
#[inline]
pub fn box_of([left, top, right, bottom]: [f32; 4]) -> Result<Rect, &'static str> {
    match Rect::try_from_corners([left, top], [right, bottom]) {
        Ok(rect) if left <= right && top <= bottom => Ok(rect),
        _ => Err("a box must be finite, as min x, min y, max x, max y, with no min above its max"),
    }
}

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

/// Keeps the angle that a body was given as its data, for [`degrees_of`].
pub fn note_degrees(bodies: &mut World<f32>, id: BodyId, degrees: f32) {
    if let Some(noted) = bodies.data_mut(id) {
        *noted = degrees;
    }
}
