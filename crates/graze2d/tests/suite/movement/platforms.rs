//! Moving platforms.

use super::{UP, add, assert_near, block, characters, is_free, platformer};
use crate::random::Rng;
use graze2d::{Body, BodyId, Move, Polygon, Rect, Vec2, World};

fn shift(world: &mut World, platform: BodyId, motion: [f32; 2]) -> Vec<(BodyId, Move)> {
    let mut moved = Vec::new();
    world.move_platform(platform, motion, &platformer(), &mut moved).unwrap();
    moved
}

fn crate_at(world: &mut World, position: [f32; 2]) -> BodyId {
    add(world, Body::moving(Rect::new(0.0, 0.0, 16.0, 16.0)).at(position))
}

#[test]
fn a_rider_neither_drifts_nor_loses_the_floor_in_a_thousand_frames() {
    let mut rng = Rng(3);
    for (round, shape) in characters().iter().cycle().take(24).enumerate() {
        let far = if round % 2 == 0 { 0.0 } else { 1e5 };
        let one_way = round % 4 < 2;
        let has_gravity = round % 8 < 4;
        let mut world = World::new();
        let deck = Body::fixed(Rect::new(far - 40.0, far - 8.0, 80.0, 8.0));
        let lift = add(&mut world, if one_way { deck.one_way(UP) } else { deck });
        let seat = Vec2::new(far + rng.range(-20.0, 20.0), far);
        let id = add(&mut world, Body::moving(shape.clone()).at(seat));
        let sideways = rng.range(-3.0, 3.0);
        let vertical = rng.range(0.1, 9.0);
        for frame in 0..1000 {
            let motion =
                [[sideways, 0.0], [0.0, vertical], [-sideways, -vertical], [sideways, -vertical]][frame / 50 % 4];
            let [(rider, mut moved)] = shift(&mut world, lift, motion)[..] else {
                panic!("left behind in frame {frame}")
            };
            assert!(rider == id && moved.on_floor && !moved.crushed, "{moved:?}");
            if has_gravity {
                moved = world.move_body(id, [0.0, -0.5], &platformer()).unwrap();
            }
            assert!(moved.floor.is_some_and(|(floor, _)| floor == lift) && is_free(&world, id));
            // Four f32 steps at 1e5, and at the 3,000 that the lift reaches from the origin.
            assert_near(
                moved.position,
                (seat + world.position(lift).unwrap()).into(),
                if far > 0.0 { 0.032 } else { 0.001 },
            );
        }
    }
}

#[test]
fn a_body_is_pushed_and_then_crushed_against_a_wall() {
    for shape in characters() {
        let mut world = World::new();
        block(&mut world, -99.0, -9.0, 200.0, 9.0);
        block(&mut world, 40.0, 0.0, 9.0, 50.0);
        let piston = block(&mut world, -30.0, 0.0, 10.0, 50.0);
        let id = add(&mut world, Body::moving(shape));
        assert_eq!(shift(&mut world, piston, [12.0, 0.0]), []);
        for (x, crushed) in [(16.0, false), (32.0, false), (32.0, true), (32.0, true)] {
            let [(body, moved)] = shift(&mut world, piston, [if crushed { 2.0 } else { 16.0 }, 0.0])[..] else {
                panic!()
            };
            assert_eq!((body, moved.position, moved.crushed), (id, Vec2::new(x, 0.0), crushed));
            assert_eq!(is_free(&world, id), !crushed);
        }
    }
}

#[test]
fn a_fast_platform_never_passes_a_body_unnoticed() {
    for (wall, end, crushed) in [(5000.0, 990.0, false), (100.0, 84.0, true)] {
        let mut world = World::new();
        block(&mut world, wall, -50.0, 9.0, 100.0);
        let piston = block(&mut world, -11.0, 0.0, 1.0, 16.0);
        let id = crate_at(&mut world, [0.0, 0.0]);
        let moved = shift(&mut world, piston, [1000.0, 0.0]);
        assert_eq!((moved[0].0, moved[0].1.position.x, moved[0].1.crushed), (id, end, crushed));
    }
}

