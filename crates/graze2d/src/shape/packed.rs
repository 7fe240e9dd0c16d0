//! All of a polygon in one flat list of vectors, so that making one takes a single allocation, or none.
//!
//! ```text
//! | min | max | clearance, magnitude | vertices … | copies of the first | boxes of the edge tree … | normals … |
//!  \------------ header -----------/  \-- whole blocks of eight ------/
//! ```

use super::edge_tree::{self, EdgeTree};
use super::link::Link;
use super::{Rect, Ring};
use crate::math::Vec2;
use alloc::sync::Arc;

/// The length of the header.
pub const HEADER: usize = 3;

/// Vertices are read this many at a time, one to a SIMD lane.
pub const BLOCK: usize = 8;

/// A convex polygon with up to this many vertices is placed on the stack, and tested by separating axes. Beyond that,
/// the general algorithm is as fast, as its time is linear.
pub const MAX_SMALL_VERTICES: usize = 32;

/// A borrowed polygon.
#[derive(Clone, Copy, Debug)]
pub struct Packed<'a> {
    header: &'a [Vec2; HEADER],
    blocks: &'a [[Vec2; BLOCK]],
    /// The boxes of the edge tree, if it has them, and then perhaps its [`normals`](super::normals).
    rest: &'a [Vec2],
    len: usize,
    pub convex: bool,
}

impl<'a> Packed<'a> {
    /// Divides the list of a polygon with `len` vertices.
    pub(super) fn new(data: &'a [Vec2], len: usize, convex: bool) -> Self {
        let (front, rest) = data.split_at(tree_start(len));
        let (header, vertices) = front.split_at(HEADER);
        Self { header: &header.as_chunks().0[0], blocks: vertices.as_chunks().0, rest, len, convex }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.len
    }

    #[inline]
    pub fn bounds(self) -> Rect {
        Rect::ordered(self.header[0], self.header[1])
    }

    /// See [`clearance`](super::clearance).
    #[inline]
    pub fn clearance(self) -> f32 {
        self.header[2].x
    }

    /// The largest coordinate, ignoring signs.
    #[inline]
    pub fn magnitude(self) -> f32 {
        self.header[2].y
    }

    #[inline]
    pub fn vertices(self) -> &'a [Vec2] {
        &self.blocks.as_flattened()[..self.len]
    }

    /// The vertices, with the last block filled up by copies of the first vertex.
    #[inline]
    pub fn blocks(self) -> &'a [[Vec2; BLOCK]] {
        self.blocks
    }

    pub fn ring(self) -> Ring<'a> {
        let tree = EdgeTree::new(self.rest.get(..edge_tree::stored_len(self.len)).unwrap_or_default());
        Ring { stored: self.vertices(), links: &[], stored_bounds: self.bounds(), tree, placement: None }
    }
}

/// Where the blocks of so many vertices end.
#[inline]
pub fn tree_start(len: usize) -> usize {
    HEADER + len.next_multiple_of(BLOCK)
}

#[inline]
pub fn header(bounds: Rect, clearance: f32) -> [Vec2; HEADER] {
    [bounds.min(), bounds.max(), Vec2::new(clearance, bounds.magnitude())]
}

/// Lays out valid rings, with `spare` vectors after them. The links are not stored, but shape the edge tree.
pub fn pack(vertices: &[Vec2], links: &[Link], clearance: f32, spare: usize) -> Arc<[Vec2]> {
    let len = vertices.len();
    let mut shared: Arc<[Vec2]> =
        core::iter::repeat_n(vertices[0], tree_start(len) + edge_tree::stored_len(len) + spare).collect();
    let data = Arc::make_mut(&mut shared);
    let bounds = edge_tree::build(vertices, links, &mut data[tree_start(len)..][..edge_tree::stored_len(len)]);
    data[..HEADER].copy_from_slice(&header(bounds, clearance));
    data[HEADER..][..len].copy_from_slice(vertices);
    shared
}
