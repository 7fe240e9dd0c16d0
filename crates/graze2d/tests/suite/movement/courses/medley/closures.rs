//! What a closure hears of, and what it lets through; kerbs, and drops.

use super::*;

const GHOSTS: u32 = 1 << 3;

/// A bot roams a cave full of ghosts, which its closure ignores. It goes as it does when its mask leaves them out.
fn haunted_cave(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    stage.add_tiles(&Tiles::cave(rng));
    for _ in 0..25 {
        let size = [game.length(rng, 4.0, 20.0), game.length(rng, 4.0, 24.0)];
        let at = [4.0 * rng.below(76) as f32, 16.0 + 4.0 * rng.below(12) as f32];
        stage.add(Body::fixed(game.local_rect([0.0; 2], size)).at(game.point(at)).layers(GHOSTS));
    }
    let (step, correction) = rng.pick(&[(0.0, 0.0), (4.0, 0.0), (8.0, 0.0), (4.0, 3.0)]);
    let gait = Gait { step, correction, ignores: GHOSTS, ..Gait::default() };
    let mut player = stage.add_player(CAVE_START, gait);
    let mut keys = Keys::NONE;
    for _ in 0..game.frames(4.0) {
        stage.tick();
        keys = keys.next(rng, &game, 1.0, 0.0);
        let rise = if keys.jump && player.on_floor { JUMP } else { player.rise - GRAVITY / game.hertz };
        let motion = game.vector(Vec2::new(keys.run * game.speed, rise.max(-FASTEST_FALL)) / game.hertz);
        let respond = |body: BodyRef, _| if body.layers() == GHOSTS { Response::Ignore } else { Response::Slide };
        let haunted = stage
            .world
            .preview_move_with(player.id, motion, &stage.mover(Gait { ignores: 0, ..gait }), respond)
            .unwrap();
        let (start, was_held_up) = (stage.position(player.id), player.rise == 0.0);
        let (plain, _) = stage.run(&mut player, keys)?;
        // A body that is on an edge by one f32 step may begin to fall a frame sooner or later.
        let leeway = game.slack() + if was_held_up && !plain.on_floor { GRAVITY / game.hertz.powi(2) } else { 0.0 };
        let apart = game.in_pixels(haunted.position - plain.position);
        // A ghost that is never reached is never asked about, so it may be taken for the tread before a step. That only helps.
        let gain = |moved: &Move| game.in_pixels(moved.position - start).x * keys.run;
        let is_no_shorter = gain(&haunted) >= gain(&plain).min(game.pace * keys.run.abs()) - leeway;
        let is_helped = step > 0.0 && haunted.on_floor && (apart.y > 0.0 || !plain.on_floor) && is_no_shorter;
        let is_alike = is_helped || (apart.length() <= leeway && haunted.on_floor == plain.on_floor);
        require!(is_alike, "a ghost is in the way: {} for {}, {gait:?}", brief(&haunted), brief(&plain));
    }
    Ok(())
}

/// A box walks over tiles into a wall of slabs. The closure hears of every tile under its feet, and of every slab at its side.
fn every_tile_is_heard(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    stage.game.kind = Kind::Box;
    let game = stage.game;
    let side = rng.pick(&[2.0, 4.0, 16.0]);
    let square = || game.local_rect([0.0; 2], [side; 2]);
    let edges = |count: f32| (0..(count / side) as u8).map(move |index| side * f32::from(index));
    let floor: Vec<_> = edges(96.0).map(|x| (x, stage.add_fixed(square(), [x, -side], false))).collect();
    let wall: Vec<_> = edges(48.0).map(|y| (y, stage.add_fixed(square(), [80.0, y], false))).collect();
    let mut player = [stage.add_player([20.0, 0.0], Gait::default())];
    stage.settle(&mut player)?;
    for _ in 0..game.frames(70.0 / game.speed) {
        stage.tick();
        let (x, mut heard) = (stage.feet(player[0].id).x, Vec::new());
        let motion = game.vector([game.pace, -1.0]);
        let listen = |body: BodyRef, _| {
            heard.push(body.id());
            Response::Slide
        };
        let moved = stage.world.move_body_with(player[0].id, motion, &game.walker(), listen).unwrap();
        // It may fall for an f32 step before it meets them.
        let margin = (2.0 + game.pace) * game.slack();
        let is_underfoot =
            |left: f32| left + side > x - 0.5 * game.size.x + margin && left < x + 0.5 * game.size.x - margin;
        let met = floor
            .iter()
            .filter(|it| is_underfoot(it.0))
            .chain(wall.iter().filter(|it| moved.on_wall && it.0 < game.size.y - margin));
        for (edge, id) in met {
            let times = heard.iter().filter(|other| *other == id).count();
            require!(times == 1, "hears {times} times of the tile at {edge}, from {x}");
        }
    }
    Ok(())
}

