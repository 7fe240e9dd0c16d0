//! One move in progress: where it is, what it has met, and its straight stretches.

use super::field::{Field, Meeting, RESTING_STEPS};
use super::settings::Footing;
use super::strike::Path;
use super::{Move, Response};
use crate::math::Wide;
use crate::math::scalar::{greater, lesser};
use crate::query::Hit;
use crate::world::{BodyId, RunBuffers};

/// The caller's closure.
pub type Respond<'a> = Option<&'a mut dyn FnMut(BodyId, Hit) -> Response>;

/// Lips ridden over in one stretch. Each takes the body further out, so more than a few cannot be rounding errors.
const MOST_LIPS: usize = 16;

/// A surface within 8° of a path runs along it. Rounding tilts a face only a few steps long by about that much.
const PARALLEL_COS: f64 = 0.99;

/// The last few of something.
pub struct Recent<T, const N: usize> {
    items: [Option<T>; N],
    next: usize,
}

impl<T: Copy, const N: usize> Recent<T, N> {
    pub fn new() -> Self {
        Self { items: [None; N], next: 0 }
    }

    pub fn push(&mut self, item: T) {
        self.items[self.next % N] = Some(item);
        self.next += 1;
    }

    pub fn clear(&mut self) {
        self.next = 0;
    }

    pub fn newest_first(&self) -> impl Iterator<Item = T> {
        (self.next.saturating_sub(N)..self.next).rev().filter_map(|index| self.items[index % N])
    }
}

pub struct Run<'a, 'r> {
    pub field: Field<'a>,
    pub footing: Option<Footing>,
    pub default_response: Response,
    pub respond: Respond<'r>,
    pub buffers: &'a mut RunBuffers,
    /// The body's position, unrounded.
    pub point: Wide,
    /// Earlier values of `point`, all free.
    pub trail: Recent<Wide, 8>,
    /// The faces that have blocked the body, and what it did about them.
    pub blocks: Recent<(BodyId, Wide, Response), 8>,
    /// The share of the move that is still to make.
    pub time_left: f64,
    /// Whether to take the less likely of the two faces at a corner.
    pub tries_other_face: bool,
    pub outcome: Move,
}

/// A straight stretch.
pub struct Leg {
    pub end: Wide,
    /// How much of its motion was made.
    pub share: f64,
    pub block: Option<(Meeting, Response)>,
}

/// Why a leg is travelled.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The body goes this way, taking this share of the time that is left.
    Move(f64),
    /// To see what is there.
    Probe,
}

impl<'a, 'r> Run<'a, 'r> {
    pub fn new(field: Field<'a>, footing: Option<Footing>, response: Response, buffers: &'a mut RunBuffers) -> Self {
        buffers.passed.clear();
        let position = field.body.position();
        Self {
            field,
            footing,
            default_response: response,
            respond: None,
            buffers,
            point: position.wide(),
            trail: Recent::new(),
            blocks: Recent::new(),
            time_left: 1.0,
            tries_other_face: false,
            outcome: Move::at(position),
        }
    }

    pub fn go_to(&mut self, point: Wide) {
        if point != self.point {
            self.trail.push(core::mem::replace(&mut self.point, point));
        }
    }

    pub fn path(&self, start: Wide, direction: Wide, length: f64) -> Path {
        let preferred = self.footing.map_or(-direction, |footing| footing.up);
        Path { start, direction, length, preferred: if self.tries_other_face { -preferred } else { preferred } }
    }

