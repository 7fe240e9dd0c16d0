//! A closed ring of vertices, and the checks that make it a simple polygon.

use super::edge_tree::EdgeTree;
use super::{Faces, Rect, Segment};
use crate::exact::side;
use crate::math::Vec2;
use alloc::vec::Vec;
use core::cmp::Ordering;

/// Once [`settle`](Self::settle) has accepted it, a simple ring with no straight vertex and its inside on the left.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub(super) ring: Vec<Vec2>,
    bounds: Rect,
    convex: bool,
    tree: EdgeTree,
    faces: Faces,
}

impl Outline {
    #[inline(always)]
    pub fn vertices(&self) -> &[Vec2] {
        &self.ring
    }

    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    #[inline(always)]
    pub fn is_convex(&self) -> bool {
        self.convex
    }

    /// Empty unless the ring is convex and small.
    #[inline(always)]
    pub fn faces(&self) -> &Faces {
        &self.faces
    }

    #[inline(always)]
    pub fn next(&self, index: usize) -> usize {
        if index + 1 == self.ring.len() { 0 } else { index + 1 }
    }

    #[inline(always)]
    pub fn previous(&self, index: usize) -> usize {
        index.checked_sub(1).unwrap_or(self.ring.len() - 1)
    }

    /// The edge from this vertex to the next.
    #[inline(always)]
    pub fn edge(&self, index: usize) -> Segment {
        Segment::between(self.ring[index], self.ring[self.next(index)])
    }

    /// `Greater` at a convex vertex, `Less` at a reflex one.
    #[inline]
    pub fn turn(&self, index: usize) -> Ordering {
        side(self.edge(self.previous(index)).delta(), self.ring[self.next(index)])
    }

    /// Offers `found` each edge whose box is `near`, until it returns true.
    #[inline]
    pub fn any_edge(&self, near: impl Fn(&Rect) -> bool, mut found: impl FnMut(usize) -> bool) -> bool {
        self.tree.any(self.ring.len(), &near, &mut |index| near(&self.edge(index).extent()) && found(index))
    }

    /// Visits the edges that could cost `best` or less: see [`EdgeTree::least`].
    #[inline]
    pub fn least_edge(&self, mut best: f64, bound: impl Fn(&Rect) -> f64, mut visit: impl FnMut(usize) -> f64) {
        self.tree.least(self.ring.len(), best, &bound, &mut |index| {
            let cost = bound(&self.edge(index).extent());
            if cost <= best && cost < f64::INFINITY {
                best = visit(index);
            }
            best
        });
    }

    /// Takes the ring as it is, if it is strictly convex with its inside on the left.
    pub(super) fn settle_convex(&mut self) -> bool {
        let count = self.ring.len();
        if count < 3 {
            return false;
        }
        self.index();
        self.faces = Faces::of_ring(&self.ring, &self.bounds);
        let rising = |index: usize| self.ring[index].precedes(self.ring[self.next(index)]);
        // Left turns alone allow a star, which changes direction more than twice.
        self.convex = self.faces.is_surely_convex()
            || ((0..count).all(|index| self.turn(index).is_gt())
                && (0..count).filter(|&index| rising(index) != rising(self.next(index))).count() == 2);
        if !self.convex {
            self.faces = Faces::default();
        }
        self.convex
    }

    /// Drops repeated and straight vertices and fixes the winding. False if the ring is not simple or has no area.
    pub(super) fn settle(&mut self) -> bool {
        if self.settle_convex() {
            return true;
        }
        self.drop_needless_vertices();
        if self.ring.len() < 3 {
            return false;
        }
        // The first vertex in x order is convex.
        let first = (1..self.ring.len()).fold(0, |a, b| if self.ring[b].precedes(self.ring[a]) { b } else { a });
        if self.turn(first).is_lt() {
            self.ring[1..].reverse();
        }
        self.settle_convex() || self.first_crossing().is_none()
    }

    pub(super) fn index(&mut self) {
        self.bounds = self.tree.rebuild(&self.ring);
    }

    fn drop_needless_vertices(&mut self) {
        let ring = &mut self.ring;
        let needless = |before, vertex, after| Segment::between(before, after).holds(vertex);
        let mut kept = 0;
        for index in 0..ring.len() {
            let vertex = ring[index];
            while kept >= 2 && needless(ring[kept - 2], ring[kept - 1], vertex) {
                kept -= 1;
            }
            ring[kept] = vertex;
            kept += 1;
        }
        let mut first = 0;
        while kept - first >= 3 {
            if needless(ring[kept - 2], ring[kept - 1], ring[first]) {
                kept -= 1;
            } else if needless(ring[kept - 1], ring[first], ring[first + 1]) {
                first += 1;
            } else {
                break;
            }
        }
        ring.truncate(kept);
        ring.drain(..first);
    }

    /// The first two edges that meet where they should not.
    pub(super) fn first_crossing(&mut self) -> Option<(usize, usize)> {
        self.index();
        (0..self.ring.len()).find_map(|first| {
            let (edge, mut second) = (self.edge(first), None);
            let crosses = |other| {
                second = (other > first && self.edges_clash(first, other)).then_some(other);
                second.is_some()
            };
            self.any_edge(|bounds| edge.may_meet(bounds), crosses);
            Some((first, second?))
        })
    }

    /// Whether two different edges share more than the vertex between them.
    pub(super) fn edges_clash(&self, first: usize, second: usize) -> bool {
        let (a, b) = (self.edge(first), self.edge(second));
        if self.next(first) == second {
            a.holds(b.b()) || b.holds(a.a())
        } else if self.next(second) == first {
            a.holds(b.a()) || b.holds(a.b())
        } else {
            a.crosses(&b) || a.holds(b.a()) || a.holds(b.b()) || b.holds(a.a()) || b.holds(a.b())
        }
    }
}
