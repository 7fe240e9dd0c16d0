//! Lifts, seesaws and doors.

use crate::game::*;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_graze2d::prelude::*;

/// A lift whose top is at y = 0.
fn lift() -> impl Bundle {
    (Collider::from(Rect::new(-50.0, -8.0, 50.0, 0.0)), Platform::default())
}

fn hero_at(x: f32) -> impl Bundle {
    (square(10.0), Character::new(walker()), at(x, 5.0))
}

#[test]
fn a_lift_carries_a_stack_however_it_is_moved() {
    for schedule in [Update.intern(), FixedUpdate.intern()] {
        for is_by_parent in [false, true] {
            let mut game = Game::new().with_gravity();
            let rail = game.spawn(at(0.0, 0.0));
            let lift = game.spawn((lift(), ChildOf(rail)));
            let lower = game.spawn(hero_at(3.0));
            let upper = game.spawn((square(10.0), Character::new(walker()), at(3.0, 15.0)));
            game.steps(1);
            let driven = if is_by_parent { rail } else { lift };
            game.add_systems(schedule, move |mut all: Query<&mut Transform>| {
                all.get_mut(driven).unwrap().translation += Vec3::new(2.0, -3.0, 0.0)
            });
            game.steps(10);
            assert!(game.position(lift).x >= 18.0);
            assert_eq!(
                [lower, upper].map(|it| game.translation(it) - game.position(lift)),
                [Vec2::new(3.0, 5.0), Vec2::new(3.0, 15.0)]
            );
            assert_eq!((game.last_move(lower).carried, game.last_move(lower).on_floor), (Vec2::new(2.0, -3.0), true));
        }
    }
}

#[test]
fn a_rider_that_is_also_a_child_moves_once_and_can_be_respawned() {
    let mut game = Game::new().with_gravity();
    let lift = game.spawn(lift());
    let hero = game.spawn((hero_at(3.0), ChildOf(lift)));
    game.steps(1);
    game.transform(lift).translation = Vec3::new(7.0, 4.0, 0.0);
    game.steps(1);
    assert_eq!([game.position(hero), game.translation(hero)], [Vec2::new(10.0, 9.0), Vec2::new(3.0, 5.0)]);
    game.transform(lift).translation.x += 1.0;
    game.transform(hero).translation.x = -40.0;
    game.steps(1);
    assert_eq!([game.position(hero), game.translation(hero)], [Vec2::new(-32.0, 9.0), Vec2::new(-40.0, 5.0)]);
}

#[test]
fn the_parts_of_a_ship_carry_too_and_its_loot_comes_along() {
    let mut game = Game::new().with_gravity();
    let ship = game.spawn(lift());
    game.spawn((ChildOf(ship), Collider::rectangle(100.0, 8.0), at(100.0, -4.0)));
    let loot = game.spawn((ChildOf(ship), square(2.0), Sensor, at(0.0, 30.0)));
    let hero = game.spawn(hero_at(120.0));
    game.steps(1);
    game.transform(ship).translation = Vec3::new(7.0, 4.0, 0.0);
    game.steps(1);
    assert_eq!([game.translation(hero), game.position(loot)], [Vec2::new(127.0, 9.0), Vec2::new(7.0, 34.0)]);
}

#[test]
fn a_seesaw_brings_its_rider_back() {
    let mut game = Game::new().with_gravity();
    let plank = game.spawn(lift());
    let hero = game.spawn(hero_at(30.0));
    for radians in [0.0, 0.1, 0.3, -0.2, 0.0] {
        game.transform(plank).rotation = Quat::from_rotation_z(radians);
        game.steps(1);
        assert!(game.last_move(hero).on_floor && (game.translation(hero).y - 5.0 - 30.0 * radians).abs() < 2.0);
    }
    assert_near(game.translation(hero), 30.0, 5.0);
}

#[test]
fn a_lift_never_pushes_a_wall_and_a_new_transform_carries_nobody() {
    let mut game = Game::new();
    let lift = game.spawn(lift());
    let wall = game.spawn((square(10.0), at(0.0, -30.0)));
    game.steps(1);
    game.transform(lift).translation.y = -30.0;
    game.steps(1);
    let hero = game.spawn((square(10.0), Character::new(walker()), at(30.0, -25.0)));
    game.entity(lift).insert(at(500.0, 0.0));
    game.steps(1);
    assert_eq!(
        [wall, hero, lift].map(|it| game.position(it)),
        [Vec2::new(0.0, -30.0), Vec2::new(30.0, -25.0), Vec2::X * 500.0]
    );
}

