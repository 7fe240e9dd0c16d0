//! The *legs* of a move: straight on, and after each block whatever the response makes of the rest.
//!
//! The direction of a slide is computed from the motion that the caller wishes for, not from the leg before. So a body comes
//! round a bend at the pace that the new wall allows. In a corner, the slide along one wall meets the other, and the slide
//! along that meets the first again: a normal that recurs without progress ends the move. A bounce replaces the wish.

use super::Motion;
use super::ending::Ending;
use super::turn::Turn;
use crate::math::scalar::{greater, lesser, sqrt};
use crate::math::{DVec2, Vec2};
use crate::mover::Response;
use crate::mover::outcome::Surface;
use crate::mover::sweep::{Impact, Ledges};
use crate::query::regions::NOISE;

/// Straight stretches in one move. A move that needs more ends early, where it is free.
const MAX_LEGS: usize = 256;

/// What a body was doing when a solid blocked it.
pub struct Blocked {
    pub response: Response,
    pub wish: DVec2,
    /// How far it would yet have gone. In a slide that is along a surface, and not as it wishes.
    pub rest: DVec2,
}

/// Decides what a solid means to a sliding body.
pub trait Steering {
    /// Of faces that are hit at once, the one with a normal nearest to this is taken. By default, the most head-on.
    fn preferred_normal(&self) -> Option<DVec2> {
        None
    }

    fn ledges(&self) -> Ledges {
        Ledges::Block
    }

    /// Says what kind of solid has blocked the body, or takes the body past it and returns `None`.
    fn meet(&mut self, motion: &mut Motion, impact: &Impact, blocked: &Blocked) -> Option<Surface>;

    /// The way on along a surface that opposes the wish, or `None` if the body is content to stay.
    fn turn(&self, impact: &Impact, surface: Surface, wish: DVec2) -> Option<Turn>;
}

/// What a slide knows between two legs.
struct Slide {
    ending: Ending,
    turn: Turn,
    /// Whether the body was blocked, where it now is, by the very end of a face.
    is_at_a_corner: bool,
    /// Whether that led to a dead end, so that the corner's other face is to be tried.
    tries_other_face: bool,
    /// Whether it has tried to get into a gap from where it now is.
    has_tried_gap: bool,
    /// Whether every block so far has been a plain bounce.
    has_only_bounced: bool,
    /// The energy that its bounces have added by coming early in the move.
    gained: f64,
}

impl Motion<'_, '_> {
    /// Moves the body by `wish`, one leg at a time, responding to each solid that blocks it.
    #[inline]
    pub fn slide(&mut self, wish: DVec2, steering: &mut dyn Steering) -> Ending {
        let mut slide = Slide {
            ending: Ending::new(wish),
            turn: Turn::straight(wish),
            is_at_a_corner: false,
            tries_other_face: false,
            has_tried_gap: false,
            has_only_bounced: true,
            gained: 0.0,
        };
        let start = self.position;
        self.time_left = 1.0;
        for _ in 0..MAX_LEGS {
            let (share, block) = self.next_leg(&mut slide, steering);
            match block {
                Some((impact, response)) => self.answer(&mut slide, steering, &impact, response),
                None if share < 1.0 => slide.go_straight(slide.turn.onwards),
                None => break,
            }
            if slide.ending.is_stuck {
                break;
            }
        }
        if slide.gained != 0.0 {
            self.even_out_bounces(&slide, start, wish);
        }
        slide.ending
    }

    /// Returns the share of the time left that the leg was given, and what blocked it.
    #[inline]
    fn next_leg(&mut self, slide: &mut Slide, steering: &dyn Steering) -> (f64, Option<(Impact, Response)>) {
        let tolerance = self.sweeper.collider.tolerance(self.position);
        let (motion, share) = slide.turn.leg(self.time_left, || tolerance);
        let ledges = if slide.tries_other_face { Ledges::TryOtherFace } else { steering.ledges() };
        let (made, block) = self.travel(motion, share, steering.preferred_normal(), ledges);
        self.time_left *= 1.0 - made * share;
        if made * motion.magnitude() > tolerance {
            slide.ending.normals.clear();
            slide.is_at_a_corner = false;
            slide.tries_other_face = false;
            slide.has_tried_gap = false;
        }
        (share, block)
    }

