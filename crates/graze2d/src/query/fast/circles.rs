//! A circle against a circle, a rect or a point: all come down to the distance between two points.

use super::{Filtered, slanted_contact, sure};
use crate::exact::{Delta, Vector, delta};
use crate::math::Vec2;
use crate::math::scalar::{greater, is_near_f32, round_towards_zero, sqrt};
use crate::query::convex::Goal;
use crate::query::{Contact, Hit};
use crate::shape::{Circle, Rect, View};

/// `None` for other kinds of shape.
#[inline(always)]
pub fn overlap(a: View, b: View) -> Option<Filtered<bool>> {
    Some(match (a, b) {
        (View::Circle(a), View::Circle(b)) => is_within(a.center() - b.center(), a.radius() + b.radius()),
        (View::Circle(circle), View::Rect(rect)) | (View::Rect(rect), View::Circle(circle)) => {
            is_within(circle.center() - nearest(rect, circle), circle.radius())
        }
        (View::Circle(circle), View::Point(&point)) | (View::Point(&point), View::Circle(circle)) => {
            is_within(circle.center() - point, circle.radius())
        }
        _ => return None,
    })
}

#[inline(always)]
fn nearest(rect: &Rect, circle: &Circle) -> Vec2 {
    circle.center().max(rect.min()).min(rect.max())
}

/// Each square is within 4 roundings, or has underflowed. Floats that are not negative are ordered as their bits, and
/// an ulp is at least one rounding, so squares whose bits differ by more than 16 are surely in that order. The bits of
/// infinity follow those of the largest number, so an overflow is in doubt only beside that. NaN's are higher still: apart.
#[inline(always)]
pub fn is_within(offset: Vec2, reach: f32) -> Filtered<bool> {
    let [length, reach] = squares(offset, reach);
    sure(length.wrapping_sub(reach).wrapping_add(DOUBTFUL_ULPS) > 2 * DOUBTFUL_ULPS).map(|()| length < reach)
}

pub const DOUBTFUL_ULPS: u32 = 16;

#[inline(always)]
fn squares(offset: Vec2, reach: f32) -> [u32; 2] {
    [(offset.x * offset.x + offset.y * offset.y).to_bits(), (reach * reach).to_bits()]
}

#[inline(always)]
pub fn contact(a: &Circle, b: &Circle) -> Filtered<Option<Contact>> {
    if !is_within(a.center() - b.center(), a.radius() + b.radius())? {
        return Ok(None);
    }
    between_points(a.center(), a.radius(), b.center(), b.radius(), a.center().magnitude())
}

/// The contact of two discs that overlap. `moved` is the largest coordinate of the first shape's core.
#[inline(always)]
pub fn between_points(a: Vec2, a_radius: f32, b: Vec2, b_radius: f32, moved: f32) -> Filtered<Option<Contact>> {
    let offset = delta(b, a).to_f64();
    let reach = f64::from(a_radius) + f64::from(b_radius);
    let distance = offset.length();
    // The division need not wait for the root.
    let normal = offset / offset.length_squared() * distance;
    slanted_contact(normal, reach - distance, b.to_f64() + normal * b_radius.into(), moved, reach)
}

/// A ray or a cast: the smaller root of `|offset - time * motion|² = reach²`, in the form that does not cancel.
///
/// Neither difference of squares may lose more than 12 bits, and the reach must be at least 2⁻¹⁶ of the offset. The time
/// is then within 2⁻³⁷ of itself, which is 2¹⁶ f64 ulps, and the normal within 2⁻²⁹.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn cast(a: &Circle, motion: Delta, b: &Circle, goal: Goal) -> Filtered<Option<Hit>> {
    const DOUBT: f64 = 1.0 / (1 << 12) as f64;
    const MIN_REACH_SQUARED: f64 = 1.0 / (1u64 << 32) as f64;
    let offset = delta(a.center(), b.center()).to_f64();
    let direction = motion.to_f64();
    let reach = f64::from(a.radius()) + f64::from(b.radius());
    let gap = offset.length_squared() - reach * reach;
    sure((gap > DOUBT * offset.length_squared()) & (reach * reach > MIN_REACH_SQUARED * offset.length_squared()))?;

    let lateral = direction.cross(offset);
    let band = reach * reach * direction.length_squared();
    let discriminant = band - lateral * lateral;
    let approach = direction.dot(offset);
    // From outside, a line that comes near enough is far from square to the offset, so the sign of `approach` is sure.
    if (discriminant < -DOUBT * band) | (approach < 0.0) {
        return Ok(None);
    }
    sure(discriminant > DOUBT * band)?;
    let root = sqrt(discriminant);
    let time = gap / (approach + root);
    sure(!is_near_f32(time, 1 << 16) & (time > f32::MIN_POSITIVE.into()))?;
    if time > 1.0 {
        return Ok(None);
    }
    let normal = (direction * root + direction.left() * lateral) * (-reach / band);
    let point = b.center().to_f64() + normal * b.radius().into() + goal.carried(motion, time);
    let scale = greater(offset.magnitude(), b.center().magnitude().into());
    Ok(Some(Hit::new(round_towards_zero(time), point.round(), normal.narrow(), scale)))
}
