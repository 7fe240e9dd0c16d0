//! Platforms that turn.

use super::platforms::add_crate;
use super::{GRAVITY, Kind, Setting, Verdict, require, run_course, run_course_with_a_moving_level};
use crate::movement::{add, is_free};
use crate::random::Rng;
use graze2d::{
    Body, BodyId, Collide, Compound, Grid, Mover, Polygon, Pose, Rect, Rotation, Segment, Shape, Tile, World,
};

/// A rect about a body's own origin, in pixels.
fn local_rect(setting: &Setting, low: [f32; 2], high: [f32; 2]) -> Rect {
    Rect::from_corners(setting.vector(low), setting.vector(high))
}

/// The pose of a pivot that has turned anticlockwise, as the course sees it.
fn turned(setting: &Setting, pivot: [f32; 2], degrees: f32) -> Pose {
    let mirror = setting.vector([1.0, 1.0]);
    Pose::new(setting.point(pivot), Rotation::from_degrees(degrees * (mirror.x * mirror.y).signum()))
}

/// A plank of 256 px with its top at the origin: of one body or two, or of tiles.
fn add_plank(world: &mut World, rng: &mut Rng, setting: &Setting) -> BodyId {
    let is_one_way = rng.chance(0.5);
    let mut add_part = |shape: Shape| {
        let body = Body::fixed(shape).at(setting.point([0.0, 0.0]));
        add(world, if is_one_way { body.one_way(setting.up()) } else { body })
    };
    let halves = [local_rect(setting, [-128.0, -4.0], [0.0, 0.0]), local_rect(setting, [0.0, -4.0], [128.0, 0.0])];
    match rng.below(5) {
        0 => add_part(halves[0].union(&halves[1]).into()),
        1 => add_part(Segment::new(setting.vector([-128.0, 0.0]), setting.vector([128.0, 0.0])).into()),
        2 => add_part(Compound::new(halves).unwrap().into()),
        3 => {
            let mut grid = Grid::new(16, 1, [16.0 * setting.unit; 2]).unwrap();
            grid.define(1, if is_one_way { Tile::full().one_way(setting.up()) } else { Tile::full() }).unwrap();
            grid.fill(&grid.bounds(), 1);
            add_part(grid.translated(local_rect(setting, [-128.0, -16.0], [128.0, 0.0]).min()).into())
        }
        _ => {
            let [left, right] = halves.map(|half| add_part(half.into()));
            world.attach(right, left).unwrap();
            left
        }
    }
}

fn on_a_seesaw(rng: &mut Rng, setting: &Setting) -> Verdict {
    let mut world = World::new();
    let plank = add_plank(&mut world, rng, setting);
    let x = setting.length(rng, -90.0, 90.0);
    let mut stack = Vec::from_iter(rng.chance(0.3).then(|| add_crate(&mut world, setting, 36.0, [x - 18.0, 1.0])));
    stack.push(setting.land(&mut world, [x, 36.0 * stack.len() as f32]).id);
    let start: Vec<_> = stack.iter().map(|&id| setting.feet(&world, id)).collect();
    let swing = rng.range(2.0, 35.0);
    let period = rng.pick(&[12u8, 40, 120]);
    let mut moved = Vec::new();
    for frame in 1..=240u8 {
        let phase = Rotation::from_degrees(360.0 * f32::from(frame % period) / f32::from(period));
        let pose = turned(setting, [0.0, 0.0], swing * phase.sin());
        world.move_platform_to(plank, pose, &setting.walker(), &mut moved).unwrap();
        let is_sound = moved.len() == stack.len() && moved.iter().all(|(_, it)| it.on_floor && !it.crushed);
        require!(is_sound, "frame {frame}: {moved:?}");
        for &id in &stack {
            let own = world.move_body(id, setting.vector([0.0, -GRAVITY]), &setting.walker()).unwrap();
            require!(own.on_floor && !own.crushed, "frame {frame}: {own:?}");
        }
    }
    for (&id, start) in stack.iter().zip(start) {
        let drift = setting.feet(&world, id) - start;
        require!(
            drift.length() <= 0.02 + 128.0 * setting.ulp(),
            "drifted by {drift:?} at {x}, by {swing}° in {period}"
        );
    }
    Ok(())
}

#[test]
fn a_rider_stays_on_a_seesaw_and_comes_back() {
    run_course_with_a_moving_level(Kind::ALL, on_a_seesaw);
}

