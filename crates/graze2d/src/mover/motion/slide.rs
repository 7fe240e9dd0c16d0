//! Spending a motion: making its `legs` one after the other, and asking a steering about what blocks them.

use super::Motion;
use super::legs::{Ending, Leg, Momentum, Slide};
use super::turn::Turn;
use crate::math::DVec2;
use crate::math::scalar::{greater, sqrt};
use crate::mover::Reply;
use crate::mover::outcome::Surface;
use crate::mover::sweep::{Impact, Ledges};

/// Straight stretches in one move. A move that needs more ends early, where it is free.
const MOST_LEGS: usize = 256;

/// What a body was about when a solid blocked it.
pub struct Blocked {
    pub response: Reply,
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

impl Motion<'_, '_> {
    #[inline]
    pub fn slide(&mut self, wish: DVec2, steering: &mut impl Steering) -> Ending {
        let mut slide = Slide::new(wish);
        let start = self.position;
        self.time_left = 1.0;
        for _ in 0..MOST_LEGS {
            match self.make_leg(&mut slide, steering) {
                (_, Some((impact, response))) => self.answer(&mut slide, steering, &impact, response),
                (leg, None) if slide.goes_on_after(leg) => {}
                (_, None) => break,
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

    /// Returns the leg, and what blocked it.
    #[inline]
    fn make_leg(&mut self, slide: &mut Slide, steering: &impl Steering) -> (Leg, Option<(Impact, Reply)>) {
        let tolerance = self.sweeper.collider.tolerance(self.position);
        let leg = slide.next_leg(self.time_left, tolerance);
        let ledges = if slide.tries_other_face { Ledges::TryOtherFace } else { steering.ledges() };
        let (made, block) = self.travel(leg, steering.preferred_normal(), ledges);
        self.time_left = slide.advance(leg, made, self.time_left, tolerance);
        (leg, block)
    }

    /// Chooses the next leg after a block.
    #[inline]
    fn answer(&mut self, slide: &mut Slide, steering: &mut impl Steering, impact: &Impact, response: Reply) {
        let wish = slide.ending.wish;
        let response = slide.settle_on(response, impact.normal, &self.material);
        let blocked = Blocked { response, wish, rest: slide.turn.made_in(self.time_left) };
        let Some(surface) = steering.meet(self, impact, &blocked) else {
            slide.has_only_bounced = false;
            slide.ending.along = None;
            return slide.start_afresh(Turn::straight(wish));
        };
        self.record(impact, surface);
        if impact.depth <= self.resting_gap() {
            self.go_to(self.position + impact.way_to_surface());
        }
        let block = slide.note_block(impact.normal);
        slide.is_at_a_corner |= self.sweeper.may_be_lip(impact);
        if response == Reply::Slide && block.tries_gap && self.gets_off_thin_wall(impact) {
            return slide.start_afresh(Turn::projected(impact, wish));
        }
        let body = Momentum { outcome: &mut self.outcome, material: &self.material, time: 1.0 - self.time_left };
        slide.answer(block, response, body, |wish| steering.turn(impact, surface, wish));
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
}
