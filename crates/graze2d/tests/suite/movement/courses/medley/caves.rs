//! A bot in levels that stand still.

use super::*;

/// Runs and jumps at random for a while, and then holds a key. Where the way is clear, it must keep its pace.
pub fn roam(rng: &mut Rng, stage: &mut Stage, player: &mut Actor, bounds: Rect) -> Verdict {
    let game = stage.game;
    let mut keys = Keys::NONE;
    for _ in 0..game.frames(1.5) {
        stage.tick();
        keys = keys.next(rng, &game, 1.5, 0.5);
        let (stride, feet) = (keys.run * game.speed / game.hertz, stage.feet(player.id));
        let ahead = game.vector([stride + keys.run * game.slack(), 0.0]);
        let is_clear = stage.world.cast(&stage.shape(player.id), ahead, Filter::ALL.without(player.id)).is_none();
        let is_walking = player.on_floor && is_clear && !keys.jump && !keys.drop && stage.is_free(player.id, u32::MAX);
        let (moved, way) = stage.run(player, keys)?;
        // It keeps to the ground, which may lead down into a wall that the level way clears.
        let has_gone_down_to_a_wall = moved.on_wall && way.y < 0.0;
        let is_held_up =
            is_walking && moved.on_floor && way.x * keys.run < 0.5 * stride.abs() && !has_gone_down_to_a_wall;
        require!(!is_held_up, "held up on a clear way: at {feet:?}: {way:?} for {stride} {}", brief(&moved));
        require!(bounds.contains_point(stage.feet(player.id)), "tunnels: from {feet:?}");
    }
    stage.hold(player, Keys { run: rng.pick(&[-1.0, 0.0, 1.0]), ..Keys::NONE })
}

fn roam_a_cave(rng: &mut Rng, stage: &mut Stage, gait: Gait) -> Verdict {
    stage.add_tiles(&Tiles::cave(rng));
    let mut player = stage.add_player(CAVE_START, gait);
    (0..4).try_for_each(|_| roam(rng, stage, &mut player, Rect::new(15.0, 15.0, 290.0, 130.0)))
}

/// Slopes, kerbs, vaults and one-way tiles in any arrangement, with the default mover.
fn cave(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    roam_a_cave(rng, stage, Gait::default())
}

/// The same with a step height, corner correction, or both.
fn cave_with_assists(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let (step, correction) = rng.pick(&[(4.0, 0.0), (8.0, 0.0), (0.0, 4.0), (4.0, 4.0), (5.0, 3.0), (3.0, 5.0)]);
    let gait = Gait { step, correction, slope: rng.pick(&[None, None, Some(30.0), Some(60.0)]), ..Gait::default() };
    roam_a_cave(rng, stage, gait).map_err(|it| format!("{it}, {gait:?}"))
}

/// The same keys take a bot the same way through a cave as a grid and as bodies.
fn grid_equals_bodies(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    // A tenth does not multiply exactly, so the two levels would differ in their last bits.
    stage.game.unit = if stage.game.unit == 0.1 { 1.0 } else { stage.game.unit };
    let game = stage.game;
    let mut twin = Stage::new(game.built_otherwise());
    let (tiles, gait) =
        (Tiles::cave(rng), Gait { step: rng.pick(&[0.0, 4.0]), correction: rng.pick(&[0.0, 3.0]), ..Gait::default() });
    let [mut player, mut other] = [&mut *stage, &mut twin].map(|stage| {
        stage.add_tiles(&tiles);
        stage.add_player(CAVE_START, gait)
    });
    let mut keys = Keys::NONE;
    for _ in 0..game.frames(6.0) {
        keys = keys.next(rng, &game, 1.5, 0.5);
        twin.tick();
        stage.tick();
        // Other faults are for other courses.
        let (Ok((first, _)), Ok((second, _))) = (stage.run(&mut player, keys), twin.run(&mut other, keys)) else {
            break;
        };
        let is_alike = (first.position - second.position).length() <= game.slack() * game.unit
            && first.on_floor == second.on_floor;
        require!(is_alike, "the paths part: {} and {}", brief(&first), brief(&second));
        if first.position != second.position {
            break; // Rounding has parted them, which a later corner may magnify.
        }
    }
    Ok(())
}

/// Terrain of pixels is dug away under and beside a bot.
fn digging(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let hills = [
        Swing { reach: rng.range(0.0, 20.0), period: rng.range(120.0, 300.0) },
        Swing { reach: rng.range(0.0, 4.0), period: 37.0 },
    ];
    let is_set = |x: u32, y: u32| {
        let height = if game.y_sign() > 0.0 { y } else { 255 - y } as f32;
        !(8..312).contains(&x) || height < 100.0 + hills.iter().map(|hill| hill.at(x as f32)).sum::<f32>()
    };
    let grid = Grid::from_pixels(&PixelMask::from_fn(320, 256, is_set).unwrap(), [game.unit; 2]).unwrap();
    let ground = stage
        .world
        .insert(Body::fixed(grid).at(game.point([0.0, if game.y_sign() > 0.0 { 0.0 } else { 256.0 }])))
        .unwrap();
    let mut player = stage.add_player([160.0, 130.0], Gait { step: rng.pick(&[2.0, 3.0]), ..Gait::default() });
    for _ in 0..3 {
        for _ in 0..3 {
            let center = stage.feet(player.id) + Vec2::new(rng.range(-25.0, 25.0), rng.range(-12.0, 8.0));
            let center = [center.x.clamp(30.0, 290.0), center.y.max(30.0)];
            let crater = Circle::new(game.point(center), rng.range(5.0, 20.0) * game.unit);
            trace!("dig {crater:?}");
            stage.world.fill_tiles(ground, &crater, 0).unwrap();
        }
        player.on_floor = false;
        roam(rng, stage, &mut player, Rect::new(7.0, 7.0, 306.0, 400.0))?;
    }
    Ok(())
}

