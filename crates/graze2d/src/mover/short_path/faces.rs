//! A filter in front of `paths`: most paths meet nothing, or the middle of a face of a box. It tells which in a few steps, from
//! the obstacles' bounds alone, and leaves all else in doubt.
//!
//! ```text
//!         |  corner  |?|    face    |?|  corner  |
//!         +----------===============----------+      the side of the bounds by which the path gets in
//! ```
//!
//! The obstacle lies within its bounds, so at a corner it is met no earlier than they are. There it also loses every tie with
//! the middle of a face. So the next tile of a floor needs no second look.

use super::vicinity::{NearBox, Vicinity};
use crate::math::scalar::{greater, lesser};
use crate::math::{DVec2, Duo};
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::{Impact, MAX_TIES, face_of_box};
use crate::shape::{DRect, Role};
use fearless_simd::prelude::*;

/// A path that meets a face at a smaller sine than this meets the round corner beside it at a distance that is mostly noise.
const GLANCING: f64 = 1.0 / 1024.0;

/// Where a path gets into the bounds of an obstacle.
#[derive(Clone, Copy)]
pub struct Crossing {
    index: usize,
    /// The one that the side lies across.
    axis: usize,
    distance: f64,
    /// How far the start is before the side. It is negative for a start that is within.
    height: f64,
    /// How far it is from there to the nearer end of the face. It is negative beyond that.
    pub room: f64,
    /// 1 or -1.
    sign_of_normal: f64,
    pub leaf: BodyLeaf,
}

impl Crossing {
    #[inline(always)]
    pub fn normal(&self) -> DVec2 {
        DVec2::ZERO.with(self.axis, self.sign_of_normal)
    }
}

/// How a filter chooses among faces.
pub struct Ties<F> {
    /// Impacts are tied if their distances differ by up to this, beside noise.
    pub slack: f64,
    /// This leaf may win a tie even at its corner.
    pub favourite: Option<BodyLeaf>,
    /// Of faces at the very same distance, the least goes first.
    pub rank: F,
}

impl Vicinity<'_> {
    /// The first impact of a path, unless that is in doubt. Its `sidestep` is not worked out, but is more than any lip.
    #[inline(always)]
    pub fn first_face<K: PartialOrd>(
        &self,
        start: DVec2,
        motion: DVec2,
        ties: Ties<impl Fn(&Crossing) -> K>,
    ) -> Option<Option<Impact>> {
        let swept = self.swept_box(start, motion);
        if self.polygons().any(|polygon| polygon.bounds.overlaps(swept)) {
            return None;
        }
        let path = MirroredPath::new(start, motion);
        let window = ties.slack + self.noise;
        let mut first = None::<Crossing>;
        let [mut first_doubt, mut first_corner] = [f64::INFINITY; 2];
        let mut count = 0;
        for (index, solid) in self.boxes().iter().enumerate() {
            let [low, high] = solid.bounds;
            if !(low.simd_lt(swept.max.to_duo()) & high.simd_gt(swept.min.to_duo())).all_true() {
                continue;
            }
            let Some((crossing, is_squarely_met)) = path.crossing(self, solid, index) else { continue };
            let distance = crossing.distance;
            count += 1;
            if !is_squarely_met {
                let is_corner = crossing.room <= 0.0 && solid.role == Role::Solid && Some(solid.leaf) != ties.favourite;
                let first_of_its_kind = if is_corner { &mut first_corner } else { &mut first_doubt };
                *first_of_its_kind = lesser(*first_of_its_kind, distance);
                continue;
            }
            match first {
                Some(first) if distance > first.distance + window => {}
                Some(other) if distance >= other.distance - window => {
                    if distance != other.distance || (distance > 0.0 && crossing.axis != other.axis) {
                        first_doubt = lesser(first_doubt, distance);
                    } else if (ties.rank)(&crossing) < (ties.rank)(&other) {
                        first = Some(crossing);
                    }
                }
                _ => first = Some(crossing),
            }
        }
        let Some(first) = first else { return (count == 0).then_some(None) };
        let is_sure = first_doubt > first.distance + window && first_corner >= first.distance && count <= MAX_TIES;
        let impact = path.impact(self, &first);
        (is_sure && self.is_within_a_stride(&impact) && self.holds(&impact)?).then_some(Some(impact))
    }

    /// Holds a path. Along an axis the body keeps the cross-section that it has when placed, so the box is narrower by what
    /// rounding takes off that, and may be inside out.
    #[inline(always)]
    fn swept_box(&self, start: DVec2, motion: DVec2) -> DRect {
        let [from, by] = [start, motion].map(DVec2::to_duo);
        let [mut low, mut high] = [from + by.min(0.0), from + by.max(0.0)];
        let is_across = by.simd_eq(0.0);
        if is_across.any_true() {
            let [own_low, own_high] = self.body.sides();
            let [placed_low, placed_high] = self.body.at(start.narrow()).sides();
            low = is_across.select(low + (placed_low - (own_low + from)).max(0.0), low);
            high = is_across.select(high - ((own_high + from) - placed_high).max(0.0), high);
        }
        DRect { min: low.into(), max: high.into() }
    }
}

