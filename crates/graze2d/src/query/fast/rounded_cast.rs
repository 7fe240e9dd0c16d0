//! Rays and casts of any two convex shapes, in one pass of plain f64.
//!
//! The whole line of the motion gets into the grown Minkowski difference by one face or one round corner, or passes it
//! by. Where that is clear, and the way in is clearly on the path or off it, the general algorithm is needed only to
//! measure the hit.

use super::{Filtered, Unsure, relation, sure};
use crate::exact::{Delta, Vector};
use crate::math::DVec2;
use crate::math::scalar::{greater, lesser, sqrt};
use crate::query::convex::{Feature, Goal, Side, impact, sides};
use crate::query::{Hit, Relation};
use crate::shape::{Convex, Form, FormStorage, View};

/// Of the largest length involved. Products err by 2⁻⁵⁰ of its square, and so their square root by 2⁻²⁵ of it.
const DOUBT: f64 = 1.0 / (1 << 22) as f64;

#[inline(never)]
pub fn cast(a: View, motion: Delta, b: View, goal: Goal) -> Filtered<Option<Hit>> {
    sure(a.is_finite() && b.is_finite() && motion.from.is_finite() && motion.to.is_finite() && !motion.is_zero())?;
    let mut first = FormStorage::default();
    let mut second = FormStorage::default();
    let (Form::Convex(mover), Form::Convex(solid)) = (Form::of(a, &mut first), Form::of(b, &mut second)) else {
        return Err(Unsure);
    };
    let length = motion.to_f64().length();
    let line = Line { direction: motion.to_f64() / length, reach: f64::from(mover.radius) + f64::from(solid.radius) };
    let Some(entry) = line.entry(mover, solid)? else { return Ok(None) };
    let doubt = entry.doubt + DOUBT * length;
    if entry.distance < -doubt {
        // The line enters behind the start. So the shapes either have passed each other, or still meet at the start.
        return sure(relation(a, b) == Relation::Apart).map(|()| None);
    }
    if entry.distance > length + doubt {
        return Ok(None);
    }
    sure(doubt < entry.distance && entry.distance < length - doubt)?;
    Ok(Some(impact(mover, motion, solid, entry.feature).hit(motion, goal)))
}

/// The line through the origin along the motion.
#[derive(Clone, Copy)]
struct Line {
    /// Of unit length.
    direction: DVec2,
    /// The sum of the radii.
    reach: f64,
}

/// Where the line gets in.
struct Crossing {
    feature: Feature,
    /// Along the line. Negative behind the start.
    distance: f64,
    /// Bounds the error of that.
    doubt: f64,
}

impl Line {
    /// `None` if the line passes by.
    fn entry(self, mover: Convex, solid: Convex) -> Filtered<Option<Crossing>> {
        let mut sides = sides(mover.core, solid.core);
        let first = sides.next().ok_or(Unsure)?;
        let (mut leftmost, mut rightmost) = (f64::NEG_INFINITY, f64::INFINITY);
        let mut before = first;
        for side in sides.chain([first]) {
            let corner = side.start.to_f64();
            let lateral = self.direction.cross(corner);
            let doubt = DOUBT * (corner.magnitude() + self.reach);
            if let Some(entry) = self.through_corner(before, side, doubt).or_else(|| self.through_face(side, doubt)) {
                return Ok(Some(entry));
            }
            leftmost = greater(leftmost, lateral + doubt);
            rightmost = lesser(rightmost, lateral - doubt);
            before = side;
        }
        sure(leftmost < -self.reach || rightmost > self.reach).map(|()| None)
    }

    /// The entry by the disc between two sides, if that is surely on the arc between their faces.
    fn through_corner(self, before: Side, after: Side, doubt: f64) -> Option<Crossing> {
        let corner = after.start.to_f64();
        let lateral = self.direction.cross(corner);
        if lateral.abs() >= self.reach - doubt {
            return None;
        }
        let distance = self.direction.dot(corner) - sqrt((self.reach - lateral) * (self.reach + lateral));
        let outwards = self.direction * distance - corner;
        let leans = |along: DVec2| outwards.dot(along) > doubt * along.magnitude();
        let is_on_arc = leans(before.along.to_f64()) && leans(-after.along.to_f64());
        is_on_arc.then_some(Crossing { feature: Feature::Corner(after), distance, doubt })
    }

    /// The entry by a face, if that is surely between its ends.
    fn through_face(self, side: Side, doubt: f64) -> Option<Crossing> {
        let along = side.along.to_f64();
        if along.cross(self.direction) <= 0.0 {
            return None;
        }
        let along = along.unit();
        let shift = along.right() * self.reach;
        let (start, end) = (side.start.to_f64() + shift, side.end.to_f64() + shift);
        let doubt = doubt + DOUBT * end.magnitude();
        // The face then spans two doubts across the line, so the slope is at least 2⁻²³ and the distance within 2⁻²⁷.
        let is_between = self.direction.cross(start) > doubt && self.direction.cross(end) < -doubt;
        let distance = || along.cross(start) / along.cross(self.direction);
        is_between.then(|| Crossing { feature: Feature::Face(side), distance: distance(), doubt })
    }
}
