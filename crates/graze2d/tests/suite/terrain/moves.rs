//! What is particular to moves on grids and by compounds. The movement courses also run on both.

use super::for_each_seed;
use graze2d::{
    Body, BodyId, Capsule, Circle, Collide, Compound, Error, Filter, Grid, Mover, Outline, PixelMask, Rect, Response,
    Shape, Tile, Vec2, World,
};

const UP: [f32; 2] = [0.0, 1.0];
const LAVA: u16 = 2;
const PLANK: u16 = 3;

/// Cells of 16 px with a floor in row 0, and a box of 12 × 12 that stands on it at x = 2.
fn level(tiles: &[([u32; 2], u16)]) -> (World, BodyId, BodyId) {
    let mut grid = Grid::new(10, 6, [16.0, 16.0]).unwrap();
    grid.define(LAVA, Tile::full().sensor()).unwrap();
    grid.define(PLANK, Tile::shape(Rect::new(0.0, 12.0, 16.0, 4.0)).one_way(UP)).unwrap();
    grid.fill(&Rect::new(0.0, 0.0, 160.0, 16.0), 1);
    tiles.iter().for_each(|&(cell, tile)| grid.set(cell, tile).unwrap());
    let mut world = World::new();
    let level = world.insert(Body::fixed(grid)).unwrap();
    let player = world.insert(Body::moving(Rect::new(0.0, 0.0, 12.0, 12.0)).at([2.0, 16.0])).unwrap();
    (world, level, player)
}

#[test]
fn a_sensor_tile_is_reported_and_blocks_nothing() {
    let (mut world, level, player) = level(&[([2, 1], LAVA), ([5, 1], 1)]);
    let moved = world.move_body(player, [200.0, -1.0], &Mover::platformer(UP)).unwrap();
    assert_eq!(moved.position, Vec2::new(68.0, 16.0));
    let parts = [moved.sensor, moved.wall, moved.floor].map(|hit| hit.map(|(body, hit)| (body, hit.part)));
    assert_eq!(parts, [12, 15, 4].map(|part| Some((level, part))));
    assert_eq!(world.fits(player, &Rect::new(0.0, 0.0, 12.0, 12.0), [34.0, 17.0], &Mover::slide()), Ok(true));
}

#[test]
fn the_closure_is_asked_about_each_cell() {
    let (mut world, _, player) = level(&[([2, 1], 1), ([3, 1], 1), ([4, 1], 9)]);
    let mut asked = Vec::new();
    let moved = world.move_body_with(player, [200.0, 0.0], &Mover::stop(), |body, hit| {
        let Shape::Grid(grid) = body.local_shape() else { panic!("there is only the grid") };
        asked.push(hit.part);
        if grid.get(grid.cell_of(hit.part).unwrap()) == Some(1) { Response::PassThrough } else { Response::Stop }
    });
    assert_eq!((asked, moved.unwrap().position.x), (vec![12, 13, 14], 52.0));
}

#[test]
fn a_walker_falls_when_its_floor_is_dug_away_and_is_pushed_out_of_a_new_tile() {
    let (mut world, level, player) = level(&[]);
    let walker = Mover::platformer(UP);
    assert!(world.move_body(player, [0.0, -1.0], &walker).unwrap().on_floor);
    world.set_tile(level, [0, 0], 0).unwrap();
    let moved = world.move_body(player, [0.0, -1.0], &walker).unwrap();
    assert_eq!((moved.on_floor, moved.position.y), (false, 15.0));
    world.set_tile(level, [0, 0], 1).unwrap();
    let moved = world.move_body(player, [0.0, 0.0], &walker).unwrap();
    assert_eq!((moved.on_floor, moved.position.y), (true, 16.0));
}

#[test]
fn a_grid_as_a_platform_pushes_with_its_solid_tiles_alone() {
    let (mut world, ship, player) = level(&[([1, 1], LAVA), ([2, 1], PLANK), ([3, 1], 1)]);
    world.set_position(player, [2.0, 17.0]).unwrap();
    let mut moved = Vec::new();
    for _ in 0..10 {
        world.move_platform(ship, [-4.0, 0.0], &Mover::platformer(UP), &mut moved).unwrap();
    }
    assert_eq!(world.position(player), Some(Vec2::new(-4.0, 17.0)));
    assert!(moved.iter().all(|(_, it)| !it.crushed && it.hit.is_some_and(|(_, hit)| hit.part == 13)), "{moved:?}");
}

