//! Shapes that cover thousands of cells. Searches then leave most cells out, and are held to trying them all.

use super::for_each_seed;
use super::way_out::convex_shape;
use crate::allocations::bytes_held;
use crate::random::Rng;
use graze2d::{
    Body, Circle, Collide, Filter, Grid, Mover, PixelMask, Pose, Rect, Response, Rotation, Shape, Vec2, World,
};

/// A hill of quarter pixels, a shape above it, and a way down.
struct Scene {
    ground: Shape,
    cells: Vec<Shape>,
    shape: Shape,
    start: Vec2,
    way: Vec2,
}

impl Scene {
    fn random(rng: &mut Rng) -> Self {
        let density = rng.pick(&[1.0, 1.0, 0.5, 0.02]);
        let mask = PixelMask::from_fn(200, 100, |x, y| y + x.abs_diff(90) / 3 < 100 && rng.chance(density)).unwrap();
        let grid = Grid::from_pixels(&mask, [0.25, 0.25]).unwrap();
        let pose = Pose::new(rng.pair(-99.0, 99.0), Rotation::from_degrees(rng.pick(&[0.0, 10.0, 90.0, 217.0])));
        let all = (0..100).flat_map(|row| (0..200).map(move |column| [column, row]));
        let cells = all.filter(|&cell| mask.get(cell)).map(|cell| grid.cell_bounds(cell).unwrap().placed(pose));
        let start = Vec2::new(rng.range(0.0, 50.0), rng.range(71.0, 90.0));
        let way = (Vec2::from(rng.pair(0.0, 50.0)) - start) * rng.range(0.3, 3.0);
        Self {
            cells: cells.collect(),
            ground: grid.placed(pose),
            shape: convex_shape(rng).0,
            start: pose.position() + pose.rotation().rotate(start),
            way: pose.rotation().rotate(way),
        }
    }

    fn time_of_impact(&self) -> Option<f32> {
        let shape = self.shape.translated(self.start);
        self.cells.iter().filter_map(|cell| shape.cast(self.way, cell)).map(|hit| hit.time).reduce(f32::min)
    }
}

fn world_of(shapes: impl IntoIterator<Item = Shape>) -> World {
    let mut world = World::new();
    world.insert_all(shapes.into_iter().map(Body::fixed)).unwrap();
    world
}

#[test]
fn casts_and_distances_are_the_least_of_all_cells() {
    for_each_seed(40, |rng| {
        let scene = Scene::random(rng);
        let shape = scene.shape.translated(scene.start);
        let nearest = scene.cells.iter().map(|cell| shape.distance(cell)).fold(f32::INFINITY, f32::min);
        assert_eq!(shape.distance(&scene.ground), nearest);
        assert_eq!(shape.cast(scene.way, &scene.ground).map(|hit| hit.time), scene.time_of_impact());
    });
}

#[test]
fn a_swing_hits_the_grid_when_it_hits_the_first_of_its_cells() {
    for_each_seed(20, |rng| {
        let Scene { ground, cells, shape, start, way } = Scene::random(rng);
        let end = Pose::new(start + way, Rotation::from_degrees(rng.range(-170.0, 170.0)));
        let time_in = |world: World| world.cast_turning(&shape, Pose::at(start), end, Filter::ALL).map(|it| it.1.time);
        assert_eq!(time_in(world_of([ground])), time_in(world_of(cells)));
    });
}

#[test]
fn a_move_stops_at_the_first_cell_and_a_slide_ends_free() {
    for_each_seed(40, |rng| {
        let scene = Scene::random(rng);
        let mut world = world_of([scene.ground.clone()]);
        let id = world.insert(Body::moving(scene.shape.clone()).at(scene.start)).unwrap();
        let Ok(stopped) = world.preview_move(id, scene.way, &Mover::stop()) else {
            return assert!(matches!(scene.shape, Shape::Segment(_)));
        };
        let expected = scene.start + scene.way * scene.time_of_impact().unwrap_or(1.0);
        assert!((stopped.position - expected).length() < 0.01, "{stopped:?}, not {expected:?}");

        let slid = world.preview_move(id, scene.way, &Mover::slide()).unwrap();
        let asked = world.preview_move_with(id, scene.way, &Mover::slide(), |_, _| Response::Slide).unwrap();
        for moved in [stopped, slid, asked] {
            let shape = scene.shape.translated(moved.position);
            assert!(!moved.crushed && !scene.cells.iter().any(|cell| shape.overlaps(cell)), "{moved:?}");
        }
    });
}

#[test]
fn a_long_move_in_turned_pixels_fetches_little_of_the_ground() {
    let turn = Rotation::from_degrees(10.0);
    let ground = Grid::from_pixels(&PixelMask::from_fn(1024, 1024, |_, _| true).unwrap(), [1.0, 1.0]).unwrap();
    for shape in [Shape::from(Circle::new(Vec2::ZERO, 160.0)), Rect::from_center(Vec2::ZERO, [320.0; 2]).into()] {
        for height in [1300.0, 900.0] {
            let mut world = world_of([ground.placed(Pose::new(Vec2::ZERO, turn))]);
            let id = world.insert(Body::moving(shape.clone()).at(turn.rotate([500.0, height]))).unwrap();
            let (moved, bytes) =
                bytes_held(|| world.move_body(id, turn.rotate([0.0, -1200.0]), &Mover::stop()).unwrap());
            // The 300,000 cells on its way would take 100 MB.
            assert!(moved.hit.is_some() && !moved.crushed && bytes < 8 << 20, "{moved:?} holds {bytes} bytes");
        }
    }
}
