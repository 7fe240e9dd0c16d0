use super::locate::{Place, leads_inside, locate, place_on_edge};
use crate::exact::delta;
use crate::query::form::{Convex, ends};
use crate::query::{Relation, convex};
use crate::shape::{Ring, Segment};

/// If no edge overlaps a shape with area, the shape lies wholly inside or outside. A bare segment can also slip in
/// through a vertex.
pub fn relation(shape: Convex, ring: &Ring) -> Relation {
    let (bounds, mut touching) = (shape.core_bounds().grown(shape.radius), false);
    let first = shape.core[0];
    let onwards = shape.core.get(1).map(|&second| delta(first, second));
    let thin = onwards.filter(|_| shape.is_thin()).map(|line| Segment::between(line.from, line.to));
    let slips_in = |index: usize| {
        let vertex = ring.vertex(index);
        thin.is_some_and(|line| {
            vertex != line.b() && line.holds(vertex) && leads_inside(ring, Place::Vertex(index), line.delta(), false)
        })
    };
    let overlaps = |index| {
        let relation = convex::relation(shape, Convex::sharp(&ends(ring.edge(index))));
        touching |= relation == Relation::Touching;
        relation == Relation::Overlapping || (relation == Relation::Touching && slips_in(index))
    };
    let starts_inside = || {
        let place = locate(ring, first);
        onwards.map_or(place == Place::Inside, |direction| leads_inside(ring, place, direction, !shape.is_thin()))
    };
    let overlapping =
        ring.any_edge(|near| thin.map_or(near.meets(&bounds), |line| line.may_meet(near)), overlaps) || starts_inside();
    verdict(overlapping, touching)
}

/// If the rings meet, the boundary of any area that they share leaves a meeting point along one of them.
/// If they do not, one vertex of each loop tells whether it lies in the other.
pub fn mutual_relation(a: &Ring, b: &Ring) -> Relation {
    let mut touching = false;
    let mut edges_overlap = |i: usize, j: usize| {
        let (first, second) = (a.edge(i), b.edge(j));
        let meeting = |point| Some((place_on_edge(a, i, point)?, place_on_edge(b, j, point)?));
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
        |near| near.meets(&bounds),
        |i| {
            let edge = a.edge(i);
            b.any_edge(|near| edge.may_meet(near), |j| edges_overlap(i, j))
        },
    );
    let holds = |outer: &Ring, inner: &Ring| {
        let bounds = outer.loose_bounds();
        inner.any_loop(|near| near.meets(&bounds), |first| locate(outer, inner.vertex(first)) == Place::Inside)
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
