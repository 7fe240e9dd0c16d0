//! Cutting a segment to a rect, by a ray from each of its ends.

use super::Collide;
use crate::math::Vec2;
use crate::shape::{Rect, Segment};

impl Rect {
    /// The part of a segment that lies in the rect or on its edge, in the same direction. Ends that are already
    /// inside stay as they are.
    ///
    /// ```
    /// use graze2d::{Rect, Segment};
    ///
    /// let clipped = Rect::new(0.0, 0.0, 4.0, 4.0).clip_segment(&Segment::new([-2.0, 0.0], [2.0, 2.0]));
    /// assert_eq!(clipped, Some(Segment::new([0.0, 1.0], [2.0, 2.0])));
    /// ```
    pub fn clip_segment(&self, segment: &Segment) -> Option<Segment> {
        let entry = |from: Vec2, to: Vec2| {
            if self.contains_point(from) {
                return Some(from);
            }
            self.raycast(from, to).map(|hit| hit.point.max(self.min()).min(self.max()))
        };
        Some(Segment::between(entry(segment.a(), segment.b())?, entry(segment.b(), segment.a())?))
    }
}
