//! Lifts, belts and their riders.

use super::*;

/// A piston or a one-way lift goes up and down through a floor, and waits flush with it. A walker gets on and off.
fn lift_through_a_floor(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    stage.add_tiles(&hall(if rng.chance(0.5) { 4..8 } else { 0..0 }));
    let is_one_way = rng.chance(0.5);
    let has_shaft = stage.world.at_point(game.point([96.0, 40.0]), Filter::ALL).next().is_none();
    // Below a one-way lift, a shaft would be a trap.
    let is_one_way = is_one_way && !has_shaft;
    let lift = stage.add_fixed(
        game.local_rect([0.0, if is_one_way { -4.0 } else { -100.0 }], [64.0, 0.0]),
        [64.0, 64.0],
        is_one_way,
    );
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), ..Gait::default() };
    let mut player = [stage.add_player([game.length(rng, 40.0, 150.0), 64.0], gait)];
    stage.settle(&mut player)?;
    let [player] = &mut player;
    let (swing, mut keys) = (Swing::random(rng, 40.0), Keys::NONE);
    for _ in 0..game.frames(6.0) {
        let raw = swing.at(stage.tick());
        let height = raw - raw.clamp(-8.0, 8.0);
        let before = stage.feet(player.id);
        let was_on_top = player.on_floor
            && before.y >= stage.game.in_pixels(stage.position(lift) - game.point([0.0; 2])).y - game.slack();
        stage.carry(lift, [64.0, 64.0 + height], 0.0, gait)?;
        let feet = stage.feet(player.id);
        if was_on_top && (65.0..127.0).contains(&feet.x) && (!has_shaft || (feet.x - 96.0).abs() < 24.0) {
            let top = 64.0 + if has_shaft { height } else { height.max(0.0) };
            require!(
                (feet - Vec2::new(before.x, top)).length() <= game.slack(),
                "not carried: from {before:?} to {feet:?}, for {top}"
            );
        }
        keys = keys.next(rng, &game, 0.2, 0.0);
        let is_level_walk = player.on_floor && height == 0.0 && (feet.y - 64.0).abs() <= game.slack() && !keys.jump;
        let (moved, way) = stage.run(player, keys)?;
        if is_level_walk && (32.0..160.0).contains(&feet.x) {
            let is_smooth =
                moved.on_floor && !moved.on_wall && (way.x - keys.run * game.speed / game.hertz).abs() <= game.slack();
            require!(is_smooth, "catches on a flush lift: at {feet:?} {}", brief(&moved));
        }
        require!(stage.feet(player.id).y >= 64.0 + height.min(0.0) - game.slack(), "falls through: at {feet:?}");
    }
    Ok(())
}

/// A belt slides along in the floor, across a pit that it always covers. A walker with a crate notices no joint.
fn slider_in_a_floor(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    stage.add_tiles(&hall(5..7));
    let belt = stage.add_fixed(game.local_rect([-48.0, -8.0], [48.0, 0.0]), [96.0, 64.0], rng.chance(0.3));
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), pushes: CRATES, ..Gait::default() };
    let mut actors =
        [stage.add_player([60.0, 64.0], gait), stage.add_crate(game.length(rng, 12.0, 16.0), [100.0, 64.0])];
    stage.settle(&mut actors)?;
    let (swing, mut keys) = (Swing::random(rng, 30.0), Keys::RIGHT);
    for _ in 0..game.frames(5.0) {
        let time = stage.tick();
        stage.carry(belt, [96.0 + swing.at(time), 64.0], 0.0, gait)?;
        keys = keys.next(rng, &game, 0.0, 0.0);
        let (moved, _) = stage.run(&mut actors[0], keys)?;
        stage.run(&mut actors[1], Keys::NONE)?;
        let [player, load] = actors.map(|actor| stage.feet(actor.id));
        let is_in_the_open = [player, load].iter().all(|feet| (26.0..166.0).contains(&feet.x));
        require!(actors.iter().all(|actor| actor.on_floor), "on_floor flickers: at {player:?} and {load:?}");
        require!(
            (player.y - 64.0).abs().max((load.y - 64.0).abs()) <= game.slack(),
            "leaves the level: {player:?}, {load:?}"
        );
        require!(!moved.on_wall || !is_in_the_open, "catches on a joint: at {player:?} and {load:?} {}", brief(&moved));
    }
    Ok(())
}

