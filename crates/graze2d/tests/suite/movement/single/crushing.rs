//! Who is crushed, and who is not.

use super::*;

/// Swings a 48 x 4 door, hinged at the origin, in a world that holds only it and one body.
/// Returns the angles at which that body was reported crushed.
fn swing(shape: impl Into<Shape>, at: [f32; 2], angles: impl IntoIterator<Item = f32>) -> Vec<f32> {
    let mut world = World::new();
    let door = world.insert(Body::fixed(Rect::new(0.0, -2.0, 48.0, 4.0))).unwrap();
    let body = world.insert(Body::moving(shape).at(at)).unwrap();
    let (mut moved, mut crushed_at) = (Vec::new(), Vec::new());
    for degrees in angles {
        let pose = Pose::new([0.0, 0.0], Rotation::from_degrees(degrees));
        world.move_platform_to(door, pose, &Mover::slide(), &mut moved).unwrap();
        let [a, b] = [body, door].map(|id| world.body(id).unwrap().placed_shape());
        assert!(!a.overlaps(&b));
        if moved.iter().any(|(_, it)| it.crushed) {
            crushed_at.push(degrees);
        }
    }
    assert_ne!(world.position(body), Some(Vec2::from(at)), "the door never reached it");
    crushed_at
}

/// The door reaches sqrt(48² + 2²) = 48.04.
/// The circle is 54.92 from the hinge, so its near side is at 46.92: the tip brushes it by 1.1 px, and there is no wall.
#[test]
fn the_tip_of_a_door_does_not_crush_a_circle_in_the_open() {
    assert_eq!(swing(Circle::new([0.0, 0.0], 8.0), [54.0, 10.0], [10.0]), [0.0_f32; 0]);
}

/// The same at a gentle pace: 1° a frame.
#[test]
fn a_slow_door_does_not_crush_a_circle_in_the_open() {
    assert_eq!(swing(Circle::new([0.0, 0.0], 8.0), [0.0, 50.0], (1..=90).map(|it| it as f32)), [0.0_f32; 0]);
}

/// The box's corner (14, 46) is 48.08 from the hinge and its face y = 46 is in reach, so the tip nudges it. There is no wall.
#[test]
fn the_tip_of_a_door_does_not_crush_a_box_in_the_open() {
    let square = Rect::from_center([0.0, 0.0], [16.0, 16.0]);
    assert_eq!(swing(square, [6.0, 54.0], (1..=90).map(|it| it as f32)), [0.0_f32; 0]);
}

/// A player rides the end of a turning plank, with nothing else in the world.
#[test]
fn a_windmill_does_not_crush_its_rider() {
    let mut world = World::new();
    let plank = world.insert(Body::fixed(Rect::new(-64.0, -4.0, 128.0, 8.0))).unwrap();
    let player = world.insert(Body::moving(Rect::new(-6.0, 0.0, 12.0, 24.0)).at([-59.0, 4.0])).unwrap();
    let (walker, mut moved, mut fall, mut crushed) = (Mover::platformer([0.0, 1.0]), Vec::new(), 0.0, 0);
    for frame in 1..=100 {
        let pose = Pose::new([0.0, 0.0], Rotation::from_degrees(-2.0 * frame as f32));
        world.move_platform_to(plank, pose, &walker, &mut moved).unwrap();
        crushed += moved.iter().filter(|(_, it)| it.crushed).count();
        fall = world.move_body(player, [0.0, fall - 0.25], &walker).unwrap().velocity([0.0, fall - 0.25]).y;
    }
    assert_eq!(crushed, 0);
}

/// The seesaw of the recipes, but solid. The rider is lifted by 0.56 px, and that is all.
#[test]
fn a_capsule_on_the_end_of_a_seesaw_is_not_crushed() {
    let (mut world, [plank, _]) = scene([block(-64.0, -4.0, 128.0, 4.0), round_hero().at([64.0, 0.0])]);
    move_and_crush_nobody(&mut world, plank, turned(0.5), &platformer());
}

/// Two bodies in an empty world. The box is nudged by about 1 px.
#[test]
fn a_box_at_the_tip_of_a_door_is_not_crushed() {
    let (mut world, [door, _]) = scene([block(0.0, -2.0, 70.0, 4.0), hero().at([64.0, 2.0])]);
    move_and_crush_nobody(&mut world, door, turned(1.0), &Mover::slide());
}

