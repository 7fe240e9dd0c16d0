//! Keeping the floor through a new shape or rotation.
//!
//! The change itself moves nothing, since the game may be about to set the position to match. It is only measured. The body's
//! next move, its own or a forced one, begins by putting it back on the floor along `up`, by no more than that.

use super::floor::FloorFinder;
use crate::math::scalar::{greater, round_up, ulp};
use crate::math::{DVec2, Vec2};
use crate::mover::motion::Motion;
use crate::mover::stance::{Crush, Dropping, Reshaping, Stance};
use crate::mover::sweep::{CONTACT_ULPS, Collider, Impact, Sweeper};
use crate::shape::{DRect, Posed, Role};
use core::f64::consts::FRAC_PI_2;

/// The outlines are compared in so many directions on each side, from straight down to level.
const DIRECTIONS: u8 = 8;

/// Records in a body's stance how far a new shape or rotation has moved its underside, if it stands on a floor.
pub fn after_reshaping(stance: Stance, before: Posed, after: Posed) -> Stance {
    let Some(up) = stance.up.filter(|_| stance.floor.is_some()) else { return stance };
    if before.pose == after.pose && before.shape == after.shape {
        return stance;
    }
    let change = Collider::of_shape(before.shape, before.pose.rotation(), |before| {
        Collider::of_shape(after.shape, after.pose.rotation(), |after| change(&before, &after, up.to_f64().unit()))
    });
    let Ok(Ok([upright, sideways])) = change else { return stance };
    with_change(stance, upright, sideways)
}

/// Updates a stance for a new origin of the world. A body that rested within the rounding of large coordinates is, in small ones,
/// above its floor or in it, so that counts as a reshaping.
pub fn after_shifting(stance: Stance, magnitude: f32, shift: Vec2) -> Stance {
    let shifted = |position: Vec2| position.shifted(shift);
    let dropping = stance.dropping.map(|dropping| Dropping { position: shifted(dropping.position), ..dropping });
    let crush = stance.crush.map(|crush| Crush { position: shifted(crush.position), ..crush });
    let gap = if stance.floor.is_some() { CONTACT_ULPS * ulp(magnitude.into()) } else { 0.0 };
    with_change(Stance { dropping, crush, ..stance }, gap, gap)
}

fn with_change(stance: Stance, upright: f64, sideways: f64) -> Stance {
    let add = |old: f32, new: f64| round_up(f64::from(old) + new);
    let old = stance.reshaping;
    Stance {
        reshaping: Reshaping { upright: add(old.upright, upright), sideways: add(old.sideways, sideways) },
        ..stance
    }
}

/// How far the lowest point has moved, and how far sideways the rest of the underside must have moved besides.
fn change(before: &Collider, after: &Collider, up: DVec2) -> [f64; 2] {
    let along = |direction: DVec2| (after.reach(direction) - before.reach(direction)).abs();
    let upright = along(-up);
    let mut sideways = 0.0;
    for index in 1..=DIRECTIONS {
        let slant = DVec2::from_radians(FRAC_PI_2 * f64::from(index) / f64::from(DIRECTIONS));
        for side in [up.left(), up.right()] {
            let beyond_upright = along(side * slant.y - up * slant.x) - upright * slant.x;
            sideways = greater(sideways, beyond_upright / slant.y);
        }
    }
    [upright, sideways]
}

impl FloorFinder<'_> {
    /// Puts the body on the highest floor within the change where it is clear of the solids. With none, it goes back on the floor
    /// that it had, to be pushed out from there.
    #[cold]
    pub fn regain_floor(&self, motion: &mut Motion, reshaping: Reshaping) {
        let up = self.rules.up;
        let start = motion.position();
        let change = f64::from(reshaping.upright) + f64::from(reshaping.sideways) * self.rules.max_gradient;
        let reach = up * (change + motion.sweeper.collider.contact_gap(start));
        motion.sweeper.load(DRect::at(start).swept(reach).swept(-reach));
        let mut cast = motion.sweeper.cast(start + reach, reach * -2.0);
        let mut cramped = None::<Impact>;
        // A whole row of pixels is met at one place, which is tested once.
        let mut last_cramped_at = None;
        while let Some(impact) = motion.sweeper.next_solid(&mut cast) {
            let is_outside = impact.depth <= motion.sweeper.collider.contact_gap(start);
            if !(is_outside && self.is_floor(&motion.sweeper, &impact)) {
                continue;
            }
            if last_cramped_at == Some(impact.at) || !is_clear(&motion.sweeper, impact.at) {
                last_cramped_at = Some(impact.at);
                cramped = cramped.filter(|_| Some(impact.leaf) != self.last_floor).or(Some(impact));
            } else if motion.response_to(&impact, 0.0).blocks() {
                return motion.restart_at(impact.at, true);
            }
        }
        if let Some(floor) = cramped {
            motion.restart_at(floor.at, false);
        }
    }
}

fn is_clear(sweeper: &Sweeper, position: DVec2) -> bool {
    let gap = sweeper.collider.contact_gap(position);
    sweeper.nearby().all(|obstacle| obstacle.role != Role::Solid || obstacle.clearance(position) >= -gap)
}
