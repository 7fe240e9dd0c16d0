//! Families, local poses and mirroring.

use crate::random::Rng;
use crate::scale::seeds;
use graze2d::{Body, BodyId, Circle, Collide, Filter, Mover, Polygon, Pose, Rect, Rotation, Shape, Vec2, World};

/// A heap of bodies that all overlap, attached at random. Each comes with the head of its family.
fn heap(rng: &mut Rng) -> (World, Vec<(BodyId, BodyId)>) {
    let mut world = World::new();
    let mut heads = Vec::<(BodyId, BodyId)>::new();
    for index in 0..14 {
        let shape = Circle::new(rng.pair(-1.0, 1.0), 3.0);
        let body = if rng.chance(0.3) { Body::fixed(shape) } else { Body::moving(shape) };
        let is_sensor = rng.chance(0.6);
        let id = world.insert(if is_sensor { body.sensor() } else { body }).unwrap();
        let parent = (index > 0 && rng.chance(0.8)).then(|| rng.pick(&heads));
        parent.inspect(|&(parent, _)| world.attach(id, parent).unwrap());
        heads.push((id, parent.filter(|_| is_sensor).map_or(id, |(_, head)| head)));
    }
    (world, heads)
}

#[test]
fn a_family_makes_no_pairs_and_is_left_out_as_one() {
    for seed in seeds(100) {
        let rng = &mut Rng(seed);
        let (mut world, heads) = heap(rng);
        let mut pairs = Vec::new();
        world.pairs(&mut pairs);
        let descends = |child, from| std::iter::successors(Some(child), |&id| world.parent(id)).any(|id| id == from);
        for (&(a, head), &(b, other_head)) in heads.iter().flat_map(|a| heads.iter().map(move |b| (a, b))) {
            let are_fixed = [a, b].iter().all(|&id| world.body(id).unwrap().is_fixed());
            let meet = head != other_head && !descends(a, b) && !descends(b, a) && !are_fixed;
            assert_eq!(pairs.iter().any(|pair| pair.other(a) == Some(b)), meet, "seed {seed}");
        }

        let [first, second, single] = [(); 3].map(|()| rng.pick(&heads));
        let filter = Filter::ALL.without_family(first.0).without(single.0).without_family(second.0);
        let others = heads.iter().filter(|&&(id, head)| ![first.1, second.1].contains(&head) && id != single.0);
        let others: Vec<BodyId> = others.map(|&(id, _)| id).collect();
        let mut found: Vec<_> = world.at_point([0.0; 2], filter).collect();
        found.sort();
        let mut hits = Vec::new();
        world.raycast_all([0.0; 2], [9.0, 0.0], filter, &mut hits);
        assert!(found == others && hits.iter().map(|&(id, _)| id).eq(others.clone()), "seed {seed}");
        assert_eq!(world.raycast([0.0; 2], [9.0, 0.0], filter).map(|(id, _)| id), others.first().copied());
        assert_eq!(world.nearest(&Vec2::ZERO, 9.0, filter).map(|(id, _)| id), others.first().copied());
    }
}

#[test]
fn a_bullet_leaves_its_shooter_and_hits_another_fighter() {
    let mut world = World::new();
    let mut fighter = |x: f32| {
        let body = world.insert(Body::moving(Circle::new([0.0; 2], 8.0)).at([x, 0.0])).unwrap();
        let hurtbox = world.insert(Body::moving(Circle::new([0.0; 2], 12.0)).at([x, 0.0]).sensor()).unwrap();
        world.attach(hurtbox, body).unwrap();
        (body, hurtbox)
    };
    let [(shooter, gun), (victim, hurtbox)] = [0.0, 100.0].map(&mut fighter);
    let bullet = world.insert(Body::moving(Circle::new([0.0; 2], 1.0)).at([-20.0, 0.0])).unwrap();
    for (member, pace) in [(shooter, 200.0), (gun, 5.0)] {
        world.set_position(bullet, [-20.0, 0.0]).unwrap();
        let moves: Vec<_> = (0..40)
            .map(|_| world.move_body(bullet, [pace, 0.0], &Mover::stop().without_family(member)).unwrap())
            .collect();
        assert_eq!(moves.iter().find_map(|moved| moved.sensor).map(|(id, _)| id), Some(hurtbox));
        assert_eq!((moves[39].position.x, moves[39].hit.map(|(id, _)| id)), (91.0, Some(victim)));
    }
    // The shooter's index goes to another body, which the stale id must not leave out.
    world.remove(shooter).unwrap();
    let wall = world.insert(Body::fixed(Rect::new(40.0, -9.0, 1.0, 18.0))).unwrap();
    assert_eq!(world.move_body(bullet, [-80.0, 0.0], &Mover::stop().without_family(shooter)).unwrap().position.x, 42.0);
    assert!(world.at_point([40.5, 0.0], Filter::ALL.without_family(shooter)).eq([wall]));
}

