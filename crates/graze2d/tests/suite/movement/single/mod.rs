//! Single scenes in which features meet, with results worked out by hand. y is up, unless a test says otherwise.

mod bounces;
mod crushing;
mod ledges;
mod pixels;
mod pushing;
mod reshaping;

use super::{UP, assert_near, is_free, platformer};
use graze2d::*;

/// 12 × 24, with its position at its feet.
fn hero() -> Body {
    Body::moving(Rect::new(-6.0, 0.0, 12.0, 24.0))
}

fn round_hero() -> Body {
    Body::moving(Capsule::new([0.0, 6.0], [0.0, 18.0], 6.0))
}

fn square(side: f32, at: [f32; 2]) -> Body {
    Body::moving(Rect::new(0.0, 0.0, side, side)).at(at)
}

fn block(x: f32, y: f32, width: f32, height: f32) -> Body {
    Body::fixed(Rect::new(x, y, width, height))
}

fn polygon(points: &[[f32; 2]]) -> Body {
    Body::fixed(Polygon::new(points.iter().copied()).unwrap())
}

fn turned(degrees: f32) -> Pose {
    Pose::new([0.0, 0.0], Rotation::from_degrees(degrees))
}

fn scene<const N: usize>(bodies: [Body; N]) -> (World, [BodyId; N]) {
    let mut world = World::new();
    let ids = bodies.map(|body| world.insert(body).unwrap());
    (world, ids)
}

/// One frame of a platformer under a gravity of 0.25 px a frame, each frame.
fn run(world: &mut World, id: BodyId, pace: f32, rise: &mut f32, mover: &Mover) -> Move {
    let motion = [pace, *rise - 0.25];
    let moved = world.move_body(id, motion, mover).unwrap();
    *rise = moved.velocity(motion).y;
    moved
}

/// Moves a platform where all have room to go, so that nobody may be `crushed`.
#[track_caller]
fn move_and_crush_nobody(world: &mut World, platform: BodyId, to: Pose, riders: &Mover) {
    let mut followers = Vec::new();
    world.move_platform_to(platform, to, riders, &mut followers).unwrap();
    assert!(!followers.is_empty(), "the scene is wrong");
    for (id, moved) in followers {
        assert!(
            !moved.crushed,
            "{id:?} is crushed at {:?}; it overlaps nothing: {}",
            moved.position,
            is_free(world, id)
        );
    }
}

/// A box, a capsule and a ball, each 12 wide, with its position at its feet.
fn heroes() -> [Body; 3] {
    [hero(), round_hero(), Body::moving(Circle::new([0.0, 6.0], 6.0))]
}

/// The last of so many frames at one pace, from rest.
fn run_for(world: &mut World, id: BodyId, pace: f32, frames: u32, mover: &Mover) -> Move {
    let mut rise = 0.0;
    (0..frames).map(|_| run(world, id, pace, &mut rise, mover)).last().unwrap()
}
