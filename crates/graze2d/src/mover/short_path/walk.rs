//! A platformer on the short path: what it makes of a face, and the floor that it ends on. Its `up` is along an axis.

use super::Floor;
use super::faces::{Purpose, Stop};
use super::nearby::Nearby;
use super::slide::ShortMove;
use crate::math::DVec2;
use crate::mover::character::{FloorFinder, Gait, highest_step, way_up};
use crate::mover::floor_rules::FloorRules;
use crate::mover::motion::Ending;
use crate::mover::outcome::Surface;
use crate::shape::{DRect, Role};

impl ShortMove<'_, '_> {
    /// Tells which kind of surface a platformer has met, and notes it in the `gait`. It gives up on a round corner, and on what may
    /// be a step.
    #[inline(always)]
    pub fn meet_on_foot(&self, gait: &mut Gait, stop: Stop, wish: DVec2) -> Option<Surface> {
        let surface = gait.rules.surface_of(stop.normal);
        if surface == Surface::Floor {
            gait.stand_at(stop.at);
        } else if surface == Surface::Wall {
            if gait.would_climb(stop.normal, wish) && self.nearby.may_be_step(gait.rules, stop) {
                return None;
            }
            gait.is_walled = true;
        }
        stop.arc.is_none().then_some(surface)
    }

    /// Finds the floor after a slide, and lowers the body onto it.
    #[inline(always)]
    pub fn end_walk(&mut self, gait: &Gait, ending: &Ending) -> Option<Floor> {
        let rules = gait.rules;
        let keeps_floor = rules.walking_part(ending.wish) == DVec2::ZERO;
        let finder = FloorFinder { rules, last_floor: self.nearby.character.stance().floor, keeps_floor };
        let is_rising = rules.is_rising(ending.wish);
        let reach = if is_rising { 0.0 } else { gait.reach_from(self.position) };
        let mut below = self.nearby.touched_floor(&finder, self.position, reach)?;
        if below.is_none() && !is_rising {
            // A body that has no way on, and no floor, is wedged.
            (!ending.is_stuck).then_some(())?;
            let stood_at = gait.last_stand;
            if gait.has_landed || self.nearby.was_grounded(finder, stood_at)? {
                below = self.nearby.floor_within(finder, self.position, reach)?;
            }
        }

        let mut floor = None;
        if let Some(stop) = below {
            let solid = &self.nearby.solids[stop.index];
            let (body, hit) = self.hit_at(stop, 1.0);
            self.outcome.record_floor(body, hit);
            self.held_by[1] = (solid.role != Role::Solid).then_some(solid.leaf);
            self.position = if is_rising { self.position } else { stop.at };
            floor = Some(solid.leaf);
        }
        gait.stop_velocity(ending, self.outcome);
        Some(floor)
    }
}

impl Nearby<'_> {
    #[inline(never)]
    fn may_be_step(&self, rules: &FloorRules, stop: Stop) -> bool {
        let wall = self.impact_at(stop);
        let lip_height = self.summary_of(&self.solids[stop.index]).lip_height(&self.collider, &wall, rules.up);
        way_up(&wall, rules.up, highest_step(rules, &wall, lip_height)).is_some()
    }

    /// The nearest of the solids that are nearby, if that is within `reach` below. Also returns the resting gap.
    #[inline(always)]
    fn below(&self, finder: &FloorFinder, position: DVec2, reach: f64) -> Option<(Option<Stop>, f64)> {
        let gap = self.collider.resting_gap(position);
        let purpose = Purpose::Floor { kept: finder.last_floor.filter(|_| finder.keeps_floor) };
        Some((self.first_stop(position, finder.way_down(reach, gap), purpose)?, gap))
    }

    /// The floor that the body rests on. It gives up on a round corner.
    #[inline(always)]
    fn touched_floor(&self, finder: &FloorFinder, position: DVec2, reach: f64) -> Option<Option<Stop>> {
        let (stop, gap) = self.below(finder, position, reach)?;
        let touched = stop.filter(|stop| stop.distance * stop.normal.dot(finder.rules.up) <= gap);
        touched.is_none_or(|stop| stop.arc.is_none()).then_some(touched)
    }

    /// Whether a body that has met no floor in this move was on the ground at its `start`. `None` if that is in doubt.
    #[inline(never)]
    fn was_grounded(&self, finder: FloorFinder, start: DVec2) -> Option<bool> {
        match finder.last_floor {
            Some(floor) => self.rests_on(floor, start).then_some(true),
            None => self.touched_floor(&finder, start, 0.0).map(|floor| floor.is_some()),
        }
    }

    /// The ground up to `reach` below. It gives up on a round corner, and where stairs may lead further down.
    #[inline(never)]
    fn floor_within(&mut self, finder: FloorFinder, position: DVec2, reach: f64) -> Option<Option<Stop>> {
        self.refill(DRect::at(position).swept(finder.way_down(reach, self.collider.resting_gap(position))))?;
        let (stop, gap) = self.below(&finder, position, reach)?;
        let floor = stop.filter(|stop| stop.distance <= reach + gap);
        floor.map_or(finder.rules.step_height == 0.0, |stop| stop.arc.is_none()).then_some(floor)
    }
}
