//! A box in f64, with the tests by which searches leave out what is far away.

use super::Rect;
use crate::math::DVec2;
use crate::math::scalar::{round_down, round_up};

/// A box in f64, for pruning. Unlike a `Rect`, it does not saturate.
#[derive(Clone, Copy, Debug)]
pub struct DRect {
    pub min: DVec2,
    pub max: DVec2,
}

/// Covers the few roundings of a pruning test, relative to the largest number in it: 32 of them.
const PRUNING_SLACK: f64 = 16.0 * f64::EPSILON;

impl From<Rect> for DRect {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self { min: rect.min().to_f64(), max: rect.max().to_f64() }
    }
}

impl DRect {
    /// Holds nothing, and meets nothing.
    pub const EMPTY: Self =
        Self { min: DVec2::new(f64::INFINITY, f64::INFINITY), max: DVec2::new(f64::NEG_INFINITY, f64::NEG_INFINITY) };

    #[inline]
    pub fn at(point: DVec2) -> Self {
        Self { min: point, max: point }
    }

    /// The least rect that holds the box.
    #[inline]
    pub fn covering_rect(self) -> Rect {
        let Self { min, max } = self;
        Rect::from_lanes([round_down(min.x), round_down(min.y), round_up(max.x), round_up(max.y)])
    }

    #[inline]
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    #[inline]
    pub fn center(self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    /// The corner that lies furthest in a direction.
    #[inline]
    pub fn corner_towards(self, direction: DVec2) -> DVec2 {
        let x = if direction.x > 0.0 { self.max.x } else { self.min.x };
        DVec2::new(x, if direction.y > 0.0 { self.max.y } else { self.min.y })
    }

    #[inline]
    pub fn holds(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (self.min.y <= other.min.y)
            & (other.max.x <= self.max.x)
            & (other.max.y <= self.max.y)
    }

    /// Whether the boxes share more than their boundaries.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x < other.max.x)
            & (self.min.y < other.max.y)
            & (other.min.x < self.max.x)
            & (other.min.y < self.max.y)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Mirrored through the origin.
    #[inline]
    pub fn reversed(self) -> Self {
        Self { min: -self.max, max: -self.min }
    }

    /// Holds the box at every offset in another.
    #[inline]
    pub fn spread(self, offsets: Self) -> Self {
        Self { min: self.min + offsets.min, max: self.max + offsets.max }
    }

    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - DVec2::new(margin, margin), max: self.max + DVec2::new(margin, margin) }
    }

    #[inline]
    pub fn shifted(self, offset: DVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Holds the box at both ends of a motion.
    #[inline]
    pub fn swept(self, motion: DVec2) -> Self {
        Self { min: self.min + motion.min(DVec2::ZERO), max: self.max + motion.max(DVec2::ZERO) }
    }

    #[inline]
    pub fn magnitude(self) -> f64 {
        self.min.abs().max(self.max.abs()).magnitude()
    }

    /// The offsets that bring this box to meet the rect, and a little more.
    fn offsets_to(self, rect: &Rect) -> Self {
        let other = Self::from(*rect);
        let slack = PRUNING_SLACK * (self.magnitude() + other.magnitude());
        Self { min: other.min - self.max, max: other.max - self.min }.grown(slack)
    }

    /// At most the distance to the rect.
    #[inline]
    pub fn gap_to(self, rect: &Rect) -> f64 {
        let offsets = self.offsets_to(rect);
        offsets.min.max(-offsets.max).max(DVec2::ZERO).length()
    }

    /// False only if the box misses the rect.
    #[inline]
    pub fn may_meet(self, rect: &Rect) -> bool {
        let Self { min, max } = self.offsets_to(rect);
        (min.x <= 0.0) & (min.y <= 0.0) & (max.x >= 0.0) & (max.y >= 0.0)
    }

    /// At most the time, from 0 to 1, at which the moving box meets the rect. Infinite only if it never does.
    pub fn time_to(self, rect: &Rect, motion: DVec2) -> f64 {
        let Self { min, max } = self.offsets_to(rect);
        let mut enter = 0.0_f64;
        let mut leave = 1.0_f64;
        for (low, high, speed) in [(min.x, max.x, motion.x), (min.y, max.y, motion.y)] {
            if speed != 0.0 {
                let (near, far) = if speed > 0.0 { (low, high) } else { (high, low) };
                (enter, leave) = (enter.max(near / speed), leave.min(far / speed));
            } else if low > 0.0 || high < 0.0 {
                return f64::INFINITY;
            }
        }
        if enter <= leave { enter } else { f64::INFINITY }
    }
}
