//! Shoots 100,000 bullets at 1,000 targets, with layers to say what meets what and events to count the hits.
//!
//! Run it with `cargo run --release --example bullets`.

use graze2d::{Body, BodyId, Circle, Error, EventKind, Rect, Rotation, Vec2, World};
use std::time::Instant;

const TARGETS: u32 = 1 << 0;
const BULLETS: u32 = 1 << 1;

const SHOTS: u32 = 100_000;
const SHOTS_PER_FRAME: u32 = 1_000;
/// Less than a target's width, so that no bullet jumps over one. For faster bullets, cast a ray each frame.
const SPEED: f32 = 4.0;
const RANGE: f32 = 900.0;

enum Thing {
    Target { health: u32 },
    Bullet { velocity: Vec2 },
}

fn main() -> Result<(), Error> {
    let mut world = World::new();
    for number in 0..1_000 {
        // A sunflower's spiral around the gun.
        let place = direction(number) * (300.0 + 0.5 * number as f32);
        let target = Body::fixed(Rect::from_center(Vec2::ZERO, [10.0, 10.0])).at(place);
        world.insert(target.layers(TARGETS).mask(BULLETS).data(Thing::Target { health: 100 }))?;
    }

    let mut bullets = Vec::new();
    let mut events = Vec::new();
    let mut shots = 0;
    let mut hits = 0;
    let mut frames = 0;
    let mut most_in_flight = 0;
    let start = Instant::now();
    while shots < SHOTS || !bullets.is_empty() {
        let volley = shots..SHOTS.min(shots + SHOTS_PER_FRAME);
        shots = volley.end;
        for shot in volley {
            // Bullets meet only targets, so the heap at the muzzle costs nothing.
            let bullet = Body::moving(Circle::new(Vec2::ZERO, 0.5)).layers(BULLETS).mask(TARGETS);
            bullets.push(world.insert(bullet.data(Thing::Bullet { velocity: direction(shot) * SPEED }))?);
        }
        most_in_flight = most_in_flight.max(bullets.len());
        bullets.iter().try_for_each(|&bullet| fly(&mut world, bullet))?;

        world.events(&mut events);
        for event in events.iter().filter(|event| event.kind == EventKind::Began) {
            // Either body may be the bullet.
            hits += u32::from(strike(&mut world, event.a, event.b)? || strike(&mut world, event.b, event.a)?);
        }
        bullets.retain(|&bullet| world.contains(bullet));
        frames += 1;
    }

    println!("{shots} bullets made {hits} hits and left {} targets standing", world.len());
    println!(
        "{frames} frames took {:.1?} each, with up to {most_in_flight} bullets in flight",
        start.elapsed() / frames
    );
    Ok(())
}

/// Turns by the golden angle for each number, which spreads directions evenly.
fn direction(number: u32) -> Vec2 {
    Rotation::from_degrees((f64::from(number) * 137.507_764 % 360.0) as f32).rotate([1.0, 0.0])
}

fn fly(world: &mut World<Thing>, bullet: BodyId) -> Result<(), Error> {
    let body = world.body(bullet).ok_or(Error::StaleBody)?;
    let &Thing::Bullet { velocity } = body.data() else { return Ok(()) };
    let position = body.position() + velocity;
    if position.length() < RANGE { world.set_position(bullet, position) } else { world.remove(bullet).map(drop) }
}

/// Spends a bullet on a target. An earlier event of the same frame may have removed either.
fn strike(world: &mut World<Thing>, bullet: BodyId, target: BodyId) -> Result<bool, Error> {
    let bullet_flies = world.contains(bullet);
    let (true, Some(Thing::Target { health })) = (bullet_flies, world.data_mut(target)) else { return Ok(false) };
    *health -= 1;
    if *health == 0 {
        world.remove(target)?;
    }
    world.remove(bullet)?;
    Ok(true)
}
