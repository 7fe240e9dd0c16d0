//! Moving bodies through a world.

mod attachments;
mod cases;
mod characters;
mod courses;
mod crowds;
mod games;
mod platformer;
mod platforms;
mod play;
mod responses;
mod single;
mod stress;
mod swings;
mod trial;
mod trial_runs;

use crate::random::Rng;
use graze2d::{Body, BodyId, Collide, Filter, Mover, Rect, Rotation, Shape, Vec2, World};

const UP: [f32; 2] = [0.0, 1.0];

fn platformer() -> Mover {
    Mover::platformer(UP)
}

fn add(world: &mut World, body: Body) -> BodyId {
    world.insert(body).unwrap()
}

fn block(world: &mut World, x: f32, y: f32, w: f32, h: f32) -> BodyId {
    add(world, Body::fixed(Rect::new(x, y, w, h)))
}

/// A box, a ball and a capsule, each 16 wide, with the middle of its feet at the origin.
fn characters() -> [Shape; 3] {
    use graze2d::{Capsule, Circle};
    [
        Rect::new(-8.0, 0.0, 16.0, 16.0).into(),
        Circle::new([0.0, 8.0], 8.0).into(),
        Capsule::new([0.0, 8.0], [0.0, 20.0], 8.0).into(),
    ]
}

/// Whether the body overlaps no solid, by brute force.
fn is_free(world: &World, id: BodyId) -> bool {
    let shape = world.body(id).unwrap().placed_shape();
    world.iter().all(|other| other.id() == id || other.is_sensor() || !shape.overlaps(&other.placed_shape()))
}

#[track_caller]
fn assert_near(actual: Vec2, expected: [f32; 2], allowed: f32) {
    assert!((actual - expected.into()).length() <= allowed, "{actual:?} is not {expected:?}");
}

/// Whether a body overlaps others by rounding alone: a nudge of a few f32 steps would free it from each.
fn is_pinched(world: &World, id: BodyId) -> bool {
    let shape = world.body(id).unwrap().placed_shape();
    let [low, high] = [shape.bounds().min(), shape.bounds().max()];
    let reach = 16.0 * f32::EPSILON * [low.x, low.y, high.x, high.y].into_iter().map(f32::abs).fold(0.0, f32::max);
    let nudges = (0..16u8).map(|turn| Rotation::from_degrees(22.5 * f32::from(turn)).rotate([reach, 0.0]));
    world.overlapping(&shape, Filter::ALL.without(id)).all(|other| {
        let other = world.body(other).unwrap().placed_shape();
        nudges.clone().any(|nudge| !shape.overlaps(&other.translated(nudge)))
    })
}
