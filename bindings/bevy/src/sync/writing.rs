//! Copies the plugin's moves back to the transforms.

use super::CollisionWorld;
use crate::interpolation::Easing;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

/// A change of a `Transform`. Each of its parts has the value before and the one after.
pub struct Write {
    entity: Entity,
    translations: [Vec2; 2],
    rotations: [Quat; 2],
}

impl Write {
    #[inline]
    pub fn between(entity: Entity, before: &Transform, after: &Transform) -> Option<Self> {
        let translations = [before.translation.xy(), after.translation.xy()];
        let rotations = [before.rotation, after.rotation];
        (translations[0] != translations[1] || rotations[0] != rotations[1]).then_some(Self {
            entity,
            translations,
            rotations,
        })
    }

    /// A part that the game has set meanwhile is left to the next sync, which puts the body there.
    #[inline]
    fn apply(&self, transform: &mut Transform) {
        if transform.translation.xy() == self.translations[0] {
            transform.translation = self.translations[1].extend(transform.translation.z);
        }
        if transform.rotation == self.rotations[0] {
            transform.rotation = self.rotations[1];
        }
    }
}

pub fn write_back(world: &mut World) {
    if !world.resource::<CollisionWorld>().writes.is_empty()
        && let Err(error) = world.run_system_cached(write_transforms)
    {
        log::error!("the transforms of moved colliders could not be written: {error}");
    }
}

fn write_transforms(
    mut world: ResMut<CollisionWorld>,
    mut entities: Query<(&mut Transform, Option<&mut Easing>), Allow<Disabled>>,
) {
    for write in world.writes.drain(..) {
        let Ok((mut transform, easing)) = entities.get_mut(write.entity) else { continue };
        // Outside the fixed schedules the `Transform` is not where the body is.
        if let Some(mut easing) = easing {
            easing.restore(&mut transform);
        }
        write.apply(&mut transform);
    }
}
