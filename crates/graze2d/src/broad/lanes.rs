//! SIMD building blocks. All are `inline(always)`, to inherit the caller's target features:
//! one missing under a `dispatch!` makes a kernel several times slower, without a warning.
//!
//! Kernels write their results in order, and pack them afterwards, eight at a time. A store to a place that depends on a result
//! holds up all later loads, on CPUs that are set not to guess past stores, as those of virtual machines often are.

pub(crate) use crate::math::simd::{level, vectorized};
use alloc::vec::Vec;
use fearless_simd::{f32x4, f32x8, f32x16, i32x8, mask32x8, mask32x16, prelude::*, u32x8};

/// A closed, finite box: min x, min y, max x, max y.
pub type Corners = [f32; 4];

/// The first `len` items of a reused buffer. They hold stale values: clearing would cost time.
#[inline(always)]
pub fn scratch<T: Default + Clone>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        grow(buffer, len);
    }
    &mut buffer[..len]
}

/// Leaves room to spare, so that a scene that varies from frame to frame settles at once: an eighth, and more for
/// small buffers. Those serve one strip, and the largest strip of one frame may be twice that of another.
#[cold]
fn grow<T: Default + Clone>(buffer: &mut Vec<T>, len: usize) {
    let roomy = len + (len / 8).max((2 * len).min(16_384 / size_of::<T>()));
    buffer.reserve_exact(roomy - buffer.len());
    buffer.resize(roomy, T::default());
}

/// Asks for the cache line at `address`, which need not be valid. Safe Rust can only do so on x86.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        fetch(sse2, address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Each lane plus all before it. `shift_elements_right` would have 65 versions of `slide` compiled.
#[inline(always)]
pub fn running_sums<S: Simd>(mut sums: u32x8<S>) -> u32x8<S> {
    let zeros = u32x8::splat(sums.simd, 0);
    sums += zeros.slide::<7>(sums);
    sums += zeros.slide::<6>(sums);
    sums + zeros.slide::<4>(sums)
}

/// Keeps each row of a table in one cache line.
#[repr(align(32))]
pub struct Aligned<T>(pub T);

/// For each 8-bit mask, the positions of its set bits.
static SET_BITS: Aligned<[[u32; 8]; 256]> = {
    let mut table = [[0; 8]; 256];
    let mut mask = 0;
    while mask < 256 {
        let mut rest = mask as u32;
        let mut slot = 0;
        while rest != 0 {
            table[mask][slot] = rest.trailing_zeros();
            rest &= rest - 1;
            slot += 1;
        }
        mask += 1;
    }
    Aligned(table)
};

/// The positions of the set bits of `mask`, rising, and then zeros.
#[inline(always)]
pub const fn set_bits(mask: u8) -> &'static [u32; 8] {
    &SET_BITS.0[mask as usize]
}