/// A walker with corner correction comes to a kerb within it, at any pace. It gets over, or is told of a wall.
fn kerb(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let correction = game.length(rng, 2.0, 9.0);
    let (height, width) = (game.length(rng, 1.0, correction), rng.pick(&[3.0, 16.0, 100.0]));
    stage.add_fixed(game.local_rect([-100.0, -8.0], [900.0, 0.0]), [0.0; 2], false);
    stage.add_fixed(game.local_rect([0.0; 2], [width, height]), [12.0, 0.0], false);
    let mut player = [stage.add_player([0.0; 2], Gait { correction, ..Gait::default() })];
    stage.settle(&mut player)?;
    let keys = Keys { run: rng.pick(&[0.1, 0.3, 1.0]), ..Keys::NONE };
    let mut is_walled = false;
    for _ in 0..game.frames(40.0 / (keys.run * game.speed)) {
        stage.tick();
        is_walled = stage.run(&mut player[0], keys)?.0.on_wall;
    }
    let feet = stage.feet(player[0].id);
    require!(feet.x > 20.0 || is_walled, "is held with no wall: at {feet:?}, by {width} × {height} with {correction}");
    stage.hold(&mut player[0], keys)
}

/// One-way floors stand on each other: a ramp or a block on a bridge, and that on another. Each drop leads to the next one down.
fn stacked_ledges(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let (rise, thickness) = (game.length(rng, 16.0, 100.0), rng.pick(&[4.0, 16.0]));
    let top = match rng.below(3) {
        0 => game.local_polygon(&[[0.0, 0.0], [128.0, 0.0], [128.0, rise]]),
        1 => Segment::new([0.0; 2], game.vector([128.0, rise])).into(),
        _ => game.local_rect([0.0; 2], [128.0, rise]),
    };
    stage.add_fixed(top, [0.0; 2], true);
    let width = rng.pick(&[16.0, 512.0]);
    for [x, y] in
        (0..(512.0 / width) as u8).flat_map(|index| [0.0, -thickness].map(|y| [width * f32::from(index) - 192.0, y]))
    {
        stage.add_fixed(game.local_rect([0.0, -thickness], [width, 0.0]), [x, y], true);
    }
    stage.add_fixed(game.local_rect([-400.0, -108.0], [400.0, -100.0]), [0.0; 2], false);
    let mut player = [stage.add_player([game.length(rng, 40.0, 110.0), 110.0], Gait::default())];
    stage.settle(&mut player)?;
    let load = stage.add_crate(8.0, (stage.feet(player[0].id) + Vec2::new(0.0, game.size.y)).into()).id;
    stage.world.attach(load, player[0].id).unwrap();
    let seat = stage.feet(load) - stage.feet(player[0].id);
    for goal in [0.0, -thickness, -100.0] {
        stage.run(&mut player[0], Keys { drop: true, ..Keys::NONE })?;
        stage.settle(&mut player)?;
        let feet = stage.feet(player[0].id);
        require!((feet.y - goal).abs() <= game.slack(), "lands at {feet:?}, and not at {goal}");
        require!((stage.feet(load) - feet - seat).length() <= 4.0 * game.slack(), "the load slips: at {feet:?}");
    }
    Ok(())
}

courses! {
    haunted_cave: 100,
    every_tile_is_heard: 60,
    kerb: 100,
    stacked_ledges: 100,
}
