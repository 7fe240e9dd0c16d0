//! The third layer: what a character makes of the solids that it meets. It does no intersection geometry.
//!
//! | File | Job |
//! | --- | --- |
//! | `mod` | The stages of a move |
//! | `floor` | The one test of what a floor is, and finding the floor below |
//! | `stairs`, `climb` | Telling a step from a wall or a cliff, and climbing it |
//! | `walk` | A platformer's steering, and keeping it on the ground |
//! | `level_walk` | A shortcut past all the stages, for a walk on level ground |
//! | `one_way` | When a one-way solid holds, and dropping through |
//! | `assists` | Finding a crate to push, and slipping past a corner |
//! | `convoy`, `loose` | The bodies that follow a platform, a parent or a crate |

mod assists;
mod climb;
mod convoy;
mod floor;
mod level_walk;
mod loose;
mod one_way;
mod stairs;
mod walk;

pub use convoy::{Convoy, ConvoyBuffers};

use super::motion::{Ending, Motion, MotionBuffers, Respond, Start};
use super::settings::Settings;
use super::sweep::{Choice, Collider, Surroundings, SweepBuffers, Sweeper};
use super::{Move, Reply};
use crate::Error;
use crate::math::DVec2;
use crate::math::scalar::{lesser, round};
use crate::mover::stance::{Flight, Stance};
use crate::query::Hit;
use crate::query::form::DRect;
use crate::world::{BodyId, BodyRef, BodyStore};
use assists::{Assists, Push};
use floor::Feet;
use one_way::OneWays;
use walk::Walker;

/// A move up to this many times the body's size fetches all that it may meet at once.
const SHORT_MOVE: f64 = 2.0;

/// Cells below this share of the body's size are pixels to it.
const PIXEL_SHARE: f64 = 0.125;

#[derive(Default)]
pub struct MoveBuffers {
    sweep: SweepBuffers,
    motion: MotionBuffers,
}

/// A move that has been worked out.
pub struct PlannedMove {
    pub outcome: Move,
    /// What the body is to remember of it.
    pub stance: Stance,
    /// If there is one, the move was abandoned there.
    pub push: Option<Push>,
}

/// A body that is about to move, with all that its move depends on.
#[derive(Clone, Copy)]
pub struct Character<'a> {
    surroundings: Surroundings<'a>,
    settings: &'a Settings,
    stance: Stance,
}

impl<'a> Character<'a> {
    #[inline]
    pub fn new(store: &'a BodyStore, body: BodyRef<'a>, settings: &'a Settings) -> Self {
        let mask = body.mask() & settings.mask;
        let has_kin = store.has_kin(body.id());
        let surroundings =
            Surroundings { store, body, mask, choice: Choice::All, platform: &[], has_kin, merged_below: 0.0 };
        Self { surroundings, settings, stance: store.stance(body.id()) }
    }

    /// The same, with some bodies not there.
    pub fn ignoring(self, is_left_out: &'a dyn Fn(BodyRef) -> bool) -> Self {
        Self { surroundings: Surroundings { choice: Choice::AllBut(is_left_out), ..self.surroundings }, ..self }
    }

