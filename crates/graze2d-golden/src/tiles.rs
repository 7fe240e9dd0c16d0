//! Boxes, circles and capsules among tiles: a horde that starts on one spot, and platformers.

use crate::digest::Digest;
use crate::random::Rng;
use graze2d::{Body, Capsule, Circle, Collide, Error, Grid, Mover, Rect, Shape, Vec2, World};

const WALLS: u32 = 1;
const HORDE: u32 = 2;
const RUNNERS: u32 = 4;

pub fn play(rng: &mut Rng, digest: &mut Digest) -> Result<(), Error> {
    let mut grid = Grid::new(24, 24, [16.0; 2])?;
    let is_rim = |cell: [u32; 2]| cell.contains(&0) || cell.contains(&23);
    grid.fill_with(&grid.bounds(), |cell, _| u16::from(is_rim(cell) || (cell[1] < 16 && rng.chance(0.12))));
    let mut world = World::new();
    world.insert(Body::fixed(grid))?;
    let shapes: [Shape; 3] = [
        Rect::from_center([0.0; 2], [10.4, 12.2]).into(),
        Circle::new([0.0; 2], 5.3).into(),
        Capsule::new([0.0, -4.1], [0.0, 4.1], 4.7).into(),
    ];
    let bodies =
        |layers| shapes.iter().cycle().map(move |it| Body::moving(it.clone()).at([190.0, 300.0]).layers(layers));
    let horde = world.insert_all(bodies(HORDE).take(60))?;
    let runners = world.insert_all(bodies(RUNNERS).take(6))?;

    let (chaser, walker) = (Mover::slide().mask(WALLS), Mover::platformer([0.0, 1.0]).mask(WALLS));
    let mut velocities = vec![Vec2::ZERO; runners.len()];
    for _ in 0..300 {
        for &id in &horde {
            let heading = world.position(id).map_or(Vec2::ZERO, |at| (Vec2::new(90.0, 40.0) - at).normalize_or_zero());
            digest.moved(&world.move_body(id, heading * 1.3, &chaser)?);
        }
        world.separate(HORDE, 1.0, &chaser)?;
        for (&id, velocity) in runners.iter().zip(&mut velocities) {
            *velocity += Vec2::new(rng.range(-0.5, 0.5), -0.25);
            let moved = world.move_body(id, *velocity, &walker)?;
            let jump = if moved.on_floor && rng.chance(0.05) { 5.0 } else { 0.0 };
            *velocity = moved.velocity(*velocity) + Vec2::new(0.0, jump);
            digest.moved(&moved);
        }
    }
    Ok(())
}
