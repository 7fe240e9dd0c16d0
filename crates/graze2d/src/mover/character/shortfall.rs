//! Where another body's move leaves room for this one. The surroundings hold only that other body, at its new place.
//!
//! A body that had gone along with the other would be clear of it, and on the right side. From there it slides back towards
//! where it really is. Whatever it cannot make of that way is its *shortfall*: how far it must be pushed.
//!
//! ```text
//!     ##  o           ## o  ·          ##o
//!     ##  -->     o   ##  <--          ##
//!     before        gone along,     where it ought
//!                   and back           to be
//! ```

use super::{Character, MoveBuffers};
use crate::math::scalar::{greater, lesser, ulp};
use crate::math::{DVec2, Displacement, Vec2};
use crate::mover::motion::{Blocked, Motion, Steering, Surface, Turn};
use crate::mover::settings::Footing;
use crate::mover::stance::Part;
use crate::mover::sweep::{Collider, Impact, Ledges, RESTING_ULPS, TrueBody};
use crate::query::Hit;
use crate::query::form::DRect;
use crate::shape::Role;
use crate::world::BodyId;

/// A rider is lifted by this many gaps, and lowered again. It may be one in its floor, and must start from outside.
const LIFT_GAPS: f64 = 2.0;

/// A body that is within this share of a resting gap of its floor is still on it after rounding.
const SEATED_GAPS: f64 = 0.5;

/// The normal under a rider follows its floor's turn, or stays if it is the rider's own. One that is off by so many turns is another face's.
const OTHER_FACE_TURNS: f64 = 2.0;

/// What a rider is lowered onto is its floor if it faces within 60° of the way back up.
const FLOOR_COS: f64 = 0.5;

/// A pusher has passed through a body that is in its wake, and lacks more than this share of its own width.
const RUN_OVER_SHARE: f64 = 0.5;

/// The move of a body that carries or pushes.
#[derive(Clone, Copy)]
pub struct Pusher {
    pub displacement: Displacement,
    /// Its largest coordinate.
    pub magnitude: f64,
    /// Whether it gets under a platformer that it meets with a gentle slope, as a platform does. A crate pushes it on.
    pub scoops_up: bool,
}

#[derive(Clone, Copy)]
pub struct Shortfall {
    pub motion: DVec2,
    /// On the other body.
    pub hit: (BodyId, Hit),
    /// For a platformer that is lifted from below: the motion by which it rides along from then on.
    pub ride: Option<DVec2>,
    /// Whether it is lifted even if it could walk off on the ground that it is on.
    pub scoops_up: bool,
    pub is_one_way: bool,
    /// Whether it is so short that rounding accounts for it.
    pub is_rounding: bool,
    /// Whether the pusher has passed through the body. If not, one that is free of it has only got round a corner by another way.
    pub is_run_over: bool,
}

impl Shortfall {
    /// One by a motion straight away from a solid.
    pub fn new(motion: DVec2, hit: (BodyId, Hit)) -> Self {
        Self { motion, hit, ride: None, scoops_up: false, is_one_way: false, is_rounding: false, is_run_over: false }
    }

    /// Whether a way keeps pace with it, to within a gap.
    pub fn is_kept_up_with(&self, way: DVec2, gap: f64) -> bool {
        way.dot(self.motion) >= self.motion.length() * (self.motion.length() - gap)
    }

    /// Whether a body that has gone this way, and is free of its pusher, is out of the way. Free of a one-way solid it may be anywhere.
    pub fn is_made_up_by(&self, way: DVec2, gap: f64) -> bool {
        if self.is_one_way { (way - self.motion).magnitude() <= gap } else { self.is_kept_up_with(way, gap) }
    }
}

impl Pusher {
    /// How far rounding may leave it and a body with these bounds apart, or in each other.
    pub fn gap(&self, bounds: DRect) -> f64 {
        RESTING_ULPS * ulp(greater(self.magnitude, bounds.magnitude()))
    }

    /// The same, for its having turned while the body has not.
    pub fn slack(&self, bounds: DRect) -> f64 {
        self.displacement.radians().abs() * bounds.size().length()
    }

    fn true_body(&self, origin: DVec2) -> TrueBody {
        TrueBody {
            position: origin + self.displacement.travel_at(origin),
            turn: self.displacement.turn(DVec2::new(1.0, 0.0)),
        }
    }
}

