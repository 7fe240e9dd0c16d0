//! Platforms: a body moves unhindered, and those on it or in its way follow, breadth first.
//!
//! A follower moves against all that cannot be pushed, and is then a platform to the rest.

use super::field::{Field, RESTING_STEPS, covering, filter};
use super::figure::{Figure, has_area, with_placed};
use super::nearby::Nearby;
use super::run::{Purpose, Run};
use super::settings::{DIRECTION_NOISE, Footing};
use super::slide::{Ending, Style};
use super::{Move, Mover, Response};
use crate::Error;
use crate::math::scalar::{greater, step};
use crate::math::{Pose, Vec2, Wide, finite};
use crate::query::form::Extent;
use crate::query::{Collide, Hit};
use crate::shape::View;
use crate::world::{BodyId, BodyRef, Follower, MoveBuffers, Shoved, Space};
use alloc::vec::Vec;

/// How often one body may be moved in one call. After that it is a wall, so a heap of bodies comes to an end.
const MOST_SHOVES: u8 = 16;

pub fn move_platform(
    space: &mut Space,
    buffers: &mut MoveBuffers,
    id: BodyId,
    motion: Vec2,
    riders: &Mover,
    moved: &mut Vec<(BodyId, Move)>,
) -> Result<(), Error> {
    let (origin, motion, footing) = (space.body(id)?.position(), finite(motion, "motion")?, riders.footing()?);
    moved.clear();
    buffers.followers.clear();
    buffers.shoved.clear();
    buffers.shoved.push(Shoved { body: id, origin, moves_left: 0 });
    let mut convoy = Convoy { space, buffers, footing, platform: id };
    convoy.displace(id, origin.saturating_add(motion))?;
    let mut next = 0;
    while let Some(&follower) = convoy.buffers.followers.get(next) {
        next += 1;
        if let Some(outcome) = convoy.shove(&follower) {
            convoy.displace(follower.body, outcome.position)?;
            match moved.binary_search_by_key(&follower.body, |entry| entry.0) {
                Ok(place) => moved[place].1 = Move { sensor: moved[place].1.sensor.or(outcome.sensor), ..outcome },
                Err(place) => moved.insert(place, (follower.body, outcome)),
            }
        }
    }
    Ok(())
}

struct Convoy<'a> {
    space: &'a mut Space,
    buffers: &'a mut MoveBuffers,
    footing: Option<Footing>,
    platform: BodyId,
}

fn find(shoved: &[Shoved], body: BodyId) -> Result<usize, usize> {
    shoved.binary_search_by_key(&body, |entry| entry.body)
}

fn gives_way(body: BodyRef, shoved: &[Shoved]) -> bool {
    let is_loose = !body.is_fixed() && !body.is_sensor() && body.one_way().is_none() && has_area(body.local_shape());
    is_loose && !find(shoved, body.id()).is_ok_and(|place| shoved[place].moves_left == 0)
}

impl Convoy<'_> {
    /// Queues the followers of a body, and puts it at its new position. Bodies are compared as they were before
    /// anything moved, each with its whole motion since, so the order in which they have moved does not matter.
    fn displace(&mut self, id: BodyId, to: Vec2) -> Result<(), Error> {
        let (pusher, MoveBuffers { followers, shoved, .. }) = (self.space.body(id)?, &mut *self.buffers);
        let origin = |body: BodyRef| find(shoved, body.id()).map_or(body.position(), |place| shoved[place].origin);
        let start = |body: BodyRef| Pose::new(origin(body), body.rotation());
        let (travel, first) = ([origin(pusher), to], followers.len());
        let motion = to.wide() - travel[0].wide();
        let follower = |body: BodyRef, platform: View| {
            let (made, open_side) = (body.position().wide() - origin(body).wide(), pusher.one_way());
            let (hit, rides) = with_placed(body.local_shape(), start(body), |shape| {
                let riding = self.footing.and_then(|footing| stands_on(shape, origin(body), platform, &footing));
                let hit = riding.or_else(|| shape.cast_moving(made.round(), &platform, motion.round()))?;
                Some((hit, riding.is_some()))
            })?;
            let normal = hit.normal.wide().unit();
            let push = (motion - made).dot(normal) * (1.0 - f64::from(hit.time));
            let is_solid = |open: Vec2| open.wide().dot(normal) > DIRECTION_NOISE && (rides || !hit.started_inside);
            let clear_at = body.position().wide().dot(normal) + push;
            let follower = Follower { body: body.id(), pusher: id, travel, hit, clear_at, rides };
            let pushes = push > 0.0 && motion.dot(normal) > 0.0;
            ((rides || pushes) && open_side.is_none_or(is_solid)).then_some(follower)
        };
        if to != pusher.position() && !pusher.is_sensor() {
            with_placed(pusher.local_shape(), start(pusher), |platform| {
                let swept = Extent::from(platform.bounds()).swept(motion);
                let reach = covering(swept.grown(2.0 * RESTING_STEPS * step(swept.magnitude())));
                self.space.visit_region(reach, filter(pusher), |body| {
                    if body.mask() & pusher.layers() != 0 && gives_way(body, shoved) {
                        followers.extend(follower(body, platform));
                    }
                });
            });
            followers[first..].sort_unstable_by_key(|follower| follower.body);
        }
        self.space.set_position(id, to)
    }

    /// Where a follower goes, or `None` if it need not or cannot.
    fn shove(&mut self, follower: &Follower) -> Option<Move> {
        let (body, pusher) = (self.space.body(follower.body).ok()?, self.space.body(follower.pusher).ok()?);
        let MoveBuffers { triangles, run, shoved, .. } = &mut *self.buffers;
        let has_come_clear = follower.hit.started_inside
            && !follower.rides
            && !body.posed().with_view(|body| pusher.posed().with_view(|pusher| body.overlaps(&pusher)));
        if has_come_clear || !gives_way(body, shoved) {
            return None;
        }
        let place = find(shoved, body.id()).unwrap_or_else(|place| {
            shoved.insert(place, Shoved { body: body.id(), origin: body.position(), moves_left: MOST_SHOVES });
            place
        });
        let origin = shoved[place].origin;
        let outcome = Figure::with(body, triangles, |figure| {
            let ignores = |other: BodyRef| other.id() != pusher.id() && gives_way(other, shoved);
            let field = Field {
                space: self.space,
                body,
                figure,
                nearby: &Nearby::UNKNOWN,
                drop_through: false,
                ignores: &ignores,
            };
            Run::new(field, self.footing, Response::Slide, run).follow(follower, pusher, self.platform, origin)
        });
        let outcome = outcome.ok()?;
        shoved[place].moves_left = if outcome.crushed { 0 } else { shoved[place].moves_left - 1 };
        Some(outcome)
    }
}

