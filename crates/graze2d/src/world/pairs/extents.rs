//! What the moving bodies cover: in a search for pairs their places, and in one for crossings their whole ways.

use crate::broad::tree::index_of;
use crate::math::Vec2;
use crate::shape::{DRect, Rect};
use crate::world::storage::MovingBodies;
use fearless_simd::f32x8;
use fearless_simd::prelude::*;

/// A body at its start is where it stands less its motion, to within this share of the largest of those numbers. Finding the
/// motion rounds once, and so does placing the body at each end; in SIMD two more sums do. This is eight roundings.
pub const SWEEP_PADDING: f32 = 4.0 * f32::EPSILON;

#[derive(Clone, Copy)]
pub struct Extents<'a> {
    pub moving: &'a MovingBodies,
    /// By slot, how far each body has come.
    pub motions: Option<&'a [Vec2]>,
}

impl Extents<'_> {
    #[inline(always)]
    pub fn bounds(self, slot: usize) -> Rect {
        let bounds = self.moving.bounds(slot);
        self.motions.map_or(bounds, |motions| bounds_of_way(bounds, motions[slot]))
    }

    /// The x and the y of the motions of eight bodies, by their keys.
    #[inline(always)]
    pub fn motions<S: Simd>(self, simd: S, keys: &[u32; 8]) -> Option<[f32x8<S>; 2]> {
        let motions = self.motions?;
        let [mut x, mut y] = [[0.0; 8]; 2];
        for lane in 0..8 {
            Vec2 { x: x[lane], y: y[lane] } = motions[index_of(keys[lane])];
        }
        Some([x.simd_into(simd), y.simd_into(simd)])
    }
}

/// A rect that holds a body all along its way, given its bounds at the end and the motion by which it came.
pub fn bounds_of_way(bounds: Rect, motion: Vec2) -> Rect {
    let way = DRect::from(bounds).swept(-motion.to_f64());
    way.grown(f64::from(SWEEP_PADDING) * (way.magnitude() + f64::from(motion.magnitude()))).covering_rect()
}
