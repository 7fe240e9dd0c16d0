//! Single calls that must not stall a frame, or grow with the scene faster than their job does.

use crate::harness::{Bench, nanoseconds};
use crate::scenes::Rng;
use graze2d::{Body, BodyId, Circle, Collide, Polygon, Pose, Rect, Rotation, Vec2, World};
use std::hint::black_box;

pub const MICROSECOND: f64 = 1e3;
pub const MILLISECOND: f64 = 1e6;

pub fn run(bench: &mut Bench) {
    polygons(bench);
    moving_scenery(bench);
    changing_scenery(bench);
    snapshots(bench);
    super::move_costs::run(bench);
    super::stalls::run(bench);
}

/// The mean time of `count` calls, each of which gets its number.
pub fn mean(count: usize, call: impl FnMut(usize)) -> f64 {
    nanoseconds(false, || (0..count).for_each(call)) / count as f64
}

/// Its spikes are so long that the box of each edge meets those of many others.
fn star(vertices: usize) -> Vec<Vec2> {
    let vertex = |index: usize| {
        let radius = if index.is_multiple_of(2) { 100.0 } else { 1000.0 };
        Rotation::from_degrees(360.0 * index as f32 / vertices as f32).rotate([radius, 0.0])
    };
    (0..vertices).map(vertex).collect()
}

fn polygons(bench: &mut Bench) {
    let polygon = |vertices| Polygon::new(star(vertices)).expect("a star is simple");
    for vertices in [1_000, 10_000] {
        bench.cost(&format!("cost/new-star/{vertices}/call"), None, |_| {
            let points = star(vertices);
            move || mean(1, |_| drop(black_box(Polygon::new(&points))))
        });
        bench.cost(&format!("cost/place-star/{vertices}/call"), None, |_| {
            let star = polygon(vertices);
            let pose = Pose::new([70.3, 9.1], Rotation::from_degrees(20.0));
            move || mean(1, |_| drop(black_box(star.placed(pose))))
        });
        bench.cost(&format!("cost/set-position-of-star/{vertices}/call"), None, |_| {
            let mut world = World::new();
            let id = world.insert(Body::moving(polygon(vertices))).expect("a finite body");
            move || mean(100, |call| world.set_position(id, [0.37 * call as f32, 0.0]).expect("a living body"))
        });
    }
    for vertices in [200, 2_000] {
        bench.cost(&format!("cost/circle-in-star/{vertices}/contact"), None, |mut rng| {
            let star = polygon(vertices);
            let circle = Circle::new(rng.pair(-20.0, 20.0), 30.0);
            move || mean(1, |_| _ = black_box(circle.contact(&star)))
        });
    }
}

/// A square of fixed 16 px tiles with a gap of one tile between the rows, and walkers all over it.
struct Level {
    world: World,
    tiles: Vec<BodyId>,
    walkers: Vec<BodyId>,
    side: f32,
}

impl Level {
    fn new(rng: &mut Rng, tiles: usize, walkers: usize) -> Self {
        let columns = (2 * tiles).isqrt();
        let side = 16.0 * columns as f32;
        let mut world = World::new();
        let tile_at = |index: usize| tile([16.0 * (index % columns) as f32, 32.0 * (index / columns) as f32]);
        let tiles = world.insert_all((0..tiles).map(tile_at)).expect("finite bodies");
        let walker = |_| Body::moving(Rect::new(0.0, 0.0, 10.0, 14.0)).at(rng.pair(0.0, side));
        let walkers = world.insert_all((0..walkers).map(walker)).expect("finite bodies");
        Self { world, tiles, walkers, side }
    }
}

fn tile(position: [f32; 2]) -> Body {
    Body::fixed(Rect::new(0.0, 0.0, 16.0, 16.0)).at(position)
}

fn nudge(world: &mut World, bodies: &[BodyId], frame: usize) {
    let step = Rotation::from_degrees(3.0 * frame as f32).rotate([1.0, 0.0]);
    for &id in bodies {
        let position = world.position(id).expect("a living body");
        world.set_position(id, position + step).expect("a living body");
    }
}

fn moving_scenery(bench: &mut Bench) {
    for lifts in [0, 1] {
        bench.cost(&format!("cost/pairs-of-5000-among-200000-tiles/{lifts}-lifts/frame"), None, |mut rng| {
            let Level { mut world, tiles, .. } = Level::new(&mut rng, 200_000, 5_000);
            let still = world.insert(Body::moving(Vec2::ZERO)).expect("a finite body");
            let mut pairs = Vec::new();
            move || {
                mean(120, |frame| {
                    nudge(&mut world, &[still], frame);
                    nudge(&mut world, &tiles[100_000..][..lifts], frame);
                    world.pairs(&mut pairs);
                })
            }
        });
    }
}

/// 200 removals and 200 inserts a frame, for long enough to replace every tile. Each call counts with its best time of
/// all rounds, so that the worst one is the library's own and not the machine's.
fn changing_scenery(bench: &mut Bench) {
    const TILES: usize = 765_000;
    const BATCH: usize = 200;
    bench.cost("cost/replace-tiles-among-765000/worst call", Some(MILLISECOND), |rng| {
        let mut calls = vec![f64::INFINITY; 2 * TILES];
        move || {
            let mut rng = Rng(rng.0);
            let Level { mut world, mut tiles, side, .. } = Level::new(&mut rng, TILES, 0);
            for (removals, inserts) in calls.chunks_exact_mut(2 * BATCH).map(|frame| frame.split_at_mut(BATCH)) {
                for best in removals {
                    let id = tiles.swap_remove(rng.bits() as usize % tiles.len());
                    *best = best.min(nanoseconds(true, || world.remove(id).expect("a living body")));
                }
                for best in inserts {
                    let body = tile(rng.pair(0.0, side));
                    let mut id = None;
                    *best = best.min(nanoseconds(true, || id = world.insert(body).ok()));
                    tiles.extend(id);
                }
            }
            calls.iter().copied().fold(0.0, f64::max)
        }
    });
}

/// A ring of eight snapshots, one taken each frame, while 100 bodies and 4 lifts move.
fn snapshots(bench: &mut Bench) {
    const FRAMES: usize = 240;
    for tiles in [20_000, 200_000] {
        let title = format!("cost/snapshot-of-100-among-tiles/{tiles}/clone_from");
        bench.cost(&title, Some(20.0 * MICROSECOND), |mut rng| {
            let Level { mut world, tiles, walkers, .. } = Level::new(&mut rng, tiles, 100);
            let lifts: Vec<_> = tiles.iter().copied().step_by(tiles.len() / 4).collect();
            let mut ring = vec![world.clone(); 8];
            move || {
                let frame = |frame: usize| {
                    nudge(&mut world, &walkers, frame);
                    nudge(&mut world, &lifts, frame);
                    world.events(&mut Vec::new());
                    nanoseconds(true, || ring[frame % 8].clone_from(&world))
                };
                (0..FRAMES).map(frame).sum::<f64>() / FRAMES as f64
            }
        });
    }
}
