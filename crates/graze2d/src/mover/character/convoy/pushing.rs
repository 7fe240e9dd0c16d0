//! Members push the bodies that they have run into.

use super::shove::{Shove, Shoved, shortfall};
use super::{Character, Convoy, LEADER, bounds_of};
use crate::Error;
use crate::math::DVec2;
use crate::mover::stance::{Part, Stance};
use crate::mover::sweep::{Choice, Surroundings};
use crate::query::{Collide, Contact, Hit};
use crate::shape::Role;
use crate::world::{BodyId, BodyRef};

/// A round body changes its normal as it gives way, so one push may take several tries.
const MOST_TRIES: usize = 4;

/// With the hit on the body that shoves.
type NeededShove = (Shove, (BodyId, Hit));

impl Convoy<'_> {
    /// Goes on until no member that has moved is left to push.
    pub(super) fn push_all(&mut self) -> Result<(), Error> {
        let mut in_the_way = core::mem::take(&mut self.lists.in_the_way);
        while let Some(member) = self.lists.to_push.pop_front() {
            let id = self.lists.members[member].id;
            self.list_near(member, true, &mut in_the_way)?;
            for &other in &in_the_way {
                match self.lists.place_of(other) {
                    Some(place) if self.lists.members[place].pushes_left == 0 => {
                        if !self.lists.is_pinned(id) {
                            self.push(id, place)?;
                        }
                    }
                    None if self.store.body(other)?.layers() & self.pushable == 0 => {}
                    _ => self.push(other, member)?,
                }
            }
        }
        self.lists.in_the_way = in_the_way;
        Ok(())
    }

    /// Moves a body out of a member's way, or pins it.
    fn push(&mut self, id: BodyId, by: usize) -> Result<(), Error> {
        let Some((mut shove, hit)) = self.needed_shove(id, by)? else { return Ok(()) };
        let member = self.join(id)?;
        self.lists.members[member].outcome.hit.get_or_insert(hit);
        // A body that is pushed back goes into the platform only if it cannot slide along it.
        let is_pushed_back = self.lists.members[by].pushes_left == 0 && by != LEADER;
        if let Some(footing) = &self.settings.footing {
            shove = shove.or_pick_up(footing, self.relative_travel(self.store.body(id)?, by), &hit.1);
        }
        let mut is_clear = false;
        for attempt in 0..MOST_TRIES {
            self.shove(member, &shove, !is_pushed_back || attempt > 0);
            self.displace(member, self.lists.members[member].outcome.position)?;
            let Some((next, _)) = self.needed_shove(id, by)? else {
                is_clear = true;
                break;
            };
            shove = next;
        }
        let pushes_left = &mut self.lists.members[member].pushes_left;
        *pushes_left = if is_clear && !is_pushed_back { pushes_left.saturating_sub(1) } else { 0 };
        if !is_clear && by != LEADER {
            self.lists.to_push.push_back(by);
        }
        Ok(())
    }

    pub(super) fn steering(&self, keeps_pace: bool) -> Shoved {
        Shoved::new(self.settings.footing, keeps_pace, self.forces_up_walls)
    }

    /// Puts where a shove takes a member into its outcome.
    pub(super) fn shove(&mut self, member: usize, shove: &Shove, passes_platform: bool) {
        let steering = self.steering(!shove.is_carried);
        let floor = self.force(member, Some(shove.by), |motion| shove.make(motion, steering, passes_platform));
        let id = self.lists.members[member].id;
        let stance = self.store.stance(id);
        self.store.set_stance(id, Stance { floor: floor.flatten().or(stance.floor), ..stance });
    }

    /// How far a body has moved, as seen from a member.
    fn relative_travel(&self, body: BodyRef, member: usize) -> DVec2 {
        let own = self.lists.travel(body);
        let other = &self.lists.members[member];
        match member {
            LEADER if self.displacement.turns() => own - self.displacement.travel_at(bounds_of(body).center() - own),
            _ => own - (other.outcome.position.to_f64() - other.origin.to_f64()),
        }
    }

    /// The shove that would put a body where a member's motion leaves room for it, unless it is there.
    pub(super) fn needed_shove(&mut self, id: BodyId, by: usize) -> Result<Option<NeededShove>, Error> {
        let body = self.store.body(id)?;
        let relative = self.relative_travel(body, by);
        let gap = self.gap_between(body, by)?;
        let slack = self.turning_slack(body, by);
        let group = self.lists.group(by);
        let mut character = Character::new(self.store, body, self.settings);
        character.surroundings.choice = Choice::Only(group);
        character.surroundings.platform = &self.lists.platform;
        let overlap = deepest_overlap(&character.surroundings);
        if overlap.is_none() && relative.magnitude() + slack <= 0.5 * gap {
            return Ok(None);
        }
        let shove =
            |motion: DVec2, outwards: DVec2| Shove { by: group, motion, outwards, gap, slack, is_carried: false };
        let slid = character.with_motion(self.buffers, |motion| shortfall(motion, relative, slack)).ok().flatten();
        let least_shove = |hit: &(BodyId, Hit)| if character.surroundings.is_one_way(hit) { 0.5 * gap } else { gap };
        Ok(match (slid, overlap) {
            (Some((motion, hit)), _) if motion.magnitude() > least_shove(&hit) => {
                Some((shove(motion, motion.unit()), hit))
            }
            // What is left is an overlap by rounding, or one that was there before and that only a platform adds to.
            (_, Some((part, contact))) if f64::from(contact.depth) <= 2.0 * gap || by == LEADER => {
                let hit = character.surroundings.naming(part, Hit::new(0.0, contact.points()[0], contact.normal, gap));
                Some((shove(DVec2::ZERO, contact.normal.to_f64()), (part.body, hit)))
            }
            _ => None,
        })
    }
}

/// The solid part that the moving body is deepest in.
fn deepest_overlap(surroundings: &Surroundings) -> Option<(Part, Contact)> {
    let mut deepest = None::<(Part, Contact)>;
    surroundings.with_body_at(surroundings.body.position(), |shape| {
        surroundings.visit_parts(shape.loose_bounds().into(), DVec2::ZERO, |solid| {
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
