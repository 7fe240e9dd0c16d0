//! Has `graze2d` move bodies, and their nodes follow.

use super::CollisionWorld;
use super::nodes::{Change, Key};
use super::placement::{Placement, quaternion, reversed};
use super::writing::Write;
use crate::MoveError;
use crate::convert::vector;
use bevy::prelude::*;
use graze2d::{BodyId, Error};

impl CollisionWorld {
    /// Makes a move or a turn of an entity. Also returns whether a platform has crushed it since its last move.
    #[inline]
    pub(crate) fn change_body<R>(
        &mut self,
        entity: Entity,
        change: Change,
        call: impl FnOnce(&mut graze2d::World<Entity>, BodyId) -> Result<R, Error>,
    ) -> Result<(R, bool), MoveError> {
        self.refresh();
        let Some(loner) = self.nodes.loners.get(&entity).filter(|_| change == Change::Position) else {
            return self.change_body_by_node(entity, change, call);
        };
        let result = call(&mut self.bodies, loner.id).map_err(|cause| MoveError::Refused(entity, cause))?;
        self.follow_loner(entity);
        self.follow_the_pushed();
        Ok((result, false))
    }

    #[inline(never)]
    fn change_body_by_node<R>(
        &mut self,
        entity: Entity,
        change: Change,
        call: impl FnOnce(&mut graze2d::World<Entity>, BodyId) -> Result<R, Error>,
    ) -> Result<(R, bool), MoveError> {
        let key = self.nodes.key(entity).ok_or(MoveError::NoCollider(entity))?;
        if let Some(collider) = self.nodes[key].collider.as_mut().filter(|collider| !collider.has_moved) {
            // That may end its time as scenery.
            collider.has_moved = true;
            self.nodes.mark_stale(key);
            self.refresh();
        }
        let id = self.nodes[key].body().ok_or(MoveError::NoCollider(entity))?.id;
        let result = call(&mut self.bodies, id).map_err(|cause| MoveError::Refused(entity, cause))?;
        let was_crushed = change == Change::Position
            && self.nodes[key].collider.as_mut().is_some_and(|collider| std::mem::take(&mut collider.was_crushed));
        self.note_change(key, change);
        self.follow_the_pushed();
        Ok((result, was_crushed))
    }

    pub(crate) fn separate(&mut self, layers: u32, share: f32, mover: &graze2d::Mover) -> Result<(), Error> {
        self.refresh();
        self.bodies.separate(layers, share, mover)?;
        self.follow_the_pushed();
        Ok(())
    }

    #[inline]
    fn follow_the_pushed(&mut self) {
        self.bodies.pushed(&mut self.pushed);
        for place in 0..self.pushed.len() {
            self.note_push(self.pushed[place], false);
        }
        self.refresh();
    }

    pub(super) fn note_push(&mut self, id: BodyId, is_crushed: bool) {
        let Some(entity) = self.entity(id).filter(|&entity| is_crushed || !self.follow_loner(entity)) else { return };
        let Some(key) = self.nodes.key(entity) else { return };
        self.note_change(key, Change::Position);
        if let Some(collider) = &mut self.nodes[key].collider {
            collider.was_crushed |= is_crushed;
        }
    }

    #[inline]
    pub(super) fn note_change(&mut self, key: Key, change: Change) {
        if let Some(collider) = &mut self.nodes[key].collider {
            collider.change = collider.change.max(Some(change));
        }
        self.nodes.mark_stale(key);
    }

    /// If a node's body has been moved, gives the node the `Transform` that puts it there under its parent's `frame`.
    #[inline]
    pub(super) fn follow_body(&mut self, key: Key, frame: Option<&Placement>) -> Option<Change> {
        let node = &mut self.nodes[key];
        let change = node.collider.as_mut()?.change.take()?;
        let id = node.body()?.id;
        let position = vector(self.bodies.position(id)?);
        let before = node.transform;

        let translation = frame.map_or(position, |frame| frame.local_point(position));
        // Rounding through a parent would make the `Transform` of a body at rest waver.
        let is_there = frame.is_some_and(|frame| (*frame * Placement::of(&before)).position == position);
        if translation.is_finite() && !is_there {
            node.transform.translation = translation.extend(before.translation.z);
        }
        if change == Change::Pose {
            let frame = frame.unwrap_or(&Placement::IDENTITY);
            let (present, wanted) = (*frame * Placement::of(&before), self.bodies.body(id)?.rotation());
            if present.pose().is_ok_and(|pose| pose.rotation() != wanted) {
                let turn = Vec2::new(wanted.cos(), wanted.sin()).rotate(reversed(present.rotation));
                node.transform.rotation = (quaternion(frame.child_turn(turn)) * before.rotation).normalize();
            }
        }
        let (entity, after) = (node.entity, node.transform);
        self.writes.translations.extend(Write::between(entity, before.translation.xy(), after.translation.xy()));
        self.writes.rotations.extend(Write::between(entity, before.rotation, after.rotation));
        Some(change)
    }
}