/// A one-way cloud drifts through hills. It sets riders down on slopes and picks them up, and can crush nobody.
fn lift_through_hills(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let mut tiles = Tiles::hills(rng, 8, true);
    tiles.0.iter_mut().flatten().filter(|tile| **tile == PLANK).for_each(|tile| *tile = FULL);
    stage.add_tiles(&tiles);
    let middle = [170.0, 118.0];
    let cloud = stage.add_fixed(game.local_rect([-40.0, -4.0], [40.0, 0.0]), middle, true);
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), ..Gait::default() };
    let mut actors =
        [stage.add_player([150.0, 118.0], gait), stage.add_crate(game.length(rng, 10.0, 16.0), [190.0, 118.0])];
    stage.settle(&mut actors)?;
    let (x, y) = (Swing::perhaps(rng, 80.0), Swing { reach: -rng.range(60.0, 90.0), period: rng.range(2.0, 4.0) });
    for _ in 0..game.frames(6.0) {
        let time = stage.tick();
        let top = middle[1] + y.at(time);
        let old_top = game.in_pixels(stage.position(cloud) - game.point([0.0; 2])).y;
        let before = actors.map(|actor| stage.feet(actor.id));
        stage.carry(cloud, [middle[0] + x.at(time), top], 0.0, gait)?;
        for (actor, before) in actors.iter_mut().zip(before) {
            stage.run(actor, Keys::NONE)?;
            let feet = stage.feet(actor.id);
            let was_over = before.y >= old_top - game.slack() && (feet.x - middle[0] - x.at(time)).abs() < 30.0;
            require!(
                !was_over || feet.y >= top - game.slack(),
                "falls through: from {before:?} to {feet:?}, under {top}"
            );
        }
    }
    Ok(())
}

/// Two lifts side by side in a shaft go up and down, each on its own. A walker shoves a crate from one to the other.
fn two_lifts(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    for x in [-64.0, 48.0] {
        stage.add_fixed(game.local_rect([0.0, -400.0], [16.0, 400.0]), [x, 0.0], false);
    }
    let lifts = [-48.0, 0.0].map(|x| {
        let lift = stage.add_fixed(game.local_rect([0.0, -200.0], [48.0, 0.0]), [x, 0.0], false);
        (lift, x, Swing::random(rng, 20.0))
    });
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), pushes: CRATES, ..Gait::default() };
    let mut actors = [stage.add_player([-30.0, 0.0], gait), stage.add_crate(game.length(rng, 10.0, 16.0), [0.0; 2])];
    stage.settle(&mut actors)?;
    let mut keys = Keys::NONE;
    for _ in 0..game.frames(6.0) {
        let time = stage.tick();
        lifts.iter().try_for_each(|&(lift, x, swing)| stage.carry(lift, [x, swing.at(time)], 0.0, gait).map(drop))?;
        keys = keys.next(rng, &game, 0.5, 0.0);
        for (actor, keys) in actors.iter_mut().zip([keys, Keys::NONE]) {
            stage.run(actor, keys)?;
            actor.hovering = 0;
        }
    }
    Ok(())
}

/// A platform with a row of riders goes on through a wall, a bank or a boulder, which scrapes them off or takes them.
fn brushed_off(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    stage.add_fixed(game.local_rect([-400.0, -216.0], [600.0, -200.0]), [0.0; 2], false);
    let clearance = rng.pick(&[-40.0, 0.0, 2.0, 6.0]);
    let obstacle = match rng.below(4) {
        0 => game.local_rect([0.0, clearance], [16.0, 100.0]),
        1 => Segment::new(game.vector([0.0, clearance]), game.vector([0.0, 100.0])).into(),
        2 => game.local_polygon(&[[0.0, -20.0], [200.0, -20.0], [200.0, rng.pick(&[40.0, 150.0, 400.0])]]),
        _ => Circle::new(game.vector([30.0, -10.0]), 30.0 * game.unit).into(),
    };
    stage.add_fixed(obstacle, [100.0, 0.0], false);
    let platform = stage.add_fixed(game.local_rect([-60.0, -8.0], [60.0, 0.0]), [0.0; 2], rng.chance(0.3));
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), ..Gait::default() };
    let side = game.length(rng, 10.0, 16.0);
    let mut actors = vec![stage.add_player([rng.pick(&[-40.0, 40.0]), 0.0], gait)];
    actors.extend(
        [[0.0, 0.0], [20.0, 0.0], [0.0, 20.0]].into_iter().take(rng.below(4)).map(|at| stage.add_crate(side, at)),
    );
    stage.settle(&mut actors)?;
    let velocity = Vec2::new(game.speed, rng.pick(&[0.0, 0.0, -0.05]) * game.speed);
    for _ in 0..game.frames(300.0 / game.speed) {
        let time = stage.tick();
        stage.carry(platform, velocity * time, 0.0, gait)?;
        actors.iter_mut().try_for_each(|actor| stage.run(actor, Keys::NONE).map(drop))?;
    }
    Ok(())
}

