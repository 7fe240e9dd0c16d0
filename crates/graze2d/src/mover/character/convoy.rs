//! A platform's move: it goes unhindered, and the bodies on it or in its way follow.
//!
//! The *platform* is the body that the caller moves. A *loose* body is one that can be made to follow: a moving one with
//! area, and neither a sensor nor one-way. It is a *rider* of the body that its floor belongs to.
//!
//! 1. Before a body first moves, its riders are found, and theirs. They follow each of its moves at once.
//! 2. Each body that has moved then pushes those that it has run into, breadth first. A pushed body is stopped by what
//!    cannot give way, and goes through other loose bodies, since it pushes those in its own turn.
//! 3. A body that cannot get out of the way is *pinned*, and pushes its pusher back, unless that is the platform. So in
//!    a jam only the body next to the platform is
//!    left overlapping, and a rider that a wall scrapes off holds up the one behind it.
//!
//! Two bodies are always compared by their whole motions since the call began, so it does not matter which moved first.

use super::shove::{Shove, carried, shortfall};
use super::{Character, MoveBuffers};
use crate::Error;
use crate::math::scalar::{greater, ulp};
use crate::math::{Vec2, Wide};
use crate::mover::Move;
use crate::mover::settings::Settings;
use crate::mover::sorted_runs::SortedRuns;
use crate::mover::sweep::{Choice, RESTING_ULPS, Scene, can_move};
use crate::query::form::Extent;
use crate::query::{Collide, Contact, Hit};
use crate::shape::Role;
use crate::world::{BodyId, BodyRef, Dropping, Filter, Part, Space, Stance};
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::Range;

/// How often one body may be pushed in one call. After that it is pinned, so a heap of bodies comes to an end.
const MOST_PUSHES: u8 = 32;

/// A round body changes its normal as it gives way, so one push may take several tries.
const MOST_TRIES: usize = 4;

/// The platform's place among the members.
const PLATFORM: usize = 0;

#[derive(Default)]
pub struct ConvoyBuffers {
    members: Vec<Member>,
    places: SortedRuns<(BodyId, usize)>,
    /// Members that have moved, and have yet to push, and to carry.
    to_push: VecDeque<usize>,
    to_carry: VecDeque<usize>,
    /// The bodies near one that is pushing, and near one whose riders are sought.
    in_the_way: Vec<BodyId>,
    on_top: Vec<BodyId>,
}

/// A body that the platform's move has reached.
struct Member {
    id: BodyId,
    /// Where it was before anything moved.
    origin: Vec2,
    riders: Range<usize>,
    /// Zero if it is pinned.
    pushes_left: u8,
    outcome: Move,
}

struct Convoy<'a> {
    space: &'a mut Space,
    settings: &'a Settings,
    lists: &'a mut ConvoyBuffers,
    buffers: &'a mut MoveBuffers,
}

pub fn move_platform(
    space: &mut Space,
    id: BodyId,
    motion: Vec2,
    settings: &Settings,
    (lists, buffers): (&mut ConvoyBuffers, &mut MoveBuffers),
    moved: &mut Vec<(BodyId, Move)>,
) -> Result<(), Error> {
    let platform = space.body(id)?;
    let goal = platform.position().saturating_add(motion);
    moved.clear();
    if platform.is_sensor() || goal == platform.position() {
        return space.set_position(id, goal);
    }
    lists.members.clear();
    lists.places.clear();
    lists.to_push.clear();
    lists.to_carry.clear();
    let mut convoy = Convoy { space, settings, lists, buffers };
    convoy.join(id)?;
    convoy.lists.members[PLATFORM].pushes_left = 0;
    convoy.displace(PLATFORM, goal)?;
    while let Some(member) = convoy.lists.to_push.pop_front() {
        convoy.push_all_in_the_way(member)?;
    }
    for member in 1..convoy.lists.members.len() {
        moved.push(convoy.finish(member)?);
    }
    moved.sort_unstable_by_key(|&(id, _)| id);
    Ok(())
}

