//! Rays and casts: the path from the origin along the motion, against the grown Minkowski difference.
//!
//! Exact signs decide hit or miss. Then the feature that the path enters by gives the time in closed form.

use super::{Feature, Side, sides, touch_points};
use crate::exact::{Delta, Reach, VALUE_ERROR, Vector, cross, dot, lane_side, line_gap, point_gap};
use crate::math::scalar::{greater, lesser, sqrt};
use crate::math::{DVec2, middle};
use crate::query::{Hit, Relation};
use crate::shape::Convex;
use core::cmp::Ordering;

/// What counts as a hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// For rays.
    Touch,
    /// For casts.
    Overlap,
}

impl Goal {
    #[inline]
    pub fn is_met(self, relation: Relation) -> bool {
        relation == Relation::Overlapping || (self == Self::Touch && relation == Relation::Touching)
    }

    /// How far the second shape has moved by this time. A cast's `motion` starts at that shape's own motion.
    #[inline]
    pub fn carried(self, motion: Delta, time: f64) -> DVec2 {
        if self == Self::Overlap { motion.from.to_f64() * time } else { DVec2::ZERO }
    }
}

/// A hit, before rounding.
#[derive(Clone, Copy, Debug)]
pub struct TimeOfImpact {
    pub time: f64,
    /// The latest f32 time that is not after the true one.
    pub free_time: f32,
    pub normal: DVec2,
    pub point: DVec2,
    /// The largest number that the point was computed from.
    pub scale: f64,
}

impl TimeOfImpact {
    /// The impact of one shape on another by `motion`, from that of the other on the one by its reverse.
    pub fn swapped(self, motion: Delta) -> Self {
        let travel = motion.to_f64() * self.time;
        Self { normal: -self.normal, point: self.point + travel, scale: self.scale + travel.magnitude(), ..self }
    }

    #[inline]
    pub fn hit(self, motion: Delta, goal: Goal) -> Hit {
        let point = self.point + goal.carried(motion, self.time);
        Hit::new(self.free_time, point.round(), self.normal.round(), self.scale)
    }
}

/// The first hit of `a` on `b`, for a motion that is not zero and shapes that do not meet the goal at the start.
pub fn sweep(a: Convex, motion: Delta, b: Convex, goal: Goal) -> Option<TimeOfImpact> {
    let reach = Reach(a.radius, b.radius);
    let hits = if reach.is_zero() && goal == Goal::Overlap {
        enters_sharp(a, motion, b)
    } else {
        sides(a.core, b.core).any(|side| comes_within_reach(side, motion, reach, goal))
    };
    hits.then(|| entry(a, motion, b)).flatten().map(|feature| impact(a, motion, b, feature))
}

/// Whether the path gets strictly inside a difference without a radius, or properly crosses a flat one.
fn enters_sharp(a: Convex, motion: Delta, b: Convex) -> bool {
    let mut on_left = false;
    let mut on_right = false;
    let mut count = 0;
    let mut start = None;
    for side in sides(a.core, b.core) {
        let lateral = cross(motion, side.start).sign();
        on_left |= lateral.is_gt();
        on_right |= lateral.is_lt();
        count += 1;
        if lateral.is_gt() && cross(motion, side.end).sign().is_le() {
            let ends_inside = cross(side.start.after(motion, 1.0), side.along).sign().is_gt();
            start = ends_inside.then(|| cross(side.start, side.along).sign());
        }
    }
    on_left && on_right && start.is_some_and(|start| start.is_lt() || (start.is_eq() && count > 2))
}

/// Whether the path comes near enough to a side that it faces. Two segments are nearest where they cross or at an
/// end of one, and the start of the path is known to be clear.
fn comes_within_reach(side: Side, motion: Delta, reach: Reach, goal: Goal) -> bool {
    if cross(side.along, motion).sign().is_lt() {
        return false;
    }
    let near = |gap: Ordering| goal.is_met(Relation::from_gap(gap));
    let passes = |corner: Delta| {
        dot(motion, corner).sign().is_gt()
            && dot(motion, corner.after(motion, 1.0)).sign().is_lt()
            && near(line_gap(motion, corner, reach).sign())
    };
    let (start, end) = (side.start.after(motion, 1.0), side.end.after(motion, 1.0));
    let crosses = || {
        cross(motion, side.start).sign().is_gt()
            && cross(motion, side.end).sign().is_lt()
            && cross(side.start, side.along).sign().is_lt()
            && cross(start, side.along).sign().is_gt()
    };
    let final_gap = || {
        if dot(side.along, start).sign().is_ge() {
            point_gap(start, reach).sign()
        } else if dot(side.along, end).sign().is_le() {
            point_gap(end, reach).sign()
        } else {
            line_gap(side.along, start, reach).sign()
        }
    };
    crosses() || passes(side.start) || passes(side.end) || near(final_gap())
}

