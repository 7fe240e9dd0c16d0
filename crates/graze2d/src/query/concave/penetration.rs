//! The shortest way for a convex shape out of a concave ring.

use super::buries;
use crate::exact::Vector;
use crate::math::scalar::TINIEST;
use crate::math::scalar::{greater, round, ulp};
use crate::math::{DVec2, Vec2};
use crate::query::Contact;
use crate::query::convex::padded_depth;
use crate::query::form::{Convex, DRect, ends};
use crate::query::nearest_exit::{Exit, Regions, Site, nearest_exit};
use crate::query::region::{MinkowskiRegion, NOISE};
use crate::shape::Ring;

/// The contact of overlapping shapes. It pushes `shape`, or if `swapped` the ring, and `frees` tells exactly
/// whether a push ends the overlap.
///
/// The nearest free offset may be a pocket that no f32 push reaches. Then the search is repeated with a margin.
pub fn penetration(shape: Convex, ring: &Ring, swapped: bool, frees: &dyn Fn(Vec2) -> bool) -> Contact {
    let extent = shape.extent();
    let bounds = ring.bounds();
    let magnitude = greater(extent.magnitude(), bounds.magnitude().into());
    let mut edges = Edges { shape, extent, ring, margin: 0.0, tolerance: 2.0 * NOISE * magnitude, is_thorough: false };
    let magnitudes = if swapped { bounds } else { shape.core_bounds() }.magnitudes();
    let mut nearest = None;
    while edges.margin <= MOST_MARGIN_ULPS * ulp(magnitude) {
        let mut length = 0.0;
        if let Some(exit) = edges.checked_exit().filter(|exit| exit.offset != DVec2::ZERO) {
            let (push, shift) = if swapped { (-exit.offset, exit.offset) } else { (exit.offset, DVec2::ZERO) };
            // For a shape smaller than the search's noise, the exit's normal is arbitrary and its points may lie anywhere on an
            // edge. So clamp them to where the shape then is.
            let reached = extent.shifted(exit.offset).grown(edges.margin);
            let points = exit.points.map(|point| (point.max(reached.min).min(reached.max) - shift).round());
            if let Some((normal, depth)) = round_push(push, magnitudes, frees) {
                return Contact::new(normal, depth, points);
            }
            length = push.length();
            nearest.get_or_insert(Contact::new(push.unit().round(), greater(round(length), TINIEST), points));
        }
        edges.margin = wider_margin(edges.margin, edges.tolerance, magnitudes.magnitude() + length);
    }
    nearest.unwrap_or(Contact::new(Vec2::new(0.0, 1.0), TINIEST, [ring.vertex(0); 2]))
}

/// The margin to try next. The first is just above the noise: enough to close seams, and so small that a way
/// out past a round corner hardly grows. The others start from an ulp of the pushed coordinates, and double.
pub fn wider_margin(margin: f64, tolerance: f64, magnitude: f64) -> f64 {
    if margin == 0.0 && tolerance > 0.0 { 4.0 * tolerance } else { greater(2.0 * margin, ulp(magnitude)) }
}

/// Past a margin of this many ulps, only the end of the number range can be what keeps the shapes together.
pub const MOST_MARGIN_ULPS: f64 = 64.0;

/// A normal and a depth whose product is next to `push` and ends the overlap. `magnitudes` are those of the
/// coordinates that move.
pub fn round_push(push: DVec2, magnitudes: DVec2, frees: &dyn Fn(Vec2) -> bool) -> Option<(Vec2, f32)> {
    let normal = push.unit().round();
    let depth = greater(round(push.length()), TINIEST);
    let neighbours = |value: f32| [value, value.next_up(), value.next_down()];
    let first_tries = [depth, depth.next_up(), padded_depth(push.length(), push.unit(), magnitudes)];
    // To enter a slot of the shape's own width, the push must be exactly right on one axis. `normal * depth` is rounded, so
    // try the neighbouring f32 values of each.
    let normals = neighbours(normal.x).into_iter().flat_map(|x| neighbours(normal.y).map(|y| Vec2::new(x, y)));
    let slanted = normals.filter(|_| normal.x != 0.0 && normal.y != 0.0);
    let other_tries = slanted.flat_map(|normal| neighbours(depth).map(|depth| (normal, depth)));
    let mut tries = first_tries.map(|depth| (normal, depth)).into_iter().chain(other_tries);
    tries.find(|&(normal, depth)| depth > 0.0 && (normal * depth).is_finite() && frees(normal * depth))
}

/// One region for each edge.
struct Edges<'a> {
    shape: Convex<'a>,
    extent: DRect,
    ring: &'a Ring<'a>,
    margin: f64,
    tolerance: f64,
    /// If not, a search checks each edge only against its neighbours. Other checks take time in proportion to the edges
    /// whose boxes hold a point, which for a star is a share of them all.
    is_thorough: bool,
}

impl Edges<'_> {
    /// Searches with the quick checks first. Those can only let through too much, so if their nearest exit passes the full
    /// check, it is the true nearest. Otherwise it searches again, thoroughly.
    fn checked_exit(&mut self) -> Option<Exit> {
        let exit = nearest_exit(self, f64::INFINITY, self.tolerance)?;
        if core::mem::replace(&mut self.is_thorough, true) {
            return Some(exit);
        }
        let is_covered = self.any_at(exit.offset, &mut |region| region.clearance(exit.offset) < -self.tolerance);
        if is_covered || self.is_inside(exit.offset) { self.checked_exit() } else { Some(exit) }
    }

    fn is_inside(&self, offset: DVec2) -> bool {
        buries(self.ring, self.shape.inner_point() + offset, self.tolerance)
    }

    fn region<'r>(&'r self, edge: &'r [Vec2; 2]) -> MinkowskiRegion<'r> {
        MinkowskiRegion { mover: self.shape, solid: Convex::sharp(edge), origin: DVec2::ZERO, margin: self.margin }
    }

    /// An edge stands for itself and for the vertex at its start.
    fn with_site<R>(&self, index: usize, visit: impl FnOnce(&Site) -> R) -> R {
        let ring = self.ring;
        let previous = ring.previous(index);
        let normal = |index: usize| ring.edge(index).delta().to_f64().right().unit();
        // A shape that touches a reflex vertex also touches both of its edges.
        let first_normal = normal(if ring.turn(index).is_gt() { previous } else { index });
        let edges = [ring.next(index), previous, index, ring.previous(previous)].map(|index| ends(ring.edge(index)));
        let neighbours = edges.each_ref().map(|edge| self.region(edge));
        visit(&Site { region: neighbours[2], exposed: Some([first_normal, normal(index)]), neighbours: &neighbours })
    }
}

impl Regions for Edges<'_> {
    fn visit_within(&self, limit: f64, visit: &mut dyn FnMut(&Site) -> f64) {
        let extent = self.extent.grown(self.margin);
        self.ring.least_edge(limit, |near| extent.gap_to(near), |index| self.with_site(index, &mut *visit));
    }

    fn any_at(&self, point: DVec2, found: &mut dyn FnMut(&MinkowskiRegion) -> bool) -> bool {
        let extent = self.extent.grown(self.margin).shifted(point);
        self.is_thorough
            && self
                .ring
                .any_edge(|near| extent.may_meet(near), |index| found(&self.region(&ends(self.ring.edge(index)))))
    }

    fn buries(&self, point: DVec2) -> bool {
        self.is_thorough && self.is_inside(point)
    }
}
