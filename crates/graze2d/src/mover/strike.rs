//! Where a straight path first gets into one region.

use crate::math::Wide;
use crate::math::scalar::{greater, lesser, sqrt};
use crate::query::region::{Face, NOISE, Region};

#[derive(Clone, Copy, Debug)]
pub struct Path {
    pub start: Wide,
    /// A unit vector.
    pub direction: Wide,
    pub length: f64,
    /// At a sharp corner, the face whose normal is nearer to this is the one struck.
    pub preferred: Wide,
}

impl Path {
    /// How far a point lies to the left of the path.
    #[inline(always)]
    fn lateral(&self, point: Wide) -> f64 {
        self.direction.cross(point - self.start)
    }

    #[inline(always)]
    fn progress(&self, point: Wide) -> f64 {
        self.direction.dot(point - self.start)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub distance: f64,
    /// The body's position then.
    pub at: Wide,
    pub normal: Wide,
    /// How deep in the region the path began.
    pub depth: f64,
    pub part: Part,
    /// The least move to the left, or if negative to the right, that would take the path clear of the region.
    pub sidestep: f64,
}

/// The part of a region's boundary.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Face,
    /// The very end of a face. Its normal may be that of a seam.
    Corner,
    /// The round corner of this radius.
    Arc(f64),
}

/// `None` if the path gets no more than `tolerance` deeper into the region than it began. It may also overlap the
/// region by `grazes`, passing it on the left and on the right.
pub fn strike(region: &Region, path: &Path, grazes: [f64; 2], tolerance: f64) -> Option<Strike> {
    let radius = region.radius();
    let (mut leftmost, mut rightmost) = (f64::NEG_INFINITY, f64::INFINITY);
    let (mut least, mut entry) = ((f64::INFINITY, f64::INFINITY), None);
    let consider = |face: Face| {
        let lateral = path.lateral(face.start);
        (leftmost, rightmost) = (greater(leftmost, lateral), lesser(rightmost, lateral));
        let (rank, candidate) = way_in(face, radius, path, tolerance);
        if entry.is_none() || rank < least {
            (least, entry) = (rank, Some(candidate));
        }
    };
    match region.box_faces() {
        Some(faces) => faces.into_iter().for_each(consider),
        None => region.faces().for_each(consider),
    }
    let (left, right) = (leftmost + radius, radius - rightmost);
    if left <= tolerance + grazes[0] || right <= tolerance + grazes[1] {
        return None;
    }
    let mut strike = match entry? {
        Entry::Face(face) => strike_face(face.shifted(face.normal * radius), radius, path, tolerance),
        Entry::Arc(center) => strike_arc(center, radius, path),
    };
    if strike.distance < -tolerance {
        strike = strike_from_within(region, path, tolerance)?;
    } else if strike.distance <= 0.0 {
        (strike.distance, strike.at) = (0.0, path.start);
    }
    if lesser(left, right) <= strike.depth + tolerance && strike.depth > 0.0 {
        return None;
    }
    strike.sidestep = if left < right { left } else { -right };
    let steepness = -path.direction.dot(strike.normal);
    (steepness > NOISE && steepness * (path.length - strike.distance) > tolerance).then_some(strike)
}

#[derive(Clone, Copy)]
enum Entry {
    Face(Face),
    Arc(Wide),
}

/// Each face that opposes the path spans a lane across it, and between the lanes lie the round corners. The entry
/// of least rank is the one that the path's line takes.
#[inline(always)]
fn way_in(face: Face, radius: f64, path: &Path, tolerance: f64) -> ((f64, f64), Entry) {
    if face.normal.dot(path.direction) >= 0.0 || face.start == face.end {
        return ((f64::INFINITY, path.progress(face.start)), Entry::Arc(face.start));
    }
    let shift = radius * path.direction.cross(face.normal);
    let (before, after) = (-path.lateral(face.start) - shift, path.lateral(face.end) + shift);
    let (miss, corner) = if before > after { (before, face.start) } else { (after, face.end) };
    match () {
        () if radius == 0.0 => ((greater(miss - tolerance, 0.0), -face.normal.dot(path.preferred)), Entry::Face(face)),
        () if miss <= 0.0 => ((0.0, 0.0), Entry::Face(face)),
        () => ((miss, 0.0), Entry::Arc(corner)),
    }
}

fn strike_face(face: Face, radius: f64, path: &Path, tolerance: f64) -> Strike {
    let crossing = face.height(path.start) / -face.normal.dot(path.direction);
    let (first, last) = (path.progress(face.start), path.progress(face.end));
    let distance = lesser(greater(crossing, lesser(first, last)), greater(first, last));
    // On a face along an axis, the body is to be exactly flush.
    let reached = path.start + path.direction * distance;
    let x = if face.normal.y == 0.0 { face.start.x } else { reached.x };
    let y = if face.normal.x == 0.0 { face.start.y } else { reached.y };
    let part = if radius == 0.0 && face.overhang(reached) >= -tolerance { Part::Corner } else { Part::Face };
    Strike { distance, at: Wide::new(x, y), normal: face.normal, depth: 0.0, part, sidestep: 0.0 }
}

fn strike_arc(center: Wide, radius: f64, path: &Path) -> Strike {
    let lateral = path.lateral(center);
    let half_chord = sqrt(greater((radius - lateral) * (radius + lateral), 0.0));
    let inwards = path.direction * half_chord + path.direction.left() * lateral;
    let normal = -if inwards == Wide::ZERO { path.direction } else { inwards.unit() };
    let distance = path.progress(center) - half_chord;
    Strike { distance, at: center - inwards, normal, depth: 0.0, part: Part::Arc(radius), sidestep: 0.0 }
}

/// The region is behind the start, or holds it. Rounding leaves a resting body a hair inside, and then the nearest
/// part of the boundary is what it rests on.
fn strike_from_within(region: &Region, path: &Path, tolerance: f64) -> Option<Strike> {
    let depth = -region.clearance(path.start);
    if depth < -tolerance {
        return None;
    }
    let offset = |face: &Face| path.start - face.nearest(path.start);
    // Both faces of a segment are equally near, so those that the start is in front of go first.
    let rank = |face: &Face| (face.height(path.start) < 0.0, offset(face).length_squared());
    let face = region.faces().reduce(|best, face| if rank(&face) < rank(&best) { face } else { best })?;
    let radius = region.radius();
    let (normal, part) = match face.overhang(path.start) {
        beyond if radius > 0.0 && (beyond > 0.0 || face.start == face.end) && offset(&face) != Wide::ZERO => {
            (offset(&face).unit(), Part::Arc(radius))
        }
        beyond if radius == 0.0 && beyond >= -greater(depth, tolerance) => (face.normal, Part::Corner),
        _ => (face.normal, Part::Face),
    };
    Some(Strike { distance: 0.0, at: path.start, normal, depth, part, sidestep: 0.0 })
}