/// The feature by which a path that hits gets in. The sides that face the motion span lanes across it, from left to
/// right, and a path that is in no lane meets the round corner between those on either hand.
fn entry(a: Convex, motion: Delta, b: Convex) -> Option<Feature> {
    let reach = Reach(a.radius, b.radius);
    let mut facing = sides(a.core, b.core).filter(|side| cross(side.along, motion).sign().is_gt());
    let Some(first) = facing.next() else {
        // A point, or a segment met end on.
        let nearer = |a: Side, b: Side| if dot(motion, a.along).sign().is_ge() { a } else { b };
        return sides(a.core, b.core).reduce(nearer).map(Feature::Corner);
    };
    let mut face = None;
    let mut on_left = None;
    let mut on_right = None;
    let follows = |side: Side, other: Side| cross(other.along, side.along).sign().is_gt();
    let closing = |side: Side| side.normal().dot(motion.to_f64());
    for side in [first].into_iter().chain(facing) {
        if lane_side(motion, side.start, side.along, reach).is_lt() {
            on_right = on_right.filter(|&other| follows(side, other)).or(Some(side));
        } else if lane_side(motion, side.end, side.along, reach).is_gt() {
            on_left = on_left.filter(|&other| follows(other, side)).or(Some(side));
        } else {
            // At a sharp corner two faces qualify: the one that opposes the motion most is the one hit.
            face = face.filter(|&other| closing(other) <= closing(side)).or(Some(side));
        }
    }
    let corner = on_right.or(on_left.map(|side| Side { start: side.end, ..side }));
    face.map(Feature::Face).or(corner.map(Feature::Corner))
}

/// When and where the path meets a feature of the difference.
pub fn impact(a: Convex, motion: Delta, b: Convex, feature: Feature) -> TimeOfImpact {
    let reach = Reach(a.radius, b.radius);
    let direction = motion.to_f64();
    let (distance, speed, normal) = match feature {
        Feature::Face(side) => {
            let speed = cross(side.along, motion).value() / side.along.to_f64().length();
            (feature.measure(reach).0, speed, side.normal())
        }
        Feature::Corner(Side { start: corner, .. }) => {
            // The smaller root of |corner - time * motion|² = reach², in the form that does not cancel.
            let root = sqrt(greater(-line_gap(motion, corner, reach).value(), 0.0));
            let inwards = direction * root + direction.left() * cross(motion, corner).value();
            let normal = -if inwards == DVec2::ZERO { direction } else { inwards / inwards.magnitude() }.unit();
            (point_gap(corner, reach).value(), dot(motion, corner).value() + root, normal)
        }
    };
    let time = if distance > 0.0 && speed > 0.0 { lesser(distance / speed, 1.0) } else { 0.0 };
    let point = middle(touch_points(a, direction * time, b, normal));
    let scale = f64::from(b.core_bounds().magnitude()) + f64::from(b.radius);
    TimeOfImpact { time, free_time: free_time(time, motion, reach, feature), normal, point, scale }
}

/// Rounds a time down. One that is too near an f32 to tell, as round numbers are, is checked exactly.
fn free_time(time: f64, motion: Delta, reach: Reach, feature: Feature) -> f32 {
    /// A time is a quotient of at most three values.
    const DOUBT: f64 = 4.0 * VALUE_ERROR;
    let nearest = time as f32;
    let excess = f64::from(nearest) - time;
    let is_free = || match feature {
        Feature::Face(side) => {
            let start = side.start.after(motion, nearest);
            cross(start, side.along).sign().is_le()
                && (reach.is_zero() || line_gap(side.along, start, reach).sign().is_ge())
        }
        Feature::Corner(side) => {
            let corner = side.start.after(motion, nearest);
            point_gap(corner, reach).sign().is_ge() && dot(motion, corner).sign().is_ge()
        }
    };
    if nearest == 0.0 || excess < -DOUBT * time || (excess <= DOUBT * time && is_free()) {
        nearest
    } else {
        nearest.next_down()
    }
}
