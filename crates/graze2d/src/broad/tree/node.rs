//! The tree's nodes, laid out for SIMD.

use crate::broad::lanes::{Corners, prefetch};
use crate::math::scalar::greater;
use crate::math::{Few, Quad, quad, quad_bits, reduce_box};
use crate::shape::Rect;
use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};

pub const WIDTH: usize = 16;

/// Meets nothing, and changes no union.
const NOWHERE: Corners = [f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY];

/// What one lane of a node holds: an item in a leaf, and otherwise a child, whose key is its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub bounds: Corners,
    pub key: u32,
    /// A search finds only what is on one of the layers that it asks for. Only a vacant lane is on none.
    pub layers: u32,
}

impl Entry {
    pub const VACANT: Self = Self { bounds: NOWHERE, key: 0, layers: 0 };

    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::from_lanes(self.bounds)
    }

    /// This entry, grown to hold another.
    #[inline]
    pub(super) fn covering(self, other: Self) -> Self {
        Self { bounds: *self.rect().union(&other.rect()).lanes(), key: self.key, layers: self.layers | other.layers }
    }

    #[inline]
    pub(super) fn covers(self, other: Self) -> bool {
        self.rect().holds(&other.rect()) & (other.layers & !self.layers == 0)
    }
}

/// Sixteen entries. Each row is one cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Node {
    /// Min x, min y, max x, max y.
    pub rows: [[f32; WIDTH]; 4],
    pub keys: [u32; WIDTH],
    pub layers: [u32; WIDTH],
}

impl Default for Node {
    fn default() -> Self {
        Self { rows: NOWHERE.each(|side| [side; WIDTH]), keys: [0; WIDTH], layers: [0; WIDTH] }
    }
}

impl Node {
    #[inline]
    pub fn get(&self, lane: usize) -> Entry {
        Entry { bounds: self.bounds(lane), key: self.keys[lane % WIDTH], layers: self.layers[lane % WIDTH] }
    }

    #[inline]
    pub fn bounds(&self, lane: usize) -> Corners {
        let lane = lane % WIDTH;
        let [min_x, min_y, max_x, max_y] = &self.rows;
        [min_x[lane], min_y[lane], max_x[lane], max_y[lane]]
    }

    pub fn set(&mut self, lane: usize, entry: Entry) {
        for (row, side) in self.rows.iter_mut().zip(entry.bounds) {
            row[lane % WIDTH] = side;
        }
        self.keys[lane % WIDTH] = entry.key;
        self.layers[lane % WIDTH] = entry.layers;
    }

    /// A bit for each lane in use.
    pub fn used(&self) -> u16 {
        let mut vacant = 0;
        for (part, &layers) in self.layers.as_chunks().0.iter().enumerate() {
            vacant |= quad_bits(layers).simd_eq(0).to_bitmask() << (4 * part);
        }
        !vacant as u16
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.used().count_ones() as usize
    }

    /// The entries in use, in the order of their lanes.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..WIDTH).map(|lane| self.get(lane)).filter(|entry| entry.layers != 0)
    }

    /// The entry that a parent holds for this node.
    #[inline]
    pub fn summary(&self, number: u32) -> Entry {
        let lows = [least(self.quads(0)), least(self.quads(1))];
        let highs = [greatest(self.quads(2)), greatest(self.quads(3))];
        let bounds = reduce_box(lows, highs).to_array();
        Entry { bounds, key: number, layers: self.layers.iter().fold(0, |all, layers| all | layers) }
    }

    /// How far the entries' centres are spread, on the axis where that is furthest.
    pub fn spread(&self) -> f32 {
        let mut lows = [quad([f32::INFINITY; 4]); 2];
        let mut highs = [quad([f32::NEG_INFINITY; 4]); 2];
        for axis in 0..2 {
            for (low, high) in self.quads(axis).into_iter().zip(self.quads(axis + 2)) {
                // A vacant lane's centre is NaN, and fails both comparisons.
                let centers = low * 0.5 + high * 0.5;
                lows[axis] = centers.simd_lt(lows[axis]).select(centers, lows[axis]);
                highs[axis] = centers.simd_gt(highs[axis]).select(centers, highs[axis]);
            }
        }
        let [left, low, right, high] = reduce_box(lows, highs).to_array();
        greater(right - left, high - low)
    }

    #[inline]
    fn quads(&self, row: usize) -> [Quad; 4] {
        let parts = self.rows[row].as_chunks().0;
        [quad(parts[0]), quad(parts[1]), quad(parts[2]), quad(parts[3])]
    }

    /// Asks for the boxes and the keys to be cached.
    #[inline]
    pub fn prefetch(&self) {
        self.rows.iter().for_each(|row| prefetch(row));
        prefetch(&self.keys);
    }

    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, row: usize) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.rows[row % 4])
    }

    /// The lanes that are vacant, or on none of `layers`. Given `None`, it spares reading the layers' cache line.
    #[inline(always)]
    pub fn off_layers<S: Simd>(&self, simd: S, layers: Option<u32>) -> mask32x16<S> {
        match layers {
            Some(layers) => (u32x16::load_array_ref(simd, &self.layers) & layers).simd_eq(0),
            None => self.row(simd, 0).simd_eq(NOWHERE[0]),
        }
    }

    /// The lanes that are on one of `layers` and share a point with `region`.
    #[inline(always)]
    pub fn meeting<S: Simd>(&self, simd: S, region: Corners, layers: Option<u32>) -> mask32x16<S> {
        let across = self.row(simd, 0).simd_le(region[2]) & self.row(simd, 2).simd_ge(region[0]);
        let along = self.row(simd, 1).simd_le(region[3]) & self.row(simd, 3).simd_ge(region[1]);
        if layers.is_some() { across & along & !self.off_layers(simd, layers) } else { across & along }
    }
}

#[inline]
fn least([a, b, c, d]: [Quad; 4]) -> Quad {
    a.min(b).min(c.min(d))
}

#[inline]
fn greatest([a, b, c, d]: [Quad; 4]) -> Quad {
    a.max(b).max(c.max(d))
}

/// A node whose entries are children. They fill its first lanes, in Z-order.
#[derive(Clone, Copy)]
pub struct Branch {
    pub node: Node,
    /// Where each child's range begins. The first child also takes all that lies before its own.
    pub starts: [u64; WIDTH],
}

impl Branch {
    /// The start of a vacant lane, which no place reaches.
    pub const NEVER: u64 = u64::MAX;

    /// The lane of the child whose range holds this place.
    pub fn lane_for(&self, place: u64) -> usize {
        let passed = |lane: usize| usize::from(self.starts[lane % WIDTH] <= place);
        let first = 4 * (passed(4) + passed(8) + passed(12));
        first + passed(first + 1) + passed(first + 2) + passed(first + 3)
    }
}

impl Default for Branch {
    fn default() -> Self {
        Self { node: Node::default(), starts: [Self::NEVER; WIDTH] }
    }
}

/// A lane of a node. There are no more nodes than items, so it fits 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slot(u32);

impl Slot {
    #[inline]
    pub fn new(node: u32, lane: usize) -> Self {
        Self(node * WIDTH as u32 + lane as u32)
    }

    #[inline]
    pub fn node(self) -> u32 {
        self.0 / WIDTH as u32
    }

    #[inline]
    pub fn lane(self) -> usize {
        self.0 as usize % WIDTH
    }
}
