//! Seen from above: 10,000 bugs crowd round pillars towards a hero, whose fast shots never miss one.
//!
//! The arrow keys walk. The window's title has the time of the plugin's step.

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use fastrand::Rng;
use std::f32::consts::TAU;

const COUNT: usize = 10_000;
const ARENA: Vec2 = Vec2::new(1260.0, 700.0);
const BUG_RADIUS: f32 = 2.0;
const BUG_SPEED: f32 = 30.0;
const HERO_SPEED: f32 = 160.0;
/// A shot goes twelve times a bug's width in a step.
const SHOT_SPEED: f32 = 3000.0;

const WALLS: u32 = 1 << 0;
const BUGS: u32 = 1 << 1;
const HERO: u32 = 1 << 2;
const WEAPONS: u32 = 1 << 3;

const CALM: Color = Color::srgb(0.45, 0.8, 0.4);
const BURNING: Color = Color::srgb(1.0, 0.45, 0.2);

#[derive(Component)]
struct Hero;

#[derive(Component)]
struct Bug;

#[derive(Component)]
struct Shot(Vec2);

#[derive(Resource, Deref, DerefMut)]
struct Dice(Rng);

/// When the step began.
#[derive(Resource, Default)]
struct Stopwatch(Option<Instant>);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GrazePlugin::default()))
        .insert_resource(ClearColor(Color::srgb(0.08, 0.09, 0.12)))
        .insert_resource(Dice(Rng::with_seed(1)))
        .init_resource::<Stopwatch>()
        .add_systems(Startup, (build_arena, hatch).chain())
        .add_systems(FixedUpdate, (steer, chase, shoot, fly))
        .add_systems(FixedPostUpdate, spread.after(GrazeSystems::Move).before(GrazeSystems::Collisions))
        .add_systems(
            FixedPostUpdate,
            (start_watch.before(GrazeSystems::Sync), stop_watch.after(GrazeSystems::Collisions)),
        )
        .run();
}

fn build_arena(mut commands: Commands) {
    commands.spawn(Camera2d);
    let mut wall = |center: Vec2, size: Vec2, radians: f32| {
        let transform = Transform::from_translation(center.extend(0.0)).with_rotation(Quat::from_rotation_z(radians));
        commands.spawn((
            Sprite::from_color(Color::srgb(0.35, 0.38, 0.48), size),
            Collider::from(Rectangle::from_size(size)),
            transform,
        ));
    };
    for side in [-0.5, 0.5] {
        wall(Vec2::new(side * (ARENA.x + 10.0), 0.0), Vec2::new(10.0, ARENA.y + 20.0), 0.0);
        wall(Vec2::new(0.0, side * (ARENA.y + 10.0)), Vec2::new(ARENA.x + 20.0, 10.0), 0.0);
    }
    for number in 0..12 {
        let radians = number as f32 * TAU / 12.0;
        wall(Vec2::from_angle(radians) * ARENA * 0.3, Vec2::new(24.0, 60.0), radians);
    }

    let sprite = Sprite::from_color(Color::srgb(0.4, 0.75, 1.0), Vec2::splat(14.0));
    let body = (Collider::rectangle(14.0, 14.0), CollisionLayers::new(HERO, WALLS), Character::default());
    commands.spawn((Hero, sprite, body, TransformInterpolation, Transform::from_xyz(0.0, 0.0, 1.0))).with_children(
        |hero| {
            let aura = (Collider::circle(170.0), Sensor, CollisionLayers::new(WEAPONS, BUGS));
            hero.spawn(aura)
                .observe(|entered: On<CollisionStart>, sprites: Query<&mut Sprite>| {
                    paint(entered.collider2, BURNING, sprites)
                })
                .observe(|left: On<CollisionEnd>, sprites: Query<&mut Sprite>| paint(left.collider2, CALM, sprites));
        },
    );
}

