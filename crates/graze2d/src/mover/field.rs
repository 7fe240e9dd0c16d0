//! What is around the moving body: which bodies count, and the regions that they make.

use super::figure::Figure;
use super::settings::DIRECTION_NOISE;
use super::strike::{Part, Path, Strike, strike};
use crate::exact::{cross, delta};
use crate::math::scalar::{greater, round, round_down, round_up, step};
use crate::math::{Vec2, Wide};
use crate::query::Hit;
use crate::query::form::{Convex, Corners, Extent, Form, ends};
use crate::query::region::{NOISE, Region};
use crate::shape::{AsView, Outline, Rect, Shape};
use crate::world::{BodyId, BodyRef, Filter, Space};

/// A body this many steps from a surface, or in it, rests on it. Each of the two was rounded when it was placed,
/// and the body's position may have been nudged to free it.
pub const RESTING_STEPS: f64 = 4.0;

/// A convex polygon with more vertices than this is taken edge by edge, which spares looking at all of them.
const MOST_VERTICES_WHOLE: usize = 16;

/// Rects are cut off at this multiple of the coordinates in play, so that an endless floor adds no noise.
const HORIZON: f64 = 1024.0;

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
    /// Orders meetings: by distance, with a face before a corner at the same place.
    rank: f64,
}

impl Meeting {
    pub fn hit(&self, time: f64) -> Hit {
        Hit {
            time: round_down(time),
            point: self.point.round(),
            normal: self.strike.normal.round(),
            started_inside: false,
        }
    }
}

