//! Lips: faces that are exposed only because of rounding.
//!
//! Tiles placed by multiplying 0.1 do not line up to the last bit, and a body at rest lies up to a few ulps inside its
//! floor. Either way the body meets a sliver of a face that was meant to be hidden:
//!
//! ```text
//!    --->  _______           --->   /
//!   ______|                 ______ /
//!     floor  next tile       floor|  ramp
//! ```
//!
//! The sliver `|` is drawn far too large. On the left a *sidestep*, a shift of a few ulps across the path, clears the
//! whole obstacle. On the right none will do, and the body is told of the face beside the lip, which it should have met.
//!
//! A face is a lip if it ends within a few ulps on one side, and runs into another solid within a few on the other.
//! Without that support it is a real ledge, however narrow.

use super::Sweeper;
use super::collider::{Collider, RESTING_ULPS};
use super::impact::{Impact, ImpactFeature, Path};
use super::obstacle::Summary;
use crate::math::DVec2;
use crate::math::scalar::{greater, ulp};
use crate::shape::{DRect, Role};

/// A surface within 8° of a path runs along it. Rounding tilts a face only a few ulps long by about that much.
const GLANCING_COS: f64 = 0.99;

/// A lip ends within one lip height, and its support lies within two more.
const LIP_HEIGHTS_TO_SUPPORT: f64 = 2.0;
const LIP_HEIGHTS_TO_FACE: f64 = 3.0;

/// Of the faces that meet at one point, this many are tested for being lips.
const MAX_FACES: usize = 16;

/// What a cast makes of a corner that it barely hits, and that is no lip.
#[derive(Clone, Copy, PartialEq)]
pub enum Ledges {
    Block,
    /// It steps round the corner if that clears the obstacle.
    StepRound,
    /// And if not, it meets the corner's other face.
    TryOtherFace,
}

impl Summary {
    /// How far rounding may have made the obstacle stick out in a direction, at an impact of this collider.
    #[inline]
    pub fn lip_height(&self, collider: &Collider, impact: &Impact, direction: DVec2) -> f64 {
        greater(collider.resting_gap(impact.at), RESTING_ULPS * ulp(direction.abs().dot(self.magnitudes)))
    }

    /// The most in any direction.
    #[inline]
    pub fn highest_lip(&self, collider: &Collider, impact: &Impact) -> f64 {
        self.lip_height(collider, impact, DVec2::new(1.0, 1.0))
    }

    /// A body that is over a face by no more than this may be so by rounding alone.
    #[inline]
    pub fn sliver_width(&self, collider: &Collider, impact: &Impact) -> f64 {
        LIP_HEIGHTS_TO_FACE * self.highest_lip(collider, impact)
    }

    /// A quick test that is false for nearly every impact, but true for every one on a lip.
    pub fn may_be_lip(&self, collider: &Collider, impact: &Impact) -> bool {
        let highest = self.highest_lip(collider, impact);
        let is_at_a_corner = self.radius == 0.0 && impact.least_room() <= highest;
        (impact.sidestep.abs() <= highest || is_at_a_corner) && self.role != Role::Sensor
    }
}

