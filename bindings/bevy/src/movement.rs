//! Moving entities from a system.

use crate::sync::{Change, write_back};
use crate::{CollisionWorld, Hit, Move, Mover, Response, convert};
use bevy::ecs::system::{SystemBuffer, SystemMeta, SystemParam};
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use graze2d::BodyId;
use std::fmt;
use std::ops::Deref;

/// Moves entities against solids straight away, and has all the queries of a [`SpatialQuery`](crate::SpatialQuery).
///
/// The `Transform` of each entity that has moved is written when the system's commands are applied, so the system may query
/// transforms as it likes. One that the game has changed meanwhile keeps the game's value.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # #[derive(Component)] struct Tank;
/// fn drive(tank: Single<(Entity, &Transform), With<Tank>>, mut movement: Movement, time: Res<Time>) -> Result {
///     let (tank, heading) = (tank.0, tank.1.right().xy());
///     movement.turn_body(tank, Rot2::radians(heading.to_angle() + time.delta_secs()), &Mover::slide())?;
///     movement.move_body(tank, 80.0 * time.delta_secs() * heading, &Mover::slide())?;
///     Ok(())
/// }
/// ```
#[derive(SystemParam)]
pub struct Movement<'w, 's> {
    world: ResMut<'w, CollisionWorld>,
    _write_back: Deferred<'s, WriteBack>,
}

impl Movement<'_, '_> {
    /// Moves an entity by `motion`, in the world's coordinates, as far as solids allow. It passes through none at any speed.
    ///
    /// # Errors
    /// If the entity has no collider with area, or a number is bad.
    pub fn move_body(&mut self, entity: Entity, motion: Vec2, mover: &Mover) -> Result<Move, MoveError> {
        self.world.move_body(entity, motion, mover)
    }

    /// Like [`move_body`](Self::move_body), but `respond` sees every hit in order, sensors too, and picks the response.
    ///
    /// # Errors
    /// As for `move_body`.
    pub fn move_body_with(
        &mut self,
        entity: Entity,
        motion: Vec2,
        mover: &Mover,
        mut respond: impl FnMut(Hit) -> Response,
    ) -> Result<Move, MoveError> {
        let mover = mover.to_core(self);
        self.world.make_move(entity, |bodies, id| {
            bodies.move_body_with(id, motion, &mover, |body, hit| respond(Hit::new(*body.data(), hit)).to_core())
        })
    }

    /// Turns an entity to a rotation in the world, the shorter way round, as far as there is room. It slides off what it meets.
    /// Returns the share of the turn that was made.
    ///
    /// # Errors
    /// As for `move_body`.
    pub fn turn_body(&mut self, entity: Entity, rotation: Rot2, mover: &Mover) -> Result<f32, MoveError> {
        let mover = mover.to_core(self);
        let turn = |bodies: &mut graze2d::World<Entity>, id| bodies.turn_body(id, convert::rotation(rotation)?, &mover);
        Ok(self.world.change_body(entity, Change::Pose, turn)?.0)
    }

    /// Spreads out a crowd: moves each two overlapping colliders on these layers apart by `share` of their depth, from 0 to 1.
    /// Walls hold, and scenery stays.
    ///
    /// # Errors
    /// If a number is bad.
    pub fn separate(&mut self, layers: u32, share: f32, mover: &Mover) -> Result<(), graze2d::Error> {
        let mover = mover.to_core(self);
        self.world.separate(layers, share, &mover)
    }
}

impl Deref for Movement<'_, '_> {
    type Target = CollisionWorld;

    fn deref(&self) -> &CollisionWorld {
        &self.world
    }
}

impl CollisionWorld {
    #[inline]
    pub(crate) fn move_body(&mut self, entity: Entity, motion: Vec2, mover: &Mover) -> Result<Move, MoveError> {
        let mover = mover.to_core(self);
        self.make_move(entity, |bodies, id| bodies.move_body(id, motion, &mover))
    }

    #[inline]
    fn make_move(
        &mut self,
        entity: Entity,
        call: impl FnOnce(&mut graze2d::World<Entity>, BodyId) -> Result<graze2d::Move, graze2d::Error>,
    ) -> Result<Move, MoveError> {
        let (mut moved, was_crushed) = self.change_body(entity, Change::Position, call)?;
        moved.crushed |= was_crushed;
        Ok(self.outcome(&moved))
    }
}

/// Has the transforms written along with a system's commands.
#[derive(Default)]
struct WriteBack;

impl SystemBuffer for WriteBack {
    fn apply(&mut self, _: &SystemMeta, world: &mut World) {
        write_back(world);
    }

    fn queue(&mut self, _: &SystemMeta, mut world: DeferredWorld) {
        world.commands().queue(write_back);
    }
}

/// Why an entity was not moved. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// It has no collider, or none that could be built.
    NoCollider(Entity),
    /// Its shape cannot move, or a number is bad.
    Refused(Entity, graze2d::Error),
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoCollider(entity) => write!(f, "entity {entity} cannot move: it has no collider"),
            Self::Refused(entity, cause) => write!(f, "entity {entity} cannot move: {cause}"),
        }
    }
}

impl std::error::Error for MoveError {}