/// Walks round a planet, turning with the ground, at full pace and always on the floor.
fn planet(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let radius = game.length(rng, 60.0, 200.0);
    let corners: Vec<_> =
        (0..24).map(|index| Rotation::from_degrees(15.0 * index as f32).rotate([radius, 0.0]).to_array()).collect();
    let ball = Circle::new([0.0; 2], radius * game.unit).into();
    let planet = stage.add_fixed(if rng.chance(0.5) { ball } else { game.local_polygon(&corners) }, [0.0; 2], false);
    let mut player = [stage.add_player([0.0, radius], Gait::default())];
    stage.settle(&mut player)?;
    let (id, mut fall) = (player[0].id, 0.0);
    for _ in 0..game.frames(4.0) {
        stage.tick();
        let up = (stage.shape(id).bounds().center() - stage.position(planet)).normalize_or_zero();
        stage.world.set_rotation(id, Rotation::from_direction([up.y * game.y_sign(), -up.x * game.y_sign()])).unwrap();
        let mover = Mover::platformer(up).step_height(2.0 * game.unit);
        // The turn may have lifted it off the ground.
        stage.world.move_body(id, up * -game.unit, &mover).unwrap();
        let [up_in_pixels, stride] =
            [game.in_pixels(up) * game.unit, Vec2::new(game.speed, fall - GRAVITY / game.hertz) / game.hertz];
        let ahead = Vec2::new(up_in_pixels.y, -up_in_pixels.x);
        let (moved, way) =
            stage.go(id, ahead * stride.x + up_in_pixels * stride.y, &mover, u32::MAX, 2.5 * stride.length() + 2.0)?;
        fall = if moved.on_floor { 0.0 } else { stride.y * game.hertz };
        require!(moved.on_floor, "on_floor flickers: radius {radius}, {way:?}");
        require!(
            way.dot(ahead) > 0.5 * stride.x && !moved.on_wall,
            "catches: radius {radius}, {way:?} {}",
            brief(&moved)
        );
    }
    Ok(())
}

/// Adds a cave as one grid that turns about its middle, which is at the course's origin.
pub fn add_loose_cave(rng: &mut Rng, stage: &mut Stage, degrees: f32) -> BodyId {
    let (game, tiles) = (stage.game, Tiles::cave(rng));
    tiles.trace();
    let grid = tiles.grid(&game).translated(game.vector(Vec2::from(tiles.corner(&game)) - Vec2::new(160.0, 88.0)));
    let pose = game.pose([0.0; 2], degrees);
    stage.world.insert(Body::fixed(grid).at(pose.position()).rotated(pose.rotation())).unwrap()
}

/// A cave that is turned, so that its faces have any slope.
fn turned_cave(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let degrees = stage.game.length(rng, -50.0, 50.0);
    add_loose_cave(rng, stage, degrees);
    let (step, correction) = rng.pick(&[(0.0, 0.0), (0.0, 0.0), (4.0, 0.0), (4.0, 0.0), (4.0, 3.0)]);
    let mut player = stage.add_player([0.0, -0.5 * stage.game.size.y], Gait { step, correction, ..Gait::default() });
    let verdict = (0..3).try_for_each(|_| roam(rng, stage, &mut player, Rect::from_center([0.0; 2], [360.0; 2])));
    verdict.map_err(|it| format!("{it}, step {step}, correction {correction}, turned by {degrees}"))
}

/// Seen from above, a bot presses in one direction after another. It never goes backwards, and does not shake.
fn cave_from_above(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let degrees = rng.pick(&[0.0, 0.0, 30.0]);
    add_loose_cave(rng, stage, degrees);
    let id = stage.add_player([0.0, -0.5 * game.size.y], Gait::default()).id;
    let correction = rng.pick(&[0.0, 3.0]);
    let mover = Mover::slide().corner_correction(correction * game.unit);
    for _ in 0..6 {
        let heading = Rotation::from_degrees(45.0 * rng.below(8) as f32).rotate([1.0, 0.0]);
        let (stride, mut path) = (game.speed / game.hertz, Vec::new());
        for _ in 0..game.frames(1.0) {
            stage.tick();
            let (_, way) = stage.go(id, heading * stride, &mover, u32::MAX, stride + correction)?;
            require!(
                correction > 0.0 || way.dot(heading) >= -game.slack(),
                "goes backwards: by {way:?} for {heading:?}"
            );
            path.push(stage.feet(id));
        }
        require!(
            !shakes(&path[path.len() / 2..], game.slack()),
            "jitter: at {:?} for {heading:?}, correction {correction}",
            stage.feet(id)
        );
    }
    Ok(())
}

courses! {
    cave: 100,
    cave_with_assists: 100,
    grid_equals_bodies: 100,
    digging: 60,
    planet: 100,
    turned_cave: 100,
    cave_from_above: 100,
}
