//! Circles that the game moves by their transforms, with a message for each start and end of an overlap.

use crate::engines::{self, SECONDS};
use crate::{Row, SEEDS, print};
use avian2d::prelude as avian;
use bevy::prelude::*;
use bevy_graze2d::{graze2d, prelude as graze};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::time::Duration;

const COUNT: usize = 10_000;

/// The circles cover a fifth of a square with this side.
const SIDE: f32 = 2000.0;

/// Two circles that are this near to touching may be judged either way by f32 arithmetic: 8 steps at the arena's edge.
const DOUBT: f64 = 8.0 * SIDE as f64 * f32::EPSILON as f64;

#[derive(Component, Clone, Copy)]
struct Drifter {
    number: usize,
    radius: f32,
    velocity: Vec2,
}

/// The step's messages, each with whether it is a start.
#[derive(Resource, Default)]
struct Messages(Vec<(bool, [Entity; 2])>);

/// The overlaps after a frame, by the drifters' numbers.
type Overlaps = BTreeSet<[usize; 2]>;

struct Run {
    frame: Duration,
    overlaps: Vec<Overlaps>,
    circles: Vec<Vec<(Vec2, f32)>>,
}

pub fn race() {
    let mut rows: Vec<Row> = Vec::new();
    let ours = SEEDS.map(with_graze);
    rows.push(("bevy_graze2d".into(), ours.each_ref().map(|run| run.frame)));
    // Its colliders without a body found no pairs with each other.
    for (name, body) in [
        ("avian2d, static bodies", avian::RigidBody::Static),
        ("avian2d, kinematic bodies", avian::RigidBody::Kinematic),
    ] {
        let theirs = SEEDS.map(|seed| with_avian(seed, body));
        ours.iter().zip(&theirs).for_each(|(ours, theirs)| compare(ours, theirs));
        rows.push((name.into(), theirs.map(|run| run.frame)));
    }
    let glued = SEEDS.map(with_glue);
    assert!(ours.iter().zip(&glued).all(|(ours, glued)| ours.overlaps == glued.overlaps));
    rows.push(("graze2d, positions copied by hand".into(), glued.map(|run| run.frame)));
    rows.push(("Bevy without collisions".into(), SEEDS.map(|seed| play(engines::bevy_alone(), seed, |_, _| ()).frame)));
    print("10,000 moving sensors", &rows);
}

fn with_graze(seed: u64) -> Run {
    let mut app = engines::graze();
    let read = |mut ends: MessageReader<graze::CollisionEnd>,
                mut starts: MessageReader<graze::CollisionStart>,
                mut to: ResMut<Messages>| {
        to.0.extend(ends.read().map(|it| (false, [it.collider1, it.collider2])));
        to.0.extend(starts.read().map(|it| (true, [it.collider1, it.collider2])));
    };
    app.add_systems(Update, read);
    play(app, seed, |entity, radius| _ = entity.insert((graze::Collider::circle(radius), graze::Sensor)))
}

fn with_avian(seed: u64, body: avian::RigidBody) -> Run {
    let mut app = engines::avian();
    let read = |mut ends: MessageReader<avian::CollisionEnd>,
                mut starts: MessageReader<avian::CollisionStart>,
                mut to: ResMut<Messages>| {
        to.0.extend(ends.read().map(|it| (false, [it.collider1, it.collider2])));
        to.0.extend(starts.read().map(|it| (true, [it.collider1, it.collider2])));
    };
    app.add_systems(Update, read);
    play(app, seed, |entity, radius| {
        entity.insert((body, avian::Collider::circle(radius), avian::Sensor, avian::CollisionEventsEnabled));
        entity.insert(avian::SleepingDisabled);
    })
}

