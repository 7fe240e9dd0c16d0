//! Placing a *sturdy* polygon: one whose [`clearance`](super::clearance) is so large that rounding cannot dent or cross it.
//! Its vertices are only turned and moved, in SIMD, and the result needs no validation.

use super::Rect;
use super::packed::{self, BLOCK, HEADER, Packed};
use crate::math::scalar::lesser;
use crate::math::simd::dispatch;
use crate::math::{Pose, Quad, Vec2, box_of_two, duo, interleaved};
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x16, f64x8};

/// How much of its clearance a polygon may lose, as a share of its largest placed coordinate.
///
/// Rounding a coordinate twice moves a vertex by up to √2 ulps, so a gap between two parts of the polygon shrinks by less
/// than 3 ulps. The fourth covers the rounding in the two functions below.
const EROSION: f32 = 4.0 * f32::EPSILON;

/// At positions with coordinates below this, a polygon keeps some clearance however it is turned. Further out it is
/// *fragile*: rounding may dent or cross it, so it is validated wherever it is placed.
#[inline]
pub fn sturdy_reach(polygon: Packed) -> f32 {
    // A rotation is not quite of unit length, and ulps stop shrinking at the subnormal numbers.
    let clearance = polygon.clearance() * (1.0 - 8.0 * f32::EPSILON) - f32::MIN_POSITIVE;
    lesser(clearance / EROSION, f32::MAX / 2.0) - 1.5 * polygon.magnitude()
}

/// The clearance that is sure to be left once a polygon is turned, and moved by up to `reach` on each axis.
#[inline]
pub(super) fn spare_clearance(polygon: Packed, reach: f32) -> f32 {
    (sturdy_reach(polygon) - reach) * EROSION
}

/// The header and the block of a rect that is not fragile, placed. Its corners share the products of `Pose::apply`.
#[inline]
pub(super) fn placed_rect(rect: &Rect, pose: Pose, clearance: f32) -> [Vec2; HEADER + BLOCK] {
    let x_axis = duo(Vec2::new(pose.rotation().cos(), pose.rotation().sin()));
    let y_axis = duo(Vec2::new(-pose.rotation().sin(), pose.rotation().cos()));
    let [left, right] = [x_axis * f64::from(rect.min().x), x_axis * f64::from(rect.max().x)];
    let [low, high] = [y_axis * f64::from(rect.min().y), y_axis * f64::from(rect.max().y)];
    let position = duo(pose.position());
    let first: Quad = (left + low + position).narrow(right + low + position) + 0.0;
    let last: Quad = (right + high + position).narrow(left + high + position) + 0.0;

    let bounds = Rect::from_lanes(box_of_two(first.min(last), first.max(last)).to_array());
    let [min, max, sizes] = packed::header(bounds, clearance);
    let [a, b] = [Vec2::new(first[0], first[1]), Vec2::new(first[2], first[3])];
    let [c, d] = [Vec2::new(last[0], last[1]), Vec2::new(last[2], last[3])];
    [min, max, sizes, a, b, c, d, a, a, a, a]
}

/// Writes the header and the blocks of a polygon that is not fragile, placed.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn place_blocks<const LEN: usize>(local: Packed, pose: Pose, clearance: f32, data: &mut [Vec2; LEN]) {
    let blocks = local.blocks();
    dispatch!(simd => {
        let (header, vertices) = data.split_at_mut(HEADER);
        let mut low = f32x16::splat(simd, f32::MAX);
        let mut high = f32x16::splat(simd, f32::MIN);
        for (block, placed) in blocks.iter().zip(vertices.as_chunks_mut::<BLOCK>().0) {
            let lanes = place_block(simd, block, pose);
            *placed = core::array::from_fn(|vertex| Vec2::new(lanes[2 * vertex], lanes[2 * vertex + 1]));
            low = low.min(lanes);
            high = high.max(lanes);
        }
        let bounds = Rect::from_lanes(corner_lanes(low, high).to_array());
        header.copy_from_slice(&packed::header(bounds, clearance));
    });
}

/// `Pose::apply` for eight vertices, whose x and y take turns in the lanes. Nothing may overflow.
#[inline(always)]
fn place_block<S: Simd>(simd: S, block: &[Vec2; BLOCK], pose: Pose) -> f32x16<S> {
    let straight = interleaved(simd, block);
    let swapped = f32x16::from_fn(simd, |lane| straight[lane ^ 1]);
    let (cos, sin) = (f64::from(pose.rotation().cos()), f64::from(pose.rotation().sin()));
    let sines = f64x8::from_fn(simd, |lane| [-sin, sin][lane % 2]);
    let position = f64x8::from_fn(simd, |lane| pose.position().to_array()[lane % 2].into());
    let (straight, swapped) = (straight.widen(), swapped.widen());
    let first = straight.0 * cos + swapped.0 * sines + position;
    let second = straight.1 * cos + swapped.1 * sines + position;
    first.narrow(second) + 0.0
}

/// The least x and y of eight vertices, and the greatest of eight others.
#[inline(always)]
fn corner_lanes<S: Simd>(low: f32x16<S>, high: f32x16<S>) -> f32x4<S> {
    let (first, second) = low.split();
    let (first, second) = first.min(second).split();
    let lows = first.min(second);
    let (first, second) = high.split();
    let (first, second) = first.max(second).split();
    let highs = first.max(second);
    box_of_two(lows, highs)
}
