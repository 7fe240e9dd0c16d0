//! Filters in front of the general algorithm, for the commonest pairs in general position.
//!
//! Each works in f32 with a bound on its error, and is [`Unsure`] within that bound of any tie. Errors are counted in
//! roundings of 2⁻²⁴. SIMD is the target's baseline, and uses only operations that IEEE 754 defines to the bit, so
//! which path answers, and what it says, is the same on every CPU.

mod boxes;
mod circles;
mod polygons;
mod rods;

use super::convex::{Goal, padded_depth};
use super::{Contact, Hit, Relation, pair};
use crate::exact::Delta;
use crate::math::scalar::{lesser, step};
use crate::math::{Vec2, Wide};
use crate::shape::{Capsule, FILTER_RANGE, Faces, Polygon, Rect, View};
use rods::Rod;

/// The greatest relative error of one f32 operation.
const ROUNDING: f32 = f32::EPSILON / 2.0;

/// The general algorithm must answer.
struct Unsure;

type Filtered<T> = Result<T, Unsure>;

#[inline(always)]
fn sure(condition: bool) -> Filtered<()> {
    if condition { Ok(()) } else { Err(Unsure) }
}

/// Calls a filter with as many blocks of four lanes as the polygons need.
macro_rules! by_blocks {
    ([$($polygon:ident),*], $module:ident::$filter:ident $arguments:tt) => {
        if $($polygon.fits_one_block())&* { $module::$filter::<1> $arguments } else { $module::$filter::<2> $arguments }
    };
}

/// The index of the one bit that is set.
#[inline(always)]
fn only_lane(bits: u64) -> Filtered<usize> {
    sure(bits.is_power_of_two()).map(|()| bits.trailing_zeros() as usize)
}

#[inline(always)]
pub fn relation(a: View, b: View) -> Relation {
    match (a, b) {
        (View::Rect(a), View::Rect(b)) => boxes::relation(a, b),
        _ => match circles::overlap(a, b) {
            Some(Ok(overlap)) => strict_relation(overlap),
            Some(Err(Unsure)) => close_call(a, b),
            None => cored_relation(a, b),
        },
    }
}

/// Whether the relation meets the goal.
#[inline(always)]
pub fn meets(a: View, b: View, goal: Goal) -> bool {
    match (a, b) {
        (View::Rect(a), View::Rect(b)) => boxes::meet(a, b, goal),
        _ => match circles::overlap(a, b) {
            Some(Ok(overlap)) => overlap,
            Some(Err(Unsure)) => goal.is_met(close_call(a, b)),
            None => goal.is_met(cored_relation(a, b)),
        },
    }
}

#[inline(always)]
fn strict_relation(overlap: bool) -> Relation {
    if overlap { Relation::Overlapping } else { Relation::Apart }
}

#[cold]
#[inline(never)]
fn close_call(a: View, b: View) -> Relation {
    pair::relation(a, b)
}

/// Calls `$query` out of line, in a copy of its own for two polygons and for two capsules, where telling the kinds apart
/// would be a fifth of the work. None is generic, so the library's own optimisation level applies to all.
macro_rules! out_of_line {
    ($query:ident($a:ident, $b:ident $(, $extra:ident: $type:ty)*) -> $answer:ty) => {{
        #[inline(never)]
        fn polygons(a: &Polygon, b: &Polygon $(, $extra: $type)*) -> $answer {
            $query(View::Polygon(a), View::Polygon(b) $(, $extra)*)
        }
        #[inline(never)]
        fn capsules(a: &Capsule, b: &Capsule $(, $extra: $type)*) -> $answer {
            $query(View::Capsule(a), View::Capsule(b) $(, $extra)*)
        }
        #[inline(never)]
        fn others(a: View, b: View $(, $extra: $type)*) -> $answer {
            $query(a, b $(, $extra)*)
        }
        match ($a, $b) {
            (View::Polygon(a), View::Polygon(b)) => polygons(a, b $(, $extra)*),
            (View::Capsule(a), View::Capsule(b)) => capsules(a, b $(, $extra)*),
            _ => others($a, $b $(, $extra)*),
        }
    }};
}

