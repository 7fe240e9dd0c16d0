//! Crates on hills, decks and pixels, and seen from above.

use super::*;

/// Pushes one to three crates over slopes and planks, at full pace and on the ground, until the far wall stops them.
fn crates_over_hills(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let has_steep_slopes = rng.chance(0.5);
    let tiles = Tiles::hills(rng, 8, has_steep_slopes);
    stage.add_tiles(&tiles);
    // On a slope, a larger crate would let a ball under it.
    let side = if game.kind == Kind::Box { game.length(rng, 10.0, 16.0) } else { 0.75 * game.size.x };
    let mut actors =
        vec![stage.add_player([30.0, 64.0], Gait { step: rng.pick(&[0.0, 3.0]), pushes: CRATES, ..Gait::default() })];
    actors.extend((0..1 + rng.below(3)).map(|index| stage.add_crate(side, [55.0 + 20.0 * index as f32, 64.0])));
    stage.settle(&mut actors)?;
    let goal = tiles.size().x - 16.0 - side * (actors.len() - 1) as f32 - 0.5 * game.size.x;
    let (mut slow_frames, mut flight) = (0, 0.0f32);
    while stage.feet(actors[0].id).x < goal - 1.0 {
        stage.tick();
        let (_, way) = stage.run(&mut actors[0], Keys::RIGHT)?;
        actors[1..].iter_mut().try_for_each(|it| stage.run(it, Keys::NONE).map(drop))?;
        let gap = |actor: &Actor| {
            stage.world.cast(&stage.shape(actor.id), game.vector([0.0, -64.0]), Filter::ALL.without(actor.id))
        };
        let highest =
            actors[1..].iter().filter(|it| !it.on_floor).filter_map(gap).fold(0.0, |most, (_, hit)| hit.time.max(most));
        flight = flight.max(64.0 * highest);
        actors.iter().try_for_each(|actor| stage.require_above_ground(actor.id, actor.id))?;
        slow_frames = if way.x < 0.1 * game.speed / game.hertz { slow_frames + 1 } else { 0 };
        require!(
            slow_frames < 10,
            "stuck: at {:?} with {} crates of {side}",
            stage.feet(actors[0].id),
            actors.len() - 1
        );
    }
    require!(flight < 8.0, "a crate takes off downhill: to {flight} px above the ground");
    stage.hold(&mut actors[0], Keys::RIGHT)
}

/// Pushes crates to and fro on a deck with rails, which moves and may rock. Nobody leaves the deck, or is held up.
fn crates_on_a_ferry(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let parts = [([-100.0, -8.0], [100.0, 0.0]), ([-108.0, -8.0], [-100.0, 60.0]), ([100.0, -8.0], [108.0, 60.0])];
    let parts = parts.map(|(low, high)| game.local_rect(low, high));
    let ferry = if game.is_grid() {
        stage.add_fixed(Compound::new(parts).unwrap().into(), [0.0; 2], false)
    } else {
        let [deck, rails @ ..] = parts.map(|part| stage.add_fixed(part, [0.0; 2], false));
        stage.world.set_one_way(deck, rng.chance(0.5).then_some(game.up())).unwrap();
        rails.into_iter().for_each(|rail| stage.world.attach(rail, deck).unwrap());
        deck
    };
    let gait = Gait { pushes: CRATES, ..Gait::default() };
    let side = game.length(rng, 12.0, 16.0);
    let mut actors = vec![stage.add_player([0.0; 2], gait)];
    actors.extend([-40.0, 30.0, 60.0].map(|x| stage.add_crate(side, [x, 0.0])));
    stage.settle(&mut actors)?;
    let (x, y, tilt) = (Swing::random(rng, 60.0), Swing::perhaps(rng, 40.0), Swing::perhaps(rng, 8.0));
    let mut keys = Keys::RIGHT;
    for _ in 0..game.frames(4.0) {
        let time = stage.tick();
        keys = keys.next(rng, &game, 0.0, 0.0);
        stage.carry(ferry, [x.at(time), y.at(time)], tilt.at(time), gait)?;
        for (index, actor) in actors.iter_mut().enumerate() {
            let (_, way) = stage.run(actor, if index == 0 { keys } else { Keys::NONE })?;
            let offset = Vec2::new(x.at(time), y.at(time));
            let place = Rotation::from_degrees(-tilt.at(time)).rotate(stage.feet(actor.id) - offset);
            require!(place.y > -0.5, "falls through: actor {index} at {place:?}, tilt {}", tilt.reach);
            // Crates that are pushed downhill are the matter of `crates_over_hills`.
            require!(index > 0 || actor.on_floor, "on_floor flickers: by {way:?}, tilt {}", tilt.reach);
        }
    }
    Ok(())
}

