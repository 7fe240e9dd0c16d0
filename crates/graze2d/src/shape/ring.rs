//! A polygon's boundary, as the queries see it: vertices, edges, and searches among the edges.

use super::edge_tree::EdgeTree;
use super::link::Link;
use super::{Rect, Segment};
use crate::exact::side;
use crate::math::{Pose, Vec2};
use core::cell::Cell;
use core::cmp::Ordering;

/// A closed chain of edges with its inside on the left, or for an outline several such *loops*, stored one after another.
/// Edge `i` runs from vertex `i` to the next in its loop.
///
/// A ring with a placement places each vertex as it is read, so a query pays only for the edges that it comes near.
/// Such a ring is simple, but rounding may have made a vertex straight.
#[derive(Clone, Copy, Debug)]
pub struct Ring<'a> {
    pub(super) stored: &'a [Vec2],
    /// For each vertex, unless there is only one loop.
    pub(super) links: &'a [Link],
    pub(super) stored_bounds: Rect,
    pub(super) tree: EdgeTree<'a>,
    pub(super) placement: Option<Placement>,
}

/// Where a ring is in the world: a pose, and then a *push*, which is a second pose that only moves.
///
/// A vertex is rounded to f32 after the pose, and again after the push. `shape.placed(pose).placed(push)` rounds at the same
/// two moments. The two must agree, or a test of the ring could contradict the same test of the placed shape.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub pose: Pose,
    pub push: Vec2,
}

impl Placement {
    /// For a point that does not leave the range of f32.
    #[inline]
    pub fn apply(&self, point: Vec2) -> Vec2 {
        self.pose.apply(point) + self.push
    }

    /// Holds every point of the rect, once placed. A placed coordinate rises or falls steadily with each of the point's,
    /// rounding included, so its extremes are at the corners.
    #[inline]
    pub fn cover(&self, rect: &Rect) -> Rect {
        let diagonal = Rect::spanning(self.apply(rect.min()), self.apply(rect.max()));
        if self.pose.rotation().keeps_axes() {
            return diagonal;
        }
        let [_, second, _, fourth] = rect.corners();
        diagonal.union(&Rect::spanning(self.apply(second), self.apply(fourth)))
    }
}

impl Ring<'_> {
    #[inline]
    pub fn len(&self) -> usize {
        self.stored.len()
    }

    #[inline]
    pub fn vertex(&self, index: usize) -> Vec2 {
        match &self.placement {
            None => self.stored[index],
            Some(placement) => placement.apply(self.stored[index]),
        }
    }

    pub fn vertices(&self) -> impl Iterator<Item = Vec2> + Clone {
        (0..self.len()).map(|index| self.vertex(index))
    }

    /// Holds the ring, with room to spare if it is turned. It takes constant time.
    #[inline]
    pub fn loose_bounds(&self) -> Rect {
        self.placed_box(&self.stored_bounds)
    }

    /// The smallest rect that holds the ring.
    pub fn bounds(&self) -> Rect {
        if self.placement.is_none_or(|placement| placement.pose.rotation().keeps_axes()) {
            return self.loose_bounds();
        }
        let bounds = Cell::new(self.edge(0).extent());
        let may_widen = |edges: &Rect| !bounds.get().holds(edges);
        self.any_edge(may_widen, |index| {
            bounds.set(bounds.get().union(&self.edge(index).extent()));
            false
        });
        bounds.get()
    }

    #[inline]
    fn placed_box(&self, stored: &Rect) -> Rect {
        self.placement.as_ref().map_or(*stored, |placement| placement.cover(stored))
    }

    #[inline]
    pub fn next(&self, index: usize) -> usize {
        match self.links.get(index) {
            Some(link) => link.next as usize,
            None if index + 1 == self.len() => 0,
            None => index + 1,
        }
    }

    #[inline]
    pub fn previous(&self, index: usize) -> usize {
        self.links
            .get(index)
            .map_or_else(|| index.checked_sub(1).unwrap_or(self.len() - 1), |link| link.previous as usize)
    }

    #[inline]
    pub fn edge(&self, index: usize) -> Segment {
        Segment::between(self.vertex(index), self.vertex(self.next(index)))
    }

    /// `Greater` at a convex vertex, `Less` at a reflex one, and `Equal` at a straight one.
    #[inline]
    pub fn turn(&self, index: usize) -> Ordering {
        side(self.edge(self.previous(index)).delta(), self.vertex(self.next(index)))
    }

    /// Offers `found` each edge whose box is `near`, in order, until it returns true.
    #[inline]
    pub fn any_edge(&self, near: impl Fn(&Rect) -> bool, mut found: impl FnMut(usize) -> bool) -> bool {
        self.search_edges(&near, &mut found)
    }

    /// Not generic, so that its two dozen callers share one copy.
    fn search_edges(&self, near: &dyn Fn(&Rect) -> bool, found: &mut dyn FnMut(usize) -> bool) -> bool {
        let near_box = |stored: &Rect| near(&self.placed_box(stored));
        self.tree.any(self.len(), &near_box, &mut |index| near(&self.edge(index).extent()) && found(index))
    }

    /// Offers `found` the first edge of each loop, until it returns true. It may leave out those that are not `near`.
    #[inline]
    pub fn any_loop(&self, near: impl Fn(&Rect) -> bool, mut found: impl FnMut(usize) -> bool) -> bool {
        if self.links.is_empty() {
            found(0)
        } else {
            self.any_edge(near, |index| self.previous(index) > index && found(index))
        }
    }

    /// Visits the edges that could cost `best` or less: see [`EdgeTree::least`]. Their order depends on how the ring is
    /// stored, so the caller must break ties by itself.
    pub fn least_edge(&self, mut best: f64, bound: &dyn Fn(&Rect) -> f64, visit: &mut dyn FnMut(usize) -> f64) {
        let bound_of_box = |stored: &Rect| bound(&self.placed_box(stored));
        self.tree.least(self.len(), best, &bound_of_box, &mut |index| {
            let cost = bound(&self.edge(index).extent());
            if cost <= best && cost < f64::INFINITY {
                best = visit(index);
            }
            best
        });
    }

    /// Whether two different edges share more than the vertex between them.
    pub(super) fn edges_clash(&self, first: usize, second: usize) -> bool {
        let (a, b) = (self.edge(first), self.edge(second));
        if !a.extent().meets(&b.extent()) {
            false
        } else if self.next(first) == second {
            a.holds(b.b()) || b.holds(a.a())
        } else if self.next(second) == first {
            a.holds(b.a()) || b.holds(a.b())
        } else {
            a.crosses(&b) || a.holds(b.a()) || a.holds(b.b()) || b.holds(a.a()) || b.holds(a.b())
        }
    }
}
