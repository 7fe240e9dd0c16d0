//! 3,000 enemies chase a player among pillars. They slide along the walls, and give way to each other.
//!
//! Run it with `cargo run --release --example horde`.

use graze2d::{Body, Circle, Collide, Error, Filter, Grid, Mover, Rect, Rotation, Shape, Vec2, World};
use std::time::Instant;

const WALLS: u32 = 1 << 0;
const ENEMIES: u32 = 1 << 1;

const FRAMES: u16 = 600;
/// In pixels a frame.
const PACE: f32 = 1.3;

fn main() -> Result<(), Error> {
    let mut world = World::new();
    let mut pillars = Grid::new(120, 120, [16.0, 16.0])?;
    pillars.fill_with(&pillars.bounds(), |[column, row], _| u16::from(column % 12 < 3 && row % 12 < 3));
    world.insert(Body::fixed(pillars).at([-888.0, -888.0]).layers(WALLS))?;

    // They come out of four gates, each a heap on one spot.
    let shapes: [Shape; 2] = [Rect::from_center(Vec2::ZERO, [10.4, 12.2]).into(), Circle::new(Vec2::ZERO, 5.3).into()];
    let gates = [[-384.0, 0.0], [384.0, 0.0], [0.0, -384.0], [0.0, 384.0]];
    let mut enemies = Vec::new();

    // Only walls stop an enemy's own move. `separate` keeps the enemies apart, which is far cheaper.
    let mover = Mover::slide().mask(WALLS);
    let start = Instant::now();
    for frame in 0..FRAMES {
        for number in enemies.len()..(enemies.len() + 60).min(3000) {
            let enemy = Body::moving(shapes[number / 4 % 2].clone()).at(gates[number % 4]);
            enemies.push(world.insert(enemy.layers(ENEMIES))?);
        }
        let player = Rotation::from_degrees(0.3 * f32::from(frame)).rotate([150.0, 0.0]);
        for &enemy in &enemies {
            let heading = player - world.position(enemy).ok_or(Error::StaleBody)?;
            world.move_body(enemy, heading.normalize_or_zero() * PACE, &mover)?;
        }
        world.separate(ENEMIES, 1.0, &mover)?;
    }
    let cost = start.elapsed() / FRAMES.into();

    let is_in_a_wall = |shape: &Shape| world.overlapping(shape, Filter::layers(WALLS)).next().is_some();
    let shapes = enemies.iter().filter_map(|&enemy| world.body(enemy)).map(|enemy| enemy.placed_shape());
    println!("{} enemies, of which {} are in a wall", enemies.len(), shapes.filter(is_in_a_wall).count());
    println!("{FRAMES} frames took {cost:.1?} each");
    Ok(())
}
