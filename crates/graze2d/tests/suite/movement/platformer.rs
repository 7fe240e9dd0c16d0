//! Floors, slopes, stairs and one-way platforms.

use super::{UP, add, assert_near, block, characters, is_free, platformer};
use crate::random::Rng;
use graze2d::{Body, Circle, Mover, Polygon, Rect, Rotation, Segment, Shape, Vec2, World};

#[test]
fn floors_walls_and_ceilings_for_any_up() {
    for degrees in [0.0, 90.0, 180.0, 270.0, 33.0, 200.0] {
        let mut world = World::new();
        let turn = Rotation::from_degrees(degrees);
        let solids =
            [Rect::new(-50.0, -9.0, 100.0, 8.0), Rect::new(5.0, -1.0, 4.0, 20.0), Rect::new(-50.0, 9.0, 100.0, 4.0)];
        let [floor, ..] = solids.map(|solid| add(&mut world, Body::fixed(solid).rotated(turn)));
        let id = add(&mut world, Body::moving(Circle::new([0.0, 0.0], 1.0)).at(turn.rotate([0.0, 2.0])));
        let mover = Mover::platformer(turn.rotate([0.0, 7.0]));
        // Motion; then the position, the velocity, and the flags for floor, wall and ceiling.
        for (motion, position, velocity, flags) in [
            ([1.0, -5.0], [1.0, 0.0], [1.0, 0.0], [true, false, false]),
            ([0.0, -5.0], [1.0, 0.0], [0.0, 0.0], [true, false, false]),
            ([9.0, -1.0], [4.0, 0.0], [0.0, 0.0], [true, true, false]),
            ([1.0, 3.0], [4.0, 3.0], [0.0, 3.0], [false, true, false]),
            ([-2.0, 9.0], [2.0, 8.0], [-2.0, 0.0], [false, false, true]),
            ([-1.0, -1.0], [1.0, 7.0], [-1.0, -1.0], [false, false, false]),
        ] {
            let moved = world.move_body(id, turn.rotate(motion), &mover).unwrap();
            assert_near(moved.position, turn.rotate(position).into(), 1e-4);
            assert_near(moved.velocity(turn.rotate(motion)), turn.rotate(velocity).into(), 1e-4);
            assert_eq!([moved.on_floor, moved.on_wall, moved.on_ceiling], flags, "{motion:?} at {degrees}");
            assert_eq!(moved.floor.map(|(body, _)| body), flags[0].then_some(floor));
            moved.floor.inspect(|(_, hit)| assert_near(hit.normal, turn.rotate(UP).into(), 1e-5));
        }
    }
}

#[test]
fn a_body_stands_still_under_slanted_gravity() {
    let mut rng = Rng(5);
    for shape in characters().iter().cycle().take(60) {
        let mut world = World::new();
        let angle = rng.range(0.0, 360.0);
        let turn = Rotation::from_degrees(angle);
        let slope = Rotation::from_degrees(angle + rng.range(-40.0, 40.0));
        add(&mut world, Body::fixed(Rect::new(-90.0, -9.0, 180.0, 9.0)).rotated(slope));
        let id = add(&mut world, Body::moving(shape.clone()).rotated(turn).at(turn.rotate([0.0, 12.0])));
        let mover = Mover::platformer(turn.rotate(UP));
        let landed = world.move_body(id, turn.rotate([0.0, -30.0]), &mover).unwrap();
        for _ in 0..100 {
            let moved = world.move_body(id, turn.rotate([0.0, -rng.range(0.1, 3.0)]), &mover).unwrap();
            assert_eq!((moved.position, moved.on_floor), (landed.position, true));
        }
    }
}

#[test]
fn the_maximum_slope_decides_between_climbing_and_sliding_down() {
    for (limit, position) in [(45.0, [12.0, 12.0]), (44.0, [9.5, 9.5])] {
        let mut world = World::new();
        add(&mut world, Body::fixed(Polygon::new([[0.0, 0.0], [64.0, 0.0], [64.0, 64.0]]).unwrap()));
        let id = add(&mut world, Body::moving(Rect::new(-4.0, 0.0, 4.0, 4.0)).at([10.0, 10.0]));
        let moved = world.move_body(id, [2.0, -0.5], &platformer().max_slope_degrees(limit)).unwrap();
        assert_eq!((moved.position, moved.on_floor, moved.on_wall), (position.into(), limit == 45.0, limit != 45.0));
    }
}

