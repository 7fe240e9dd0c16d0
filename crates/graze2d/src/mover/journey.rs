//! A body's own move, with all that it sets off: the crates that it pushes, and the children that follow it.
//!
//! Working out a move changes nothing. So one that meets a crate is abandoned, the crate is pushed, and the move is worked
//! out anew. The last try is an ordinary move among bodies that stand still, and every rule of those holds for it.

use super::character::{Character, Convoy, ConvoyBuffers, MoveBuffers, Plan};
use super::crowd::CrowdBuffers;
use super::settings::Settings;
use super::sweep::{Figure, can_move};
use super::{Move, Response};
use crate::Error;
use crate::math::{Pose, Rotation, Vec2, Wide};
use crate::query::Hit;
use crate::world::{BodyId, BodyRef, Space, Stance};
use alloc::vec::Vec;

/// Pushes in one move. After these, crates are walls.
const MOST_PUSHES: usize = 16;

/// The caller's closure, without the type of its data.
pub type Closure<'a> = Option<&'a mut dyn FnMut(BodyRef, Hit) -> Response>;

/// All that moves need room for. A world keeps it, so that they allocate nothing once it is warm.
#[derive(Default)]
pub struct AllBuffers {
    pub one_move: MoveBuffers,
    pub convoy: ConvoyBuffers,
    pub crowd: CrowdBuffers,
    stuck: Vec<BodyId>,
    answers: Answers,
}

/// A move that the caller has asked for.
pub struct Journey<'a> {
    pub id: BodyId,
    pub wish: Wide,
    pub settings: &'a Settings,
}

impl Journey<'_> {
    /// A shortcut past all the stages, for a body that knows no floors and has nothing near its way. Returns its new
    /// position, and leaves its stance to the caller. The tests hold that to the outcome of a preview, which has no shortcut.
    #[inline(always)]
    pub fn glide_if_clear(&self, space: &mut Space) -> Result<Option<Vec2>, Error> {
        let Self { id, wish, settings } = *self;
        let body = space.body(id)?;
        let is_plain = settings.footing.is_none() && settings.material.restitution == 1.0 && !space.has_kin(id);
        // Rounding can flatten a turned body, which is then refused.
        let has_area = || match body.rotation() {
            Rotation::IDENTITY => can_move(body.local_shape()),
            _ => Figure::with(body, |_| ()).is_ok(),
        };
        if !(is_plain && has_area() && space.is_way_clear(id, wish.narrow(), settings.mask)) {
            return Ok(None);
        }
        let position = if wish == Wide::ZERO { body.position() } else { (body.position().wide() + wish).narrow() };
        space.set_position(id, position).map(|()| Some(position))
    }

    #[inline(never)]
    pub fn make(&self, space: &mut Space, buffers: &mut AllBuffers, mut closure: Closure) -> Result<Move, Error> {
        let plan = self.first_plan(space, buffers, &mut closure)?;
        self.complete(plan, space, buffers, &mut closure)
    }

    /// Crates are pushed in a copy of the world.
    pub fn preview(&self, space: &Space, buffers: &mut AllBuffers, mut closure: Closure) -> Result<Move, Error> {
        let plan = self.first_plan(space, buffers, &mut closure)?;
        match plan.push {
            None => Ok(plan.outcome),
            Some(_) => self.complete(plan, &mut space.clone(), buffers, &mut closure),
        }
    }

    #[inline(always)]
    fn first_plan(&self, space: &Space, buffers: &mut AllBuffers, closure: &mut Closure) -> Result<Plan, Error> {
        buffers.stuck.clear();
        buffers.answers.clear();
        self.plan(space, buffers, closure, self.settings.pushes != 0)
    }

    #[inline]
    fn plan(
        &self,
        space: &Space,
        buffers: &mut AllBuffers,
        closure: &mut Closure,
        pushes: bool,
    ) -> Result<Plan, Error> {
        let AllBuffers { one_move, stuck, answers, .. } = buffers;
        let character = Character::new(space, space.body(self.id)?, self.settings);
        let stuck = pushes.then_some(&stuck[..]);
        let Some(closure) = closure else { return character.plan_move(self.wish, None, stuck, one_move) };
        let mut respond = |id: BodyId, hit: Hit| {
            let mut ask = || space.body(id).map_or(Response::Ignore, |body| closure(body, hit));
            if self.settings.pushes == 0 { ask() } else { answers.recall_or((id, hit.part), ask) }
        };
        character.plan_move(self.wish, Some(&mut respond), stuck, one_move)
    }

    #[inline(always)]
    fn complete(
        &self,
        plan: Plan,
        space: &mut Space,
        buffers: &mut AllBuffers,
        closure: &mut Closure,
    ) -> Result<Move, Error> {
        let plan = if plan.push.is_some() { self.push_crates(plan, space, buffers, closure)? } else { plan };
        self.commit(space, buffers, &plan.outcome, plan.stance).map(|()| plan.outcome)
    }

    /// Returns the first plan that needs no push.
    #[inline(never)]
    fn push_crates(
        &self,
        mut plan: Plan,
        space: &mut Space,
        buffers: &mut AllBuffers,
        closure: &mut Closure,
    ) -> Result<Plan, Error> {
        let first = plan.push.map(|push| (push.body, push.hit));
        let mut count = 0;
        while let Some(push) = plan.push {
            let convoy = Convoy::new(space, self.settings, &mut buffers.convoy, &mut buffers.one_move);
            if !convoy.push_crate(self.id, &push, count == 0)? {
                buffers.stuck.push(push.body);
            }
            count += 1;
            buffers.answers.rewind();
            plan = self.plan(space, buffers, closure, count < MOST_PUSHES)?;
        }
        plan.outcome.pushed = first;
        plan.outcome.hit = plan.outcome.hit.filter(|(_, hit)| first.is_none_or(|it| hit.time <= it.1.time)).or(first);
        Ok(plan)
    }

    #[inline]
    pub fn commit(
        &self,
        space: &mut Space,
        buffers: &mut AllBuffers,
        moved: &Move,
        stance: Stance,
    ) -> Result<(), Error> {
        space.set_stance(self.id, stance);
        if !space.has_kin(self.id) {
            return space.set_position(self.id, moved.position);
        }
        let pose = Pose::from_parts(moved.position, space.body(self.id)?.rotation());
        Convoy::new(space, self.settings, &mut buffers.convoy, &mut buffers.one_move).lead_children(self.id, pose)
    }
}

/// What the closure has said in the abandoned tries, so that it hears of each hit once.
#[derive(Default)]
struct Answers {
    /// A body and a part, the response, and whether this try has used it.
    given: Vec<((BodyId, u32), Response, bool)>,
    /// Those from here on are of this try.
    earlier: usize,
}

impl Answers {
    #[inline]
    fn clear(&mut self) {
        self.given.clear();
        self.earlier = 0;
    }

    /// Begins another try.
    fn rewind(&mut self) {
        self.given.sort_by_key(|&(part, ..)| part);
        self.given.iter_mut().for_each(|(.., is_used)| *is_used = false);
        self.earlier = self.given.len();
    }

    fn recall_or(&mut self, part: (BodyId, u32), ask: impl FnOnce() -> Response) -> Response {
        let earlier = &mut self.given[..self.earlier];
        let first = earlier.partition_point(|&(other, ..)| other < part);
        let mut same_part = earlier[first..].iter_mut().take_while(|(other, ..)| *other == part);
        if let Some((_, response, is_used)) = same_part.find(|(.., is_used)| !is_used) {
            *is_used = true;
            return *response;
        }
        let response = ask();
        self.given.push((part, response, true));
        response
    }
}
