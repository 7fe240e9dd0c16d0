//! What the caller chooses.

use super::Response;
use super::floor_rules::{FloorRules, Slope};
use super::material::Material;
use crate::Error;
use crate::math::{Vec2, vec2};
use crate::world::BodyId;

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
    /// Worked out as it is built, so that a move need not.
    settings: Settings,
    /// `slope` and `step_height` are kept for any mover, though only a platformer's floor rules use them.
    slope: Slope,
    step_height: f64,
    /// A bit for each [`Fault`] that it has.
    faults: u8,
}

/// A bad number in a mover. Of several, the first is reported.
#[derive(Clone, Copy)]
enum Fault {
    Slope,
    StepHeight,
    CornerCorrection,
    Friction,
    Restitution,
    MaxPushOut,
    InfiniteUp,
    ZeroUp,
}

impl Mover {
    #[inline]
    const fn responding(response: Response) -> Self {
        let settings = Settings {
            response,
            rules: None,
            drop_through: false,
            mask: u32::MAX,
            without_family: None,
            crushes: true,
            max_push_out: f64::INFINITY,
            pushes: 0,
            corner_correction: 0.0,
            material: Material::IDEAL,
        };
        Self { settings, slope: Slope::DEFAULT, step_height: 0.0, faults: 0 }
    }

    /// Stops at the first solid.
    #[inline]
    pub const fn stop() -> Self {
        Self::responding(Response::Stop)
    }

    /// Slides along solids, as in a game seen from above.
    #[inline]
    pub const fn slide() -> Self {
        Self::responding(Response::Slide)
    }

    /// Bounces off solids.
    #[inline]
    pub const fn bounce() -> Self {
        Self::responding(Response::Bounce)
    }

    /// Goes through everything. [`World::move_body_with`](crate::World::move_body_with) hands over all that it
    /// crossed, in order.
    #[inline]
    pub const fn pass_through() -> Self {
        Self::responding(Response::PassThrough)
    }

    /// Slides, and tells floors from walls and ceilings. The body keeps its sideways speed on floors, stands still
    /// on slopes, stays on the ground downhill, and cannot climb what is too steep. `up` may have any length.
    #[inline]
    pub fn platformer(up: impl Into<[f32; 2]>) -> Self {
        let up = vec2(up);
        let mut mover = Self::slide();
        mover.settings.rules = Some(FloorRules::new(up.to_f64().unit(), Slope::DEFAULT, 0.0, 0.0));
        mover.noting(Fault::InfiniteUp, !up.is_finite()).noting(Fault::ZeroUp, up == Vec2::ZERO)
    }

    /// The steepest floor for a platformer, from 0 up to but not including 90. The default is 46.
    pub fn max_slope_degrees(self, degrees: f32) -> Self {
        let slope = Slope::from_degrees(degrees);
        Self { slope, ..self }.refitted().noting(Fault::Slope, !(0.0..90.0).contains(&degrees))
    }

    /// The highest step that a platformer walks up, or stays on the ground walking down. The default is 0.
    #[inline]
    pub const fn step_height(self, height: f32) -> Self {
        Self { step_height: height as f64, ..self }.refitted().noting(Fault::StepHeight, !is_within(height, f32::MAX))
    }

    /// Whether this move ignores one-way platforms. One move is enough to drop through the one underfoot: the body goes on
    /// ignoring that, and those that continue it, until it is below them, rises, or lands elsewhere.
    #[inline]
    pub const fn drop_through(mut self, drop_through: bool) -> Self {
        self.settings.drop_through = drop_through;
        self
    }

    /// Only bodies on these layers are there for the move, of those that the body [meets](crate::Body::mask). The others
    /// cost it nothing. So an enemy can be stopped by walls alone, and still make pairs with other enemies.
    #[inline]
    pub const fn mask(mut self, layers: u32) -> Self {
        self.settings.mask = layers;
        self
    }

    /// The [family](crate::World::attach) that this body is in is not there for the move: a bullet starts inside its shooter,
    /// and passes its hurtbox. A mover leaves out one family, and once the id is stale none.
    #[inline]
    pub const fn without_family(mut self, body: BodyId) -> Self {
        self.settings.without_family = Some(body);
        self
    }

    /// For the riders of [`move_platform`](crate::World::move_platform): whether the platform crushes a body that has nowhere to
    /// go. If not, it goes only as far as it can, as a door does. Its pose tells how far that was. The default is true.
    #[inline]
    pub const fn crushes(mut self, crushes: bool) -> Self {
        self.settings.crushes = crushes;
        self
    }

    /// The furthest that a body which starts inside solids is pushed out. With no room so near, it stays and is
    /// [`crushed`](crate::Move::crushed). There is no limit by default.
    #[inline]
    pub const fn max_push_out(mut self, distance: f32) -> Self {
        self.settings.max_push_out = distance as f64;
        self.noting(Fault::MaxPushOut, !is_within(distance, f32::INFINITY))
    }

