//! Hitboxes that change with an animation.

use super::*;

/// A 12 px wide player at rest on the slope y = x / 2. Its right corner is at x = 206, so its feet are at y = 103.
fn on_a_slope(walker: &Mover) -> (World, BodyId) {
    let mut world = World::new();
    world.insert(Body::fixed(Polygon::new([[0.0, 0.0], [400.0, 0.0], [400.0, 200.0]]).unwrap())).unwrap();
    let player = world.insert(Body::moving(Rect::new(-6.0, 0.0, 12.0, 24.0)).at([200.0, 103.0])).unwrap();
    assert!(world.move_body(player, [0.0, -0.25], walker).unwrap().on_floor);
    (world, player)
}

/// 8 px wide at x = 197, its corner is at x = 201, so its feet belong at y = 100.5.
#[test]
fn a_narrower_frame_keeps_the_ground_downhill() {
    let walker = Mover::platformer([0.0, 1.0]).step_height(8.0);
    let (mut world, player) = on_a_slope(&walker);
    world.set_shape(player, Rect::new(-4.0, 0.0, 8.0, 24.0)).unwrap();
    let moved = world.move_body(player, [-3.0, -0.25], &walker).unwrap();
    assert!(moved.on_floor && (moved.position - Vec2::new(197.0, 100.5)).length() < 0.001, "{:?}", moved.position);
}

/// An idle animation that is 12 and 16 px wide by turns leaves x at 200.
#[test]
fn an_idle_animation_does_not_creep_downhill() {
    let walker = Mover::platformer([0.0, 1.0]);
    let (mut world, player) = on_a_slope(&walker);
    let (frames, mut fall) = ([Rect::new(-6.0, 0.0, 12.0, 24.0), Rect::new(-8.0, 0.0, 16.0, 24.0)], 0.0);
    for frame in 0..600 {
        world.set_shape(player, frames[frame / 10 % 2]).unwrap();
        fall = world.move_body(player, [0.0, fall - 0.25], &walker).unwrap().velocity([0.0, fall - 0.25]).y;
    }
    let x = world.position(player).unwrap().x;
    assert!((x - 200.0).abs() < 0.01, "{x}");
}

/// The crouch of the manual, which asks `fits` first. The box's right corner is at x = 46, so its feet belong at y = 46.
#[test]
fn a_capsule_crouches_into_a_box_on_one_way_slope_tiles() {
    let mut grid = Grid::new(4, 4, [16.0, 16.0]).unwrap();
    grid.define(1, Tile::shape(Polygon::new([[0.0, 0.0], [16.0, 0.0], [16.0, 16.0]]).unwrap()).one_way(UP)).unwrap();
    (0..4).for_each(|index| grid.set([index, index], 1).unwrap());
    let (mut world, [_, player]) = scene([Body::fixed(grid), round_hero().at([40.0, 50.0])]);
    let (start, crouching) = (run_for(&mut world, player, 0.0, 30, &platformer()), Rect::new(-6.0, 0.0, 12.0, 12.0));
    assert!(start.on_floor && world.fits(player, &crouching, start.position, &platformer()).unwrap());
    world.set_shape(player, crouching).unwrap();
    let moved = run_for(&mut world, player, 0.0, 30, &platformer());
    assert_eq!((moved.on_floor, moved.position), (true, Vec2::new(40.0, 46.0)));
}

/// A box about its centre loses 12 of its height. Whether or not the game lowers it by 6 itself, it ends on the plank.
#[test]
fn a_game_may_make_up_for_a_change_of_shape_itself() {
    for lowered_by in [0.0, 6.0] {
        let standing = Body::moving(Rect::from_center([0.0, 0.0], [12.0, 24.0])).at([0.0, 12.0]);
        let (mut world, [_, player]) = scene([block(-50.0, -4.0, 100.0, 4.0).one_way(UP), standing]);
        run_for(&mut world, player, 0.0, 1, &platformer());
        world.set_shape(player, Rect::from_center([0.0, 0.0], [12.0, 12.0])).unwrap();
        world.set_position(player, world.position(player).unwrap() - Vec2::new(0.0, lowered_by)).unwrap();
        assert_eq!(run_for(&mut world, player, 0.0, 1, &platformer()).position, Vec2::new(0.0, 6.0));
    }
}
