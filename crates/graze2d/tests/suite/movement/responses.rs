//! Responses, closures, sensors, previews and errors.

use super::{add, assert_near, block, characters, is_free, platformer};
use crate::allocations;
use graze2d::{Body, BodyId, Circle, Error, Mover, Polygon, Rect, Response, Rotation, Segment, Shape, Vec2, World};

fn ball(world: &mut World) -> BodyId {
    add(world, Body::moving(Circle::new([0.0, 0.0], 1.0)))
}

#[test]
fn each_response_to_one_wall() {
    let outcomes = [
        (Mover::stop(), [4.0, 2.0], [0.0, 0.0]),
        (Mover::slide(), [4.0, 8.0], [0.0, 8.0]),
        (Mover::bounce(), [-8.0, 8.0], [-16.0, 8.0]),
        (Mover::pass_through(), [16.0, 8.0], [16.0, 8.0]),
    ];
    for (mover, position, velocity) in outcomes {
        let mut world = World::new();
        let wall = block(&mut world, 5.0, -50.0, 1.0, 100.0);
        let id = ball(&mut world);
        let preview = world.preview_move(id, [16.0, 8.0], &mover).unwrap();
        assert_eq!(world.position(id), Some(Vec2::ZERO));
        let moved = world.move_body(id, [16.0, 8.0], &mover).unwrap();
        assert_eq!(moved, preview);
        assert_eq!((moved.position, moved.velocity([16.0, 8.0])), (position.into(), velocity.into()));
        let (body, hit) = moved.hit.unwrap();
        assert_eq!((body, hit.point, hit.normal), (wall, Vec2::new(5.0, 2.0), Vec2::new(-1.0, 0.0)));
        assert!((hit.time - 0.25).abs() < 1e-7);
    }
}

#[test]
fn pass_through_hands_over_all_that_it_crossed_in_order() {
    let mut world = World::new();
    let [fourth, second, first] = [30.0, 10.0, -0.5].map(|x| block(&mut world, x, -5.0, 1.0, 10.0));
    let third = add(&mut world, Body::fixed(Segment::new([20.0, -5.0], [20.0, 5.0])).sensor());
    block(&mut world, 15.0, 1.0, 1.0, 10.0);
    block(&mut world, 41.0, -5.0, 1.0, 10.0);
    let id = ball(&mut world);
    let mut seen = Vec::new();
    let moved = world.move_body_with(id, [40.0, 0.0], &Mover::pass_through(), |body, hit| {
        seen.push((body.id(), (hit.time * 40.0).round(), hit.started_inside));
        Response::PassThrough
    });
    assert_eq!(seen, [(first, 0.0, true), (second, 9.0, false), (third, 19.0, false), (fourth, 29.0, false)]);
    assert_eq!(moved.unwrap().position, Vec2::new(40.0, 0.0));
}

#[test]
fn a_closure_picks_the_response_for_each_obstacle() {
    let mut world = World::new();
    let wall = |x: f32, response| Body::fixed(Rect::new(x, -50.0, 1.0, 100.0)).data(response);
    world.insert(wall(3.0, Response::Ignore)).unwrap();
    let mirror = world.insert(wall(11.0, Response::Bounce)).unwrap();
    world.insert(wall(-7.0, Response::Stop)).unwrap();
    let id = world.insert(Body::moving(Circle::new([0.0, 0.0], 1.0)).data(Response::Stop)).unwrap();
    let preview = world.preview_move_with(id, [100.0, 10.0], &Mover::slide(), |body, _| *body.data()).unwrap();
    let moved = world.move_body_with(id, [100.0, 10.0], &Mover::slide(), |body, _| *body.data()).unwrap();
    assert_eq!((moved, moved.position, moved.hit.unwrap().0), (preview, Vec2::new(-5.0, 2.5), mirror));
}

