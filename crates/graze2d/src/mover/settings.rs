//! What the caller chooses.

use super::material::Material;
use super::outcome::Surface;
use super::{Reply, Response};
use crate::Error;
use crate::math::scalar::{greater, lesser, sqrt};
use crate::math::{DVec2, Vec2, finite, vec2};

/// How a body moves. It has no skin or tolerance, so the same one works in pixels and in metres.
///
/// The builders check nothing; a move refuses a mover with a bad number.
///
/// ```
/// use graze2d::{Body, Mover, Rect, Vec2, World};
///
/// let mut world = World::new();
/// world.insert(Body::fixed(Rect::new(-100.0, -16.0, 200.0, 16.0)))?;
/// world.insert(Body::fixed(Rect::new(20.0, 0.0, 80.0, 4.0)))?;
/// let player = world.insert(Body::moving(Rect::new(0.0, 0.0, 12.0, 24.0)))?;
///
/// let walker = Mover::platformer([0.0, 1.0]).step_height(4.0);
/// let moved = world.move_body(player, [16.0, -1.0], &walker)?;
/// assert_eq!(moved.position, Vec2::new(16.0, 4.0));
/// assert!(moved.on_floor);
/// # Ok::<(), graze2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Mover {
    response: Response,
    up: Option<Vec2>,
    /// The cosine of the steepest floor; NaN for an angle out of range.
    floor_cos: f64,
    step_height: f32,
    drop_through: bool,
    mask: u32,
    max_push_out: f32,
    pushes: u32,
    corner_correction: f32,
    restitution: f32,
    friction: f32,
}

/// cos 46°, so that ramps of 45° are floors however they were rounded.
const DEFAULT_FLOOR_COS: f64 = 0.694_658_370_458_997_3;

impl Mover {
    const fn responding(response: Response) -> Self {
        Self {
            response,
            up: None,
            floor_cos: DEFAULT_FLOOR_COS,
            step_height: 0.0,
            drop_through: false,
            mask: u32::MAX,
            max_push_out: f32::INFINITY,
            pushes: 0,
            corner_correction: 0.0,
            restitution: 1.0,
            friction: 0.0,
        }
    }

    /// Stops at the first solid.
    pub const fn stop() -> Self {
        Self::responding(Response::Stop)
    }

    /// Slides along solids, as in a game seen from above.
    pub const fn slide() -> Self {
        Self::responding(Response::Slide)
    }

    /// Bounces off solids.
    pub const fn bounce() -> Self {
        Self::responding(Response::Bounce)
    }

    /// Goes through everything. [`World::move_body_with`](crate::World::move_body_with) hands over all that it
    /// crossed, in order.
    pub const fn pass_through() -> Self {
        Self::responding(Response::PassThrough)
    }

    /// Slides, and tells floors from walls and ceilings. The body keeps its sideways speed on floors, stands still
    /// on slopes, stays on the ground downhill, and cannot climb what is too steep. `up` may have any length.
    pub fn platformer(up: impl Into<[f32; 2]>) -> Self {
        Self { up: Some(vec2(up)), ..Self::slide() }
    }

    /// The steepest floor for a platformer, from 0 up to but not including 90. The default is 46.
    pub fn max_slope_degrees(self, degrees: f32) -> Self {
        let radians = if (0.0..90.0).contains(&degrees) { f64::from(degrees).to_radians() } else { f64::NAN };
        Self { floor_cos: libm::cos(radians), ..self }
    }

    /// The highest step that a platformer walks up, or stays on the ground walking down. The default is 0.
    pub const fn step_height(self, height: f32) -> Self {
        Self { step_height: height, ..self }
    }

    /// Whether this move ignores one-way platforms. One move is enough to drop through the one underfoot: the body goes on
    /// ignoring that, and those that continue it, until it is below them, rises, or lands elsewhere.
    pub const fn drop_through(self, drop_through: bool) -> Self {
        Self { drop_through, ..self }
    }