/// No turn is needed. The wall holds the rider while the platform slides out from under it.
#[test]
fn a_capsule_that_a_wall_brushes_off_is_not_crushed() {
    let deck = block(-20.0, -8.0, 64.0, 8.0).at([24.75, 0.0]);
    let (mut world, [deck, ..]) = scene([deck, block(12.1, 0.0, 16.0, 64.0), round_hero().at([6.1000004, 0.0])]);
    move_and_crush_nobody(&mut world, deck, Pose::new([26.125, 0.0], Rotation::IDENTITY), &platformer());
}

/// ```text
///   |[c]
///   |[a][b] _.-'      All three go on up the ramp, under an open sky.
/// ```
#[test]
fn a_wall_pushes_three_crates_onto_a_ramp() {
    let ground = polygon(&[[-100.0, -16.0], [400.0, -16.0], [400.0, 8.0], [76.0, 8.0], [60.0, 0.0], [-100.0, 0.0]]);
    let [a, b, c] = [[0.0, 0.0], [16.0, 0.0], [0.0, 16.0]].map(|at| square(16.0, at));
    let (mut world, [_, wall, crates @ ..]) = scene([ground, block(-8.0, -16.0, 8.0, 200.0), a, b, c]);
    let mut rises = [0.0; 3];
    for _ in 0..20 {
        let to = Pose::new(world.position(wall).unwrap() + Vec2::new(2.3, 0.0), Rotation::IDENTITY);
        move_and_crush_nobody(&mut world, wall, to, &platformer());
        for (id, rise) in crates.into_iter().zip(&mut rises) {
            run(&mut world, id, 0.0, rise, &platformer());
        }
    }
}

/// y is down. Two crates lie against the rail of a deck that turns by 0.2°. Both give way along the empty deck.
#[test]
fn two_crates_at_the_rail_of_a_rocking_deck_are_not_crushed() {
    let pose = |position: [f32; 2], direction: [f32; 2]| Pose::new(position, Rotation::from_direction(direction));
    let from = pose([27.850124, -25.281681], [0.99376696, 0.111477375]);
    let part = |body: Body| body.at(from.position()).rotated(from.rotation());
    let load = |at: [f32; 2]| Body::moving(Rect::from_corners([0.0, -14.412661], [14.412661, 0.0])).at(at);
    let (mut world, [deck, rail, ..]) = scene([
        part(block(-100.0, 0.0, 200.0, 8.0)),
        part(block(100.0, -60.0, 8.0, 68.0)),
        load([98.58621, -17.34675]),
        load([112.99887, -15.780567]),
    ]);
    world.attach(rail, deck).unwrap();
    let to = pose([28.228266, -25.691559], [0.99414814, 0.10802562]);
    move_and_crush_nobody(&mut world, deck, to, &Mover::platformer([0.0, -1.0]));
}

/// The ceiling hangs from 30 to 38, and the lift rises until it touches it. The rider stays under the ceiling, `crushed`.
#[test]
fn a_lift_does_not_put_its_rider_through_the_ceiling() {
    let (mut world, [_, lift, rider]) =
        scene([block(-400.0, 30.0, 800.0, 8.0), block(-60.0, -90.0, 120.0, 90.0), hero()]);
    let mut rise = 0.0;
    for _ in 0..20 {
        world.move_platform(lift, [0.0, 1.5], &platformer(), &mut Vec::new()).unwrap();
        let moved = run(&mut world, rider, 0.0, &mut rise, &platformer());
        assert!(moved.position.y < 38.0, "it is at {:?}", moved.position);
    }
}

/// The press clips the box by 0.5 and comes down by 2, so there is room within its travel. Clipped by 3, there is none.
#[test]
fn a_body_that_a_press_only_clips_steps_aside() {
    for (edge, x, is_crushed) in [(-5.5, 0.5, false), (-3.0, 0.0, true)] {
        let (mut world, [_, press, _]) =
            scene([block(-99.0, -8.0, 200.0, 8.0), block(edge - 50.0, 25.0, 50.0, 50.0), hero()]);
        let mut moved = Vec::new();
        world.move_platform(press, [0.0, -2.0], &platformer(), &mut moved).unwrap();
        assert_eq!((moved[0].1.position, moved[0].1.crushed), (Vec2::new(x, 0.0), is_crushed));
    }
}

