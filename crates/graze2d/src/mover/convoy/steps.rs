//! The forced moves of a task. A body that is to give way takes one step after another, until it is out of the way.

use super::Convoy;
use super::agenda::{Duty, Frame, Task};
use super::party::{LEADER, LastRide, LeaderKind, Member, bounds_of};
use crate::Error;
use crate::math::scalar::{greater, lesser};
use crate::math::{DVec2, Displacement, Pose};
use crate::mover::character::{Character, MAX_SQUEEZE, Order, Pusher, Shortfall, WayOff};
use crate::mover::floor_rules::FloorRules;
use crate::mover::motion::Side;
use crate::mover::stance::BodyLeaf;
use crate::query::Hit;
use crate::shape::DRect;
use crate::world::BodyId;
use Step::{FindRoom, Follow, GoAhead, GoAlong, Squeeze, WalkOff};

/// Room is looked for within the platform's travel and this many gaps, which a wedge of 2° needs to hold an f32 position.
pub const ROOM_GAPS: f64 = 32.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Ride,
    CatchUp,
    /// A rider that has yet to be carried goes on ahead of another, to where it will be.
    GoAhead,
    /// The body moves by the pusher's own motion.
    GoAlong,
    WalkOff,
    Squeeze,
    /// The body follows another that could only have given way by taking this one along, as when they are hooked together.
    Follow,
    FindRoom,
}

/// A round surface changes its normal as a body gives way, and so does the ground. So steps are repeated while they get anywhere.
const ON_FOOT: &[Step] = &[GoAhead, WalkOff, WalkOff, WalkOff];
const FORCED_ON_FOOT: &[Step] = &[GoAlong, WalkOff, WalkOff, Squeeze, Squeeze, Squeeze, Follow, FindRoom];
const SLIDING: &[Step] = &[Squeeze, Squeeze, Squeeze];
const FORCED_SLIDING: &[Step] = &[GoAlong, Squeeze, Squeeze, Squeeze, Follow, FindRoom];

