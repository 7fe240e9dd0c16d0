//! Shapes, settings and bad numbers.

use crate::game::*;
use bevy::ecs::entity_disabling::Disabled;
use bevy::math::primitives::{ConvexPolygon, Polygon, Polyline2d};
use bevy::prelude::*;
use bevy::reflect::serde::{TypedReflectDeserializer, TypedReflectSerializer};
use bevy::reflect::{GetTypeRegistration, TypeRegistry};
use bevy_graze2d::graze2d::Collide;
use bevy_graze2d::prelude::*;
use serde::de::DeserializeSeed;

#[test]
fn each_primitive_covers_the_area_that_bevy_gives_it() {
    fn check(primitive: impl Into<Collider> + Measured2d + bevy::math::bounding::Bounded2d) {
        let (area, bounds) = (primitive.area(), primitive.aabb_2d(Isometry2d::IDENTITY));
        let collider = primitive.into();
        let shape = collider.shape().unwrap();
        let samples = (0..200 * 200).map(|i| Vec2::new((i % 200) as f32, (i / 200) as f32) * 0.1 - 9.953);
        let covered = samples.filter(|&point| shape.contains_point(point)).count() as f32 * 0.01;
        assert!((covered / area - 1.0).abs() < 0.03, "{shape:?} covers {covered} for {area}");
        let corners = [shape.bounds().min(), shape.bounds().max()].map(|it| Vec2::new(it.x, it.y));
        assert!(corners[0].distance(bounds.min) + corners[1].distance(bounds.max) < 0.1, "{corners:?} for {bounds:?}");
    }
    check(Circle::new(7.0));
    check(Rectangle::new(12.0, 5.0));
    check(Capsule2d::new(3.0, 8.0));
    check(Ellipse::new(9.0, 4.0));
    check(Triangle2d::new(Vec2::new(-5.0, 0.0), Vec2::new(1.0, 8.0), Vec2::new(6.0, -2.0)));
    check(Rhombus::new(16.0, 9.0));
    check(RegularPolygon::new(8.0, 5));
    check(CircularSector::from_degrees(9.0, 100.0));
    check(CircularSector::from_turns(9.0, 1.0));
    check(Annulus::new(4.0, 9.0));
    check(Annulus::new(0.0, 9.0));

    let points = [Vec2::ZERO, Vec2::X, Vec2::ONE];
    assert_eq!(Collider::from(Polygon::new(points)), Collider::triangle(points[0], points[1], points[2]));
    assert_eq!(Collider::from(ConvexPolygon::new(points).unwrap()), Collider::polygon(points));
    assert_eq!(Collider::from(Polyline2d::new(points)), Collider::polyline(points));
    assert_eq!(Collider::from(Segment2d::new(Vec2::X, Vec2::Y)), Collider::segment(Vec2::X, Vec2::Y));
    assert_eq!(
        Collider::from(Rect::new(0.0, 0.0, 4.0, 2.0)),
        Collider::rectangle(4.0, 2.0).placed(Vec2::new(2.0, 1.0))
    );
}

#[test]
fn a_collider_that_cannot_be_built_warns_once_and_comes_back() {
    let mut game = Game::new();
    let zone = game.spawn((square(50.0), Sensor));
    let hero = game.spawn((Name::new("hero\n"), square(10.0), Character::default()));
    assert_eq!(game.story(), [start(zone, hero)]);

    game.transform(hero).scale.x = f32::NAN;
    assert_eq!(game.story(), [end(zone, hero)]);
    game.transform(hero).translation.x = 1.0;
    game.steps(3);
    assert_eq!(
        warnings(),
        [format!(
            "the collider of entity {hero} (\"hero\\n\") is left out: `scale` must be finite, not NaN or infinite"
        )]
    );

    game.transform(hero).scale.x = 2.0;
    assert_eq!((game.story(), game.bounds(hero).width()), (vec![start(zone, hero)], 20.0));
    assert_eq!(warnings(), [""; 0]);
}

