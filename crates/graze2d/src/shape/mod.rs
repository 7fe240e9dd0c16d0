//! Valid shapes, their bounds and their placement.
//!
//! Every query takes a [`View`], a borrowed shape of any kind. Only polygons need more than a few numbers:
//!
//! | Step | Files |
//! | --- | --- |
//! | Points become a valid ring | `draft`, which asks `crossing`; `hull` |
//! | The ring is measured and stored, once | `clearance`, `edge_tree`, `normals`, `packed` |
//! | Queries read its edges | `form`, `ring` |
//! | A pose is applied for one query, without allocating | `posed`, which asks `sturdy` |
//! | A pose is applied to make a new shape | `place`, which asks `untangle` if rounding has crossed it |
//! | It is scaled or mirrored | `scale`, which asks `curves` for a round shape that is stretched |
//!
//! An `outline` is a polygon with several loops. Grids and compounds are in `terrain`, with their placing in `leaves`, and
//! pixel masks in `pixels`.

mod box_polygon;
mod clearance;
mod crossing;
mod curves;
mod draft;
mod drect;
mod edge_tree;
mod form;
mod hull;
mod irect;
mod leaves;
mod link;
mod normals;
mod outline;
mod packed;
mod pixels;
mod place;
mod polygon;
mod posed;
mod rect;
mod ring;
mod round;
#[cfg(feature = "serde")]
mod save;
mod scale;
mod segment;
mod sturdy;
mod terrain;
mod trapezoids;
mod untangle;

pub(crate) use box_polygon::BoxPolygon;
#[cfg(test)]
pub(crate) use curves::CHORD_DEGREES;
pub(crate) use drect::DRect;
pub(crate) use form::{Convex, Form, FormStorage, ends};
pub use irect::IRect;
pub(crate) use normals::{FaceBlock, MAX_MEASURED_FACES, Row, faces_of_rect, spine};
pub use outline::Outline;
pub(crate) use packed::{BLOCK, MAX_SMALL_VERTICES, Packed};
pub use pixels::PixelMask;
pub use polygon::Polygon;
use posed::LargePolygon;
pub(crate) use posed::{Posed, SmallPolygon, ViewStorage};
pub use rect::Rect;
pub(crate) use ring::Ring;
pub use round::{Capsule, Circle};
#[cfg(feature = "serde")]
pub(crate) use save::{SavedShape, ShapeLoader};
pub use segment::Segment;
pub(crate) use sturdy::sturdy_reach;
pub(crate) use terrain::{
    Bits, Block, CHUNK, Cells, ChunkBits, Composite, Filling, Leaf, LeafId, Role, Source, TileFilter, chunk_at,
};
pub use terrain::{Compound, Grid, Tile};

use crate::math::{Pose, Vec2, checked_offset};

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
    /// Tiles in columns and rows.
    Grid(Grid),
    /// Several shapes as one.
    Compound(Compound),
    /// Islands and holes.
    Outline(Outline),
}

impl Shape {
    /// The same shape, moved by an offset.
    ///
    /// # Panics
    /// If the offset is not finite.
    #[must_use]
    #[track_caller]
    pub fn translated(&self, offset: impl Into<[f32; 2]>) -> Self {
        self.view().placed(Pose::at(checked_offset(offset)))
    }

    /// See [`Polygon::measure`].
    #[inline]
    pub(crate) fn measured(mut self) -> Self {
        if let Self::Polygon(polygon) = &mut self {
            polygon.measure();
        }
        self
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
    /// A posed polygon or turned rect, placed on the stack.
    Small(&'a SmallPolygon),
    /// A posed polygon or outline, not yet placed.
    Large(&'a LargePolygon<'a>),
    Outline(&'a Outline),
    Grid(&'a Grid),
    Compound(&'a Compound),
    /// A posed grid or compound.
    Composite(&'a Composite<'a>),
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
                #[inline]
                fn view(&self) -> View<'_> {
                    View::$kind(self)
                }
            }
        )*

        impl AsView for Shape {
            #[inline]
            fn view(&self) -> View<'_> {
                match self {
                    $(Self::$kind(shape) => View::$kind(shape),)*
                }
            }
        }
    };
}

