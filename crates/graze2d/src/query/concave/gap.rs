use crate::exact::Vector;
use crate::query::convex::{self, Gap};
use crate::query::form::{Convex, Extent, Form, ends};
use crate::shape::Outline;

/// The narrowest gap between a shape and an outline that it does not overlap.
pub fn gap(shape: Form, outline: &Outline) -> Option<Gap> {
    let mut search = Search { outline, best: None };
    match shape {
        Form::Convex(shape) => search.try_piece(shape),
        Form::Concave(other) => {
            let bounds = Extent::from(outline.bounds());
            other.least_edge(
                f64::INFINITY,
                |near| bounds.gap_to(near),
                |index| {
                    search.try_piece(Convex::sharp(&ends(other.edge(index))));
                    search.width()
                },
            );
        }
    }
    search.best.map(|(_, gap)| gap)
}

struct Search<'a> {
    outline: &'a Outline,
    best: Option<([f64; 3], Gap)>,
}

impl Search<'_> {
    fn width(&self) -> f64 {
        self.best.map_or(f64::INFINITY, |(_, gap)| gap.width)
    }

    fn try_piece(&mut self, piece: Convex) {
        let (outline, extent) = (self.outline, piece.extent());
        outline.least_edge(
            self.width(),
            |near| extent.gap_to(near),
            |index| {
                let edge = outline.edge(index);
                let (mut gap, outwards) =
                    (convex::gap(piece, Convex::sharp(&ends(edge))), edge.delta().wide().right().unit());
                // An edge on its own has two sides, and a thin piece that lies along it is on both.
                if gap.width == 0.0 && piece.is_thin() && gap.normal == -outwards {
                    gap.normal = outwards;
                }
                // Among edges that touch, the one with the longest stretch of contact has the telling normal.
                let rank = [gap.width, -(gap.points[1] - gap.points[0]).length(), -gap.normal.dot(outwards)];
                if self.best.is_none_or(|(least, _)| rank < least) {
                    self.best = Some((rank, gap));
                }
                self.width()
            },
        );
    }
}
