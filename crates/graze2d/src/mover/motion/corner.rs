//! Corner correction: a body that only clips a corner is shifted past it.
//!
//! ```text
//!    ######                ######
//!    ######                ######  ^
//!        +--+     becomes        +-|+
//!        |^ |                    |  |
//! ```

use super::Motion;
use crate::math::DVec2;
use crate::mover::sweep::{Impact, Sweeper};

/// The body is not shifted against its own motion, unless that is less than this share of its motion ahead.
const MAX_OPPOSITION: f64 = 0.5;

impl Motion<'_, '_> {
    /// Shifts the body across its `heading`, a unit vector, by up to `limit`, if the way is then clear for a `length`.
    /// Returns by how far. Only probes are made until that is sure.
    pub fn slip_past_corner(
        &mut self,
        impact: &Impact,
        heading: DVec2,
        wish: DVec2,
        [limit, length]: [f64; 2],
    ) -> Option<f64> {
        let sides = [heading.left(), heading.right()].into_iter();
        let sides = sides.filter(|&side| -wish.dot(side) <= MAX_OPPOSITION * wish.dot(heading));
        let shifts = sides.filter_map(|side| {
            let shift = self.search_asking(|sweeper| clearing_shift(sweeper, impact, heading * length, side, limit))?;
            Some((shift, side))
        });
        let (distance, side) = shifts.min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.glide_to(self.position + side * distance);
        Some(distance)
    }
}

/// How far the body must go to one side before the way `ahead` is clear, if it can.
fn clearing_shift(sweeper: &mut Sweeper, impact: &Impact, ahead: DVec2, side: DVec2, limit: f64) -> Option<f64> {
    let start = impact.at;
    let mut blocker = *impact;
    let mut shift = 0.0;
    // A corner may be made of many solids, such as pixels. Each takes the body further aside.
    loop {
        let needed = sweeper.obstacle(&blocker).region().reach(side) - start.dot(side);
        if needed <= shift || needed > limit + sweeper.lip_height(&blocker, side) {
            return None;
        }
        shift = needed;
        match sweeper.probe(start + side * shift, ahead).1 {
            Some(next) => blocker = next,
            None => return sweeper.probe(start, side * shift).1.is_none().then_some(shift),
        }
    }
}
