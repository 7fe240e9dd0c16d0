//! What games seen from above ask for: crossings, sight, turns, doors and a new origin. No peer has these calls.

use super::costs::{MILLISECOND, mean};
use crate::games::script::{Game, dungeon, shooter};
use crate::games::{Engine, Tally, ours};
use crate::harness::Bench;
use crate::scenes::Rng;
use graze2d::{Body, BodyId, Circle, Filter, Mover, Rect, Rotation, Vec2, World};
use std::hint::black_box;

const MICROSECOND: f64 = MILLISECOND / 1000.0;

pub fn run(bench: &mut Bench) {
    crossings(bench);
    sight(bench);
    turns(bench);
    origins(bench);
}

/// The mean of all frames but the first few, in which the bodies are made.
fn mean_frame(game: &Game, start: fn(&Game) -> Box<dyn Engine + '_>) -> f64 {
    let (warm_up, frames) = game.frames.split_at(20);
    let (mut engine, mut tally) = (start(game), Tally::default());
    warm_up.iter().for_each(|frame| engine.play(frame, &mut tally));
    mean(frames.len(), |index| engine.play(&frames[index], &mut tally))
}

fn crossings(bench: &mut Bench) {
    /// A frame with crossings may take so many times as long as one with events.
    const TARGET: f64 = 3.0;
    let seed = bench.seed;
    for (name, record, size) in [
        ("shooter", shooter as fn(u64, usize) -> Game, 2_000),
        ("shooter", shooter, 50_000),
        ("dungeon", dungeon, 5_000),
    ] {
        let mut frame = |call: &str, limit: Option<f64>, start: fn(&Game) -> Box<dyn Engine + '_>| {
            bench.cost(&format!("cost/crossings/{name}/{size}/frame with {call}"), limit, |_| {
                let game = record(seed, size);
                move || mean_frame(&game, start)
            })
        };
        let with_events = frame("events", None, ours::start);
        frame("crossings", with_events.filter(|_| name == "shooter").map(|time| TARGET * time), ours::start_swept);
    }
}

/// The dungeon is 353 tiles wide. The eye looks at so many around it, or at all.
fn sight(bench: &mut Bench) {
    let seed = bench.seed;
    for (walls, is_a_grid) in [("bodies", false), ("grid", true)] {
        for (tiles, limit) in [(40.0, Some(40.0 * MICROSECOND)), (1000.0, None)] {
            bench.cost(&format!("cost/visible-area/dungeon-{walls}/{tiles}-tiles"), limit, |mut rng| {
                let world = ours::scenery(&dungeon(seed, 5_000), is_a_grid);
                let places = std::iter::repeat_with(|| [rng.range(400.0, 5200.0), rng.range(400.0, 5200.0)]);
                let eyes: Vec<_> =
                    places.filter(|&eye| world.at_point(eye, Filter::ALL).count() == 0).take(500).collect();
                let mut outline = Vec::new();
                move || {
                    mean(eyes.len(), |index| {
                        let region = Rect::from_center(eyes[index], [16.0 * tiles; 2]);
                        world.visible_area(eyes[index], region, Filter::ALL, &mut outline);
                        assert!(!black_box(&outline).is_empty());
                    })
                }
            });
        }
    }
}

/// A tank of 40 × 16, which touches the lower wall of a corridor of tiles.
fn corridor(width: f32) -> (World, BodyId) {
    let mut world = World::new();
    let tiles = |y: f32| (-20..20i8).map(move |column| Body::fixed(Rect::new(16.0 * f32::from(column), y, 16.0, 16.0)));
    world.insert_all(tiles(-24.0).chain(tiles(width - 8.0))).expect("finite");
    let tank = world.insert(Body::moving(Rect::from_center([0.0; 2], [40.0, 16.0]))).expect("finite");
    (world, tank)
}

fn turns(bench: &mut Bench) {
    for (place, width, y, first) in
        [("in-the-open", 200.0, 90.0, 0.0), ("against-a-wall", 200.0, 0.0, 0.0), ("wedged", 20.0, 0.0, 45.0)]
    {
        bench.cost(&format!("cost/turn-body/{place}/3-degrees"), None, |_| {
            let (mut start, tank) = corridor(width);
            start.set_position(tank, [0.0, y]).expect("alive");
            start.turn_body(tank, Rotation::from_degrees(first), &Mover::slide()).expect("alive");
            move || {
                let mut world = start.clone();
                let mut steer = |_| {
                    let radians = world.body(tank).expect("alive").rotation().radians() + 3f32.to_radians();
                    black_box(world.turn_body(tank, Rotation::from_radians(radians), &Mover::slide())).expect("alive");
                };
                steer(0);
                mean(16, steer)
            }
        });
    }
    bench.cost("cost/door-that-waits", None, |_| {
        let (mut world, _) = corridor(200.0);
        let door = world.insert(Body::fixed(Rect::new(-30.0, 9.0, 60.0, 8.0))).expect("finite");
        let (gentle, mut moved) = (Mover::slide().crushes(false), Vec::new());
        move || mean(100, |_| world.move_platform(door, [0.0, -2.0], &gentle, &mut moved).expect("alive"))
    });
}

fn origins(bench: &mut Bench) {
    for (bodies, share_fixed) in [("fixed", 1.0), ("half-fixed", 0.5), ("moving", 0.0)] {
        bench.cost(&format!("cost/shift-origin/100000-{bodies}"), Some(3.0 * MILLISECOND), |mut rng: Rng| {
            let mut body = |_| {
                let is_fixed = rng.range(0.0, 1.0) < share_fixed;
                let body = if is_fixed {
                    Body::fixed(Rect::new(0.0, 0.0, 16.0, 16.0))
                } else {
                    Body::moving(Circle::new([0.0; 2], 6.0))
                };
                body.at([rng.range(0.0, 16_000.0), rng.range(0.0, 16_000.0)])
            };
            let mut world = World::new();
            world.insert_all((0..100_000).map(&mut body)).expect("finite");
            let mut offset = Vec2::new(4096.0, 1024.0);
            move || {
                // The game goes on for long enough to have its index of cells back.
                (0..3).for_each(|_| world.events(&mut Vec::new()));
                offset = -offset;
                mean(1, |_| world.shift_origin(offset).expect("finite"))
            }
        });
    }
}