#[test]
fn walking_off_a_cliff_is_a_fall_and_a_jump_is_not_pulled_back() {
    let mut world = World::new();
    block(&mut world, -50.0, -50.0, 50.0, 50.0);
    block(&mut world, 0.0, -60.0, 50.0, 50.0);
    let id = add(&mut world, Body::moving(Rect::new(0.0, 0.0, 4.0, 4.0)).at([-1.0, 0.0]));
    let jump = world.preview_move(id, [-5.0, 0.25], &platformer()).unwrap();
    assert_eq!((jump.position, jump.on_floor), (Vec2::new(-6.0, 0.25), false));
    let walk = world.move_body(id, [2.0, -0.25], &platformer()).unwrap();
    assert_eq!((walk.position, walk.on_floor), (Vec2::new(1.0, 0.0), false));
}

#[test]
fn stairs_just_under_the_step_height_are_walked_and_just_over_are_not() {
    let mut rng = Rng(1);
    for (shape, height) in
        characters().iter().cycle().take(30).flat_map(|shape| [5.0, 10.0].map(|height| (shape, height)))
    {
        for (rise, climbs) in [(height - 0.01, true), (height, true), (height + 0.01, false)] {
            let mut world = World::new();
            (0..5).for_each(|stair| {
                _ = block(&mut world, stair as f32 * 24.0 - 24.0, -99.0, 400.0, 99.0 + stair as f32 * rise)
            });
            let id = add(&mut world, Body::moving(shape.clone()).at([-12.0, 0.0]));
            let speed = rng.range(0.5, 30.0);
            let mover = platformer().step_height(height);
            let frames = (110.0 / speed).ceil();
            let mut walk = |way: f32| {
                for _ in 0..frames as u32 {
                    let moved = world.move_body(id, [way * speed, -0.5], &mover).unwrap();
                    assert!(moved.on_floor && is_free(&world, id), "{shape:?} {rise} {speed} {way} {moved:?}");
                    assert!(!(climbs && moved.on_wall), "{shape:?} {rise} {speed} {moved:?}");
                }
                world.position(id).unwrap()
            };
            let top = walk(1.0);
            if climbs {
                assert_near(top, [frames * speed - 12.0, 4.0 * rise], 0.01);
                assert_near(walk(-1.0), [-12.0, 0.0], 0.01);
            } else {
                assert!(top.x < 0.0 && top.y == 0.0, "{shape:?} climbed {rise} to {top:?} at {speed}");
            }
        }
    }
}

#[test]
fn a_step_under_a_low_ceiling_is_not_taken() {
    let mut world = World::new();
    block(&mut world, -50.0, -9.0, 100.0, 9.0);
    block(&mut world, 10.0, 0.0, 40.0, 4.0);
    block(&mut world, -50.0, 19.0, 100.0, 4.0);
    let id = add(&mut world, Body::moving(Rect::new(-8.0, 0.0, 16.0, 16.0)));
    let moved = world.move_body(id, [5.0, -1.0], &platformer().step_height(6.0)).unwrap();
    assert_eq!((moved.position, moved.on_wall), (Vec2::new(2.0, 0.0), true));
}

