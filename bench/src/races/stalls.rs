//! Single calls in the worst places for them: deep in terrain, in rooms that are too small, and on huge or knotted shapes.

use super::costs::{MILLISECOND, mean};
use crate::harness::Bench;
use crate::scenes::Rng;
use graze2d::{
    Body, BodyId, Capsule, Circle, Collide, Filter, Grid, Mover, PixelMask, Polygon, Pose, Rect, Response, Rotation,
    Shape, Vec2, World,
};
use std::hint::black_box;

pub fn run(bench: &mut Bench) {
    sensors(bench);
    underground(bench);
    wide_shapes(bench);
    large_bodies(bench);
    hollows(bench);
    outlines(bench);
    cells_below_rounding(bench);
    saves(bench);
    detaching(bench);
    hairs(bench);
}

/// Times one call on a scene, against a limit in milliseconds.
fn call<S, R>(bench: &mut Bench, title: &str, limit: Option<f64>, scene: impl FnOnce(Rng) -> S, call: fn(&mut S) -> R) {
    bench.cost(&format!("cost/stall/{title}"), limit.map(|limit| limit * MILLISECOND), |rng| {
        let mut scene = scene(rng);
        move || mean(1, |_| drop(black_box(call(&mut scene))))
    });
}

fn grid_of(columns: u32, rows: u32, side: f32, is_full: impl FnMut(u32, u32) -> bool) -> Grid {
    Grid::from_pixels(&PixelMask::from_fn(columns, rows, is_full).expect("a small mask"), [side; 2])
        .expect("a small grid")
}

fn world_of(bodies: impl IntoIterator<Item = Body>) -> World {
    let mut world = World::new();
    world.insert_all(bodies).expect("finite bodies");
    world
}

fn ball(radius: f32) -> Body {
    Body::moving(Circle::new([0.0, 0.0], radius))
}

fn contacts(world: &mut World) {
    let mut contacts = Vec::new();
    world.contacts(&mut contacts);
    assert!(contacts.len() == 1 && contacts[0].1.depth > 0.0, "the scene has no overlap");
}

/// Shapes so large that an f32 step at their far end is a hundred cells.
fn cells_below_rounding(bench: &mut Bench) {
    let dust = || Body::fixed(grid_of(128, 128, 0.01, |x, y| (x + y) % 2 == 0)).rotated(Rotation::from_degrees(-4.5));
    let spike = Polygon::new([[-15.0, 0.0], [-11.0, 12.0], [0.0, -0.3], [6.0, -15.0], [-2.0, 1e7]]);
    let scene = |_| world_of([dust().at([-1.1, 0.0]), Body::moving(spike.expect("a spike is simple"))]);
    call(bench, "cells-below-rounding/contacts", Some(10.0), scene, contacts);

    let scene = |_| {
        let mut world = world_of([dust().at([-11.0, -11.0])]);
        let slab = Body::moving(Rect::new(0.0, -6.0, 1e7, 1e7)).rotated(Rotation::from_degrees(48.0));
        let id = world.insert(slab).expect("a finite body");
        (world, id)
    };
    let turn = |(world, id): &mut (World, BodyId)| {
        world.clone().turn_body(*id, Rotation::from_degrees(180.0), &Mover::slide())
    };
    call(bench, "cells-below-rounding/turn_body", None, scene, turn);

    // So far out, the cells round to points, and the shot ends exactly on some of them.
    let far = Pose::new([1e7, 1e7], Rotation::from_degrees(30.0));
    let scene = |_| (world_of([Body::fixed(grid_of(128, 128, 0.01, |x, y| (x + y) % 2 == 0)).at(far.position())]), far);
    let shoot = |(world, far): &mut (World, Pose)| world.cast_turning(&Vec2::ZERO, Pose::default(), *far, Filter::ALL);
    call(bench, "cells-below-rounding/cast_turning", Some(10.0), scene, shoot);
}

/// An aggro circle that fits nowhere in the level.
fn sensors(bench: &mut Bench) {
    for side in [64u16, 256, 808] {
        let is_wall = |x: u32, y: u32| (x.is_multiple_of(8) && y % 8 != 4) || (y.is_multiple_of(8) && x % 8 != 4);
        let sensor = ball(80.0).at([128.0 * f32::from(side / 16) + 70.0; 2]).sensor();
        let rooms = |_| world_of([Body::fixed(grid_of(side.into(), side.into(), 16.0, is_wall)), sensor]);
        call(bench, &format!("sensor-in-rooms/{side}/contacts"), Some(0.5), rooms, contacts);
    }
    let rubble = |mut rng: Rng| {
        let tiles = grid_of(1024, 1024, 16.0, |_, _| rng.range(0.0, 1.0) < 0.3);
        world_of([Body::fixed(tiles), ball(60.0).at([8200.0; 2]).sensor()])
    };
    call(bench, "sensor-in-random-tiles/1024/contacts", Some(2.0), rubble, contacts);
}

