//! Steps: telling one from a wall or a cliff.
//!
//! A step is a corner that is no more than the step height above the floor before it. That alone would make stairs of a
//! cliff drawn in pixels, so there must also be room on top. Rays from the corner measure both, the same for any shape.
//!
//! ```text
//!                 ,  the steepest slope: clear
//!             , '   _____
//!         , '      |
//!     corner +-----+  tread
//!          : |
//!   _______v_|  riser
//! ```
//!
//! One ray goes down the riser, one along the tread, and one up the steepest slope. The tread must be long enough to make
//! the step's pitch gentle, or to hold the body; or else the slope must be clear.
//!
//! A round body that meets the corner with its underside counts that as a floor, and slides up over it. A body that meets
//! the riser with its side must `climb`.

use super::loose::is_loose;
use crate::math::scalar::{greater, lesser};
use crate::math::{DIRECTION_NOISE, DVec2, Few};
use crate::mover::floor_rules::FloorRules;
use crate::mover::sweep::{Impact, PlacedLeaf, Sweeper};
use crate::shape::Role;

/// A body has room on a step if the ground beyond is gentle for this share of its width. That is most of a round body's
/// radius, so it gets its centre nearly over the corner.
const ROOM_SHARE: f64 = 0.4;

/// Over that length the ground may rise above the steepest slope by this share of it, as a slope of pixels does.
const ROUGHNESS: f64 = 1.0 / 3.0;

/// A flat underside is held by a level tread this share of its width long.
const TREAD_SHARE: f64 = 1.0 / 6.0;

/// A ray that is to pass beside a corner keeps this many lip heights from it: one each for the corner, for a neighbour that
/// sticks out, and for rounding the ray.
const RAY_LIPS: f64 = 3.0;

/// The top of a riser.
pub struct Corner {
    point: DVec2,
    /// A unit vector, sideways and onto the tread.
    heading: DVec2,
    /// How far rounding may have moved the corner along the heading, and upwards.
    slack: [f64; 2],
    is_sharp: bool,
}

/// Whether a steep impact is of the body's underside on the corner of a step.
pub fn is_on_edge_of_step(sweeper: &Sweeper, rules: &FloorRules, impact: &Impact) -> bool {
    if rules.edge_height == 0.0 || impact.normal.dot(rules.up) <= DIRECTION_NOISE {
        return false;
    }
    Corner::under(sweeper, rules, impact).is_some_and(|corner| {
        let underside = impact.at.dot(rules.up) - sweeper.collider.reach(-rules.up);
        corner.is_step(sweeper, &rules.for_edges(), underside, false)
    })
}

impl Corner {
    pub fn at(sweeper: &Sweeper, impact: &Impact, point: DVec2, heading: DVec2, up: DVec2) -> Self {
        let slack = [heading, up].each(|direction| sweeper.lip_height(impact, direction));
        Self { point, heading, slack, is_sharp: sweeper.obstacle(impact).solid().convex.radius == 0.0 }
    }

    /// The corner of the solid that an impact is on, unless it is on a face. A round corner counts with its top.
    pub fn under(sweeper: &Sweeper, rules: &FloorRules, impact: &Impact) -> Option<Self> {
        let obstacle = sweeper.obstacle(impact);
        let top = obstacle.vertex_along(impact)? + rules.up * f64::from(obstacle.solid().convex.radius);
        let side = rules.up.left();
        let heading = if side.dot(impact.normal) < 0.0 { side } else { -side };
        Some(Self::at(sweeper, impact, top, heading, rules.up))
    }

    /// Whether this is a step for a body that comes from the height `level`. `lands_flat` is whether it would land on a gentle
    /// tread.
    pub fn is_step(&self, sweeper: &Sweeper, rules: &FloorRules, level: f64, lands_flat: bool) -> bool {
        let highest = rules.step_height + self.slack[1];
        let rise = Some(self.point.dot(rules.up) - level).filter(|&rise| rise <= highest);
        rise.or_else(|| self.riser(sweeper, rules, highest))
            .is_some_and(|rise| self.has_room_on_top(sweeper, rules, rise, lands_flat))
    }

    /// The height of the corner above a tread just before it, up to `highest`. A large round body touches a corner of
    /// small stairs that is several steps above its feet.
    fn riser(&self, sweeper: &Sweeper, rules: &FloorRules, highest: f64) -> Option<f64> {
        let start = self.point - self.heading * (RAY_LIPS * self.slack[0]);
        let hit = sweeper.raycast(start, start - rules.up * highest, |solid| solid.role != Role::Sensor)?;
        let is_tread = self.is_sharp && !hit.started_inside && rules.is_gentle(hit.normal.to_f64());
        // A one-way ledge that is level with the corner, and that the body is going up through, makes no step of it.
        Some(f64::from(hit.time) * highest).filter(|&rise| is_tread && rise > self.slack[1])
    }

    fn has_room_on_top(&self, sweeper: &Sweeper, rules: &FloorRules, rise: f64, lands_flat: bool) -> bool {
        let FloorRules { up, max_gradient, .. } = *rules;
        // A crate on the tread does not make a cliff of it.
        let store = sweeper.surroundings.store();
        let is_ground = |solid: &PlacedLeaf| {
            solid.role == Role::Solid && (solid.is_fixed || !store.body(solid.leaf.body).is_ok_and(is_loose))
        };
        let is_clear = |lift: f64, way: DVec2| {
            let start = self.point + up * (lift + self.slack[1]);
            sweeper.raycast(start, start + way, is_ground).is_none()
        };
        let width = sweeper.collider.width_along(self.heading);
        let room = ROOM_SHARE * width;
        // A level tread will do if it makes the pitch of this step gentle, or if it holds the body.
        let tread =
            lesser(rise / max_gradient - RAY_LIPS * self.slack[0], if lands_flat { TREAD_SHARE * width } else { room });
        let slope = (self.heading + up * lesser(max_gradient, 1.0 / ROUGHNESS)) * room;
        is_clear(0.0, self.heading * greater(tread, RAY_LIPS * self.slack[0]))
            || (is_clear(ROUGHNESS * room, slope) && !self.is_below_steep_face(sweeper, rules, ROUGHNESS * room))
    }

    /// Whether a steep face rises just beyond the corner. Then it is no step: the body would slide back onto the corner for ever.
    fn is_below_steep_face(&self, sweeper: &Sweeper, rules: &FloorRules, headroom: f64) -> bool {
        let beyond = self.point + self.heading * (RAY_LIPS * self.slack[0]);
        let hit = sweeper.raycast(beyond + rules.up * headroom, beyond, |solid| solid.role == Role::Solid);
        hit.is_some_and(|hit| !rules.is_gentle(hit.normal.to_f64()))
    }
}
