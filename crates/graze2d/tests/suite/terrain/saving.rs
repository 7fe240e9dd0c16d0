//! The shapes of format version 2, through `serde`.

use super::{ALL_KINDS, Stage, TILE_COUNT, for_each_seed, random_grid};
use crate::allocations;
use graze2d::{
    Body, Circle, Collide, Compound, Grid, Mover, Outline, Polygon, Pose, Rect, Rotation, Shape, Tile, World,
};
use serde_json::{Value, json};

const JSON: &str = include_str!("../../fixtures/terrain-v2.json");
const POSTCARD: &[u8] = include_bytes!("../../fixtures/terrain-v2.postcard");

/// What the fixtures hold: each new kind of shape and tile, with a body that stands on a cell.
fn sample() -> World {
    let square = |low: f32, high: f32| [[low, low], [high, low], [high, high], [low, high]];
    let frame = Outline::new([square(0.0, 4.0), square(1.0, 3.0)]).unwrap();
    let cart =
        Compound::new([Shape::from(Rect::new(0.0, 0.0, 3.0, 1.0)), Circle::new([1.0, 1.0], 0.5).into()]).unwrap();
    let mut grid = Grid::new(70, 2, [4.0, 4.0]).unwrap();
    let tiles = [
        Tile::empty(),
        Tile::full().sensor(),
        Tile::shape(frame.clone()).one_way([0.0, 2.0]),
        Tile::shape(cart.clone()),
    ];
    for (tile, number) in tiles.into_iter().zip(2..) {
        grid.define(number, tile).unwrap();
        grid.set([62 + u32::from(number), 1], number).unwrap();
    }
    grid.fill(&Rect::new(0.0, 0.0, 280.0, 4.0), 1);
    let mut world = World::new();
    world.insert(Body::fixed(grid.placed(Pose::new([0.0, -50.0], Rotation::from_degrees(-90.0))))).unwrap();
    world.insert(Body::fixed(grid)).unwrap();
    world
        .insert(Body::fixed(Compound::new([Shape::from(frame), cart.clone().into()]).unwrap()).at([0.0, 30.0]))
        .unwrap();
    let id = world.insert(Body::moving(cart).at([8.5, 9.0])).unwrap();
    world.move_body(id, [0.0, -9.0], &Mover::platformer([0.0, 1.0])).unwrap();
    world
}

#[test]
fn version_2_opens() {
    let world = sample();
    let loaded: [World; 2] = [serde_json::from_str(JSON).unwrap(), postcard::from_bytes(POSTCARD).unwrap()];
    for loaded_world in loaded {
        let placed = |world: &World| world.iter().map(|body| body.placed_shape()).collect::<Vec<_>>();
        assert_eq!(placed(&loaded_world), placed(&world));
    }
}

#[test]
fn every_shape_reads_back_as_it_was() {
    for_each_seed(40, |rng| {
        let stage = Stage::random(rng, 5.0);
        let shapes = vec![random_grid(rng, &stage, TILE_COUNT).placed(stage.pose), stage.shape(rng, ALL_KINDS)];
        assert_eq!(serde_json::from_str::<Vec<Shape>>(&serde_json::to_string(&shapes).unwrap()).unwrap(), shapes);
        assert_eq!(postcard::from_bytes::<Vec<Shape>>(&postcard::to_allocvec(&shapes).unwrap()).unwrap(), shapes);
    });
}

#[test]
fn bad_terrain_is_refused_by_cause_and_at_once() {
    let cases = [
        ("/bodies/1/shape/grid/columns", json!(4_000_000_000u32), "is too large"),
        ("/bodies/1/shape/grid/runs/0/1", json!(4_000_000_000u32), "`runs`"),
        ("/bodies/1/shape/grid/tiles/0/0", json!(9), "`tiles`"),
        ("/bodies/2/shape/compound/0/0/outline/1/0", json!([-1, -1]), "rings 0 and 1"),
        ("/bodies/2/shape/compound/0", json!([]), "at least one shape"),
    ];
    for (path, value, message) in cases {
        let mut saved: Value = serde_json::from_str(JSON).unwrap();
        *saved.pointer_mut(path).unwrap() = value;
        let count = allocations::count(|| {
            let error = serde_json::from_value::<World>(saved).unwrap_err().to_string();
            assert!(error.contains(message), "{path}: {error}");
        });
        assert!(count < 1000, "{path}: {count} allocations");
    }
}

