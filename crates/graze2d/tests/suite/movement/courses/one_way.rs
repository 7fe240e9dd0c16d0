//! One-way platforms.

use super::{Actor, GRAVITY, Kind, Setting, Verdict, require, run_course, run_course_with_a_moving_level};
use crate::random::Rng;
use graze2d::{Shape, World};

/// A straight surface from a point, in pieces of one width and thickness, which rises by `gradient`.
fn surface(setting: &Setting, from: [f32; 2], pieces: u8, [width, thickness]: [f32; 2], gradient: f32) -> Vec<Shape> {
    let top = |index: u8| [from[0] + width * f32::from(index), from[1] + gradient * width * f32::from(index)];
    let below = |[x, y]: [f32; 2]| [x, y - thickness];
    let piece = |index: u8| match (top(index), top(index + 1)) {
        (a, b) if thickness == 0.0 => setting.segment(a, b),
        (a, b) if gradient == 0.0 => setting.rect(below(a), b),
        (a, b) => setting.polygon([a, b, below(b), below(a)]),
    };
    (0..pieces).map(piece).collect()
}

fn jump_at_a_ledge(rng: &mut Rng, setting: &Setting) -> Verdict {
    let speed = setting.length(rng, 3.0, 6.0);
    let peak = speed * (speed - GRAVITY) / (2.0 * GRAVITY);
    let height = peak + setting.length(rng, -6.0, 10.0);
    let thickness = rng.pick(&[0.0, 4.0, 16.0]);
    let left = rng.pick(&[-100.0, 1.0]) + setting.length(rng, 0.0, 60.0);
    let ledge = format!("a ledge from {left} at {height}, {thickness} thick, speed {speed}");
    let jump = |pieces: u8| {
        let ledge_pieces = surface(setting, [left, height], pieces, [640.0 / f32::from(pieces), thickness], 0.0);
        let mut world = setting.level_with_one_ways([setting.rect([-100.0, -16.0], [600.0, 0.0])], ledge_pieces);
        let mut actor = setting.land(&mut world, [0.0, 0.0]);
        actor.velocity.y = speed;
        for _ in 0..70 {
            let moved = actor.run(&mut world, setting.pace, &setting.walker());
            require!(
                !moved.on_wall && !moved.on_ceiling,
                "{ledge} in {pieces}: at {:?}, {moved:?}",
                actor.feet(&world)
            );
        }
        Ok(actor.feet(&world))
    };
    let [plank, tiles] = [jump(1)?, jump(40)?];
    require!((plank - tiles).length() < 0.5, "{ledge}: ended at {plank:?} with a plank, at {tiles:?} with tiles");
    require!(height > peak - 0.1 || left > 0.0 || (plank.y - height).abs() < 0.1, "{ledge}: fell back to {plank:?}");
    require!((plank.x - 70.0 * setting.pace).abs() < 0.5, "{ledge}: was held up, and ended at {plank:?}");
    Ok(())
}

#[test]
fn a_jump_near_a_one_way_ledge_ends_alike_on_a_plank_and_on_tiles() {
    run_course(Kind::ALL, jump_at_a_ledge);
}

/// Drops once, and must then fall freely for some frames. `each_frame` comes before the body's move.
fn fall_through(
    world: &mut World,
    setting: &Setting,
    mut actor: Actor,
    pace: f32,
    each_frame: impl Fn(&mut World),
) -> Verdict {
    for frame in -3..50 {
        each_frame(world);
        let moved = actor.run(world, pace, &setting.walker().drop_through(frame == 0));
        let is_falling = !moved.on_floor && moved.hit.is_none();
        require!(is_falling == (frame >= 0), "pace {pace}, frame {frame}, at {:?}: {moved:?}", actor.feet(world));
    }
    Ok(())
}

fn drop_through_a_surface(rng: &mut Rng, setting: &Setting) -> Verdict {
    let any_gradient = rng.range(-1.0, 1.0);
    let gradient = rng.pick(&[0.0, 0.0, 0.5, -0.5, -1.0, any_gradient]);
    let pieces = rng.pick(&[1, 40]);
    let thickness = rng.pick(&[0.0, 4.0, 16.0]);
    let shapes = surface(setting, [-64.0, -64.0 * gradient], pieces, [640.0 / f32::from(pieces), thickness], gradient);
    let mut world = setting.level_with_one_ways([], shapes);
    let actor = setting.land(&mut world, [setting.length(rng, 0.0, 16.0), 40.0]);
    let fell = fall_through(&mut world, setting, actor, rng.pick(&[0.0, setting.pace, setting.pace]), |_| {});
    fell.map_err(|fault| format!("{pieces} pieces, {thickness} thick, gradient {gradient}: {fault}"))
}

#[test]
fn one_move_drops_through_tiles_and_slopes() {
    run_course(Kind::ALL, drop_through_a_surface);
}

fn drop_through_a_lift(rng: &mut Rng, setting: &Setting) -> Verdict {
    let mut world =
        setting.level_with_one_ways([], surface(setting, [-100.0, 0.0], 1, [500.0, rng.pick(&[0.0, 4.0])], 0.0));
    let lift = world.iter().next().unwrap().id();
    let actor = setting.land(&mut world, [0.0, 0.0]);
    let motion = [rng.pick(&[0.0, 1.0, -0.7]), setting.length(rng, -4.0, 1.0)];
    let move_lift = |world: &mut World| {
        world.move_platform(lift, setting.vector(motion), &setting.walker(), &mut Vec::new()).unwrap();
    };
    let fell = fall_through(&mut world, setting, actor, rng.pick(&[0.0, setting.pace]), move_lift);
    fell.map_err(|fault| format!("a lift that moves by {motion:?}: {fault}"))
}

#[test]
fn one_move_drops_through_a_moving_lift() {
    run_course_with_a_moving_level(Kind::ALL, drop_through_a_lift);
}

/// Shelves that may be closer together than the body is tall. Each drop leads to the next, and a jump back up.
fn down_the_shelves(rng: &mut Rng, setting: &Setting) -> Verdict {
    let spacing = setting.length(rng, 6.0, 40.0);
    let thickness = rng.pick(&[0.0, 4.0]);
    let shelf = |index: u8| surface(setting, [-64.0, -spacing * f32::from(index)], 50, [16.0, thickness], 0.0);
    let mut world = setting.level_with_one_ways([], (0..3).flat_map(shelf));
    let mut actor = setting.land(&mut world, [setting.length(rng, 0.0, 16.0), 0.0]);
    let pace = rng.pick(&[0.0, setting.pace]);
    for (goal, speed) in
        [(-spacing, 0.0), (-2.0 * spacing, 0.0), (-spacing, (2.6 * GRAVITY * spacing).sqrt() + GRAVITY)]
    {
        actor.velocity.y = speed;
        actor.run(&mut world, pace, &setting.walker().drop_through(speed == 0.0));
        for _ in 0..40 {
            actor.run(&mut world, pace, &setting.walker());
        }
        let feet = actor.feet(&world);
        require!((feet.y - goal).abs() < 0.1, "{thickness} thick, pace {pace}: at {feet:?}, and not at {goal}");
    }
    Ok(())
}

#[test]
fn a_drop_ends_on_the_next_shelf() {
    run_course(Kind::ALL, down_the_shelves);
}
