//! The pairs found, written eight at a time without a branch on how many there are.

use crate::broad::lanes::{Aligned, bit_count, prefetch, scratch, set_bits};
use crate::math::simd::dispatch;
use alloc::vec::Vec;
use fearless_simd::{Level, i32x4, prelude::*};

pub type Pair = (u32, u32);

/// How many pairs ahead the buffer is fetched. A long list has left the cache since the last search.
const FETCH_AHEAD: usize = 200;

/// The buffer stays longer than the list, because safe code cannot write past the end of a `Vec`.
#[derive(Default)]
pub struct Output {
    buffer: Vec<Pair>,
    len: usize,
}

impl Output {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn pairs(&mut self) -> &mut [Pair] {
        &mut self.buffer[..self.len]
    }

    /// Makes the list `count` longer, and returns the new part for the caller to fill.
    #[cfg(feature = "rayon")]
    pub fn lengthen(&mut self, count: usize) -> &mut [Pair] {
        self.len += count;
        &mut scratch(&mut self.buffer, self.len)[self.len - count..]
    }

    /// A writer with room for `pushes` calls of `push`.
    #[inline(always)]
    pub fn writer(&mut self, pushes: usize) -> Writer<'_> {
        let room = scratch(&mut self.buffer, self.len + 8 * pushes);
        Writer { room, len: self.len, final_len: &mut self.len }
    }
}

/// Keeps the length in a register until it is dropped.
pub struct Writer<'a> {
    room: &'a mut [Pair],
    len: usize,
    final_len: &'a mut usize,
}

impl Drop for Writer<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.final_len = self.len;
    }
}

impl Writer<'_> {
    /// Pairs `id` with each of `others` whose bit is set in `hits`. The lower id comes first, and so the left set
    /// before the right.
    ///
    /// AVX2 writes all eight blindly: a second store costs less than a branch that is often mispredicted.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, id: u32, others: &[u32; 8], hits: u8) {
        let count = bit_count(hits);
        let out = &mut self.room[self.len..][..8];
        self.len += count;
        prefetch(out.as_ptr().wrapping_add(FETCH_AHEAD));
        let lanes = &LANES.0[usize::from(hits)];
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd.level().as_avx2() {
            let [early, late] = pair_up(avx2, id, others, lanes);
            store(&early, &mut out[..4]);
            store(&late, &mut out[4..]);
            return;
        }
        store(&pair_up_four(simd, id, others, [lanes[0], lanes[1], lanes[4], lanes[5]]), &mut out[..4]);
        if count > 4 {
            store(&pair_up_four(simd, id, others, [lanes[2], lanes[3], lanes[6], lanes[7]]), &mut out[4..]);
        }
    }
}

/// The positions of each mask's set bits, arranged so that AVX2's unpacking within halves leaves them in order.
static LANES: Aligned<[[u32; 8]; 256]> = {
    let mut table = [[0; 8]; 256];
    let mut mask = 0;
    while mask < 256 {
        let [a, b, c, d, e, f, g, h] = *set_bits(mask as u8);
        table[mask] = [a, b, e, f, c, d, g, h];
        mask += 1;
    }
    Aligned(table)
};

#[inline(always)]
fn pair_up_four<S: Simd>(simd: S, id: u32, others: &[u32; 8], lanes: [u32; 4]) -> [i32; 8] {
    // Ids are below 2³¹, and SSE2 compares only signed numbers.
    let others = i32x4::from_fn(
        simd,
        #[inline(always)]
        |k| others[lanes[k] as usize % 8] as i32,
    );
    let (low, high) = others.min(id as i32).interleave(others.max(id as i32));
    low.combine(high).to_array()
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// One shuffle across lanes, where the portable `compress` and `interleave` take three.
    #[inline(always)]
    fn pair_up(avx2: Avx2, id: u32, others: &[u32; 8], lanes: &[u32; 8]) -> [[i32; 8]; 2] {
        use core::arch::x86_64::{_mm256_permutevar8x32_epi32, _mm256_unpackhi_epi32, _mm256_unpacklo_epi32};
        use fearless_simd::{i32x8, u32x8};
        let others = u32x8::load_array_ref(avx2, others);
        let lanes = u32x8::load_array_ref(avx2, lanes);
        let others = i32x8::simd_from(avx2, _mm256_permutevar8x32_epi32(others.into(), lanes.into()));
        let (first, second) = (others.min(id as i32).into(), others.max(id as i32).into());
        let early = _mm256_unpacklo_epi32(first, second);
        let late = _mm256_unpackhi_epi32(first, second);
        [i32x8::simd_from(avx2, early).to_array(), i32x8::simd_from(avx2, late).to_array()]
    }
);

/// Compiles to vector stores.
#[inline(always)]
fn store(ids: &[i32; 8], out: &mut [Pair]) {
    for k in 0..4 {
        out[k] = (ids[2 * k] as u32, ids[2 * k + 1] as u32);
    }
}

/// The outcome of one eight-wide test: `id` intersects the slots from `at` on whose bits are set.
#[derive(Clone, Copy, Default)]
pub struct Hits {
    pub id: u32,
    pub at: u32,
    pub bits: u8,
}

impl Output {
    /// Writes the pairs of `hits`, whose slots index `ids`.
    ///
    /// Testing and writing are separate loops: together, their chain of dependent steps is longer than a
    /// processor looks ahead.
    pub fn write(&mut self, level: Level, hits: &[Hits], ids: &[u32]) {
        dispatch!(level, simd => {
            let mut writer = self.writer(hits.len());
            for hits in hits {
                writer.push(simd, hits.id, &ids[hits.at as usize..][..8].as_chunks().0[0], hits.bits);
            }
        });
    }
}