#[test]
fn a_lift_crushes_its_rider_at_the_ceiling_unless_it_is_one_way() {
    for one_way in [false, true] {
        let mut world = World::new();
        let deck = Body::fixed(Rect::new(-20.0, -8.0, 60.0, 8.0));
        let lift = add(&mut world, if one_way { deck.one_way(UP) } else { deck });
        block(&mut world, -50.0, 20.0, 100.0, 9.0);
        crate_at(&mut world, [0.0, 0.0]);
        let moved = shift(&mut world, lift, [0.0, 6.0])[0].1;
        assert_eq!((moved.position.y, moved.crushed, moved.on_ceiling), (4.0, !one_way, true));
    }
}

#[test]
fn a_wall_scrapes_a_rider_off_without_crushing_it() {
    let mut world = World::new();
    let lift = block(&mut world, -20.0, -8.0, 60.0, 8.0);
    block(&mut world, 20.0, 1.0, 9.0, 50.0);
    crate_at(&mut world, [0.0, 0.0]);
    let moved = shift(&mut world, lift, [10.0, 0.0])[0].1;
    assert_eq!((moved.position, moved.crushed, moved.on_floor), (Vec2::new(4.0, 0.0), false, true));
}

#[test]
fn stacks_and_rows_of_riders_move_as_one() {
    for motion in [[3.0, 2.0], [-3.0, -2.0], [40.0, 0.0], [-40.0, 50.0], [0.0, -50.0]] {
        let mut world = World::new();
        let lift = block(&mut world, -20.0, -8.0, 90.0, 8.0);
        let seats = [[16.0, 0.0], [8.0, 16.0], [0.0, 0.0], [32.0, 0.0], [8.0, 32.0]];
        let ids = seats.map(|seat| crate_at(&mut world, seat));
        assert!(shift(&mut world, lift, motion).iter().all(|(_, moved)| !moved.crushed));
        assert_eq!(
            ids.map(|id| world.position(id).unwrap()),
            seats.map(|seat| Vec2::from(seat) + motion.into()),
            "{motion:?}"
        );
    }
}

#[test]
fn a_push_goes_down_a_row_and_a_jam_crushes_the_first() {
    let mut world = World::new();
    block(&mut world, 60.0, -50.0, 9.0, 100.0);
    let piston = block(&mut world, -10.0, 0.0, 10.0, 16.0);
    [40.0, 0.0, 20.0].into_iter().for_each(|x| _ = crate_at(&mut world, [x, 0.0]));
    let mut push =
        |by| shift(&mut world, piston, [by, 0.0]).iter().map(|(_, m)| (m.position.x, m.crushed)).collect::<Vec<_>>();
    assert_eq!(push(10.0), [(42.0, false), (10.0, false), (26.0, false)]);
    assert_eq!(push(4.0), [(44.0, false), (12.0, true), (28.0, false)]);
}

#[test]
fn a_pushed_body_goes_up_a_ramp() {
    let mut world = World::new();
    add(&mut world, Body::fixed(Polygon::new([[16.0, 0.0], [96.0, 0.0], [96.0, 40.0]]).unwrap()));
    let piston = block(&mut world, -10.0, 0.0, 10.0, 99.0);
    let id = crate_at(&mut world, [0.0, 0.0]);
    assert!(!shift(&mut world, piston, [10.0, 0.0])[0].1.crushed);
    assert_eq!(world.position(id), Some(Vec2::new(10.0, 5.0)));
}

#[test]
fn a_teleported_platform_carries_nothing() {
    let mut world = World::new();
    let lift = block(&mut world, -20.0, -8.0, 60.0, 8.0);
    let id = crate_at(&mut world, [0.0, 0.0]);
    world.set_position(lift, [5.0, 0.0]).unwrap();
    assert_eq!(world.position(id), Some(Vec2::ZERO));
}
