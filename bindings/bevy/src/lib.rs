//! Collision detection and character movement for Bevy, without a physics engine.
//!
//! Add the [`GrazePlugin`], and give entities a [`Collider`]. It follows their `Transform`.
//!
//! | To | Use |
//! | --- | --- |
//! | Walk, jump, slide or bounce | [`Character`], or [`Movement`] in a system of your own |
//! | Carry and push bodies | [`Platform`] |
//! | Learn what overlaps | [`CollisionStart`], [`CollisionEnd`], [`CollidingEntities`] and [`Crossing`] |
//! | Cast rays and shapes | [`SpatialQuery`] |
//! | Draw smoothly between fixed steps | [`TransformInterpolation`] |
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_graze2d::prelude::*;
//!
//! fn spawn(mut commands: Commands) {
//!     commands.spawn((Collider::rectangle(400.0, 20.0), Transform::from_xyz(0.0, -100.0, 0.0)));
//!     commands.spawn((Collider::capsule(8.0, 16.0), Character::new(Mover::platformer(Vec2::Y))));
//! }
//!
//! fn fall(mut characters: Query<&mut Character>, time: Res<Time>) {
//!     for mut character in &mut characters {
//!         character.velocity.y -= 900.0 * time.delta_secs();
//!     }
//! }
//!
//! App::new().add_plugins((MinimalPlugins, GrazePlugin::default())).add_systems(Startup, spawn).add_systems(FixedUpdate, fall);
//! ```
//!
//! The feature `gizmos` draws the colliders, and `tiled` and `ldtk` load levels as assets.

mod character;
mod collider;
mod collisions;
mod components;
mod convert;
mod filter;
#[cfg(feature = "gizmos")]
mod gizmos;
mod interpolation;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub mod levels;
mod movement;
mod mover;
mod outcome;
mod plugin;
mod queries;
mod sync;

pub use character::{Character, Platform};
pub use collider::Collider;
pub use collisions::{CollidingEntities, CollisionEnd, CollisionStart, Crossing};
pub use components::{ColliderDisabled, CollisionLayers, OneWay, Scenery, Sensor, Swept};
pub use filter::Filter;
#[cfg(feature = "gizmos")]
pub use gizmos::{ColliderGizmos, GrazeGizmosPlugin};
pub use graze2d;
pub use interpolation::TransformInterpolation;
pub use movement::{MoveError, Movement};
pub use mover::{Mover, MoverKind, Response};
pub use outcome::{Contact, Hit, Move};
pub use plugin::{GrazePlugin, GrazeSystems};
pub use queries::SpatialQuery;
pub use sync::CollisionWorld;

/// What most games need. [`Move`] is not here, since Bevy's prelude has one.
pub mod prelude {
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub use crate::levels::{LevelAsset, LevelPlugin, LevelRoot, LevelSource, LevelSpawned, Rules};
    pub use crate::{
        Character, Collider, ColliderDisabled, CollidingEntities, CollisionEnd, CollisionLayers, CollisionStart,
        Crossing, Filter, GrazePlugin, GrazeSystems, Hit, Movement, Mover, OneWay, Platform, Response, Scenery, Sensor,
        SpatialQuery, Swept, TransformInterpolation,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::{ColliderGizmos, GrazeGizmosPlugin};
    pub use graze2d::{Grid, Tile};
}

#[cfg(all(doctest, feature = "tiled"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
