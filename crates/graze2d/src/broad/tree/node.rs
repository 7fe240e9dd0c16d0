//! The tree's nodes, and arithmetic on boxes.

use crate::broad::lanes::{Boxes8, Corners};
use crate::math::scalar::{greater, lesser};
use crate::shape::Rect;
use core::array::from_fn;
use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};

pub const WIDTH: usize = 8;

/// Set in the key of a child that is a leaf. The rest of a child's key is its number.
pub const LEAF: u32 = 1 << 31;

#[inline(always)]
pub fn number(key: u32) -> usize {
    (key & !LEAF) as usize
}

/// Meets nothing, and changes no union.
pub const NOWHERE: Corners = [f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY];

/// What one lane of a node holds: an item in a leaf, and otherwise a child.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub bounds: Corners,
    pub key: u32,
    /// A search finds only what is on one of the layers that it asks for.
    pub layers: u32,
}

impl Entry {
    pub(super) const VACANT: Self = Self { bounds: NOWHERE, key: 0, layers: 0 };

    #[inline(always)]
    pub fn rect(&self) -> Rect {
        Rect::from_lanes(self.bounds)
    }
}

/// Eight entries in three cache lines. The vacant ones come last.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Node {
    /// Min x, min y, max x, max y.
    pub rows: [[f32; WIDTH]; 4],
    pub keys: [u32; WIDTH],
    pub layers: [u32; WIDTH],
}

impl Node {
    pub const EMPTY: Self = Self {
        rows: [[NOWHERE[0]; WIDTH], [NOWHERE[1]; WIDTH], [NOWHERE[2]; WIDTH], [NOWHERE[3]; WIDTH]],
        keys: [0; WIDTH],
        layers: [0; WIDTH],
    };

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Entry {
        let (lane, [min_x, min_y, max_x, max_y]) = (lane % WIDTH, &self.rows);
        let bounds = [min_x[lane], min_y[lane], max_x[lane], max_y[lane]];
        Entry { bounds, key: self.keys[lane], layers: self.layers[lane] }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, entry: Entry) {
        self.set_bounds(lane, entry.bounds);
        (self.keys[lane], self.layers[lane]) = (entry.key, entry.layers);
    }

    #[inline(always)]
    pub fn set_bounds(&mut self, lane: usize, bounds: Corners) {
        for (row, value) in self.rows.iter_mut().zip(bounds) {
            row[lane] = value;
        }
    }

    #[inline]
    pub fn all_bounds(&self) -> Corners {
        let [min_x, min_y, max_x, max_y] = self.rows;
        [fold(min_x, lesser), fold(min_y, lesser), fold(max_x, greater), fold(max_y, greater)]
    }

    #[inline]
    pub fn all_layers(&self) -> u32 {
        fold(self.layers, |a, b| a | b)
    }

    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, row: usize) -> f32x8<S> {
        f32x8::load_array_ref(simd, &self.rows[row % 4])
    }

    /// The lanes that are on none of `layers`, the vacant ones among them.
    #[inline(always)]
    pub fn off_layers<S: Simd>(&self, simd: S, layers: u32) -> mask32x8<S> {
        (u32x8::load_array_ref(simd, &self.layers) & layers).simd_eq(0)
    }

    /// The lanes that are on one of `layers` and share a point with `region`.
    #[inline(always)]
    pub fn meeting<S: Simd>(&self, simd: S, region: Corners, layers: u32) -> mask32x8<S> {
        let [min_x, min_y, max_x, max_y] = [self.row(simd, 0), self.row(simd, 1), self.row(simd, 2), self.row(simd, 3)];
        Boxes8 { min_x, min_y, max_x, max_y }.intersects(region) & !self.off_layers(simd, layers)
    }
}

/// What changes to the tree need to know of a node.
#[derive(Clone, Copy)]
pub struct Link {
    /// For a leaf, a copy of the bounds that its parent holds.
    pub bounds: Corners,
    /// The length by which a leaf measures its widening.
    pub step: f32,
    pub parent: Slot,
    pub count: u8,
    /// Zero for a leaf.
    pub height: u8,
}

/// A lane of a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot(pub u32);

impl Slot {
    pub const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(node: usize, lane: usize) -> Self {
        Self((node * WIDTH + lane) as u32)
    }

    #[inline(always)]
    pub fn node(self) -> usize {
        self.0 as usize / WIDTH
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        self.0 as usize % WIDTH
    }
}

/// Combines eight values pairwise, in an order that compiles to vector instructions.
#[inline(always)]
pub fn fold<T: Copy>(values: [T; WIDTH], combine: impl Fn(T, T) -> T) -> T {
    let half: [T; 4] = from_fn(|lane| combine(values[lane], values[lane + 4]));
    combine(combine(half[0], half[2]), combine(half[1], half[3]))
}

#[inline(always)]
pub fn union(a: Corners, b: Corners) -> Corners {
    [lesser(a[0], b[0]), lesser(a[1], b[1]), greater(a[2], b[2]), greater(a[3], b[3])]
}

#[inline(always)]
pub fn contains(outer: Corners, inner: Corners) -> bool {
    (outer[0] <= inner[0]) & (outer[1] <= inner[1]) & (inner[2] <= outer[2]) & (inner[3] <= outer[3])
}

#[inline(always)]
pub fn center(bounds: &Corners, axis: usize) -> f32 {
    0.5 * bounds[axis] + 0.5 * bounds[axis + 2]
}

/// Width plus height, in a type where it cannot overflow.
#[inline(always)]
pub fn girth(bounds: Corners) -> f64 {
    (bounds[2] as f64 - bounds[0] as f64) + (bounds[3] as f64 - bounds[1] as f64)
}
