//! What a body remembers from one move to the next. The world keeps it, clones it and saves it.

use crate::math::Vec2;
use crate::shape::LeafId;
use crate::world::BodyId;

/// One of the shapes that a body is made of: a leaf, if it is a grid or a compound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Part {
    pub body: BodyId,
    pub leaf: LeafId,
}

impl Part {
    /// The same for all the leaves of what the caller knows as one part.
    #[inline(always)]
    pub fn whole(self) -> Self {
        Self { leaf: LeafId { index: 0, ..self.leaf }, ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Stance {
    /// The floor that its last move ended on. Of several that it touches, this one carries it.
    pub floor: Option<Part>,
    pub dropping: Option<Dropping>,
    /// How far it has been carried since its own last move.
    pub carried: Vec2,
    pub flight: Option<Flight>,
}

/// The last move's motion. The next one differs from it by a frame of gravity, which tells a bounce from resting.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Flight {
    /// Its last motion, as the solids left it.
    pub motion: Vec2,
    /// By how much the game had changed that motion from the one before.
    pub pull: f32,
}

/// A drop through a one-way surface that is under way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Dropping {
    /// The part of the surface that is nearest to the body.
    pub surface: Part,
    /// Where the last move ended. A body that is found elsewhere has been teleported, which ends the drop.
    pub position: Vec2,
}
