//! What a character asks for beyond the move itself.

use super::{UP, add, block, is_free, platformer};
use graze2d::{Body, BodyId, Circle, Error, Mover, Rect, Response, Rotation, Vec2, World};

fn player(world: &mut World, x: f32, y: f32) -> BodyId {
    add(world, Body::moving(Rect::new(0.0, 0.0, 8.0, 16.0)).at([x, y]))
}

#[test]
fn the_wall_and_the_ceiling_are_named() {
    let mut world = World::new();
    let wall = block(&mut world, 10.0, 0.0, 4.0, 40.0);
    let ceiling = block(&mut world, -20.0, 20.0, 40.0, 4.0);
    let id = player(&mut world, 0.0, 0.0);
    let moved = world.preview_move(id, [8.0, 8.0], &platformer()).unwrap();
    let [(wall_id, on_wall), (ceiling_id, on_ceiling)] = [moved.wall.unwrap(), moved.ceiling.unwrap()];
    assert_eq!((wall_id, on_wall.normal, on_wall.time, on_wall.point.x), (wall, Vec2::new(-1.0, 0.0), 0.25, 10.0));
    assert_eq!((ceiling_id, on_ceiling.normal, on_ceiling.time), (ceiling, Vec2::new(0.0, -1.0), 0.5));

    let from_above = world.preview_move(id, [0.0, 8.0], &Mover::slide()).unwrap();
    assert_eq!((from_above.wall.unwrap().0, from_above.ceiling), (ceiling, None));
    let in_the_open = world.preview_move(id, [-1.0, 0.0], &platformer()).unwrap();
    assert_eq!((in_the_open.wall, in_the_open.ceiling), (None, None));
}

#[test]
fn a_mask_hides_layers_from_one_move_only() {
    let mut world = World::new();
    add(&mut world, Body::moving(Rect::new(4.0, 0.0, 8.0, 16.0)).layers(2));
    let wall = add(&mut world, Body::fixed(Rect::new(40.0, 0.0, 8.0, 16.0)).layers(4));
    let id = player(&mut world, 0.0, 0.0);
    let mut asked = Vec::new();
    let moved = world.preview_move_with(id, [100.0, 0.0], &Mover::slide().mask(4), |body, _| {
        asked.push(body.id());
        Response::Stop
    });
    assert_eq!((moved.unwrap().position, asked), (Vec2::new(32.0, 0.0), vec![wall]));
    assert_eq!(world.preview_move(id, [100.0, 0.0], &Mover::slide()).unwrap().position.x, -4.0);
    // It cannot add a layer that the body does not meet.
    world.set_mask(id, 2).unwrap();
    assert_eq!(world.preview_move(id, [100.0, 0.0], &Mover::slide().mask(4)).unwrap().position.x, 100.0);
}

#[test]
fn a_body_is_pushed_out_no_further_than_its_mover_allows() {
    let mut world = World::new();
    block(&mut world, -50.0, -50.0, 100.0, 53.0);
    let id = player(&mut world, 0.0, 0.0);
    let push_out = |limit: f32| {
        let moved = world.preview_move(id, [1.0, 0.0], &Mover::slide().max_push_out(limit));
        moved.map(|moved| (moved.position, moved.crushed))
    };
    assert_eq!(push_out(3.0), Ok((Vec2::new(1.0, 3.0), false)));
    assert_eq!(push_out(2.9), Ok((Vec2::ZERO, true)));
    assert_eq!(push_out(0.0), Ok((Vec2::ZERO, true)));
    for bad in [-1.0, f32::NAN] {
        assert!(push_out(bad).unwrap_err().to_string().contains("max_push_out"));
    }
}

#[test]
fn fits_counts_what_would_push_the_body_out() {
    let mut world = World::new();
    add(&mut world, Body::fixed(Rect::new(0.0, 20.0, 50.0, 4.0)).layers(2));
    add(&mut world, Body::fixed(Rect::new(0.0, 0.0, 50.0, 9.0)).sensor());
    add(&mut world, Body::fixed(Rect::new(0.0, 10.0, 50.0, 1.0)).one_way(UP));
    let id = player(&mut world, 0.0, 0.0);
    let tall = |height: f32| Rect::new(0.0, 0.0, 8.0, height);
    assert_eq!(world.fits(id, &tall(20.0), [0.0, 0.0], &platformer()), Ok(true));
    assert_eq!(world.fits(id, &tall(20.1), [0.0, 0.0], &platformer()), Ok(false));
    assert_eq!(world.fits(id, &tall(20.1), [0.0, 0.0], &platformer().mask(1)), Ok(true));
    assert_eq!(world.fits(id, &tall(8.0), [0.0, f32::NAN], &platformer()), Err(Error::NotFinite("position")));
    world.set_rotation(id, Rotation::from_degrees(90.0)).unwrap();
    assert_eq!(world.fits(id, &tall(30.0), [40.0, 0.0], &platformer()), Ok(true));
    world.remove(id).unwrap();
    assert!(world.fits(id, &tall(8.0), [0.0, 0.0], &platformer()).is_err());
}

