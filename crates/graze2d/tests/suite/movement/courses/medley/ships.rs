//! Whole levels that sail and rock.

use super::caves::add_loose_cave;
use super::*;

/// A grid with gentle hills inside is a ship, which may be turned, sail and rock. A walker stands, and then crosses it.
fn ship(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let tiles = Tiles::hills(rng, 5, false);
    let pivot = Vec2::new(0.5 * tiles.size().x, 64.0);
    let grid = tiles.grid(&game).translated(game.vector(Vec2::from(tiles.corner(&game)) - pivot));
    let hull = stage.world.insert(Body::fixed(grid).at(game.point(pivot))).unwrap();
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), ..Gait::default() };
    let mut player = [stage.add_player([game.length(rng, 40.0, 200.0), 120.0], gait)];
    stage.settle(&mut player)?;
    let [player] = &mut player;
    let (x, y, tilt) = (Swing::perhaps(rng, 100.0), Swing::perhaps(rng, 50.0), Swing::perhaps(rng, 12.0));
    let sail = |stage: &mut Stage| {
        let time = stage.tick();
        let offset = Vec2::new(x.at(time), y.at(time));
        stage.carry(hull, pivot + offset, tilt.at(time), gait)?;
        Ok::<_, String>(move |feet: Vec2| Rotation::from_degrees(-tilt.at(time)).rotate(feet - pivot - offset) + pivot)
    };
    let seat = stage.feet(player.id);
    for _ in 0..game.frames(3.0) {
        let aboard = sail(stage)?;
        stage.run(player, Keys::NONE)?;
        let drift = aboard(stage.feet(player.id)).x - seat.x;
        require!(player.on_floor, "on_floor flickers standing: at {seat:?}, tilt {}", tilt.reach);
        require!(drift.abs() < 0.1 + 0.4 * tilt.reach.abs(), "creeps: by {drift} from {seat:?}, tilt {}", tilt.reach);
    }
    loop {
        let aboard = sail(stage)?;
        let (moved, _) = stage.run(player, Keys::RIGHT)?;
        let place = aboard(stage.feet(player.id));
        if place.x > tiles.size().x - 50.0 {
            return Ok(());
        }
        require!(!moved.on_wall, "catches: at {place:?}, tilt {} {}", tilt.reach, brief(&moved));
        require!(moved.on_floor, "on_floor flickers walking: at {place:?}, tilt {}", tilt.reach);
    }
}

/// A bot roams a cave that sails without turning. Going along with it is always possible, so nobody is crushed.
fn cave_as_a_ship(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let hull = add_loose_cave(rng, stage, 0.0);
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), pushes: CRATES, ..Gait::default() };
    let mut actors = vec![stage.add_player([-8.0, -20.0], gait)];
    actors.extend(rng.chance(0.4).then(|| stage.add_crate(12.0, [8.0, -20.0])));
    let (x, y, mut keys) = (Swing::perhaps(rng, 80.0), Swing::random(rng, 40.0), Keys::NONE);
    for _ in 0..game.frames(5.0) {
        let time = stage.tick();
        let offset = Vec2::new(x.at(time), y.at(time));
        stage.carry(hull, offset, 0.0, gait).map_err(|it| format!("{it}, of {} bodies", actors.len()))?;
        keys = keys.next(rng, &game, 1.5, 0.5);
        for (index, actor) in actors.iter_mut().enumerate() {
            stage.run(actor, if index == 0 { keys } else { Keys::NONE })?;
            actor.hovering = 0;
            let place = stage.feet(actor.id) - offset;
            require!(place.x.abs() < 144.0 && (-73.0..56.0).contains(&place.y), "tunnels: at {place:?}");
        }
    }
    Ok(())
}

/// A ball roams a cave that rocks. A ball can always turn with it, so it is never crushed.
fn cave_as_a_drum(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    stage.game.be_a_ball();
    let game = stage.game;
    let hull = add_loose_cave(rng, stage, 0.0);
    let mut player = stage.add_player([0.0; 2], Gait { step: rng.pick(&[0.0, 4.0]), ..Gait::default() });
    let (tilt, mut keys) = (Swing::random(rng, 15.0), Keys::NONE);
    for _ in 0..game.frames(4.0) {
        let time = stage.tick();
        stage.carry(hull, [0.0; 2], tilt.at(time), player.gait)?;
        keys = keys.next(rng, &game, 1.5, 0.5);
        stage.run(&mut player, keys)?;
        player.hovering = 0;
    }
    Ok(())
}

courses! {
    ship: 100,
    cave_as_a_ship: 100,
    cave_as_a_drum: 60,
}
