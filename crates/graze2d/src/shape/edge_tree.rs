//! Boxes around runs of consecutive edges. Neighbours along an outline are near in space, so no sorting is needed.

use super::Rect;
use crate::math::Vec2;
use alloc::vec::Vec;
use core::ops::Range;

/// Edges in a leaf.
const RUN: usize = 8;

/// A binary tree in depth-first order. A ring that fits one leaf has no nodes.
#[derive(Clone, Debug, Default)]
pub struct EdgeTree {
    nodes: Vec<Rect>,
}

/// A node and the edges below it.
#[derive(Clone)]
struct Branch {
    node: usize,
    edges: Range<usize>,
}

impl Branch {
    fn root(edges: usize) -> Self {
        Self { node: 0, edges: 0..edges }
    }

    #[inline]
    fn halves(&self) -> Option<[Self; 2]> {
        let leaves = self.edges.len().div_ceil(RUN) / 2;
        let middle = self.edges.start + leaves * RUN;
        let first = Self { node: self.node + 1, edges: self.edges.start..middle };
        (leaves > 0).then_some([first, Self { node: self.node + 2 * leaves, edges: middle..self.edges.end }])
    }
}

impl EdgeTree {
    /// Covers a ring that is not empty, and returns its bounds.
    #[inline]
    pub fn rebuild(&mut self, ring: &[Vec2]) -> Rect {
        self.nodes.clear();
        if ring.len() <= RUN {
            return Rect::around(ring[0], ring);
        }
        self.nodes.resize(2 * ring.len().div_ceil(RUN) - 1, Rect::default());
        self.build(ring, Branch::root(ring.len()))
    }

    fn build(&mut self, ring: &[Vec2], branch: Branch) -> Rect {
        let bounds = if let Some([first, second]) = branch.halves() {
            self.build(ring, first).union(&self.build(ring, second))
        } else {
            Rect::around(*ring.get(branch.edges.end).unwrap_or(&ring[0]), &ring[branch.edges])
        };
        if let Some(node) = self.nodes.get_mut(branch.node) {
            *node = bounds;
        }
        bounds
    }

    /// Offers `found` the edges of every leaf whose boxes are all `near`, in order, until it returns true.
    #[inline]
    pub fn any(&self, edges: usize, near: &impl Fn(&Rect) -> bool, found: &mut impl FnMut(usize) -> bool) -> bool {
        self.any_below(Branch::root(edges), near, found)
    }

    fn any_below(&self, branch: Branch, near: &impl Fn(&Rect) -> bool, found: &mut impl FnMut(usize) -> bool) -> bool {
        match branch.halves() {
            Some(halves) => halves.into_iter().any(|h| near(&self.nodes[h.node]) && self.any_below(h, near, found)),
            None => branch.edges.into_iter().any(found),
        }
    }

    /// Searches for the edge of least cost, the cheapest boxes first. `bound` is the least that an edge in a box can
    /// cost, and `visit` tries an edge and returns the least cost so far. Boxes that tie with it are still entered.
    #[inline]
    pub fn least(
        &self,
        edges: usize,
        mut best: f64,
        bound: &impl Fn(&Rect) -> f64,
        visit: &mut impl FnMut(usize) -> f64,
    ) {
        self.least_below(Branch::root(edges), &mut best, bound, visit);
    }

    fn least_below(
        &self,
        branch: Branch,
        best: &mut f64,
        bound: &impl Fn(&Rect) -> f64,
        visit: &mut impl FnMut(usize) -> f64,
    ) {
        let Some(halves) = branch.halves() else { return branch.edges.for_each(|edge| *best = visit(edge)) };
        let mut halves = halves.map(|half| (bound(&self.nodes[half.node]), half));
        if halves[1].0 < halves[0].0 {
            halves.swap(0, 1);
        }
        for (cost, half) in halves {
            if cost <= *best && cost < f64::INFINITY {
                self.least_below(half, best, bound, visit);
            }
        }
    }
}
