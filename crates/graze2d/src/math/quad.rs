//! Four f32 lanes in the SIMD that every CPU of the target has. A test of two shapes is too short to pay for dispatch.

use super::Vec2;
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f64x2};

macro_rules! baseline {
    ($($target:meta => $token:ty, $proof:ident;)*) => {
        $(
            #[cfg($target)]
            pub type Baseline = $token;

            #[cfg($target)]
            #[inline(always)]
            fn baseline() -> Baseline {
                fearless_simd::Level::baseline().$proof().expect("the target has this feature")
            }
        )*

        #[cfg(not(any($($target),*)))]
        pub type Baseline = fearless_simd::Fallback;

        #[cfg(not(any($($target),*)))]
        #[inline(always)]
        fn baseline() -> Baseline {
            Baseline::new()
        }
    };
}

baseline! {
    all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2", target_feature = "fxsr")
        => fearless_simd::Sse2, as_sse2;
    all(target_arch = "aarch64", target_feature = "neon") => fearless_simd::Neon, as_neon;
    all(target_arch = "wasm32", target_feature = "simd128") => fearless_simd::WasmSimd128, as_wasm_simd128;
}

pub type Quad = f32x4<Baseline>;

#[inline(always)]
pub fn quad(lanes: [f32; 4]) -> Quad {
    Quad::simd_from(baseline(), lanes)
}

/// The x and y of a vector, in f64.
pub type Duo = f64x2<Baseline>;

#[inline(always)]
pub fn duo(vector: Vec2) -> Duo {
    Duo::simd_from(baseline(), [vector.x.into(), vector.y.into()])
}

/// Four vectors.
#[derive(Clone, Copy)]
pub struct Vec2x4 {
    pub x: Quad,
    pub y: Quad,
}

impl Vec2x4 {
    #[inline(always)]
    pub fn new([a, b, c, d]: [Vec2; 4]) -> Self {
        Self { x: quad([a.x, b.x, c.x, d.x]), y: quad([a.y, b.y, c.y, d.y]) }
    }

    #[inline(always)]
    pub fn splat(vector: Vec2) -> Self {
        Self::new([vector; 4])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Quad {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Quad {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn length(self) -> Quad {
        self.dot(self).sqrt()
    }

    /// At least the length, and at most √2 times it.
    #[inline(always)]
    pub fn rough_length(self) -> Quad {
        self.x.abs() + self.y.abs()
    }

    /// Each lane takes the next one's vector, and the last takes the first of `next`.
    #[inline(always)]
    pub fn shifted_in(self, next: Self) -> Self {
        Self { x: self.x.slide::<1>(next.x), y: self.y.slide::<1>(next.y) }
    }

    #[inline(always)]
    pub fn scaled(self, factor: Quad) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl core::ops::Sub for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}
