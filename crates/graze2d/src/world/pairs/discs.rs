//! A disc around each body of a list, and the cells by which discs of similar size find each other.
//!
//! A *giant* is a body that is much larger than most of its list. Giants stay out of the cells. If they are few, each is
//! simply tested against every disc.

use super::extents::{Extents, SWEEP_PADDING};
use super::lists::{KeyPairs, are_all, eight_keys};
use crate::broad::lanes::{sample_position, scratch, set_bits};
use crate::broad::tree::index_of;
use crate::math::Few;
use crate::math::scalar::greater;
use crate::math::simd::dispatch;
use crate::query::RoundedBoxes;
use crate::shape::Rect;
use crate::world::storage::Footprint;
use crate::world::storage::key::DISC;
use alloc::vec::Vec;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8, u32x8};

/// A disc is grown by this share of its radius and coordinates. Placing a shape and finding the disc lose up to 3 ulps of
/// those, and comparing two discs or finding their cells 3 more.
const PADDING: f32 = 8.0 * f32::EPSILON;

/// The diagonal of a box is at most its longer side and this share of the shorter: just over √2 - 1.
const DIAGONAL_SHARE: f32 = 0.41422;

/// A disc is at least this large, so that the squares of radii do not underflow: 2⁻⁶⁰.
const MIN_RADIUS: f32 = 1.0 / (1u64 << 60) as f32;

/// A body is a giant from this radius on, or squares would overflow: 2⁶⁰.
const MAX_RADIUS: f32 = (1u64 << 60) as f32;

/// A giant has more than this many times the mean radius of the others.
const GIANT_RATIO: f32 = 2.5;

/// Setting giants aside lowers the mean radius, which may make more giants. That is repeated at most this many times.
const MAX_ROUNDS: usize = 4;

/// Testing this many giants against a disc costs as much as the pair finder would.
const MAX_GIANTS_A_DISC: usize = 64;

/// Eight discs.
#[derive(Clone, Copy)]
pub struct Eight<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub radius: f32x8<S>,
}

impl<S: Simd> Eight<S> {
    #[inline(always)]
    pub fn around(simd: S, extents: Extents, keys: &[u32; 8]) -> Self {
        let footprints = extents.moving.footprints(keys);
        let (mut x, mut y, mut radius);
        if are_all(simd, DISC, keys) {
            RoundedBoxes { low: [x, y], radius, .. } = Footprint::discs(simd, footprints);
        } else {
            let envelopes = Footprint::envelopes(simd, footprints);
            let width = (envelopes.high[0] - envelopes.low[0]) * 0.5;
            let height = (envelopes.high[1] - envelopes.low[1]) * 0.5;
            [x, y] = [envelopes.low[0] + width, envelopes.low[1] + height];
            radius = width.min(height) * DIAGONAL_SHARE + (width.max(height) + envelopes.radius);
        }
        if let Some([across, along]) = extents.motions(simd, keys) {
            let [width, height] = [across.abs() * 0.5, along.abs() * 0.5];
            [x, y] = [x - across * 0.5, y - along * 0.5];
            radius += width.min(height) * DIAGONAL_SHARE + width.max(height);
            radius += (x.abs() + y.abs() + radius) * (2.0 * SWEEP_PADDING);
        }
        Self { x, y, radius: radius + ((x.abs() + y.abs() + radius) * PADDING + MIN_RADIUS) }
    }

    /// The lanes that meet a disc.
    #[inline(always)]
    pub fn meeting(self, [x, y, radius]: [f32; 3]) -> mask32x8<S> {
        let [across, along, reach] = [self.x - x, self.y - y, self.radius + radius];
        (across * across + along * along).simd_le(reach * reach)
    }
}

/// The x, the y and the radius of each disc. The slices are longer than the list of discs, so eight can be read from any place.
#[derive(Clone, Copy)]
pub struct Columns<'a>([&'a [f32]; 3]);

