//! Steps: telling one from a wall or a cliff, and climbing it.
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
//! the riser with its side is taken up along it, and set down just past the corner: see [`plan_climb`].

use super::floor::Feet;
use crate::math::Wide;
use crate::math::scalar::{greater, lesser, sqrt};
use crate::mover::settings::{DIRECTION_NOISE, Footing};
use crate::mover::sweep::{Impact, PartView, Sweeper};
use crate::shape::Role;

/// A body has room on a step if the ground beyond is gentle for this share of its width. That is most of a round body's
/// radius, so it gets its centre nearly over the corner.
const ROOM_SHARE: f64 = 0.4;

/// Over that length the ground may rise above the steepest slope by this share of it, as a slope of pixels does.
const ROUGHNESS: f64 = 1.0 / 3.0;

/// A flat underside is held by a level tread this share of its width long.
const TREAD_SHARE: f64 = 1.0 / 6.0;

/// A riser may be made of this many faces, such as those of a column of pixels.
const MOST_FACES: usize = 64;

/// The top of a riser.
struct Corner {
    point: Wide,
    /// A unit vector, sideways and onto the tread.
    heading: Wide,
    /// How far rounding may have moved the corner along the heading, and upwards.
    slack: [f64; 2],
    is_sharp: bool,
}

/// Whether a steep impact is of the body's underside on the corner of a step.
pub fn is_on_edge_of_step(sweeper: &Sweeper, footing: &Footing, impact: &Impact) -> bool {
    if footing.step_height == 0.0 || impact.normal.dot(footing.up) <= DIRECTION_NOISE {
        return false;
    }
    Corner::under(sweeper, footing, impact).is_some_and(|corner| {
        let feet = impact.at.dot(footing.up) - sweeper.figure.reach(-footing.up);
        corner.is_step(sweeper, footing, feet, false)
    })
}

/// A way over a riser.
pub struct Climb {
    /// The top of the riser, and where the body lands.
    pub way: [Wide; 2],
}

/// Finds the way over a wall whose face is short enough to be a riser. `heading` is a unit vector.
///
/// The body goes up along the wall just until it is clear, so a low ceiling matters only if it does not fit under it.
/// `floor_level` is asked only then, and gives the height of what the body stands on.
pub fn plan_climb(
    sweeper: &mut Sweeper,
    feet: &Feet,
    wall: &Impact,
    heading: Wide,
    floor_level: impl FnOnce(&mut Sweeper) -> Option<f64>,
) -> Option<Climb> {
    let Footing { up, step_height, .. } = feet.footing;
    let highest = wall.at.dot(up) + step_height + sweeper.lip_height(wall, up);
    let mut face = *wall;
    for _ in 0..MOST_FACES {
        let tangent = face.normal.left();
        let uphill = if tangent.dot(up) < 0.0 { -tangent } else { tangent };
        let to_top = face.way_to_surface() + uphill * face.room_along(uphill);
        if face.normal.dot(up) < -DIRECTION_NOISE || (face.at + to_top).dot(up) > highest {
            return None;
        }
        // The body lands this far in from the edge, or the edge would be taken for a lip. A round body must first rise
        // until its side has curved back by more than that.
        let foothold = 2.0 * sweeper.lip_height(&face, heading);
        let lift = sqrt(4.0 * sweeper.obstacle(&face).radius * foothold);
        let (top, None) = sweeper.probe(face.at, to_top + up * lift) else { return None };
        let mut onwards = sweeper.cast(top, heading * foothold);
        onwards.prefer(up);
        let landing = match sweeper.next_solid(&mut onwards) {
            Some(next) if feet.is_floor(sweeper, &next) => next,
            Some(next) => {
                face = next;
                continue;
            }
            None => {
                let mut down = sweeper.cast(onwards.end, up * -(lift + 2.0 * foothold + sweeper.lip_height(&face, up)));
                down.stop_at_lips();
                sweeper.next_solid(&mut down)?
            }
        };
        let is_flat = feet.footing.is_gentle(landing.normal);
        let corner = Corner::under(sweeper, &feet.footing, &landing).filter(|_| !is_flat);
        let corner =
            corner.unwrap_or_else(|| Corner::at(sweeper, &landing, sweeper.contact_point(&landing), heading, up));
        let is_step = feet.is_floor(sweeper, &landing)
            && floor_level(sweeper).is_some_and(|level| corner.is_step(sweeper, &feet.footing, level, is_flat));
        return is_step.then_some(Climb { way: [top, landing.at] });
    }
    None
}

