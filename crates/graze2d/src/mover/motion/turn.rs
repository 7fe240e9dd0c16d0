//! The ways in which a body may go on along a surface.

use crate::math::DVec2;
use crate::mover::sweep::{Impact, ImpactFeature};

/// A way along a surface. Its vectors are velocities, for a move that lasts one unit of time.
#[derive(Clone, Copy)]
pub struct Turn {
    pub way: DVec2,
    /// The body goes `onwards` once it has gone this far along the way.
    pub run: f64,
    pub onwards: DVec2,
}

impl Turn {
    /// Goes straight along `way` for all of the time that is left.
    #[inline]
    pub fn straight(way: DVec2) -> Self {
        Self { way, run: f64::INFINITY, onwards: way }
    }

    /// The next straight stretch, and the share of the `time` left that it takes. A run within the tolerance is no reason to stop.
    pub fn leg(&self, time: f64, tolerance: impl FnOnce() -> f64) -> (DVec2, f64) {
        let whole = self.way * time;
        if self.run * self.run < whole.length_squared() && self.run > tolerance() {
            let share = self.run / whole.length();
            (whole * share, share)
        } else {
            (whole, 1.0)
        }
    }

    /// The whole motion in so much time.
    pub(super) fn made_in(&self, time: f64) -> DVec2 {
        let whole = self.way * time;
        if self.run * self.run >= whole.length_squared() {
            return whole;
        }
        let share = self.run / whole.length();
        whole * share + self.onwards * (time * (1.0 - share))
    }

    /// On a round corner, the body follows the tangent only until the way `onwards` is clear of the corner. That takes a
    /// ball into a gap of its own width at once, and over a step without a leap.
    pub fn round_corner(impact: &Impact, way: DVec2, onwards: DVec2) -> Self {
        match impact.feature {
            ImpactFeature::Arc { radius } if onwards != DVec2::ZERO => {
                let across = onwards.unit().left();
                let missing = radius * (1.0 - impact.normal.dot(across).abs());
                let run = if missing > 0.0 { missing / impact.normal.left().dot(across).abs() } else { 0.0 };
                Self { way, run, onwards }
            }
            _ => Self::straight(way),
        }
    }

    /// The part of a motion that runs along the surface.
    #[inline]
    pub fn projected(impact: &Impact, motion: DVec2) -> Self {
        let tangent = impact.normal.left();
        Self::round_corner(impact, tangent * motion.dot(tangent), motion)
    }

    /// Along the surface, so fast that it keeps pace with a motion.
    pub fn keeping_pace(impact: &Impact, motion: DVec2) -> Self {
        let tangent = impact.normal.left();
        let pace = motion.dot(tangent);
        let way = if pace == 0.0 { DVec2::ZERO } else { tangent * (motion.length_squared() / pace) };
        Self::round_corner(impact, way, motion)
    }
}