#[test]
fn each_bad_number_is_named() {
    let bow_tie = Collider::polygon([Vec2::ZERO, Vec2::ONE, Vec2::X, Vec2::Y]);
    let nowhere = Transform::from_rotation(Quat::from_rotation_z(f32::NAN));
    let flat = Transform::from_scale(Vec3::ZERO);
    let cases = [
        (Collider::circle(-1.0), at(0.0, 0.0), "radius"),
        (Collider::compound([square(1.0), Collider::circle(f32::NAN)]), at(0.0, 0.0), "radius"),
        (bow_tie, at(0.0, 0.0), "cross"),
        (square(1.0), at(f32::INFINITY, 0.0), "translation"),
        (square(1.0), nowhere, "rotation"),
        (Grid::new(2, 2, [1.0; 2]).unwrap().into(), flat, "factors"),
    ];
    for (collider, transform, cause) in cases {
        for is_late in [false, true] {
            let mut game = Game::new();
            let entity = game.spawn((square(1.0), Platform::default()));
            if is_late {
                game.steps(1);
                *game.world_mut().get_mut::<Collider>(entity).unwrap() = collider.clone();
                *game.transform(entity) = transform;
            } else {
                game.entity(entity).insert((collider.clone(), transform));
            }
            game.steps(3);
            let warnings = warnings();
            assert!(
                matches!(&warnings[..], [only] if only.contains(cause) && only.contains(&entity.to_string())),
                "{warnings:?}"
            );
            assert!(game.colliders().body(entity).is_none());
        }
    }
}

#[test]
fn a_character_that_cannot_move_warns_once() {
    let mut game = Game::new();
    let lost = game.spawn((square(1.0), going(Mover::slide(), f32::NAN, 0.0)));
    let bare = game.spawn(Character::default());
    game.steps(3);
    let expected = [
        format!("entity {lost} cannot move: `motion` must be finite, not NaN or infinite"),
        format!("entity {bare} cannot move: it has no collider"),
    ];
    let found = warnings();
    assert!(found.len() == 2 && expected.iter().all(|it| found.contains(it)), "{found:?}");
}

#[test]
fn every_setting_can_come_and_go() {
    fn check(setting: impl Bundle + Clone) {
        let mut game = Game::new();
        let wall = game.spawn((square(10.0), at(20.0, 0.0)));
        let hero = game.spawn(square(10.0));
        let reach =
            |game: &Game| game.colliders().preview_move(hero, Vec2::X * 50.0, &Mover::stop()).unwrap().position.x;
        game.entity(wall).insert(setting.clone());
        assert_eq!(reach(&game), 50.0);
        fn remove<B: Bundle>(entity: &mut EntityWorldMut, _: B) {
            entity.remove::<B>();
        }
        remove(&mut game.entity(wall), setting);
        assert_eq!(reach(&game), 10.0);
    }
    check(Sensor);
    check(ColliderDisabled);
    check(Disabled);
    check(OneWay(Dir2::X));
    check(CollisionLayers::new(2, 2));
}

#[test]
fn a_disabled_entity_comes_back_where_it_has_been_put() {
    let mut game = Game::new();
    let pooled = game.spawn((square(2.0), Sensor, Disabled));
    game.transform(pooled).translation.x = 70.0;
    game.steps(2);
    game.entity(pooled).remove::<Disabled>();
    assert_eq!(game.colliders().at_point(Vec2::X * 70.0, Filter::ALL), [pooled]);
}

#[test]
fn changes_are_found_when_the_game_disables_by_a_sparse_component() {
    #[derive(Component)]
    #[component(storage = "SparseSet")]
    struct Asleep;
    let mut game =
        Game::with((|app: &mut App| app.world_mut().register_disabling_component::<Asleep>(), GrazePlugin::default()));
    let ball = game.spawn(square(2.0));
    game.transform(ball).translation.x = 70.0;
    game.steps(1);
    assert_eq!(game.position(ball).x, 70.0);
}

