//! The tree of the colliders and their ancestors.

use super::loners::Loner;
use super::placement::Placement;
use crate::{Collider, CollisionLayers, Platform};
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use graze2d::BodyId;
use slotmap::SlotMap;
use std::ops::{Index, IndexMut};

slotmap::new_key_type! {
    pub struct Key;
}

pub struct Node {
    pub entity: Entity,
    /// As it was last read, with the plugin's own moves since then.
    pub transform: Transform,
    /// On its parent and in the world, as they were last worked out.
    pub local: Placement,
    pub global: Placement,
    /// Where it is on the nearest body among its ancestors.
    pub seat: Option<Seat>,
    pub collider: Option<ColliderState>,
    pub parent: Option<Key>,
    pub children: Vec<Key>,
    place_among_siblings: usize,
    pub is_stale: bool,
    /// Whether it has been put where it is, and has not gone there.
    pub is_teleported: bool,
    /// How many searches for changes there had been before it was added.
    first_search: u64,
}

#[derive(Clone, Copy)]
pub struct Seat {
    pub owner: BodyId,
    /// In that body's own frame.
    pub placement: Placement,
    /// Whether that body is a character, or a part of one.
    pub is_on_a_character: bool,
}

pub struct ColliderState {
    pub description: Box<Description>,
    /// Whether the body is yet to be given the description's shape, and the rest of it.
    pub has_new_shape: bool,
    pub has_new_settings: bool,
    /// `None` if the collider cannot be built.
    pub body: Option<PlacedBody>,
    /// What `graze2d` has changed of the body, and the node is yet to follow.
    pub change: Option<Change>,
    /// Whether it has ever moved, other than by a teleport or as a part.
    pub has_moved: bool,
    /// Whether a platform has crushed it since its own last move.
    pub was_crushed: bool,
    pub has_warned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Position,
    Pose,
}

pub struct PlacedBody {
    pub id: BodyId,
    pub is_fixed: bool,
    /// The body that it is attached to.
    pub owner: Option<BodyId>,
    /// That of its node when the two last agreed: on its owner, or else in the world.
    pub placement: Placement,
    /// How many steps there had been before it was inserted.
    pub first_step: u64,
}

/// What an entity's components say of its collider.
pub struct Description {
    pub collider: Collider,
    pub name: Option<Name>,
    pub role: Role,
    /// A disabled collider is on none.
    pub layers: CollisionLayers,
    pub is_sensor: bool,
    pub is_swept: bool,
    pub one_way: Option<Dir2>,
}

/// Of several components, the first in this list counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Character,
    Platform(Platform),
    Scenery,
    Plain,
}

impl ColliderState {
    pub fn new(description: Description) -> Self {
        Self {
            description: Box::new(description),
            has_new_shape: true,
            has_new_settings: true,
            body: None,
            change: None,
            has_moved: false,
            was_crushed: false,
            has_warned: false,
        }
    }
}

impl Node {
    #[inline]
    pub fn body(&self) -> Option<&PlacedBody> {
        self.collider.as_ref()?.body.as_ref()
    }

    /// The seat of a child that is at this node's origin.
    pub fn seat_for_children(&self) -> Option<Seat> {
        let Some(ColliderState { body: Some(body), description, .. }) = &self.collider else { return self.seat };
        let is_on_a_character =
            description.role == Role::Character || self.seat.is_some_and(|seat| seat.is_on_a_character);
        Some(Seat { owner: body.id, placement: self.global.in_place(), is_on_a_character })
    }
}

#[derive(Default)]
pub struct Nodes {
    nodes: SlotMap<Key, Node>,
    keys: EntityHashMap<Key>,
    pub loners: EntityHashMap<Loner>,
    /// All that are stale, and some that have been visited or removed since.
    pub stale: Vec<Key>,
    /// Counts the searches for changes.
    pub searches: u64,
}

impl Nodes {
    #[inline]
    pub fn key(&self, entity: Entity) -> Option<Key> {
        self.keys.get(&entity).copied()
    }

    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&Node> {
        Some(&self[self.key(entity)?])
    }

    pub fn add(&mut self, entity: Entity, transform: Transform, parent: Option<Key>) -> Key {
        let key = self.nodes.insert(Node {
            entity,
            transform,
            local: Placement::IDENTITY,
            global: Placement::IDENTITY,
            seat: None,
            collider: None,
            parent: None,
            children: Vec::new(),
            place_among_siblings: 0,
            is_stale: false,
            is_teleported: false,
            first_search: self.searches,
        });
        self.keys.insert(entity, key);
        self.set_parent(key, parent);
        key
    }

    /// Whether no search for changes has seen it yet.
    #[inline]
    pub fn is_new(&self, key: Key) -> bool {
        self[key].first_search == self.searches
    }

    /// For one that the game has changed in place.
    ///
    /// The first change to a new entity gives it its place, as a scene does, and is no move from the origin. But a shot may fly in the step
    /// that fires it, so that does not hold for a swept one.
    pub fn set_transform(&mut self, key: Key, transform: &Transform) {
        self.dismiss(key);
        let is_new = self.is_new(key);
        let node = &mut self[key];
        let before = std::mem::replace(&mut node.transform, *transform);
        if Placement::of(&before) != Placement::of(transform) {
            let is_swept = node.collider.as_ref().is_some_and(|collider| collider.description.is_swept);
            node.is_teleported |= is_new && !is_swept;
            self.mark_stale(key);
        }
    }

    #[inline]
    pub fn mark_stale(&mut self, key: Key) {
        self.dismiss(key);
        if !std::mem::replace(&mut self[key].is_stale, true) {
            self.stale.push(key);
        }
    }

    /// The highest of a stale node and its stale ancestors. `None` if the node is not stale.
    #[inline]
    pub fn top_of_stale(&self, key: Key) -> Option<Key> {
        self.nodes.get(key).filter(|node| node.is_stale)?;
        self.line_up_from(key).filter(|&key| self[key].is_stale).last()
    }

    /// A node and its ancestors.
    #[inline]
    pub fn line_up_from(&self, key: Key) -> impl Iterator<Item = Key> {
        std::iter::successors(Some(key), |&key| self[key].parent)
    }

    /// Returns the former parent, which may now be needless.
    pub fn set_parent(&mut self, key: Key, parent: Option<Key>) -> Option<Key> {
        let former = std::mem::replace(&mut self[key].parent, parent);
        if let Some(former) = former {
            let place = self[key].place_among_siblings;
            self[former].children.swap_remove(place);
            if let Some(&sibling) = self[former].children.get(place) {
                self[sibling].place_among_siblings = place;
            }
        }
        if let Some(parent) = parent {
            self.dismiss(parent);
            self[key].place_among_siblings = self[parent].children.len();
            self[parent].children.push(key);
        }
        self.mark_stale(key);
        former
    }

    /// Removes a node, and then its ancestors, for as long as they lead to no collider.
    pub fn prune(&mut self, mut key: Option<Key>) {
        while let Some(needless) = key
            && self.nodes.get(needless).is_some_and(|node| node.collider.is_none() && node.children.is_empty())
        {
            key = self.set_parent(needless, None);
            let entity = self[needless].entity;
            self.keys.remove(&entity);
            self.nodes.remove(needless);
        }
    }
}

impl Index<Key> for Nodes {
    type Output = Node;

    #[inline]
    fn index(&self, key: Key) -> &Node {
        &self.nodes[key]
    }
}

impl IndexMut<Key> for Nodes {
    #[inline]
    fn index_mut(&mut self, key: Key) -> &mut Node {
        &mut self.nodes[key]
    }
}