impl Character<'_> {
    /// That of a body which was at `origin` as the pusher set out. `None` if nothing is in its way back.
    pub fn shortfall(&self, pusher: &Pusher, origin: Vec2, buffers: &mut MoveBuffers) -> Option<Shortfall> {
        let origin = origin.to_f64();
        let work = |motion: &mut Motion| {
            let position = motion.position();
            let bounds = placed_bounds(&motion.sweeper.collider, origin);
            let gone_along = origin + pusher.displacement.travel_at(motion.sweeper.collider.extent.center() + origin);
            motion.sweeper.load(DRect::at(position));
            let start = motion.sweeper.untangle(
                gone_along,
                pusher.true_body(origin),
                pusher.gap(bounds) + pusher.slack(bounds),
            );
            motion.teleport(start);
            let mut steering = SlidingBack { first: None };
            motion.slide(position - start, &mut steering);
            let first = steering.first?;
            let on_a_sliver = self
                .settings
                .footing
                .filter(|_| !pusher.scoops_up)
                .and_then(|footing| shortfall_at_a_sliver(motion, &footing, &first, start - position));
            let lacking = on_a_sliver.unwrap_or(motion.position() - position);
            let floor =
                self.settings.footing.filter(|footing| footing.is_gentle(first.normal) && on_a_sliver.is_none());
            let is_lifted = floor.is_some_and(|footing| (start - position).dot(footing.up) > pusher.gap(bounds));
            let is_one_way = motion.sweeper.obstacle(&first).role != Role::Solid;
            // A one-way solid lets a body through that is a whole resting gap in it.
            let rounding = if is_one_way { SEATED_GAPS * motion.resting_gap() } else { pusher.gap(bounds) };
            let is_far_behind = lacking.length() > RUN_OVER_SHARE * lesser(bounds.size().x, bounds.size().y);
            Some(Shortfall {
                is_run_over: is_far_behind && motion.sweeper.is_blocked(position, gone_along - origin),
                motion: lacking,
                is_rounding: lacking.magnitude() <= rounding,
                hit: motion.outcome().hit?,
                ride: is_lifted.then(|| first.at - position),
                scoops_up: floor.is_some_and(|footing| pusher.scoops_up || footing.is_a_jump(gone_along - origin)),
                is_one_way,
            })
        };
        self.with_motion(buffers, work).ok()?
    }

    /// That of a body which overlaps a part of the pusher, given what the way back `found`. If it was crushed there before, the
    /// nearest face tells nothing of its side, and it goes on the way that it was pressed.
    pub fn shortfall_within(
        &self,
        part: Part,
        pusher: &Pusher,
        found: Option<Shortfall>,
        buffers: &mut MoveBuffers,
    ) -> Option<Shortfall> {
        let pressed_by = self.side().map(|side| side.pressed_by).filter(|&way| way != DVec2::ZERO);
        if pressed_by.is_none() && found.is_some() {
            return found;
        }
        let work = |motion: &mut Motion| {
            let hit = (part.body, motion.contact_hit(part, motion.outcome().position, 0.0));
            let travel = pusher.displacement.travel_at(motion.sweeper.collider.extent.center() + motion.position());
            let onwards = |way: DVec2| way.unit() * greater(travel.dot(way.unit()), 0.0);
            Shortfall::new(pressed_by.map_or(DVec2::ZERO, onwards), hit)
        };
        self.with_motion(buffers, work).ok()
    }

    /// Where a rider belongs that stood at `origin`, on a floor with this normal, before its carrier moved. Also whether it is
    /// free of the carrier there.
    pub fn seat(
        &self,
        carrier: &Pusher,
        origin: Vec2,
        normal: DVec2,
        buffers: &mut MoveBuffers,
    ) -> Option<(Vec2, bool)> {
        let up = self.settings.footing?.up;
        let work = |motion: &mut Motion| {
            let displacement = &carrier.displacement;
            let bounds = placed_bounds(&motion.sweeper.collider, origin.to_f64());
            let lift = LIFT_GAPS * carrier.gap(bounds) + carrier.slack(bounds);
            let (mut seat, floor) = if displacement.turns() {
                seat_on_turning_floor(motion, displacement, origin, [normal, up], lift)
            } else {
                onto_floor(motion, origin.to_f64() + travel_in_ulps(displacement, origin), up * lift)
            };
            let clear = motion.sweeper.untangle(seat, carrier.true_body(origin.to_f64()), lift);
            // For a rider that has been set down, less is left to rounding, which keeps to the floor better.
            if floor.is_none() || (clear - seat).magnitude() > motion.resting_gap() {
                seat = clear;
            }
            motion.teleport(seat);
            motion.settle_nearby().map_or((seat.round(), false), |seat| (seat, true))
        };
        self.with_motion(buffers, work).ok()
    }
}

/// On a slope of 45° the crates of a row meet corner to corner, and rounding may put one a sliver above the next. It is pushed
/// sideways all the same, by the pusher's `travel` and that sliver, or the row would pile up.
fn shortfall_at_a_sliver(motion: &Motion, footing: &Footing, impact: &Impact, travel: DVec2) -> Option<DVec2> {
    let sideways = footing.walking_part(travel);
    let is_level = footing.is_gentle(impact.normal) || footing.is_gentle(-impact.normal);
    let sliver = impact.room_along(sideways);
    let is_a_sliver =
        !impact.is_on_arc() && sliver <= motion.sweeper.sliver_width(impact) && impact.room_along(-sideways) > sliver;
    let rest = impact.at - (motion.sweeper.surroundings.body().position().to_f64());
    (sideways != DVec2::ZERO && is_level && is_a_sliver).then(|| footing.sideways(rest) + sideways.unit() * sliver)
}

