//! Scenes that do crush. A body is crushed only for want of room, and stays on its side.

use super::*;

/// By brute force: whether a body would be free, and no lower, within a distance of where it is.
fn has_room_within(stage: &Stage, id: BodyId, distance: f32) -> bool {
    let shape = stage.shape(id);
    let offsets = (0..=12u8).flat_map(|turn| {
        [0.3, 0.6, 0.95].map(|share| Rotation::from_degrees(15.0 * f32::from(turn)).rotate([share * distance, 0.0]))
    });
    let lift = Vec2::new(0.0, stage.game.slack());
    offsets
        .map(|offset| shape.translated(stage.game.vector(offset + lift)))
        .any(|moved| stage.is_free_as(id, &moved, u32::MAX))
}

/// A press comes down on a walker, perhaps at its very edge, goes on into the floor, and rises again.
fn deep_press(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let thickness = rng.pick(&[0.0, 2.0, 16.0]);
    stage.add_fixed(game.local_rect([-200.0, -thickness], [200.0, 0.0]), [0.0; 2], rng.chance(0.4));
    let start = game.size.y + 6.0;
    let shape = match rng.below(3) {
        0 => game.local_rect([-60.0, 0.0], [60.0, 90.0]),
        1 => game.local_polygon(&[[-60.0, 0.0], [60.0, 3.0], [60.0, 90.0], [-60.0, 90.0]]),
        _ => Compound::new(
            (0..15u8).map(|index| 8.0 * f32::from(index) - 60.0).map(|x| game.local_rect([x, 0.0], [x + 8.0, 90.0])),
        )
        .unwrap()
        .into(),
    };
    let press = stage.add_fixed(shape, [0.0, start], false);
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), ..Gait::default() };
    let (middle, edge) = (game.length(rng, -20.0, 20.0), 60.0 + rng.range(-0.5, 0.5) * game.size.x);
    let mut player = [stage.add_player([rng.pick(&[middle, edge, -edge]), 0.0], gait)];
    stage.settle(&mut player)?;
    let [player] = &mut player;
    let (stroke, seat) = (game.frames((start + 30.0) / game.speed), stage.feet(player.id));
    let mut was_crushed = false;
    for frame in 1..=2 * stroke {
        stage.tick();
        let to = game.pose([0.0, start - game.pace * frame.min(2 * stroke - frame) as f32], 0.0);
        let mut followers = Vec::new();
        stage.world.move_platform_to(press, to, &stage.mover(gait), &mut followers).unwrap();
        followers.iter().for_each(|(_, moved)| trace!("{}: pressed {}", stage.frame, brief(moved)));
        let is_crushed = followers.iter().any(|(_, moved)| moved.crushed);
        require!(stage.is_rightly(is_crushed, player.id, u32::MAX), "crushed is wrong: at {:?}", stage.feet(player.id));
        require!(
            !is_crushed || !has_room_within(stage, player.id, game.pace),
            "crushed with room to go: at {:?}",
            stage.feet(player.id)
        );
        was_crushed |= is_crushed;
        stage.run(player, Keys::NONE)?;
        let feet = stage.feet(player.id);
        require!(feet.y.abs() <= game.slack(), "leaves its side: to {feet:?}");
    }
    require!(was_crushed || seat.x.abs() > 21.0, "is never crushed: at {seat:?}");
    require!(player.on_floor && stage.is_free(player.id, u32::MAX), "stays crushed: at {:?}", stage.feet(player.id));
    Ok(())
}

