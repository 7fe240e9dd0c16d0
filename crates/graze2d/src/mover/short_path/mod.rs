//! The short path: a quick way to the very outcome of the full stages, for the moves that games make most.
//!
//! It serves any body that has nothing near its way. It also serves a box, a circle or a capsule along an axis that is free, and
//! meets a few convex solids: in the air, on the ground, landing, and along walls and slopes.
//!
//! It is no second mover. It asks the same functions as the full stages where a path meets an obstacle, which impact goes first,
//! which leg comes next and where to round to. What it lacks is all that those stages keep at hand for the rare cases. At the first
//! sign of one, such as a lip, a step, a crate, a sensor or a closure, it *gives up* by returning `None`. It has changed nothing and
//! told nobody by then, and the full stages start anew.
//!
//! | File | Job | Stands in for |
//! | --- | --- | --- |
//! | `mod` | Open space, and the stages | `character` |
//! | `vicinity` | The solids around the body, and a path among them | `sweep` |
//! | `slide` | The legs, and rounding their end | `motion` |
//! | `walk` | A platformer's surfaces and its floor | `character::walk` and `character::floor` |
//!
//! With the feature `check-short-path`, which the tests have, every move that it makes is made again in full and compared.

#[cfg(feature = "check-short-path")]
mod check;
mod slide;
#[cfg(test)]
mod tests;
mod vicinity;
mod walk;

pub use vicinity::VicinityBuffers;

use super::Move;
use super::character::{Character, MoveBuffers};
use super::stance::{BodyLeaf, Reshaping};
use super::sweep::{Collider, can_move};
use crate::math::{DVec2, Rotation};
use crate::query::RoundedBox;
use crate::shape::{AsView, DRect};
use crate::world::Near;
use slide::ShortMove;
use vicinity::{Vicinity, region_of};

/// The floor that the body ends on, if any.
pub type Floor = Option<BodyLeaf>;

impl Character<'_> {
    /// Works out a move into an `outcome` that has only the body's position, unless it gives up.
    #[inline(always)]
    pub fn take_short_path(
        &self,
        wish: DVec2,
        has_closure: bool,
        buffers: &mut MoveBuffers,
        outcome: &mut Move,
    ) -> Option<Floor> {
        let floor = self.try_short_path(wish, has_closure, &mut buffers.vicinity, outcome)?;
        #[cfg(feature = "check-short-path")]
        self.check_short_path(wish, has_closure, buffers, (outcome, floor));
        Some(floor)
    }

    #[inline(always)]
    fn try_short_path(
        &self,
        wish: DVec2,
        has_closure: bool,
        buffers: &mut VicinityBuffers,
        outcome: &mut Move,
    ) -> Option<Floor> {
        let stance = self.stance();
        if stance.dropping.is_some() || stance.reshaping != Reshaping::default() {
            return None;
        }
        let body = self.surroundings().body();
        let start = body.position().to_f64();
        let offsets = self.likely_offsets(wish);
        let region = region_of(self.surroundings(), offsets)?;
        let mut near = Near::nothing(self.surroundings().store());
        self.surroundings().find_near(&region, &mut near)?;
        if !near.is_empty() {
            return self.move_among(&near, offsets, wish, has_closure, buffers, outcome);
        }
        // Rounding can flatten a turned body, which is then refused.
        let has_area = match body.rotation() {
            Rotation::IDENTITY => can_move(body.local_shape()),
            _ => Collider::with(body, |_| ()).is_ok(),
        };
        if start + wish != start {
            outcome.position = (start + wish).narrow();
        }
        has_area.then_some(None)
    }

    /// Where most moves stay: between their ends, and for a platformer as far up or down from there as a slope may lead.
    #[inline(always)]
    fn likely_offsets(&self, wish: DVec2) -> DRect {
        let straight = DRect::at(DVec2::ZERO).swept(wish);
        self.settings().footing.as_ref().map_or(straight, |footing| {
            let rise = footing.up.abs() * footing.likely_rise(wish);
            DRect { min: straight.min - rise, max: straight.max + rise }
        })
    }

    #[inline(never)]
    fn move_among(
        &self,
        near: &Near,
        offsets: DRect,
        wish: DVec2,
        has_closure: bool,
        buffers: &mut VicinityBuffers,
        outcome: &mut Move,
    ) -> Option<Floor> {
        let body = self.surroundings().body();
        let shape = body.local_shape().view();
        let rounded = RoundedBox::of(shape).filter(|_| can_move(body.local_shape()) && !has_closure)?;
        let is_as_given = body.rotation() == Rotation::IDENTITY || rounded.core().magnitude() == 0.0;
        if !is_as_given || !self.settings().response.blocks() {
            return None;
        }
        let collider = Collider { shape, extent: DRect::from(rounded.core()).grown(rounded.radius().into()) };
        let mut vicinity = Vicinity::new(self, collider, rounded, buffers);
        vicinity.fill(near, offsets)?;
        ShortMove::new(self, vicinity, wish, outcome).make()
    }
}
