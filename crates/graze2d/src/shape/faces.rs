//! The faces of a small convex polygon, laid out for SIMD.

use super::Rect;
use crate::exact::{Delta, delta};
use crate::math::scalar::greater;
use crate::math::{Quad, Vec2, Vec2x4, quad};
use fearless_simd::prelude::*;

/// Filters in f32 take numbers up to this size, and lengths down to its reciprocal. Their products then stay far
/// inside f32's range of 2⁻¹²⁶ to 2¹²⁸.
pub const FILTER_RANGE: f32 = (1u64 << 40) as f32;

/// Vertex `i` and the face that starts there are in lane `i % 4` of block `i / 4`. Spare lanes repeat the first.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Faces {
    /// A bit for each lane in use.
    used: u8,
    magnitude: f32,
    blocks: [Block; 2],
}

/// The size of a cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
struct Block {
    x: [f32; 4],
    y: [f32; 4],
    normal_x: [f32; 4],
    normal_y: [f32; 4],
}

impl Block {
    #[inline(always)]
    fn new(vertices: Vec2x4, normals: Vec2x4) -> Self {
        Self { x: *vertices.x, y: *vertices.y, normal_x: *normals.x, normal_y: *normals.y }
    }

    /// Also gives a bit for each edge that is long enough to have a normal. The others take the normal in the first lane
    /// of the `first` block, or of this one.
    #[inline(always)]
    fn with_normals(starts: Vec2x4, ends: Vec2x4, first: Option<&Self>) -> (Self, u64) {
        let (edges, lengths) = (ends - starts, (ends - starts).length());
        let own = Self::new(starts, Vec2x4 { x: edges.y / lengths, y: -edges.x / lengths });
        let (spare, is_long) = (first.unwrap_or(&own).repeating_first(), lengths.simd_ge(1.0 / FILTER_RANGE));
        let x = is_long.select(quad(own.normal_x), quad(spare.normal_x));
        let y = is_long.select(quad(own.normal_y), quad(spare.normal_y));
        (Self::new(starts, Vec2x4 { x, y }), is_long.to_bitmask())
    }

    #[inline(always)]
    fn repeating_first(&self) -> Self {
        let Self { x, y, normal_x, normal_y } = self;
        Self { x: [x[0]; 4], y: [y[0]; 4], normal_x: [normal_x[0]; 4], normal_y: [normal_y[0]; 4] }
    }
}

impl Faces {
    pub const MOST: usize = 8;

    /// For a ring with these bounds. It [is empty](Self::is_empty) if the ring has too many vertices,
    /// or is out of range.
    #[inline]
    pub fn of_ring(ring: &[Vec2], bounds: &Rect) -> Self {
        let magnitude = magnitude(bounds);
        if !(3..=Self::MOST).contains(&ring.len()) || magnitude > FILTER_RANGE {
            return Self::default();
        }
        let (used, or_first) =
            (u8::MAX >> (Self::MOST - ring.len()), |index: usize| *ring.get(index).unwrap_or(&ring[0]));
        let lanes =
            |first| Vec2x4::new([or_first(first), or_first(first + 1), or_first(first + 2), or_first(first + 3)]);
        let (low, high) = (lanes(0), lanes(4));
        let (first, long_enough) = Block::with_normals(low, low.shifted_in(high), None);
        let (second, also_long_enough) = if ring.len() > 4 {
            Block::with_normals(high, high.shifted_in(low), Some(&first))
        } else {
            (first.repeating_first(), 0)
        };
        let (in_range, blocks) = (long_enough | also_long_enough << 4 == used.into(), [first, second]);
        Self { used: if in_range { used } else { 0 }, magnitude, blocks }
    }

    /// It [is empty](Self::is_empty) if the rect is flat, or out of range.
    #[inline(always)]
    pub fn of_rect(rect: &Rect) -> Self {
        let (normals, magnitude) =
            (Vec2x4 { x: quad([0.0, 1.0, 0.0, -1.0]), y: quad([-1.0, 0.0, 1.0, 0.0]) }, magnitude(rect));
        let first = Block::new(Vec2x4::new(rect.corners()), normals);
        let used = if rect.has_area() && magnitude <= FILTER_RANGE { 0b1111 } else { 0 };
        Self { used, magnitude, blocks: [first, first.repeating_first()] }
    }

    /// True only if the ring is strictly convex, with its inside on the left.
    #[inline]
    pub fn is_surely_convex(&self) -> bool {
        /// Two normals' 5 roundings each, and 2 for their cross product, in units of 2⁻²⁴, with room to spare.
        const LEAST_SINE: f32 = 16.0 * f32::EPSILON;
        let (mut left_turns, mut laps) = (0, 0);
        for block in 0..2 {
            let normals = self.normals(block);
            let next = normals.shifted_in(self.normals(1 - block));
            left_turns |= normals.cross(next).simd_gt(LEAST_SINE).to_bitmask() << (4 * block);
            laps |= (normals.y.simd_lt(0.0) & next.y.simd_ge(0.0)).to_bitmask() << (4 * block);
        }
        // Left turns alone allow a star, whose normals go round more than once.
        !self.is_empty() & (left_turns == self.used()) & laps.is_power_of_two()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// A bit for each vertex.
    #[inline(always)]
    pub fn used(&self) -> u64 {
        self.used.into()
    }

    #[inline(always)]
    pub fn fits_one_block(&self) -> bool {
        self.used <= 0b1111
    }

    /// The largest coordinate.
    #[inline(always)]
    pub fn magnitude(&self) -> f32 {
        self.magnitude
    }

    /// Indices wrap round.
    #[inline(always)]
    pub fn vertex(&self, index: usize) -> Vec2 {
        let block = &self.blocks[index / 4 % 2];
        Vec2::new(block.x[index % 4], block.y[index % 4])
    }

    #[inline(always)]
    pub fn edge(&self, index: usize) -> Delta {
        delta(self.vertex(index), self.vertex(index + 1))
    }

    /// Outwards. Each coordinate is within 5 roundings: 1 for the edge, 3 for its length, and 1 to divide.
    #[inline(always)]
    pub fn normal(&self, index: usize) -> Vec2 {
        let block = &self.blocks[index / 4 % 2];
        Vec2::new(block.normal_x[index % 4], block.normal_y[index % 4])
    }

    #[inline(always)]
    pub fn vertices(&self, block: usize) -> Vec2x4 {
        Vec2x4 { x: quad(self.blocks[block].x), y: quad(self.blocks[block].y) }
    }

    /// From each vertex to the next. Spare lanes hold zero.
    #[inline(always)]
    pub fn edges(&self, block: usize) -> Vec2x4 {
        self.vertices(block).shifted_in(self.vertices(1 - block)) - self.vertices(block)
    }

    #[inline(always)]
    pub fn normals(&self, block: usize) -> Vec2x4 {
        Vec2x4 { x: quad(self.blocks[block].normal_x), y: quad(self.blocks[block].normal_y) }
    }

    /// How far each face lies along its normal.
    #[inline(always)]
    pub fn heights(&self, block: usize) -> Quad {
        self.normals(block).dot(self.vertices(block))
    }
}

#[inline(always)]
fn magnitude(bounds: &Rect) -> f32 {
    let [left, low, right, high] = *bounds.lanes();
    greater(greater(-left, -low), greater(right, high))
}