/// A ram drives a row of crates and a walker against a thin wall, goes on through the wall, and comes back. None gets past the
/// wall, and only those that the ram is in are crushed.
fn ram(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    stage.add_fixed(game.local_rect([-400.0, -8.0], [400.0, 0.0]), [0.0; 2], rng.chance(0.3));
    stage.add_fixed(game.local_rect([100.0, 0.0], [100.0 + rng.pick(&[0.0, 4.0]), 200.0]), [0.0; 2], false);
    let ram = stage.add_fixed(game.local_rect([-300.0, -50.0], [0.0, 200.0]), [0.0; 2], false);
    let gait = Gait { step: rng.pick(&[0.0, 4.0]), ..Gait::default() };
    let mut places = [15.0, 40.0, 65.0];
    places.rotate_left(rng.below(3));
    let mut actors = vec![stage.add_player([places[0], 0.0], gait)];
    actors.extend(places[1..=rng.below(3)].iter().map(|&x| stage.add_crate(16.0, [x, 0.0])));
    stage.settle(&mut actors)?;
    let stroke = game.frames(110.0 / game.speed);
    for frame in 1..=2 * stroke {
        stage.tick();
        let mut followers = Vec::new();
        let to = game.pose([game.pace * frame.min(2 * stroke - frame) as f32, 0.0], 0.0);
        stage.world.move_platform_to(ram, to, &stage.mover(gait), &mut followers).unwrap();
        followers.iter().for_each(|(id, moved)| trace!("{}: rammed {} {}", stage.frame, id.index(), brief(moved)));
        for actor in &actors {
            let is_crushed = followers.iter().any(|(id, moved)| *id == actor.id && moved.crushed);
            require!(
                stage.is_rightly(is_crushed, actor.id, u32::MAX),
                "crushed is wrong: at {:?}",
                stage.feet(actor.id)
            );
            require!(stage.is_free(actor.id, ACTORS | CRATES), "is left in another: at {:?}", stage.feet(actor.id));
        }
        for actor in &mut actors {
            stage.run(actor, Keys::NONE)?;
            let feet = stage.feet(actor.id);
            require!((0.0..100.0).contains(&feet.x) && feet.y >= -game.slack(), "leaves its side: to {feet:?}");
        }
    }
    require!(actors.iter().all(|actor| stage.is_free(actor.id, u32::MAX)), "stays crushed");
    Ok(())
}

/// Seen from above, a blade without thickness sweeps up needles that lie almost along it, also at its very tip.
fn needles(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let blade = stage.add_fixed(Segment::new([0.0; 2], game.vector([200.0, 0.0])).into(), [0.0; 2], false);
    let (length, thickness) = (rng.range(40.0, 150.0), rng.pick(&[0.2, 0.5, 2.0]));
    let (near, degrees) = (rng.range(10.0, 150.0), rng.range(1.0, 30.0));
    let pose = game.pose([0.0; 2], degrees + rng.range(-0.5, 0.5));
    let shape = game.local_rect([near, 1.0], [near + length, 1.0 + thickness]);
    let needle = stage.add(Body::moving(shape).at(pose.position()).rotated(pose.rotation()).layers(CRATES));
    let frames = rng.pick(&[1, 3, 20]);
    for frame in 1..=frames {
        stage.tick();
        let turned = (degrees + 8.0) * frame as f32 / frames as f32;
        stage.drive(blade, game.pose([0.0; 2], turned), &Mover::slide(), u32::MAX, 0.0)?;
        let center = Rotation::from_degrees(-turned)
            .rotate(game.in_pixels(stage.shape(needle).bounds().center() - game.point([0.0; 2])));
        let ends =
            [-0.5, 0.5].map(|share| center + Rotation::from_degrees(degrees - turned).rotate([share * length, 0.0]));
        require!(ends[0].y > -1.0 || ends[0].x > 199.0, "is on the wrong side: from {:?} to {:?}", ends[0], ends[1]);
    }
    Ok(())
}

/// A box crawls through a tunnel of just its own height, in a ship that sails. Rounding neither crushes it nor holds it up.
fn crawlway(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    stage.game.unit = rng.pick(&[1.0, 1.0 / 16.0]);
    stage.game.origin = Vec2::ZERO;
    let game = stage.game;
    let decks = [game.local_rect([-300.0, -8.0], [300.0, 0.0]), game.local_rect([-300.0, 16.0], [300.0, 24.0])];
    let ship = stage.add_fixed(Compound::new(decks).unwrap().into(), [0.0; 2], false);
    let id = stage
        .add(Body::moving(game.local_rect([0.0, -16.0], [12.0, 0.0])).at(game.point([-200.0, 16.0])).layers(ACTORS));
    let (x, y, mover) = (Swing::random(rng, 60.0), Swing::random(rng, 70.0), stage.mover(Gait::default()));
    for _ in 0..game.frames(2.0) {
        let time = stage.tick();
        stage.carry(ship, [x.at(time), y.at(time)], 0.0, Gait::default())?;
        let wish = Vec2::new(game.pace, -GRAVITY / game.hertz.powi(2));
        let (moved, way) = stage.go(id, wish, &mover, u32::MAX, wish.length())?;
        require!(
            moved.on_floor && (way.x - game.pace).abs() <= game.slack(),
            "is held up: by {way:?} {}",
            brief(&moved)
        );
    }
    Ok(())
}

courses! {
    deep_press: 100,
    ram: 60,
    needles: 200,
    crawlway: 40,
}