/// The least that a game could write itself: no hierarchy, rotation, scale, despawning or messages.
fn with_glue(seed: u64) -> Run {
    #[derive(Resource, Default)]
    struct Bodies(graze2d::World<Entity>, Vec<graze2d::Event>);
    #[derive(Component)]
    struct Id(graze2d::BodyId);

    let step = |all: Query<(&Id, &Transform)>, mut bodies: ResMut<Bodies>, mut to: ResMut<Messages>| {
        let Bodies(world, events) = &mut *bodies;
        all.iter()
            .for_each(|(id, transform)| world.set_position(id.0, transform.translation.xy()).expect("it is finite"));
        world.events(events);
        let entity = |id| *world.data(id).expect("none is removed");
        to.0.extend(events.iter().map(|it| (it.kind == graze2d::EventKind::Began, [entity(it.a), entity(it.b)])));
    };
    let mut app = engines::bevy_alone();
    app.init_resource::<Bodies>().add_systems(FixedPostUpdate, step);
    play(app, seed, |entity, radius| {
        let body = graze2d::Body::moving(graze2d::Circle::new([0.0; 2], radius)).sensor().data(entity.id());
        let id = entity.resource_mut::<Bodies>().0.insert(body).expect("it is sound");
        entity.insert(Id(id));
    })
}

fn drift(mut drifters: Query<(&mut Transform, &mut Drifter)>) {
    for (mut transform, mut drifter) in &mut drifters {
        let position = transform.translation.xy() + drifter.velocity * SECONDS;
        let is_leaving =
            position.abs().cmpgt(Vec2::splat(0.5 * SIDE)) & (position * drifter.velocity).cmpgt(Vec2::ZERO);
        drifter.velocity = Vec2::select(is_leaving, -drifter.velocity, drifter.velocity);
        transform.translation = position.extend(0.0);
    }
}

fn play(mut app: App, seed: u64, equip: impl Fn(&mut EntityWorldMut, f32)) -> Run {
    let mut rng = Rng::with_seed(seed);
    app.init_resource::<Messages>().add_systems(FixedUpdate, drift);
    let spawn = |number: usize| {
        let position = (Vec2::new(rng.f32(), rng.f32()) - 0.5) * SIDE;
        let drifter = Drifter {
            number,
            radius: 3.0 + 4.0 * rng.f32(),
            velocity: (Vec2::new(rng.f32(), rng.f32()) - 0.5) * 200.0,
        };
        let mut entity = app.world_mut().spawn((Transform::from_translation(position.extend(0.0)), drifter));
        equip(&mut entity, drifter.radius);
        entity.id()
    };
    let entities: Vec<Entity> = (0..COUNT).map(spawn).collect();

    let (mut now, mut overlaps, mut circles) = (Overlaps::new(), Vec::new(), Vec::new());
    let frame = engines::play(&mut app, |world| {
        let messages: Vec<_> = world.resource_mut::<Messages>().0.drain(..).collect();
        let drifter = |entity: Entity| world.get::<Drifter>(entity).expect("all are drifters");
        for (is_start, pair) in messages {
            let [a, b] = pair.map(|entity| drifter(entity).number);
            _ = if is_start { now.insert([a.min(b), a.max(b)]) } else { now.remove(&[a.min(b), a.max(b)]) };
        }
        overlaps.push(now.clone());
        let position = |entity: Entity| world.get::<Transform>(entity).expect("all have a place").translation.xy();
        circles.push(entities.iter().map(|&entity| (position(entity), drifter(entity).radius)).collect());
    });
    Run { frame, overlaps, circles }
}

fn compare(ours: &Run, theirs: &Run) {
    let (mut all, mut doubtful) = (0, 0);
    for frame in engines::WARM_UP..ours.overlaps.len() {
        all += ours.overlaps[frame].len();
        for pair in ours.overlaps[frame].symmetric_difference(&theirs.overlaps[frame]) {
            let [(a, a_radius), (b, b_radius)] = pair.map(|number| ours.circles[frame][number]);
            let gap = a.as_dvec2().distance(b.as_dvec2()) - f64::from(a_radius) - f64::from(b_radius);
            assert!(gap.abs() < DOUBT, "in frame {frame}, the two differ on {pair:?}, which are {gap} apart");
            doubtful += 1;
        }
    }
    assert!(all > 0, "nothing overlapped");
    eprintln!(
        "sensors: of {all} overlaps in all frames, avian2d differs on {doubtful}, all within {DOUBT:.4} of touching"
    );
}
