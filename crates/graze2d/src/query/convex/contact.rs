//! From a separation to the points of contact, and to a depth that survives rounding.

use super::nearest::separation;
use crate::math::scalar::{add_up, greater, lesser, round, round_up, ulp};
use crate::math::{DVec2, Few};
use crate::query::Contact;
use crate::shape::Convex;

/// Vertices this many ulps from the foremost one lie on the same face. Placing moves each by up to √2 / 2 ulps
/// along a normal, so the faces of two shapes that were turned alike still lie on each other.
const FACE_ULPS: f64 = 2.0;

/// The narrowest gap between two shapes.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// Negative if they overlap.
    pub width: f64,
    /// Out of the second shape.
    pub normal: DVec2,
    /// The ends of the stretch of the second shape that is nearest.
    pub points: [DVec2; 2],
}

impl Gap {
    pub fn swapped(self) -> Self {
        Self { width: self.width, normal: -self.normal, points: self.points.each(|p| p + self.normal * self.width) }
    }

    #[inline]
    pub fn contact(self, depth: f32) -> Contact {
        Contact::new(self.normal.round(), depth, self.points.each(DVec2::round))
    }
}

pub fn gap(a: Convex, b: Convex) -> Gap {
    let (width, normal) = separation(a, b);
    Gap { width, normal, points: touch_points(a, DVec2::ZERO, b, normal) }
}

pub fn contact(a: Convex, b: Convex) -> Option<Contact> {
    let (width, normal) = separation(a, b);
    if width > 0.0 {
        return None;
    }
    let depth = if width == 0.0 {
        0.0
    } else if normal.x == 0.0 || normal.y == 0.0 {
        // The rearmost vertex must reach an f32 that is clear. Rounding keeps order, so it cannot then fall short.
        let clear = add_up(add_up(height(b, normal) as f32, b.radius), a.radius);
        greater(add_up(clear, height(a, -normal) as f32), round(-width))
    } else {
        padded_depth(-width, normal, a.core_bounds().magnitudes())
    };
    Some(Gap { width, normal, points: touch_points(a, DVec2::ZERO, b, normal) }.contact(depth))
}

/// A depth that still gains `depth` along the normal after three roundings: of the normal, of its product with the
/// depth, and of the moved coordinates, whose present `magnitudes` are given.
pub fn padded_depth(depth: f64, normal: DVec2, magnitudes: DVec2) -> f32 {
    /// Far below an ulp, and far above the error of the depth itself.
    const DOUBT: f64 = 1.0 + 16.0 * crate::exact::VALUE_ERROR;
    /// Allows for the padding itself carrying a number into the next power of two.
    const ROOM: f64 = 1.0 + 16.0 * f32::EPSILON as f64;
    let half_steps = |v: DVec2| DVec2::new(ulp(v.x * ROOM), ulp(v.y * ROOM)) * 0.5;
    let push = normal.abs() * (depth + 2.0 * ulp(magnitudes.magnitude()));
    let lost = normal.abs().dot(half_steps(push) + half_steps(magnitudes + push));
    // The rounded normal gains so nearly 1 along the true one that 2 less the gain is its reciprocal.
    round_up((depth + lost) * DOUBT * (2.0 - normal.round().to_f64().dot(normal)))
}

/// How far the core reaches in a direction.
#[inline]
fn height(shape: Convex, direction: DVec2) -> f64 {
    shape.core.iter().fold(f64::NEG_INFINITY, |most, vertex| greater(most, vertex.to_f64().dot(direction)))
}

/// The stretch of `b`'s surface that faces `a`, once `a` has moved by `offset`, across a gap with this normal.
#[inline]
pub fn touch_points(a: Convex, offset: DVec2, b: Convex, normal: DVec2) -> [DVec2; 2] {
    let magnitude = a.core_bounds().union(&b.core_bounds()).magnitudes().magnitude();
    let tolerance = FACE_ULPS * ulp(magnitude);
    let tangent = normal.left();
    let face = |shape: Convex, direction: DVec2, top: f64| {
        let on_face = shape.core.iter().map(|vertex| vertex.to_f64()).filter(|v| v.dot(direction) >= top - tolerance);
        let along = on_face.map(|vertex| vertex.dot(tangent));
        along.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), at| (lesser(low, at), greater(high, at)))
    };
    let top = height(b, normal);
    let (a_low, a_high) = face(a, -normal, height(a, -normal));
    let (low, high) = face(b, normal, top);
    let [first, mut last] = [a_low, a_high].each(|at| lesser(greater(at + offset.dot(tangent), low), high));
    if last - first <= tolerance {
        last = first;
    }
    [first, last].each(|at| normal * (top + f64::from(b.radius)) + tangent * at)
}