/// A path that runs forwards on both axes.
struct MirroredPath {
    start: Duo,
    /// Multiplying by these mirrors.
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

    /// For a solid whose bounds meet those of the path. `None` if the path passes them by. Also returns whether it surely goes
    /// into the middle of a face there, from outside.
    #[inline(always)]
    fn crossing(&self, vicinity: &Vicinity, solid: &NearBox, index: usize) -> Option<(Crossing, bool)> {
        let [a, b] = solid.bounds.map(|side| (side - self.start) * self.signs);
        let [near, far] = [a.min(b), a.max(b)];
        // A path gets in by the side that it reaches last. One that starts within rests on the nearest.
        let distances = near / self.direction;
        let lateness = if near.simd_gt(0.0).any_true() { distances } else { near };
        let axis = usize::from(lateness[1] > lateness[0]);
        let split = |lanes: Duo| if axis == 0 { (lanes[0], lanes[1]) } else { (lanes[1], lanes[0]) };
        let ((height, near_end), (_, far_end)) = (split(near), split(far));
        let (steepness, pace) = split(self.direction);
        let distance = greater(split(distances).0, 0.0);
        let along = pace * distance;
        if far_end - along < -vicinity.noise {
            return None;
        }
        let room = lesser(along - near_end, far_end - along) - solid.radius;
        // The first product is less than the path's distance from the ends of the face.
        let is_squarely_met = room * steepness > vicinity.margin
            && steepness > GLANCING
            && height >= -vicinity.least_gap
            && split(self.motion).0 - height > vicinity.noise
            && solid.role != Role::Sensor;
        let sign_of_normal = -split(self.signs).0;
        Some((Crossing { index, axis, distance, height, room, sign_of_normal, leaf: solid.leaf }, is_squarely_met))
    }

    #[inline(always)]
    fn impact(&self, vicinity: &Vicinity, crossing: &Crossing) -> Impact {
        let &Crossing { index, axis, distance, height, sign_of_normal, leaf, .. } = crossing;
        let solid = &vicinity.boxes()[index];
        let bounds = DRect { min: solid.bounds[0].into(), max: solid.bounds[1].into() };
        let level = if sign_of_normal < 0.0 { bounds.min } else { bounds.max }.on(axis);
        let reached = DVec2::from(self.start + self.direction * self.signs * distance);
        let at = if distance > 0.0 { reached.with(axis, level) } else { self.start.into() };
        let feature = face_of_box(bounds, solid.radius, at, (axis, sign_of_normal));
        let depth = greater(-height, 0.0);
        Impact {
            distance,
            at,
            normal: crossing.normal(),
            depth,
            feature,
            sidestep: f64::INFINITY,
            leaf,
            obstacle: index as u32,
        }
    }
}
