//! Where a point lies in a ring, and which directions lead inside from there.

use crate::exact::{Delta, cross, dot, side};
use crate::math::Vec2;
use crate::shape::{Rect, Ring};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Location {
    Outside,
    Inside,
    /// On this edge, between its ends.
    Edge(usize),
    Vertex(usize),
}

/// The place of a point on an edge. The edge's last point belongs to the next one.
#[inline]
pub fn location_on_edge(ring: &Ring, index: usize, point: Vec2) -> Option<Location> {
    let edge = ring.edge(index);
    (point != edge.b() && edge.holds(point)).then_some(if point == edge.a() {
        Location::Vertex(index)
    } else {
        Location::Edge(index)
    })
}

/// Counts the edges that a ray along x crosses.
pub fn locate(ring: &Ring, point: Vec2) -> Location {
    let ray = Rect::ordered(point, Vec2::new(f32::MAX, point.y));
    let mut inside = false;
    let mut on_boundary = None;
    let visit = |index| {
        let edge = ring.edge(index);
        let rising = edge.b().y > point.y;
        inside ^= (edge.a().y > point.y) != rising && side(edge.delta(), point).is_gt() == rising;
        on_boundary = location_on_edge(ring, index, point);
        on_boundary.is_some()
    };
    ring.any_edge(|bounds| bounds.meets(&ray), visit);
    on_boundary.unwrap_or(if inside { Location::Inside } else { Location::Outside })
}

/// Whether a direction leads from this place strictly inside. If `left_of_it`, what counts is the area just to the
/// left of the direction, where the inside of another ring would be.
pub fn leads_inside(ring: &Ring, location: Location, direction: Delta, left_of_it: bool) -> bool {
    let inwards = |index| {
        let edge = ring.edge(index).delta();
        let turn = cross(edge, direction).sign();
        turn.is_gt() || (turn.is_eq() && left_of_it && dot(edge, direction).sign().is_gt())
    };
    match location {
        Location::Outside => false,
        Location::Inside => true,
        Location::Edge(index) => inwards(index),
        Location::Vertex(index) if ring.turn(index).is_gt() => inwards(ring.previous(index)) && inwards(index),
        Location::Vertex(index) => inwards(ring.previous(index)) || inwards(index),
    }
}
