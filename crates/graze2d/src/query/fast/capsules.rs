//! Points, segments, circles and capsules, against each other and against small convex polygons.
//!
//! Cores that do not meet are nearest at a vertex of one, so everything rests on vertices facing edges, one to a lane.

use super::faces::{Blocks, EightLanes, Faces, HEIGHT_ERROR, PerLane, span};
use super::{FILTER_RANGE, Filtered, ROUNDING, Unsure, only_lane, slanted_contact, sure};
use crate::exact::{Delta, Vector, delta};
use crate::math::scalar::{greater, lesser};
use crate::math::simd::dispatch;
use crate::math::{Baseline, DVec2, Lanes, Quad, Vec2, Vec2x4, Vec2x8, Vectors};
use crate::query::Contact;
use crate::shape::{BLOCK, Packed, Rect};
use core::marker::PhantomData;
use fearless_simd::prelude::*;

/// A segment, perhaps of no length, with a radius. Aligned like a pointer, or in an enum beside one its ends would be
/// copied in halves, and reading one back would stall.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Stadium {
    pub ends: [Vec2; 2],
    pub radius: f32,
}

impl Stadium {
    #[inline(always)]
    pub fn is_circle(self) -> bool {
        self.ends[0] == self.ends[1]
    }

    #[inline(always)]
    fn magnitude(self) -> f32 {
        greater(self.ends[0].magnitude(), self.ends[1].magnitude())
    }
}

/// How the point of each lane lies to the edge of that lane. Sets of lanes are bits.
#[derive(Clone, Copy)]
struct Approach<S, L> {
    squared_distances: L,
    /// Of the distances.
    errors: L,
    surely_left: u64,
    surely_right: u64,
    in_range: bool,
    simd: PhantomData<S>,
}

impl<S: Simd, L: Lanes<S>> Approach<S, L> {
    /// `offsets` run from the start of each edge to its point.
    #[inline(always)]
    fn new(offsets: Vectors<S, L>, edges: Vectors<S, L>) -> Self {
        /// In roundings of the offset: 9 for the foot's place on the edge, 4 for the vector from there, 2 for its
        /// length, and 2 for comparing with a rounded reach. An area errs by 4 of the offset times the edge.
        const ERROR: f32 = 32.0 * ROUNDING;
        let shares = (offsets.dot(edges) / (edges.dot(edges) + f32::MIN_POSITIVE)).max(0.0).min(1.0);
        let errors = offsets.rough_length() * ERROR + 1.0 / FILTER_RANGE;
        let areas = edges.cross(offsets);
        let area_errors = errors * edges.rough_length() + f32::MIN_POSITIVE;
        let away = offsets - edges.scaled(shares);
        Self {
            squared_distances: away.dot(away),
            errors,
            surely_left: areas.simd_gt(area_errors).to_bitmask(),
            surely_right: areas.simd_lt(-area_errors).to_bitmask(),
            in_range: (offsets.rough_length() + edges.rough_length()).simd_le(FILTER_RANGE).all_true(),
            simd: PhantomData,
        }
    }

    #[inline(always)]
    fn any_within(&self, reach: f32) -> bool {
        let least = -self.errors + reach;
        self.squared_distances.simd_lt(least * least.abs()).any_true()
    }

    #[inline(always)]
    fn all_beyond(&self, reach: f32) -> bool {
        let most = self.errors + reach;
        self.squared_distances.simd_gt(most * most).all_true()
    }
}

impl Approach<Baseline, Quad> {
    /// The ends of `a` facing `b`, then the ends of `b` facing `a`.
    #[inline(always)]
    fn of_stadiums(a: Stadium, b: Stadium) -> Self {
        let [a0, a1] = a.ends;
        let [b0, b1] = b.ends;
        let starts = Vec2x4::new([b0, b0, a0, a0]);
        Self::new(Vec2x4::new([a0, a1, b0, b1]) - starts, Vec2x4::new([b1, b1, a1, a1]) - starts)
    }

    /// Whether the cores surely cross, and whether they surely do not.
    #[inline(always)]
    fn crossing(&self) -> (bool, bool) {
        const FIRST_ENDS: u64 = 0b0101;
        let left = self.surely_left;
        let right = self.surely_right;
        let parted = left & right >> 1 | right & left >> 1;
        let together = left & left >> 1 | right & right >> 1;
        (parted & FIRST_ENDS == FIRST_ENDS, together & FIRST_ENDS != 0)
    }
}

