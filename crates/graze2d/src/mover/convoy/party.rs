//! The bodies that a convoy has reached, and what each is to the others.

use crate::Error;
use crate::math::scalar::greater;
use crate::math::{DVec2, Displacement, Pose, Vec2};
use crate::mover::Move;
use crate::mover::character::{Character, Pusher, Shortfall, is_loose};
use crate::mover::floor_rules::FloorRules;
use crate::mover::settings::Settings;
use crate::mover::stance::{BodyLeaf, Dropping, Stance};
use crate::mover::sweep::{Among, Surroundings};
use crate::query::{Collide, Hit};
use crate::shape::{DRect, Posed};
use crate::world::{BodyId, BodyRef, BodyStore};
use alloc::vec::Vec;

/// The place of the leader among the members.
pub const LEADER: usize = 0;

#[derive(Clone, Copy)]
pub struct Leader {
    pub id: BodyId,
    pub kind: LeaderKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LeaderKind {
    Platform,
    /// A body that has made its own move already, so only the solids that are attached to it carry and push. It may have none.
    Parent {
        has_solids: bool,
    },
    /// A character that is about to walk into a crate. It is put at its goal only while the crate gives way.
    Pusher,
}

#[derive(Default)]
pub struct Roster {
    members: Vec<Member>,
    /// By the index of each id, its place among the members. An entry is stale unless that member has the id.
    places: Vec<u32>,
    outsiders: Vec<BodyId>,
    /// Scratch space for listing the outsiders.
    moving: Vec<BodyId>,
}

pub struct Member {
    pub id: BodyId,
    /// Where it was before anything moved.
    pub origin: Vec2,
    pub is_in_a_heap: bool,
    /// Whether its floor has been looked for, and whether its riders have.
    pub has_known_floor: bool,
    pub has_known_riders: bool,
    /// What it stood on at its origin, and the member that this belongs to.
    pub floor: Option<(BodyLeaf, Hit)>,
    pub carrier: Option<usize>,
    /// The frame of its task, if one is under way.
    pub frame: Option<usize>,
    /// How many tasks have carried it, and pushed it.
    pub rides: u8,
    pub pushes: u8,
    pub seat: LastRide,
    /// Whether it may still be in the leader's way.
    pub is_in_leaders_way: bool,
    /// Whether it has failed to get out of any member's way.
    pub has_failed: bool,
    /// What it lacked to get out of the leader's way.
    pub pressed: Option<Shortfall>,
    pub outcome: Move,
}

/// How a rider's last ride has gone.
#[derive(Clone, Copy, PartialEq)]
pub enum LastRide {
    None,
    /// The rider is to go to `position`, by the motion `way`. Unless `is_free`, it may overlap its carrier there.
    Sought {
        position: Vec2,
        way: DVec2,
        is_free: bool,
    },
}

pub struct Party<'a> {
    pub store: &'a mut BodyStore,
    pub settings: &'a Settings,
    pub leader: Leader,
    pub members: &'a mut Vec<Member>,
    places: &'a mut Vec<u32>,
    pub outsiders: &'a mut Vec<BodyId>,
    pub moving: &'a mut Vec<BodyId>,
    /// Where the list of outsiders is complete.
    pub listed_area: DRect,
    leader_displacement: Displacement,
    /// The length of the first try at a push, which may since have been shortened.
    pub longest_push: f64,
}

impl Leader {
    /// Whether it crushes what cannot give way.
    pub fn is_unstoppable(&self) -> bool {
        matches!(self.kind, LeaderKind::Platform | LeaderKind::Parent { has_solids: true })
    }
}

pub fn bounds_of(body: BodyRef) -> DRect {
    body.posed().with_view(|shape| shape.loose_bounds()).into()
}

pub fn overlap(a: Posed, b: Posed) -> bool {
    a.with_view(|a| b.with_view(|b| a.overlaps(&b)))
}

