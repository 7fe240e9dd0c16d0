//! What is around the moving body: which bodies count, and the regions that they make.

use super::figure::{Figure, Role};
use super::nearby::Nearby;
use super::settings::DIRECTION_NOISE;
use super::strike::{Part, Path, Strike, strike};
use crate::exact::Vector;
use crate::math::scalar::{greater, round, round_down, round_up, step};
use crate::math::{Vec2, Wide};
use crate::query::Hit;
use crate::query::form::{Convex, Corners, Extent, Form, ends};
use crate::query::region::{NOISE, Region};
use crate::shape::{Rect, Ring, Room, View};
use crate::world::{BodyId, BodyRef, Filter, Space};

/// A body this many steps from a surface, or in it, rests on it. Each of the two was rounded when it was placed,
/// and the body's position may have been nudged to free it.
pub const RESTING_STEPS: f64 = 4.0;

/// A convex polygon with more vertices than this is taken edge by edge, which spares looking at all of them.
const MOST_VERTICES_WHOLE: usize = 16;

/// Rects are cut off at this multiple of the coordinates in play, so that an endless floor adds no noise.
const HORIZON: f64 = 1024.0;

/// The share of a step by which a slanted path may cut a corner. Rounding its end moves the body far more.
const SLANTED_GRAZE: f64 = 1.0 / 256.0;

/// Where a path first meets a body.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub body: BodyId,
    pub strike: Strike,
    /// On the body.
    pub point: Wide,
    /// Whether it is a sharp corner of the body against a round part of the mover.
    pub on_ledge: bool,
    /// The spacing of the body's coordinates across the path.
    pub step: f64,
    /// Orders meetings: by distance, and at the same place a face before a corner, then the preferred normal.
    rank: f64,
}

impl Meeting {
    pub fn hit(&self, time: f64) -> Hit {
        Hit::new(round_down(time), self.point.round(), self.strike.normal.round(), self.strike.at.magnitude())
    }
}

/// A part of a solid, against a piece of the figure.
pub struct Obstacle<'a> {
    pub region: Region<'a>,
    role: Role,
    pub tolerance: f64,
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub space: &'a Space,
    pub body: BodyRef<'a>,
    pub figure: Figure<'a>,
    pub nearby: &'a Nearby<'a>,
    pub drop_through: bool,
    /// The bodies that are not there for this move.
    pub ignores: &'a dyn Fn(BodyRef) -> bool,
}

impl<'a> Field<'a> {
    /// The largest coordinate of the body at this position, or of the position.
    pub fn magnitude(&self, at: Wide) -> f64 {
        greater(self.figure.extent.shifted(at).magnitude(), at.magnitude())
    }

    /// How near a surface is near enough to rest on.
    pub fn resting_gap(&self, at: Wide) -> f64 {
        RESTING_STEPS * step(self.magnitude(at))
    }

    /// The noise of positions around here.
    pub fn tolerance(&self, at: Wide) -> f64 {
        4.0 * NOISE * self.magnitude(at)
    }

    fn counts(&self, other: BodyRef, passed: &[BodyId]) -> bool {
        other.mask() & self.body.layers() != 0 && passed.binary_search(&other.id()).is_err() && !(self.ignores)(other)
    }

