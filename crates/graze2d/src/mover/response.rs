//! What a moving body does at a solid.

use crate::math::Vec2;

/// What a moving body does when it meets a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Response {
    /// The move ends there.
    Stop,
    /// The rest of the move goes along the surface.
    Slide,
    /// The rest of the move is reflected. It loses no speed, but by the mover's [`restitution`](crate::Mover::restitution) and
    /// [`friction`](crate::Mover::friction).
    Bounce,
    /// The body goes on through, and the meeting counts as a hit.
    PassThrough,
    /// The body goes on as if the solid were not there.
    Ignore,
}

/// A [`Response`], or a bounce in a direction of the caller's choice. See [`move_body_replying`](crate::World::move_body_replying).
// It is a type of its own so that `Response` has no fields, and can be cast to a number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// As [`Response::Stop`].
    Stop,
    /// As [`Response::Slide`].
    Slide,
    /// As [`Response::Bounce`].
    Bounce,
    /// As [`Response::PassThrough`].
    PassThrough,
    /// As [`Response::Ignore`].
    Ignore,
    /// A bounce in this direction, at the same speed, as off a paddle. The direction may have any length. One that leads into
    /// the surface is reflected, and one that is zero or not finite gives a plain `Bounce`.
    Redirect(Vec2),
}

impl Reply {
    pub(super) fn blocks(self) -> bool {
        self.firmness() > 0
    }

    pub(super) fn is_a_bounce(self) -> bool {
        matches!(self, Self::Bounce | Self::Redirect(_))
    }

    /// Of the responses to solids that are met at one moment, the firmest goes.
    pub(super) fn firmness(self) -> u8 {
        match self {
            Self::PassThrough | Self::Ignore => 0,
            Self::Slide => 1,
            Self::Bounce => 2,
            Self::Redirect(_) => 3,
            Self::Stop => 4,
        }
    }
}

impl From<Response> for Reply {
    #[inline]
    fn from(response: Response) -> Self {
        match response {
            Response::Stop => Self::Stop,
            Response::Slide => Self::Slide,
            Response::Bounce => Self::Bounce,
            Response::PassThrough => Self::PassThrough,
            Response::Ignore => Self::Ignore,
        }
    }
}

#[test]
fn a_response_can_be_sent_as_a_number() {
    use Response::*;
    assert_eq!([Stop, Slide, Bounce, PassThrough, Ignore].map(|response| response as u8), [0, 1, 2, 3, 4]);
}
