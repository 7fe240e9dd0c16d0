//! A platformer on the short path: what it makes of a surface, and the floor that it ends on.

use super::Floor;
use super::paths::Below;
use super::slide::ShortMove;
use crate::math::DVec2;
use crate::mover::character::{Feet, Gait, highest_step, way_up};
use crate::mover::footing::DIRECTION_NOISE;
use crate::mover::motion::Ending;
use crate::mover::outcome::Surface;
use crate::mover::sweep::Impact;

impl ShortMove<'_, '_> {
    /// It gives up on what may be a step, or the edge of one.
    #[inline(always)]
    pub fn meet_on_foot(&self, gait: &mut Gait, impact: &Impact, wish: DVec2) -> Option<Surface> {
        let footing = &gait.footing;
        let collider = &self.vicinity.collider;
        let surface = footing.surface_of(impact.normal);
        if surface == Surface::Floor {
            gait.land(impact, || self.vicinity.summary(impact).highest_lip(collider, impact));
        } else if surface == Surface::Wall {
            let may_be_edge = footing.edge_height > 0.0 && impact.normal.dot(footing.up) > DIRECTION_NOISE;
            let lip_height = || self.vicinity.summary(impact).lip_height(collider, impact, footing.up);
            let highest = || highest_step(footing, impact, lip_height());
            if may_be_edge || (gait.would_climb(impact, wish) && way_up(impact, footing.up, highest()).is_some()) {
                return None;
            }
            gait.meet_wall(impact, wish);
        }
        Some(surface)
    }

    /// Finds the floor after a slide that began with this `wish`, and lowers the body onto it.
    #[inline(always)]
    pub fn end_walk(&mut self, gait: &Gait, wish: DVec2, ending: &Ending) -> Option<Floor> {
        let footing = gait.footing;
        let keeps_floor = footing.walking_part(wish) == DVec2::ZERO;
        let feet = Feet { footing, last_floor: self.character.stance().floor, keeps_floor };
        let is_rising = footing.is_rising(ending.wish);
        let reach = if is_rising { 0.0 } else { gait.reach_from(self.position) };
        let mut ground = self.vicinity.below(&feet, self.position, reach)?;
        if !ground.as_ref().is_some_and(|below| below.is_touched) {
            let follows_ground = !is_rising && self.was_grounded(&feet, gait)?;
            ground = if follows_ground { self.ground_within(&feet, reach, ground)? } else { None };
        }

        if let Some(Below { at, best, .. }) = &ground {
            footing.is_gentle(best.normal).then_some(())?;
            self.note_block(best);
            self.outcome.record_floor(best.leaf.body, best.to_hit(self.vicinity.contact_point(best), 1.0));
            self.position = if is_rising { self.position } else { *at };
        } else if !is_rising {
            // It may be on a steep side, or wedged.
            let gap = self.vicinity.collider.resting_gap(self.position);
            (gait.climbed_height(self.position, gap).is_none() && !ending.is_stuck).then_some(())?;
        }
        gait.stop_velocity(ending, self.outcome);
        Some(ground.map(|ground| ground.best.leaf))
    }

    #[inline(never)]
    fn was_grounded(&mut self, feet: &Feet, gait: &Gait) -> Option<bool> {
        let start = gait.last_stand;
        match feet.last_floor {
            _ if gait.has_landed => Some(true),
            Some(floor) => self.vicinity.is_at(floor, start, self.vicinity.collider.resting_gap(start)).then_some(true),
            None => match self.vicinity.below(feet, start, 0.0)?.filter(|below| below.is_touched) {
                Some(below) => feet.footing.is_gentle(below.best.normal).then_some(true),
                None => Some(false),
            },
        }
    }

    /// The ground up to `reach` below, given what the vicinity has `found`. It gives up where stairs may lead further down.
    #[inline(never)]
    fn ground_within(&mut self, feet: &Feet, reach: f64, mut found: Option<Below>) -> Option<Option<Below>> {
        let gap = self.vicinity.collider.resting_gap(self.position);
        if !found.as_ref().is_some_and(|below| self.vicinity.covers(below.at)) {
            self.vicinity.load(self.position, feet.way_down(reach, gap))?;
            found = self.vicinity.below(feet, self.position, reach)?;
        }
        found = found.filter(|below| below.distance <= reach + gap);
        (found.is_some() || feet.footing.step_height == 0.0).then_some(found)
    }
}