/// The bug may be gone by the end of its collision.
fn paint(bug: Entity, color: Color, mut sprites: Query<&mut Sprite>) {
    if let Ok(mut sprite) = sprites.get_mut(bug) {
        sprite.color = color;
    }
}

/// Bugs do not meet each other, so none blocks another. `spread` keeps them apart.
fn bug(position: Vec2) -> impl Bundle {
    let sprite = Sprite::from_color(CALM, Vec2::splat(1.5 * BUG_RADIUS));
    let collider = (Collider::circle(BUG_RADIUS), CollisionLayers::new(BUGS, WALLS | WEAPONS));
    (Bug, sprite, collider, Character::default(), Transform::from_translation(position.extend(0.0)))
}

fn anywhere(dice: &mut Dice) -> Vec2 {
    (Vec2::new(dice.f32(), dice.f32()) - 0.5) * (ARENA - 2.0 * BUG_RADIUS)
}

/// One that hatches in a pillar is pushed out by its first move.
fn hatch(mut commands: Commands, mut dice: ResMut<Dice>) {
    for _ in 0..COUNT {
        commands.spawn(bug(anywhere(&mut dice)));
    }
}

fn steer(mut hero: Single<&mut Character, With<Hero>>, keys: Res<ButtonInput<KeyCode>>) {
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = Vec2::new(axis(KeyCode::ArrowRight, KeyCode::ArrowLeft), axis(KeyCode::ArrowUp, KeyCode::ArrowDown));
    hero.velocity = HERO_SPEED * way.normalize_or_zero();
}

fn chase(hero: Single<&Transform, With<Hero>>, mut bugs: Query<(&Transform, &mut Character), With<Bug>>) {
    for (transform, mut bug) in &mut bugs {
        bug.velocity = BUG_SPEED * (hero.translation - transform.translation).xy().normalize_or_zero();
    }
}

fn spread(mut movement: Movement) -> Result {
    Ok(movement.separate(BUGS, 1.0, &Mover::slide())?)
}

fn shoot(hero: Single<&Transform, With<Hero>>, time: Res<Time>, mut commands: Commands) {
    let way = Vec2::from_angle(3.0 * time.elapsed_secs());
    let sprite = Sprite::from_color(Color::WHITE, Vec2::new(24.0, 2.0));
    let collider = (Collider::circle(1.0), Sensor, Swept, CollisionLayers::new(WEAPONS, WALLS | BUGS));
    let transform = hero.with_rotation(Quat::from_rotation_z(way.to_angle()));
    commands.spawn((Shot(SHOT_SPEED * way), sprite, collider, transform)).observe(strike);
}

fn fly(mut shots: Query<(&Shot, &mut Transform)>, time: Res<Time>) {
    for (shot, mut transform) in &mut shots {
        transform.translation += (shot.0 * time.delta_secs()).extend(0.0);
    }
}

/// A shot goes through bugs until it meets a wall. Each bug that it has hit hatches again at the rim.
fn strike(crossing: On<Crossing>, bugs: Query<(), With<Bug>>, mut dice: ResMut<Dice>, mut commands: Commands) {
    if bugs.contains(crossing.collider2) {
        commands.entity(crossing.collider2).despawn();
        let inside = anywhere(&mut dice);
        commands.spawn(bug(inside / (2.05 * inside / ARENA).abs().max_element()));
    } else {
        commands.entity(crossing.collider1).despawn();
    }
}

fn start_watch(mut watch: ResMut<Stopwatch>) {
    watch.0 = Some(Instant::now());
}

fn stop_watch(watch: Res<Stopwatch>, time: Res<Time>, mut window: Single<&mut Window>) {
    let is_a_new_second = time.elapsed().subsec_nanos() < time.delta().subsec_nanos();
    if let Some(began) = watch.0.filter(|_| is_a_new_second) {
        window.title = format!("{COUNT} bugs: {:.1?} a step", began.elapsed());
    }
}