impl Corner {
    fn at(sweeper: &Sweeper, impact: &Impact, point: Wide, heading: Wide, up: Wide) -> Self {
        let slack = [heading, up].map(|direction| sweeper.lip_height(impact, direction));
        Self { point, heading, slack, is_sharp: sweeper.obstacle(impact).solid().convex.radius == 0.0 }
    }

    /// The corner of the solid that an impact is on, unless it is on a face. A round corner counts with its top.
    fn under(sweeper: &Sweeper, footing: &Footing, impact: &Impact) -> Option<Self> {
        let obstacle = sweeper.obstacle(impact);
        let top = obstacle.vertex_along(impact)? + footing.up * f64::from(obstacle.solid().convex.radius);
        let side = footing.up.left();
        let heading = if side.dot(impact.normal) < 0.0 { side } else { -side };
        Some(Self::at(sweeper, impact, top, heading, footing.up))
    }

    /// Whether this is a step for a body that comes from the height `level`. `lands_flat` if it does so on the tread.
    fn is_step(&self, sweeper: &Sweeper, footing: &Footing, level: f64, lands_flat: bool) -> bool {
        let highest = footing.step_height + self.slack[1];
        let rise = Some(self.point.dot(footing.up) - level).filter(|&rise| rise <= highest);
        rise.or_else(|| self.riser(sweeper, footing, highest))
            .is_some_and(|rise| self.has_room_on_top(sweeper, footing, rise, lands_flat))
    }

    /// The height of the corner above a tread just before it, up to `highest`. A large round body touches a corner of
    /// small stairs that is several steps above its feet.
    fn riser(&self, sweeper: &Sweeper, footing: &Footing, highest: f64) -> Option<f64> {
        let start = self.point - self.heading * (3.0 * self.slack[0]);
        let hit = sweeper.raycast(start, start - footing.up * highest, |solid| solid.role != Role::Sensor)?;
        let is_tread = self.is_sharp && !hit.started_inside && footing.is_gentle(hit.normal.wide());
        is_tread.then(|| f64::from(hit.time) * highest)
    }

    fn has_room_on_top(&self, sweeper: &Sweeper, footing: &Footing, rise: f64, lands_flat: bool) -> bool {
        let Footing { up, max_gradient, .. } = *footing;
        let is_clear = |lift: f64, way: Wide| {
            let start = self.point + up * (lift + self.slack[1]);
            sweeper.raycast(start, start + way, |solid: &PartView| solid.role == Role::Solid).is_none()
        };
        let width = sweeper.figure.reach(self.heading) + sweeper.figure.reach(-self.heading);
        let room = ROOM_SHARE * width;
        // A level tread will do if it makes the pitch of this step gentle, or if it holds the body.
        let tread =
            lesser(rise / max_gradient - 3.0 * self.slack[0], if lands_flat { TREAD_SHARE * width } else { room });
        let slope = (self.heading + up * lesser(max_gradient, 1.0 / ROUGHNESS)) * room;
        is_clear(0.0, self.heading * greater(tread, 3.0 * self.slack[0]))
            || (is_clear(ROUGHNESS * room, slope) && !self.is_below_steep_face(sweeper, footing, ROUGHNESS * room))
    }

    /// Such a corner is the foot of a slope that the body would slide off, back onto the corner, for ever.
    fn is_below_steep_face(&self, sweeper: &Sweeper, footing: &Footing, headroom: f64) -> bool {
        let beyond = self.point + self.heading * (3.0 * self.slack[0]);
        let hit = sweeper.raycast(beyond + footing.up * headroom, beyond, |solid| solid.role == Role::Solid);
        hit.is_some_and(|hit| !footing.is_gentle(hit.normal.wide()))
    }
}