/// The ground is 2,048 pixels wide and 1,000 deep.
fn underground(bench: &mut Bench) {
    let ground = || Body::fixed(grid_of(2048, 1024, 1.0, |_, y| y < 1000));
    for (depth, limit) in [(6.0, 0.2), (20.0, 2.0)] {
        let turn = Rotation::from_degrees(10.0);
        let scene = |_| world_of([ground().rotated(turn), ball(8.0).at(turn.rotate([1024.3, 1000.3 - depth]))]);
        call(bench, &format!("ball-in-turned-pixels/{depth}-deep/contacts"), Some(limit), scene, contacts);
    }
    for radius in [10.0, 100.0, 400.0] {
        let scene = |_| world_of([ground(), ball(radius).at([1024.3, 400.3])]);
        call(bench, &format!("circle-600-deep-in-pixels/radius-{radius}/contacts"), Some(2.0), scene, contacts);
    }
    let ray = |world: &mut World| world.raycast([1024.3, 400.3], [1029.3, 400.3], Filter::ALL).expect("a hit");
    call(bench, "ray-600-deep-in-pixels/raycast", Some(2.0), |_| world_of([ground()]), ray);
}

/// The most that is promised the shortest way out: 64 cells wide and half of that deep, in a turned and ragged hill.
fn wide_shapes(bench: &mut Bench) {
    let turn = |degrees: f32| Rotation::from_degrees(degrees);
    let wheel = Polygon::new((0..32u8).map(|step| turn(11.25 * f32::from(step)).rotate([32.0, 0.0])));
    let shapes: [(&str, Shape); 4] = [
        ("circle", Circle::new([0.0, 0.0], 32.0).into()),
        ("box", Rect::from_center([0.0, 0.0], [64.0, 40.0]).into()),
        ("rod", Capsule::new([-31.0, 0.0], [31.0, 0.0], 1.0).into()),
        ("32-gon", wheel.expect("a wheel is simple").into()),
    ];
    for (name, shape) in shapes {
        let scene = |mut rng: Rng| {
            let hill = grid_of(512, 512, 1.0, |x, y| y + x / 3 < 340 && rng.range(0.0, 1.0) < 0.5);
            let depth = if name == "rod" { 25.0 } else { 0.0 };
            let at = turn(10.0).rotate([256.3, 255.0 - depth]);
            world_of([Body::fixed(hill).rotated(turn(10.0)), Body::moving(shape).at(at)])
        };
        call(bench, &format!("64-wide-in-ragged-pixels/{name}/contacts"), Some(2.0), scene, contacts);
    }
}

/// Bodies of ten times the usual size, on and in ground of pixels that is turned. Each goes a long way or is told of many cells.
fn large_bodies(bench: &mut Bench) {
    fn turn() -> Rotation {
        Rotation::from_degrees(10.0)
    }
    fn scene(shape: impl Into<Shape>, height: f32) -> (World, BodyId) {
        let mut world = world_of([Body::fixed(grid_of(2048, 1024, 1.0, |_, y| y < 1000)).rotated(turn())]);
        let body = Body::moving(shape).at(turn().rotate([500.3, 1000.0 + height]));
        let id = world.insert(body).expect("a finite body");
        (world, id)
    }
    let boulder = |height: f32| move |_| scene(Circle::new([0.0, 0.0], 160.0), height);
    let rod = Capsule::new([-400.0, -200.0], [400.0, 200.0], 2.0);
    let title = |name: &str| format!("large-on-turned-pixels/{name}");
    call(bench, &title("boulder/move-of-2000"), Some(10.0), boulder(161.0), |(world, id)| {
        world.preview_move(*id, turn().rotate([1000.0, -1700.0]), &Mover::slide()).expect("a living body")
    });
    call(bench, &title("buried-boulder/move"), Some(10.0), boulder(-250.0), |(world, id)| {
        world.preview_move(*id, [1.0, 0.0], &Mover::slide()).expect("a living body")
    });
    call(bench, &title("buried-boulder/move-with-a-closure"), None, boulder(-250.0), |(world, id)| {
        world.preview_move_with(*id, [1.0, 0.0], &Mover::slide(), |_, _| Response::Slide).expect("a living body")
    });
    call(
        bench,
        &title("rod/cast"),
        None,
        |_| scene(rod, 300.0),
        |(world, id)| {
            let shape = world.body(*id).expect("a living body").placed_shape();
            world.cast(&shape, [300.0, -2000.0], Filter::ALL.without(*id)).expect("a hit")
        },
    );
    call(
        bench,
        &title("rod/cast_turning"),
        None,
        |_| scene(rod, 300.0),
        |(world, id)| {
            let body = world.body(*id).expect("a living body");
            let [from, to] = [0.0, 90.0].map(|degrees| Pose::new(body.position(), Rotation::from_degrees(degrees)));
            world.cast_turning(body.local_shape(), from, to, Filter::ALL.without(*id)).expect("a hit")
        },
    );
}

