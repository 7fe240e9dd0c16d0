//! Fat bounds: a moving body's box with room ahead of it, so that most moves need not tell its tree, nor look for neighbours.

use super::footprint::{RANGE, padded};
use crate::broad::lanes::Corners;
use crate::math::scalar::{greater, lesser};
use crate::math::{OUTWARDS, Quad, quad, quad_bits};
use crate::shape::Rect;
use fearless_simd::prelude::*;

/// Brings sides that have overflowed back into the range of f32.
#[inline(always)]
fn saturated(sides: Quad) -> Corners {
    sides.max(f32::MIN).min(f32::MAX).to_array()
}

/// `padded` for bounds that may be those of a fragile body.
#[inline(always)]
pub fn padded_in_range(bounds: Corners) -> Corners {
    saturated(quad(*padded(bounds, false).lanes()))
}

/// How far each side of a body's bounds may yet go outwards within its fat bounds. To save memory each is the upper half
/// of an f32, which is rounded down by under 1%.
#[derive(Clone, Copy, PartialEq)]
pub struct Slack([u16; 4]);

impl Slack {
    /// Of a body that has no fat bounds.
    pub const NONE: Self = Self([(f32::INFINITY.to_bits() >> 16) as u16; 4]);

    /// Far more than covers the rounding of a difference.
    const SHRINK: f32 = 1.0 - 1.0 / 4096.0;

    /// Of bounds that lie within fat bounds.
    #[inline(always)]
    pub fn of(bounds: Corners, fat_bounds: Corners) -> Self {
        Self::rounded_down(advances(bounds, fat_bounds).min(RANGE) * Self::SHRINK)
    }

    /// The fat bounds that have this much room around some bounds.
    #[inline(always)]
    pub fn around(self, bounds: Corners) -> Corners {
        saturated(quad(bounds) + self.room() * quad(OUTWARDS))
    }

    #[inline(always)]
    fn room(self) -> Quad {
        let [left, low, right, high] = self.0;
        (quad_bits([left.into(), low.into(), right.into(), high.into()]) << 16).bitcast()
    }

    /// What is left after a step, unless that leaves the fat bounds.
    #[inline(always)]
    pub fn after_step(self, from: Corners, to: Corners) -> Option<Self> {
        let advances = advances(from, to);
        // A side that goes inwards gains room, of which the rounding must be taken off too.
        let rest = (self.room() * Self::SHRINK - advances) * Self::SHRINK;
        rest.simd_ge(0.0).all_true().then(|| Self::rounded_down(rest.min(RANGE)))
    }

    #[inline(always)]
    fn rounded_down(room: Quad) -> Self {
        let bits = room.to_bits() >> 16;
        Self([bits[0] as u16, bits[1] as u16, bits[2] as u16, bits[3] as u16])
    }
}

/// How far each side has gone outwards.
#[inline(always)]
fn advances(from: Corners, to: Corners) -> Quad {
    (quad(to) - quad(from)) * quad(OUTWARDS)
}

/// Fat bounds for a body that has just made a step, with room to go on in the same way.
///
/// More room makes moves cheaper and queries dearer. So it ends short of half the size of the tree's cell here,
/// which holds about a dozen bodies.
#[inline(always)]
pub fn fattened(before: Corners, bounds: Corners, seed: usize, cell_size: impl FnOnce() -> f32) -> Corners {
    /// The room lasts for this many more steps, and up to twice as many.
    const STEPS_AHEAD: f32 = 20.0;
    /// Room on every side, for paths that bend, as a share of the room ahead.
    const MARGIN: f32 = 1.0 / 16.0;
    /// Room of up to this many times the body's own size is always given.
    const OWN_SIZES: f32 = 2.0;

    let advances = advances(before, bounds);
    let step = advances.abs().reduce_max();
    let mut room = step * STEPS_AHEAD;
    let own_room = OWN_SIZES * greater(bounds[2] - bounds[0], bounds[3] - bounds[1]);
    if room > own_room {
        room = lesser(room, greater(own_room, 0.4 * cell_size()));
    }
    // A longer step is a teleport, and says nothing of the next.
    if !(0.0 < step && step < room) {
        return bounds;
    }
    let margins = (advances.max(0.0) / step + MARGIN) * (lesser(room, RANGE) * variation(seed));
    saturated(quad(bounds) + margins * quad(OUTWARDS))
}

/// A region for a body that has left this one, with room of up to 2.5 times its own size to go on in the same way.
#[inline]
pub fn ahead_of(region: &Rect, bounds: &Rect, seed: usize) -> Rect {
    let size = greater(bounds.width(), bounds.height());
    let center = |rect: &Rect| {
        let half = quad(*rect.lanes()) * 0.5;
        half + half.slide::<2>(half)
    };
    let advances = (center(bounds) - center(region)) * quad(OUTWARDS);
    let distance = advances.abs().reduce_max();
    // A region that is far behind says nothing of the way.
    let shares =
        if 0.0 < distance && distance < 4.0 * size { advances.max(0.0) / distance + 0.25 } else { quad([0.5; 4]) };
    let margins = shares * (lesser(size, RANGE) * variation(seed));
    Rect::from_lanes(saturated(quad(*bounds.lanes()) + margins * quad(OUTWARDS)))
}

/// A factor from 1 to 2 for a body's room. Without it, bodies that set out together would all outgrow their room in one frame.
#[inline(always)]
fn variation(seed: usize) -> f32 {
    1.0 + f32::from((seed as u8).wrapping_mul(159)) / 256.0
}
