//! Boxes around runs of consecutive edges. Neighbours along a ring are near in space, so no sorting is needed.
//!
//! A compound uses the same tree for its leaves, once it has sorted them.

use super::Rect;
use super::link::Link;
use crate::math::scalar::spread_bits;
use crate::math::{Few, Vec2};
use crate::sort::sort;
use alloc::vec::Vec;
use core::ops::Range;

/// Edges in a leaf.
pub const RUN: usize = 8;

/// A binary tree in depth-first order, with the low and the high corner of each box. Without boxes it is one leaf.
#[derive(Clone, Copy, Debug)]
pub struct EdgeTree<'a> {
    boxes: &'a [[Vec2; 2]],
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

    /// `None` for a leaf.
    fn halves(&self) -> Option<[Self; 2]> {
        let leaves = self.edges.len().div_ceil(RUN) / 2;
        let middle = self.edges.start + leaves * RUN;
        let first = Self { node: self.node + 1, edges: self.edges.start..middle };
        let second = Self { node: self.node + 2 * leaves, edges: middle..self.edges.end };
        (leaves > 0).then_some([first, second])
    }
}

/// How many corners the tree of so many edges has.
pub fn stored_len(edges: usize) -> usize {
    if edges <= RUN { 0 } else { 2 * (2 * edges.div_ceil(RUN) - 1) }
}

/// Fills in the `stored_len` corners for a ring that is not empty, and returns its bounds.
pub fn build(vertices: &[Vec2], links: &[Link], corners: &mut [Vec2]) -> Rect {
    build_over(vertices.len(), corners, &|run| {
        if links.is_empty() {
            return Rect::around(*vertices.get(run.end).unwrap_or(&vertices[0]), &vertices[run]);
        }
        let starts = Rect::around(vertices[run.start], &vertices[run.clone()]);
        let ends = links[run].iter().map(|link| vertices[link.next as usize]);
        ends.fold(starts, |bounds, end| bounds.union(&Rect::ordered(end, end)))
    })
}

/// The same over any items, given the bounds of a run of them.
pub fn build_over(len: usize, corners: &mut [Vec2], bounds_of: &impl Fn(Range<usize>) -> Rect) -> Rect {
    build_branch(bounds_of, corners.as_chunks_mut().0, Branch::root(len))
}

/// The indices of some boxes, along the Z-order curve through their centres. Runs of them then have small bounds.
pub fn spatial_order(boxes: &[Rect]) -> Vec<usize> {
    const STEPS: f64 = u16::MAX as f64;
    if boxes.len() <= RUN {
        return (0..boxes.len()).collect();
    }
    let all = boxes.iter().copied().reduce(|a, b| a.union(&b)).unwrap_or_default();
    let side = (all.max().to_f64() - all.min().to_f64()).magnitude();
    let spread = |share: f64| spread_bits((share * STEPS) as u32);
    let key = |(index, bounds): (usize, &Rect)| {
        let shares = (bounds.center().to_f64() - all.min().to_f64()) / side;
        (spread(shares.y) << 1 | spread(shares.x)) << 32 | index as u64
    };
    let mut keys: Vec<u64> = boxes.iter().enumerate().map(key).collect();
    sort(&mut keys);
    keys.into_iter().map(|key| key as u32 as usize).collect()
}

fn build_branch(bounds_of: &impl Fn(Range<usize>) -> Rect, boxes: &mut [[Vec2; 2]], branch: Branch) -> Rect {
    let bounds = match branch.halves() {
        Some([first, second]) => build_branch(bounds_of, boxes, first).union(&build_branch(bounds_of, boxes, second)),
        None => bounds_of(branch.edges),
    };
    if let Some(corners) = boxes.get_mut(branch.node) {
        *corners = [bounds.min(), bounds.max()];
    }
    bounds
}

impl<'a> EdgeTree<'a> {
    /// From what `build` wrote, or from nothing.
    #[inline]
    pub fn new(corners: &'a [Vec2]) -> Self {
        Self { boxes: corners.as_chunks().0 }
    }

    #[inline]
    fn halves(&self, branch: &Branch) -> Option<[Branch; 2]> {
        branch.halves().filter(|_| !self.boxes.is_empty())
    }

    #[inline]
    fn bounds(&self, branch: &Branch) -> Rect {
        let [min, max] = self.boxes[branch.node];
        Rect::ordered(min, max)
    }

    /// Offers `found` the edges of every leaf whose boxes are all `near`, in order, until it returns true.
    pub fn any(&self, edges: usize, near: &dyn Fn(&Rect) -> bool, found: &mut dyn FnMut(usize) -> bool) -> bool {
        self.any_below(Branch::root(edges), near, found)
    }

    fn any_below(&self, branch: Branch, near: &dyn Fn(&Rect) -> bool, found: &mut dyn FnMut(usize) -> bool) -> bool {
        let Some(halves) = self.halves(&branch) else { return branch.edges.into_iter().any(found) };
        halves.into_iter().any(|half| near(&self.bounds(&half)) && self.any_below(half, near, found))
    }

    /// Searches for the edge of least cost, the cheapest boxes first. `bound` is the least that an edge in a box can
    /// cost, and `visit` tries an edge and returns the least cost so far. Boxes that tie with it are still entered.
    pub fn least(
        &self,
        edges: usize,
        mut best: f64,
        bound: &dyn Fn(&Rect) -> f64,
        visit: &mut dyn FnMut(usize) -> f64,
    ) {
        self.least_below(Branch::root(edges), &mut best, bound, visit);
    }

    fn least_below(
        &self,
        branch: Branch,
        best: &mut f64,
        bound: &dyn Fn(&Rect) -> f64,
        visit: &mut dyn FnMut(usize) -> f64,
    ) {
        let Some(halves) = self.halves(&branch) else { return branch.edges.for_each(|edge| *best = visit(edge)) };
        let mut halves = halves.each(|half| (bound(&self.bounds(&half)), half));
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
