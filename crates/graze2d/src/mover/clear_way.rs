//! Whether a moving body has open space around it. Most moves in a game do, and then need none of the mover's work.

use crate::math::Vec2;
use crate::math::scalar::greater;
use crate::query::{Grain, Scope};
use crate::shape::{Posed, Rect, Shape};
use crate::world::{BodyRef, BodyStore};

/// A share of the largest coordinate: 8 to 16 ulps. It covers the rounding of the body at both ends of its way, of the
/// motion, and of the sums that make the region.
const MARGIN: f32 = 8.0 * f32::EPSILON;

/// Beyond this a coordinate may be cut off at the end of the number range.
const LARGEST: f32 = f32::MAX / 8.0;

/// True only if a moving body stays well clear of all others that it meets on these layers, as it moves by `motion`.
#[inline(always)]
pub fn is_way_clear(store: &BodyStore, body: BodyRef, motion: Vec2, layers: u32) -> bool {
    let Some(bounds) = store.moving_bounds(body.id()) else { return false };
    let magnitude = greater(bounds.magnitude(), body.position().magnitude()) + motion.magnitude();
    let margin = MARGIN * magnitude + f32::MIN_POSITIVE;
    let margin = Vec2::new(margin, margin);
    let low = bounds.min() + motion.min(Vec2::ZERO) - margin;
    let high = bounds.max() + motion.max(Vec2::ZERO) + margin;
    let region = Rect::from_lanes([low.x, low.y, high.x, high.y]);
    magnitude < LARGEST
        && !store.may_meet_another(body.id(), &region, layers & body.mask(), |other| may_reach_into(other, &region))
}

/// For a body whose bounds meet the region. Those of a grid say little.
#[inline(never)]
fn may_reach_into(body: Posed, region: &Rect) -> bool {
    let scope = Scope::within((*region).into(), Grain::Cells);
    !matches!(body.shape, Shape::Grid(_))
        || body.with_view(|shape| shape.composite().is_none_or(|composite| composite.any_leaf(&scope, &mut |_| true)))
}
