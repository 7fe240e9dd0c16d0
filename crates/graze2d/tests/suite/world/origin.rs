//! A new origin in the middle of a game. The model holds queries and pairs to brute force across one.

use crate::random::Rng;
use crate::scale::seeds;
use graze2d::{Body, Capsule, Circle, Filter, Mover, Rect, Shape, Vec2, World};

#[test]
fn a_rider_keeps_its_floor_its_hat_and_its_overlap() {
    for seed in seeds(300) {
        let rng = &mut Rng(seed);
        let unit = rng.pick(&[1.0, 1.0 / 16.0, 3.7]);
        let far = Vec2::from(rng.pair(-60_000.0, 60_000.0)) * unit;
        let size = rng.range(4.0, 9.0) * unit;
        let shapes: [Shape; 2] =
            [Rect::from_center([0.0; 2], [size; 2]).into(), Capsule::new([0.0; 2], [0.0, size], 0.4 * size).into()];
        let mut world = World::new();
        let plank = Body::fixed(Rect::from_center([0.0; 2], [200.0 * unit, rng.range(1.0, 9.0) * unit])).at(far);
        let lift = world.insert(if rng.chance(0.5) { plank.one_way([0.0, 1.0]) } else { plank }).unwrap();
        let rider =
            world.insert(Body::moving(rng.pick(&shapes)).at(far + Vec2::new(0.0, 20.0 * unit)).mask(3)).unwrap();
        let hat = world.insert(Body::moving(Circle::new([0.0; 2], unit)).at(far).sensor().mask(0)).unwrap();
        world.insert(Body::fixed(Circle::new([0.0; 2], 90.0 * unit)).at(far).layers(2).sensor()).unwrap();
        world.attach(hat, rider).unwrap();
        let walker = Mover::platformer([0.0, 1.0]);
        assert!(world.move_body(rider, [0.0, -30.0 * unit], &walker).unwrap().on_floor);
        let mut events = Vec::new();
        world.events(&mut events);
        let place = |world: &World, id| world.position(id).unwrap() - world.position(lift).unwrap();
        let before = [rider, hat].map(|id| place(&world, id));

        world.shift_origin(far * rng.pick(&[1.0, 0.5, -2.0])).unwrap();
        world.events(&mut events);
        assert!(events.is_empty(), "seed {seed}: {events:?}");
        if rng.chance(0.5) {
            world.move_platform(lift, [5.0 * unit, -2.0 * unit], &walker, &mut Vec::new()).unwrap();
        }
        let moved = world.move_body(rider, [0.0, -0.25 * unit], &walker).unwrap();
        world.events(&mut events);
        assert!(moved.on_floor && !moved.crushed && events.is_empty(), "seed {seed}: {moved:?} {events:?}");
        for (id, before) in [rider, hat].into_iter().zip(before) {
            assert!((place(&world, id) - before).length() < 0.1 * unit, "seed {seed}");
        }
    }
}

#[test]
fn a_shaft_that_a_shift_has_narrowed_by_rounding_crushes_and_ejects_nobody() {
    let mut narrowed = 0;
    for offset in (1..=64u8).map(|tiles| 16.0 * f32::from(tiles)) {
        let mut world = World::new();
        world.insert_all([0.0, 1.4].map(|x| Body::fixed(Rect::new(x, 0.0, 0.7, 9.0)))).unwrap();
        let climber = world.insert(Body::moving(Rect::new(0.0, 0.0, 0.7, 0.7)).at([0.7, 8.7])).unwrap();
        world.shift_origin([offset, 0.0]).unwrap();
        let body = world.body(climber).unwrap();
        narrowed += u32::from(world.overlapping(&body.placed_shape(), Filter::ALL.without(climber)).count() > 0);
        let moved = world.move_body(climber, [0.0, -0.5], &Mover::slide()).unwrap();
        assert!(!moved.crushed && (moved.position.y - 8.2).abs() < 1e-5, "{offset}: {moved:?}");
    }
    assert!(narrowed > 10, "{narrowed}");
}

#[test]
fn a_drop_goes_on_and_a_crushed_body_keeps_its_side() {
    let mut world = World::new();
    let walker = Mover::platformer([0.0, 1.0]);
    world.insert(Body::fixed(Rect::new(-20.0, -8.0, 40.0, 8.0)).one_way([0.0, 1.0])).unwrap();
    world.insert(Body::fixed(Rect::new(50.0, -1.0, 100.0, 1.0))).unwrap();
    let press = world.insert(Body::fixed(Rect::new(50.0, 9.0, 100.0, 9.0))).unwrap();
    let [diver, victim] =
        [0.0, 100.0].map(|x| world.insert(Body::moving(Rect::new(0.0, 0.0, 4.0, 4.0)).at([x, 0.0])).unwrap());
    world.move_body(diver, [0.0, 0.0], &walker.drop_through(true)).unwrap();
    world.move_platform(press, [0.0, -9.0], &walker, &mut Vec::new()).unwrap();
    world.shift_origin([1024.0, 512.0]).unwrap();
    assert_eq!(world.move_body(diver, [0.0, -20.0], &walker).unwrap().position.y, -532.0);
    let moved = world.move_body(victim, [0.0, -1.0], &walker).unwrap();
    assert_eq!((moved.crushed, moved.position), (true, Vec2::new(-924.0, -512.0)));
}

/// So far that the tree has to be built anew on the way.
#[cfg(feature = "serde")]
#[test]
fn a_world_that_is_streamed_for_ever_goes_on_like_its_saved_copy() {
    let mut world = World::new();
    let mut copy = World::new();
    let mut chunks = std::collections::VecDeque::new();
    for leg in 0..60 {
        let stride = if leg % 7 == 6 { 1e9 } else { 1024.0 };
        let tiles =
            || (0..64u8).map(|column| Body::fixed(Rect::new(0.0, 0.0, 16.0, 16.0)).at([16.0 * f32::from(column), 0.0]));
        let orders = [&mut world, &mut copy].map(|world| {
            world.shift_origin([stride, 0.0]).unwrap();
            let ids = world.insert_all(tiles()).unwrap();
            chunks
                .front()
                .filter(|_| chunks.len() == 3)
                .into_iter()
                .flatten()
                .for_each(|&id| world.remove(id).unwrap());
            assert_eq!(world.raycast([40.0, 99.0], [40.0, 0.0], Filter::ALL).map(|(id, _)| id), Some(ids[2]));
            (ids, world.intersecting(&Rect::from_center([0.0; 2], [1e4; 2]), Filter::ALL).collect::<Vec<_>>())
        });
        assert_eq!(orders[0], orders[1]);
        chunks.push_back(orders[0].0.clone());
        chunks.drain(..chunks.len().saturating_sub(3));
        copy = postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
    }
}
