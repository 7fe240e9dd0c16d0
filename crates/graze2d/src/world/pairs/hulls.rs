//! The convex polygons and rects of a batch of candidates, and the search for their separating axes.

use super::lists::OVERLAPPING;
use crate::math::{Pose, Vec2};
use crate::query::unplaced::{Gaps, Hull, HullStorage, Separation};
use crate::shape::{Posed, Shape};
use crate::world::storage::BodyStore;
use fearless_simd::prelude::*;

/// Shapes are tested this many at a time: first all for a separating axis, without a branch on the outcome.
pub const BATCH: usize = 16;

pub type Storages = [HullStorage; 2 * BATCH];

pub struct Hulls<'a> {
    pub pairs: [[Hull<'a>; 2]; BATCH],
    /// A bit for each candidate that has two hulls and is in doubt. Only those are in `pairs`.
    pub lanes: u32,
}

impl<'a> Hulls<'a> {
    pub const NONE: Self = Self { pairs: [[Hull::NONE; 2]; _], lanes: 0 };

    /// All polygons are taken before all rects, so that the CPU need not guess the kind of each.
    #[inline(always)]
    pub fn find(&mut self, store: &'a BodyStore, [firsts, seconds]: [&[u32]; 2], storages: &'a mut Storages) {
        let mut bodies = [[Posed { shape: &Shape::Point(Vec2::ZERO), pose: Pose::IDENTITY }; 2]; BATCH];
        // A bit for each body that is a polygon, and above those one for each that is a rect.
        let mut queue = 0u64;
        let mut lanes = 0;
        for (lane, ((both, &first), &second)) in bodies.iter_mut().zip(firsts).zip(seconds).enumerate() {
            if second & OVERLAPPING != 0 {
                continue;
            }
            *both = [store.posed(first), store.posed(second)];
            let bits = |is: fn(&Shape) -> bool| u64::from(is(both[0].shape)) | u64::from(is(both[1].shape)) << 1;
            let polygons = bits(|shape| matches!(shape, Shape::Polygon(_)));
            let rects = bits(|shape| matches!(shape, Shape::Rect(_)));
            let may_have_hulls = polygons | rects == 0b11;
            lanes |= u32::from(may_have_hulls) << lane;
            queue |= ((polygons | rects << (2 * BATCH)) * u64::from(may_have_hulls)) << (2 * lane);
        }

        for storage in storages.iter_mut().take(queue.count_ones() as usize) {
            let place = queue.trailing_zeros() as usize;
            queue &= queue - 1;
            let (lane, side) = (place / 2 % BATCH, place % 2);
            match Hull::of(bodies[lane][side], storage) {
                Some(hull) => self.pairs[lane][side] = hull,
                None => lanes &= !(1 << lane),
            }
        }
        self.lanes = lanes;
    }

    /// The separation of each candidate in `lanes`. The others get the default, which decides nothing.
    #[inline(always)]
    pub fn separations<S: Simd>(&self, simd: S) -> [Separation; BATCH] {
        let mut gaps = [None; BATCH];
        let mut rest = self.lanes;
        while let Some(lane) = take_lane(&mut rest) {
            gaps[lane] = Some(Gaps::between(simd, &self.pairs[lane]));
        }
        let mut separations = [Separation::default(); BATCH];
        let mut rest = self.lanes;
        while let Some(lane) = take_lane(&mut rest) {
            if let Some(gaps) = &gaps[lane] {
                separations[lane] = gaps.separation();
            }
        }
        separations
    }
}

/// Clears the lowest bit, and returns its place.
#[inline(always)]
pub fn take_lane(bits: &mut u32) -> Option<usize> {
    let lane = (*bits != 0).then(|| bits.trailing_zeros() as usize % BATCH)?;
    *bits &= *bits - 1;
    Some(lane)
}