    /// Chooses the next leg after a block.
    #[inline]
    fn answer(&mut self, slide: &mut Slide, steering: &mut dyn Steering, impact: &Impact, response: Response) {
        let wish = slide.ending.wish;
        let way = slide.turn.way;
        let response = match response {
            Response::Redirect(direction) if direction == Vec2::ZERO || !direction.is_finite() => Response::Bounce,
            _ => response,
        };
        let has_died_down =
            response == Response::Bounce && self.material.rebound(way, impact.normal, slide.ending.along) == 0.0;
        let response = if has_died_down { Response::Slide } else { response };
        slide.has_only_bounced &= response == Response::Bounce;
        let Some(surface) =
            steering.meet(self, impact, &Blocked { response, wish, rest: slide.turn.made_in(self.time_left) })
        else {
            slide.has_only_bounced = false;
            slide.ending.normals.clear();
            return slide.go_straight(wish);
        };
        self.record(impact, surface);
        let normal = impact.normal;
        if impact.depth <= self.resting_gap() {
            self.go_to(self.position + impact.way_to_surface());
        }
        let (is_repeat, is_in_a_gap) = slide.ending.note_block(normal);
        // At the mouth of a gap of the body's own width, the way on is along the side that the wish leads away from.
        let leads_away = wish.dot(normal) >= 0.0;
        let tries_gap = is_in_a_gap && leads_away && !core::mem::replace(&mut slide.has_tried_gap, true);
        slide.is_at_a_corner |= self.sweeper.may_be_lip(impact);
        match response {
            Response::Bounce => self.bounce(slide, normal, is_repeat),
            Response::Redirect(direction) => self.redirect(slide, normal, direction.to_f64().unit()),
            Response::Slide if tries_gap && self.gets_off_thin_wall(impact) => {
                slide.ending.normals.clear();
                slide.turn = Turn::projected(impact, wish);
            }
            Response::Slide if is_repeat && !tries_gap => slide.meet_dead_end(),
            Response::Slide if leads_away && !is_in_a_gap => slide.go_straight(wish),
            Response::Slide => match steering.turn(impact, surface, wish) {
                Some(turn) if turn.way.magnitude() > NOISE * wish.magnitude() => {
                    slide.turn = turn;
                    slide.ending.along = Some(normal);
                    self.brake(slide, self.material.kept_by_friction(-way.dot(normal), turn.way.length()));
                }
                Some(_) => slide.meet_dead_end(),
                None => slide.ending.is_stuck = true,
            },
            _ => self.halt(slide),
        }
    }

    /// Where a wall of the body is thinner than rounding, a point on it is met by both of its sides. This takes the body just off
    /// the point, behind the side of the impact, if it is free there.
    fn gets_off_thin_wall(&mut self, impact: &Impact) -> bool {
        let obstacle = self.sweeper.obstacle(impact);
        let is_edge_on_point = obstacle.mover().neighbours.is_some() && obstacle.solid().convex.is_thin();
        let beside = self.position - impact.normal * self.sweeper.collider.contact_gap(self.position);
        let gets_off =
            is_edge_on_point && self.is_free_at(beside.round()) && !self.is_blocked_by_another(impact, beside);
        if gets_off {
            self.go_to(beside);
        }
        gets_off
    }

    fn is_blocked_by_another(&mut self, impact: &Impact, goal: DVec2) -> bool {
        let position = self.position;
        self.sweeper.without(&[impact.leaf], |sweeper| sweeper.is_blocked(position, goal - position))
    }

    fn halt(&mut self, slide: &mut Slide) {
        self.outcome.stop();
        slide.ending.is_stuck = true;
        slide.ending.was_stopped = true;
    }

