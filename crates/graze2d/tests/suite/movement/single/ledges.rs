//! One-way floors, and what a closure hears.

use super::*;

/// The overhang slides the rider aside, along a lift that is wide enough. It rides all the way.
#[test]
fn a_rider_that_an_overhang_eases_aside_stays_on_a_one_way_lift() {
    let overhang = polygon(&[[10.0, 30.0], [10.0, 90.0], [-50.0, 90.0]]);
    let lift = block(-200.0, -4.0, 220.0, 4.0).one_way([0.0, 1.0]);
    let (mut world, [_, lift, rider]) = scene([overhang, lift, round_hero()]);
    let mut rise = 0.0;
    for _ in 0..60 {
        world.move_platform(lift, [0.0, 1.1], &platformer(), &mut Vec::new()).unwrap();
        run(&mut world, rider, 0.0, &mut rise, &platformer());
    }
    let [lift, rider] = [lift, rider].map(|id| world.position(id).unwrap().y);
    assert!((rider - lift).abs() < 0.001, "the lift is at {lift}, and its rider at {rider}");
}

/// Two crates are shoved against the rail of a one-way deck, which then turns by 0.25°. Both still stand on it.
#[test]
fn a_crate_that_another_nudges_stays_on_a_rocking_one_way_deck() {
    let pose = |degrees: f32| Pose::new([-40.0, 0.0], Rotation::from_degrees(degrees));
    let part = |body: Body| body.at(pose(-1.0).position()).rotated(pose(-1.0).rotation());
    let (mut world, [deck, rail, outer, inner]) = scene([
        part(block(-100.0, -8.0, 200.0, 8.0)).one_way([0.0, 1.0]),
        part(block(100.0, -8.0, 8.0, 68.0)),
        square(16.0, [20.0, 20.0]),
        square(16.0, [0.0, 20.0]),
    ]);
    world.attach(rail, deck).unwrap();
    for id in [outer, inner] {
        world.move_body(id, [0.0, -50.0], &platformer()).unwrap();
    }
    world.move_body(inner, [100.0, 0.0], &platformer().pushes(1)).unwrap();
    move_and_crush_nobody(&mut world, deck, pose(-0.75), &platformer());
    for id in [outer, inner] {
        let fall = world.move_body(id, [0.0, -20.0], &platformer()).unwrap();
        assert!(fall.on_floor, "{id:?} fell through the deck, to {:?}", fall.position);
    }
}

/// The load drops with its porter, to -100 + 24.
#[test]
fn a_carried_load_drops_through_with_its_porter() {
    let plank = block(-100.0, -4.0, 200.0, 4.0).one_way([0.0, 1.0]);
    let (mut world, [_, _, porter, load]) =
        scene([plank, block(-100.0, -116.0, 200.0, 16.0), hero(), square(8.0, [-4.0, 24.0])]);
    world.attach(load, porter).unwrap();
    let mut rise = 0.0;
    for frame in 0..60 {
        run(&mut world, porter, 0.0, &mut rise, &platformer().drop_through(frame == 0));
    }
    assert_eq!([porter, load].map(|id| world.position(id).unwrap().y), [-100.0, -76.0]);
}

/// It gets to 30 × 2 = 60.
#[test]
fn a_body_that_the_closure_ignores_does_not_block_a_step() {
    let (mut world, [.., ghost, player]) =
        scene([block(-100.0, -16.0, 900.0, 16.0), block(20.0, 0.0, 100.0, 4.0), hero().at([26.0, 4.0]), hero()]);
    for _ in 0..30 {
        let respond = |body: BodyRef, _| if body.id() == ghost { Response::Ignore } else { Response::Slide };
        world.move_body_with(player, [2.0, -0.25], &platformer().step_height(4.0), respond).unwrap();
    }
    assert!((world.position(player).unwrap().x - 60.0).abs() < 0.01, "it is at {:?}", world.position(player));
}

#[test]
fn a_drop_from_a_ramp_ends_on_the_bridge_that_it_stands_on() {
    let ramps =
        [Body::fixed(Segment::new([0.0, 0.0], [128.0, 64.0])), polygon(&[[0.0, 0.0], [128.0, 0.0], [128.0, 64.0]])];
    for (ramp, hero) in ramps.iter().flat_map(|ramp| heroes().map(|hero| (ramp.clone(), hero))) {
        let bridge = block(-100.0, -4.0, 400.0, 4.0).one_way(UP);
        let (mut world, [.., player]) = scene([ramp.one_way(UP), bridge, hero.at([96.0, 54.0])]);
        assert!(run_for(&mut world, player, 0.0, 20, &platformer()).on_floor);
        run_for(&mut world, player, 0.0, 1, &platformer().drop_through(true));
        assert_eq!(run_for(&mut world, player, 0.0, 100, &platformer()).position, Vec2::new(96.0, 0.0));
    }
}

/// The spikes ask for a bounce and the kerb for a slide, and the firmer response goes.
#[test]
fn the_closure_hears_of_both_halves_of_a_wall() {
    for spikes_at in [1, 2] {
        let mut bodies =
            [block(-50.0, -8.0, 100.0, 8.0), block(30.0, 0.0, 10.0, 4.0), block(30.0, 0.0, 10.0, 4.0), hero()];
        bodies[spikes_at] = block(30.0, 4.0, 10.0, 36.0);
        let (mut world, ids) = scene(bodies);
        let mut heard = Vec::new();
        let moved = world.move_body_with(ids[3], [30.0, 0.0], &platformer(), |body, _| {
            heard.push(body.id());
            if body.id() == ids[spikes_at] { Response::Bounce } else { Response::Slide }
        });
        heard.sort();
        assert_eq!((&heard[..], moved.unwrap().position), (&ids[..3], Vec2::new(18.0, 0.0)));
    }
}
