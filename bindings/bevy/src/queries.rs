//! Questions about the colliders.

use crate::convert::{pose, rect, region, vector};
use crate::movement::MoveError;
use crate::{Collider, CollisionWorld, Contact, Filter, Hit, Move, Mover};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use graze2d::{BodyId, Collide, Shape};
use std::ops::Deref;

/// Rays, casts and other questions about the colliders. See [`CollisionWorld`] for the list.
///
/// A collider is there as soon as it is spawned. What a system changes in a `Transform` or a [`Collider`] is seen after the next
/// [`GrazeSystems::Sync`](crate::GrazeSystems::Sync).
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// fn look_down(hero: Single<(Entity, &Transform), With<Character>>, query: SpatialQuery) {
///     let (hero, from) = (hero.0, hero.1.translation.xy());
///     if let Some(hit) = query.raycast(from, from - 100.0 * Vec2::Y, Filter::ALL.without(hero)) {
///         println!("{} is {} below", hit.entity, 100.0 * hit.time);
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct SpatialQuery<'w> {
    world: Res<'w, CollisionWorld>,
}

impl Deref for SpatialQuery<'_> {
    type Target = CollisionWorld;

    fn deref(&self) -> &CollisionWorld {
        &self.world
    }
}

/// A collider that could not be built, or is put nowhere, meets nothing.
fn placed(collider: &Collider, at: impl Into<Isometry2d>) -> Option<Shape> {
    Some(collider.shape().ok()?.placed(pose(at.into()).ok()?))
}

/// Rays and casts. A shape is a [`Collider`] at a `Vec2` or an `Isometry2d`.
impl CollisionWorld {
    /// The first collider on the way from one point to another. Touching counts.
    pub fn raycast(&self, from: Vec2, to: Vec2, filter: Filter) -> Option<Hit> {
        self.hit(self.bodies.raycast(from, to, filter.to_core(self))?)
    }

    /// The first that a closure accepts.
    pub fn raycast_where(
        &self,
        from: Vec2,
        to: Vec2,
        filter: Filter,
        accept: impl FnMut(Entity) -> bool,
    ) -> Option<Hit> {
        self.hit(self.bodies.raycast_where(from, to, filter.to_core(self), self.by_id(accept))?)
    }

    /// Every collider on that way, earliest first.
    pub fn raycast_all(&self, from: Vec2, to: Vec2, filter: Filter) -> Vec<Hit> {
        self.all_hits(|out| self.bodies.raycast_all(from, to, filter.to_core(self), out))
    }

    /// The first collider that a moving shape runs into. Sliding along one is no hit.
    pub fn cast(&self, shape: &Collider, at: impl Into<Isometry2d>, motion: Vec2, filter: Filter) -> Option<Hit> {
        self.hit(self.bodies.cast(&placed(shape, at)?, motion, filter.to_core(self))?)
    }

    /// The first that a closure accepts.
    pub fn cast_where(
        &self,
        shape: &Collider,
        at: impl Into<Isometry2d>,
        motion: Vec2,
        filter: Filter,
        accept: impl FnMut(Entity) -> bool,
    ) -> Option<Hit> {
        self.hit(self.bodies.cast_where(&placed(shape, at)?, motion, filter.to_core(self), self.by_id(accept))?)
    }

    /// Every collider that a moving shape runs into, earliest first.
    pub fn cast_all(&self, shape: &Collider, at: impl Into<Isometry2d>, motion: Vec2, filter: Filter) -> Vec<Hit> {
        let Some(shape) = placed(shape, at) else { return Vec::new() };
        self.all_hits(|out| self.bodies.cast_all(&shape, motion, filter.to_core(self), out))
    }

    /// The first collider that a shape runs into as it moves and turns, the shorter way round: a sword's swing.
    pub fn cast_turning(&self, shape: &Collider, from: Isometry2d, to: Isometry2d, filter: Filter) -> Option<Hit> {
        let (shape, from, to) = (shape.shape().ok()?, pose(from).ok()?, pose(to).ok()?);
        self.hit(self.bodies.cast_turning(shape, from, to, filter.to_core(self))?)
    }