/// Like `count_ones`, which takes a dozen instructions where the baseline has none for it.
#[inline(always)]
pub fn bit_count(mask: u8) -> usize {
    static COUNTS: [u8; 256] = {
        let mut counts = [0; 256];
        let mut mask = 0;
        while mask < 256 {
            counts[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        counts
    };
    COUNTS[mask as usize].into()
}

/// Writes `first + lane` for each true lane to the front of `out[..8]`, and returns how many.
/// Needs no shuffle, so it is fast at every level.
#[inline(always)]
pub fn push_lanes<S: Simd>(simd: S, mask: mask32x8<S>, first: u32, out: &mut [u32]) -> usize {
    let bits = mask.to_bitmask() as u8;
    (u32x8::load_array_ref(simd, set_bits(bits)) + first).store_slice(&mut out[..8]);
    bits.count_ones() as usize
}

/// Writes the `values` of the true lanes to the front of `out[..8]`, and returns how many.
#[inline(always)]
pub fn push_values<S: Simd>(simd: S, mask: mask32x8<S>, values: &[u32], out: &mut [u32]) -> usize {
    push_picked(simd, mask.to_bitmask() as u8, values, out)
}

/// The same, given a bit for each lane.
#[inline(always)]
pub fn push_picked<S: Simd>(
    #[allow(unused_variables, reason = "used on x86")] simd: S,
    bits: u8,
    values: &[u32],
    out: &mut [u32],
) -> usize {
    let values = &values[..8];
    let out = &mut out[..8];
    let lanes = set_bits(bits);
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        out.copy_from_slice(&pick(avx2, values, lanes));
        return bits.count_ones() as usize;
    }
    // Narrow levels emulate `compress` bytewise. Copy four lanes blindly; more hits are rare.
    for k in 0..4 {
        out[k] = values[lanes[k] as usize & 7];
    }
    if lanes[4] != 0 {
        for k in 4..8 {
            out[k] = values[lanes[k] as usize & 7];
        }
    }
    bit_count(bits)
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// One shuffle, where the portable `compress` also clears the other lanes.
    #[inline(always)]
    fn pick(avx2: Avx2, values: &[u32], lanes: &[u32; 8]) -> [u32; 8] {
        let values = u32x8::from_slice(avx2, values);
        let lanes = u32x8::load_array_ref(avx2, lanes);
        u32x8::simd_from(avx2, core::arch::x86_64::_mm256_permutevar8x32_epi32(values.into(), lanes.into())).to_array()
    }
);

/// Like `push_values`, for sixteen lanes.
#[inline(always)]
pub fn push_wide<S: Simd>(simd: S, mask: mask32x16<S>, values: &[u32; 16], out: &mut [u32]) -> usize {
    let (low, high) = simd.split_mask32x16(mask);
    let count = push_values(simd, low, &values[..8], out);
    count + push_values(simd, high, &values[8..], &mut out[count..])
}

/// In each lane `a` if it is the greater, and else `b`. Unlike `max`, it treats NaN and -0 alike at every level.
#[inline(always)]
pub fn greater16<S: Simd>(a: f32x16<S>, b: f32x16<S>) -> f32x16<S> {
    a.simd_gt(b).select(a, b)
}

/// Like `greater16`.
#[inline(always)]
pub fn lesser16<S: Simd>(a: f32x16<S>, b: f32x16<S>) -> f32x16<S> {
    a.simd_lt(b).select(a, b)
}

/// Eight boxes, one per lane.
#[derive(Clone, Copy)]
pub struct Boxes8<S: Simd> {
    pub min_x: f32x8<S>,
    pub min_y: f32x8<S>,
    pub max_x: f32x8<S>,
    pub max_y: f32x8<S>,
}

impl<S: Simd> Boxes8<S> {
    #[inline(always)]
    pub fn transpose(simd: S, boxes: [&Corners; 8]) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd.level().as_avx2() {
            let [min_x, min_y, max_x, max_y] = transpose8(avx2, boxes);
            return Self {
                min_x: min_x.simd_into(simd),
                min_y: min_y.simd_into(simd),
                max_x: max_x.simd_into(simd),
                max_y: max_y.simd_into(simd),
            };
        }
        let low = transpose4(simd, [boxes[0], boxes[1], boxes[2], boxes[3]]);
        let high = transpose4(simd, [boxes[4], boxes[5], boxes[6], boxes[7]]);
        Self {
            min_x: low[0].combine(high[0]),
            min_y: low[1].combine(high[1]),
            max_x: low[2].combine(high[2]),
            max_y: low[3].combine(high[3]),
        }
    }

    /// The lanes that share a point with the given box.
    #[inline(always)]
    pub fn intersects(self, [min_x, min_y, max_x, max_y]: Corners) -> mask32x8<S> {
        self.min_x.simd_le(max_x) & self.max_x.simd_ge(min_x) & self.min_y.simd_le(max_y) & self.max_y.simd_ge(min_y)
    }
}

