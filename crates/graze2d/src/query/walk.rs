//! Walking along a curve until no region covers it: the step that every search for a free point repeats.
//!
//! The nearest free point lies on the boundary of some region. On each curve of that boundary, start from the point
//! nearest the origin and walk both ways, jumping out of whichever region covers the walk, until it is free.

use super::curve::{Curve, curves};
use super::region::MinkowskiRegion;
use crate::math::DVec2;
use core::cell::Cell;
use core::cmp::Ordering;

/// A convex region, however it is stored.
pub trait Zone {
    /// How far the point is outside. Negative inside.
    fn clearance(&self, point: DVec2) -> f64;
    fn for_each_curve(&self, visit: &mut dyn FnMut(Curve));
}

impl Zone for MinkowskiRegion<'_> {
    fn clearance(&self, point: DVec2) -> f64 {
        MinkowskiRegion::clearance(self, point)
    }

    fn for_each_curve(&self, visit: &mut dyn FnMut(Curve)) {
        curves(self.faces(), self.radius()).for_each(visit);
    }
}

/// All that keeps a point from being free.
pub trait Cover {
    /// Offers regions that may hold the point, until `found` returns true. If any does hold it, one such is offered.
    fn any_at(&mut self, point: DVec2, found: &mut dyn FnMut(&dyn Zone) -> bool) -> bool;
    /// Whether a point that is in no region puts one shape wholly inside the ring of another.
    fn buries(&mut self, point: DVec2) -> bool;
    /// After `buries` has said yes, offers regions over whose boundaries a walk from the point may get out.
    fn ways_out(&mut self, point: DVec2, tolerance: f64, offer: &mut dyn FnMut(&dyn Zone));
}

/// The terms of a search.
#[derive(Clone, Copy)]
pub struct Walk {
    pub origin: DVec2,
    /// Points further than this from the origin are of no interest.
    pub limit: f64,
    /// A point no deeper than this in a region is free of it.
    pub tolerance: f64,
}

impl Walk {
    /// The first free point of the curve on each side of the one nearest the origin. `neighbours` are regions that are
    /// likely to cover most of the curve, and spare a search of the whole cover.
    pub fn free_points(
        &self,
        cover: &mut dyn Cover,
        curve: Curve,
        neighbours: &[MinkowskiRegion],
    ) -> [Option<DVec2>; 2] {
        let foot = curve.nearest(self.origin);
        let forwards = curve.normal(foot).left();
        let first = self.first_free(cover, &Route { curve, foot, way: forwards }, neighbours);
        if first == Some(foot) {
            return [first, None];
        }
        [first, self.first_free(cover, &Route { curve, foot, way: -forwards }, neighbours)]
    }

    fn first_free(&self, cover: &mut dyn Cover, route: &Route, neighbours: &[MinkowskiRegion]) -> Option<DVec2> {
        let mut point = route.foot;
        while (point - self.origin).length() <= self.limit {
            let is_covered = Cell::new(false);
            let mut next = None::<DVec2>;
            let mut jump_from = |region: &dyn Zone, preferred: Ordering| {
                let exit = self.jump(region, route, point)?;
                let order = |other: DVec2| rank(other - route.foot).partial_cmp(&rank(exit - route.foot));
                next = next.filter(|&other| order(other) == Some(preferred)).or(Some(exit));
                next
            };
            // Every point up to the furthest exit is covered.
            let mut covers_the_rest = |region: &dyn Zone| {
                let covers = self.covers(region, point);
                is_covered.set(is_covered.get() | covers);
                covers && jump_from(region, Ordering::Greater).is_none()
            };
            let is_dead_end = neighbours.iter().any(|region| covers_the_rest(region))
                || (!is_covered.get() && cover.any_at(point, &mut covers_the_rest));
            if is_dead_end {
                break;
            } else if !is_covered.get() {
                if !cover.buries(point) {
                    return Some(point);
                }
                cover.ways_out(point, self.tolerance, &mut |region| _ = jump_from(region, Ordering::Less));
            }
            point = next?;
        }
        None
    }

    /// Where the route next leaves a region, after `point`.
    fn jump(&self, region: &dyn Zone, route: &Route, point: DVec2) -> Option<DVec2> {
        let &Route { curve, foot, way } = route;
        let progress = |point: DVec2| (point - foot).length_squared();
        let mut next = None;
        region.for_each_curve(&mut |other| {
            for crossing in curve.crossings(other, self.tolerance).into_iter().flatten() {
                if (crossing - foot).dot(way) >= -self.tolerance
                    && progress(crossing) > progress(point)
                    && next.is_none_or(|next| progress(crossing) < progress(next))
                    && curve.spans(crossing, self.tolerance)
                    && other.spans(crossing, self.tolerance)
                    && !self.covers(region, crossing)
                {
                    next = Some(crossing);
                }
            }
        });
        next
    }

    fn covers(&self, region: &dyn Zone, point: DVec2) -> bool {
        region.clearance(point) < -self.tolerance
    }
}

/// Half of a curve: from its `foot`, setting out along `way`.
struct Route {
    curve: Curve,
    foot: DVec2,
    way: DVec2,
}

/// Orders offsets by length, and breaks ties so that no answer depends on the order of the regions.
pub fn rank(offset: DVec2) -> [f64; 3] {
    [offset.length(), -offset.y, -offset.x]
}
