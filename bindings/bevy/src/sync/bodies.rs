//! Makes a node's body match it.
//!
//! A collider below another in the hierarchy is a *part* of that one, its *owner*, unless it is a character or a platform.
//! A part is attached to its owner, so it follows exactly and at once, and the two never collide.

use super::nodes::{Change, ColliderState, Description, Key, PlacedBody, Role, Seat};
use super::placement::Placement;
use super::platforms::PlatformMove;
use super::walk::Visit;
use super::{CollisionWorld, Departed};
use bevy::prelude::*;
use graze2d::{Body, BodyId, Error};

type Bodies = graze2d::World<Entity>;

/// Where a body belongs.
#[derive(Clone, Copy)]
struct Goal {
    owner: Option<BodyId>,
    /// On the owner, or else in the world.
    placement: Placement,
}

impl Goal {
    #[inline]
    fn of(global: Placement, seat: Option<Seat>, description: &Description) -> Self {
        let seat = seat.filter(|seat| match description.role {
            Role::Character => false,
            // On its own it would block and push the character that holds it. As a part it carries all the same.
            Role::Platform(_) => seat.is_on_a_character,
            Role::Scenery | Role::Plain => true,
        });
        Self { owner: seat.map(|seat| seat.owner), placement: seat.map_or(global, |seat| seat.placement) }
    }
}

impl PlacedBody {
    /// The node has followed the body in this much, so there the two agree.
    #[inline]
    fn note(&mut self, followed: Option<Change>, of_the_node: &Placement) {
        if followed.is_some() {
            self.placement.position = of_the_node.position;
        }
        if followed == Some(Change::Pose) {
            self.placement.rotation = of_the_node.rotation;
        }
    }
}

impl ColliderState {
    /// Whether `graze2d` is to hold it as a fixed body.
    #[inline]
    fn is_scenery(&self, is_a_part: bool) -> bool {
        let Description { role, is_sensor, is_swept, .. } = *self.description;
        match role {
            Role::Character => false,
            Role::Platform(_) | Role::Scenery => true,
            // A solid that is attached follows exactly only if it is fixed.
            Role::Plain => !is_sensor && (is_a_part || !(is_swept || self.has_moved)),
        }
    }
}

impl CollisionWorld {
    /// Returns whether it is a platform that is yet to move.
    #[inline]
    pub(super) fn update_body(&mut self, key: Key, visit: &Visit) -> bool {
        self.try_to_update_body(key, visit).inspect_err(|error| self.refuse(key, error)) == Ok(true)
    }

    #[inline]
    fn try_to_update_body(&mut self, key: Key, visit: &Visit) -> Result<bool, Error> {
        let node = &mut self.nodes[key];
        let Some(collider) = &mut node.collider else { return Ok(false) };
        let goal = Goal::of(node.global, node.seat, &collider.description);
        if let Some(body) = &mut collider.body {
            body.note(visit.followed, &goal.placement);
        }
        let is_free = |body: &PlacedBody| body.owner.is_none() && goal.owner.is_none();
        let has_to_go = |body: &PlacedBody| is_free(body) && !body.placement.has_pose_of(&goal.placement);
        let travels = !visit.history.is_teleported && collider.body.as_ref().is_some_and(has_to_go);
        collider.has_moved |= travels;

        let is_fixed = collider.is_scenery(goal.owner.is_some());
        let outdated = collider.body.take_if(|body| body.is_fixed != is_fixed);
        self.departed.remove(&mut self.bodies, outdated.as_ref());
        let Some(body) = &mut collider.body else {
            let id = insert(&mut self.bodies, node.entity, &collider.description, is_fixed, goal, &node.global)?;
            let first_step = self.departed.step;
            collider.body = Some(PlacedBody { id, is_fixed, owner: goal.owner, placement: goal.placement, first_step });
            (collider.has_new_shape, collider.has_new_settings, collider.has_warned) = (false, false, false);
            return Ok(false);
        };

        let is_stretched =
            std::mem::replace(&mut body.placement.stretch, goal.placement.stretch) != goal.placement.stretch;
        if std::mem::take(&mut collider.has_new_shape) || is_stretched {
            self.bodies.set_shape(body.id, goal.placement.stretched(collider.description.collider.shape()?)?)?;
        }
        if std::mem::take(&mut collider.has_new_settings) || is_stretched {
            update_settings(&mut self.bodies, body.id, &collider.description, &goal.placement)?;
        }

        if travels && matches!(collider.description.role, Role::Platform(_)) {
            goal.placement.pose()?;
            if !visit.history.is_waiting {
                let along_with = visit.history.moved.filter(|_| !body.placement.has_pose_of(&visit.inherited));
                let goal = along_with
                    .map_or(goal.placement, |_| Placement { stretch: body.placement.stretch, ..visit.inherited });
                self.platforms.push(PlatformMove { key, goal, along_with });
            }
            // Its descendants stay where they are until it has moved.
            node.global = body.placement;
            return Ok(true);
        }
        place(&mut self.bodies, body, goal)?;
        if visit.history.is_teleported && collider.description.is_swept {
            self.bodies.set_swept(body.id, true)?;
        }
        Ok(false)
    }

