//! `cast_turning`, against the exact test at many poses along the way.

use super::{add, block};
use crate::random::Rng;
use crate::scale::seeds;
use graze2d::{
    Body, Capsule, Circle, Collide, Compound, Filter, Grid, Polygon, Pose, Rect, Rotation, Segment, Shape, Tile, Vec2,
    World,
};

fn any_shape(rng: &mut Rng, size: f32) -> Shape {
    let points = [(); 6].map(|()| Vec2::from(rng.pair(-size, size)));
    let radius = rng.range(0.05, 0.4) * size;
    match rng.below(8) {
        0 => Rect::from_corners(points[0], points[1]).into(),
        1 => Circle::new(points[0], radius).into(),
        2 => Capsule::new(points[0], points[1], radius).into(),
        3 => Segment::new(points[0], points[1]).into(),
        4 => Polygon::convex_hull(points).unwrap().into(),
        5 => Compound::new([any_shape(rng, size), Circle::new(points[0], radius).into()]).unwrap().into(),
        6 => points[0].into(),
        _ => Polygon::new(points).map_or_else(|_| any_shape(rng, size), Shape::from),
    }
}

#[test]
fn a_swing_misses_nothing_and_stops_just_short() {
    let mut hits = 0;
    for seed in seeds(400) {
        let rng = &mut Rng(seed);
        let unit = rng.pick(&[1.0, 0.01, 37.0]);
        let origin = Vec2::from(rng.pick(&[[0.0, 0.0], [900.0, -400.0]])) * unit;
        let any_pose = |rng: &mut Rng, reach: f32| {
            Pose::new(
                origin + Vec2::from(rng.pair(-reach, reach)) * unit,
                Rotation::from_degrees(rng.range(0.0, 360.0)),
            )
        };
        let mut grid = Grid::new(8, 8, [unit; 2]).unwrap();
        (0..3).for_each(|_| grid.set([0; 2].map(|_| rng.below(8) as u32), 1).unwrap());
        let mut world = World::new();
        for shape in [grid.into(), any_shape(rng, 3.0 * unit), any_shape(rng, 3.0 * unit), any_shape(rng, unit)] {
            let pose = any_pose(rng, 9.0);
            add(&mut world, Body::fixed(shape).at(pose.position()).rotated(pose.rotation()));
        }
        let shape = any_shape(rng, 6.0 * unit);
        let from = any_pose(rng, 9.0);
        let to = any_pose(rng, 9.0);
        let to = if rng.chance(0.4) { Pose::new(from.position(), to.rotation()) } else { to };
        let placed = |time: f32| shape.placed(from.lerp(to, time));
        let is_free = |time: f32| world.overlapping(&placed(time), Filter::ALL).next().is_none();

        let found = world.cast_turning(&shape, from, to, Filter::ALL);
        assert_eq!(found.is_some_and(|(_, hit)| hit.started_inside), !is_free(0.0), "seed {seed}");
        let mut all = Vec::new();
        world.cast_turning_all(&shape, from, to, Filter::ALL, &mut all);
        let alone =
            |id| world.iter().map(|body| body.id()).filter(|&other| other != id).fold(Filter::ALL, Filter::without);
        let mut each: Vec<_> =
            world.iter().filter_map(|body| world.cast_turning(&shape, from, to, alone(body.id()))).collect();
        each.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
        assert_eq!(all, each, "seed {seed}");
        let end = found.map_or(1.0, |(_, hit)| hit.time);
        assert!(!is_free(0.0) || (0..=200u8).all(|step| is_free(end * f32::from(step) / 200.0)), "seed {seed}");
        let Some((body, hit)) = found.filter(|(_, hit)| !hit.started_inside) else { continue };
        let solid = world.body(body).unwrap().placed_shape();
        let stopped = placed(hit.time);
        let step = (origin.x.abs() + 18.0 * unit) * f32::EPSILON;
        assert!(stopped.distance(&solid) <= 16.0 * step, "seed {seed}: {} steps", stopped.distance(&solid) / step);
        assert!(solid.distance(&hit.point).max(stopped.distance(&hit.point)) <= 64.0 * step, "seed {seed}: {hit:?}");
        hits += 1;
    }
    assert!(seeds(400).count() == 1 || hits > seeds(400).count() / 5, "only {hits} hits");
}

#[test]
fn a_thin_sword_cannot_jump_a_thin_wall_or_a_point() {
    let sword = Segment::new([0.0, 0.0], [100.0, 0.0]);
    for target in [Shape::from(Vec2::new(50.0, 50.0)), Segment::new([40.0, 40.0], [50.0, 50.0]).into()] {
        let mut world = World::new();
        add(&mut world, Body::fixed(target));
        let to = Pose::new([0.0, 0.0], Rotation::from_degrees(90.0));
        let (_, hit) = world.cast_turning(&sword, Pose::IDENTITY, to, Filter::ALL).unwrap();
        assert!((0.49999..=0.5).contains(&hit.time), "{hit:?}");
        assert!((hit.normal - Vec2::new(1.0, -1.0) * 0.5f32.sqrt()).length() < 1e-3, "{hit:?}");
    }
}

#[test]
fn leaving_a_surface_or_rolling_over_tiles_is_no_hit() {
    let mut world = World::new();
    (0..20u8).for_each(|column| _ = block(&mut world, 16.0 * f32::from(column), -16.0, 16.0, 16.0));
    let swing = |shape: Shape, from: [f32; 2], to: [f32; 2], degrees: f32| {
        let to = Pose::new(to, Rotation::from_degrees(degrees));
        world.cast_turning(&shape, Pose::at(from), to, Filter::ALL).map(|(_, hit)| hit.time)
    };
    let flipper = Shape::from(Capsule::new([0.0, 0.0], [40.0, 0.0], 3.0));
    assert_eq!(swing(flipper.clone(), [8.0, 3.0], [8.0, 3.0], 60.0), None);
    assert_eq!(swing(flipper, [8.0, 3.0], [8.0, 3.0], -60.0), Some(0.0));
    assert_eq!(swing(Circle::new([0.0, 0.0], 5.0).into(), [8.0, 5.0], [300.0, 5.0], -170.0), None);
}

#[test]
fn a_swing_names_the_cell_and_heeds_its_filter() {
    let mut grid = Grid::new(4, 4, [10.0, 10.0]).unwrap();
    grid.define(2, Tile::full().sensor()).unwrap();
    grid.set([2, 1], 2).unwrap();
    grid.set([0, 2], 1).unwrap();
    let mut world = World::new();
    let id = add(&mut world, Body::fixed(grid));
    let sword = Rect::new(0.0, -1.0, 30.0, 1.0);
    let to = Pose::new([0.0, 0.0], Rotation::from_degrees(120.0));
    let part = |filter| world.cast_turning(&sword, Pose::IDENTITY, to, filter).map(|(_, hit)| hit.part);
    assert_eq!(
        [Filter::ALL, Filter::ALL.without_sensors(), Filter::ALL.without(id)].map(part),
        [Some(6), Some(8), None]
    );
}