/// The lift has gone 28 px into its rider when the trapdoor above opens. The rider comes up, though the way down is shorter.
#[test]
fn a_crushed_body_comes_out_once_there_is_room_on_its_side() {
    let (mut world, [trapdoor, lift, rider]) =
        scene([block(-400.0, 24.0, 800.0, 8.0), block(-60.0, -30.0, 120.0, 30.0), hero()]);
    for _ in 0..14 {
        world.move_platform(lift, [0.0, 2.0], &platformer(), &mut Vec::new()).unwrap();
        assert!(run_for(&mut world, rider, 0.0, 1, &platformer()).crushed);
    }
    world.remove(trapdoor).unwrap();
    let moved = run_for(&mut world, rider, 0.0, 1, &platformer());
    assert_eq!((moved.position, moved.crushed), (Vec2::new(0.0, 28.0), false));
}

#[test]
fn a_lift_carries_a_heap_of_overlapping_bodies_and_crushes_none() {
    let (mut world, [lift, bystander]) = scene([block(-99.0, -8.0, 200.0, 8.0), square(8.0, [0.0, 25.0])]);
    let heap = world.insert_all((0..40u8).map(|index| hero().at([0.25 * f32::from(index), 0.0]))).unwrap();
    move_and_crush_nobody(&mut world, lift, Pose::new([1.0, 3.0], Rotation::IDENTITY), &platformer());
    assert!(
        heap.iter()
            .zip(0u8..)
            .all(|(&id, index)| world.position(id) == Some(Vec2::new(0.25 * f32::from(index) + 1.0, 3.0)))
    );
    assert!(is_free(&world, bystander) && world.position(bystander).unwrap().y >= 27.0);
}

#[test]
fn a_ball_keeps_its_place_on_the_round_knob_of_a_rocking_beam() {
    let beam =
        Compound::new([Shape::from(Rect::new(-80.0, -4.0, 160.0, 8.0)), Circle::new([0.0, 0.0], 24.0).into()]).unwrap();
    let ball = Body::moving(Circle::new([0.0, 0.0], 6.0)).at([200.0, 130.0]);
    let (mut world, [beam, ball]) = scene([Body::fixed(beam).at([200.0, 100.0]), ball]);
    for degrees in (1..=12u8).chain((0..12).rev()) {
        let turn = Rotation::from_degrees(-1.5 * f32::from(degrees));
        move_and_crush_nobody(&mut world, beam, Pose::new([200.0, 100.0], turn), &platformer());
        assert_near(world.position(ball).unwrap() - Vec2::new(200.0, 100.0), turn.rotate([0.0, 30.0]).into(), 0.001);
    }
}

/// No edge of these bodies crosses one of the L that they start in. They only touch it, from the inside.
#[test]
fn a_body_that_is_flush_inside_a_concave_solid_is_pushed_out() {
    let l = Polygon::new([[0.0, 0.0], [64.0, 0.0], [64.0, 16.0], [32.0, 16.0], [32.0, 64.0], [0.0, 64.0]]).unwrap();
    let half_buried = Compound::new([Rect::new(-8.0, 4.0, 8.0, 8.0), Rect::new(4.0, 4.0, 8.0, 8.0)]).unwrap();
    let shapes: [Shape; 5] = [
        Rect::new(0.0, 20.0, 8.0, 8.0).into(),
        Circle::new([4.0, 24.0], 4.0).into(),
        half_buried.into(),
        l.clone().into(),
        l.scaled([0.25, 0.25]).unwrap(),
    ];
    for shape in shapes {
        for [solid, body] in [[l.clone().into(), shape.clone()], [shape.clone(), l.clone().into()]] {
            let (mut world, [_, id]) = scene([Body::moving(solid), Body::moving(body.clone())]);
            let moved = world.move_body(id, [0.0, 0.0], &Mover::slide()).unwrap();
            assert!(is_free(&world, id) && !moved.crushed, "{body:?} with {shape:?} is at {:?}", moved.position);
        }
    }
}