#[test]
fn a_press_crushes_and_a_door_waits() {
    for crushes in [true, false] {
        let mut game = Game::new();
        game.floor();
        let door = game.spawn((Collider::rectangle(200.0, 4.0), Platform { crushes, ..default() }, at(0.0, 30.0)));
        let hero = game.spawn(hero_at(0.0));
        game.steps(1);
        // It goes right through within one step.
        game.transform(door).translation.y = -40.0;
        game.steps(1);
        assert_eq!((game.last_move(hero).crushed, game.translation(hero).y), (crushes, 5.0));
        assert_near(game.translation(door), 0.0, if crushes { -40.0 } else { 12.0 });
        game.steps(1);
        assert!(!game.last_move(hero).crushed);
    }
}

#[test]
fn a_tray_on_a_character_carries_and_never_blocks_it() {
    let mut game = Game::new();
    let waiter = game.spawn((square(10.0), going(Mover::slide(), 2.0, 3.0)));
    game.spawn((ChildOf(waiter), lift(), at(0.0, 13.0)));
    let dish = game.spawn((square(10.0), Character::new(walker()), at(0.0, 18.0)));
    game.character(waiter).mover = walker();
    game.steps(2);
    assert_eq!([game.translation(waiter), game.translation(dish)], [Vec2::new(4.0, 6.0), Vec2::new(4.0, 24.0)]);
}

#[test]
fn a_level_that_moves_takes_its_hero_along_once_and_its_lift_carries_strangers() {
    let mut game = Game::new().with_gravity();
    let level = game.spawn(at(0.0, 0.0));
    let lift = game.spawn((lift(), ChildOf(level)));
    let [hero, stranger] = [game.spawn((hero_at(20.0), ChildOf(level))), game.spawn(hero_at(-20.0))];
    let beside = game.spawn((square(10.0), Character::default(), ChildOf(level), at(80.0, -4.0)));
    game.steps(1);
    for way in [Vec3::new(3.0, 1.0, 0.0), Vec3::new(-1000.0, 0.0, 0.0)] {
        game.transform(level).translation += way;
        game.transform(lift).translation.y += 2.0;
        game.steps(1);
    }
    assert_eq!([hero, stranger].map(|it| game.translation(it)), [Vec2::new(20.0, 9.0), Vec2::new(-1017.0, 10.0)]);
    assert_eq!(game.translation(beside).x, 80.0);
}

#[test]
fn a_passenger_keeps_its_place_on_a_lift_on_a_ship() {
    let mut game = Game::new().with_gravity();
    let ship = game.spawn((lift(), at(0.0, -100.0)));
    let lift = game.spawn((lift(), ChildOf(ship), at(0.0, 100.0)));
    let hero = game.spawn((square(10.0), Character::new(walker()), ChildOf(ship), at(7.0, 105.0)));
    game.steps(1);
    for _ in 0..5 {
        game.transform(ship).translation.x += 4.0;
        game.transform(lift).translation += Vec3::new(1.0, 2.0, 0.0);
        game.steps(1);
    }
    assert_eq!([game.position(hero), game.position(lift)], [Vec2::new(32.0, 15.0), Vec2::new(25.0, 10.0)]);
}

#[test]
fn a_platform_never_pushes_its_own_parent() {
    let mut game = Game::new();
    let enemy = game.spawn(square(10.0));
    let head = game.spawn((ChildOf(enemy), Collider::rectangle(12.0, 2.0), Platform::default(), at(0.0, 4.0)));
    game.steps(1);
    for _ in 0..10 {
        game.transform(enemy).translation.y -= 1.0;
        game.transform(head).translation.y -= 0.25;
        game.steps(1);
    }
    assert_eq!([game.translation(enemy).y, game.position(head).y], [-10.0, -8.5]);
}

#[test]
fn what_is_placed_just_after_its_spawning_has_not_moved() {
    let mut game = Game::new();
    let hero = game.spawn((square(10.0), Character::default(), at(100.0, 0.0)));
    game.entity(hero).observe(|_: On<Crossing>| panic!("nothing has flown"));
    game.steps(1);
    let placed =
        [game.spawn(lift()), game.spawn(square(5.0)), game.spawn(square(5.0)), game.spawn((square(1.0), Sensor))];
    for (entity, x) in placed.into_iter().zip([400.0, 500.0, 501.0, 600.0]) {
        game.transform(entity).translation.x = x;
    }
    game.entity(placed[3]).insert(Swept);
    assert_eq!((game.story(), game.translation(hero).x), (vec![], 100.0));
}
