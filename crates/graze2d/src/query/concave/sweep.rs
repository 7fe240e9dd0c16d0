//! Rays and casts against a ring: the earliest hit on any edge that faces the motion.

use super::locate::{Location, leads_inside, location_on_edge};
use crate::exact::{Delta, Vector, cross, delta, dot, side};
use crate::math::{DVec2, Few, Vec2, middle};
use crate::query::convex::{self, Feature, Goal, Side, TimeOfImpact};
use crate::shape::{Convex, DRect, Form, Ring, ends};

/// The first hit of a shape on a ring, on the terms of [`convex::sweep`].
pub fn sweep(shape: Form, motion: Delta, ring: &Ring, goal: Goal) -> Option<TimeOfImpact> {
    let mut search = ImpactSearch { ring, motion, goal, best: None };
    match shape {
        Form::Convex(shape) => search.try_piece(shape),
        // A ring that starts free can first overlap only with an edge that faces the way it moves, so cast just those.
        Form::Concave(mover) => mover.least_edge(
            1.0,
            &|near| DRect::from(*near).time_to(&ring.loose_bounds(), motion.to_f64()),
            &mut |index| {
                if cross(mover.edge(index).delta(), motion).sign().is_lt() {
                    search.try_piece(Convex::sharp(&ends(mover.edge(index))));
                }
                search.latest()
            },
        ),
    }
    search.best
}

struct ImpactSearch<'a> {
    ring: &'a Ring<'a>,
    motion: Delta,
    goal: Goal,
    best: Option<TimeOfImpact>,
}

impl ImpactSearch<'_> {
    /// No hit after this time can be the first.
    fn latest(&self) -> f64 {
        self.best.map_or(1.0, |impact| impact.free_time.next_up().into())
    }

    fn try_piece(&mut self, piece: Convex) {
        let extent = piece.extent();
        let direction = self.motion.to_f64();
        // The last terms only break ties, whatever the order of the edges.
        let rank = |TimeOfImpact { time, free_time, normal, point, scale }: TimeOfImpact| {
            [free_time.into(), time, normal.dot(direction), point.x, point.y, normal.x, normal.y, scale]
        };
        self.ring.least_edge(self.latest(), &|near| extent.time_to(near, direction), &mut |index| {
            for impact in [self.hit_edge(piece, index), self.slip_in(piece, index)].into_iter().flatten() {
                if self.best.is_none_or(|best| rank(impact) < rank(best)) {
                    self.best = Some(impact);
                }
            }
            self.latest()
        });
    }

    fn hit_edge(&self, piece: Convex, index: usize) -> Option<TimeOfImpact> {
        let edge = self.ring.edge(index);
        let facing = cross(edge.delta(), self.motion).sign();
        let counts = facing.is_gt() || (facing.is_eq() && self.goal == Goal::Touch);
        counts.then(|| convex::sweep(piece, self.motion, Convex::sharp(&ends(edge)), self.goal)).flatten()
    }

    /// A thin piece can get inside without crossing any edge: from lying on one, or through a vertex.
    fn slip_in(&self, piece: Convex, index: usize) -> Option<TimeOfImpact> {
        if self.goal == Goal::Touch || !piece.is_thin() {
            return None;
        }
        let first = piece.core[0];
        let last = piece.core[piece.core.len() - 1];
        let edge = self.ring.edge(index);
        let line = delta(first, last);
        let lies_on_edge = if cross(line, self.motion).sign().is_eq() {
            let tip = if dot(line, self.motion).sign().is_gt() { last } else { first };
            if let Some(impact) = self.through_vertex(tip, index) {
                return Some(impact);
            }
            location_on_edge(self.ring, index, tip) == Some(Location::Edge(index))
        } else {
            let shared = edge.extent().intersection(&piece.core_bounds()).is_some_and(|part| part.min() != part.max());
            shared && side(edge.delta(), first).is_eq() && side(edge.delta(), last).is_eq()
        };
        (lies_on_edge && cross(edge.delta(), self.motion).sign().is_gt()).then(|| {
            let normal = edge.delta().to_f64().right().unit();
            let points = convex::touch_points(piece, DVec2::ZERO, Convex::sharp(&ends(edge)), normal);
            TimeOfImpact {
                time: 0.0,
                free_time: 0.0,
                normal,
                point: middle(points),
                scale: edge.extent().magnitude().into(),
            }
        })
    }

    fn through_vertex(&self, tip: Vec2, index: usize) -> Option<TimeOfImpact> {
        let ring = self.ring;
        let motion = self.motion;
        let vertex = self.ring.vertex(index);
        let corner = delta(tip, vertex);
        let enters = cross(motion, corner).sign().is_eq()
            && dot(motion, corner).sign().is_ge()
            && dot(motion, corner.after(motion, 1.0)).sign().is_lt()
            && leads_inside(ring, Location::Vertex(index), motion, false);
        enters.then(|| {
            let [before, after] = [ring.previous(index), index].each(|edge| Side {
                start: corner,
                end: corner,
                along: ring.edge(edge).delta(),
            });
            let speed = |side: Side| cross(side.along, motion).value() / side.along.to_f64().length();
            let face = Feature::Face(if speed(before) > speed(after) { before } else { after });
            convex::impact(Convex::sharp(&[tip]), motion, Convex::sharp(&[vertex]), face)
        })
    }
}
