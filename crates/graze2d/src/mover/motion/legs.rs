//! The *legs* of a move: straight on, and after each block whatever the response makes of the rest. This file chooses them, and
//! leaves it to its caller to find what blocks them.
//!
//! The direction of a slide is computed from the motion that the caller wishes for, not from the leg before. So a body comes
//! round a bend at the pace that the new wall allows. In a corner, the slide along one wall meets the other, and the slide
//! along that meets the first again: a normal that recurs without progress ends the move. A bounce replaces the wish.

use super::recent::Recent;
use super::settle::WEDGE_GAPS;
use super::turn::Turn;
use crate::math::scalar::lesser;
use crate::math::{DVec2, Vec2};
use crate::mover::material::Material;
use crate::mover::{Move, Reply};
use crate::query::regions::NOISE;

/// Two surfaces within 1° of facing each other are the sides of a gap.
const GAP_COS: f64 = 0.999_85;

/// How a slide ended.
pub struct Ending {
    /// The motion that was wished for, as bounces left it.
    pub wish: DVec2,
    /// Whether the body could go no further.
    pub is_stuck: bool,
    /// The normal of the surface that the body was sliding along last.
    pub along: Option<DVec2>,
    /// The normals that have blocked the body where it now is.
    normals: Recent<DVec2, 4>,
    /// Whether that was by the response, and not for want of a way on.
    pub was_stopped: bool,
}

impl Ending {
    /// For a body that knows no floors: takes out of its velocity what the solids have stopped.
    #[inline(always)]
    pub fn stop_velocity(&self, outcome: &mut Move) {
        if self.is_stuck {
            outcome.stop();
        } else if let Some(normal) = self.along {
            outcome.stop_along(normal);
        }
    }

    /// Whether the body was at rest already before it moved by `offset`. Against a slanted surface no f32 position is
    /// flush, and trying for a better one each frame would make the body creep.
    #[inline]
    pub fn was_at_rest(&self, offset: DVec2, outcome: &Move, resting_gap: f64) -> bool {
        let normals = || self.normals.newest_first().chain(outcome.floor.map(|(_, hit)| hit.normal.to_f64()));
        let gained = |normal: DVec2| if self.was_stopped { offset.magnitude() } else { offset.dot(normal).abs() };
        (self.is_stuck || self.wish == DVec2::ZERO)
            && offset.magnitude() <= WEDGE_GAPS * resting_gap
            && normals().any(|normal| normal.x != 0.0 && normal.y != 0.0)
            && normals().all(|normal| gained(normal) <= resting_gap)
    }
}

/// What a slide knows between two legs.
pub struct Slide {
    pub ending: Ending,
    pub(super) turn: Turn,
    /// Whether the body was blocked, where it now is, by the very end of a face.
    pub(super) is_at_a_corner: bool,
    /// Whether that led to a dead end, so that the corner's other face is to be tried.
    pub(super) tries_other_face: bool,
    /// Whether it has tried to get into a gap from where it now is.
    has_tried_gap: bool,
    /// Whether every block so far has been a plain bounce.
    pub(super) has_only_bounced: bool,
    /// The energy that its bounces have added by coming early in the move.
    pub gained: f64,
}

/// A straight stretch that is yet to be made.
#[derive(Clone, Copy)]
pub struct Leg {
    pub motion: DVec2,
    /// Of the time that is left. It is less than 1 for a run along a surface, after which the body goes another way.
    pub share: f64,
}

/// A surface that has blocked the body, beside those that did so at the same place.
#[derive(Clone, Copy)]
pub struct Block {
    normal: DVec2,
    is_repeat: bool,
    is_in_a_gap: bool,
    leads_away: bool,
    /// At the mouth of a gap of the body's own width, the way on is along the side that the wish leads away from.
    pub(super) tries_gap: bool,
}

/// What a block acts on, beside the slide.
pub struct Momentum<'a> {
    pub outcome: &'a mut Move,
    pub material: &'a Material,
    /// The share of the move that has been used.
    pub time: f64,
}

impl Slide {
    #[inline(always)]
    pub fn new(wish: DVec2) -> Self {
        Self {
            ending: Ending { wish, is_stuck: false, along: None, normals: Recent::new(), was_stopped: false },
            turn: Turn::straight(wish),
            is_at_a_corner: false,
            tries_other_face: false,
            has_tried_gap: false,
            has_only_bounced: true,
            gained: 0.0,
        }
    }

    #[inline(always)]
    pub fn next_leg(&self, time_left: f64, tolerance: f64) -> Leg {
        let Turn { way, run, .. } = self.turn;
        let whole = way * time_left;
        if run > tolerance && run * run < whole.length_squared() {
            let share = run / whole.length();
            Leg { motion: whole * share, share }
        } else {
            Leg { motion: whole, share: 1.0 }
        }
    }

    /// Notes that a share of a leg was `made`, and returns the time that is left then.
    #[inline(always)]
    pub fn advance(&mut self, leg: Leg, made: f64, time_left: f64, tolerance: f64) -> f64 {
        if made * leg.motion.magnitude() > tolerance {
            self.ending.normals.clear();
            self.is_at_a_corner = false;
            self.tries_other_face = false;
            self.has_tried_gap = false;
        }
        time_left * (1.0 - made * leg.share)
    }

    /// Chooses the leg after one that nothing has blocked. Returns whether there is any.
    #[inline(always)]
    pub fn goes_on_after(&mut self, leg: Leg) -> bool {
        if leg.share < 1.0 {
            self.go_straight(self.turn.onwards);
        }
        leg.share < 1.0
    }

