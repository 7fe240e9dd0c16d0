//! What a collider can be besides a shape. All of these are changed by inserting or removing them.

use bevy::prelude::*;

/// The collider is found and reported, but blocks nothing.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Sensor;

/// The collider is not expected to move. It costs next to nothing in a step, is never pushed, and does not collide with other scenery.
///
/// A solid is scenery anyway until it first moves or turns. So this is for sensors that stay where they are, such as coins, and for
/// doors and walls that move and are not to be pushed.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Scenery;

/// All that the collider meets on its way from one step to the next is reported as a [`Crossing`](crate::Crossing), however fast
/// it was. The way is taken to be straight. A target that is as fast must be swept too.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Swept;

/// The collider meets nothing, and no query finds it. Those of its children stay on. Bevy's `Disabled` has the same effect.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct ColliderDisabled;

/// The collider blocks only what arrives from the side that this normal points to. It turns and flips with the entity.
/// The default is a ledge to stand on.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[component(immutable)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct OneWay(pub Dir2);

impl Default for OneWay {
    fn default() -> Self {
        Self(Dir2::Y)
    }
}

/// Who meets whom, with a bit for each of 32 layers. Two colliders meet when each one's `filters` hold a layer of the other.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct CollisionLayers {
    /// The layers that the collider is on.
    pub memberships: u32,
    /// The layers that it meets.
    pub filters: u32,
}

impl CollisionLayers {
    /// Those of a collider without this component: it is on layer `1`, and meets all.
    pub const DEFAULT: Self = Self::new(1, u32::MAX);

    /// On the layers `memberships`, and meeting the layers `filters`.
    pub const fn new(memberships: u32, filters: u32) -> Self {
        Self { memberships, filters }
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        Self::DEFAULT
    }
}