impl Columns<'_> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.0[0].len()
    }

    /// The `len` discs from `start` on.
    #[inline(always)]
    pub fn part(self, start: usize, len: usize) -> Self {
        let [x, y, radius] = self.0;
        Self([&x[start..][..len], &y[start..][..len], &radius[start..][..len]])
    }

    #[inline(always)]
    pub fn get(self, place: usize) -> [f32; 3] {
        [self.0[0][place], self.0[1][place], self.0[2][place]]
    }

    #[inline(always)]
    pub fn eight<S: Simd>(self, simd: S, start: usize) -> Eight<S> {
        let [x, y, radius] = self.0;
        Eight {
            x: f32x8::from_slice(simd, &x[start..start + 8]),
            y: f32x8::from_slice(simd, &y[start..start + 8]),
            radius: f32x8::from_slice(simd, &radius[start..start + 8]),
        }
    }
}

#[derive(Default)]
pub struct Discs {
    pub columns: [Vec<f32>; 3],
    /// A larger radius is a giant's.
    pub limit: f32,
    /// The largest radius of a disc that is no giant.
    pub largest: f32,
    /// The places of the giants.
    pub giants: Vec<u32>,
}

impl Discs {
    #[inline(always)]
    pub fn columns(&self) -> Columns<'_> {
        // With one length, one check of bounds serves all three.
        let [x, y, radius] = &self.columns;
        Columns([x, &y[..x.len()], &radius[..x.len()]])
    }

    /// Finds the discs of a list that is not empty, and its giants.
    pub fn measure(&mut self, extents: Extents, keys: &[u32]) {
        self.fill(extents, keys);
        let radii = &mut self.columns[2][..keys.len().next_multiple_of(8)];
        radii[keys.len()..].fill(0.0);
        let radii = radii.as_chunks().0;
        self.limit = MAX_RADIUS;
        self.giants.clear();
        dispatch!(simd => {
            let mut sizes = Sizes::up_to(simd, radii, self.limit);
            for _ in 0..MAX_ROUNDS {
                let limit = GIANT_RATIO * sizes.sum / (keys.len() - sizes.giant_count).max(1) as f32;
                if sizes.largest <= limit {
                    break;
                }
                self.limit = limit;
                sizes = Sizes::up_to(simd, radii, limit);
            }
            self.largest = greater(sizes.largest, MIN_RADIUS);
            for (eight, first) in radii.iter().zip((0..).step_by(8)).take(if sizes.giant_count > 0 { usize::MAX } else { 0 }) {
                let lanes = f32x8::load_array_ref(simd, eight).simd_gt(self.limit).to_bitmask() as u8;
                if lanes != 0 {
                    self.giants.extend(set_bits(lanes)[..lanes.count_ones() as usize].iter().map(|lane| first + lane));
                }
            }
        });
    }

    /// Finds only the discs. For the same bodies in another order, the giants and the sizes stay.
    pub fn fill(&mut self, extents: Extents, keys: &[u32]) {
        let [xs, ys, radii] = self.columns.each_mut().each(|column| scratch(column, keys.len() + 16).as_chunks_mut().0);
        dispatch!(simd => for (((x, y), radius), start) in xs.iter_mut().zip(ys).zip(radii).zip((0..keys.len()).step_by(8)) {
            extents.moving.prefetch_ahead(keys, start);
            let discs = Eight::around(simd, extents, &eight_keys(keys, start).0);
            (*x, *y, *radius) = (discs.x.to_array(), discs.y.to_array(), discs.radius.to_array());
        });
    }

    /// Whether its giants are few enough to be tested against each of `others` discs, in a search of `all`.
    pub fn has_few_giants(&self, others: usize, all: usize) -> bool {
        self.giants.len().saturating_mul(others) <= MAX_GIANTS_A_DISC.saturating_mul(all)
    }

    /// Lists a giant of any list with each of these discs that its bounds may meet. Of this list's own giants, those
    /// before `first_giant` are passed over.
    pub fn pair_with_giant(&self, keys: &[u32], (giant, bounds): (u32, Rect), first_giant: usize, out: &mut KeyPairs) {
        let [left, low, right, high] = *bounds.lanes();
        let columns = self.columns();
        dispatch!(simd => for start in (0..keys.len()).step_by(8) {
            let Eight { x, y, radius } = columns.eight(simd, start);
            let distance = (x - right).max(-x + left).max((y - high).max(-y + low));
            let mut lanes = distance.simd_le(radius).to_bitmask();
            while lanes != 0 {
                let place = start + lanes.trailing_zeros() as usize;
                if place < keys.len() && (place >= first_giant || columns.get(place)[2] <= self.limit) {
                    out.push(giant, keys[place]);
                }
                lanes &= lanes - 1;
            }
        });
    }

    /// The place, the key and the bounds of each giant.
    pub fn giants<'a>(&'a self, extents: Extents<'a>, keys: &'a [u32]) -> impl Iterator<Item = (usize, (u32, Rect))> {
        let giant = move |place: usize| (place, (keys[place], extents.bounds(index_of(keys[place]))));
        self.giants.iter().map(move |&place| giant(place as usize))
    }
}

