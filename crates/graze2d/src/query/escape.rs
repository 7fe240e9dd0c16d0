//! The shortest way out of many regions at once.
//!
//! The nearest free point lies on the boundary of some region, which is made of faces and circles. On each such
//! curve, start from the point nearest the origin and walk both ways, jumping out of whichever region covers the
//! walk, until it is free or no nearer than the best so far.

use super::region::{Face, NOISE, Region};
use crate::math::Wide;
use crate::math::scalar::{greater, sqrt};
use core::cell::Cell;
use core::cmp::Ordering;

/// The regions that a shape must get out of.
pub trait Terrain {
    /// Visits at least every region within `limit` of the origin. Each visit returns a new, lower limit.
    fn visit_within(&self, limit: f64, visit: &mut dyn FnMut(&Site) -> f64);
    /// Offers at least every region that holds the point, until `found` returns true.
    fn any_at(&self, point: Wide, found: &mut dyn FnMut(&Region) -> bool) -> bool;
    /// Whether a point that is in no region puts the shape wholly inside a concave outline.
    fn buries(&self, point: Wide) -> bool;
}

/// A region on whose boundary to search.
pub struct Site<'a> {
    pub region: Region<'a>,
    /// The normals at which the solid can be touched from outside: from the first, turning left by less than half a turn,
    /// to the second. `None` for all.
    pub exposed: Option<[Wide; 2]>,
    /// Regions that are likely to cover most of this one's boundary. They spare a search of the whole terrain.
    pub neighbours: &'a [Region<'a>],
}

impl Site<'_> {
    /// The region's curves that can touch the solid from outside.
    fn exposed_curves(&self) -> impl Iterator<Item = Curve> {
        let mut previous = self.region.faces().last().map_or(Wide::ZERO, |face| face.normal);
        let mut corner = [previous; 2];
        curves(&self.region).filter(move |curve| match (self.exposed, curve) {
            (None, _) => true,
            (Some([first, last]), &Curve::Line(Face { normal, .. })) => {
                corner = [core::mem::replace(&mut previous, normal), normal];
                first.cross(normal) >= -NOISE && normal.cross(last) >= -NOISE && normal.dot(first + last) >= -NOISE
            }
            // A circle follows the face that it leads to. Where only one normal is exposed, a face has it.
            (Some(exposed), Curve::Circle { .. }) => exposed[0] != exposed[1] && fans_overlap(exposed, corner),
        })
    }
}

/// Whether two fans of normals, each of up to half a turn, share more than an end.
fn fans_overlap(a: [Wide; 2], b: [Wide; 2]) -> bool {
    let holds = |[first, last]: [Wide; 2], normal: Wide| first.cross(normal) > 0.0 && normal.cross(last) > 0.0;
    let middle = |[first, last]: [Wide; 2]| (last - first).right();
    let reaches_into =
        |fan: [Wide; 2], other| [fan[0], middle(fan), fan[1]].into_iter().any(|normal| holds(other, normal));
    reaches_into(a, b) || reaches_into(b, a)
}

/// A free point.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub offset: Wide,
    /// Where the shape then touches a solid.
    pub points: [Wide; 2],
}

/// The nearest point within `limit` that is no deeper than `tolerance` in any region.
pub fn escape(terrain: &dyn Terrain, limit: f64, tolerance: f64) -> Option<Exit> {
    let mut search = Search { terrain, tolerance, limit, best: None };
    terrain.visit_within(limit, &mut |site| {
        site.exposed_curves().for_each(|curve| search.try_curve(site, curve));
        search.limit
    });
    search.best
}

#[derive(Clone, Copy)]
enum Curve {
    Line(Face),
    Circle { center: Wide, radius: f64 },
}

/// Curves that lie in the region and cover its boundary.
fn curves(region: &Region) -> impl Iterator<Item = Curve> {
    let radius = region.radius();
    region.faces().flat_map(move |face| {
        let circle = (radius > 0.0).then_some(Curve::Circle { center: face.start, radius });
        [Some(Curve::Line(face.shifted(face.normal * radius))), circle].into_iter().flatten()
    })
}

impl Curve {
    fn nearest_to_origin(self) -> Wide {
        match self {
            Self::Line(face) => face.nearest(Wide::ZERO),
            Self::Circle { center, radius } if center == Wide::ZERO => Wide::new(0.0, radius),
            Self::Circle { center, radius } => center - center.unit() * radius,
        }
    }

    fn normal(self, point: Wide) -> Wide {
        match self {
            Self::Line(face) => face.normal,
            Self::Circle { center, .. } if center == point => Wide::new(0.0, 1.0),
            Self::Circle { center, .. } => (point - center).unit(),
        }
    }