    /// Only bodies on these layers are there for the move, of those that the body [meets](crate::Body::mask). The others
    /// cost it nothing. So an enemy can be stopped by walls alone, and still make pairs with other enemies.
    pub const fn mask(self, layers: u32) -> Self {
        Self { mask: layers, ..self }
    }

    /// The furthest that a body which starts inside solids is pushed out. With no room so near, it stays and is
    /// [`crushed`](crate::Move::crushed). There is no limit by default.
    pub const fn max_push_out(self, distance: f32) -> Self {
        Self { max_push_out: distance, ..self }
    }

    /// The body pushes the moving bodies on these layers that it runs into, and they push others on those layers in turn. What
    /// stands on them rides along. When a wall stops the last, all stop flush. Nothing is pushed by default.
    ///
    /// A platformer pushes by walking and jumping, but not by falling, and up any slope or step that it could climb. Sensors and
    /// one-way bodies are never pushed.
    pub const fn pushes(self, layers: u32) -> Self {
        Self { pushes: layers, ..self }
    }

    /// A body that clips the corner of a wall or a ceiling by no more than this is shifted past it, and goes on unhindered.
    /// A platformer is never shifted off a floor. The default is 0.
    pub const fn corner_correction(self, distance: f32) -> Self {
        Self { corner_correction: distance, ..self }
    }

    /// The share of its speed into a surface that a bounce gives back, from 0 to 1. The default is 1.
    ///
    /// At 1, a body under gravity neither gains nor loses height. With less it comes to rest, in any units: a rebound that is
    /// hardly faster than what gravity adds in one move ends in a slide.
    pub const fn restitution(self, share: f32) -> Self {
        Self { restitution: share, ..self }
    }

    /// Coulomb friction: a bounce or a slide loses this share of the change in its speed along the normal from its speed
    /// along the surface. So a body stays on a slope whose gradient is less. The default is 0.
    pub const fn friction(self, coefficient: f32) -> Self {
        Self { friction: coefficient, ..self }
    }

    #[inline]
    pub(super) fn checked(&self) -> Result<Settings, Error> {
        if self.floor_cos.is_nan() {
            return Err(Error::OutOfRange("max_slope_degrees", "at least 0 and less than 90"));
        }
        let finite_and_not_negative = |value: f32, name| match (0.0..=f32::MAX).contains(&value) {
            true => Ok(f64::from(value)),
            false => Err(Error::OutOfRange(name, "finite and at least 0")),
        };
        let step_height = finite_and_not_negative(self.step_height, "step_height")?;
        let corner_correction = finite_and_not_negative(self.corner_correction, "corner_correction")?;
        let friction = finite_and_not_negative(self.friction, "friction")?;
        if !(0.0..=1.0).contains(&self.restitution) {
            return Err(Error::OutOfRange("restitution", "from 0 to 1"));
        }
        if !(0.0..=f32::INFINITY).contains(&self.max_push_out) {
            return Err(Error::OutOfRange("max_push_out", "at least 0"));
        }
        let footing = match self.up.map(|up| finite(up, "up")).transpose()? {
            Some(Vec2::ZERO) => return Err(Error::ZeroVector("up")),
            up => up.map(|up| Footing::new(up.to_f64().unit(), self.floor_cos, step_height, corner_correction)),
        };
        let material = Material::new(self.restitution.into(), friction);
        let max_push_out = self.max_push_out.into();
        let Self { response, drop_through, mask, pushes, .. } = *self;
        Ok(Settings {
            response: response.into(),
            footing,
            drop_through,
            mask,
            max_push_out,
            pushes,
            corner_correction,
            material,
        })
    }
}

/// A mover whose numbers have been checked.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub response: Reply,
    /// Only a platformer has one.
    pub footing: Option<Footing>,
    pub drop_through: bool,
    pub mask: u32,
    pub max_push_out: f64,
    pub pushes: u32,
    pub corner_correction: f64,
    pub material: Material,
}

impl Settings {
    /// Whether a move may bounce, so that the body must keep track of how the game pulls it.
    #[inline]
    pub fn may_bounce(&self, has_closure: bool) -> bool {
        has_closure || self.response == Reply::Bounce
    }