    /// Leaves a sliding body this share of its speed.
    fn brake(&mut self, slide: &mut Slide, share: f64) {
        if share == 0.0 {
            self.halt(slide);
        } else if share < 1.0 {
            let Turn { way, run, onwards } = slide.turn;
            slide.turn = Turn { way: way * share, run, onwards: onwards * share };
            slide.ending.wish = slide.ending.wish * share;
            self.outcome.correct(|velocity| velocity * share);
        }
    }

    fn bounce(&mut self, slide: &mut Slide, normal: DVec2, is_repeat: bool) {
        let way = slide.turn.way;
        // Between two walls that it fits exactly, a body would bounce for ever without getting on.
        if is_repeat && slide.ending.normals.newest_first().any(|other| other == -normal) {
            slide.ending.wish = way - normal * way.dot(normal);
            slide.ending.is_stuck = slide.ending.wish == DVec2::ZERO;
            slide.has_only_bounced = false;
            return slide.go_straight(slide.ending.wish);
        }
        let impulse_share = 1.0 + self.material.rebound(way, normal, slide.ending.along);
        let tangent = normal.left();
        let lost = 1.0 - self.material.kept_by_friction(impulse_share * -way.dot(normal), way.dot(tangent).abs());
        self.deflect(slide, |vector| {
            vector - normal * (impulse_share * vector.dot(normal)) - tangent * (lost * vector.dot(tangent))
        });
        slide.gained += self.material.gained_by_bounce(1.0 - self.time_left, way, slide.turn.way);
    }

    /// Takes the body to where it would be had it bounced in the middle of the move; `material` says why. Where it cannot go
    /// there, it gives up the speed that its bounces have gained.
    #[cold]
    fn even_out_bounces(&mut self, slide: &Slide, start: DVec2, before: DVec2) {
        let after = slide.turn.way;
        let mut excess = slide.gained;
        if slide.has_only_bounced && !slide.ending.is_stuck {
            let goal = start + (before + after) * 0.5;
            let reached = self.sweeper.probe(self.position, goal - self.position).0;
            self.glide_to(reached);
            let lost = 0.5 * (before.length_squared() - after.length_squared());
            excess = if reached == goal { 0.0 } else { self.material.energy_of(reached - goal) - lost };
        }
        if excess > 0.0 {
            let share = sqrt(greater(1.0 - 2.0 * excess / after.length_squared(), 0.0));
            self.outcome.correct(|velocity| velocity * share);
        }
    }

    /// `direction` is a unit vector.
    fn redirect(&mut self, slide: &mut Slide, normal: DVec2, direction: DVec2) {
        let direction = direction - normal * (2.0 * lesser(direction.dot(normal), 0.0));
        let heading = slide.turn.way.unit();
        self.deflect(slide, |vector| vector.turned(DVec2::new(heading.dot(direction), heading.cross(direction))));
    }

    /// Changes the rest of the move, and the velocity, by a linear map. After a slide, it is the sliding motion that changes.
    fn deflect(&mut self, slide: &mut Slide, change: impl Fn(DVec2) -> DVec2) {
        if let Some(along) = slide.ending.along {
            self.outcome.stop_along(along);
        }
        self.outcome.correct(&change);
        slide.ending.wish = change(slide.turn.way);
        slide.go_straight(slide.ending.wish);
    }
}

impl Slide {
    #[inline]
    fn go_straight(&mut self, way: DVec2) {
        self.turn = Turn::straight(way);
        self.ending.along = None;
    }

    /// Corner on corner, the other face may offer a way on. Otherwise the body is stuck.
    fn meet_dead_end(&mut self) {
        if self.is_at_a_corner && !self.tries_other_face {
            self.tries_other_face = true;
            self.ending.normals.clear();
            self.go_straight(self.ending.wish);
        } else {
            self.ending.is_stuck = true;
        }
    }
}
