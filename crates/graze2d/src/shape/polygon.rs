use super::hull::reduce_to_hull;
use super::place::offset;
use super::{AsView, Outline, Shape};
use crate::Error;
use crate::math::{Pose, Vec2, vec2};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

/// A simple polygon, convex or concave, with any number of vertices. Clones share their storage.
///
/// ```
/// use graze2d::{Collide, Polygon};
///
/// let corner = Polygon::new([[0.0, 0.0], [4.0, 0.0], [4.0, 2.0], [2.0, 2.0], [2.0, 4.0], [0.0, 4.0]])?;
/// assert!(corner.contains_point([1.0, 3.0]));
/// assert!(!corner.contains_point([3.0, 3.0]));
/// # Ok::<(), graze2d::Error>(())
/// ```
#[derive(Clone)]
pub struct Polygon(pub(super) Arc<Outline>);

impl Polygon {
    /// The polygon with this outline, in either winding. Repeated neighbours, a repeated closing vertex and
    /// vertices on a straight edge are accepted, and dropped.
    ///
    /// # Errors
    /// If a vertex is not finite, the outline has no area, or it crosses or touches itself.
    pub fn new(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self, Error> {
        Self::from_outline(&finite_points(points)?)
    }

    /// The smallest convex polygon that holds all the points.
    ///
    /// # Errors
    /// If a point is not finite, or all lie on one line.
    pub fn convex_hull(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self, Error> {
        let mut points = finite_points(points)?;
        reduce_to_hull(&mut points);
        Self::from_outline(&points)
    }

    fn from_outline(points: &[Vec2]) -> Result<Self, Error> {
        let mut outline = Outline::default();
        outline.ring = points.to_vec();
        if outline.settle() { Ok(Self(Arc::new(outline))) } else { Err(fault(points)) }
    }

    /// The corners, wound so that the signed area is positive: anticlockwise if y is up.
    #[inline]
    pub fn vertices(&self) -> &[Vec2] {
        self.0.vertices()
    }

    /// Whether the outline has no dent.
    #[inline]
    pub fn is_convex(&self) -> bool {
        self.0.is_convex()
    }

    /// The same polygon, moved by an offset. It is a [`Shape`], because rounding can flatten a thin polygon
    /// into a segment.
    ///
    /// # Panics
    /// If the offset is not finite.
    #[must_use]
    #[track_caller]
    pub fn translated(&self, offset: impl Into<[f32; 2]>) -> Shape {
        self.view().placed(Pose::at(self::offset(offset)))
    }

    #[inline(always)]
    pub(crate) fn outline(&self) -> &Outline {
        &self.0
    }
}

fn finite_points(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Vec<Vec2>, Error> {
    let points: Vec<Vec2> = points.into_iter().map(vec2).collect();
    points.iter().position(|point| !point.is_finite()).map_or(Ok(points), |index| Err(Error::VertexNotFinite(index)))
}

/// What is wrong with a refused outline, in the caller's own numbering.
fn fault(points: &[Vec2]) -> Error {
    let mut hull = points.to_vec();
    reduce_to_hull(&mut hull);
    if hull.len() < 3 {
        return Error::NoArea;
    }
    let edges: Vec<usize> = (0..points.len()).filter(|&i| points[i] != points[(i + 1) % points.len()]).collect();
    let mut outline = Outline::default();
    outline.ring = edges.iter().map(|&index| points[index]).collect();
    outline.first_crossing().map_or(Error::NoArea, |(a, b)| Error::SelfCrossing(edges[a], edges[b]))
}

impl PartialEq for Polygon {
    fn eq(&self, other: &Self) -> bool {
        self.vertices() == other.vertices()
    }
}

impl fmt::Debug for Polygon {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Polygon").field(&self.vertices()).finish()
    }
}