    /// Every collider that it runs into, earliest first.
    pub fn cast_turning_all(&self, shape: &Collider, from: Isometry2d, to: Isometry2d, filter: Filter) -> Vec<Hit> {
        let (Ok(shape), Ok(from), Ok(to)) = (shape.shape(), pose(from), pose(to)) else { return Vec::new() };
        self.all_hits(|out| self.bodies.cast_turning_all(shape, from, to, filter.to_core(self), out))
    }

    fn all_hits(&self, fill: impl FnOnce(&mut Vec<(BodyId, graze2d::Hit)>)) -> Vec<Hit> {
        let mut hits = Vec::new();
        fill(&mut hits);
        hits.into_iter().filter_map(|hit| self.hit(hit)).collect()
    }

    fn by_id(&self, mut accept: impl FnMut(Entity) -> bool) -> impl FnMut(BodyId) -> bool {
        move |id| self.entity(id).is_some_and(&mut accept)
    }
}

/// Places and regions.
impl CollisionWorld {
    /// The colliders that hold a point, on their boundary or inside.
    pub fn at_point(&self, point: Vec2, filter: Filter) -> Vec<Entity> {
        self.entities(self.bodies.at_point(point, filter.to_core(self)))
    }

    /// The colliders that a shape overlaps. Touching is not enough.
    pub fn overlapping(&self, shape: &Collider, at: impl Into<Isometry2d>, filter: Filter) -> Vec<Entity> {
        let Some(shape) = placed(shape, at) else { return Vec::new() };
        self.entities(self.bodies.overlapping(&shape, filter.to_core(self)))
    }

    /// The colliders that a shape overlaps or touches.
    pub fn intersecting(&self, shape: &Collider, at: impl Into<Isometry2d>, filter: Filter) -> Vec<Entity> {
        let Some(shape) = placed(shape, at) else { return Vec::new() };
        self.entities(self.bodies.intersecting(&shape, filter.to_core(self)))
    }

    /// The nearest collider that is at most `within` from a shape, and its distance. For a point, use a circle of radius 0.
    pub fn nearest(
        &self,
        shape: &Collider,
        at: impl Into<Isometry2d>,
        within: f32,
        filter: Filter,
    ) -> Option<(Entity, f32)> {
        let (id, distance) = self.bodies.nearest(&placed(shape, at)?, within, filter.to_core(self))?;
        Some((self.entity(id)?, distance))
    }

    /// The nearest that a closure accepts.
    pub fn nearest_where(
        &self,
        shape: &Collider,
        at: impl Into<Isometry2d>,
        within: f32,
        filter: Filter,
        accept: impl FnMut(Entity) -> bool,
    ) -> Option<(Entity, f32)> {
        let (shape, filter) = (placed(shape, at)?, filter.to_core(self));
        let (id, distance) = self.bodies.nearest_where(&shape, within, filter, self.by_id(accept))?;
        Some((self.entity(id)?, distance))
    }

    /// The outline of what an eye sees of a rect, for a light or for fog of war. It is empty if the eye is inside a collider.
    pub fn visible_area(&self, eye: Vec2, within: Rect, filter: Filter) -> Vec<Vec2> {
        let mut outline = Vec::new();
        if let Ok(within) = region(within) {
            self.bodies.visible_area(eye, within, filter.to_core(self), &mut outline);
        }
        outline.into_iter().map(vector).collect()
    }

    /// Each [part](Hit::part) that meets a rect, with its entity and its shape as placed: for a navigation mesh.
    pub fn shapes_in(&self, within: Rect, filter: Filter) -> impl Iterator<Item = (Entity, u32, Shape)> {
        let filter = filter.to_core(self);
        let parts = region(within).into_iter().flat_map(move |within| self.bodies.shapes_in(within, filter));
        parts.filter_map(|(id, part, shape)| Some((self.entity(id)?, part, shape)))
    }

