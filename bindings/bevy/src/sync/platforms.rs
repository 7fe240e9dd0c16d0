//! Platforms, which go to their nodes' places by a move that carries and pushes.
//!
//! What a platform inherits from an ancestor is a move of its own, before the one by its own `Transform`. All else below that ancestor
//! has made the first one too, and must not be carried a second time. It is left out as a sensor meanwhile, and so are the platform's own
//! ancestors, which it would push ahead of itself for ever.

use super::CollisionWorld;
use super::nodes::{Change, Key, Role};
use super::placement::Placement;
use graze2d::{BodyId, Error};

pub struct PlatformMove {
    pub key: Key,
    pub goal: Placement,
    /// The ancestor that it inherits this move from, if it does.
    pub along_with: Option<Key>,
}

impl CollisionWorld {
    pub(super) fn move_platforms(&mut self) {
        let mut moves = std::mem::take(&mut self.platforms);
        for group in moves.chunk_by(|a, b| a.along_with.is_some() && a.along_with == b.along_with) {
            let bystanders = self.bystanders(&group[0]);
            self.make_sensors(&bystanders, true);
            for &PlatformMove { key, goal, .. } in group {
                if let Err(error) = self.move_platform(key, goal) {
                    self.refuse(key, &error);
                }
                self.nodes.mark_stale(key);
            }
            self.make_sensors(&bystanders, false);
        }
        moves.clear();
        self.platforms = moves;
    }

    /// The bodies that a platform could push in a move, and must not.
    fn bystanders(&self, PlatformMove { key, along_with, .. }: &PlatformMove) -> Vec<BodyId> {
        let mut unvisited = Vec::from_iter(*along_with);
        let below = std::iter::from_fn(|| unvisited.pop().inspect(|&key| unvisited.extend(&self.nodes[key].children)));
        let bodies = self.nodes.line_up_from(*key).chain(below).filter_map(|key| self.nodes[key].body());
        let is_solid = |&id: &BodyId| self.bodies.body(id).is_some_and(|body| !body.is_sensor());
        bodies.filter(|body| !body.is_fixed).map(|body| body.id).filter(is_solid).collect()
    }

    fn make_sensors(&mut self, ids: &[BodyId], are_sensors: bool) {
        for &id in ids {
            // Only a stale id is refused, and such a body needs nothing.
            _ = self.bodies.set_sensor(id, are_sensors);
        }
    }

    fn move_platform(&mut self, key: Key, goal: Placement) -> Result<(), Error> {
        let Some(collider) = &self.nodes[key].collider else { return Ok(()) };
        let (Role::Platform(platform), Some(body)) = (collider.description.role, &collider.body) else { return Ok(()) };
        let (id, pose) = (body.id, goal.pose()?);
        let riders = platform.riders.to_core(self).crushes(platform.crushes);
        self.bodies.move_platform_to(id, pose, &riders, &mut self.riders)?;

        for place in 0..self.riders.len() {
            let (rider, graze2d::Move { crushed, .. }) = self.riders[place];
            self.note_push(rider, crushed);
        }
        let is_held_up = self.bodies.body(id).is_some_and(|body| body.pose() != pose);
        if is_held_up {
            self.note_change(key, Change::Pose);
        } else if let Some(body) = self.nodes[key].collider.as_mut().and_then(|collider| collider.body.as_mut()) {
            body.placement = goal;
        }
        Ok(())
    }
}
