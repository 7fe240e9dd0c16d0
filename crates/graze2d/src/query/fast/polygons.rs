//! Two small convex polygons, by separating axes: every face against every vertex of the other.
//!
//! A face's *gap* is how far the other polygon lies outside it. The polygons overlap exactly when every gap is negative.
//! A face's *owner* is 0 for the first polygon and 1 for the second.

use super::faces::{Blocks, EightLanes, FourLanes, HEIGHT_ERROR, PerLane, span};
use super::{FILTER_RANGE, Filtered, only_lane, slanted_contact, sure};
use crate::exact::{Delta, Vector, cross, delta};
use crate::math::scalar::{greater, is_near_f32, round_towards_zero, step_down_if};
use crate::math::simd::dispatch;
use crate::math::{DVec2, Lanes, Vec2};
use crate::query::convex::Goal;
use crate::query::{Contact, Hit};
use crate::shape::{MAX_SMALL_VERTICES, Packed};
use core::hint::select_unpredictable;
use fearless_simd::prelude::*;

/// Runs `$kernel` with two packed polygons as `Blocks` of the same width.
macro_rules! with_blocks {
    ($a:ident, $b:ident => $kernel:expr) => {
        if let (Some($a), Some($b)) = (FourLanes::of($a), FourLanes::of($b)) {
            $kernel
        } else {
            // A kernel that is given whole structs waits for them to be copied.
            let (a_blocks, a_len) = ($a.blocks(), $a.len());
            let (b_blocks, b_len) = ($b.blocks(), $b.len());
            dispatch!(simd => {
                let $a = EightLanes { simd, blocks: a_blocks, len: a_len };
                let $b = EightLanes { simd, blocks: b_blocks, len: b_len };
                $kernel
            })
        }
    };
}

#[inline(always)]
pub fn overlap(a: Packed, b: Packed) -> Filtered<bool> {
    let error = HEIGHT_ERROR * span(a.bounds(), b.bounds());
    let [is_apart, may_be_apart] = with_blocks!(a, b => separation(a, b, error));
    sure(is_apart == may_be_apart).map(|()| !is_apart)
}

/// Whether some face surely separates the polygons, and whether one may.
#[inline(always)]
fn separation<S: Simd, L: Lanes<S>, P: Blocks<S, L>>(a: P, b: P, error: f32) -> [bool; 2] {
    let [mut surely, mut maybe] = separating_faces(a, 0, b, error);
    let mut note = |[more_surely, more_maybe]: [L::Mask; 2]| {
        surely |= more_surely;
        maybe |= more_maybe;
    };
    note(separating_faces(b, 0, a, error));
    for block in 1..a.block_count() {
        note(separating_faces(a, block, b, error));
    }
    for block in 1..b.block_count() {
        note(separating_faces(b, block, a, error));
    }
    [surely.any_true(), maybe.any_true()]
}

#[inline(always)]
fn separating_faces<S: Simd, L: Lanes<S>, P: Blocks<S, L>>(own: P, block: usize, other: P, error: f32) -> [L::Mask; 2] {
    let faces = own.faces(block);
    let gaps = faces.scaled_gaps(other);
    let errors = faces.scaled_errors(error);
    [gaps.simd_gt(errors), gaps.simd_ge(-errors) & faces.edges.rough_length().simd_gt(0.0)]
}

/// A vertex of one polygon in the face of the other that has the greatest gap.
#[inline(always)]
pub fn contact(a: Packed, b: Packed) -> Filtered<Option<Contact>> {
    let size = span(a.bounds(), b.bounds());
    let moved = a.magnitude();
    with_blocks!(a, b => contact_of_blocks(a, b, moved, size))
}

