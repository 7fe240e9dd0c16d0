//! A body's own move, with all that it sets off: the crates that it pushes, and the children that follow it.
//!
//! Working out a move changes nothing. So one that meets a crate is abandoned, the crate is pushed, and the move is worked
//! out anew. The last try is an ordinary move among bodies that stand still, and every rule of those holds for it.

use super::character::{Character, MoveBuffers, PlannedMove};
use super::convoy::{ConvoyBuffers, lead_children, push_crate, take_back_pushes};
use super::settings::Settings;
use super::short_path::{Floor, Way};
use super::stance::{BodyLeaf, Stance};
use super::{Move, Response};
use crate::Error;
use crate::math::{DVec2, Pose, Vec2};
use crate::query::Hit;
use crate::sort::sort_by_key;
use crate::world::{BodyId, BodyRef, BodyStore, Near};
use alloc::boxed::Box;
use alloc::vec::Vec;

/// Pushes in one move, and of one crate. After these, crates are walls.
const MAX_PUSHES: usize = 256;
const MAX_PUSHES_OF_ONE: usize = 16;

/// The caller's closure, without the type of its data.
pub type Closure<'a> = Option<&'a mut dyn FnMut(BodyRef, Hit) -> Response>;

/// All that moves need room for. A world keeps it, so that they allocate nothing once it is warm.
#[derive(Default)]
pub struct AllBuffers {
    pub one_move: MoveBuffers,
    pub convoy: ConvoyBuffers,
    /// The one-way solids that hold a body as it turns.
    pub holding: Vec<BodyLeaf>,
    /// The crate of each push of this move, and those that go no further.
    pushed: Vec<BodyId>,
    stuck: Vec<BodyId>,
    answers: Answers,
}

/// A move that the caller has asked for.
pub struct MoveRequest<'a> {
    pub id: BodyId,
    pub wish: DVec2,
    pub settings: &'a Settings,
}

/// A move that is worked out, with all that it would change.
pub struct Preview {
    pub outcome: Move,
    /// `None` if the body's stance stays as it is.
    stance: Option<Stance>,
    /// The bodies once the crates are out of the way, if there were any.
    after_pushes: Option<Box<BodyStore>>,
}

