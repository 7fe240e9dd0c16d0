//! What a clone shares, and what it owns.

use crate::allocations::{bytes_held, count};
use graze2d::{Body, BodyId, Filter, Rect, World};
use std::rc::Rc;

/// Tiles in rows of 500, and ten walkers on them.
fn level(tiles: usize) -> (World, Vec<BodyId>) {
    let mut world = World::new();
    let square = Rect::new(0.0, 0.0, 1.0, 1.0);
    let tile = |index: usize| Body::fixed(square).at([(index % 500) as f32, (index / 500 * 2) as f32]);
    let tiles = world.insert_all((0..tiles).map(tile)).unwrap();
    world.insert_all((0..10).map(|walker| Body::moving(square).at([3.3 * walker as f32, 1.0]))).unwrap();
    (world, tiles)
}

#[test]
fn a_snapshot_of_a_large_level_takes_a_few_kilobytes() {
    let (mut world, tiles) = level(100_000);
    let (snapshot, bytes) = bytes_held(|| world.clone());
    assert!(bytes < 32 << 10, "{bytes} bytes");

    let bytes = bytes_held(|| world.set_position(tiles[50_000], [0.25, 200.5]).unwrap()).1;
    assert!(bytes < 32 << 10, "{bytes} bytes");
    assert!(world.at_point([0.5, 201.25], Filter::ALL).eq([tiles[50_000]]));
    assert_eq!(snapshot.at_point([0.5, 201.25], Filter::ALL).count(), 0);

    assert_eq!(count(|| world.clone_from(&snapshot)), 0);
    assert_eq!(world.at_point([0.5, 201.25], Filter::ALL).count(), 0);
}

#[test]
fn a_clone_owns_its_data() {
    let mut world = World::new();
    let shared = Rc::new(());
    let tile = world.insert(Body::fixed(Rect::new(0.0, 0.0, 1.0, 1.0)).data((1, shared.clone()))).unwrap();
    let snapshot = world.clone();
    world.data_mut(tile).unwrap().0 = 2;
    assert_eq!((snapshot.data(tile).unwrap().0, Rc::strong_count(&shared)), (1, 3));
}

#[test]
fn a_world_is_as_thread_safe_as_its_data() {
    fn can_be_sent<T: Send + std::panic::UnwindSafe>() {}
    fn can_be_shared<T: Sync + std::panic::RefUnwindSafe>() {}
    can_be_sent::<World<std::cell::Cell<u8>>>();
    can_be_shared::<World<u8>>();
}

#[test]
fn a_lift_meets_a_body_that_stands_still() {
    let (mut world, tiles) = level(1000);
    let bird = world.insert(Body::moving(Rect::new(50.25, 10.0, 0.5, 0.5))).unwrap();
    let mut pairs = Vec::new();
    for step in 0..60 {
        let height = 4.0 + 0.25 * step as f32;
        world.set_position(tiles[7], [50.0, height]).unwrap();
        world.pairs(&mut pairs);
        assert_eq!(pairs.iter().any(|pair| pair.other(bird) == Some(tiles[7])), (9.0..=10.5).contains(&height));
    }
}
