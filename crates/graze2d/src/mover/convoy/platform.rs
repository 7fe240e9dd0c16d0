//! Convoys that a platform or a parent leads.
//!
//! A turn is made in *stages* so small that, to any one body nearby, the platform's surface goes nearly straight. Each
//! stage is a convoy of its own, in which the platform's travel is that of its point at the body.

use super::party::{LEADER, Leader, LeaderKind};
use super::{Convoy, ConvoyBuffers};
use crate::Error;
use crate::math::scalar::greater;
use crate::math::{Displacement, Pose};
use crate::mover::Move;
use crate::mover::character::MoveBuffers;
use crate::mover::settings::Settings;
use crate::world::{BodyId, BodyStore};
use alloc::vec::Vec;

/// In radians. The way of a point then strays from a straight line by under 1/256 of its length.
const MOST_TURN_OF_A_STAGE: f64 = 1.0 / 32.0;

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
    let stages = greater(libm::ceil(whole.radians().abs() / MOST_TURN_OF_A_STAGE), 1.0);
    for stage in 1..=stages as u32 {
        let from = convoy.party.body(LEADER)?.pose();
        convoy.lead(Displacement { from, to: whole.at(f64::from(stage) / stages) })?;
        let known = moved.len();
        convoy.finish(|id, outcome| match moved[..known].binary_search_by_key(&id, |&(id, _)| id) {
            Ok(place) => moved[place].1.add_stage(&outcome),
            Err(_) => moved.push((id, outcome)),
        })?;
        moved.sort_unstable_by_key(|&(id, _)| id);
    }
    store.reseat(id, false)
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
    } else if store.descendants(id).all(|child| store.body(child).is_ok_and(|body| body.is_sensor())) {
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
