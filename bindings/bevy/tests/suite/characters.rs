//! Moves, by a component and from a system.

use crate::game::*;
use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use bevy_graze2d::{MoveError, graze2d};

#[test]
fn a_character_lands_flush_stops_at_a_wall_and_keeps_its_depth() {
    let mut game = Game::new().with_gravity();
    let floor = game.floor();
    let wall = game.spawn((square(40.0), at(100.0, 20.0)));
    let hero = game.spawn((square(10.0), going(walker(), 2.0, 0.0), Transform::from_xyz(0.0, 30.0, 7.0)));
    game.steps(38);
    let moved = game.last_move(hero);
    assert_eq!(game.get::<Transform>(hero).translation, Vec3::new(75.0, 5.0, 7.0));
    assert_eq!(
        [moved.floor, moved.wall].map(|hit| hit.map(|it| (it.entity, it.normal))),
        [Some((floor, Vec2::Y)), Some((wall, Vec2::NEG_X))]
    );
    assert_eq!(game.character(hero).velocity, Vec2::ZERO);
}

#[test]
fn a_hero_who_flips_and_crouches_stays_on_a_slope() {
    let mut game = Game::new().with_gravity();
    game.spawn(Collider::triangle(Vec2::new(-200.0, -100.0), Vec2::new(200.0, -100.0), Vec2::new(200.0, 100.0)));
    let lopsided = |height: f32| Collider::from(Rect::new(-2.0, 0.0, 8.0, height));
    let hero = game.spawn((lopsided(20.0), Character::new(walker()), at(0.0, 10.0)));
    game.steps(20);
    for frame in 0..20 {
        game.transform(hero).scale.x *= -1.0;
        *game.world_mut().get_mut::<Collider>(hero).unwrap() = lopsided(if frame % 3 == 0 { 10.0 } else { 20.0 });
        game.steps(1);
        assert!(game.last_move(hero).on_floor);
        assert_near(game.translation(hero), 0.0, if frame % 2 == 0 { 1.0 } else { 4.0 });
    }
}

#[test]
fn one_step_of_dropping_goes_through_one_ledge() {
    let mut game = Game::new().with_gravity();
    for y in [0.0, -30.0] {
        game.spawn((Collider::rectangle(50.0, 8.0), OneWay::default(), at(0.0, y - 4.0)));
    }
    let hero = game.spawn((square(10.0), Character::new(walker()), at(0.0, 5.0)));
    for (drops, steps, y) in [(false, 5, 5.0), (true, 1, 4.75), (false, 40, -25.0)] {
        game.character(hero).mover.drop_through = drops;
        game.steps(steps);
        assert_eq!(game.translation(hero).y, y);
    }
}

#[test]
fn a_whole_row_of_crates_and_its_rider_are_written_back() {
    let mut game = Game::new();
    game.floor();
    let shelf = game.spawn(at(100.0, 0.0));
    let crate_at = |x: f32, y: f32| {
        (square(10.0), Character::new(walker()), CollisionLayers::new(2, !0), ChildOf(shelf), at(x - 100.0, y))
    };
    let crates = [(10.0_f32, 5.0), (20.0, 5.0), (20.0, 15.0)].map(|(x, y)| game.spawn(crate_at(x, y)));
    let label = game.spawn((ChildOf(crates[1]), square(1.0), Sensor));
    let hero = game.spawn((square(10.0), at(0.0, 5.0)));
    let moved =
        game.moving(move |it| it.move_body(hero, Vec2::new(7.0, -1.0), &Mover { pushes: 2, ..walker() })).unwrap();
    assert_eq!(moved.pushed.unwrap().entity, crates[0]);
    assert_eq!(crates.map(|it| game.translation(it).x + 100.0), [17.0, 27.0, 27.0]);
    assert_eq!((game.translation(hero).x, game.position(label).x, game.translation(label).x), (7.0, 27.0, 0.0));
}

#[test]
fn a_system_can_spawn_move_and_query_transforms_in_one_frame() {
    let mut game = Game::new();
    game.spawn((square(10.0), at(30.0, 0.0)));
    let spawn = |mut commands: Commands| _ = commands.spawn((square(10.0), Name::new("new")));
    let shove = |mut movement: Movement, mut all: Query<(Entity, &mut Transform), With<Name>>| -> Result {
        for (entity, mut transform) in &mut all {
            movement.move_body(entity, Vec2::X * 12.0, &Mover::slide())?;
            assert_eq!(movement.move_body(entity, Vec2::X * 12.0, &Mover::slide())?.position.x, 20.0);
            transform.scale.x = -1.0;
        }
        Ok(())
    };
    game.add_systems(Update, (spawn.run_if(run_once), shove).chain());
    game.frame(0.0);
    let transform = *game.world_mut().query_filtered::<&Transform, With<Name>>().single(game.world()).unwrap();
    assert_eq!((transform.translation.x, transform.scale.x), (20.0, -1.0));
}

