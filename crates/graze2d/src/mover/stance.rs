//! What a body remembers from one move to the next. The world keeps it, clones it and saves it.

use crate::math::scalar::round;
use crate::math::{DVec2, Vec2};
use crate::shape::LeafId;
use crate::world::BodyId;

/// Names a leaf of a body. One that is no grid or compound is its own only leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct BodyLeaf {
    pub body: BodyId,
    #[cfg_attr(feature = "serde", serde(rename = "leaf"))]
    pub id: LeafId,
}

impl BodyLeaf {
    /// The same for all the leaves of what the caller knows as one part.
    #[inline(always)]
    pub fn whole(self) -> Self {
        Self { id: LeafId { index: 0, ..self.id }, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct Stance {
    /// The floor that its last move ended on. Of several that it touches, this one carries it.
    pub floor: Option<BodyLeaf>,
    pub dropping: Option<Dropping>,
    /// How far it has been carried since its own last move.
    pub carried: Vec2,
    pub flight: Option<Flight>,
    /// The `up` of its own last move as a platformer, which its forced moves use too.
    pub up: Option<Vec2>,
    pub reshaping: Reshaping,
    pub crush: Option<Crush>,
}

impl Stance {
    pub const BLANK: Self = Self {
        floor: None,
        dropping: None,
        carried: Vec2::ZERO,
        flight: None,
        up: None,
        reshaping: Reshaping { upright: 0.0, sideways: 0.0 },
        crush: None,
    };

    /// Whether the body is neither dropping through a surface, nor reshaped, nor crushed.
    #[inline(always)]
    pub fn is_calm(&self) -> bool {
        self.dropping.is_none() & self.crush.is_none() & (self.reshaping == Self::BLANK.reshaping)
    }

    /// For two that are calm, the same as `==`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_like(&self, other: &Self) -> bool {
        self.floor == other.floor && self.carried == other.carried && self.flight == other.flight && self.up == other.up
    }
}

impl Default for Stance {
    #[inline]
    fn default() -> Self {
        Self::BLANK
    }
}

/// The fields that format version 2 has.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
pub(crate) struct Version2Stance(Option<BodyLeaf>, Option<Dropping>, Vec2, Option<Flight>);

#[cfg(feature = "serde")]
impl From<Version2Stance> for Stance {
    fn from(Version2Stance(floor, dropping, carried, flight): Version2Stance) -> Self {
        Self { floor, dropping, carried, flight, ..Self::default() }
    }
}

/// How far new shapes and rotations have moved a body's underside since it stood on its floor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Reshaping {
    pub upright: f32,
    pub sideways: f32,
}

/// A body that was left in solids. However deep in them it gets, it comes out only on its own side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Crush {
    /// Where that was. A body that is found elsewhere has been put there.
    pub position: Vec2,
    /// How far a platform would have pushed it, had there been room.
    pub pressed_by: Vec2,
}

/// The last move's motion. The next one differs from it by a frame of gravity, which is needed to tell a bounce from resting.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Flight {
    /// Its last motion, as the solids left it.
    pub motion: Vec2,
    /// By how much the game had changed that motion from the one before.
    pub pull: f32,
}

impl Flight {
    /// What a move by `wish` leaves, of which the solids made `motion`.
    #[inline]
    pub fn after(last: Option<Self>, wish: DVec2, motion: Vec2) -> Self {
        Self { motion, pull: last.map_or(0.0, |last| round((wish - last.motion.to_f64()).length())) }
    }
}

/// A drop through a one-way surface that is under way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Dropping {
    /// The leaf of the surface that is nearest to the body.
    pub surface: BodyLeaf,
    /// Where the last move ended. A body that is found elsewhere has been teleported, which ends the drop.
    pub position: Vec2,
}
