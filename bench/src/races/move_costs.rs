//! Moves that must not stall a frame: out of heaps, through heaps, and under and into heaps.

use super::costs::{MILLISECOND, mean};
use crate::harness::Bench;
use crate::scenes::Rng;
use graze2d::{Body, Circle, Mover, Polygon, Rect, Response, Rotation, Shape, Vec2, World};
use std::hint::black_box;

pub fn run(bench: &mut Bench) {
    push_outs(bench);
    for count in [1_000, 10_000] {
        bench.cost(&format!("cost/pass-through-boxes/{count}/move"), None, |_| {
            let mut world = world_of((0..count).map(|_| square(0.0, 0.0)));
            let id = world.insert(Body::moving(square(-40.0, 3.0))).expect("a finite body");
            let pass = move || world.preview_move_with(id, [80.0, 0.0], &Mover::slide(), |_, _| Response::PassThrough);
            move || mean(1, |_| drop(black_box(pass())))
        });
    }
    lifts(bench);
    pushes(bench);
    spawns(bench);
}

fn world_of(shapes: impl IntoIterator<Item = Shape>) -> World {
    let mut world = World::new();
    world.insert_all(shapes.into_iter().map(Body::fixed)).expect("finite bodies");
    world
}

fn square(x: f32, y: f32) -> Shape {
    Rect::new(x, y, 16.0, 16.0).into()
}

/// A square of tiles around the origin.
fn tiles(side: u16) -> Vec<Shape> {
    let corner = |index: u16| 16.0 * f32::from(index) - 8.0 * f32::from(side);
    (0..side).flat_map(|row| (0..side).map(move |column| square(corner(column), corner(row)))).collect()
}

/// A polygon whose vertices lie at two radii in turn.
fn wheel(center: [f32; 2], vertices: u16, radii: [f32; 2], degrees: f32) -> Shape {
    let vertex = |index: u16| {
        let turn = Rotation::from_degrees(degrees + 360.0 * f32::from(index) / f32::from(vertices));
        Vec2::from(center) + turn.rotate([radii[usize::from(index % 2)], 0.0])
    };
    Polygon::new((0..vertices).map(vertex)).expect("a wheel is simple").into()
}

fn star(rng: &mut Rng, scatter: f32) -> Shape {
    wheel(rng.pair(-scatter, scatter), 10, [20.0, 8.0], rng.range(0.0, 360.0))
}

/// The solids, and the body that starts in them.
type Burial = fn(&mut Rng) -> (Vec<Shape>, Shape);

fn push_outs(bench: &mut Bench) {
    let burials: [(&str, f64, Burial); 7] = [
        ("box-in-21x21-tiles", 0.2, |rng| (tiles(21), square(rng.range(-9.0, -7.0), -8.0))),
        ("box-in-1000x1000-tiles", 10.0, |rng| (tiles(1000), square(rng.range(-9.0, -7.0), -8.0))),
        ("star-in-10x10-tiles", 2.0, |rng| (tiles(10), star(rng, 1.0))),
        ("star-in-20-stars", 10.0, |rng| ((0..20).map(|_| star(rng, 20.0)).collect(), star(rng, 1.0))),
        ("star-in-2000-stars", 10.0, |rng| ((0..2000).map(|_| star(rng, 200.0)).collect(), star(rng, 1.0))),
        ("256-gon-in-another", 0.1, |rng| {
            (vec![wheel([0.0, 0.0], 256, [100.0; 2], 0.0)], wheel(rng.pair(-30.0, 30.0), 256, [100.0; 2], 0.3))
        }),
        ("box-in-500-boxes", 1.0, |rng| (vec![square(0.0, 0.0); 500], square(rng.range(1.0, 3.0), 1.0))),
    ];
    for (name, milliseconds, make) in burials {
        bench.cost(&format!("cost/push-out/{name}/move"), Some(milliseconds * MILLISECOND), |mut rng| {
            let (solids, shape) = make(&mut rng);
            let mut world = world_of(solids);
            let id = world.insert(Body::moving(shape)).expect("a finite body");
            let push_out = move || world.preview_move(id, [0.0, 0.0], &Mover::slide()).expect("a living body");
            move || mean(1, |_| _ = black_box(push_out()))
        });
    }
}

