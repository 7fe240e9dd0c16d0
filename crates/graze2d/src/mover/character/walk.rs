//! A platformer's move among any solids: telling floors, steps and walls apart, and staying on the ground. `gait` has the rules
//! that need no look at the solids.
//!
//! A body that was on the ground and is not jumping is taken over a step by `climb`. Afterwards one that was on the ground and is
//! not rising is lowered, by as much as a slope or a step could have fallen.

use super::assists::Assists;
use super::climb::plan_climb;
use super::floor::{FloorContact, FloorFinder};
use super::gait::Gait;
use crate::math::DVec2;
use crate::math::scalar::lesser;
use crate::mover::Response;
use crate::mover::motion::{Blocked, Ending, Motion, Steering, Turn};
use crate::mover::outcome::Surface;
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::{Impact, Ledges, Sweeper};
use crate::shape::DRect;

/// Going down steep stairs, the body is lowered after each stride of this share of its width, up to so many times.
const STRIDE_SHARE: f64 = 1.0 / 8.0;
const MAX_STRIDES: f64 = 32.0;

pub struct Walker<'a, 'b> {
    finder: FloorFinder<'a>,
    assists: &'a mut Assists<'b>,
    gait: Gait<'a>,
    ledges: Ledges,
}

impl<'a, 'b> Walker<'a, 'b> {
    #[inline]
    pub fn new(finder: FloorFinder<'a>, assists: &'a mut Assists<'b>, start: DVec2) -> Self {
        Self { finder, assists, gait: Gait::new(finder.rules, start), ledges: Ledges::Block }
    }

    /// Sets the walker up for a forced move. A lip is recognised by the solid that supports it, which such a move may leave out of
    /// the surroundings, so the body steps round every corner that could be a lip. It keeps to the ground as if it had just
    /// `stood_at` a position.
    pub fn forced(mut self, stood_at: Option<DVec2>) -> Self {
        stood_at.into_iter().for_each(|position| self.gait.stand_at(position));
        Self { ledges: Ledges::StepRound, ..self }
    }

    /// Slides, finds the floor, and takes out of the velocity what the solids have stopped. Returns the floor too.
    #[inline]
    pub fn walk(mut self, motion: &mut Motion, wish: DVec2) -> (Ending, Option<BodyLeaf>) {
        let rules = self.finder.rules;
        // A body that stands still keeps its floor. One that walks reports the floor that most of it is on.
        self.finder.keeps_floor = rules.walking_part(wish) == DVec2::ZERO;
        let ending = motion.slide(wish, &mut self);
        if motion.has_closure() && !rules.is_rising(ending.wish) {
            self.ask_about_first_floor(motion);
        }
        let position = motion.position();
        let mut floor =
            self.finder.report_floor(motion, |sweeper| self.floor_to_stay_on(sweeper, position, ending.wish));
        let is_rising = rules.is_rising(ending.wish);
        if !is_rising {
            floor.iter().flat_map(|floor| floor.way).for_each(|point| motion.glide_to(point));
            floor = self.unless_on_steep_side(motion, floor, rules.walking_part(ending.wish)).or(floor);
        }
        self.gait.stop_velocity(&ending, motion.outcome_mut());
        (ending, floor.map(|floor| floor.impact.leaf))
    }

    /// Asks the caller's closure about the floor that the body only touched at its start, which the slide has not asked about. If
    /// the caller ignores that solid, the body was in the air.
    fn ask_about_first_floor(&self, motion: &mut Motion) {
        if self.gait.has_landed || self.is_at_last_floor(&mut motion.sweeper) {
            return;
        }
        while let Some(floor) = self.finder.touched_floor(&mut motion.sweeper, self.gait.last_stand)
            && !self.finder.is_held_by(motion, &floor)
        {}
    }

    /// A body that has gone from a floor onto a steep side, and slides back down it, has run into a wall. Unless it gains ground by
    /// that, it stays where it last stood, or it would shake to and fro. Returns its floor there.
    fn unless_on_steep_side(
        &mut self,
        motion: &mut Motion,
        floor: Option<FloorContact>,
        heading: DVec2,
    ) -> Option<FloorContact> {
        let side = match floor {
            Some(floor) => floor
                .side
                .filter(|side| (side.at - floor.way[1]).dot(heading) > motion.resting_gap() * heading.length()),
            None => self.side_above_last_stand(motion),
        };
        // A crate that is pushed downhill is no wall, though the pusher sinks onto it.
        let side = side.filter(|side| side.normal.dot(heading) < 0.0 && !self.assists.is_crate(motion, side.leaf));
        let side = side.filter(|side| motion.response_to(side, 1.0).blocks())?;
        motion.record(&side, Surface::Wall);
        self.gait.is_walled = true;
        if floor.is_some_and(|floor| (floor.way[1] - self.gait.last_stand).dot(heading) > 0.0) {
            return None;
        }
        let floor =
            self.finder.report_floor(motion, |sweeper| self.finder.touched_floor(sweeper, self.gait.last_stand))?;
        motion.teleport(self.gait.last_stand);
        Some(floor)
    }

    /// For a body in the air: what it would fall on before it is as low as the last floor that it met.
    fn side_above_last_stand(&self, motion: &mut Motion) -> Option<Impact> {
        let position = motion.position();
        let height = self.gait.climbed_height(position, motion.resting_gap())?;
        motion.sweeper.probe(position, self.finder.rules.up * -height).1
    }

