//! Pushing crates.

use super::platforms::add_crate;
use super::{GRAVITY, Kind, Setting, Verdict, require, run_course_with_a_moving_level};
use crate::movement::is_free;
use crate::random::Rng;
use graze2d::{BodyId, Mover, Rect, World};

/// The crates are pushed along a floor, and perhaps up a ramp, to a wall. The first may have another on top.
fn towards_a_wall(rng: &mut Rng, setting: &Setting) -> Verdict {
    let rise = rng.pick(&[0.0, 0.0, 40.0, 80.0]);
    let mut solids: Vec<_> = setting.tiles(-64.0, 400.0, 0.0).collect();
    solids.push(setting.rect([360.0, 0.0], [376.0, 200.0]));
    solids.extend((rise > 0.0).then(|| setting.polygon([[160.0, 0.0], [360.0, 0.0], [360.0, rise]])));
    let mut world = setting.level(solids);
    // On the ramp, a wider crate would leave room for a ball to get under it.
    let side = 0.75 * setting.span().x;
    let lefts = [30.0, 43.0, 71.0].into_iter().take(1 + rng.below(3));
    let row: Vec<_> = lefts.map(|left| add_crate(&mut world, setting, side, [left, 1.0])).collect();
    let on_top = rng.chance(0.5).then(|| add_crate(&mut world, setting, 0.5 * side, [30.0 + 0.25 * side, side + 1.0]));
    let mut actor = setting.land(&mut world, [0.0, 0.0]);
    let mover = setting.walker().pushes(1);
    let goal = 360.0 - side * row.len() as f32 - 0.5 * setting.span().x;
    let slack = 32.0 * setting.ulp();
    let places = |world: &World| -> Vec<_> { world.iter().map(|body| body.position()).collect() };
    let offset = |world: &World, id: BodyId| setting.feet(world, id) - setting.feet(world, row[0]);
    let seat = on_top.map(|id| offset(&world, id));
    let mut jammed = Vec::new();
    for frame in 0..(goal / setting.pace) as usize + 12 {
        let before = actor.feet(&world).x;
        let motion = setting.vector([setting.pace, actor.velocity.y - GRAVITY]);
        let preview = world.preview_move(actor.id, motion, &mover).unwrap();
        let own = actor.run(&mut world, setting.pace, &mover);
        let x = actor.feet(&world).x;
        require!(own == preview && own.on_floor, "frame {frame}: {own:?}, but the preview was {preview:?}");
        require!(
            (x - goal.min(before + setting.pace)).abs() <= slack,
            "frame {frame}: from {before} to {x}, for {goal}"
        );
        require!(!own.on_wall || x >= goal - slack, "frame {frame}: hindered at {x}: {own:?}");
        for id in row.iter().copied().chain(on_top) {
            require!(is_free(&world, id) && is_free(&world, actor.id), "frame {frame}: {id:?} overlaps");
            let fall = world.move_body(id, setting.vector([0.0, -GRAVITY]), &setting.walker()).unwrap();
            require!(fall.on_floor, "frame {frame}: {id:?} is in the air at {:?}", setting.feet(&world, id));
        }
        jammed.extend(own.on_wall.then(|| places(&world)));
    }
    require!(jammed.len() > 9 && jammed[6..].windows(2).all(|two| two[0] == two[1]), "it did not come to rest");
    for (&id, count) in row.iter().rev().zip(0u8..) {
        let x = setting.feet(&world, id).x;
        let expected = 360.0 - side * (f32::from(count) + 0.5);
        require!((x - expected).abs() <= slack, "a crate is at {x}, and not at {expected}");
    }
    let slip = on_top.zip(seat).map_or(0.0, |(id, seat)| (offset(&world, id) - seat).length());
    require!(slip <= 4.0 * slack, "the crate on top has slipped by {slip}");
    Ok(())
}

#[test]
fn a_row_is_pushed_at_full_pace_until_a_wall_stops_it_flush() {
    run_course_with_a_moving_level(&[Kind::Box, Kind::Capsule, Kind::Circle, Kind::Arch], towards_a_wall);
}

/// Seen from above, the body runs about at random among crates of its own shape and square ones, in a closed room.
fn in_a_warehouse(rng: &mut Rng, setting: &Setting) -> Verdict {
    let corners = [[-100.0, -100.0], [100.0, -100.0], [100.0, 100.0], [-100.0, 100.0], [-100.0, -100.0]];
    let mut world = setting.level(corners.windows(2).map(|two| setting.segment(two[0], two[1])));
    let mut bodies = Vec::new();
    for [x, y] in (0..16u8).map(|cell| [cell % 4, cell / 4].map(|index| 45.0 * f32::from(index) - 80.0)) {
        let id = setting.spawn(&mut world, [x, y]).id;
        if rng.chance(0.5) && !bodies.is_empty() {
            world.set_shape(id, Rect::from_center([0.0, 0.0], [4.0 * setting.unit; 2])).unwrap();
        }
        bodies.push(id);
    }
    let (mut motion, mut pushes) = ([0.0; 2], 0);
    // A body that has met few crates by chance goes on for longer.
    for frame in 0..180 {
        if frame >= 60 && pushes > 5 {
            break;
        } else if frame % 6 == 0 {
            let target = setting.feet(&world, rng.pick(&bodies[1..])) - setting.feet(&world, bodies[0]);
            motion = (target.normalize_or_zero() * rng.pick(&[8.0, 20.0, 150.0])).into();
        }
        let moved = world.move_body(bodies[0], setting.vector(motion), &Mover::slide().pushes(1)).unwrap();
        pushes += usize::from(moved.pushed.is_some());
        for &id in &bodies {
            let feet = setting.feet(&world, id);
            require!(
                is_free(&world, id) && feet.x.abs().max(feet.y.abs()) < 101.0,
                "frame {frame}: {id:?} at {feet:?}"
            );
        }
    }
    require!(pushes > 5, "only {pushes} pushes");
    Ok(())
}

#[test]
fn no_push_leaves_a_crate_in_another_or_beyond_a_wall() {
    run_course_with_a_moving_level(Kind::ALL, in_a_warehouse);
}