/// The first number of each of four rows, then the second of each, and so on.
#[inline(always)]
pub fn transpose4<S: Simd>(simd: S, boxes: [&Corners; 4]) -> [f32x4<S>; 4] {
    let (min02, max02) = f32x4::load_array_ref(simd, boxes[0]).interleave(f32x4::load_array_ref(simd, boxes[2]));
    let (min13, max13) = f32x4::load_array_ref(simd, boxes[1]).interleave(f32x4::load_array_ref(simd, boxes[3]));
    let (min_x, min_y) = min02.interleave(min13);
    let (max_x, max_y) = max02.interleave(max13);
    [min_x, min_y, max_x, max_y]
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// Both halves at once, in half the shuffles: the portable operations cannot interleave within halves.
    #[inline(always)]
    fn transpose8(avx2: Avx2, boxes: [&Corners; 8]) -> [[f32; 8]; 4] {
        use core::arch::x86_64::{__m256, _mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps};
        let row = |k: usize| -> __m256 {
            f32x4::load_array_ref(avx2, boxes[k]).combine(f32x4::load_array_ref(avx2, boxes[k + 4])).into()
        };
        let min01 = _mm256_unpacklo_ps(row(0), row(1));
        let max01 = _mm256_unpackhi_ps(row(0), row(1));
        let min23 = _mm256_unpacklo_ps(row(2), row(3));
        let max23 = _mm256_unpackhi_ps(row(2), row(3));
        let lanes = |vector: __m256| f32x8::simd_from(avx2, vector).to_array();
        [
            lanes(_mm256_shuffle_ps::<0b01_00_01_00>(min01, min23)),
            lanes(_mm256_shuffle_ps::<0b11_10_11_10>(min01, min23)),
            lanes(_mm256_shuffle_ps::<0b01_00_01_00>(max01, max23)),
            lanes(_mm256_shuffle_ps::<0b11_10_11_10>(max01, max23)),
        ]
    }
);

/// A monotonic map from finite coordinates to `0..cells`. Correctness needs nothing more from it.
#[derive(Clone, Copy)]
pub struct Quantizer {
    /// Coordinates are halved, so that their differences cannot overflow.
    half_origin: f32,
    scale: f32,
    last: f32,
}

impl Quantizer {
    /// Spreads `origin..origin + extent` over `cells` cells, of which there are 1 to 2²⁴.
    pub fn new(origin: f32, extent: f64, cells: usize) -> Self {
        // A finite, non-zero scale rules out NaN, the one thing on which the levels disagree.
        let scale = (2.0 * cells as f64 / extent).clamp(f32::MIN_POSITIVE as f64, f32::MAX as f64) as f32;
        Self { half_origin: 0.5 * origin, scale, last: (cells - 1) as f32 }
    }

    /// The same as a lane of `cells`.
    #[inline(always)]
    pub fn cell(self, coordinate: f32) -> u32 {
        ((coordinate * 0.5 - self.half_origin) * self.scale).clamp(0.0, self.last) as u32
    }

    #[inline(always)]
    pub fn cells<S: Simd>(self, coordinates: f32x8<S>) -> u32x8<S> {
        let cells = ((coordinates * 0.5 - self.half_origin) * self.scale).max(0.0).min(self.last);
        // Via i32: x86 has no unsigned conversion before AVX-512.
        cells.to_int::<i32x8<S>>().bitcast()
    }
}

/// The golden ratio less one, in 32-bit fixed point.
pub const GOLDEN_STEP: u32 = 0x9E37_79B9;

/// The `k`th of a sequence of positions in `0..len` that spreads evenly and shares no period with a grid:
/// the multiples of the golden ratio.
#[inline(always)]
pub fn sample_position(k: usize, len: usize) -> usize {
    ((u64::from((k as u32 + 1).wrapping_mul(GOLDEN_STEP)) * len as u64) >> 32) as usize
}