/// The mean time of a frame, in the first ten after each return to the same start.
fn first_frames(start: World, mut frame: impl FnMut(&mut World)) -> impl FnMut() -> f64 {
    let mut world = start.clone();
    move || {
        world.clone_from(&start);
        mean(10, |_| frame(&mut world))
    }
}

/// A lift carries boxes that have all been spawned within 100 px, so that each overlaps a quarter of the others.
fn lifts(bench: &mut Bench) {
    for (count, limit) in [(300, Some(10.0 * MILLISECOND)), (1_200, None)] {
        bench.cost(&format!("cost/lift-under-overlapping-bodies/{count}/move"), limit, |mut rng| {
            let mut world = World::new();
            let lift = world.insert(Body::fixed(Rect::new(-200.0, -8.0, 400.0, 8.0))).expect("a finite body");
            let rider = |_| Body::moving(Rect::new(0.0, 0.0, 12.0, 24.0)).at([rng.range(0.0, 100.0), 0.0]);
            world.insert_all((0..count).map(rider)).expect("finite bodies");
            let mut moved = Vec::new();
            first_frames(world, move |world| {
                world
                    .move_platform(lift, [0.3, 1.1], &Mover::platformer([0.0, 1.0]), &mut moved)
                    .expect("a living body");
                assert!(moved.len() == count && moved.iter().all(|(_, it)| !it.crushed), "the lift has lost a rider");
            })
        });
    }
}

/// Seen from above, a body walks into the side of a honeycomb of balls, or a plough as wide as that drives into it.
fn pushes(bench: &mut Bench) {
    const SPACING: f32 = 8.0002;
    for (rows, columns, limit) in [(25u16, 40u16, Some(10.0 * MILLISECOND)), (50, 80, None)] {
        let (count, width) = (rows * columns, SPACING * f32::from(rows));
        let honeycomb = || {
            let ball = |index: u16| {
                let [column, row] = [index / rows, index % rows].map(f32::from);
                let at = Vec2::new(0.75f32.sqrt() * column, row + 0.5 * (column % 2.0)) * SPACING;
                Body::moving(Circle::new([0.0, 0.0], 4.0)).at(at)
            };
            let mut world = World::new();
            world.insert_all((0..count).map(ball)).expect("finite bodies");
            world
        };
        bench.cost(&format!("cost/push-into-packed-balls/{count}/move"), limit, |mut rng| {
            let mut world = honeycomb();
            let pusher = Body::moving(Circle::new([0.0, 0.0], 6.0)).at([-10.0, width * rng.range(0.4, 0.6)]);
            let pusher = world.insert(pusher).expect("a finite body");
            first_frames(world, move |world| {
                let start = world.position(pusher).expect("a living body");
                let moved = world.move_body(pusher, [2.0, 0.0], &Mover::slide().pushes(1)).expect("a living body");
                assert!(moved.position.x > start.x + 1.9, "the pusher is held up");
            })
        });
        bench.cost(&format!("cost/plough-into-packed-balls/{count}/move"), limit, |_| {
            let mut world = honeycomb();
            let plough = world.insert(Body::fixed(Rect::new(-14.0, -4.0, 10.0, width))).expect("a finite body");
            let mut moved = Vec::new();
            first_frames(world, move |world| {
                world.move_platform(plough, [2.0, 0.0], &Mover::slide(), &mut moved).expect("a living body");
                assert!(moved.iter().all(|(_, it)| !it.crushed), "a ball is crushed in the open");
            })
        });
    }
}

/// A wave of enemies is spawned on one spot.
fn spawns(bench: &mut Bench) {
    for count in [1_000, 10_000] {
        bench.cost(&format!("cost/separate-from-one-spot/{count}/call"), None, |_| {
            let mut world = World::new();
            world.insert_all((0..count).map(|_| Body::moving(square(0.0, 0.0)))).expect("finite bodies");
            first_frames(world, |world| world.separate(1, 1.0, &Mover::slide()).expect("a sound mover"))
        });
    }
}
