//! Rays, casts and swings that heed one-way solids.

use crate::random::Rng;
use crate::scale::seeds;
use graze2d::{Body, Circle, Collide, Compound, Filter, Grid, Polygon, Pose, Rect, Rotation, Shape, Tile, Vec2, World};

const HEEDING: Filter = Filter::ALL.heeding_one_way();
const UP: [f32; 2] = [0.0, 1.0];

/// A ledge from (0, 0) to (160, 16) that is open above, built in each way that there is.
fn ledges(pose: Pose) -> Vec<World> {
    let tile = |column: u8| Rect::new(16.0 * f32::from(column), 0.0, 16.0, 16.0);
    let mut grid = Grid::new(10, 1, [16.0; 2]).unwrap();
    grid.fill(&grid.bounds(), 1);
    let plain = grid.clone();
    grid.define(1, Tile::full().one_way(UP)).unwrap();
    let builds = [
        vec![Body::fixed(Rect::new(0.0, 0.0, 160.0, 16.0)).one_way(UP)],
        (0..10).map(|column| Body::fixed(tile(column)).one_way(UP)).collect(),
        vec![Body::moving(Compound::new((0..10).map(tile)).unwrap()).one_way(UP)],
        vec![Body::fixed(plain).one_way(UP)],
        vec![Body::fixed(grid)],
    ];
    let world_of = |bodies: Vec<Body>| {
        let mut world = World::new();
        world.insert_all(bodies.into_iter().map(|body| body.at(pose.position()).rotated(pose.rotation()))).unwrap();
        world
    };
    builds.into_iter().map(world_of).collect()
}

#[test]
fn only_what_comes_down_onto_a_ledge_hits_it_however_that_is_built() {
    for seed in seeds(300) {
        let rng = &mut Rng(seed);
        let pose =
            Pose::new(rng.pick(&[[0.0; 2], [700.0, -300.0]]), Rotation::from_degrees(rng.pick(&[0.0, 90.0, 180.0])));
        let is_whole = rng.chance(0.5);
        let number = |rng: &mut Rng, low: f32, high: f32| {
            if is_whole { 4.0 * (rng.range(low, high) / 4.0).round() } else { rng.range(low, high) }
        };
        let [from, to] = [(); 2].map(|()| Vec2::new(number(rng, 16.0, 144.0), number(rng, -30.0, 50.0)));
        let shapes: [Shape; 2] = [Circle::new(from, 5.0).into(), Rect::from_center(from, [10.0; 2]).into()];
        let landing = |height: f32| (from.y >= height && to.y < height).then(|| (from.y - height) / (from.y - to.y));
        let is_alike = |found: Option<f32>, expected: Option<f32>| {
            found.is_some() == expected.is_some() && found.zip(expected).is_none_or(|(a, b)| (a - b).abs() < 1e-3)
        };
        for (build, world) in ledges(pose).iter().enumerate() {
            let ray = world.raycast(pose.transform(from), pose.transform(to), HEEDING).map(|(_, hit)| hit.time);
            let expected = landing(16.0).or((from.y > 16.0 && to.y == 16.0).then_some(1.0));
            assert!(is_alike(ray, expected), "seed {seed}, build {build}: {ray:?} from {from:?} to {to:?}");
            for shape in &shapes {
                let mut all = Vec::new();
                let (shape, motion) = (shape.placed(pose), pose.rotation().rotate(to - from));
                let first = world.cast(&shape, motion, HEEDING);
                world.cast_all(&shape, motion, HEEDING, &mut all);
                assert_eq!(all.first(), first.as_ref());
                assert!(
                    is_alike(first.map(|(_, hit)| hit.time), landing(21.0)),
                    "seed {seed}, build {build}: {first:?} {shape:?} by {motion:?}"
                );
            }
        }
    }
}

#[test]
fn a_ray_goes_up_through_a_concave_solid_and_hits_the_slope_within() {
    // The letter C, whose lower arm rises to the right.
    let letter =
        [[0.0, 0.0], [40.0, 0.0], [40.0, 20.0], [10.0, 5.0], [10.0, 30.0], [40.0, 30.0], [40.0, 40.0], [0.0, 40.0]];
    let mut world = World::new();
    world.insert(Body::fixed(Polygon::new(letter).unwrap()).one_way(UP)).unwrap();
    assert_eq!(
        world.raycast([-10.0, 10.0], [50.0, 10.0], HEEDING).map(|(_, hit)| hit.point),
        Some(Vec2::new(20.0, 10.0))
    );
    assert_eq!(world.raycast([20.0, -10.0], [20.0, 50.0], HEEDING), None);
}

#[test]
fn solid_tiles_and_sensors_are_hit_from_all_sides() {
    let mut grid = Grid::new(1, 3, [16.0; 2]).unwrap();
    grid.define(2, Tile::full().one_way(UP)).unwrap();
    [(0, 2), (2, 1)].into_iter().for_each(|(row, tile)| grid.set([0, row], tile).unwrap());
    let mut world = World::new();
    let level = world.insert(Body::fixed(grid)).unwrap();
    let first_part = |world: &World| world.raycast([8.0, -9.0], [8.0, 99.0], HEEDING).map(|(_, hit)| hit.part);
    assert_eq!(first_part(&world), Some(2));
    world.set_sensor(level, true).unwrap();
    assert_eq!(first_part(&world), Some(0));
}

#[test]
fn a_sword_swings_up_through_a_ledge_but_not_down() {
    let sword = Rect::new(0.0, -1.0, 60.0, 2.0);
    let at = |y: f32, degrees: f32| Pose::new([30.0, y], Rotation::from_degrees(degrees));
    for world in ledges(Pose::IDENTITY) {
        assert!(world.cast_turning(&sword, at(-20.0, 0.0), at(-20.0, 60.0), Filter::ALL).is_some());
        assert_eq!(world.cast_turning(&sword, at(-20.0, 0.0), at(-20.0, 60.0), HEEDING), None);
        let (_, hit) = world.cast_turning(&sword, at(40.0, 0.0), at(40.0, -60.0), HEEDING).unwrap();
        assert_eq!(hit.normal, UP.into());
    }
}