#[test]
fn damaged_bytes_give_an_error_or_a_world_that_works() {
    let mut moves = 0;
    for (place, bit) in (0..POSTCARD.len()).flat_map(|place| [0, 3, 6].map(|bit| (place, bit))) {
        let mut damaged = POSTCARD.to_vec();
        damaged[place] ^= 1 << bit;
        let Ok(mut world) = postcard::from_bytes::<World>(&damaged) else { continue };
        let Some(id) = world.iter().last().map(|body| body.id()) else { continue };
        if let Ok(moved) = world.move_body(id, [1.0, -1.0], &Mover::platformer([0.0, 1.0])) {
            assert!(moved.position.is_finite(), "byte {place}, bit {bit}");
            moves += 1;
        }
    }
    assert!(moves > 100, "only {moves} damaged worlds loaded and moved");
}

fn reloaded(world: &World) -> (World, i64) {
    let bytes = postcard::to_allocvec(world).unwrap();
    allocations::bytes_held(|| postcard::from_bytes(&bytes).unwrap())
}

#[test]
fn a_loaded_world_takes_about_as_much_memory_as_the_saved_one() {
    let full = |side: u32| {
        let mut grid = Grid::new(side, side, [1.0, 1.0]).unwrap();
        grid.fill(&grid.bounds(), 1);
        grid
    };
    let star =
        |index: u16| Rotation::from_degrees(f32::from(index) * 0.1).rotate([[9.0, 8.0][usize::from(index % 2)], 0.0]);
    let shapes: [&dyn Fn() -> Shape; 3] =
        [&|| full(2000).into(), &|| Polygon::new((0..3600).map(star)).unwrap().into(), &|| {
            Compound::polyline((0..3600).map(star)).unwrap().into()
        }];
    for shape in shapes {
        let (world, before) = allocations::bytes_held(|| {
            let shape = shape();
            let mut world = World::new();
            world.insert_all((0..20).map(|_| Body::fixed(shape.clone()))).unwrap();
            world
        });
        let (loaded, after) = reloaded(&world);
        assert!(after < 2 * before, "{before} bytes became {after}");
        assert!(loaded.iter().zip(world.iter()).all(|(a, b)| a.local_shape() == b.local_shape()));
    }
}

#[test]
fn tiles_that_loading_has_shared_are_edited_one_by_one() {
    for_each_seed(20, |rng| {
        let [columns, rows] = [(); 2].map(|()| rng.pick(&[1, 63, 64, 65, 128, 200]));
        let [period, slant] = [rng.pick(&[1, 32, 64, 100, 999]), rng.pick(&[0, 0, 1])];
        let tile_at = |[x, y]: [u32; 2]| u16::from(((x + slant * y) / period).is_multiple_of(2));
        let mut grid = Grid::new(columns, rows, [1.0, 1.0]).unwrap();
        grid.fill_with(&grid.bounds(), |cell, _| tile_at(cell));
        let mut world = World::new();
        let ids = world.insert_all([Body::fixed(grid.clone()), Body::fixed(grid)]).unwrap();

        let (mut world, _) = reloaded(&world);
        let edited = [rng.below(columns as usize) as u32, rng.below(rows as usize) as u32];
        world.set_tile(ids[0], edited, 1 - tile_at(edited)).unwrap();
        for (id, edited) in [(ids[0], Some(edited)), (ids[1], None)] {
            let Shape::Grid(grid) = world.body(id).unwrap().local_shape() else { panic!("no grid") };
            for cell in (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row])) {
                let expected = tile_at(cell) ^ u16::from(Some(cell) == edited);
                assert_eq!(grid.get(cell), Some(expected), "{cell:?}");
                assert_eq!(grid.contains_point(cell.map(|at| at as f32 + 0.5)), expected == 1, "{cell:?}");
            }
        }
    });
}
