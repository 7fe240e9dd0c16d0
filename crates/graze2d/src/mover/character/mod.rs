//! The third layer: what a character makes of the solids that it meets. It does no intersection geometry.
//!
//! | File | Job |
//! | --- | --- |
//! | `mod` | The stages of a move |
//! | `floor` | The one test of what a floor is, and finding the floor below |
//! | `stairs`, `climb` | Telling a step from a wall or a cliff, and climbing it |
//! | `gait` | Which way a platformer goes along each kind of surface |
//! | `walk` | Its steering, and keeping it on the ground |
//! | `one_way` | When a one-way solid holds, and dropping through |
//! | `assists` | Finding a crate to push, and slipping past a corner |
//! | `reshape` | Keeping the floor through a new shape or rotation |
//! | `forced` | The moves that another body forces |
//! | `shortfall` | Where another body's move leaves room for this one |
//! | `seat` | Where a rider belongs once its carrier has moved |
//! | `loose` | Which bodies give way to others |

mod assists;
mod climb;
mod floor;
mod forced;
mod gait;
mod loose;
mod one_way;
mod reshape;
mod seat;
mod shortfall;
mod stairs;
mod walk;

pub use assists::Push;
pub use climb::{highest_step, way_up};
pub use floor::FloorFinder;
pub use forced::{Forced, MAX_SQUEEZE, Order, WayOff};
pub use gait::Gait;
pub use loose::is_loose;
pub use one_way::is_from_open_side;
pub use reshape::{after_reshaping, after_shifting};
pub use shortfall::{Pusher, Shortfall};

use super::call::Call;
use super::material::Material;
use super::motion::{Ending, Motion, MotionBuffers, Respond, Side, Start};
use super::settings::Settings;
use super::short_path::Solid;
use super::sweep::{Among, Collider, Surroundings, SweepBuffers, Sweeper};
use super::{Move, Response};
use crate::Error;
use crate::math::{DVec2, Vec2};
use crate::mover::stance::{BodyLeaf, Crush, Flight, Reshaping, Stance};
use crate::query::Hit;
use crate::shape::DRect;
use crate::world::{BodyId, BodyRef, BodyStore};
use alloc::vec::Vec;
use assists::Assists;
use one_way::OneWays;
use walk::Walker;

/// A move up to this many times the body's size fetches all that it may meet at once.
const SHORT_MOVE: f64 = 2.0;

/// Cells below this share of the body's size are pixels to it.
pub const PIXEL_SHARE: f64 = 0.125;

#[derive(Default)]
pub struct MoveBuffers {
    sweep: SweepBuffers,
    motion: MotionBuffers,
    pub solids: Vec<Solid>,
}

/// What comes of a move that has been worked out, beside its outcome.
pub struct PlannedMove {
    /// What the body is to remember of it.
    pub stance: Stance,
    /// A crate that must be pushed first. If there is one, the move was abandoned at it.
    pub push: Option<Push>,
}

/// A body that is about to move, with all that its move depends on.
#[derive(Clone, Copy)]
pub struct Character<'a> {
    surroundings: Surroundings<'a>,
    settings: &'a Settings,
    stance: &'a Stance,
}

impl<'a> Character<'a> {
    pub fn new(store: &'a BodyStore, body: BodyRef<'a>, settings: &'a Settings) -> Self {
        let surroundings =
            Surroundings::new(store, body, settings.mask).without_family(settings.without_family.as_ref());
        Self { surroundings, settings, stance: store.stance(body.id()) }
    }

    /// The same, with only some bodies there.
    pub fn narrowed(self, among: Among<'a>, is_there: &'a dyn Fn(BodyRef) -> bool) -> Self {
        Self { surroundings: self.surroundings.narrowed(among, is_there), ..self }
    }

    /// The same, with no moving bodies there but these.
    #[inline]
    pub fn among_fixed_and(self, ids: &'a [BodyId]) -> Self {
        Self { surroundings: self.surroundings.among_fixed_and(ids), ..self }
    }

    pub fn without_one_ways(self) -> Self {
        Self { surroundings: self.surroundings.without_one_ways(), ..self }
    }

