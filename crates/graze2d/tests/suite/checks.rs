//! Everything that the queries promise about one pair of shapes, judged by the references.

use crate::reference::measures::{Solid, along, dot, length, minus};
use crate::reference::{Figure, Kind, Point, exact, step};
use graze2d::{Collide, Contact, Hit, Pose, Relation, Shape, Vec2};

/// "A few f32 steps", of the largest coordinate involved.
pub const FEW_STEPS: f64 = 4.0;
/// Beyond this size a push or a distance may saturate.
const SATURATING: f64 = f32::MAX as f64 / 8.0;

pub type Verdict = Result<(), String>;

macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)*));
        }
    };
}

pub fn wide(vector: Vec2) -> Point {
    [vector.x.into(), vector.y.into()]
}

pub fn narrow([x, y]: Point) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

fn is_unit(normal: Vec2) -> bool {
    (length(wide(normal)) - 1.0).abs() <= f64::from(f32::EPSILON)
}

/// Two shapes, and their true relation.
pub struct Case<'a> {
    a: &'a Figure,
    b: &'a Figure,
    shapes: [Shape; 2],
    solids: [Solid; 2],
    convex: [bool; 2],
    size: f64,
    pub relation: Relation,
}

impl<'a> Case<'a> {
    pub fn new(a: &'a Figure, b: &'a Figure) -> Self {
        let shapes = [a, b].map(Figure::shape);
        let solids = [a, b].map(Solid::new);
        let convex = [a, b].map(exact::is_convex);
        Self { a, b, shapes, solids, convex, size: a.size().max(b.size()), relation: exact::relation(a, b) }
    }

    pub fn check_relation(&self) -> Verdict {
        let [a, b] = &self.shapes;
        for (a, b) in [(a, b), (b, a)] {
            ensure!(a.relation(b) == self.relation, "relation: {:?}, not {:?}", a.relation(b), self.relation);
            ensure!(a.overlaps(b) == (self.relation == Relation::Overlapping), "overlaps: not {:?}", self.relation);
            ensure!(a.intersects(b) == (self.relation != Relation::Apart), "intersects: not {:?}", self.relation);
        }
        ensure!(self.relation == Relation::Apart || a.bounds().intersects(&b.bounds()), "bounds: apart");
        Ok(())
    }

    pub fn check_distance(&self) -> Verdict {
        let [a, b] = &self.shapes;
        let tolerance = FEW_STEPS * step(self.size);
        let distance = f64::from(a.distance(b));
        ensure!((distance > 0.0) == (self.relation == Relation::Apart), "distance against relation: {distance:e}");
        let truth = if distance > 0.0 { self.solids[0].gap(&self.solids[1]).min(f32::MAX.into()) } else { 0.0 };
        for distance in [distance, b.distance(a).into()] {
            ensure!((distance - truth).abs() <= tolerance, "distance: {distance:e}, not {truth:e}");
        }
        let Some(points) = a.nearest_points(b) else {
            ensure!(self.relation != Relation::Apart, "nearest points missing: apart");
            return Ok(());
        };
        ensure!(points.iter().all(|point| point.is_finite()), "nearest points not finite: {points:?}");
        if self.size < SATURATING && self.relation == Relation::Apart {
            let [on_a, on_b] = points.map(wide);
            let off = self.solids[0].surface_distance(on_a).max(self.solids[1].surface_distance(on_b));
            ensure!(off <= tolerance, "nearest points off the shapes: {points:?}");
            ensure!((length(minus(on_a, on_b)) - truth).abs() <= tolerance, "nearest points not nearest: {points:?}");
        }
        Ok(())
    }

