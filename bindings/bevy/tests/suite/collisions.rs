//! Messages, observers and sets.

use crate::game::*;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_graze2d::prelude::*;

#[derive(Resource, Default, Deref, DerefMut)]
struct Heard(Vec<(&'static str, Entity, Entity)>);

fn heard(game: &mut Game) -> Vec<(&'static str, Entity, Entity)> {
    std::mem::take(&mut game.world_mut().get_resource_or_init::<Heard>().0)
}

fn listen(game: &mut Game, entity: Entity) {
    game.init_resource::<Heard>();
    game.entity(entity)
        .observe(|it: On<CollisionStart>, mut heard: ResMut<Heard>| heard.push(("start", it.collider1, it.collider2)))
        .observe(|it: On<CollisionEnd>, mut heard: ResMut<Heard>| heard.push(("end", it.collider1, it.collider2)))
        .observe(|it: On<Crossing>, mut heard: ResMut<Heard>| heard.push(("cross", it.collider1, it.collider2)));
}

fn set_of(game: &Game, entity: Entity) -> Vec<Entity> {
    game.get::<CollidingEntities>(entity).iter().copied().collect()
}

#[test]
fn a_walk_through_a_zone_is_told_in_all_three_ways() {
    let mut game = Game::new();
    let zone = game.spawn((square(10.0), Sensor, Scenery, CollidingEntities::default(), at(20.0, 0.0)));
    let hero = game.spawn((square(10.0), going(Mover::slide(), 10.0, 0.0)));
    listen(&mut game, zone);
    listen(&mut game, hero);
    assert_eq!(game.story(), [], "they only touch");
    assert_eq!((game.story(), set_of(&game, zone)), (vec![start(zone, hero)], vec![hero]));
    assert_eq!(heard(&mut game), [("start", zone, hero), ("start", hero, zone)]);
    assert_eq!((game.story(), set_of(&game, zone)), (vec![end(zone, hero)], vec![]));
    assert_eq!(heard(&mut game), [("end", zone, hero), ("end", hero, zone)]);
}

#[test]
fn an_ending_names_both_after_a_despawn_even_if_the_index_is_used_again() {
    let mut game = Game::new();
    let zone = game.spawn((square(10.0), Sensor, CollidingEntities::default()));
    let first = game.spawn(square(2.0));
    game.story();
    game.entity(first).despawn();
    let second = game.spawn(square(2.0));
    assert_eq!(game.colliders().at_point(Vec2::ZERO, Filter::ALL.without(zone)), [second]);
    assert_eq!((game.story(), set_of(&game, zone)), (vec![end(zone, first), start(zone, second)], vec![second]));
}

#[test]
fn a_coin_that_two_reach_in_one_step_is_collected_once() {
    let mut game = Game::new();
    let coin = game.spawn((square(10.0), Sensor));
    game.entity(coin).observe(|it: On<CollisionStart>, mut commands: Commands| commands.entity(it.collider1).despawn());
    let [first, second] = [-4.0, 4.0].map(|x| game.spawn((square(4.0), CollidingEntities::default(), at(x, 0.0))));
    listen(&mut game, first);
    listen(&mut game, second);
    assert_eq!((game.story(), heard(&mut game)), (vec![start(coin, first)], vec![("start", first, coin)]));
    assert_eq!(set_of(&game, second), []);
    assert_eq!((game.story(), heard(&mut game)), (vec![end(coin, first)], vec![("end", first, coin)]));
    assert_eq!((set_of(&game, first), game.story()), (vec![], vec![]));
}

#[test]
fn a_pooled_bullet_hits_one_enemy_each_time_that_it_is_switched_on() {
    let mut game = Game::new();
    let bullet = game.spawn((square(10.0), Sensor));
    game.entity(bullet).observe(|it: On<CollisionStart>, mut commands: Commands| {
        _ = commands.entity(it.collider1).insert(ColliderDisabled)
    });
    let [first, second] = [-4.0, 4.0].map(|x| game.spawn((square(4.0), at(x, 0.0))));
    assert_eq!(game.story(), [start(bullet, first)]);
    game.entity(bullet).remove::<ColliderDisabled>();
    assert_eq!(game.story(), [start(bullet, second)]);
    assert_eq!(game.story(), [end(bullet, first), end(bullet, second)]);
}

#[test]
fn an_observer_can_query_move_and_spawn() {
    let mut game = Game::new();
    let spring = game.spawn((square(10.0), Sensor));
    game.entity(spring).observe(|it: On<CollisionStart>, mut movement: Movement, mut commands: Commands| {
        let depth = movement.contact(it.collider2, it.collider1).unwrap().depth;
        movement.move_body(it.collider2, Vec2::Y * (depth + 1.0), &Mover::slide()).unwrap();
        commands.spawn((square(1.0), at(99.0, 0.0)));
    });
    let hero = game.spawn((square(4.0), at(0.0, 5.0)));
    assert_eq!((game.story(), game.translation(hero).y), (vec![start(spring, hero)], 8.0));
    assert_eq!((game.story(), game.colliders().bodies().len()), (vec![end(spring, hero)], 3));
}

#[test]
fn walls_do_not_collide_until_one_moves_and_that_repeats_no_start() {
    let mut game = Game::new();
    let [wall, enemy] = [0.0, 5.0].map(|x| game.spawn((square(10.0), at(x, 0.0))));
    let zone = game.spawn((square(2.0), Sensor, at(8.0, 0.0)));
    assert_eq!(game.story(), [start(zone, enemy)]);
    game.transform(enemy).translation.x += 1.0;
    assert_eq!(game.story(), [start(wall, enemy)]);
    game.entity(enemy).insert(Scenery);
    assert_eq!(game.story(), [end(wall, enemy)]);
}

#[test]
fn a_set_that_comes_late_holds_what_overlaps_already() {
    let mut game = Game::new();
    let [zone, other] = [(); 2].map(|()| game.spawn((square(10.0), Sensor)));
    game.steps(2);
    game.entity(zone).insert(CollidingEntities::default());
    game.steps(1);
    assert_eq!(set_of(&game, zone), [other]);
}

#[test]
fn layers_must_agree_both_ways() {
    let mut game = Game::new();
    let player = game.spawn((square(10.0), Sensor, CollisionLayers::new(1, 2)));
    let enemy = game.spawn((square(10.0), Sensor, CollisionLayers::new(2, 4)));
    assert_eq!(game.story(), []);
    game.entity(enemy).insert(CollisionLayers::new(2, 1));
    assert_eq!(game.story(), [start(player, enemy)]);
    game.entity(enemy).insert(ColliderDisabled);
    assert_eq!(game.story(), [end(player, enemy)]);
}

#[test]
fn a_fast_shot_hits_only_the_first_thing_in_its_very_first_step() {
    let mut game = Game::new();
    let [far, near] = [300.0, 100.0].map(|x| game.spawn((Collider::rectangle(2.0, 50.0), at(x, 0.0))));
    listen(&mut game, far);
    listen(&mut game, near);
    let shot = game.spawn((Collider::circle(1.0), Sensor, Swept));
    game.entity(shot).observe(|it: On<Crossing>, mut commands: Commands| {
        assert_eq!((it.normal, it.point), (Vec2::NEG_X, Vec2::new(99.0, 0.0)));
        assert!((it.time - 0.098).abs() < 1e-6);
        commands.entity(it.collider1).despawn();
    });
    game.add_systems(FixedUpdate, move |mut all: Query<&mut Transform>| {
        all.get_mut(shot).unwrap().translation.x = 1000.0
    });
    game.steps(1);
    assert_eq!(heard(&mut game), [("cross", near, shot)]);
    assert_eq!(game.world().resource::<Messages<Crossing>>().len(), 1);
}

#[test]
fn a_new_transform_is_a_teleport_for_the_swept_children_too() {
    let mut game = Game::new();
    let wall = game.spawn((square(10.0), at(100.0, 0.0)));
    listen(&mut game, wall);
    let hero = game.spawn(at(0.0, 0.0));
    let fist = game.spawn((ChildOf(hero), square(2.0), Sensor, Swept));
    game.entity(hero).insert(at(200.0, 0.0));
    game.steps(1);
    assert_eq!(heard(&mut game), []);
    game.transform(hero).translation.x = 0.0;
    game.steps(1);
    assert_eq!(heard(&mut game), [("cross", wall, fist)]);
}

#[test]
fn a_pooled_shot_comes_back_without_its_old_way_or_its_old_overlaps() {
    let mut game = Game::new();
    let [enemy, wall] = [250.0, 500.0].map(|x| game.spawn((square(10.0), at(x, 0.0))));
    let shot =
        game.spawn((square(2.0), Sensor, Swept, CollidingEntities::default(), TransformInterpolation, at(500.0, 0.0)));
    listen(&mut game, enemy);
    assert_eq!(game.story(), [start(shot, wall)]);
    game.entity(shot).insert(Disabled);
    game.steps(2);
    game.transform(shot).translation.x = 0.0;
    game.entity(shot).remove::<Disabled>();
    game.frame(0.5);
    assert_eq!(game.translation(shot).x, 0.0);
    game.steps(1);
    assert_eq!((heard(&mut game), set_of(&game, shot)), (vec![], vec![]));
}

#[test]
fn a_solid_that_only_its_parent_moves_meets_scenery() {
    let mut game = Game::new();
    let coin = game.spawn((square(4.0), Sensor, Scenery, at(50.0, 0.0)));
    let hero = game.spawn(at(0.0, 0.0));
    let hitbox = game.spawn((ChildOf(hero), square(10.0)));
    game.steps(1);
    game.transform(hero).translation.x = 50.0;
    assert_eq!(game.story(), [start(coin, hitbox)]);
}
