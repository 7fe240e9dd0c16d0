//! The faces of a small convex polygon, eight at a time.

use super::{FILTER_RANGE, ROUNDING};
use crate::exact::{Delta, delta};
use crate::math::{Vec2, Vec2x8};
use crate::shape::{BLOCK, MOST_SMALL_VERTICES, Packed, Rect};
use fearless_simd::f32x8;
use fearless_simd::prelude::*;

/// Bounds the error of a point's height above a face, relative to their *span*: the longer side of a box around both. So
/// shapes far from the origin are filtered as well as those near it.
///
/// A height times the edge's length is the cross product of two differences. In roundings of the span times the edge's
/// rough length, each difference costs 1, the products 1 and their difference 1. Dividing by the length makes that 4√2,
/// and adds 4 roundings of a height of up to √2. That is under 12.
pub const HEIGHT_ERROR: f32 = 16.0 * ROUNDING;

#[inline(always)]
pub fn span(a: Rect, b: Rect) -> f32 {
    let both = a.union(&b);
    (both.max() - both.min()).magnitude()
}

/// Covers products that underflow. It is far above the subnormal numbers, which are slow.
const UNDERFLOW: f32 = 1.0 / (1u128 << 100) as f32;

/// Lane `i` of block `k` holds the face from vertex `8 k + i` to the next. Spare lanes hold the first vertex, and an
/// edge of no length.
#[derive(Clone, Copy)]
pub struct Faces<S: Simd> {
    pub starts: Vec2x8<S>,
    pub edges: Vec2x8<S>,
}

impl<S: Simd> Faces<S> {
    #[inline(always)]
    pub fn of(simd: S, polygon: Packed, block: usize) -> Self {
        let blocks = polygon.blocks();
        let starts = Vec2x8::load(simd, &blocks[block]);
        let after_last = blocks[if block + 1 < blocks.len() { block + 1 } else { 0 }][0];
        Self { starts, edges: starts.shifted_in(after_last) - starts }
    }

    /// How far the point is outside each face, times the length of the face.
    #[inline(always)]
    pub fn scaled_heights(self, point: Vec2) -> f32x8<S> {
        self.edges.cross(self.starts.relative_to(point))
    }

    /// The least of those heights among the vertices of a polygon.
    #[inline(always)]
    pub fn scaled_gaps(self, other: Packed) -> f32x8<S> {
        let (first, rest) = other.blocks().as_flattened().as_chunks::<4>().0.split_at(1);
        let mut lowest = self.lowest(&first[0]);
        for four in &rest[..(other.len() - 1) / 4] {
            lowest = lowest.min(self.lowest(four));
        }
        lowest
    }

    #[inline(always)]
    fn lowest(self, &[a, b, c, d]: &[Vec2; 4]) -> f32x8<S> {
        let first = self.scaled_heights(a).min(self.scaled_heights(b));
        let second = self.scaled_heights(c).min(self.scaled_heights(d));
        first.min(second)
    }

    /// The error of scaled heights, given that of plain ones.
    #[inline(always)]
    pub fn scaled_errors(self, error: f32) -> f32x8<S> {
        self.edges.rough_length() * error + UNDERFLOW
    }

    /// Turns scaled heights into plain ones. A spare lane gets -∞, and a face too short to measure gets +∞.
    #[inline(always)]
    pub fn unscaled(self, simd: S, scaled: f32x8<S>) -> f32x8<S> {
        let infinity = f32x8::splat(simd, f32::INFINITY);
        let unmeasured = self.edges.rough_length().simd_eq(0.0).select(-infinity, infinity);
        let lengths = self.edges.length();
        lengths.simd_ge(1.0 / FILTER_RANGE).select(scaled / lengths, unmeasured)
    }
}

/// The face that starts at a vertex.
#[inline(always)]
pub fn edge(polygon: Packed, face: usize) -> Delta {
    let vertices = polygon.vertices();
    delta(vertices[face], vertices[if face + 1 < vertices.len() { face + 1 } else { 0 }])
}

/// A bit for each vertex.
#[inline(always)]
pub fn used_lanes(polygon: Packed) -> u64 {
    (1 << polygon.len()) - 1
}

/// A number for each face or vertex of a polygon.
#[derive(Clone, Copy)]
pub struct PerLane<S: Simd> {
    blocks: [f32x8<S>; MOST_SMALL_VERTICES / BLOCK],
    len: usize,
    /// Of all blocks, lane by lane.
    pub maxima: f32x8<S>,
}

impl<S: Simd> PerLane<S> {
    /// `values` must be `inline(always)`.
    #[inline(always)]
    pub fn new(polygon: Packed, mut values: impl FnMut(usize) -> f32x8<S>) -> Self {
        let first = values(0);
        let mut all = Self { blocks: [first; _], len: polygon.blocks().len(), maxima: first };
        for block in 1..all.len {
            all.blocks[block] = values(block);
            all.maxima = all.maxima.max(all.blocks[block]);
        }
        all
    }

    /// A bit for each number that is at least `floor`.
    #[inline(always)]
    pub fn lanes_from(&self, floor: f32) -> u64 {
        let mut bits = self.blocks[0].simd_ge(floor).to_bitmask();
        for block in 1..self.len {
            bits |= self.blocks[block].simd_ge(floor).to_bitmask() << (BLOCK * block);
        }
        bits
    }
}
