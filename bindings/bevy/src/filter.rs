//! Choosing the colliders that a query considers.

use crate::CollisionWorld;
use bevy::prelude::*;

/// As many as [`graze2d::Filter`] holds.
const MAX_LEFT_OUT: usize = 4;

/// Which colliders a query considers. For any other rule, use a query whose name ends in `_where`.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # let shooter = Entity::PLACEHOLDER;
/// let line_of_fire = Filter::ALL.without_family(shooter).without_sensors();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    /// All but the entities, whose bodies are looked up by each query.
    core: graze2d::Filter,
    /// Each with whether its family is left out too.
    left_out: [Option<(Entity, bool)>; MAX_LEFT_OUT],
}

impl Filter {
    /// Every collider, sensors included.
    pub const ALL: Self = Self::layers(u32::MAX);

    /// The colliders that are on at least one of these [layers](crate::CollisionLayers).
    pub const fn layers(layers: u32) -> Self {
        Self { core: graze2d::Filter::layers(layers), left_out: [None; MAX_LEFT_OUT] }
    }

    /// Leaves out an entity, usually the one that asks.
    ///
    /// # Panics
    /// If it leaves out four others already.
    #[track_caller]
    pub fn without(self, entity: Entity) -> Self {
        self.leaving_out(entity, false)
    }

    /// Leaves out an entity's *family*: a collider with the sensors among its descendants, such as a fighter with its hurtbox
    /// and its sword. That counts as one of the four.
    ///
    /// # Panics
    /// If it leaves out four others already.
    #[track_caller]
    pub fn without_family(self, entity: Entity) -> Self {
        self.leaving_out(entity, true)
    }

    #[track_caller]
    fn leaving_out(mut self, entity: Entity, with_family: bool) -> Self {
        let Some(place) = self.left_out.iter_mut().find(|place| place.is_none_or(|(held, _)| held == entity)) else {
            panic!("`without` holds at most four entities: leave out more by their layers, or by a closure");
        };
        *place = Some((entity, with_family || *place == Some((entity, true))));
        self
    }

    /// Leaves out sensors, and the sensor tiles of grids.
    pub const fn without_sensors(self) -> Self {
        Self { core: self.core.without_sensors(), ..self }
    }

    /// Rays, casts and sight meet a [one-way](crate::OneWay) collider only from its solid side.
    pub const fn heeding_one_way(self) -> Self {
        Self { core: self.core.heeding_one_way(), ..self }
    }

    pub(crate) fn to_core(self, world: &CollisionWorld) -> graze2d::Filter {
        self.left_out.into_iter().flatten().fold(self.core, |filter, (entity, with_family)| match world.id(entity) {
            Some(id) if with_family => filter.without_family(id),
            Some(id) => filter.without(id),
            None => filter,
        })
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::ALL
    }
}
