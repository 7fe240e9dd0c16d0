//! A convoy that starts with a crate, which a character is about to walk into. The character leads it, but stands still.

use super::shove::drag;
use super::{Bond, Character, Convoy, LEADER, Member};
use crate::Error;
use crate::math::DVec2;
use crate::mover::character::assists::Push;
use crate::world::BodyId;

/// A push that is longer than a crate can misjudge the room, so the shortened push may jam too. It is shortened this often.
const MOST_RETRIES: usize = 4;

impl Convoy<'_> {
    /// Pushes a crate, and the row beyond it, as far as they go. Returns whether that was all the way.
    ///
    /// In a jam the last crate pushes the others back, which is not the way that they came: on a slope they would be left
    /// in the air. So then all go back to their origins, and are pushed only as far as there has proved to be room.
    pub fn push_crate(mut self, pusher: BodyId, push: &Push, is_first: bool) -> Result<bool, Error> {
        self.lists.platform.clear();
        if is_first {
            self.lists.pushed_before.clear();
        }
        let direction = push.motion.unit();
        let gap = self.gap_between(self.store.body(push.body)?, LEADER)?;
        let mut made = self.try_push(pusher, push.body, push.motion)?.dot(direction);
        let is_jammed = self.lists.members[1..].iter().any(|member| member.pushes_left == 0);
        let mut asked = if is_jammed { f64::INFINITY } else { made };
        for _ in 0..MOST_RETRIES {
            if made >= asked - gap {
                break;
            }
            self.undo()?;
            asked = if made > gap { made } else { 0.0 };
            made = if asked > 0.0 { self.try_push(pusher, push.body, direction * asked)?.dot(direction) } else { 0.0 };
        }
        for member in 1..self.lists.members.len() {
            let Member { id, origin, bond, outcome, .. } = self.lists.members[member];
            if outcome.position != origin && !self.is_free(member) {
                return self.undo().map(|()| false);
            } else if bond == Bond::Pushed && !self.lists.pushed_before.contains(id) {
                self.lists.pushed_before.insert(id);
            }
        }
        (1..self.lists.members.len()).try_for_each(|member| self.finish(member).map(drop))?;
        Ok(!is_jammed && made > 0.0 && made >= push.motion.length() - gap)
    }

    /// Returns how far the crate has got.
    fn try_push(&mut self, pusher: BodyId, id: BodyId, motion: DVec2) -> Result<DVec2, Error> {
        self.begin(pusher, self.store.body(pusher)?.pose())?;
        let member = self.join(id)?;
        let steering = self.steering(true);
        self.force(member, None, |forced| drag(forced, motion, steering));
        self.displace(member, self.lists.members[member].outcome.position)?;
        self.push_all()?;
        Ok(self.lists.travel(self.store.body(id)?))
    }

    fn undo(&mut self) -> Result<(), Error> {
        for member in 1..self.lists.members.len() {
            self.set_position(member, self.lists.members[member].origin)?;
        }
        self.lists.members.truncate(1);
        Ok(())
    }

    fn is_free(&mut self, member: usize) -> bool {
        let body = self.store.body(self.lists.members[member].id);
        let character = body.map(|body| Character::new(self.store, body, self.settings));
        character.and_then(|it| it.with_motion(self.buffers, |motion| motion.is_free_at(motion.outcome.position)))
            != Ok(false)
    }
}
