//! The lines and circles that make up the boundary of a [`MinkowskiRegion`](super::region::MinkowskiRegion).

use super::region::{Face, NOISE};
use crate::math::DVec2;
use crate::math::scalar::{greater, sqrt};

/// A straight part of a boundary, or the whole circle of a round corner.
#[derive(Clone, Copy)]
pub enum Curve {
    Line(Face),
    Circle { center: DVec2, radius: f64 },
}

/// Curves that lie in a polygon with a radius, and cover its boundary. Each face is followed by the circle at its start.
pub fn curves(faces: impl Iterator<Item = Face>, radius: f64) -> impl Iterator<Item = Curve> {
    faces.flat_map(move |face| {
        let circle = (radius > 0.0).then_some(Curve::Circle { center: face.start, radius });
        [Some(Curve::Line(face.shifted(face.normal * radius))), circle].into_iter().flatten()
    })
}

impl Curve {
    /// The point of the curve that is nearest to this one.
    pub fn nearest(self, point: DVec2) -> DVec2 {
        match self {
            Self::Line(face) => face.nearest(point),
            Self::Circle { center, radius } => center + self.normal(point) * radius,
        }
    }

    /// The outward normal at a point of the curve.
    pub fn normal(self, point: DVec2) -> DVec2 {
        match self {
            Self::Line(face) => face.normal,
            Self::Circle { center, .. } if center == point => DVec2::new(0.0, 1.0),
            Self::Circle { center, .. } => (point - center).unit(),
        }
    }

    /// Whether a point of the whole line or circle belongs to the curve.
    pub fn spans(self, point: DVec2, tolerance: f64) -> bool {
        !matches!(self, Self::Line(face) if face.overhang(point) > tolerance)
    }

    /// Where the whole lines or circles meet. Tangents count, as that is how a face joins its round corner.
    pub fn crossings(self, other: Self, tolerance: f64) -> Option<[DVec2; 2]> {
        let chord = |center: DVec2, radius: f64, normal: DVec2, height: f64| {
            let half = normal.left() * sqrt(greater((radius - height) * (radius + height), 0.0));
            let middle = center - normal * height;
            (height.abs() <= radius + tolerance).then(|| [middle - half, middle + half])
        };
        match (self, other) {
            (Self::Line(a), Self::Line(b)) => {
                let slope = a.normal.left().dot(b.normal);
                (slope != 0.0).then(|| [a.start - a.normal.left() * (b.height(a.start) / slope); 2])
            }
            (Self::Line(face), Self::Circle { center, radius })
            | (Self::Circle { center, radius }, Self::Line(face)) => {
                chord(center, radius, face.normal, face.height(center))
            }
            (Self::Circle { center, radius }, Self::Circle { center: other, radius: other_radius }) => {
                let distance = (center - other).length();
                let height = ((radius - other_radius) * (radius + other_radius) / distance + distance) * 0.5;
                (distance > 0.0).then(|| chord(center, radius, (center - other) / distance, height)).flatten()
            }
        }
    }
}

/// Whether a normal lies in a fan of them, which turns left from the first to the last by less than half a turn.
pub fn is_in_fan([first, last]: [DVec2; 2], normal: DVec2) -> bool {
    first.cross(normal) >= -NOISE && normal.cross(last) >= -NOISE && normal.dot(first + last) >= -NOISE
}