#[inline(always)]
fn cored_relation(a: View, b: View) -> Relation {
    out_of_line!(relation_by_cores(a, b) -> Relation)
}

#[inline(always)]
fn relation_by_cores(a: View, b: View) -> Relation {
    let (mut first, mut second) = (None, None);
    let overlap = match (Core::of(a, &mut first), Core::of(b, &mut second)) {
        (Core::Rod(a), Core::Rod(b)) => rods::overlap(a, b),
        (Core::Faces(a), Core::Faces(b)) => by_blocks!([a, b], polygons::overlap(a, b)),
        (Core::Rod(a), Core::Faces(b)) | (Core::Faces(b), Core::Rod(a)) => {
            by_blocks!([b], rods::overlap_with_polygon(a, b))
        }
        _ => Err(Unsure),
    };
    overlap.map_or_else(|Unsure| pair::relation(a, b), strict_relation)
}

#[inline(always)]
pub fn contact(a: View, b: View) -> Option<Contact> {
    match (a, b) {
        (View::Rect(a), View::Rect(b)) => return boxes::contact(a, b),
        (View::Circle(a), View::Circle(b)) => circles::contact(a, b),
        (View::Circle(circle), View::Rect(rect)) => circles::contact_with_rect::<false>(circle, rect),
        (View::Rect(rect), View::Circle(circle)) => circles::contact_with_rect::<true>(circle, rect),
        _ => return out_of_line!(contact_by_cores(a, b) -> Option<Contact>),
    }
    .unwrap_or_else(|Unsure| pair::contact(a, b).map(Contact::rebuilt))
}

#[inline(always)]
fn contact_by_cores(a: View, b: View) -> Option<Contact> {
    let (mut first, mut second) = (None, None);
    match (Core::of(a, &mut first), Core::of(b, &mut second)) {
        (Core::Rod(a), Core::Rod(b)) => rods::contact(a, b),
        (Core::Faces(a), Core::Faces(b)) => by_blocks!([a, b], polygons::contact(a, b)),
        (first @ Core::Rod(a), Core::Faces(b)) | (first @ Core::Faces(b), Core::Rod(a)) => {
            by_blocks!([b], rods::contact_with_polygon(a, b, usize::from(matches!(first, Core::Faces(_)))))
        }
        _ => Err(Unsure),
    }
    .unwrap_or_else(|Unsure| pair::contact(a, b).map(Contact::rebuilt))
}

/// A contact at one point, from measures that are within 2⁻²⁹ of `size`. `moved` is the first core's largest coordinate.
/// A push along an axis is left to the general algorithm, which makes it exact.
#[inline(always)]
fn slanted_contact(normal: Wide, depth: f64, point: Wide, moved: f32, size: f64) -> Filtered<Option<Contact>> {
    const NOISE: f64 = 1.0 / (1 << 29) as f64;
    /// Allows for the padding carrying a coordinate into the next power of two.
    const ROOM: f64 = 1.0 + 4.0 * f32::EPSILON as f64;
    sure(lesser(normal.x.abs(), normal.y.abs()) > NOISE)?;
    let (depth, moved) = (depth + NOISE * size, f64::from(moved));
    // In steps of a coordinate, rounding it loses up to 0.71 along the normal. Rounding the normal, the depth and their
    // product loses up to 1.92 steps of the depth, which for a shallow push is 0.24 more. So one step covers all.
    let depth = if (depth < moved / 8.0) & (moved > 1.0 / f64::from(FILTER_RANGE)) {
        (depth + step((moved + depth) * ROOM)) as f32
    } else {
        deep_push(depth, normal, moved)
    };
    Ok(Some(Contact::new(normal.narrow(), depth, [point.narrow(); 2])))
}