#[test]
fn the_closure_sees_each_face_of_a_corner_once() {
    let corner = [[-9.0, -9.0], [9.0, -9.0], [9.0, 9.0], [5.0, 9.0], [5.0, -2.0], [-9.0, -2.0]];
    let mut world = World::new();
    add(&mut world, Body::fixed(Polygon::new(corner).unwrap()));
    let id = ball(&mut world);
    let mut normals = Vec::new();
    let moved = world.move_body_with(id, [9.0, -9.0], &platformer(), |_, hit| {
        normals.push(hit.normal.to_array());
        Response::Slide
    });
    assert_eq!((moved.unwrap().position, normals), (Vec2::new(4.0, -1.0), vec![[0.0, 1.0], [-1.0, 0.0]]));
}

#[test]
fn a_bullet_through_a_thin_sensor_is_reported_and_not_slowed() {
    let mut world = World::new();
    let sensor = add(&mut world, Body::fixed(Rect::new(501.0, -5.0, 0.01, 10.0)).sensor());
    let behind_the_wall = add(&mut world, Body::fixed(Rect::new(1500.0, -5.0, 1.0, 10.0)).sensor());
    block(&mut world, 1400.0, -5.0, 1.0, 10.0);
    let id = ball(&mut world);
    let moved = world.move_body(id, [1000.0, 0.0], &Mover::stop()).unwrap();
    assert_eq!((moved.position.x, moved.hit), (1000.0, None));
    assert_eq!(moved.sensor.map(|(body, hit)| (body, hit.time, hit.point.x)), Some((sensor, 0.5, 501.0)));
    let moved = world.move_body_with(id, [1000.0, 0.0], &Mover::stop(), |body, _| {
        assert_ne!(body.id(), behind_the_wall);
        Response::Stop
    });
    assert_eq!(moved.map(|moved| (moved.position.x, moved.sensor)), Ok((1399.0, None)));
}

#[test]
fn a_ball_keeps_its_speed_over_ten_thousand_bounces() {
    for degrees in [0.0, 27.0] {
        let mut world = World::new();
        for quarter in 0..4 {
            let turn = Rotation::from_degrees(degrees + 90.0 * quarter as f32);
            add(&mut world, Body::fixed(Rect::new(51.0, -60.0, 1.0, 120.0)).rotated(turn));
        }
        let id = ball(&mut world);
        let turn = Rotation::from_degrees(degrees);
        let mut velocity = turn.rotate([70.0, 30.0]);
        let mut bounces = 0;
        let speed = velocity.length();
        for _ in 0..10_000 {
            let moved = world.move_body_with(id, velocity, &Mover::bounce(), |_, _| {
                bounces += 1;
                Response::Bounce
            });
            velocity = moved.unwrap().velocity(velocity);
            assert!(is_free(&world, id));
        }
        // Unfolded, the ball has crossed 7,000 and 3,000 boxes.
        assert!((velocity.length() / speed - 1.0).abs() < 1e-5, "{velocity:?}");
        if degrees == 0.0 {
            assert_eq!((bounces, velocity), (10_000, Vec2::new(70.0, 30.0)));
            assert_near(world.position(id).unwrap(), [0.0, 0.0], 1e-3);
        } else {
            assert!((9_990..=10_010).contains(&bounces), "{bounces}");
        }
    }
}

#[test]
fn a_bouncing_ball_gets_along_a_pipe_of_its_own_width() {
    let mut world = World::new();
    [1.0, -2.0].into_iter().for_each(|y| _ = block(&mut world, -50.0, y, 100.0, 1.0));
    let id = ball(&mut world);
    assert_eq!(world.move_body(id, [10.0, 3.0], &Mover::bounce()).unwrap().position, Vec2::new(10.0, 0.0));
}

#[test]
fn only_bodies_that_meet_block_each_other() {
    for (layers, mask, end) in [(1, 2, 4.0), (4, 2, 10.0), (1, 4, 10.0)] {
        let mut world = World::new();
        add(&mut world, Body::moving(Rect::new(5.0, -5.0, 1.0, 10.0)).layers(layers).mask(mask));
        let id = add(&mut world, Body::moving(Circle::new([0.0, 0.0], 1.0)).layers(2).mask(1));
        assert_eq!(world.move_body(id, [10.0, 0.0], &Mover::stop()).unwrap().position.x, end);
    }
}