    /// Visits the bodies that count, sensors too, whose bounds meet the box.
    pub fn visit_near(&self, bounds: Rect, passed: &[BodyId], mut visit: impl FnMut(BodyRef<'a>)) {
        let offer = |other| {
            if self.counts(other, passed) {
                visit(other);
            }
        };
        match self.nearby.meeting(bounds.into()) {
            Some(bodies) => bodies.for_each(offer),
            None => self.space.visit_region(bounds, filter(self.body), offer),
        }
    }

    /// Visits the bodies that count along a path. Each visit returns the length that still matters.
    pub fn visit_along(&self, path: &Path, passed: &[BodyId], mut visit: impl FnMut(BodyRef<'a>) -> f64) {
        let (start, tolerance) = (self.figure.extent.shifted(path.start), self.tolerance(path.start));
        let (motion, mut share) = (path.direction * path.length, 1.0);
        // Tiles that the body only slides along are left out.
        if let Some(bodies) = self.nearby.meeting(start.swept(motion).grown(-0.25 * tolerance)) {
            return bodies.filter(|&other| self.counts(other, passed)).for_each(|other| _ = visit(other));
        }
        self.space.visit_sweep(covering(start.grown(tolerance)), [motion.x, motion.y], filter(self.body), |other| {
            if self.counts(other, passed) {
                share = round_up(visit(other) / path.length).min(1.0);
            }
            share
        });
    }

    /// The first solid on a path, and whether any sensor lies near it. The answer does not depend on the order in
    /// which the world offers its bodies.
    pub fn first_solid(&self, path: &Path, passed: &[BodyId]) -> (Option<Meeting>, bool) {
        let (mut first, mut sensors): (Option<Meeting>, _) = (None, false);
        let mut length = path.length;
        self.visit_along(path, passed, |other| {
            if other.is_sensor() {
                sensors = true;
            } else if !(self.drop_through && other.one_way().is_some())
                && let Some(meeting) = self.meet(other, path, length)
                && first.is_none_or(|first| (meeting.rank, meeting.body) < (first.rank, first.body))
            {
                first = Some(meeting);
                length = meeting.rank + self.resting_gap(meeting.strike.at);
            }
            length
        });
        (first, sensors)
    }

    /// Where a path first meets one body. Meetings beyond `length` may be missed.
    pub fn meet(&self, other: BodyRef, path: &Path, length: f64) -> Option<Meeting> {
        let (inset, motion) = (0.5 * self.tolerance(path.start), path.direction * length.min(path.length));
        let near =
            |piece: Extent, bounds: &Rect| piece.shifted(path.start).grown(-inset).time_to(bounds, motion) <= 1.0;
        let one_way = other.one_way().filter(|_| !other.is_sensor()).map(Vec2::wide);
        let mut first: Option<Meeting> = None;
        let (magnitude, gap) = (self.magnitude(path.start), self.resting_gap(path.start));
        self.visit_obstacles(other, magnitude, Some(path), near, |obstacle| {
            let &Obstacle { ref region, role, tolerance } = obstacle;
            let strike = match role {
                Role::Main => strike(region, path, grazes(region.mover, path, magnitude), tolerance),
                Role::Backstop => strike(region, path, [gap; 2], tolerance),
                Role::SeamEnd => {
                    let disc = Region { origin: path.direction * (-3.0 * gap), margin: 2.0 * gap, ..*region };
                    strike(&disc, path, [0.0; 2], tolerance)
                }
            };
            let Some(mut strike) = strike else { return };
            if role == Role::SeamEnd || (role == Role::Backstop && strike.part == Part::Corner) {
                (strike.normal, strike.part) = (-path.direction, Part::Corner);
            }
            let penalty = |applies: bool, penalty: f64| if applies { penalty } else { 0.0 };
            let doubt = 1.0 - strike.normal.dot(path.preferred)
                + penalty(strike.part == Part::Corner, 3.0)
                + penalty(role != Role::Main, 6.0);
            let rank = strike.distance + doubt * HORIZON * self.tolerance(strike.at);
            if role == Role::SeamEnd {
                // It ranks where it is sunk, behind the true surface, but stops the body at the surface.
                let to_vertex = region.solid.core[0].wide() - region.mover.core[0].wide() - path.start;
                strike.distance = greater(to_vertex.dot(path.direction), 0.0);
                strike.at = path.start + path.direction * strike.distance;
            }
            let from_the_open_side =
                |open: Wide| strike.normal.dot(open) > DIRECTION_NOISE && strike.depth <= self.resting_gap(strike.at);
            if one_way.is_none_or(from_the_open_side) && first.is_none_or(|first| rank < first.rank) {
                let [a, b] = region.touch_points(strike.at, strike.normal);
                let across = path.direction.left().abs().dot(region.solid.core_bounds().magnitudes());
                let on_ledge = matches!(strike.part, Part::Arc(_)) && region.solid.radius == 0.0;
                first = Some(Meeting {
                    body: other.id(),
                    strike,
                    point: (a + b) * 0.5,
                    on_ledge,
                    step: step(across),
                    rank,
                });
            }
        });
        first
    }

    /// Visits the obstacles that a body makes, where its box is `near` that of a piece of the figure. Positions are
    /// known to the noise of `magnitude`. With a path, only parts that face each other along it count.
    pub fn visit_obstacles(
        &self,
        other: BodyRef,
        magnitude: f64,
        path: Option<&Path>,
        near: impl Fn(Extent, &Rect) -> bool,
        mut visit: impl FnMut(&Obstacle),
    ) {
        let mut room = Room::default();
        let mut shape = other.posed().view(&mut room);
        let mut bounds = shape.loose_bounds();
        if !near(self.figure.extent, &bounds) {
            return;
        }
        let range = magnitude + path.map_or(0.0, |path| path.length);
        if let View::Rect(&rect) = shape
            && rect.magnitudes().magnitude() > HORIZON * range
        {
            let horizon = covering(Extent { min: Wide::ZERO, max: Wide::ZERO }.grown(HORIZON * range));
            bounds = rect.intersection(&horizon).unwrap_or(rect);
            shape = View::Rect(&bounds);
        }
        let tolerance = 4.0 * NOISE * greater(magnitude, bounds.magnitudes().magnitude());
        let mut corners = Corners::default();
        let ring = taken_by_edges(shape);
        let solid = match &ring {
            Some(ring) => Form::Concave(ring),
            None => Form::of(shape, &mut corners),
        };
        let try_piece = |mover: Convex, extent: Extent, role: Role| {
            let mut offer = |core: &[Vec2], radius| {
                let region = Region { mover, solid: Convex { core, radius }, origin: Wide::ZERO, margin: 0.0 };
                visit(&Obstacle { region, role, tolerance });
            };
            match solid {
                Form::Convex(solid) if role == Role::SeamEnd => solid.core.chunks(1).for_each(|end| offer(end, 0.0)),
                Form::Convex(solid) if near(extent, &bounds) => offer(solid.core, solid.radius),
                Form::Convex(_) => {}
                Form::Concave(outline) => {
                    let offer_edge = |index| {
                        let edge = outline.edge(index);
                        if path.is_none_or(|path| edge.delta().wide().cross(path.direction) > 0.0) {
                            offer(&ends(edge), 0.0);
                        }
                        false
                    };
                    outline.any_edge(|bounds| role != Role::SeamEnd && near(extent, bounds), offer_edge);
                }
            }
        };
        let is_thin = !matches!(solid, Form::Convex(solid) if !solid.is_thin());
        match path {
            Some(path) => self.figure.for_each_leading_piece(
                path.direction,
                is_thin,
                2.0 * self.resting_gap(path.start),
                try_piece,
            ),
            None => self.figure.for_each_piece(try_piece),
        }
    }
}

/// The bodies that this one may meet.
pub fn filter(body: BodyRef) -> Filter {
    Filter::layers(body.mask()).without(body.id())
}

/// The outline of a solid that is met edge by edge.
pub fn taken_by_edges(shape: View<'_>) -> Option<Ring<'_>> {
    let is_whole = shape.packed().is_some_and(|polygon| polygon.convex && polygon.len() <= MOST_VERTICES_WHOLE);
    if is_whole { None } else { shape.ring() }
}

/// The least rect that holds a box.
pub fn covering(Extent { min, max }: Extent) -> Rect {
    Rect::from_lanes([round_down(min.x), round_down(min.y), round_up(max.x), round_up(max.y)])
}

/// On a path along an axis, the body keeps the cross-section that it has when placed. This is how much narrower
/// that is than the unrounded one, on its right and on its left.
fn grazes(piece: Convex, path: &Path, magnitude: f64) -> [f64; 2] {
    let left = path.direction.left();
    let position = path.start.dot(left);
    if left.x != 0.0 && left.y != 0.0 {
        return [SLANTED_GRAZE * step(magnitude); 2];
    } else if f64::from(position as f32) != position {
        return [0.0; 2];
    }
    let bounds = piece.core_bounds();
    let (a, b) = (bounds.min().wide().dot(left) + position, bounds.max().wide().dot(left) + position);
    let (rightmost, leftmost) = if a < b { (a, b) } else { (b, a) };
    [f64::from(round(rightmost)) - rightmost, leftmost - f64::from(round(leftmost))].map(|lost| greater(lost, 0.0))
}
