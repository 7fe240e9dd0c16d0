//! Corner correction, restitution and friction.

use super::{GRAVITY, Kind, Setting, Verdict, require, run_course, run_course_with_a_moving_level};
use crate::movement::is_free;
use crate::random::Rng;
use graze2d::{Mover, Vec2};

/// A jump that clips a block of tiles or pixels with its head.
fn past_a_block(rng: &mut Rng, setting: &Setting) -> Verdict {
    let clipped = rng.pick(&[0.3, 1.0, 2.0, 2.9]);
    let edge = 0.5 * setting.span().x - clipped;
    let bottom = setting.span().y + 10.0;
    let width = rng.pick(&[1.0, 16.0]);
    let column = |index: u8| edge + width * f32::from(index);
    let block = (0..8).map(|index| setting.rect([column(index), bottom], [column(index + 1), bottom + 16.0]));
    let mut world = setting.level(setting.tiles(-64.0, 64.0, 0.0).chain(block));
    let distance = rng.pick(&[clipped - 0.1, 3.0]);
    let mover = setting.walker().corner_correction(distance * setting.unit);
    let mut actor = setting.land(&mut world, [0.0, 0.0]);
    actor.velocity.y = 5.0;
    let mut is_hindered = false;
    for _ in 0..12 {
        let moved = actor.run(&mut world, 0.0, &mover);
        is_hindered |= moved.on_ceiling || moved.on_wall;
        require!(is_free(&world, actor.id), "{moved:?}");
    }
    let feet = actor.feet(&world);
    let is_past = (feet - Vec2::new(-clipped, 12.0 * 5.0 - 78.0 * GRAVITY)).length() <= 32.0 * setting.ulp();
    require!(is_past == (distance > clipped) && is_past != is_hindered, "clipped by {clipped}, and ended at {feet:?}");
    Ok(())
}

#[test]
fn a_head_slips_past_a_corner_that_is_within_the_correction() {
    run_course(Kind::UPRIGHT, past_a_block);
}

/// A dash at a doorway that is a little off, and a little wider than the body.
fn through_a_doorway(rng: &mut Rng, setting: &Setting) -> Verdict {
    let off = rng.range(-3.0, 3.0);
    let spare = rng.pick(&[0.05, 1.0]);
    let [low, high] = [off - spare, off + setting.span().y + spare];
    let mut world = setting.level([setting.rect([30.0, -64.0], [46.0, low]), setting.rect([30.0, high], [46.0, 99.0])]);
    let id = setting.spawn(&mut world, [0.0, 0.0]).id;
    let mover = rng.pick(&[Mover::slide(), Mover::stop()]).corner_correction(3.0 * setting.unit);
    let pace = rng.pick(&[setting.pace, 80.0]);
    let frames = (80.0 / pace).ceil();
    for _ in 0..frames as usize {
        let moved = world.move_body(id, setting.vector([pace, 0.0]), &mover).unwrap();
        require!(!moved.on_wall && is_free(&world, id), "{moved:?}");
    }
    let expected = Vec2::new(frames * pace, off - off.clamp(-spare, spare));
    let feet = setting.feet(&world, id);
    require!((feet - expected).length() <= 128.0 * setting.ulp(), "at {feet:?}, and not at {expected:?}");
    Ok(())
}

#[test]
fn a_dash_slips_into_a_doorway() {
    run_course(Kind::ALL, through_a_doorway);
}

/// It is thrown onto level tiles, or a slope that friction holds it on, or into a pit.
fn as_a_grenade(rng: &mut Rng, setting: &Setting) -> Verdict {
    let (restitution, friction) = (rng.range(0.0, 0.9), rng.range(0.4, 0.9));
    let mut solids = match rng.below(3) {
        0 => setting.tiles(-128.0, 128.0, 0.0).collect(),
        1 => vec![setting.polygon([[-128.0, -32.0], [128.0, -32.0], [128.0, 32.0]])],
        _ => vec![setting.segment([-128.0, 99.0], [0.0, -64.0]), setting.segment([0.0, -64.0], [128.0, 50.0])],
    };
    solids.extend([-128.0, 128.0].map(|x| setting.segment([x, -99.0], [x, 900.0])));
    let mut world = setting.level(solids);
    let mut actor = setting.spawn(&mut world, [0.0, setting.length(rng, 20.0, 80.0)]);
    actor.velocity = rng.pair(-4.0, 4.0).into();
    let mover = Mover::bounce().restitution(restitution).friction(friction);
    let mut still_for = 0;
    for _ in 0..1500 {
        let before = world.position(actor.id);
        let moved = actor.run(&mut world, actor.velocity.x, &mover);
        require!(is_free(&world, actor.id), "{moved:?}");
        still_for = if Some(moved.position) == before && actor.velocity == Vec2::ZERO { still_for + 1 } else { 0 };
        if still_for == 30 {
            return Ok(());
        }
    }
    Err(format!("with {restitution} and {friction}, still {:?} at {:?}", actor.velocity, actor.feet(&world)))
}

#[test]
fn a_grenade_comes_to_rest() {
    run_course_with_a_moving_level(Kind::ALL, as_a_grenade);
}