#[test]
fn jumping_up_through_a_one_way_platform_landing_and_dropping_through() {
    let mut rng = Rng(2);
    let platforms: [Shape; 2] =
        [Rect::new(-30.0, 36.0, 60.0, 4.0).into(), Segment::new([-30.0, 40.0], [30.0, 40.0]).into()];
    for (shape, platform) in characters().iter().cycle().take(30).zip(platforms.iter().cycle()) {
        let mut world = World::new();
        let ground = block(&mut world, -50.0, -9.0, 100.0, 9.0);
        let ledge = add(&mut world, Body::fixed(platform.clone()).one_way(UP));
        let id = add(&mut world, Body::moving(shape.clone()).at([rng.range(-20.0, 20.0), 0.0]));
        // With a gravity of 0.5, a jump at speed v rises by about v squared.
        let mut fly = |speed: f32, drops: bool| {
            let mut velocity = Vec2::new(0.0, speed);
            (0..99).find_map(|frame| {
                velocity.y -= 0.5;
                let moved = world.move_body(id, velocity, &platformer().drop_through(drops && frame == 0)).unwrap();
                assert!(!moved.on_ceiling);
                velocity = moved.velocity(velocity);
                moved.floor.map(|(body, _)| (body, moved.position.y))
            })
        };
        assert_eq!(fly(rng.range(3.0, 6.4), false), Some((ground, 0.0)));
        assert_eq!(fly(rng.range(6.7, 12.0), false), Some((ledge, 40.0)));
        assert_eq!(fly(0.0, false), Some((ledge, 40.0)));
        assert_eq!(fly(0.0, true), Some((ground, 0.0)));
    }
}

#[test]
fn a_box_lands_on_the_very_end_of_a_one_way_platform_and_walks_through_its_side() {
    let mut world = World::new();
    add(&mut world, Body::fixed(Rect::new(-30.0, -4.0, 60.0, 4.0)).one_way(UP));
    let id = add(&mut world, Body::moving(Rect::new(0.0, 0.0, 16.0, 16.0)));
    for (start, motion, end) in [
        ([30f32.next_down(), 9.0], [0.0, -20.0], [30f32.next_down(), 0.0]),
        ([30.0, 9.0], [0.0, -20.0], [30.0, -11.0]),
        ([40.0, -1.0], [-20.0, 0.0], [20.0, -1.0]),
    ] {
        world.set_position(id, start).unwrap();
        let moved = world.move_body(id, motion, &platformer()).unwrap();
        assert_eq!((moved.position, moved.on_floor), (end.into(), end[1] == 0.0));
    }
}

#[test]
fn a_one_way_normal_turns_with_its_body() {
    let mut world = World::new();
    add(
        &mut world,
        Body::fixed(Segment::new([-9.0, 0.0], [9.0, 0.0])).one_way(UP).rotated(Rotation::from_degrees(90.0)),
    );
    let id = add(&mut world, Body::moving(Circle::new([0.0, 0.0], 1.0)).at([5.0, 0.0]));
    assert_eq!(world.move_body(id, [-10.0, 0.0], &Mover::slide()).unwrap().position.x, -5.0);
    assert_eq!(world.move_body(id, [10.0, 0.0], &Mover::slide()).unwrap().position.x, -1.0);
}

#[test]
fn a_body_between_two_steep_slopes_stands_and_can_jump() {
    let mut rng = Rng(3);
    for (shape, index) in characters().iter().cycle().zip(0..300) {
        // The right side is sometimes a wall.
        let left = rng.range(-80.0, -20.0);
        let right = if index % 4 == 0 { 0.0 } else { rng.range(20.0, 80.0) };
        let mut world = World::new();
        let valley = [[left, 100.0], [0.0, 0.0], [right, 100.0], [99.0, 100.0], [99.0, -9.0], [-99.0, -9.0]];
        add(&mut world, Body::fixed(Polygon::new(valley).unwrap()));
        let id = add(&mut world, Body::moving(shape.clone()).at([-9.0, 110.0]));
        let motion = [rng.pick(&[0.0, 0.0, 0.1, -0.1]), -5.0];
        let first = world.move_body(id, motion, &platformer()).unwrap();
        assert!(!first.on_floor);
        let rest = (0..40).map(|_| world.move_body(id, motion, &platformer()).unwrap()).last().unwrap();
        for _ in 0..5 {
            let moved = world.move_body(id, motion, &platformer()).unwrap();
            assert_eq!((moved.position, moved.on_floor), (rest.position, true), "{shape:?} in {valley:?}");
            assert_eq!((moved.floor.unwrap().1.normal, moved.velocity(motion).y), (UP.into(), 0.0));
        }
        assert!(!world.move_body(id, [0.0, 5.0], &platformer()).unwrap().on_floor);
    }
}
