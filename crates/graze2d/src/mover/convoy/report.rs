//! What becomes of each body, once all have moved.

use super::Convoy;
use super::party::{LEADER, LeaderKind, Member, bounds_of, overlap};
use crate::Error;
use crate::math::{DVec2, Pose};
use crate::mover::Move;
use crate::mover::character::{Character, is_loose};
use crate::mover::stance::{Crush, Stance};
use crate::world::{BodyId, BodyRef};

/// How a member has been left among the solids.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Squeeze {
    Free,
    /// It overlaps them by rounding alone.
    Pinched,
    Crushed,
}

impl Convoy<'_> {
    /// Reports the outcome of each member that was carried or pushed, and updates its stance.
    pub(super) fn finish(&mut self, mut report: impl FnMut(BodyId, Move)) -> Result<(), Error> {
        for member in 1..self.party.members.len() {
            let Member { id, origin, rides, pushes, pressed, .. } = self.party.members[member];
            if rides > 0 || pushes > 0 || pressed.is_some() {
                let outcome = self.finish_member(member)?;
                // A platform's move lists the bodies that it has moved through `report` instead.
                if self.party.leader.kind != LeaderKind::Platform && outcome.position != origin {
                    self.party.store.pushed.push(id);
                }
                report(id, outcome);
            }
        }
        Ok(())
    }

    /// Whether the leader's move has left a member at least this squeezed. A member does not count if it was crushed or in the
    /// leader already, and the leader is not moving further into it.
    pub(super) fn presses_any(&mut self, least: Squeeze) -> Result<bool, Error> {
        for member in 1..self.party.members.len() {
            let Member { id, origin, pressed, .. } = self.party.members[member];
            let Some(shortfall) = pressed.filter(|shortfall| !shortfall.is_one_way) else { continue };
            let (body, leader) = (self.party.body(member)?, self.party.body(LEADER)?);
            let travel = self.agenda.frames[0].pusher.displacement.travel_at(bounds_of(body).center());
            let was_inside = || {
                let before = body.at(Pose::from_parts(origin, body.rotation()));
                self.party.store.stance(id).crush.is_some()
                    || overlap(before.posed(), leader.at(self.leader_pose).posed())
            };
            let is_let_go = travel.dot(shortfall.motion) <= 0.0 && was_inside();
            if !is_let_go && (shortfall.is_run_over || self.squeeze(member)? >= least) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn squeeze(&mut self, member: usize) -> Result<Squeeze, Error> {
        self.party.list_outsiders_near(member)?;
        let party = &self.party;
        let Member { id, has_failed, .. } = party.members[member];
        let position = party.body(member)?.position();
        // Loose bodies that overlap did so before this move, so they do not crush each other.
        let can_crush =
            |other: BodyRef| !is_loose(other) || (party.leader.is_unstoppable() && party.is_part_of(LEADER, other));
        let overlaps = |character: Character| character.surroundings().first_overlapped_at(position).is_some();
        let may_be_inside = has_failed || party.store.stance(id).crush.is_some();
        Ok(if !(may_be_inside && party.with_character(member, &can_crush, overlaps)?) {
            Squeeze::Free
        } else if party.with_character(member, &can_crush, |it| it.is_pinched(self.buffers))? {
            Squeeze::Pinched
        } else {
            Squeeze::Crushed
        })
    }

    fn finish_member(&mut self, member: usize) -> Result<Move, Error> {
        let squeeze = self.squeeze(member)?;
        let (is_inside, is_pinched) = (squeeze != Squeeze::Free, squeeze == Squeeze::Pinched);
        let party = &self.party;
        let Member { id, origin, rides, pressed, floor: old_floor, mut outcome, .. } = party.members[member];
        let body = party.body(member)?;
        let position = body.position();
        let bounds = bounds_of(body);
        let pressed = pressed.filter(|shortfall| party.leader.is_unstoppable() && !shortfall.is_one_way);
        let stance = *party.store.stance(id);
        let pressed_by = party.pressed_before(member)? + pressed.map_or(DVec2::ZERO, |shortfall| shortfall.motion);
        let is_run_over = pressed.is_some_and(|shortfall| shortfall.is_run_over);
        let pressed_by = if is_pinched { DVec2::ZERO } else { pressed_by };
        let crush = (is_pinched || (is_inside && pressed_by != DVec2::ZERO))
            .then(|| Crush { position, pressed_by: pressed_by.round() });

        // Prefer the floor that the rider stood on, so that the same tile of a platform carries it every time.
        let floor = old_floor.map(|(floor, _)| floor).filter(|_| rides > 0).or(stance.floor);
        self.party.store.set_stance(id, Stance { floor, ..stance });
        let floor = self.party.with_character(member, &|_| true, |it: Character| it.floor(self.buffers))?;

        outcome.position = position;
        outcome.crushed = squeeze == Squeeze::Crushed || is_run_over;
        outcome.on_floor = floor.is_some();
        outcome.floor = floor.map(|(floor, hit)| (floor.body, hit));
        if rides > 0 {
            outcome.carried = (position.to_f64() - origin.to_f64()).round();
        }
        let floor = if self.party.settings.rules.is_some() { floor.map(|(floor, _)| floor) } else { stance.floor };
        let carried = stance.carried.saturating_add(outcome.carried);
        self.party
            .store
            .set_stance(id, Stance { floor, carried, crush: crush.or(stance.crush.filter(|_| is_inside)), ..stance });

        if let Some(seated) = self.party.store.seated_pose(id) {
            let slip = (seated.position().to_f64() - position.to_f64()).magnitude();
            self.party.store.reseat(id, slip <= self.agenda.frames[0].pusher.gap(bounds))?;
        }
        Ok(outcome)
    }
}