#[test]
fn a_refused_move_moves_nothing() {
    let mut world = World::new();
    let id = ball(&mut world);
    let stale = ball(&mut world);
    world.remove(stale).unwrap();
    let mut refusal = |id, motion: [f32; 2], mover: Mover| {
        let error = world.move_body(id, motion, &mover).unwrap_err();
        assert_eq!(world.move_platform(id, motion, &mover, &mut Vec::new()), Err(error.clone()));
        error.to_string()
    };
    assert!(refusal(stale, [1.0, 0.0], Mover::slide()).contains("stale"));
    assert!(refusal(id, [f32::NAN, 0.0], Mover::slide()).contains("`motion`"));
    assert!(refusal(id, [1.0, f32::INFINITY], Mover::stop()).contains("`motion`"));
    assert!(refusal(id, [1.0, 0.0], Mover::platformer([0.0, 0.0])).contains("`up`"));
    assert!(refusal(id, [1.0, 0.0], Mover::platformer([f32::NAN, 1.0])).contains("`up`"));
    assert!(refusal(id, [1.0, 0.0], platformer().max_slope_degrees(90.0)).contains("`max_slope_degrees`"));
    assert!(refusal(id, [1.0, 0.0], platformer().step_height(-1.0)).contains("`step_height`"));
    assert_eq!(world.position(id), Some(Vec2::ZERO));
}

#[test]
fn a_mover_without_area_is_pointed_to_raycast() {
    let thin: [Shape; 4] = [
        Vec2::ZERO.into(),
        Segment::new([0.0, 0.0], [1.0, 1.0]).into(),
        Rect::new(0.0, 0.0, 0.0, 1.0).into(),
        Circle::new([0.0, 0.0], 0.0).into(),
    ];
    for shape in thin {
        let mut world = World::new();
        let id = add(&mut world, Body::moving(shape));
        assert_eq!(world.move_body(id, [1.0, 0.0], &Mover::slide()), Err(Error::ThinMover));
    }
    assert!(Error::ThinMover.to_string().contains("raycast"));
}

#[test]
fn moves_allocate_nothing_once_warm() {
    let mut world = World::new();
    (0..64).for_each(|column| _ = block(&mut world, column as f32 * 16.0 - 64.0, -16.0, 16.0, 16.0));
    add(&mut world, Body::fixed(Rect::new(0.0, 0.0, 900.0, 4.0)).sensor());
    let dart = Polygon::new([[0.0, 0.0], [8.0, 4.0], [16.0, 0.0], [8.0, 12.0]]).unwrap();
    let shapes = characters().into_iter().chain([dart.into()]);
    let bodies = shapes
        .flat_map(|shape| [0.0, 20.0].map(|angle| Body::moving(shape.clone()).rotated(Rotation::from_degrees(angle))));
    let ids: Vec<_> =
        bodies.zip(0..).map(|(body, place)| add(&mut world, body.at([place as f32 * 60.0, 8.0]))).collect();
    let lift = block(&mut world, -30.0, 0.0, 50.0, 1.0);
    let mut riders = Vec::new();
    let mut frames = |world: &mut World| {
        for _ in 0..50 {
            world.move_platform(lift, [0.1, 0.0], &platformer(), &mut riders).unwrap();
            ids.iter().for_each(|&id| _ = world.move_body(id, [1.3, -1.0], &platformer().step_height(2.0)).unwrap());
            ids.iter().for_each(|&id| _ = world.preview_move(id, [-9.0, -1.0], &Mover::bounce()).unwrap());
        }
    };
    frames(&mut world);
    assert_eq!(allocations::count(|| frames(&mut world)), 0);
}
