//! Two small convex polygons, by separating axes: every face against every vertex, without a branch.
//!
//! `BLOCKS` is 1 if both have at most four vertices, and otherwise 2.

use super::{Filtered, ROUNDING, only_lane, slanted_contact, sure};
use crate::exact::{Delta, Vector, cross, delta};
use crate::math::scalar::{greater, is_near_f32, lesser, round_towards_zero, step_down_if};
use crate::math::{Quad, Vec2, Vec2x4, quad};
use crate::query::{Contact, Hit};
use crate::shape::{FILTER_RANGE, Faces};
use fearless_simd::prelude::*;

/// Bounds the error of a point's height above a face, relative to the largest coordinate. In roundings: the normal's
/// 5 act on an offset of up to 2√2, two dot products add 2√2 each, and their difference 2√2 more. That is 23.
pub const HEIGHT_ERROR: f32 = 32.0 * ROUNDING;

/// A number for each face of the first polygon, and for each of the second.
#[derive(Clone, Copy)]
struct PerFace<const BLOCKS: usize>([[Quad; BLOCKS]; 2]);

impl<const BLOCKS: usize> PerFace<BLOCKS> {
    #[inline(always)]
    fn from_fn(value: impl Fn(usize, usize) -> Quad) -> Self {
        let mut values = [[quad([0.0; 4]); BLOCKS]; 2];
        for index in 0..2 * BLOCKS {
            values[index / BLOCKS][index % BLOCKS] = value(index / BLOCKS, index % BLOCKS);
        }
        Self(values)
    }

    /// How far the other polygon is outside each face.
    #[inline(always)]
    fn gaps(pair: [&Faces; 2]) -> Self {
        Self::from_fn(
            #[inline(always)]
            |owner, block| {
                let (normals, other) = (pair[owner].normals(block), pair[1 - owner]);
                let mut lowest = normals.dot(Vec2x4::splat(other.vertex(0)));
                for index in 1..4 * BLOCKS {
                    lowest = lowest.min(normals.dot(Vec2x4::splat(other.vertex(index))));
                }
                lowest - pair[owner].heights(block)
            },
        )
    }

    #[inline(always)]
    fn lane_maxima(&self) -> Quad {
        let [first, second] =
            self.0.map(|blocks| if BLOCKS == 1 { blocks[0] } else { blocks[0].max(blocks[BLOCKS - 1]) });
        first.max(second)
    }

    #[inline(always)]
    fn greatest(&self) -> f32 {
        self.lane_maxima().reduce_max()
    }

    /// Given the gaps, the one vertex that sets this face's. Unsure if a face lies on the face.
    #[inline(always)]
    fn deepest_vertex(&self, owner: usize, face: usize, pair: [&Faces; 2], error: f32) -> Filtered<Vec2> {
        let (other, gap) = (pair[1 - owner], self.0[owner][face / 4 % BLOCKS][face % 4]);
        let [normal, start] = [pair[owner].normal(face), pair[owner].vertex(face)].map(Vec2x4::splat);
        let depths: [Quad; BLOCKS] = core::array::from_fn(|block| (start - other.vertices(block)).dot(normal));
        Ok(other.vertex(only_lane(lanes_from(-gap - 2.0 * error, depths) & other.used())?))
    }

    /// The polygon and the face of the one value that is at least `floor`.
    #[inline(always)]
    fn only_face_from(&self, floor: f32, pair: [&Faces; 2]) -> Filtered<(usize, usize)> {
        let bits = |owner: usize| lanes_from(floor, self.0[owner]) & pair[owner].used();
        let lane = only_lane(bits(0) | bits(1) << Faces::MOST)?;
        Ok((lane / Faces::MOST % 2, lane % Faces::MOST))
    }
}

/// A bit for each lane that is at least `floor`.
#[inline(always)]
pub fn lanes_from<const BLOCKS: usize>(floor: f32, values: [Quad; BLOCKS]) -> u64 {
    (0..BLOCKS).fold(0, |bits, block| bits | values[block].simd_ge(floor).to_bitmask() << (4 * block))
}

#[inline(always)]
fn height_error(a: &Faces, b: &Faces) -> f32 {
    HEIGHT_ERROR * greater(a.magnitude(), b.magnitude())
}

#[inline(always)]
pub fn overlap<const BLOCKS: usize>(a: &Faces, b: &Faces) -> Filtered<bool> {
    let gap = PerFace::<BLOCKS>::gaps([a, b]).greatest();
    sure(gap.abs() > height_error(a, b)).map(|()| gap < 0.0)
}