shape_kinds!(
    Point(Vec2),
    Segment(Segment),
    Rect(Rect),
    Circle(Circle),
    Capsule(Capsule),
    Polygon(Polygon),
    Grid(Grid),
    Compound(Compound),
    Outline(Outline)
);

impl AsView for View<'_> {
    #[inline]
    fn view(&self) -> View<'_> {
        *self
    }
}

impl<'a> View<'a> {
    /// A polygon whose placed vertices are stored.
    #[inline]
    pub(crate) fn packed(self) -> Option<Packed<'a>> {
        match self {
            Self::Polygon(polygon) => Some(polygon.packed()),
            Self::Small(polygon) => Some(polygon.packed()),
            _ => None,
        }
    }

    /// The boundary of any polygon or outline.
    #[inline]
    pub(crate) fn ring(self) -> Option<Ring<'a>> {
        match self {
            Self::Large(polygon) => Some(polygon.ring()),
            Self::Outline(outline) => Some(outline.ring()),
            _ => self.packed().map(Packed::ring),
        }
    }

    /// The leaves of any grid or compound.
    pub(crate) fn composite(self) -> Option<Composite<'a>> {
        match self {
            Self::Grid(grid) => Some(grid.composite()),
            Self::Compound(compound) => Some(compound.composite()),
            Self::Composite(&composite) => Some(composite),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn is_composite(self) -> bool {
        matches!(self, Self::Grid(_) | Self::Compound(_) | Self::Composite(_))
    }

    /// A shape without area, as a segment. `None` also for a composite.
    pub(crate) fn as_thin(self) -> Option<Segment> {
        match self {
            Self::Point(&point) => Some(Segment::between(point, point)),
            Self::Segment(&segment) => Some(segment),
            Self::Rect(rect) if !rect.has_area() => Some(Segment::between(rect.min(), rect.max())),
            Self::Circle(circle) if circle.radius() == 0.0 => Some(Segment::between(circle.center(), circle.center())),
            Self::Capsule(capsule) if capsule.radius() == 0.0 => Some(capsule.axis()),
            _ => None,
        }
    }

    pub(crate) fn is_convex(self) -> bool {
        match self {
            Self::Large(polygon) => polygon.is_convex(),
            Self::Outline(_) | Self::Grid(_) | Self::Compound(_) | Self::Composite(_) => false,
            _ => self.packed().is_none_or(|it| it.convex),
        }
    }

    /// Holds the shape. Unlike `bounds`, it takes constant time for a large shape that is turned.
    #[inline]
    pub(crate) fn loose_bounds(self) -> Rect {
        match self {
            Self::Large(polygon) => polygon.loose_bounds(),
            Self::Composite(composite) => composite.loose_bounds(),
            _ => self.bounds(),
        }
    }

    /// False for the one shape that no constructor checks: a point that is not finite.
    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        !matches!(self, Self::Point(point) if !point.is_finite())
    }

    #[inline]
    pub(crate) fn bounds(self) -> Rect {
        match self {
            Self::Rect(&rect) => rect,
            Self::Polygon(polygon) => polygon.packed().bounds(),
            Self::Small(polygon) => polygon.packed().bounds(),
            _ => self.bounds_out_of_line(),
        }
    }

    #[inline(never)]
    fn bounds_out_of_line(self) -> Rect {
        self.bounds_in_line()
    }

    /// For a caller that knows the kind of its shape, or is hot.
    #[inline(always)]
    pub(crate) fn bounds_in_line(self) -> Rect {
        match self {
            Self::Point(&point) if point.is_finite() => Rect::spanning(point, point),
            Self::Point(_) => Rect::default(),
            Self::Segment(segment) => segment.extent(),
            Self::Rect(&rect) => rect,
            Self::Circle(circle) => Rect::ordered(circle.center(), circle.center()).grown(circle.radius()),
            Self::Capsule(capsule) => capsule.axis().extent().grown(capsule.radius()),
            Self::Polygon(polygon) => polygon.packed().bounds(),
            Self::Small(polygon) => polygon.packed().bounds(),
            Self::Large(polygon) => polygon.bounds(),
            Self::Outline(outline) => outline.packed().bounds(),
            Self::Grid(grid) => grid.composite().bounds(),
            Self::Compound(compound) => compound.stored_bounds(),
            Self::Composite(composite) => composite.bounds(),
        }
    }
}
