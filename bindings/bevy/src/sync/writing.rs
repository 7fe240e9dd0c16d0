//! Copies the plugin's moves back to the transforms.

use super::CollisionWorld;
use crate::interpolation::Easing;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

#[derive(Default)]
pub struct Writes {
    pub translations: Vec<Write<Vec2>>,
    pub rotations: Vec<Write<Quat>>,
}

/// A change of a part of a `Transform`.
pub struct Write<T> {
    entity: Entity,
    before: T,
    after: T,
}

impl<T: PartialEq> Write<T> {
    #[inline]
    pub fn between(entity: Entity, before: T, after: T) -> Option<Self> {
        (before != after).then_some(Self { entity, before, after })
    }
}

pub fn write_back(world: &mut World) {
    let Writes { translations, rotations } = &world.resource::<CollisionWorld>().writes;
    if !(translations.is_empty() && rotations.is_empty())
        && let Err(error) = world.run_system_cached(write_transforms)
    {
        log::error!("the transforms of moved colliders could not be written: {error}");
    }
}

type Transforms<'w, 's> = Query<'w, 's, (&'static mut Transform, Option<&'static mut Easing>), Allow<Disabled>>;

/// A part that the game has set meanwhile is left to the next sync, which puts the body there.
fn write_transforms(mut world: ResMut<CollisionWorld>, mut transforms: Transforms) {
    for Write { entity, before, after } in world.writes.translations.drain(..) {
        if let Some(mut transform) = true_transform(&mut transforms, entity).filter(|it| it.translation.xy() == before)
        {
            transform.translation = after.extend(transform.translation.z);
        }
    }
    for Write { entity, before, after } in world.writes.rotations.drain(..) {
        if let Some(mut transform) = true_transform(&mut transforms, entity).filter(|it| it.rotation == before) {
            transform.rotation = after;
        }
    }
}

/// Outside the fixed schedules a `Transform` may be eased, and is first put back.
#[inline]
fn true_transform<'a>(transforms: &'a mut Transforms, entity: Entity) -> Option<Mut<'a, Transform>> {
    let (mut transform, easing) = transforms.get_mut(entity).ok()?;
    if let Some(mut easing) = easing {
        easing.restore(&mut transform);
    }
    Some(transform)
}
