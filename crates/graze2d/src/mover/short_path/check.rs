//! Checking that the short path agrees with the full stages. Only tests do that.

use super::Floor;
use crate::binding::{correction, leeway};
use crate::math::{DVec2, Few, Vec2};
use crate::mover::character::{Character, MoveBuffers, PlannedMove};
use crate::mover::stance::Stance;
use crate::mover::{Move, Response};
use crate::query::Hit;
use crate::world::BodyId;

impl Character<'_> {
    /// Panics unless the full stages come to the same bits.
    pub(super) fn check_short_path(
        &self,
        wish: DVec2,
        has_closure: bool,
        buffers: &mut MoveBuffers,
        (short, floor): (&Move, Floor),
    ) {
        let mut has_asked = false;
        let mut respond = |_, _| {
            has_asked = true;
            Response::Slide
        };
        let stuck = (self.settings().pushes != 0).then_some(&[][..]);
        let mut full = Move::at(Vec2::ZERO);
        let plan = self.plan_in_full(wish, has_closure.then_some(&mut respond), stuck, buffers, &mut full).ok();
        let is_alike = |plan: &PlannedMove| plan.stance == Stance { floor, ..Stance::BLANK } && plan.push.is_none();
        let agrees = plan.as_ref().is_some_and(is_alike) && full == *short && bits(&full) == bits(short);
        assert!(
            agrees && !has_asked,
            "the paths part for {:?} by {wish:?}:\nshort {:?}\nfull  {:?}",
            self.surroundings().body(),
            (short, floor),
            (full, plan.map(|plan| plan.stance)),
        );
    }
}

/// The bits of a move's numbers, since `==` does not tell 0.0 from -0.0.
fn bits(moved: &Move) -> impl PartialEq {
    let of_hit = |(_, hit): (BodyId, Hit)| {
        [hit.time, hit.point.x, hit.point.y, hit.normal.x, hit.normal.y, leeway(&hit).0].map(f32::to_bits)
    };
    let hits = [moved.floor, moved.wall, moved.ceiling, moved.hit].each(|hit| hit.map(of_hit));
    (moved.position.to_array().each(f32::to_bits), hits, correction(moved).each(f64::to_bits))
}