#[inline(always)]
pub fn overlap(a: Stadium, b: Stadium) -> Filtered<bool> {
    let approach = Approach::of_stadiums(a, b);
    let reach = a.radius + b.radius;
    let (crossing, clear) = approach.crossing();
    let overlap = approach.any_within(reach) | crossing;
    sure(approach.in_range & (overlap | (approach.all_beyond(reach) & clear))).map(|()| overlap)
}

/// The end that is nearest to the other core is pushed away from it, or if the cores cross, back through it.
#[inline(always)]
pub fn contact(a: Stadium, b: Stadium) -> Filtered<Option<Contact>> {
    let approach = Approach::of_stadiums(a, b);
    let reach = a.radius + b.radius;
    let (crossing, clear) = approach.crossing();
    if approach.in_range & approach.all_beyond(reach) & clear {
        return Ok(None);
    }
    let distances = approach.squared_distances.sqrt();
    let error = approach.errors.reduce_max();
    let least = distances.reduce_min();
    let is_alone = distances.simd_le(least + 2.0 * error).to_bitmask().is_power_of_two();
    sure(approach.in_range & (least > error) & ((crossing & is_alone) | (clear & (least + error < reach))))?;
    let lane = approach.squared_distances.simd_eq(approach.squared_distances.reduce_min()).to_bitmask().trailing_zeros()
        as usize
        % 4;

    let ends = [a.ends[0], a.ends[1], b.ends[0], b.ends[1]];
    let end = ends[lane];
    let far_end = ends[lane ^ 1];
    let edge = delta(ends[!lane & 2], ends[!lane & 2 | 1]);
    let foot = Foot::new(end, edge, crossing);
    // If the rest of the stadium lies behind its end, no pair of points is nearer. If it lies level, there are two.
    let size = f64::from(greater(a.magnitude(), b.magnitude()));
    sure((end == far_end) | (delta(end, far_end).to_f64().dot(foot.normal) > f64::from(2.0 * HEIGHT_ERROR) * size))?;
    foot.contact(lane / 2, [a.radius, b.radius], a.magnitude(), size)
}

/// The point of an edge that is nearest to a vertex of the other shape.
struct Foot {
    vertex: DVec2,
    /// Out of the edge's shape.
    normal: DVec2,
    /// Negative if the vertex is on the wrong side.
    height: f64,
}

impl Foot {
    /// The vertex must be over 2⁻²⁰ of its offset from the edge. The normal is then within 2⁻³¹.
    #[inline(always)]
    fn new(vertex: Vec2, edge: Delta, wrong_side: bool) -> Self {
        let offset = delta(edge.from, vertex).to_f64();
        let along = edge.to_f64();
        let share = offset.dot(along) / (along.length_squared() + f64::MIN_POSITIVE);
        let away = offset - along * lesser(greater(share, 0.0), 1.0);
        let height = away.length() * [1.0, -1.0][usize::from(wrong_side)];
        // The division need not wait for the root.
        Self { vertex: vertex.to_f64(), normal: away / away.length_squared() * height, height }
    }

    /// `owner` is 0 if the vertex is the first shape's, and 1 if the second's.
    #[inline(always)]
    fn contact(self, owner: usize, radii: [f32; 2], moved: f32, size: f64) -> Filtered<Option<Contact>> {
        let normal = self.normal * [1.0, -1.0][owner];
        let reach = f64::from(radii[0]) + f64::from(radii[1]);
        let point = self.vertex + normal * (f64::from(radii[1]) - self.height * [1.0, 0.0][owner]);
        slanted_contact(normal, reach - self.height, point, moved, size + reach)
    }
}

/// They overlap if a vertex of either is within the radius of an edge of the other, or if the cores overlap. That is so
/// when no face of the polygon, nor the stadium's axis, has all of the other core outside it.
#[inline(always)]
pub fn overlap_with_polygon(stadium: Stadium, polygon: Packed) -> Filtered<bool> {
    let blocks = polygon.blocks();
    let len = polygon.len();
    dispatch!(simd => overlap_with_faces(stadium, EightLanes { simd, blocks, len }, 0.0))
}

/// The same for a polygon that may lie up to `error` from where it is given. That must be less than the radius, so that
/// cores which overlap here still leave the shapes overlapping.
#[inline(always)]
pub fn overlap_with_moved_polygon<S: Simd>(simd: S, stadium: Stadium, polygon: Packed, error: f32) -> Filtered<bool> {
    sure(error < stadium.radius)?;
    overlap_with_faces(stadium, EightLanes { simd, blocks: polygon.blocks(), len: polygon.len() }, error)
}

