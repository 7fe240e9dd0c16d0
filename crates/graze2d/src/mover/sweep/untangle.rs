//! Taking a body out of solids that it is only just in, to the side that it came from.
//!
//! A body that goes along with a turning platform stays free of it, if it turns too. It does not turn, so it is left a little
//! way inside. The nearest way out may lead to the far side of a thin blade. So the side is told by the *true body*, the one
//! that did turn.
//!
//! ```text
//!       __..--''   the true body, still above the blade
//!   ..=====-----   the upright one, which the blade now crosses
//! ```

use super::Sweeper;
use super::obstacle::Obstacle;
use crate::math::DVec2;
use crate::math::scalar::{greater, lesser};
use crate::shape::{DRect, Role};

/// The solids that a body may be taken out of, one after the other.
const MAX_SOLIDS: usize = 6;

/// The pose of the collider, had it gone along with the solids exactly.
#[derive(Clone, Copy)]
pub struct TrueBody {
    pub position: DVec2,
    /// Where it has turned the x axis.
    pub turn: DVec2,
}

/// A unit vector, and how far to go along it.
#[derive(Clone, Copy)]
struct WayOut {
    normal: DVec2,
    depth: f64,
}

impl Sweeper<'_> {
    /// Takes a position out of the solids that it is at most `deepest` in. Those that it is deeper in, it was in before.
    pub fn untangle(&mut self, start: DVec2, body: TrueBody, deepest: f64) -> DVec2 {
        let gap = self.collider.resting_gap(start);
        let mut position = start;
        let mut last_normal = None::<DVec2>;
        for _ in 0..MAX_SOLIDS {
            self.load(DRect::at(position));
            let tolerance = self.collider.tolerance(position);
            let is_inside = |obstacle: &Obstacle| obstacle.clearance(position) < -tolerance;
            let ways = self.nearby().filter(is_inside).filter_map(|obstacle| way_out(obstacle, position, body, gap));
            let rank = |way: &WayOut| (way.depth, way.normal.x, way.normal.y);
            let ways = ways.filter(|way| way.depth <= deepest + (position - start).length());
            let Some(way) = ways.reduce(|best, other| if rank(&other) > rank(&best) { other } else { best }) else {
                break;
            };
            position += way.along(last_normal, deepest);
            last_normal = Some(way.normal);
        }
        position
    }
}

impl WayOut {
    /// The offset. In a hollow corner it follows the face that the body has just come out of, unless that is too far.
    fn along(self, face_normal: Option<DVec2>, deepest: f64) -> DVec2 {
        let tangent = face_normal.filter(|normal| normal.dot(self.normal) < 0.0).map(DVec2::left);
        let along_face = tangent.map(|tangent| tangent * (self.depth / tangent.dot(self.normal)));
        along_face.filter(|offset| offset.length() <= MAX_SOLIDS as f64 * deepest).unwrap_or(self.normal * self.depth)
    }
}

/// The shortest of the ways out that lead to the true body's side. Without any, the one that comes nearest to that.
fn way_out(obstacle: Obstacle, position: DVec2, body: TrueBody, gap: f64) -> Option<WayOut> {
    let nearest = obstacle.region().nearest_boundary(position).map(|(normal, _)| normal);
    let normals = obstacle.faces().iter().map(|face| face.normal).chain(nearest);
    let ranked = normals.map(|normal| {
        // The face may be the solid's, or the collider's, which has turned.
        let room = greater(room_along(obstacle, body, normal), room_along(obstacle, body, normal.turned(body.turn)));
        let depth = obstacle.region().reach(normal) - position.dot(normal);
        ((-lesser(room + gap, 0.0), depth), WayOut { normal, depth })
    });
    let ((overlap, _), way) = ranked.reduce(|best, other| if other.0 < best.0 { other } else { best })?;
    match obstacle.role {
        Role::Solid => Some(way),
        // A body that was part of the way through goes on through.
        Role::OneWay(open) => {
            let was_outside = overlap == 0.0 || true_clearance(obstacle, body) >= -gap;
            (was_outside && way.normal.dot(open.to_f64()) > 0.0).then_some(way)
        }
        Role::Sensor => None,
    }
}

/// How far the true body's piece lies beyond the solid's along a unit vector.
fn room_along(obstacle: Obstacle, body: TrueBody, direction: DVec2) -> f64 {
    let lowest = true_vertices(obstacle, body).map(|vertex| vertex.dot(direction)).fold(f64::MAX, lesser);
    let solid = obstacle.solid().convex.core.iter().map(|vertex| vertex.to_f64().dot(direction));
    lowest - solid.fold(f64::MIN, greater) - obstacle.radius
}

/// The room along the line between the two nearest vertices, where two round corners meet.
fn true_clearance(obstacle: Obstacle, body: TrueBody) -> f64 {
    let solid = obstacle.solid().convex.core;
    let offsets = true_vertices(obstacle, body).flat_map(|own| solid.iter().map(move |other| own - other.to_f64()));
    let nearest = offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    nearest.filter(|&offset| offset != DVec2::ZERO).map_or(f64::MIN, |offset| room_along(obstacle, body, offset.unit()))
}

fn true_vertices(obstacle: Obstacle<'_>, body: TrueBody) -> impl Iterator<Item = DVec2> {
    obstacle.mover().convex.core.iter().map(move |vertex| body.position + vertex.to_f64().turned(body.turn))
}
