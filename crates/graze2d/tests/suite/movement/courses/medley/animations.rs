//! Hitboxes that change with an animation, and bodies that turn with the ground.

use super::*;

/// A frame of an animation: a box or a capsule, about the character's own anchor. It is `width` wide and `height` high.
fn frame_of(game: &Game, is_round: bool, [width, height]: [f32; 2]) -> Shape {
    let low = [-0.5 * width, -game.anchor.y * height];
    let at = |y: f32| game.vector([0.0, low[1] + y]);
    match is_round {
        true => Capsule::new(at(0.5 * width), at(height - 0.5 * width), 0.5 * width * game.unit).into(),
        false => game.local_rect(low, [0.5 * width, low[1] + height]),
    }
}

fn random_frame(rng: &mut Rng, game: &Game) -> Shape {
    frame_of(game, rng.chance(0.4), [game.length(rng, 8.0, 15.0), game.length(rng, 16.0, 28.0)])
}

/// A walker changes its hitbox all the time, on hills that may be a one-way crust and may sail. It keeps the floor, and standing it
/// keeps its place.
fn animated_walker(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let mut tiles = Tiles::hills(rng, 8, true);
    if rng.chance(0.5) {
        let crust =
            |tile: u16| [(UP, THIN_UP), (DOWN, THIN_DOWN)].iter().find(|it| it.0 == tile).map_or(tile, |it| it.1);
        tiles.0.iter_mut().flatten().for_each(|tile| *tile = crust(*tile));
    }
    tiles.trace();
    let grid = tiles.grid(&game).translated(game.vector(tiles.corner(&game)));
    let hull = stage.add_fixed(grid.into(), [0.0; 2], false);
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), ..Gait::default() };
    let hero = Body::moving(random_frame(rng, &game)).layers(ACTORS);
    let mut player = [stage.add_actor(hero, [game.length(rng, 120.0, 220.0), 130.0], gait)];
    stage.settle(&mut player)?;
    let [player] = &mut player;
    let (x, y, mut keys) = (Swing::perhaps(rng, 60.0), Swing::perhaps(rng, 40.0), Keys::NONE);
    let aboard = |stage: &Stage, id| game.in_pixels(stage.position(id) - stage.position(hull)).x;
    for _ in 0..game.frames(3.0) {
        let time = stage.tick();
        let before = aboard(stage, player.id);
        if rng.chance(12.0 / game.hertz) {
            stage.world.set_shape(player.id, random_frame(rng, &game)).unwrap();
            stage.describe(player.id);
        }
        let mut followers = Vec::new();
        let to = game.pose([x.at(time), y.at(time)], 0.0);
        stage.world.move_platform_to(hull, to, &stage.mover(gait), &mut followers).unwrap();
        require!(followers.iter().all(|(_, it)| !it.crushed), "crushed at {:?}", stage.feet(player.id));
        keys = keys.next(rng, &game, 0.0, 0.0);
        keys.run = if (40.0..tiles.size().x - 40.0).contains(&(before + 8.0 * keys.run)) { keys.run } else { 0.0 };
        let stride = keys.run * game.pace;
        let moved = stage
            .world
            .move_body(player.id, game.vector([stride, -GRAVITY / game.hertz.powi(2)]), &stage.mover(gait))
            .unwrap();
        trace!("{}: {}", stage.frame, brief(&moved));
        let way = aboard(stage, player.id) - before;
        require!(moved.on_floor && !moved.crushed, "loses the floor: at {before} {}", brief(&moved));
        require!((way - stride).abs() <= game.slack(), "creeps: by {way} for {stride}, at {before}");
    }
    Ok(())
}

/// A planet drifts and spins with walkers on every side, each with its own `up`. They keep their places.
fn spinning_planet(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let radius = game.length(rng, 60.0, 150.0);
    let planet = stage.add_fixed(Circle::new([0.0; 2], radius * game.unit).into(), [0.0; 2], false);
    let is_round = rng.chance(0.5);
    let stand = |stage: &mut Stage, id: BodyId, fall: f32| {
        let up = (stage.position(id) - stage.position(planet)).normalize_or_zero();
        stage.world.set_rotation(id, Rotation::from_direction([up.y, -up.x])).unwrap();
        stage.world.move_body(id, up * (-fall * game.unit), &Mover::platformer(up)).unwrap()
    };
    let bearings = [0.0, 70.0, 150.0, 200.0, 290.0].map(|degrees| degrees + rng.range(0.0, 20.0));
    let walkers = bearings.map(|degrees| {
        let [half, reach] = [5.0, 6.0].map(|length| length * game.unit);
        let shape: Shape = if is_round {
            Capsule::new([0.0, -reach], [0.0, reach], half).into()
        } else {
            Rect::from_center([0.0; 2], [2.0 * half, 2.0 * reach]).into()
        };
        let id = stage.add(
            Body::moving(shape)
                .at(game.point(Rotation::from_degrees(degrees).rotate([radius + 20.0, 0.0])))
                .layers(ACTORS),
        );
        stand(stage, id, 30.0);
        id
    });
    let (x, y, spin) = (Swing::random(rng, 80.0), Swing::perhaps(rng, 80.0), Swing::perhaps(rng, 40.0));
    for _ in 0..game.frames(2.0) {
        let time = stage.tick();
        let before = walkers.map(|id| stage.position(id));
        let has_moved = stage.world.body(planet).unwrap().pose() != game.pose([x.at(time), y.at(time)], spin.at(time));
        let followers = stage.carry(planet, [x.at(time), y.at(time)], spin.at(time), Gait::default())?;
        require!(
            !has_moved || followers.len() == walkers.len(),
            "leaves a walker behind: it carries {}",
            followers.len()
        );
        for (((id, moved), before), bearing) in followers.into_iter().zip(before).zip(bearings) {
            require!(
                (moved.carried - (moved.position - before)).length() <= game.slack() * game.unit,
                "`carried` is wrong: {:?} from {before:?} {}",
                moved.carried,
                brief(&moved)
            );
            require!(stand(stage, id, GRAVITY / game.hertz.powi(2)).on_floor, "loses the floor: at {bearing}°");
            let place = Rotation::from_degrees(-bearing - spin.at(time))
                .rotate(game.in_pixels(stage.position(id) - stage.position(planet)));
            // The point that keeps its place is at its feet, and it is set upright about its middle.
            require!(
                place.y.abs() <= 0.5 + 12.0 * spin.reach.abs().to_radians() + 8.0 * game.slack(),
                "creeps: to {place:?} at {bearing}°"
            );
        }
    }
    Ok(())
}

courses! {
    animated_walker: 100,
    spinning_planet: 50,
}
