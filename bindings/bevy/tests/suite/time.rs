//! Frames with several steps and with none, other schedules, and interpolation.

use crate::game::*;
use bevy::prelude::*;
use bevy_graze2d::prelude::*;

fn runner(game: &mut Game) -> Entity {
    game.spawn((square(2.0), going(Mover::slide(), 8.0, 0.0), TransformInterpolation))
}

#[test]
fn each_of_several_steps_in_a_frame_is_reported() {
    let mut game = Game::new();
    let zone = game.spawn((square(2.0), Sensor, at(16.0, 0.0)));
    let hero = game.spawn((square(2.0), going(Mover::slide(), 8.0, 0.0)));
    game.frame(4.0);
    let told = game.told();
    assert!(told.len() == 2 && told.contains(&start(zone, hero)) && told.contains(&end(zone, hero)));
    assert_eq!(game.translation(hero).x, 32.0);
}

#[test]
fn nothing_is_lost_in_many_frames_without_a_step() {
    let mut game = Game::new();
    let zone = game.spawn((square(10.0), Sensor));
    let parent = game.spawn(at(100.0, 0.0));
    let [gone, orphan, mover] =
        [game.spawn(square(1.0)), game.spawn((square(1.0), ChildOf(parent))), game.spawn((square(1.0), at(50.0, 3.0)))];
    assert_eq!(game.story(), [start(zone, gone)]);

    game.entity(gone).despawn();
    game.entity(orphan).remove::<ChildOf>();
    game.transform(mover).translation.x = 3.0;
    (0..10).for_each(|_| game.frame(0.0));
    assert_eq!(
        (game.told(), game.colliders().at_point(Vec2::splat(3.0), Filter::ALL.without(zone))),
        (vec![], vec![mover])
    );
    let story = game.story();
    assert!(
        story.len() == 3
            && [end(zone, gone), start(zone, orphan), start(zone, mover)].iter().all(|it| story.contains(it))
    );
}

#[test]
fn a_game_may_step_once_a_frame() {
    let mut game = Game::with(GrazePlugin::new(PostUpdate));
    let hero = game.spawn((square(2.0), going(Mover::slide(), 8.0, 0.0)));
    game.frame(0.25);
    assert_eq!(game.get::<GlobalTransform>(hero).translation().x, 2.0);
}

#[test]
fn a_pause_keeps_a_jump() {
    let mut game = Game::with(GrazePlugin::new(PostUpdate));
    game.floor();
    let hero = game.spawn((square(2.0), going(walker(), 0.0, 8.0), at(0.0, 1.0)));
    game.frame(0.0);
    game.frame(1.0);
    assert_eq!(game.translation(hero).y, 9.0);
}

#[test]
fn the_sets_run_in_order() {
    let mut game = Game::new();
    let hero = game.spawn((square(2.0), going(Mover::slide(), 8.0, 0.0)));
    game.spawn((square(2.0), Sensor, at(8.0, 0.0)));
    let sees = move |x: f32, count: usize| {
        move |all: Query<&Transform>, starts: MessageReader<CollisionStart>| {
            assert_eq!((all.get(hero).unwrap().translation.x, starts.len()), (x, count))
        }
    };
    game.add_systems(FixedPostUpdate, sees(0.0, 0).after(GrazeSystems::Sync).before(GrazeSystems::Move));
    game.add_systems(FixedPostUpdate, sees(8.0, 0).after(GrazeSystems::Move).before(GrazeSystems::Collisions));
    game.add_systems(FixedPostUpdate, sees(8.0, 1).after(GrazeSystems::Collisions));
    assert_eq!(game.story().len(), 1);
}

#[test]
fn an_eased_character_is_drawn_one_step_behind_at_any_frame_rate() {
    let mut game = Game::new();
    let hero = runner(&mut game);
    let sword = game.spawn((ChildOf(hero), square(1.0), Sensor));
    let mut steps = 0.0;
    for length in [1.0, 0.25, 0.25, 0.25, 0.5, 3.0, 0.0, 0.125, 2.5_f32] {
        // Games flip their heroes, and sort them by depth, in `Update`.
        game.transform(hero).scale.x *= -1.0;
        game.transform(hero).translation.z += 1.0;
        game.frame(length);
        steps += length;
        assert_near(game.get::<GlobalTransform>(sword).translation().xy(), 8.0 * (steps - 1.0), 0.0);
        assert_eq!([game.position(hero).x, game.position(sword).x], [8.0 * steps.floor(); 2]);
    }
    assert_eq!(game.get::<Transform>(hero).translation.z, 9.0);
}

#[test]
fn aiming_in_update_leaves_the_walk_eased() {
    let mut game = Game::new();
    let hero = runner(&mut game);
    game.frame(1.25);
    game.transform(hero).rotation = Quat::from_rotation_z(1.0);
    game.frame(0.25);
    assert_eq!(*game.get::<Transform>(hero), at(4.0, 0.0).with_rotation(Quat::from_rotation_z(1.0)));
    assert!((game.colliders().isometry(hero).unwrap().rotation.as_radians() - 1.0).abs() < 1e-6);
}

#[test]
fn a_teleport_is_not_eased() {
    for is_inserted in [false, true] {
        let mut game = Game::new();
        let hero = runner(&mut game);
        game.frame(1.25);
        if is_inserted {
            game.entity(hero).insert(at(500.0, 0.0));
        } else {
            game.transform(hero).translation.x = 500.0;
        }
        game.frame(0.25);
        assert_eq!([game.translation(hero).x, game.position(hero).x], [500.0; 2]);
        game.frame(1.0);
        assert_eq!([game.translation(hero).x, game.position(hero).x], [504.0, 508.0]);
    }
}

#[test]
fn a_move_in_update_starts_from_the_true_place() {
    let mut game = Game::new();
    let hero = runner(&mut game);
    game.frame(1.25);
    game.moving(move |it| it.move_body(hero, Vec2::Y * 4.0, &Mover::slide())).unwrap();
    game.frame(0.75);
    assert_eq!(game.position(hero), Vec2::new(16.0, 4.0));
}

#[test]
fn a_part_that_is_added_in_update_does_not_disturb_an_eased_parent() {
    let mut game = Game::new();
    let hero = runner(&mut game);
    game.frame(1.25);
    let sword = game.spawn((ChildOf(hero), square(1.0), Sensor));
    game.entity(hero).remove::<TransformInterpolation>();
    game.frame(1.0);
    assert_eq!([game.position(hero).x, game.position(sword).x, game.translation(hero).x], [16.0; 3]);
}