/// A vertex of one polygon in a face of the other.
#[inline(always)]
pub fn contact<const BLOCKS: usize>(a: &Faces, b: &Faces) -> Filtered<Option<Contact>> {
    let (pair, error) = ([a, b], height_error(a, b));
    let gaps = PerFace::<BLOCKS>::gaps(pair);
    let gap = gaps.greatest();
    if gap > error {
        return Ok(None);
    }
    sure(gap < -error)?;
    let (owner, face) = gaps.only_face_from(gap - 2.0 * error, pair)?;
    let vertex = gaps.deepest_vertex(owner, face, pair, error)?;

    let edge = pair[owner].edge(face);
    let outwards = edge.wide().right().unit();
    let depth = delta(vertex, edge.from).wide().dot(outwards);
    let (normal, point) = (outwards * [-1.0, 1.0][owner], vertex.wide() + outwards * (depth * [0.0, 1.0][owner]));

    slanted_contact(normal, depth, point, a.magnitude(), (error / HEIGHT_ERROR).into())
}

/// The polygons overlap while every gap is negative. It is a miss if they would not with every gap narrowed by its
/// error, and a hit if a vertex that starts outside a face is seen, in f64, to pass through it.
#[inline(always)]
pub fn cast<const BLOCKS: usize>(a: &Faces, motion: Delta, b: &Faces) -> Filtered<Option<Hit>> {
    let (pair, by) = ([a, b], motion.to - motion.from);
    let travel = by.x.abs() + by.y.abs();
    sure(travel <= FILTER_RANGE)?;
    // Over the whole motion a speed errs by 8 roundings of it, and a time by 3 more.
    let error = height_error(a, b) + HEIGHT_ERROR * travel;
    let gaps = PerFace::<BLOCKS>::gaps(pair);
    let speeds =
        PerFace::<BLOCKS>::from_fn(|owner, block| pair[owner].normals(block).dot(Vec2x4::splat([by, -by][owner])));
    let entries = PerFace::<BLOCKS>::from_fn(|owner, block| {
        /// Far too slow to cover the error, and fast enough that no time overflows.
        const CRAWL: f32 = 1.0 / (FILTER_RANGE * FILTER_RANGE);
        let speeds = speeds.0[owner][block];
        (gaps.0[owner][block] - error) * speeds.simd_ge(0.0).select(quad([1.0; 4]) / speeds.max(CRAWL), quad([0.0; 4]))
    });
    let entry = entries.greatest();
    let time = lesser(entry, 1.0);
    let left =
        PerFace::<BLOCKS>::from_fn(|owner, block| gaps.0[owner][block] - 2.0 * error - speeds.0[owner][block] * time);
    if left.lane_maxima().simd_gt(0.0).any_true() {
        return Ok(None);
    }
    sure(entry > 0.0)?;
    let (owner, face) = entries.only_face_from(entry, pair)?;
    vertex_hit(gaps.deepest_vertex(owner, face, pair, error)?, pair[owner].edge(face), owner, motion)
}

/// The hit of a vertex on an edge of the first shape or of the second, by `owner`. The vertex starts outside the edge's
/// line by over 2⁻²¹ of the largest number involved, so the f64 time is within 2⁻²⁸ of itself.
#[inline(always)]
fn vertex_hit(vertex: Vec2, edge: Delta, owner: usize, motion: Delta) -> Filtered<Option<Hit>> {
    const DOUBT: f64 = 1.0 / (1 << 27) as f64;
    let (along, start, sign) = (edge.wide(), delta(vertex, edge.from).wide(), [-1.0, 1.0][owner]);
    let direction = motion.wide() * sign;
    let (gap, speed, lateral) = (along.cross(start), along.cross(direction), direction.cross(start));
    // The vertex meets the edge's line at `lateral / speed` of the way along the edge.
    let lateral_error = 8.0 * f64::EPSILON * direction.magnitude() * start.magnitude();
    sure(greater(gap, greater(lateral, speed - lateral) + lateral_error) < speed * (1.0 - DOUBT))?;

    let time = gap / speed;
    // Unless much has cancelled, the time is within 2⁻³⁷ of itself, which is 2¹⁶ f64 steps.
    let is_precise = gap * 4096.0 > along.magnitude() * (start.magnitude() + direction.magnitude());
    let free_time = if is_precise & !is_near_f32(time, 1 << 16) {
        round_towards_zero(time)
    } else {
        checked_time(vertex, edge, if owner == 0 { motion.reversed() } else { motion }, time as f32)
    };
    let point = vertex.wide() + motion.from.wide() * time + motion.wide() * (time * [0.0, 1.0][owner]);
    let normal = along.right() * (sign / along.length());
    Ok(Some(Hit { time: free_time, point: point.round(), normal: normal.narrow(), started_inside: false }))
}

/// The nearest time, or the one before if the vertex is by then past the edge.
#[cold]
fn checked_time(vertex: Vec2, edge: Delta, path: Delta, nearest: f32) -> f32 {
    step_down_if(cross(edge, delta(vertex, edge.from).after(path, nearest)).sign().is_lt(), nearest)
}