fn stands_on(shape: View, position: Vec2, floor: View, footing: &Footing) -> Option<Hit> {
    let gap = RESTING_STEPS * step(greater(shape.bounds().magnitudes().magnitude(), position.wide().magnitude()));
    let hit = shape.cast((footing.up * -gap).round(), &floor)?;
    let is_sunk =
        hit.started_inside && shape.contact(&floor).is_some_and(|contact| f64::from(contact.depth) > 2.0 * gap);
    (footing.is_floor(hit.normal.wide()) && !is_sunk).then_some(Hit { time: 0.0, ..hit })
}

/// A platform's travel, in the steps of a rider's position. Rounding both ends, in place of their difference,
/// makes the errors of successive frames cancel, so the rider does not drift.
fn carried(travel: [Vec2; 2], rider: Vec2) -> Wide {
    let axis = |from: f32, to: f32, rider: f32| {
        let (from, to, rider) = (f64::from(from), f64::from(to), f64::from(rider));
        let grid = step(greater(rider.abs(), (rider + to - from).abs()));
        (libm::rint(to / grid) - libm::rint(from / grid)) * grid
    };
    Wide::new(axis(travel[0].x, travel[1].x, rider.x), axis(travel[0].y, travel[1].y, rider.y))
}

impl Run<'_, '_> {
    /// The move of a follower, which was at `origin` before anything moved. The pusher and the platform are already
    /// at their new places, so they are solid only at the end.
    fn follow(mut self, follower: &Follower, pusher: BodyRef, platform: BodyId, origin: Vec2) -> Move {
        let Follower { travel, hit, clear_at, .. } = *follower;
        let (motion, normal) = (travel[1].wide() - travel[0].wide(), hit.normal.wide().unit());
        let pass_pushers = |run: &mut Self| [pusher.id(), platform].into_iter().for_each(|body| run.pass(body));
        pass_pushers(&mut self);
        if follower.rides {
            self.slide(carried(travel, origin) - (self.point - origin.wide()), Style::Plain);
        }
        let shortfall = |point: Wide| clear_at - point.dot(normal);
        let gap = self.field.resting_gap(self.point);
        if shortfall(self.point) > if follower.rides { gap } else { 0.0 } {
            self.slide(normal * shortfall(self.point), Style::Pushed);
        }
        let is_overrun = shortfall(self.point) > 2.0 * gap && self.is_swept_by(pusher, motion);
        let outwards = self.footing.filter(|_| follower.rides).map_or(normal, |footing| footing.up);
        let position = if is_overrun { None } else { self.rest_against([pusher.id(), platform], outwards) };
        let position = position.or_else(|| {
            pass_pushers(&mut self);
            self.outcome.crushed = pusher.one_way().is_none();
            self.settle()
        });
        self.outcome.hit = self.outcome.hit.or(Some((pusher.id(), hit)));
        Move { position: position.unwrap_or(self.outcome.position), ..self.outcome }
    }

    /// Whether the pusher has gone into the body, or right through it.
    fn is_swept_by(&mut self, pusher: BodyRef, motion: Wide) -> bool {
        let (body, back) = (self.field.body, (-motion).round());
        let swept = |shape: View| pusher.posed().with_view(|pusher| pusher.cast(back, &shape).is_some());
        with_placed(body.local_shape(), Pose::new(self.point.round(), body.rotation()), swept)
    }

    /// Lifts the body clear of what rounding may have left, makes the pushers solid, and lowers the body again.
    fn rest_against(&mut self, pushers: [BodyId; 2], outwards: Wide) -> Option<Vec2> {
        let gap = self.field.resting_gap(self.point);
        let lifted = self.travel(self.point, outwards * (2.0 * gap), Purpose::Probe).end;
        self.buffers.passed.retain(|body| !pushers.contains(body));
        let lowered = self.travel(lifted, outwards * (-4.0 * gap), Purpose::Probe);
        if lowered.block.is_some() {
            self.go_to(lowered.end);
        }
        self.find_ground(self.point, &Ending::default());
        self.settle_nearby()
    }
}
