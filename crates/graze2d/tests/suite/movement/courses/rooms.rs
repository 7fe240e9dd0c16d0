//! Random rooms, in which a body under constant input must move on or come to rest.

use super::{Kind, Setting, Verdict, require, run_course};
use crate::random::Rng;
use graze2d::{BodyId, Capsule, Circle, Filter, Mover, Polygon, Rotation, Shape, Vec2, World};

/// A closed room of 200 px with solids of every kind, and the body somewhere in the open.
fn room(rng: &mut Rng, setting: &Setting) -> (World, super::Actor) {
    let corners = [[-100.0, -100.0], [100.0, -100.0], [100.0, 100.0], [-100.0, 100.0], [-100.0, -100.0]];
    let mut solids: Vec<Shape> = corners.windows(2).map(|pair| setting.segment(pair[0], pair[1])).collect();
    for _ in 0..5 + rng.below(20) {
        let center = [(); 2].map(|()| setting.length(rng, -100.0, 100.0));
        let near = [(); 5].map(|()| center.map(|middle| middle + setting.length(rng, -25.0, 25.0)));
        let radius = setting.length(rng, 1.0, 12.0) * setting.unit;
        let points = near.map(|point| setting.point(point));
        solids.extend(match rng.below(6) {
            0 => Some(setting.rect(center, center.map(|low| low + setting.length(rng, 2.0, 40.0)))),
            1 => Some(Circle::new(points[0], radius).into()),
            2 => Some(Capsule::new(points[0], points[1], 0.5 * radius).into()),
            3 => Polygon::convex_hull(points).ok().map(Shape::from),
            4 => Polygon::new(points).ok().map(Shape::from),
            _ => Some(setting.segment(near[0], near[1])),
        });
    }
    let mut world = setting.level(solids);
    loop {
        let actor = setting.spawn(&mut world, [setting.length(rng, -75.0, 75.0), setting.length(rng, -95.0, 55.0)]);
        if crate::movement::is_free(&world, actor.id) {
            return (world, actor);
        }
        world.remove(actor.id).unwrap();
    }
}

/// A direction within 70° of the wish in which the exact cast lets the body go for a pixel, in degrees.
fn free_direction(world: &World, setting: &Setting, id: BodyId, wish: Vec2) -> Option<i8> {
    let shape = world.body(id).unwrap().placed_shape();
    (-70..=70).step_by(5).find(|&degrees| {
        let way = Rotation::from_degrees(degrees.into()).rotate(wish.normalize_or_zero()) * setting.unit;
        world.cast(&shape, way, Filter::ALL.without(id)).is_none()
    })
}

/// A body that is back where it was must have been there all the while.
fn check_for_jitter(path: &[Vec2]) -> Verdict {
    let last = path[path.len() - 1];
    let recent = &path[path.len() - 20..];
    let since = recent.iter().position(|&place| place == last).unwrap();
    require!(recent[since..].iter().all(|&place| place == last), "jitters: {:?}", &recent[14..]);
    Ok(())
}

fn slide_through_a_room(rng: &mut Rng, setting: &Setting) -> Verdict {
    let (mut world, actor) = room(rng, setting);
    for _ in 0..3 {
        let degrees = if setting.is_whole { 45.0 * rng.below(8) as f32 } else { rng.range(0.0, 360.0) };
        let wish = Rotation::from_degrees(degrees).rotate([setting.pace * setting.unit, 0.0]);
        let mut path = vec![world.position(actor.id).unwrap()];
        for _ in 0..80 {
            let position = world.move_body(actor.id, wish, &Mover::slide()).unwrap().position;
            if path.ends_with(&[position]) && !path.ends_with(&[position; 2]) {
                let free = free_direction(&world, setting, actor.id, wish);
                require!(free.is_none(), "stuck at {position:?} with {wish:?}, though {free:?}° off is free");
            }
            path.push(position);
            actor.feet(&world);
        }
        check_for_jitter(&path).map_err(|fault| format!("with {wish:?}: {fault}"))?;
    }
    Ok(())
}

#[test]
fn a_slide_stops_only_when_it_has_to_and_then_stays() {
    run_course(Kind::ALL, slide_through_a_room);
}

fn walk_through_a_room(rng: &mut Rng, setting: &Setting) -> Verdict {
    let (mut world, mut actor) = room(rng, setting);
    let step_height = rng.pick(&[0.0, 4.0]);
    let mover = setting.walker().step_height(step_height * setting.unit);
    for pace in [setting.pace, 0.0, -setting.pace] {
        let moves: Vec<_> = (0..100).map(|_| actor.run(&mut world, pace, &mover)).collect();
        let path: Vec<_> = moves.iter().map(|moved| moved.position).collect();
        check_for_jitter(&path).map_err(|fault| format!("pace {pace}, step height {step_height}: {fault}"))?;
        let is_at_rest = path.ends_with(&[path[99]; 10]);
        require!(!is_at_rest || moves[99].on_floor, "pace {pace}, step height {step_height}: hangs: {:?}", moves[99]);
    }
    Ok(())
}

#[test]
fn a_walker_moves_on_or_comes_to_rest_on_a_floor() {
    run_course(Kind::ALL, walk_through_a_room);
}
