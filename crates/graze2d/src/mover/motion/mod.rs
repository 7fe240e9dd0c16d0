//! The second layer: spending a motion among solids. It knows nothing of gravity, and leaves to a [`Steering`] which way
//! to go along a surface.
//!
//! | File | Job |
//! | --- | --- |
//! | `mod` | Travelling in a straight line, and the report of the move |
//! | `asking` | Asking the caller about what is met |
//! | `slide` | The legs of a move: stopping, sliding and bouncing |
//! | `corner` | Slipping past a corner |
//! | `settle` | Rounding the end to an f32 position at which the exact test finds the body free |
//! | `push_out` | Getting out of solids without crossing a wall |
//! | `free_space`, `merge` | The search for the nearest free position |
//! | `recent` | A list of the last few of something |

mod asking;
mod corner;
mod free_space;
mod merge;
mod push_out;
mod recent;
mod settle;
mod slide;

pub use push_out::{Side, Start};
pub use settle::WEDGE_GAPS;
pub use slide::{Blocked, Ending, Steering, Turn};

use super::material::Material;
use super::sweep::{Impact, Ledges, Sweeper};
use super::{Move, Reply};
use crate::math::DVec2;
use crate::math::scalar::{greater, lesser, round_down};
use crate::mover::stance::BodyLeaf;
use crate::query::Hit;
use crate::shape::Role;
use crate::world::BodyId;
use alloc::vec::Vec;
use recent::Recent;

/// The caller's closure.
pub type Respond<'a> = Option<&'a mut dyn FnMut(BodyId, Hit) -> Reply>;

/// A move in progress.
pub struct Motion<'a, 'r> {
    pub sweeper: Sweeper<'a>,
    /// The body's position, unrounded.
    position: DVec2,
    time_left: f64,
    outcome: Move,
    material: Material,
    default_response: Reply,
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

/// A straight stretch.
struct Leg {
    /// How much of its motion was made.
    share: f64,
    block: Option<(Impact, Reply)>,
}

impl<'a, 'r> Motion<'a, 'r> {
    #[inline]
    pub fn new(
        sweeper: Sweeper<'a>,
        response: Reply,
        respond: Respond<'r>,
        material: Material,
        buffers: &'a mut MotionBuffers,
    ) -> Self {
        let position = sweeper.surroundings.body().position();
        buffers.search.renew_budget();
        buffers.blocks.clear();
        Self {
            sweeper,
            position: position.to_f64(),
            time_left: 1.0,
            outcome: Move::at(position),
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
        &self.outcome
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

    /// Takes the part along a unit vector out of the body's velocity.
    #[inline]
    pub fn stop_along(&mut self, direction: DVec2) {
        self.outcome.stop_along(direction);
    }

    /// Takes all of it.
    pub fn stop(&mut self) {
        self.outcome.stop();
    }

    #[inline]
    pub fn record_floor(&mut self, leaf: BodyLeaf, hit: Hit) {
        self.outcome.on_floor = true;
        self.outcome.floor = Some((leaf.body, hit));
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
        if offset.magnitude() > self.resting_gap() {
            let mut cast = self.sweeper.cast(self.position, offset);
            while let Some(impact) = self.sweeper.next_impact(&mut cast) {
                if self.sweeper.obstacle(&impact).role == Role::Sensor {
                    self.report_sensor(impact.leaf, self.hit(&impact, 1.0 - self.time_left));
                }
            }
        }
        self.go_to(position);
    }

    #[inline]
    fn go_to(&mut self, position: DVec2) {
        // The ever shorter legs into a wedge must not crowd the rest out of the trail.
        let is_new = |last: DVec2| (self.position - last).magnitude() > self.resting_gap();
        if position != self.position && self.trail.newest_first().next().is_none_or(is_new) {
            self.trail.push(self.position);
        }
        self.position = position;
    }

    /// Goes straight until a solid blocks the way, taking a `share` of the time that is left if none does.
    fn travel(&mut self, motion: DVec2, share: f64, preferred: Option<DVec2>, ledges: Ledges) -> Leg {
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
                return Leg { share: made, block: Some(block) };
            }
        }
        self.go_to(cast.end());
        Leg { share: 1.0, block: None }
    }

    /// An impact as the caller sees it.
    #[inline]
    pub fn hit(&self, impact: &Impact, time: f64) -> Hit {
        let point = self.sweeper.contact_point(impact);
        let hit = Hit::new(round_down(time), point.round(), impact.normal.round(), impact.at.magnitude());
        self.sweeper.surroundings.naming(impact.leaf, hit)
    }

    /// Enters a solid that has just blocked the body in the outcome: as its first hit if it is that, and as the `surface`.
    #[inline]
    pub fn record(&mut self, impact: &Impact, surface: Surface) {
        if surface == Surface::Floor && self.outcome.hit.is_some() {
            return;
        }
        let hit = (impact.leaf.body, self.hit(impact, 1.0 - self.time_left));
        self.outcome.hit.get_or_insert(hit);
        let (is_touched, last) = match surface {
            Surface::Wall => (&mut self.outcome.on_wall, &mut self.outcome.wall),
            Surface::Ceiling => (&mut self.outcome.on_ceiling, &mut self.outcome.ceiling),
            Surface::Floor => return,
        };
        *is_touched = true;
        // A body that slides along a face meets it again after each other block.
        if last.is_none_or(|(body, earlier)| (body, earlier.normal) != (hit.0, hit.1.normal)) {
            *last = Some(hit);
        }
    }
}

/// What a steering takes a solid for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    Floor,
    Wall,
    Ceiling,
}