#[inline(always)]
fn contact_of_blocks<S: Simd, L: Lanes<S>, P: Blocks<S, L>>(
    a: P,
    b: P,
    moved: f32,
    size: f32,
) -> Filtered<Option<Contact>> {
    let error = HEIGHT_ERROR * size;
    let gaps = [gaps(a, b), gaps(b, a)];
    let gap = gaps[0].maxima.max(gaps[1].maxima).reduce_max();
    if gap > error {
        return sure(gap < f32::INFINITY).map(|()| None);
    }
    sure(gap < -error)?;
    let (owner, edge, vertex) = face_and_vertex(a, b, only_lane(lanes_from(&gaps, gap - 2.0 * error))?, error)?;
    VertexInFace::new(vertex, edge, owner).contact(moved)
}

/// The deepest vertex of one polygon behind a face of the other.
pub struct VertexInFace {
    pub depth: f64,
    normal: DVec2,
    point: DVec2,
    /// The length that the depth is measured from.
    size: f64,
}

impl VertexInFace {
    #[inline(always)]
    pub fn new(vertex: Vec2, edge: Delta, owner: usize) -> Self {
        let outwards = edge.to_f64().right().unit();
        let offset = delta(vertex, edge.from).to_f64();
        let depth = offset.dot(outwards);
        let point = vertex.to_f64() + outwards * (depth * [0.0, 1.0][owner]);
        Self { depth, normal: outwards * [-1.0, 1.0][owner], point, size: offset.magnitude() }
    }

    /// `moved` is the first polygon's largest coordinate.
    #[inline(always)]
    pub fn contact(self, moved: f32) -> Filtered<Option<Contact>> {
        slanted_contact(self.normal, self.depth, self.point, moved, self.size)
    }
}

#[inline(always)]
fn gaps<S: Simd, L: Lanes<S>, P: Blocks<S, L>>(own: P, other: P) -> PerLane<S, L> {
    PerLane::new(
        own,
        #[inline(always)]
        |block| {
            let faces = own.faces(block);
            faces.unscaled(faces.scaled_gaps(other))
        },
    )
}

/// A bit for each face of either polygon whose number is at least `least`.
#[inline(always)]
fn lanes_from<S: Simd, L: Lanes<S>>([first, second]: &[PerLane<S, L>; 2], least: f32) -> u64 {
    first.lanes_from(least) | second.lanes_from(least) << MAX_SMALL_VERTICES
}

/// For one of those bits: its owner, its face, and the one vertex of the other polygon that lies furthest inside that
/// face's line. Unsure if a face lies on the face.
#[inline(always)]
fn face_and_vertex<S: Simd, L: Lanes<S>, P: Blocks<S, L>>(
    a: P,
    b: P,
    lane: usize,
    error: f32,
) -> Filtered<(usize, Delta, Vec2)> {
    let owner = lane / MAX_SMALL_VERTICES % 2;
    let edge = select_unpredictable(owner == 0, a, b).edge(lane % MAX_SMALL_VERTICES);
    let other = select_unpredictable(owner == 0, b, a);
    let along = edge.to - edge.from;
    let depths = PerLane::new(
        other,
        #[inline(always)]
        |block| other.vertices(block).relative_to(edge.from).rightwards(along),
    );
    // A scaled height errs by a quarter of `error` times the rough length, so two differ by under half of that.
    let doubt = error * (along.x.abs() + along.y.abs()) + f32::MIN_POSITIVE;
    let deepest = depths.lanes_from(depths.maxima.reduce_max() - doubt);
    Ok((owner, edge, other.padded_vertices()[only_lane(deepest & other.used_lanes())?]))
}

/// Each gap is negative during one span of time. It is a miss if those spans share no moment, even with every gap
/// narrowed by its error. It is a hit if a vertex that starts outside the last face to close is seen, in f64, to pass
/// through it. One of the polygons may be a point or a segment.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn cast(a: Packed, motion: Delta, b: Packed, goal: Goal) -> Filtered<Option<Hit>> {
    let by = motion.to - motion.from;
    let size = span(a.bounds(), b.bounds()) + by.x.abs() + by.y.abs();
    sure(size <= FILTER_RANGE)?;
    with_blocks!(a, b => cast_of_blocks(a, motion, b, goal, size))
}