    /// What a response comes to at a surface: a bounce that has died down is a slide.
    #[inline(always)]
    pub fn settle_on(&mut self, response: Reply, normal: DVec2, material: &Material) -> Reply {
        let response = match response {
            Reply::Redirect(direction) if direction == Vec2::ZERO || !direction.is_finite() => Reply::Bounce,
            _ => response,
        };
        let has_died_down =
            response == Reply::Bounce && material.rebound(self.turn.way, normal, self.ending.along) == 0.0;
        let response = if has_died_down { Reply::Slide } else { response };
        self.has_only_bounced &= response == Reply::Bounce;
        response
    }

    #[inline(always)]
    pub fn note_block(&mut self, normal: DVec2) -> Block {
        let [mut is_repeat, mut is_in_a_gap] = [false; 2];
        for other in self.ending.normals.newest_first() {
            is_repeat |= (other - normal).magnitude() <= NOISE;
            is_in_a_gap |= other.dot(normal) < -GAP_COS;
        }
        let leads_away = self.ending.wish.dot(normal) >= 0.0;
        let tries_gap = is_in_a_gap && leads_away && !core::mem::replace(&mut self.has_tried_gap, true);
        self.ending.normals.push(normal);
        Block { normal, is_repeat, is_in_a_gap, leads_away, tries_gap }
    }

    /// Chooses the leg after a block. `steer` gives the way along the surface for a wish, or `None` to stay.
    #[inline(always)]
    pub fn answer(&mut self, block: Block, response: Reply, body: Momentum, steer: impl FnOnce(DVec2) -> Option<Turn>) {
        let Block { normal, is_repeat, is_in_a_gap, leads_away, tries_gap } = block;
        let wish = self.ending.wish;
        match response {
            Reply::Slide if is_repeat && !tries_gap => self.meet_dead_end(),
            Reply::Slide if leads_away && !is_in_a_gap => self.go_straight(wish),
            Reply::Slide => match steer(wish) {
                Some(turn) if turn.way.magnitude() > NOISE * wish.magnitude() => self.slide_along(normal, turn, body),
                Some(_) => self.meet_dead_end(),
                None => self.ending.is_stuck = true,
            },
            Reply::Bounce => self.bounce(normal, is_repeat, body),
            Reply::Redirect(direction) => self.redirect(normal, direction.to_f64().unit(), body.outcome),
            _ => self.halt(body.outcome),
        }
    }

    /// For a body that has been taken past what blocked it.
    pub(super) fn start_afresh(&mut self, turn: Turn) {
        self.ending.normals.clear();
        self.turn = turn;
    }

    #[inline(always)]
    fn go_straight(&mut self, way: DVec2) {
        self.turn = Turn::straight(way);
        self.ending.along = None;
    }

    /// Corner on corner, the other face may offer a way on. Otherwise the body is stuck.
    #[inline(always)]
    fn meet_dead_end(&mut self) {
        if self.is_at_a_corner && !self.tries_other_face {
            self.tries_other_face = true;
            self.ending.normals.clear();
            self.go_straight(self.ending.wish);
        } else {
            self.ending.is_stuck = true;
        }
    }

    #[inline(always)]
    fn slide_along(&mut self, normal: DVec2, turn: Turn, body: Momentum) {
        let impulse = -self.turn.way.dot(normal);
        self.turn = turn;
        self.ending.along = Some(normal);
        if body.material.friction > 0.0 {
            self.brake(body.material.kept_by_friction(impulse, turn.way.length()), body.outcome);
        }
    }

    fn halt(&mut self, outcome: &mut Move) {
        outcome.stop();
        self.ending.is_stuck = true;
        self.ending.was_stopped = true;
    }

    /// Leaves a sliding body this share of its speed.
    fn brake(&mut self, share: f64, outcome: &mut Move) {
        if share == 0.0 {
            self.halt(outcome);
        } else if share < 1.0 {
            let Turn { way, run, onwards } = self.turn;
            self.turn = Turn { way: way * share, run, onwards: onwards * share };
            self.ending.wish = self.ending.wish * share;
            outcome.correct(|velocity| velocity * share);
        }
    }

    fn bounce(&mut self, normal: DVec2, is_repeat: bool, Momentum { outcome, material, time }: Momentum) {
        let way = self.turn.way;
        // Between two walls that it fits exactly, a body would bounce for ever without getting on.
        if is_repeat && self.ending.normals.newest_first().any(|other| other == -normal) {
            self.ending.wish = way - normal * way.dot(normal);
            self.ending.is_stuck = self.ending.wish == DVec2::ZERO;
            self.has_only_bounced = false;
            return self.go_straight(self.ending.wish);
        }
        let impulse_share = 1.0 + material.rebound(way, normal, self.ending.along);
        let tangent = normal.left();
        let lost = 1.0 - material.kept_by_friction(impulse_share * -way.dot(normal), way.dot(tangent).abs());
        self.deflect(outcome, |vector| {
            vector - normal * (impulse_share * vector.dot(normal)) - tangent * (lost * vector.dot(tangent))
        });
        self.gained += material.gained_by_bounce(time, way, self.turn.way);
    }

    /// `direction` is a unit vector.
    fn redirect(&mut self, normal: DVec2, direction: DVec2, outcome: &mut Move) {
        let direction = direction - normal * (2.0 * lesser(direction.dot(normal), 0.0));
        let heading = self.turn.way.unit();
        self.deflect(outcome, |vector| vector.turned(DVec2::new(heading.dot(direction), heading.cross(direction))));
    }

    /// Changes the rest of the move, and the velocity, by a linear map. After a slide, it is the sliding motion that changes.
    fn deflect(&mut self, outcome: &mut Move, change: impl Fn(DVec2) -> DVec2) {
        if let Some(along) = self.ending.along {
            outcome.stop_along(along);
        }
        outcome.correct(&change);
        self.ending.wish = change(self.turn.way);
        self.go_straight(self.ending.wish);
    }
}
