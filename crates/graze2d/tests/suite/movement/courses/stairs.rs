//! Steps, and what only looks like them.

use super::{Kind, Setting, Verdict, require, run_course};
use crate::random::Rng;
use graze2d::{Shape, World};

/// Stairs that go up from the origin, with a floor before them and a landing after.
fn flight(rng: &mut Rng, setting: &Setting, steps: usize, [tread, rise]: [f32; 2]) -> (World, usize) {
    let corner = |step: usize| [tread * step as f32, rise * (step + 1) as f32];
    let end = tread * steps as f32 + 100.0;
    let right_of = |step: usize| if step + 1 == steps { end } else { corner(step + 1)[0] };
    let profile = (0..steps).flat_map(|step| [[corner(step)[0], rise * step as f32], corner(step)]);
    let profile: Vec<_> = profile.chain([[end, corner(steps - 1)[1]]]).collect();
    let build = rng.below(4);
    let solids: Vec<Shape> = match build {
        0 => (0..steps).map(|step| setting.rect([corner(step)[0], 0.0], [right_of(step), corner(step)[1]])).collect(),
        1 => {
            (0..steps).map(|step| setting.rect([corner(step)[0], rise * step as f32], [end, corner(step)[1]])).collect()
        }
        2 => profile.windows(2).map(|pair| setting.segment(pair[0], pair[1])).collect(),
        _ => vec![setting.polygon(profile.into_iter().chain([[end, 0.0]]))],
    };
    (setting.level(solids.into_iter().chain([setting.rect([-100.0, -16.0], [end, 0.0])])), build)
}

fn up_and_down(rng: &mut Rng, setting: &Setting) -> Verdict {
    let tread = setting.length(rng, 1.0, 16.0);
    let holds_the_body = tread >= setting.span().x;
    let rise = setting.length(rng, 0.5, if holds_the_body { 16.0 } else { tread.min(8.0) });
    let step_height = rise + rng.pick(&[0.0, 1.0]) * setting.length(rng, 0.0, 4.0);
    let steps = 1 + rng.below((60.0 / tread) as usize);
    let (mut world, build) = flight(rng, setting, steps, [tread, rise]);
    let mover = setting.walker().step_height(step_height * setting.unit);
    let mut actor = setting.land(&mut world, [-setting.length(rng, 25.0, 30.0), 0.0]);
    let top = tread * steps as f32 + 25.0;
    let walked = actor.walk_to(&mut world, top, &mover).and_then(|_| actor.walk_to(&mut world, -25.0, &mover));
    let stairs = || format!("build {build}, {steps} steps of {tread} by {rise}, step height {step_height}");
    walked.map(drop).map_err(|fault| format!("{}: {fault}", stairs()))
}

#[test]
fn every_shape_walks_up_and_down_stairs() {
    run_course(Kind::ALL, up_and_down);
}

/// Pushes against stairs for some time. Returns the height that the body comes to rest at.
fn push_against(world: &mut World, setting: &Setting, step_height: f32) -> Result<f32, String> {
    let mover = setting.walker().step_height(step_height * setting.unit);
    let mut actor = setting.land(world, [-0.5 * setting.span().x - 2.0, 0.0]);
    for _ in 0..60 {
        actor.run(world, setting.pace, &mover);
    }
    let rest = actor.feet(world);
    for _ in 0..10 {
        let moved = actor.run(world, setting.pace, &mover);
        let feet = actor.feet(world);
        require!(moved.on_floor && moved.on_wall && feet == rest, "not at rest: {rest:?}, then {feet:?}: {moved:?}");
    }
    Ok(rest.y)
}

fn at_a_cliff(rng: &mut Rng, setting: &Setting) -> Verdict {
    let rise = setting.length(rng, 3.0, 4.0);
    let tread = (setting.size.x / 8.0).min(1.0);
    let (mut world, build) = flight(rng, setting, 40, [tread, rise]);
    let height = push_against(&mut world, setting, 4.0).map_err(|fault| format!("build {build}, {rise}: {fault}"))?;
    require!(height < 0.01, "build {build}: climbed {height} px up a cliff of {tread} by {rise}");
    Ok(())
}

#[test]
fn a_cliff_of_pixels_stays_a_cliff() {
    run_course(Kind::UPRIGHT, at_a_cliff);
}

fn at_a_high_step(rng: &mut Rng, setting: &Setting) -> Verdict {
    // A round body rolls over a ledge that meets it at less than the steepest slope.
    let rise = setting.length(rng, 0.2 * setting.size.x, 12.0);
    let (mut world, build) = flight(rng, setting, 1, [16.0, rise]);
    let step_height = rise * rng.range(0.0, 0.95);
    let step = || format!("build {build}, a rise of {rise}, step height {step_height}");
    let height = push_against(&mut world, setting, step_height).map_err(|fault| format!("{}: {fault}", step()))?;
    require!(height < 0.01, "{}: climbed {height} px", step());
    Ok(())
}

#[test]
fn a_step_above_the_step_height_is_a_wall() {
    run_course(Kind::UPRIGHT, at_a_high_step);
}

/// A doorway with a sill, under which the body just fits. The step height is far more than it has room for.
fn through_a_doorway(rng: &mut Rng, setting: &Setting) -> Verdict {
    let sill = setting.length(rng, 1.0, 4.0);
    let lintel = sill + setting.span().y + setting.length(rng, 0.1, 2.0);
    let mut world = setting.level([
        setting.rect([-100.0, -16.0], [100.0, 0.0]),
        setting.rect([0.0, 0.0], [16.0, sill]),
        setting.rect([-setting.length(rng, 0.0, 8.0), lintel], [16.0, 100.0]),
    ]);
    let mut actor = setting.land(&mut world, [-setting.length(rng, 30.0, 35.0), 0.0]);
    let walked = actor.walk_to(&mut world, 50.0, &setting.walker().step_height(8.0 * setting.unit));
    walked.map(drop).map_err(|fault| format!("a sill of {sill} and a lintel at {lintel}: {fault}"))
}

#[test]
fn a_low_lintel_does_not_stop_a_step() {
    run_course(Kind::ALL, through_a_doorway);
}

/// Columns of random heights, no two neighbours further apart than the step height.
fn over_rubble(rng: &mut Rng, setting: &Setting) -> Verdict {
    let mut height = 0.0;
    let mut left = 0.0;
    let mut columns = vec![[-100.0, 0.0, 0.0]];
    while left < 150.0 {
        let right = left + setting.span().x.ceil() + setting.length(rng, 0.0, 8.0);
        height += setting.length(rng, -4.0, 4.0);
        columns.push([left, right, height]);
        left = right;
    }
    columns.push([left, left + 100.0, height]);
    let mut world = setting.level(columns.iter().map(|&[left, right, top]| setting.rect([left, -100.0], [right, top])));
    let mut actor = setting.land(&mut world, [-30.0, 0.0]);
    let walked = actor.walk_to(&mut world, left + 20.0, &setting.walker().step_height(4.0 * setting.unit));
    walked.map(drop).map_err(|fault| format!("{columns:?}: {fault}"))
}

#[test]
fn a_walker_crosses_uneven_paving() {
    run_course(Kind::ALL, over_rubble);
}