impl ConvoyBuffers {
    fn place_of(&self, id: BodyId) -> Option<usize> {
        self.places.find(id, |&(id, _)| id).map(|(_, place)| place)
    }

    fn is_pinned(&self, id: BodyId) -> bool {
        self.place_of(id).is_some_and(|place| self.members[place].pushes_left == 0)
    }

    /// How far a body has moved in this call.
    fn travel(&self, body: BodyRef) -> Wide {
        self.place_of(body.id()).map_or(Wide::ZERO, |place| body.position().wide() - self.members[place].origin.wide())
    }

    fn enter(&mut self, body: BodyRef, hit: Option<(BodyId, Hit)>) {
        self.places.insert((body.id(), self.members.len()));
        let outcome = Move { hit, ..Move::at(body.position()) };
        self.members.push(Member {
            id: body.id(),
            origin: body.position(),
            riders: 0..0,
            pushes_left: MOST_PUSHES,
            outcome,
        });
    }
}

/// Whether a body can be carried and pushed.
fn is_loose(body: BodyRef) -> bool {
    !body.is_fixed() && !body.is_sensor() && body.one_way().is_none() && can_move(body.local_shape())
}

/// How far rounding may leave two bodies apart, or in each other.
fn gap_between(a: BodyRef, b: BodyRef) -> f64 {
    let magnitude = |body: BodyRef| body.posed().with_view(|shape| shape.loose_bounds().magnitude());
    RESTING_ULPS * ulp(greater(greater(magnitude(a), a.position().magnitude()), magnitude(b)).into())
}

/// Lists, by id, the loose or moved bodies that a body meets anywhere between where it is and an `offset` from there.
fn list_near(space: &Space, body: BodyRef, offset: Wide, platform: BodyId, list: &mut Vec<BodyId>) {
    let swept = Extent::from(body.posed().with_view(|shape| shape.loose_bounds())).swept(offset);
    let reach = swept.grown(4.0 * RESTING_ULPS * ulp(greater(swept.magnitude(), body.position().magnitude().into())));
    list.clear();
    space.visit_region(reach.covering_rect(), Filter::layers(body.mask()).without(body.id()), |other| {
        if other.mask() & body.layers() != 0 && (is_loose(other) || other.id() == platform) {
            list.push(other.id());
        }
    });
    list.sort_unstable();
}

