//! Rects and segments in the layout of a polygon, so that the code for polygons serves them too.

use super::Rect;
use super::packed::{self, BLOCK, HEADER, Packed};
use crate::math::Vec2;
use crate::math::scalar::lesser;

/// A rect, or a point or a segment, laid out as a polygon.
pub struct BoxPolygon {
    data: [Vec2; HEADER + BLOCK],
    len: usize,
}

impl BoxPolygon {
    /// A flat rect has no clearance.
    #[inline]
    pub fn new(rect: &Rect) -> Self {
        // A corner is at least this share of the shorter side from the diagonal: just under 1 / √2.
        let clearance = 0.7 * lesser(rect.width(), rect.height());
        Self::of_corners(rect.corners(), 4, *rect, clearance)
    }

    /// A polygon of two vertices, or of one.
    #[inline]
    pub fn of_segment(a: Vec2, b: Vec2) -> Self {
        Self::of_corners([a, b, a, a], 1 + usize::from(a != b), Rect::spanning(a, b), 0.0)
    }

    #[inline]
    fn of_corners([a, b, c, d]: [Vec2; 4], len: usize, bounds: Rect, clearance: f32) -> Self {
        let [min, max, sizes] = packed::header(bounds, clearance);
        Self { data: [min, max, sizes, a, b, c, d, a, a, a, a], len }
    }

    #[inline]
    pub fn packed(&self) -> Packed<'_> {
        Packed::new(&self.data, self.len, true)
    }
}
