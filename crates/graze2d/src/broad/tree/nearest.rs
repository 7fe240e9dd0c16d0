//! Visiting items nearest first, along a sweep or around a box, while the caller narrows the search.

use super::node::{Entry, Node, WIDTH};
use super::{MAX_HEIGHT, NodeId, Tree};
use crate::broad::lanes::{Corners, greater16, lesser16, prefetch};
use crate::math::scalar::{greater, lesser};
use crate::math::simd::dispatch;
use crate::shape::Rect;
use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};

/// Sorts above the bits of every distance.
const MISS: u32 = u32::MAX;

/// Each estimate below rounds at most four times, by 2⁻²⁴ each. Scaling by 1 ∓ 2⁻²¹ more than undoes that.
const SHRINK: f64 = 1.0 - 1.0 / (1 << 21) as f64;
const STRETCH: f64 = 1.0 + 1.0 / (1 << 21) as f64;

/// A way to measure how far off boxes are.
pub trait Probe: Copy {
    /// For each lane a distance that is not negative and never too large, and whether the box is missed.
    fn distances<S: Simd>(&self, simd: S, node: &Node) -> (f32x16<S>, mask32x16<S>);

    /// A distance beyond which nothing has a measure of `measure` or less.
    fn reach(&self, measure: f32) -> f32;
}

/// The low bits of a rank, which hold the lane.
const LANE_BITS: u32 = WIDTH as u32 - 1;

/// The leaves of so many items stay in the second-level cache.
const CACHED_ITEMS: usize = 16_384;

impl Tree {
    /// Most paths go through several leaves. Their cache misses should overlap.
    #[inline]
    fn prefetch_leaves(&self, parent: &Node, mut lanes: u64) {
        while lanes != 0 {
            self.leaf(parent.keys[lanes.trailing_zeros() as usize % WIDTH]).prefetch();
            lanes &= lanes - 1;
        }
    }

    /// Calls `visit` with the key and the box of each item on `layers` whose measure may be `limit` or less, the nearer
    /// branches first. It returns the new limit, as does this.
    pub fn nearest_first(
        &self,
        probe: &impl Probe,
        layers: u32,
        limit: f32,
        visit: &mut dyn FnMut(u32, Rect) -> f32,
    ) -> f32 {
        if self.root.layers & layers == 0 {
            return limit;
        }
        dispatch!(simd => self.descend_nearest(simd, *probe, self.layers_to_test(layers), limit, visit))
    }

    /// Takes the lanes of each node by rising rank. On the way down it notes where to go on in each branch.
    #[inline(always)]
    fn descend_nearest<S: Simd>(
        &self,
        simd: S,
        probe: impl Probe,
        layers: Option<u32>,
        mut limit: f32,
        visit: &mut dyn FnMut(u32, Rect) -> f32,
    ) -> f32 {
        let mut reach = probe.reach(limit).to_bits() | LANE_BITS;
        let mut height = self.height;
        let mut node = self.node(self.root_id());
        // By height: the branches above the node, and the least rank in each that is yet to be taken.
        let mut ancestors = [None; MAX_HEIGHT + 1];
        let mut resume_at = [0; MAX_HEIGHT + 1];
        let mut resumed = None;
        loop {
            let ranks = ranks(simd, &probe, node, layers);
            let mut nearest = resumed.take().unwrap_or_else(
                #[inline(always)]
                || ranks.reduce_min(),
            );
            if height == 0 {
                while nearest <= reach {
                    let item = node.get(nearest as usize);
                    limit = lesser(visit(item.key, item.rect()), limit);
                    reach = probe.reach(limit).to_bits() | LANE_BITS;
                    nearest = least_above(ranks, nearest);
                }
            } else if nearest <= reach {
                if height == 1 && self.len > CACHED_ITEMS {
                    self.prefetch_leaves(node, (ranks.simd_le(reach) & ranks.simd_ge(nearest)).to_bitmask());
                }
                ancestors[height % (MAX_HEIGHT + 1)] = Some(node);
                resume_at[height % (MAX_HEIGHT + 1)] = least_above(ranks, nearest);
                height -= 1;
                node = self.node(NodeId { number: node.keys[nearest as usize % WIDTH], height });
                prefetch(&node.keys);
                continue;
            }
            while resumed.is_none() {
                height += 1;
                let Some(&Some(ancestor)) = ancestors.get(height) else { return limit };
                node = ancestor;
                resumed = Some(resume_at[height]).filter(|&rank| rank <= reach);
            }
        }
    }
}

#[inline(always)]
fn least_above<S: Simd>(ranks: u32x16<S>, rank: u32) -> u32 {
    (ranks | ranks.simd_le(rank).to_vector().bitcast::<u32x16<S>>()).reduce_min()
}

/// Like `nearest_first` for items that are in no tree, and in their own order.
pub fn visit_near(
    items: &mut dyn Iterator<Item = Entry>,
    probe: &impl Probe,
    mut limit: f32,
    visit: &mut dyn FnMut(u32, Rect) -> f32,
) -> f32 {
    loop {
        let mut node = Node::default();
        let count = (0..WIDTH).zip(&mut *items).map(|(lane, item)| node.set(lane, item)).count();
        let reach = probe.reach(limit).to_bits() | LANE_BITS;
        let mut lanes = dispatch!(simd => ranks(simd, probe, &node, None).simd_le(reach).to_bitmask());
        while lanes != 0 {
            let item = node.get(lanes.trailing_zeros() as usize);
            limit = lesser(visit(item.key, item.rect()), limit);
            lanes &= lanes - 1;
        }
        if count < WIDTH {
            return limit;
        }
    }
}