impl<'a> Party<'a> {
    pub fn new(store: &'a mut BodyStore, settings: &'a Settings, leader: Leader, roster: &'a mut Roster) -> Self {
        let Roster { members, places, outsiders, moving } = roster;
        members.clear();
        let leader_displacement = Displacement { from: Pose::IDENTITY, to: Pose::IDENTITY };
        Self {
            store,
            settings,
            leader,
            members,
            places,
            outsiders,
            moving,
            listed_area: DRect::EMPTY,
            leader_displacement,
            longest_push: 0.0,
        }
    }

    /// Makes the leader the only member.
    pub fn begin(&mut self, displacement: Displacement) -> Result<(), Error> {
        self.members.clear();
        self.listed_area = DRect::EMPTY;
        self.leader_displacement = displacement;
        self.join(self.leader.id)?;
        self.members[LEADER].frame = Some(0);
        Ok(())
    }

    pub fn body(&self, member: usize) -> Result<BodyRef<'_>, Error> {
        self.store.body(if member == LEADER { self.leader.id } else { self.members[member].id })
    }

    pub fn place_of(&self, id: BodyId) -> Option<usize> {
        let place = *self.places.get(id.index())? as usize;
        (self.members.get(place)?.id == id).then_some(place)
    }

    /// Makes a body a member if it is none, and returns its place.
    pub fn join(&mut self, id: BodyId) -> Result<usize, Error> {
        if let Some(place) = self.place_of(id) {
            return Ok(place);
        }
        let body = self.store.body(id)?;
        let place = self.members.len();
        let origin = body.position();
        self.members.push(Member {
            id,
            origin,
            is_in_a_heap: place != LEADER && self.is_in_a_heap(body),
            has_known_floor: false,
            has_known_riders: false,
            floor: None,
            carrier: None,
            frame: None,
            rides: 0,
            pushes: 0,
            seat: LastRide::None,
            is_in_leaders_way: false,
            has_failed: false,
            pressed: None,
            outcome: Move::at(origin),
        });
        self.places.resize(greater(self.places.len(), id.index() + 1), 0);
        self.places[id.index()] = place as u32;
        Ok(place)
    }

    /// The member that a body is, or that it follows exactly.
    pub fn owner_of(&self, body: BodyRef) -> Option<usize> {
        let mut id = body.id();
        let mut follows_exactly = !is_loose(body);
        while follows_exactly
            && id != self.leader.id
            && let Some(parent) = self.store.parent(id)
        {
            id = parent;
            follows_exactly = !is_loose(self.store.body(parent).ok()?);
        }
        self.place_of(id)
    }

    /// Whether a body is one of those with which a member carries and pushes.
    pub fn is_part_of(&self, member: usize, body: BodyRef) -> bool {
        match self.leader.kind {
            LeaderKind::Parent { .. } if body.id() == self.leader.id => false,
            LeaderKind::Pusher if member == LEADER => body.id() == self.leader.id,
            _ => self.owner_of(body) == Some(member),
        }
    }

    /// Visits the bodies with which a member carries and pushes, passing `false`, and the loose bodies that are attached to them or
    /// to the member, passing `true`. Sensors are left out.
    pub fn visit_family(&self, member: usize, mut visit: impl FnMut(BodyRef, bool)) -> Result<(), Error> {
        let root = self.body(member)?;
        if !root.is_sensor() && self.is_part_of(member, root) {
            visit(root, false);
        }
        let has_followers = self.store.has_kin(root.id()) && (member, self.leader.kind) != (LEADER, LeaderKind::Pusher);
        let mut next = has_followers.then(|| self.store.next_descendant(root.id(), root.id(), true)).flatten();
        while let Some(id) = next {
            let body = self.store.body(id)?;
            if !body.is_sensor() {
                visit(body, is_loose(body));
            }
            next = self.store.next_descendant(root.id(), id, !is_loose(body));
        }
        Ok(())
    }

    /// A member's move, for those that it carries and pushes.
    pub fn pusher(&self, member: usize, displacement: Displacement) -> Result<Pusher, Error> {
        let mut magnitude = f64::from(displacement.from.position().magnitude());
        self.visit_family(member, |body, _| magnitude = greater(magnitude, bounds_of(body).magnitude()))?;
        let scoops_up = member == LEADER && self.leader.is_unstoppable();
        Ok(Pusher { displacement, magnitude: magnitude + displacement.travel().magnitude(), scoops_up })
    }

    /// The layers of the loose bodies that give way.
    pub fn pushable(&self) -> u32 {
        if self.leader.is_unstoppable() { u32::MAX } else { self.settings.pushes }
    }

    /// How far the leader's surface travels at a body with these bounds, at most.
    pub fn leader_travel(&self, bounds: DRect) -> f64 {
        let displacement = &self.leader_displacement;
        greater(displacement.travel_at(bounds.center()).length(), self.longest_push)
            + displacement.radians().abs() * bounds.size().length()
    }

    /// Places the leader and the descendants that follow it exactly. A pusher of crates is moved alone, since it will be put back.
    pub fn place_leader(&mut self, pose: Pose) -> Result<(), Error> {
        self.listed_area = DRect::EMPTY;
        self.store.place(self.leader.id, pose)?;
        self.store.take_along(self.leader.id, |child| !is_loose(child) && self.leader.kind != LeaderKind::Pusher)
    }

    /// Places a member. Its descendants that are not loose come along exactly, and a drop through a one-way floor goes on.
    pub fn place(&mut self, member: usize, position: Vec2) -> Result<(), Error> {
        let Member { id, is_in_a_heap, .. } = self.members[member];
        let before = self.store.body(id)?.pose();
        let stance = *self.store.stance(id);
        if let Some(dropping) = stance.dropping.filter(|dropping| dropping.position == before.position()) {
            self.store.set_stance(id, Stance { dropping: Some(Dropping { position, ..dropping }), ..stance });
        }
        if !is_in_a_heap {
            self.listed_area = DRect::EMPTY;
        }
        self.store.place(id, Pose::from_parts(position, before.rotation()))?;
        self.store.take_along(id, |child| !is_loose(child))
    }

    /// The floor rules of a rider that stands on its carrier. `None` if it is no platformer, or is attached to the carrier.
    pub fn rules_of_rider(&self, member: usize) -> Option<FloorRules> {
        let id = self.members[member].id;
        self.settings.forced(self.store.stance(id).up).rules.filter(|_| self.store.parent(id).is_none())
    }

    /// Whether a rider is at its seat, and free of its carrier there.
    pub fn is_seated(&self, member: usize) -> Result<bool, Error> {
        let position = self.body(member)?.position();
        Ok(
            matches!(self.members[member].seat, LastRide::Sought { position: seat, is_free: true, .. } if seat == position),
        )
    }

    /// Where `member` counts as being when `other` is about to move. If a third body has carried it, it is ahead of `other` only
    /// because its task came first. So it counts as being at the offset from `other` that it had at the start.
    pub fn position_as_of(&self, member: usize, other: usize) -> Result<Vec2, Error> {
        let Member { origin, carrier, rides, pushes, .. } = self.members[member];
        if rides == 0 || pushes > 0 || carrier == Some(other) {
            return Ok(self.body(member)?.position());
        }
        let made = self.body(other)?.position().to_f64() - self.members[other].origin.to_f64();
        Ok((origin.to_f64() + made).round())
    }

    /// How far earlier moves would have pushed a member that they left crushed.
    pub fn pressed_before(&self, member: usize) -> Result<DVec2, Error> {
        let Member { id, origin, .. } = self.members[member];
        let crush = self.store.stance(id).crush.filter(|crush| crush.position == origin);
        Ok(crush.map_or(DVec2::ZERO, |crush| crush.pressed_by.to_f64()))
    }

    /// True only if a member that has just gone straight by `travel` has passed another by, which has not moved meanwhile.
    pub fn has_passed_by(&self, mover: usize, travel: DVec2, other: BodyRef) -> Result<bool, Error> {
        let body = self.body(mover)?;
        let misses = || {
            body.posed()
                .with_view(|shape| other.posed().with_view(|other| shape.cast((-travel).round(), &other).is_none()))
        };
        Ok(!self.store.has_kin(body.id()) && misses())
    }

    /// Whether two members overlapped at their origins.
    pub fn overlapped_before(&self, members: [usize; 2]) -> bool {
        let at_origin = |member: usize| {
            let body = self.body(member).ok()?;
            Some(Posed {
                shape: body.local_shape(),
                pose: Pose::from_parts(self.members[member].origin, body.rotation()),
            })
        };
        at_origin(members[0]).zip(at_origin(members[1])).is_some_and(|(a, b)| overlap(a, b))
    }

    /// Whether a member overlaps another that has been moved there, other than its riders that can still follow it.
    pub fn is_in_a_newcomer(&mut self, member: usize, may_follow: &dyn Fn(usize) -> bool) -> Result<bool, Error> {
        self.list_outsiders_near(member)?;
        let is_newcomer = |other: BodyRef| {
            self.place_of(other.id()).is_some_and(|place| {
                let Member { origin, frame, carrier, .. } = self.members[place];
                let is_a_stranger = frame.is_none() && (carrier != Some(member) || !may_follow(place));
                other.position() != origin && is_a_stranger && !self.overlapped_before([member, place])
            })
        };
        let body = self.body(member)?;
        let surroundings =
            Surroundings::new(self.store, body, self.settings.mask).narrowed(self.among(member), &is_newcomer);
        Ok(surroundings.first_overlapped_at(body.position()).is_some())
    }

    /// Hands `work` a member as it makes forced moves, among the bodies that are there.
    pub fn with_character<R>(
        &self,
        member: usize,
        is_there: &dyn Fn(BodyRef) -> bool,
        work: impl FnOnce(Character) -> R,
    ) -> Result<R, Error> {
        self.with_character_among(member, self.among(member), self.settings.mask, is_there, work)
    }

    /// The same, with only the bodies of one other member there.
    pub fn with_character_against<R>(
        &self,
        member: usize,
        other: usize,
        work: impl FnOnce(Character) -> R,
    ) -> Result<R, Error> {
        let id = self.members[other].id;
        let among = if self.store.has_kin(id) { self.among(member) } else { Among::One(id) };
        self.with_character_among(member, among, self.layers_with(other)?, &|body| self.is_part_of(other, body), work)
    }

    /// The layers that a body meets as another pushes it. A character pushes crates even if it passes through its own kind.
    pub fn layers_with(&self, pusher: usize) -> Result<u32, Error> {
        let is_a_platform = pusher == LEADER && self.leader.is_unstoppable();
        Ok(self.settings.mask | if is_a_platform { 0 } else { self.body(pusher)?.layers() })
    }

    pub fn with_character_among<R>(
        &self,
        member: usize,
        among: Among,
        mask: u32,
        is_there: &dyn Fn(BodyRef) -> bool,
        work: impl FnOnce(Character) -> R,
    ) -> Result<R, Error> {
        Ok(work(self.character(member, among, mask, is_there, &mut None)?))
    }

    /// Builds the character for `with_character_among`. It is not generic, so that all callers share one copy of the code.
    fn character<'c>(
        &'c self,
        member: usize,
        among: Among<'c>,
        mask: u32,
        is_there: &'c dyn Fn(BodyRef) -> bool,
        storage: &'c mut Option<Settings>,
    ) -> Result<Character<'c>, Error> {
        let body = self.body(member)?;
        let settings = storage.insert(Settings { mask, ..self.settings.forced(self.store.stance(body.id()).up) });
        let character = Character::new(self.store, body, settings).narrowed(among, is_there);
        // A body that is attached to a loose parent must follow it up or down through one-way ledges, so it ignores them.
        let is_a_load = self.store.parent(body.id()).is_some_and(|parent| self.store.body(parent).is_ok_and(is_loose));
        Ok(if is_a_load { character.without_one_ways() } else { character })
    }
}
