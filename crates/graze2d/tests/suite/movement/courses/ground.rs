//! Hills and walls, however they are cut up.

use super::{Kind, Setting, Verdict, require, run_course};
use crate::movement::{add, is_free};
use crate::random::Rng;
use graze2d::{Body, Mover, Response, Rotation, Shape, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cut {
    Polygon,
    Tiles,
    Columns,
    Segments,
}

/// The ground under a line of points, down to a height of 0. Tiles are right only for points at whole multiples of 16.
fn hill(setting: &Setting, line: &[[f32; 2]], cut: Cut) -> Vec<Shape> {
    let stretches = line.windows(2).map(|pair| (pair[0], pair[1]));
    let column = |a: [f32; 2], b: [f32; 2], base: f32| setting.polygon([[a[0], base], [b[0], base], b, a]);
    match cut {
        Cut::Polygon => vec![setting.polygon(line.iter().copied())],
        Cut::Segments => stretches.map(|(a, b)| setting.segment(a, b)).collect(),
        Cut::Columns => stretches.map(|(a, b)| column(a, b, 0.0)).collect(),
        Cut::Tiles => stretches
            .flat_map(|(a, b)| {
                let rows = (a[1].min(b[1]) / 16.0).floor();
                let cap = (a[1].max(b[1]) > 16.0 * rows).then(|| column(a, b, 16.0 * rows));
                let block =
                    move |row: u8| setting.rect([a[0], 16.0 * f32::from(row)], [b[0], 16.0 * f32::from(row + 1)]);
                (0..rows as u8).map(block).chain(cap)
            })
            .collect(),
    }
}

/// Points 16 px apart, which rise from the floor, wander, and come down to it again.
fn hill_line(rng: &mut Rng, setting: &Setting) -> Vec<[f32; 2]> {
    let any = setting.length(rng, 1.0, 16.0);
    let rise = rng.pick(&[16.0, 8.0, 4.0, any]);
    let mut levels = vec![0u8, 1];
    for _ in 0..rng.below(6) {
        let last = levels[levels.len() - 1];
        levels.push(rng.pick(&[last + 1, last + 1, last, (last - 1).max(1)]));
    }
    levels.extend((0..levels[levels.len() - 1]).rev());
    levels.into_iter().zip(0u8..).map(|(level, index)| [16.0 * f32::from(index), rise * f32::from(level)]).collect()
}

fn over_a_hill(rng: &mut Rng, setting: &Setting) -> Verdict {
    let line = hill_line(rng, setting);
    let end = line[line.len() - 1][0] + 40.0;
    let start = -setting.length(rng, 30.0, 40.0);
    let cut = rng.pick(&[Cut::Tiles, Cut::Columns, Cut::Segments]);
    let is_one_way = rng.chance(0.3);
    let mover = setting.walker().step_height(rng.pick(&[0.0, 0.0, 4.0]) * setting.unit);
    let walk = |cut: Cut, floor: Vec<Shape>| {
        let hill = hill(setting, &line, cut);
        let mut world = match is_one_way {
            true => setting.level_with_one_ways(floor, hill),
            false => setting.level(floor.into_iter().chain(hill)),
        };
        let mut actor = setting.land(&mut world, [start, 0.0]);
        let there = actor.walk_to(&mut world, end, &mover);
        let paths = there.and_then(|there| Ok([there, actor.walk_to(&mut world, start, &mover)?]));
        paths.map_err(|fault| format!("{cut:?}, one-way {is_one_way}, {line:?}: {fault}"))
    };
    let [whole, _] = walk(Cut::Polygon, vec![setting.rect([-80.0, -16.0], [end + 40.0, 0.0])])?;
    let [pieces, _] = walk(cut, setting.tiles(-80.0, end + 40.0, 0.0).collect())?;
    for (a, b) in whole.into_iter().zip(pieces) {
        // The two may have drifted apart sideways, and so uphill.
        let is_alike = (a.y - b.y).abs() <= (a.x - b.x).abs() + 32.0 * setting.ulp();
        require!(is_alike, "{cut:?}, one-way {is_one_way}, {line:?}: at {b:?}, but at {a:?} on one polygon");
    }
    Ok(())
}

#[test]
fn a_walker_crosses_a_hill_alike_however_it_is_built() {
    run_course(Kind::ALL, over_a_hill);
}

/// A ramp leads up into a tunnel in which the body just fits.
fn into_a_tunnel(rng: &mut Rng, setting: &Setting) -> Verdict {
    let rise = setting.length(rng, 4.0, 32.0);
    let ceiling = rise + setting.span().y + setting.length(rng, 0.1, 1.0);
    let mut world = setting.level([
        setting.rect([-100.0, -16.0], [100.0, 0.0]),
        setting.polygon([[0.0, 0.0], [32.0, rise], [32.0, 0.0]]),
        setting.rect([32.0, 0.0], [100.0, rise]),
        setting.rect([16.0, ceiling], [100.0, ceiling + 16.0]),
    ]);
    let mut actor = setting.land(&mut world, [-setting.length(rng, 20.0, 25.0), 0.0]);
    actor.walk_to(&mut world, 70.0, &setting.walker())?;
    actor.walk_to(&mut world, -20.0, &setting.walker()).map(drop)
}

#[test]
fn a_walker_crests_a_ramp_under_a_low_ceiling() {
    run_course(Kind::ALL, into_a_tunnel);
}

fn on_a_slope(rng: &mut Rng, setting: &Setting) -> Verdict {
    let rise = setting.length(rng, -45.0, 45.0);
    let mut world = setting.level([setting.polygon([[-45.0, -rise], [45.0, rise], [45.0, -60.0], [-45.0, -60.0]])]);
    let mut actor = setting.land(&mut world, [setting.length(rng, -5.0, 5.0), 30.0]);
    let rest = world.position(actor.id);
    for frame in 0..20 {
        let moved = actor.run(&mut world, 0.0, &setting.walker());
        require!(moved.on_floor && Some(moved.position) == rest, "frame {frame}: {moved:?} from {rest:?}");
    }
    actor.velocity.y = 4.0;
    let before = actor.feet(&world);
    let moved = actor.run(&mut world, 0.0, &setting.walker());
    require!(!moved.on_floor && actor.feet(&world).y > before.y + 3.7, "could not jump: {moved:?}");
    Ok(())
}

#[test]
fn a_walker_stands_still_on_a_slope_and_can_jump_off() {
    run_course(Kind::ALL, on_a_slope);
}

/// The body slides along a wall below it, to where another wall leaves that at an angle.
fn into_a_bend(rng: &mut Rng, setting: &Setting) -> Verdict {
    let bend = setting.length(rng, 10.0, 60.0);
    let lean = rng.pick(&[0.0, 1.0]) * rng.range(0.0, 75.0 - bend);
    let far = Rotation::from_degrees(bend).rotate([200.0, 0.0]);
    let far = if setting.is_whole { [far.x.round(), far.y.round()] } else { far.to_array() };
    let any_turn = rng.range(0.0, 360.0);
    let turn = Rotation::from_degrees(rng.pick(&[0.0, 0.0, 90.0, any_turn]));
    let polygon = |points: &[[f32; 2]]| setting.polygon(points.iter().map(|&point| turn.rotate(point).to_array()));
    let segment = |a: [f32; 2], b: [f32; 2]| setting.segment(turn.rotate(a).into(), turn.rotate(b).into());
    let wall = |end: f32| polygon(&[[-100.0, 0.0], [end, 0.0], [end, -16.0], [-100.0, -16.0]]);
    let ramp = polygon(&[[0.0, 0.0], far, [far[0], 0.0]]);
    let build = rng.below(4);
    let mut world = setting.level(match build {
        0 => vec![wall(200.0), ramp],
        1 => vec![wall(0.0), ramp],
        2 => vec![segment([-100.0, 0.0], [0.0, 0.0]), segment([0.0, 0.0], far)],
        _ => vec![polygon(&[[-100.0, 0.0], [0.0, 0.0], far, [far[0], -16.0], [-100.0, -16.0]])],
    });
    let start = turn.rotate([-setting.length(rng, 40.0, 50.0), 24.0]);
    let id = setting.spawn(&mut world, [start.x, start.y - 0.5 * setting.span().y]).id;
    world.move_body(id, setting.vector(turn.rotate([0.0, -30.0]).into()), &Mover::stop()).unwrap();

    let wish = turn.rotate(Rotation::from_degrees(-lean).rotate([setting.pace, 0.0]));
    let slowest = setting.pace * (bend + lean + 1.0).to_radians().cos();
    let along = |feet: Vec2| feet.dot(turn.rotate([1.0, 0.0]));
    while along(setting.feet(&world, id)) < 40.0 {
        let before = setting.feet(&world, id);
        world.move_body(id, setting.vector(wish.into()), &Mover::slide()).unwrap();
        let made = (setting.feet(&world, id) - before).length();
        require!(
            made >= 0.8 * slowest && is_free(&world, id),
            "build {build}, bend {bend}, lean {lean}, {turn:?}: made {made} of {slowest} from {before:?}"
        );
    }
    Ok(())
}

#[test]
fn a_slide_along_a_wall_goes_round_a_bend() {
    run_course(Kind::ALL, into_a_bend);
}

/// The body pushes against a wall of tiles as it jumps and falls.
fn along_a_wall(rng: &mut Rng, setting: &Setting) -> Verdict {
    let wall = (0..10u8).map(|row| setting.rect([0.0, 16.0 * f32::from(row)], [16.0, 16.0 * f32::from(row + 1)]));
    let mut world = setting.level(setting.tiles(-64.0, 32.0, 0.0).chain(wall));
    let mover = setting.walker().step_height(rng.pick(&[0.0, 4.0]) * setting.unit);
    let mut actor = setting.land(&mut world, [-0.5 * setting.span().x - setting.length(rng, 0.0, 3.0), 0.0]);
    actor.velocity.y = setting.length(rng, 2.0, 7.0);
    let mut speed = actor.velocity.y;
    loop {
        let height = actor.feet(&world).y;
        let moved = actor.run(&mut world, setting.pace, &mover);
        speed -= super::GRAVITY;
        let reached = actor.feet(&world).y;
        require!((reached - (height + speed).max(0.0)).abs() <= 32.0 * setting.ulp(), "caught at {reached}: {moved:?}");
        require!(!moved.on_ceiling && (!moved.on_floor || reached < 0.01), "at {reached}: {moved:?}");
        if moved.on_floor {
            return Ok(());
        }
    }
}

#[test]
fn a_wall_of_tiles_slows_neither_a_jump_nor_a_fall() {
    run_course(Kind::ALL, along_a_wall);
}

/// A move with a closure takes the full stages. One that always slides changes nothing, and neither does a sensor.
fn on_level_ground(rng: &mut Rng, setting: &Setting) -> Verdict {
    let tiles = setting.tiles(-96.0, 96.0, 0.0);
    let mut world = if rng.chance(0.3) { setting.level_with_one_ways([], tiles) } else { setting.level(tiles) };
    let id = setting.land(&mut world, [0.0, 0.0]).id;
    for _ in 0..40 {
        let mut twin = world.clone();
        add(&mut twin, Body::fixed(setting.rect([-400.0, -400.0], [400.0, 400.0])).sensor());
        let motion = [rng.pick(&[0.0, 1.0, 1.0]) * setting.length(rng, -5.0, 5.0), rng.pick(&[0.0, -0.25, -0.25])];
        let plain = world.move_body(id, setting.vector(motion), &setting.walker()).unwrap();
        let asked = twin.move_body_with(id, setting.vector(motion), &setting.walker(), |_, _| Response::Slide).unwrap();
        require!(plain == asked, "by {motion:?}:\n{plain:?}\n{asked:?}");
    }
    Ok(())
}

#[test]
fn a_sensor_and_a_closure_make_no_difference_to_a_walk() {
    run_course(Kind::ALL, on_level_ground);
}
