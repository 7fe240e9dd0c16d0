//! A platformer's move: which way it goes along each kind of surface, and how it stays on the ground.
//!
//! | Surface | The body |
//! | --- | --- |
//! | Floor | Keeps its sideways pace, uphill too. Gravity does not move it |
//! | Step | Is taken over it by `climb`, if it was on the ground and is not jumping |
//! | Wall | Loses its sideways motion, and falls or rises as fast as it would have |
//! | Ceiling or overhang | Loses the part of its motion that goes into it |
//!
//! Afterwards a body that was on the ground and is not rising is lowered, by as much as a slope or a step could have fallen.

use super::assists::Assists;
use super::climb::plan_climb;
use super::floor::{Feet, Ground};
use crate::math::DVec2;
use crate::math::scalar::{greater, lesser};
use crate::mover::motion::{Blocked, Ending, Motion, Steering, Surface, Turn};
use crate::mover::settings::{DIRECTION_NOISE, Footing};
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::{Impact, Ledges, Sweeper};
use crate::mover::{Move, Reply};
use crate::shape::DRect;
use core::f64::consts::FRAC_1_SQRT_2;

/// Going down steep stairs, the body is lowered after each stride of this share of its width, up to so many times.
const STRIDE_SHARE: f64 = 1.0 / 8.0;
const MOST_STRIDES: f64 = 32.0;

/// A lip ends within one lip height and its support within three, so a run of this many gets clear of both.
const RUN_LIPS: f64 = 4.0;

pub struct Walker<'a, 'b> {
    feet: Feet,
    assists: &'a mut Assists<'b>,
    /// Where the body last stood in this move, or else its start.
    last_stand: DVec2,
    /// Whether it has met a floor in this move.
    has_landed: bool,
    /// Whether a wall has opposed the sideways part of its motion.
    is_walled: bool,
    /// A length beyond all lips at the last floor that it met.
    least_run: f64,
    ledges: Ledges,
}

impl<'a, 'b> Walker<'a, 'b> {
    #[inline]
    pub fn new(feet: Feet, assists: &'a mut Assists<'b>, start: DVec2) -> Self {
        Self {
            feet,
            assists,
            last_stand: start,
            has_landed: false,
            is_walled: false,
            least_run: 0.0,
            ledges: Ledges::Block,
        }
    }

    /// For a forced move. A lip is told by the solid that supports it, which may then not be there, so the body steps round
    /// every such corner. It keeps to the ground as if it had just `stood_at` a position.
    pub fn forced(mut self, stood_at: Option<DVec2>) -> Self {
        stood_at.into_iter().for_each(|position| self.stand_at(position));
        Self { ledges: Ledges::StepRound, ..self }
    }

    /// Slides, finds the floor, and takes out of the velocity what the solids have stopped. Returns the floor too.
    #[inline]
    pub fn walk(mut self, motion: &mut Motion, wish: DVec2) -> (Ending, Option<BodyLeaf>) {
        let footing = self.feet.footing;
        // A body that walks names the floor that most of it is on.
        self.feet.keeps_floor = footing.walking_part(wish) == DVec2::ZERO;
        let ending = motion.slide(wish, &mut self);
        if motion.has_closure() && !footing.is_rising(ending.wish) {
            self.ask_about_first_floor(motion);
        }
        let position = motion.position();
        let mut ground = self.feet.report_floor(motion, |sweeper| self.ground(sweeper, position, ending.wish));
        let is_rising = footing.is_rising(ending.wish);
        if !is_rising {
            ground.iter().flat_map(|ground| ground.way).for_each(|point| motion.glide_to(point));
            ground = self.unless_on_steep_side(motion, ground, footing.walking_part(ending.wish)).or(ground);
        }

        let Move { on_floor, on_ceiling, .. } = *motion.outcome();
        let is_grounded = self.has_landed || on_floor;
        let is_wedged = ending.is_stuck && is_grounded && on_ceiling;
        if ending.is_stuck || if is_rising { on_ceiling } else { is_grounded } {
            motion.stop_along(footing.up);
        }
        if self.is_walled || is_wedged {
            motion.stop_along(footing.up.left());
        }
        (ending, ground.map(|ground| ground.impact.leaf))
    }

