//! Every shape as one of two forms: a convex core with a radius, or a concave ring.

use super::{DRect, Packed, Rect, Ring, Segment, View};
use crate::math::{DVec2, Vec2};
use alloc::vec::Vec;

/// All points within `radius` of a core: one point, two distinct ones, or a strictly convex ring with its inside on
/// the left.
#[derive(Clone, Copy, Debug)]
pub struct Convex<'a> {
    pub core: &'a [Vec2],
    pub radius: f32,
}

impl<'a> Convex<'a> {
    #[inline]
    pub fn sharp(core: &'a [Vec2]) -> Self {
        Self { core, radius: 0.0 }
    }

    /// Whether this is a bare point or segment.
    #[inline]
    pub fn is_thin(self) -> bool {
        self.core.len() < 3 && self.radius == 0.0
    }

    /// Whether the core is its own bounds, as that of a rect, a circle or an upright capsule is.
    #[inline]
    pub fn is_box(self) -> bool {
        match *self.core {
            [_] => true,
            [a, b] => a.x == b.x || a.y == b.y,
            [a, b, c, d] => a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x,
            _ => false,
        }
    }

    #[inline]
    pub fn core_bounds(self) -> Rect {
        Rect::around(self.core[0], &self.core[1..])
    }

    #[inline]
    pub fn extent(self) -> DRect {
        DRect::from(self.core_bounds()).grown(self.radius.into())
    }

    /// A point that is inside, or on a thin shape midway.
    pub fn inner_point(self) -> DVec2 {
        let count = self.core.len();
        let corners = count.min(3);
        (0..corners).fold(DVec2::ZERO, |sum, k| sum + self.core[k * count / corners].to_f64()) / corners as f64
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Form<'a> {
    Convex(Convex<'a>),
    Concave(&'a Ring<'a>),
}

/// A posed convex polygon with up to this many vertices is placed without allocating.
const MAX_STACKED: usize = 256;

/// Storage for the form of a shape that does not store it.
#[derive(Default)]
pub struct FormStorage<'a> {
    few: [Vec2; 4],
    stacked: Option<[Vec2; MAX_STACKED]>,
    many: Vec<Vec2>,
    ring: Option<Ring<'a>>,
}

impl<'a> Form<'a> {
    /// The form of a finite shape. A composite must be taken apart first; here it stands for its bounds.
    pub fn of<'s: 'a>(shape: View<'s>, storage: &'a mut FormStorage<'s>) -> Self {
        let mut line = |segment: Segment| {
            storage.few[..2].copy_from_slice(&ends(segment));
            1 + usize::from(segment.a() != segment.b())
        };
        let (count, radius) = match shape {
            View::Point(&point) => (line(Segment::between(point, point)), 0.0),
            View::Segment(&segment) => (line(segment), 0.0),
            View::Circle(circle) => (line(Segment::between(circle.center(), circle.center())), circle.radius()),
            View::Capsule(capsule) => (line(capsule.axis()), capsule.radius()),
            View::Rect(rect) if !rect.has_area() => (line(Segment::between(rect.min(), rect.max())), 0.0),
            View::Outline(outline) => return Self::Concave(storage.ring.insert(outline.ring())),
            View::Rect(_) | View::Grid(_) | View::Compound(_) | View::Composite(_) => {
                storage.few = shape.loose_bounds().corners();
                (4, 0.0)
            }
            View::Polygon(polygon) => return Self::of_packed(polygon.packed(), storage),
            View::Small(polygon) => return Self::of_packed(polygon.packed(), storage),
            View::Large(polygon) if polygon.is_convex() => return Self::Convex(storage.place(&polygon.ring())),
            View::Large(polygon) => return Self::Concave(storage.ring.insert(polygon.ring())),
        };
        Self::Convex(Convex { core: &storage.few[..count], radius })
    }

    /// The number of vertices of the core or the ring.
    pub fn len(&self) -> usize {
        match self {
            Self::Convex(convex) => convex.core.len(),
            Self::Concave(ring) => ring.len(),
        }
    }

    pub fn vertex(&self, index: usize) -> Vec2 {
        match self {
            Self::Convex(convex) => convex.core[index],
            Self::Concave(ring) => ring.vertex(index),
        }
    }

    #[inline]
    fn of_packed<'s: 'a>(polygon: Packed<'s>, storage: &'a mut FormStorage<'s>) -> Self {
        match polygon.convex {
            true => Self::Convex(Convex::sharp(polygon.vertices())),
            false => Self::Concave(storage.ring.insert(polygon.ring())),
        }
    }
}

impl FormStorage<'_> {
    #[inline(never)]
    fn place(&mut self, ring: &Ring) -> Convex<'_> {
        let core = if ring.len() <= MAX_STACKED {
            &mut self.stacked.get_or_insert([Vec2::ZERO; _])[..ring.len()]
        } else {
            self.many.resize(ring.len(), Vec2::ZERO);
            &mut self.many[..]
        };
        core.iter_mut().zip(ring.vertices()).for_each(|(placed, vertex)| *placed = vertex);
        Convex::sharp(core)
    }
}

/// The core of a segment.
#[inline]
pub fn ends(segment: Segment) -> [Vec2; 2] {
    [segment.a(), segment.b()]
}
