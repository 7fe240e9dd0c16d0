//! A convoy that starts with a crate, which a character is about to walk into. The character is put where it wants to go, the
//! crate gives way, and the character is put back to make its move.

use super::party::{LEADER, Leader, LeaderKind, Member, bounds_of};
use super::{Convoy, ConvoyBuffers};
use crate::Error;
use crate::math::scalar::{greater, lesser};
use crate::math::{DVec2, Displacement, Few, Pose};
use crate::mover::character::{Character, MoveBuffers, Push, is_loose};
use crate::mover::motion::Motion;
use crate::mover::settings::Settings;
use crate::mover::sweep::Among;
use crate::world::{BodyId, BodyRef, BodyStore};

/// How many times a jammed push is shortened and tried again. A push that is longer than a crate can misjudge the room, so the
/// shortened one may jam too.
const MAX_RETRIES: usize = 4;

/// A push of up to this share of the pusher's size is made whatever is in the pusher's own way, since that may be a step.
const SHORT_PUSH: f64 = 0.25;

/// Pushes a crate, and the row beyond it, as far as they go. Returns whether that was all the way.
pub fn push_crate(
    store: &mut BodyStore,
    settings: &Settings,
    (lists, buffers): (&mut ConvoyBuffers, &mut MoveBuffers),
    (id, push): (BodyId, &Push),
    is_first: bool,
) -> Result<bool, Error> {
    if is_first {
        lists.agenda.pushed_before.clear();
        lists.agenda.before_pushes.clear();
    } else if lists.agenda.has_jammed_a_heap {
        return Ok(false);
    }
    let mut convoy = Convoy::new(store, settings, Leader { id, kind: LeaderKind::Pusher }, lists, buffers);
    convoy.crate_in_the_way = Some((push.body, push.hit));
    let mut motion = push.motion * convoy.share_within_reach(push)?;
    convoy.party.longest_push = motion.length();
    let mut share = convoy.try_push(push, motion)?;
    let is_whole = share == 1.0;
    convoy.agenda.has_jammed_a_heap = !is_whole && convoy.agenda.moves_together;
    // Those beside a jam have been pushed further than the pusher will come. So all go back, and are pushed only that far.
    for _ in 0..MAX_RETRIES {
        if share == 1.0 || share == 0.0 || convoy.agenda.moves_together {
            break;
        }
        convoy.go_back_to(0)?;
        motion = motion * share;
        share = convoy.try_push(push, motion)?;
    }
    if share == 0.0 {
        return convoy.go_back_to(0).map(|()| false);
    }
    for &Member { id, origin, pushes, rides, .. } in convoy.party.members.iter() {
        if pushes > 0 || rides > 0 {
            convoy.agenda.before_pushes.push((id, origin, *convoy.party.store.stance(id)));
        }
        if pushes > 0 && rides == 0 && !convoy.agenda.pushed_before.contains(id) {
            convoy.agenda.pushed_before.insert(id);
        }
    }
    convoy.finish(|_, _| ()).map(|()| is_whole)
}

/// Undoes the pushes of a move whose pusher has got nowhere after all. Otherwise a crate that gave way would fall back, and so
/// shake in every frame.
pub fn take_back_pushes(store: &mut BodyStore, lists: &mut ConvoyBuffers) -> Result<(), Error> {
    store.pushed.clear();
    for &(id, position, stance) in lists.agenda.before_pushes.iter().rev() {
        store.place(id, Pose::from_parts(position, store.body(id)?.rotation()))?;
        store.take_along(id, |child| !is_loose(child))?;
        store.set_stance(id, stance);
    }
    lists.agenda.before_pushes.iter().try_for_each(|&(id, ..)| store.reseat(id, false))
}

impl Convoy<'_> {
    /// How much of a push the pusher can follow up before a wall stops it.
    fn share_within_reach(&mut self, push: &Push) -> Result<f64, Error> {
        let body = self.party.body(LEADER)?;
        let least = SHORT_PUSH * bounds_of(body).size().magnitude() / push.motion.length();
        if least >= 1.0 {
            return Ok(1.0);
        }
        let is_a_wall = |other: BodyRef| !(is_loose(other) && other.layers() & self.party.pushable() != 0);
        let character = Character::new(self.party.store, body, self.party.settings);
        let probe = |motion: &mut Motion| motion.sweeper.probe(push.from, push.motion).1.map(|wall| wall.distance);
        let distance = character.narrowed(Among::All, &is_a_wall).with_motion(self.buffers, probe)?;
        Ok(distance.map_or(1.0, |distance| lesser(greater(distance / push.motion.length(), least), 1.0)))
    }

    /// Returns the share of the motion that the crate has made room for.
    fn try_push(&mut self, push: &Push, motion: DVec2) -> Result<f64, Error> {
        let pose = self.party.body(LEADER)?.pose();
        let [from, to] = [push.from, push.from + motion].each(|at| Pose::from_parts(at.round(), pose.rotation()));
        self.lead(Displacement { from, to })?;
        self.party.place_leader(pose)?;

        let place = self.party.join(push.body)?;
        let body = self.party.body(place)?;
        let gap = self.agenda.frame().pusher.gap(bounds_of(body));
        let Member { origin, pressed, .. } = self.party.members[place];
        let made = body.position().to_f64() - origin.to_f64();
        if made == DVec2::ZERO || self.party.is_in_a_newcomer(LEADER, &|_| true)? {
            return Ok(0.0);
        }
        let Some(lacking) = pressed.map(|shortfall| shortfall.motion).filter(|lacking| lacking.magnitude() > gap)
        else {
            return Ok(1.0);
        };
        let made = made.dot(lacking.unit());
        Ok(if made > gap { made / (made + lacking.length()) } else { 0.0 })
    }
}
