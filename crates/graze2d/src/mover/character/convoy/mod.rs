//! A move that other bodies follow: they are carried, or pushed.
//!
//! The *leader* is the body that the caller moves. The *platform* is what goes with it unhindered, and carries and pushes:
//! the leader of a `move_platform`, and the fixed bodies that are attached to a leader. A *loose* body is one that can be made
//! to follow: a moving one with area, and neither a sensor nor one-way. It is a *rider* of the body that it is attached to,
//! or else of the one that its floor belongs to.
//!
//! 1. Before a body first moves, its riders are found, and theirs. They follow each of its moves at once.
//! 2. Each body that has moved then pushes those that it has run into, breadth first. A pushed body is stopped by what
//!    cannot give way, and goes through other loose bodies, since it pushes those in its own turn.
//! 3. A body that cannot get out of the way is *pinned*, and pushes its pusher back, unless that is the platform. So in
//!    a jam only the body next to the platform is left overlapping, and a rider that a wall scrapes off holds up the one
//!    behind it.
//!
//! Two bodies are always compared by their whole motions since the convoy began, so it does not matter which moved first.
//!
//! | File | Job |
//! | --- | --- |
//! | `mod` | The members, and what becomes of them |
//! | `platform`, `crates` | The ways to start a convoy |
//! | `riders` | Finding riders, and carrying them |
//! | `pushing` | Who is in whose way, and by how much |
//! | `shove` | One forced move |

mod crates;
mod platform;
mod pushing;
mod riders;
mod shove;

use super::loose::is_loose;
use super::{Character, MoveBuffers};
use crate::Error;
use crate::math::scalar::{greater, ulp};
use crate::math::{DVec2, Displacement, Pose, Vec2};
use crate::mover::Move;
use crate::mover::motion::Motion;
use crate::mover::settings::Settings;
use crate::mover::sorted_runs::SortedRuns;
use crate::mover::stance::{Dropping, Stance};
use crate::mover::sweep::{Choice, Group, RESTING_ULPS};
use crate::query::Hit;
use crate::query::form::DRect;
use crate::world::{BodyId, BodyRef, BodyStore, Filter};
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::Range;

/// How often one body may be pushed in one convoy. After that it is pinned, so a heap of bodies comes to an end.
const MOST_PUSHES: u8 = 32;

/// The place of the leader among the members. The bodies of the platform share it.
const LEADER: usize = 0;

#[derive(Default)]
pub struct ConvoyBuffers {
    members: Vec<Member>,
    places: SortedRuns<(BodyId, usize)>,
    /// By id.
    platform: Vec<BodyId>,
    /// Members that have moved, and have yet to push, and to carry.
    to_push: VecDeque<usize>,
    to_carry: VecDeque<usize>,
    /// The bodies near one that is pushing, and near one whose riders are sought.
    in_the_way: Vec<BodyId>,
    on_top: Vec<BodyId>,
    /// The crates that earlier convoys of the same move have pushed.
    pushed_before: SortedRuns<BodyId>,
}

/// A body that the convoy has reached.
struct Member {
    id: BodyId,
    /// Where it was before anything moved.
    origin: Vec2,
    bond: Bond,
    riders: Range<usize>,
    /// Zero if it is pinned.
    pushes_left: u8,
    outcome: Move,
}

/// Why a body is a member.
#[derive(Clone, Copy, PartialEq)]
enum Bond {
    Pushed,
    /// It stands on a floor with this normal.
    Standing(Vec2),
    Attached,
}

pub struct Convoy<'a> {
    store: &'a mut BodyStore,
    settings: &'a Settings,
    lists: &'a mut ConvoyBuffers,
    buffers: &'a mut MoveBuffers,
    /// The leader's.
    displacement: Displacement,
    /// The layers of the loose bodies that give way.
    pushable: u32,
    /// Whether a pushed body goes up what is too steep to stand on. A platform forces it to, and a character does not.
    forces_up_walls: bool,
    /// The largest coordinate of the platform.
    platform_magnitude: f32,
}

fn bounds_of(body: BodyRef) -> DRect {
    body.posed().with_view(|shape| shape.loose_bounds()).into()
}

impl ConvoyBuffers {
    fn place_of(&self, id: BodyId) -> Option<usize> {
        self.places.find(id, |&(id, _)| id).map(|(_, place)| place)
    }

