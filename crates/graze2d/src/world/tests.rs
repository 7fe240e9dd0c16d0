//! What the public API does not show: which index a level gets, and the searches at every SIMD level.

use super::*;
use crate::math::simd::at_every_level;
use crate::{Capsule, Circle, Collide, Grid, Polygon, Rect, Rotation, Shape};
use alloc::vec;

/// Points that fill a square evenly, without a pattern along its sides.
fn scattered(count: usize, side: f32) -> impl Iterator<Item = [f32; 2]> {
    (0..count).map(move |index| [0.754_877_7, 0.569_840_3].map(|step| (index as f32 * step) % 1.0 * side))
}

/// Every third cell of a square of 90 × 90, far from the origin.
fn tile_map(size: f32) -> World {
    let mut world = World::new();
    for cell in (0..90 * 90).filter(|cell| cell % 3 == cell / 90 % 2) {
        let corner = [cell % 90 + 500, cell / 90 - 300].map(|line| line as f32 * size);
        world.insert(Body::fixed(Rect::new(0.0, 0.0, size, size)).at(corner)).unwrap();
    }
    world
}

#[test]
fn tiles_in_any_units_are_all_filed_as_tiles() {
    for size in [16.0, 1.0, 0.32, 1e-12, 7e15] {
        let world = tile_map(size);
        let cells = world.store.fixed.cells.cells_for_rays(1).unwrap();
        assert!(cells.rest.is_empty(), "{size}");
        for body in world.iter() {
            let center = body.bounds().center();
            let cell = cells.table.map.cells_under(&Rect::from_corners(center, center)).unwrap().first;
            assert!(cells.table.chunk(cell).tile_body(cell).is_some(), "{size} {cell:?}");
        }
    }
}

#[test]
fn what_is_large_or_far_away_is_left_to_the_tree() {
    let mut world = tile_map(16.0);
    world.insert(Body::fixed(Circle::new([9000.0, -4000.0], 500.0))).unwrap();
    world.insert(Body::fixed(Circle::new([1e9, 0.0], 5.0))).unwrap();
    world.insert(Body::fixed(Circle::new([9000.0, -4000.0], 5.0))).unwrap();
    assert_eq!(world.store.fixed.cells.cells().unwrap().rest.len(), 2);
}

#[test]
fn a_grid_lends_its_cells() {
    let mut world = tile_map(10.0);
    world.insert(Body::fixed(Grid::new(200, 200, [16.0, 16.0]).unwrap()).at([4500.0, -3500.0])).unwrap();
    world.store.fixed.catch_up(usize::MAX);
    assert!(world.store.fixed.cells.cells().unwrap().grid.is_some());
}

#[test]
fn rays_walk_among_rocks_but_not_among_loose_rects() {
    let walks = |shape: Shape| {
        let mut world = World::new();
        world.insert_all(scattered(1000, 100.0).map(|place| Body::fixed(shape.clone()).at(place))).unwrap();
        assert!(world.store.fixed.cells.cells().is_some());
        world.store.fixed.cells.cells_for_rays(1).is_some()
    };
    assert!(walks(Circle::new([0.0, 0.0], 0.5).into()));
    assert!(!walks(Rect::new(0.0, 0.0, 1.0, 0.7).into()));
}

#[test]
fn contacts_and_rays_are_right_and_in_the_same_order_at_every_level() {
    let shapes: [Shape; 5] = [
        Circle::new([0.0, 0.0], 1.0).into(),
        Rect::new(0.0, 0.0, 2.0, 1.0).into(),
        Capsule::new([0.0, 0.0], [0.0, 1.0], 0.5).into(),
        Polygon::new([[0.0, 0.0], [2.0, 0.0], [1.5, 1.0], [0.0, 1.5]]).unwrap().into(),
        Circle::new([0.0, 0.0], 0.25).into(),
    ];
    let mut world = World::new();
    for (index, place) in scattered(900, 40.0).enumerate() {
        let shape = shapes[index % 5].clone();
        let turn = Rotation::from_degrees(if index % 2 == 0 { 0.0 } else { index as f32 });
        let body = match index {
            0..150 => Body::fixed(shape),
            _ if index % 5 == 4 => Body::moving(shape).layers(2).mask(1),
            _ => Body::moving(shape),
        };
        world.insert(body.at(place).rotated(turn)).unwrap();
    }
    let placed: Vec<_> = world.iter().map(|body| body.placed_shape()).collect();
    let mut first_answers = None;
    at_every_level(|level| {
        let mut contacts = vec![];
        world.clone().contacts(&mut contacts);
        for (pair, contact) in &contacts {
            assert_eq!(Some(*contact), placed[pair.a.index()].contact(&placed[pair.b.index()]), "{level:?}");
        }
        let rays: Vec<_> = scattered(200, 50.0).map(|to| world.raycast([-3.0, to[0]], to, Filter::ALL)).collect();
        assert!(contacts.len() > 1000 && rays.iter().flatten().count() > 100);
        let answers = (contacts, rays);
        assert!(*first_answers.get_or_insert_with(|| answers.clone()) == answers, "{level:?}");
    });
}