#[inline(always)]
fn cast_of_blocks<S: Simd, L: Lanes<S>, P: Blocks<S, L>>(
    a: P,
    motion: Delta,
    b: P,
    goal: Goal,
    size: f32,
) -> Filtered<Option<Hit>> {
    let by = motion.to - motion.from;
    // Over the whole motion a speed errs by 4 roundings of it, and a time by 2 more.
    let error = HEIGHT_ERROR * size;
    let mut exits = L::splat(a.vertices(0).x.token(), 1.0);
    let entries = [entries(a, b, by, error, &mut exits), entries(b, a, -by, error, &mut exits)];
    let entry = entries[0].maxima.max(entries[1].maxima).reduce_max();
    if exits.simd_lt(greater(entry, 0.0)).any_true() {
        return Ok(None);
    }
    sure(entry > 0.0)?;
    let (owner, edge, vertex) = face_and_vertex(a, b, lanes_from(&entries, entry).trailing_zeros() as usize, error)?;
    vertex_hit(vertex, edge, owner, motion, goal).map(Some)
}

/// When each gap of `own`, which moves by `by`, may close. `exits` is lowered to when each surely opens.
#[inline(always)]
fn entries<S: Simd, L: Lanes<S>, P: Blocks<S, L>>(
    own: P,
    other: P,
    by: Vec2,
    error: f32,
    exits: &mut L,
) -> PerLane<S, L> {
    PerLane::new(
        own,
        #[inline(always)]
        |block| {
            let faces = own.faces(block);
            let errors = faces.scaled_errors(error);
            let narrowed = faces.scaled_gaps(other) - errors;
            let speeds = faces.edges.rightwards(by);
            // A least speed, far too slow to cover the error, keeps every time finite.
            let times = narrowed / speeds.abs().max(errors * (1.0 / 16.0));
            let is_closing = speeds.simd_ge(0.0);
            *exits = is_closing.select(*exits, exits.min(-times));
            is_closing.select(times, L::splat(times.token(), 0.0))
        },
    )
}

/// The hit of a vertex on an edge of the first shape or of the second, by `owner`. The vertex starts outside the edge's
/// line by over 2⁻²² of the largest difference involved, so the f64 time is within 2⁻²⁸ of itself.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn vertex_hit(vertex: Vec2, edge: Delta, owner: usize, motion: Delta, goal: Goal) -> Filtered<Hit> {
    const DOUBT: f64 = 1.0 / (1 << 27) as f64;
    let along = edge.to_f64();
    let start = delta(vertex, edge.from).to_f64();
    let sign = [-1.0, 1.0][owner];
    let direction = motion.to_f64() * sign;
    let gap = along.cross(start);
    let speed = along.cross(direction);
    // The vertex meets the edge's line at `lateral / speed` of the way along the edge.
    let lateral = direction.cross(start);
    let lateral_error = 8.0 * f64::EPSILON * direction.magnitude() * start.magnitude();
    sure(greater(gap, greater(lateral, speed - lateral) + lateral_error) < speed * (1.0 - DOUBT))?;

    let time = gap / speed;
    // Unless much has cancelled, the time is within 2⁻³⁷ of itself, which is 2¹⁶ f64 ulps.
    let is_precise = gap * 4096.0 > along.magnitude() * (start.magnitude() + direction.magnitude());
    let free_time = if is_precise & !is_near_f32(time, 1 << 16) {
        round_towards_zero(time)
    } else {
        checked_time(vertex, edge, if owner == 0 { motion.reversed() } else { motion }, time as f32)
    };
    let point = vertex.to_f64() + goal.carried(motion, time) + motion.to_f64() * (time * [0.0, 1.0][owner]);
    let normal = along.right() * (sign / along.length());
    Ok(Hit::new(free_time, point.round(), normal.narrow(), start.magnitude() + direction.magnitude()))
}

/// The nearest time, or the one before if the vertex is by then past the edge.
#[cold]
fn checked_time(vertex: Vec2, edge: Delta, path: Delta, nearest: f32) -> f32 {
    step_down_if(cross(edge, delta(vertex, edge.from).after(path, nearest)).sign().is_lt(), nearest)
}