/// Lips as a sweeper meets them. The first four methods forward to the `Summary` of the impact's obstacle.
impl Sweeper<'_> {
    #[inline]
    pub fn lip_height(&self, impact: &Impact, direction: DVec2) -> f64 {
        self.obstacle(impact).lip_height(&self.collider, impact, direction)
    }

    #[inline]
    pub fn highest_lip(&self, impact: &Impact) -> f64 {
        self.obstacle(impact).highest_lip(&self.collider, impact)
    }

    #[inline]
    pub fn sliver_width(&self, impact: &Impact) -> f64 {
        self.obstacle(impact).sliver_width(&self.collider, impact)
    }

    #[inline]
    pub fn may_be_lip(&self, impact: &Impact) -> bool {
        self.obstacle(impact).may_be_lip(&self.collider, impact)
    }

    /// The shift that takes a path clear of an obstacle, if the impact is on a lip of it.
    pub(super) fn sidestep(&mut self, path: &Path, impact: &Impact, ledges: Ledges) -> Option<DVec2> {
        let outwards = path.direction.left() * impact.sidestep.signum();
        let shift = outwards * impact.sidestep.abs();
        let is_lip = self.leads_past(impact, outwards, impact.sidestep.abs())
            && (ledges != Ledges::Block
                || impact.normal.dot(outwards) >= GLANCING_COS
                || self.may_be_past(impact)
                || self.is_supported(impact, outwards));
        (is_lip && !self.is_blocked_by_more_than(impact.at, shift, self.lip_height(impact, impact.normal)))
            .then_some(shift)
    }

    /// Where the tip of an edge starts at the end of a thin solid, rounding may have placed it on the far side already.
    fn may_be_past(&self, impact: &Impact) -> bool {
        let obstacle = self.obstacle(impact);
        obstacle.mover().neighbours.is_some()
            && obstacle.solid().convex.is_thin()
            && impact.distance > 0.0
            && impact.distance <= self.collider.resting_gap(impact.at)
    }

    /// If an impact is on a lip at a sharp corner: the impact, at the same place, on the face that should have been met.
    pub(super) fn face_beside_lip(&mut self, path: &Path, lip: &Impact, ledges: Ledges) -> Option<Impact> {
        let outwards = self.way_to_near_end(lip)?;
        if ledges != Ledges::TryOtherFace && !self.is_supported(lip, outwards) {
            return None;
        }
        let reach = LIP_HEIGHTS_TO_FACE * self.highest_lip(lip);
        self.load(DRect::at(lip.at).grown(reach));
        let mut best = None::<Impact>;
        let mut tests_left = MAX_FACES;
        // A face in line with the lip comes last. It is a real wall that hides the others, perhaps a crate.
        let rank = |impact: &Impact| (impact.normal == lip.normal, -impact.normal.dot(path.preferred), impact.leaf);
        for index in self.first_nearby..self.buffers.obstacles.len() {
            for face in 0..self.buffers.obstacles.get(index).faces().len() {
                if let Some(other) = path.impact_beside(lip, reach, self.buffers.obstacles.get(index), [index, face])
                    && (other.normal != lip.normal || (other.leaf != lip.leaf && !self.may_be_lip(&other)))
                    && best.is_none_or(|best| rank(&other) < rank(&best))
                    && tests_left > 0
                {
                    tests_left -= 1;
                    best = if self.is_blocking_solid(&other) && !self.is_hidden_corner(&other) {
                        Some(other)
                    } else {
                        best
                    };
                }
            }
        }
        best
    }

    pub(super) fn is_hidden_corner(&mut self, impact: &Impact) -> bool {
        self.way_to_near_end(impact).is_some_and(|outwards| self.is_supported(impact, outwards))
    }

    /// A unit vector along the face, if that ends in a sharp corner within a lip's height.
    fn way_to_near_end(&self, impact: &Impact) -> Option<DVec2> {
        let ImpactFeature::Face { room: [right, left] } = impact.feature else { return None };
        let outwards = if left < right { impact.normal.left() } else { impact.normal.right() };
        (self.obstacle(impact).radius == 0.0 && self.leads_past(impact, outwards, impact.least_room()))
            .then_some(outwards)
    }

    /// Whether so short a way can be one over a lip. A one-way solid has lips only on its open side.
    fn leads_past(&self, impact: &Impact, outwards: DVec2, distance: f64) -> bool {
        let leads_behind =
            matches!(self.obstacle(impact).role, Role::OneWay(open) if open.to_f64().dot(outwards) <= 0.0);
        distance <= self.lip_height(impact, outwards) && !leads_behind
    }

    /// Whether the face runs into another solid at once, on the side away from `outwards`.
    fn is_supported(&mut self, impact: &Impact, outwards: DVec2) -> bool {
        let tangent = impact.normal.left();
        let inwards = if tangent.dot(outwards) > 0.0 { -tangent } else { tangent };
        let on_face = impact.at + impact.normal * impact.depth;
        let exposed = LIP_HEIGHTS_TO_SUPPORT * self.lip_height(impact, outwards);
        self.is_blocked_by_more_than(on_face, inwards * exposed, self.lip_height(impact, impact.normal))
    }
}
