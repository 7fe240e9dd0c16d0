//! Where another body's move leaves room for this one. The surroundings hold only that other body, at its new place.
//!
//! A body that had gone along with the other would be clear of it, and on the right side. From there it slides back towards
//! where it really is. Whatever it cannot make of that way is its *shortfall*: how far it must be pushed.
//!
//! ```text
//!     ##  o           ## o  ·          ##o
//!     ##  -->     o   ##  <--          ##
//!     before        gone along,     where it ought
//!                   and back           to be
//! ```

use super::{Character, MoveBuffers};
use crate::math::scalar::{greater, lesser, ulp};
use crate::math::{DVec2, Displacement, Vec2};
use crate::mover::floor_rules::FloorRules;
use crate::mover::motion::{Blocked, Motion, Steering, Turn};
use crate::mover::outcome::Surface;
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::{Collider, Impact, Ledges, RESTING_ULPS, TrueBody};
use crate::query::Hit;
use crate::shape::{DRect, Role};
use crate::world::BodyId;

/// A body that is within this share of a resting gap of its floor is still on it after rounding.
pub(super) const SEATED_GAPS: f64 = 0.5;

/// A pusher has passed through a body that is in its wake, and lacks more than this share of its own width.
const RUN_OVER_SHARE: f64 = 0.5;

/// The move of a body that carries or pushes.
#[derive(Clone, Copy)]
pub struct Pusher {
    pub displacement: Displacement,
    /// Its largest coordinate.
    pub magnitude: f64,
    /// Whether it gets under a platformer that it meets with a gentle slope, as a platform does. A crate pushes it on.
    pub scoops_up: bool,
}

#[derive(Clone, Copy)]
pub struct Shortfall {
    pub motion: DVec2,
    /// The hit on the pusher.
    pub hit: (BodyId, Hit),
    /// For a platformer that is lifted from below: the motion by which it rides along from then on.
    pub ride: Option<DVec2>,
    /// Whether it is lifted even if it could walk off on the ground that it is on.
    pub scoops_up: bool,
    pub is_one_way: bool,
    /// Whether it is so short that rounding accounts for it.
    pub is_rounding: bool,
    /// Whether the pusher has passed through the body. If not, one that is free of it has only got round a corner by another way.
    pub is_run_over: bool,
}

impl Shortfall {
    /// A plain shortfall, for a motion straight away from a solid.
    pub fn new(motion: DVec2, hit: (BodyId, Hit)) -> Self {
        Self { motion, hit, ride: None, scoops_up: false, is_one_way: false, is_rounding: false, is_run_over: false }
    }

    /// Whether `way` goes as far along the shortfall's direction as the shortfall does, to within a gap.
    pub fn is_kept_up_with(&self, way: DVec2, gap: f64) -> bool {
        way.dot(self.motion) >= self.motion.length() * (self.motion.length() - gap)
    }

    /// Whether a body that has gone this way, and is free of its pusher, is out of the way. Being free of a one-way pusher says
    /// nothing of where the body is, so then the way must match the shortfall.
    pub fn is_made_up_by(&self, way: DVec2, gap: f64) -> bool {
        if self.is_one_way { (way - self.motion).magnitude() <= gap } else { self.is_kept_up_with(way, gap) }
    }
}

impl Pusher {
    /// How far rounding may leave the pusher and a body with these bounds apart, or in each other.
    pub fn gap(&self, bounds: DRect) -> f64 {
        RESTING_ULPS * ulp(greater(self.magnitude, bounds.magnitude()))
    }

    /// How far they may be left apart, or in each other, because the pusher has turned while the body has not.
    pub fn slack(&self, bounds: DRect) -> f64 {
        self.displacement.radians().abs() * bounds.size().length()
    }

    pub(super) fn true_body(&self, origin: DVec2) -> TrueBody {
        TrueBody {
            position: origin + self.displacement.travel_at(origin),
            turn: self.displacement.turn(DVec2::new(1.0, 0.0)),
        }
    }
}