    /// A solid that the body only touched at its start has not been asked about. If the caller ignores it, the body was in the air.
    fn ask_about_first_floor(&self, motion: &mut Motion) {
        if self.has_landed || self.is_at_last_floor(&mut motion.sweeper) {
            return;
        }
        while let Some(ground) = self.feet.touched_floor(&mut motion.sweeper, self.last_stand)
            && !motion.response_to(&ground.impact, 1.0).blocks()
        {}
    }

    /// A body that has gone from a floor onto a steep side, and slides back down it, has run into a wall. Unless it gains ground by
    /// that, it stays where it last stood, or it would shake to and fro. Returns its floor there.
    #[inline]
    fn unless_on_steep_side(&mut self, motion: &mut Motion, ground: Option<Ground>, heading: DVec2) -> Option<Ground> {
        let side = match ground {
            Some(ground) => ground
                .side
                .filter(|side| (side.at - ground.way[1]).dot(heading) > motion.resting_gap() * heading.length()),
            None => self.side_above_last_stand(motion),
        };
        // A crate that is pushed downhill is no wall, though the pusher sinks onto it.
        let side = side.filter(|side| side.normal.dot(heading) < 0.0 && !self.assists.is_crate(motion, side.leaf));
        let side = side.filter(|side| motion.response_to(side, 1.0).blocks())?;
        motion.record(&side, Surface::Wall);
        self.is_walled = true;
        if ground.is_some_and(|ground| (ground.way[1] - self.last_stand).dot(heading) > 0.0) {
            return None;
        }
        let floor = self.feet.report_floor(motion, |sweeper| self.feet.touched_floor(sweeper, self.last_stand))?;
        motion.teleport(self.last_stand);
        Some(floor)
    }

    /// For a body in the air: what it would fall on before it is as low as the last floor that it met.
    fn side_above_last_stand(&self, motion: &mut Motion) -> Option<Impact> {
        let up = self.feet.footing.up;
        let position = motion.position();
        let height = (position - self.last_stand).dot(up);
        let has_climbed = self.has_landed && height > motion.resting_gap();
        has_climbed.then(|| motion.sweeper.probe(position, up * -height).1).flatten()
    }

    /// The floor that the body has at a position. One that was on the ground and is not rising follows it down, as far
    /// as the steepest floor or a step could have fallen away.
    #[inline]
    fn ground(&self, sweeper: &mut Sweeper, position: DVec2, wish: DVec2) -> Option<Ground> {
        let footing = &self.feet.footing;
        if footing.is_rising(wish) {
            return self.feet.touched_floor(sweeper, position);
        }
        let travelled = position - self.last_stand;
        let heading = footing.sideways(travelled);
        let reach = footing.fall_within(heading) + greater(travelled.dot(footing.up), 0.0);
        match self.feet.ground_below(sweeper, position, reach, footing.sideways(wish)) {
            Some(ground) => (ground.is_touched || self.was_grounded(sweeper)).then_some(ground),
            None if footing.step_height > 0.0 && self.was_grounded(sweeper) => {
                self.ground_by_strides(sweeper, position)
            }
            None => None,
        }
    }

    fn was_grounded(&self, sweeper: &mut Sweeper) -> bool {
        self.has_landed || self.is_at_last_floor(sweeper) || self.feet.touched_floor(sweeper, self.last_stand).is_some()
    }

    /// Rounding can take a body just past the end of the floor on which its last move ended.
    fn is_at_last_floor(&self, sweeper: &mut Sweeper) -> bool {
        self.feet.last_floor.is_some_and(|floor| {
            let gap = sweeper.collider.contact_gap(self.last_stand);
            sweeper.load(DRect::at(self.last_stand).grown(gap));
            sweeper.nearby().any(|obstacle| obstacle.leaf == floor && obstacle.clearance(self.last_stand).abs() <= gap)
        })
    }

    /// A quick body passes several steps in one move, and steep ones fall away faster than any slope.
    fn ground_by_strides(&self, sweeper: &mut Sweeper, position: DVec2) -> Option<Ground> {
        let footing = &self.feet.footing;
        let way = footing.sideways(position - self.last_stand);
        let width = sweeper.collider.width_along(footing.up.left());
        let strides = lesser(libm::ceil(way.length() / (STRIDE_SHARE * width)), MOST_STRIDES);
        if strides < 2.0 {
            return None;
        }
        let stride = way / strides;
        let mut stand = self.last_stand;
        for _ in 0..strides as usize {
            let (ahead, None) = sweeper.probe(stand, stride) else { return None };
            stand = self.feet.ground_below(sweeper, ahead, footing.fall_within(stride), stride)?.way[1];
        }
        let depth = (position - stand).dot(footing.up) + sweeper.collider.resting_gap(stand);
        self.feet.ground_below(sweeper, position, depth, way)
    }

