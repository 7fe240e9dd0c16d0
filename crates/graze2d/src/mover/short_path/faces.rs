//! Where a path is stopped. Most paths meet nothing, or the middle of a face. This tells which in a few steps, from the obstacles'
//! bounds alone, and leaves all else to `corners`.
//!
//! ```text
//!         |  corner  |?|    face    |?|  corner  |
//!         +----------===============----------+      the side of the bounds by which the path gets in
//! ```
//!
//! An obstacle lies within its bounds, so at a corner it is met no earlier than they are. There it also loses every tie with
//! the middle of a face. So the next tile of a floor needs no second look.

use super::nearby::{Nearby, Solid};
use crate::math::scalar::lesser;
use crate::math::{DVec2, Duo, Few};
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::{MAX_TIES, STRIDE};
use crate::shape::Role;
use fearless_simd::prelude::*;

/// A path that meets a face at a smaller sine than this meets the round corner beside it at a distance that is mostly noise.
pub const GLANCING: f64 = 1.0 / 1024.0;

/// What is left of an [`Impact`](crate::mover::sweep::Impact) where there are no lips.
#[derive(Clone, Copy)]
pub struct Stop {
    /// The solid's index in `Nearby::solids`.
    pub index: usize,
    pub distance: f64,
    pub at: DVec2,
    pub normal: DVec2,
    /// On a round corner: how deep in it the path began.
    pub arc: Option<f64>,
}

/// What a path is for, which says how its ties are broken.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// A leg prefers the normal that is nearest to `up`, or without that the most head-on. If still tied, the lowest leaf wins.
    Leg { up: Option<DVec2> },
    /// A search for the floor takes the one that is `kept`, and then the one that most of the body is on.
    Floor { kept: Option<BodyLeaf> },
}

/// Where a path gets into the bounds of an obstacle, by the middle of a face.
#[derive(Clone, Copy)]
struct Crossing {
    index: usize,
    /// The axis of the face's normal.
    axis: usize,
    distance: f64,
    /// How far it is from there to the nearer end of the face.
    room: f64,
}

impl Nearby<'_> {
    /// The solid that stops a path, if any. The outer `None` means that the short path gives up.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn first_stop(&self, start: DVec2, motion: DVec2, purpose: Purpose) -> Option<Option<Stop>> {
        let swept = self.swept_box(start, motion);
        let first = self.solids.iter().position(|solid| is_in(solid, swept));
        let Some(first) = first.filter(|_| motion != DVec2::ZERO) else { return Some(None) };
        let path = MirroredPath::new(start, motion);
        let stop = match self.first_face(&path, swept, first, purpose) {
            Some(face) => face.map(|face| path.stop_at(&face, &self.solids[face.index])),
            None => self.first_stop_in_doubt(start, motion, purpose)?,
        };
        stop.is_none_or(|stop| self.is_within_a_stride(stop.distance)).then_some(stop)
    }

    /// Whether a stop is near enough for its ties to be broken as in the full stages. Those fetch a longer way in stretches, and
    /// find no tie across the end of one.
    #[inline(always)]
    pub fn is_within_a_stride(&self, distance: f64) -> bool {
        distance == 0.0 || distance <= 0.5 * STRIDE * self.collider.size()
    }

    /// The low and the high corner of a box that holds a path. Along an axis the body keeps the cross-section that it has when
    /// placed, so the box is narrower by what rounding takes off that, and may be inside out.
    #[inline(always)]
    fn swept_box(&self, start: DVec2, motion: DVec2) -> [Duo; 2] {
        let [from, by] = [start, motion].each(DVec2::to_duo);
        let [low, high] = [from + by.min(0.0), from + by.max(0.0)];
        let is_across = by.simd_eq(0.0);
        if !is_across.any_true() {
            return [low, high];
        }
        let [own_low, own_high] = self.body.sides();
        let [placed_low, placed_high] = self.body.at(start.narrow()).sides();
        let [lost_low, lost_high] = [placed_low - (own_low + from), (own_high + from) - placed_high];
        [is_across.select(low + lost_low.max(0.0), low), is_across.select(high - lost_high.max(0.0), high)]
    }

    /// The face that a path meets first, if any, among the solids from an index on. `None` if that is in doubt.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn first_face(
        &self,
        path: &MirroredPath,
        swept: [Duo; 2],
        from: usize,
        purpose: Purpose,
    ) -> Option<Option<Crossing>> {
        let window = self.tie_window(purpose);
        let mut first = Crossing { index: usize::MAX, axis: 0, distance: f64::INFINITY, room: 0.0 };
        let [mut first_doubt, mut first_corner] = [f64::INFINITY; 2];
        let mut count = 0;
        for index in from..self.solids.len() {
            let solid = &self.solids[index];
            if !is_in(solid, swept) {
                continue;
            }
            count += 1;
            let (crossing, is_square) = path.crossing(self, solid, index);
            let distance = crossing.distance;
            if !is_square {
                if crossing.room + solid.radius < -self.margins.noise {
                    // It passes by.
                } else if crossing.room <= 0.0 && solid.role == Role::Solid && !purpose.keeps(solid) {
                    first_corner = lesser(first_corner, distance);
                } else {
                    first_doubt = lesser(first_doubt, distance);
                }
            } else if distance < first.distance - window {
                first = crossing;
            } else if distance == first.distance && (distance == 0.0 || crossing.axis == first.axis) {
                if self.goes_before(path, &crossing, &first, purpose) {
                    first = crossing;
                }
            } else if distance <= first.distance + window {
                first_doubt = lesser(first_doubt, distance);
            }
        }
        if first.index == usize::MAX {
            return (lesser(first_doubt, first_corner) == f64::INFINITY).then_some(None);
        }
        let is_sure = first_doubt > first.distance + window && first_corner >= first.distance && count <= MAX_TIES;
        (is_sure && self.solids[first.index].role == Role::Solid).then_some(Some(first)).or_else(|| {
            (is_sure && self.surely_holds(path.stop_at(&first, &self.solids[first.index]))).then_some(Some(first))
        })
    }

    /// Impacts that are further apart than this are never tied.
    #[inline(always)]
    pub fn tie_window(&self, purpose: Purpose) -> f64 {
        match purpose {
            Purpose::Leg { .. } => self.margins.noise,
            Purpose::Floor { .. } => self.margins.wide,
        }
    }

    /// Whether `own` wins the tie with `other`, for two faces at the very same distance.
    #[inline(always)]
    fn goes_before(&self, path: &MirroredPath, own: &Crossing, other: &Crossing, purpose: Purpose) -> bool {
        let [own_solid, other_solid] = [own, other].each(|crossing| &self.solids[crossing.index]);
        let lead = match purpose {
            Purpose::Leg { .. } if own.axis == other.axis => 0.0,
            Purpose::Leg { up } => {
                let likings = up.map_or(path.direction, |up| -(up.to_duo() * path.signs));
                likings[own.axis % 2] - likings[other.axis % 2]
            }
            Purpose::Floor { .. } if purpose.keeps(own_solid) => 1.0,
            Purpose::Floor { .. } if purpose.keeps(other_solid) => -1.0,
            Purpose::Floor { .. } => own.room - other.room,
        };
        if lead == 0.0 { own_solid.leaf < other_solid.leaf } else { lead > 0.0 }
    }
}

