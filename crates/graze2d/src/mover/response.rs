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
    /// A bounce in this direction, at the same speed, as off a paddle. The direction may have any length. One that leads into
    /// the surface is reflected, and one that is zero or not finite gives a plain `Bounce`.
    Redirect(Vec2),
}

impl Response {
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
