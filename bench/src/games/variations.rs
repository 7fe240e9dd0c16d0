//! The games made less tidy, as real ones are.

use super::script::{Figure, Game, Point, Random, SCENERY, Spawn, Tiling, Wanted};
use super::script::{ahead, horde, rock, shooter, spawn, wander};
use std::collections::HashSet;
use std::f32::consts::TAU;

/// The same game with a pixel of 0.04 units, which f32 cannot hold, and away from the origin.
pub fn in_metres(mut game: Game) -> Game {
    const PIXEL: f32 = 0.04;
    const ORIGIN: Point = [317.3, -211.7];
    let scale = |length: &mut f32| *length *= PIXEL;
    let shift = |point: &mut Point| *point = [0, 1].map(|axis| ORIGIN[axis] + PIXEL * point[axis]);
    for figure in &mut game.figures {
        match figure {
            Figure::Circle { radius } => scale(radius),
            Figure::Box { half } => half.iter_mut().for_each(scale),
            Figure::Capsule { half_length, radius } => [half_length, radius].into_iter().for_each(scale),
            Figure::Polygon(points) => points.iter_mut().flatten().for_each(scale),
        }
    }
    game.scenery.iter_mut().for_each(|spawn| shift(&mut spawn.place.position));
    for frame in &mut game.frames {
        frame.spawns.iter_mut().for_each(|spawn| shift(&mut spawn.place.position));
        frame.shifts.iter_mut().for_each(|(_, to)| shift(to));
        frame.turns.iter_mut().for_each(|place| shift(&mut place.position));
        frame.rays.iter_mut().flatten().for_each(shift);
    }
    Game { tiling: game.tiling.map(|tiling| Tiling { origin: ORIGIN, size: PIXEL * tiling.size }), ..game }
}

/// The dungeon's walkers among rocks, turned slabs and a few long beams, which lie anywhere and may overlap.
pub fn cavern(seed: u64, count: usize) -> Game {
    const BEAMS: usize = 6;
    /// The side of the squares in which the ground counts as taken or not.
    const PATCH: f32 = 4.0;
    let mut random = Random(seed);
    let side = 80.0 * (count as f32).sqrt();
    let mut figures = vec![
        Figure::Box { half: [200.0, 4.0] },
        Figure::Circle { radius: 5.0 },
        Figure::Box { half: [5.0, 7.0] },
        Figure::Capsule { half_length: 3.0, radius: 4.0 },
    ];
    figures.extend((0..32).map(|kind| {
        let half = [random.between(6.0, 16.0), random.between(6.0, 12.0)];
        match kind % 4 {
            0 => Figure::Box { half: [1.5 * half[0], 0.5 * half[1]] },
            1 => Figure::Circle { radius: half[1] },
            _ => rock(&mut random, half, 5 + kind / 4 % 4),
        }
    }));
    let piece = |index: usize| {
        let figure = if index < BEAMS { 0 } else { 4 + random.below(32) };
        spawn(count + index, figure, SCENERY, random.point(side), random.between(0.0, TAU))
    };
    let scenery: Vec<_> = (0..BEAMS + 2 * count).map(piece).collect();

    let patch = |at: Point| at.map(|value| (value / PATCH).floor() as i32);
    let mut taken = HashSet::new();
    for Spawn { place, figure, .. } in &scenery {
        let [length, width] = half_size(&figures[*figure]).map(|half| (2.0 * half / PATCH) as i32);
        for (along, across) in (-length..=length).flat_map(|along| (-width..=width).map(move |across| (along, across)))
        {
            let on_axis = ahead(place.position, place.angle, 0.5 * PATCH * along as f32);
            taken.insert(patch(ahead(on_axis, place.angle + 0.25 * TAU, 0.5 * PATCH * across as f32)));
        }
    }
    let frames = wander(&mut random, count, side, |at| !taken.contains(&patch(at)));
    let slots = count + scenery.len();
    Game { figures, masks: vec![0b10, 0b11], scenery, tiling: None, slots, wanted: Wanted::Events, frames }
}

fn half_size(figure: &Figure) -> Point {
    match figure {
        Figure::Circle { radius } => [*radius; 2],
        Figure::Box { half } => *half,
        Figure::Capsule { half_length, radius } => [half_length + radius, *radius],
        Figure::Polygon(points) => [0, 1].map(|axis| points.iter().map(|point| point[axis].abs()).fold(0.0, f32::max)),
    }
}

/// A horde in which a fifth are boxes and capsules, and five are giants.
pub fn motley_horde(seed: u64, count: usize) -> Game {
    let mut game = horde(seed, count);
    let first = game.figures.len();
    game.figures.extend([
        Figure::Box { half: [6.0, 8.0] },
        Figure::Capsule { half_length: 4.0, radius: 6.0 },
        Figure::Circle { radius: 60.0 },
    ]);
    for spawn in game.frames.iter_mut().flat_map(|frame| &mut frame.spawns) {
        let slot = spawn.place.slot as usize;
        if slot % (count / 5) == 1 {
            spawn.figure = first + 2;
        } else if slot.is_multiple_of(5) {
            spawn.figure = first + slot / 5 % 2;
        }
    }
    game
}

/// A shooter in which each team has one huge ship, and one shot in 400 has flown very far away.
pub fn boss_fight(seed: u64, count: usize) -> Game {
    const BOSS_SCALE: f32 = 10.0;
    const FAR_AWAY: f32 = 3e6;
    let mut game = shooter(seed, count);
    let Figure::Polygon(ship) = &game.figures[0] else { unreachable!("the first figure is the ship") };
    game.figures.push(Figure::Polygon(ship.iter().map(|point| point.map(|value| BOSS_SCALE * value)).collect()));
    game.frames[0].spawns[..2].iter_mut().for_each(|spawn| spawn.figure = game.figures.len() - 1);
    let stray = |slot: u32, position: &mut Point| {
        if slot % 400 == 399 {
            *position = ahead(*position, slot as f32, FAR_AWAY);
        }
    };
    for frame in &mut game.frames {
        frame.spawns.iter_mut().for_each(|spawn| stray(spawn.place.slot, &mut spawn.place.position));
        frame.shifts.iter_mut().for_each(|(slot, to)| stray(*slot, to));
    }
    game
}