#[test]
fn a_free_spot_is_the_nearest_one_on_any_side() {
    let mut world = World::new();
    add(&mut world, Body::fixed(Circle::new([0.0, 0.0], 8.0)));
    let id = add(&mut world, Body::moving(Circle::new([0.0, 0.0], 2.0)).at([3.0, 4.0]));
    let spot = |near: [f32; 2], within: f32| world.free_spot(id, near, within, &Mover::slide());
    assert_eq!(spot([3.0, 4.0], 5.5), Ok(Some(Vec2::new(6.0, 8.0))));
    assert_eq!(spot([3.0, 4.0], 4.9), Ok(None));
    assert_eq!(spot([30.0, 4.0], 0.0), Ok(Some(Vec2::new(30.0, 4.0))));
    assert!(spot([3.0, 4.0], -1.0).unwrap_err().to_string().contains("within"));
    assert_eq!(spot([f32::INFINITY, 4.0], 1.0), Err(Error::NotFinite("near")));
    assert_eq!(world.position(id), Some(Vec2::new(3.0, 4.0)));
}

#[test]
fn a_search_that_is_cut_short_still_ends_free() {
    let mut world = World::new();
    let pebble = |index: u32| Circle::new([(index % 150) as f32, (index / 150) as f32], 0.8);
    world.insert_all((0..150 * 150).map(pebble).map(Body::fixed)).unwrap();
    let id = add(&mut world, Body::moving(Circle::new([0.0, 0.0], 1.0)).at([70.0, 75.0]));
    let moved = world.move_body(id, [0.0, 0.0], &Mover::slide()).unwrap();
    assert!(!moved.crushed && is_free(&world, id) && moved.position.x > -2.0, "{moved:?}");
}

/// A lift that sinks faster than the body falls at first, so only the body's memory of the drop lets it through.
fn dropping() -> (World, BodyId) {
    let mut world = World::new();
    let lift = add(&mut world, Body::fixed(Rect::new(-50.0, -4.0, 100.0, 4.0)).one_way(UP));
    let id = player(&mut world, 0.0, 0.0);
    world.move_body(id, [0.0, -0.25], &platformer().drop_through(true)).unwrap();
    world.move_platform(lift, [0.0, -2.0], &platformer(), &mut Vec::new()).unwrap();
    (world, id)
}

fn falls_through(world: &World, id: BodyId) -> bool {
    !world.preview_move(id, [0.0, -30.0], &platformer()).unwrap().on_floor
}

#[test]
fn a_drop_is_cloned_and_ends_with_a_jump_or_a_teleport() {
    let (world, id) = dropping();
    let mut jumped = World::new();
    let mut teleported = world.clone();
    jumped.clone_from(&world);
    assert!(falls_through(&world, id) && falls_through(&jumped, id) && falls_through(&teleported, id));
    jumped.move_body(id, [0.0, 1.0], &platformer()).unwrap();
    teleported.set_position(id, [1.0, 5.0]).unwrap();
    assert!(falls_through(&world, id) && !falls_through(&jumped, id) && !falls_through(&teleported, id));
}

#[test]
fn a_new_body_does_not_inherit_a_drop() {
    let (mut world, id) = dropping();
    let position = world.position(id).unwrap();
    world.remove(id).unwrap();
    let heir = player(&mut world, position.x, position.y);
    assert!(heir.index() == id.index() && !falls_through(&world, heir));
}

#[test]
#[cfg(feature = "serde")]
fn a_drop_is_saved() {
    let (world, id) = dropping();
    let from_json: World = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
    let from_postcard: World = postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
    assert!(falls_through(&from_json, id) && falls_through(&from_postcard, id));
}
