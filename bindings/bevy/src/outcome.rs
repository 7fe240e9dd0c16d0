//! The answers of `graze2d`, in entities and Bevy's vectors.

use crate::CollisionWorld;
use crate::convert::vector;
use bevy::prelude::*;
use graze2d::{BodyId, binding};

/// Where a ray, a cast or a move meets a collider.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug, PartialEq)]
pub struct Hit {
    /// The entity that was met.
    pub entity: Entity,
    /// The share of the way that had been gone, from 0 to 1.
    pub time: f32,
    /// The place on that entity's surface.
    pub point: Vec2,
    /// A unit vector out of that surface.
    pub normal: Vec2,
    /// Whether the two overlapped from the start.
    pub started_inside: bool,
    /// Which part of a compound it was, or which cell of a grid: see [`Grid::cell_of`](graze2d::Grid::cell_of).
    pub part: u32,
    leeway: (f32, [i8; 2]),
}

impl Hit {
    #[inline]
    pub(crate) fn new(entity: Entity, hit: graze2d::Hit) -> Self {
        Self {
            entity,
            time: hit.time,
            point: vector(hit.point),
            normal: vector(hit.normal),
            started_inside: hit.started_inside,
            part: hit.part,
            leeway: binding::leeway(&hit),
        }
    }

    /// A point just off the surface, from which a ray can go on without meeting it again at once.
    pub fn outside(&self) -> Vec2 {
        vector(binding::outside(self.point.to_array().into(), self.normal.to_array().into(), self.leeway))
    }
}

/// How two colliders overlap or touch.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// A unit vector out of the second collider towards the first.
    pub normal: Vec2,
    /// Moving the first by `normal * depth` ends the overlap.
    pub depth: f32,
    /// One or two places where they meet.
    pub points: Vec<Vec2>,
}

impl From<graze2d::Contact> for Contact {
    fn from(contact: graze2d::Contact) -> Self {
        let points = contact.points().iter().copied().map(vector).collect();
        Self { normal: vector(contact.normal), depth: contact.depth, points }
    }
}

/// What came of a move.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug, Default, PartialEq)]
pub struct Move {
    /// Where the entity ended, in the world's coordinates.
    pub position: Vec2,
    /// Whether a platformer ended on a floor.
    pub on_floor: bool,
    /// Whether it ran into a wall. To any mover but a platformer, every solid is a wall.
    pub on_wall: bool,
    /// Whether a platformer ran into a ceiling.
    pub on_ceiling: bool,
    /// Whether it had nowhere to go, in this move or when a platform pushed it since its last.
    pub crushed: bool,
    /// The floor that a platformer ended on.
    pub floor: Option<Hit>,
    /// The last wall that it ran into. Its normal is the way to jump off it.
    pub wall: Option<Hit>,
    /// The last ceiling that a platformer ran into.
    pub ceiling: Option<Hit>,
    /// The first solid that it met.
    pub hit: Option<Hit>,
    /// The first sensor that it entered, even if it left that again.
    pub sensor: Option<Hit>,
    /// The first body that it pushed, or tried to.
    pub pushed: Option<Hit>,
    /// How far platforms have carried it since its last move. Divide it by the step's time for the speed that a jump keeps.
    pub carried: Vec2,
    /// What became of a unit velocity along x and of one along y.
    correction: [f64; 4],
}

impl Move {
    /// The velocity to go on with, given the one that led to this move: reflected by bounces, and without what solids stopped.
    #[inline]
    pub fn velocity(&self, before: Vec2) -> Vec2 {
        vector(binding::velocity(self.correction, before.to_array().into()))
    }
}

/// That of an entity which has not moved yet.
impl Default for Move {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            on_floor: false,
            on_wall: false,
            on_ceiling: false,
            crushed: false,
            floor: None,
            wall: None,
            ceiling: None,
            hit: None,
            sensor: None,
            pushed: None,
            carried: Vec2::ZERO,
            correction: [1.0, 0.0, 0.0, 1.0],
        }
    }
}

impl CollisionWorld {
    #[inline]
    pub(crate) fn hit(&self, (id, hit): (BodyId, graze2d::Hit)) -> Option<Hit> {
        Some(Hit::new(self.entity(id)?, hit))
    }

    #[inline]
    pub(crate) fn outcome(&self, moved: &graze2d::Move) -> Move {
        let hit = |hit: Option<(BodyId, graze2d::Hit)>| self.hit(hit?);
        Move {
            position: vector(moved.position),
            on_floor: moved.on_floor,
            on_wall: moved.on_wall,
            on_ceiling: moved.on_ceiling,
            crushed: moved.crushed,
            floor: hit(moved.floor),
            wall: hit(moved.wall),
            ceiling: hit(moved.ceiling),
            hit: hit(moved.hit),
            sensor: hit(moved.sensor),
            pushed: hit(moved.pushed),
            carried: vector(moved.carried),
            correction: binding::correction(moved),
        }
    }
}