/// An asteroid of pixels makes half a turn in the hollow of a concave body, whose box holds all of it.
fn hollows(bench: &mut Bench) {
    let scene = |_| {
        let asteroid = Body::fixed(grid_of(128, 128, 1.0, |x, y| (x + y) % 2 == 0));
        let cup = Polygon::new([[-900.0, 0.0], [0.0, -900.0], [900.0, 0.0], [0.0, -100.0]]).expect("a cup is simple");
        let mut world = world_of([Body::moving(cup).rotated(Rotation::from_degrees(-40.0))]);
        let id = world.insert(asteroid).expect("a finite body");
        (world, id)
    };
    call(bench, "pixels-turning-in-a-hollow/move_platform_to", None, scene, |(world, id)| {
        let (to, mut pushed) = (Pose::new([0.0, 0.0], Rotation::from_degrees(-170.0)), Vec::new());
        world.clone().move_platform_to(*id, to, &Mover::slide(), &mut pushed).expect("a living body");
        assert!(!pushed.is_empty(), "the asteroid misses the cup");
    });
}

/// The outline of pixels of which 45% are set.
fn traced_noise(rng: &mut Rng, side: u16) -> Shape {
    let mask = PixelMask::from_fn(side.into(), side.into(), |_, _| rng.range(0.0, 1.0) < 0.45);
    mask.and_then(|mask| mask.outline(0.0)).expect("a small mask").into()
}

fn outlines(bench: &mut Bench) {
    let step = |world: &mut World| {
        let id = world.iter().find(|body| !body.is_fixed()).expect("a moving body").id();
        world.preview_move(id, [1.0, 0.0], &Mover::slide()).expect("a living body").hit.expect("a start inside")
    };
    for side in [100, 316] {
        let middle = [0.5 * f32::from(side); 2];
        let scene = |mut rng| world_of([Body::fixed(traced_noise(&mut rng, side)), ball(5.0).at(middle)]);
        call(bench, &format!("ball-in-traced-noise/{side}/move"), Some(10.0), scene, step);
    }
    let sprites = |mut rng| {
        let [first, second] = [(); 2].map(|()| traced_noise(&mut rng, 316));
        world_of([Body::fixed(first), Body::moving(second).at([3.3, 1.7])])
    };
    call(bench, "traced-noise-in-another/316/move", Some(10.0), sprites, step);
}

fn saves(bench: &mut Bench) {
    let empty = |_| Grid::new(8192, 8192, [1.0, 1.0]).expect("a grid within the limit");
    call(bench, "empty-grid/8192/save", Some(1.0), empty, |grid| postcard::to_allocvec(grid).expect("a grid"));
    let saved = |_| {
        let full = grid_of(8192, 8192, 1.0, |_, _| true);
        postcard::to_allocvec(&world_of((0..20).map(|_| Body::fixed(full.clone())))).expect("a world")
    };
    let load = |bytes: &mut Vec<u8>| postcard::from_bytes::<World>(bytes).expect("a saved world");
    call(bench, "20-bodies-that-share-a-full-grid/8192/load", None, saved, load);
}

fn detaching(bench: &mut Bench) {
    bench.cost("cost/stall/first-after-a-clone/100000/detach", Some(0.1 * MILLISECOND), |_| {
        let mut world = World::new();
        let bodies = (0..200_000).map(|index| ball(1.0).at([index as f32, 0.0]));
        let ids = world.insert_all(bodies).expect("finite bodies");
        ids.chunks_exact(2).for_each(|pair| world.attach(pair[0], pair[1]).expect("living bodies"));
        move || {
            let mut clone = world.clone();
            mean(1, |_| clone.detach(ids[100_000]).expect("a living body"))
        }
    });
}

/// They meet in a hub that is far smaller than an f32 step of where it is placed.
fn hairs(bench: &mut Bench) {
    for count in [5_000u16, 50_000] {
        let hair = |index: u16| {
            let at = |share: f32, length: f32| {
                Rotation::from_degrees(360.0 * (f32::from(index) + share) / f32::from(count)).rotate([length, 0.0])
            };
            [at(-0.25, 1e-5), at(0.0, 400.0), at(0.25, 1e-5)]
        };
        let star = |_| Polygon::new((0..count).flat_map(hair)).expect("a star is simple");
        let place = |star: &mut Polygon| star.placed(Pose::new(Vec2::new(3000.0, 900.0), Rotation::from_degrees(20.0)));
        call(bench, &format!("star-of-hairs/{count}/place"), None, star, place);
    }
}
