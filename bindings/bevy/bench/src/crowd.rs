//! A crowd that walks to one spot and is spread out in each step. One in 200 is despawned and spawned anew, which shuffles
//! the entities. avian2d has nothing like `separate`, so this race shows only what the plugin costs.

use crate::engines::{self, SECONDS};
use crate::{SEEDS, print};
use bevy::prelude::*;
use bevy_graze2d::graze2d::{self, Body, BodyId};
use bevy_graze2d::prelude::*;
use fastrand::Rng;
use std::time::Duration;

const COUNT: usize = 10_000;
const SIDE: f32 = 1000.0;
const RADIUS: f32 = 2.0;
const SPEED: f32 = 30.0;

const WALLS: u32 = 1;
const BUGS: u32 = 2;

#[derive(Resource, Default)]
struct Bodies(graze2d::World, Vec<graze2d::Event>);

#[derive(Component)]
struct Bug;

#[derive(Component)]
struct Id(BodyId);

pub fn race() {
    let rows = [
        ("bevy_graze2d".into(), SEEDS.map(with_the_plugin)),
        ("graze2d, positions copied by hand".into(), SEEDS.map(with_glue)),
    ];
    print("A crowd of 10,000 characters", &rows);
}

fn pillars() -> impl Iterator<Item = Rect> {
    (0..12).map(|number| {
        Rect::from_center_size(Vec2::from_angle((30.0 * number as f32).to_radians()) * 0.3 * SIDE, Vec2::splat(40.0))
    })
}

fn velocity_at(transform: &Transform) -> Vec2 {
    -SPEED * transform.translation.xy().normalize_or_zero()
}

fn with_the_plugin(seed: u64) -> Duration {
    let mut app = engines::graze();
    app.world_mut().spawn_batch(pillars().map(Collider::from));
    let steer = |mut bugs: Query<(&Transform, &mut Character)>| {
        bugs.iter_mut().for_each(|(at, mut bug)| bug.velocity = velocity_at(at))
    };
    let spread = |mut movement: Movement| movement.separate(BUGS, 1.0, &Mover::slide()).expect("the numbers are good");
    app.add_systems(FixedUpdate, steer)
        .add_systems(FixedPostUpdate, spread.after(GrazeSystems::Move).before(GrazeSystems::Collisions));
    play(app, seed, |bug| {
        _ = bug.insert((Collider::circle(RADIUS), CollisionLayers::new(BUGS, WALLS), Character::default()))
    })
}

fn with_glue(seed: u64) -> Duration {
    let (mut app, mut bodies) = (engines::bevy_alone(), Bodies::default());
    bodies
        .0
        .insert_all(pillars().map(|it| Body::fixed(graze2d::Rect::from_corners(it.min, it.max))))
        .expect("they are sound");
    let step = |mut bugs: Query<(&Id, &mut Transform)>, mut bodies: ResMut<Bodies>| -> Result {
        let (Bodies(world, events), mover) = (&mut *bodies, graze2d::Mover::slide());
        for (id, transform) in &bugs {
            world.move_body(id.0, velocity_at(transform) * SECONDS, &mover)?;
        }
        world.separate(BUGS, 1.0, &mover)?;
        for (id, mut transform) in &mut bugs {
            transform.translation = Vec2::from(world.position(id.0).ok_or("it is gone")?.to_array()).extend(0.0);
        }
        world.events(events);
        Ok(())
    };
    app.add_observer(|gone: On<Remove, Id>, ids: Query<&Id>, mut bodies: ResMut<Bodies>| -> Result {
        Ok(bodies.0.remove(ids.get(gone.entity)?.0)?)
    });
    app.insert_resource(bodies).add_systems(FixedPostUpdate, step);
    play(app, seed, |bug| {
        let position = bug.get::<Transform>().expect("it has a place").translation.xy();
        let body = Body::moving(graze2d::Circle::new([0.0; 2], RADIUS)).at(position).layers(BUGS).mask(WALLS);
        let id = bug.resource_mut::<Bodies>().0.insert(body).expect("it is sound");
        bug.insert(Id(id));
    })
}

fn play(mut app: App, seed: u64, equip: fn(&mut EntityWorldMut)) -> Duration {
    let hatch = move |world: &mut World, rng: &mut Rng| {
        let mut bug =
            world.spawn((Bug, Transform::from_translation((Vec3::new(rng.f32(), rng.f32(), 0.5) - 0.5) * SIDE)));
        equip(&mut bug);
        bug.id()
    };
    let mut rng = Rng::with_seed(seed);
    let mut bugs: Vec<Entity> = (0..COUNT).map(|_| hatch(app.world_mut(), &mut rng)).collect();
    app.add_systems(Update, move |world: &mut World| {
        for _ in 0..COUNT / 200 {
            let place = rng.usize(..COUNT);
            world.despawn(bugs[place]);
            bugs[place] = hatch(world, &mut rng);
        }
    });
    engines::play(&mut app, |_| ())
}
