//! Working out one forced move, among the right bodies, and making it.

use super::Convoy;
use super::agenda::{Duty, Frame};
use super::party::{LastRide, bounds_of};
use super::steps::ROOM_GAPS;
use crate::Error;
use crate::math::DVec2;
use crate::mover::Move;
use crate::mover::character::{Character, Forced, MAX_SQUEEZE, Order, is_loose};
use crate::mover::sweep::{Among, Surroundings};
use crate::world::BodyRef;

impl Convoy<'_> {
    /// Makes a forced move and lists its tasks. Returns false, with no tasks, if the body stays, unless it `has_gone_back`.
    pub(super) fn take_step(&mut self, order: Order, has_gone_back: bool) -> Result<bool, Error> {
        let member = self.agenda.frame().task.member;
        let start = self.party.body(member)?.position();
        let forced = self.plan(&order)?;
        let goal = forced.map_or(start, |forced| forced.outcome.position);
        if let Some(forced) = forced {
            self.note(&order, &forced)?;
        }
        let pusher = self.party.pusher(member, self.displacement_to(member, goal)?)?;
        let frame = self.agenda.frame_mut();
        frame.order = Some(order);
        frame.pusher = pusher;
        frame.first_way = frame.first_way.or((goal != start).then(|| pusher.displacement.travel()));
        // A rider whose way is too short for f32 has been carried all the same, and so have those on top of it.
        let is_idle_ride = matches!(order, Order::GoStraight(DVec2::ZERO)) && self.party.members[member].rides == 1;
        if goal == start && !has_gone_back && !is_idle_ride {
            return Ok(false);
        }
        self.list_tasks()?;
        self.place(member, goal).map(|()| true)
    }

    /// `None` if the body cannot make the move at all.
    fn plan(&mut self, order: &Order) -> Result<Option<Forced>, Error> {
        let Self { party, agenda, buffers, .. } = self;
        let Frame { task, shortfall, .. } = *agenda.frame();
        let by = agenda.parent().task.member;
        let body = party.body(task.member)?;
        let is_inside = |other: BodyRef| {
            let surroundings =
                Surroundings::new(party.store, body, u32::MAX).narrowed(Among::One(other.id()), &|_| true);
            surroundings.first_overlapped_at(body.position()).is_some()
        };
        // A body that is not loose blocks, unless its own move is under way. Any other blocks only if it will not give way, this
        // body is not still to give way to it, and the two do not overlap.
        let blocks = |other: BodyRef| {
            let frame = party.owner_of(other).and_then(|owner| party.members[owner].frame);
            let is_across = frame.is_some_and(|frame| agenda.has_yet_to_give_way(party, task.member, frame));
            (frame.is_none() && !is_loose(other)) || !(is_across || agenda.gives_way(party, other) || is_inside(other))
        };
        let with_pusher = |other: BodyRef| party.is_part_of(by, other) || blocks(other);
        let without_pusher = |other: BodyRef| !party.is_part_of(by, other) && blocks(other);
        let is_there: &dyn Fn(BodyRef) -> bool = match order {
            Order::FindRoom { .. } => &with_pusher,
            _ if task.duty == Duty::CatchUp => &blocks,
            _ => &without_pusher,
        };
        let planned = party.with_character(task.member, is_there, |character| character.plan_forced(order, buffers))?;
        let Some(mut forced) = planned else { return Ok(None) };

        // The end was rounded without the pusher in the surroundings. If that has put the body in the pusher, it is rounded anew.
        let bounds = bounds_of(body);
        let gap = agenda.parent().pusher.gap(bounds);
        let way = forced.end - body.position().to_f64();
        let is_in_pusher =
            |character: Character| character.surroundings().first_overlapped_at(forced.outcome.position).is_some();
        if shortfall.is_some_and(|shortfall| shortfall.is_kept_up_with(way, gap))
            && party.with_character_against(task.member, by, is_in_pusher)?
        {
            let settle = |character: Character| character.settle_at(forced.end, buffers);
            let settled = party.with_character_among(
                task.member,
                party.among(task.member),
                party.layers_with(by)?,
                &with_pusher,
                settle,
            )?;
            forced.outcome.position = settled.unwrap_or(forced.outcome.position);
        }

        // Limit the body's whole travel, or one wedge after another would fling it ever faster.
        let step_height = party.settings.rules.map_or(0.0, |rules| rules.step_height);
        let reach = MAX_SQUEEZE * party.leader_travel(bounds) + step_height + ROOM_GAPS * gap;
        let made = forced.outcome.position.to_f64() - party.members[task.member].origin.to_f64();
        let is_flung = made.length() > reach && !matches!(order, Order::GoStraight(_) | Order::Walk { .. });
        Ok((!is_flung).then_some(forced))
    }

    /// Adds what a move has met to the member's outcome.
    fn note(&mut self, order: &Order, forced: &Forced) -> Result<(), Error> {
        let place = self.agenda.frame().task.member;
        let Order::GoStraight(way) = *order else {
            self.party.members[place].outcome.add(&forced.outcome);
            return Ok(());
        };
        let gap = self.agenda.parent().pusher.gap(bounds_of(self.party.body(place)?));
        let sinks = self.party.rules_of_rider(place).is_some_and(|rules| -way.dot(rules.up) > gap);
        let member = &mut self.party.members[place];
        // The ride's hits are not recorded. The rider meets the same solid again as it catches up, unless that is a step it can
        // climb.
        member.outcome.add(&Move { sensor: forced.outcome.sensor, ..Move::at(forced.outcome.position) });
        if forced.has_landed && sinks {
            // The sinking carrier has set the rider down on another floor, so it has no seat to catch up with.
            member.seat = LastRide::None;
        }
        Ok(())
    }
}
