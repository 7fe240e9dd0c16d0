//! Which way a platformer goes along each kind of surface, and what it keeps in mind during one move.
//!
//! | Surface | The body |
//! | --- | --- |
//! | Floor | Keeps its sideways pace, uphill too. Gravity does not move it |
//! | Wall | Loses its sideways motion, and falls or rises as fast as it would have |
//! | Ceiling or overhang | Loses the part of its motion that goes into it |

use crate::math::scalar::greater;
use crate::math::{DIRECTION_NOISE, DVec2};
use crate::mover::Move;
use crate::mover::floor_rules::FloorRules;
use crate::mover::motion::{Ending, Turn};
use crate::mover::outcome::Surface;
use crate::mover::sweep::Impact;
use core::f64::consts::FRAC_1_SQRT_2;

/// A lip ends within one lip height and its support within three, so a run of this many gets clear of both.
const RUN_LIPS: f64 = 4.0;

pub struct Gait<'a> {
    pub rules: &'a FloorRules,
    /// Where the body last stood in this move, or else its start.
    pub last_stand: DVec2,
    /// Whether it has met a floor in this move.
    pub has_landed: bool,
    /// Whether a wall has opposed the sideways part of its motion.
    pub is_walled: bool,
    /// The shortest run up a slope that clears all lips of the last floor that the body met.
    least_run: f64,
}

impl<'a> Gait<'a> {
    #[inline]
    pub fn new(rules: &'a FloorRules, start: DVec2) -> Self {
        Self { rules, last_stand: start, has_landed: false, is_walled: false, least_run: 0.0 }
    }

    #[inline]
    pub fn stand_at(&mut self, position: DVec2) {
        self.last_stand = position;
        self.has_landed = true;
    }

    #[inline]
    pub fn land(&mut self, floor: &Impact, highest_lip: f64) {
        self.stand_at(floor.at);
        self.least_run = RUN_LIPS * highest_lip;
    }

    #[inline]
    pub fn meet_wall(&mut self, wall: &Impact, wish: DVec2) {
        self.is_walled |= self.rules.sideways(wish).dot(wall.normal) < 0.0;
    }

    /// Whether the body would go up a wall with this normal, were that a step.
    #[inline]
    pub fn would_climb(&self, normal: DVec2, wish: DVec2) -> bool {
        let rules = self.rules;
        rules.step_height > 0.0 && rules.walking_part(wish).dot(normal) < 0.0 && !rules.is_rising(wish)
    }

    /// How far the ground may be below a position, and still be followed down: as far as the steepest floor or a step could
    /// have fallen away since the body last stood.
    #[inline]
    pub fn reach_from(&self, position: DVec2) -> f64 {
        let travelled = position - self.last_stand;
        self.rules.fall_within(travelled) + greater(travelled.dot(self.rules.up), 0.0)
    }

    /// How far a position is above the last floor that the body has met in this move, if it is at all.
    #[inline]
    pub fn climbed_height(&self, position: DVec2, resting_gap: f64) -> Option<f64> {
        Some((position - self.last_stand).dot(self.rules.up)).filter(|&height| self.has_landed && height > resting_gap)
    }

    /// The way on along a surface that opposes the wish, or `None` if the body is content to stay.
    pub fn turn(&self, impact: &Impact, surface: Surface, wish: DVec2) -> Option<Turn> {
        let up = self.rules.up;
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

    fn turn_along_floor(&self, impact: &Impact, wish: DVec2) -> Option<Turn> {
        let rules = self.rules;
        let sideways = Some(rules.walking_part(wish)).filter(|&part| part != DVec2::ZERO)?;
        let mut turn = Turn::keeping_pace(impact, sideways);
        let is_uphill = sideways.dot(impact.normal) < 0.0;
        if !is_uphill && !rules.is_gentle(impact.normal) {
            // Off the edge of a step the tangent is nearly upright. Going down is left to the search for the ground.
            return Some(Turn::straight(sideways));
        } else if is_uphill && !impact.is_on_arc() {
            // The leg ends at the top of the slope, as going on past it could meet a low ceiling. But it must clear the lips at a
            // joint.
            turn.run = greater(impact.room_along(turn.way), self.least_run);
        }
        turn.onwards = if rules.is_rising(wish) { wish } else { sideways };
        Some(turn)
    }

    /// At the end of the move, takes out of the velocity what the solids have stopped.
    pub fn stop_velocity(&self, ending: &Ending, outcome: &mut Move) {
        let up = self.rules.up;
        let is_grounded = self.has_landed || outcome.on_floor;
        let is_wedged = ending.is_stuck && is_grounded && outcome.on_ceiling;
        if ending.is_stuck || if self.rules.is_rising(ending.wish) { outcome.on_ceiling } else { is_grounded } {
            outcome.stop_along(up);
        }
        if self.is_walled || is_wedged {
            outcome.stop_along(up.left());
        }
    }
}
