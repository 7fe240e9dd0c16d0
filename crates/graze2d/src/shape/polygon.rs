//! The public polygon, and the errors that name what is wrong with an outline.

use super::crossing::find_crossing;
use super::draft::{Convexity, Draft};
use super::hull::reduce_to_hull;
use super::normals::{self, MAX_MEASURED_FACES, Normals};
use super::packed::{BLOCK, HEADER, Packed, pack};
use super::{AsView, Shape, clearance};
use crate::Error;
use crate::math::{Pose, Vec2, checked_offset, vec2};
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
pub struct Polygon {
    /// Laid out as `packed` describes.
    data: Arc<[Vec2]>,
    len: u32,
    convex: bool,
    /// Whether the clearance was measured on these very vertices. Placing only carries over a lower bound.
    measured: bool,
    /// Whether `data` ends in [`Normals`], as it does if the polygon is measured, convex and small.
    has_normals: bool,
}

impl Polygon {
    /// The polygon with this outline, in either winding. Repeated neighbours, a repeated closing vertex and
    /// vertices on a straight edge are accepted, and dropped. It takes time in proportion to `n log n` at worst.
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
        if u32::try_from(points.len()).is_err() {
            return Err(Error::OutOfRange("points", "fewer than 2³²"));
        }
        let mut draft = Draft::new(points.to_vec());
        let convexity = draft.validate().ok_or_else(|| fault(points))?;
        let clearance = clearance::measure(&draft.ring(), convexity);
        Ok(Self::with_measures(&draft.vertices, convexity, clearance))
    }

    /// From a valid ring, with the clearance that was measured on it.
    fn with_measures(vertices: &[Vec2], convexity: Convexity, clearance: f32) -> Self {
        let convex = convexity == Convexity::Convex;
        let has_normals = convex && vertices.len() <= MAX_MEASURED_FACES;
        let spare = if has_normals { normals::stored_len(vertices.len()) } else { 0 };
        let mut data = pack(vertices, &[], clearance, spare);
        if has_normals {
            let start = data.len() - spare;
            Normals::write(vertices, &mut Arc::make_mut(&mut data)[start..]);
        }
        Self { data, len: vertices.len() as u32, convex, measured: true, has_normals }
    }

    /// From a valid ring with at least this clearance.
    pub(super) fn unmeasured(vertices: &[Vec2], convexity: Convexity, clearance: f32) -> Self {
        let convex = convexity == Convexity::Convex;
        Self {
            data: pack(vertices, &[], clearance, 0),
            len: vertices.len() as u32,
            convex,
            measured: false,
            has_normals: false,
        }
    }

    /// From the header and the one block of a convex polygon.
    #[inline]
    pub(super) fn from_block(data: [Vec2; HEADER + BLOCK], len: usize) -> Self {
        Self { data: Arc::new(data), len: len as u32, convex: true, measured: false, has_normals: false }
    }

    /// Measures the clearance if that has not been done. A world does so for its bodies, so that how it treats one
    /// depends on the vertices alone, which are all that is saved.
    pub(crate) fn measure(&mut self) {
        if !self.measured {
            let convexity = if self.convex { Convexity::Convex } else { Convexity::Concave };
            let clearance = clearance::measure(&self.packed().ring(), convexity);
            *self = Self::with_measures(self.vertices(), convexity, clearance);
        }
    }

    /// The corners, wound so that the signed area is positive: anticlockwise if y is up.
    #[inline]
    pub fn vertices(&self) -> &[Vec2] {
        self.packed().vertices()
    }

    /// Whether the outline has no dent.
    #[inline]
    pub fn is_convex(&self) -> bool {
        self.convex
    }

    /// The same polygon, moved by an offset. It is a [`Shape`], because rounding can flatten a thin polygon
    /// into a segment.
    ///
    /// # Panics
    /// If the offset is not finite.
    #[must_use]
    #[track_caller]
    pub fn translated(&self, offset: impl Into<[f32; 2]>) -> Shape {
        self.view().placed(Pose::at(checked_offset(offset)))
    }

    #[inline]
    pub(crate) fn normals(&self) -> Option<Normals<'_>> {
        let start = self.has_normals.then(|| self.data.len() - normals::stored_len(self.len as usize))?;
        Normals::read(self.data.get(start..)?, self.len as usize)
    }

    #[inline]
    pub(crate) fn packed(&self) -> Packed<'_> {
        Packed::new(&self.data, self.len as usize, self.convex)
    }
}

pub(super) fn finite_points(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Vec<Vec2>, Error> {
    let points: Vec<Vec2> = points.into_iter().map(vec2).collect();
    points.iter().position(|point| !point.is_finite()).map_or(Ok(points), |index| Err(Error::VertexNotFinite(index)))
}

/// What is wrong with a refused outline, in the caller's own numbering.
pub(super) fn fault(points: &[Vec2]) -> Error {
    let mut hull = points.to_vec();
    reduce_to_hull(&mut hull);
    if hull.len() < 3 {
        return Error::NoArea;
    }
    let edges: Vec<usize> = (0..points.len()).filter(|&i| points[i] != points[(i + 1) % points.len()]).collect();
    let draft = Draft::new(edges.iter().map(|&index| points[index]).collect());
    find_crossing(&draft.ring()).map_or(Error::NoArea, |(a, b)| Error::SelfCrossing(edges[a], edges[b]))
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