    fn spans(self, point: Wide, tolerance: f64) -> bool {
        !matches!(self, Self::Line(face) if face.overhang(point) > tolerance)
    }

    /// Where the whole lines or circles meet. Tangents count, as that is how a face joins its round corner.
    fn crossings(self, other: Self, tolerance: f64) -> Option<[Wide; 2]> {
        let chord = |center: Wide, radius: f64, normal: Wide, height: f64| {
            let half = normal.left() * sqrt(greater((radius - height) * (radius + height), 0.0));
            (height.abs() <= radius + tolerance)
                .then(|| [center - normal * height - half, center - normal * height + half])
        };
        match (self, other) {
            (Self::Line(a), Self::Line(b)) => {
                let slope = a.normal.left().dot(b.normal);
                (slope != 0.0).then(|| [a.start - a.normal.left() * (b.height(a.start) / slope); 2])
            }
            (Self::Line(face), Self::Circle { center, radius })
            | (Self::Circle { center, radius }, Self::Line(face)) => {
                chord(center, radius, face.normal, face.height(center))
            }
            (Self::Circle { center, radius }, Self::Circle { center: other, radius: other_radius }) => {
                let distance = (center - other).length();
                let height = ((radius - other_radius) * (radius + other_radius) / distance + distance) * 0.5;
                (distance > 0.0).then(|| chord(center, radius, (center - other) / distance, height)).flatten()
            }
        }
    }
}

struct Search<'a> {
    terrain: &'a dyn Terrain,
    tolerance: f64,
    limit: f64,
    best: Option<Exit>,
}

impl Search<'_> {
    fn try_curve(&mut self, site: &Site, curve: Curve) {
        let foot = curve.nearest_to_origin();
        let forwards = curve.normal(foot).left();
        for way in [forwards, -forwards] {
            if let Some(offset) = self.walk(curve, site.neighbours, foot, way)
                && self.best.is_none_or(|best| rank(offset) <= rank(best.offset))
            {
                let exit = Exit { offset, points: site.region.touch_points(offset, curve.normal(offset)) };
                // Several regions may touch at one offset.
                let order = |Exit { offset, points: [first, last] }| (rank(offset), [first.x, first.y, last.x, last.y]);
                self.limit = offset.length();
                self.best = self.best.filter(|&best| order(best) < order(exit)).or(Some(exit));
            }
        }
    }

    /// The first free point of the curve from `foot` on, setting out along `way`.
    fn walk(&self, curve: Curve, neighbours: &[Region], foot: Wide, way: Wide) -> Option<Wide> {
        let mut point = foot;
        while point.length() <= self.limit {
            let covered = Cell::new(false);
            let mut next = None::<Wide>;
            let mut jump_from = |region: &Region, preferred: Ordering| {
                let exit = self.jump(region, curve, [foot, point], way)?;
                let is_better = |other: &Wide| rank(*other - foot).partial_cmp(&rank(exit - foot)) == Some(preferred);
                next = next.filter(is_better).or(Some(exit));
                next
            };
            // Every point up to the furthest exit is covered.
            let mut covers_the_rest = |region: &Region| {
                let covers = self.covers(region, point);
                covered.set(covered.get() | covers);
                covers && jump_from(region, Ordering::Greater).is_none()
            };
            let is_dead_end = neighbours.iter().any(&mut covers_the_rest)
                || (!covered.get() && self.terrain.any_at(point, &mut covers_the_rest));
            if is_dead_end {
                break;
            } else if !covered.get() {
                if !self.terrain.buries(point) {
                    return Some(point);
                }
                // A thin shape can lie inside, its tip on a reflex vertex, and get out across the edge that it touches.
                self.terrain.any_at(point, &mut |region| {
                    if region.clearance(point) <= self.tolerance {
                        jump_from(region, Ordering::Less);
                    }
                    false
                });
            }
            point = next?;
        }
        None
    }

    /// Where the curve next leaves a region, after `point`.
    fn jump(&self, region: &Region, curve: Curve, [foot, point]: [Wide; 2], way: Wide) -> Option<Wide> {
        let progress = |point: Wide| (point - foot).length_squared();
        let mut next = None;
        for other in curves(region) {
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
        }
        next
    }

    fn covers(&self, region: &Region, point: Wide) -> bool {
        region.clearance(point) < -self.tolerance
    }
}

/// Orders offsets by length, and breaks ties so that no answer depends on the order of the regions.
fn rank(offset: Wide) -> [f64; 3] {
    [offset.length(), -offset.y, -offset.x]
}
