//! How an entity moves.

use crate::CollisionWorld;
use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;

const USUAL_MAX_SLOPE_DEGREES: f32 = 46.0;

/// How an entity moves: the settings of [`graze2d::Mover`], which explains each, as fields that an inspector shows and a scene saves.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// let walker = Mover { step_height: 4.0, corner_correction: 3.0, ..Mover::platformer(Vec2::Y) };
/// ```
#[derive(Reflect, MapEntities, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug, Default, PartialEq)]
pub struct Mover {
    /// What it does at a solid.
    pub kind: MoverKind,
    /// The steepest floor for a platformer. The default is 46.
    pub max_slope_degrees: f32,
    /// The highest step that a platformer walks up or down.
    pub step_height: f32,
    /// Whether it ignores one-way platforms. One move is enough to drop through the one underfoot.
    pub drop_through: bool,
    /// It is shifted past a corner that it clips by no more than this.
    pub corner_correction: f32,
    /// Only colliders on these layers block it. The others still collide with it. The default is all.
    pub mask: u32,
    /// It pushes the characters and other moving solids on these layers. The default is none.
    pub pushes: u32,
    /// This entity and its sensors are not there for the move, so a bullet can start inside its shooter.
    #[entities]
    pub without_family: Option<Entity>,
    /// The furthest that it is pushed out of solids that it starts in. The default is no limit.
    pub max_push_out: f32,
    /// The share of its speed into a surface that a bounce gives back. The default is 1.
    pub restitution: f32,
    /// The coefficient of friction in a bounce or a slide.
    pub friction: f32,
}

/// What a [`Mover`] does at a solid.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug, PartialEq)]
pub enum MoverKind {
    /// It stops.
    Stop,
    /// It goes on along the surface.
    Slide,
    /// It is reflected.
    Bounce,
    /// It goes through, and reports the solid.
    PassThrough,
    /// It slides, and tells floors from walls and ceilings.
    Platformer {
        /// Against gravity, of any length.
        up: Vec2,
    },
}

impl Mover {
    const fn of_kind(kind: MoverKind) -> Self {
        Self {
            kind,
            max_slope_degrees: USUAL_MAX_SLOPE_DEGREES,
            step_height: 0.0,
            drop_through: false,
            corner_correction: 0.0,
            mask: u32::MAX,
            pushes: 0,
            without_family: None,
            max_push_out: f32::INFINITY,
            restitution: 1.0,
            friction: 0.0,
        }
    }

    /// Stops at the first solid.
    pub const fn stop() -> Self {
        Self::of_kind(MoverKind::Stop)
    }

    /// Slides along solids, as in a game seen from above. This is the default.
    pub const fn slide() -> Self {
        Self::of_kind(MoverKind::Slide)
    }

    /// Bounces off solids.
    pub const fn bounce() -> Self {
        Self::of_kind(MoverKind::Bounce)
    }

    /// Goes through everything.
    pub const fn pass_through() -> Self {
        Self::of_kind(MoverKind::PassThrough)
    }

    /// Keeps its sideways speed on floors, stands still on slopes, stays on the ground downhill, and cannot climb what is too steep.
    pub const fn platformer(up: Vec2) -> Self {
        Self::of_kind(MoverKind::Platformer { up })
    }

    #[inline]
    pub(crate) fn to_core(self, world: &CollisionWorld) -> graze2d::Mover {
        let mut mover = match self.kind {
            MoverKind::Stop => graze2d::Mover::stop(),
            MoverKind::Slide => graze2d::Mover::slide(),
            MoverKind::Bounce => graze2d::Mover::bounce(),
            MoverKind::PassThrough => graze2d::Mover::pass_through(),
            MoverKind::Platformer { up } => graze2d::Mover::platformer(up),
        };
        // This one takes trigonometry.
        if self.max_slope_degrees != USUAL_MAX_SLOPE_DEGREES {
            mover = mover.max_slope_degrees(self.max_slope_degrees);
        }
        if let Some(member) = self.without_family.and_then(|entity| world.id(entity)) {
            mover = mover.without_family(member);
        }
        mover
            .step_height(self.step_height)
            .drop_through(self.drop_through)
            .corner_correction(self.corner_correction)
            .mask(self.mask)
            .pushes(self.pushes)
            .max_push_out(self.max_push_out)
            .restitution(self.restitution)
            .friction(self.friction)
    }
}

impl Default for Mover {
    fn default() -> Self {
        Self::slide()
    }
}

/// What the closure of [`Movement::move_body_with`](crate::Movement::move_body_with) answers for a hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Response {
    /// The move ends here.
    Stop,
    /// It goes on along the surface.
    Slide,
    /// It is reflected.
    Bounce,
    /// It goes on in this direction, at the same speed.
    Redirect(Vec2),
    /// It goes through, and the hit is reported.
    PassThrough,
    /// It goes through, as if nothing were there.
    Ignore,
}

impl Response {
    pub(crate) fn to_core(self) -> graze2d::Response {
        match self {
            Self::Stop => graze2d::Response::Stop,
            Self::Slide => graze2d::Response::Slide,
            Self::Bounce => graze2d::Response::Bounce,
            Self::Redirect(direction) => graze2d::Response::Redirect(direction.to_array().into()),
            Self::PassThrough => graze2d::Response::PassThrough,
            Self::Ignore => graze2d::Response::Ignore,
        }
    }
}