impl Purpose {
    #[inline(always)]
    fn keeps(self, solid: &Solid) -> bool {
        matches!(self, Self::Floor { kept: Some(kept) } if kept == solid.leaf)
    }
}

/// Whether the bounds of a solid's obstacle overlap a box.
#[inline(always)]
fn is_in(solid: &Solid, [low, high]: [Duo; 2]) -> bool {
    (solid.bounds[0].simd_lt(high) & solid.bounds[1].simd_gt(low)).all_true()
}

/// A path that runs forwards on both axes.
struct MirroredPath {
    start: Duo,
    /// The signs of the real motion. Multiplying by them converts between real and mirrored vectors.
    signs: Duo,
    motion: Duo,
    direction: Duo,
}

impl MirroredPath {
    #[inline(always)]
    fn new(start: DVec2, motion: DVec2) -> Self {
        let signs = DVec2::new(1.0, 1.0).to_duo().copysign(motion.to_duo());
        let forwards = motion.to_duo().abs();
        Self { start: start.to_duo(), signs, motion: forwards, direction: forwards / motion.length() }
    }

    /// Where the path gets into a solid's bounds, which must meet those of the path. Also returns whether it surely goes into the
    /// middle of a face there, from outside. Each lane works that out for the face across its own axis.
    #[inline(always)]
    fn crossing(&self, nearby: &Nearby, solid: &Solid, index: usize) -> (Crossing, bool) {
        let margins = &nearby.margins;
        let [a, b] = solid.bounds.each(|side| (side - self.start) * self.signs);
        let [near, far] = [a.min(b), a.max(b)];
        // A path gets in by the side that it reaches last. One that starts within rests on the nearest.
        let lateness = near.max(near / self.direction);
        let is_last = lateness.simd_gt(lateness.reverse());
        let distance = lateness.max(lateness.reverse()).max(0.0);
        let reached = self.direction * distance;
        let room = ((reached - near).min(far - reached) - solid.radius).reverse();
        // `room * direction` is a lower bound on the path's distance from the ends of the face.
        let is_square = (room * self.direction).simd_gt(margins.wide)
            & self.direction.simd_gt(GLANCING)
            & near.simd_ge(-margins.narrow)
            & (self.motion - near.max(0.0)).simd_gt(margins.noise);
        let axis = usize::from(lateness[1] > lateness[0]);
        let room = if axis == 0 { room[0] } else { room[1] };
        (Crossing { index, axis, distance: distance[0], room }, (is_square & is_last).any_true())
    }

    #[inline(always)]
    fn stop_at(&self, &Crossing { index, axis, distance, .. }: &Crossing, solid: &Solid) -> Stop {
        let is_across = DVec2::AXES[2 - 2 * (axis % 2)].to_duo().simd_gt(0.0);
        let level = self.signs.simd_gt(0.0).select(solid.bounds[0], solid.bounds[1]);
        let reached = is_across.select(level, self.start + self.direction * self.signs * distance);
        let at = if distance > 0.0 { reached } else { self.start };
        let normal = is_across.select(-self.signs, DVec2::ZERO.to_duo());
        Stop { index, distance, at: at.into(), normal: normal.into(), arc: None }
    }
}