    fn is_pinned(&self, id: BodyId) -> bool {
        self.place_of(id).is_some_and(|place| self.members[place].pushes_left == 0)
    }

    /// How far a body has moved in this convoy.
    fn travel(&self, body: BodyRef) -> DVec2 {
        self.place_of(body.id())
            .map_or(DVec2::ZERO, |place| body.position().to_f64() - self.members[place].origin.to_f64())
    }

    fn enter(&mut self, body: BodyRef, bond: Bond, hit: Option<(BodyId, Hit)>) {
        let id = body.id();
        let origin = body.position();
        let outcome = Move { hit, ..Move::at(origin) };
        self.places.insert((id, self.members.len()));
        self.members.push(Member { id, origin, bond, riders: 0..0, pushes_left: MOST_PUSHES, outcome });
    }

    /// The bodies with which a member carries and pushes.
    fn group(&self, member: usize) -> Group {
        if member == LEADER { Group::Platform } else { Group::One(self.members[member].id) }
    }
}

impl<'a> Convoy<'a> {
    pub fn new(
        store: &'a mut BodyStore,
        settings: &'a Settings,
        lists: &'a mut ConvoyBuffers,
        buffers: &'a mut MoveBuffers,
    ) -> Self {
        let displacement = Displacement { from: Pose::IDENTITY, to: Pose::IDENTITY };
        let pushable = settings.pushes;
        Self {
            store,
            settings,
            lists,
            buffers,
            displacement,
            pushable,
            forces_up_walls: false,
            platform_magnitude: 0.0,
        }
    }

    /// Makes the leader the only member. The platform must have been listed.
    fn begin(&mut self, leader: BodyId, to: Pose) -> Result<(), Error> {
        let body = self.store.body(leader)?;
        self.displacement = Displacement { from: body.pose(), to };
        let lists = &mut *self.lists;
        lists.members.clear();
        lists.places.clear();
        lists.to_push.clear();
        lists.to_carry.clear();
        lists.enter(body, Bond::Pushed, None);
        lists.members[LEADER].pushes_left = 0;
        lists.platform.iter().filter(|&&id| id != leader).for_each(|&id| lists.places.insert((id, LEADER)));
        Ok(())
    }

    /// Makes a body a member if it is none, with all that ride on it. Returns its place.
    fn join(&mut self, id: BodyId) -> Result<usize, Error> {
        if let Some(place) = self.lists.place_of(id) {
            return Ok(place);
        }
        let place = self.lists.members.len();
        self.lists.enter(self.store.body(id)?, Bond::Pushed, None);
        self.enter_riders_from(place).map(|()| place)
    }

    /// Puts a member somewhere, and has its riders follow, and theirs.
    fn displace(&mut self, member: usize, position: Vec2) -> Result<(), Error> {
        self.set_position(member, position)?;
        self.carry_all()
    }

    fn set_position(&mut self, member: usize, position: Vec2) -> Result<(), Error> {
        let body = self.store.body(self.lists.members[member].id)?;
        let pose = Pose::from_parts(position, body.rotation());
        if position == body.position() { Ok(()) } else { self.set_pose(member, pose) }
    }

    /// Descendants that are not loose come along exactly.
    fn set_pose(&mut self, member: usize, pose: Pose) -> Result<(), Error> {
        let Member { id, outcome, .. } = &mut self.lists.members[member];
        let id = *id;
        let position = pose.position();
        outcome.position = position;
        let before = self.store.body(id)?.position();
        let stance = self.store.stance(id);
        let dropping = stance.dropping.filter(|it| it.position == before).map(|it| Dropping { position, ..it });
        self.store.place(id, pose)?;
        self.store.take_along(id, |child| !is_loose(child))?;
        if member != LEADER {
            self.store.set_stance(id, Stance { dropping, ..stance });
        }
        self.lists.to_push.push_back(member);
        self.lists.to_carry.push_back(member);
        Ok(())
    }

    /// How far rounding may leave a body and a member apart, or in each other.
    fn gap_between(&self, body: BodyRef, member: usize) -> Result<f64, Error> {
        let other = match self.lists.group(member) {
            Group::One(id) => bounds_of(self.store.body(id)?).magnitude(),
            Group::Platform => self.platform_magnitude.into(),
        };
        let own = greater(bounds_of(body).magnitude(), body.position().magnitude().into());
        Ok(RESTING_ULPS * ulp(greater(own, other)))
    }

