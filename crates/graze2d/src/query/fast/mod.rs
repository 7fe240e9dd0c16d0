//! Filters in front of the general algorithm, for convex shapes that are not near a tie.
//!
//! Each works in plain floats with a bound on its error, and is [`Unsure`] within that bound of any tie. Errors are
//! counted in roundings of 2⁻²⁴. SIMD code uses only operations that IEEE 754 defines to the bit, so which path
//! answers, and what it says, is the same on every CPU.
//!
//! This file picks the filter for two shapes:
//!
//! | Shapes | Relation and contact | Ray and cast |
//! | --- | --- | --- |
//! | Two rects | `boxes` | `boxes` |
//! | Circles and points | `circles` | `circles` |
//! | Rects, circles, and capsules along an axis | `rounded_boxes` | `rounded_cast` |
//! | Other capsules and segments; circles against polygons | `capsules` | `rounded_cast` |
//! | Polygons and rects | `polygons` | `polygons`, also for rays and segments |
//!
//! Two more serve the world, and give the same bits: `batches` takes eight pairs of rounded boxes at once, and `unplaced`
//! takes polygons with their poses.

mod batches;
mod boxes;
mod capsules;
mod circles;
mod faces;
mod polygons;
mod rounded_boxes;
mod rounded_cast;
pub mod unplaced;

use super::convex::{Goal, padded_depth};
use super::{Contact, Hit, Relation, composite, pair};
use crate::exact::Delta;
use crate::math::scalar::{lesser, ulp};
use crate::math::{DVec2, Vec2};
use crate::shape::{BoxPolygon, Capsule, Circle, MAX_SMALL_VERTICES, Packed, Polygon, Rect, SmallPolygon, View};
pub use batches::RoundedBoxes;
pub use boxes::ray_through_face;
use capsules::Stadium;
pub use rounded_boxes::RoundedBox;

/// The greatest relative error of one f32 operation.
const ROUNDING: f32 = f32::EPSILON / 2.0;

/// Filters in f32 take numbers up to this size, and lengths down to its reciprocal. Their products then stay far
/// inside f32's range of 2⁻¹²⁶ to 2¹²⁸.
const FILTER_RANGE: f32 = (1u64 << 40) as f32;

/// The general algorithm must answer.
struct Unsure;

type Filtered<T> = Result<T, Unsure>;

#[inline(always)]
fn sure(condition: bool) -> Filtered<()> {
    if condition { Ok(()) } else { Err(Unsure) }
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
#[cfg_attr(not(target_family = "wasm"), inline(always))]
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

/// A round character that rests on a wall or a floor is a tie in every frame, so it is spared the general algorithm.
#[cold]
#[inline(never)]
fn close_call(a: View, b: View) -> Relation {
    let is_flush = RoundedBox::pair(a, b).is_some_and(|[a, b]| a.is_flush_with(b));
    if is_flush { Relation::Touching } else { pair::relation(a, b) }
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
        fn posed(a: &SmallPolygon, b: &SmallPolygon $(, $extra: $type)*) -> $answer {
            $query(View::Small(a), View::Small(b) $(, $extra)*)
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
            (View::Small(a), View::Small(b)) => posed(a, b $(, $extra)*),
            (View::Capsule(a), View::Capsule(b)) => capsules(a, b $(, $extra)*),
            _ => others($a, $b $(, $extra)*),
        }
    }};
}

