//! Where a rider belongs once its carrier has moved. The surroundings hold only the carrier, at its new place.

use super::shortfall::{Pusher, SEATED_GAPS, placed_bounds};
use super::{Character, MoveBuffers};
use crate::math::scalar::{greater, ulp};
use crate::math::{DVec2, Displacement, Few, Vec2};
use crate::mover::motion::Motion;
use crate::mover::sweep::Collider;
use crate::shape::DRect;

/// A rider is lifted by this many gaps, and lowered again. It may be one gap deep in its floor, and must start from outside.
const LIFT_GAPS: f64 = 2.0;

/// The normal under a rider turns with its floor, or stays if it comes from the rider's own face. A normal that is off by more than
/// this many times the floor's turn belongs to another face.
const OTHER_FACE_TURNS: f64 = 2.0;

/// What a rider is lowered onto is its floor if it faces within 60° of the way back up.
const FLOOR_COS: f64 = 0.5;

impl Character<'_> {
    /// Where a rider belongs that stood at `origin`, on a floor with this normal, before its carrier moved. Also whether it is
    /// free of the carrier there.
    pub fn seat(
        &self,
        carrier: &Pusher,
        origin: Vec2,
        normal: DVec2,
        buffers: &mut MoveBuffers,
    ) -> Option<(Vec2, bool)> {
        let up = self.settings.rules?.up;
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
            // If the rider was set down on its floor, a correction within a resting gap is left to rounding, which keeps to the
            // floor better.
            if floor.is_none() || (clear - seat).magnitude() > motion.resting_gap() {
                seat = clear;
            }
            motion.teleport(seat);
            motion.settle_nearby().map_or((seat.round(), false), |seat| (seat, true))
        };
        self.with_motion(buffers, work).ok()
    }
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
    // With a slanted lift, a rider that is seated already stays put. Both coordinates would be rounded anew, and it would creep.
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
    let [before, after] = [normal, floor.turn(normal)].each(DVec2::unit);
    floor.travel_at(position.to_f64() + feet) + after * (height_of_feet(after) - height_of_feet(before))
}

/// A carrier's travel, in the ulps of a rider's position. Rounding both ends, in place of their difference, makes the
/// errors of successive frames cancel, so the rider does not drift.
fn travel_in_ulps(carrier: &Displacement, rider: Vec2) -> DVec2 {
    let axis = |from: f32, to: f32, rider: f32| {
        let [from, to, rider] = [from, to, rider].each(f64::from);
        let grid = ulp(greater(rider.abs(), (rider + to - from).abs()));
        (libm::rint(to / grid) - libm::rint(from / grid)) * grid
    };
    let [from, to] = [carrier.from, carrier.to].each(|pose| pose.position());
    DVec2::new(axis(from.x, to.x, rider.x), axis(from.y, to.y, rider.y))
}
