//! The way out for two concave rings: of a few likely directions, the one along which the overlap ends first.
//!
//! As one ring moves along a direction, an edge of it crosses an edge of the other during one *span* of the travel. Two edges
//! can cross only where their shadows across the direction overlap, which is their *lane*. The rings overlap for as long as any
//! span lasts, so the candidates for the depth are the ends of the merged spans, and the exact test picks the first that is free.

use super::penetration::round_push;
use crate::exact::Vector;
use crate::math::scalar::TINIEST;
use crate::math::scalar::{greater, lesser, round};
use crate::math::{DVec2, Vec2};
use crate::query::Contact;
use crate::query::convex::padded_depth;
use crate::query::form::DRect;
use crate::query::region::NOISE;
use crate::shape::{Rect, Ring, Segment};
use alloc::vec::Vec;

/// How many edge normals of each ring are tried, beside the axes. The longest edges near the overlap go first.
const NORMALS_TRIED: usize = 6;

/// The contact of overlapping rings. `frees` tells exactly whether a push of `a` ends the overlap.
pub fn ring_penetration(a: &Ring, b: &Ring, frees: &dyn Fn(Vec2) -> bool) -> Contact {
    let bounds = a.bounds();
    let tolerance = 2.0 * NOISE * DRect::from(bounds.union(&b.bounds())).magnitude();
    let inwards = likely_normals(a, b).map(|normal| -normal);
    let (mut best, mut unreached): (Option<Contact>, _) = (None, None);
    for direction in DVec2::AXES.into_iter().chain(likely_normals(b, a)).chain(inwards) {
        let limit = best.map_or(f64::INFINITY, |contact| contact.depth.into());
        let spans = Travel { direction, tolerance, limit }.spans(a, b);
        let mut tried = f64::NEG_INFINITY;
        let contact = spans.iter().enumerate().take_while(|(_, span)| span.end < limit).find_map(|(index, span)| {
            // Each try places the ring, so gaps that lie within the rounding of the last try are passed over.
            if spans.get(index + 1).is_some_and(|next| next.start < tried) {
                return None;
            }
            let travel = greater(span.end, tolerance);
            tried = padded_depth(travel, direction, bounds.magnitudes()).into();
            let points = span.points.map(DVec2::round);
            unreached.get_or_insert(Contact::new(direction.round(), greater(round(travel), TINIEST), points));
            let (normal, depth) = round_push(direction * travel, bounds.magnitudes(), frees)?;
            Some(Contact::new(normal, depth, points))
        });
        best = contact.filter(|contact| f64::from(contact.depth) < limit).or(best);
    }
    // At the very end of the number range, no push may be possible.
    best.or(unreached).unwrap_or(Contact::new(DVec2::AXES[0].round(), TINIEST, [b.vertex(0); 2]))
}

fn likely_normals(ring: &Ring, other: &Ring) -> impl Iterator<Item = DVec2> {
    let mut edges: Vec<DVec2> = Vec::new();
    let collect = |index| {
        let edge = ring.edge(index);
        let along = edge.delta().to_f64();
        if along.x != 0.0 && along.y != 0.0 && other.any_edge(|near| edge.may_meet(near), |_| true) {
            edges.push(along);
        }
        false
    };
    let bounds = other.loose_bounds();
    ring.any_edge(|near| near.meets(&bounds), collect);
    edges.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
    edges.into_iter().take(NORMALS_TRIED).map(|along| along.right().unit())
}

/// A stretch of travel during which edges cross, and where they last touch.
#[derive(Clone, Copy)]
struct Span {
    start: f64,
    end: f64,
    points: [DVec2; 2],
}

struct Travel {
    direction: DVec2,
    tolerance: f64,
    limit: f64,
}

impl Travel {
    /// The spans from 0 to the limit, merged and in order.
    fn spans(&self, a: &Ring, b: &Ring) -> Vec<Span> {
        /// Spans are merged whenever this many new ones have gathered, which bounds the memory.
        const BATCH: usize = 4096;
        let mut spans = Vec::new();
        let mut merged = 0;
        for index in 0..a.len() {
            let edge = self.turned(a.edge(index));
            let (low, high) = (edge[0].min(edge[1]), edge[0].max(edge[1]));
            let in_lane = |bounds: &Rect| {
                let DRect { min, max } = DRect::from(*bounds);
                let along = self.direction.abs();
                let half = (max - min) * 0.5;
                let center = self.turn((min + max) * 0.5);
                let half = DVec2::new(along.left().abs().dot(half), along.dot(half));
                let DRect { min, max } = DRect { min: center - half, max: center + half }.grown(self.tolerance);
                min.x <= high.x && low.x <= max.x && low.y <= max.y && min.y <= high.y + self.limit
            };
            b.any_edge(in_lane, |other| {
                spans.extend(self.span(edge, self.turned(b.edge(other))));
                false
            });
            if spans.len() > 2 * merged + BATCH {
                self.merge(&mut spans);
                merged = spans.len();
            }
        }
        self.merge(&mut spans);
        spans
    }

    /// Coordinates across the direction and along it.
    fn turn(&self, point: DVec2) -> DVec2 {
        DVec2::new(point.dot(self.direction.right()), point.dot(self.direction))
    }

    /// The turned ends of an edge, in order across the direction.
    fn turned(&self, edge: Segment) -> [DVec2; 2] {
        let (a, b) = (self.turn(edge.a().to_f64()), self.turn(edge.b().to_f64()));
        if a.x <= b.x { [a, b] } else { [b, a] }
    }

    fn span(&self, moving: [DVec2; 2], still: [DVec2; 2]) -> Option<Span> {
        let lane = [greater(moving[0].x, still[0].x), lesser(moving[1].x, still[1].x)];
        if lane[0] >= lane[1] {
            return None;
        }
        let height =
            |[a, b]: [DVec2; 2], x: f64| if x == b.x { b.y } else { a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x)) };
        let [first, last] = lane.map(|x| height(still, x) - height(moving, x));
        let end = greater(first, last);
        // Edges that share a lane no wider than the noise may not cross at all.
        let start = if lane[1] - lane[0] > self.tolerance { lesser(first, last) } else { end };
        let touching = if (first - last).abs() <= self.tolerance { lane } else { [lane[usize::from(last > first)]; 2] };
        let points = touching.map(|x| self.direction.right() * x + self.direction * height(still, x));
        (end >= -self.tolerance && start < self.limit).then_some(Span { start, end, points })
    }

    /// Spans that only abut stay separate: a tight fit lies between them.
    fn merge(&self, spans: &mut Vec<Span>) {
        spans.sort_by(|a, b| a.start.total_cmp(&b.start).then(a.end.total_cmp(&b.end)));
        spans.dedup_by(|next, kept| {
            let joins = next.start < kept.end - self.tolerance || next.end <= kept.end;
            if joins && next.end > kept.end {
                *kept = Span { start: kept.start, ..*next };
            }
            joins
        });
    }
}
