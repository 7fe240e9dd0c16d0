//! Islands and holes. To the queries it is a concave polygon whose boundary has several loops.

use super::clearance;
use super::crossing::{find_crossing, sweep, sweep_order};
use super::draft::{Convexity, Draft};
use super::edge_tree::spatial_order;
use super::link::Link;
use super::packed::{Packed, pack};
use super::polygon::{fault, finite_points};
use super::{AsView, Rect, Ring, Shape, trapezoids};
use crate::Error;
use crate::math::{Pose, Vec2, checked_offset};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

/// A region with any number of islands and holes. Clones share their storage.
///
/// ```
/// use graze2d::{Collide, Outline};
///
/// let square = |low: f32, high: f32| [[low, low], [high, low], [high, high], [low, high]];
/// let frame = Outline::new([square(0.0, 10.0), square(2.0, 8.0)])?;
/// assert!(frame.contains_point([1.0, 5.0]));
/// assert!(!frame.contains_point([5.0, 5.0]));
/// # Ok::<(), graze2d::Error>(())
/// ```
#[derive(Clone)]
pub struct Outline(Arc<Loops>);

struct Loops {
    /// The vertices of all rings, laid out as `packed` describes. Rings that are near each other are stored so.
    data: Arc<[Vec2]>,
    links: Vec<Link>,
    /// Where each ring is stored, in the caller's order.
    rings: Vec<Range<usize>>,
}

impl Outline {
    /// The points that lie in an odd number of these rings. Each ring is the outline of a [`Polygon`](super::Polygon), in
    /// either winding. It takes time in proportion to `n log n`.
    ///
    /// # Errors
    /// If there is no ring, one is no simple polygon, or two cross or touch. The error names them.
    pub fn new<R>(rings: impl IntoIterator<Item = R>) -> Result<Self, Error>
    where
        R: IntoIterator<Item: Into<[f32; 2]>>,
    {
        let checked = |(index, ring)| finite_points(ring).and_then(simple_ring).map_err(|error| error.in_ring(index));
        Self::of_simple_rings(&rings.into_iter().enumerate().map(checked).collect::<Result<Vec<_>, _>>()?)
    }

    /// The rings in the order given, without repeated or straight vertices. Islands are wound so that their signed area is
    /// positive, and holes the other way.
    pub fn rings(&self) -> impl ExactSizeIterator<Item = &[Vec2]> {
        self.0.rings.iter().map(|ring| &self.packed().vertices()[ring.clone()])
    }

    /// The same outline, moved by an offset. It is a [`Shape`], because rounding can make its rings meet.
    /// It then becomes a compound.
    ///
    /// # Panics
    /// If the offset is not finite.
    #[must_use]
    #[track_caller]
    pub fn translated(&self, offset: impl Into<[f32; 2]>) -> Shape {
        self.view().placed(Pose::at(checked_offset(offset)))
    }

    /// From rings that each have their inside on the left.
    fn of_simple_rings(given: &[Vec<Vec2>]) -> Result<Self, Error> {
        let count: usize = given.iter().map(Vec::len).sum();
        if count == 0 || u32::try_from(count).is_err() {
            return Err(Error::OutOfRange("rings", "at least one ring, with fewer than 2³² points in all"));
        }
        let mut draft = Draft::new(Vec::with_capacity(count));
        let mut rings = alloc::vec![0..0; given.len()];
        let mut owners = Vec::with_capacity(count);
        for ring in spatial_order(&given.iter().map(|ring| Rect::around(ring[0], ring)).collect::<Vec<_>>()) {
            rings[ring] = draft.add_loop(&given[ring]);
            owners.resize(draft.vertices.len(), ring);
        }
        if let Some((a, b)) = find_crossing(&draft.ring()) {
            return Err(Error::RingsMeet(owners[a].min(owners[b]), owners[a].max(owners[b])));
        }
        for (ring, is_hole) in rings.iter().zip(find_holes(&draft.ring(), &owners, given.len())) {
            if is_hole == Some(true) {
                draft.vertices[ring.clone()][1..].reverse();
            }
        }
        let clearance = clearance::measure(&draft.ring(), Convexity::Concave);
        let data = pack(&draft.vertices, &draft.links, clearance, 0);
        Ok(Self(Arc::new(Loops { data, links: draft.links, rings })))
    }

    #[inline]
    pub(crate) fn packed(&self) -> Packed<'_> {
        Packed::new(&self.0.data, self.0.links.len(), false)
    }

    #[inline]
    pub(crate) fn ring(&self) -> Ring<'_> {
        Ring { links: &self.0.links, ..self.packed().ring() }
    }

    /// Where in the vertices of [`ring`](Self::ring) each of [`rings`](Self::rings) lies.
    pub(super) fn ranges(&self) -> &[Range<usize>] {
        &self.0.rings
    }

    /// Moves each vertex. If rounding makes the rings meet, a compound of trapezoids stands in.
    pub(super) fn mapped(&self, map: &dyn Fn(Vec2) -> Vec2) -> Shape {
        let rings = self.rings().map(|ring| ring.iter().map(|&vertex| map(vertex)));
        Self::new(rings).map_or_else(|_| trapezoids::mapped(&self.ring(), map), Shape::from)
    }
}

fn simple_ring(points: Vec<Vec2>) -> Result<Vec<Vec2>, Error> {
    let mut draft = Draft::new(points.clone());
    draft.validate().map(|_| draft.vertices).ok_or_else(|| fault(&points))
}

/// A ring is a hole if the region lies just below its first vertex in the sweep. The nearest edge there belongs to a ring
/// that the sweep has already reached.
fn find_holes(all: &Ring, owners: &[usize], count: usize) -> Vec<Option<bool>> {
    let mut holes = alloc::vec![None; count];
    sweep(all, &sweep_order(all), &mut |vertex, [below, _]| {
        let has_region_above =
            |edge: usize| all.edge(edge).a().precedes(all.edge(edge).b()) != (holes[owners[edge]] == Some(true));
        holes[owners[vertex]] = holes[owners[vertex]].or(Some(below.is_some_and(has_region_above)));
        false
    });
    holes
}

impl PartialEq for Outline {
    fn eq(&self, other: &Self) -> bool {
        self.rings().eq(other.rings())
    }
}

impl fmt::Debug for Outline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Outline")?;
        f.debug_list().entries(self.rings()).finish()
    }
}
