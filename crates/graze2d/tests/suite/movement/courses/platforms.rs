//! Riding on platforms, and being pushed by them.

use super::{GRAVITY, Kind, Setting, Verdict, require, run_course, run_course_with_a_moving_level};
use crate::movement::{add, is_free, is_pinched};
use crate::random::Rng;
use graze2d::{Body, BodyId, Rect, Rotation, Vec2, World};

/// Adds a square crate, and lowers it from a point onto what is there.
pub fn add_crate(world: &mut World, setting: &Setting, side: f32, corner: [f32; 2]) -> BodyId {
    let shape = Rect::from_corners([0.0, 0.0], setting.vector([side, side]));
    let id = add(world, Body::moving(shape).at(setting.point(corner)));
    world.move_body(id, setting.vector([0.0, -64.0]), &setting.walker()).unwrap();
    id
}

fn on_a_circling_lift(rng: &mut Rng, setting: &Setting) -> Verdict {
    let ends: &[f32] = rng.pick(&[&[-32.0, 32.0][..], &[-32.0, 0.0, 32.0]]);
    let mut world = setting.level(ends.windows(2).map(|pair| setting.rect([pair[0], -8.0], [pair[1], 0.0])));
    let lift: Vec<_> = world.iter().map(|body| body.id()).collect();
    let side = setting.length(rng, 24.0, 32.0);
    let mut stack = vec![add_crate(&mut world, setting, side, [-0.5 * side, 1.0])];
    if rng.chance(0.3) {
        stack.push(add_crate(&mut world, setting, side, [-0.5 * side, side + 1.0]));
    }
    stack.push(setting.land(&mut world, [setting.length(rng, -2.0, 2.0), side * stack.len() as f32]).id);
    let places = |world: &World| -> Vec<Vec2> {
        stack.iter().map(|&id| setting.feet(world, id) - setting.feet(world, lift[0])).collect()
    };
    let start = places(&world);
    let degrees_a_frame = rng.range(-6.0, 6.0);
    let mut moved = Vec::new();
    for frame in 0..120u8 {
        // Halves that sink by a few ulps hand their load over at a point that rounding decides.
        let degrees = degrees_a_frame * f32::from(frame);
        let degrees = if lift.len() == 1 { degrees } else { 45.0 * (degrees / 45.0).round() };
        let motion = Rotation::from_degrees(degrees).rotate([setting.pace, 0.0]);
        for &part in &lift {
            world.move_platform(part, setting.vector(motion.into()), &setting.walker(), &mut moved).unwrap();
            require!(moved.iter().all(|(_, it)| !it.crushed), "{} parts, frame {frame}: {moved:?}", lift.len());
        }
        for &id in &stack {
            let own = world.move_body(id, setting.vector([0.0, -GRAVITY]), &setting.walker()).unwrap();
            require!(
                own.on_floor && !own.crushed && is_free(&world, id),
                "{} parts, frame {frame}: {own:?}",
                lift.len()
            );
        }
        for (now, then) in places(&world).into_iter().zip(&start) {
            let drift = now - *then;
            require!(
                drift.length() <= 16.0 * (lift.len() as f32).powi(2) * setting.ulp(),
                "{} parts, frame {frame}: drifted by {drift:?}",
                lift.len()
            );
        }
    }
    Ok(())
}

#[test]
fn a_stack_rides_a_circling_lift_intact() {
    run_course_with_a_moving_level(Kind::ALL, on_a_circling_lift);
}

fn under_a_press(rng: &mut Rng, setting: &Setting) -> Verdict {
    let height = setting.span().y;
    let mut world = setting.level(match rng.below(3) {
        0 => vec![setting.rect([-200.0, -rng.pick(&[1.0, 16.0])], [200.0, 0.0])],
        1 => vec![setting.segment([-200.0, 0.0], [200.0, 0.0])],
        _ => setting.tiles(-192.0, 192.0, 0.0).collect(),
    });
    let bottom = height + setting.length(rng, 1.0, 8.0);
    let press = add(&mut world, Body::fixed(setting.rect([-64.0, bottom], [64.0, bottom + rng.pick(&[4.0, 64.0])])));
    let mut actor = setting.land(&mut world, [setting.length(rng, -8.0, 8.0), 0.0]);
    let frames = ((bottom - 0.5 * height) / setting.pace).ceil();
    let stroke = (bottom - 0.5 * height) / frames;
    let mut moved = Vec::new();
    let mut was_crushed = false;
    for frame in 0..2 * frames as usize + 5 {
        let way = if frame < frames as usize { -stroke } else { stroke };
        world.move_platform(press, setting.vector([0.0, way]), &setting.walker(), &mut moved).unwrap();
        let own = actor.run(&mut world, 0.0, &setting.walker());
        let feet = actor.feet(&world);
        require!(feet.y.abs() <= 16.0 * setting.ulp() && feet.x.abs() <= 8.1, "frame {frame}: went to {feet:?}");
        let is_told = own.crushed != is_free(&world, actor.id) || (!own.crushed && is_pinched(&world, actor.id));
        require!(is_told, "frame {frame}: {own:?}");
        was_crushed |= own.crushed;
    }
    require!(was_crushed && is_free(&world, actor.id), "was crushed: {was_crushed}");
    Ok(())
}