#[test]
fn a_one_way_side_flips_and_turns_with_its_entity() {
    let mut game = Game::new();
    let gate = game.spawn((square(10.0), OneWay(Dir2::NEG_X), at(20.0, 0.0)));
    let hero = game.spawn(square(10.0));
    let reach = |game: &mut Game| {
        game.steps(1);
        game.colliders().preview_move(hero, Vec2::X * 50.0, &Mover::stop()).unwrap().position.x
    };
    assert_eq!(reach(&mut game), 10.0);
    game.transform(gate).scale.x = -1.0;
    assert_eq!(reach(&mut game), 50.0);
    game.transform(gate).rotate_z(std::f32::consts::PI);
    assert_eq!(reach(&mut game), 10.0);
}

#[test]
fn a_grid_can_be_dug_under_a_character() {
    let mut game = Game::new().with_gravity();
    let mut grid = Grid::new(100, 100, [8.0; 2]).unwrap();
    (0..100).for_each(|column| (0..2).for_each(|row| grid.set([column, row], 1).unwrap()));
    let level = game.spawn((Collider::from(grid), at(-80.0, 0.0).with_scale(Vec3::splat(2.0))));
    let hero = game.spawn((square(10.0), Character::new(walker()), at(8.0, 50.0)));
    game.steps(30);
    let cell = game.get::<Collider>(level).grid().unwrap().cell_of(game.last_move(hero).floor.unwrap().part);
    assert_eq!((game.translation(hero).y, cell), (37.0, Some([5, 1])));
    assert_eq!(game.colliders().cell_at(level, Vec2::new(8.0, 20.0)), cell);

    game.world_mut().get_mut::<Collider>(level).unwrap().grid_mut().unwrap().set([5, 1], 0).unwrap();
    game.steps(30);
    assert_eq!(game.translation(hero).y, 21.0);
}

#[test]
fn a_clone_of_an_entity_has_a_collider_of_its_own() {
    let mut game = Game::new();
    let first = game.spawn((square(10.0), Sensor, CollidingEntities::default()));
    let second = game.entity(first).clone_and_spawn();
    assert_eq!(game.story(), [start(first, second)]);
    assert!(game.get::<CollidingEntities>(second).iter().eq([&first]));
}

#[test]
fn colliders_from_before_the_plugin_are_found() {
    let mut game = Game::with((|app: &mut App| _ = app.world_mut().spawn(square(10.0)), GrazePlugin::default()));
    game.steps(1);
    assert_eq!(game.colliders().at_point(Vec2::ZERO, Filter::ALL).len(), 1);
}

#[test]
fn the_components_survive_a_scene() {
    fn check<T: Reflect + FromReflect + GetTypeRegistration + TypePath + PartialEq + std::fmt::Debug>(value: T) {
        let mut registry = TypeRegistry::new();
        registry.register::<T>();
        let text = ron::to_string(&TypedReflectSerializer::new(&value, &registry)).unwrap();
        let read =
            TypedReflectDeserializer::of::<T>(&registry).deserialize(&mut ron::Deserializer::from_str(&text).unwrap());
        assert_eq!(T::from_reflect(&*read.unwrap()), Some(value), "{text}");
        assert!(registry.get_type_data::<ReflectComponent>(std::any::TypeId::of::<T>()).is_some());
    }
    let mut grid = Grid::new(3, 2, [8.0; 2]).unwrap();
    grid.define(2, Tile::full().one_way(Vec2::Y)).unwrap();
    grid.set([1, 1], 2).unwrap();
    check(Collider::from(grid));
    check(Collider::compound([square(2.0), Collider::capsule(1.0, 3.0).placed(Vec2::X)]));
    check(going(Mover { step_height: 3.0, pushes: 6, ..walker() }, 1.0, 2.0));
    check(Platform { crushes: false, ..default() });
    check(CollisionLayers::new(2, 5));
    check(OneWay(Dir2::X));
    check(CollidingEntities::default());
    check(Sensor);
    check(Scenery);
    check(Swept);
    check(ColliderDisabled);
    check(TransformInterpolation);
}