    /// Takes a collider out of the world until it is sound again, with one warning.
    #[cold]
    pub(super) fn refuse(&mut self, key: Key, error: &Error) {
        let node = &mut self.nodes[key];
        let Some(collider) = &mut node.collider else { return };
        self.departed.remove(&mut self.bodies, collider.body.take().as_ref());
        if !std::mem::replace(&mut collider.has_warned, true) {
            let name =
                collider.description.name.as_ref().map_or(String::new(), |name| format!(" ({:?})", name.as_str()));
            log::warn!("the collider of entity {}{name} is left out: {error}", node.entity);
        }
    }

    pub(super) fn remove_collider(&mut self, entity: Entity) {
        let Some(key) = self.nodes.key(entity) else { return };
        // Its parts need another owner. That can wait, since most often they are despawned next.
        self.nodes.mark_stale(key);
        let body = self.nodes[key].collider.take().and_then(|collider| collider.body);
        self.departed.remove(&mut self.bodies, body.as_ref());
        self.nodes.prune(Some(key));
    }
}

impl Departed {
    #[inline]
    fn remove(&mut self, bodies: &mut Bodies, body: Option<&PlacedBody>) {
        if let Some(body) = body
            && let Ok(entity) = bodies.remove(body.id)
            && body.first_step < self.step
        {
            self.entities.insert(body.id, entity);
        }
    }
}

#[inline(never)]
fn insert(
    bodies: &mut Bodies,
    entity: Entity,
    description: &Description,
    is_fixed: bool,
    goal: Goal,
    global: &Placement,
) -> Result<BodyId, Error> {
    let shape = goal.placement.stretched(description.collider.shape()?)?;
    let (pose, local_pose) = (global.pose()?, goal.placement.pose()?);
    let mut body = if is_fixed { Body::fixed(shape) } else { Body::moving(shape) };
    body = body.at(pose.position()).rotated(pose.rotation());
    body = body.layers(description.layers.memberships).mask(description.layers.filters);
    if description.is_sensor {
        body = body.sensor();
    }
    if description.is_swept {
        body = body.swept();
    }
    if let Some(normal) = description.one_way {
        body = body.one_way(goal.placement.stretched_normal(*normal));
    }
    let id = bodies.insert(body.data(entity))?;
    if let Some(owner) = goal.owner {
        bodies.attach(id, owner)?;
        bodies.set_local_pose(id, local_pose)?;
    }
    Ok(id)
}

/// Sets only what differs, since each change makes `graze2d` look at the body's surroundings again.
#[inline(never)]
fn update_settings(bodies: &mut Bodies, id: BodyId, wanted: &Description, placement: &Placement) -> Result<(), Error> {
    let body = bodies.body(id).ok_or(Error::StaleBody)?;
    let (layers, mask, is_sensor) = (body.layers(), body.mask(), body.is_sensor());
    let (is_swept, one_way) = (body.is_swept(), body.one_way());
    let normal = wanted.one_way.map(|normal| placement.stretched_normal(*normal).to_array().into());
    if layers != wanted.layers.memberships {
        bodies.set_layers(id, wanted.layers.memberships)?;
    }
    if mask != wanted.layers.filters {
        bodies.set_mask(id, wanted.layers.filters)?;
    }
    if is_sensor != wanted.is_sensor {
        bodies.set_sensor(id, wanted.is_sensor)?;
    }
    if is_swept != wanted.is_swept {
        bodies.set_swept(id, wanted.is_swept)?;
    }
    if one_way != normal {
        bodies.set_one_way(id, normal)?;
    }
    Ok(())
}

/// Teleports a body, in just those parts of its pose that have changed.
#[inline]
fn place(bodies: &mut Bodies, body: &mut PlacedBody, Goal { owner, placement }: Goal) -> Result<(), Error> {
    if body.owner != owner {
        match owner {
            Some(owner) => bodies.attach(body.id, owner)?,
            None => bodies.detach(body.id)?,
        }
    }
    if body.owner != owner || (owner.is_some() && !body.placement.has_pose_of(&placement)) {
        bodies.set_local_pose(body.id, placement.pose()?)?;
    } else {
        if body.placement.rotation != placement.rotation {
            bodies.set_rotation(body.id, placement.pose()?.rotation())?;
        }
        if body.placement.position != placement.position {
            bodies.set_position(body.id, placement.position).map_err(|_| Error::NotFinite("translation"))?;
        }
    }
    (body.owner, body.placement) = (owner, placement);
    Ok(())
}
