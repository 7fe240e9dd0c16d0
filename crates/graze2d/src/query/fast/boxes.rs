//! Two rects. Lanes are the sides of the second: left, low, right, high.

use super::{Filtered, sure};
use crate::exact::Delta;
use crate::math::scalar::{add_up, is_near_f32, round_towards_zero, step_down_if};
use crate::math::{DVec2, Duo, Few, Quad, Vec2, duo, quad};
use crate::query::convex::Goal;
use crate::query::{Contact, Hit, Relation};
use crate::shape::Rect;
use fearless_simd::prelude::*;

pub const NORMALS: [Vec2; 4] = [Vec2::new(-1.0, 0.0), Vec2::new(0.0, -1.0), Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)];

/// Two rows of numbers: the first rect is beyond a side of the second where the first row is the greater.
#[inline(always)]
pub fn facing(a: &Rect, b: &Rect) -> [Quad; 2] {
    let (a, b) = (a.lanes(), b.lanes());
    [quad([b[0], b[1], a[0], a[1]]), quad([a[2], a[3], b[2], b[3]])]
}

#[inline(always)]
pub fn meet(a: &Rect, b: &Rect, goal: Goal) -> bool {
    let [lows, highs] = facing(a, b);
    if goal == Goal::Touch { lows.simd_le(highs) } else { lows.simd_lt(highs) }.all_true()
}

#[inline(always)]
pub fn relation(a: &Rect, b: &Rect) -> Relation {
    const BY_COUNT: [Relation; 3] = [Relation::Apart, Relation::Touching, Relation::Overlapping];
    BY_COUNT[usize::from(meet(a, b, Goal::Touch)) + usize::from(meet(a, b, Goal::Overlap))]
}

/// The side of `b` by which `a` gets out soonest.
#[inline(always)]
pub fn shallowest_side(a: &Rect, b: &Rect) -> usize {
    let [lows, highs] = facing(a, b);
    let depths = highs - lows;
    // Of equals the last, so that y wins over x.
    (depths.simd_eq(depths.reduce_min()).to_bitmask() | 1).ilog2() as usize % 4
}

#[inline(always)]
fn side_of(rect: &Rect, side: usize) -> Rect {
    const LANES: [[usize; 4]; 4] = [[0, 1, 0, 3], [0, 1, 2, 1], [2, 1, 2, 3], [0, 3, 2, 3]];
    Rect::from_lanes(LANES[side].each(|lane| rect.lanes()[lane % 4]))
}

/// The point of a side that is nearest to this one.
#[inline(always)]
pub fn onto_side(rect: &Rect, side: usize, point: Vec2) -> Vec2 {
    let face = side_of(rect, side);
    point.max(face.min()).min(face.max())
}

#[inline]
pub fn contact(a: &Rect, b: &Rect) -> Option<Contact> {
    meet(a, b, Goal::Touch).then(|| {
        let (side, [lows, highs]) = (shallowest_side(a, b), facing(a, b));
        Contact::new(
            NORMALS[side],
            add_up(highs[side], -lows[side]) + 0.0,
            [a.min(), a.max()].each(|corner| onto_side(b, side, corner)),
        )
    })
}

/// Covers the error of comparing two times.
const DOUBT: f64 = 4.0 * f64::EPSILON;

/// The slab test, in f64. A time is a quotient of two rounded differences, so it is within 3 roundings of 2⁻⁵³, and its
/// sign is exact.
pub struct Slabs {
    speed: Duo,
    /// When the shapes come to overlap on each axis, and when they stop, or the motion ends.
    entries: Duo,
    exits: Duo,
    /// Negative on an axis on which both are flat and level.
    thickness: Duo,
}

impl Slabs {
    #[inline(always)]
    pub fn new(a: &Rect, motion: Delta, b: &Rect, goal: Goal) -> Self {
        /// Infinitesimals, 2⁻⁵⁰⁰ and 2⁻⁸⁰⁰: adding them changes no difference of f32 values but zero. A gap of zero
        /// becomes open for a cast and closed for a ray, and a speed of zero becomes one that crosses no gap in time.
        const TINY_GAP: f64 = f64::from_bits((1023 - 500) << 52);
        const TINY_SPEED: f64 = f64::from_bits((1023 - 800) << 52);
        let tiny_gap = if goal == Goal::Overlap { TINY_GAP } else { -TINY_GAP };
        let low = duo(b.min()) - duo(a.max()) + tiny_gap;
        let high = duo(b.max()) - duo(a.min()) - tiny_gap;
        let speed = duo(motion.to) - duo(motion.from) + TINY_SPEED;
        let (at_low, at_high) = (low / speed, high / speed);
        Self { speed, entries: at_low.min(at_high), exits: at_low.max(at_high).min(1.0), thickness: high - low }
    }