impl Convoy<'_> {
    /// Makes a body a member if it is none, with all that ride on it. Returns its place.
    fn join(&mut self, id: BodyId) -> Result<usize, Error> {
        if let Some(place) = self.lists.place_of(id) {
            return Ok(place);
        }
        let place = self.lists.members.len();
        self.lists.enter(self.space.body(id)?, None);
        let mut carrier = place;
        while self.settings.footing.is_some() && carrier < self.lists.members.len() {
            self.enter_riders(carrier)?;
            carrier += 1;
        }
        Ok(place)
    }

    fn enter_riders(&mut self, carrier: usize) -> Result<(), Error> {
        let lists = &mut *self.lists;
        let carrier_id = lists.members[carrier].id;
        let first = lists.members.len();
        list_near(self.space, self.space.body(carrier_id)?, Wide::ZERO, lists.members[PLATFORM].id, &mut lists.on_top);
        for index in 0..lists.on_top.len() {
            let id = lists.on_top[index];
            let body = self.space.body(id)?;
            if lists.place_of(id).is_none()
                && let Some((floor, hit)) = floor_of(Character::new(self.space, body, self.settings), self.buffers)
                && floor.body == carrier_id
            {
                lists.enter(body, Some((carrier_id, Hit { time: 0.0, ..hit })));
                // Of the tiles of one platform, the same must carry it every time.
                self.space.set_stance(id, Stance { floor: Some(floor), ..self.space.stance(id) });
            }
        }
        lists.members[carrier].riders = first..lists.members.len();
        Ok(())
    }

    /// Puts a member somewhere, and has its riders follow, and theirs.
    fn displace(&mut self, member: usize, position: Vec2) -> Result<(), Error> {
        self.set_position(member, position)?;
        while let Some(carrier) = self.lists.to_carry.pop_front() {
            for rider in self.lists.members[carrier].riders.clone() {
                self.carry(rider, carrier)?;
            }
        }
        Ok(())
    }

    fn set_position(&mut self, member: usize, position: Vec2) -> Result<(), Error> {
        let id = self.lists.members[member].id;
        let before = self.space.body(id)?.position();
        if position != before {
            let stance = self.space.stance(id);
            let dropping = stance.dropping.filter(|it| it.position == before).map(|it| Dropping { position, ..it });
            self.space.set_position(id, position)?;
            self.space.set_stance(id, Stance { dropping, ..stance });
            self.lists.to_push.push_back(member);
            self.lists.to_carry.push_back(member);
        }
        Ok(())
    }

    fn carry(&mut self, rider: usize, carrier: usize) -> Result<(), Error> {
        let members = &self.lists.members;
        let (body, by) = (self.space.body(members[rider].id)?, self.space.body(members[carrier].id)?);
        let Some(footing) = self.settings.footing else { return Ok(()) };
        let motion = carried([members[carrier].origin, by.position()], members[rider].origin) - self.lists.travel(body);
        let shove = Shove { by: by.id(), motion, outwards: footing.up, gap: gap_between(body, by), is_carried: true };
        let position = self.shove(rider, &shove, true);
        self.set_position(rider, position)
    }

    /// Where a shove takes a member.
    fn shove(&mut self, member: usize, shove: &Shove, passes_platform: bool) -> Vec2 {
        let lists = &*self.lists;
        let platform = lists.members[PLATFORM].id;
        let gives_way = |other: BodyRef| other.id() != shove.by && is_loose(other) && !lists.is_pinned(other.id());
        let outcome = self.space.body(lists.members[member].id).and_then(|body| {
            let mut character = Character::new(self.space, body, self.settings);
            character.scene.choice = Choice::AllBut(&gives_way);
            character.with_motion(self.buffers, |motion| {
                (shove.make(motion, self.settings.footing, passes_platform.then_some(platform)), motion.outcome)
            })
        });
        let Member { id, outcome: total, .. } = &mut self.lists.members[member];
        // Rounding can flatten a turned body so that it has no area. It then stays.
        if let Ok((floor, outcome)) = outcome {
            total.add(&outcome);
            let stance = self.space.stance(*id);
            self.space.set_stance(*id, Stance { floor: floor.or(stance.floor), ..stance });
        }
        total.position
    }

    fn push_all_in_the_way(&mut self, member: usize) -> Result<(), Error> {
        let id = self.lists.members[member].id;
        let body = self.space.body(id)?;
        let platform = self.lists.members[PLATFORM].id;
        list_near(self.space, body, -self.lists.travel(body), platform, &mut self.lists.in_the_way);
        for index in 0..self.lists.in_the_way.len() {
            let other = self.lists.in_the_way[index];
            if !self.lists.is_pinned(other) {
                self.push(other, id)?;
            } else if !self.lists.is_pinned(id) {
                self.push(id, other)?;
            }
        }
        Ok(())
    }

    /// Moves a body out of another's way, or pins it.
    fn push(&mut self, id: BodyId, by: BodyId) -> Result<(), Error> {
        let Some((mut shove, hit)) = self.needed_shove(id, by)? else { return Ok(()) };
        let member = self.join(id)?;
        self.lists.members[member].outcome.hit.get_or_insert((by, hit));
        // A body that is pushed back goes into the platform only if it cannot slide along it.
        let is_pushed_back = self.lists.is_pinned(by) && by != self.lists.members[PLATFORM].id;
        if let Some(footing) = &self.settings.footing {
            let relative = self.lists.travel(self.space.body(id)?) - self.lists.travel(self.space.body(by)?);
            shove = shove.or_pick_up(footing, relative, &hit);
        }
        let mut is_clear = false;
        for attempt in 0..MOST_TRIES {
            let position = self.shove(member, &shove, !is_pushed_back || attempt > 0);
            self.displace(member, position)?;
            let Some((next, _)) = self.needed_shove(id, by)? else {
                is_clear = true;
                break;
            };
            shove = next;
        }
        let pushes_left = &mut self.lists.members[member].pushes_left;
        *pushes_left = if is_clear && !is_pushed_back { pushes_left.saturating_sub(1) } else { 0 };
        if !is_clear {
            self.lists.to_push.extend(self.lists.place_of(by).filter(|&pusher| pusher != PLATFORM));
        }
        Ok(())
    }

    /// The shove that would put a body where another's motion leaves room for it, unless it is there.
    fn needed_shove(&mut self, id: BodyId, by: BodyId) -> Result<Option<(Shove, Hit)>, Error> {
        let (body, other) = (self.space.body(id)?, self.space.body(by)?);
        let relative = self.lists.travel(body) - self.lists.travel(other);
        let gap = gap_between(body, other);
        let mut character = Character::new(self.space, body, self.settings);
        character.scene.choice = Choice::Only(by);
        let overlap = deepest_overlap(&character.scene);
        if overlap.is_none() && relative.magnitude() <= 0.5 * gap {
            return Ok(None);
        }
        let shove = |motion: Wide, outwards: Wide| Shove { by, motion, outwards, gap, is_carried: false };
        let slid = character.with_motion(self.buffers, |motion| shortfall(motion, relative)).ok().flatten();
        Ok(match (slid, overlap) {
            (Some((motion, hit)), _)
                if motion.magnitude() > if character.scene.is_one_way(&(by, hit)) { 0.5 * gap } else { gap } =>
            {
                Some((shove(motion, motion.unit()), hit))
            }
            // What is left is an overlap by rounding, or one that was there before and that only a platform adds to.
            (_, Some((part, contact)))
                if f64::from(contact.depth) <= 2.0 * gap || by == self.lists.members[PLATFORM].id =>
            {
                let hit = character.scene.naming(part, Hit::new(0.0, contact.points()[0], contact.normal, gap));
                Some((shove(Wide::ZERO, contact.normal.wide()), hit))
            }
            _ => None,
        })
    }

    /// Completes a member's outcome, now that all have moved.
    fn finish(&mut self, member: usize) -> Result<(BodyId, Move), Error> {
        let Member { id, pushes_left, mut outcome, .. } = self.lists.members[member];
        let platform = self.lists.members[PLATFORM].id;
        let unmet = if pushes_left == 0 { self.needed_shove(id, platform)? } else { None };
        let character = Character::new(self.space, self.space.body(id)?, self.settings);
        let is_overrun = unmet.is_some_and(|(_, hit)| !character.scene.is_one_way(&(platform, hit)));
        let mut stance = character.stance;
        let checked = character.with_motion(self.buffers, |motion| {
            stance.floor = character.feet().and_then(|feet| feet.report_touched_floor(motion));
            (motion.is_free_at(outcome.position), motion.outcome.floor)
        });
        let (is_free, floor) = checked.unwrap_or((true, None));
        outcome.crushed = is_overrun || !is_free;
        outcome.on_floor = floor.is_some();
        outcome.floor = floor;
        self.space.set_stance(id, stance);
        Ok((id, outcome))
    }
}

/// The solid part that the body of a scene is deepest in.
fn deepest_overlap(scene: &Scene) -> Option<(Part, Contact)> {
    let mut deepest = None::<(Part, Contact)>;
    scene.with_body_at(scene.body.position(), |shape| {
        scene.visit_parts(shape.loose_bounds().into(), Wide::ZERO, |solid| {
            if solid.role == Role::Solid
                && shape.overlaps(&solid.shape)
                && let Some(contact) = shape.contact(&solid.shape)
                && deepest.is_none_or(|(part, other)| (contact.depth, part) > (other.depth, solid.part))
            {
                deepest = Some((solid.part, contact));
            }
        });
    });
    deepest
}

fn floor_of(character: Character, buffers: &mut MoveBuffers) -> Option<(Part, Hit)> {
    let feet = character.feet()?;
    let floor =
        character.with_motion(buffers, |motion| Some((feet.report_touched_floor(motion)?, motion.outcome.floor?.1)));
    floor.ok()?
}