/// The sum and the largest of the radii up to a limit.
struct Sizes {
    sum: f32,
    largest: f32,
    /// How many radii are beyond the limit.
    giant_count: usize,
}

impl Sizes {
    #[inline(always)]
    fn up_to<S: Simd>(simd: S, radii: &[[f32; 8]], limit: f32) -> Self {
        let zero = f32x8::splat(simd, 0.0);
        let [mut sums, mut largest] = [zero; 2];
        let mut giant_counts = i32x8::splat(simd, 0);
        for eight in radii {
            let radii = f32x8::load_array_ref(simd, eight);
            let is_giant = radii.simd_gt(limit);
            let usual = is_giant.select(zero, radii);
            sums += usual;
            largest = largest.max(usual);
            giant_counts -= is_giant.to_vector();
        }
        // Added in the order of the lanes, so that the sum is the same on every CPU.
        let giant_count = giant_counts.to_array().iter().sum::<i32>() as usize;
        Self { sum: sums.to_array().iter().sum(), largest: largest.reduce_max(), giant_count }
    }
}

/// Rows of cells that are folded into a table of a fixed size, so that bodies may be spread out in any way. The cells of a row
/// follow each other. The step from one row to the next divides the table in the golden ratio, which spreads the rows evenly.
/// Bodies that are far apart may share a cell, and are told apart by their discs.
///
/// Columns and rows are rounded towards zero. A disc that is no giant is at most 2²⁰ radii from the origin, by its padding,
/// so they fit whole numbers.
#[derive(Clone, Copy)]
pub struct FoldedCells {
    /// Columns and rows to a unit of length.
    scale: [f32; 2],
    pub row_stride: u32,
    /// One less than the number of cells.
    pub mask: u32,
}

impl FoldedCells {
    /// Fewer could fold neighbouring rows onto each other.
    const MIN_COUNT: usize = 64;

    pub fn new(cell_size: [f32; 2], least_count: usize) -> Self {
        let count = least_count.clamp(Self::MIN_COUNT, 1 << 30).next_power_of_two() as u32;
        let row_stride = sample_position(0, count as usize) as u32 | 1;
        Self { scale: cell_size.each(f32::recip), row_stride, mask: count - 1 }
    }

    pub fn count(self) -> usize {
        self.mask as usize + 1
    }

    /// The columns, or the rows, of some coordinates.
    #[inline(always)]
    pub fn lines<S: Simd>(self, axis: usize, coordinates: f32x8<S>) -> u32x8<S> {
        (coordinates * self.scale[axis]).to_int::<i32x8<S>>().bitcast()
    }

    #[inline(always)]
    pub fn cells<S: Simd>(self, columns: u32x8<S>, rows: u32x8<S>) -> u32x8<S> {
        (rows * self.row_stride + columns) & self.mask
    }
}