#[test]
fn only_a_shape_with_area_that_is_no_grid_can_be_moved() {
    let (mut world, level, _) = level(&[]);
    let wire = world.insert(Body::moving(Compound::polyline([[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]]).unwrap())).unwrap();
    let errors = [level, wire].map(|id| world.move_body(id, [1.0, 0.0], &Mover::slide()).unwrap_err());
    assert_eq!(errors, [Error::GridMover, Error::ThinMover]);
}

#[test]
fn a_table_comes_down_over_a_post_and_a_ring_around_it() {
    let table = [Rect::new(0.0, 0.0, 2.0, 10.0), Rect::new(18.0, 0.0, 2.0, 10.0), Rect::new(0.0, 10.0, 20.0, 2.0)];
    let square = |low: f32, high: f32| [[low, low], [high, low], [high, high], [low, high]];
    let ring = Outline::new([square(0.0, 20.0), square(2.0, 18.0)]).unwrap();
    for (shape, start, end) in [(Shape::from(Compound::new(table).unwrap()), 50.0, -4.0), (ring.into(), -5.0, -12.0)] {
        let mut world = World::new();
        world.insert(Body::fixed(Rect::new(9.0, 0.0, 2.0, 6.0))).unwrap();
        let id = world.insert(Body::moving(shape).at([0.0, start])).unwrap();
        assert_eq!(world.move_body(id, [0.0, -100.0], &Mover::slide()).unwrap().position, Vec2::new(0.0, end));
    }
}

/// With a closure each pixel is a solid of its own. Without one they are merged, which must not show.
#[test]
fn a_walker_crosses_hills_of_pixels_and_its_craters() {
    for_each_seed(12, |rng| {
        let unit = rng.pick(&[1.0, 0.1, 1.0 / 16.0]);
        let phase = rng.range(0.0, 6.0);
        let wavelength = rng.range(20.0, 40.0);
        let hills =
            PixelMask::from_fn(400, 100, |x, y| (y as f32) < 50.0 + 12.0 * (phase + x as f32 / wavelength).sin());
        let mut world = World::new();
        let ground = world.insert(Body::fixed(Grid::from_pixels(&hills.unwrap(), [unit, unit]).unwrap())).unwrap();
        let valley = world.raycast([200.0 * unit, 99.0 * unit], [200.0 * unit, 0.0], Filter::ALL).unwrap().1.point;
        world.fill_tiles(ground, &Circle::new(valley + Vec2::new(0.0, 196.0 * unit), 200.0 * unit), 0).unwrap();
        let at = |x: f32, y: f32| Vec2::new(x, y) * unit;
        let shape: Shape = match rng.chance(0.5) {
            true => Rect::from_corners(at(-5.3, 0.0), at(5.3, 21.7)).into(),
            false => Capsule::new(at(0.0, 5.3), at(0.0, 16.4), 5.3 * unit).into(),
        };
        let player = world.insert(Body::moving(shape).at(at(20.0, 70.0))).unwrap();
        let walker = Mover::platformer(UP).step_height(3.0 * unit);
        let pace = rng.range(1.0, 4.0);
        let mut position = world.move_body(player, at(0.0, -60.0), &walker).unwrap().position;
        while position.x < 380.0 * unit {
            let each = world.preview_move_with(player, at(pace, -0.25), &walker, |_, _| Response::Slide).unwrap();
            let moved = world.move_body(player, at(pace, -0.25), &walker).unwrap();
            assert!(
                moved.on_floor && moved.position.x - position.x > 0.99 * pace * unit,
                "from {position:?}: {moved:?}"
            );
            assert!((moved.position - each.position).length() < 1e-3 * unit, "{moved:?}, {each:?}");
            position = moved.position;
            assert!(world.parts(ground, &world.body(player).unwrap().placed_shape()).next().is_none());
            let (_, floor) = moved.floor.unwrap();
            assert!(world.parts(ground, &Circle::new(floor.point, 0.01 * unit)).any(|part| part == floor.part));
            assert!(floor.point.distance(&world.body(player).unwrap().placed_shape()) < 0.01 * unit);
        }
    });
}
