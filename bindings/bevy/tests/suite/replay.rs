//! A game through the plugin has the bits of the same game on a world of `graze2d`.

use crate::game::*;
use bevy::prelude::*;
use bevy_graze2d::graze2d::{self, Body, BodyId, EventKind};
use bevy_graze2d::prelude::*;
use fastrand::Rng;

const STEPS: usize = 600;
const ACTORS: usize = 12;
const CRATES: u32 = 2;

/// What the players do in a step.
#[derive(Clone, Copy)]
struct Keys {
    run: [f32; ACTORS],
    jump: [bool; ACTORS],
    lift: Vec2,
}

fn script(seed: u64) -> Vec<Keys> {
    let mut rng = Rng::with_seed(seed);
    let mut run = [0.0; ACTORS];
    let keys = |step: usize| {
        // The last four are crates.
        run[rng.usize(..ACTORS - 4)] = (rng.f32() - 0.5) * 400.0;
        let jump = std::array::from_fn(|actor| actor < ACTORS - 4 && rng.u8(..30) == 0);
        let phase = (step % 200).abs_diff(100) as f32;
        Keys { run, jump, lift: Vec2::new(150.3 + 0.7 * phase, 19.1 + 0.9 * phase) }
    };
    (0..STEPS).map(keys).collect()
}

fn steer(velocity: Vec2, on_floor: bool, keys: &Keys, actor: usize) -> Vec2 {
    Vec2::new(keys.run[actor], if on_floor && keys.jump[actor] { 333.0 } else { velocity.y - 14.1 })
}

fn terrain() -> Grid {
    let mut grid = Grid::new(30, 30, [16.0; 2]).unwrap();
    grid.define(2, Tile::shape(graze2d::Polygon::new([[0.0, 0.0], [16.0, 0.0], [16.0, 9.0]]).unwrap())).unwrap();
    grid.define(3, Tile::shape(graze2d::Rect::new(0.0, 12.0, 16.0, 4.0)).one_way([0.0, 1.0])).unwrap();
    for i in 0..30 {
        for (cell, tile) in [([i, 1], if i % 7 == 3 { 2 } else { 0 }), ([i, 3], 3 * u16::from(i % 5 < 2)), ([i, 0], 1)]
        {
            grid.set(cell, tile).unwrap();
        }
    }
    (0..60).for_each(|i| grid.set([29 * (i % 2), i / 2], 1).unwrap());
    grid
}

fn shape_of(actor: usize) -> Collider {
    [Collider::rectangle(11.3, 14.9), Collider::capsule(5.2, 7.0), Collider::circle(6.1)][actor % 3].clone()
}

fn start_of(actor: usize) -> Vec2 {
    Vec2::new(40.7 + 33.0 * actor as f32, 140.0)
}

fn layers_of(actor: usize) -> u32 {
    if actor < ACTORS - 4 { 1 } else { CRATES }
}

fn lift_shape() -> Collider {
    Collider::rectangle(70.0, 6.0)
}

fn zone_shape() -> Collider {
    Rect::new(200.0, 0.0, 260.0, 90.0).into()
}

/// The bits of each actor's position and velocity after each step, and how many overlaps started in all.
type Record = (Vec<[[u32; 2]; 2]>, usize);

fn bits(position: Vec2, velocity: Vec2) -> [[u32; 2]; 2] {
    [position, velocity].map(|vector| vector.to_array().map(f32::to_bits))
}

