//! The fourth layer: a move that other bodies follow. It decides who moves in which order, and leaves each move to `character`.
//!
//! The *leader* is the body that the caller moves. A *loose* body is one that can be made to follow: a moving one with area, and
//! neither a sensor nor one-way. It is a *rider* of the body that it is attached to, or else of the one that its floor belongs to.
//! Attached bodies that are not loose follow exactly, and carry and push as part of the body that they follow.
//!
//! 1. A body is put at its new place. It then has a *task* for each of its riders, and for each loose body that is in its way.
//! 2. A task is a few forced moves of that other body. Each goes through the loose bodies that it may push, and so has tasks of
//!    its own, which are done first.
//! 3. If a body cannot get out of the way, the one that pushed it goes back, and makes its move again with that body as a wall.
//!    So loose bodies are never left in each other or in walls.
//! 4. Only a platform never goes back. A body that it is still in, after it has looked for room, is crushed.
//!
//! In a packed heap each body is pushed by several others, and each push runs on through the heap. When pushes start to repeat,
//! all go back, and move *together*: each as its pusher does, so that one push is enough. So the cost follows the number of bodies that are moved.
//!
//! | File | Job |
//! | --- | --- |
//! | `mod` | The order of the tasks, and going back |
//! | `platform`, `crates` | The ways to start a convoy |
//! | `party` | The bodies that a convoy has reached, and what each is to the others |
//! | `heap` | Bodies that overlap many others, and look at none of those |
//! | `agenda` | The tasks that are under way, and those that wait |
//! | `listing` | The tasks that a move gives rise to |
//! | `steps` | Which forced moves a task takes |
//! | `plan` | Working out one of those, among the right bodies |
//! | `report` | What becomes of each body |

mod agenda;
mod crates;
mod heap;
mod listing;
mod party;
mod plan;
mod platform;
mod report;
mod steps;

pub use crates::{push_crate, take_back_pushes};
pub use platform::{MAX_TURN_OF_A_STAGE, lead_children, move_platform};

use super::character::{MoveBuffers, Order};
use super::settings::Settings;
use crate::Error;
use crate::math::{Displacement, Pose, Vec2};
use crate::query::Hit;
use crate::world::{BodyId, BodyStore};
use agenda::{Agenda, Duty, Frame, Task};
use party::{LEADER, Leader, LeaderKind, Party, Roster};

/// How many tasks may move a body that has been moved already, before all move together. One more is allowed for every four bodies
/// moved. Then as many repeats are allowed again, and after that each body is pushed only once.
const MAX_REPEATS: usize = 128;

#[derive(Default)]
pub struct ConvoyBuffers {
    roster: Roster,
    agenda: Agenda,
}

pub struct Convoy<'a> {
    party: Party<'a>,
    agenda: &'a mut Agenda,
    buffers: &'a mut MoveBuffers,
    /// If the leader is a pusher: the one crate that is to give way, and the pusher's hit on it.
    crate_in_the_way: Option<(BodyId, Hit)>,
    /// The leader's pose before anything has moved.
    leader_pose: Pose,
    /// How many tasks have moved a body for the first time, and how many again.
    firsts: usize,
    repeats: usize,
}

impl<'a> Convoy<'a> {
    fn new(
        store: &'a mut BodyStore,
        settings: &'a Settings,
        leader: Leader,
        ConvoyBuffers { roster, agenda }: &'a mut ConvoyBuffers,
        buffers: &'a mut MoveBuffers,
    ) -> Self {
        agenda.moves_together = false;
        let party = Party::new(store, settings, leader, roster);
        Self { party, agenda, buffers, crate_in_the_way: None, leader_pose: Pose::IDENTITY, firsts: 0, repeats: 0 }
    }

    /// Puts the leader at the end of a displacement, and has the others follow.
    fn lead(&mut self, displacement: Displacement) -> Result<(), Error> {
        self.leader_pose = self.party.body(LEADER)?.pose();
        loop {
            self.begin(displacement)?;
            if self.run_tasks()? {
                return Ok(());
            }
            self.take_back()?;
            self.agenda.moves_together = true;
        }
    }

    /// Puts all back where they were before the leader moved.
    fn take_back(&mut self) -> Result<(), Error> {
        self.go_back_to(0)?;
        self.party.place_leader(self.leader_pose)
    }

