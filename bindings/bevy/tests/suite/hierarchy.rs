//! Colliders are where Bevy draws their entities.

use crate::game::*;
use bevy::prelude::*;
use bevy_graze2d::graze2d::{self, Shape};
use bevy_graze2d::prelude::*;
use fastrand::Rng;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const CORNERS: [Vec2; 3] = [Vec2::new(-3.0, -1.0), Vec2::new(5.0, 0.5), Vec2::new(1.0, 4.0)];

fn any_transform(rng: &mut Rng) -> Transform {
    if rng.u8(..5) == 0 {
        return Transform::IDENTITY;
    }
    let factor = |rng: &mut Rng| (0.6 + rng.f32()) * if rng.u8(..4) == 0 { -1.0 } else { 1.0 };
    let turn = Quat::from_rotation_z([0.0, FRAC_PI_2, PI, rng.f32() * TAU][rng.usize(..4)]);
    let flip = [Quat::IDENTITY, Quat::from_rotation_y(PI), Quat::from_rotation_x(PI)][rng.usize(..9).saturating_sub(6)];
    let scale = match rng.u8(..4) {
        0 => Vec2::new(factor(rng), factor(rng)),
        1 => Vec2::splat(factor(rng)),
        2 => Vec2::new(-1.0, 1.0),
        _ => Vec2::ONE,
    };
    let translation = Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 60.0 - 30.0;
    Transform { translation, rotation: turn * flip, scale: scale.extend(1.0) }
}

fn is_below(game: &Game, entity: Entity, ancestor: Entity) -> bool {
    std::iter::successors(Some(entity), |&it| game.world().get::<ChildOf>(it).map(ChildOf::parent))
        .any(|it| it == ancestor)
}

fn change_anything(game: &mut Game, rng: &mut Rng, entities: &mut Vec<Entity>) {
    let transform = any_transform(rng);
    if entities.len() < 4 || rng.u8(..6) == 0 {
        let entity = game.spawn(transform);
        if let Some(&parent) = rng.choice(&*entities).filter(|_| rng.bool()) {
            game.entity(entity).insert(ChildOf(parent));
        }
        if rng.u8(..4) > 0 {
            game.entity(entity).insert(Collider::polygon(CORNERS));
        }
        return entities.push(entity);
    }
    let [entity, other] = [(); 2].map(|()| entities[rng.usize(..entities.len())]);
    let motion = transform.translation.xy();
    match rng.u8(..20) {
        0..2 => *game.transform(entity) = transform,
        2 => game.transform(entity).rotation = transform.rotation,
        3 => game.transform(entity).translation = transform.translation,
        4 => game.transform(entity).scale.x *= -1.0,
        5 => _ = game.entity(entity).insert(transform),
        6..9 if !is_below(game, other, entity) => _ = game.entity(entity).insert(ChildOf(other)),
        9 => _ = game.entity(entity).remove::<ChildOf>(),
        10 => _ = game.entity(entity).insert(Collider::polygon(CORNERS)),
        11 => _ = game.entity(entity).remove::<Collider>(),
        12 => {
            _ = game.entity(entity).insert(going(Mover { pushes: 1, ..Mover::slide() }, motion.x / 9.0, motion.y / 9.0))
        }
        13 => _ = game.entity(entity).insert(Platform { crushes: rng.bool(), ..default() }),
        14 => _ = game.entity(entity).insert(Sensor),
        15 => _ = game.entity(entity).remove::<(Character, Platform, Sensor)>(),
        16 => _ = game.moving(move |movement| movement.move_body(entity, motion, &Mover::slide())),
        17 => _ = game.moving(move |movement| movement.turn_body(entity, Rot2::radians(motion.x), &Mover::slide())),
        18 => game.moving(|movement| movement.separate(1, 0.5, &Mover::slide())).unwrap(),
        19 => game.entity(entity).despawn(),
        _ => {}
    }
    entities.retain(|&entity| game.world().get_entity(entity).is_ok());
}