#[inline(never)]
fn deep_push(depth: f64, normal: Wide, moved: f64) -> f32 {
    padded_depth(depth, normal, Wide::new(moved, moved))
}

/// A ray or a cast. For a cast, `motion` runs from the second shape's motion to the first one's.
#[inline(always)]
pub fn sweep(a: View, motion: Delta, b: View, goal: Goal) -> Option<Hit> {
    // As two arguments, the motion stays in registers.
    let Delta { from, to } = motion;
    match (a, b) {
        (View::Rect(a), View::Rect(b)) => boxes::sweep(a, motion, b, goal),
        (View::Point(&a), View::Rect(b)) if a.is_finite() => boxes::sweep(&Rect::ordered(a, a), motion, b, goal),
        _ => return out_of_line!(sweep_by_cores(a, b, from: Vec2, to: Vec2, goal: Goal) -> Option<Hit>),
    }
    .unwrap_or_else(|Unsure| general_sweep(a, motion, b, goal))
}

#[inline(always)]
fn sweep_by_cores(a: View, b: View, from: Vec2, to: Vec2, goal: Goal) -> Option<Hit> {
    let (motion, mut first, mut second) = (Delta { from, to }, None, None);
    match (Core::of(a, &mut first), Core::of(b, &mut second)) {
        (Core::Faces(a), Core::Faces(b)) => by_blocks!([a, b], polygons::cast(a, motion, b)),
        _ => sure(bounds_miss(a, motion, b, goal)).map(|()| None),
    }
    .unwrap_or_else(|Unsure| general_sweep(a, motion, b, goal))
}

/// True only if the shapes' bounds never meet.
#[inline]
fn bounds_miss(a: View, motion: Delta, b: View, goal: Goal) -> bool {
    let bounds = [a.bounds(), b.bounds()];
    // Only a radius can reach past the end of the number range, where bounds stop.
    let is_held = |shape, bounds: &Rect| {
        !matches!(shape, View::Circle(_) | View::Capsule(_)) || bounds.magnitudes().magnitude() < f32::MAX.into()
    };
    boxes::Slabs::new(&bounds[0], motion, &bounds[1], goal).miss_bits() != 0
        && is_held(a, &bounds[0])
        && is_held(b, &bounds[1])
}

#[inline(never)]
fn general_sweep(a: View, motion: Delta, b: View, goal: Goal) -> Option<Hit> {
    if !(motion.from.is_finite() && motion.to.is_finite()) {
        return None;
    }
    let start = relation(a, b);
    if !goal.is_met(start) {
        return pair::sweep(a, motion, b, goal);
    }
    let contact = contact(a, b)?;
    let point = if goal == Goal::Touch { motion.from } else { contact.points()[0] };
    Some(Hit { time: 0.0, point, normal: contact.normal, started_inside: start == Relation::Overlapping })
}

/// What the filters can see of a shape.
#[derive(Clone, Copy)]
enum Core<'a> {
    Rod(Rod),
    Faces(&'a Faces),
    Other,
}

impl<'a> Core<'a> {
    #[inline(always)]
    fn of(shape: View<'a>, room: &'a mut Option<Faces>) -> Self {
        let faces = |faces: &'a Faces| if faces.is_empty() { Self::Other } else { Self::Faces(faces) };
        let rod = |a, b, radius| Self::Rod(Rod { ends: [a, b], radius });
        match shape {
            View::Point(&point) if point.is_finite() => rod(point, point, 0.0),
            View::Point(_) => Self::Other,
            View::Segment(segment) => rod(segment.a(), segment.b(), 0.0),
            View::Circle(circle) => rod(circle.center(), circle.center(), circle.radius()),
            View::Capsule(capsule) => rod(capsule.a(), capsule.b(), capsule.radius()),
            View::Rect(rect) => faces(room.insert(Faces::of_rect(rect))),
            View::Polygon(polygon) => faces(polygon.outline().faces()),
        }
    }
}
