//! Where a straight line gets into a region.
//!
//! Each face that opposes the line spans a *lane* across it, and between the lanes lie the round corners.

use super::region::{Face, Region};
use crate::math::DVec2;
use crate::math::scalar::{greater, lesser, sqrt};

/// It has no ends. Distances along it are measured from `start`.
#[derive(Clone, Copy)]
pub struct Line {
    pub start: DVec2,
    /// A unit vector.
    pub direction: DVec2,
}

/// The face, or the centre of the round corner, by which a line gets in.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Face(&'a Face),
    Arc(DVec2),
}

/// The place of an entry.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// Negative behind the start.
    pub distance: f64,
    pub at: DVec2,
    pub normal: DVec2,
}

impl Line {
    /// The entry, and how far the region reaches to the left of the line and to its right. If either is negative the line passes
    /// by, and the entry is where it comes nearest.
    ///
    /// Within `tolerance` of a sharp corner, it is the face whose normal is nearer to `preferred`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn entry<'a>(self, region: Region<'a>, tolerance: f64, preferred: DVec2) -> Option<(Entry<'a>, [f64; 2])> {
        let mut leftmost = f64::NEG_INFINITY;
        let mut rightmost = f64::INFINITY;
        let mut best = None::<((f64, f64), Entry)>;
        for face in region.faces {
            let lateral = self.lateral(face.start);
            leftmost = greater(leftmost, lateral);
            rightmost = lesser(rightmost, lateral);
            let candidate = self.candidate(face, region.radius, tolerance, preferred);
            if best.is_none_or(|best| candidate.0 < best.0) {
                best = Some(candidate);
            }
        }
        Some((best?.1, [leftmost + region.radius, region.radius - rightmost]))
    }

    /// By how far the line misses this face's lane, a number that breaks ties, and the entry if no lane is nearer.
    fn candidate(self, face: &Face, radius: f64, tolerance: f64, preferred: DVec2) -> ((f64, f64), Entry<'_>) {
        if face.normal.dot(self.direction) >= 0.0 || face.start == face.end {
            return ((f64::INFINITY, self.progress(face.start)), Entry::Arc(face.start));
        }
        let shift = radius * self.direction.cross(face.normal);
        let before = -self.lateral(face.start) - shift;
        let after = self.lateral(face.end) + shift;
        let (miss, corner) = if before > after { (before, face.start) } else { (after, face.end) };
        if radius == 0.0 {
            ((greater(miss - tolerance, 0.0), -face.normal.dot(preferred)), Entry::Face(face))
        } else if miss <= 0.0 {
            ((0.0, 0.0), Entry::Face(face))
        } else {
            ((miss, 0.0), Entry::Arc(corner))
        }
    }

    /// Where the line meets its entry into a region with this radius.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn arrival(self, entry: Entry, radius: f64) -> Arrival {
        match entry {
            Entry::Face(face) => self.arrival_on_face(face.shifted(face.normal * radius)),
            Entry::Arc(center) => self.arrival_on_arc(center, radius),
        }
    }

    fn arrival_on_face(self, face: Face) -> Arrival {
        let crossing = face.height(self.start) / -face.normal.dot(self.direction);
        let ends = [self.progress(face.start), self.progress(face.end)];
        let distance = lesser(greater(crossing, lesser(ends[0], ends[1])), greater(ends[0], ends[1]));
        // On a face along an axis, a body is to be exactly flush.
        let reached = self.start + self.direction * distance;
        let x = if face.normal.y == 0.0 { face.start.x } else { reached.x };
        let y = if face.normal.x == 0.0 { face.start.y } else { reached.y };
        Arrival { distance, at: DVec2::new(x, y), normal: face.normal }
    }

    fn arrival_on_arc(self, center: DVec2, radius: f64) -> Arrival {
        let lateral = self.lateral(center);
        let half_chord = sqrt(greater((radius - lateral) * (radius + lateral), 0.0));
        let inwards = self.direction * half_chord + self.direction.left() * lateral;
        let normal = -if inwards == DVec2::ZERO { self.direction } else { inwards.unit() };
        Arrival { distance: self.progress(center) - half_chord, at: center - inwards, normal }
    }

    /// Where the line leaves a region that it passes through: where it would enter from the other side.
    pub(super) fn exit(self, region: Region) -> Option<DVec2> {
        let back = Self { direction: -self.direction, ..self };
        let (entry, _) = back.entry(region, 0.0, self.direction)?;
        Some(back.arrival(entry, region.radius).at)
    }

    /// How far a point lies to the left.
    #[inline]
    fn lateral(self, point: DVec2) -> f64 {
        self.direction.cross(point - self.start)
    }

    /// How far a point lies ahead.
    #[inline]
    pub(super) fn progress(self, point: DVec2) -> f64 {
        self.direction.dot(point - self.start)
    }
}
