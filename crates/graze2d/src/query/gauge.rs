//! Quick bounds on how near a shape is to anything within a box, and on when it gets there. They lead a search down a tree, and
//! follow a round or slanted shape much more closely than its own box does.

use crate::math::scalar::greater;
use crate::math::{DVec2, Few};
use crate::shape::{Convex, DRect, Form, FormStorage, Rect, View};

/// Any of a piece's faces give a bound. So many follow a circle to within 2%.
const MAX_FACES: usize = 16;

/// Each leap towards a meeting is safe, so stopping after so many only makes the time earlier.
const MAX_LEAPS: usize = 6;

/// Holds a shape, even one that reaches past the end of the number range.
#[inline]
pub fn extent_of(shape: View) -> DRect {
    let bounds = shape.loose_bounds();
    if bounds.is_saturated() { DRect::from(bounds).grown(f32::MAX.into()) } else { bounds.into() }
}

/// A shape at any of some offsets, as a box cut by some of its faces, and a radius.
pub struct Gauge {
    core: DRect,
    radius: f64,
    /// For each face, its normal and its height along that.
    planes: [(DVec2, f64); MAX_FACES],
    len: usize,
}

impl Gauge {
    /// A shape that is not convex stands for its bounds. The `margin` grows it, and must cover the noise of the answers.
    pub fn new(shape: View, offsets: DRect, margin: f64) -> Self {
        if shape.is_convex()
            && let Form::Convex(convex) = Form::of(shape, &mut FormStorage::default())
        {
            return Self::of_piece(convex, offsets, margin);
        }
        Self::of_box(extent_of(shape).spread(offsets), margin)
    }

    pub fn of_box(core: DRect, radius: f64) -> Self {
        Self { core, radius, planes: [(DVec2::ZERO, 0.0); MAX_FACES], len: 0 }
    }

    pub fn of_piece(piece @ Convex { core, radius }: Convex, offsets: DRect, margin: f64) -> Self {
        let mut gauge = Self::of_box(DRect::from(piece.core_bounds()).spread(offsets), f64::from(radius) + margin);
        if !piece.is_box() {
            for index in (0..core.len()).step_by(core.len().div_ceil(MAX_FACES)) {
                let [start, end] = [core[index], *core.get(index + 1).unwrap_or(&core[0])].each(|it| it.to_f64());
                let normal = (end - start).right().unit();
                gauge.planes[gauge.len] = (normal, (start + lowest_corner(offsets, -normal)).dot(normal));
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
        let rect = DRect::from(*rect);
        let gaps = (rect.min - self.core.max).max(self.core.min - rect.max);
        let between_boxes = if gaps.x > 0.0 && gaps.y > 0.0 { gaps.length() } else { greater(gaps.x, gaps.y) };
        self.gaps_beyond_faces(rect).map(|(gap, _)| gap).fold(between_boxes, greater) - self.radius
    }

    /// At most the time, from 0 to 1, at which the moving shape meets anything in a rect. Infinite only if it never does.
    ///
    /// An axis that parts the two does so until the motion has closed the gap along it. So the search leaps there.
    pub fn time_to(&self, rect: &Rect, motion: DVec2) -> f64 {
        let mut time = 0.0;
        for _ in 0..MAX_LEAPS {
            let (gap, axis) = self.widest_gap(DRect::from(*rect).shifted(motion * -time));
            if gap <= 0.0 {
                break;
            } else if gap > motion.dot(axis) * (1.0 - time) {
                return f64::INFINITY;
            }
            time += gap / motion.dot(axis);
        }
        time
    }

    /// A gap, and the axis along which it lies, out of the shape. It is not positive if there is none.
    fn widest_gap(&self, rect: DRect) -> (f64, DVec2) {
        let outwards = (rect.min - self.core.max).max(DVec2::ZERO) - (self.core.min - rect.max).max(DVec2::ZERO);
        let length = outwards.length();
        let between_boxes = (length, outwards * (1.0 / length));
        let wider = |widest: (f64, DVec2), other: (f64, DVec2)| if other.0 > widest.0 { other } else { widest };
        let (gap, axis) = self.gaps_beyond_faces(rect).fold(between_boxes, wider);
        (gap - self.radius, axis)
    }

    /// Each with the normal of its face.
    fn gaps_beyond_faces(&self, rect: DRect) -> impl Iterator<Item = (f64, DVec2)> {
        let planes = self.planes[..self.len].iter();
        planes.map(move |&(normal, height)| (lowest_corner(rect, normal).dot(normal) - height, normal))
    }
}

fn lowest_corner(DRect { min, max }: DRect, up: DVec2) -> DVec2 {
    DVec2::new(if up.x > 0.0 { min.x } else { max.x }, if up.y > 0.0 { min.y } else { max.y })
}
