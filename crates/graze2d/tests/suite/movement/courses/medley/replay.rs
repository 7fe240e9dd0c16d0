//! Rollback and saving.

use super::*;

/// A cave with all of the above in it. A clone, a reused snapshot and two kinds of save go on exactly as the original does.
fn replay(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let stale = stage.world.clone();
    stage.add_tiles(&Tiles::cave(rng));
    let lift = stage.add_fixed(game.local_rect([-30.0, -4.0], [30.0, 0.0]), [160.0, 66.0], rng.chance(0.5));
    let rail = stage.add_fixed(game.local_rect([30.0, -4.0], [34.0, 10.0]), [160.0, 66.0], false);
    let mut bodies = vec![stage.add_player(CAVE_START, Gait::default()).id];
    bodies.extend((0..6).map(|_| stage.add_crate(10.0, [rng.range(30.0, 290.0), rng.range(30.0, 120.0)]).id));
    let hurtbox = stage.add(Body::moving(game.character()).at(stage.position(bodies[0])).sensor());
    [(rail, lift), (hurtbox, bodies[0])]
        .into_iter()
        .for_each(|(child, parent)| stage.world.attach(child, parent).unwrap());
    let walker = stage.mover(Gait { step: 4.0, correction: 3.0, pushes: CRATES, ..Gait::default() });
    let bouncer = Mover::bounce().restitution(0.5).friction(0.4);
    let swings = [Swing::random(rng, 80.0), Swing::random(rng, 40.0), Swing::perhaps(rng, 20.0)];

    // One frame. Returns all that the game is told.
    let play = |world: &mut World, (rng, keys, velocities): &mut (Rng, Keys, Vec<Vec2>), time: f32| {
        let (mut moves, mut events) = (Vec::new(), Vec::new());
        let [x, y, tilt] = swings.map(|swing| swing.at(time));
        world.move_platform_to(lift, game.pose([160.0 + x, 66.0 + y], tilt), &walker, &mut moves).unwrap();
        *keys = keys.next(rng, &game, 1.5, 1.5);
        if rng.chance(1.0 / game.hertz) {
            let held = bodies[1];
            if world.parent(held).is_some() {
                world.detach(held)
            } else {
                world.attach(held, rng.pick(&[bodies[0], lift]))
            }
            .unwrap();
        }
        velocities[0] =
            game.vector([keys.run * game.speed, if keys.jump { JUMP } else { game.in_pixels(velocities[0]).y }]);
        for (index, (&id, velocity)) in bodies.iter().zip(velocities).enumerate() {
            let mover = if index < 5 { walker.drop_through(keys.drop) } else { bouncer };
            *velocity += game.vector([0.0, -GRAVITY / game.hertz]);
            let moved = world.move_body(id, *velocity / game.hertz, &mover).unwrap();
            *velocity = moved.velocity(*velocity);
            moves.push((id, moved));
        }
        world.separate(CRATES, 0.5, &walker).unwrap();
        world.events(&mut events);
        (moves, events, world.position(hurtbox))
    };
    let mut state = (Rng(rng.bits()), Keys::NONE, vec![Vec2::ZERO; bodies.len()]);
    let mut snapshot = stale;
    for _ in 0..8 {
        snapshot.clone_from(&stage.world);
        let from_bytes = postcard::from_bytes(&postcard::to_allocvec(&stage.world).unwrap());
        let from_text = serde_json::from_str(&serde_json::to_string(&stage.world).unwrap());
        let from_bytes = from_bytes.map_err(|error| format!("does not load: {error}"))?;
        let from_text = from_text.map_err(|error| format!("does not load: {error}"))?;
        let mut copies = [stage.world.clone(), snapshot, from_bytes, from_text].map(|world| (world, state.clone()));
        for _ in 0..game.frames(0.3) {
            let time = stage.tick();
            let told = play(&mut stage.world, &mut state, time);
            for (index, (world, state)) in copies.iter_mut().enumerate() {
                require!(play(world, state, time) == told, "the replay differs: in copy {index}");
            }
        }
        [_, (snapshot, _), ..] = copies;
    }
    Ok(())
}

courses! {
    replay: 30,
}
