//! Polygons that stand for curves: ellipses, sectors, and round shapes that are stretched.

use super::round::checked_radius;
use super::{Polygon, Segment};
use crate::Error;
use crate::math::{DVec2, Rotation, Vec2, finite};
use alloc::vec::Vec;

/// A chord over this angle lies within 1 - cos(5.625°) = 0.48% of the radius from its arc.
pub const CHORD_DEGREES: f64 = 360.0 / 32.0;

impl Polygon {
    /// An ellipse with these radii along x and y, as a convex polygon of 32 vertices that is within 0.5% of it.
    ///
    /// # Errors
    /// If a number is not finite, a radius is negative, or the ellipse has no area.
    pub fn ellipse(center: impl Into<[f32; 2]>, radii: impl Into<[f32; 2]>) -> Result<Self, Error> {
        let center = finite(center, "center")?.to_f64();
        let radii = finite(radii, "radii")?;
        if radii.x < 0.0 || radii.y < 0.0 {
            return Err(Error::OutOfRange("radii", "at least 0"));
        }
        Self::convex_hull(arc(DVec2::new(1.0, 0.0), 360.0).map(|unit| (center + unit.scaled(radii.to_f64())).round()))
    }

    /// A slice of a disc, such as a cone of vision. It opens by `degrees` in all, half to each side of `direction`, and its arc
    /// is within 0.5% of the radius. Up to 180° it is convex.
    ///
    /// ```
    /// use graze2d::{Collide, Polygon};
    ///
    /// let sight = Polygon::sector([0.0, 0.0], 100.0, [1.0, 0.0], 90.0)?;
    /// assert!(sight.contains_point([60.0, 50.0]));
    /// assert!(!sight.contains_point([50.0, 60.0]));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a number is not finite, the radius is negative, the direction is zero, `degrees` is not above 0 and at most 360, or
    /// the sector has no area.
    pub fn sector(
        center: impl Into<[f32; 2]>,
        radius: f32,
        direction: impl Into<[f32; 2]>,
        degrees: f32,
    ) -> Result<Self, Error> {
        let center = finite(center, "center")?;
        let radius = f64::from(checked_radius(radius)?);
        let middle = Rotation::try_from_direction(direction)?.axis().unit();
        if !degrees.is_finite() {
            return Err(Error::NotFinite("degrees"));
        } else if degrees <= 0.0 || degrees > 360.0 {
            return Err(Error::OutOfRange("degrees", "above 0 and at most 360"));
        }
        let rim = arc(middle, degrees.into()).map(|unit| (center.to_f64() + unit * radius).round());
        let points: Vec<Vec2> = [center].into_iter().chain(rim).collect();
        // A notch that rounding has closed is left out.
        let notched = if degrees > 180.0 { Self::new(&points).ok() } else { None };
        notched.map_or_else(|| Self::convex_hull(&points), Ok)
    }
}

/// The unit vectors at the ends of the chords of an arc, from right to left. One of them is its middle.
pub fn arc(middle: DVec2, degrees: f64) -> impl Iterator<Item = DVec2> {
    let each_side = libm::ceil(0.5 * degrees / CHORD_DEGREES).max(1.0);
    let chords = -(each_side as i32)..=each_side as i32;
    chords.map(move |chord| DVec2::from_degrees(0.5 * degrees * f64::from(chord) / each_side).turned(middle))
}

/// Points on the outline of a capsule or a circle.
pub fn rounded_segment(axis: Segment, radius: f32) -> impl Iterator<Item = DVec2> {
    let [a, b] = [axis.a().to_f64(), axis.b().to_f64()];
    let along = if a == b { DVec2::new(1.0, 0.0) } else { (b - a).unit() };
    let cap = move |center: DVec2, outwards| arc(outwards, 180.0).map(move |unit| center + unit * f64::from(radius));
    cap(b, along).chain(cap(a, -along))
}
