//! Platforms that do not crush: they go as far as they can, and on when there is room.

use super::*;

/// Moves a door, and holds all bodies to being free. Returns where it is then, in pixels.
fn ease(stage: &mut Stage, door: BodyId, to: Pose, riders: Mover) -> Result<Vec2, String> {
    let mut moved = Vec::new();
    stage.tick();
    stage.world.move_platform_to(door, to, &riders.crushes(false), &mut moved).unwrap();
    trace!("{}: door to {to:?} gets to {:?}", stage.frame, stage.world.body(door).unwrap().pose());
    moved.iter().for_each(|(id, moved)| trace!("      follower {} {}", id.index(), brief(moved)));
    require!(moved.iter().all(|(_, moved)| !moved.crushed), "crushes");
    require!(stage.loose_bodies().into_iter().all(|id| stage.is_free(id, u32::MAX)), "leaves an overlap");
    Ok(stage.game.in_pixels(stage.position(door) - stage.game.point([0.0; 2])))
}

/// A door slides shut on a row of crates and a player, and comes to rest against them. Once they are gone it shuts.
fn a_sliding_door(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    stage.add_fixed(game.local_rect([-300.0, -20.0], [300.0, 0.0]), [0.0; 2], false);
    stage.add_fixed(game.local_rect([-20.0, 0.0], [0.0, 90.0]), [0.0; 2], false);
    let door = stage.add_fixed(game.local_rect([0.0, 0.0], [rng.pick(&[1.0, 40.0]), 90.0]), [120.0, 0.0], false);
    let sides: Vec<f32> = (0..1 + rng.below(3)).map(|_| rng.range(8.0, 20.0)).collect();
    let mut crates: Vec<_> =
        sides.iter().zip(0..).map(|(&side, at)| stage.add_crate(side, [15.0 + 30.0 * at as f32, 0.0])).collect();
    stage.settle(&mut crates)?;
    let riders = rng.pick(&[stage.mover(Gait::default()), Mover::slide()]);
    let (pace, mut x) = (rng.pick(&[1.3, 9.0, 200.0]), 120.0f32);
    for _ in 0..100 {
        x = ease(stage, door, game.pose([(x - pace).max(0.0), 0.0], 0.0), riders)?.x;
    }
    let row: f32 = sides.iter().sum();
    require!((x - row).abs() <= 4.0 * game.slack(), "rests at {x} against a row of {row}");
    crates.iter().for_each(|actor| stage.world.remove(actor.id).unwrap());
    let shut = game.pose([0.0; 2], 0.0);
    ease(stage, door, shut, riders)?;
    require!(stage.position(door) == shut.position(), "does not shut");
    Ok(())
}

/// A lift takes its rider up to a ceiling, waits there while he stands, and goes down again.
fn a_lift_under_a_ceiling(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let lift = stage.add_fixed(game.local_rect([-80.0, -6.0], [80.0, 0.0]), [0.0; 2], false);
    stage.add_fixed(game.local_rect([-200.0, 0.0], [200.0, rng.pick(&[0.5, 30.0])]), [0.0, 100.0], false);
    let mut rider = [stage.add_player([0.0; 2], Gait::default())];
    stage.settle(&mut rider)?;
    let (pace, mut y) = (rng.pick(&[1.7, 30.0, 150.0]), 0.0);
    for _ in 0..70 {
        y = ease(stage, lift, game.pose([0.0, y + pace], 0.0), stage.mover(Gait::default()))?.y;
        require!(stage.run(&mut rider[0], Keys::NONE)?.0.on_floor, "the rider loses the lift");
    }
    let height = stage.shape(rider[0].id).bounds().height() / game.unit;
    require!((y + height - 100.0).abs() <= 2.0 * game.slack(), "waits at {y} under a rider of {height}");
    y = ease(stage, lift, game.pose([0.0; 2], 0.0), stage.mover(Gait::default()))?.y;
    require!(y.abs() <= game.slack() && stage.feet(rider[0].id).y.abs() <= game.slack(), "does not come down together");
    Ok(())
}

/// A hinged door swings a ball into the corner of a room, and stops at the angle at which that just fits. It opens again freely.
fn a_hinged_door(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    stage.add_fixed(game.local_rect([-20.0, -20.0], [100.0, 0.0]), [0.0; 2], false);
    stage.add_fixed(game.local_rect([0.0, 0.0], [20.0, 100.0]), [62.0, 0.0], false);
    let door = stage.add_fixed(game.local_rect([0.0, 0.0], [60.0, 2.0]), [0.0; 2], false);
    let radius = rng.range(4.0, 9.0);
    let ball = Body::moving(Circle::new([0.0; 2], radius * game.unit)).layers(ACTORS);
    stage.add(ball.at(game.point([61.9 - radius, rng.range(radius + 0.1, 20.0)])));
    let (pace, mut degrees) = (rng.pick(&[1.0, 7.0, 80.0]), 80.0f32);
    stage.world.set_pose(door, game.pose([0.0; 2], degrees)).unwrap();
    for _ in 0..90 {
        ease(stage, door, game.pose([0.0; 2], (degrees - pace).max(0.0)), Mover::slide())?;
        let along = game.in_pixels(stage.world.body(door).unwrap().rotation().rotate(game.vector([1.0, 0.0])));
        degrees = along.y.atan2(along.x).to_degrees();
    }
    let wedged = 2.0 * radius.atan2(62.0 - radius).to_degrees();
    require!((degrees - wedged).abs() <= 0.01 + 4.0 * game.slack(), "rests at {degrees}°, and not at {wedged}°");
    let open = game.pose([0.0; 2], 80.0);
    ease(stage, door, open, Mover::slide())?;
    require!(stage.world.body(door).unwrap().pose() == open, "does not open");
    Ok(())
}

#[test]
fn a_door_stops_flush_and_can_leave_a_body_that_it_has_crushed() {
    let mut world = World::new();
    world.insert(Body::fixed(Rect::new(-20.0, -50.0, 20.0, 100.0))).unwrap();
    let door = world.insert(Body::fixed(Rect::new(0.0, -50.0, 40.0, 100.0)).at([100.0, 0.0])).unwrap();
    world.insert(Body::moving(Rect::new(0.0, 0.0, 16.0, 16.0)).at([30.0, 0.0])).unwrap();
    let mut slide = |by: f32, crushes: bool| {
        world.move_platform(door, [by, 0.0], &Mover::slide().crushes(crushes), &mut Vec::new()).unwrap();
        world.position(door).unwrap().x
    };
    assert_eq!(
        [slide(-99.0, false), slide(-6.0, true), slide(-1.0, false), slide(2.0, false)],
        [16.0, 10.0, 10.0, 12.0]
    );
}

courses! {
    a_sliding_door: 100,
    a_lift_under_a_ceiling: 100,
    a_hinged_door: 100,
}
