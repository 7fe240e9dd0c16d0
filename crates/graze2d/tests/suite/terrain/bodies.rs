//! Grids and compounds in a world.

use super::{ALL_KINDS, SENSOR, Stage, TILE_COUNT, cells, for_each_seed, is_thin, parts_of, placed_tile, random_grid};
use crate::allocations;
use graze2d::{Body, Circle, Collide, Compound, Error, EventKind, Filter, Grid, Hit, Pose, Rect, Shape, Vec2, World};

#[test]
fn an_edited_grid_answers_as_its_tiles_do_as_bodies() {
    for_each_seed(60, |rng| {
        let stage = Stage::random(rng, 7.0);
        let mut model = random_grid(rng, &stage, TILE_COUNT);
        let mut world = World::new();
        let body = if rng.chance(0.5) { Body::fixed(model.clone()) } else { Body::moving(model.clone()) };
        let id = world.insert(body.at(stage.pose.position()).rotated(stage.pose.rotation())).unwrap();
        for _ in 0..8 {
            let brush = stage.shape(rng, ALL_KINDS);
            let tile = rng.below(TILE_COUNT) as u16;
            world.fill_tiles(id, &brush, tile).unwrap();
            let is_brushed = |&cell: &[u32; 2]| placed_tile(&model, cell, 1, stage.pose).unwrap().overlaps(&brush);
            let brushed: Vec<_> = cells(&model).filter(is_brushed).collect();
            brushed.into_iter().for_each(|cell| model.set(cell, tile).unwrap());
            let cell = [rng.below(7) as u32, rng.below(7) as u32];
            world.set_tile(id, cell, tile / 2).unwrap();
            model.set(cell, tile / 2).unwrap();
            assert_eq!(world.body(id).unwrap().local_shape(), &model.clone().into());

            let mut tiles = World::new();
            for piece in parts_of(&model, stage.pose) {
                let is_sensor = model.get(model.cell_of(piece.number).unwrap()) == Some(SENSOR);
                let body = Body::fixed(piece.shape).data(piece.number);
                tiles.insert(if is_sensor { body.sensor() } else { body }).unwrap();
            }
            let probe = stage.shape(rng, ALL_KINDS);
            let motion = stage.vector(rng, 7.0);
            let mut parts: Vec<_> =
                tiles.overlapping(&probe, Filter::ALL).map(|tile| *tiles.data(tile).unwrap()).collect();
            parts.sort_unstable();
            assert!(world.parts(id, &probe).eq(parts));
            for filter in [Filter::ALL, Filter::ALL.without_sensors()] {
                let is_alike = |a: Option<(_, Hit)>, b: Option<(_, Hit)>| {
                    a.is_some() == b.is_some()
                        && a.zip(b)
                            .is_none_or(|(a, b)| (a.1.time - b.1.time).abs() * motion.length() <= 4.0 * stage.ulp())
                };
                let from = probe.bounds().center();
                assert!(is_alike(
                    world.raycast(from, from + motion, filter),
                    tiles.raycast(from, from + motion, filter)
                ));
                assert_eq!(
                    world.intersecting(&probe, filter).count(),
                    tiles.intersecting(&probe, filter).count().min(1)
                );
                let [own, other] = [world.nearest(&probe, f32::MAX, filter), tiles.nearest(&probe, f32::MAX, filter)]
                    .map(|it| it.map(|it| it.1));
                assert!(
                    own.is_some() == other.is_some()
                        && own.zip(other).is_none_or(|(a, b)| (a - b).abs() <= stage.ulp())
                );
                if !is_thin(&probe) {
                    assert!(is_alike(world.cast(&probe, motion, filter), tiles.cast(&probe, motion, filter)));
                    assert_eq!(
                        world.overlapping(&probe, filter).count(),
                        tiles.overlapping(&probe, filter).count().min(1)
                    );
                }
            }
        }
    });
}

