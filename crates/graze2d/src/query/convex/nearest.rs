//! The part of a Minkowski difference that is nearest to the origin.

use super::{Side, sides};
use crate::exact::{Reach, Vector, cross, dot, line_gap, point_gap};
use crate::math::DVec2;
use crate::query::Relation;
use crate::shape::Convex;
use core::cmp::Ordering;

#[derive(Clone, Copy, Debug)]
pub enum Feature {
    /// The corner at the start of this side.
    Corner(Side),
    /// This side, between its corners.
    Face(Side),
}

impl Feature {
    /// Exactly the nearest feature, or `None` if the origin is strictly inside.
    #[inline]
    pub fn nearest(a: Convex, b: Convex) -> Option<Self> {
        let mut first_corner = None;
        let mut past_previous = false;
        for (index, side) in sides(a.core, b.core).enumerate() {
            let before_start = dot(side.along, side.start).sign().is_ge();
            if before_start && past_previous {
                return Some(Self::Corner(side));
            } else if before_start && index == 0 {
                first_corner = Some(Self::Corner(side));
            }
            past_previous = dot(side.along, side.end).sign().is_le();
            if !before_start && !past_previous && cross(side.start, side.along).sign().is_le() {
                return Some(Self::Face(side));
            }
        }
        first_corner.filter(|_| past_previous)
    }

    /// How the distance from the origin to the corner, or to the face's line, compares with the reach.
    #[inline]
    fn compare(self, reach: Reach) -> Ordering {
        match self {
            Self::Corner(side) => point_gap(side.start, reach).sign(),
            Self::Face(side) => line_gap(side.along, side.start, reach).sign(),
        }
    }

    /// That distance less the reach, and the direction from the feature to the origin. Dividing a difference of
    /// squares by a sum, in place of subtracting, keeps the sign exact and every digit right.
    #[inline]
    pub fn measure(self, reach: Reach) -> (f64, DVec2) {
        let quotient = |squares: f64, sum: f64| if squares == 0.0 { 0.0 } else { squares / sum };
        match self {
            Self::Corner(side) => {
                let distance = side.start.to_f64().length();
                let normal = if distance == 0.0 { side.normal() } else { -side.start.to_f64() / distance };
                (quotient(point_gap(side.start, reach).value(), distance + reach.to_f64()), normal)
            }
            Self::Face(side) => {
                let area = cross(side.along, side.start).value();
                let length = side.along.to_f64().length();
                let squares = line_gap(side.along, side.start, reach).value();
                (quotient(squares, (area + reach.to_f64() * length) * length), side.normal())
            }
        }
    }
}

pub fn relation(a: Convex, b: Convex) -> Relation {
    let gap = Feature::nearest(a, b).map_or(Ordering::Less, |feature| feature.compare(Reach(a.radius, b.radius)));
    Relation::from_gap(gap)
}

/// The width of the gap, or minus the depth, with its exact sign; and the normal out of `b`.
pub fn separation(a: Convex, b: Convex) -> (f64, DVec2) {
    let reach = Reach(a.radius, b.radius);
    if let Some(feature) = Feature::nearest(a, b) {
        return feature.measure(reach);
    }
    let mut least = f64::INFINITY;
    let mut normal = DVec2::ZERO;
    for side in sides(a.core, b.core) {
        let depth = cross(side.start, side.along).value() / side.along.to_f64().length();
        if depth < least {
            (least, normal) = (depth, side.normal());
        }
    }
    (-least - reach.to_f64(), normal)
}