#[test]
fn a_body_lives_through_a_press_above_the_floor() {
    run_course(Kind::ALL, under_a_press);
}

/// A wall pushes a row of crates, with the body at its head, along a floor of tiles.
fn before_a_plough(rng: &mut Rng, setting: &Setting) -> Verdict {
    let mut world = setting.level(setting.tiles(-64.0, 500.0, 0.0));
    let plough = add(&mut world, Body::fixed(setting.rect([-16.0, 0.0], [0.0, 64.0])));
    let mut row = Vec::new();
    let mut left = 0.0;
    let side = setting.length(rng, 36.0, 40.0);
    for _ in 0..rng.below(4) {
        left += setting.length(rng, 0.1, 3.0);
        row.push(add_crate(&mut world, setting, side, [left, 1.0]));
        left += side;
    }
    row.push(setting.land(&mut world, [left + 0.5 * setting.span().x + 1.0, 0.0]).id);
    let mut moved = Vec::new();
    for frame in 0..40 {
        world.move_platform(plough, setting.vector([setting.pace, 0.0]), &setting.walker(), &mut moved).unwrap();
        require!(moved.iter().all(|(_, it)| !it.crushed && it.on_floor), "frame {frame}: {moved:?}");
        for &id in &row {
            require!(is_free(&world, id), "frame {frame}: {id:?} overlaps");
            world.move_body(id, setting.vector([0.0, -GRAVITY]), &setting.walker()).unwrap();
        }
    }
    let head = setting.feet(&world, row[row.len() - 1]);
    let expected = 40.0 * setting.pace + side * (row.len() - 1) as f32 + 0.5 * setting.span().x;
    require!((head - Vec2::new(expected, 0.0)).length() < 0.1, "at {head:?}, and not at {expected}");
    Ok(())
}

#[test]
fn a_plough_pushes_a_row_and_crushes_nobody() {
    run_course(Kind::ALL, before_a_plough);
}

/// The body walks from the ground over a lift that shuttles level with it, and onto the ground beyond.
fn across_a_ferry(rng: &mut Rng, setting: &Setting) -> Verdict {
    let mut world = setting.level(setting.tiles(-96.0, 0.0, 0.0).chain(setting.tiles(64.0, 192.0, 0.0)));
    let ferry = Body::fixed(setting.rect([-20.0, -4.0], [84.0, 0.0]));
    let ferry = add(&mut world, if rng.chance(0.5) { ferry.one_way(setting.up()) } else { ferry });
    let mut actor = setting.land(&mut world, [-50.0, 0.0]);
    let speed = rng.range(0.1, 0.9) * setting.pace;
    let mut moved = Vec::new();
    for frame in 0.. {
        let way = if frame % 8 < 4 { speed } else { -speed };
        world.move_platform(ferry, setting.vector([way, 0.0]), &setting.walker(), &mut moved).unwrap();
        let before = actor.feet(&world);
        let own = actor.run(&mut world, setting.pace, &setting.walker());
        let feet = actor.feet(&world);
        let is_sound = moved.iter().all(|(_, it)| !it.crushed) && own.on_floor && !own.on_wall && !own.crushed;
        require!(is_sound && feet.x > before.x + 0.9 * setting.pace, "from {before:?} to {feet:?}: {moved:?}, {own:?}");
        if feet.x > 130.0 {
            break;
        }
    }
    Ok(())
}

#[test]
fn a_walker_crosses_a_platform_that_slides_in_the_floor() {
    run_course(Kind::ALL, across_a_ferry);
}