#[test]
fn a_posed_body_answers_as_its_placed_shape_does() {
    for_each_seed(100, |rng| {
        let stage = Stage::random(rng, 4.0);
        let mut world = World::new();
        for _ in 0..8 {
            let shape: Shape = match rng.below(4) {
                0 => random_grid(rng, &stage, TILE_COUNT).placed(Pose::at(stage.vector(rng, 2.0))),
                1 => Compound::new([(); 3].map(|()| stage.local_shape(rng, ALL_KINDS))).unwrap().into(),
                _ => stage.local_shape(rng, ALL_KINDS),
            };
            let position = stage.pose.position() + stage.vector(rng, 4.0);
            world.insert(Body::moving(shape).at(position).rotated(stage.pose.rotation())).unwrap();
        }
        let shapes: Vec<_> = world.iter().map(|body| body.placed_shape()).collect();
        let mut contacts = Vec::new();
        world.contacts(&mut contacts);
        for (a, b) in (0..8).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let found = contacts.iter().find(|(pair, _)| [[a, b], [b, a]].contains(&[pair.a.index(), pair.b.index()]));
            assert_eq!(
                found.map_or(graze2d::Relation::Apart, |(pair, _)| pair.relation),
                shapes[a].relation(&shapes[b])
            );
        }
        assert!(world.iter().all(|body| body.bounds() == body.placed_shape().bounds()));
    });
}

#[test]
fn edits_show_in_pairs_and_events() {
    let mut world = World::new();
    let level = world.insert(Body::fixed(Grid::new(10, 10, [16.0, 16.0]).unwrap())).unwrap();
    world.insert(Body::moving(Circle::new([32.0, 24.0], 4.0))).unwrap();
    let mut kinds_after = |cell, tile| {
        let mut events = Vec::new();
        let mut pairs = Vec::new();
        world.set_tile(level, cell, tile).unwrap();
        world.pairs(&mut pairs);
        world.events(&mut events);
        (pairs.len(), events.iter().map(|event| event.kind).collect::<Vec<_>>())
    };
    assert_eq!(kinds_after([5, 5], 1), (0, vec![]));
    assert_eq!(kinds_after([1, 1], 1), (1, vec![EventKind::Began]));
    assert_eq!(kinds_after([2, 1], 1), (1, vec![]));
    assert_eq!(kinds_after([1, 1], 0), (1, vec![]));
    assert_eq!(kinds_after([2, 1], 0), (0, vec![EventKind::Ended]));
}

#[test]
fn a_blast_can_spare_bedrock_and_count_the_loot() {
    let mut grid = Grid::new(8, 8, [1.0, 1.0]).unwrap();
    grid.fill_with(&grid.bounds(), |[_, row], _| if row == 0 { 2 } else { 1 });
    let mut world = World::new();
    let level = world.insert(Body::fixed(grid).at([100.0, 0.0])).unwrap();
    let blast = Rect::new(101.0, -5.0, 3.0, 7.0);
    let mut loot = 0;
    world
        .fill_tiles_with(level, &blast, |_, tile| {
            loot += u32::from(tile == 1);
            if tile == 2 { 2 } else { 0 }
        })
        .unwrap();
    assert_eq!((loot, world.parts(level, &blast).collect::<Vec<_>>()), (3, vec![1, 2, 3]));
}

#[test]
fn a_snapshot_shares_all_but_the_edited_chunk() {
    let mut grid = Grid::new(2000, 600, [16.0, 16.0]).unwrap();
    grid.fill(&grid.bounds(), 1);
    let mut world = World::new();
    let level = world.insert(Body::fixed(grid)).unwrap();
    let (snapshot, bytes) = allocations::bytes_held(|| {
        let snapshot = world.clone();
        world.set_tile(level, [700, 300], 0).unwrap();
        snapshot
    });
    assert!(bytes < 60_000, "{bytes}");
    let point = [700.5 * 16.0, 300.5 * 16.0];
    assert_eq!([&snapshot, &world].map(|world| world.at_point(point, Filter::ALL).count()), [1, 0]);
    assert_eq!(allocations::count(|| world.set_tile(level, [701, 300], 0).unwrap()), 0);
}

