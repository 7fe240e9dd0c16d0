//! Several vectors at once, one to a SIMD lane.

use super::quad::Baseline;
use super::{Quad, Vec2, quad};
use core::marker::PhantomData;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16};

/// Any number of f32 lanes.
pub trait Lanes<S: Simd>: SimdFloat<S, Element = f32> {}

impl<S: Simd, L: SimdFloat<S, Element = f32>> Lanes<S> for L {}

#[derive(Clone, Copy)]
pub struct Vectors<S, L> {
    pub x: L,
    pub y: L,
    simd: PhantomData<S>,
}

pub type Vec2x4 = Vectors<Baseline, Quad>;
pub type Vec2x8<S> = Vectors<S, f32x8<S>>;

impl Vec2x4 {
    #[inline(always)]
    pub fn new([a, b, c, d]: [Vec2; 4]) -> Self {
        Self::of(quad([a.x, b.x, c.x, d.x]), quad([a.y, b.y, c.y, d.y]))
    }
}

impl<S: Simd> Vec2x8<S> {
    #[inline(always)]
    pub fn load(simd: S, vectors: &[Vec2; 8]) -> Self {
        let (first, second) = interleaved(simd, vectors).split();
        let (x, y) = first.deinterleave(second);
        Self::of(x, y)
    }
}

/// Eight vectors as they lie in memory: x and y take turns.
#[inline(always)]
pub fn interleaved<S: Simd>(simd: S, vectors: &[Vec2; 8]) -> f32x16<S> {
    let mut lanes = [0.0; 16];
    for (pair, vector) in lanes.as_chunks_mut().0.iter_mut().zip(vectors) {
        *pair = vector.to_array();
    }
    f32x16::load_array(simd, lanes)
}

impl<S: Simd, L: Lanes<S>> Vectors<S, L> {
    #[inline(always)]
    fn of(x: L, y: L) -> Self {
        Self { x, y, simd: PhantomData }
    }

    #[inline(always)]
    pub fn splat(simd: S, vector: Vec2) -> Self {
        Self::of(L::splat(simd, vector.x), L::splat(simd, vector.y))
    }

    /// Each lane takes the next one's vector, and the last takes `next`.
    #[inline(always)]
    pub fn shifted_in(self, next: Vec2) -> Self {
        Self::of(self.x.slide::<1>(next.x), self.y.slide::<1>(next.y))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> L {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn relative_to(self, origin: Vec2) -> Self {
        Self::of(self.x - origin.x, self.y - origin.y)
    }

    /// How far a point lies to the right of each vector, times that vector's length.
    #[inline(always)]
    pub fn rightwards(self, point: Vec2) -> L {
        self.y * point.x - self.x * point.y
    }

    #[inline(always)]
    pub fn length(self) -> L {
        self.dot(self).sqrt()
    }

    /// At least the length, and at most √2 times it.
    #[inline(always)]
    pub fn rough_length(self) -> L {
        self.x.abs() + self.y.abs()
    }

    #[inline(always)]
    pub fn scaled(self, factor: L) -> Self {
        Self::of(self.x * factor, self.y * factor)
    }
}

impl<S: Simd, L: Lanes<S>> core::ops::Sub for Vectors<S, L> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::of(self.x - other.x, self.y - other.y)
    }
}
