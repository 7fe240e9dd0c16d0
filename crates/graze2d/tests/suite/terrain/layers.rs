//! Tiles on layers of their own, and reading a grid's tiles. A hidden tile must act as an empty cell does.

use super::*;
use graze2d::{Body, Filter, Mover, World};

#[test]
fn a_tile_on_other_layers_is_not_there_for_queries_pairs_or_moves() {
    for_each_seed(80, |rng| {
        let stage = Stage::random(rng, 8.0);
        let mut layered = random_grid(rng, &stage, TILE_COUNT);
        let (of_body, wanted) = (rng.pick(&[1, 3, 7]), rng.pick(&[1, 3, 5]));
        let mut thinned = layered.clone();
        for number in 1..TILE_COUNT as u16 {
            let bits = rng.pick(&[u32::MAX, 1, 2, 4, 0]);
            let tile = layered.definition(number).layers(bits);
            // A tile that stays is on some layers in both, so that both hand out the same leaves.
            let stays = bits & of_body & wanted != 0;
            let in_thinned = tile.clone().layers(if !stays {
                0
            } else if bits == u32::MAX {
                bits
            } else {
                7
            });
            layered.define(number, tile).and_then(|()| thinned.define(number, in_thinned)).unwrap();
            thinned.fill_with(&thinned.bounds(), |_, old| if old == number && !stays { 0 } else { old });
        }
        let is_fixed = rng.chance(0.7);
        let mut worlds = [layered, thinned].map(|grid| {
            let mut world = World::new();
            let body = if is_fixed { Body::fixed(grid) } else { Body::moving(grid) };
            world.insert(body.at(stage.pose.position()).rotated(stage.pose.rotation()).layers(of_body)).unwrap();
            world
        });
        let filter = Filter::layers(wanted);
        for _ in 0..10 {
            let probe = stage.shape(rng, CONVEX_KINDS);
            let [from, to] = [(); 2].map(|()| placed(stage.pose, stage.local_point(rng)));
            let answers = worlds.each_mut().map(|world| {
                let rays = [filter, filter.heeding_one_way()]
                    .map(|filter| world.raycast(from, to, filter).map(|(_, hit)| (hit.time > 0.0, hit.part)));
                let cast = world.cast(&probe, to - from, filter).map(|(_, hit)| hit.time);
                let near = (world.overlapping(&probe, filter).count(), world.nearest(&probe, f32::INFINITY, filter));
                let parts: Vec<_> = world.shapes_in(probe.bounds(), filter).collect();
                let id = world.insert(Body::moving(probe.clone()).mask(wanted)).unwrap();
                let mut contacts = Vec::new();
                world.contacts(&mut contacts);
                let relations: Vec<_> = contacts.iter().map(|(pair, _)| pair.relation).collect();
                let moved = world.move_body(id, to - from, &Mover::slide()).map(|moved| moved.position);
                world.remove(id).unwrap();
                (rays, cast, near, parts, relations, moved)
            });
            assert_eq!(answers[0], answers[1], "{probe:?}");
        }
    });
}

#[test]
fn a_definition_reads_back_and_is_saved() {
    let mut grid = Grid::new(2, 2, [16.0; 2]).unwrap();
    let bar = Rect::new(0.0, 0.0, 16.0, 4.0);
    grid.define(2, Tile::shape(bar).one_way([0.0, 3.0]).sensor().layers(6)).unwrap();
    let read = |tile: Tile| {
        (tile.local_shape().cloned(), tile.is_full(), tile.one_way_normal(), tile.is_sensor(), tile.layer_bits())
    };
    assert_eq!(read(grid.definition(0)), (None, false, None, false, u32::MAX));
    assert_eq!(read(grid.definition(1)), (None, true, None, false, u32::MAX));
    assert_eq!(read(grid.definition(2)), (Some(bar.into()), false, Some(Vec2::new(0.0, 3.0)), true, 6));
    #[cfg(feature = "serde")]
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&grid).unwrap()), Ok(grid));
}

#[test]
fn the_shapes_in_a_region_are_the_parts_that_meet_it() {
    for_each_seed(60, |rng| {
        let stage = Stage::random(rng, 8.0);
        let grid = random_grid(rng, &stage, TILE_COUNT);
        let shapes: Vec<Shape> = (0..6).map(|_| stage.local_shape(rng, ALL_KINDS)).collect();
        let compound = Compound::new(shapes.clone()).unwrap();
        let bodies = [Body::fixed(grid.clone()), Body::moving(compound), Body::moving(shapes[0].bounds())];
        let mut world = World::new();
        let ids =
            world.insert_all(bodies.map(|body| body.at(stage.pose.position()).rotated(stage.pose.rotation()))).unwrap();
        let region = stage.shape(rng, CONVEX_KINDS).bounds();

        let tiles = parts_of(&grid, stage.pose).into_iter().map(|part| (ids[0], part.number, part.shape));
        let pieces = shapes.iter().zip(0..).map(|(shape, number)| (ids[1], number, shape.placed(stage.pose)));
        let all = tiles.chain(pieces).chain([(ids[2], 0, shapes[0].bounds().placed(stage.pose))]);
        let expected: Vec<_> = all.filter(|(.., shape)| shape.intersects(&region)).collect();
        assert_eq!(world.shapes_in(region, Filter::ALL).collect::<Vec<_>>(), expected);
    });
}