    fn entities(&self, ids: impl Iterator<Item = BodyId>) -> Vec<Entity> {
        ids.filter_map(|id| self.entity(id)).collect()
    }
}

/// Single colliders. An entity without one gives `None`, nothing or an error.
impl CollisionWorld {
    /// Where an entity's collider is in the world. Unlike `GlobalTransform`, that is right after each step and each move.
    pub fn isometry(&self, entity: Entity) -> Option<Isometry2d> {
        let body = self.body(entity)?;
        let rotation = Rot2 { cos: body.rotation().cos(), sin: body.rotation().sin() };
        Some(Isometry2d::new(vector(body.position()), rotation))
    }

    /// The smallest upright rect that holds it.
    pub fn bounds(&self, entity: Entity) -> Option<Rect> {
        Some(rect(self.body(entity)?.bounds()))
    }

    /// How two colliders overlap or touch, whatever their layers. `None` if they are apart.
    pub fn contact(&self, a: Entity, b: Entity) -> Option<Contact> {
        self.body(a)?.placed_shape().contact(&self.body(b)?.placed_shape()).map(Contact::from)
    }

    /// The [parts](Hit::part) of a grid or a compound that a shape overlaps.
    pub fn parts(&self, entity: Entity, shape: &Collider, at: impl Into<Isometry2d>) -> Vec<u32> {
        let (Some(id), Some(shape)) = (self.id(entity), placed(shape, at)) else { return Vec::new() };
        self.bodies.parts(id, &shape).collect()
    }

    /// The cell of a grid that holds a point of the world, such as the cursor.
    pub fn cell_at(&self, entity: Entity, point: Vec2) -> Option<[u32; 2]> {
        let body = self.body(entity)?;
        let Shape::Grid(grid) = body.local_shape() else { return None };
        grid.cell_at(body.pose().inverse().transform(point))
    }

    /// The normal of the slope that a grid's cells draw round a point: for a bounce off terrain of pixels.
    pub fn slope_normal(&self, entity: Entity, point: Vec2, radius: f32) -> Option<Vec2> {
        self.bodies.slope_normal(self.id(entity)?, point, radius).map(vector)
    }

    /// What a move would give. Nothing moves.
    ///
    /// # Errors
    /// As for [`Movement::move_body`](crate::Movement::move_body).
    pub fn preview_move(&self, entity: Entity, motion: Vec2, mover: &Mover) -> Result<Move, MoveError> {
        let moved = self.ask(entity, |id| self.bodies.preview_move(id, motion, &mover.to_core(self)))?;
        Ok(self.outcome(&moved))
    }

    /// Whether an entity would be free with this collider at this position: ask before it stands up or teleports. The collider is
    /// turned and scaled as the entity is.
    ///
    /// # Errors
    /// If the entity has no collider, or a number is bad.
    pub fn fits(&self, entity: Entity, shape: &Collider, position: Vec2, mover: &Mover) -> Result<bool, MoveError> {
        self.ask(entity, |id| {
            let shape = self.stretched_as(entity, shape.shape()?)?;
            self.bodies.fits(id, &shape, position, &mover.to_core(self))
        })
    }

    /// The position nearest to `near` at which an entity fits, if there is one `within` that distance: where to respawn it.
    ///
    /// # Errors
    /// If the entity has no collider with area, or a number is bad.
    pub fn free_spot(&self, entity: Entity, near: Vec2, within: f32, mover: &Mover) -> Result<Option<Vec2>, MoveError> {
        Ok(self.ask(entity, |id| self.bodies.free_spot(id, near, within, &mover.to_core(self)))?.map(vector))
    }

    fn ask<R>(&self, entity: Entity, call: impl FnOnce(BodyId) -> Result<R, graze2d::Error>) -> Result<R, MoveError> {
        call(self.id(entity).ok_or(MoveError::NoCollider(entity))?).map_err(|cause| MoveError::Refused(entity, cause))
    }
}
