//! Lips: faces that are exposed only because of rounding.
//!
//! Tiles placed by multiplying 0.1 do not line up to the last bit, and a body at rest lies up to a few ulps inside its
//! floor. Either way the body meets a sliver of a face that was meant to be hidden:
//!
//! ```text
//!    --->  _______           --->   /        The sliver | is drawn far too large. On the left the body clears the
//!   ______|                 ______ /         whole obstacle by a sidestep. On the right it only gets round the
//!     floor  next tile       floor|  ramp    corner, to the face that it should have met.
//! ```
//!
//! A face is a lip if it ends within a few ulps on one side, and runs into another solid within a few on the other.
//! Without that support it is a real ledge, however narrow.

use super::Sweeper;
use super::figure::RESTING_ULPS;
use super::impact::{Feature, Impact, Path};
use super::scene::Role;
use crate::math::Wide;
use crate::math::scalar::{greater, ulp};

/// A surface within 8° of a path runs along it. Rounding tilts a face only a few ulps long by about that much.
const GLANCING_COS: f64 = 0.99;

pub struct WayOverLip {
    /// A unit vector.
    pub outwards: Wide,
    pub distance: f64,
    /// Whether it leads to another face of the obstacle, and not clear of it.
    pub turns_a_corner: bool,
}

impl Sweeper<'_> {
    /// How far rounding may have made the obstacle of an impact stick out in a direction.
    #[inline]
    pub fn lip_height(&self, impact: &Impact, direction: Wide) -> f64 {
        let magnitude = direction.abs().dot(self.obstacle(impact).magnitudes);
        greater(self.figure.resting_gap(impact.at), RESTING_ULPS * ulp(magnitude))
    }

    /// False for nearly every impact, and for none that is on a lip.
    #[inline]
    pub fn may_be_lip(&self, impact: &Impact) -> bool {
        let obstacle = self.obstacle(impact);
        let highest = self.lip_height(impact, Wide::new(1.0, 1.0));
        let is_at_a_corner = obstacle.radius == 0.0 && impact.least_room() <= highest;
        (impact.sidestep.abs() <= highest || is_at_a_corner) && obstacle.role != Role::Sensor
    }

    /// The shift that takes a path past an impact, if that is on a lip. With `needs_no_support` any corner will do.
    pub(super) fn way_over_lip(&mut self, path: &Path, impact: &Impact, needs_no_support: bool) -> Option<WayOverLip> {
        let way = self.way_past(path, impact)?;
        if matches!(self.obstacle(impact).role, Role::OneWay(open) if open.wide().dot(way.outwards) <= 0.0) {
            return None;
        }
        let tangent = impact.normal.left();
        let inwards = if tangent.dot(way.outwards) > 0.0 { -tangent } else { tangent };
        let exposed = 2.0 * self.lip_height(impact, way.outwards);
        let is_lip = needs_no_support
            || impact.normal.dot(way.outwards) >= GLANCING_COS
            || self.is_blocked(impact.at + impact.normal * impact.depth, inwards * exposed);
        (is_lip && !self.is_blocked(impact.at, way.outwards * way.distance)).then_some(way)
    }

    /// A shift no higher than a lip that clears the obstacle, or else the face.
    fn way_past(&self, path: &Path, impact: &Impact) -> Option<WayOverLip> {
        let is_low = |way: &WayOverLip| way.distance <= self.lip_height(impact, way.outwards);
        let outwards = path.direction.left() * impact.sidestep.signum();
        let sidestep = WayOverLip { outwards, distance: impact.sidestep.abs(), turns_a_corner: false };
        match impact.feature {
            _ if is_low(&sidestep) => Some(sidestep),
            Feature::Face { room: [right, left] } if self.obstacle(impact).radius == 0.0 => {
                let outwards = if left < right { impact.normal.left() } else { impact.normal.right() };
                Some(WayOverLip { outwards, distance: impact.least_room(), turns_a_corner: true }).filter(is_low)
            }
            _ => None,
        }
    }
}