    #[inline]
    pub fn surroundings(&self) -> &Surroundings<'a> {
        &self.surroundings
    }

    #[inline]
    pub fn settings(&self) -> &'a Settings {
        self.settings
    }

    #[inline]
    pub fn stance(&self) -> &'a Stance {
        self.stance
    }

    /// Sets up the lower layers, for a move in which every solid blocks.
    pub fn with_motion<R>(&self, buffers: &mut MoveBuffers, work: impl FnOnce(&mut Motion) -> R) -> Result<R, Error> {
        let mut call = Call::of(work);
        self.run_motion(buffers, &mut |motion| call.make(|work| work(motion)))?;
        Ok(call.result().expect("the work is done unless there is an error"))
    }

    fn run_motion(&self, buffers: &mut MoveBuffers, work: &mut dyn FnMut(&mut Motion)) -> Result<(), Error> {
        let one_ways = OneWays::new(self.surroundings.body(), self.settings.rules, self.stance.dropping);
        Collider::with(self.surroundings.body(), |collider| {
            let sweeper = Sweeper::new(self.merging_pixels(&collider), collider, &one_ways, &mut buffers.sweep);
            let outcome = &mut Move::at(Vec2::ZERO);
            work(&mut Motion::new(sweeper, Response::Slide, None, Material::IDEAL, (&mut buffers.motion, outcome)));
        })
    }

    /// The floor that a platformer rests on.
    pub fn floor(&self, buffers: &mut MoveBuffers) -> Option<(BodyLeaf, Hit)> {
        let finder = self.finder()?;
        let find = |motion: &mut Motion| Some((finder.report_touched_floor(motion)?, motion.outcome().floor?.1));
        self.with_motion(buffers, find).ok()?
    }

    /// Whether the body overlaps solids, but only by rounding.
    pub fn is_pinched(&self, buffers: &mut MoveBuffers) -> bool {
        self.with_motion(buffers, |motion| motion.allow_pinch()) == Ok(true)
    }

    /// Where a platformer belongs that has been given a new shape or rotation since it stood on a floor.
    pub fn position_after_reshaping(&self, buffers: &mut MoveBuffers) -> Option<Vec2> {
        let regain = |motion: &mut Motion| self.regain_floor(motion).then(|| motion.outcome().position);
        self.with_motion(buffers, regain).ok()?
    }

    /// Works out a move into an `outcome`. It is abandoned at a crate that is not among the `stuck` ones, unless those are `None`.
    #[inline]
    pub fn plan_move(
        &self,
        wish: DVec2,
        respond: Respond,
        stuck: Option<&[BodyId]>,
        buffers: &mut MoveBuffers,
        outcome: &mut Move,
    ) -> Result<PlannedMove, Error> {
        let has_closure = respond.is_some();
        let mut plan = self.plan_in_full(wish, respond, stuck, buffers, outcome);
        if let Ok(plan) = &mut plan {
            self.conclude(wish, has_closure, outcome, &mut plan.stance);
        }
        plan
    }

    /// Adds to the `outcome` of a move, and to the `stance` that its stages have left, what comes from the moves before.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn conclude(&self, wish: DVec2, has_closure: bool, outcome: &mut Move, stance: &mut Stance) {
        outcome.carried = self.stance.carried;
        stance.up = self.settings.rules.map(|rules| rules.up.narrow()).or(self.stance.up);
        let flight = || Flight::after(self.stance.flight, wish, outcome.velocity(wish.round()));
        stance.flight = self.settings.may_bounce(has_closure).then(flight);
    }

    /// Works out a move like `plan_move`, but leaves it to the caller to `conclude` it.
    pub fn plan_in_full(
        &self,
        wish: DVec2,
        respond: Respond,
        stuck: Option<&[BodyId]>,
        buffers: &mut MoveBuffers,
        outcome: &mut Move,
    ) -> Result<PlannedMove, Error> {
        let one_ways = OneWays::new(self.surroundings.body(), self.settings.rules, self.stance.dropping);
        Collider::with(self.surroundings.body(), |collider| {
            let is_one_response = respond.is_none() && self.settings.response.blocks();
            let surroundings = if is_one_response { self.merging_pixels(&collider) } else { self.surroundings };
            let sweeper = Sweeper::new(surroundings, collider, &one_ways, &mut buffers.sweep);
            let material = self.settings.material.after(self.stance.flight, wish);
            let mut motion =
                Motion::new(sweeper, self.settings.response, respond, material, (&mut buffers.motion, outcome));
            let mut assists = Assists::new(self.settings, stuck);
            let stance = self.run_stages(&mut motion, &one_ways, &mut assists, wish);
            PlannedMove { stance, push: assists.push() }
        })
    }

    #[inline]
    fn merging_pixels(&self, collider: &Collider) -> Surroundings<'a> {
        self.surroundings.merging_below(PIXEL_SHARE * collider.size())
    }

    fn run_stages(&self, motion: &mut Motion, one_ways: &OneWays, assists: &mut Assists, wish: DVec2) -> Stance {
        self.fetch_surroundings(motion, wish);
        self.regain_floor(motion);
        let was_pinched = self.side().is_some() && motion.allow_pinch();
        let start = if was_pinched { Start::Pinched } else { motion.push_out(self.settings.max_push_out, self.side()) };
        let is_pinched = matches!(start, Start::Pinched);
        if let Start::Crushed(side) = start {
            let floor = self.finder().and_then(|finder| finder.report_touched_floor(motion));
            let position = motion.outcome().position;
            let crush = side.map(|side| Crush { position, pressed_by: side.pressed_by.round() });
            return Stance { floor, crush, ..Stance::default() };
        }
        let start = motion.position();
        let dropped_through = one_ways.begin_drop(&mut motion.sweeper, start, self.settings.drop_through);
        let (ending, mut floor) = match self.finder() {
            Some(finder) => Walker::new(finder, assists, start).walk(motion, wish),
            None => (glide(motion, assists, wish), None),
        };
        let end = motion.position();
        // A pinched body takes a free position as soon as there is one.
        if is_pinched {
            motion.settle()
        } else {
            come_to_rest(motion, &ending, start)
        }
        assists.push_to_widen_gap(motion, end);
        if let Some(finder) = self.finder().filter(|finder| finder.is_wedged(motion, &ending, start)) {
            floor = finder.report_wedge(motion).or(floor);
        }
        let dropping = dropped_through.and_then(|surface| one_ways.drop_after(motion, surface, ending.wish));
        let position = motion.outcome().position;
        let crush = (is_pinched && !motion.is_free_at(position)).then_some(Crush { position, pressed_by: Vec2::ZERO });
        Stance { floor, dropping, crush, ..Stance::default() }
    }

    /// Returns whether the body's shape or rotation had changed, so that there was anything to do.
    #[inline]
    fn regain_floor(&self, motion: &mut Motion) -> bool {
        let finder = self.finder().filter(|_| self.stance.reshaping != Reshaping::default());
        finder.inspect(|finder| finder.regain_floor(motion, self.stance.reshaping)).is_some()
    }

    /// The way that the body was being pressed, if it is still where it was crushed.
    #[inline]
    pub fn side(&self) -> Option<Side> {
        let crush = self.stance.crush.filter(|crush| crush.position == self.surroundings.body().position())?;
        Some(Side { pressed_by: crush.pressed_by.to_f64() })
    }

    /// Fetches in one go what a short move is likely to need. A slide stays in the circle that has its motion for a
    /// diameter, and slopes and steps take a platformer up or down from there.
    #[inline]
    fn fetch_surroundings(&self, motion: &mut Motion, wish: DVec2) {
        let length = wish.length();
        let mut area = DRect::at(motion.position() + wish * 0.5).grown(0.5 * length);
        if let Some(rules) = self.settings.rules {
            let rise = rules.up * (rules.step_height + rules.likely_rise(wish));
            area = area.swept(rise).swept(-rise);
        }
        if area.size().magnitude() <= 2.0 * SHORT_MOVE * motion.sweeper.collider.size() {
            motion.sweeper.try_load(area);
        }
    }

    /// `None` unless the body is a platformer.
    #[inline]
    fn finder(&self) -> Option<FloorFinder<'a>> {
        self.settings.rules.as_ref().map(|rules| FloorFinder {
            rules,
            last_floor: self.stance.floor,
            keeps_floor: true,
        })
    }
}

/// The slide of a body that knows no floors.
fn glide(motion: &mut Motion, assists: &mut Assists, wish: DVec2) -> Ending {
    let ending = motion.slide(wish, assists);
    ending.stop_velocity(motion.outcome_mut());
    ending
}

/// Rounds the end of a slide from `start`, unless the body was at rest there already.
#[inline]
fn come_to_rest(motion: &mut Motion, ending: &Ending, start: DVec2) {
    let offset = motion.position() - start;
    if offset != DVec2::ZERO && !ending.was_at_rest(offset, motion.outcome(), || motion.resting_gap()) {
        motion.settle();
    }
}
