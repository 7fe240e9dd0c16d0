//! Walk with the arrow keys, jump with space, and pick up the coins.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GrazePlugin::default(), GrazeGizmosPlugin))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, steer)
        .run();
}

fn spawn(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((Collider::rectangle(1200.0, 40.0), Transform::from_xyz(0.0, -100.0, 0.0)));
    commands.spawn(Collider::triangle(vec2(100.0, -80.0), vec2(400.0, -80.0), vec2(400.0, 40.0)));
    commands.spawn((Collider::rectangle(200.0, 8.0), OneWay::default(), Transform::from_xyz(-200.0, 0.0, 0.0)));
    commands.spawn((Collider::capsule(12.0, 24.0), Character::new(Mover::platformer(Vec2::Y)), TransformInterpolation));
    for place in [vec3(-200.0, 40.0, 0.0), vec3(80.0, -50.0, 0.0), vec3(380.0, 70.0, 0.0)] {
        commands.spawn((Collider::circle(10.0), Sensor, Transform::from_translation(place))).observe(pick_up);
    }
}

fn steer(mut hero: Single<&mut Character>, keys: Res<ButtonInput<KeyCode>>, time: Res<Time>) {
    let held = |key| f32::from(keys.pressed(key));
    hero.velocity.x = 250.0 * (held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft));
    hero.velocity.y -= 1500.0 * time.delta_secs();
    if hero.last_move.on_floor && keys.pressed(KeyCode::Space) {
        hero.velocity.y = 600.0;
    }
}

fn pick_up(touch: On<CollisionStart>, mut commands: Commands) {
    info!("{} has picked up a coin", touch.collider2);
    commands.entity(touch.collider1).despawn();
}