/// Shoves crates from a ledge across a seesaw, under an open sky.
fn crates_onto_a_seesaw(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let column =
        |x: usize| (0..8).map(|y| u16::from(x == 0 || x == 23 || y == 0 || (y < 4 && !(8..16).contains(&x)))).collect();
    stage.add_tiles(&Tiles((0..24).map(column).collect()));
    let plank = stage.add_fixed(game.local_rect([-64.0, -16.0], [64.0, 0.0]), [192.0, 64.0], false);
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), pushes: CRATES, ..Gait::default() };
    let side = game.length(rng, 12.0, 16.0);
    let mut actors = vec![stage.add_player([60.0, 64.0], gait)];
    actors.extend((0..1 + rng.below(2)).map(|index| stage.add_crate(side, [85.0 + 20.0 * index as f32, 64.0])));
    stage.settle(&mut actors)?;
    let tilt = Swing::random(rng, 8.0);
    for _ in 0..game.frames(5.0) {
        let time = stage.tick();
        stage.carry(plank, [192.0, 64.0], tilt.at(time), gait)?;
        for (index, actor) in actors.iter_mut().enumerate() {
            stage.run(actor, if index == 0 { Keys::RIGHT } else { Keys::NONE })?;
            require!(stage.feet(actor.id).y > 48.0, "falls through: actor {index} at {:?}", stage.feet(actor.id));
        }
    }
    Ok(())
}

/// Seen from above: wanders among pillars and crates, and shoves what is in the way. No crate outruns its pusher.
fn warehouse(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let mut tile = |x: usize, y: usize| match (x, y) {
        (0 | 12, _) | (_, 0 | 12) => FULL,
        _ if x.is_multiple_of(4) && y.is_multiple_of(4) => rng.pick(&[FULL, UP, DOWN]),
        _ => 0,
    };
    stage.add_tiles(&Tiles((0..13).map(|x| (0..13).map(|y| tile(x, y)).collect()).collect()));
    let player = stage.add_player([104.0, 90.0], Gait::default()).id;
    let mut crates = Vec::new();
    for [x, y] in
        [[40.0, 40.0], [104.0, 40.0], [168.0, 40.0], [40.0, 100.0], [168.0, 100.0], [104.0, 160.0], [130.0, 100.0]]
    {
        let side = game.length(rng, 10.0, 16.0);
        let barrel = Circle::new([0.0; 2], 0.5 * side * game.unit).into();
        let shape = if rng.chance(0.3) { barrel } else { game.local_rect([0.0; 2], [side; 2]) };
        crates.push(stage.add_actor(Body::moving(shape).layers(CRATES), [x, y], Gait::default()).id);
    }
    let correction = rng.pick(&[0.0, 3.0]);
    let mover = Mover::slide().pushes(CRATES).corner_correction(correction * game.unit);
    let mut wish = Vec2::ZERO;
    for frame in 0..game.frames(6.0) {
        stage.tick();
        if frame % game.frames(0.75) == 0 {
            wish = (stage.feet(rng.pick(&crates)) - stage.feet(player)).normalize_or_zero() * (game.speed / game.hertz);
        }
        let before: Vec<_> = crates.iter().map(|&id| stage.feet(id)).collect();
        stage.go(player, wish, &mover, u32::MAX, wish.length() + correction)?;
        for (&id, before) in crates.iter().zip(before) {
            let way = (stage.feet(id) - before).length();
            require!(
                way <= 4.2 * wish.length() + correction + game.slack(),
                "flung: crate {} by {way} for {}",
                id.index(),
                wish.length()
            );
        }
    }
    Ok(())
}

