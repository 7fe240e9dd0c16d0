//! What the queries return.

use crate::math::Vec2;
use core::cmp::Ordering;

/// How two shapes lie to each other. It is exact, and the same in either order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// They share no point.
    Apart,
    /// They share a point, but do not overlap.
    Touching,
    /// A point of one lies strictly inside the other, or two segments cross at a point that ends neither.
    Overlapping,
}

impl Relation {
    /// From the sign of the gap between two shapes.
    #[inline(always)]
    pub(crate) fn from_gap(gap: Ordering) -> Self {
        match gap {
            Ordering::Greater => Self::Apart,
            Ordering::Equal => Self::Touching,
            Ordering::Less => Self::Overlapping,
        }
    }
}

/// How two shapes that touch or overlap meet.
///
/// ```
/// use graze2d::{Collide, Rect, Vec2};
///
/// let (player, floor) = (Rect::new(2.0, -1.0, 4.0, 8.0), Rect::new(0.0, -16.0, 64.0, 16.0));
/// let contact = player.contact(&floor).unwrap();
/// assert_eq!((contact.normal, contact.depth), (Vec2::new(0.0, 1.0), 1.0));
/// assert!(!player.translated(contact.normal * contact.depth).overlaps(&floor));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// A unit vector out of the second shape, towards the first.
    pub normal: Vec2,
    /// How far the first shape must move along the normal to end the overlap. Zero only when they just touch.
    pub depth: f32,
    /// A single point is held twice.
    points: [Vec2; 2],
}

impl Contact {
    #[inline(always)]
    pub(crate) fn new(normal: Vec2, depth: f32, points: [Vec2; 2]) -> Self {
        Self { normal, depth, points }
    }

    /// A copy made number by number. Were the result of a rare call passed on whole, that of the common path beside it
    /// would have to go through memory too.
    #[inline(always)]
    pub(crate) fn rebuilt(self) -> Self {
        let copy = |Vec2 { x, y }| Vec2::new(x, y);
        Self::new(copy(self.normal), self.depth, [copy(self.points[0]), copy(self.points[1])])
    }

    /// Where the first shape, once pushed out, touches the second: one point, or both ends of the stretch where a
    /// face lies on a face.
    #[inline]
    pub fn points(&self) -> &[Vec2] {
        &self.points[..1 + usize::from(self.points[0] != self.points[1])]
    }
}

/// Where a ray or a moving shape first meets a shape.
///
/// ```
/// use graze2d::{Collide, Rect, Vec2};
///
/// let hit = Rect::new(4.0, -1.0, 2.0, 2.0).raycast([0.0, 0.0], [8.0, 0.0]).unwrap();
/// assert_eq!((hit.time, hit.point, hit.normal), (0.5, Vec2::new(4.0, 0.0), Vec2::new(-1.0, 0.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the way that was made, from 0 to 1, rounded towards the start.
    pub time: f32,
    /// Where they meet. For a face that lands on a face, the middle of the stretch that they share.
    pub point: Vec2,
    /// A unit vector out of the shape that was hit.
    pub normal: Vec2,
    /// Whether they overlapped from the start. Then `time` is 0, and `normal` is that of their [`Contact`].
    pub started_inside: bool,
}
