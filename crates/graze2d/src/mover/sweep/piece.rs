//! A shape as convex pieces: itself if it is convex and has at most 32 vertices, and otherwise the edges of its outline.
//!
//! Edges leave no inner diagonals to catch on. They also leave the inside hollow, which does not matter to a body that
//! starts outside. The search for a free position tests for containment by itself.

use crate::math::{DVec2, Vec2};
use crate::query::curve::is_in_fan;
use crate::query::form::{Convex, Form, FormStorage, ends};
use crate::shape::{Rect, Ring, View};

/// A convex polygon with more vertices than this is taken edge by edge, which spares looking at all of them.
const MOST_VERTICES_WHOLE: usize = 32;

/// Two large polygons within this ratio of vertices are both kept whole, or there would be an obstacle for each two edges.
const MOST_RATIO_WHOLE: usize = 4;

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub convex: Convex<'a>,
    /// For an edge, which has the inside on its left: the vertices of the ring before and after it.
    pub neighbours: Option<[Vec2; 2]>,
}

impl Piece<'_> {
    /// For an edge: its outward normal, which is as long as it is.
    #[inline(always)]
    pub fn outwards(&self) -> Option<DVec2> {
        match (self.neighbours, self.convex.core) {
            (Some(_), [start, end]) => Some((end.to_f64() - start.to_f64()).right()),
            _ => None,
        }
    }

    /// Whether the shape can have this normal here. An edge stands for itself and for the vertex at its start.
    pub fn is_exposed_along(&self, normal: DVec2) -> bool {
        let (Some(last), Some([before, _])) = (self.outwards(), self.neighbours) else { return true };
        let first = (self.convex.core[0].to_f64() - before.to_f64()).right();
        // A shape that touches a reflex vertex also touches both of its edges.
        let first = if first.cross(last) > 0.0 { first } else { last };
        is_in_fan([first.unit(), last.unit()], normal)
    }
}

/// How a shape is cut up to meet another.
#[derive(Clone, Copy)]
pub enum Split<'a> {
    Whole(View<'a>),
    Edges(Ring<'a>),
}

impl<'a> Split<'a> {
    /// The splits of a collider and a solid.
    #[inline]
    pub fn both(collider: View<'a>, solid: View<'a>) -> [Self; 2] {
        let solid = Self::of(solid, Self::Whole(collider).piece_len());
        [Self::of(collider, solid.piece_len()), solid]
    }

    #[inline]
    fn of(shape: View<'a>, other_len: usize) -> Self {
        let is_small = |ring: &Ring| ring.len() <= MOST_VERTICES_WHOLE.max(MOST_RATIO_WHOLE.saturating_mul(other_len));
        match shape.ring() {
            Some(ring) if !(shape.is_convex() && is_small(&ring)) => Self::Edges(ring),
            _ => Self::Whole(shape),
        }
    }

    /// At least the number of vertices in a piece.
    #[inline]
    fn piece_len(&self) -> usize {
        match self {
            Self::Whole(shape) if shape.is_convex() => shape.ring().map_or(4, |ring| ring.len()),
            _ => 2,
        }
    }

    /// Visits the whole shape, or the edges whose boxes are `near`.
    #[inline]
    pub fn for_each_piece(&self, near: impl Fn(&Rect) -> bool, mut visit: impl FnMut(Piece)) {
        match self {
            Self::Whole(shape) => {
                if let Form::Convex(convex) = Form::of(*shape, &mut FormStorage::default()) {
                    visit(Piece { convex, neighbours: None });
                }
            }
            Self::Edges(ring) => {
                ring.any_edge(near, |index| {
                    let neighbours = [ring.previous(index), ring.next(ring.next(index))].map(|at| ring.vertex(at));
                    visit(Piece { convex: Convex::sharp(&ends(ring.edge(index))), neighbours: Some(neighbours) });
                    false
                });
            }
        }
    }
}