impl Convoy<'_> {
    /// The steps to try, in order, for a task of the current frame.
    pub(super) fn steps_for(&self, task: Task, is_forced: bool) -> &'static [Step] {
        let is_on_foot = self.party.settings.rules.is_some();
        let forced = if is_on_foot { FORCED_ON_FOOT } else { FORCED_SLIDING };
        let Member { carrier, rides, .. } = self.party.members[task.member];
        let is_behind =
            carrier.is_some() && rides == 0 && matches!(self.agenda.frame().order, Some(Order::GoStraight(_)));
        match task.duty {
            Duty::Ride => &[Step::Ride],
            Duty::CatchUp => &[Step::CatchUp],
            Duty::GiveWay if is_behind => ON_FOOT,
            Duty::GiveWay if self.agenda.moves_together && is_forced && self.agenda.frame().task.member == LEADER => {
                forced
            }
            Duty::GiveWay if !self.agenda.may_repeat && self.party.members[task.member].pushes > 0 => &[],
            Duty::GiveWay if self.agenda.moves_together => &[GoAlong],
            Duty::GiveWay if is_forced => &forced[1..],
            Duty::GiveWay if is_on_foot => &ON_FOOT[1..],
            Duty::GiveWay => SLIDING,
        }
    }

    /// Returns false once the current task is over, done or not.
    pub(super) fn take_next_step(&mut self) -> Result<bool, Error> {
        let task = self.agenda.frame().task;
        self.show_pusher()?;
        self.party.list_outsiders_near(task.member)?;
        if task.duty == Duty::GiveWay {
            self.agenda.frame_mut().shortfall = self.shortfall()?;
        }
        while let Some((&step, rest)) = self.agenda.frame().steps_left.split_first() {
            self.agenda.frame_mut().steps_left = rest;
            if step == Follow && self.agenda.frame().way_of_blocker.is_none() {
                continue;
            }
            let Some(order) = self.order_for(step)? else { return Ok(false) };
            if self.agenda.frame().order.is_none() {
                self.enlist(&order)?;
            }
            self.agenda.frame_mut().first_in_history = self.agenda.history.len();
            if self.take_step(order, false)? {
                return Ok(true);
            }
            let repeats = rest.iter().take_while(|&&next| next == step).count();
            self.agenda.frame_mut().steps_left = &rest[repeats..];
        }
        Ok(false)
    }

    /// Counts the ride or push that the current task is about to make, notes its hit, and finds the body's own riders.
    fn enlist(&mut self, order: &Order) -> Result<(), Error> {
        let is_a_ride = matches!(order, Order::GoStraight(_));
        let is_idle = matches!(order, Order::GoStraight(DVec2::ZERO));
        let &Frame { task, shortfall, .. } = self.agenda.frame();
        let Member { rides, pushes, floor, outcome, .. } = &mut self.party.members[task.member];
        let is_first = *rides == 0 && *pushes == 0;
        self.firsts += usize::from(is_first);
        self.repeats += usize::from(!is_first && !is_idle);
        let count = if task.duty == Duty::GiveWay && !is_a_ride { pushes } else { rides };
        *count = count.saturating_add(1);
        let on_floor = floor.map(|(floor, hit)| (floor.body, Hit { time: 0.0, ..hit }));
        outcome.hit = outcome.hit.or(shortfall.map(|shortfall| shortfall.hit)).or(on_floor);
        // In a heap that moves together, those on top are pushed or left behind.
        if self.agenda.moves_together { Ok(()) } else { self.find_riders(task.member) }
    }

    /// Whether the current task's body is known to be out of its pusher's way, without a look at its way back.
    fn is_known_to_be_clear(&self) -> Result<bool, Error> {
        let Frame { task, .. } = *self.agenda.frame();
        let Frame { task: Task { member: by, .. }, pusher: Pusher { displacement, .. }, .. } = *self.agenda.parent();
        let Member { carrier, is_in_leaders_way, .. } = self.party.members[task.member];
        let body = self.party.body(task.member)?;
        let is_done =
            if by == LEADER { !is_in_leaders_way } else { carrier == Some(by) && self.party.is_seated(task.member)? };
        let may_be_passed_by = body.position() == task.origin && !displacement.turns() && by != LEADER;
        Ok(is_done || (may_be_passed_by && self.party.has_passed_by(by, displacement.travel(), body)?))
    }

    /// What the current task's body lacks to be out of its pusher's way.
    fn shortfall(&mut self) -> Result<Option<Shortfall>, Error> {
        if self.is_known_to_be_clear()? {
            return Ok(None);
        }
        let Frame { task, shortfall: last, pusher: last_move, .. } = *self.agenda.frame();
        let Frame { task: Task { member: by, .. }, pusher, .. } = *self.agenda.parent();
        let body = self.party.body(task.member)?;
        let bounds = bounds_of(body);
        let made = body.position().to_f64() - last_move.displacement.from.position().to_f64();
        let has_made_it_up = last.is_some_and(|last| last.is_made_up_by(made, pusher.gap(bounds)));
        // Two loose bodies that overlapped before may still do so, but no deeper.
        let may_overlap = || !pusher.scoops_up && self.party.overlapped_before([task.member, by]);
        let is_beside =
            |shortfall: &Shortfall| last.is_some() && !shortfall.is_one_way && !shortfall.is_run_over && !may_overlap();
        let work = |character: Character| {
            let overlapped = character.surroundings().first_overlapped_at(body.position()).filter(|_| !may_overlap());
            if overlapped.is_none() && has_made_it_up {
                return None;
            }
            let found = character.shortfall(&pusher, task.origin, self.buffers);
            match overlapped {
                Some(leaf) => character.shortfall_within(leaf, &pusher, found, self.buffers),
                None => found.filter(|shortfall| !shortfall.is_rounding && !is_beside(shortfall)),
            }
        };
        let found = self.party.with_character_against(task.member, by, work)?;
        // The pusher has hit this crate, if only by rounding, so push it by at least a gap. Less might be rounded away.
        let least = |(_, hit): (BodyId, Hit)| {
            let hit = Hit { normal: -hit.normal, ..hit };
            Shortfall::new(hit.normal.to_f64() * pusher.gap(bounds), (self.party.leader.id, hit))
        };
        let is_slight = found.is_none_or(|shortfall| shortfall.motion.length() < pusher.gap(bounds));
        Ok(self.crate_in_the_way.filter(|_| by == LEADER && last.is_none() && is_slight).map(least).or(found))
    }

    /// `None` if the task needs no step.
    fn order_for(&mut self, step: Step) -> Result<Option<Order>, Error> {
        let Some(shortfall) = self.agenda.frame().shortfall else {
            return match step {
                Step::Ride => self.order_to_ride(),
                Step::CatchUp => self.order_to_catch_up(),
                _ => Ok(None),
            };
        };
        let member = self.agenda.frame().task.member;
        let body = self.party.body(member)?;
        let bounds = bounds_of(body);
        let pusher = self.agenda.parent().pusher;
        Ok(Some(match step {
            Step::GoAlong => Order::Walk { motion: self.way_along(&pusher, bounds)?, seat: None },
            Step::GoAhead => Order::GoStraight(pusher.displacement.travel()),
            // A rider that sinks onto a body is set down on it.
            Step::WalkOff if self.is_landed_on(&shortfall) => return Ok(None),
            Step::WalkOff => Order::WalkOff(self.way_off(shortfall)?),
            Step::Follow => {
                let &Frame { first_firm, way_of_blocker, .. } = self.agenda.frame();
                self.agenda.firm.truncate(first_firm);
                Order::Squeeze(way_of_blocker.unwrap_or(DVec2::ZERO))
            }
            Step::FindRoom => {
                let made = (body.position().to_f64() - self.party.members[member].origin.to_f64()).length();
                // A platform that does not crush stops, rather than throw a body aside. If it has riders it must still allow that,
                // since they move one at a time, and may wedge or trap a body that has room.
                let is_gentle = self.party.leader.kind == LeaderKind::Platform && !self.party.settings.crushes;
                let stays = is_gentle && self.party.members.iter().all(|member| member.rides == 0);
                let travel = if stays { 0.0 } else { self.party.leader_travel(bounds) + made };
                let limit = travel + ROOM_GAPS * pusher.gap(bounds);
                Order::FindRoom {
                    limit,
                    side: Side { pressed_by: shortfall.motion + self.party.pressed_before(member)? },
                }
            }
            _ => Order::Squeeze(shortfall.motion),
        }))
    }

    fn is_landed_on(&self, shortfall: &Shortfall) -> bool {
        let is_below = |rules: FloorRules| rules.is_gentle(-shortfall.hit.1.normal.to_f64());
        matches!(self.agenda.parent().order, Some(Order::GoStraight(_)))
            && self.party.settings.rules.is_some_and(is_below)
    }

    /// Adds to a shortfall what the current task's body stands on. The pusher's own rider has been carried already, so it is given
    /// no second ride.
    fn way_off(&mut self, shortfall: Shortfall) -> Result<WayOff, Error> {
        let (member, by) = (self.agenda.frame().task.member, self.agenda.parent().task.member);
        self.find_floor(member)?;
        let Member { floor, carrier, origin, .. } = self.party.members[member];
        let is_another =
            |floor: BodyLeaf| self.party.store.body(floor.body).is_ok_and(|body| !self.party.is_part_of(by, body));
        let body = self.party.body(member)?;
        let has_stayed = body.position() == origin;
        let floor_normal =
            floor.filter(|&(floor, _)| has_stayed && is_another(floor)).map(|(_, hit)| hit.normal.to_f64());
        let shortfall = Shortfall { ride: shortfall.ride.filter(|_| carrier != Some(by)), ..shortfall };
        let made = (body.position().to_f64() - origin.to_f64()).length();
        let reach = greater(MAX_SQUEEZE * self.party.leader_travel(bounds_of(body)) - made, 0.0);
        Ok(WayOff { shortfall, floor_normal, reach, goes_part_way: !self.agenda.frame().is_forced })
    }

    /// The pusher's own motion, and a gap further from it. So a packed heap opens a little, and has room for rounding.
    fn way_along(&self, pusher: &Pusher, bounds: DRect) -> Result<DVec2, Error> {
        let travel = pusher.displacement.travel_at(bounds.center());
        let by = self.agenda.parent().task.member;
        let Task { member, origin, .. } = self.agenda.frame().task;
        let rest = travel - (self.party.body(member)?.position().to_f64() - origin.to_f64());
        let apart = bounds.center() + rest - bounds_of(self.party.body(by)?).center();
        let normal = self.agenda.frame().shortfall.map_or(DVec2::ZERO, |shortfall| shortfall.hit.1.normal.to_f64());
        let outwards = if by == LEADER || apart == DVec2::ZERO { normal } else { apart.unit() };
        Ok(rest + outwards * pusher.gap(bounds))
    }

    fn order_to_ride(&mut self) -> Result<Option<Order>, Error> {
        let rider = self.agenda.frame().task.member;
        let (carrier, pusher) = (self.agenda.parent().task.member, self.agenda.parent().pusher);
        let Member { id, origin, floor, pushes, .. } = self.party.members[rider];
        let seat = match (self.party.store.seated_pose(id), floor) {
            (Some(pose), _) => Some((pose.position(), false)),
            (None, Some((_, hit))) => {
                // The seat is found from the carrier's whole travel since its origin, so that the rounding of its steps does not
                // add up.
                let from = pusher.displacement.from;
                let from = Pose::from_parts(self.party.members[carrier].origin, from.rotation());
                let whole = Pusher { displacement: Displacement { from, ..pusher.displacement }, ..pusher };
                let find = |character: Character| character.seat(&whole, origin, hit.normal.to_f64(), self.buffers);
                self.party.with_character_against(rider, carrier, find)?
            }
            (None, None) => None,
        };
        let Some((seat, is_free)) = seat else { return Ok(None) };
        let position = self.party.body(rider)?.position().to_f64();
        let way = seat.to_f64() - position;
        // The ride must not undo a push that the rider has had. But a platformer is still to be set down at its seat's height.
        let rules = self.party.rules_of_rider(rider);
        let made = position - origin.to_f64();
        let pushed = if pushes > 0 { rules.map_or(made, |rules| rules.sideways(made)) } else { DVec2::ZERO };
        let short_way = without_going_back(way, pushed);
        let seat = if short_way == way || rules.is_some() { seat } else { (position + short_way).round() };
        self.party.members[rider].seat =
            LastRide::Sought { position: seat, way: short_way, is_free: is_free && short_way == way };
        Ok(Some(Order::GoStraight(short_way)))
    }

    fn order_to_catch_up(&mut self) -> Result<Option<Order>, Error> {
        let member = self.agenda.frame().task.member;
        let Member { seat: LastRide::Sought { position: seat, way, .. }, .. } = self.party.members[member] else {
            return Ok(None);
        };
        let body = self.party.body(member)?;
        let seat = seat.to_f64();
        let rest = seat - body.position().to_f64();
        // One that is left above its seat, however little, may have lost touch with its floor.
        let is_above = self.party.rules_of_rider(member).is_some_and(|rules| rules.is_rising(-rest));
        if !is_above && rest.magnitude() <= self.agenda.parent().pusher.gap(bounds_of(body)) {
            return Ok(None);
        }
        Ok(Some(match self.party.rules_of_rider(member) {
            // It has been lifted as far as it must be, and goes no further sideways than it was to be carried.
            Some(rules) => {
                let side = rules.up.left();
                let sideways = rest.dot(side).clamp(lesser(way.dot(side), 0.0), greater(way.dot(side), 0.0));
                Order::Walk { motion: side * sideways + rules.up * lesser(rest.dot(rules.up), 0.0), seat: Some(seat) }
            }
            None => Order::Walk { motion: rest, seat: None },
        }))
    }
}

/// A way without its part that goes against an earlier one.
fn without_going_back(way: DVec2, earlier: DVec2) -> DVec2 {
    if way.dot(earlier) < 0.0 { way - earlier * (way.dot(earlier) / earlier.length_squared()) } else { way }
}