fn play_directly(script: &[Keys]) -> Record {
    let mut world = graze2d::World::new();
    let shape = |collider: Collider| collider.shape().unwrap().clone();
    world.insert(Body::fixed(terrain())).unwrap();
    world.insert(Body::fixed(shape(zone_shape())).sensor()).unwrap();
    let lift = world.insert(Body::fixed(shape(lift_shape())).at(script[0].lift)).unwrap();
    let add = |actor| {
        world.insert(Body::moving(shape(shape_of(actor))).at(start_of(actor)).layers(layers_of(actor))).unwrap()
    };
    let ids: [BodyId; ACTORS] = std::array::from_fn(add);

    let riders = graze2d::Mover::platformer([0.0, 1.0]);
    let mover = riders.step_height(4.0).max_slope_degrees(40.0).corner_correction(2.0).pushes(CRATES);
    let (mut states, mut record, mut events) = ([(Vec2::ZERO, false); ACTORS], Record::default(), Vec::new());
    for keys in script {
        world.move_platform_to(lift, graze2d::Pose::at(keys.lift), &riders, &mut Vec::new()).unwrap();
        for (actor, state) in states.iter_mut().enumerate() {
            let velocity = steer(state.0, state.1, keys, actor);
            let moved = world.move_body(ids[actor], velocity / HERTZ, &mover).unwrap();
            *state = (moved.velocity(velocity).to_array().into(), moved.on_floor);
        }
        record.0.extend((0..ACTORS).map(|it| bits(world.position(ids[it]).unwrap().to_array().into(), states[it].0)));
        world.events(&mut events);
        record.1 += events.iter().filter(|event| event.kind == EventKind::Began).count();
    }
    record
}

#[derive(Resource, Default)]
struct Recorded(Record);

/// The frames have any length, and all that moves is eased.
fn play_in_bevy(script: Vec<Keys>, seed: u64) -> Record {
    let mut game = Game::new();
    game.spawn(Collider::from(terrain()));
    game.spawn((zone_shape(), Sensor, Scenery));
    let lift =
        game.spawn((lift_shape(), Platform::default(), TransformInterpolation, at(script[0].lift.x, script[0].lift.y)));
    let mover = Mover { step_height: 4.0, max_slope_degrees: 40.0, corner_correction: 2.0, pushes: CRATES, ..walker() };
    let actors: [Entity; ACTORS] = std::array::from_fn(|actor| {
        let (layers, start) = (CollisionLayers::new(layers_of(actor), !0), start_of(actor));
        game.spawn((shape_of(actor), Character::new(mover), layers, TransformInterpolation, at(start.x, start.y)))
    });

    let mut script = script.into_iter();
    let play = move |mut characters: Query<&mut Character>, mut transforms: Query<&mut Transform>| {
        let keys = script.next().unwrap();
        transforms.get_mut(lift).unwrap().translation = keys.lift.extend(0.0);
        for (actor, &entity) in actors.iter().enumerate() {
            let mut character = characters.get_mut(entity).unwrap();
            character.velocity = steer(character.velocity, character.last_move.on_floor, &keys, actor);
        }
    };
    let record = move |all: Query<(&Transform, &Character)>,
                       mut starts: MessageReader<CollisionStart>,
                       mut to: ResMut<Recorded>| {
        to.0.0.extend(
            all.iter_many(actors).map(|(transform, character)| bits(transform.translation.xy(), character.velocity)),
        );
        to.0.1 += starts.read().count();
    };
    game.init_resource::<Recorded>().add_systems(FixedUpdate, play).add_systems(FixedLast, record);

    let (mut rng, mut eighths_left) = (Rng::with_seed(seed), 8 * STEPS);
    while eighths_left > 0 {
        let eighths = rng.usize(..30).min(eighths_left);
        game.frame(eighths as f32 / 8.0);
        eighths_left -= eighths;
    }
    game.world_mut().remove_resource::<Recorded>().unwrap().0
}

#[test]
fn a_replay_gives_the_bits_of_the_core() {
    for seed in 0..4 {
        let (expected, found) = (play_directly(&script(seed)), play_in_bevy(script(seed), seed));
        let first_difference = expected.0.iter().zip(&found.0).position(|(a, b)| a != b);
        assert_eq!((first_difference, found.0.len(), found.1), (None, STEPS * ACTORS, expected.1), "seed {seed}");
        assert!(expected.1 > 2);
    }
}
