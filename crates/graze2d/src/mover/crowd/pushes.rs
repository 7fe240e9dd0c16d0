//! The pushes on one body of a crowd, and the motion that comes of them.
//!
//! A push goes along the contact's normal, which is the shortest way out. But the normals of boxes and capsules lie along the axes,
//! so a heap of them would open only into rows, as would any bodies that start in a line. So the more of a body's pushes cancel
//! each other, the more it goes *outwards* instead: away from the centres of its neighbours, as a circle does.
//!
//! Each push is rounded to a grid that is tied to the body's size. Sums on a grid are exact, so they do not depend on the
//! order of the pairs.

use crate::math::scalar::{lesser, ulp};
use crate::math::{DVec2, Duo, Few};
use crate::world::BodyId;

/// A push counts for at most this many times the body's size. With a grid of 2⁻²⁴ sizes, a sum is then exact for up to 2²⁵
/// pushes.
const MAX_SIZES: f64 = 16.0;

/// Adding this many grid steps to a small number, and taking them away again, rounds it to the grid.
const ROUNDING_STEPS: f64 = 1.5 * (1u64 << 52) as f64;

/// The longest move, as a share of the body's size. The rest is room for rounding.
const MAX_MOVE: f64 = 63.0 / 64.0;

/// Rounding the sums leaves a single push up to this many grid steps that seem to cancel.
const NOISE_STEPS: f64 = 4.0;

/// A body's centre is taken to lie up to this share of its size from the true one, by its id, so that no three are in line.
const JITTER: f64 = 1.0 / 8.0;

#[derive(Clone, Copy)]
pub struct Pushes {
    /// The sums of the pushes along the normals and outwards, and of their lengths.
    along_normals: Duo,
    outwards: Duo,
    total: f64,
    /// The shorter side of the body's bounds.
    size: f64,
    rounder: f64,
}

impl Pushes {
    #[inline]
    pub fn none(size: f64) -> Self {
        let zero = DVec2::ZERO.to_duo();
        Self { along_normals: zero, outwards: zero, total: 0.0, size, rounder: ROUNDING_STEPS * ulp(size) }
    }

    /// Both directions are unit vectors.
    pub fn add(&mut self, normal: Duo, outwards: Duo, length: f64) {
        let rounder = self.rounder;
        let length = lesser(length, MAX_SIZES * self.size);
        self.along_normals += (normal * length + rounder) - rounder;
        self.outwards += (outwards * length + rounder) - rounder;
        self.total += (length + rounder) - rounder;
    }

    /// Platformers belong in a line, so they never go outwards.
    pub fn motion(&self, may_go_outwards: bool) -> DVec2 {
        let mut sum = DVec2::from(self.along_normals);
        let cancelled = self.total - sum.length() - NOISE_STEPS * ulp(self.size);
        if may_go_outwards && cancelled > 0.0 {
            sum += (DVec2::from(self.outwards) - sum) * (cancelled / self.total);
        }
        let longest = MAX_MOVE * self.size;
        if sum.length_squared() > longest * longest { sum.unit() * longest } else { sum }.round().to_f64()
    }
}

/// Where a body of this size pushes outwards from.
#[inline]
pub fn jittered(id: BodyId, center: DVec2, size: f64) -> DVec2 {
    center + scatter(id) * (JITTER * size)
}

/// A point in the square from -1 to 1. Neighbouring indices get very different ones, as it steps by the plastic number's powers.
pub fn scatter(id: BodyId) -> DVec2 {
    const STEPS: [u32; 2] = [0xc13f_a9a9, 0x91e1_0da5];
    let [x, y] = STEPS.each(|step| f64::from((id.index() as u32).wrapping_add(1).wrapping_mul(step).cast_signed()));
    DVec2::new(x, y) / f64::from(1u32 << 31)
}
