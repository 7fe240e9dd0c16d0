//! A quick bound on how deep a shape is in anything within a box. It leads a search to the solids that the shape is deepest in.

use super::region::Face;
use crate::math::DVec2;
use crate::math::scalar::greater;
use crate::shape::{Convex, DRect, Form, Rect};

/// Any of a piece's faces give a bound. So many follow a circle to within 2%.
const MAX_FACES: usize = 16;

/// A leaf at an offset, as a box cut by some of its faces, and a radius.
pub struct Gauge {
    core: DRect,
    radius: f64,
    /// For each face, its normal and its height along that.
    planes: [(DVec2, f64); MAX_FACES],
    len: usize,
}

impl Gauge {
    /// A ring stands for its bounds. The shape is grown by the `margin`.
    pub fn new(form: Form, offset: DVec2, margin: f64) -> Self {
        let (core, radius) = match form {
            Form::Convex(convex) => (convex.core_bounds(), f64::from(convex.radius)),
            Form::Concave(ring) => (ring.loose_bounds(), 0.0),
        };
        let planes = [(DVec2::ZERO, 0.0); MAX_FACES];
        let mut gauge = Self { core: DRect::from(core).shifted(offset), radius: radius + margin, planes, len: 0 };
        if let Form::Convex(convex @ Convex { core, .. }) = form
            && !convex.is_box()
        {
            for index in (0..core.len()).step_by(core.len().div_ceil(MAX_FACES)) {
                let [start, end] = [core[index], *core.get(index + 1).unwrap_or(&core[0])].map(|it| it.to_f64());
                let normal = Face::new(start, end, end - start).normal;
                gauge.planes[gauge.len] = (normal, (start + offset).dot(normal));
                gauge.len += 1;
            }
        }
        gauge
    }

    /// Holds the shape.
    pub fn bounds(&self) -> DRect {
        self.core.grown(self.radius)
    }

    /// At most the gap between the shape and anything in a rect. Negative for an overlap.
    pub fn gap_to(&self, rect: &Rect) -> f64 {
        let DRect { min, max } = DRect::from(*rect);
        let gaps = (min - self.core.max).max(self.core.min - max);
        let between_boxes = if gaps.x > 0.0 && gaps.y > 0.0 { gaps.length() } else { greater(gaps.x, gaps.y) };
        let beyond = |&(normal, height): &(DVec2, f64)| {
            let x = if normal.x > 0.0 { min.x } else { max.x };
            let y = if normal.y > 0.0 { min.y } else { max.y };
            DVec2::new(x, y).dot(normal) - height
        };
        self.planes[..self.len].iter().map(beyond).fold(between_boxes, greater) - self.radius
    }
}
