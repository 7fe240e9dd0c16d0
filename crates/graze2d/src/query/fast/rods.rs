//! Points, segments, circles and capsules, against each other and against small convex polygons.
//!
//! Cores that do not meet are nearest at a vertex of one, so everything rests on four vertices facing four edges.

use super::polygons::{HEIGHT_ERROR, lanes_from};
use super::{Filtered, ROUNDING, only_lane, slanted_contact, sure};
use crate::exact::{Delta, Vector, delta};
use crate::math::scalar::{greater, lesser};
use crate::math::{Quad, Vec2, Vec2x4, Wide};
use crate::query::Contact;
use crate::shape::{FILTER_RANGE, Faces};
use fearless_simd::prelude::*;

/// A segment, perhaps of no length, with a radius. Aligned like a pointer, or in an enum beside one its ends would be
/// copied in halves, and reading one back would stall.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Rod {
    pub ends: [Vec2; 2],
    pub radius: f32,
}

impl Rod {
    #[inline(always)]
    fn is_round(self) -> bool {
        self.ends[0] == self.ends[1]
    }

    #[inline(always)]
    fn magnitude(self) -> f32 {
        greater(self.ends[0].magnitude(), self.ends[1].magnitude())
    }
}

/// How four points lie to four edges. Sets of lanes are bits.
struct Approach {
    squared_distances: Quad,
    /// Of the distances.
    errors: Quad,
    surely_left: u64,
    surely_right: u64,
    in_range: bool,
}

const ALL: u64 = 0b1111;

impl Approach {
    /// `offsets` run from the start of each edge to its point.
    #[inline(always)]
    fn new(offsets: Vec2x4, edges: Vec2x4) -> Self {
        /// In roundings of the offset: 9 for the foot's place on the edge, 4 for the vector from there, 2 for its
        /// length, and 2 for comparing with a rounded reach. An area errs by 4 of the offset times the edge.
        const ERROR: f32 = 32.0 * ROUNDING;
        let shares = (offsets.dot(edges) / (edges.dot(edges) + f32::MIN_POSITIVE)).max(0.0).min(1.0);
        let errors = offsets.rough_length() * ERROR + 1.0 / FILTER_RANGE;
        let (areas, area_errors) = (edges.cross(offsets), errors * edges.rough_length() + f32::MIN_POSITIVE);
        let away = offsets - edges.scaled(shares);
        Self {
            squared_distances: away.dot(away),
            errors,
            surely_left: areas.simd_gt(area_errors).to_bitmask(),
            surely_right: areas.simd_lt(-area_errors).to_bitmask(),
            in_range: (offsets.rough_length() + edges.rough_length()).simd_le(FILTER_RANGE).all_true(),
        }
    }

    /// The ends of `a` facing `b`, then the ends of `b` facing `a`.
    #[inline(always)]
    fn of_rods(a: Rod, b: Rod) -> Self {
        let ([a0, a1], [b0, b1]) = (a.ends, b.ends);
        let starts = Vec2x4::new([b0, b0, a0, a0]);
        Self::new(Vec2x4::new([a0, a1, b0, b1]) - starts, Vec2x4::new([b1, b1, a1, a1]) - starts)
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

    /// For two rods: whether the cores surely cross, and whether they surely do not.
    #[inline(always)]
    fn crossing(&self) -> (bool, bool) {
        const FIRST_ENDS: u64 = 0b0101;
        let (left, right) = (self.surely_left, self.surely_right);
        let (parted, together) = (left & right >> 1 | right & left >> 1, left & left >> 1 | right & right >> 1);
        (parted & FIRST_ENDS == FIRST_ENDS, together & FIRST_ENDS != 0)
    }
}

#[inline(always)]
pub fn overlap(a: Rod, b: Rod) -> Filtered<bool> {
    let (approach, reach) = (Approach::of_rods(a, b), a.radius + b.radius);
    let (crossing, clear) = approach.crossing();
    let overlap = approach.any_within(reach) | crossing;
    sure(approach.in_range & (overlap | (approach.all_beyond(reach) & clear))).map(|()| overlap)
}

/// The end that is nearest to the other core is pushed away from it, or if the cores cross, back through it.
#[inline(always)]
pub fn contact(a: Rod, b: Rod) -> Filtered<Option<Contact>> {
    let (approach, reach) = (Approach::of_rods(a, b), a.radius + b.radius);
    let (crossing, clear) = approach.crossing();
    if approach.in_range & approach.all_beyond(reach) & clear {
        return Ok(None);
    }
    let (distances, error) = (approach.squared_distances.sqrt(), approach.errors.reduce_max());
    let least = distances.reduce_min();
    let is_alone = distances.simd_le(least + 2.0 * error).to_bitmask().is_power_of_two();
    sure(approach.in_range & (least > error) & ((crossing & is_alone) | (clear & (least + error < reach))))?;
    let lane = approach.squared_distances.simd_eq(approach.squared_distances.reduce_min()).to_bitmask().trailing_zeros()
        as usize
        % 4;

    let ends = [a.ends[0], a.ends[1], b.ends[0], b.ends[1]];
    let (end, far_end, edge) = (ends[lane], ends[lane ^ 1], delta(ends[!lane & 2], ends[!lane & 2 | 1]));
    let foot = Foot::new(end, edge, crossing);
    // If the rest of the rod lies behind its end, no pair of points is nearer. If it lies level, there are two.
    let size = f64::from(greater(a.magnitude(), b.magnitude()));
    sure((end == far_end) | (delta(end, far_end).wide().dot(foot.normal) > f64::from(HEIGHT_ERROR) * size))?;
    foot.contact(lane / 2, [a.radius, b.radius], a.magnitude(), size)
}

/// The point of an edge that is nearest to a vertex of the other shape.
struct Foot {
    vertex: Wide,
    /// Out of the edge's shape.
    normal: Wide,
    /// Negative if the vertex is on the wrong side.
    height: f64,
}

impl Foot {
    /// The vertex must be over 2⁻²⁰ of its offset from the edge. The normal is then within 2⁻³¹.
    #[inline(always)]
    fn new(vertex: Vec2, edge: Delta, wrong_side: bool) -> Self {
        let (offset, along) = (delta(edge.from, vertex).wide(), edge.wide());
        let share = offset.dot(along) / (along.length_squared() + f64::MIN_POSITIVE);
        let away = offset - along * lesser(greater(share, 0.0), 1.0);
        let height = away.length() * [1.0, -1.0][usize::from(wrong_side)];
        // The division need not wait for the root.
        Self { vertex: vertex.wide(), normal: away / away.length_squared() * height, height }
    }

