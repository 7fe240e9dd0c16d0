//! Tight places, and getting out of solids.

use super::{Kind, Setting, Verdict, require, run_course};
use crate::movement::is_free;
use crate::random::Rng;
use graze2d::{Mover, Shape};

/// The body grows under a ceiling that is too low for it, and that may be thin.
fn stand_up(rng: &mut Rng, setting: &Setting) -> Verdict {
    let ceiling = setting.size.y + setting.length(rng, 0.5, 4.0);
    let thickness = rng.pick(&[0.5, 2.0, 16.0]);
    let roof = setting.rect([-100.0, ceiling], [100.0, ceiling + thickness]);
    let mut world = setting.level(setting.tiles(-96.0, 96.0, 0.0).chain([roof]));
    let mut actor = setting.spawn(&mut world, [setting.length(rng, -8.0, 8.0), 0.25]);
    actor.run(&mut world, 0.0, &setting.walker());
    actor.run(&mut world, 0.0, &setting.walker());
    let before = actor.feet(&world);
    let height = ceiling * rng.range(1.05, 2.5);
    world.set_shape(actor.id, setting.shape(height)).unwrap();
    let moved = actor.run(&mut world, setting.pace, &setting.walker());
    let feet = actor.feet(&world);
    let has_stayed = (feet - before).length() <= 16.0 * setting.ulp();
    require!(moved.crushed && has_stayed, "{height} tall under {ceiling} + {thickness}: from {before:?} to {feet:?}");
    Ok(())
}

#[test]
fn standing_up_under_a_ceiling_crushes_and_does_not_eject() {
    run_course(&[Kind::Box, Kind::Capsule, Kind::Arch], stand_up);
}

/// The body is put partly into the walls of a closed room, which may be thin.
fn into_the_walls(rng: &mut Rng, setting: &Setting) -> Verdict {
    let corners = [[0.0, 0.0], [96.0, 0.0], [96.0, 96.0], [0.0, 96.0], [0.0, 0.0]];
    let build = rng.below(3);
    let walls: Vec<Shape> = match build {
        0 => corners.windows(2).map(|pair| setting.segment(pair[0], pair[1])).collect(),
        1 => vec![setting.polygon([[-2.0, -2.0], [98.0, -2.0], [98.0, 0.0], [0.0, 0.0], [0.0, 98.0], [-2.0, 98.0]])],
        _ => (0..7u8)
            .flat_map(|row| setting.tiles(-16.0, if row == 0 { 96.0 } else { 0.0 }, 16.0 * f32::from(row)))
            .collect(),
    };
    let mut world = setting.level(walls);
    let span = setting.span();
    let depths = [span.x, span.y].map(|side| rng.pick(&[-1.0, 1.0, 1.0]) * setting.length(rng, 0.01, 0.4 * side));
    let id = setting.spawn(&mut world, [0.5 * span.x - depths[0], -depths[1]]).id;
    let moved = world.move_body(id, [0.0, 0.0], &Mover::slide()).unwrap();
    let feet = setting.feet(&world, id);
    let expected = [0.5 * span.x + (-depths[0]).max(0.0), (-depths[1]).max(0.0)];
    let is_right = (feet - expected.into()).length() <= 16.0 * setting.ulp();
    require!(is_right && !moved.crushed && is_free(&world, id), "build {build}: at {feet:?}, and not at {expected:?}");
    Ok(())
}

#[test]
fn a_body_in_a_corner_comes_out_by_the_shortest_way() {
    run_course(Kind::CONVEX, into_the_walls);
}

/// A corridor of tiles that is barely higher than the body. Its wish is slanted towards one side.
fn along_a_corridor(rng: &mut Rng, setting: &Setting) -> Verdict {
    let height = setting.span().y + 16.0 * setting.ulp();
    let mut world = setting.level(setting.tiles(-32.0, 192.0, 0.0).chain(setting.tiles(-32.0, 192.0, height + 16.0)));
    let id = setting.spawn(&mut world, [0.0, 8.0 * setting.ulp()]).id;
    let mover = rng.pick(&[Mover::slide(), setting.walker(), setting.walker().step_height(4.0 * setting.unit)]);
    for frame in 0..30 {
        let before = setting.feet(&world, id);
        world.move_body(id, setting.vector([setting.pace, rng.range(-3.0, 3.0)]), &mover).unwrap();
        let made = setting.feet(&world, id).x - before.x;
        require!((made - setting.pace).abs() <= 32.0 * setting.ulp(), "frame {frame}: made {made} from {before:?}");
    }
    Ok(())
}

#[test]
fn a_tight_corridor_does_not_slow_a_body() {
    run_course(Kind::ALL, along_a_corridor);
}
