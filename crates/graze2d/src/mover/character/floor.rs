//! What a floor is. Walking, snapping to the ground, steps and riding on platforms all ask here.
//!
//! A body stands on any of three things. *Gentle* is no steeper than the mover's `max_slope_degrees`.
//!
//! ```text
//!      O            O__          \ O /
//!    -----        __|             \ /
//!   a gentle     the edge of     a cradle of two steep sides. It counts as level,
//!   surface      a step          or the body could never jump out
//! ```

use super::loose::is_loose;
use super::stairs::is_on_edge_of_step;
use crate::math::scalar::greater;
use crate::math::{DIRECTION_NOISE, DVec2, Few};
use crate::mover::floor_rules::FloorRules;
use crate::mover::motion::{Ending, Motion};
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::{Impact, Summary, Sweeper};
use crate::query::Hit;
use crate::shape::DRect;
use crate::world::BodyStore;

/// A body that rests against a steep side is up to this many resting gaps above it: enough for a side within 2° of upright.
const STEEP_GAPS: f64 = 32.0;

/// A body that touches a solid is within so many resting gaps of its obstacle's bounds: one for the gap, one for rounding.
const TOUCHING_GAPS: f64 = 2.0;

/// Looks for the floor under one platformer.
#[derive(Clone, Copy)]
pub struct FloorFinder<'a> {
    pub rules: &'a FloorRules,
    /// The floor that the body's last move ended on.
    pub last_floor: Option<BodyLeaf>,
    /// Whether `last_floor` is preferred to other floors that the body touches as well.
    pub keeps_floor: bool,
}

/// A floor below a position.
#[derive(Clone, Copy)]
pub struct FloorContact {
    pub impact: Impact,
    /// The impact's normal, or `up` in a cradle.
    pub normal: DVec2,
    /// The way there: straight down, and then perhaps down a steep side.
    pub way: [DVec2; 2],
    /// The steep side that the way goes down, if any.
    pub side: Option<Impact>,
    /// Whether the body is resting on it already.
    pub is_touched: bool,
}

