//! Getting out of solids.

use super::field::{Field, covering, taken_by_edges};
use super::run::Run;
use crate::math::Wide;
use crate::math::scalar::greater;
use crate::query::concave::buries;
use crate::query::escape::{Site, Terrain, escape};
use crate::query::form::{Corners, Extent, Form};
use crate::query::region::Region;
use crate::query::{Collide, Hit};
use crate::shape::{Rect, Room};
use crate::world::{BodyId, BodyRef, RunBuffers};

/// With more solids than this between a body and the open, it leaves along an axis in place of the shortest way.
const MOST_SOLIDS_SEARCHED: usize = 512;

impl Run<'_, '_> {
    /// Reports what the body starts in, and moves it out of what blocks it. False if it was free.
    pub fn push_out(&mut self) -> bool {
        let (mut room, mut other_room) = Default::default();
        let (shape, RunBuffers { passed, met, .. }) = (self.field.body.posed().view(&mut room), &mut *self.buffers);
        met.clear();
        self.field.visit_near(shape.bounds(), passed, |other| {
            let (other_shape, is_heard) =
                (other.posed().view(&mut other_room), self.respond.is_some() || !other.is_sensor());
            if (other.is_sensor() || other.one_way().is_none()) && shape.overlaps(&other_shape) {
                let contact = is_heard.then(|| shape.contact(&other_shape)).flatten();
                let (point, normal) =
                    contact.map_or_else(Default::default, |contact| (contact.points()[0], contact.normal));
                met.push((
                    0.0,
                    other.id(),
                    Hit { started_inside: true, ..Hit::new(0.0, point, normal, shape.bounds().magnitude().into()) },
                ));
            }
        });
        let mut blocked = false;
        self.drain_met(|run, body, hit| {
            if run.field.space.body(body).is_ok_and(|body| body.is_sensor()) {
                run.report_sensor(body, hit);
            } else if run.response_to(body, hit, hit.normal.wide()).blocks() {
                run.outcome.hit.get_or_insert((body, hit));
                blocked = true;
            }
        });
        if blocked && let Some(point) = self.way_out(0.0) {
            self.point = point;
        }
        blocked
    }

    /// The nearest position that is `margin` clear of all solids, searching ever wider.
    pub fn way_out(&self, margin: f64) -> Option<Wide> {
        let mut limit = 0.25 * (self.field.figure.extent.max - self.field.figure.extent.min).magnitude();
        limit = greater(limit, self.field.resting_gap(self.point));
        while limit < 4.0 * f64::from(f32::MAX) {
            let solids = self.solids(margin, limit);
            if solids.count > MOST_SOLIDS_SEARCHED {
                return self.way_out_along_an_axis(margin, limit);
            }
            if let Some(point) = solids.nearest_free_point() {
                return Some(point);
            }
            limit *= 2.0;
        }
        None
    }

    /// Leaps ever further until it lands in the open, then comes back up to the solids.
    fn way_out_along_an_axis(&self, margin: f64, mut leap: f64) -> Option<Wide> {
        while leap < 4.0 * f64::from(f32::MAX) {
            let exits = [(0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0)].into_iter().filter_map(|(x, y)| {
                let (way, landing) = (Wide::new(x, y), self.point + Wide::new(x, y) * leap);
                Solids::around(&self.field, &self.buffers.passed, landing, margin, 0.0).is_free(Wide::ZERO).then(|| {
                    let back = self.field.first_solid(&self.path(landing, -way, leap), &self.buffers.passed).0;
                    back.map_or(landing, |meeting| meeting.strike.at + way * margin)
                })
            });
            let distance = |point: &Wide| (*point - self.point).length();
            if let Some(exit) = exits.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
                return Some(exit);
            }
            leap *= 2.0;
        }
        None
    }

    pub fn solids(&self, margin: f64, limit: f64) -> Solids<'_> {
        Solids::around(&self.field, &self.buffers.passed, self.point, margin, limit)
    }
}

/// The solids within `limit` of the body at `origin`. One-way solids are none.
pub struct Solids<'a> {
    field: &'a Field<'a>,
    passed: &'a [BodyId],
    origin: Wide,
    margin: f64,
    limit: f64,
    count: usize,
    tolerance: f64,
}

impl<'a> Solids<'a> {
    fn around(field: &'a Field<'a>, passed: &'a [BodyId], origin: Wide, margin: f64, limit: f64) -> Self {
        let solids = Self { field, passed, origin, margin, limit, count: 0, tolerance: field.tolerance(origin) };
        let (mut count, mut tolerance) = (0, solids.tolerance);
        solids.visit_bodies(Wide::ZERO, limit, |_| count += 1);
        solids.visit_regions(Wide::ZERO, limit, |_, noise| tolerance = greater(tolerance, noise));
        Self { count, tolerance, ..solids }
    }

    pub fn nearest_free_point(&self) -> Option<Wide> {
        if self.is_free(Wide::ZERO) {
            return Some(self.origin);
        }
        escape(self, self.limit, self.tolerance).map(|exit| self.origin + exit.offset)
    }

    fn is_free(&self, point: Wide) -> bool {
        !self.any_at(point, &mut |region| region.clearance(point) < -self.tolerance) && !self.buries(point)
    }

    fn reach(&self, piece: Extent, point: Wide, radius: f64) -> Extent {
        piece.shifted(self.origin + point).grown(radius + self.margin + self.tolerance)
    }

    fn visit_bodies(&self, point: Wide, radius: f64, mut visit: impl FnMut(BodyRef)) {
        self.field.visit_near(covering(self.reach(self.field.figure.extent, point, radius)), self.passed, |other| {
            if !other.is_sensor() && other.one_way().is_none() {
                visit(other);
            }
        });
    }

    fn visit_regions(&self, point: Wide, radius: f64, mut visit: impl FnMut(&Region, f64)) {
        let magnitude = self.field.magnitude(self.origin) + self.limit;
        let near = |piece: Extent, bounds: &Rect| self.reach(piece, point, radius).may_meet(bounds);
        self.visit_bodies(point, radius, |other| {
            self.field.visit_obstacles(other, magnitude, None, near, |obstacle| {
                visit(&Region { origin: self.origin, margin: self.margin, ..obstacle.region }, obstacle.tolerance);
            });
        });
    }
}

impl Terrain for Solids<'_> {
    fn visit_within(&self, limit: f64, visit: &mut dyn FnMut(&Site) -> f64) {
        self.visit_regions(Wide::ZERO, limit, |&region, _| _ = visit(&Site { region, exposed: None, neighbours: &[] }));
    }

    fn any_at(&self, point: Wide, found: &mut dyn FnMut(&Region) -> bool) -> bool {
        let mut any = false;
        self.visit_regions(point, 0.0, |region, _| any |= found(region));
        any
    }

    fn buries(&self, point: Wide) -> bool {
        let (inner, mut buried) = (self.field.figure.inner_point() + self.origin + point, false);
        self.visit_bodies(point, 0.0, |other| {
            let mut room = Room::default();
            let solid = other.posed().view(&mut room);
            buried |= taken_by_edges(solid).is_some_and(|outline| buries(&outline, inner, self.tolerance));
            // A thin solid can lie on a seam between the triangles of a concave figure, and be in none.
            if let (Some(outline), Form::Convex(solid)) =
                (self.field.figure.outline(), Form::of(solid, &mut Corners::default()))
            {
                buried |= buries(outline, solid.inner_point() - self.origin - point, self.tolerance);
            }
        });
        buried
    }
}
