//! The distance to a ring: the least gap to any of its edges, with the nearest edges tried first.

use crate::exact::Vector;
use crate::query::convex::{self, Gap};
use crate::shape::{Convex, DRect, Form, Ring, ends};

/// The narrowest gap between a shape and a ring that it does not overlap.
pub fn gap(shape: Form, ring: &Ring) -> Option<Gap> {
    let mut search = GapSearch { ring, best: None };
    match shape {
        Form::Convex(shape) => search.try_piece(shape),
        Form::Concave(other) => {
            let bounds = DRect::from(ring.loose_bounds());
            other.least_edge(f64::INFINITY, &|near| bounds.gap_to(near), &mut |index| {
                search.try_piece(Convex::sharp(&ends(other.edge(index))));
                search.width()
            });
        }
    }
    search.best.map(|(_, gap)| gap)
}

struct GapSearch<'a> {
    ring: &'a Ring<'a>,
    best: Option<([f64; 7], Gap)>,
}

impl GapSearch<'_> {
    fn width(&self) -> f64 {
        self.best.map_or(f64::INFINITY, |(_, gap)| gap.width)
    }

    fn try_piece(&mut self, piece: Convex) {
        let ring = self.ring;
        let extent = piece.extent();
        ring.least_edge(self.width(), &|near| extent.gap_to(near), &mut |index| {
            let edge = ring.edge(index);
            let mut gap = convex::gap(piece, Convex::sharp(&ends(edge)));
            let outwards = edge.delta().to_f64().right().unit();
            // A point or segment that lies on the edge could get the normal of either side. Take the outward one.
            if gap.width == 0.0 && piece.is_thin() && gap.normal == -outwards {
                gap.normal = outwards;
            }
            // Of edges that are equally near, take the one with the longest stretch of contact, since a face on a
            // face has a true normal where a corner has many.
            // The rest only breaks ties, whatever the order of the edges.
            let Gap { width, normal, points: [first, last] } = gap;
            let rank = [width, -(last - first).length(), -normal.dot(outwards), first.x, first.y, normal.x, normal.y];
            if self.best.is_none_or(|(least, _)| rank < least) {
                self.best = Some((rank, gap));
            }
            self.width()
        });
    }
}
