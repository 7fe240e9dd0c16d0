//! The boundary of a region, cut into *stretches*: lines and arcs that each lead steadily away from an origin.

use super::entry::Line;
use super::region::{Face, NOISE, Region};
use crate::math::scalar::{greater, sqrt};
use crate::math::{DVec2, Few};

/// What is left to walk of a line or an arc.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub at: DVec2,
    pub end: DVec2,
    course: Course,
}

#[derive(Clone, Copy)]
enum Course {
    /// With its unit direction.
    Straight(DVec2),
    /// Of at most half a turn.
    Round(Circuit),
}

/// A circle, and a way round it.
#[derive(Clone, Copy)]
struct Circuit {
    center: DVec2,
    radius: f64,
    /// 1 for turning left, and -1 for turning right.
    sense: f64,
}

/// Visits the stretches of a region's boundary. Each face and each corner has one on either side of its nearest point.
pub fn for_each_stretch(region: Region, origin: DVec2, mut visit: impl FnMut(Stretch)) {
    for (before, face) in region.corners() {
        if region.radius > 0.0 {
            let fan = (region.faces.len() > 1).then_some([before.normal, face.normal]);
            for sense in [1.0, -1.0] {
                Circuit { center: face.start, radius: region.radius, sense }.stretch(fan, origin).map(&mut visit);
            }
        }
        let side = face.shifted(face.normal * region.radius);
        let at = side.nearest(origin);
        for (end, direction) in [(side.end, side.normal.left()), (side.start, side.normal.right())] {
            if at != end {
                visit(Stretch { at, end, course: Course::Straight(direction) });
            }
        }
    }
}

impl Stretch {
    /// What is left of it beyond a region that covers its start, if anything is.
    pub fn beyond(self, region: Region, tolerance: f64) -> Option<Self> {
        let at = match self.course {
            Course::Straight(direction) => {
                let line = Line { start: self.at, direction };
                let is_on_it = |&exit: &DVec2| line.progress(exit) <= line.progress(self.end) + tolerance;
                line.exit(region).filter(|&exit| line.progress(exit) > 0.0).filter(is_on_it)
            }
            Course::Round(circuit) => circuit.exit(self.at, self.end, region, tolerance),
        };
        at.map(|at| Self { at, ..self })
    }
}

impl Circuit {
    /// Of the half circle that leads away from the origin, the part whose normals are in a `fan`. That turns left from its first
    /// normal to its last, by at most half a turn. `None` stands for all normals.
    fn stretch(self, fan: Option<[DVec2; 2]>, origin: DVec2) -> Option<Stretch> {
        let nearest = if origin == self.center { DVec2::new(0.0, 1.0) } else { (origin - self.center).unit() };
        let [from, to] = match fan {
            None => [nearest, -nearest],
            Some([first, last]) => {
                let [first, last] = if self.sense > 0.0 { [first, last] } else { [last, first] };
                let holds = |normal: DVec2| {
                    self.turn(first, normal) >= 0.0
                        && self.turn(normal, last) >= 0.0
                        && normal.dot(first + last) >= -NOISE
                };
                let is_on_half = |normal: DVec2| self.turn(nearest, normal) > 0.0;
                let from = if holds(nearest) { nearest } else { is_on_half(first).then_some(first)? };
                [from, if from == last || is_on_half(last) { last } else { -nearest }]
            }
        };
        let [at, end] = [from, to].each(|normal| self.center + normal * self.radius);
        Some(Stretch { at, end, course: Course::Round(self) })
    }

    /// Positive if the second vector is less than half a turn further round than the first.
    fn turn(self, first: DVec2, second: DVec2) -> f64 {
        self.sense * first.cross(second)
    }

    /// Where it first leaves a region, between two of its points.
    fn exit(self, from: DVec2, to: DVec2, region: Region, tolerance: f64) -> Option<DVec2> {
        let turn = |first: DVec2, second: DVec2| self.turn(first - self.center, second - self.center);
        // Where the two all but coincide, noise can put the point opposite them between them. The walk would then go round for ever.
        let middle = (from - self.center) + (to - self.center);
        let is_opposite = |point: DVec2| (point - self.center).dot(middle) < -self.radius * self.radius;
        let mut exit = None::<DVec2>;
        for (before, face) in region.corners() {
            let side = face.shifted(face.normal * region.radius);
            let by_face = self.crossing(side.normal, side.height(self.center), tolerance);
            let by_face = by_face.filter(|&point| side.overhang(point) <= tolerance);
            let by_corner = self.exit_from_disc(face.start, region.radius, tolerance);
            let by_corner =
                by_corner.filter(|&point| region.faces.len() == 1 || is_at_corner(before, face, point, tolerance));
            for point in by_face.into_iter().chain(by_corner) {
                let is_between = turn(from, point) > 0.0 && turn(point, to) >= -tolerance * self.radius;
                if is_between && !is_opposite(point) && exit.is_none_or(|exit| turn(point, exit) > 0.0) {
                    exit = Some(point);
                }
            }
        }
        exit
    }

    /// Where it crosses a line in the direction of its normal, given the height of the centre above that.
    fn crossing(self, normal: DVec2, height: f64, tolerance: f64) -> Option<DVec2> {
        (height.abs() <= self.radius + tolerance).then(|| {
            let half_chord = sqrt(greater((self.radius - height) * (self.radius + height), 0.0));
            self.center - normal * height + normal.right() * (self.sense * half_chord)
        })
    }

    /// Two circles cross on a line across the one between their centres.
    fn exit_from_disc(self, center: DVec2, radius: f64, tolerance: f64) -> Option<DVec2> {
        let offset = Some(self.center - center).filter(|&offset| radius > 0.0 && offset != DVec2::ZERO)?;
        let distance = offset.length();
        let height = 0.5 * ((self.radius - radius) * (self.radius + radius) / distance + distance);
        self.crossing(offset / distance, height, tolerance)
    }
}

/// Whether the nearest point of a polygon is the corner between two faces.
fn is_at_corner(before: &Face, after: &Face, point: DVec2, tolerance: f64) -> bool {
    let outwards = point - after.start;
    before.normal.cross(outwards) >= -tolerance
        && outwards.cross(after.normal) >= -tolerance
        && outwards.dot(before.normal + after.normal) >= -tolerance
}