    /// Lists, by id, the loose bodies and those of the platform that a member meets. With `since_origin`, anywhere on its way.
    fn list_near(&self, member: usize, since_origin: bool, list: &mut Vec<BodyId>) -> Result<(), Error> {
        let own = [self.lists.members[member].id];
        list.clear();
        for &id in if member == LEADER { &self.lists.platform[..] } else { &own } {
            let body = self.store.body(id)?;
            let swept = if since_origin { self.swept_bounds(member, body) } else { bounds_of(body) };
            let magnitude = greater(swept.magnitude(), body.position().magnitude().into());
            let reach = swept.grown(4.0 * RESTING_ULPS * ulp(magnitude));
            self.store.visit_region(reach.covering_rect(), Filter::layers(body.mask()).without(id), |other| {
                let is_of_platform = || member != LEADER && self.lists.platform.binary_search(&other.id()).is_ok();
                if other.mask() & body.layers() != 0 && (is_loose(other) || is_of_platform()) {
                    list.push(other.id());
                }
            });
        }
        list.sort_unstable();
        list.dedup();
        Ok(())
    }

    /// Holds a body of a member all the way from where it was.
    fn swept_bounds(&self, member: usize, body: BodyRef) -> DRect {
        let bounds = bounds_of(body);
        if member != LEADER {
            return bounds.swept(-self.lists.travel(body));
        }
        let arms = bounds.shifted(-self.displacement.to.position().to_f64());
        let longest_arm = arms.min.abs().max(arms.max.abs()).length();
        bounds.swept(-self.displacement.travel()).grown(self.displacement.radians().abs() * longest_arm)
    }

    /// Sets up a forced move of a member. It goes through the bodies that it can push in its own turn, but not through the
    /// `pusher`. `None` if rounding has flattened a turned body so that it has no area.
    fn force<R>(&mut self, member: usize, pusher: Option<Group>, work: impl FnOnce(&mut Motion) -> R) -> Option<R> {
        let lists = &*self.lists;
        let gives_way = |other: BodyRef| {
            let place = lists.place_of(other.id());
            let can_move = place.map_or(other.layers() & self.pushable != 0, |it| lists.members[it].pushes_left > 0);
            can_move && pusher != Some(Group::One(other.id())) && is_loose(other)
        };
        let mut character = Character::new(self.store, self.store.body(lists.members[member].id).ok()?, self.settings);
        character.surroundings.choice = Choice::AllBut(&gives_way);
        character.surroundings.platform = &lists.platform;
        let (result, outcome) = character.with_motion(self.buffers, |motion| (work(motion), motion.outcome)).ok()?;
        self.lists.members[member].outcome.add(&outcome);
        Some(result)
    }

    /// Completes a member's outcome, now that all have moved.
    fn finish(&mut self, member: usize) -> Result<(BodyId, Move), Error> {
        let Member { id, pushes_left, mut outcome, .. } = self.lists.members[member];
        let unmet = if pushes_left == 0 { self.needed_shove(id, LEADER)? } else { None };
        let body = self.store.body(id)?;
        let character = Character::new(self.store, body, self.settings);
        let is_overrun = unmet.is_some_and(|(_, hit)| !character.surroundings.is_one_way(&hit));
        let mut stance = character.stance;
        let checked = character.with_motion(self.buffers, |motion| {
            stance.floor = character.feet().and_then(|feet| feet.report_touched_floor(motion));
            (motion.is_free_at(outcome.position), motion.outcome.floor)
        });
        let (is_free, floor) = checked.unwrap_or((true, None));
        outcome.crushed = is_overrun || !is_free;
        outcome.on_floor = floor.is_some();
        outcome.floor = floor;
        stance.carried = stance.carried.saturating_add(outcome.carried);
        if let Some(seated) = self.store.seated_pose(id) {
            let slip = (seated.position().to_f64() - outcome.position.to_f64()).magnitude();
            self.store.reseat(id, slip <= self.gap_between(body, member)?)?;
        }
        self.store.set_stance(id, stance);
        Ok((id, outcome))
    }
}
