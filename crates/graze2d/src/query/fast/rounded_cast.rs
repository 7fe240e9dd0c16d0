//! Rays and casts of any two convex shapes, in one pass of plain f64.
//!
//! The whole line of the motion gets into the grown Minkowski difference by one face or one round corner, or passes it
//! by. Where that is clear, and the way in is clearly on the path or off it, the general algorithm is needed only to
//! measure the hit.

use super::{Filtered, Unsure, relation, sure};
use crate::exact::{Delta, Vector};
use crate::math::Wide;
use crate::math::scalar::{greater, lesser, sqrt};
use crate::query::convex::{Feature, Goal, Side, impact, sides};
use crate::query::form::{Convex, Corners, Form};
use crate::query::{Hit, Relation};
use crate::shape::View;

/// Of the largest length involved. Products err by 2⁻⁵⁰ of its square, and so their square root by 2⁻²⁵ of it.
const DOUBT: f64 = 1.0 / (1 << 22) as f64;

#[inline(never)]
pub fn cast(a: View, motion: Delta, b: View, goal: Goal) -> Filtered<Option<Hit>> {
    sure(a.is_finite() && b.is_finite() && motion.from.is_finite() && motion.to.is_finite() && !motion.is_zero())?;
    let (mut first, mut second) = (Corners::default(), Corners::default());
    let (Form::Convex(mover), Form::Convex(solid)) = (Form::of(a, &mut first), Form::of(b, &mut second)) else {
        return Err(Unsure);
    };
    let length = motion.wide().length();
    let line = Line { direction: motion.wide() / length, reach: f64::from(mover.radius) + f64::from(solid.radius) };
    let Some(entry) = line.entry(mover, solid)? else { return Ok(None) };
    let doubt = entry.doubt + DOUBT * length;
    if entry.distance < -doubt {
        // The shapes have parted for good, unless they have yet to.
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
    direction: Wide,
    /// The sum of the radii.
    reach: f64,
}

/// Where the line gets in.
struct Entry {
    feature: Feature,
    /// Along the line. Negative behind the start.
    distance: f64,
    /// Bounds the error of that.
    doubt: f64,
}

impl Line {
    /// `None` if the line passes by.
    #[inline(always)]
    fn entry(self, mover: Convex, solid: Convex) -> Filtered<Option<Entry>> {
        let mut sides = sides(mover.core, solid.core);
        let first = sides.next().ok_or(Unsure)?;
        let (mut leftmost, mut rightmost) = (f64::NEG_INFINITY, f64::INFINITY);
        let mut before = first;
        for side in sides.chain([first]) {
            let corner = side.start.wide();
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
    #[inline(always)]
    fn through_corner(self, before: Side, after: Side, doubt: f64) -> Option<Entry> {
        let corner = after.start.wide();
        let lateral = self.direction.cross(corner);
        if lateral.abs() >= self.reach - doubt {
            return None;
        }
        let distance = self.direction.dot(corner) - sqrt((self.reach - lateral) * (self.reach + lateral));
        let outwards = self.direction * distance - corner;
        let leans = |along: Wide| outwards.dot(along) > doubt * along.magnitude();
        let is_on_arc = leans(before.along.wide()) && leans(-after.along.wide());
        is_on_arc.then_some(Entry { feature: Feature::Corner(after), distance, doubt })
    }

    /// The entry by a face, if that is surely between its ends.
    #[inline(always)]
    fn through_face(self, side: Side, doubt: f64) -> Option<Entry> {
        let along = side.along.wide();
        if along.cross(self.direction) <= 0.0 {
            return None;
        }
        let along = along.unit();
        let shift = along.right() * self.reach;
        let (start, end) = (side.start.wide() + shift, side.end.wide() + shift);
        let doubt = doubt + DOUBT * end.magnitude();
        // The face then spans two doubts across the line, so the slope is at least 2⁻²³ and the distance within 2⁻²⁷.
        let is_between = self.direction.cross(start) > doubt && self.direction.cross(end) < -doubt;
        let distance = || along.cross(start) / along.cross(self.direction);
        is_between.then(|| Entry { feature: Feature::Face(side), distance: distance(), doubt })
    }
}