/// Three characters start on each other's heads on a lift, and run and jump at random between its rails.
fn piggyback(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let parts = [([-40.0, -8.0], [40.0, 0.0]), ([-48.0, -8.0], [-40.0, 300.0]), ([40.0, -8.0], [48.0, 300.0])];
    let lift = stage.add_fixed(
        Compound::new(parts.map(|(low, high)| game.local_rect(low, high))).unwrap().into(),
        [0.0; 2],
        false,
    );
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), pushes: rng.pick(&[0, ACTORS]), ..Gait::default() };
    let mut actors = [0.0, 32.0, 64.0].map(|y| stage.add_player([0.0, y], gait));
    actors.rotate_left(rng.below(3));
    stage.settle(&mut actors)?;
    let (x, y, mut keys) = (Swing::perhaps(rng, 50.0), Swing::perhaps(rng, 50.0), [Keys::NONE; 3]);
    for _ in 0..game.frames(4.0) {
        let time = stage.tick();
        stage.carry(lift, [x.at(time), y.at(time)], 0.0, gait)?;
        for (actor, keys) in actors.iter_mut().zip(&mut keys) {
            *keys = keys.next(rng, &game, 0.7, 0.0);
            stage.run(actor, *keys)?;
            // Leaning on somebody who moves is no hovering.
            actor.hovering = 0;
            let place = stage.feet(actor.id) - Vec2::new(x.at(time), y.at(time));
            require!(place.x.abs() < 40.0 && place.y > -1.0, "falls through: at {place:?}");
        }
    }
    Ok(())
}

/// A porter with a hurtbox, and a solid crate attached over its head, crosses hills and a cloud. Both keep their places.
fn porter(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let tiles = Tiles::hills(rng, 8, true);
    stage.add_tiles(&tiles);
    let cloud = stage.add_fixed(game.local_rect([-40.0, -4.0], [40.0, 0.0]), [90.0, 60.0], true);
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), ..Gait::default() };
    let mut player = stage.add_player([70.0, 64.0], gait);
    let load = stage.add_crate(8.0, [70.0, 64.0 + game.size.y - rng.pick(&[0.0, 3.0])]).id;
    let hurtbox = stage.add(Body::moving(game.character()).at(stage.position(player.id)).sensor());
    [load, hurtbox].into_iter().for_each(|child| stage.world.attach(child, player.id).unwrap());
    let seat = stage.feet(load) - stage.feet(player.id);
    let (x, y, mut keys) = (Swing::perhaps(rng, 25.0), Swing::random(rng, 30.0), Keys::NONE);
    for _ in 0..game.frames(5.0) {
        let time = stage.tick();
        stage.carry(cloud, [90.0 + x.at(time), 60.0 + y.at(time)], 0.0, gait)?;
        keys = keys.next(rng, &game, 0.5, 0.5);
        stage.run(&mut player, keys)?;
        // Down among the planks, the load may meet a solid.
        if stage.feet(player.id).y < 60.0 {
            break;
        }
        let slip = stage.feet(load) - stage.feet(player.id) - seat;
        require!(slip.length() <= 4.0 * game.slack(), "the load slips: by {slip:?} at {:?}", stage.feet(player.id));
        require!((stage.feet(hurtbox) - stage.feet(player.id)).length() <= game.slack(), "the hurtbox slips");
    }
    Ok(())
}

/// A wide lift takes riders up past a steep overhang, which eases them aside.
fn lift_past_an_overhang(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let reach = rng.pick(&[20.0, 40.0, 60.0]);
    stage.add_fixed(
        game.local_polygon(&[[0.0, 0.0], [0.0, -80.0], [9.0, -80.0], [9.0, 60.0], [-reach, 60.0]]),
        [10.0, 60.0],
        false,
    );
    let lift = stage.add_fixed(game.local_rect([-200.0, -8.0], [20.0, 0.0]), [0.0; 2], rng.chance(0.3));
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), ..Gait::default() };
    let mut actors = vec![stage.add_player([0.0; 2], gait)];
    let side = game.length(rng, 10.0, 16.0);
    actors.extend([-20.0, -40.0].into_iter().take(rng.below(3)).map(|x| stage.add_crate(side, [x, 0.0])));
    stage.settle(&mut actors)?;
    let drift = rng.pick(&[0.0, 0.2]);
    for _ in 0..game.frames(130.0 / game.speed) {
        let height = game.speed * stage.tick();
        stage
            .carry(lift, [drift * height, height], 0.0, gait)
            .map_err(|it| format!("{it}, of {} bodies", actors.len()))?;
        for actor in &mut actors {
            stage.run(actor, Keys::NONE)?;
            require!(stage.feet(actor.id).y >= height - game.slack(), "falls through: at {:?}", stage.feet(actor.id));
        }
    }
    Ok(())
}

courses! {
    lift_through_a_floor: 100,
    slider_in_a_floor: 100,
    lift_through_hills: 100,
    two_lifts: 100,
    brushed_off: 100,
    piggyback: 100,
    porter: 100,
    lift_past_an_overhang: 100,
}
