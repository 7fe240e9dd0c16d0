//! The visible area, against rays and worked numbers.

use super::seeded;
use crate::random::Rng;
use crate::scale::seeds;
use graze2d::{
    Body, Capsule, Circle, Collide, Filter, Grid, Outline, Polygon, Rect, Rotation, Segment, Shape, Tile, Vec2, World,
};

fn seen(world: &World, eye: impl Into<[f32; 2]>, region: Rect, filter: Filter) -> Vec<Vec2> {
    let mut outline = vec![Vec2::ZERO];
    world.visible_area(eye, region, filter, &mut outline);
    outline
}

fn area(outline: &[Vec2]) -> f64 {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    edges.map(|(a, b)| f64::from(a.x) * f64::from(b.y) - f64::from(a.y) * f64::from(b.x)).sum::<f64>() / 2.0
}

fn world_of(shapes: impl IntoIterator<Item = impl Into<Shape>>) -> World {
    let mut world = World::new();
    world.insert_all(shapes.into_iter().map(Body::fixed)).unwrap();
    world
}

const ROOM: [f32; 2] = [200.0; 2];

#[test]
fn a_box_casts_a_trapezoid() {
    let room = Rect::from_center([0.0; 2], ROOM);
    assert_eq!(seen(&World::new(), [3.0, 4.0], room, Filter::ALL).len(), 4);
    let outline = seen(&world_of([Rect::new(20.0, -5.0, 10.0, 10.0)]), [0.0; 2], room, Filter::ALL);
    assert_eq!((outline.len(), area(&outline)), (8, 40_000.0 - 80.0 * 30.0));
}

#[test]
fn an_eye_in_a_solid_in_a_seam_or_outside_sees_nothing_and_one_on_a_wall_sees_half() {
    let room = Rect::from_center([0.0; 2], ROOM);
    let world = world_of([Rect::new(-100.0, -100.0, 100.0, 100.0), Rect::new(0.0, -100.0, 100.0, 100.0)]);
    for eye in [[5.0, -5.0], [0.0, -5.0], [0.0, 101.0], [f32::NAN, 5.0]] {
        assert_eq!(seen(&world, eye, room, Filter::ALL), []);
    }
    for eye in [[0.0, 0.0], [37.0, 0.0], [100.0, 100.0], [-100.0, 0.0]] {
        assert!((area(&seen(&world, eye, room, Filter::ALL)) - 20_000.0).abs() < 0.1, "{eye:?}");
    }
}

#[test]
fn windows_and_one_way_glass_let_light_through() {
    let mut grid = Grid::new(3, 1, [10.0; 2]).unwrap();
    grid.define(2, Tile::full().layers(2)).unwrap();
    grid.define(3, Tile::full().one_way([1.0, 0.0])).unwrap();
    let room = grid.bounds();
    let mut world = World::new();
    let level = world.insert(Body::fixed(grid).layers(3)).unwrap();
    let heeding = Filter::ALL.heeding_one_way();
    for (tile, x, filter, expected) in [
        (2, 5.0, Filter::ALL, 100.0),
        (2, 5.0, Filter::layers(1), 300.0),
        (3, 5.0, Filter::ALL, 100.0),
        (3, 5.0, heeding, 300.0),
        (3, 15.0, heeding, 300.0),
        (3, 25.0, heeding, 100.0),
    ] {
        world.set_tile(level, [1, 0], tile).unwrap();
        assert_eq!(area(&seen(&world, [x, 5.0], room, filter)), expected, "tile {tile} from {x}");
    }
}

/// A diamond of tiles or of discs, each of which only touches the next.
#[test]
fn no_light_gets_between_corners_that_touch() {
    for seed in seeds(300) {
        let rng = &mut Rng(seed);
        let side = rng.pick(&[16.0, 0.1, 3.7]);
        let mut grid = Grid::new(13, 13, [side; 2]).unwrap();
        let cells =
            (0..169u32).map(|index| [index % 13, index / 13]).filter(|[x, y]| x.abs_diff(6) + y.abs_diff(6) == 5);
        cells.clone().for_each(|cell| grid.set(cell, 1).unwrap());
        let tiles: Vec<Rect> = cells.map(|cell| grid.cell_bounds(cell).unwrap()).collect();
        let discs = (0..40u8).map(|index| Circle::new([index % 5, index / 5].map(|it| f32::from(it) * 4.0 - 2.0), 2.0));
        let any_place = rng.pair(5.0, 8.0);
        let eye = Vec2::from(rng.pick(&[any_place, any_place.map(f32::round), [6.5; 2]]));
        for (world, eye, bounds) in [
            (world_of([grid.clone()]), eye * side, Rect::new(1.9 * side, 1.9 * side, 9.2 * side, 9.2 * side)),
            (world_of(tiles), eye * side, Rect::new(1.9 * side, 1.9 * side, 9.2 * side, 9.2 * side)),
            (world_of(discs), (eye - Vec2::new(6.5, 6.5)) * 0.3 + Vec2::new(4.0, 4.0), Rect::new(1.9, 1.9, 4.2, 4.2)),
        ] {
            let outline = seen(&world, eye, Rect::from_center(eye, [1000.0; 2]), Filter::ALL);
            assert!(
                Polygon::new(&outline).is_ok() && outline.iter().all(|&point| bounds.contains_point(point)),
                "seed {seed}: {outline:?}"
            );
        }
    }
}

