//! The second layer: spending a motion among solids. It knows nothing of gravity, and leaves to a [`Steering`] which way
//! to go along a surface.
//!
//! | File | Job |
//! | --- | --- |
//! | `mod` | Travelling in a straight line, and the report of the move |
//! | `asking` | Asking the caller about what is met |
//! | `slide` | The legs of a move: stopping, sliding and bouncing |
//! | `turn`, `ending` | The ways along a surface, and how a slide ends |
//! | `corner` | Slipping past a corner |
//! | `settle`, `neighbours` | Rounding the end to an f32 position at which the exact test finds the body free |
//! | `pinch` | Overlapping by rounding alone |
//! | `push_out` | Getting out of solids without crossing a wall |
//! | `free_space`, `merge` | The search for the nearest free position |
//! | `recent` | A list of the last few of something |

mod asking;
mod corner;
mod ending;
mod free_space;
mod merge;
mod neighbours;
mod pinch;
mod push_out;
mod recent;
mod settle;
mod slide;
mod turn;

pub use ending::Ending;
pub use neighbours::{denoised, find_neighbour};
pub use push_out::{Side, Start};
pub use settle::WEDGE_GAPS;
pub use slide::{Blocked, Steering};
pub use turn::Turn;

use super::material::Material;
use super::outcome::Surface;
use super::sweep::{Impact, Ledges, Sweeper};
use super::{Move, Response};
use crate::math::DVec2;
use crate::math::scalar::{greater, lesser};
use crate::mover::stance::BodyLeaf;
use crate::query::Hit;
use crate::shape::Role;
use crate::world::BodyId;
use alloc::vec::Vec;
use recent::Recent;

/// The caller's closure.
pub type Respond<'a> = Option<&'a mut dyn FnMut(BodyId, Hit) -> Response>;

/// A move in progress.
pub struct Motion<'a, 'r> {
    pub sweeper: Sweeper<'a>,
    /// The body's position, unrounded.
    position: DVec2,
    time_left: f64,
    outcome: &'a mut Move,
    material: Material,
    default_response: Response,
    respond: Respond<'r>,
    /// Earlier positions, all free.
    trail: Recent<DVec2, 8>,
    /// Whether the body starts in a gap that rounding has made too narrow, and so may end in it.
    is_pinched: bool,
    buffers: &'a mut MotionBuffers,
}

#[derive(Default)]
pub struct MotionBuffers {
    /// The leaves that the body starts in.
    overlapped: Vec<(BodyLeaf, Role)>,
    blocks: Vec<asking::BlockRecord>,
    search: free_space::FreeSpace,
}

impl<'a, 'r> Motion<'a, 'r> {
    pub fn new(
        sweeper: Sweeper<'a>,
        response: Response,
        respond: Respond<'r>,
        material: Material,
        (buffers, outcome): (&'a mut MotionBuffers, &'a mut Move),
    ) -> Self {
        let position = sweeper.surroundings.body().position();
        buffers.search.renew_budget();
        buffers.blocks.clear();
        *outcome = Move::at(position);
        Self {
            sweeper,
            position: position.to_f64(),
            time_left: 1.0,
            outcome,
            material,
            default_response: response,
            respond,
            trail: Recent::new(),
            is_pinched: false,
            buffers,
        }
    }

    #[inline]
    pub fn position(&self) -> DVec2 {
        self.position
    }

    /// The report so far. Its position is the last at which the body has settled.
    #[inline]
    pub fn outcome(&self) -> &Move {
        self.outcome
    }

    /// The share of the move that is still to make.
    #[inline]
    pub fn time_left(&self) -> f64 {
        self.time_left
    }

    /// Uses up a share of the move, or all that is left.
    pub fn spend(&mut self, time: f64) {
        self.time_left = greater(self.time_left - time, 0.0);
    }

    #[inline]
    pub fn outcome_mut(&mut self) -> &mut Move {
        self.outcome
    }

    /// How near a surface is near enough to rest on.
    #[inline]
    pub fn resting_gap(&self) -> f64 {
        self.sweeper.collider.resting_gap(self.position)
    }

    /// Puts the body somewhere else, without a way there.
    pub fn teleport(&mut self, position: DVec2) {
        self.position = position;
        self.trail.clear();
    }

    /// Gives up a move that will be made anew. The caller hears no more of it.
    pub fn abandon(&mut self) {
        self.time_left = 0.0;
        self.respond = None;
    }

    /// Goes to a position that a probe has reached, and reports the sensors on the way.
    #[inline]
    pub fn glide_to(&mut self, position: DVec2) {
        let offset = position - self.position;
        if offset.magnitude() > self.resting_gap() && self.sweeper.may_have_sensors(self.position, offset) {
            let mut cast = self.sweeper.cast(self.position, offset);
            while let Some(impact) = self.sweeper.next_impact(&mut cast) {
                if self.sweeper.obstacle(&impact).role == Role::Sensor {
                    self.report_sensor(impact.leaf, self.hit(&impact, 1.0 - self.time_left));
                }
            }
        }
        self.go_to(position);
    }

    fn go_to(&mut self, position: DVec2) {
        // The ever shorter legs into a wedge must not crowd the rest out of the trail.
        let is_new = |last: DVec2| (self.position - last).magnitude() > self.resting_gap();
        if position != self.position && self.trail.newest_first().next().is_none_or(is_new) {
            self.trail.push(self.position);
        }
        self.position = position;
    }

    /// Goes straight until a solid blocks the way, taking a `share` of the time that is left if none does. Returns how much of
    /// the motion was made.
    fn travel(
        &mut self,
        motion: DVec2,
        share: f64,
        preferred: Option<DVec2>,
        ledges: Ledges,
    ) -> (f64, Option<(Impact, Response)>) {
        let mut cast = self.sweeper.cast(self.position, motion);
        cast.treat_ledges_as(ledges);
        if let Some(preferred) = preferred {
            cast.prefer(preferred);
        }
        while let Some(impact) = self.sweeper.next_impact(&mut cast) {
            let made = lesser(impact.distance / cast.length(), 1.0);
            let time = 1.0 - self.time_left + self.time_left * share * made;
            if self.sweeper.obstacle(&impact).role == Role::Sensor {
                self.report_sensor(impact.leaf, self.hit(&impact, time));
                continue;
            }
            let response = self.response_to(&impact, time);
            if response.blocks() {
                self.go_to(impact.at);
                let block = if self.respond.is_some() {
                    self.ask_about_ties(&cast, impact, response, time)
                } else {
                    (impact, response)
                };
                return (made, Some(block));
            }
        }
        self.go_to(cast.end());
        (1.0, None)
    }

    /// An impact as the caller sees it.
    #[inline]
    pub fn hit(&self, impact: &Impact, time: f64) -> Hit {
        self.sweeper.surroundings.naming(impact.leaf, impact.to_hit(self.sweeper.contact_point(impact).round(), time))
    }

    /// Enters a solid that has just blocked the body in the outcome.
    #[inline]
    pub fn record(&mut self, impact: &Impact, surface: Surface) {
        if self.outcome.would_record(surface) {
            self.outcome.record((impact.leaf.body, self.hit(impact, 1.0 - self.time_left)), surface);
        }
    }
}