impl MoveRequest<'_> {
    /// The short path's first stage is inlined here, since for most moves there is no other.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn make(&self, store: &mut BodyStore, buffers: &mut AllBuffers, closure: Closure) -> Result<Move, Error> {
        let character = Character::new(store, store.body_by_hint(self.id)?, self.settings);
        let mut near = Near::default();
        match character.look_ahead(self.wish, &mut near, &mut buffers.one_move) {
            Some(Way::Open(position)) => {
                let mut outcome = Move::at(position);
                let stance = self.conclude_short(&character, closure.is_some(), &mut outcome, None);
                self.commit_without_pushes(store, buffers, position, stance)?;
                Ok(Move { carried: outcome.carried, ..Move::at(position) })
            }
            Some(Way::Among(offsets)) if closure.is_none() => {
                let mut outcome = Move::at(character.surroundings().body().position());
                match character.move_among(&near, &offsets, self.wish, &mut buffers.one_move, &mut outcome) {
                    Some(floor) => {
                        let stance = self.conclude_short(&character, false, &mut outcome, floor);
                        self.commit_without_pushes(store, buffers, outcome.position, stance)?;
                    }
                    None => self.make_in_full(store, buffers, None, &mut outcome)?,
                }
                Ok(outcome)
            }
            _ => {
                let mut outcome = Move::at(Vec2::ZERO);
                self.make_in_full(store, buffers, closure, &mut outcome).map(|()| outcome)
            }
        }
    }

    /// The stance that the short path leaves, unless the body has that already.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn conclude_short(
        &self,
        character: &Character,
        has_closure: bool,
        outcome: &mut Move,
        floor: Floor,
    ) -> Option<Stance> {
        let mut stance = Stance { floor, ..Stance::BLANK };
        character.conclude(self.wish, has_closure, outcome, &mut stance);
        (!stance.is_like(character.stance())).then_some(stance)
    }

    #[inline(never)]
    fn make_in_full(
        &self,
        store: &mut BodyStore,
        buffers: &mut AllBuffers,
        mut closure: Closure,
        outcome: &mut Move,
    ) -> Result<(), Error> {
        let plan = self.first_plan(store, buffers, &mut closure, outcome)?;
        if plan.push.is_none() {
            return self.commit_without_pushes(store, buffers, outcome.position, Some(plan.stance));
        }
        let plan = self.push_crates(plan, store, buffers, &mut closure, outcome)?;
        self.commit(store, buffers, outcome.position, Some(plan.stance))
    }

    /// Works the move out and changes nothing: crates are pushed in a copy of the world.
    pub fn preview(&self, store: &BodyStore, buffers: &mut AllBuffers, mut closure: Closure) -> Result<Preview, Error> {
        let body = store.body(self.id)?;
        let character = Character::new(store, body, self.settings);
        let mut outcome = Move::at(body.position());
        if let Some(floor) =
            character.take_short_path(self.wish, closure.is_some(), &mut buffers.one_move, &mut outcome)
        {
            let stance = self.conclude_short(&character, closure.is_some(), &mut outcome, floor);
            return Ok(Preview { outcome, stance, after_pushes: None });
        }
        let mut plan = self.first_plan(store, buffers, &mut closure, &mut outcome)?;
        let mut after_pushes = None;
        if plan.push.is_some() {
            let copy = after_pushes.insert(Box::new(store.clone()));
            plan = self.push_crates(plan, copy, buffers, &mut closure, &mut outcome)?;
        }
        Ok(Preview { outcome, stance: Some(plan.stance), after_pushes })
    }

    /// Changes the world as `make` would have, if it is still as the preview saw it.
    pub fn adopt(&self, store: &mut BodyStore, buffers: &mut AllBuffers, preview: Preview) -> Result<Move, Error> {
        match preview.after_pushes {
            Some(copy) => *store = *copy,
            None => store.pushed.clear(),
        }
        self.commit(store, buffers, preview.outcome.position, preview.stance)?;
        Ok(preview.outcome)
    }

    #[inline(always)]
    fn first_plan(
        &self,
        store: &BodyStore,
        buffers: &mut AllBuffers,
        closure: &mut Closure,
        outcome: &mut Move,
    ) -> Result<PlannedMove, Error> {
        buffers.stuck.clear();
        buffers.answers.clear();
        self.plan(store, buffers, closure, self.settings.pushes != 0, outcome)
    }

    fn plan(
        &self,
        store: &BodyStore,
        buffers: &mut AllBuffers,
        closure: &mut Closure,
        pushes: bool,
        outcome: &mut Move,
    ) -> Result<PlannedMove, Error> {
        let AllBuffers { one_move, stuck, answers, .. } = buffers;
        let character = Character::new(store, store.body_by_hint(self.id)?, self.settings);
        let stuck = pushes.then_some(&stuck[..]);
        let mut respond = closure.as_mut().map(|closure| {
            move |id: BodyId, hit: Hit| {
                let mut ask = || store.body(id).map_or(Response::Ignore, |body| closure(body, hit));
                if self.settings.pushes == 0 { ask() } else { answers.recall_or((id, hit.part), ask) }
            }
        });
        character.plan_move(self.wish, respond.as_mut().map(|respond| respond as _), stuck, one_move, outcome)
    }

    /// Pushes crates until a plan needs no push.
    #[inline(never)]
    fn push_crates(
        &self,
        mut plan: PlannedMove,
        store: &mut BodyStore,
        buffers: &mut AllBuffers,
        closure: &mut Closure,
        outcome: &mut Move,
    ) -> Result<PlannedMove, Error> {
        let first = plan.push.map(|push| (push.body, push.hit));
        buffers.pushed.clear();
        store.pushed.clear();
        while let Some(push) = plan.push {
            let AllBuffers { convoy, one_move, pushed, stuck, answers, .. } = &mut *buffers;
            let has_given_way =
                push_crate(store, self.settings, (convoy, one_move), (self.id, &push), pushed.is_empty())?;
            pushed.push(push.body);
            if !has_given_way || pushed.iter().filter(|&&id| id == push.body).count() == MAX_PUSHES_OF_ONE {
                stuck.push(push.body);
            }
            answers.rewind();
            let may_push = pushed.len() < MAX_PUSHES;
            plan = self.plan(store, buffers, closure, may_push, outcome)?;
        }
        if outcome.position == store.body(self.id)?.position() {
            take_back_pushes(store, &mut buffers.convoy)?;
        }
        outcome.pushed = first;
        outcome.hit = outcome.hit.filter(|(_, hit)| first.is_none_or(|it| hit.time <= it.1.time)).or(first);
        Ok(plan)
    }

    #[inline(always)]
    fn commit_without_pushes(
        &self,
        store: &mut BodyStore,
        buffers: &mut AllBuffers,
        position: Vec2,
        stance: Option<Stance>,
    ) -> Result<(), Error> {
        store.pushed.clear();
        self.commit(store, buffers, position, stance)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn commit(
        &self,
        store: &mut BodyStore,
        buffers: &mut AllBuffers,
        position: Vec2,
        stance: Option<Stance>,
    ) -> Result<(), Error> {
        if let Some(stance) = stance {
            store.set_stance(self.id, stance);
        }
        if !store.has_kin(self.id) {
            return store.set_position_by_hint(self.id, position);
        }
        self.lead_children(store, buffers, position)
    }

    #[inline(never)]
    fn lead_children(&self, store: &mut BodyStore, buffers: &mut AllBuffers, position: Vec2) -> Result<(), Error> {
        let pose = Pose::from_parts(position, store.body(self.id)?.rotation());
        lead_children(store, self.settings, (&mut buffers.convoy, &mut buffers.one_move), (self.id, pose))
    }
}

/// What the closure has said in the abandoned tries, so that it hears of each hit once.
#[derive(Default)]
struct Answers {
    /// A leaf, how many answers came before this one, the response, and whether this try has used it.
    given: Vec<((BodyId, u32), usize, Response, bool)>,
    /// The answers from this index on were given in the current try.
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
        sort_by_key(&mut self.given, |&(leaf, number, ..)| (leaf, number));
        self.given.iter_mut().for_each(|(.., is_used)| *is_used = false);
        self.earlier = self.given.len();
    }

    fn recall_or(&mut self, leaf: (BodyId, u32), ask: impl FnOnce() -> Response) -> Response {
        let earlier = &mut self.given[..self.earlier];
        let first = earlier.partition_point(|&(other, ..)| other < leaf);
        let mut same_leaf = earlier[first..].iter_mut().take_while(|(other, ..)| *other == leaf);
        if let Some((.., response, is_used)) = same_leaf.find(|(.., is_used)| !is_used) {
            *is_used = true;
            return *response;
        }
        let response = ask();
        self.given.push((leaf, self.given.len(), response, true));
        response
    }
}