    pub fn check_contact(&self) -> Verdict {
        let [a, b] = &self.shapes;
        let Some(contact) = a.contact(b) else {
            ensure!(self.relation == Relation::Apart, "contact missing: {:?}", self.relation);
            return Ok(());
        };
        ensure!(self.relation != Relation::Apart, "contact of shapes apart: {contact:?}");
        ensure!(is_unit(contact.normal), "normal not a unit: {contact:?}");
        ensure!(contact.depth.is_finite() && contact.depth >= 0.0, "depth out of range: {contact:?}");
        ensure!((contact.depth == 0.0) == (self.relation == Relation::Touching), "depth against relation: {contact:?}");
        ensure!(matches!(contact.points().len(), 1 | 2), "count of points: {contact:?}");
        ensure!(contact.points().iter().all(|point| point.is_finite()), "points not finite: {contact:?}");
        if self.size >= SATURATING {
            return Ok(());
        }
        let pushed = Figure::of(&a.placed(Pose::at(contact.normal * contact.depth)));
        ensure!(exact::relation(&pushed, self.b) != Relation::Overlapping, "push leaves an overlap: {contact:?}");

        let tolerance = FEW_STEPS * step(self.size.max(pushed.size()).max(contact.depth.into()));
        let pushed = self.solids[0].moved(along([0.0; 2], wide(contact.normal), contact.depth.into()));
        for &point in contact.points() {
            ensure!(self.solids[1].surface_distance(wide(point)) <= tolerance, "point off the second: {contact:?}");
            ensure!(pushed.surface_distance(wide(point)) <= tolerance, "point off the pushed first: {contact:?}");
        }
        self.check_way_out(&contact, tolerance)
    }

    fn check_way_out(&self, contact: &Contact, tolerance: f64) -> Verdict {
        let [a, b] = &self.solids;
        let normal = wide(contact.normal);
        let depth = f64::from(contact.depth);
        match self.convex {
            [true, true] => {
                let truth = a.convex_depth(b).max(0.0);
                ensure!((depth - truth).abs() <= tolerance, "depth: {contact:?}, not {truth:e}");
                ensure!(a.depth_along(normal, b) <= truth + tolerance, "normal not the shortest way: {contact:?}");
                // The reverse of the swapped normal is this normal, or ties with it.
                let swapped = self.shapes[1].contact(&self.shapes[0]).ok_or("contact missing: swapped")?;
                let reversed = a.depth_along(wide(-swapped.normal), b);
                ensure!(reversed <= truth + tolerance, "swapped normal: {contact:?}, {swapped:?}");
            }
            [false, false] => {
                let pushes = (1..32).map(|i| (depth - tolerance) * f64::from(i) / 31.0).filter(|&push| push > 0.0);
                for push in pushes {
                    let early = a.moved(along([0.0; 2], normal, push)).is_clear_of(b, tolerance);
                    ensure!(!early, "overlap ends earlier: {contact:?}, at {push:e}");
                }
            }
            _ => {
                // A gap narrower than the rounding of the push is no way out.
                let shorter = a.way_out_within(depth - tolerance, tolerance, b);
                ensure!(shorter.is_none(), "shorter way out: {contact:?}, by {shorter:?}");
            }
        }
        Ok(())
    }

    /// Casts the first shape by `motion - other_motion`.
    pub fn check_cast(&self, motion: Point, other_motion: Point) -> Verdict {
        let [a, b] = &self.shapes;
        let path = [other_motion, motion];
        let hit = if other_motion == [0.0; 2] {
            a.cast(narrow(motion), b)
        } else {
            a.cast_moving(narrow(motion), b, narrow(other_motion))
        };
        let hits_by = |time| exact::swept_relation(self.a, path, time, self.b) == Relation::Overlapping;
        let context = format!("by {motion:?} and {other_motion:?}, {hit:?}");
        ensure!(hit.is_some() == hits_by(1.0), "cast hit or miss: {context}");
        let Some(hit) = hit else { return Ok(()) };
        ensure!(hit.started_inside == (self.relation == Relation::Overlapping), "cast started_inside: {context}");
        if hit.started_inside {
            let normal = a.contact(b).map(|contact| contact.normal);
            ensure!(hit.time == 0.0 && Some(hit.normal) == normal && hit.point.is_finite(), "cast inside: {context}");
            return Ok(());
        }
        let point = along(wide(hit.point), other_motion, -f64::from(hit.time));
        self.check_arrival(&hit, point, path, hits_by).map_err(|fault| format!("cast {fault}: {context}"))
    }

