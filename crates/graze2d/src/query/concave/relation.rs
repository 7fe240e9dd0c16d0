//! Whether a shape is apart from a ring, touches it or overlaps it. Every test is exact.

use super::locate::{Location, leads_inside, locate, location_on_edge};
use crate::exact::delta;
use crate::math::DVec2;
use crate::query::gauge::Gauge;
use crate::query::regions::tolerance;
use crate::query::{Relation, convex};
use crate::shape::{Convex, DRect, Rect, Ring, Segment, ends};
use core::cell::{Cell, LazyCell};

/// So many edges are tested more quickly than a closer look could rule them out.
const FEW_EDGES: usize = 64;

/// A shape with area that overlaps no edge lies wholly inside or outside, so one of its points decides. A bare segment can
/// also get inside through a vertex, while it only touches both edges there:
///
/// ```text
///            /  inside
///     ------*------>
///            \
/// ```
pub fn relation(shape: Convex, ring: &Ring) -> Relation {
    let bounds = shape.core_bounds().grown(shape.radius);
    let mut touching = false;
    let first = shape.core[0];
    let onwards = shape.core.get(1).map(|&second| delta(first, second));
    let thin = onwards.filter(|_| shape.is_thin()).map(|line| Segment::between(line.from, line.to));
    let slips_in = |index: usize| {
        let vertex = ring.vertex(index);
        thin.is_some_and(|line| {
            vertex != line.b() && line.holds(vertex) && leads_inside(ring, Location::Vertex(index), line.delta(), false)
        })
    };
    // The box of a long or round shape may hold thousands of edges that the shape passes by.
    let tested = Cell::new(0);
    let margin = || tolerance(DRect::from(bounds).union(ring.loose_bounds().into()).magnitude());
    let gauge = LazyCell::new(|| Gauge::of_piece(shape, DRect::at(DVec2::ZERO), margin()));
    let is_near = |near: &Rect| match thin {
        Some(line) => line.may_meet(near),
        None => near.meets(&bounds) && (tested.get() < FEW_EDGES || gauge.gap_to(near) <= 0.0),
    };
    let overlaps = |index| {
        tested.set(tested.get() + 1);
        let relation = convex::relation(shape, Convex::sharp(&ends(ring.edge(index))));
        touching |= relation == Relation::Touching;
        relation == Relation::Overlapping || (relation == Relation::Touching && slips_in(index))
    };
    let starts_inside = || {
        let location = locate(ring, first);
        onwards
            .map_or(location == Location::Inside, |direction| leads_inside(ring, location, direction, !shape.is_thin()))
    };
    let overlapping = ring.any_edge(is_near, overlaps) || starts_inside();
    verdict(overlapping, touching)
}

/// Two rings overlap if two edges cross, or if from some point where they touch, an edge of one leads into the other.
/// Failing that, a whole loop of one may lie in the other, and one vertex of each loop tells.
pub fn ring_relation(a: &Ring, b: &Ring) -> Relation {
    let mut touching = false;
    let mut edges_overlap = |i: usize, j: usize| {
        let first = a.edge(i);
        let second = b.edge(j);
        let meeting = |point| Some((location_on_edge(a, i, point)?, location_on_edge(b, j, point)?));
        let on_second = second.holds(first.a()).then(|| meeting(first.a())).flatten();
        let on_first = first.holds(second.a()).then(|| meeting(second.a())).flatten();
        first.crosses(&second)
            || on_second.into_iter().chain(on_first).any(|(on_a, on_b)| {
                touching = true;
                leads_inside(b, on_b, first.delta(), true) || leads_inside(a, on_a, second.delta(), true)
            })
    };
    let bounds = b.loose_bounds();
    let boundaries_overlap = a.any_edge(
        |near| near.meets(&bounds) && (a.len() < FEW_EDGES || b.any_edge(|other| other.meets(near), |_| true)),
        |i| {
            let edge = a.edge(i);
            b.any_edge(|near| edge.may_meet(near), |j| edges_overlap(i, j))
        },
    );
    let holds = |outer: &Ring, inner: &Ring| {
        let bounds = outer.loose_bounds();
        inner.any_loop(|near| near.meets(&bounds), |first| locate(outer, inner.vertex(first)) == Location::Inside)
    };
    verdict(boundaries_overlap || holds(a, b) || holds(b, a), touching)
}

fn verdict(overlapping: bool, touching: bool) -> Relation {
    match (overlapping, touching) {
        (true, _) => Relation::Overlapping,
        (false, true) => Relation::Touching,
        (false, false) => Relation::Apart,
    }
}