    /// The floor that the body has at a position. One that was on the ground and is not rising follows it down, as far
    /// as the steepest floor or a step could have fallen away.
    #[inline]
    fn floor_to_stay_on(&self, sweeper: &mut Sweeper, position: DVec2, wish: DVec2) -> Option<FloorContact> {
        let rules = self.finder.rules;
        if rules.is_rising(wish) {
            return self.finder.touched_floor(sweeper, position);
        }
        match self.finder.floor_below(sweeper, position, self.gait.reach_from(position), rules.sideways(wish)) {
            Some(floor) => (floor.is_touched || self.was_grounded(sweeper)).then_some(floor),
            None if rules.step_height > 0.0 && self.was_grounded(sweeper) => self.floor_by_strides(sweeper, position),
            None => None,
        }
    }

    fn was_grounded(&self, sweeper: &mut Sweeper) -> bool {
        self.gait.has_landed
            || self.is_at_last_floor(sweeper)
            || self.finder.touched_floor(sweeper, self.gait.last_stand).is_some()
    }

    /// Whether the body last stood within a contact gap of its last move's floor. Rounding can take it just past that floor's end.
    fn is_at_last_floor(&self, sweeper: &mut Sweeper) -> bool {
        self.finder.last_floor.is_some_and(|floor| {
            let gap = sweeper.collider.contact_gap(self.gait.last_stand);
            sweeper.load(DRect::at(self.gait.last_stand).grown(gap));
            sweeper
                .nearby()
                .any(|obstacle| obstacle.leaf == floor && obstacle.clearance(self.gait.last_stand).abs() <= gap)
        })
    }

    /// Finds the floor by following the ground down in short strides. A quick body passes several steps in one move, and steep
    /// stairs fall away faster than any slope.
    fn floor_by_strides(&self, sweeper: &mut Sweeper, position: DVec2) -> Option<FloorContact> {
        let rules = self.finder.rules;
        let way = rules.sideways(position - self.gait.last_stand);
        let width = sweeper.collider.width_along(rules.up.left());
        let strides = lesser(libm::ceil(way.length() / (STRIDE_SHARE * width)), MAX_STRIDES);
        if strides < 2.0 {
            return None;
        }
        let stride = way / strides;
        let mut stand = self.gait.last_stand;
        for _ in 0..strides as usize {
            let (ahead, None) = sweeper.probe(stand, stride) else { return None };
            stand = self.finder.floor_below(sweeper, ahead, rules.fall_within(stride), stride)?.way[1];
        }
        let depth = (position - stand).dot(rules.up) + sweeper.collider.resting_gap(stand);
        self.finder.floor_below(sweeper, position, depth, way)
    }

    /// Takes the body over a wall if that is a step. Only probes are made until it is sure to be one.
    fn step_up(&mut self, motion: &mut Motion, wall: &Impact, wish: DVec2) -> bool {
        let rules = self.finder.rules;
        let sideways = rules.walking_part(wish);
        if !self.gait.would_climb(wall.normal, wish) {
            return false;
        }
        let floor_level = |sweeper: &mut Sweeper| {
            let floor = self.floor_to_stay_on(sweeper, wall.at, wish)?;
            Some(sweeper.contact_point(&floor.impact).dot(rules.up))
        };
        let plan = |sweeper: &mut Sweeper| plan_climb(sweeper, &self.finder, wall, sideways.unit(), floor_level);
        let Some(climb) = motion.search_asking(plan) else {
            let push = self.assists.push_off_step(motion, plan, sideways);
            return self.assists.stops_for(motion, push);
        };
        if motion.is_too_tight_at(climb.way[1]) {
            return false;
        }
        climb.way.into_iter().for_each(|point| motion.glide_to(point));
        let time_taken = (motion.position() - wall.at).dot(sideways) / sideways.length_squared();
        motion.spend(time_taken);
        self.gait.stand_at(motion.position());
        true
    }
}

impl Steering for Walker<'_, '_> {
    fn preferred_normal(&self) -> Option<DVec2> {
        Some(self.finder.rules.up)
    }

    fn ledges(&self) -> Ledges {
        self.ledges
    }

    fn meet(&mut self, motion: &mut Motion, impact: &Impact, blocked: &Blocked) -> Option<Surface> {
        let Blocked { response, wish, .. } = *blocked;
        let rules = self.finder.rules;
        if self.finder.is_floor_asking(motion, impact) {
            self.gait.land(impact, motion.sweeper.highest_lip(impact));
            Some(Surface::Floor)
        } else if self.assists.stops_to_push(motion, impact, blocked) {
            None
        } else if rules.is_gentle(-impact.normal) {
            (!self.assists.slips_past(motion, impact, blocked)).then_some(Surface::Ceiling)
        } else if (response == Response::Slide && self.step_up(motion, impact, wish))
            || self.assists.slips_past(motion, impact, blocked)
        {
            None
        } else {
            self.gait.meet_wall(impact, wish);
            Some(Surface::Wall)
        }
    }

    #[inline]
    fn turn(&self, impact: &Impact, surface: Surface, wish: DVec2) -> Option<Turn> {
        self.gait.turn(impact, surface, wish)
    }
}
