//! The shortest way out of many regions at once, found by a [`Walk`] along each curve of their boundaries.

use super::curve::{Curve, curves, is_in_fan};
use super::region::{Face, MinkowskiRegion};
use super::walk::{Cover, Walk, Zone, rank};
use crate::math::DVec2;

/// The regions that a shape must get out of.
pub trait Regions {
    /// Visits at least every region within `limit` of the origin. Each visit returns a new, lower limit.
    fn visit_within(&self, limit: f64, visit: &mut dyn FnMut(&Site) -> f64);
    /// Offers at least every region that holds the point, until `found` returns true.
    fn any_at(&self, point: DVec2, found: &mut dyn FnMut(&MinkowskiRegion) -> bool) -> bool;
    /// Whether a point that is in no region puts the shape wholly inside a concave outline.
    fn buries(&self, point: DVec2) -> bool;

    /// Offers regions over whose boundaries a walk may get out, from a point that is buried. With a single ring, that
    /// happens only to a thin shape: it can lie inside, its tip on a reflex vertex, and get out across the edge that it touches.
    fn ways_out(&self, point: DVec2, tolerance: f64, offer: &mut dyn FnMut(&MinkowskiRegion)) {
        self.any_at(point, &mut |region| {
            if region.clearance(point) <= tolerance {
                offer(region);
            }
            false
        });
    }
}

impl Cover for &dyn Regions {
    fn any_at(&mut self, point: DVec2, found: &mut dyn FnMut(&dyn Zone) -> bool) -> bool {
        Regions::any_at(*self, point, &mut |region| found(region))
    }

    fn buries(&mut self, point: DVec2) -> bool {
        Regions::buries(*self, point)
    }

    fn ways_out(&mut self, point: DVec2, tolerance: f64, offer: &mut dyn FnMut(&dyn Zone)) {
        Regions::ways_out(*self, point, tolerance, &mut |region| offer(region));
    }
}

/// A region on whose boundary to search.
pub struct Site<'a> {
    pub region: MinkowskiRegion<'a>,
    /// The normals at which the solid can be touched from outside: from the first, turning left by less than half a turn,
    /// to the second. `None` for all.
    pub exposed: Option<[DVec2; 2]>,
    /// Regions that are likely to cover most of this one's boundary. They spare a search of the whole terrain.
    pub neighbours: &'a [MinkowskiRegion<'a>],
}

impl Site<'_> {
    /// The region's curves that can touch the solid from outside.
    fn exposed_curves(&self) -> impl Iterator<Item = Curve> {
        let mut previous = self.region.faces().last().map_or(DVec2::ZERO, |face| face.normal);
        let mut corner = [previous; 2];
        curves(self.region.faces(), self.region.radius()).filter(move |curve| match (self.exposed, curve) {
            (None, _) => true,
            (Some(exposed), &Curve::Line(Face { normal, .. })) => {
                corner = [core::mem::replace(&mut previous, normal), normal];
                is_in_fan(exposed, normal)
            }
            // A circle follows the face that it leads to. Where only one normal is exposed, a face has it.
            (Some(exposed), Curve::Circle { .. }) => exposed[0] != exposed[1] && fans_overlap(exposed, corner),
        })
    }
}

/// Whether two fans of normals, each of up to half a turn, share more than an end.
fn fans_overlap(a: [DVec2; 2], b: [DVec2; 2]) -> bool {
    let holds = |[first, last]: [DVec2; 2], normal: DVec2| first.cross(normal) > 0.0 && normal.cross(last) > 0.0;
    let middle = |[first, last]: [DVec2; 2]| (last - first).right();
    let reaches_into =
        |fan: [DVec2; 2], other| [fan[0], middle(fan), fan[1]].into_iter().any(|normal| holds(other, normal));
    reaches_into(a, b) || reaches_into(b, a)
}

/// A free point.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub offset: DVec2,
    /// Where the shape then touches a solid.
    pub points: [DVec2; 2],
}

/// The nearest point within `limit` that is no deeper than `tolerance` in any region.
pub fn nearest_exit(regions: &dyn Regions, limit: f64, tolerance: f64) -> Option<Exit> {
    let mut walk = Walk { origin: DVec2::ZERO, limit, tolerance };
    let mut best = None::<Exit>;
    // Several regions may touch at one offset.
    let order = |Exit { offset, points: [first, last] }| (rank(offset), [first.x, first.y, last.x, last.y]);
    regions.visit_within(limit, &mut |site| {
        for curve in site.exposed_curves() {
            for offset in walk.free_points(&mut { regions }, curve, site.neighbours).into_iter().flatten() {
                if best.is_none_or(|best| rank(offset) <= rank(best.offset)) {
                    let exit = Exit { offset, points: site.region.touch_points(offset, curve.normal(offset)) };
                    walk.limit = offset.length();
                    best = best.filter(|&best| order(best) < order(exit)).or(Some(exit));
                }
            }
        }
        walk.limit
    });
    best
}
