//! Two small convex polygons, by separating axes: every face against every vertex of the other.
//!
//! A face's *gap* is how far the other polygon lies outside it. The polygons overlap exactly when every gap is negative.
//! A face's *owner* is 0 for the first polygon and 1 for the second.

use super::faces::{Faces, HEIGHT_ERROR, PerLane, edge, span, used_lanes};
use super::{FILTER_RANGE, Filtered, only_lane, slanted_contact, sure};
use crate::exact::{Delta, Vector, cross, delta};
use crate::math::scalar::{greater, is_near_f32, round_towards_zero, step_down_if};
use crate::math::simd::dispatch;
use crate::math::{Vec2, Vec2x8};
use crate::query::convex::Goal;
use crate::query::{Contact, Hit};
use crate::shape::{MOST_SMALL_VERTICES, Packed};
use fearless_simd::f32x8;
use fearless_simd::prelude::*;

#[inline(always)]
pub fn overlap(a: Packed, b: Packed) -> Filtered<bool> {
    let error = HEIGHT_ERROR * span(a.bounds(), b.bounds());
    dispatch!(simd => {
        let mut separating = f32x8::splat(simd, 0.0).simd_gt(0.0);
        let mut doubtful = separating;
        for (own, other) in [(a, b), (b, a)] {
            for block in 0..own.blocks().len() {
                let faces = Faces::of(simd, own, block);
                let gaps = faces.scaled_gaps(other);
                let errors = faces.scaled_errors(error);
                separating |= gaps.simd_gt(errors);
                doubtful |= gaps.simd_ge(-errors) & faces.edges.rough_length().simd_gt(0.0);
            }
        }
        let is_apart = separating.any_true();
        sure(is_apart == doubtful.any_true()).map(|()| !is_apart)
    })
}

/// A vertex of one polygon in the face of the other that has the greatest gap.
#[inline(always)]
pub fn contact(a: Packed, b: Packed) -> Filtered<Option<Contact>> {
    let size = span(a.bounds(), b.bounds());
    let error = HEIGHT_ERROR * size;
    dispatch!(simd => {
        let gaps = [gaps(simd, a, b), gaps(simd, b, a)];
        let gap = gaps[0].maxima.max(gaps[1].maxima).reduce_max();
        if gap > error {
            return sure(gap < f32::INFINITY).map(|()| None);
        }
        sure(gap < -error)?;
        let (owner, face) = split_lane(only_lane(lanes_from(&gaps, gap - 2.0 * error))?);
        let edge = edge([a, b][owner], face);
        let vertex = deepest_vertex(simd, edge, [b, a][owner], error)?;

        let outwards = edge.wide().right().unit();
        let depth = delta(vertex, edge.from).wide().dot(outwards);
        let normal = outwards * [-1.0, 1.0][owner];
        let point = vertex.wide() + outwards * (depth * [0.0, 1.0][owner]);
        slanted_contact(normal, depth, point, a.magnitude(), size.into())
    })
}

#[inline(always)]
fn gaps<S: Simd>(simd: S, own: Packed, other: Packed) -> PerLane<S> {
    PerLane::new(
        own,
        #[inline(always)]
        |block| {
            let faces = Faces::of(simd, own, block);
            faces.unscaled(simd, faces.scaled_gaps(other))
        },
    )
}

/// A bit for each face of either polygon whose number is at least `floor`.
#[inline(always)]
fn lanes_from<S: Simd>([first, second]: &[PerLane<S>; 2], floor: f32) -> u64 {
    first.lanes_from(floor) | second.lanes_from(floor) << MOST_SMALL_VERTICES
}

/// The owner and the face of one of those bits.
#[inline(always)]
fn split_lane(lane: usize) -> (usize, usize) {
    (lane / MOST_SMALL_VERTICES % 2, lane % MOST_SMALL_VERTICES)
}

/// The one vertex that lies furthest inside an edge's line. Unsure if a face lies on the edge.
#[inline(always)]
fn deepest_vertex<S: Simd>(simd: S, edge: Delta, polygon: Packed, error: f32) -> Filtered<Vec2> {
    let along = edge.to - edge.from;
    let depths = PerLane::new(
        polygon,
        #[inline(always)]
        |block| Vec2x8::load(simd, &polygon.blocks()[block]).relative_to(edge.from).rightwards(along),
    );
    // A scaled height errs by a quarter of `error` times the rough length, so two differ by under half of that.
    let doubt = error * (along.x.abs() + along.y.abs()) + f32::MIN_POSITIVE;
    let deepest = depths.lanes_from(depths.maxima.reduce_max() - doubt);
    Ok(polygon.vertices()[only_lane(deepest & used_lanes(polygon))?])
}

