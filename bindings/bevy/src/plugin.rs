//! When the systems run.

use crate::{CollisionEnd, CollisionStart, CollisionWorld, Crossing, character, collisions, interpolation, sync};
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

/// Keeps colliders in step with their entities, moves characters and reports collisions. One round of that is a *step*.
pub struct GrazePlugin {
    schedule: InternedScheduleLabel,
}

impl GrazePlugin {
    /// Makes its steps in this schedule. The default is `FixedPostUpdate`, straight after your systems in `FixedUpdate`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for GrazePlugin {
    fn default() -> Self {
        Self::new(FixedPostUpdate)
    }
}

/// The stages of a step, in their order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GrazeSystems {
    /// Takes over what has changed in each `Transform` and [`Collider`](crate::Collider). [Platforms](crate::Platform) carry and
    /// push here. It also runs once a frame before the fixed schedules, so that queries are fresh in a frame without a step.
    Sync,
    /// Moves each [`Character`](crate::Character) by its velocity.
    Move,
    /// Writes the collision messages, runs their observers, and updates [`CollidingEntities`](crate::CollidingEntities).
    Collisions,
}

impl Plugin for GrazePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<CollisionWorld>();
        app.add_message::<CollisionStart>().add_message::<CollisionEnd>().add_message::<Crossing>();
        sync::observe(app);
        collisions::observe(app);

        let stages = (GrazeSystems::Sync, GrazeSystems::Move, GrazeSystems::Collisions);
        app.configure_sets(self.schedule, stages.chain().before(TransformSystems::Propagate));
        app.add_systems(self.schedule, sync::sync.in_set(GrazeSystems::Sync));
        app.add_systems(
            self.schedule,
            (character::move_characters, sync::write_back).chain().in_set(GrazeSystems::Move),
        );
        app.add_systems(self.schedule, collisions::report.in_set(GrazeSystems::Collisions));

        let before_the_steps = (interpolation::restore, sync::sync.in_set(GrazeSystems::Sync)).chain();
        app.add_systems(RunFixedMainLoop, before_the_steps.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
        app.add_systems(FixedFirst, interpolation::begin_step);
        app.add_systems(RunFixedMainLoop, interpolation::ease.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
        app.add_observer(interpolation::forget_the_way).add_observer(interpolation::forget_the_start);
    }
}
