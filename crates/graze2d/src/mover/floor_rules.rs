//! Which way is up for a platformer, and what it can walk on.

use super::outcome::Surface;
use crate::math::scalar::{lesser, sqrt};
use crate::math::{DIRECTION_NOISE, DVec2, Vec2};

/// Solids are fetched with room for slopes up to this gradient. Steeper ones need another fetch.
const LIKELY_GRADIENT: f64 = 2.0;

/// The steepest floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slope {
    /// The cosine of its angle, made a little smaller to allow for the noise of a direction.
    cos: f64,
    gradient: f64,
}

impl Slope {
    /// 46°, so that ramps of 45° are floors however they were rounded.
    pub const DEFAULT: Self =
        Self { cos: 0.694_658_370_458_997_3 * (1.0 - DIRECTION_NOISE), gradient: 1.035_531_268_046_435_5 };

    pub fn from_degrees(degrees: f32) -> Self {
        let cos = libm::cos(f64::from(degrees).to_radians()) * (1.0 - DIRECTION_NOISE);
        Self { cos, gradient: sqrt(1.0 - cos * cos) / cos }
    }
}

/// What a platformer counts as a floor, a step, a wall and a ceiling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloorRules {
    /// A unit vector.
    pub up: DVec2,
    floor_cos: f64,
    /// The rise of the steepest floor for each unit sideways.
    pub max_gradient: f64,
    pub step_height: f64,
    /// The highest corner that a round body rolls up onto: a step, or one that it is to be shifted past.
    pub edge_height: f64,
}

impl FloorRules {
    #[inline]
    pub const fn new(up: DVec2, slope: Slope, step_height: f64, corner_correction: f64) -> Self {
        let edge_height = if step_height > corner_correction { step_height } else { corner_correction };
        Self { up, floor_cos: slope.cos, max_gradient: slope.gradient, step_height, edge_height }
    }

    /// The same rules, but every corner that a round body can roll onto counts as a step.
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
    #[inline(always)]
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

#[test]
fn the_default_slope_is_46_degrees() {
    assert_eq!(Slope::DEFAULT, Slope::from_degrees(46.0));
}