/// The bits of each lane's distance, with the lane in the lowest. Floats that are not negative sort like their bits.
#[inline(always)]
fn ranks<S: Simd>(simd: S, probe: &impl Probe, node: &Node, layers: Option<u32>) -> u32x16<S> {
    let lanes = u32x16::from_fn(simd, |lane| lane as u32);
    let (distances, missed) = probe.distances(simd, node);
    let left_out = missed | node.off_layers(simd, layers);
    left_out.select(u32x16::splat(simd, MISS), distances.to_bits() & !LANE_BITS | lanes)
}

/// The exact queries' measures are right to a few ulps of the largest coordinate, so searches go 16 ulps further.
/// Otherwise which of two nearly equal hits wins would depend on which was met first.
fn slack(bounds: Corners, length: f64) -> f64 {
    let largest = greater(greater(-bounds[0], -bounds[1]), greater(bounds[2], bounds[3])) as f64 + length;
    16.0 * (largest * f32::EPSILON as f64 + f32::from_bits(1) as f64)
}

/// A box moving in a straight line. Its measure is time from 0 to 1, and its distance is along the faster axis.
///
/// No exact hit is lost at any magnitude. Entry distances are scaled down and exits up by more than their rounding,
/// and rounding the last product is monotonic, even when it underflows. A difference that overflows makes an entry
/// infinite only if the true one exceeds `f32::MAX`, and then the exit, and any reach as long, are infinite too.
#[derive(Clone, Copy)]
pub struct SweepProbe {
    axes: [SweepAxis; 2],
    length: f64,
    slack: f64,
}

#[derive(Clone, Copy)]
struct SweepAxis {
    /// The node row that the moving box meets first.
    entry_row: usize,
    /// The moving box's front and back.
    front: f32,
    back: f32,
    entry_scale: f32,
    exit_scale: f32,
}

impl SweepProbe {
    /// The motion must be finite. It is in f64 because the difference of a ray's ends may not fit f32.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(start: Corners, motion: [f64; 2]) -> Self {
        let length = greater(motion[0].abs(), motion[1].abs());
        let slack = slack(start, length);
        let is_near_the_end = slack >= 16.0 * f64::from(f32::EPSILON) * f64::from(f32::MAX);
        let axis = |axis: usize| {
            let entry_row = axis + 2 * usize::from(motion[axis] < 0.0);
            // On an axis without motion it is +∞. An entry is then as good as infinite, or not positive.
            let mut scale = (length + f64::MIN_POSITIVE) / (motion[axis] + 0.0);
            if is_near_the_end && leaves_range(start[axis], start[axis + 2], motion[axis]) {
                scale = f64::NAN;
            }
            let entry_scale = ((scale * SHRINK) as f32).clamp(f32::MIN, f32::MAX);
            let exit_scale = (scale * STRETCH) as f32;
            SweepAxis { entry_row, front: start[entry_row ^ 2], back: start[entry_row], entry_scale, exit_scale }
        };
        Self { axes: [axis(0), axis(1)], length, slack }
    }
}

/// Bounds saturate, so they say nothing of an axis on which the moving shape may go beyond the range of f32.
#[cold]
fn leaves_range(low: f32, high: f32, motion: f64) -> bool {
    let end = (low as f64 + motion).abs().max((high as f64 + motion).abs());
    (low == f32::MIN) | (high == f32::MAX) | (end > f32::MAX as f64)
}

impl Probe for SweepProbe {
    #[inline(always)]
    fn distances<S: Simd>(&self, simd: S, node: &Node) -> (f32x16<S>, mask32x16<S>) {
        let mut entry = f32x16::splat(simd, 0.0);
        let mut exit = f32x16::splat(simd, f32::INFINITY);
        for axis in &self.axes {
            let near = (node.row(simd, axis.entry_row) - axis.front) * axis.entry_scale;
            let far = (node.row(simd, axis.entry_row ^ 2) - axis.back) * axis.exit_scale;
            // An ignored axis, or a path along an edge, gives NaN. These skip it, and -0.
            entry = greater16(near, entry);
            exit = lesser16(far, exit);
        }
        (entry, entry.simd_gt(exit))
    }

    #[inline]
    fn reach(&self, time: f32) -> f32 {
        (greater(time, 0.0) as f64 * self.length + self.slack) as f32
    }
}

/// A box at rest. Its measure is the distance from it.
#[derive(Clone, Copy)]
pub struct DistanceProbe(pub Corners);

impl Probe for DistanceProbe {
    /// The largest of the gaps along the axes and the diagonal: at least 92% of the distance, with nothing squared.
    #[inline(always)]
    fn distances<S: Simd>(&self, simd: S, node: &Node) -> (f32x16<S>, mask32x16<S>) {
        let [min_x, min_y, max_x, max_y] = self.0;
        let across = (node.row(simd, 0) - max_x).max(-node.row(simd, 2) + min_x).max(0.0);
        let along = (node.row(simd, 1) - max_y).max(-node.row(simd, 3) + min_y).max(0.0);
        let slant = (core::f64::consts::FRAC_1_SQRT_2 * SHRINK) as f32;
        (across.max(along).max(across * slant + along * slant).abs(), mask32x16::splat(simd, false))
    }

    #[inline]
    fn reach(&self, distance: f32) -> f32 {
        let distance = greater(distance, 0.0) as f64;
        (distance + slack(self.0, distance)) as f32
    }
}