    fn begin(&mut self, displacement: Displacement) -> Result<(), Error> {
        self.party.begin(displacement)?;
        let Agenda { frames, tasks, firm, history, .. } = &mut *self.agenda;
        frames.clear();
        tasks.clear();
        firm.clear();
        history.clear();
        (self.firsts, self.repeats) = (0, 0);

        let task = Task { duty: Duty::GiveWay, member: LEADER, origin: displacement.from.position() };
        let frame = Frame::new(task, self.party.pusher(LEADER, displacement)?, self.agenda);
        self.agenda.frames.push(Frame { is_forced: self.party.leader.is_unstoppable(), ..frame });
        match self.crate_in_the_way {
            Some((id, _)) => self.list_one_task(id)?,
            None => {
                self.find_riders(LEADER)?;
                self.list_tasks()?;
            }
        }
        self.party.place_leader(displacement.to)
    }

    /// Places a pusher where the current task must see it: at its goal for the crate that it pushes, and where it really stands for
    /// the bodies beyond that crate.
    fn show_pusher(&mut self) -> Result<(), Error> {
        let pose =
            if self.agenda.frames.len() == 2 { self.agenda.frames[0].pusher.displacement.to } else { self.leader_pose };
        let is_elsewhere = self.party.leader.kind == LeaderKind::Pusher && self.party.body(LEADER)?.pose() != pose;
        if is_elsewhere { self.party.place_leader(pose) } else { Ok(()) }
    }

    /// Returns false if it gives up because pushes repeat.
    fn run_tasks(&mut self) -> Result<bool, Error> {
        loop {
            self.agenda.may_repeat = self.repeats <= MAX_REPEATS + self.firsts / 4;
            if !self.agenda.may_repeat && !self.agenda.moves_together {
                return Ok(false);
            }
            let depth = self.agenda.frames.len();
            if let Some(next) = self.agenda.frames[depth - 1].tasks.next() {
                self.open(self.agenda.tasks[next]);
            } else if depth == 1 {
                return Ok(true);
            } else if !self.take_next_step()? {
                self.close()?;
            }
        }
    }

    fn open(&mut self, task: Task) {
        let parent = self.agenda.frame();
        let is_forced = parent.is_forced && task.duty == Duty::GiveWay;
        let frame = Frame {
            is_forced,
            steps_left: self.steps_for(task, is_forced),
            ..Frame::new(task, parent.pusher, self.agenda)
        };
        self.party.members[task.member].frame = Some(self.agenda.frames.len());
        self.agenda.frames.push(frame);
    }

    fn close(&mut self) -> Result<(), Error> {
        let Some(frame) = self.agenda.frames.pop() else { return Ok(()) };
        let member = frame.task.member;
        self.agenda.tasks.truncate(frame.first_task);
        self.agenda.firm.truncate(frame.first_firm);
        self.party.members[member].frame = None;
        if self.agenda.frames.len() == 1 && (frame.task.duty == Duty::GiveWay || self.party.is_seated(member)?) {
            self.party.members[member].is_in_leaders_way = false;
        }
        self.party.members[member].has_failed |= frame.shortfall.is_some();
        match frame.shortfall {
            Some(shortfall) if self.agenda.frames.len() == 1 => self.party.members[member].pressed = Some(shortfall),
            Some(_) => {
                self.agenda.frame_mut().way_of_blocker = frame.first_way;
                self.step_again_past(member)?;
            }
            None => {}
        }
        Ok(())
    }

    /// Takes the current step anew, treating the `firm` member, which could not give way, as a wall. That member stays where it has
    /// got to, unless the step's other moves must be taken back too.
    fn step_again_past(&mut self, firm: usize) -> Result<(), Error> {
        self.agenda.firm.push(firm);
        self.show_pusher()?;
        let &Frame { task, pusher, order: Some(order), first_in_history, .. } = self.agenda.frame() else {
            return Ok(());
        };
        self.place(task.member, pusher.displacement.from.position())?;
        let may_follow = |rider: usize| self.agenda.may_repeat && !self.agenda.is_firm(rider);
        if matches!(order, Order::FindRoom { .. }) || self.party.is_in_a_newcomer(task.member, &may_follow)? {
            self.go_back_to(first_in_history)?;
        }
        self.take_step(order, true).map(drop)
    }

    fn place(&mut self, member: usize, position: Vec2) -> Result<(), Error> {
        self.agenda.history.push((member, self.party.body(member)?.position()));
        self.party.place(member, position)
    }

    /// Takes back all moves from this index of the history on.
    fn go_back_to(&mut self, first_in_history: usize) -> Result<(), Error> {
        let mut undone = self.agenda.history.drain(first_in_history..).rev();
        undone.try_for_each(|(member, position)| self.party.place(member, position))
    }

    /// The displacement of a member that goes straight to a position.
    fn displacement_to(&self, member: usize, position: Vec2) -> Result<Displacement, Error> {
        let from = self.party.body(member)?.pose();
        Ok(Displacement { from, to: Pose::from_parts(position, from.rotation()) })
    }
}