#[test]
fn a_bad_edit_changes_nothing() {
    let mut world = World::new();
    let level = world.insert(Body::fixed(Grid::new(2, 2, [1.0, 1.0]).unwrap())).unwrap();
    let ball = world.insert(Body::fixed(Circle::new([9.0, 9.0], 1.0))).unwrap();
    assert_eq!(world.set_tile(level, [2, 0], 1), Err(Error::NoSuchCell([2, 0])));
    assert_eq!(world.set_tile(ball, [0, 0], 1), Err(Error::NotAGrid));
    assert_eq!(world.parts(ball, &Circle::new([9.0, 8.0], 1.0)).collect::<Vec<_>>(), [0]);
    assert_eq!(world.overlapping(&Rect::new(0.0, 0.0, 2.0, 2.0), Filter::ALL).count(), 0);
    world.remove(level).unwrap();
    assert!(
        world.set_tile(level, [0, 0], 1).is_err() && world.parts(level, &Circle::new([0.0, 0.0], 9.0)).next().is_none()
    );
}

#[test]
fn an_edit_never_shows_in_a_copy_however_that_was_taken() {
    let tile_of = |shape: &Shape| if let Shape::Grid(grid) = shape { grid.get([1, 1]) } else { None };
    let mut world = World::new();
    let level = world.insert(Body::fixed(Grid::new(200, 4, [1.0, 1.0]).unwrap())).unwrap();
    let other = world.insert(Body::fixed(Vec2::ZERO)).unwrap();
    for tile in 1..9 {
        world.set_tile(level, [1, 1], tile).unwrap();
        let shape = (tile & 1 == 1).then(|| world.body(level).unwrap().local_shape().clone());
        let snapshot = shape.is_none().then(|| world.clone());
        // Each of these stops the sharing of one more table above the chunk.
        if tile & 2 != 0 {
            world.set_position(other, [f32::from(tile), 0.0]).unwrap();
        }
        if tile & 4 != 0 {
            world.set_tile(level, [199, 1], tile).unwrap();
        }
        world.set_tile(level, [1, 1], 99).unwrap();
        let copy = shape.unwrap_or_else(|| snapshot.unwrap().body(level).unwrap().local_shape().clone());
        assert_eq!([tile_of(&copy), tile_of(world.body(level).unwrap().local_shape())], [Some(tile), Some(99)]);
    }
}

#[test]
fn a_game_may_edit_a_copy_of_its_grid_and_set_that_as_the_shape() {
    for_each_seed(4, |rng| {
        let mut grid = Grid::new(150, 70, [4.0, 4.0]).unwrap();
        let mut world = World::new();
        let level = world.insert(Body::fixed(grid.clone())).unwrap();
        let probe = world.insert(Body::moving(Circle::new([0.0, 0.0], 1.0)).sensor()).unwrap();
        // The corners of the chunks, and of the grid.
        let spots: Vec<_> = [0, 63, 64, 128, 149].into_iter().flat_map(|x| [0, 63, 64, 69].map(|y| [x, y])).collect();
        let mut pairs = Vec::new();
        for _ in 0..20 {
            (0..rng.below(6)).for_each(|_| grid.set(spots[rng.below(spots.len())], rng.below(2) as u16).unwrap());
            world.set_shape(level, grid.clone()).unwrap();
            for &cell in &spots {
                let (center, is_full) = (grid.cell_bounds(cell).unwrap().center(), grid.get(cell) == Some(1));
                world.set_position(probe, center).unwrap();
                world.pairs(&mut pairs);
                let ray = world.raycast(center, center + Vec2::new(0.5, 0.25), Filter::ALL.without(probe));
                let moved = world.preview_move(probe, [0.5, 0.25], &graze2d::Mover::slide()).unwrap();
                assert_eq!([!pairs.is_empty(), ray.is_some(), moved.hit.is_some()], [is_full; 3], "{cell:?}");
            }
        }
    });
}
