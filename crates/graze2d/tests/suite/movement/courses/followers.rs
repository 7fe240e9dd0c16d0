//! Attached bodies, and crowds.

use super::{Kind, Setting, Verdict, require, run_course, run_course_with_a_moving_level};
use crate::movement::{add, is_free};
use crate::random::Rng;
use graze2d::{Body, Circle, Collide, Mover, Pose, Rotation, Vec2, World};

/// The body walks over a hill with a hurtbox around it and a solid parcel on its head, which carries a flag.
fn with_luggage(_: &mut Rng, setting: &Setting) -> Verdict {
    let hill = setting.polygon([[40.0, 0.0], [100.0, 30.0], [160.0, 0.0]]);
    let mut world = setting.level(setting.tiles(-64.0, 256.0, 0.0).chain([hill]));
    let mut actor = setting.land(&mut world, [0.0, 0.0]);
    let top = setting.span().y;
    let hurtbox = add(&mut world, Body::moving(setting.rect([-9.0, -1.0], [9.0, top])).sensor());
    let ball = Circle::new([0.0, 0.0], 3.0 * setting.unit);
    let parcel = add(&mut world, Body::moving(ball).at(setting.point([0.0, top + 1.0])));
    let flag = add(&mut world, Body::fixed(ball).at(setting.point([0.0, top + 2.0])));
    for (child, parent) in [(hurtbox, actor.id), (flag, parcel), (parcel, actor.id)] {
        world.attach(child, parent).unwrap();
    }
    let id = actor.id;
    let places = |world: &World| [hurtbox, parcel, flag].map(|it| setting.feet(world, it) - setting.feet(world, id));
    let start = places(&world);
    for goal in [200.0, 0.0, 200.0] {
        actor.walk_to(&mut world, goal, &setting.walker())?;
        let now = places(&world);
        let has_kept = now.iter().zip(start).all(|(&now, then)| (now - then).length() <= 4.0 * setting.ulp());
        require!(has_kept, "the places went from {start:?} to {now:?}");
    }
    Ok(())
}

#[test]
fn children_keep_their_places_and_never_hinder_a_walk() {
    run_course(Kind::ALL, with_luggage);
}

/// Seen from above, the body stands on a raft that drifts and spins, and comes back. Then a rock scrapes it off.
fn on_a_raft(rng: &mut Rng, setting: &Setting) -> Verdict {
    let mut world = setting.level([setting.rect([300.0, -99.0], [316.0, 99.0])]);
    let deck = Body::fixed(Circle::new([0.0, 0.0], 60.0 * setting.unit)).at(setting.point([0.0, 0.0]));
    let raft = add(&mut world, if rng.chance(0.5) { deck.sensor() } else { deck });
    let id = setting.spawn(&mut world, rng.pair(-20.0, 20.0)).id;
    world.attach(id, raft).unwrap();
    let start = world.position(id).unwrap();
    let mut moved = Vec::new();
    let arm = start - setting.point([0.0, 0.0]);
    for frame in 1..=90u8 {
        let turn = Rotation::from_degrees(4.0 * f32::from(frame));
        let pose = Pose::new(setting.point([50.0 * turn.sin(), 50.0 - 50.0 * turn.cos()]), turn);
        world.move_platform_to(raft, pose, &Mover::slide(), &mut moved).unwrap();
        let off = setting.in_pixels(moved[0].1.position - pose.position() - turn.rotate(arm));
        require!(off.length() <= 4.0 * setting.ulp(), "frame {frame}: off by {off:?}");
    }
    require!(world.position(id) == Some(start), "it came back to {:?}, and not {start:?}", world.position(id));
    world.move_platform(raft, setting.vector([500.0, 0.0]), &Mover::slide(), &mut moved).unwrap();
    let gap = 300.0 - 0.5 * setting.span().x - setting.feet(&world, id).x;
    require!(moved[0].1.on_wall && is_free(&world, id) && gap.abs() <= 8.0 * setting.ulp(), "{gap} from the rock");
    Ok(())
}

#[test]
fn a_passenger_keeps_its_place_on_a_raft_until_a_rock_stops_it() {
    run_course_with_a_moving_level(Kind::ALL, on_a_raft);
}

/// Fourteen bodies are spawned on one spot or along a wall, in the corner of a room with thin walls.
fn in_a_heap(rng: &mut Rng, setting: &Setting) -> Verdict {
    let corners = [[0.0, 0.0], [600.0, 0.0], [600.0, 600.0], [0.0, 600.0], [0.0, 0.0]];
    let mut world = setting.level(corners.windows(2).map(|two| setting.segment(two[0], two[1])));
    let walls: Vec<_> = world.iter().map(|body| body.placed_shape()).collect();
    let spacing = rng.pick(&[0.0, 1.0]);
    let layer = rng.pick(&[1, 2]);
    let spawn = |index: u8| setting.spawn(&mut world, [20.0 + spacing * f32::from(index), 0.01]).id;
    let crowd: Vec<_> = (0..14).map(spawn).collect();
    crowd.iter().for_each(|&id| world.set_layers(id, layer).unwrap());
    let size = setting.span().x.max(setting.span().y);
    for call in 0..160 {
        let before: Vec<_> = crowd.iter().map(|&id| setting.feet(&world, id)).collect();
        world.separate(layer, 0.8, &Mover::slide()).unwrap();
        for (&id, before) in crowd.iter().zip(before) {
            let feet = setting.feet(&world, id);
            let shape = world.body(id).unwrap().placed_shape();
            let is_in_room = feet.x > 0.0 && feet.y > -0.1 && walls.iter().all(|wall| !shape.overlaps(wall));
            require!(is_in_room && (feet - before).length() <= size, "call {call}: from {before:?} to {feet:?}");
        }
    }
    let mut contacts = Vec::new();
    world.contacts(&mut contacts);
    let deepest = contacts.iter().map(|(_, contact)| contact.depth / setting.unit).fold(0.0, f32::max);
    let furthest =
        crowd.iter().map(|&id| setting.feet(&world, id)).fold(Vec2::ZERO, |a, b| Vec2::new(a.x.max(b.x), a.y.max(b.y)));
    require!(deepest <= 0.2 * size && furthest.y >= 0.5 * size, "{deepest} deep, and out to {furthest:?}");
    Ok(())
}

#[test]
fn a_heap_spreads_out_inside_its_walls() {
    run_course_with_a_moving_level(Kind::CONVEX, in_a_heap);
}
