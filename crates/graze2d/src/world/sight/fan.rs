//! Rounding a horizon to a polygon that is sure to be simple.
//!
//! A ring that goes once round a point, and never turns back as seen from there, cannot cross itself. So each stretch of wall is
//! rounded towards its own middle, by the exact test, and one too narrow for that is left out. Shadows only ever grow, by an ulp or two.

use super::horizon::{Face, Horizon, direction_of};
use crate::exact::{delta, side};
use crate::math::scalar::{greater, ulp};
use crate::math::{DVec2, Vec2};
use crate::shape::{DRect, Rect};
use alloc::vec::Vec;

/// Two points within so many ulps are one corner.
const JOINT_ULPS: f64 = 4.0;

pub fn write(horizon: &Horizon, region: &Rect, out: &mut Vec<Vec2>) {
    let fan = Fan { horizon, eye: horizon.eye().round(), region: (*region).into() };
    let mut stretches = horizon.stretches().peekable();
    while let Some((face, [first, mut last])) = stretches.next() {
        // The tiles of a wall make one stretch.
        let mut last_face = face;
        while let Some((next, [_, end])) = stretches.next_if(|(next, _)| is_in_line(face, next)) {
            (last_face, last) = (next, end);
        }
        fan.add_stretch((face, first), (last_face, last), out);
    }
    fan.close(out);
}

/// Whether two faces lie on one line. Only faces along an axis are checked, as no others are ever exactly in line.
fn is_in_line(first: &Face, second: &Face) -> bool {
    let ([a, b], [c, d]) = (first.ends, second.ends);
    (a.x == b.x && b.x == c.x && c.x == d.x) || (a.y == b.y && b.y == c.y && c.y == d.y)
}

struct Fan<'a> {
    horizon: &'a Horizon,
    eye: Vec2,
    region: DRect,
}

impl Fan<'_> {
    /// Whether `next` is on the ray through a point, or less than half a turn to its left.
    fn follows(&self, point: Vec2, next: Vec2) -> bool {
        side(delta(self.eye, point), next).is_ge()
    }

    fn add_stretch(&self, (face, first): (&Face, f64), (last_face, last): (&Face, f64), out: &mut Vec<Vec2>) {
        let before = out.last().copied();
        let joint = before.filter(|&before| self.is_at(before, self.horizon.point_on(face, first)));
        let is_in_order = |start: Vec2| before.is_none_or(|before| self.follows(before, start));
        let Some(start) = joint.or_else(|| self.rounded(face, first, 1.0, is_in_order)) else { return };
        let Some(end) = self.rounded(last_face, last, -1.0, |_| true) else { return };
        if !self.follows(end, start) {
            out.extend(joint.is_none().then_some(start));
            out.push(end);
        }
    }

    /// The last stretch ends on the ray where the first began.
    fn close(&self, out: &mut Vec<Vec2>) {
        while let [first, _, _, .., last] = out[..]
            && (self.is_at(last, first.to_f64()) || !self.follows(last, first))
        {
            out.pop();
        }
        // The ray where the outline begins mostly falls in the middle of a wall, where no corner is needed.
        if let [first, second, _, .., last] = out[..]
            && side(delta(last, second), first).is_eq()
        {
            out.remove(0);
        }
    }

    fn is_at(&self, corner: Vec2, point: DVec2) -> bool {
        let distance = (corner.to_f64() - point).magnitude();
        // Beside the eye, a few ulps are a wide angle.
        distance <= JOINT_ULPS * self.ulp_at(point) && 2.0 * distance < (point - self.eye.to_f64()).magnitude()
    }

    fn ulp_at(&self, point: DVec2) -> f64 {
        ulp(greater(point.magnitude(), self.eye.magnitude().into()))
    }

    /// An f32 point for where a face is met at a bearing, on that ray or beside it: on the left for a `sense` of 1, and on the right for -1.
    /// It is on the face if one there will do.
    fn rounded(&self, face: &Face, bearing: f64, sense: f64, accept: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let point = self.horizon.point_on(face, bearing);
        let nearest = point.round();
        let direction = direction_of(bearing);
        let is_beside = |other: Vec2| sense * direction.cross(other.to_f64() - self.eye.to_f64()) >= 0.0;
        if (nearest.to_f64() == point || is_beside(nearest)) && self.region.holds(DRect::at(point)) && accept(nearest) {
            return Some(nearest);
        }
        let step = sense * self.ulp_at(point);
        let [along, aside] = [(face.ends[1] - face.ends[0]).unit(), direction.left().unit()];
        let nudges = [along, along * 2.0, aside, aside * 2.0, aside * 4.0];
        let nudged = |nudge: DVec2| (point + nudge * step).max(self.region.min).min(self.region.max).round();
        nudges.into_iter().map(nudged).find(|&other| is_beside(other) && accept(other))
    }
}
