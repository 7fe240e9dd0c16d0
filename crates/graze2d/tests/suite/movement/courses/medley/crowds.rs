//! Crowds and doors.

use super::*;

/// Seen from above, a horde presses through a door in a thin wall. All get through, and none by another way.
fn doorway(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    // At a door for one or two, a crowd may form an arch, as real ones do.
    let half = 0.5 * game.size.y * rng.range(3.0, 4.0);
    let thickness = rng.pick(&[0.25, 16.0]);
    let jambs = [1.0, -1.0]
        .map(|side| stage.add_fixed(game.local_rect([0.0, side * half], [thickness, side * 2000.0]), [0.0; 2], false));
    let horde: Vec<_> = (0..30)
        .map(|_| stage.add_player([rng.range(-90.0, -20.0), rng.range(-70.0, 50.0)], Gait::default()).id)
        .collect();
    let (mover, stride) = (Mover::slide().mask(WALLS), game.speed / game.hertz);
    let center = |stage: &Stage, id| stage.feet(id) + Vec2::new(0.0, 0.5 * game.size.y);
    for _ in 0..game.frames(1500.0 / game.speed) {
        stage.tick();
        for &id in &horde {
            let here = center(stage, id);
            let goal = Vec2::new(here.x.max(-10.0) + 20.0, if here.x < 40.0 { 0.0 } else { here.y });
            stage.go(id, (goal - here).normalize_or_zero() * stride, &mover, WALLS, stride)?;
        }
        let before: Vec<_> = horde.iter().map(|&id| center(stage, id)).collect();
        stage.world.separate(ACTORS, 0.8, &mover).unwrap();
        for (&id, from) in horde.iter().zip(before) {
            let to = center(stage, id);
            require!(stage.is_free(id, WALLS), "separated into a wall: from {from:?} to {to:?}");
            require!(
                (from.x < 0.0) == (to.x < 0.0) || from.y.abs().min(to.y.abs()) < half + 8.0,
                "tunnels: from {from:?} to {to:?}"
            );
        }
        if horde.iter().all(|&id| center(stage, id).x > thickness) {
            return Ok(());
        }
    }
    // Boxes can interlock from one side of the door to the other, and each is then held by its neighbours.
    let touches = |a: BodyId, b: BodyId| stage.shape(a).distance(&stage.shape(b)) <= stride * game.unit;
    let mut arch = vec![jambs[0]];
    while let Some(&next) = horde.iter().find(|id| !arch.contains(id) && arch.iter().any(|&other| touches(other, **id)))
    {
        arch.push(next);
    }
    let left = horde.iter().filter(|&&id| center(stage, id).x <= thickness).count();
    require!(arch.iter().any(|&id| touches(id, jambs[1])), "jammed: {left} are left at a door of {}", 2.0 * half);
    Ok(())
}

/// Platformers that overlap are kept apart by `separate` on a one-way lift. It takes none of them off the floor.
fn mob_on_a_lift(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let lift = stage.add_fixed(game.local_rect([-900.0, -4.0], [900.0, 0.0]), [0.0; 2], rng.chance(0.5));
    let gait = Gait { ignores: ACTORS, ..Gait::default() };
    let mut mob: Vec<_> = (0..8).map(|_| stage.add_player([rng.range(-60.0, 60.0), 0.0], gait)).collect();
    stage.settle(&mut mob)?;
    let (x, y) = (Swing::perhaps(rng, 50.0), Swing::perhaps(rng, 50.0));
    for _ in 0..game.frames(2.0) {
        let time = stage.tick();
        stage.carry(lift, [x.at(time), y.at(time)], 0.0, gait)?;
        for actor in &mut mob {
            let run = (x.at(time) - stage.feet(actor.id).x).signum();
            stage.run(actor, Keys { run, ..Keys::NONE })?;
        }
        stage.world.separate(ACTORS, 0.8, &stage.mover(gait)).unwrap();
        for actor in &mob {
            let height = stage.feet(actor.id).y - y.at(time);
            require!(height.abs() <= 4.0 * game.slack(), "separated off the floor: by {height}");
        }
    }
    Ok(())
}

/// Seen from above, a revolving door in an open hall sweeps up wanderers. There is always room outwards.
fn revolving_door(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let wings = [game.local_rect([-70.0, -2.0], [70.0, 2.0]), game.local_rect([-2.0, -70.0], [2.0, 70.0])];
    let door =
        stage.add_fixed(Compound::new(wings.into_iter().take(1 + rng.below(2))).unwrap().into(), [0.0; 2], false);
    let spots = [[30.0, 20.0], [-30.0, 20.0], [55.0, 20.0], [30.0, -50.0]];
    let people: Vec<_> =
        spots.into_iter().take(1 + rng.below(4)).map(|at| stage.add_player(at, Gait::default()).id).collect();
    let (turning, stride) = (rng.range(30.0, 180.0), game.speed / game.hertz);
    let mut goal = Vec2::ZERO;
    for frame in 0..game.frames(4.0) {
        let time = stage.tick();
        stage.drive(door, game.pose([0.0; 2], turning * time), &Mover::slide(), u32::MAX, 0.0)?;
        if frame % game.frames(1.0) == 0 {
            goal = Vec2::new(rng.range(-50.0, 50.0), rng.range(-50.0, 50.0));
        }
        for &id in &people {
            stage.go(id, (goal - stage.feet(id)).normalize_or_zero() * stride, &Mover::slide(), u32::MAX, stride)?;
        }
    }
    Ok(())
}

courses! {
    doorway: 20,
    mob_on_a_lift: 40,
    revolving_door: 60,
}
