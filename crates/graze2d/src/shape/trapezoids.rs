//! Cutting a region into trapezoids with upright sides. They stand in for an outline whose rings meet once it is placed,
//! or a polygon with a knot that is too dense to mend, since each stays a valid shape however it is rounded.
//!
//! A sweep passes the vertices from left to right. Each *floor*, an edge with the region above it, has a trapezoid open
//! up to the edge above. A vertex closes the trapezoids that it touches, and opens new ones.

use super::crossing::{sweep, sweep_order};
use super::draft::Draft;
use super::place::hull;
use super::{Compound, Ring, Shape};
use crate::math::scalar::round;
use crate::math::{Few, Vec2};
use alloc::vec::Vec;

/// The trapezoids of a valid ring, with each corner moved by `map`.
pub fn mapped(ring: &Ring, map: &dyn Fn(Vec2) -> Vec2) -> Shape {
    let is_floor = |edge: &usize| ring.edge(*edge).a().precedes(ring.edge(*edge).b());
    // For each floor: the edge above it, and the x at which their trapezoid began.
    let mut open = alloc::vec![None::<(usize, f32)>; ring.len()];
    let mut pieces = Vec::new();
    sweep(ring, &sweep_order(ring), &mut |vertex, [below, above]| {
        let x = ring.vertex(vertex).x;
        let [incoming, outgoing] = [ring.previous(vertex), vertex];
        let below = below.filter(is_floor);
        for floor in below.into_iter().chain([incoming]) {
            if let Some((ceiling, since)) = open[floor].take().filter(|&(_, since)| since < x) {
                let corners = [floor, ceiling].each(|edge| [since, x].each(|x| map(point_at(ring, edge, x))));
                pieces.push(hull(Draft::new(corners.concat())));
            }
        }
        // Of the vertex's own edges, the outgoing one can start here as a floor, and the incoming one as a ceiling.
        let own_ceiling = (!is_floor(&incoming)).then_some(incoming);
        if let Some(floor) = below {
            open[floor] = own_ceiling.or(above).map(|ceiling| (ceiling, x));
        }
        if is_floor(&outgoing) {
            open[outgoing] = own_ceiling.filter(|_| below.is_none()).or(above).map(|ceiling| (ceiling, x));
        }
        false
    });
    let whole = || hull(Draft::new(ring.vertices().map(map).collect()));
    // Only an outline of millions of vertices has too many pieces for a compound.
    Compound::new(pieces).map_or_else(|_| whole(), Shape::from)
}

/// For an edge that is not upright.
fn point_at(ring: &Ring, edge: usize, x: f32) -> Vec2 {
    let [a, b] = [ring.edge(edge).a().to_f64(), ring.edge(edge).b().to_f64()];
    let share = (f64::from(x) - a.x) / (b.x - a.x);
    Vec2::new(x, round(a.y * (1.0 - share) + b.y * share))
}