    /// Goes straight until a solid blocks the way, over lips and through whatever the response lets it.
    pub fn travel(&mut self, from: Wide, motion: Wide, purpose: Purpose) -> Leg {
        let length = motion.length();
        let (direction, mut goal) = (motion / length, from + motion);
        let (mut at, mut made, mut lips) = (from, 0.0, 0);
        let time_taken = if let Purpose::Move(share) = purpose { share * self.time_left } else { 0.0 };
        let time_used = 1.0 - self.time_left;
        let time_at = |distance: f64| time_used + time_taken * lesser(distance / length, 1.0);
        while made < length {
            let path = self.path(at, direction, length - made);
            let (first, sensors) = self.field.first_solid(&path, &self.buffers.passed);
            if sensors && purpose != Purpose::Probe {
                let length = first.map_or(path.length, |first| first.strike.distance);
                self.report_sensors(&Path { length, ..path }, |distance| time_at(made + distance));
            }
            let Some(meeting) = first else { break };
            (at, made) = (meeting.strike.at, made + meeting.strike.distance);
            if lips < MOST_LIPS
                && let Some(shift) = self.way_over_lip(&meeting, direction)
            {
                (at, goal, lips) = (at + shift, goal + shift, lips + 1);
                continue;
            }
            let response = self.response_to(meeting.body, meeting.hit(time_at(made)), meeting.strike.normal);
            if response.blocks() {
                return Leg { end: at, share: made / length, block: Some((meeting, response)) };
            }
        }
        Leg { end: goal, share: 1.0, block: None }
    }

    /// A lip is a solid that sticks out by a few steps from a surface that the body is sliding along. Without such a
    /// surface it is a ledge, however narrow.
    fn way_over_lip(&self, meeting: &Meeting, direction: Wide) -> Option<Wide> {
        let (at, sidestep) = (meeting.strike.at, meeting.strike.sidestep);
        let highest = greater(self.field.resting_gap(at), RESTING_STEPS * meeting.step);
        if sidestep.abs() > highest {
            return None;
        }
        let outwards = direction.left() * sidestep.signum();
        let solid = |from, way, length| self.field.first_solid(&self.path(from, way, length), &self.buffers.passed).0;
        // Looking from a little way back keeps the lip itself out of sight.
        let surface = solid(at - direction * (4.0 * highest), -outwards, 2.0 * highest);
        let is_sliding = surface.is_some_and(|surface| surface.strike.normal.dot(outwards) >= PARALLEL_COS);
        (is_sliding && solid(at, outwards, sidestep.abs()).is_none()).then(|| outwards * sidestep.abs())
    }

    /// Asks the caller, unless the body has just slid along this very face.
    pub fn response_to(&mut self, body: BodyId, hit: Hit, normal: Wide) -> Response {
        if self.blocks.newest_first().any(|block| block == (body, normal, Response::Slide)) {
            return Response::Slide;
        }
        let response = self.respond.as_mut().map_or(self.default_response, |respond| respond(body, hit));
        if response.blocks() {
            self.blocks.push((body, normal, response));
        } else {
            self.pass(body);
        }
        if response == Response::PassThrough {
            self.outcome.hit.get_or_insert((body, hit));
        }
        response
    }

    pub fn pass(&mut self, body: BodyId) {
        if let Err(place) = self.buffers.passed.binary_search(&body) {
            self.buffers.passed.insert(place, body);
        }
    }

    pub fn report_sensors(&mut self, path: &Path, time_at: impl Fn(f64) -> f64) {
        if path.length <= 0.0 {
            return;
        }
        let RunBuffers { passed, met, .. } = &mut *self.buffers;
        met.clear();
        self.field.visit_along(path, passed, |other| {
            if other.is_sensor()
                && let Some(meeting) = self.field.meet(other, path, path.length)
            {
                met.push((meeting.strike.distance, other.id(), meeting.hit(time_at(meeting.strike.distance))));
            }
            path.length
        });
        self.drain_met(|run, sensor, hit| run.report_sensor(sensor, hit));
    }

    pub fn report_sensor(&mut self, sensor: BodyId, hit: Hit) {
        self.pass(sensor);
        let ignored = self.respond.as_mut().is_some_and(|respond| respond(sensor, hit) == Response::Ignore);
        if !ignored && !hit.started_inside {
            self.outcome.sensor.get_or_insert((sensor, hit));
        }
    }

    /// Hands over the waiting meetings by distance, then by id.
    pub fn drain_met(&mut self, mut handle: impl FnMut(&mut Self, BodyId, Hit)) {
        self.buffers.met.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        while let Some((_, body, hit)) = self.buffers.met.pop() {
            handle(self, body, hit);
        }
    }
}
