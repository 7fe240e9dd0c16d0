//! Loose bodies that hold, carry and crowd each other.

use super::*;

/// A walker pushes a cart over gentle hills, or along a lift. The cargo may just fit, and stays aboard.
fn minecart(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let tiles = Tiles::hills(rng, 5, false);
    let grid = tiles.grid(&game).translated(game.vector(tiles.corner(&game)));
    let hull = stage.add_fixed(grid.into(), [0.0; 2], false);
    let hold = 12.0 + rng.pick(&[0.25, 1.0, 6.0]);
    let sides = [([-2.0, 0.0], [0.0, 34.0]), ([0.0, 0.0], [hold, 2.0]), ([hold, 0.0], [hold + 2.0, 34.0])];
    let sides = sides.map(|(low, high)| game.local_rect(low, high));
    let gait = Gait { step: rng.pick(&[0.0, 3.0]), pushes: CRATES, ..Gait::default() };
    let cart =
        stage.add_actor(Body::moving(Compound::new(sides).unwrap()).layers(CRATES), [70.0, 64.0], Gait::default());
    let cargo = Body::moving(game.local_rect([0.0; 2], [12.0; 2])).layers(rng.pick(&[CRATES, ACTORS]));
    let mut actors =
        [stage.add_player([40.0, 64.0], gait), cart, stage.add_actor(cargo, [70.0, 67.0], Gait::default())];
    stage.settle(&mut actors)?;
    let (x, y) = (Swing::perhaps(rng, 50.0), Swing::perhaps(rng, 40.0));
    let mut slow_frames = 0;
    loop {
        let time = stage.tick();
        stage.carry(hull, [x.at(time), y.at(time)], 0.0, gait)?;
        let (_, way) = stage.run(&mut actors[0], Keys::RIGHT)?;
        actors[1..].iter_mut().try_for_each(|it| stage.run(it, Keys::NONE).map(drop))?;
        let [cart, cargo] = [1, 2].map(|index| stage.feet(actors[index].id));
        // A ball may get under the cart and drop it again, and the cargo then falls after it.
        let highest = if game.kind == Kind::Circle { 20.0 } else { 4.0 };
        require!((1.9..highest).contains(&(cargo.y - cart.y)), "the cargo hops: at {cargo:?} in {cart:?}");
        // On a slope the cart's rear is higher than a small ball, which then carries it to the crest and walks out from under it.
        let has_gone_under = game.kind == Kind::Circle && stage.feet(actors[0].id).x > cart.x;
        if has_gone_under || cart.x - x.at(time) > tiles.size().x - 50.0 {
            return Ok(());
        }
        slow_frames = if way.x < 0.5 * game.pace { slow_frames + 1 } else { 0 };
        require!(slow_frames < 4, "stuck: at {cart:?}, with a hold of {hold}");
    }
}

/// A cart has a deck attached, a passenger on that, and a lantern on the passenger. All go wherever the cart is pushed or carried.
fn float(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let lift = stage.add_fixed(game.local_rect([-900.0, -8.0], [900.0, 0.0]), [0.0; 2], rng.chance(0.5));
    let gait = Gait { pushes: CRATES, ..Gait::default() };
    let mut actors = vec![stage.add_player([-40.0, 0.0], gait), stage.add_crate(40.0, [0.0; 2])];
    stage.settle(&mut actors)?;
    let deck = stage.add_fixed(game.local_rect([-30.0, 44.0], [30.0, 48.0]), [0.0; 2], rng.chance(0.5));
    stage.world.attach(deck, actors[1].id).unwrap();
    actors.push(stage.add_player([0.0, 48.0], Gait::default()));
    stage.settle(&mut actors)?;
    let lantern = stage.add_crate(6.0, [0.0, 50.0 + game.size.y]).id;
    stage.world.attach(lantern, actors[2].id).unwrap();
    let places = |stage: &Stage| [actors[2].id, lantern].map(|id| stage.feet(id) - stage.feet(actors[1].id));
    let (start, mut movers) = (places(stage), actors.clone());
    let (x, y, mut keys) = (Swing::perhaps(rng, 50.0), Swing::perhaps(rng, 40.0), Keys::RIGHT);
    for _ in 0..game.frames(3.0) {
        let time = stage.tick();
        stage.carry(lift, [x.at(time), y.at(time)], 0.0, gait)?;
        keys = keys.next(rng, &game, 0.0, 0.0);
        stage.run(&mut movers[0], Keys { run: keys.run.abs(), ..keys })?;
        movers[1..].iter_mut().try_for_each(|it| stage.run(it, Keys::NONE).map(drop))?;
        let slip = places(stage).into_iter().zip(start).map(|(now, then)| (now - then).length()).fold(0.0, f32::max);
        require!(slip <= 8.0 * game.slack() && movers[2].on_floor, "the passenger slips: by {slip}");
    }
    Ok(())
}

