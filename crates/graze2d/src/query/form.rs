//! Every shape as one of two forms: a convex core with a radius, or a concave ring.

use crate::math::scalar::{round_down, round_up};
use crate::math::{DVec2, Vec2};
use crate::shape::{Packed, Rect, Ring, Segment, View};
use alloc::vec::Vec;

/// All points within `radius` of a core: one point, two distinct ones, or a strictly convex ring with its inside on
/// the left.
#[derive(Clone, Copy, Debug)]
pub struct Convex<'a> {
    pub core: &'a [Vec2],
    pub radius: f32,
}

impl<'a> Convex<'a> {
    #[inline(always)]
    pub fn sharp(core: &'a [Vec2]) -> Self {
        Self { core, radius: 0.0 }
    }

    /// Whether this is a bare point or segment.
    #[inline(always)]
    pub fn is_thin(self) -> bool {
        self.core.len() < 3 && self.radius == 0.0
    }

    #[inline]
    pub fn core_bounds(self) -> Rect {
        Rect::around(self.core[0], self.core)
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
const MOST_STACKED: usize = 256;

/// Storage for the form of a shape that does not store it.
#[derive(Default)]
pub struct FormStorage<'a> {
    few: [Vec2; 4],
    stacked: Option<[Vec2; MOST_STACKED]>,
    many: Vec<Vec2>,
    ring: Option<Ring<'a>>,
}

impl<'a> Form<'a> {
    /// The form of a finite shape. One with parts must be taken apart first; here it stands for its bounds.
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
            View::Rect(_) | View::Grid(_) | View::Compound(_) | View::Parts(_) => {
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

    #[inline(always)]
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
        let core = if ring.len() <= MOST_STACKED {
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
#[inline(always)]
pub fn ends(segment: Segment) -> [Vec2; 2] {
    [segment.a(), segment.b()]
}

/// A box in f64, for pruning. Unlike a `Rect`, it does not saturate.
#[derive(Clone, Copy, Debug)]
pub struct DRect {
    pub min: DVec2,
    pub max: DVec2,
}

/// Covers the few roundings of a pruning test, relative to the largest number in it: 32 of them.
const PRUNING_SLACK: f64 = 16.0 * f64::EPSILON;

impl From<Rect> for DRect {
    #[inline(always)]
    fn from(rect: Rect) -> Self {
        Self { min: rect.min().to_f64(), max: rect.max().to_f64() }
    }
}

impl DRect {
    /// Holds nothing, and meets nothing.
    pub const EMPTY: Self =
        Self { min: DVec2::new(f64::INFINITY, f64::INFINITY), max: DVec2::new(f64::NEG_INFINITY, f64::NEG_INFINITY) };

    #[inline(always)]
    pub fn at(point: DVec2) -> Self {
        Self { min: point, max: point }
    }

    /// The least rect that holds the box.
    #[inline(always)]
    pub fn covering_rect(self) -> Rect {
        let Self { min, max } = self;
        Rect::from_lanes([round_down(min.x), round_down(min.y), round_up(max.x), round_up(max.y)])
    }

    #[inline(always)]
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    #[inline(always)]
    pub fn center(self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    #[inline(always)]
    pub fn holds(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (self.min.y <= other.min.y)
            & (other.max.x <= self.max.x)
            & (other.max.y <= self.max.y)
    }

    /// Whether the boxes share more than their boundaries.
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x < other.max.x)
            & (self.min.y < other.max.y)
            & (other.min.x < self.max.x)
            & (other.min.y < self.max.y)
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Mirrored through the origin.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self { min: -self.max, max: -self.min }
    }

    /// Holds the box at every offset in another.
    #[inline(always)]
    pub fn spread(self, offsets: Self) -> Self {
        Self { min: self.min + offsets.min, max: self.max + offsets.max }
    }

    #[inline(always)]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - DVec2::new(margin, margin), max: self.max + DVec2::new(margin, margin) }
    }

    #[inline(always)]
    pub fn shifted(self, offset: DVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Holds the box at both ends of a motion.
    #[inline(always)]
    pub fn swept(self, motion: DVec2) -> Self {
        Self { min: self.min + motion.min(DVec2::ZERO), max: self.max + motion.max(DVec2::ZERO) }
    }

    #[inline(always)]
    pub fn magnitude(self) -> f64 {
        self.min.abs().max(self.max.abs()).magnitude()
    }

    /// The offsets that bring this box to meet the rect, and a little more.
    #[inline(always)]
    fn offsets_to(self, rect: &Rect) -> Self {
        let other = Self::from(*rect);
        let slack = PRUNING_SLACK * (self.magnitude() + other.magnitude());
        Self { min: other.min - self.max, max: other.max - self.min }.grown(slack)
    }

    /// At most the distance to the rect.
    #[inline]
    pub fn gap_to(self, rect: &Rect) -> f64 {
        let offsets = self.offsets_to(rect);
        offsets.min.max(-offsets.max).max(DVec2::ZERO).length()
    }

    /// False only if the box misses the rect.
    #[inline]
    pub fn may_meet(self, rect: &Rect) -> bool {
        let Self { min, max } = self.offsets_to(rect);
        (min.x <= 0.0) & (min.y <= 0.0) & (max.x >= 0.0) & (max.y >= 0.0)
    }

    /// At most the time, from 0 to 1, at which the moving box meets the rect. Infinite only if it never does.
    #[inline]
    pub fn time_to(self, rect: &Rect, motion: DVec2) -> f64 {
        let Self { min, max } = self.offsets_to(rect);
        let mut enter = 0.0_f64;
        let mut leave = 1.0_f64;
        for (low, high, speed) in [(min.x, max.x, motion.x), (min.y, max.y, motion.y)] {
            if speed != 0.0 {
                let (near, far) = if speed > 0.0 { (low, high) } else { (high, low) };
                (enter, leave) = (enter.max(near / speed), leave.min(far / speed));
            } else if low > 0.0 || high < 0.0 {
                return f64::INFINITY;
            }
        }
        if enter <= leave { enter } else { f64::INFINITY }
    }
}
