//! Each query, with numbers worked out by hand.

use crate::game::*;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_graze2d::graze2d::Collide;
use bevy_graze2d::prelude::*;

/// Squares of side 10 at x = 20, 40 and 60: a sensor, a ledge that faces right, and a wall on layer 2.
fn row() -> (Game, [Entity; 3]) {
    let mut game = Game::new();
    let sensor = game.spawn((square(10.0), Sensor, at(20.0, 0.0)));
    let ledge = game.spawn((square(10.0), OneWay(Dir2::X), at(40.0, 0.0)));
    let wall = game.spawn((square(10.0), CollisionLayers::new(2, !0), at(60.0, 0.0)));
    (game, [sensor, ledge, wall])
}

#[test]
fn rays_and_casts_heed_their_filters() {
    let (mut game, [sensor, ledge, wall]) = row();
    let check = move |query: SpatialQuery| {
        let (far, ball) = (Vec2::X * 100.0, Collider::circle(5.0));
        let first = |filter| query.raycast(Vec2::ZERO, far, filter).map(|hit| (hit.entity, hit.point.x));
        assert_eq!(first(Filter::ALL), Some((sensor, 15.0)));
        assert_eq!(first(Filter::ALL.without(sensor).without(Entity::PLACEHOLDER)), Some((ledge, 35.0)));
        assert_eq!(first(Filter::ALL.without_sensors().heeding_one_way()), Some((wall, 55.0)));
        assert_eq!(first(Filter::layers(4)), None);
        let hit = query.raycast_where(Vec2::ZERO, far, Filter::ALL, |it| it == wall).unwrap();
        assert!(hit.normal == Vec2::NEG_X && query.raycast(hit.outside(), Vec2::ZERO, Filter::layers(2)).is_none());

        let entities = |hits: Vec<Hit>| hits.iter().map(|hit| hit.entity).collect::<Vec<_>>();
        assert_eq!(entities(query.raycast_all(far, Vec2::ZERO, Filter::ALL)), [wall, ledge, sensor]);
        assert_eq!(entities(query.cast_all(&ball, Vec2::Y, far * 0.4, Filter::ALL)), [sensor, ledge]);
        assert_eq!(query.cast(&ball, Vec2::ZERO, Vec2::X * 80.0, Filter::ALL).unwrap().time, 0.125);
        assert_eq!(query.cast_where(&ball, Vec2::ZERO, far, Filter::ALL, |it| it != sensor).unwrap().entity, ledge);

        let sword = Collider::segment(Vec2::ZERO, Vec2::X * 45.0);
        let [from, to] = [80.0, -80.0].map(|degrees| Isometry2d::from(Rot2::degrees(degrees)));
        assert_eq!(query.cast_turning(&sword, from, to, Filter::ALL).unwrap().entity, sensor);
        assert_eq!(entities(query.cast_turning_all(&sword, from, to, Filter::ALL)), [sensor, ledge]);
    };
    game.world_mut().run_system_once(check).unwrap();
}

#[test]
fn regions_distances_and_sight() {
    let (game, [sensor, ledge, wall]) = row();
    let (query, point) = (game.colliders(), Collider::circle(0.0));
    let (plank, upright) = (Collider::rectangle(2.0, 10.0), Isometry2d::new(Vec2::X * 50.0, Rot2::degrees(90.0)));
    assert_eq!(query.intersecting(&plank, upright, Filter::layers(2)), [wall]);
    assert_eq!(query.overlapping(&plank, upright, Filter::ALL), []);
    assert_eq!(query.overlapping(&plank, Vec2::X * 45.0, Filter::ALL), [ledge]);
    assert_eq!(query.nearest(&point, Vec2::ZERO, 99.0, Filter::ALL), Some((sensor, 15.0)));
    assert_eq!(query.nearest_where(&point, Vec2::ZERO, 99.0, Filter::ALL, |it| it == wall), Some((wall, 55.0)));
    assert_eq!((query.parts(wall, &plank, Vec2::X * 60.0), query.contact(sensor, ledge)), (vec![0], None));

    let view = Rect::new(-100.0, -100.0, 100.0, 100.0);
    let lit = Collider::polygon(query.visible_area(Vec2::ZERO, view, Filter::layers(2)));
    assert_eq!([8.0, 10.0].map(|y| lit.shape().unwrap().contains_point([99.0, y])), [false, true]);
    let shapes: Vec<_> =
        query.shapes_in(view, Filter::layers(2)).map(|(it, _, shape)| (it, Collider::from(shape))).collect();
    assert_eq!(shapes, [(wall, Rect::new(55.0, -5.0, 65.0, 5.0).into())]);
}

#[test]
fn room_is_asked_for_in_the_entitys_own_scale() {
    let (mut game, _) = row();
    let hero = game.spawn((square(5.0), at(80.0, 0.0).with_scale(Vec3::splat(2.0))));
    let (query, mover) = (game.colliders(), Mover::slide());
    assert_eq!([15.0, 16.0].map(|side| query.fits(hero, &square(side), Vec2::X * 80.0, &mover)), [Ok(true), Ok(false)]);
    assert_eq!(query.free_spot(hero, Vec2::X * 62.0, 20.0, &mover), Ok(Some(Vec2::X * 70.0)));
}

#[test]
fn a_bad_shape_or_place_meets_nothing() {
    let (game, _) = row();
    let (query, nowhere) = (game.colliders(), Vec2::NAN);
    assert_eq!(query.overlapping(&Collider::circle(-50.0), Vec2::X * 20.0, Filter::ALL), []);
    assert_eq!(query.cast(&square(9.0), nowhere, Vec2::X * 99.0, Filter::ALL), None);
    assert_eq!(query.visible_area(Vec2::ZERO, Rect { min: nowhere, max: nowhere }, Filter::ALL), []);
}

#[test]
fn a_family_is_left_out_whole() {
    let (mut game, [sensor, ..]) = row();
    let knight = game.spawn(square(4.0));
    let sword = game.spawn((ChildOf(knight), square(8.0), Sensor));
    let first = |filter| game.colliders().raycast(Vec2::ZERO, Vec2::X * 99.0, filter).unwrap().entity;
    assert_eq!(
        [first(Filter::ALL.without(knight)), first(Filter::ALL.without_family(knight).without(knight))],
        [sword, sensor]
    );
}

#[test]
#[should_panic(expected = "at most four")]
fn a_fifth_entity_is_refused_by_name() {
    _ = (1..=5).filter_map(Entity::from_raw_u32).fold(Filter::ALL, Filter::without);
}