    /// The body pushes the moving bodies on these layers that it runs into, and they push others on those layers in turn. What
    /// stands on them rides along. When a wall stops the last, all stop flush. Nothing is pushed by default.
    ///
    /// A platformer pushes by walking and jumping, but not by falling, and up any slope or step that it could climb. Sensors and
    /// one-way bodies are never pushed.
    #[inline]
    pub const fn pushes(mut self, layers: u32) -> Self {
        self.settings.pushes = layers;
        self
    }

    /// A body that clips the corner of a wall or a ceiling by no more than this is shifted past it, and goes on unhindered.
    /// A platformer is never shifted off a floor. The default is 0.
    #[inline]
    pub const fn corner_correction(mut self, distance: f32) -> Self {
        self.settings.corner_correction = distance as f64;
        self.refitted().noting(Fault::CornerCorrection, !is_within(distance, f32::MAX))
    }

    /// The share of its speed into a surface that a bounce gives back, from 0 to 1. The default is 1.
    ///
    /// At 1, a body under gravity neither gains nor loses height. With less it comes to rest, in any units: a rebound that is
    /// hardly faster than what gravity adds in one move ends in a slide.
    #[inline]
    pub const fn restitution(mut self, share: f32) -> Self {
        self.settings.material.restitution = share as f64;
        self.noting(Fault::Restitution, !is_within(share, 1.0))
    }

    /// Coulomb friction: a bounce or a slide loses this share of the change in its speed along the normal from its speed
    /// along the surface. So a body stays on a slope whose gradient is less. The default is 0.
    #[inline]
    pub const fn friction(mut self, coefficient: f32) -> Self {
        self.settings.material.friction = coefficient as f64;
        self.noting(Fault::Friction, !is_within(coefficient, f32::MAX))
    }

    /// Brings a platformer's floor rules up to date.
    #[inline]
    const fn refitted(mut self) -> Self {
        if let Some(rules) = &mut self.settings.rules {
            *rules = FloorRules::new(rules.up, self.slope, self.step_height, self.settings.corner_correction);
        }
        self
    }

    /// Sets or clears a fault, so that a valid setting clears the fault of an earlier, bad one.
    #[inline]
    const fn noting(self, fault: Fault, has_it: bool) -> Self {
        Self { faults: self.faults & !(1 << fault as u8) | (has_it as u8) << fault as u8, ..self }
    }

    #[inline(always)]
    pub(super) fn checked(&self) -> Result<&Settings, Error> {
        if self.faults == 0 { Ok(&self.settings) } else { Err(self.first_fault()) }
    }

    #[cold]
    fn first_fault(&self) -> Error {
        let has = |fault: Fault| self.faults >> fault as u8 & 1 != 0;
        let ranges = [
            (Fault::Slope, "max_slope_degrees", "at least 0 and less than 90"),
            (Fault::StepHeight, "step_height", "finite and at least 0"),
            (Fault::CornerCorrection, "corner_correction", "finite and at least 0"),
            (Fault::Friction, "friction", "finite and at least 0"),
            (Fault::Restitution, "restitution", "from 0 to 1"),
            (Fault::MaxPushOut, "max_push_out", "at least 0"),
        ];
        match ranges.into_iter().find(|&(fault, ..)| has(fault)) {
            Some((_, name, range)) => Error::OutOfRange(name, range),
            None if has(Fault::InfiniteUp) => Error::NotFinite("up"),
            None => Error::ZeroVector("up"),
        }
    }
}

/// Whether a number is from 0 to `highest`.
#[inline]
const fn is_within(value: f32, highest: f32) -> bool {
    value >= 0.0 && value <= highest
}

/// A mover as a move reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Settings {
    pub response: Response,
    /// Only a platformer has one.
    pub rules: Option<FloorRules>,
    pub drop_through: bool,
    pub mask: u32,
    pub without_family: Option<BodyId>,
    pub crushes: bool,
    pub max_push_out: f64,
    pub pushes: u32,
    pub corner_correction: f64,
    pub material: Material,
}

impl Settings {
    /// Whether a move may bounce, so that the body must keep track of how the game pulls it.
    #[inline]
    pub fn may_bounce(&self, has_closure: bool) -> bool {
        has_closure || self.response == Response::Bounce
    }

    /// Those of a move that another body forces on one whose own last `up` was this.
    pub fn forced(&self, up: Option<Vec2>) -> Self {
        let rules = self.rules.map(|rules| rules.with_own(up));
        let material = Material::IDEAL;
        Self { response: Response::Slide, rules, drop_through: false, corner_correction: 0.0, material, ..*self }
    }
}
