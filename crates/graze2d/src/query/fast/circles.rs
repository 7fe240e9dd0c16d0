//! A circle against a circle, a rect or a point: all come down to the distance between two points.

use super::boxes::{NORMALS, onto_side, shallowest_side};
use super::{Filtered, slanted_contact, sure};
use crate::exact::{Vector, delta};
use crate::math::Vec2;
use crate::math::scalar::add_up;
use crate::query::Contact;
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
/// a step is at least one rounding, so 16 steps between the squares settle it. Infinity is the step after the largest
/// number, which is as near as an overflow can be to it; NaN is further on, and so rightly apart.
#[inline(always)]
fn is_within(offset: Vec2, reach: f32) -> Filtered<bool> {
    const STEPS: u32 = 16;
    let [length, reach] = [offset.x * offset.x + offset.y * offset.y, reach * reach].map(f32::to_bits);
    sure(length.wrapping_sub(reach).wrapping_add(STEPS) > 2 * STEPS).map(|()| length < reach)
}

#[inline(always)]
pub fn contact(a: &Circle, b: &Circle) -> Filtered<Option<Contact>> {
    if !is_within(a.center() - b.center(), a.radius() + b.radius())? {
        return Ok(None);
    }
    between_points(a.center(), a.radius(), b.center(), b.radius())
}

#[inline(always)]
fn between_points(a: Vec2, a_radius: f32, b: Vec2, b_radius: f32) -> Filtered<Option<Contact>> {
    let (offset, reach) = (delta(b, a).wide(), f64::from(a_radius) + f64::from(b_radius));
    let distance = offset.length();
    // The division need not wait for the root.
    let normal = offset / offset.length_squared() * distance;
    slanted_contact(normal, reach - distance, b.wide() + normal * b_radius.into(), a.magnitude(), reach)
}

/// The circle is the first shape, or if `SWAPPED` the second.
#[inline(always)]
pub fn contact_with_rect<const SWAPPED: bool>(circle: &Circle, rect: &Rect) -> Filtered<Option<Contact>> {
    let (center, radius, corner) = (circle.center(), circle.radius(), nearest(rect, circle));

    let offset = center - corner;
    if !is_within(offset, radius)? {
        return Ok(None);
    }
    if (offset.x != 0.0) & (offset.y != 0.0) {
        return if SWAPPED {
            between_points(corner, 0.0, center, radius)
        } else {
            between_points(center, radius, corner, 0.0)
        };
    }
    // As in the general algorithm, the moving shape must reach an f32 that is clear.
    let side = shallowest_side(&Rect::ordered(center, center), rect);
    let outwards = NORMALS[side];
    let sign = outwards.x + outwards.y;
    let (face, middle) = (sign * rect.lanes()[side], sign * center.to_array()[side % 2]);
    let (clear, rear) = if SWAPPED { (add_up(-middle, radius), face) } else { (add_up(face, radius), -middle) };
    sure(clear < f32::MAX)?;
    let (normal, point) = match SWAPPED {
        true => (-outwards, center.saturating_add(outwards * -radius)),
        false => (outwards, onto_side(rect, side, center)),
    };
    Ok(Some(Contact::new(normal, add_up(clear, rear), [point; 2])))
}