    /// The later entry, in both lanes.
    #[inline(always)]
    fn time(&self) -> Duo {
        self.entries.max(self.entries.reverse())
    }

    /// Not zero if it is surely a miss. For a motion that is not finite it may be either.
    #[inline(always)]
    pub fn miss_bits(&self) -> u64 {
        self.time().max(0.0).simd_gt(self.exits * (1.0 + DOUBT)).to_bitmask()
    }

    /// Whether the shapes surely start apart, and meet by one side only.
    #[inline(always)]
    fn is_clean_hit(&self) -> bool {
        let time = self.time();
        let earlier = self.entries.min(self.entries.reverse());
        let in_order = (time * (1.0 + DOUBT)).simd_lt(self.exits) & earlier.max(0.0).simd_lt(time * (1.0 - DOUBT));
        (in_order & self.thickness.simd_gt(0.0) & self.speed.abs().simd_le(f64::MAX)).to_bitmask() == 0b11
    }
}

/// Has no branch between a hit and a miss.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn sweep(a: &Rect, motion: Delta, b: &Rect, goal: Goal) -> Filtered<Option<Hit>> {
    let slabs = Slabs::new(a, motion, b, goal);
    let Slabs { speed, entries, .. } = &slabs;
    let misses = slabs.miss_bits();
    sure(misses + u64::from(slabs.is_clean_hit()) != 0)?;

    let axis = usize::from(entries[1] > entries[0]);
    let side = axis + 2 * (speed.simd_lt(0.0).to_bitmask() as usize >> axis & 1);
    let time = slabs.time()[0];
    let mut free_time = round_towards_zero(time);
    if is_near_f32(time, 8) | (time.abs() < f32::MIN_POSITIVE.into()) {
        free_time = exact_time(a, motion.from, motion.to, b, (misses == 0).then_some(side))?;
    }
    let face = side_of(b, side);
    let [first, last] =
        [a.min(), a.max()].each(|corner| (duo(corner) + *speed * time).max(duo(face.min())).min(duo(face.max())));
    let point = (first + last) * 0.5 + duo(if goal == Goal::Overlap { motion.from } else { Vec2::ZERO }) * time;
    let point = DVec2::new(point[0], point[1]).round();
    Ok((misses == 0).then_some(Hit::new(free_time, point, NORMALS[side], 0.0)))
}

/// The hit of a ray on a rect, in a fraction of the steps of `sweep` and with its bits. The caller knows that the ray's line
/// enters along an axis, well between two corners. `sides` are the rect's on that axis. `None` unless it surely does so
/// between the ends of the ray.
#[inline(always)]
pub fn ray_through_face(axis: usize, sides: &[f32; 2], from: Vec2, to: Vec2) -> Option<Hit> {
    let start = duo(from);
    let speed = duo(to) - start;
    let is_along = duo(NORMALS[2 + axis % 2]).simd_gt(0.0);
    let is_backwards = speed.simd_lt(0.0).to_bitmask() as usize >> axis & 1;
    let face = duo(Vec2::new(sides[is_backwards], sides[is_backwards]));
    let times = (face - start) / speed;
    let times = is_along.select(times, times.reverse());
    let point = is_along.select(face, start + speed * times);
    let point = point.narrow(point) + 0.0;
    let time = times[0];
    let is_in_time = (time > f32::MIN_POSITIVE.into()) & (time < 1.0) & !is_near_f32(time, 8);
    let normal = NORMALS[(axis + 2 * is_backwards) % 4];
    is_in_time.then(|| Hit::new(round_towards_zero(time), Vec2::new(point[0], point[1]), normal, 0.0))
}

/// For a time so near an f32 that the quotient cannot say which way to round, as with whole-number input. If the gap and
/// the speed are exact in f32, then time × speed is exact in f64, and comparing that with the gap decides.
#[inline(never)]
fn exact_time(a: &Rect, from: Vec2, to: Vec2, b: &Rect, side_hit: Option<usize>) -> Filtered<f32> {
    let Some(side) = side_hit else { return Ok(0.0) };
    let [lows, highs] = facing(a, b);
    let speed = [to, from].each(|end| end.to_array()[side % 2]);
    let difference = |[a, b]: [f32; 2]| sure((a - b + b == a) & (a - (a - b) == b)).map(|()| (a - b).abs());
    let gap = difference([lows[side], highs[side]])?;
    let speed = difference(speed)?;
    let nearest = gap / speed;
    Ok(step_down_if(f64::from(nearest) * f64::from(speed) > gap.into(), nearest))
}
