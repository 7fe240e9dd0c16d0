//! The Minkowski difference `b - a` of two convex cores: the offsets by which `a` can move to meet `b`.

use crate::exact::{Delta, Vector, cross, delta};
use crate::math::{DVec2, Vec2};
use core::cmp::Ordering;

/// A side of the difference, whose inside is on the left. Each corner runs from a vertex of `a` to one of `b`.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub start: Delta,
    pub end: Delta,
    /// Parallel to the side, but not as long if both cores have an edge in this direction.
    pub along: Delta,
}

impl Side {
    /// The outward unit normal. A difference that is one point has none, and gets the y axis.
    #[inline]
    pub fn normal(&self) -> DVec2 {
        if self.along.is_zero() { DVec2::new(0.0, 1.0) } else { self.along.to_f64().right().unit() }
    }
}

/// The sides in order, found by merging the edges of both cores by direction. A difference that is a segment has
/// two, and one that is a point has one, of no length.
pub fn sides<'a>(a: &'a [Vec2], b: &'a [Vec2]) -> Sides<'a> {
    Sides {
        a: CoreEdges::new(a, |vertex, best| best.precedes(vertex)),
        b: CoreEdges::new(b, |vertex, best| vertex.precedes(best)),
        lone_point: a.len() + b.len() == 2,
    }
}

#[derive(Clone)]
pub struct Sides<'a> {
    a: CoreEdges<'a>,
    b: CoreEdges<'a>,
    lone_point: bool,
}

impl Iterator for Sides<'_> {
    type Item = Side;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn next(&mut self) -> Option<Side> {
        let start = delta(self.a.vertex(), self.b.vertex());
        let (along, order) = match (self.a.edge().map(Delta::reversed), self.b.edge()) {
            (Some(a), Some(b)) => {
                let order = by_direction(a, b);
                (if order.is_lt() { a } else { b }, order)
            }
            (Some(a), None) => (a, Ordering::Less),
            (None, Some(b)) => (b, Ordering::Greater),
            (None, None) => {
                return core::mem::take(&mut self.lone_point).then_some(Side {
                    start,
                    end: start,
                    along: Delta::default(),
                });
            }
        };
        if order.is_le() {
            self.a.advance();
        }
        if order.is_ge() {
            self.b.advance();
        }
        Some(Side { start, end: delta(self.a.vertex(), self.b.vertex()), along })
    }
}

/// Orders directions anticlockwise, starting just after straight down.
#[inline]
fn by_direction(a: Delta, b: Delta) -> Ordering {
    let falling = |edge: Delta| edge.to.precedes(edge.from);
    falling(a).cmp(&falling(b)).then_with(|| cross(b, a).sign())
}

/// Once round a core, from its first vertex in some order.
#[derive(Clone)]
struct CoreEdges<'a> {
    core: &'a [Vec2],
    index: usize,
    edges_left: usize,
}

impl<'a> CoreEdges<'a> {
    fn new(core: &'a [Vec2], comes_first: impl Fn(Vec2, Vec2) -> bool) -> Self {
        let index = (1..core.len()).fold(0, |best, k| if comes_first(core[k], core[best]) { k } else { best });
        Self { core, index, edges_left: if core.len() > 1 { core.len() } else { 0 } }
    }

    #[inline]
    fn vertex(&self) -> Vec2 {
        self.core[self.index]
    }

    #[inline]
    fn next_index(&self) -> usize {
        if self.index + 1 == self.core.len() { 0 } else { self.index + 1 }
    }

    #[inline]
    fn edge(&self) -> Option<Delta> {
        (self.edges_left > 0).then(|| delta(self.vertex(), self.core[self.next_index()]))
    }

    #[inline]
    fn advance(&mut self) {
        self.index = self.next_index();
        self.edges_left -= 1;
    }
}
