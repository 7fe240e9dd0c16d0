//! Entities that the plugin moves in each step.

use crate::{Collider, CollisionWorld, Move, MoveError, Mover};
use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;

/// An entity that moves by its velocity in each step, as far as solids allow. It needs a [`Collider`] of its own.
///
/// The game owns the velocity, so add gravity and input to it in `FixedUpdate`. Platforms carry and push a character, and others
/// are blocked by it. Setting its `Transform` puts it there, whatever is in the way.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[require(Transform)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Character {
    /// In the world's units a second. Each move takes away what a solid has stopped, or reflects it.
    pub velocity: Vec2,
    /// How it moves.
    #[entities]
    pub mover: Mover,
    /// What came of its last move, such as whether it stands on a floor.
    #[reflect(skip_serializing)]
    pub last_move: Move,
}

impl Character {
    /// A character at rest.
    pub fn new(mover: Mover) -> Self {
        Self { mover, ..default() }
    }
}

/// A lift, a seesaw or a door. Change its `Transform`, or that of an ancestor, and it carries what stands on it and pushes what
/// is in its way. No wall stops it. To put it elsewhere without that, insert a new `Transform`.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[component(immutable)]
#[require(Transform)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Platform {
    /// How bodies move when it carries or pushes them. The default is a platformer with y up. With any other kind nothing stands
    /// on it, so use [`Mover::slide`] in a game seen from above.
    #[entities]
    pub riders: Mover,
    /// Whether it crushes a body that has nowhere to go, which is the default. If not, it goes only as far as it can, and its
    /// `Transform` is put back to there.
    pub crushes: bool,
}

impl Default for Platform {
    fn default() -> Self {
        Self { riders: Mover::platformer(Vec2::Y), crushes: true }
    }
}

pub fn move_characters(
    mut characters: Query<(Entity, &mut Character)>,
    colliders: Query<(), With<Collider>>,
    mut world: ResMut<CollisionWorld>,
    time: Res<Time>,
    mut failed_before: Local<EntityHashSet>,
) {
    // A move of no length would take a jump's speed for one that the floor has stopped.
    if time.delta().is_zero() {
        return;
    }
    let mut failed = EntityHashSet::new();
    for (entity, mut character) in &mut characters {
        match world.move_body(entity, character.velocity * time.delta_secs(), &character.mover) {
            Ok(moved) => {
                character.velocity = moved.velocity(character.velocity);
                character.last_move = moved;
            }
            // A collider that could not be built has had its warning.
            Err(MoveError::NoCollider(_)) if colliders.contains(entity) => {}
            Err(error) => {
                if !failed_before.contains(&entity) {
                    log::warn!("{error}");
                }
                failed.insert(entity);
            }
        }
    }
    *failed_before = failed;
}