    /// Sends a ray from the first shape, a point, at the second.
    pub fn check_ray(&self, to: Point) -> Verdict {
        assert_eq!(self.a.kind, Kind::Point);
        let path = [self.a.points[0], to];
        let hit = self.shapes[1].raycast(narrow(path[0]), narrow(to));
        let context = format!("to {to:?}, {hit:?}");
        let meets = exact::relation(&Figure::segment(path[0], to), self.b) != Relation::Apart;
        ensure!(hit.is_some() == meets, "ray hit or miss: {context}");
        let Some(hit) = hit else { return Ok(()) };
        ensure!(hit.started_inside == (self.relation == Relation::Overlapping), "ray started_inside: {context}");
        self.check_outside(&hit, path).map_err(|fault| format!("ray {fault}: {context}"))?;
        if self.relation != Relation::Apart {
            ensure!(hit.time == 0.0 && is_unit(hit.normal) && hit.point.is_finite(), "ray at the start: {context}");
            let normal = self.shapes[0].contact(&self.shapes[1]).map(|contact| contact.normal);
            ensure!(!hit.started_inside || Some(hit.normal) == normal, "ray normal inside: {context}");
            return Ok(());
        }
        // A ray touches at its true time, so look a little before the time given.
        let hits_by = |time: f64| {
            let before = if time == f64::from(hit.time) { time.next_down().max(0.0) } else { time };
            exact::swept_relation(self.a, path, before, self.b) != Relation::Apart
        };
        self.check_arrival(&hit, wide(hit.point), path, hits_by).map_err(|fault| format!("ray {fault}: {context}"))
    }

    fn check_outside(&self, hit: &Hit, path: [Point; 2]) -> Verdict {
        let size = path.iter().flatten().fold(self.size, |size, value| value.abs().max(size));
        let outside = wide(hit.outside());
        ensure!(hit.outside().is_finite(), "outside not finite");
        if size >= SATURATING {
            return Ok(());
        }
        let is_apart = exact::relation(&Figure::point(outside[0], outside[1]), self.b) == Relation::Apart;
        // Beside one face of a concave polygon there may be another.
        ensure!(is_apart || !self.convex[1], "outside not apart");
        // It lies 32 steps back along the ray on the longer axis.
        let tolerance = (2.0 * FEW_STEPS + 32.0 * std::f64::consts::SQRT_2) * step(size);
        ensure!(self.solids[1].surface_distance(outside) <= tolerance, "outside far from the surface");
        ensure!(
            hit.started_inside || length(minus(outside, wide(hit.point))) <= tolerance,
            "outside far from the point"
        );
        Ok(())
    }

    fn check_arrival(&self, hit: &Hit, point: Point, path: [Point; 2], hits_by: impl Fn(f64) -> bool) -> Verdict {
        let time = f64::from(hit.time);
        let normal = wide(hit.normal);
        let motion = minus(path[1], path[0]);
        ensure!((0.0..=1.0).contains(&time) && is_unit(hit.normal) && hit.point.is_finite(), "out of range");
        let size = path.iter().chain([&motion]).flatten().fold(self.size, |size, value| value.abs().max(size));
        let tolerance = FEW_STEPS * step(size);
        ensure!(!hits_by(time), "late");
        let soon_after = time + tolerance / length(motion);
        ensure!(soon_after >= 1.0 || hits_by(soon_after), "early");
        if size >= SATURATING {
            return Ok(());
        }
        ensure!(dot(normal, motion) <= tolerance, "normal along the motion");
        let arrived = [self.solids[0].moved(along([0.0; 2], motion, time)), self.solids[1].clone()];
        // The convex parts at the point: a line through it, across the normal, must part two of them.
        let [parts_a, parts_b] = [0, 1].map(|i| {
            let mut parts = if self.convex[i] { vec![arrived[i].clone()] } else { arrived[i].pieces() };
            parts.retain(|part| part.surface_distance(point) <= tolerance);
            parts
        });
        ensure!(!parts_a.is_empty() && !parts_b.is_empty(), "point off the shapes");
        let parted = parts_a.iter().any(|a| parts_b.iter().any(|b| a.depth_along(normal, b).abs() <= tolerance));
        ensure!(parted, "normal not of the surface");
        Ok(())
    }
}