#[test]
fn after_any_changes_each_collider_is_where_bevy_draws_it() {
    let scale: u64 = std::env::var("GRAZE_TEST_SCALE").map_or(1, |text| text.parse().unwrap());
    for seed in 0..40 * scale {
        let (mut game, mut rng, mut entities) = (Game::new(), Rng::with_seed(seed), Vec::new());
        let mut overlaps = Vec::new();
        for frame in 0..60 {
            (0..rng.u8(..6)).for_each(|_| change_anything(&mut game, &mut rng, &mut entities));
            game.frame(rng.u8(..2).into());
            let with_collider: Vec<_> =
                entities.iter().filter(|&&it| game.world().get::<Collider>(it).is_some()).collect();
            assert_eq!(game.colliders().bodies().len(), with_collider.len(), "seed {seed}, frame {frame}");
            for &entity in with_collider {
                let Shape::Polygon(found) = game.colliders().body(entity).unwrap().placed_shape() else { panic!() };
                let drawn = CORNERS.map(|it| game.get::<GlobalTransform>(entity).transform_point(it.extend(0.0)).xy());
                let is_found =
                    |drawn: &Vec2| found.vertices().iter().any(|it| drawn.distance(Vec2::new(it.x, it.y)) < 0.01);
                assert!(drawn.iter().all(is_found), "seed {seed}, frame {frame}, {entity}: {found:?} for {drawn:?}");
            }
            for told in game.told() {
                match told {
                    Told::Start(a, b) if !overlaps.contains(&(a, b)) => overlaps.push((a, b)),
                    Told::End(a, b) if overlaps.contains(&(a, b)) => overlaps.retain(|&pair| pair != (a, b)),
                    _ => panic!("seed {seed}, frame {frame}: {told:?} out of turn"),
                }
            }
        }
        entities.into_iter().for_each(|entity| _ = game.world_mut().try_despawn(entity));
        assert_eq!((game.story().len(), game.colliders().bodies().len()), (overlaps.len(), 0), "seed {seed}");
    }
}

#[test]
fn a_flip_mirrors_the_children_and_keeps_the_exact_place() {
    let mut game = Game::new();
    let knight = game.spawn((Collider::rectangle(12.0, 24.0), at(100.0, 0.0)));
    let hand = game.spawn((ChildOf(knight), at(6.0, 2.0)));
    let sword = game.spawn((ChildOf(hand), Collider::rectangle(20.0, 2.0), Sensor, at(10.0, 0.0)));
    assert_eq!(game.bounds(sword), Rect::new(106.0, 1.0, 126.0, 3.0));

    game.transform(knight).scale.x = -1.0;
    game.steps(1);
    assert_eq!(game.bounds(sword), Rect::new(74.0, 1.0, 94.0, 3.0));
    *game.transform(knight) = at(100.0, 0.0).with_rotation(Quat::from_rotation_y(PI));
    game.steps(1);
    assert_eq!(game.bounds(sword), Rect::new(74.0, 1.0, 94.0, 3.0));
}

#[test]
fn quarter_turns_are_exact_and_a_turning_circle_stays_one() {
    let mut game = Game::new();
    for quarters in -4..=4 {
        let turned = Transform::from_rotation(Quat::from_rotation_z(quarters as f32 * FRAC_PI_2));
        let wall = game.spawn((Collider::rectangle(4000.0, 2.0), turned));
        let size = if quarters % 2 == 0 { Vec2::new(4000.0, 2.0) } else { Vec2::new(2.0, 4000.0) };
        assert_eq!(game.bounds(wall), Rect::from_center_size(Vec2::ZERO, size), "{quarters} quarters");
    }
    let wheel = game.spawn(Transform::from_scale(Vec3::new(-3.0, 3.0, 1.0)));
    let ball = game.spawn((ChildOf(wheel), Collider::circle(2.0), at(5.0, 0.0)));
    for _ in 0..50 {
        game.transform(wheel).rotate_z(0.37);
        game.transform(ball).rotate_z(0.11);
        game.steps(1);
        assert_eq!(game.colliders().body(ball).unwrap().local_shape(), &graze2d::Circle::new([0.0; 2], 6.0).into());
    }
}

