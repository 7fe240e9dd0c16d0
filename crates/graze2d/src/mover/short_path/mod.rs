//! The short path: a quick way to the very outcome of the full stages, for the moves that games make most.
//!
//! It serves any body that has nothing near its way. It also serves a *rounded box* (a rect, a circle, or an upright or level
//! capsule) that starts free among a few solids of that kind: in the air, on the ground, landing, and along walls.
//!
//! It is no second mover. It asks the same functions as the full stages which leg comes next and where to round to, and where a path
//! meets anything but the middle of a face. What it lacks is all that those stages keep at hand for the rare cases. At the first sign of
//! one, such as a slope, a lip, a step up, a crate, a sensor or a closure, it *gives up* by returning `None`. It has changed nothing
//! and told nobody by then, and the full stages start anew.
//!
//! Only this path reads the world's index of cells. Whether it is taken can therefore depend on earlier queries, which is safe only
//! because no outcome depends on that.
//!
//! | File | Job | Stands in for |
//! | --- | --- | --- |
//! | `mod` | Open space, and the stages | `character` |
//! | `nearby` | The solids around the body | `sweep::fetch` |
//! | `faces`, `corners` | Where a path is stopped | `sweep::cast` |
//! | `slide` | The legs, and rounding their end | `motion` |
//! | `walk` | A platformer's surfaces and its floor | `character::walk` and `character::floor` |
//! | `level` | All of that in one pass, on level ground | |
//! | `check` | Making the move again in full, to compare. Tests turn it on by the feature `check-short-path` | |

mod check;
mod corners;
mod faces;
mod level;
mod nearby;
mod slide;
#[cfg(test)]
mod tests;
mod walk;

pub use nearby::Solid;

use super::Move;
use super::character::{Character, MoveBuffers};
use super::stance::BodyLeaf;
use super::sweep::{Collider, can_move};
use crate::math::{DVec2, Rotation, Vec2};
use crate::query::RoundedBox;
use crate::shape::{AsView, Rect};
use crate::world::Near;
use nearby::{Nearby, region_of};
use slide::ShortMove;

/// Whether each short move is checked against the full stages. The feature also needs debug assertions, so that a release build
/// with all features is not slowed down.
const CHECKS: bool = cfg!(any(test, all(debug_assertions, feature = "check-short-path")));

/// The floor that the body ends on, if any.
pub type Floor = Option<BodyLeaf>;

/// What a first look finds along a body's way.
pub enum Way {
    /// Nothing, so the body ends here.
    Open(Vec2),
    /// Some bodies, near these offsets from its position.
    Among(Rect),
}

impl Character<'_> {
    /// Runs `look_ahead` and then `move_among`. `outcome` must hold only the body's position so far.
    #[inline(always)]
    pub fn take_short_path(
        &self,
        wish: DVec2,
        has_closure: bool,
        buffers: &mut MoveBuffers,
        outcome: &mut Move,
    ) -> Option<Floor> {
        let mut near = Near::default();
        match self.look_ahead(wish, &mut near, buffers)? {
            Way::Open(position) => {
                outcome.position = position;
                Some(None)
            }
            Way::Among(_) if has_closure => None,
            Way::Among(offsets) => self.move_among(&near, &offsets, wish, buffers, outcome),
        }
    }

    /// The first stage: finds the bodies that are `near` the way.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn look_ahead(&self, wish: DVec2, near: &mut Near, buffers: &mut MoveBuffers) -> Option<Way> {
        if !self.stance().is_calm() {
            return None;
        }
        let body = self.surroundings().body();
        let offsets = Rect::spanning(Vec2::ZERO, wish.narrow());
        self.surroundings().find_near(&region_of(body, &offsets)?, near)?;
        if !near.is_empty() {
            return Some(Way::Among(offsets));
        }
        // Rounding can flatten a turned body, which is then refused.
        let has_area = match body.rotation() {
            Rotation::IDENTITY => can_move(body.local_shape()),
            _ => Collider::has_area(body.local_shape(), body.rotation()),
        };
        let start = body.position().to_f64();
        let end = if start + wish == start { body.position() } else { (start + wish).narrow() };
        if CHECKS && has_area {
            self.check_short_path(wish, true, buffers, (&Move::at(end), None));
        }
        has_area.then_some(Way::Open(end))
    }

    /// The second stage, for a move without a closure, into an `outcome` that has only the body's position.
    #[inline(never)]
    pub fn move_among(
        self,
        near: &Near,
        offsets: &Rect,
        wish: DVec2,
        buffers: &mut MoveBuffers,
        outcome: &mut Move,
    ) -> Option<Floor> {
        let (body, settings) = (self.surroundings().body(), self.settings());
        let shape = body.local_shape().view();
        let rounded = RoundedBox::of(shape).filter(|_| settings.response.blocks())?;
        let is_as_given = body.rotation() == Rotation::IDENTITY || rounded.core().magnitude() == 0.0;
        let is_upright = settings.rules.as_ref().is_none_or(|rules| rules.up.x == 0.0 || rules.up.y == 0.0);
        let mut nearby =
            Nearby::new(&self, shape, (is_as_given && is_upright).then_some(rounded)?, &mut buffers.solids);
        nearby.fill(near, offsets)?;

        let start = body.position().to_f64();
        let mut short = ShortMove { nearby: &mut nearby, outcome, position: start, held_by: [None; 2] };
        let mut floor = None;
        if let Some(rules) = &settings.rules {
            floor = short.walk_on_level(rules, wish);
        }
        if floor.is_none() {
            floor = short.make_legs(wish)?;
        }
        short.come_to_rest(start)?;
        if CHECKS {
            self.check_short_path(wish, false, buffers, (outcome, floor));
        }
        Some(floor)
    }
}
