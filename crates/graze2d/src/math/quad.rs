//! Four f32 lanes in the SIMD that every CPU of the target has, for tests that are too short to pay for dispatch.

use super::Vec2;
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f64x2, u32x4};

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

/// The sign of outwards, for each side of a box: min x, min y, max x and max y.
pub const OUTWARDS: [f32; 4] = [-1.0, -1.0, 1.0, 1.0];

#[inline(always)]
pub fn quad(lanes: [f32; 4]) -> Quad {
    Quad::simd_from(baseline(), lanes)
}

#[inline(always)]
pub fn quad_bits(lanes: [u32; 4]) -> u32x4<Baseline> {
    u32x4::simd_from(baseline(), lanes)
}

/// The box around four boxes, given the x and the y of their low corners and of their high ones.
#[inline(always)]
pub fn reduce_box([left, low]: [Quad; 2], [right, high]: [Quad; 2]) -> Quad {
    // Both axes are reduced together.
    let (first, second) = left.interleave(low);
    let lows = first.min(second);
    let (first, second) = right.interleave(high);
    let highs = first.max(second);
    box_of_two(lows, highs)
}

/// The box around two boxes, given their low corners and their high ones, each as x, y, x, y.
#[inline(always)]
pub fn box_of_two<S: Simd>(lows: f32x4<S>, highs: f32x4<S>) -> f32x4<S> {
    let lows = lows.min(lows.slide::<2>(lows));
    let highs = highs.max(highs.slide::<2>(highs));
    lows.slide::<2>(highs)
}

/// The x and y of a vector, in f64.
pub type Duo = f64x2<Baseline>;

#[inline(always)]
pub fn duo(vector: Vec2) -> Duo {
    duo_of([vector.x.into(), vector.y.into()])
}

#[inline(always)]
pub fn duo_of(lanes: [f64; 2]) -> Duo {
    Duo::simd_from(baseline(), lanes)
}
