//! Valid shapes, their bounds and their placement.

mod edge_tree;
mod faces;
mod hull;
mod irect;
mod outline;
mod place;
mod polygon;
mod rect;
mod round;
#[cfg(feature = "serde")]
mod save;
mod segment;
mod untangle;

pub(crate) use faces::{FILTER_RANGE, Faces};
pub use irect::IRect;
pub(crate) use outline::Outline;
pub use polygon::Polygon;
pub use rect::Rect;
pub use round::{Capsule, Circle};
pub use segment::Segment;

use crate::math::{Pose, Vec2};

/// Any one of the shapes. Cheap to clone.
///
/// ```
/// use graze2d::{Circle, Collide, Rect, Shape};
///
/// let shapes: [Shape; 2] = [Circle::new([0.0, 0.0], 2.0).into(), Rect::new(1.0, 0.0, 4.0, 4.0).into()];
/// assert!(shapes[0].overlaps(&shapes[1]));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A single point.
    Point(Vec2),
    /// A line segment.
    Segment(Segment),
    /// An axis-aligned rectangle.
    Rect(Rect),
    /// A disc.
    Circle(Circle),
    /// A segment with a radius.
    Capsule(Capsule),
    /// A convex or concave polygon.
    Polygon(Polygon),
}

impl Shape {
    /// The same shape, moved by an offset.
    ///
    /// # Panics
    /// If the offset is not finite.
    #[must_use]
    #[track_caller]
    pub fn translated(&self, offset: impl Into<[f32; 2]>) -> Self {
        self.view().placed(Pose::at(place::offset(offset)))
    }
}

/// A borrowed shape of any kind, so that each query is compiled once.
#[derive(Clone, Copy, Debug)]
pub enum View<'a> {
    Point(&'a Vec2),
    Segment(&'a Segment),
    Rect(&'a Rect),
    Circle(&'a Circle),
    Capsule(&'a Capsule),
    Polygon(&'a Polygon),
}

/// Implemented by every shape type. Users cannot name it, which seals `Collide`.
pub trait AsView {
    #[doc(hidden)]
    fn view(&self) -> View<'_>;
}

macro_rules! shape_kinds {
    ($($kind:ident($type:ty)),*) => {
        $(
            impl From<$type> for Shape {
                #[inline]
                fn from(shape: $type) -> Self {
                    Self::$kind(shape)
                }
            }

            impl AsView for $type {
                #[inline(always)]
                fn view(&self) -> View<'_> {
                    View::$kind(self)
                }
            }
        )*

        impl AsView for Shape {
            #[inline(always)]
            fn view(&self) -> View<'_> {
                match self {
                    $(Self::$kind(shape) => View::$kind(shape),)*
                }
            }
        }
    };
}

shape_kinds!(Point(Vec2), Segment(Segment), Rect(Rect), Circle(Circle), Capsule(Capsule), Polygon(Polygon));

impl View<'_> {
    /// False for the one shape that no constructor checks: a point that is not finite.
    #[inline(always)]
    pub(crate) fn is_finite(self) -> bool {
        !matches!(self, Self::Point(point) if !point.is_finite())
    }

    #[inline(always)]
    pub(crate) fn bounds(self) -> Rect {
        match self {
            Self::Point(&point) if point.is_finite() => Rect::spanning(point, point),
            Self::Point(_) => Rect::default(),
            Self::Segment(segment) => segment.extent(),
            Self::Rect(&rect) => rect,
            Self::Circle(circle) => Rect::ordered(circle.center(), circle.center()).grown(circle.radius()),
            Self::Capsule(capsule) => capsule.axis().extent().grown(capsule.radius()),
            Self::Polygon(polygon) => polygon.outline().bounds(),
        }
    }
}
