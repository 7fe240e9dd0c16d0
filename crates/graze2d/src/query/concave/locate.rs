//! Where a point lies in a ring, and which directions lead inside from there.

use crate::exact::{Delta, Vector, cross, dot, side};
use crate::math::scalar::ulp;
use crate::math::{DVec2, Vec2};
use crate::query::form::{DRect, ends};
use crate::query::region::Face;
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

/// Whether an unrounded point is inside, and further than the tolerance from every edge.
pub fn buries(ring: &Ring, point: DVec2, tolerance: f64) -> bool {
    let spot = DRect { min: point, max: point }.grown(tolerance);
    let mut inside = false;
    let near = |bounds: &Rect| {
        let bounds = DRect::from(*bounds);
        bounds.max.x >= spot.min.x && bounds.min.y <= spot.max.y && bounds.max.y >= spot.min.y
    };
    let on_boundary = ring.any_edge(near, |index| {
        let edge = ring.edge(index).delta();
        let (start, end) = (edge.from.to_f64() - point, edge.to.to_f64() - point);
        inside ^= (start.y > 0.0) != (end.y > 0.0) && (start.cross(edge.to_f64()) > 0.0) == (end.y > 0.0);
        Face::new(start, end, edge.to_f64()).nearest(DVec2::ZERO).length() <= tolerance
    });
    inside && !on_boundary
}

/// Offers `found` a point of the inside beside each loop, until it returns true. If a loop lies within another ring,
/// that one [`buries`] its point.
pub fn any_point_within(ring: &Ring, mut found: impl FnMut(DVec2) -> bool) -> bool {
    // Just behind the middle of an edge: much more than f64 noise, and much less than rounding leaves of any polygon.
    let depth = ulp(ring.loose_bounds().magnitude().into()) / 16.0;
    ring.any_loop(
        |_| true,
        |first| {
            let [start, end] = ends(ring.edge(first)).map(Vec2::to_f64);
            found((start + end) * 0.5 + (end - start).left().unit() * depth)
        },
    )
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
