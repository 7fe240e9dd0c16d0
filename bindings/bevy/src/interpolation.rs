//! Drawing between fixed steps.
//!
//! The `Transform` holds the true place during the fixed schedules, and an eased one for the rest of the frame. The crate
//! `bevy_transform_interpolation` does the same, but takes any write in `Update` for a teleport to the eased place. A character
//! would lose part of its step whenever the game flipped it.

use crate::ColliderDisabled;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

/// The entity is drawn between its last two fixed steps, so that it moves smoothly at any frame rate.
///
/// From `Update` on, its `Transform` holds that eased translation and rotation. They are put back before the next step, unless the
/// game has set them. A jump within a step is eased too; inserting a new `Transform` is not.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform, Easing)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct TransformInterpolation;

/// The two are apart, so that a game may aim in `Update` what walks in `FixedUpdate`. The depth is left alone.
#[derive(Component, Default)]
pub struct Easing {
    translation: Track<Vec2>,
    rotation: Track<Quat>,
}

#[derive(Default)]
struct Track<T> {
    /// The value before the last step.
    start: Option<T>,
    /// While the `Transform` is eased.
    eased: Option<Eased<T>>,
}

struct Eased<T> {
    actual: T,
    shown: T,
}

impl<T: Copy + PartialEq> Track<T> {
    /// Returns the value to show.
    fn ease(&mut self, actual: T, between: impl FnOnce(T, T) -> T) -> T {
        let shown = self.start.filter(|&start| start != actual).map_or(actual, |start| between(start, actual));
        self.eased = Some(Eased { actual, shown });
        shown
    }

    /// Returns the true value, given the one in the `Transform`.
    fn restore(&mut self, present: T) -> T {
        match self.eased.take() {
            Some(Eased { actual, shown }) if present == shown => return actual,
            // The game has set it.
            Some(_) => self.start = None,
            None => {}
        }
        present
    }
}

impl Easing {
    pub fn restore(&mut self, transform: &mut Mut<Transform>) {
        let translation = self.translation.restore(transform.translation.xy());
        let rotation = self.rotation.restore(transform.rotation);
        set(transform, translation, rotation);
    }
}

fn set(transform: &mut Mut<Transform>, translation: Vec2, rotation: Quat) {
    let translation = translation.extend(transform.translation.z);
    transform.set_if_neq(Transform { translation, rotation, scale: transform.scale });
}

pub fn restore(mut entities: Query<(&mut Transform, &mut Easing)>) {
    for (mut transform, mut easing) in &mut entities {
        easing.restore(&mut transform);
    }
}

pub fn begin_step(mut entities: Query<(&Transform, &mut Easing)>) {
    for (transform, mut easing) in &mut entities {
        easing.translation.start = Some(transform.translation.xy());
        easing.rotation.start = Some(transform.rotation);
    }
}

pub fn ease(mut entities: Query<(&mut Transform, &mut Easing), With<TransformInterpolation>>, time: Res<Time<Fixed>>) {
    let share = time.overstep_fraction();
    for (mut transform, mut easing) in &mut entities {
        let translation = easing.translation.ease(transform.translation.xy(), |from, to| from.lerp(to, share));
        let rotation = easing.rotation.ease(transform.rotation, |from, to| from.slerp(to, share));
        set(&mut transform, translation, rotation);
    }
}

/// A new `Transform` is a teleport.
pub fn forget_the_way(inserted: On<Insert, Transform>, mut entities: Query<&mut Easing, Allow<Disabled>>) {
    if let Ok(mut easing) = entities.get_mut(inserted.entity) {
        *easing = Easing::default();
    }
}

/// A pooled entity does not come from where it was switched off.
pub fn forget_the_start(
    enabled: On<Remove, (Disabled, ColliderDisabled)>,
    mut entities: Query<&mut Easing, Allow<Disabled>>,
) {
    if let Ok(mut easing) = entities.get_mut(enabled.entity) {
        (easing.translation.start, easing.rotation.start) = (None, None);
    }
}