#[inline(always)]
fn overlap_with_faces<S: Simd>(stadium: Stadium, polygon: EightLanes<S>, error: f32) -> Filtered<bool> {
    let start = Vec2x8::splat(polygon.simd, stadium.ends[0]);
    let end = Vec2x8::splat(polygon.simd, stadium.ends[1]);
    let radii = [stadium.radius - error, stadium.radius + error];
    let mut nearness = Nearness { radii, in_range: true, any_within: false, all_beyond: true };
    // The faces that the axis surely reaches behind or stays outside, and the vertices surely to each side of the axis.
    let mut behind = 0;
    let mut outside = 0;
    let mut left = 0;
    let mut right = 0;
    for block in 0..polygon.block_count() {
        let Faces { starts, edges } = polygon.faces(block);
        let first = nearness.note(Approach::new(start - starts, edges));
        let mut last = first;
        if !stadium.is_circle() {
            last = nearness.note(Approach::new(end - starts, edges));
            let to_axis = nearness.note(Approach::new(starts - start, end - start));
            left |= to_axis.surely_left << (BLOCK * block);
            right |= to_axis.surely_right << (BLOCK * block);
        }
        behind |= (first.surely_left | last.surely_left) << (BLOCK * block);
        outside |= first.surely_right & last.surely_right;
    }
    let all = polygon.used_lanes();
    let cores_overlap = (behind & all == all) & (stadium.is_circle() | ((left != 0) & (right != 0)));
    let cores_are_apart = (outside != 0) | (left & all == all) | (right & all == all);
    let overlap = nearness.any_within | cores_overlap;
    sure(nearness.in_range & (overlap | (nearness.all_beyond & cores_are_apart))).map(|()| overlap)
}

/// How the distances of several approaches compare with a radius.
struct Nearness {
    /// The least and the most that it may be.
    radii: [f32; 2],
    in_range: bool,
    any_within: bool,
    all_beyond: bool,
}

impl Nearness {
    #[inline(always)]
    fn note<S: Simd, L: Lanes<S>>(&mut self, approach: Approach<S, L>) -> Approach<S, L> {
        self.in_range &= approach.in_range;
        self.any_within |= approach.any_within(self.radii[0]);
        self.all_beyond &= approach.all_beyond(self.radii[1]);
        approach
    }
}

/// The point of a polygon that is nearest to a circle lies on the face that the centre is highest above. So it does for a
/// capsule that meets the polygon with one end. `owner` is 0 if the stadium is the first shape, and 1 if the second.
#[inline(always)]
pub fn contact_with_polygon(stadium: Stadium, polygon: Packed, owner: usize) -> Filtered<Option<Contact>> {
    let size = greater(stadium.magnitude(), polygon.magnitude());
    sure(size <= FILTER_RANGE)?;
    let error = HEIGHT_ERROR * span(Rect::spanning(stadium.ends[0], stadium.ends[1]), polygon.bounds());
    let (radii, moved) =
        [([stadium.radius, 0.0], stadium.magnitude()), ([0.0, stadium.radius], polygon.magnitude())][owner];
    let blocks = polygon.blocks();
    let len = polygon.len();
    dispatch!(simd => {
        let polygon = EightLanes { simd, blocks, len };
        if !overlap_with_faces(stadium, polygon, 0.0)? {
            return Ok(None);
        }
        let [first, last] = stadium.ends;
        if stadium.is_circle() {
            return foot_on_polygon(first, polygon, error)?.contact(owner, radii, moved, size.into());
        }
        for (end, far_end) in [(first, last), (last, first)] {
            // If the rest of the capsule lies behind this end, no way out is shorter than the end's own.
            if let Ok(foot) = foot_on_polygon(end, polygon, error)
                && delta(end, far_end).to_f64().dot(foot.normal) > error.into()
            {
                return foot.contact(owner, radii, moved, size.into());
            }
        }
        Err(Unsure)
    })
}

#[inline(always)]
fn foot_on_polygon<S: Simd>(point: Vec2, polygon: EightLanes<S>, error: f32) -> Filtered<Foot> {
    let heights = PerLane::new(
        polygon,
        #[inline(always)]
        |block| {
            let faces = polygon.faces(block);
            faces.unscaled(faces.scaled_heights(point))
        },
    );
    let height = heights.maxima.reduce_max();
    sure((height.abs() > 2.0 * error) & (height < f32::INFINITY))?;
    let face = only_lane(heights.lanes_from(height - 2.0 * error))?;
    Ok(Foot::new(point, polygon.edge(face), height < 0.0))
}