#[test]
fn a_card_that_tilts_gets_narrower() {
    let mut game = Game::new();
    let card = game.spawn((square(20.0), Transform::from_rotation(Quat::from_rotation_y(PI / 3.0))));
    assert_near(game.bounds(card).size(), 10.0, 20.0);
}

#[test]
fn a_sword_meets_neither_its_owner_nor_the_hurtbox_until_it_is_dropped() {
    let mut game = Game::new();
    let knight = game.spawn(square(10.0));
    let [hurtbox, sword] = [(); 2].map(|()| game.spawn((ChildOf(knight), square(12.0), Sensor)));
    assert_eq!(game.story(), []);
    game.entity(sword).remove::<ChildOf>();
    let story = game.story();
    assert!(story.len() == 2 && story.contains(&start(sword, knight)) && story.contains(&start(sword, hurtbox)));
}

#[test]
fn a_character_under_a_scaled_and_turned_level_stands_still_to_the_bit() {
    let mut game = Game::new().with_gravity();
    game.floor();
    let level =
        game.spawn(at(3.3, -7.1).with_scale(Vec3::new(-1.7, 1.7, 1.0)).with_rotation(Quat::from_rotation_z(0.3)));
    let hero = game.spawn((ChildOf(level), Collider::circle(5.0), Character::new(walker()), at(-9.0, 30.0)));
    game.steps(40);
    let (position, transform) = (game.position(hero), *game.get::<Transform>(hero));
    for _ in 0..20 {
        assert_eq!(game.story(), []);
        assert_eq!((game.position(hero), *game.get::<Transform>(hero)), (position, transform));
        assert!(game.last_move(hero).on_floor && !game.last_move(hero).hit.unwrap().started_inside);
    }
    assert_near(game.get::<GlobalTransform>(hero).translation().xy(), position.x, 8.5);
}

#[test]
fn a_character_is_blocked_by_the_collider_of_its_parent() {
    let mut game = Game::new().with_gravity();
    let floor = game.floor();
    let hero = game.spawn((ChildOf(floor), square(10.0), Character::new(walker()), at(0.0, 40.0)));
    game.steps(40);
    assert_eq!([game.position(hero), game.translation(hero)], [Vec2::new(0.0, 5.0), Vec2::new(0.0, 15.0)]);
}

#[test]
fn reparenting_in_place_moves_nothing() {
    let mut game = Game::new();
    let ship = game.spawn(at(500.0, 0.0));
    let shot = game.spawn((Collider::circle(1.0), Sensor, Swept));
    let wall = game.spawn((square(10.0), at(250.0, 0.0)));
    game.entity(wall).observe(|_: On<Crossing>| panic!("the shot has not flown"));
    game.steps(1);
    game.entity(shot).set_parent_in_place(ship);
    game.steps(1);
    assert_eq!((game.position(shot), game.translation(shot).x), (Vec2::ZERO, -500.0));
}

#[test]
fn a_parent_and_its_child_can_swap_in_one_frame() {
    let mut game = Game::new();
    let first = game.spawn((square(2.0), at(10.0, 0.0)));
    let second = game.spawn((ChildOf(first), square(2.0), at(0.0, 5.0)));
    game.entity(first).insert(at(10.0, 0.0));
    game.entity(second).remove::<ChildOf>();
    game.entity(first).insert(ChildOf(second));
    game.entity(first).insert(at(10.0, 0.0));
    game.steps(1);
    assert_eq!([game.position(first), game.position(second)], [Vec2::new(10.0, 5.0), Vec2::new(0.0, 5.0)]);
    assert_eq!(warnings(), [""; 0]);
}
