//! The tasks that are under way, and those that wait.

use super::party::{Member, Party};
use super::steps::Step;
use crate::math::{DVec2, Vec2};
use crate::mover::character::{Order, Pusher, Shortfall, is_loose};
use crate::mover::sorted_runs::SortedRuns;
use crate::mover::stance::Stance;
use crate::world::{BodyId, BodyRef};
use alloc::vec::Vec;
use core::ops::Range;

#[derive(Default)]
pub struct Agenda {
    /// Whether each body is pushed by as much as its pusher moves.
    pub moves_together: bool,
    /// Whether a body that has been pushed may be pushed again.
    pub may_repeat: bool,
    /// The leader's frame, then one for each task that is under way. They are kept here and not on the call stack, so a row of
    /// bodies may have any length.
    pub frames: Vec<Frame>,
    /// `tasks`, `firm` and `history` are stacks too, in which each frame has its own range.
    pub tasks: Vec<Task>,
    /// The members that could not get out of a frame's way.
    pub firm: Vec<usize>,
    /// Each member that has been moved, and from where.
    pub history: Vec<(usize, Vec2)>,
    /// Scratch space for listing tasks and riders.
    pub near: Vec<BodyId>,
    pub carriers: Vec<usize>,
    /// The crates that earlier convoys of the same move have pushed. They are not carried as well.
    pub pushed_before: SortedRuns<BodyId>,
    /// Each body that earlier convoys of the same move have moved, with its position and stance before that.
    pub before_pushes: Vec<(BodyId, Vec2, Stance)>,
    /// Whether the last such convoy jammed while all moved together. Another would only try the same bodies again.
    pub has_jammed_a_heap: bool,
}

/// What one member's move asks of another.
#[derive(Clone, Copy)]
pub struct Task {
    pub duty: Duty,
    pub member: usize,
    /// Where `member` was when the move that asks this of it began.
    pub origin: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Duty {
    /// A rider goes straight to its seat.
    Ride,
    /// A body gets out of the way.
    GiveWay,
    /// A rider that was hindered walks the rest of the way.
    CatchUp,
}

/// A task that is under way.
pub struct Frame {
    pub task: Task,
    /// Whether the push comes from a leader that never goes back, so that the body is crushed if it cannot give way.
    pub is_forced: bool,
    pub steps_left: &'static [Step],
    /// What the body still lacks, if it is to give way.
    pub shortfall: Option<Shortfall>,
    /// Its last step, and the move that came of it.
    pub order: Option<Order>,
    pub pusher: Pusher,
    /// The motion of the body's first step, and of the first step of the last body that failed to give way to it.
    pub first_way: Option<DVec2>,
    pub way_of_blocker: Option<DVec2>,
    /// The range of `Agenda::tasks` that this move has caused and that has yet to be started.
    pub tasks: Range<usize>,
    /// Where this frame's ranges of the agenda's stacks begin. Its range of `history` begins at its latest step.
    pub first_task: usize,
    pub first_firm: usize,
    pub first_in_history: usize,
}

impl Frame {
    pub fn new(task: Task, pusher: Pusher, agenda: &Agenda) -> Self {
        let first_task = agenda.tasks.len();
        Self {
            task,
            is_forced: false,
            steps_left: &[],
            shortfall: None,
            order: None,
            pusher,
            first_way: None,
            way_of_blocker: None,
            tasks: first_task..first_task,
            first_task,
            first_firm: agenda.firm.len(),
            first_in_history: agenda.history.len(),
        }
    }
}

impl Agenda {
    pub fn frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    pub fn frame_mut(&mut self) -> &mut Frame {
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    /// The frame whose move the current task is for.
    pub fn parent(&self) -> &Frame {
        &self.frames[self.frames.len() - 2]
    }

    /// Whether a member has yet to get out of the way of a frame's move. Until it has, the frame's body may lie across the member's
    /// path, and must not block it.
    pub fn has_yet_to_give_way(&self, party: &Party, member: usize, frame: usize) -> bool {
        let is_outstanding = |task: &Task| task.member == member && task.duty == Duty::GiveWay;
        match frame {
            0 => party.members[member].is_in_leaders_way,
            _ => self.tasks[self.frames[frame].tasks.clone()].iter().any(is_outstanding),
        }
    }

    /// Whether the current move goes through a body, which must then get out of its way.
    pub fn gives_way(&self, party: &Party, body: BodyRef) -> bool {
        let is_pushable = body.layers() & party.pushable() != 0;
        let Some(place) = party.place_of(body.id()) else { return is_pushable && is_loose(body) };
        let Member { frame, carrier, pushes, .. } = party.members[place];
        (is_pushable || carrier.is_some())
            && frame.is_none()
            && (self.may_repeat || pushes == 0)
            && !self.is_firm(place)
    }

    /// Whether a member has failed to give way to the current task's body.
    pub fn is_firm(&self, member: usize) -> bool {
        self.firm[self.frame().first_firm..].contains(&member)
    }
}
