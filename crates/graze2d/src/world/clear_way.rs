//! Whether a moving body has open space around it. Most moves in a game do, and then need none of the mover's work.

use super::id::Home;
use super::{BodyId, BodyStore};
use crate::broad::tree::index_of;
use crate::math::Vec2;
use crate::math::scalar::greater;
use crate::query::parts::{Grain, Scope};
use crate::shape::{Posed, Rect, Shape};

/// A share of the largest coordinate: 8 to 16 ulps. It covers the rounding of the body at both ends of its way, of the
/// motion, and of the sums that make the region.
const MARGIN: f32 = 8.0 * f32::EPSILON;

/// Beyond this a coordinate may be cut off at the end of the number range.
const LARGEST: f32 = f32::MAX / 8.0;

impl BodyStore {
    /// True only if a moving body stays well clear of all others that it meets on these layers, as it moves by `motion`.
    #[inline(always)]
    pub fn is_way_clear(&self, id: BodyId, motion: Vec2, layers: u32) -> bool {
        let Ok(Home::Moving(slot)) = self.ids.home(id) else { return false };
        let layers = layers & self.moving.attributes(slot).mask;
        let own = self.moving.footprint(slot);
        let bounds = own.bounds();
        let magnitude = greater(bounds.magnitude(), own.position().magnitude()) + motion.magnitude();
        let margin = MARGIN * magnitude + f32::MIN_POSITIVE;
        let margin = Vec2::new(margin, margin);
        let low = bounds.min() + motion.min(Vec2::ZERO) - margin;
        let high = bounds.max() + motion.max(Vec2::ZERO) + margin;
        let region = Rect::from_lanes([low.x, low.y, high.x, high.y]);
        magnitude < LARGEST && !self.may_meet_fixed(&region, layers) && !self.may_meet_moving(&region, layers, slot)
    }

    #[inline(always)]
    fn may_meet_fixed(&self, region: &Rect, layers: u32) -> bool {
        self.fixed.tree.any_meeting(*region.lanes(), layers, |key, _| may_reach_into(self.posed(key), region))
    }

    #[inline(always)]
    fn may_meet_moving(&self, region: &Rect, layers: u32, own_slot: usize) -> bool {
        let is_in_the_way = |slot: usize| {
            let is_near = slot != own_slot && self.moving.footprint(slot).bounds().meets(region);
            is_near && may_reach_into(self.moving.posed(slot), region)
        };
        self.moving.kinds.layers() & layers != 0
            && (self.moving.tree_for(layers))
                .is_none_or(|tree| tree.any_meeting(*region.lanes(), layers, |key, _| is_in_the_way(index_of(key))))
    }
}

/// For a body whose bounds meet the region. Those of a grid say little.
#[inline(never)]
fn may_reach_into(body: Posed, region: &Rect) -> bool {
    let scope = Scope::within((*region).into(), Grain::Cells);
    !matches!(body.shape, Shape::Grid(_))
        || body.with_view(|shape| shape.parts().is_none_or(|parts| parts.any_leaf(&scope, &mut |_| true)))
}
