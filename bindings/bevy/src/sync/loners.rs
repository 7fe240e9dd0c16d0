//! The short way, for most of what moves.
//!
//! A *loner* is a moving body whose `Transform` is its place in the world, and which has no collider below it. To move one takes only
//! its small record here. Its node is several times as large, and thousands of those do not stay in the cache. So the node falls behind,
//! and catches up when the loner is *dismissed* for anything but a move.

use super::CollisionWorld;
use super::nodes::{ColliderState, Key, Node, Nodes};
use super::placement::Placement;
use super::writing::Write;
use crate::convert::vector;
use bevy::prelude::*;
use graze2d::BodyId;

/// Its body, and its `Transform` as it was last read or written.
pub struct Loner {
    pub id: BodyId,
    translation: Vec2,
    /// An array, since the alignment of a `Quat` would pad the record.
    rotation: [f32; 4],
    scale: Vec2,
}

impl Nodes {
    /// Makes a loner of a node that has just been visited, if it is one.
    #[inline]
    pub fn enlist(&mut self, key: Key) {
        let Node { entity, transform, seat, collider, parent, children, .. } = &self[key];
        let Some(ColliderState { body: Some(body), was_crushed: false, .. }) = collider else { return };
        let is_alone = !body.is_fixed && seat.is_none() && children.is_empty() && !self.is_new(key);
        if is_alone && parent.is_none_or(|parent| self[parent].global == Placement::IDENTITY) {
            let (translation, scale) = (transform.translation.xy(), transform.scale.xy());
            let (entity, loner) =
                (*entity, Loner { id: body.id, translation, rotation: transform.rotation.to_array(), scale });
            self.loners.insert(entity, loner);
        }
    }

    /// If a node is a loner's, it catches up and takes over.
    #[inline]
    pub fn dismiss(&mut self, key: Key) {
        let entity = self[key].entity;
        let Some(loner) = self.loners.remove(&entity) else { return };
        let node = &mut self[key];
        node.transform.translation = loner.translation.extend(0.0);
        node.transform.rotation = Quat::from_array(loner.rotation);
        node.local = Placement::of(&node.transform);
        node.global = node.local;
        if let Some(ColliderState { body: Some(body), has_moved, .. }) = &mut node.collider {
            *has_moved |= !body.placement.has_pose_of(&node.global);
            body.placement = node.global;
        }
    }
}

impl CollisionWorld {
    /// Puts a loner's body where its `Transform` says. Returns false if that needs the entity's node.
    #[inline]
    pub(super) fn place_loner(&mut self, entity: Entity, transform: &Transform) -> bool {
        let Some(loner) = self.nodes.loners.get_mut(&entity).filter(|it| it.scale == transform.scale.xy()) else {
            return false;
        };
        if loner.rotation != transform.rotation.to_array() {
            let before = Transform { rotation: Quat::from_array(loner.rotation), ..*transform };
            let [before, after] = [Placement::of(&before), Placement::of(transform)];
            let turn = |pose: graze2d::Pose| self.bodies.set_rotation(loner.id, pose.rotation());
            if before.stretch != after.stretch || after.pose().and_then(turn).is_err() {
                return false;
            }
            loner.rotation = transform.rotation.to_array();
        }
        let translation = transform.translation.xy();
        let is_placed = loner.translation == translation || self.bodies.set_position(loner.id, translation).is_ok();
        if is_placed {
            loner.translation = translation;
        }
        is_placed
    }

    /// Has a loner's `Transform` follow its body. Returns false if the entity is no loner.
    #[inline]
    pub(super) fn follow_loner(&mut self, entity: Entity) -> bool {
        let Some(loner) = self.nodes.loners.get_mut(&entity) else { return false };
        let after = self.bodies.position(loner.id).map_or(loner.translation, vector);
        self.writes.translations.extend(Write::between(
            entity,
            std::mem::replace(&mut loner.translation, after),
            after,
        ));
        true
    }
}