/// A part of a solid, against a piece of the figure.
pub struct Obstacle<'a> {
    pub region: Region<'a>,
    /// For an edge of an outline, a vector out of it.
    outwards: Option<Wide>,
    pub tolerance: f64,
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub space: &'a Space,
    pub body: BodyRef<'a>,
    pub figure: Figure<'a>,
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

    fn filter(&self) -> Filter {
        Filter::layers(self.body.mask()).without(self.body.id())
    }

    fn counts(&self, other: BodyRef, passed: &[BodyId]) -> bool {
        other.mask() & self.body.layers() != 0 && passed.binary_search(&other.id()).is_err() && !(self.ignores)(other)
    }

    /// Visits the bodies that count, sensors too, whose bounds meet the box.
    pub fn visit_near(&self, bounds: Rect, passed: &[BodyId], mut visit: impl FnMut(BodyRef<'a>)) {
        self.space.visit_region(bounds, self.filter(), |other| {
            if self.counts(other, passed) {
                visit(other);
            }
        });
    }

    /// Visits the bodies that count along a path. Each visit returns the length that still matters.
    pub fn visit_along(&self, path: &Path, passed: &[BodyId], mut visit: impl FnMut(BodyRef<'a>) -> f64) {
        let start = self.figure.extent.shifted(path.start).grown(self.tolerance(path.start));
        let (motion, mut share) = (path.direction * path.length, 1.0);
        self.space.visit_sweep(covering(start), [motion.x, motion.y], self.filter(), |other| {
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
        // Tiles that the body only slides along are dismissed by their boxes.
        let (inset, motion) = (0.5 * self.tolerance(path.start), path.direction * length.min(path.length));
        let near =
            |piece: Extent, bounds: &Rect| piece.shifted(path.start).grown(-inset).time_to(bounds, motion) <= 1.0;
        let one_way = other.one_way().filter(|_| !other.is_sensor()).map(Vec2::wide);
        let mut first: Option<Meeting> = None;
        let magnitude = self.magnitude(path.start);
        self.visit_obstacles(other, magnitude, magnitude + path.length, near, |obstacle| {
            let Obstacle { region, outwards, tolerance } = obstacle;
            if outwards.is_some_and(|outwards| outwards.dot(path.direction) >= 0.0) {
                return;
            }
            let Some(strike) = strike(region, path, grazes(region.mover, path), *tolerance) else { return };
            let from_the_open_side =
                |open: Wide| strike.normal.dot(open) > DIRECTION_NOISE && strike.depth <= self.resting_gap(strike.at);
            let rank = strike.distance + if strike.part == Part::Corner { 4.0 * tolerance } else { 0.0 };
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
    /// known to the noise of `magnitude`, and those that matter lie within `range` of zero.
    pub fn visit_obstacles(
        &self,
        other: BodyRef,
        magnitude: f64,
        range: f64,
        near: impl Fn(Extent, &Rect) -> bool,
        mut visit: impl FnMut(&Obstacle),
    ) {
        let mut shape = other.placed();
        let mut bounds = shape.view().bounds();
        if !near(self.figure.extent, &bounds) {
            return;
        }
        if let Shape::Rect(rect) = *shape
            && rect.magnitudes().magnitude() > HORIZON * range
        {
            let horizon = covering(Extent { min: Wide::ZERO, max: Wide::ZERO }.grown(HORIZON * range));
            bounds = rect.intersection(&horizon).unwrap_or(rect);
            *shape.to_mut() = bounds.into();
        }
        let tolerance = 4.0 * NOISE * greater(magnitude, bounds.magnitudes().magnitude());
        let mut offer = |mover: Convex, solid: Convex, margin, outwards| {
            visit(&Obstacle { region: Region { mover, solid, origin: Wide::ZERO, margin }, outwards, tolerance });
        };
        if let Some(outline) = taken_by_edges(&shape) {
            self.figure.for_each_piece(|piece, extent| {
                let offer_edge = |index| {
                    let edge = ends(outline.edge(index));
                    offer(piece, Convex::sharp(&edge), 0.0, Some((edge[1].wide() - edge[0].wide()).right()));
                    false
                };
                outline.any_edge(|bounds| near(extent, bounds), offer_edge);
            });
        } else if let Form::Convex(solid) = Form::of(shape.view(), &mut Corners::default()) {
            self.figure.for_each_piece(|piece, extent| {
                if near(extent, &bounds) {
                    offer(piece, solid, 0.0, None);
                }
            });
            // A point, or a segment end on, could slip along a seam of the figure, so seams get a thickness.
            let line = delta(solid.core[0], solid.core[solid.core.len() - 1]);
            for seam in
                self.figure.diagonals().filter(|&[a, b]| solid.is_thin() && cross(delta(a, b), line).sign().is_eq())
            {
                offer(Convex::sharp(&seam), solid, 4.0 * tolerance, None);
            }
        }
    }
}

/// The outline of a solid that is met edge by edge.
pub fn taken_by_edges(shape: &Shape) -> Option<&Outline> {
    let Shape::Polygon(polygon) = shape else { return None };
    (!polygon.is_convex() || polygon.vertices().len() > MOST_VERTICES_WHOLE).then(|| polygon.outline())
}

/// The least rect that holds a box.
pub fn covering(Extent { min, max }: Extent) -> Rect {
    Rect::from_lanes([round_down(min.x), round_down(min.y), round_up(max.x), round_up(max.y)])
}

/// On a path along an axis, the body keeps the cross-section that it has when placed. This is how much narrower
/// that is than the unrounded one, on its right and on its left.
fn grazes(piece: Convex, path: &Path) -> [f64; 2] {
    let left = path.direction.left();
    let position = path.start.dot(left);
    if (left.x != 0.0 && left.y != 0.0) || f64::from(position as f32) != position {
        return [0.0; 2];
    }
    let bounds = piece.core_bounds();
    let (a, b) = (bounds.min().wide().dot(left) + position, bounds.max().wide().dot(left) + position);
    let (rightmost, leftmost) = if a < b { (a, b) } else { (b, a) };
    [f64::from(round(rightmost)) - rightmost, leftmost - f64::from(round(leftmost))].map(|lost| greater(lost, 0.0))
}
