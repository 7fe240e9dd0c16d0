//! A leaf as convex pieces: itself if it is convex, and otherwise the edges of its outline.
//!
//! Edges leave no inner diagonals to catch on. They also leave the inside hollow, which does not matter to a body that
//! starts outside. For one that does not, there is `burial`.

use crate::math::{DVec2, Few, Vec2};
use crate::shape::{Convex, DRect, Form, FormStorage, Rect, Ring, View, ends};

/// Rects are cut off at this multiple of the coordinates in play, so that an endless floor adds no noise.
pub const HORIZON: f64 = 1024.0;

/// A convex polygon with more vertices than this is taken edge by edge, which spares looking at all of them.
const MAX_VERTICES_WHOLE: usize = 32;

/// Two large polygons within this ratio of vertices are both kept whole, or there would be an obstacle for each two edges.
const MAX_RATIO_WHOLE: usize = 4;

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub convex: Convex<'a>,
    /// For an edge, which has the inside on its left: the vertices of the ring before and after it.
    pub neighbours: Option<[Vec2; 2]>,
}

impl<'a> Piece<'a> {
    /// The one piece of a shape that is never cut up, whatever it meets.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn whole<'s: 'a>(shape: View<'s>, storage: &'a mut FormStorage<'s>) -> Option<Self> {
        let is_small = shape.ring().is_none_or(|ring| ring.len() <= MAX_VERTICES_WHOLE);
        if !is_small || !shape.is_convex() {
            return None;
        }
        match Form::of(shape, storage) {
            // Copied whole, it would be read in wider words than it was written in, which stalls.
            Form::Convex(Convex { core, radius }) => Some(Self { convex: Convex { core, radius }, neighbours: None }),
            Form::Concave(_) => None,
        }
    }

    /// For an edge: its outward normal, which is as long as it is.
    #[inline]
    pub fn outwards(&self) -> Option<DVec2> {
        match (self.neighbours, self.convex.core) {
            (Some(_), [start, end]) => Some((end.to_f64() - start.to_f64()).right()),
            _ => None,
        }
    }
}

/// How a shape is cut up to meet another on a path.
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

    fn of(shape: View<'a>, other_len: usize) -> Self {
        let is_small = |ring: &Ring| ring.len() <= MAX_VERTICES_WHOLE.max(MAX_RATIO_WHOLE.saturating_mul(other_len));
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

    /// Offers `found` the whole shape, or the edges whose boxes are `near`, until it returns true.
    pub fn any_piece(&self, near: impl Fn(&Rect) -> bool, mut found: impl FnMut(Piece) -> bool) -> bool {
        match self {
            Self::Whole(shape) => match Form::of(*shape, &mut FormStorage::default()) {
                Form::Convex(convex) => found(Piece { convex, neighbours: None }),
                Form::Concave(_) => false,
            },
            Self::Edges(ring) => ring.any_edge(near, |index| {
                let neighbours = [ring.previous(index), ring.next(ring.next(index))].each(|at| ring.vertex(at));
                found(Piece { convex: Convex::sharp(&ends(ring.edge(index))), neighbours: Some(neighbours) })
            }),
        }
    }
}

/// What is left of a rect within the horizon of coordinates of this magnitude. `None` for any shape that needs no cutting.
pub fn clip_to_horizon(shape: View, magnitude: f64) -> Option<Rect> {
    let View::Rect(rect) = shape else { return None };
    let horizon = DRect::at(DVec2::ZERO).grown(HORIZON * magnitude);
    (!horizon.holds((*rect).into())).then(|| rect.intersection(&horizon.covering_rect())).flatten()
}