    /// `owner` is 0 if the vertex is the first shape's, and 1 if the second's.
    #[inline(always)]
    fn contact(self, owner: usize, radii: [f32; 2], moved: f32, size: f64) -> Filtered<Option<Contact>> {
        let (normal, reach) = (self.normal * [1.0, -1.0][owner], f64::from(radii[0]) + f64::from(radii[1]));
        let point = self.vertex + normal * (f64::from(radii[1]) - self.height * [1.0, 0.0][owner]);
        slanted_contact(normal, reach - self.height, point, moved, size + reach)
    }
}

/// How far the point is outside each face.
#[inline(always)]
fn heights<const BLOCKS: usize>(point: Vec2, polygon: &Faces) -> [Quad; BLOCKS] {
    core::array::from_fn(|block| polygon.normals(block).dot(Vec2x4::splat(point)) - polygon.heights(block))
}

/// The error of those heights.
#[inline(always)]
fn height_error(rod: Rod, polygon: &Faces) -> Filtered<f32> {
    let magnitude = greater(rod.magnitude(), polygon.magnitude());
    sure(magnitude <= FILTER_RANGE).map(|()| HEIGHT_ERROR * magnitude)
}

#[inline(always)]
pub fn overlap_with_polygon<const BLOCKS: usize>(rod: Rod, polygon: &Faces) -> Filtered<bool> {
    let (error, [first, last]) = (height_error(rod, polygon)?, rod.ends.map(|end| heights::<BLOCKS>(end, polygon)));
    let gap = first[0].min(last[0]).max(first[BLOCKS - 1].min(last[BLOCKS - 1])).reduce_max();
    if gap > rod.radius + error {
        return Ok(false);
    }
    let ([start, end], is_round) = (rod.ends.map(Vec2x4::splat), rod.is_round());
    let (mut in_range, mut within, mut beyond, mut left, mut right) = (true, false, true, [0, ALL], [0, ALL]);
    for block in 0..BLOCKS {
        let mut note = |approach: &Approach| {
            in_range &= approach.in_range;
            within |= approach.any_within(rod.radius);
            beyond &= approach.all_beyond(rod.radius);
        };
        let (vertices, edges) = (polygon.vertices(block), polygon.edges(block));
        note(&Approach::new(start - vertices, edges));
        if !is_round {
            let to_axis = Approach::new(vertices - start, end - start);
            note(&to_axis);
            note(&Approach::new(end - vertices, edges));
            left = [left[0] | to_axis.surely_left, left[1] & to_axis.surely_left];
            right = [right[0] | to_axis.surely_right, right[1] & to_axis.surely_right];
        }
    }
    let (straddled, beside) = ((left[0] != 0) & (right[0] != 0), (left[1] == ALL) | (right[1] == ALL));
    let overlap = within | ((gap < -error) & (is_round | straddled));
    sure(in_range & (overlap | (beyond & ((gap > error) | (beside & !is_round))))).map(|()| overlap)
}

/// The point of a polygon that is nearest to a circle lies on the face that the centre is highest above.
/// `owner` is 0 if the rod is the first shape, and 1 if the second.
#[inline(always)]
pub fn contact_with_polygon<const BLOCKS: usize>(rod: Rod, polygon: &Faces, owner: usize) -> Filtered<Option<Contact>> {
    if !overlap_with_polygon::<BLOCKS>(rod, polygon)? {
        return Ok(None);
    }
    let (error, heights) = (height_error(rod, polygon)?, heights::<BLOCKS>(rod.ends[0], polygon));
    let height = heights[0].max(heights[BLOCKS - 1]).reduce_max();
    sure(rod.is_round() & (height.abs() > 2.0 * error))?;
    let face = only_lane(lanes_from(height - 2.0 * error, heights) & polygon.used())? % Faces::MOST;

    let (radii, moved) = [([rod.radius, 0.0], rod.magnitude()), ([0.0, rod.radius], polygon.magnitude())][owner];
    Foot::new(rod.ends[0], polygon.edge(face), height < 0.0).contact(owner, radii, moved, (error / HEIGHT_ERROR).into())
}
