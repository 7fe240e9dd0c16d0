//! Tiled maps and LDtk projects as assets, with the features `tiled` and `ldtk`.
//!
//! Only the colliders are loaded. Draw the level with any crate that reads the same file.

mod loader;

pub use graze2d_level::{Layer, Level, Map, MapBody, Properties, Property, Rules, Source};
pub use loader::LevelSettings;

use crate::convert::vector;
use crate::{Collider, OneWay, Scenery, Sensor};
use bevy::asset::{AsAssetId, AssetEventSystems};
use bevy::prelude::*;
use graze2d::Collide;

/// Loads `.tmx`, `.tmj` and `.ldtk` files as a [`LevelAsset`], and spawns the colliders of each [`LevelRoot`].
#[derive(Default)]
pub struct LevelPlugin {
    rules: Rules,
}

impl LevelPlugin {
    /// With these rules of what collides. Levels always come with y up, so a ledge's normal is `Vec2::Y`.
    pub fn new(rules: Rules) -> Self {
        Self { rules }
    }
}

impl Plugin for LevelPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<LevelAsset>().register_asset_loader(loader::LevelLoader { rules: self.rules.clone() });
        app.add_systems(PostUpdate, spawn_levels.after(AssetEventSystems).before(TransformSystems::Propagate));
        app.add_observer(|removed: On<Remove, LevelRoot>, mut commands: Commands| {
            let root = removed.entity;
            commands.queue(move |world: &mut World| despawn_colliders(world, root));
        });
    }
}

/// What a level's file holds. Its top left corner is at the origin, and y points up.
///
/// Each level of an LDtk project is also an asset by its name, such as `"game.ldtk#Cave"`, at its place in the project.
#[derive(Asset, TypePath, Debug, Deref)]
pub struct LevelAsset {
    #[deref]
    map: Map,
    /// A hash of its files and settings. Bevy loads a whole project again when one more of its levels is asked for, and that
    /// must not restart the level that is being played.
    version: u64,
}

/// Gets a child for each collider of a level, once that has loaded. They are replaced when the file changes or this is
/// inserted again, and despawned when it is removed.
#[derive(Component, Reflect, Clone, Debug, Default, Deref, DerefMut, PartialEq, Eq)]
#[require(Transform, SpawnedVersion)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct LevelRoot(pub Handle<LevelAsset>);

impl AsAssetId for LevelRoot {
    type Asset = LevelAsset;

    fn as_asset_id(&self) -> AssetId<LevelAsset> {
        self.id()
    }
}

/// What a level's collider was in the editor: its layer, name, class and properties. Observe `On<Add, LevelSource>` to make
/// a coin or a lift of it.
///
/// The entity is [`Scenery`]. An object's `Transform` is at its centre, and that of tiles at the level's origin.
#[derive(Component, Reflect, Clone, Debug, Deref)]
#[reflect(opaque)]
#[reflect(Clone, Debug)]
pub struct LevelSource(pub Source);

/// A [`LevelRoot`] has been given its colliders.
#[derive(EntityEvent, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Event, Clone, Debug, PartialEq)]
pub struct LevelSpawned {
    /// The root.
    pub entity: Entity,
}

/// That of the asset which a root's children are from.
#[derive(Component, Default)]
struct SpawnedVersion(Option<u64>);

type Outdated = Or<(Changed<LevelRoot>, AssetChanged<LevelRoot>)>;

fn spawn_levels(
    mut roots: Query<(Entity, Ref<LevelRoot>, &mut SpawnedVersion), Outdated>,
    levels: Res<Assets<LevelAsset>>,
    mut commands: Commands,
) {
    for (root, handle, mut spawned) in &mut roots {
        spawned.0.take_if(|_| handle.is_changed());
        // The old level stays until the new one is there, so that nobody falls meanwhile.
        let Some(level) = levels.get(handle.id()).filter(|level| spawned.0 != Some(level.version)) else { continue };
        spawned.0 = Some(level.version);
        commands.queue(move |world: &mut World| despawn_colliders(world, root));
        level.bodies.iter().for_each(|body| spawn_body(&mut commands, root, body));
        commands.trigger(LevelSpawned { entity: root });
    }
}

fn despawn_colliders(world: &mut World, root: Entity) {
    let children = world.get::<Children>(root).map_or(Vec::new(), |children| children.to_vec());
    // From the last, since Bevy searches the children from that end.
    for child in children.into_iter().rev() {
        if world.get::<LevelSource>(child).is_some() {
            world.despawn(child);
        }
    }
}

fn spawn_body(commands: &mut Commands, root: Entity, body: &MapBody) {
    // Tiles stay where they are, so that neighbours share their edges to the last bit.
    let is_an_object = body.source.id().is_some();
    let center = if is_an_object { vector(body.shape.bounds().center()) } else { Vec2::ZERO };
    let shape = if is_an_object { body.shape.translated(-center) } else { body.shape.clone() };

    let mut entity = commands.spawn((
        ChildOf(root),
        Collider::from(shape),
        Transform::from_translation(center.extend(0.0)),
        Scenery,
    ));
    if body.is_sensor {
        entity.insert(Sensor);
    }
    if let Some(normal) = body.one_way.and_then(|normal| Dir2::new(vector(normal)).ok()) {
        entity.insert(OneWay(normal));
    }
    // Last, so that an observer of it finds the rest.
    entity.insert(LevelSource(body.source.clone()));
}