fn furniture(rng: &mut Rng, unit: f32, is_whole: bool) -> Body {
    let point = |rng: &mut Rng, reach: f32| {
        Vec2::from(rng.pair(-reach, reach).map(|it| if is_whole { it.round() } else { it })) * unit
    };
    let [a, b, c, d] = [(); 4].map(|()| point(rng, 3.0));
    let square =
        |half: f32| [[-half, -half], [half, -half], [half, half], [-half, half]].map(|it| Vec2::from(it) * unit);
    let shape: Shape = match rng.below(9) {
        0 => Circle::new(a, b.x.abs()).into(),
        1 => Capsule::new(a, b, 0.5 * c.x.abs()).into(),
        2 => Segment::new(a, b).into(),
        3 => Polygon::new([a, b, c, d]).map_or(a.into(), Shape::from),
        4 if rng.chance(0.3) => Outline::new([square(12.0), square(11.0)]).unwrap().into(),
        5 => {
            let mut grid = Grid::new(9, 9, [unit; 2]).unwrap();
            grid.define(2, Tile::shape(Polygon::new([[0.0; 2], [unit, 0.0], [unit; 2]]).unwrap())).unwrap();
            grid.fill_with(&grid.bounds(), |_, _| rng.pick(&[0, 0, 0, 1, 1, 2]));
            grid.into()
        }
        _ => Rect::from_corners(a, b).into(),
    };
    let any_angle = rng.range(0.0, 360.0);
    let body = if rng.chance(0.3) { Body::moving(shape) } else { Body::fixed(shape) };
    body.at(point(rng, 20.0)).rotated(Rotation::from_degrees(rng.pick(&[0.0, 0.0, 90.0, any_angle])))
}

#[test]
fn the_outline_is_where_rays_end() {
    let mut compared = 0;
    for seed in seeds(400) {
        let rng = &mut Rng(seed);
        let (unit, is_whole) = (rng.pick(&[1.0, 16.0, 0.1, 1e-20, 1e20]), rng.chance(0.5));
        let mut world = World::new();
        let count = rng.pick(&[2, 10, 40]);
        world.insert_all((0..count).map(|_| furniture(rng, unit, is_whole))).unwrap();
        let eye = Vec2::from(rng.pair(-15.0, 15.0).map(|it| if is_whole { it.round() } else { it })) * unit;
        let region = Rect::from_corners([-18.0 * unit; 2], [rng.pick(&[16.0, 300.0]) * unit; 2]);
        let outline = seen(&world, eye, region, Filter::ALL);
        let is_clear = world.nearest(&eye, 1e-3 * unit, Filter::ALL).is_none();
        assert!(
            if outline.is_empty() { !is_clear } else { world.overlapping(&eye, Filter::ALL).count() == 0 },
            "seed {seed}: {eye:?} sees {outline:?}"
        );
        if outline.is_empty() {
            continue;
        }
        let lit = Polygon::new(&outline).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert!(outline.iter().all(|&point| region.contains_point(point)), "seed {seed}");
        for _ in 0..if is_clear { 200 } else { 0 } {
            let target = eye + Vec2::from(rng.pair(-1.0, 1.0)) * (rng.pick(&[3.0, 30.0]) * unit);
            let is_seen = region.contains_point(target) && world.raycast(eye, target, Filter::ALL).is_none();
            // Light gets 0.5% into a disc, and a shadow's edge is rounded.
            let slack = if world.at_point(target, Filter::ALL).count() > 0 { 0.02 } else { 1e-3 } * unit;
            let is_at_the_edge = || {
                outline
                    .iter()
                    .zip(outline.iter().cycle().skip(1))
                    .any(|(&a, &b)| Segment::new(a, b).distance(&target) <= slack)
            };
            assert!(lit.contains_point(target) == is_seen || is_at_the_edge(), "seed {seed}: {target:?} from {eye:?}");
            compared += 1;
        }
    }
    assert!(compared > 100 * seeds(400).count() / 2);
}

/// Shapes that touch, nearly touch or are flat, eyes on their surfaces, and numbers at both ends of the range.
#[test]
fn the_outline_is_always_a_polygon() {
    let mut outlines = 0;
    for seed in seeds(600) {
        let unit = [1.0, 0.1, 3e-45, 1e-30, 1e30, 4e36][seed as usize % 6];
        let choices = &mut seeded(seed, unit);
        let far = if unit == 0.1 || unit == 1.0 { [0.0, 1e4, 3e6][choices.below(3)] } else { 0.0 };
        let place = |point: Vec2| point + Vec2::new(far, -far);
        let mut world = World::new();
        for _ in 0..choices.below(30) {
            _ = world
                .insert(Body::fixed(choices.shape()).at(place(choices.finite_vector(12))).rotated(choices.rotation()));
        }
        for _ in 0..20 {
            let start = place(choices.finite_vector(12));
            let hit = world.raycast(start, place(choices.finite_vector(12)), Filter::ALL);
            let eye = hit.map_or(start, |(_, hit)| [start, hit.point, hit.outside()][choices.below(3)]);
            let region = Rect::from_corners(
                place(choices.finite_vector(3) - Vec2::new(15.0, 15.0) * unit),
                place(Vec2::new(40.0, 12.0) * unit),
            );
            let outline = seen(&world, eye, region, Filter::ALL);
            assert!(
                outline.is_empty() || Polygon::new(&outline).is_ok(),
                "seed {seed}, from {eye:?}: {:?} {outline:?}",
                Polygon::new(&outline)
            );
            outlines += usize::from(!outline.is_empty());
        }
    }
    assert!(outlines > 3 * seeds(600).count());
}