/// A bot shoves crates about in a cave. When it keeps pressing and gets nowhere, all keep still.
fn cave_with_crates(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    stage.add_tiles(&Tiles::cave(rng));
    let mut actors =
        vec![stage.add_player(CAVE_START, Gait { step: rng.pick(&[0.0, 4.0]), pushes: CRATES, ..Gait::default() })];
    for _ in 0..8 {
        let side = game.length(rng, 10.0, 15.0);
        let load = stage.add_crate(side, [game.length(rng, 30.0, 290.0), game.length(rng, 16.0, 60.0)]);
        if stage.is_free(load.id, u32::MAX) { actors.push(load) } else { stage.world.remove(load.id).unwrap() }
    }
    for _ in 0..4 {
        let (mut keys, mut path) = (Keys { run: rng.pick(&[-1.0, 1.0]), ..Keys::NONE }, Vec::new());
        for frame in 0..game.frames(1.5) {
            stage.tick();
            keys.jump = frame < game.frames(0.5) && rng.chance(2.0 / game.hertz);
            let before: Vec<_> = actors.iter().map(|actor| stage.feet(actor.id)).collect();
            // A crate climbs its pusher's steps whole, and one on its head goes up with a jump.
            let rise = actors[0].gait.step + if keys.jump { JUMP } else { actors[0].rise.abs() } / game.hertz;
            stage.run(&mut actors[0], keys)?;
            for (actor, before) in actors.iter_mut().zip(before).skip(1) {
                let (way, stride) = (stage.feet(actor.id) - before, game.speed / game.hertz);
                require!(
                    way.length() <= 4.2 * stride + rise + game.slack(),
                    "flung: body {} by {way:?} for {stride}",
                    actor.id.index()
                );
                stage.run(actor, Keys::NONE)?;
            }
            path.push(actors.iter().map(|actor| stage.feet(actor.id)).collect::<Vec<_>>());
        }
        for (index, actor) in actors.iter().enumerate() {
            let tail: Vec<_> = path[path.len() * 2 / 3..].iter().map(|places| places[index]).collect();
            require!(!shakes(&tail, game.slack()), "jitter: body {} at {:?}", actor.id.index(), tail[0]);
        }
    }
    Ok(())
}

/// A tall wall sweeps a walker and crates over hills, under an open sky.
fn plough(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let tiles = Tiles::hills(rng, 8, true);
    stage.add_tiles(&tiles);
    let wall = stage.add_fixed(game.local_rect([-8.0, 0.0], [0.0, 400.0]), [20.0, 0.0], false);
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), ..Gait::default() };
    let mut actors = vec![stage.add_player([rng.pick(&[40.0, 100.0]), 64.0], gait)];
    let side = game.length(rng, 10.0, 16.0);
    actors.extend([60.0, 80.0].into_iter().take(rng.below(3)).map(|x| stage.add_crate(side, [x, 64.0])));
    stage.settle(&mut actors)?;
    for _ in 0..game.frames((tiles.size().x - 110.0) / game.speed) {
        let time = stage.tick();
        stage
            .carry(wall, [20.0 + game.speed * time, 0.0], 0.0, gait)
            .map_err(|it| format!("{it}, of {} bodies", actors.len()))?;
        for actor in &mut actors {
            stage.run(actor, Keys::NONE)?;
            actor.hovering = 0;
            stage.require_above_ground(actor.id, wall)?;
        }
    }
    Ok(())
}

/// A gentle slope of pixels, which the walker climbs by its step height. A crate is pushed up it, or a wall pushes the walker.
fn pushing_on_pixels(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let run = 3 + rng.below(20) as u32;
    let is_set = |x: u32, y: u32| (if game.y_sign() > 0.0 { y } else { 127 - y }) < 20 + x.saturating_sub(80) / run;
    let grid = Grid::from_pixels(&PixelMask::from_fn(256, 128, is_set).unwrap(), [game.unit; 2]).unwrap();
    stage.world.insert(Body::fixed(grid).at(game.point([0.0, if game.y_sign() > 0.0 { 0.0 } else { 128.0 }]))).unwrap();
    let gait = Gait { step: 3.0, pushes: CRATES, ..Gait::default() };
    let mut actors = vec![stage.add_player([30.0, 20.0], gait)];
    let wall = rng.chance(0.5).then(|| stage.add_fixed(game.local_rect([-8.0, 0.0], [0.0, 128.0]), [20.0, 0.0], false));
    actors.extend(wall.is_none().then(|| Actor { gait, ..stage.add_crate(12.0, [50.0, 20.0]) }));
    stage.settle(&mut actors)?;
    for _ in 0..game.frames(160.0 / game.speed) {
        let time = stage.tick();
        if let Some(wall) = wall {
            stage.carry(wall, [20.0 + game.speed * time, 0.0], 0.0, gait)?;
        }
        for (index, actor) in actors.iter_mut().enumerate() {
            stage.run(actor, if index == 0 && wall.is_none() { Keys::RIGHT } else { Keys::NONE })?;
        }
    }
    require!(stage.feet(actors[0].id).x > 160.0, "stuck: at {:?}, on a slope of 1 in {run}", stage.feet(actors[0].id));
    Ok(())
}

courses! {
    crates_over_hills: 100,
    crates_on_a_ferry: 100,
    crates_onto_a_seesaw: 100,
    warehouse: 60,
    cave_with_crates: 60,
    plough: 100,
    pushing_on_pixels: 30,
}
