//! Eight pairs of rounded boxes at once, one to a lane.
//!
//! These are the filters of `rounded_boxes` and `circles`, step for step. A lane that is sure has their very bits.

use super::circles::DOUBTFUL_ULPS;
use super::{FILTER_RANGE, NOISE, ROOM, SHALLOW};
use crate::math::Vec2;
use crate::query::Contact;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x4, i32x8, mask32x8, u64x4};

/// The core of each, by its least and greatest x and y, and its radius.
#[derive(Clone, Copy)]
pub struct RoundedBoxes<S: Simd> {
    pub low: [f32x8<S>; 2],
    pub high: [f32x8<S>; 2],
    pub radius: f32x8<S>,
}

/// How the pairs lie, with a bit for each lane. A lane that has neither is touching, or in doubt.
#[derive(Clone, Copy)]
pub struct Relations {
    pub overlapping: u8,
    pub apart: u8,
    /// Two rects without a radius that touch, which is never in doubt.
    pub touching: u8,
}

/// A contact for each lane that is `sure`.
pub struct Contacts {
    pub sure: u8,
    normals: [[f32; 8]; 2],
    depths: [f32; 8],
    points: [[f32; 8]; 2],
}

impl Contacts {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Contact {
        let vector = |[x, y]: &[[f32; 8]; 2]| Vec2::new(x[lane % 8], y[lane % 8]);
        Contact::new(vector(&self.normals), self.depths[lane % 8], [vector(&self.points); 2])
    }
}

impl<S: Simd> RoundedBoxes<S> {
    /// The radius, with room for four roundings of the coordinates on each axis, and as many again.
    #[inline(always)]
    pub fn padded_radius(self) -> f32x8<S> {
        self.radius + (self.magnitude() + self.radius) * (6.0 * f32::EPSILON)
    }

    /// The largest coordinate of the core.
    #[inline(always)]
    fn magnitude(self) -> f32x8<S> {
        (-self.low[0]).max(-self.low[1]).max(self.high[0].max(self.high[1]))
    }

    /// Swaps the two in the other lanes.
    #[inline(always)]
    pub fn swapped_unless(stays: mask32x8<S>, [a, b]: [Self; 2]) -> [Self; 2] {
        [a.select(stays, b), b.select(stays, a)]
    }

    #[inline(always)]
    fn select(self, lanes: mask32x8<S>, other: Self) -> Self {
        Self {
            low: [lanes.select(self.low[0], other.low[0]), lanes.select(self.low[1], other.low[1])],
            high: [lanes.select(self.high[0], other.high[0]), lanes.select(self.high[1], other.high[1])],
            radius: lanes.select(self.radius, other.radius),
        }
    }

    #[inline(always)]
    pub fn relations(self, other: Self) -> Relations {
        // The sign of a difference is exact.
        let across = (self.low[0] - other.high[0]).max(other.low[0] - self.high[0]);
        let along = (self.low[1] - other.high[1]).max(other.low[1] - self.high[1]);
        let widest = across.max(along);
        let [x, y] = [across.max(0.0), along.max(0.0)];
        let reach = self.radius + other.radius;
        let excess: i32x8<S> = (x * x + y * y).bitcast::<i32x8<S>>() - (reach * reach).bitcast::<i32x8<S>>();
        let is_sharp = reach.simd_eq(0.0);
        Relations {
            overlapping: bits(widest.simd_lt(0.0) | excess.simd_lt(-(DOUBTFUL_ULPS as i32))),
            apart: bits((is_sharp & widest.simd_gt(0.0)) | excess.simd_gt(DOUBTFUL_ULPS as i32)),
            touching: bits(is_sharp & widest.simd_eq(0.0)),
        }
    }

    /// For lanes that surely overlap. Those whose cores are nearest corner to corner are sure, unless the push is deep.
    #[inline(always)]
    pub fn contacts(self, other: Self) -> Contacts {
        let on_other = [self.nearest_on(other, 0), self.nearest_on(other, 1)];
        let on_self = [self.clamp(on_other[0], 0), self.clamp(on_other[1], 1)];
        let [first, second] = [Discs::halves(on_self, self.radius), Discs::halves(on_other, other.radius)];
        let moved = self.magnitude().widen();
        let low = first[0].contacts(second[0], moved.0);
        let high = first[1].contacts(second[1], moved.1);
        Contacts {
            sure: low.sure | high.sure << 4,
            normals: [joined(low.normal[0], high.normal[0]), joined(low.normal[1], high.normal[1])],
            depths: joined(low.depth, high.depth),
            points: [joined(low.point[0], high.point[0]), joined(low.point[1], high.point[1])],
        }
    }

    #[inline(always)]
    fn nearest_on(self, other: Self, axis: usize) -> f32x8<S> {
        other.clamp(self.low[axis], axis)
    }

    #[inline(always)]
    fn clamp(self, coordinates: f32x8<S>, axis: usize) -> f32x8<S> {
        coordinates.max(self.low[axis]).min(self.high[axis])
    }
}

#[inline(always)]
fn bits<S: Simd>(mask: mask32x8<S>) -> u8 {
    mask.to_bitmask() as u8
}

/// Zero comes out positive.
#[inline(always)]
fn joined<S: Simd>(low: f64x4<S>, high: f64x4<S>) -> [f32; 8] {
    (low.narrow(high) + 0.0).to_array()
}

/// Four discs, in f64.
#[derive(Clone, Copy)]
struct Discs<S: Simd> {
    x: f64x4<S>,
    y: f64x4<S>,
    radius: f64x4<S>,
}

struct FourContacts<S: Simd> {
    sure: u8,
    normal: [f64x4<S>; 2],
    depth: f64x4<S>,
    point: [f64x4<S>; 2],
}

impl<S: Simd> Discs<S> {
    #[inline(always)]
    fn halves([x, y]: [f32x8<S>; 2], radius: f32x8<S>) -> [Self; 2] {
        let (x, y, radius) = (x.widen(), y.widen(), radius.widen());
        [Self { x: x.0, y: y.0, radius: radius.0 }, Self { x: x.1, y: y.1, radius: radius.1 }]
    }

    /// `between_points`, and then `slanted_contact`. A lane whose centres are one is NaN, and so not sure.
    #[inline(always)]
    fn contacts(self, other: Self, moved: f64x4<S>) -> FourContacts<S> {
        const EXPONENT_BITS: u64 = 0x7ff << 52;
        let [x, y] = [self.x - other.x, self.y - other.y];
        let reach = self.radius + other.radius;
        let square = x * x + y * y;
        let distance = square.sqrt();
        let normal = [x / square * distance, y / square * distance];
        let depth = reach - distance + reach * NOISE;
        let power_of_two: f64x4<S> = (((moved + depth) * ROOM).bitcast::<u64x4<S>>() & EXPONENT_BITS).bitcast();
        let is_slanted = normal[0].abs().simd_gt(NOISE) & normal[1].abs().simd_gt(NOISE);
        let is_shallow = depth.simd_lt(moved * SHALLOW) & moved.simd_gt(1.0 / f64::from(FILTER_RANGE));
        FourContacts {
            sure: (is_slanted & is_shallow).to_bitmask() as u8,
            normal,
            depth: depth + power_of_two * f64::from(f32::EPSILON),
            point: [other.x + normal[0] * other.radius, other.y + normal[1] * other.radius],
        }
    }
}
