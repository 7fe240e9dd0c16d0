//! The bodies that stand on a member or are attached to it, and their moves.

use super::shove::{Shove, carried, drag};
use super::{Bond, Character, Convoy, LEADER, Member, bounds_of, is_loose};
use crate::Error;
use crate::math::{DVec2, Vec2};
use crate::mover::settings::Footing;
use crate::mover::stance::{Part, Stance};
use crate::mover::sweep::{Collider, Group};
use crate::query::Hit;
use crate::world::{BodyId, BodyRef};

impl Convoy<'_> {
    /// Enters the riders of the members from this one on, and theirs.
    pub(super) fn enter_riders_from(&mut self, mut carrier: usize) -> Result<(), Error> {
        while carrier < self.lists.members.len() {
            let first = self.lists.members.len();
            self.enter_children(carrier)?;
            if self.settings.footing.is_some() {
                self.enter_those_on_top(carrier)?;
            }
            self.lists.members[carrier].riders = first..self.lists.members.len();
            carrier += 1;
        }
        Ok(())
    }

    /// The loose bodies that are attached to a member, or to a body that follows it exactly.
    fn enter_children(&mut self, carrier: usize) -> Result<(), Error> {
        let root = self.lists.members[carrier].id;
        let mut next = self.store.next_descendant(root, root, true);
        while let Some(id) = next {
            let body = self.store.body(id)?;
            if is_loose(body) && self.lists.place_of(id).is_none() {
                self.lists.enter(body, Bond::Attached, None);
            }
            next = self.store.next_descendant(root, id, !is_loose(body));
        }
        Ok(())
    }

    fn enter_those_on_top(&mut self, carrier: usize) -> Result<(), Error> {
        let mut on_top = core::mem::take(&mut self.lists.on_top);
        self.list_near(carrier, false, &mut on_top)?;
        for &id in &on_top {
            if self.lists.place_of(id).is_none()
                && !self.lists.pushed_before.contains(id)
                && let Some((floor, hit)) = self.floor_of(id)
                && self.lists.place_of(floor.body) == Some(carrier)
            {
                let hit_at_start = (floor.body, Hit { time: 0.0, ..hit });
                self.lists.enter(self.store.body(id)?, Bond::Standing(hit.normal), Some(hit_at_start));
                // Of the tiles of one platform, the same must carry it every time.
                self.store.set_stance(id, Stance { floor: Some(floor), ..self.store.stance(id) });
            }
        }
        self.lists.on_top = on_top;
        Ok(())
    }

    fn floor_of(&mut self, id: BodyId) -> Option<(Part, Hit)> {
        let character = Character::new(self.store, self.store.body(id).ok()?, self.settings);
        let feet = character.feet()?;
        let floor = character
            .with_motion(self.buffers, |motion| Some((feet.report_touched_floor(motion)?, motion.outcome.floor?.1)));
        floor.ok()?
    }

    /// Has the riders of the members that have moved follow them.
    pub(super) fn carry_all(&mut self) -> Result<(), Error> {
        while let Some(carrier) = self.lists.to_carry.pop_front() {
            for rider in self.lists.members[carrier].riders.clone() {
                match (self.lists.members[rider].bond, self.settings.footing) {
                    (Bond::Standing(normal), Some(footing)) => self.carry(rider, carrier, normal, &footing)?,
                    _ => self.take_to_seat(rider)?,
                }
                self.set_position(rider, self.lists.members[rider].outcome.position)?;
            }
        }
        Ok(())
    }

    fn take_to_seat(&mut self, rider: usize) -> Result<(), Error> {
        let Member { id, origin, .. } = self.lists.members[rider];
        let position = self.store.body(id)?.position();
        let goal = self.store.seated_pose(id).map_or(position, |pose| pose.position()).to_f64();
        self.lists.members[rider].outcome.carried = (goal - origin.to_f64()).round();
        let steering = self.steering(false).without_landing();
        self.force(rider, None, |motion| {
            motion.sweeper.absent[0] = Some(Group::Platform);
            drag(motion, goal - position.to_f64(), steering);
        });
        Ok(())
    }

    fn carry(&mut self, rider: usize, carrier: usize, normal: Vec2, footing: &Footing) -> Result<(), Error> {
        let Member { id, origin, .. } = self.lists.members[rider];
        let body = self.store.body(id)?;
        let slack = self.turning_slack(body, carrier);
        let (travel, outwards) = if slack > 0.0 {
            let travel =
                Collider::with(body, |collider| self.travel_on_turning_floor(&collider, origin, normal, footing.up));
            (travel.unwrap_or_default(), self.displacement.turn(normal.to_f64()).unit())
        } else {
            let by = &self.lists.members[carrier];
            (carried([by.origin, by.outcome.position], origin), footing.up)
        };
        let motion = travel - self.lists.travel(body);
        let gap = self.gap_between(body, carrier)?;
        self.lists.members[rider].outcome.carried = travel.round();
        let shove = Shove { by: self.lists.group(carrier), motion, outwards, gap, slack, is_carried: true };
        self.shove(rider, &shove, true);
        Ok(())
    }

    /// The middle of a rider's feet keeps its place along the floor, and the rider stays in touch with that. So where it
    /// ends depends only on the floor's pose, and a seesaw that swings back brings it back.
    ///
    /// ```text
    ///     +---+           +---+
    ///     |   |           |   | _.-'     The box now stands on a corner, which lifts its middle.
    ///   --+-*-+--         +-*-+'
    ///                 _.-'
    /// ```
    fn travel_on_turning_floor(&self, collider: &Collider, position: Vec2, normal: Vec2, up: DVec2) -> DVec2 {
        let center = collider.extent.center();
        let feet = center - up * (collider.reach(-up) + center.dot(up));
        let height_of_feet = |normal: DVec2| collider.reach(-normal) + feet.dot(normal);
        let [before, after] = [normal.to_f64(), self.displacement.turn(normal.to_f64())].map(DVec2::unit);
        self.displacement.travel_at(position.to_f64() + feet) + after * (height_of_feet(after) - height_of_feet(before))
    }

    /// How far a body may be left in a member, or off it, because that turns and the body does not.
    pub(super) fn turning_slack(&self, body: BodyRef, member: usize) -> f64 {
        if member != LEADER || !self.displacement.turns() {
            return 0.0;
        }
        self.displacement.radians().abs() * bounds_of(body).size().length()
    }
}