    /// Takes the body over a wall if that is a step. Only probes are made until it is sure to be one.
    fn step_up(&mut self, motion: &mut Motion, wall: &Impact, wish: DVec2) -> bool {
        let footing = self.feet.footing;
        let sideways = footing.walking_part(wish);
        if footing.step_height == 0.0 || sideways.dot(wall.normal) >= 0.0 || footing.is_rising(wish) {
            return false;
        }
        let floor_level = |sweeper: &mut Sweeper| {
            let ground = self.ground(sweeper, wall.at, wish)?;
            Some(sweeper.contact_point(&ground.impact).dot(footing.up))
        };
        let plan = |sweeper: &mut Sweeper| plan_climb(sweeper, &self.feet, wall, sideways.unit(), floor_level);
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
        self.stand_at(motion.position());
        true
    }

    fn stand_at(&mut self, position: DVec2) {
        self.last_stand = position;
        self.has_landed = true;
    }

    /// On a floor the body keeps its sideways pace, and gravity moves it no further.
    #[inline]
    fn turn_along_floor(&self, impact: &Impact, wish: DVec2) -> Option<Turn> {
        let footing = &self.feet.footing;
        let sideways = Some(footing.walking_part(wish)).filter(|&part| part != DVec2::ZERO)?;
        let mut turn = Turn::keeping_pace(impact, sideways);
        let is_uphill = sideways.dot(impact.normal) < 0.0;
        if !is_uphill && !footing.is_gentle(impact.normal) {
            // Off the edge of a step the tangent is nearly upright. Going down is left to the search for the ground.
            return Some(Turn::straight(sideways));
        } else if is_uphill && !impact.is_on_arc() {
            // A leap over the crest could meet a low ceiling. But the body must get clear of the lips at a joint.
            turn.run = greater(impact.room_along(turn.way), self.least_run);
        }
        turn.onwards = if footing.is_rising(wish) { wish } else { sideways };
        Some(turn)
    }
}

impl Steering for Walker<'_, '_> {
    fn preferred_normal(&self) -> Option<DVec2> {
        Some(self.feet.footing.up)
    }

    fn ledges(&self) -> Ledges {
        self.ledges
    }

    #[inline]
    fn meet(&mut self, motion: &mut Motion, impact: &Impact, blocked: &Blocked) -> Option<Surface> {
        let Blocked { response, wish, .. } = *blocked;
        let footing = self.feet.footing;
        if self.feet.is_floor_asking(motion, impact) {
            self.stand_at(impact.at);
            self.least_run = RUN_LIPS * motion.sweeper.highest_lip(impact);
            Some(Surface::Floor)
        } else if self.assists.stops_to_push(motion, impact, blocked) {
            None
        } else if footing.is_gentle(-impact.normal) {
            (!self.assists.slips_past(motion, impact, blocked)).then_some(Surface::Ceiling)
        } else if (response == Reply::Slide && self.step_up(motion, impact, wish))
            || self.assists.slips_past(motion, impact, blocked)
        {
            None
        } else {
            self.is_walled |= footing.sideways(wish).dot(impact.normal) < 0.0;
            Some(Surface::Wall)
        }
    }

    #[inline]
    fn turn(&self, impact: &Impact, surface: Surface, wish: DVec2) -> Option<Turn> {
        let Footing { up, .. } = self.feet.footing;
        let vertical = up * wish.dot(up);
        match impact.normal.dot(up) {
            _ if surface == Surface::Floor => self.turn_along_floor(impact, wish),
            // Too steep to stand on, but so gentle that keeping the speed of a fall would fling the body aside.
            tilt if tilt > FRAC_1_SQRT_2 => Some(Turn::projected(impact, vertical)),
            // A wall neither slows a fall or a jump, nor can it be climbed by pushing.
            tilt if tilt > -DIRECTION_NOISE => Some(Turn::keeping_pace(impact, vertical)),
            _ => Some(Turn::projected(impact, wish)),
        }
    }
}