fn some_pose(rng: &mut Rng, unit: f32) -> Pose {
    let any_angle = rng.range(0.0, 360.0);
    Pose::new(rng.pair(-50.0 * unit, 50.0 * unit), Rotation::from_degrees(rng.pick(&[0.0, 90.0, any_angle, any_angle])))
}

/// In f64, from the angle.
fn transformed(pose: Pose, [x, y]: [f64; 2]) -> [f64; 2] {
    let (sin, cos) = f64::from(pose.rotation().sin()).atan2(pose.rotation().cos().into()).sin_cos();
    [x * cos - y * sin + f64::from(pose.position().x), x * sin + y * cos + f64::from(pose.position().y)]
}

fn is_near(found: Vec2, [x, y]: [f64; 2], unit: f32) -> bool {
    (f64::from(found.x) - x).hypot(f64::from(found.y) - y) <= f64::from(1e3 * unit * f32::EPSILON)
}

#[test]
fn poses_compose_and_a_child_keeps_the_local_pose_that_it_is_given() {
    for seed in seeds(300) {
        let rng = &mut Rng(seed);
        let unit = rng.pick(&[1.0, 0.01, 1e20]);
        let [outer, inner, later] = [(); 3].map(|()| some_pose(rng, unit));
        let point = rng.pair(-50.0 * unit, 50.0 * unit);
        let expected = transformed(outer, transformed(inner, point.map(f64::from)));
        assert!(is_near((outer * inner).transform(point), expected, unit));
        assert!(is_near(outer.inverse().transform(outer.transform(point)), point.map(f64::from), unit));

        let mut world = World::new();
        let [tank, turret] = [outer, later]
            .map(|pose| world.insert(Body::moving(Vec2::ZERO).at(pose.position()).rotated(pose.rotation())).unwrap());
        assert_eq!(world.local_pose(turret), Some(later));
        world.attach(turret, tank).unwrap();
        let local = world.local_pose(turret).unwrap();
        assert!(is_near((outer * local).transform(point), transformed(later, point.map(f64::from)), unit));
        world.set_local_pose(turret, inner).unwrap();
        assert!(is_near(world.body(turret).unwrap().pose().transform(point), expected, unit));
        world.set_pose(tank, later).unwrap();
        assert_eq!(world.local_pose(turret), Some(inner));
    }
}

#[test]
fn mirroring_reflects_all_that_is_attached_and_twice_gives_the_same_bits() {
    for seed in seeds(200) {
        let rng = &mut Rng(seed);
        let unit = rng.pick(&[1.0, 0.1, 1e-20]);
        let mut world = World::new();
        let mut ids = Vec::new();
        for _ in 0..5 {
            let pose = some_pose(rng, unit);
            let shape = Polygon::convex_hull([(); 5].map(|()| rng.pair(-9.0 * unit, 9.0 * unit))).unwrap();
            let id = world
                .insert(Body::moving(shape).at(pose.position()).rotated(pose.rotation()).one_way(rng.pair(-1.0, 1.0)))
                .unwrap();
            if !ids.is_empty() {
                world.attach(id, rng.pick(&ids)).unwrap();
            }
            ids.push(id);
        }
        if rng.chance(0.5) {
            world.set_pose(ids[0], some_pose(rng, unit)).unwrap();
        }
        let before = world.clone();
        world.mirror(ids[0]).unwrap();
        let root = before.body(ids[0]).unwrap().pose();
        let reflected = |point: Vec2| {
            let Vec2 { x, y } = root.inverse().transform(point);
            root.transform([-x, y])
        };
        for (old, new) in before.iter().zip(world.iter()) {
            let Shape::Polygon(polygon) = old.placed_shape() else { panic!("a polygon") };
            assert!(
                polygon.vertices().iter().all(|&vertex| reflected(vertex).distance(&new.placed_shape()) <= 1e-3 * unit)
            );
            let normal = root.inverse().rotation().rotate(old.one_way().unwrap());
            assert!((root.rotation().rotate([-normal.x, normal.y]) - new.one_way().unwrap()).length() < 1e-5);
        }
        world.mirror(ids[0]).unwrap();
        assert_eq!(format!("{world:?}"), format!("{before:?}"), "seed {seed}");
    }
}