/// They hold the position too, whose rounding moves the body.
fn placed_bounds(collider: &Collider, position: DVec2) -> DRect {
    collider.extent.shifted(position).union(DRect::at(position))
}

/// Lifts the body clear of what rounding and turning may have left, and lowers it again. Also returns the floor's normal,
/// unless a ceiling or a wall was in the way.
fn onto_floor(motion: &mut Motion, start: DVec2, lift: DVec2) -> (DVec2, Option<DVec2>) {
    motion.sweeper.load(DRect::at(start).swept(lift).swept(-lift));
    let (lifted, ceiling) = motion.sweeper.probe(start, lift);
    let gap = motion.sweeper.collider.contact_gap(start);
    let Some(floor) = motion.sweeper.probe(lifted, start - lift - lifted).1.filter(|floor| floor.depth <= gap) else {
        return (start, None);
    };
    motion.response_to(&floor, 1.0);
    // On a slant both coordinates would be rounded anew, and the errors would add up to a creep.
    let is_slanted = lift.x != 0.0 && lift.y != 0.0;
    let is_seated = (floor.at - start).magnitude() <= SEATED_GAPS * motion.sweeper.collider.resting_gap(start);
    let is_set_down = ceiling.is_none() && floor.normal.dot(lift) > FLOOR_COS * lift.length();
    (if is_slanted && is_seated { start } else { floor.at }, is_set_down.then_some(floor.normal))
}

/// Where a rider's corner is on a seam, the normal may be that of its own underside. The floor's is then found at the seat.
fn seat_on_turning_floor(
    motion: &mut Motion,
    floor: &Displacement,
    origin: Vec2,
    [normal, up]: [DVec2; 2],
    lift: f64,
) -> (DVec2, Option<DVec2>) {
    let seat_for = |motion: &mut Motion, normal: DVec2| {
        let travel = travel_on_turning_floor(&motion.sweeper.collider, floor, origin, normal, up);
        onto_floor(motion, origin.to_f64() + travel, floor.turn(normal).unit() * lift)
    };
    let (seat, found) = seat_for(motion, normal);
    let is_another = |found: &DVec2| (*found - floor.turn(normal)).length() > OTHER_FACE_TURNS * floor.radians().abs();
    let back = Displacement { from: floor.to, to: floor.from };
    found.filter(is_another).map_or((seat, found), |found| seat_for(motion, back.turn(found)))
}

/// One point of a rider keeps its place on the floor: the centre of a round underside, or the middle of a flat one. The rider stays
/// in touch with the floor. So where it ends depends only on the floor's pose, and a seesaw that swings back brings it back.
///
/// ```text
///     +---+           +---+
///     |   |           |   | _.-'     The box now stands on a corner, which lifts its middle.
///   --+-*-+--         +-*-+'
///                 _.-'
/// ```
fn travel_on_turning_floor(
    collider: &Collider,
    floor: &Displacement,
    position: Vec2,
    normal: DVec2,
    up: DVec2,
) -> DVec2 {
    let center = collider.extent.center();
    let feet = center - up * (collider.reach(-up) - collider.radius_towards(-up) + center.dot(up));
    let height_of_feet = |normal: DVec2| collider.reach(-normal) + feet.dot(normal);
    let [before, after] = [normal, floor.turn(normal)].map(DVec2::unit);
    floor.travel_at(position.to_f64() + feet) + after * (height_of_feet(after) - height_of_feet(before))
}

/// A carrier's travel, in the ulps of a rider's position. Rounding both ends, in place of their difference, makes the
/// errors of successive frames cancel, so the rider does not drift.
fn travel_in_ulps(carrier: &Displacement, rider: Vec2) -> DVec2 {
    let axis = |from: f32, to: f32, rider: f32| {
        let [from, to, rider] = [from, to, rider].map(f64::from);
        let grid = ulp(greater(rider.abs(), (rider + to - from).abs()));
        (libm::rint(to / grid) - libm::rint(from / grid)) * grid
    };
    let [from, to] = [carrier.from, carrier.to].map(|pose| pose.position());
    DVec2::new(axis(from.x, to.x, rider.x), axis(from.y, to.y, rider.y))
}

/// The steering of the way back.
struct SlidingBack {
    first: Option<Impact>,
}

impl Steering for SlidingBack {
    fn ledges(&self) -> Ledges {
        Ledges::StepRound
    }

    fn meet(&mut self, _: &mut Motion, impact: &Impact, _: &Blocked) -> Option<Surface> {
        self.first.get_or_insert(*impact);
        Some(Surface::Wall)
    }

    fn turn(&self, impact: &Impact, _: Surface, wish: DVec2) -> Option<Turn> {
        let turn = Turn::projected(impact, wish);
        // The other body lets go of this one at the end of its face.
        Some(if impact.is_on_arc() { turn } else { Turn { run: impact.room_along(turn.way), onwards: wish, ..turn } })
    }
}
