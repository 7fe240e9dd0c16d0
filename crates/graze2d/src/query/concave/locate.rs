//! Where a point lies in a ring, and which directions lead inside from there.

use crate::exact::{Delta, Vector, cross, dot, side};
use crate::math::{Vec2, Wide};
use crate::query::form::Extent;
use crate::query::region::Face;
use crate::shape::{Rect, Ring};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Outside,
    Inside,
    /// On this edge, between its ends.
    Edge(usize),
    Vertex(usize),
}

/// The place of a point on an edge. The edge's last point belongs to the next one.
#[inline]
pub fn place_on_edge(ring: &Ring, index: usize, point: Vec2) -> Option<Place> {
    let edge = ring.edge(index);
    (point != edge.b() && edge.holds(point)).then_some(if point == edge.a() {
        Place::Vertex(index)
    } else {
        Place::Edge(index)
    })
}

/// Counts the edges that a ray along x crosses.
pub fn locate(ring: &Ring, point: Vec2) -> Place {
    let (ray, mut inside, mut on_boundary) = (Rect::ordered(point, Vec2::new(f32::MAX, point.y)), false, None);
    let visit = |index| {
        let edge = ring.edge(index);
        let rising = edge.b().y > point.y;
        inside ^= (edge.a().y > point.y) != rising && side(edge.delta(), point).is_gt() == rising;
        on_boundary = place_on_edge(ring, index, point);
        on_boundary.is_some()
    };
    ring.any_edge(|bounds| bounds.meets(&ray), visit);
    on_boundary.unwrap_or(if inside { Place::Inside } else { Place::Outside })
}

/// Whether an unrounded point is inside, and further than the tolerance from every edge.
pub fn buries(ring: &Ring, point: Wide, tolerance: f64) -> bool {
    let (spot, mut inside) = (Extent { min: point, max: point }.grown(tolerance), false);
    let near = |bounds: &Rect| {
        let bounds = Extent::from(*bounds);
        bounds.max.x >= spot.min.x && bounds.min.y <= spot.max.y && bounds.max.y >= spot.min.y
    };
    let on_boundary = ring.any_edge(near, |index| {
        let edge = ring.edge(index).delta();
        let (start, end) = (edge.from.wide() - point, edge.to.wide() - point);
        inside ^= (start.y > 0.0) != (end.y > 0.0) && (start.cross(edge.wide()) > 0.0) == (end.y > 0.0);
        Face::new(start, end, edge.wide()).nearest(Wide::ZERO).length() <= tolerance
    });
    inside && !on_boundary
}

/// Whether a direction leads from this place strictly inside. If `left_of_it`, what counts is the area just to the
/// left of the direction, where the inside of another ring would be.
pub fn leads_inside(ring: &Ring, place: Place, direction: Delta, left_of_it: bool) -> bool {
    let inwards = |index| {
        let edge = ring.edge(index).delta();
        let turn = cross(edge, direction).sign();
        turn.is_gt() || (turn.is_eq() && left_of_it && dot(edge, direction).sign().is_gt())
    };
    match place {
        Place::Outside => false,
        Place::Inside => true,
        Place::Edge(index) => inwards(index),
        Place::Vertex(index) if ring.turn(index).is_gt() => inwards(ring.previous(index)) && inwards(index),
        Place::Vertex(index) => inwards(ring.previous(index)) || inwards(index),
    }
}
