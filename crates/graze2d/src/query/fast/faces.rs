//! The faces of a small convex polygon, a block of four or eight at a time.

use super::{FILTER_RANGE, ROUNDING};
use crate::exact::{Delta, delta};
use crate::math::{Baseline, Lanes, Quad, Vec2, Vec2x4, Vec2x8, Vectors};
use crate::shape::{BLOCK, MAX_SMALL_VERTICES, Packed, Rect};
use core::marker::PhantomData;
use fearless_simd::f32x8;
use fearless_simd::prelude::*;

/// Bounds the error of a point's height above a face, relative to their *span*: the longer side of a box around both. So
/// shapes far from the origin are filtered as well as those near it.
///
/// A height times the edge's length is the cross product of two differences. In roundings of the span times the edge's
/// rough length, each difference costs 1, the products 1 and their difference 1. Dividing by the length makes that 4√2,
/// and adds 4 roundings of a height of up to √2. That is under 12.
pub const HEIGHT_ERROR: f32 = 16.0 * ROUNDING;

#[inline]
pub fn span(a: Rect, b: Rect) -> f32 {
    let both = a.union(&b);
    (both.max() - both.min()).magnitude()
}

/// Covers products that underflow. It is far above the subnormal numbers, which are slow.
const UNDERFLOW: f32 = 1.0 / (1u128 << 100) as f32;

/// A polygon as the filters read it. Spare lanes hold the first vertex, and an edge of no length.
pub trait Blocks<S: Simd, L: Lanes<S>>: Copy {
    fn len(self) -> usize;

    fn block_count(self) -> usize;

    /// With the spare lanes, so that there are at least four.
    fn padded_vertices(&self) -> &[Vec2];

    fn vertices(self, block: usize) -> Vectors<S, L>;

    /// Lane `i` holds the face from the block's vertex `i` to the next.
    #[inline(always)]
    fn faces(self, block: usize) -> Faces<S, L> {
        let starts = self.vertices(block);
        let after_last = self.padded_vertices()[if block + 1 < self.block_count() { (block + 1) * L::LEN } else { 0 }];
        Faces { starts, edges: starts.shifted_in(after_last) - starts }
    }

    /// The face that starts at a vertex.
    #[inline(always)]
    fn edge(self, face: usize) -> Delta {
        let vertices = self.padded_vertices();
        delta(vertices[face], vertices[if face + 1 < self.len() { face + 1 } else { 0 }])
    }

    /// A bit for each vertex.
    #[inline(always)]
    fn used_lanes(self) -> u64 {
        (1 << self.len()) - 1
    }
}

/// At most four vertices. They fit the SIMD that every CPU has, which spares the dispatch.
#[derive(Clone, Copy)]
pub struct FourLanes<'a> {
    vertices: &'a [Vec2; 4],
    len: usize,
}

impl<'a> FourLanes<'a> {
    #[inline(always)]
    pub fn of(polygon: Packed<'a>) -> Option<Self> {
        let vertices = polygon.blocks().first()?.first_chunk()?;
        (polygon.len() <= 4).then_some(Self { vertices, len: polygon.len() })
    }
}

impl Blocks<Baseline, Quad> for FourLanes<'_> {
    #[inline(always)]
    fn len(self) -> usize {
        self.len
    }

    #[inline(always)]
    fn block_count(self) -> usize {
        1
    }

    #[inline(always)]
    fn padded_vertices(&self) -> &[Vec2] {
        self.vertices
    }

    #[inline(always)]
    fn vertices(self, _: usize) -> Vec2x4 {
        Vec2x4::new(*self.vertices)
    }
}

/// Any number of vertices, eight to a block.
#[derive(Clone, Copy)]
pub struct EightLanes<'a, S> {
    pub simd: S,
    pub blocks: &'a [[Vec2; BLOCK]],
    pub len: usize,
}

impl<S: Simd> Blocks<S, f32x8<S>> for EightLanes<'_, S> {
    #[inline(always)]
    fn len(self) -> usize {
        self.len
    }

    #[inline(always)]
    fn block_count(self) -> usize {
        self.blocks.len()
    }

    #[inline(always)]
    fn padded_vertices(&self) -> &[Vec2] {
        self.blocks.as_flattened()
    }

    #[inline(always)]
    fn vertices(self, block: usize) -> Vec2x8<S> {
        Vec2x8::load(self.simd, &self.blocks[block])
    }
}

#[derive(Clone, Copy)]
pub struct Faces<S, L> {
    pub starts: Vectors<S, L>,
    pub edges: Vectors<S, L>,
}

impl<S: Simd, L: Lanes<S>> Faces<S, L> {
    /// How far the point is outside each face, times the length of the face.
    #[inline(always)]
    pub fn scaled_heights(self, point: Vec2) -> L {
        self.edges.cross(self.starts.relative_to(point))
    }

    /// The least of those heights among the vertices of a polygon.
    #[inline(always)]
    pub fn scaled_gaps(self, other: impl Blocks<S, L>) -> L {
        let (first, rest) = other.padded_vertices().as_chunks::<4>().0.split_at(1);
        let mut lowest = self.lowest(&first[0]);
        for four in rest.iter().take((other.len() - 1) / 4) {
            lowest = lowest.min(self.lowest(four));
        }
        lowest
    }

    #[inline(always)]
    fn lowest(self, &[a, b, c, d]: &[Vec2; 4]) -> L {
        let first = self.scaled_heights(a).min(self.scaled_heights(b));
        let second = self.scaled_heights(c).min(self.scaled_heights(d));
        first.min(second)
    }

    /// The error of scaled heights, given that of plain ones.
    #[inline(always)]
    pub fn scaled_errors(self, error: f32) -> L {
        self.edges.rough_length() * error + UNDERFLOW
    }

    /// Turns scaled heights into plain ones. A spare lane gets -∞, and a face too short to measure gets +∞.
    #[inline(always)]
    pub fn unscaled(self, scaled: L) -> L {
        let infinity = L::splat(scaled.token(), f32::INFINITY);
        let unmeasured = self.edges.rough_length().simd_eq(0.0).select(-infinity, infinity);
        let lengths = self.edges.length();
        lengths.simd_ge(1.0 / FILTER_RANGE).select(scaled / lengths, unmeasured)
    }
}

/// A number for each face or vertex of a polygon.
#[derive(Clone, Copy)]
pub struct PerLane<S, L> {
    blocks: [L; MAX_SMALL_VERTICES / BLOCK],
    len: usize,
    /// Of all blocks, lane by lane.
    pub maxima: L,
    simd: PhantomData<S>,
}

impl<S: Simd, L: Lanes<S>> PerLane<S, L> {
    /// `values` must be `inline(always)`.
    #[inline(always)]
    pub fn new(polygon: impl Blocks<S, L>, mut values: impl FnMut(usize) -> L) -> Self {
        let first = values(0);
        let mut all = Self { blocks: [first; _], len: polygon.block_count(), maxima: first, simd: PhantomData };
        for block in 1..all.len {
            all.blocks[block] = values(block);
            all.maxima = all.maxima.max(all.blocks[block]);
        }
        all
    }

    /// A bit for each number that is at least `least`.
    #[inline(always)]
    pub fn lanes_from(&self, least: f32) -> u64 {
        let mut bits = self.blocks[0].simd_ge(least).to_bitmask();
        for block in 1..self.len {
            bits |= self.blocks[block].simd_ge(least).to_bitmask() << (L::LEN * block);
        }
        bits
    }
}