#[inline(always)]
fn cored_relation(a: View, b: View) -> Relation {
    out_of_line!(relation_by_cores(a, b) -> Relation)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn relation_by_cores(a: View, b: View) -> Relation {
    if a.is_composite() | b.is_composite() {
        return composite::relation(a, b);
    }
    filtered_overlap(a, b).map_or_else(|Unsure| close_call(a, b), strict_relation)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn filtered_overlap(a: View, b: View) -> Filtered<bool> {
    if let Some([a, b]) = RoundedBox::pair(a, b) {
        return rounded_boxes::overlap(a, b);
    }
    match (stadium_of(a), stadium_of(b)) {
        (Some(a), Some(b)) => capsules::overlap(a, b),
        (None, None) => polygons::overlap(polygon_of(a, &mut None)?, polygon_of(b, &mut None)?),
        (Some(a), None) => capsules::overlap_with_polygon(a, polygon_of(b, &mut None)?),
        (None, Some(b)) => capsules::overlap_with_polygon(b, polygon_of(a, &mut None)?),
    }
}

#[inline(never)]
pub fn contact(a: View, b: View) -> Option<Contact> {
    contact_in_line(a, b)
}

/// For a caller that knows the kinds of its shapes, so that only one arm is left.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn contact_in_line(a: View, b: View) -> Option<Contact> {
    match (a, b) {
        (View::Rect(a), View::Rect(b)) => return boxes::contact(a, b),
        (View::Circle(a), View::Circle(b)) => circles::contact(a, b),
        (View::Circle(a), View::Rect(b)) => rounded_boxes::contact(a.into(), b.into()),
        (View::Rect(a), View::Circle(b)) => rounded_boxes::contact(a.into(), b.into()),
        _ => return out_of_line!(contact_by_cores(a, b) -> Option<Contact>),
    }
    .unwrap_or_else(|Unsure| pair::contact(a, b).map(Contact::rebuilt))
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn contact_by_cores(a: View, b: View) -> Option<Contact> {
    filtered_contact(a, b).unwrap_or_else(|Unsure| pair::contact(a, b).map(Contact::rebuilt))
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn filtered_contact(a: View, b: View) -> Filtered<Option<Contact>> {
    if let Some([a, b]) = RoundedBox::pair(a, b) {
        return rounded_boxes::contact(a, b);
    }
    match (stadium_of(a), stadium_of(b)) {
        (Some(a), Some(b)) => capsules::contact(a, b),
        (None, None) => polygons::contact(polygon_of(a, &mut None)?, polygon_of(b, &mut None)?),
        (Some(a), None) => capsules::contact_with_polygon(a, polygon_of(b, &mut None)?, 0),
        (None, Some(b)) => capsules::contact_with_polygon(b, polygon_of(a, &mut None)?, 1),
    }
}

/// The error of the measures of a slanted contact, as a share of the lengths that they come from.
const NOISE: f64 = 1.0 / (1 << 29) as f64;

/// Allows for the padding of a depth carrying a coordinate into the next power of two.
const ROOM: f64 = 1.0 + 4.0 * f32::EPSILON as f64;

/// A push is shallow if it is shorter than this share of the coordinates that it moves.
const SHALLOW: f64 = 1.0 / 8.0;

/// A contact at one point, from measures that are within `NOISE` of `size`. `moved` is the first core's largest coordinate.
/// A push along an axis is left to the general algorithm, which makes it exact.
#[inline(always)]
fn slanted_contact(normal: DVec2, depth: f64, point: DVec2, moved: f32, size: f64) -> Filtered<Option<Contact>> {
    sure(lesser(normal.x.abs(), normal.y.abs()) > NOISE)?;
    let depth = depth + NOISE * size;
    let moved = f64::from(moved);
    // In ulps of a coordinate, rounding it loses up to 0.71 along the normal. Rounding the normal, the depth and their
    // product loses up to 1.92 ulps of the depth, which for a shallow push is 0.24 more. So one ulp covers all.
    let depth = if (depth < moved * SHALLOW) & (moved > 1.0 / f64::from(FILTER_RANGE)) {
        (depth + ulp((moved + depth) * ROOM)) as f32
    } else {
        deep_push(depth, normal, moved)
    };
    Ok(Some(Contact::new(normal.narrow(), depth, [point.narrow(); 2])))
}

/// Whether `slanted_contact` pads this depth alike for any largest coordinate that is within some roundings of `size` of
/// `moved`, which is no larger than that.
#[inline(always)]
fn pads_alike(depth: f64, moved: f32, size: f32) -> bool {
    /// Far more than the noise, the room, and those roundings.
    const SPARE: f32 = 1.0 / 1024.0;
    let exponent = |value: f32| value.to_bits() >> (f32::MANTISSA_DIGITS - 1);
    let [least, most] = [moved - SPARE * size, moved + SPARE * size];
    let depth = depth as f32;
    (depth < least * SHALLOW as f32)
        & (least > 1.0 / FILTER_RANGE)
        & (exponent(least) == exponent(most + depth * (1.0 + SPARE)))
}

#[inline(never)]
fn deep_push(depth: f64, normal: DVec2, moved: f64) -> f32 {
    padded_depth(depth, normal, DVec2::new(moved, moved))
}

/// A ray or a cast. For a cast, `motion` runs from the second shape's motion to the first one's.
#[inline(never)]
pub fn sweep(a: View, motion: Delta, b: View, goal: Goal) -> Option<Hit> {
    sweep_in_line(a, motion, b, goal)
}

/// The same, for a caller that knows the kinds of its shapes.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn sweep_in_line(a: View, motion: Delta, b: View, goal: Goal) -> Option<Hit> {
    // As two arguments, the motion stays in registers.
    let Delta { from, to } = motion;
    match (a, b) {
        (View::Rect(a), View::Rect(b)) => boxes::sweep(a, motion, b, goal),
        (View::Point(&a), View::Rect(b)) if a.is_finite() => boxes::sweep(&Rect::ordered(a, a), motion, b, goal),
        _ => {
            return out_of_line!(sweep_by_cores(a, b, from: Vec2, to: Vec2, goal: Goal) -> Option<Hit>);
        }
    }
    .unwrap_or_else(|Unsure| general_sweep(a, motion, b, goal))
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn sweep_by_cores(a: View, b: View, from: Vec2, to: Vec2, goal: Goal) -> Option<Hit> {
    let motion = Delta { from, to };
    if a.is_composite() | b.is_composite() {
        return composite::sweep(a, motion, b, goal);
    }
    filtered_sweep(a, motion, b, goal).unwrap_or_else(|Unsure| general_sweep(a, motion, b, goal).map(Hit::rebuilt))
}

#[inline(always)]
fn filtered_sweep(a: View, motion: Delta, b: View, goal: Goal) -> Filtered<Option<Hit>> {
    let as_polygon = |line: Stadium| BoxPolygon::of_segment(line.ends[0], line.ends[1]);
    let as_circle = |point: Stadium| Circle::around(point.ends[0], point.radius);
    match (stadium_of(a), stadium_of(b)) {
        (None, None) => polygons::cast(polygon_of(a, &mut None)?, motion, polygon_of(b, &mut None)?, goal),
        (Some(a), None) if a.radius == 0.0 => {
            polygons::cast(as_polygon(a).packed(), motion, polygon_of(b, &mut None)?, goal)
        }
        (None, Some(b)) if b.radius == 0.0 => {
            polygons::cast(polygon_of(a, &mut None)?, motion, as_polygon(b).packed(), goal)
        }
        (Some(a), Some(b)) if a.is_circle() && b.is_circle() => {
            circles::cast(&as_circle(a), motion, &as_circle(b), goal)
        }
        _ if bounds_miss(a, motion, b, goal) => Ok(None),
        _ => rounded_cast::cast(a, motion, b, goal),
    }
}

/// What `sweep` gives for a ray and a circle, for a caller that knows their kinds.
#[inline(always)]
pub fn ray_at_circle(circle: &Circle, from: Vec2, to: Vec2) -> Option<Hit> {
    let motion = Delta { from, to };
    circles::cast(&Circle::around(from, 0.0), motion, circle, Goal::Touch).unwrap_or_else(|Unsure| {
        general_sweep(View::Point(&from), motion, View::Circle(circle), Goal::Touch).map(Hit::rebuilt)
    })
}

/// True only if the shapes' bounds never meet.
#[inline]
fn bounds_miss(a: View, motion: Delta, b: View, goal: Goal) -> bool {
    let bounds = [a.loose_bounds(), b.loose_bounds()];
    // Only a radius can reach past the end of the number range, where bounds stop.
    let is_held =
        |shape, bounds: &Rect| !matches!(shape, View::Circle(_) | View::Capsule(_)) || bounds.magnitude() < f32::MAX;
    boxes::Slabs::new(&bounds[0], motion, &bounds[1], goal).miss_bits() != 0
        && is_held(a, &bounds[0])
        && is_held(b, &bounds[1])
}

#[inline(never)]
fn general_sweep(a: View, motion: Delta, b: View, goal: Goal) -> Option<Hit> {
    if !(motion.from.is_finite() && motion.to.is_finite()) || bounds_miss(a, motion, b, goal) {
        return None;
    }
    let start = relation(a, b);
    if !goal.is_met(start) {
        return pair::impact(a, motion, b, goal).map(|impact| impact.hit(motion, goal));
    }
    hit_at_start(a, motion, b, goal, start)
}

/// For shapes whose relation at the `start` meets the goal.
pub fn hit_at_start(a: View, motion: Delta, b: View, goal: Goal, start: Relation) -> Option<Hit> {
    let contact = contact(a, b)?;
    let (point, depth) = if goal == Goal::Touch { (motion.from, contact.depth) } else { (contact.points()[0], 0.0) };
    let scale = a.bounds().union(&b.bounds()).magnitude();
    let hit = Hit::new(0.0, point, contact.normal, scale.into()).sunk_by(depth);
    Some(Hit { started_inside: start == Relation::Overlapping, ..hit })
}

/// A shape whose core is a point or a segment.
///
/// This and `polygon_of` do not share an enum, in which the compiler would split pointers to lay them over floats.
#[inline(always)]
fn stadium_of(shape: View) -> Option<Stadium> {
    let stadium = |a, b, radius| Some(Stadium { ends: [a, b], radius });
    match shape {
        View::Point(&point) if point.is_finite() => stadium(point, point, 0.0),
        View::Segment(segment) => stadium(segment.a(), segment.b(), 0.0),
        View::Circle(circle) => stadium(circle.center(), circle.center(), circle.radius()),
        View::Capsule(capsule) => stadium(capsule.a(), capsule.b(), capsule.radius()),
        View::Rect(rect) if !rect.has_area() => stadium(rect.min(), rect.max(), 0.0),
        _ => None,
    }
}

/// A shape that is no stadium, if it is convex, small, and within the filters' range.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn polygon_of<'a>(shape: View<'a>, storage: &'a mut Option<BoxPolygon>) -> Filtered<Packed<'a>> {
    let polygon = match shape {
        View::Rect(rect) => BoxPolygon::packed(storage.insert(BoxPolygon::new(rect))),
        _ => shape.packed().ok_or(Unsure)?,
    };
    sure(polygon.convex && polygon.len() <= MAX_SMALL_VERTICES && polygon.magnitude() <= FILTER_RANGE)?;
    Ok(polygon)
}
