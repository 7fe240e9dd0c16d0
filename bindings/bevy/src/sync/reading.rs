//! Copies changes from the entities to their nodes.
//!
//! Observers catch what is inserted or removed, at once, so nothing is missed in frames without a step. Only `Transform` and
//! `Collider` can change in place. For those, Bevy's change ticks are searched.

use super::nodes::{ColliderState, Description, Key, Role};
use super::{CollisionWorld, write_back};
use crate::{Character, Collider, ColliderDisabled, CollisionLayers, OneWay, Platform, Scenery, Sensor, Swept};
use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::ArchetypeFilter;
use bevy::prelude::*;

/// All that a [`Description`] is made of.
type Settings =
    (Collider, Character, Platform, Scenery, Sensor, Swept, OneWay, CollisionLayers, ColliderDisabled, Disabled);

/// Asking whether an entity is disabled makes Bevy list those that are.
type Watched<T> = (Entity, Ref<'static, T>, Has<Disabled>);

pub fn observe(app: &mut App) {
    app.add_observer(on_settings::<Insert>).add_observer(on_settings::<Remove>);
    app.add_observer(on_parent::<Insert>).add_observer(on_parent::<Remove>);
    app.add_observer(on_transform);
}

/// A component that is being removed is still there, so the entity is read by a command.
fn on_settings<E: EntityEvent>(
    event: On<E, Settings>,
    colliders: Query<Has<Disabled>, With<Collider>>,
    mut commands: Commands,
) {
    let entity = event.event_target();
    if colliders.contains(entity) {
        commands.queue(move |world: &mut World| describe(world, entity));
    }
}

/// This waits for the next sync, since `set_parent_in_place` changes the `Transform` only afterwards.
fn on_parent<E: EntityEvent>(event: On<E, ChildOf>, mut world: ResMut<CollisionWorld>) {
    let entity = event.event_target();
    if world.nodes.key(entity).is_some() {
        world.reparented.push(entity);
    }
}

fn on_transform(inserted: On<Insert, Transform>, world: Res<CollisionWorld>, mut commands: Commands) {
    let entity = inserted.entity;
    if world.nodes.key(entity).is_some() {
        commands.queue(move |world: &mut World| {
            // A move that waits to be written must not land on the new `Transform`.
            let inserted = transform_of(world, entity);
            write_back(world);
            if let Some(mut transform) = world.get_mut::<Transform>(entity) {
                transform.set_if_neq(inserted);
            }
            teleport(world, &[entity]);
            world.resource_mut::<CollisionWorld>().refresh();
        });
    }
}

/// The system of [`GrazeSystems::Sync`](crate::GrazeSystems::Sync).
pub fn sync(
    world: &mut World,
    shapes: &mut QueryState<Watched<Collider>>,
    colliders: &mut QueryState<Watched<Transform>, With<Collider>>,
    other_parents: &mut QueryState<Watched<Transform>, (With<Children>, Without<Collider>)>,
) {
    // A system that is not ordered before this one may have moves that wait with its commands.
    write_back(world);
    let reparented = std::mem::take(&mut world.resource_mut::<CollisionWorld>().reparented);
    teleport(world, &reparented);

    let now = world.change_tick();
    let since = [std::mem::replace(&mut world.resource_mut::<CollisionWorld>().last_read, now), now];
    let mut reshaped = Vec::new();
    world.resource_scope(|world, mut known: Mut<CollisionWorld>| {
        let known = &mut *known;
        let mut read = |entity: Entity, transform: &Transform| {
            if !known.place_loner(entity, transform)
                && let Some(key) = known.nodes.key(entity)
            {
                known.nodes.set_transform(key, transform);
            }
        };
        for_each_changed(colliders.query(world), since, &mut read);
        for_each_changed(other_parents.query(world), since, &mut read);
        for_each_changed(shapes.query(world), since, |entity, _| reshaped.push(entity));
        known.nodes.searches += 1;
    });
    reshaped.into_iter().for_each(|entity| describe(world, entity));
    world.resource_mut::<CollisionWorld>().refresh();
    write_back(world);
}

/// What the filter `Changed` finds, several times as fast where little has changed: whole blocks of ticks are passed over with SIMD.
fn for_each_changed<T: Component, F: ArchetypeFilter>(
    query: Query<Watched<T>, F>,
    [last_read, now]: [Tick; 2],
    mut visit: impl FnMut(Entity, &T),
) {
    const BLOCK: usize = 64;
    // Ticks wrap round. Bevy keeps them from getting so old that they would seem new.
    let age = |tick: Tick| now.get().wrapping_sub(tick.get());
    let is_new = |&tick: &Tick| age(tick) < age(last_read);
    let Ok(tables) = query.contiguous_iter() else {
        // The game disables entities by a component in a sparse set.
        let changed = query.iter().filter(|(_, value, _)| is_new(&value.last_changed()));
        return changed.for_each(|(entity, value, _)| visit(entity, &value));
    };
    for (entities, values, _) in tables {
        for (block, ticks) in values.changed_ticks_slice().chunks(BLOCK).enumerate() {
            if ticks.iter().fold(false, |any, tick| any | is_new(tick)) {
                let rows = (BLOCK * block..).zip(ticks).filter(|(_, tick)| is_new(tick));
                rows.for_each(|(row, _)| visit(entities[row], &values[row]));
            }
        }
    }
}

/// Reads all but the place of a collider that is new, changed or gone.
fn describe(world: &mut World, entity: Entity) {
    let Some(description) = world.get_entity(entity).ok().and_then(description_of) else {
        return world.resource_mut::<CollisionWorld>().remove_collider(entity);
    };
    // A way starts where the entity has been put by now: that of a pooled one, or one that has just become swept.
    let starts_anew = |body: graze2d::BodyRef<Entity>| {
        (body.layers() == 0 && description.layers.memberships != 0) || (!body.is_swept() && description.is_swept)
    };
    if world.resource::<CollisionWorld>().body(entity).is_some_and(starts_anew) {
        write_back(world);
        teleport(world, &[entity]);
    }
    let key = track(world, entity);
    let known = &mut *world.resource_mut::<CollisionWorld>();
    match &mut known.nodes[key].collider {
        Some(collider) => {
            collider.has_new_shape |= collider.description.collider != description.collider;
            collider.has_new_settings = true;
            *collider.description = description;
        }
        none => *none = Some(ColliderState::new(description)),
    }
    known.nodes.mark_stale(key);
    known.refresh();
}

fn description_of(entity: EntityRef) -> Option<Description> {
    let role = match entity.get::<Platform>() {
        _ if entity.contains::<Character>() => Role::Character,
        Some(&platform) => Role::Platform(platform),
        None if entity.contains::<Scenery>() => Role::Scenery,
        None => Role::Plain,
    };
    let layers = entity.get::<CollisionLayers>().copied().unwrap_or_default();
    let is_disabled = entity.contains::<ColliderDisabled>() || entity.contains::<Disabled>();
    Some(Description {
        collider: entity.get::<Collider>()?.clone(),
        name: entity.get::<Name>().cloned(),
        role,
        layers: if is_disabled { CollisionLayers { memberships: 0, ..layers } } else { layers },
        is_sensor: entity.contains::<Sensor>(),
        is_swept: entity.contains::<Swept>(),
        one_way: entity.get::<OneWay>().map(|one_way| one_way.0),
    })
}

/// Reads the parents and the transforms of entities that have been put elsewhere.
fn teleport(world: &mut World, entities: &[Entity]) {
    // All are taken off the tree first. A parent and a child that swap would otherwise make a cycle on the way.
    let nodes = &mut world.resource_mut::<CollisionWorld>().nodes;
    let known: Vec<(Entity, Key)> = entities.iter().filter_map(|&entity| Some((entity, nodes.key(entity)?))).collect();
    let former_parents: Vec<Option<Key>> = known.iter().map(|&(_, key)| nodes.set_parent(key, None)).collect();

    for (entity, key) in known {
        let transform = transform_of(world, entity);
        let parent = parent_of(world, entity).map(|parent| track(world, parent));
        let nodes = &mut world.resource_mut::<CollisionWorld>().nodes;
        let is_in_a_cycle = parent.is_some_and(|parent| nodes.line_up_from(parent).any(|ancestor| ancestor == key));
        nodes.set_parent(key, parent.filter(|_| !is_in_a_cycle));
        nodes[key].transform = transform;
        nodes[key].is_teleported = true;
    }
    let nodes = &mut world.resource_mut::<CollisionWorld>().nodes;
    former_parents.into_iter().for_each(|parent| nodes.prune(parent));
}

/// An entity's node. If it has none, it gets one, and so do its ancestors.
fn track(world: &mut World, entity: Entity) -> Key {
    let nodes = &world.resource::<CollisionWorld>().nodes;
    if let Some(key) = nodes.key(entity) {
        return key;
    }
    let (mut unknown, mut seen) = (Vec::new(), EntityHashSet::new());
    let mut above = parent_of(world, entity);
    while let Some(ancestor) = above.filter(|&it| it != entity && nodes.key(it).is_none() && seen.insert(it)) {
        unknown.push(ancestor);
        above = parent_of(world, ancestor);
    }
    let known = above.and_then(|ancestor| nodes.key(ancestor));
    let mut add = |parent: Option<Key>, entity: Entity| {
        let transform = transform_of(world, entity);
        world.resource_mut::<CollisionWorld>().nodes.add(entity, transform, parent)
    };
    let parent = unknown.into_iter().rev().fold(known, |parent, ancestor| Some(add(parent, ancestor)));
    add(parent, entity)
}

fn parent_of(world: &World, entity: Entity) -> Option<Entity> {
    world.get::<ChildOf>(entity).map(ChildOf::parent)
}

fn transform_of(world: &World, entity: Entity) -> Transform {
    world.get::<Transform>(entity).copied().unwrap_or_default()
}
