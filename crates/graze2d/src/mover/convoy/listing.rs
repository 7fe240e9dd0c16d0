//! The tasks that a move gives rise to. They are listed before the body is put at its new place.

use super::Convoy;
use super::agenda::{Duty, Task};
use super::party::{LEADER, Member, bounds_of};
use crate::Error;
use crate::math::scalar::{greater, ulp};
use crate::math::{DVec2, Displacement};
use crate::mover::character::is_loose;
use crate::mover::stance::{Reshaping, Stance};
use crate::mover::sweep::{CONTACT_ULPS, Surroundings};
use crate::shape::DRect;
use crate::sort::{sort, sort_by_key};
use crate::world::{BodyId, BodyRef};

/// Once pushes may not repeat, a rider may still be carried up to this many times, since its carrier may go back and move again.
const MAX_RIDES: u8 = 8;

impl Convoy<'_> {
    /// Finds the riders of a member, and theirs, before it first moves.
    pub(super) fn find_riders(&mut self, member: usize) -> Result<(), Error> {
        self.agenda.carriers.clear();
        self.agenda.carriers.push(member);
        while let Some(carrier) = self.agenda.carriers.pop() {
            self.find_those_on_top(carrier)?;
        }
        Ok(())
    }

    fn find_those_on_top(&mut self, carrier: usize) -> Result<(), Error> {
        let was_known = core::mem::replace(&mut self.party.members[carrier].has_known_riders, true);
        let Some(rules) = self.party.settings.rules.filter(|_| !was_known) else { return Ok(()) };
        if self.party.store.max_reshaping > 0.0 {
            let reach = f64::from(self.party.store.max_reshaping) * greater(rules.max_gradient, 1.0);
            self.list_near(carrier, |bounds| bounds.grown(reach))?;
            (0..self.agenda.near.len()).try_for_each(|index| self.put_back_on(carrier, self.agenda.near[index]))?;
        }
        self.list_near(carrier, |bounds| bounds)?;
        for index in 0..self.agenda.near.len() {
            let id = self.agenda.near[index];
            let member = self.party.join(id)?;
            self.find_floor(member)?;
            let Member { floor, frame, .. } = self.party.members[member];
            let floor = floor.and_then(|(floor, _)| self.party.store.body(floor.body).ok());
            let is_free_to_ride = self.party.store.parent(id).is_none() && !self.agenda.pushed_before.contains(id);
            if is_free_to_ride && frame.is_none() && floor.is_some_and(|floor| self.party.is_part_of(carrier, floor)) {
                self.party.members[member].carrier = Some(carrier);
                self.agenda.carriers.push(member);
            }
        }
        Ok(())
    }

    /// If a body stood on a member and has changed its shape or rotation since, it is put back on its floor first.
    fn put_back_on(&mut self, carrier: usize, id: BodyId) -> Result<(), Error> {
        let stance = *self.party.store.stance(id);
        let floor = stance.floor.and_then(|floor| self.party.store.body(floor.body).ok());
        if stance.reshaping == Reshaping::default() || !floor.is_some_and(|floor| self.party.is_part_of(carrier, floor))
        {
            return Ok(());
        }
        let member = self.party.join(id)?;
        self.party.list_outsiders_near(member)?;
        if let Some(position) =
            self.party.with_character(member, &|_| true, |it| it.position_after_reshaping(self.buffers))?
        {
            self.party.store.set_position(id, position)?;
            self.party.store.set_stance(id, Stance { reshaping: Reshaping::default(), ..stance });
            self.party.members[member].origin = position;
        }
        Ok(())
    }

    pub(super) fn find_floor(&mut self, member: usize) -> Result<(), Error> {
        if !core::mem::replace(&mut self.party.members[member].has_known_floor, true) {
            self.party.list_outsiders_near(member)?;
            self.party.members[member].floor =
                self.party.with_character(member, &|_| true, |it| it.floor(self.buffers))?;
        }
        Ok(())
    }

    /// Fills `agenda.near`, sorted by id, with the loose bodies near the member or a body that follows it exactly. `area` turns the
    /// bounds of each such body into the area to search.
    fn list_near(&mut self, member: usize, area: impl Fn(DRect) -> DRect) -> Result<(), Error> {
        self.party.list_outsiders_near(member)?;
        let Self { party, agenda, .. } = self;
        let layers = if member == LEADER { u32::MAX } else { party.settings.mask };
        let is_wanted = |other: BodyRef| is_loose(other) && other.id() != party.leader.id;
        agenda.near.clear();
        party.visit_family(member, |body, is_a_child| {
            if !is_a_child {
                let area = area(bounds_of(body));
                let gap = CONTACT_ULPS * ulp(greater(area.magnitude(), body.position().magnitude().into()));
                let surroundings = Surroundings::new(party.store, body, layers)
                    .without_family(party.settings.without_family.as_ref())
                    .narrowed(party.among(member), &is_wanted);
                surroundings.visit_bodies(area.grown(gap), DVec2::ZERO, &mut |other| agenda.near.push(other.id()));
            }
        })?;
        sort(&mut agenda.near);
        agenda.near.dedup();
        Ok(())
    }

    /// Makes one body's giving way the only task of the current move.
    pub(super) fn list_one_task(&mut self, id: BodyId) -> Result<(), Error> {
        let member = self.party.join(id)?;
        self.agenda.tasks.push(Task { duty: Duty::GiveWay, member, origin: self.party.body(member)?.position() });
        self.party.members[member].is_in_leaders_way = true;
        self.agenda.frame_mut().tasks.end += 1;
        Ok(())
    }

    /// Lists the tasks of the current move: first the rides, then the pushes, and last the riders' catching up.
    pub(super) fn list_tasks(&mut self) -> Result<(), Error> {
        let frame = self.agenda.frame();
        let (mover, displacement, first) = (frame.task.member, frame.pusher.displacement, frame.first_task);
        self.agenda.tasks.truncate(first);
        self.list_near(mover, |bounds| swept(bounds, &displacement))?;
        let Self { party, agenda, .. } = self;
        party.visit_family(mover, |body, is_a_child| agenda.near.extend(is_a_child.then(|| body.id())))?;
        sort(&mut self.agenda.near);
        self.agenda.near.dedup();

        for index in 0..self.agenda.near.len() {
            let body = self.party.store.body(self.agenda.near[index])?;
            let parent = self.party.store.parent(body.id()).and_then(|parent| self.party.store.body(parent).ok());
            let is_a_child = parent.is_some_and(|parent| self.party.owner_of(parent) == Some(mover));
            let member = self.party.join(body.id())?;
            let origin = self.party.position_as_of(member, mover)?;
            if is_a_child {
                self.party.members[member].carrier = Some(mover);
            }
            let Member { carrier, frame, rides, .. } = self.party.members[member];
            let rides = carrier == Some(mover)
                && frame.is_none()
                && !self.agenda.is_firm(member)
                && (self.agenda.may_repeat || rides < MAX_RIDES);
            let gives_way = mover == LEADER || self.agenda.gives_way(&self.party, self.party.body(member)?);
            self.party.members[member].is_in_leaders_way |= mover == LEADER;
            let duties = [(rides, Duty::Ride), (gives_way, Duty::GiveWay), (rides, Duty::CatchUp)];
            self.agenda.tasks.extend(duties.into_iter().filter(|it| it.0).map(|(_, duty)| Task {
                duty,
                member,
                origin,
            }));
        }

        // Riders go from the front, so that none runs into the next.
        let Self { party, agenda, .. } = self;
        let rank = |task: &Task| {
            let is_a_rider = party.members[task.member].carrier == Some(mover);
            let center = party.body(task.member).map_or(DVec2::ZERO, |body| bounds_of(body).center());
            let lead = if is_a_rider { center.dot(displacement.travel()) } else { 0.0 };
            (task.duty as u8, -lead, party.members[task.member].id)
        };
        sort_by_key(&mut agenda.tasks[first..], rank);
        self.agenda.frame_mut().tasks = first..self.agenda.tasks.len();
        Ok(())
    }
}

/// Holds a body with these bounds all the way through a displacement.
fn swept(bounds: DRect, displacement: &Displacement) -> DRect {
    let arms = bounds.shifted(-displacement.from.position().to_f64());
    let longest_arm = arms.min.abs().max(arms.max.abs()).length();
    bounds.swept(displacement.travel()).grown(displacement.radians().abs() * longest_arm)
}
