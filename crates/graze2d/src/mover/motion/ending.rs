//! How a slide ends, and what has blocked the body on the spot where it is.

use super::recent::Recent;
use super::settle::WEDGE_GAPS;
use crate::math::DVec2;
use crate::mover::Move;
use crate::query::regions::NOISE;

/// Two surfaces within 1° of facing each other are the sides of a gap.
const GAP_COS: f64 = 0.999_85;

pub struct Ending {
    /// The motion that was wished for, as bounces left it.
    pub wish: DVec2,
    /// Whether the body could go no further.
    pub is_stuck: bool,
    /// The normal of the surface that the body was sliding along last.
    pub along: Option<DVec2>,
    /// The normals that have blocked the body where it now is.
    pub normals: Recent<DVec2, 4>,
    /// Whether the body is stuck because the response or friction stopped it, and not for want of a way on.
    pub was_stopped: bool,
}

impl Ending {
    /// The ending of a slide that has met nothing yet.
    #[inline]
    pub fn new(wish: DVec2) -> Self {
        Self { wish, is_stuck: false, along: None, normals: Recent::new(), was_stopped: false }
    }

    /// Adds a normal. Returns whether it has blocked the body here before, and whether one that faces it has.
    pub fn note_block(&mut self, normal: DVec2) -> (bool, bool) {
        let [mut is_repeat, mut is_in_a_gap] = [false; 2];
        for other in self.normals.newest_first() {
            is_repeat |= (other - normal).magnitude() <= NOISE;
            is_in_a_gap |= other.dot(normal) < -GAP_COS;
        }
        self.normals.push(normal);
        (is_repeat, is_in_a_gap)
    }

    /// For a body that knows no floors: takes out of its velocity what the solids have stopped.
    #[inline]
    pub fn stop_velocity(&self, outcome: &mut Move) {
        if self.is_stuck {
            outcome.stop();
        } else if let Some(normal) = self.along {
            outcome.stop_along(normal);
        }
    }

    /// Whether the body was at rest already before it moved by `offset`. Against a slanted surface no f32 position is
    /// flush, and trying for a better one each frame would make the body creep.
    #[inline]
    pub fn was_at_rest(&self, offset: DVec2, outcome: &Move, resting_gap: impl FnOnce() -> f64) -> bool {
        (self.is_stuck || self.wish == DVec2::ZERO) && self.has_gained_nothing(offset, outcome, resting_gap())
    }

    fn has_gained_nothing(&self, offset: DVec2, outcome: &Move, resting_gap: f64) -> bool {
        let normals = || self.normals.newest_first().chain(outcome.floor.map(|(_, hit)| hit.normal.to_f64()));
        let gained = |normal: DVec2| if self.was_stopped { offset.magnitude() } else { offset.dot(normal).abs() };
        offset.magnitude() <= WEDGE_GAPS * resting_gap
            && normals().any(|normal| normal.x != 0.0 && normal.y != 0.0)
            && normals().all(|normal| gained(normal) <= resting_gap)
    }
}
