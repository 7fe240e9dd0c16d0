//! Turning a list of points into the ring of a simple polygon.

use super::crossing::find_crossing;
use super::edge_tree::{self, EdgeTree};
use super::link::Link;
use super::{Rect, Ring, Segment};
use crate::math::Vec2;
use alloc::vec::Vec;
use core::ops::Range;

/// A ring that may still be changed, and may cross itself.
pub struct Draft {
    pub vertices: Vec<Vec2>,
    /// Empty for a single loop.
    pub links: Vec<Link>,
    /// As of the last call of `index_edges`.
    boxes: Vec<Vec2>,
    bounds: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Convexity {
    Convex,
    Concave,
}

impl Draft {
    pub fn new(vertices: Vec<Vec2>) -> Self {
        Self { vertices, links: Vec::new(), boxes: Vec::new(), bounds: Rect::default() }
    }

    /// For a draft that is made only of such loops. Returns where the vertices are.
    pub fn add_loop(&mut self, vertices: &[Vec2]) -> Range<usize> {
        let first = self.vertices.len();
        let len = vertices.len();
        let at = |index: usize| (first + index % len) as u32;
        self.vertices.extend_from_slice(vertices);
        self.links.extend((0..len).map(|index| Link { previous: at(index + len - 1), next: at(index + 1) }));
        first..first + len
    }

    /// Its bounds and searches hold only after `index_edges`.
    pub fn ring(&self) -> Ring<'_> {
        Ring {
            stored: &self.vertices,
            links: &self.links,
            stored_bounds: self.bounds,
            tree: EdgeTree::new(&self.boxes),
            placement: None,
        }
    }

    /// For a draft that is not empty.
    pub fn index_edges(&mut self) {
        self.boxes.resize(edge_tree::stored_len(self.vertices.len()), Vec2::ZERO);
        self.bounds = edge_tree::build(&self.vertices, &self.links, &mut self.boxes);
    }

    /// Drops repeated and straight vertices and puts the inside on the left. `None` if the ring has no area, or
    /// crosses or touches itself.
    pub fn validate(&mut self) -> Option<Convexity> {
        let convexity = self.normalize()?;
        (convexity == Convexity::Convex || find_crossing(&self.ring()).is_none()).then_some(convexity)
    }

    /// Like `validate`, for a ring that is known not to cross itself.
    pub fn normalize(&mut self) -> Option<Convexity> {
        if self.is_strictly_convex() {
            return Some(Convexity::Convex);
        }
        self.drop_straight_vertices();
        if self.vertices.len() < 3 {
            return None;
        }
        // The first vertex in x order is convex, so its turn gives the winding.
        let earlier = |a: usize, b: usize| if self.vertices[b].precedes(self.vertices[a]) { b } else { a };
        if self.ring().turn((1..self.vertices.len()).fold(0, earlier)).is_lt() {
            self.vertices[1..].reverse();
        }
        Some(if self.is_strictly_convex() { Convexity::Convex } else { Convexity::Concave })
    }

    /// Whether the ring is strictly convex in either winding. If so, its inside is then on the left.
    pub fn wind_if_convex(&mut self) -> bool {
        self.is_strictly_convex() || {
            self.vertices[1..].reverse();
            self.is_strictly_convex()
        }
    }

    /// Whether the ring turns left at every vertex, and goes round once.
    pub fn is_strictly_convex(&self) -> bool {
        let ring = self.ring();
        let rises = |index: usize| ring.vertex(index).precedes(ring.vertex(ring.next(index)));
        // Left turns alone allow a pentagram, whose edges change between rising and falling more than twice.
        let reversals = || (0..ring.len()).filter(|&index| rises(index) != rises(ring.next(index))).count();
        ring.len() >= 3 && (0..ring.len()).all(|index| ring.turn(index).is_gt()) && reversals() == 2
    }

    /// Drops each vertex that lies on the segment between its neighbours, which includes repeated ones.
    fn drop_straight_vertices(&mut self) {
        let vertices = &mut self.vertices;
        let is_straight = |before, vertex, after| Segment::between(before, after).holds(vertex);
        let mut kept = 0;
        for index in 0..vertices.len() {
            let vertex = vertices[index];
            while kept >= 2 && is_straight(vertices[kept - 2], vertices[kept - 1], vertex) {
                kept -= 1;
            }
            vertices[kept] = vertex;
            kept += 1;
        }
        // Then the same where the end of the list joins its start.
        let mut first = 0;
        while kept - first >= 3 {
            if is_straight(vertices[kept - 2], vertices[kept - 1], vertices[first]) {
                kept -= 1;
            } else if is_straight(vertices[kept - 1], vertices[first], vertices[first + 1]) {
                first += 1;
            } else {
                break;
            }
        }
        vertices.truncate(kept);
        vertices.drain(..first);
    }
}