impl Character<'_> {
    /// The shortfall of a body that was at `origin` as the pusher set out. `None` if nothing is in its way back.
    pub fn shortfall(&self, pusher: &Pusher, origin: Vec2, buffers: &mut MoveBuffers) -> Option<Shortfall> {
        let origin = origin.to_f64();
        let work = |motion: &mut Motion| {
            let position = motion.position();
            let bounds = placed_bounds(&motion.sweeper.collider, origin);
            let gone_along = origin + pusher.displacement.travel_at(motion.sweeper.collider.extent.center() + origin);
            motion.sweeper.load(DRect::at(position));
            let start = motion.sweeper.untangle(
                gone_along,
                pusher.true_body(origin),
                pusher.gap(bounds) + pusher.slack(bounds),
            );
            motion.teleport(start);
            let mut steering = SlidingBack { first: None };
            motion.slide(position - start, &mut steering);
            let first = steering.first?;
            let on_a_sliver = self
                .settings
                .rules
                .filter(|_| !pusher.scoops_up)
                .and_then(|rules| shortfall_at_a_sliver(motion, &rules, &first, start - position));
            let lacking = on_a_sliver.unwrap_or(motion.position() - position);
            let floor = self.settings.rules.filter(|rules| rules.is_gentle(first.normal) && on_a_sliver.is_none());
            let is_lifted = floor.is_some_and(|rules| (start - position).dot(rules.up) > pusher.gap(bounds));
            let is_one_way = motion.sweeper.obstacle(&first).role != Role::Solid;
            // A one-way solid lets a body through that is a whole resting gap in it.
            let rounding = if is_one_way { SEATED_GAPS * motion.resting_gap() } else { pusher.gap(bounds) };
            let is_far_behind = lacking.length() > RUN_OVER_SHARE * lesser(bounds.size().x, bounds.size().y);
            Some(Shortfall {
                is_run_over: is_far_behind && motion.sweeper.is_blocked(position, gone_along - origin),
                motion: lacking,
                is_rounding: lacking.magnitude() <= rounding,
                hit: motion.outcome().hit?,
                ride: is_lifted.then(|| first.at - position),
                scoops_up: floor.is_some_and(|rules| pusher.scoops_up || rules.is_a_jump(gone_along - origin)),
                is_one_way,
            })
        };
        self.with_motion(buffers, work).ok()?
    }

    /// The shortfall of a body that overlaps a leaf of the pusher, given the one that `shortfall` has `found`. If the body was
    /// crushed there before, the nearest face does not tell which side it belongs on, so it goes on the way that it was pressed.
    pub fn shortfall_within(
        &self,
        leaf: BodyLeaf,
        pusher: &Pusher,
        found: Option<Shortfall>,
        buffers: &mut MoveBuffers,
    ) -> Option<Shortfall> {
        let pressed_by = self.side().map(|side| side.pressed_by).filter(|&way| way != DVec2::ZERO);
        if pressed_by.is_none() && found.is_some() {
            return found;
        }
        let work = |motion: &mut Motion| {
            let hit = (leaf.body, motion.contact_hit(leaf, motion.outcome().position, 0.0));
            let travel = pusher.displacement.travel_at(motion.sweeper.collider.extent.center() + motion.position());
            let onwards = |way: DVec2| way.unit() * greater(travel.dot(way.unit()), 0.0);
            Shortfall::new(pressed_by.map_or(DVec2::ZERO, onwards), hit)
        };
        self.with_motion(buffers, work).ok()
    }
}

/// On a slope of 45° the crates of a row meet corner to corner, and rounding may put one a sliver above the next. It is pushed
/// sideways all the same, by the pusher's `travel` and that sliver, or the row would pile up.
fn shortfall_at_a_sliver(motion: &Motion, rules: &FloorRules, impact: &Impact, travel: DVec2) -> Option<DVec2> {
    let sideways = rules.walking_part(travel);
    let is_level = rules.is_gentle(impact.normal) || rules.is_gentle(-impact.normal);
    let sliver = impact.room_along(sideways);
    let is_a_sliver =
        !impact.is_on_arc() && sliver <= motion.sweeper.sliver_width(impact) && impact.room_along(-sideways) > sliver;
    let rest = impact.at - (motion.sweeper.surroundings.body().position().to_f64());
    (sideways != DVec2::ZERO && is_level && is_a_sliver).then(|| rules.sideways(rest) + sideways.unit() * sliver)
}

/// The collider's bounds at a position, grown to hold the position itself, since rounding that moves the body too.
pub(super) fn placed_bounds(collider: &Collider, position: DVec2) -> DRect {
    collider.extent.shifted(position).union(DRect::at(position))
}

/// The steering of the way back.
struct SlidingBack {
    first: Option<Impact>,
}

impl Steering for SlidingBack {
    fn ledges(&self) -> Ledges {
        Ledges::StepRound
    }

    fn meet(&mut self, _: &mut Motion, impact: &Impact, _: &Blocked) -> Option<Surface> {
        self.first.get_or_insert(*impact);
        Some(Surface::Wall)
    }

    fn turn(&self, impact: &Impact, _: Surface, wish: DVec2) -> Option<Turn> {
        let turn = Turn::projected(impact, wish);
        // The other body lets go of this one at the end of its face.
        Some(if impact.is_on_arc() { turn } else { Turn { run: impact.room_along(turn.way), onwards: wish, ..turn } })
    }
}
