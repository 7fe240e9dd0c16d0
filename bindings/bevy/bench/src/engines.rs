//! Apps that make one fixed step a frame.

use avian2d::collision::narrow_phase::NarrowPhaseConfig;
use avian2d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_graze2d::GrazePlugin;
use std::time::{Duration, Instant};

/// Bevy's fixed step.
pub const SECONDS: f32 = 1.0 / 64.0;

/// Frames before the clock starts, in which trees and buffers settle.
pub const WARM_UP: usize = 64;
pub const FRAMES: usize = 256;

pub fn bevy_alone() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(SECONDS)));
    app
}

pub fn graze() -> App {
    let mut app = bevy_alone();
    app.add_plugins(GrazePlugin::default());
    app
}

/// With the settings that spare it most work in a game without dynamics: one substep, no contacts ahead of time or at a
/// distance, and none kept for warm starts. It also gives our answers only with those.
pub fn avian() -> App {
    let mut app = bevy_alone();
    app.add_plugins(PhysicsPlugins::default().build().disable::<PhysicsInterpolationPlugin>());
    app.insert_resource(SubstepCount(1)).insert_resource(Gravity::ZERO);
    app.insert_resource(NarrowPhaseConfig {
        default_speculative_margin: 0.0,
        contact_tolerance: 0.0,
        match_contacts: false,
    });
    app
}

/// Runs the first frame, which makes no step.
pub fn start(app: &mut App) {
    app.finish();
    app.update();
}

/// The mean time of a frame. `after_each` is not timed.
pub fn play(app: &mut App, mut after_each: impl FnMut(&mut World)) -> Duration {
    start(app);
    let mut total = Duration::ZERO;
    for frame in 0..WARM_UP + FRAMES {
        let began = Instant::now();
        app.update();
        total += if frame < WARM_UP { Duration::ZERO } else { began.elapsed() };
        after_each(app.world_mut());
    }
    total / FRAMES as u32
}
