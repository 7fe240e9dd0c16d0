//! The public queries. Each takes a view of its shapes, and hands them to `fast` or `pair`.

use super::convex::Goal;
use super::{Contact, Hit, Relation, fast, pair};
use crate::Error;
use crate::exact::delta;
use crate::math::{Pose, Vec2, finite, vec2};
use crate::shape::{AsView, Capsule, Circle, Compound, Grid, Outline, Polygon, Rect, Segment, Shape, View};

/// The queries, for every pair of shapes. Yes/no answers are exact; measures are right to within a few f32 steps of
/// the largest coordinate involved. The trait is sealed.
///
/// ```
/// use graze2d::{Circle, Collide, Rect};
///
/// let (ball, wall) = (Circle::new([0.0, 0.0], 1.0), Rect::new(5.0, -10.0, 1.0, 20.0));
/// assert!(!ball.intersects(&wall));
/// assert_eq!(ball.distance(&wall), 4.0);
/// assert_eq!(ball.cast([1024.0, 0.0], &wall).map(|hit| hit.time * 1024.0), Some(4.0));
/// ```
pub trait Collide: AsView {
    /// Whether the shapes are apart, touching or overlapping.
    #[inline]
    fn relation(&self, other: &impl Collide) -> Relation {
        fast::relation(self.view(), other.view())
    }

    /// Whether the shapes overlap. Touching does not count.
    #[inline]
    fn overlaps(&self, other: &impl Collide) -> bool {
        fast::meets(self.view(), other.view(), Goal::Overlap)
    }

    /// Whether the shapes share a point. Touching counts.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn intersects(&self, other: &impl Collide) -> bool {
        fast::meets(self.view(), other.view(), Goal::Touch)
    }

    /// Whether the point lies in the shape or on its boundary.
    #[inline]
    fn contains_point(&self, point: impl Into<[f32; 2]>) -> bool {
        self.intersects(&vec2(point))
    }

    /// How deep this shape is in the other and which way is out, or `None` if they are apart.
    ///
    /// Moving this shape by `normal * depth` ends the overlap, rounding included. That is the shortest way out for two
    /// convex shapes. For others it is too, unless finding that would take more than about a millisecond's work: then it is along x or y.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn contact(&self, other: &impl Collide) -> Option<Contact> {
        fast::contact_in_line(self.view(), other.view())
    }

    /// The gap between the shapes. Zero exactly when they intersect.
    #[inline]
    fn distance(&self, other: &impl Collide) -> f32 {
        pair::distance(self.view(), other.view())
    }

    /// A point of this shape and a point of the other that are [`distance`](Self::distance) apart, or `None` if
    /// the shapes overlap.
    #[inline]
    fn nearest_points(&self, other: &impl Collide) -> Option<[Vec2; 2]> {
        pair::nearest_points(self.view(), other.view())
    }

    /// Where the segment from `from` to `to` first meets this shape. Touching counts, so a ray never slips along the
    /// seam of two tiles. One that starts in the shape or on its boundary hits there, at time 0.
    #[inline]
    fn raycast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<Hit> {
        let (from, to) = (vec2(from), vec2(to));
        fast::sweep_in_line(from.view(), delta(from, to), self.view(), Goal::Touch).map(|hit| hit.of_ray(from, to))
    }

    /// When this shape, moving by `motion`, first runs into the other. Sliding along a surface, leaving one, or
    /// ending just in touch with one is no hit.
    #[inline]
    fn cast(&self, motion: impl Into<[f32; 2]>, other: &impl Collide) -> Option<Hit> {
        fast::sweep_in_line(self.view(), delta(Vec2::ZERO, vec2(motion)), other.view(), Goal::Overlap)
    }

    /// Like [`cast`](Self::cast), while the other shape moves too.
    #[inline]
    fn cast_moving(
        &self,
        motion: impl Into<[f32; 2]>,
        other: &impl Collide,
        other_motion: impl Into<[f32; 2]>,
    ) -> Option<Hit> {
        fast::sweep_in_line(self.view(), delta(vec2(other_motion), vec2(motion)), other.view(), Goal::Overlap)
    }

    /// The smallest rect that holds the shape, rounded outwards.
    #[inline]
    fn bounds(&self) -> Rect {
        self.view().bounds_in_line()
    }

    /// The shape turned about the origin and then moved, each coordinate rounded once. A rect becomes a polygon,
    /// except by quarter turns.
    #[inline]
    #[must_use]
    fn placed(&self, pose: Pose) -> Shape {
        self.view().placed_in_line(pose)
    }

    /// The shape with each x and each y times its factor, rounded once. A negative factor mirrors it, and zero flattens it.
    ///
    /// Parts keep their numbers, cells their columns and rows, and tiles their sides. A circle or a capsule that is scaled
    /// unevenly becomes a convex polygon that is within 0.5% of it.
    ///
    /// ```
    /// use graze2d::{Collide, Rect};
    ///
    /// let fist = Rect::new(8.0, 0.0, 4.0, 4.0);
    /// assert_eq!(fist.scaled([-2.0, 2.0])?, Rect::new(-24.0, 0.0, 8.0, 8.0).into());
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a factor is not finite. For a grid, also if one is zero, or if the grid is slanted and would be sheared.
    fn scaled(&self, factors: impl Into<[f32; 2]>) -> Result<Shape, Error> {
        self.view().scaled(finite(factors, "factors")?)
    }
}

impl Collide for Vec2 {}
impl Collide for Segment {}
impl Collide for Rect {}
impl Collide for Circle {}
impl Collide for Capsule {}
impl Collide for Polygon {}
impl Collide for Grid {}
impl Collide for Compound {}
impl Collide for Outline {}
impl Collide for Shape {}

/// A view can be of any kind, so its queries are left out of line.
impl Collide for View<'_> {
    #[inline]
    fn contact(&self, other: &impl Collide) -> Option<Contact> {
        fast::contact(*self, other.view())
    }

    #[inline]
    fn raycast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<Hit> {
        let (from, to) = (vec2(from), vec2(to));
        fast::sweep(from.view(), delta(from, to), *self, Goal::Touch).map(|hit| hit.of_ray(from, to))
    }

    #[inline]
    fn cast(&self, motion: impl Into<[f32; 2]>, other: &impl Collide) -> Option<Hit> {
        fast::sweep(*self, delta(Vec2::ZERO, vec2(motion)), other.view(), Goal::Overlap)
    }
}