    pub fn surroundings(&self) -> &Surroundings<'a> {
        &self.surroundings
    }

    /// Sets up the lower layers, for a move in which every solid blocks.
    pub fn with_motion<R>(&self, buffers: &mut MoveBuffers, work: impl FnOnce(&mut Motion) -> R) -> Result<R, Error> {
        let one_ways = OneWays::new(self.surroundings.body, self.settings.footing, self.stance.dropping);
        Collider::with(self.surroundings.body, |collider| {
            let sweeper = Sweeper::new(self.merging_pixels(&collider), collider, &one_ways, &mut buffers.sweep);
            work(&mut Motion::new(sweeper, Reply::Slide, None, &mut buffers.motion))
        })
    }

    /// Works out a move. It is abandoned at a crate that is not among the `stuck` ones, unless those are `None`.
    #[inline]
    pub fn plan_move(
        &self,
        wish: DVec2,
        respond: Respond,
        stuck: Option<&[BodyId]>,
        buffers: &mut MoveBuffers,
    ) -> Result<PlannedMove, Error> {
        let mut plan = self.plan_by_any_means(wish, respond, stuck, buffers)?;
        plan.outcome.carried = self.stance.carried;
        if self.settings.material.restitution < 1.0 {
            let pull = self.stance.flight.map_or(0.0, |flight| round((wish - flight.motion.to_f64()).length()));
            plan.stance.flight = Some(Flight { motion: plan.outcome.velocity(wish.round()), pull });
        }
        Ok(plan)
    }

    #[inline(always)]
    fn plan_by_any_means(
        &self,
        wish: DVec2,
        mut respond: Respond,
        stuck: Option<&[BodyId]>,
        buffers: &mut MoveBuffers,
    ) -> Result<PlannedMove, Error> {
        let Some(walk) = self.level_walk(wish) else { return self.plan_in_full(wish, respond, stuck, buffers) };
        let Err(mut answers) = walk.confirm(&mut respond) else {
            return Ok(PlannedMove { outcome: walk.outcome, stance: walk.stance, push: None });
        };
        // The caller is not asked the same thing twice.
        let mut ask_anew = |body, hit: Hit| {
            let known = answers.iter_mut().find_map(|answer| answer.take_if(|(asked, _)| *asked == (body, hit.part)));
            known.map(|(_, response)| response).or_else(|| Some(respond.as_mut()?(body, hit))).unwrap_or(Reply::Slide)
        };
        self.plan_in_full(wish, Some(&mut ask_anew), stuck, buffers)
    }

    fn plan_in_full(
        &self,
        wish: DVec2,
        respond: Respond,
        stuck: Option<&[BodyId]>,
        buffers: &mut MoveBuffers,
    ) -> Result<PlannedMove, Error> {
        let mut one_ways = OneWays::new(self.surroundings.body, self.settings.footing, self.stance.dropping);
        one_ways.ignores_all = self.settings.drop_through;
        Collider::with(self.surroundings.body, |collider| {
            let is_one_response = respond.is_none() && self.settings.response.blocks();
            let surroundings = if is_one_response { self.merging_pixels(&collider) } else { self.surroundings };
            let sweeper = Sweeper::new(surroundings, collider, &one_ways, &mut buffers.sweep);
            let mut motion = Motion::new(sweeper, self.settings.response, respond, &mut buffers.motion);
            motion.material = self.settings.material.after(self.stance.flight, wish);
            let mut assists = Assists::new(self.settings, stuck);
            let stance = self.run_stages(&mut motion, &one_ways, &mut assists, wish);
            PlannedMove { outcome: motion.outcome, stance, push: assists.push }
        })
    }

    #[inline]
    fn merging_pixels(&self, collider: &Collider) -> Surroundings<'a> {
        Surroundings { merged_below: PIXEL_SHARE * collider.size(), ..self.surroundings }
    }

    fn run_stages(&self, motion: &mut Motion, one_ways: &OneWays, assists: &mut Assists, wish: DVec2) -> Stance {
        self.fetch_surroundings(motion, wish);
        if motion.push_out(self.settings.max_push_out) == Start::Crushed {
            motion.outcome.crushed = true;
            motion.outcome.stop();
            let floor = self.feet().and_then(|feet| feet.report_touched_floor(motion));
            return Stance { floor, ..Stance::default() };
        }
        let start = motion.position();
        let dropped_through = one_ways.surface_to_drop_through(&mut motion.sweeper, start);
        let (ending, mut floor) = match self.feet() {
            Some(feet) => Walker::new(feet, assists, start).walk(motion, wish),
            None => (glide(motion, assists, wish), None),
        };
        let floor_normal = motion.outcome.floor.map(|(_, hit)| hit.normal.to_f64());
        let offset = motion.position() - start;
        if offset != DVec2::ZERO && !ending.was_at_rest(offset, floor_normal, motion.resting_gap()) {
            motion.outcome.position = motion.settle().unwrap_or(motion.outcome.position);
        }
        if let Some(feet) = self.feet().filter(|feet| feet.is_wedged(motion, &ending, start)) {
            floor = feet.report_wedge(motion).or(floor);
        }
        let dropping = dropped_through.and_then(|surface| one_ways.drop_after(motion, surface, ending.wish));
        Stance { floor, dropping, ..Stance::default() }
    }

    /// Fetches in one go what a short move is likely to need. A slide stays in the circle that has its motion for a
    /// diameter, and slopes and steps take a platformer up or down from there.
    #[inline]
    fn fetch_surroundings(&self, motion: &mut Motion, wish: DVec2) {
        let length = wish.length();
        let mut area = DRect::at(motion.position() + wish * 0.5).grown(0.5 * length);
        if let Some(footing) = self.settings.footing {
            let rise = footing.up * (footing.step_height + length * lesser(footing.max_gradient, 2.0));
            area = area.swept(rise).swept(-rise);
        }
        if area.size().magnitude() <= 2.0 * SHORT_MOVE * motion.sweeper.collider.size() {
            motion.sweeper.load(area);
        }
    }

    /// Only a platformer has any.
    #[inline]
    fn feet(&self) -> Option<Feet> {
        self.settings.footing.map(|footing| Feet { footing, last_floor: self.stance.floor, keeps_floor: true })
    }
}

/// The slide of a body that knows no floors.
fn glide(motion: &mut Motion, assists: &mut Assists, wish: DVec2) -> Ending {
    let ending = motion.slide(wish, assists);
    if ending.is_stuck {
        motion.outcome.stop();
    } else if let Some(normal) = ending.along {
        motion.outcome.stop_along(normal);
    }
    ending
}