/// The body drops onto the plank as that swings, and walks along it.
fn across_a_seesaw(rng: &mut Rng, setting: &Setting) -> Verdict {
    let mut world = World::new();
    let plank = add_plank(&mut world, rng, setting);
    let mut actor = setting.spawn(&mut world, [-80.0, rng.range(1.0, 60.0)]);
    let swing = rng.range(-25.0, 25.0);
    let degrees_a_frame = rng.range(1.0, 8.0);
    let mut has_landed = false;
    let mut moved = Vec::new();
    for frame in 0..600u16 {
        let degrees = swing * Rotation::from_degrees(degrees_a_frame * f32::from(frame)).sin();
        world.move_platform_to(plank, turned(setting, [0.0, 0.0], degrees), &setting.walker(), &mut moved).unwrap();
        let own = actor.run(&mut world, if has_landed { setting.pace } else { 0.0 }, &setting.walker());
        let is_sound = !own.crushed && !own.on_wall && moved.iter().all(|(_, it)| !it.crushed);
        require!(is_sound && (own.on_floor || !has_landed), "frame {frame}: {moved:?}, {own:?}");
        has_landed = own.on_floor;
        if actor.feet(&world).x > 80.0 {
            return Ok(());
        }
    }
    Err(format!("it ended at {:?}", actor.feet(&world)))
}

#[test]
fn a_walker_lands_on_a_seesaw_and_crosses_it() {
    run_course_with_a_moving_level(Kind::ALL, across_a_seesaw);
}

fn before_a_blade(rng: &mut Rng, setting: &Setting) -> Verdict {
    let mut world = World::new();
    let shape: Shape = match rng.below(3) {
        0 => local_rect(setting, [0.0, -1.0], [900.0, 0.0]).into(),
        1 => Segment::new([0.0, 0.0], setting.vector([900.0, 0.0])).into(),
        _ => Polygon::new([[0.0, 0.0], [900.0, 0.0], [450.0, -0.5], [0.0, -9.0]].map(|at| setting.vector(at)))
            .unwrap()
            .into(),
    };
    let blade = add(&mut world, Body::fixed(shape).at(setting.point([0.0, 0.0])));
    let bodies = [40.0, 110.0, 180.0].map(|distance| {
        let place = Rotation::from_degrees(rng.range(10.0, 80.0)).rotate([distance, 0.0]);
        setting.spawn(&mut world, place.into()).id
    });
    let mover = rng.pick(&[Mover::slide(), setting.walker()]);
    let mut moved = Vec::new();
    world.move_platform_to(blade, turned(setting, [0.0, 0.0], 90.0), &mover, &mut moved).unwrap();
    require!(moved.len() == 3 && moved.iter().all(|(_, it)| !it.crushed), "{moved:?}");
    for id in bodies {
        let feet = setting.feet(&world, id);
        require!(is_free(&world, id) && feet.x < 0.0, "{id:?} is at {feet:?}");
    }
    Ok(())
}

#[test]
fn a_blade_that_turns_a_quarter_in_one_frame_passes_through_nobody() {
    run_course(Kind::ALL, before_a_blade);
}

fn in_a_drum(rng: &mut Rng, setting: &Setting) -> Verdict {
    let mut world = World::new();
    let corner = |index: u8| Rotation::from_degrees(60.0 * f32::from(index)).rotate([80.0 * setting.unit, 0.0]);
    let shape = Compound::polyline((0..=6).map(|index| corner(index % 6))).unwrap();
    let inside = Polygon::new((0..6).map(corner)).unwrap();
    let drum = add(&mut world, Body::fixed(shape).at(setting.point([0.0, 0.0])));
    let mut actor = setting.land(&mut world, [0.0, -30.0]);
    let degrees_a_frame = rng.range(-6.0, 6.0);
    let mut moved = Vec::new();
    for frame in 1..120u8 {
        let pose = turned(setting, [0.0, 0.0], degrees_a_frame * f32::from(frame));
        world.move_platform_to(drum, pose, &setting.walker(), &mut moved).unwrap();
        require!(moved.iter().all(|(_, it)| !it.crushed) && is_free(&world, actor.id), "frame {frame}: {moved:?}");
        actor.run(&mut world, 0.0, &setting.walker());
        require!(
            world.body(actor.id).unwrap().placed_shape().overlaps(&inside.placed(pose)),
            "frame {frame}: it is out"
        );
    }
    Ok(())
}

#[test]
fn a_body_tumbles_in_a_drum_unharmed() {
    run_course_with_a_moving_level(Kind::ALL, in_a_drum);
}
