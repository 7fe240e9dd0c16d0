//! Crossings in games: many fast bodies of a few kinds, among walls. The model has those of every shape and size.

use crate::random::Rng;
use crate::scale::seeds;
use graze2d::{Body, BodyId, Capsule, Circle, Collide, Grid, Hit, Pair, Pose, Rect, Shape, Tile, Vec2, World};

const WALLS: u32 = 1;
const ENEMIES: u32 = 2;
const BULLETS: u32 = 4;

fn crossings(world: &mut World) -> Vec<(Pair, Hit)> {
    let mut found = Vec::new();
    world.crossings(&mut found);
    found
}

fn add_walls(world: &mut World, rng: &mut Rng, unit: f32) {
    let cells: Vec<[u32; 2]> = (0..200).map(|_| [(); 2].map(|()| rng.below(64) as u32)).collect();
    if rng.chance(0.5) {
        let mut grid = Grid::new(64, 64, [16.0 * unit; 2]).unwrap();
        cells.iter().for_each(|&cell| grid.set(cell, 1).unwrap());
        world.insert(Body::fixed(grid)).unwrap();
    } else {
        let tile = |cell: &[u32; 2]| {
            Body::fixed(Rect::new(0.0, 0.0, 16.0 * unit, 16.0 * unit)).at(cell.map(|it| it as f32 * 16.0 * unit))
        };
        world.insert_all(cells.iter().map(tile)).unwrap();
    }
}

#[test]
fn bullets_and_enemies_of_any_speed_cross_as_brute_force_says() {
    for seed in seeds(12) {
        let rng = &mut Rng(seed);
        let (unit, speed) = (rng.pick(&[1.0, 1.0 / 32.0, 3.7]), rng.pick(&[3.0, 40.0, 600.0]));
        let mut world = World::new();
        add_walls(&mut world, rng, unit);
        let shapes: [Shape; 3] = [
            Circle::new([0.0; 2], 3.0 * unit).into(),
            Rect::from_center([0.0; 2], [14.0 * unit; 2]).into(),
            Capsule::new([0.0; 2], [6.0 * unit, 0.0], 2.0 * unit).into(),
        ];
        let are_enemies_swept = rng.chance(0.5);
        let mut spawn = |index: usize| {
            let body = Body::moving(shapes[index % 3].clone()).at(rng.pair(0.0, 1024.0 * unit));
            let enemy = body.clone().layers(ENEMIES).mask(ENEMIES | BULLETS);
            let body = if index >= 100 {
                body.layers(BULLETS).mask(WALLS | ENEMIES).swept()
            } else if are_enemies_swept {
                enemy.swept()
            } else {
                enemy
            };
            world.insert(body).unwrap()
        };
        let ids: Vec<BodyId> = (0..250).map(&mut spawn).collect();
        let mut count = 0;
        for _ in 0..4 {
            let before = world.clone();
            ids.iter().for_each(|&id| {
                world
                    .set_position(id, before.position(id).unwrap() + Vec2::from(rng.pair(-speed, speed)) * unit)
                    .unwrap()
            });
            let ways: Vec<_> = world
                .iter()
                .map(|body| {
                    let start = if body.is_swept() { before.position(body.id()).unwrap() } else { body.position() };
                    (body, body.local_shape().placed(Pose::at(start)), body.position() - start)
                })
                .collect();
            let mut expected = Vec::new();
            for (index, (a, own, motion)) in ways.iter().enumerate() {
                for (b, other, other_motion) in &ways[index + 1..] {
                    if (a.is_swept() || b.is_swept()) && a.mask() & b.layers() != 0 && b.mask() & a.layers() != 0 {
                        expected
                            .extend(own.cast_moving(*motion, other, *other_motion).map(|hit| (a.id(), b.id(), hit)));
                    }
                }
            }
            expected.sort_by(|a, b| a.2.time.total_cmp(&b.2.time));
            // A search for pairs shares its buffers, and must not be disturbed.
            let [mut pairs, mut again] = [Vec::new(), Vec::new()];
            world.pairs(&mut pairs);
            let found: Vec<_> = crossings(&mut world).into_iter().map(|(pair, hit)| (pair.a, pair.b, hit)).collect();
            world.pairs(&mut again);
            assert!(found == expected && pairs == again, "seed {seed}");
            count += found.len();
        }
        assert!(count > 20, "seed {seed}");
    }
}

#[test]
fn a_teleport_a_family_and_a_tile_on_another_layer_are_no_crossings() {
    let mut grid = Grid::new(4, 1, [10.0; 2]).unwrap();
    grid.define(2, Tile::full().layers(ENEMIES)).unwrap();
    [(1, 2), (3, 1)].into_iter().for_each(|(column, tile)| grid.set([column, 0], tile).unwrap());
    let mut world = World::new();
    let level = world.insert(Body::fixed(grid).layers(WALLS | ENEMIES)).unwrap();
    let ball = Body::moving(Circle::new([0.0; 2], 1.0)).at([-1.0, 5.0]).mask(WALLS).swept();
    let [bullet, aura] = [ball.clone(), ball.sensor()].map(|body| world.insert(body).unwrap());
    world.attach(aura, bullet).unwrap();

    world.set_position(bullet, [59.0, 5.0]).unwrap();
    world.set_swept(aura, true).unwrap();
    let found: Vec<_> = crossings(&mut world).iter().map(|(pair, hit)| (pair.a, pair.b, hit.time)).collect();
    assert_eq!(found, [(level, bullet, 0.5)]);
    assert_eq!(crossings(&mut world), []);
}

#[cfg(feature = "serde")]
#[test]
fn a_way_that_has_begun_is_cloned_and_saved() {
    let mut world = World::new();
    let gate = world.insert(Body::fixed(Rect::new(0.0, 0.0, 2.0, 2.0)).at([0.0, -9.0]).swept()).unwrap();
    let dart = world.insert(Body::moving(Vec2::ZERO).at([-8.0, 0.0]).swept()).unwrap();
    world.set_position(gate, [0.0, 7.0]).and_then(|()| world.set_position(dart, [8.0, 0.0])).unwrap();
    let from_json = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
    let from_postcard = postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
    for mut world in [world.clone(), from_json, from_postcard] {
        assert!(crossings(&mut world).iter().map(|(pair, hit)| (pair.b, hit.time)).eq([(dart, 0.5)]));
    }
}
