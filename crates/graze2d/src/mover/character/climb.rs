//! Climbing a step that the body meets with its side: it is taken up along the riser, and set down just past the corner.

use super::floor::FloorFinder;
use super::stairs::Corner;
use crate::math::scalar::sqrt;
use crate::math::{DIRECTION_NOISE, DVec2};
use crate::mover::floor_rules::FloorRules;
use crate::mover::sweep::{Impact, Sweeper};

/// The body lands this many lip heights in from the edge, or the edge would be taken for a lip.
const FOOTHOLD_LIPS: f64 = 2.0;

/// The search for the tread looks this many footholds down. The body was lifted by less, and the tread may slope away.
const LANDING_FOOTHOLDS: f64 = 2.0;

/// A way over a riser.
pub struct Climb {
    /// The top of the riser, and where the body lands.
    pub way: [DVec2; 2],
}

/// Finds the way over a wall whose face is short enough to be a riser. `heading` is a unit vector.
///
/// The body goes up along the wall just until it is clear, so a low ceiling matters only if it does not fit under it.
/// `floor_level` is asked only then, and gives the height of what the body stands on.
pub fn plan_climb(
    sweeper: &mut Sweeper,
    finder: &FloorFinder,
    wall: &Impact,
    heading: DVec2,
    floor_level: impl FnOnce(&mut Sweeper) -> Option<f64>,
) -> Option<Climb> {
    let up = finder.rules.up;
    let highest = highest_step(finder.rules, wall, sweeper.lip_height(wall, up));
    let mut face = *wall;
    let mut reached = f64::NEG_INFINITY;
    // A riser may have many faces, as a column of pixels does. Each must lead higher than the last.
    loop {
        let to_top = way_up(&face, up, highest)?;
        let foothold = FOOTHOLD_LIPS * sweeper.lip_height(&face, heading);
        // A side of radius r has curved back by h²/2r at the height h. A round body rises until that is twice its foothold, the
        // distance by which it lands in from the edge.
        let lift = sqrt(4.0 * sweeper.obstacle(&face).radius * foothold);
        let (top, None) = sweeper.probe(face.at, to_top + up * lift) else { return None };
        if top.dot(up) <= core::mem::replace(&mut reached, top.dot(up)) {
            return None;
        }
        let mut onwards = sweeper.cast(top, heading * foothold);
        onwards.prefer(up);
        let landing = match sweeper.next_solid(&mut onwards) {
            Some(next) if finder.is_floor(sweeper, &next) => next,
            Some(next) => {
                face = next;
                continue;
            }
            None => {
                let mut down = sweeper
                    .cast(onwards.end(), up * -(lift + LANDING_FOOTHOLDS * foothold + sweeper.lip_height(&face, up)));
                down.stop_at_lips();
                sweeper.next_solid(&mut down)?
            }
        };
        let is_flat = finder.rules.is_gentle(landing.normal);
        let corner = Corner::under(sweeper, finder.rules, &landing).filter(|_| !is_flat);
        let corner =
            corner.unwrap_or_else(|| Corner::at(sweeper, &landing, sweeper.contact_point(&landing), heading, up));
        let is_step = finder.is_floor(sweeper, &landing)
            && floor_level(sweeper).is_some_and(|level| corner.is_step(sweeper, finder.rules, level, is_flat));
        return is_step.then_some(Climb { way: [top, landing.at] });
    }
}

/// The height along `up` to which the body may climb from a wall, which has lips of this height.
#[inline]
pub fn highest_step(rules: &FloorRules, wall: &Impact, lip_height: f64) -> f64 {
    wall.at.dot(rules.up) + rules.step_height + lip_height
}

/// The way to the top of a face, unless that overhangs or is above the `highest`.
pub fn way_up(face: &Impact, up: DVec2, highest: f64) -> Option<DVec2> {
    let tangent = face.normal.left();
    let uphill = if tangent.dot(up) < 0.0 { -tangent } else { tangent };
    let to_top = face.way_to_surface() + uphill * face.room_along(uphill);
    (face.normal.dot(up) >= -DIRECTION_NOISE && (face.at + to_top).dot(up) <= highest).then_some(to_top)
}