/// Each gap is negative during one span of time. It is a miss if those spans share no moment, even with every gap
/// narrowed by its error. It is a hit if a vertex that starts outside the last face to close is seen, in f64, to pass
/// through it. One of the polygons may be a point or a segment.
#[inline(always)]
pub fn cast(a: Packed, motion: Delta, b: Packed, goal: Goal) -> Filtered<Option<Hit>> {
    let by = motion.to - motion.from;
    let travel = by.x.abs() + by.y.abs();
    let size = span(a.bounds(), b.bounds());
    sure((travel <= FILTER_RANGE) & (size <= FILTER_RANGE))?;
    // Over the whole motion a speed errs by 4 roundings of it, and a time by 2 more.
    let error = HEIGHT_ERROR * (size + travel);
    dispatch!(simd => {
        let mut exits = f32x8::splat(simd, 1.0);
        let entries = [entries(simd, a, b, by, error, &mut exits), entries(simd, b, a, -by, error, &mut exits)];
        let entry = entries[0].maxima.max(entries[1].maxima).reduce_max();
        if exits.simd_lt(greater(entry, 0.0)).any_true() {
            return Ok(None);
        }
        sure(entry > 0.0)?;
        let (owner, face) = split_lane(lanes_from(&entries, entry).trailing_zeros() as usize);
        let edge = edge([a, b][owner], face);
        let vertex = deepest_vertex(simd, edge, [b, a][owner], error)?;
        vertex_hit(vertex, edge, owner, motion, goal, size + travel).map(Some)
    })
}

/// When each gap of `own`, which moves by `by`, may close. `exits` is lowered to when each surely opens.
#[inline(always)]
fn entries<S: Simd>(simd: S, own: Packed, other: Packed, by: Vec2, error: f32, exits: &mut f32x8<S>) -> PerLane<S> {
    PerLane::new(
        own,
        #[inline(always)]
        |block| {
            let faces = Faces::of(simd, own, block);
            let errors = faces.scaled_errors(error);
            let narrowed = faces.scaled_gaps(other) - errors;
            let speeds = faces.edges.rightwards(by);
            // A least speed, far too slow to cover the error, keeps every time finite.
            let times = narrowed / speeds.abs().max(errors * (1.0 / 16.0));
            let is_closing = speeds.simd_ge(0.0);
            *exits = is_closing.select(*exits, exits.min(-times));
            is_closing.select(times, f32x8::splat(simd, 0.0))
        },
    )
}

/// The hit of a vertex on an edge of the first shape or of the second, by `owner`. The vertex starts outside the edge's
/// line by over 2⁻²² of `size`, the largest difference involved, so the f64 time is within 2⁻²⁸ of itself.
#[inline(always)]
fn vertex_hit(vertex: Vec2, edge: Delta, owner: usize, motion: Delta, goal: Goal, size: f32) -> Filtered<Hit> {
    const DOUBT: f64 = 1.0 / (1 << 27) as f64;
    let along = edge.wide();
    let start = delta(vertex, edge.from).wide();
    let sign = [-1.0, 1.0][owner];
    let direction = motion.wide() * sign;
    let gap = along.cross(start);
    let speed = along.cross(direction);
    // The vertex meets the edge's line at `lateral / speed` of the way along the edge.
    let lateral = direction.cross(start);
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
    let point = vertex.wide() + goal.carried(motion, time) + motion.wide() * (time * [0.0, 1.0][owner]);
    let normal = along.right() * (sign / along.length());
    Ok(Hit::new(free_time, point.round(), normal.narrow(), size.into()))
}

/// The nearest time, or the one before if the vertex is by then past the edge.
#[cold]
fn checked_time(vertex: Vec2, edge: Delta, path: Delta, nearest: f32) -> f32 {
    step_down_if(cross(edge, delta(vertex, edge.from).after(path, nearest)).sign().is_lt(), nearest)
}