/// A heap of crates and barrels rides a hopper that swings and rocks, under an open sky, while a walker shoves them about.
fn hopper(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let flare = rng.pick(&[0.0, 30.0]);
    let side = |sign: f32| {
        game.local_polygon(
            &[[60.0, -8.0], [68.0, -8.0], [68.0 + flare, 150.0], [60.0 + flare, 150.0]].map(|[x, y]| [sign * x, y]),
        )
    };
    let parts = [game.local_rect([-60.0, -8.0], [60.0, 0.0]), side(1.0), side(-1.0)];
    let hopper = stage.add_fixed(Compound::new(parts).unwrap().into(), [0.0; 2], false);
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), pushes: CRATES, ..Gait::default() };
    let mut actors = vec![stage.add_player([-45.0, 0.0], gait)];
    for index in 0..4 + rng.below(5) {
        let side = game.length(rng, 10.0, 16.0);
        let barrel = Circle::new([0.0; 2], 0.5 * side * game.unit).into();
        let shape = if rng.chance(0.4) { barrel } else { game.local_rect([0.0; 2], [side; 2]) };
        let at = [22.0 * (index % 3) as f32 - 10.0 + rng.range(-2.5, 2.5), 18.0 * (index / 3) as f32];
        actors.push(stage.add_actor(Body::moving(shape).layers(CRATES), at, Gait::default()));
    }
    let (x, y, tilt, mut keys) =
        (Swing::perhaps(rng, 60.0), Swing::perhaps(rng, 40.0), Swing::perhaps(rng, 8.0), Keys::RIGHT);
    for _ in 0..game.frames(2.0) {
        let time = stage.tick();
        stage.carry(hopper, [x.at(time), y.at(time)], tilt.at(time), gait)?;
        keys = keys.next(rng, &game, 0.5, 0.0);
        for (index, actor) in actors.iter_mut().enumerate() {
            stage.run(actor, if index == 0 { keys } else { Keys::NONE })?;
            actor.hovering = 0;
            let place =
                Rotation::from_degrees(-tilt.at(time)).rotate(stage.feet(actor.id) - Vec2::new(x.at(time), y.at(time)));
            require!(place.y > -1.0, "falls through: actor {index} at {place:?}");
        }
    }
    Ok(())
}

/// Seen from above, a walker or a plough goes straight through a packed heap in the open, at full pace.
fn ball_pit(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let spacing = 8.0 + rng.pick(&[game.slack(), 0.1, 1.0]);
    let has_boxes = rng.chance(0.3);
    for [column, row] in (0..49u8).map(|index| [index / 7, index % 7].map(f32::from)) {
        let ball = Circle::new([0.0; 2], 4.0 * game.unit).into();
        let shape = if has_boxes && rng.chance(0.5) { game.local_rect([-4.0; 2], [4.0; 2]) } else { ball };
        let across = if has_boxes { 1.0 } else { 0.75f32.sqrt() };
        let at = [20.0 + across * spacing * column, spacing * (row + 0.5 * (column % 2.0)) - 25.0];
        stage.add(Body::moving(shape).at(game.point(at)).layers(CRATES));
    }
    let plough = rng.chance(0.5).then(|| {
        stage.add_fixed(
            game.local_polygon(&[[0.0, -20.0], [rng.pick(&[1.0, 12.0]), 0.0], [0.0, 20.0]]),
            [0.0; 2],
            false,
        )
    });
    let player = plough.is_none().then(|| stage.add_player([0.0, -8.0], Gait::default()).id);
    let stride = Rotation::from_degrees(rng.pick(&[0.0, 7.0, -20.0])).rotate([game.pace.max(1.0), 0.0]);
    for frame in 1..=30u8 {
        stage.tick();
        if let Some(plough) = plough {
            stage.drive(plough, game.pose(stride * f32::from(frame), 0.0), &Mover::slide(), u32::MAX, 0.0)?;
        } else if let Some(player) = player {
            let (_, way) = stage.go(player, stride, &Mover::slide().pushes(CRATES), u32::MAX, stride.length())?;
            require!(
                (way - stride).length() <= 0.05 * stride.length() + game.slack(),
                "is held up: {way:?} for {stride:?}"
            );
        }
    }
    Ok(())
}

courses! {
    minecart: 40,
    float: 30,
    hopper: 30,
    ball_pit: 30,
}
