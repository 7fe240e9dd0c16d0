//! A place in Z-order (Morton order) for every point, with no scale to choose.
//!
//! Interleaving the bits of whole numbers walks a quadtree. Floats have no common unit, so each point is scaled by the
//! exponent of its larger coordinate, which goes first. That is the same walk: the quadtree finishes the square of side
//! 2ᵉ at the origin before it enters the three squares around it.
//!
//! ```text
//! | sign of y | sign of x | exponent (8) | bits of |y| and |x| in turn (2 × 24) | zeros (6) |
//! ```

use crate::broad::lanes::Corners;
use crate::math::scalar::spread_bits;

/// The place of a box's centre, once a `drift` is added. That is never -0, so neither is the sum. The place is below `u64::MAX`.
pub fn z_order(bounds: &Corners, drift: [f32; 2]) -> u64 {
    const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    let x = (0.5 * bounds[0] + 0.5 * bounds[2] + drift[0]).to_bits();
    let y = (0.5 * bounds[1] + 0.5 * bounds[3] + drift[1]).to_bits();
    let exponent_of = |bits: u32| bits << 1 >> (MANTISSA_BITS + 1);
    let exponent = exponent_of(x).max(exponent_of(y));
    let scaled = |bits: u32| {
        let significand = bits & ((1 << MANTISSA_BITS) - 1) | u32::from(exponent_of(bits) != 0) << MANTISSA_BITS;
        significand >> (exponent - exponent_of(bits)).min(31)
    };
    let square = (y >> 31) << 9 | (x >> 31) << 8 | exponent;
    u64::from(square) << 54 | (spread_bits(scaled(y)) << 1 | spread_bits(scaled(x))) << 6
}

/// The first place after the coarsest line of the quadtree that parts two different places.
#[inline]
pub fn boundary_between(low: u64, high: u64) -> u64 {
    high & u64::MAX << (low ^ high).ilog2()
}

/// How coarse the line at such a place is.
#[inline]
pub fn coarseness(boundary: u64) -> u32 {
    boundary.trailing_zeros()
}
