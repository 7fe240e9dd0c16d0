//! Convoys that a platform or a parent leads.
//!
//! A turn is made in *stages* so small that, to any one body nearby, the platform's surface goes nearly straight. Each
//! stage is a convoy of its own, in which the platform's travel is that of its point at the body.

use super::party::{LEADER, Leader, LeaderKind, bounds_of};
use super::report::Squeeze;
use super::{Convoy, ConvoyBuffers};
use crate::Error;
use crate::math::scalar::{greater, lesser};
use crate::math::{Displacement, Pose};
use crate::mover::Move;
use crate::mover::character::MoveBuffers;
use crate::mover::settings::Settings;
use crate::sort::sort_by_key;
use crate::world::{BodyId, BodyStore};
use alloc::vec::Vec;

/// In radians. The way of a point then strays from a straight line by under 1/256 of its length.
pub const MAX_TURN_OF_A_STAGE: f64 = 1.0 / 32.0;

/// This many halvings tell apart all the f32 positions of a move that is no longer than its coordinates are large.
const MAX_HALVINGS: usize = 2 + f32::MANTISSA_DIGITS as usize;

/// A platform that is held up goes on only if it can advance by this many gaps (`Pusher::gap`). Bodies that it squeezes may give
/// way by a few gaps in every move, so it would creep for ever.
const MIN_PROGRESS: f64 = 16.0;

/// Refills `moved` with the bodies that follow, by id.
pub fn move_platform(
    store: &mut BodyStore,
    settings: &Settings,
    (lists, buffers): (&mut ConvoyBuffers, &mut MoveBuffers),
    (id, to): (BodyId, Pose),
    moved: &mut Vec<(BodyId, Move)>,
) -> Result<(), Error> {
    let whole = Displacement { from: store.body(id)?.pose(), to };
    moved.clear();
    if whole.from == to {
        return Ok(());
    }
    lists.agenda.pushed_before.clear();
    let mut convoy = Convoy::new(store, settings, Leader { id, kind: LeaderKind::Platform }, lists, buffers);
    let stages = greater(libm::ceil(whole.radians().abs() / MAX_TURN_OF_A_STAGE), 1.0);
    for stage in 1..=stages as u32 {
        let from = convoy.party.body(LEADER)?.pose();
        let part = |share: f64| Displacement { from, to: whole.at((f64::from(stage - 1) + share) / stages) };
        convoy.lead(part(1.0))?;
        let is_held_up = !settings.crushes && convoy.presses_any(Squeeze::Crushed)?;
        if is_held_up && !convoy.lead_part_of_the_way(&part)? {
            break;
        }
        let known = moved.len();
        convoy.finish(|id, outcome| match moved[..known].binary_search_by_key(&id, |&(id, _)| id) {
            Ok(place) => moved[place].1.add_stage(&outcome),
            Err(_) => moved.push((id, outcome)),
        })?;
        sort_by_key(moved, |&(id, _)| id);
        if is_held_up {
            break;
        }
    }
    store.reseat(id, false)
}

impl Convoy<'_> {
    /// Takes back a stage that has crushed a body, and finds by halving the longest `part` of it that leaves all free. Returns
    /// whether there is one.
    fn lead_part_of_the_way(&mut self, part: &dyn Fn(f64) -> Displacement) -> Result<bool, Error> {
        // Most often the platform was held up by its last move already, and cannot go on by more than rounding.
        let platform = self.agenda.frames[0].pusher;
        let bounds = bounds_of(self.party.body(LEADER)?);
        let least = lesser(MIN_PROGRESS * platform.gap(bounds) / self.party.leader_travel(bounds), 0.5);
        let [mut free, mut pressed] = [0.0, 1.0];
        let mut share = least;
        for _ in 0..MAX_HALVINGS {
            self.take_back()?;
            self.lead(part(share))?;
            *if self.presses_any(Squeeze::Pinched)? { &mut pressed } else { &mut free } = share;
            share = 0.5 * (free + pressed);
            if free == 0.0 || [free, pressed].iter().any(|&end| part(end).to == part(share).to) {
                break;
            }
        }
        self.take_back()?;
        let moves = free > 0.0 && part(free).to != part(free).from;
        if moves { self.lead(part(free)).map(|()| true) } else { Ok(false) }
    }
}

/// Puts a body where its own move has ended, and has its descendants follow.
#[inline(never)]
pub fn lead_children(
    store: &mut BodyStore,
    settings: &Settings,
    (lists, buffers): (&mut ConvoyBuffers, &mut MoveBuffers),
    (id, to): (BodyId, Pose),
) -> Result<(), Error> {
    let from = store.body(id)?.pose();
    if from == to {
        return Ok(());
    } else if store.leads_only_sensors(id) {
        return store.set_pose(id, to);
    }
    lists.agenda.pushed_before.clear();
    let mut convoy =
        Convoy::new(store, settings, Leader { id, kind: LeaderKind::Parent { has_solids: false } }, lists, buffers);
    let mut has_solids = false;
    convoy.party.visit_family(LEADER, |_, is_a_child| has_solids |= !is_a_child)?;
    convoy.party.leader.kind = LeaderKind::Parent { has_solids };
    convoy.lead(Displacement { from, to })?;
    convoy.finish(|_, _| ())?;
    store.reseat(id, false)
}