#[test]
fn a_transform_that_the_game_has_set_wins_over_a_move() {
    let mut game = Game::new();
    let hero = game.spawn(square(10.0));
    game.transform(hero).translation.x = 500.0;
    game.moving(move |it| it.move_body(hero, Vec2::Y, &Mover::slide())).unwrap();
    game.steps(1);
    assert_eq!([game.translation(hero), game.position(hero)], [Vec2::X * 500.0; 2]);
}

#[test]
fn a_closure_sees_entities_and_a_shot_leaves_out_its_shooter() {
    let mut game = Game::new();
    let shooter = game.spawn(square(10.0));
    game.spawn((ChildOf(shooter), square(14.0), Sensor));
    let [glass, steel] = [20.0, 40.0].map(|x| game.spawn((Collider::rectangle(2.0, 90.0), at(x, 0.0))));
    let shot = game.spawn((Collider::circle(1.0), Sensor));
    let (seen, moved) = game.moving(move |movement| {
        let (mut seen, mover) = (Vec::new(), Mover { without_family: Some(shooter), ..Mover::stop() });
        let moved = movement.move_body_with(shot, Vec2::X * 48.0, &mover, |hit| {
            seen.push(hit.entity);
            if hit.entity == glass { Response::PassThrough } else { Response::Bounce }
        });
        (seen, moved.unwrap())
    });
    assert_eq!((seen, game.translation(shot).x, moved.velocity(Vec2::X)), (vec![glass, steel], 28.0, Vec2::NEG_X));
}

#[test]
fn a_tank_turns_as_far_as_a_corridor_allows_even_in_a_mirror() {
    for scale in [1.0, -1.0] {
        let mut game = Game::new();
        for y in [-15.0, 15.0] {
            game.spawn((Collider::rectangle(400.0, 10.0), at(0.0, y)));
        }
        let mirror = game.spawn(Transform::from_scale(Vec3::new(scale, 1.0, 1.0)));
        let tank = game.spawn((ChildOf(mirror), Collider::rectangle(40.0, 10.0)));
        let share = game.moving(move |it| it.turn_body(tank, Rot2::degrees(90.0), &Mover::slide())).unwrap();
        // 40 sin a + 10 cos a = 20
        let wedged = (20.0 / 40.0_f32.hypot(10.0)).asin() - 0.25_f32.atan();
        assert!((share * std::f32::consts::FRAC_PI_2 - wedged).abs() < 1e-3);
        assert_eq!(game.story(), [], "the rounding of its `Transform` does not turn it into the walls");
        assert!((game.get::<GlobalTransform>(tank).up().xy() - Vec2::from_angle(wedged).perp()).length() < 1e-3);
    }
}

#[test]
fn a_crowd_is_spread_out_and_written_back() {
    let mut game = Game::new();
    let crowd = [0.0, 6.0].map(|x| game.spawn((Collider::circle(5.0), Character::default(), at(x, 0.0))));
    game.moving(|movement| movement.separate(1, 0.5, &Mover::slide())).unwrap();
    assert_eq!(crowd.map(|it| game.translation(it).x), [-1.0, 7.0]);
}

#[test]
fn a_move_that_is_refused_names_the_entity_and_changes_nothing() {
    let mut game = Game::new();
    let (bare, hero) = (game.spawn(at(0.0, 0.0)), game.spawn(square(1.0)));
    let steep = Mover { max_slope_degrees: 90.0, ..walker() };
    assert_eq!(game.moving(move |it| it.move_body(bare, Vec2::X, &steep)), Err(MoveError::NoCollider(bare)));
    let refusal = game.moving(move |it| it.move_body(hero, Vec2::X, &steep));
    assert!(
        matches!(refusal, Err(MoveError::Refused(it, graze2d::Error::OutOfRange("max_slope_degrees", _))) if it == hero)
    );
    assert_eq!(game.translation(hero), Vec2::ZERO);
}

#[test]
fn a_new_transform_undoes_a_move_of_the_same_system() {
    let mut game = Game::new();
    let hero = game.spawn(square(10.0));
    game.add_systems(Update, move |mut commands: Commands, mut movement: Movement| {
        movement.move_body(hero, Vec2::X * 10.0, &Mover::slide()).unwrap();
        commands.entity(hero).insert(Transform::IDENTITY);
    });
    game.steps(2);
    assert_eq!([game.translation(hero), game.position(hero)], [Vec2::ZERO; 2]);
}
