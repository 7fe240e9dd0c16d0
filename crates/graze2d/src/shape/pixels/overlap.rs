//! Comparing two masks.
//!
//! Each of our strips lies over two of the other mask's. For each such two, only the rows that both use are compared.

use super::{PixelMask, STRIP};
use crate::math::Few;
use crate::math::simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd::u64x8;

const LANES: usize = 8;

/// The rows that two strips share.
#[derive(Clone, Copy)]
struct Overlay<'a> {
    ours: &'a [u64],
    theirs: &'a [u64],
    /// How far their words must be shifted up, and down, to line up with ours. One of the two is zero.
    shifts: [u32; 2],
    /// Our pixel at the lowest bit of the first word.
    corner: [u32; 2],
}

impl Overlay<'_> {
    /// The pixels that both have, row by row.
    #[inline(always)]
    fn shared(self) -> impl Iterator<Item = u64> {
        let [up, down] = self.shifts;
        self.ours.iter().zip(self.theirs).map(move |(ours, theirs)| ours & (theirs << up >> down))
    }

    #[inline(always)]
    fn shares_any<S: Simd>(self, simd: S) -> bool {
        let [up, down] = self.shifts;
        let (Some(our_last), Some(their_last)) = (self.ours.last_chunk::<LANES>(), self.theirs.last_chunk()) else {
            return self.shared().any(|word| word != 0);
        };
        // The last rows are taken apart, which covers those that fill no whole vector.
        let mut shared =
            u64x8::from_slice(simd, our_last) & (u64x8::from_slice(simd, their_last as &[u64; LANES]) << up >> down);
        for (ours, theirs) in self.ours.as_chunks::<LANES>().0.iter().zip(self.theirs.as_chunks::<LANES>().0) {
            shared |= u64x8::from_slice(simd, ours) & (u64x8::from_slice(simd, theirs) << up >> down);
        }
        !shared.simd_eq(0).all_true()
    }
}

impl PixelMask {
    /// Whether the masks share a set pixel. `offset` is the other's corner less ours.
    pub fn overlaps(&self, other: &Self, offset: [i32; 2]) -> bool {
        dispatch!(simd => self.any_overlay(other, offset, #[inline(always)] |overlay| overlay.shares_any(simd)))
    }

    /// How many set pixels the masks share.
    pub fn overlap_area(&self, other: &Self, offset: [i32; 2]) -> u64 {
        let mut area = 0;
        dispatch!(_simd => self.any_overlay(other, offset, #[inline(always)] |overlay| {
            area += overlay.shared().map(|word| u64::from(word.count_ones())).sum::<u64>();
            false
        }));
        area
    }

    /// The first set pixel that the masks share, in reading order and in our pixels.
    pub fn first_overlap(&self, other: &Self, offset: [i32; 2]) -> Option<[u32; 2]> {
        let mut first = None::<[u32; 2]>;
        dispatch!(simd => self.any_overlay(other, offset, #[inline(always)] |overlay| {
            let [left, top] = overlay.corner;
            if overlay.shares_any(simd)
                && let Some((word, y)) = overlay.shared().zip(top..).find(|&(word, _)| word != 0)
                && let x = left + word.trailing_zeros()
                && first.is_none_or(|[first_x, first_y]| (y, x) < (first_y, first_x))
            {
                first = Some([x, y]);
            }
            false
        }));
        first
    }

    /// Offers `found` each two strips that lie over each other, until it returns true.
    #[inline(always)]
    fn any_overlay(&self, other: &Self, offset: [i32; 2], mut found: impl FnMut(Overlay) -> bool) -> bool {
        let [dx, dy] = offset.each(i64::from);
        let whole_strips = dx.div_euclid(STRIP.into());
        let shift = dx.rem_euclid(STRIP.into()) as u32;
        // Their strip starts in ours of the same number plus `whole_strips`, and unless it lines up it ends in the next.
        for (strips_on, shifts) in [(whole_strips, [shift, 0]), (whole_strips + 1, [0, STRIP - shift])] {
            let end = if shifts[1] == STRIP {
                0
            } else {
                (other.used_rows.len() as i64 + strips_on).min(self.used_rows.len() as i64)
            };
            for strip in strips_on.max(0)..end {
                let [ours, theirs] = [strip as u32, (strip - strips_on) as u32];
                let [our_rows, their_rows] = [&self.used_rows[ours as usize], &other.used_rows[theirs as usize]];
                let top = i64::from(our_rows.start).max(i64::from(their_rows.start) + dy);
                let bottom = i64::from(our_rows.end).min(i64::from(their_rows.end) + dy);
                if top < bottom
                    && found(Overlay {
                        ours: &self.strip(ours)[top as usize..bottom as usize],
                        theirs: &other.strip(theirs)[(top - dy) as usize..(bottom - dy) as usize],
                        shifts,
                        corner: [ours * STRIP, top as u32],
                    })
                {
                    return true;
                }
            }
        }
        false
    }
}
