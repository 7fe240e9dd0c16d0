//! Room that a world keeps for moves, so that they allocate nothing once warm. No result depends on what is in it.

use super::BodyId;
use crate::math::Vec2;
use crate::query::Hit;
use alloc::vec::Vec;

#[derive(Default)]
pub(crate) struct MoveBuffers {
    pub triangles: Triangles,
    pub run: RunBuffers,
    pub followers: Vec<Follower>,
    /// Sorted by body.
    pub shoved: Vec<Shoved>,
}

#[derive(Default)]
pub(crate) struct RunBuffers {
    /// The bodies that the move has been let through, sorted.
    pub passed: Vec<BodyId>,
    /// Meetings that wait to be put in order, each with its distance.
    pub met: Vec<(f64, BodyId, Hit)>,
}

/// A ring and its triangles.
#[derive(Default)]
pub(crate) struct Triangles {
    pub ring: Vec<Vec2>,
    pub triangles: Vec<[Vec2; 3]>,
    pub rest: Vec<Vec2>,
    pub diagonals: Vec<f64>,
}

/// A body that must move because another has.
#[derive(Clone, Copy)]
pub(crate) struct Follower {
    pub body: BodyId,
    pub pusher: BodyId,
    /// The pusher's position before anything moved, and now.
    pub travel: [Vec2; 2],
    /// Its normal is out of the pusher.
    pub hit: Hit,
    /// The body is clear of the pusher once its position reaches this far along the normal.
    pub clear_at: f64,
    pub rides: bool,
}

/// A body that a platform's move has reached.
#[derive(Clone, Copy)]
pub(crate) struct Shoved {
    pub body: BodyId,
    /// Where it was before the platform moved.
    pub origin: Vec2,
    /// How many more times it may be moved.
    pub moves_left: u8,
}
