//! Round characters that slide among wall tiles, and pass through each other.

use crate::engines::{self, SECONDS};
use crate::{Row, SEEDS, print};
use avian2d::character_controller::move_and_slide::{MoveAndSlide, MoveAndSlideConfig, MoveAndSlideHitResponse};
use avian2d::prelude as avian;
use bevy::prelude::*;
use bevy_graze2d::graze2d::{self, Body};
use bevy_graze2d::prelude as graze;
use fastrand::Rng;
use std::f32::consts::TAU;
use std::time::Duration;

const COUNT: usize = 1000;
const CELLS: u32 = 128;
const TILE: f32 = 16.0;
const RADIUS: f32 = 6.0;
const SPEED: f32 = 120.0;
const STEPS_TO_A_TURN: u32 = 48;

const WALLS: u32 = 1;
const WALKERS: u32 = 2;

/// avian2d keeps a skin of 0.01 round a character. Moves agree if they end within ten of those.
const AGREEMENT: f32 = 0.1;

#[derive(Component)]
struct Walker {
    rng: Rng,
    velocity: Vec2,
    steps: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Walls {
    Entities,
    Grid,
}

struct Run {
    frame: Duration,
    /// For each frame, each walker's velocity in it and its position after it.
    paths: Vec<Vec<[Vec2; 2]>>,
}

pub fn race() {
    let mut rows: Vec<Row> = Vec::new();
    let mut enter = |name: &str, play: &dyn Fn(u64) -> Run| {
        let runs = SEEDS.map(|seed| {
            let run = play(seed);
            check(name, seed, &run);
            run.frame
        });
        rows.push((name.into(), runs));
    };
    enter("bevy_graze2d, an entity a tile", &|seed| with_graze(seed, Walls::Entities));
    enter("bevy_graze2d, a grid", &|seed| with_graze(seed, Walls::Grid));
    enter("avian2d, an entity a tile", &|seed| with_avian(seed, Walls::Entities));
    enter("avian2d, voxels", &|seed| with_avian(seed, Walls::Grid));
    print("1,000 characters among tiles", &rows);
}

/// A rim, and a fifth of the other cells.
fn wall_cells(seed: u64) -> Vec<UVec2> {
    let mut rng = Rng::with_seed(seed);
    let cells = (0..CELLS * CELLS).map(|index| UVec2::new(index % CELLS, index / CELLS));
    cells.filter(|cell| cell.min_element() == 0 || cell.max_element() == CELLS - 1 || rng.u8(..5) == 0).collect()
}

fn center_of(cell: UVec2) -> Transform {
    Transform::from_translation(((cell.as_vec2() + 0.5) * TILE).extend(0.0))
}

fn grid(seed: u64) -> graze::Grid {
    let mut grid = graze::Grid::new(CELLS, CELLS, [TILE; 2]).expect("it is small");
    wall_cells(seed).into_iter().for_each(|cell| grid.set(cell.to_array(), 1).expect("it is inside"));
    grid
}

fn with_graze(seed: u64, walls: Walls) -> Run {
    let mut app = engines::graze();
    if walls == Walls::Grid {
        app.world_mut().spawn(graze::Collider::from(grid(seed)));
    } else {
        app.world_mut().spawn_batch(
            wall_cells(seed).into_iter().map(|cell| (graze::Collider::rectangle(TILE, TILE), center_of(cell))),
        );
    }
    let steer = |mut walkers: Query<(&Walker, &mut graze::Character)>| {
        walkers.iter_mut().for_each(|(walker, mut character)| character.velocity = walker.velocity);
    };
    app.add_systems(FixedUpdate, steer.after(wander));
    play(app, seed, || {
        (graze::Collider::circle(RADIUS), graze::Character::default(), graze::CollisionLayers::new(WALKERS, WALLS))
    })
}

/// Kinematic bodies that `MoveAndSlide` moves, with its default settings.
fn with_avian(seed: u64, walls: Walls) -> Run {
    let mut app = engines::avian();
    if walls == Walls::Grid {
        let cells: Vec<IVec2> = wall_cells(seed).into_iter().map(UVec2::as_ivec2).collect();
        app.world_mut().spawn((avian::RigidBody::Static, avian::Collider::voxels(Vec2::splat(TILE), &cells)));
    } else {
        for cell in wall_cells(seed) {
            app.world_mut().spawn((avian::RigidBody::Static, avian::Collider::rectangle(TILE, TILE), center_of(cell)));
        }
    }
    let slide =
        |mut walkers: Query<(&Walker, &avian::Collider, &mut Transform)>, mover: MoveAndSlide, time: Res<Time>| {
            let (config, filter) = (MoveAndSlideConfig::default(), avian::SpatialQueryFilter::from_mask(WALLS));
            for (walker, collider, mut transform) in &mut walkers {
                let (from, accept) =
                    (transform.translation.xy(), |_: avian::MoveAndSlideHitData| MoveAndSlideHitResponse::Accept);
                let moved =
                    mover.move_and_slide(collider, from, 0.0, walker.velocity, time.delta(), &config, &filter, accept);
                transform.translation = moved.position.extend(0.0);
            }
        };
    // Its walls are there only after its first step.
    app.add_systems(FixedUpdate, slide.after(wander).run_if(not(run_once)));
    // They meet no layer, which spares it the contacts with the walls that we look for.
    let layers = avian::CollisionLayers::from_bits(WALKERS, 0);
    play(app, seed, || {
        (avian::RigidBody::Kinematic, avian::CustomPositionIntegration, avian::Collider::circle(RADIUS), layers)
    })
}

fn wander(mut walkers: Query<&mut Walker>) {
    for mut walker in &mut walkers {
        if walker.steps % STEPS_TO_A_TURN == 0 {
            walker.velocity = Vec2::from_angle(walker.rng.f32() * TAU) * SPEED;
        }
        walker.steps += 1;
    }
}

fn play<B: Bundle>(mut app: App, seed: u64, equipment: impl Fn() -> B) -> Run {
    let (mut rng, grid) = (Rng::with_seed(!seed), grid(seed));
    app.add_systems(FixedUpdate, wander);
    let mut entities = Vec::new();
    while entities.len() < COUNT {
        let cell = UVec2::new(rng.u32(..CELLS), rng.u32(..CELLS));
        if grid.get(cell.to_array()) == Some(0) {
            let walker = Walker { rng: rng.fork(), velocity: Vec2::ZERO, steps: rng.u32(..STEPS_TO_A_TURN) };
            entities.push(app.world_mut().spawn((walker, center_of(cell), equipment())).id());
        }
    }
    let mut paths = Vec::new();
    let frame = engines::play(&mut app, |world| {
        let mut states = world.query::<(&Walker, &Transform)>();
        paths.push(
            states.iter_many(world, &entities).map(|(walker, at)| [walker.velocity, at.translation.xy()]).collect(),
        );
    });
    Run { frame, paths }
}

/// Paths part for good at the first corner that two take differently. So each single move is made again by `graze2d`, from its start.
/// A few differ: past a corner avian2d goes on along the tangent, and `graze2d` turns back to where the walker wants to go.
fn check(name: &str, seed: u64, run: &Run) {
    let mut world = graze2d::World::new();
    let bodies = [Body::fixed(grid(seed)), Body::moving(graze2d::Circle::new([0.0; 2], RADIUS))];
    let walker = world.insert_all(bodies).expect("they are sound")[1];
    let (mut blocked, mut different) = (0, 0);
    for frames in run.paths[engines::WARM_UP - 1..].windows(2) {
        for (&[_, from], &[velocity, to]) in frames[0].iter().zip(&frames[1]) {
            world.set_position(walker, from).expect("it is finite");
            let moved = world.move_body(walker, velocity * SECONDS, &graze2d::Mover::slide()).expect("it is finite");
            blocked += usize::from(moved.on_wall);
            different += usize::from(to.distance(moved.position.to_array().into()) > AGREEMENT);
        }
    }
    let all = COUNT * engines::FRAMES;
    eprintln!(
        "{name}: of {all} moves, {blocked} meet a wall, and {different} end over {AGREEMENT} from where graze2d's does"
    );
    assert!(20 * different < all && 10 * blocked > all, "that is another game");
}