impl FloorFinder<'_> {
    /// Whether the body could stand where it has met a solid, were there nothing else to hold it.
    #[inline]
    pub fn is_floor(&self, sweeper: &Sweeper, impact: &Impact) -> bool {
        self.rules.is_gentle(impact.normal) || is_on_edge_of_step(sweeper, self.rules, impact)
    }

    /// The floor that the body rests on at a position.
    pub fn touched_floor(&self, sweeper: &mut Sweeper, position: DVec2) -> Option<FloorContact> {
        self.floor_below(sweeper, position, 0.0, DVec2::ZERO)
    }

    /// The floor that the body rests on, or would by sinking up to `reach`. It is walking along `heading`.
    #[inline]
    pub fn floor_below(
        &self,
        sweeper: &mut Sweeper,
        position: DVec2,
        reach: f64,
        heading: DVec2,
    ) -> Option<FloorContact> {
        let gap = sweeper.collider.resting_gap(position);
        let (nearest, impact) = self.first_below(sweeper, position, self.way_down(reach, gap))?;
        let is_touched = self.is_touched(position, gap, (&nearest, &sweeper.obstacle(&nearest)), &impact);
        if !is_touched && nearest.distance > reach + gap {
            None
        } else if self.is_floor(sweeper, &impact) {
            Some(FloorContact { impact, normal: impact.normal, way: [nearest.at; 2], side: None, is_touched })
        } else {
            self.floor_past(sweeper, &nearest, is_touched, reach - nearest.distance, heading)
        }
    }

    /// How far down to look for a floor within `reach`. A round body on the edge of a step has a nearly level normal, so a gap
    /// of an ulp along that is many ulps straight down.
    #[inline]
    pub fn way_down(&self, reach: f64, resting_gap: f64) -> DVec2 {
        self.rules.up * -(greater(reach, self.rules.edge_height) + STEEP_GAPS * resting_gap)
    }

    /// Whether the `nearest` solid below a position is within a resting `gap`, along the normal of the `best` floor there. A face
    /// that is nearly upright may seem so though it begins far below.
    #[inline]
    pub fn is_touched(
        &self,
        position: DVec2,
        gap: f64,
        (nearest, obstacle): (&Impact, &Summary),
        best: &Impact,
    ) -> bool {
        nearest.distance * best.normal.dot(self.rules.up) <= gap
            && obstacle.bounds.grown(TOUCHING_GAPS * gap).holds(DRect::at(position))
    }

    /// The nearest solid on the way down, and the best floor of those that are as near, give or take rounding.
    #[inline]
    fn first_below(&self, sweeper: &mut Sweeper, position: DVec2, way_down: DVec2) -> Option<(Impact, Impact)> {
        let gap = sweeper.collider.contact_gap(position);
        let mut cast = sweeper.cast(position, way_down);
        // A crushed body does not stand on what it is sunk in.
        let is_outside = |impact: &Impact| impact.depth <= gap;
        let nearest = core::iter::from_fn(|| sweeper.next_solid(&mut cast)).find(is_outside)?;
        let sliver = sweeper.sliver_width(&nearest);
        let store = sweeper.surroundings.store();
        Some((nearest, sweeper.best_tie(&cast, nearest, gap, |impact| self.rank(store, impact, gap, sliver))))
    }

    /// Ranks solids that are equally near below: the lowest rank is the floor. An overlap up to `sliver` wide may be due to
    /// rounding.
    pub fn rank(&self, store: &BodyStore, impact: &Impact, contact_gap: f64, sliver: f64) -> (u8, f64, f64, BodyLeaf) {
        let is_floor = impact.depth <= contact_gap && self.rules.is_gentle(impact.normal);
        // Crates on a slope of 45° meet corner to corner. One that overlaps the next by a sliver is not to be taken for its floor.
        let is_a_sliver = !impact.is_on_arc() && impact.least_room() <= sliver;
        let is_sliver_of_a_crate = is_a_sliver && store.body(impact.leaf.body).is_ok_and(is_loose);
        let is_kept = self.keeps_floor && Some(impact.leaf) == self.last_floor;
        let flaws = [!is_floor, is_sliver_of_a_crate, !is_kept, impact.is_on_arc()];
        let flaws = flaws.into_iter().fold(0, |bits, flaw| bits << 1 | u8::from(flaw));
        (flaws, -impact.normal.dot(self.rules.up), -impact.least_room(), impact.leaf)
    }

    /// The floor at the foot of a steep `side`, or the cradle that it makes with another.
    fn floor_past(
        &self,
        sweeper: &mut Sweeper,
        side: &Impact,
        touches_side: bool,
        reach: f64,
        heading: DVec2,
    ) -> Option<FloorContact> {
        let FloorRules { up, step_height, .. } = *self.rules;
        let gap = sweeper.collider.resting_gap(side.at);
        let tangent = side.normal.left();
        let downhill = if tangent.dot(up) > 0.0 { -tangent } else { tangent };
        let steepness = -downhill.dot(up);
        // Sliding down takes the body sideways too. If that is back the way it came, any distance will do. If it is onwards,
        // the body would gain ground that it has not walked, so it may go down only by a step's height.
        let leads_onwards = downhill.dot(heading) > DIRECTION_NOISE * heading.magnitude();
        let reach = greater(if leads_onwards { reach.min(step_height) } else { reach }, 0.0);
        let start = side.at + side.normal * side.depth;
        let impact = sweeper.probe(start, downhill * (reach / steepness + STEEP_GAPS * gap)).1?;

        let is_touched =
            touches_side && impact.distance * -impact.normal.dot(downhill) <= sweeper.collider.contact_gap(side.at);
        let floor =
            FloorContact { impact, normal: impact.normal, way: [side.at, impact.at], side: Some(*side), is_touched };
        if !is_touched && impact.distance * steepness > reach + gap {
            None
        } else if self.is_floor(sweeper, &impact) {
            Some(floor)
        } else {
            let leans = [side.normal, impact.normal].each(|normal| normal.dot(up.left()));
            (leans[0] * leans[1] < 0.0).then_some(FloorContact { normal: up, ..floor })
        }
    }

    /// Whether a body that should have fallen from its `start` is held in a gap of its own width: it found no way on, or
    /// no f32 position further down.
    pub fn is_wedged(&self, motion: &Motion, ending: &Ending, start: DVec2) -> bool {
        let is_jammed = ending.is_stuck && !ending.was_stopped && !motion.outcome().on_floor;
        let has_stayed = motion.outcome().position.to_f64() == start;
        (is_jammed && self.rules.is_rising(-ending.wish))
            || (has_stayed && (start - motion.position()).dot(self.rules.up) > STEEP_GAPS * motion.resting_gap())
    }

    /// Reports the gap that a wedged body is held in as a level floor, like a cradle.
    #[cold]
    pub fn report_wedge(&self, motion: &mut Motion) -> Option<BodyLeaf> {
        let up = self.rules.up;
        let (leaf, hit) = motion.nearest_solid(motion.outcome().position.to_f64())?;
        motion.outcome_mut().record_floor(leaf.body, Hit { normal: up.round(), ..hit });
        motion.outcome_mut().stop_along(up);
        Some(leaf)
    }

    /// Puts the floor that the body rests on into the outcome, without moving it.
    pub fn report_touched_floor(&self, motion: &mut Motion) -> Option<BodyLeaf> {
        let position = motion.position();
        self.report_floor(motion, |sweeper| self.touched_floor(sweeper, position)).map(|floor| floor.impact.leaf)
    }

    /// Puts the first floor that `find` gives and the caller does not let the body through into the outcome.
    #[inline]
    pub fn report_floor(
        &self,
        motion: &mut Motion,
        mut find: impl FnMut(&mut Sweeper) -> Option<FloorContact>,
    ) -> Option<FloorContact> {
        // Each round that does not end the loop lets the body through a solid, which later rounds no longer find.
        loop {
            let floor = motion.search_asking(&mut find)?;
            if floor.side.is_some_and(|side| self.was_only_in_doubt(motion, &side)) {
                continue;
            }
            if self.is_held_by(motion, &floor) {
                let hit = Hit { normal: floor.normal.round(), ..motion.hit(&floor.impact, 1.0) };
                motion.outcome_mut().record_floor(floor.impact.leaf.body, hit);
                return Some(floor);
            }
        }
    }

    /// Asks the caller whether a floor holds the body. If not, it is asked about all the others at that place: under a
    /// wide body on pixels, a new search for each would take quadratic time.
    #[inline]
    pub fn is_held_by(&self, motion: &mut Motion, floor: &FloorContact) -> bool {
        let is_held = motion.response_to(&floor.impact, 1.0).blocks();
        if !is_held {
            self.ask_about_floors_at(motion, floor.way[1]);
        }
        is_held
    }

    #[cold]
    fn ask_about_floors_at(&self, motion: &mut Motion, position: DVec2) {
        let gap = motion.sweeper.collider.resting_gap(position);
        let mut cast = motion.sweeper.cast(position, self.rules.up * -gap);
        while let Some(impact) = motion.sweeper.next_solid(&mut cast) {
            if impact.depth <= gap && self.rules.is_gentle(impact.normal) {
                motion.response_to(&impact, 1.0);
            }
        }
    }

    /// Like `is_floor`, but first asks the caller's closure about the solids that would rule the floor out, since it may ignore
    /// them.
    #[inline]
    pub fn is_floor_asking(&self, motion: &mut Motion, impact: &Impact) -> bool {
        motion.search_asking(|sweeper| self.is_floor(sweeper, impact).then_some(())).is_some()
    }

    /// Whether `side` counted as a steep side only because of solids that the caller now lets the body through.
    fn was_only_in_doubt(&self, motion: &mut Motion, side: &Impact) -> bool {
        motion.has_closure()
            && !self.is_floor(&motion.sweeper, side)
            && (self.is_floor_asking(motion, side) || !motion.response_to(side, 1.0).blocks())
    }
}
