//! Keeps a world of `graze2d` in step with the entities, both ways.
//!
//! Each collider, and each ancestor of one, has a *node* that copies what the plugin needs of the entity. So a move needs no
//! access to the ECS, and conflicts with no query of the game.
//!
//! | File | Job |
//! | --- | --- |
//! | `reading` | Copies changes from the entities to their nodes, and marks those *stale* |
//! | `nodes` | The tree of the nodes |
//! | `walk` | Works out where stale nodes and their descendants are, parents first |
//! | `bodies` | Makes a node's body match it |
//! | `moves` | Has `graze2d` move bodies, and the nodes follow |
//! | `platforms` | The same for those that carry and push |
//! | `writing` | Copies those moves back to the transforms |
//! | `loners` | A short way round the nodes, for most of what moves |
//! | `placement` | A `Transform` in the plane |
//!
//! A body that has been moved keeps the exact place that `graze2d` gave it. Through a parent's rotation or scale, its `Transform`
//! can only come near that. So a body is never compared with its node. It remembers the placement that its node last came to, and
//! is touched only in what differs from that.

mod bodies;
mod loners;
mod moves;
mod nodes;
mod placement;
mod platforms;
mod reading;
mod walk;
mod writing;

pub use nodes::Change;
pub use reading::{observe, sync};
pub use writing::write_back;

use bevy::ecs::change_detection::Tick;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use graze2d::{BodyId, BodyRef, Shape};
use nodes::{Key, Nodes};

/// All colliders. In a system, reach it through a [`SpatialQuery`](crate::SpatialQuery) or a [`Movement`](crate::Movement).
#[derive(Resource, Default)]
pub struct CollisionWorld {
    pub(crate) bodies: graze2d::World<Entity>,
    pub(crate) departed: Departed,
    nodes: Nodes,
    /// When the entities were last searched for changes.
    last_read: Tick,
    /// The entities whose `ChildOf` has changed since then.
    reparented: Vec<Entity>,
    /// The platforms whose nodes have moved.
    platforms: Vec<platforms::PlatformMove>,
    writes: writing::Writes,
    /// Buffers.
    unvisited: Vec<(Key, walk::History)>,
    pushed: Vec<BodyId>,
    riders: Vec<(BodyId, graze2d::Move)>,
}

impl CollisionWorld {
    /// The world of `graze2d`, in which each body's data is its entity: to write it as a scene file or an SVG for a bug report.
    pub fn bodies(&self) -> &graze2d::World<Entity> {
        &self.bodies
    }

    /// An entity's body in that world, if it has a collider that could be built.
    pub fn body(&self, entity: Entity) -> Option<BodyRef<'_, Entity>> {
        self.bodies.body(self.id(entity)?)
    }

    pub(crate) fn id(&self, entity: Entity) -> Option<BodyId> {
        Some(self.nodes.get(entity)?.body()?.id)
    }

    #[inline]
    pub(crate) fn entity(&self, id: BodyId) -> Option<Entity> {
        self.bodies.data(id).copied()
    }

    /// A shape, scaled as an entity's collider is.
    pub(crate) fn stretched_as(&self, entity: Entity, shape: &Shape) -> Result<Shape, graze2d::Error> {
        self.nodes.get(entity).ok_or(graze2d::Error::StaleBody)?.global.stretched(shape)
    }

    /// What took an entity's own coordinates to the world's, when its body was last placed.
    #[cfg(feature = "gizmos")]
    pub(crate) fn affine(&self, entity: Entity) -> Option<bevy::math::Affine2> {
        let (body, stretch) = (self.body(entity)?, self.nodes.get(entity)?.global.stretch);
        let rotation = Vec2::new(body.rotation().cos(), body.rotation().sin());
        let turn = Mat2::from_cols(rotation, rotation.perp());
        Some(bevy::math::Affine2::from_mat2_translation(turn * stretch, crate::convert::vector(body.position())))
    }
}

/// The entities of the bodies that have been removed since the last step, for the endings of their overlaps.
#[derive(Default)]
pub(crate) struct Departed {
    entities: HashMap<BodyId, Entity>,
    /// Counts the steps. A body that comes and goes between two has no overlaps, so a game that is paused piles nothing up.
    step: u64,
}

impl Departed {
    pub fn entity(&self, id: BodyId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.entities.values().copied()
    }

    pub fn forget_all(&mut self) {
        self.entities.clear();
        self.step += 1;
    }
}