    /// Those of a move that another body forces on one whose own last `up` was this.
    pub fn forced(&self, up: Option<Vec2>) -> Self {
        let footing = self.footing.map(|footing| footing.with_own(up));
        let material = Material::IDEAL;
        Self { response: Reply::Slide, footing, drop_through: false, corner_correction: 0.0, material, ..*self }
    }
}

/// How far off a direction may be, in radians, for having been worked out in f32.
pub(super) const DIRECTION_NOISE: f64 = 4.0 * f32::EPSILON as f64;

/// Solids are fetched with room for slopes up to this gradient. Steeper ones need another fetch.
const LIKELY_GRADIENT: f64 = 2.0;

/// Which way is up for a platformer, and what it can walk on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footing {
    /// A unit vector.
    pub up: DVec2,
    floor_cos: f64,
    /// The rise of the steepest floor for each unit sideways.
    pub max_gradient: f64,
    pub step_height: f64,
    /// The highest corner that a round body rolls up onto: a step, or one that it is to be shifted past.
    pub edge_height: f64,
}

impl Footing {
    #[inline]
    fn new(up: DVec2, floor_cos: f64, step_height: f64, corner_correction: f64) -> Self {
        let edge_height = greater(step_height, corner_correction);
        let floor_cos = floor_cos * (1.0 - DIRECTION_NOISE);
        Self { up, floor_cos, max_gradient: sqrt(1.0 - floor_cos * floor_cos) / floor_cos, step_height, edge_height }
    }

    /// The same, with every corner that a round body rolls onto for a step.
    pub fn for_edges(self) -> Self {
        Self { step_height: self.edge_height, ..self }
    }

    /// The same for a body that may have an `up` of its own.
    pub fn with_own(self, up: Option<Vec2>) -> Self {
        Self { up: up.filter(|&up| up != self.up.round()).map_or(self.up, |up| up.to_f64().unit()), ..self }
    }

    /// Whether a surface with this normal is no steeper than a floor may be.
    #[inline]
    pub fn is_gentle(&self, normal: DVec2) -> bool {
        normal.dot(self.up) >= self.floor_cos
    }

    /// What a surface with this normal is, steps aside.
    #[inline]
    pub fn surface_of(&self, normal: DVec2) -> Surface {
        if self.is_gentle(normal) {
            Surface::Floor
        } else if self.is_gentle(-normal) {
            Surface::Ceiling
        } else {
            Surface::Wall
        }
    }

    #[inline]
    pub fn is_rising(&self, motion: DVec2) -> bool {
        motion.dot(self.up) > DIRECTION_NOISE * motion.magnitude()
    }

    /// Whether a motion rises more steeply than any floor.
    pub fn is_a_jump(&self, motion: DVec2) -> bool {
        motion.dot(self.up) > self.max_gradient * self.sideways(motion).length()
    }

    #[inline]
    pub fn sideways(&self, motion: DVec2) -> DVec2 {
        self.up.left() * motion.dot(self.up.left())
    }

    /// The sideways part of a motion. Gravity along a slanted `up` was rounded, and what that leaves is no wish to walk.
    #[inline]
    pub fn walking_part(&self, motion: DVec2) -> DVec2 {
        let sideways = self.sideways(motion);
        if sideways.magnitude() > DIRECTION_NOISE * motion.magnitude() { sideways } else { DVec2::ZERO }
    }

    /// How far most slopes take a body up or down along the sideways part of a motion.
    #[inline]
    pub fn likely_rise(&self, motion: DVec2) -> f64 {
        motion.cross(self.up).abs() * lesser(self.max_gradient, LIKELY_GRADIENT)
    }

    /// How far the ground can fall away along the sideways part of a motion: by the steepest slope, and a step.
    #[inline]
    pub fn fall_within(&self, motion: DVec2) -> f64 {
        motion.cross(self.up).abs() * self.max_gradient + self.step_height
    }
}
