//! Handles, poses, layers, pairs and events, by hand-worked cases.

use graze2d::{Body, BodyId, Circle, Error, EventKind, Filter, Pair, Rect, Relation, Rotation, Shape, Vec2, World};

fn square() -> Rect {
    Rect::new(0.0, 0.0, 2.0, 2.0)
}

fn sorted_pairs(world: &mut World) -> Vec<(BodyId, BodyId, Relation)> {
    let mut pairs: Vec<Pair> = Vec::new();
    world.pairs(&mut pairs);
    pairs.sort_by_key(|pair| (pair.a, pair.b));
    pairs.iter().map(|pair| (pair.a, pair.b, pair.relation)).collect()
}

fn events(world: &mut World) -> Vec<(BodyId, BodyId, EventKind)> {
    let mut events = Vec::new();
    world.events(&mut events);
    events.iter().map(|event| (event.a, event.b, event.kind)).collect()
}

#[test]
fn a_world_can_be_shared_between_threads() {
    fn shared<T: Send + Sync + Clone + Default>() {}
    shared::<World<String>>();
}

#[test]
fn a_bad_body_is_refused_by_name_and_uses_no_id() {
    let mut world = World::new();
    let bad = [
        (Body::moving(square()).at([f32::NAN, 0.0]), "`position` must be finite, not NaN or infinite"),
        (Body::fixed(Vec2::new(0.0, f32::INFINITY)), "`shape` must be finite, not NaN or infinite"),
        (Body::fixed(square()).one_way([f32::NAN, 1.0]), "`normal` must be finite, not NaN or infinite"),
        (Body::fixed(square()).one_way([0.0, -0.0]), "`normal` must not be zero"),
    ];
    for (body, message) in bad {
        assert_eq!(world.insert(body).unwrap_err().to_string(), message);
    }
    assert!(world.is_empty());
    assert_eq!(world.insert(Body::moving(square())), World::new().insert(Body::moving(square())));
}

#[test]
fn a_stale_id_never_names_the_body_that_took_its_index() {
    let mut world = World::new();
    let old = world.insert(Body::moving(square()).data("old")).unwrap();
    assert_eq!(world.remove(old), Ok("old"));
    let new = world.insert(Body::moving(square()).data("new")).unwrap();
    assert_eq!((new.index(), world.remove(old)), (old.index(), Err(Error::StaleBody)));
    assert!(world.at_point([1.0, 1.0], Filter::ALL.without(old)).eq([new]));
    assert!([0, u64::MAX].iter().all(|&bits| !world.contains(BodyId::from_bits(bits))));
    *world.data_mut(new).unwrap() = "newer";
    assert_eq!(world.data(new), Some(&"newer"));
}

#[test]
fn shape_and_one_way_normal_turn_about_the_position() {
    let mut world = World::new();
    let ledge = Body::fixed(Rect::new(0.0, 0.0, 4.0, 1.0)).at([10.0, 0.0]).one_way([0.0, 1e-40]);
    let ledge = world.insert(ledge).unwrap();
    world.set_rotation(ledge, Rotation::from_degrees(90.0)).unwrap();
    let body = world.body(ledge).unwrap();
    assert_eq!(body.placed_shape(), Shape::from(Rect::new(9.0, 0.0, 1.0, 4.0)));
    assert_eq!(body.one_way(), Some(Vec2::new(-1.0, 0.0)));
}

#[test]
fn a_pair_needs_both_masks_and_a_moving_body() {
    let mut world = World::new();
    let floor = world.insert(Body::fixed(square())).unwrap();
    world.insert(Body::fixed(square()).at([-1.0, 0.0])).unwrap();
    let player = world.insert(Body::moving(square()).at([2.0, 0.0]).layers(2)).unwrap();
    let ghost = world.insert(Body::moving(square()).at([3.0, 0.0]).mask(1)).unwrap();
    assert_eq!(sorted_pairs(&mut world), [(floor, player, Relation::Touching)]);
    world.set_mask(ghost, 2).unwrap();
    assert_eq!(sorted_pairs(&mut world), [(floor, player, Relation::Touching), (player, ghost, Relation::Overlapping)]);
}

#[test]
fn many_kinds_of_bullets_meet_every_kind_but_their_own() {
    let kinds = 12;
    let each = 70;
    let mut world = World::new();
    world.insert(Body::fixed(square()).layers(3)).unwrap();
    for bullet in 0..kinds * each {
        let layer = 1 << (bullet / each);
        world
            .insert(Body::moving(square()).at([(bullet / each) as f32 * 0.1, 0.0]).layers(layer).mask(!layer))
            .unwrap();
    }
    let mut pairs = sorted_pairs(&mut world);
    assert_eq!(pairs.len(), kinds * (kinds - 1) / 2 * each * each + kinds * each);
    pairs.dedup();
    pairs.retain(|(a, b, _)| a.index() == 0 || (a.index() - 1) / each != (b.index() - 1) / each);
    assert_eq!(pairs.len(), kinds * (kinds - 1) / 2 * each * each + kinds * each);
}

#[test]
fn events_ignore_touching_and_end_before_they_begin() {
    let mut world = World::new();
    let door = world.insert(Body::fixed(square()).sensor()).unwrap();
    let ball = Body::moving(Circle::new([0.0, 0.0], 1.0));
    let first = world.insert(ball.clone().at([3.0, 1.0])).unwrap();
    assert_eq!(events(&mut world), []);
    world.set_position(first, [2.5, 1.0]).unwrap();
    assert_eq!(events(&mut world), [(door, first, EventKind::Began)]);
    assert_eq!(events(&mut world), []);

    world.remove(first).unwrap();
    let second = world.insert(ball.at([2.5, 1.0])).unwrap();
    assert_eq!(events(&mut world), [(door, first, EventKind::Ended), (door, second, EventKind::Began)]);
    world.set_layers(second, 0).unwrap();
    assert_eq!(events(&mut world), [(door, second, EventKind::Ended)]);
}

#[test]
fn many_bodies_go_in_together_or_not_at_all() {
    use graze2d::Collide;
    let mut rng = crate::random::Rng(4);
    let mut world = World::new();
    for count in [0, 300, 10, 2000, 100] {
        let mut body = |data| {
            let body = if rng.chance(0.5) { Body::fixed(square()) } else { Body::moving(square()) };
            body.at(rng.pair(0.0, 150.0)).data(data)
        };
        let (bodies, before): (Vec<_>, _) = ((0..count).map(&mut body).collect(), format!("{world:?}"));
        let refused = world.insert_all(bodies.iter().cloned().chain([body(0).at([f32::NAN, 0.0])]));
        assert_eq!((refused, format!("{world:?}")), (Err(Error::NotFinite("position")), before));

        let ids = world.insert_all(bodies).unwrap();
        assert!(ids.iter().map(|&id| *world.data(id).unwrap()).eq(0..count));
        ids.iter().step_by(7).for_each(|&id| _ = world.remove(id).unwrap());
        let (all, mut pairs): (Vec<_>, _) =
            (world.iter().map(|body| (body.bounds(), body.is_fixed())).collect(), Vec::new());
        let mut ends = 0;
        for (bounds, fixed) in &all {
            let met = all.iter().filter(|(other, _)| other.intersects(bounds));
            assert_eq!(world.intersecting(bounds, Filter::ALL).count(), met.clone().count());
            ends += met.filter(|(_, also_fixed)| !(fixed & also_fixed)).count() - usize::from(!fixed);
        }
        world.pairs(&mut pairs);
        assert_eq!(2 * pairs.len(), ends);
    }
}
