//! Bodies, handles, layers, queries and events.
//!
//! A [`World`] is the caller's data beside a [`BodyStore`], which does the work.
//!
//! | Folder | Job |
//! | --- | --- |
//! | `storage` | Keeps the bodies, and changes them. A move only checks and stores a position |
//! | `cells` | Files the small fixed bodies by the cells that they cover, for rays, pairs and moves |
//! | `searches` | Regions, rays, casts and distances |
//! | `pairs` | Pairs, contacts, events and crossings |
//! | `sight` | The area that an eye sees |
//!
//! The files beside them are the rest of the API: describing a `body`, its `id`, a `filter`, `attachments`, `tiles`,
//! moving the `origin`, and `save`.

mod attachments;
mod body;
mod cells;
mod filter;
mod id;
mod origin;
mod pairs;
#[cfg(feature = "serde")]
mod save;
mod searches;
mod sight;
mod storage;
#[cfg(test)]
mod tests;
mod tiles;

pub use body::{Body, BodyRef};
pub use filter::Filter;
pub use id::BodyId;
pub use pairs::{Event, EventKind, Pair};
pub(crate) use searches::{Near, arrives_from, sort_by_time};
pub(crate) use storage::{BodyStore, Data};

use crate::Error;
use crate::math::{Pose, Rotation, Vec2, vec2};
use crate::shape::{Posed, Shape};
use alloc::vec::Vec;
use core::fmt;
use pairs::PairSearch;

/// What a world keeps for the mover, a later module, without knowing what it is. The mover implements this for
/// [`ForTheMover`].
pub(crate) trait MoverState {
    /// What a body remembers from one move to the next. It is cloned and saved, and forgotten with the body.
    type Stance: 'static;

    /// That of a body which has never moved.
    const BLANK_STANCE: &'static Self::Stance;

    /// The same as format version 2 stored it.
    #[cfg(feature = "serde")]
    type Version2Stance;

    /// Buffers. No result depends on them, so a clone starts with none.
    type Workspace;

    /// What a body remembers once it has been given another shape or rotation.
    fn after_reshaping(stance: Self::Stance, before: Posed, after: Posed) -> Self::Stance;

    /// The same once all bodies have been shifted. Its largest coordinate was this.
    fn after_shifting(stance: Self::Stance, magnitude: f32, shift: Vec2) -> Self::Stance;

    /// How far from its floor those may have left it.
    fn reshaped_by(stance: &Self::Stance) -> f32;

    /// Whether a stance that has been loaded holds only good numbers.
    #[cfg(feature = "serde")]
    fn is_sound(stance: &Self::Stance) -> bool;
}

pub(crate) enum ForTheMover {}

type Stance = <ForTheMover as MoverState>::Stance;

/// Bodies that can be changed and asked about in any order. Each carries a `T` of the caller's.
///
/// There is no step to call: every query is right straight after every change. A refused change returns an
/// [`Error`] and changes nothing. The same calls give the same answers in the same order on every machine, and a
/// clone, or a world saved and loaded through `serde`, goes on exactly as the original does.
///
/// ```
/// use graze2d::{Body, Circle, Filter, Rect, World};
///
/// let mut world = World::new();
/// let wall = world.insert(Body::fixed(Rect::new(10.0, -5.0, 1.0, 10.0)))?;
/// let ball = world.insert(Body::moving(Circle::new([0.0, 0.0], 1.0)))?;
///
/// let (seen, hit) = world.raycast([0.0, 0.0], [20.0, 0.0], Filter::ALL.without(ball)).unwrap();
/// assert_eq!((seen, hit.time), (wall, 0.5));
///
/// world.set_position(ball, [9.5, 0.0])?;
/// let mut pairs = Vec::new();
/// world.pairs(&mut pairs);
/// assert_eq!(pairs[0].other(ball), Some(wall));
/// # Ok::<(), graze2d::Error>(())
/// ```
pub struct World<T = ()> {
    pub(crate) store: BodyStore,
    pub(crate) data: Data<T>,
    /// The pairs that overlapped at the last call of `events`, in no order that matters.
    overlaps: Vec<[BodyId; 2]>,
    search: PairSearch,
    pub(crate) workspace: <ForTheMover as MoverState>::Workspace,
}

/// A clone is a snapshot, and `clone_from` takes or restores one without allocating for the moving bodies. Both share the
/// fixed bodies until one of the two worlds changes them, and then copy only a few kilobytes around each change. So their
/// time grows with the moving bodies and the caller's data, and hardly with the level.
impl<T: Clone> Clone for World<T> {
    fn clone(&self) -> Self {
        let store = self.store.clone();
        let data = self.data.clone();
        let overlaps = self.overlaps.clone();
        Self { store, data, overlaps, search: PairSearch::default(), workspace: Default::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.data.clone_from(&source.data);
        self.store.clone_from(&source.store);
        self.overlaps.clone_from(&source.overlaps);
        self.search.forget();
    }
}

impl<T> World<T> {
    /// An empty world. It has no size, cell or margin to choose.
    pub fn new() -> Self {
        Self {
            store: BodyStore::default(),
            data: Data::new(),
            overlaps: Vec::new(),
            search: PairSearch::default(),
            workspace: Default::default(),
        }
    }

    /// The number of bodies.
    pub fn len(&self) -> usize {
        self.store.ids.len()
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a body.
    ///
    /// # Errors
    /// If its position, point or one-way normal is not finite, if that normal is zero, or if the world is full.
    pub fn insert(&mut self, body: Body<T>) -> Result<BodyId, Error> {
        let id = self.store.insert(body.def)?;
        self.data.insert(id.index(), body.data);
        Ok(id)
    }

    /// Adds many bodies, such as a whole level, and returns their ids in order. It enters them in the order of their places, so
    /// that a large level is quicker to build and to search than by [`insert`](Self::insert).
    ///
    /// ```
    /// use graze2d::{Body, Filter, Rect, World};
    ///
    /// let mut world = World::new();
    /// let tiles = world.insert_all((0..500).map(|column| Body::fixed(Rect::new(16.0 * column as f32, 0.0, 16.0, 16.0))))?;
    /// assert!(world.at_point([40.0, 8.0], Filter::ALL).eq([tiles[2]]));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `insert`. If one body is refused, none is added.
    pub fn insert_all(&mut self, bodies: impl IntoIterator<Item = Body<T>>) -> Result<Vec<BodyId>, Error> {
        let (defs, data): (Vec<_>, Vec<_>) = bodies.into_iter().map(|body| (body.def, body.data)).unzip();
        let ids = self.store.insert_all(defs)?;
        ids.iter().zip(data).for_each(|(id, data)| self.data.insert(id.index(), data));
        Ok(ids)
    }

    /// Removes a body and returns its data. Its children stay, detached. The next call of [`events`](Self::events) ends its overlaps.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn remove(&mut self, id: BodyId) -> Result<T, Error> {
        self.store.remove(id)?;
        self.data.remove(id.index()).ok_or(Error::StaleBody)
    }

    /// Whether the id names a body of this world.
    pub fn contains(&self, id: BodyId) -> bool {
        self.store.ids.home(id).is_ok()
    }

    /// Everything about a body, unless the id is stale.
    pub fn body(&self, id: BodyId) -> Option<BodyRef<'_, T>> {
        Some(self.store.body(id).ok()?.with_data(self.data.get(id.index())?))
    }

    /// All bodies, by rising index.
    pub fn iter(&self) -> impl Iterator<Item = BodyRef<'_, T>> {
        self.store.ids.living().filter_map(|id| self.body(id))
    }

    /// A body's position, unless the id is stale.
    #[inline]
    pub fn position(&self, id: BodyId) -> Option<Vec2> {
        self.store.body_by_hint(id).ok().map(|body| body.position())
    }

    /// A body's data, unless the id is stale.
    pub fn data(&self, id: BodyId) -> Option<&T> {
        self.store.ids.home(id).ok()?;
        self.data.get(id.index())
    }

    /// A body's data to change, unless the id is stale.
    pub fn data_mut(&mut self, id: BodyId) -> Option<&mut T> {
        self.store.ids.home(id).ok()?;
        self.data.get_mut(id.index())
    }

    /// Puts a body at a position, whatever is there or on the way. Its [children](Self::attach) come along.
    ///
    /// # Errors
    /// If the id is stale or the position is not finite.
    #[inline]
    pub fn set_position(&mut self, id: BodyId, position: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.store.set_position_by_hint(id, vec2(position))
    }

    /// Sets how a body's shape is turned about its origin. If it stood on a floor, its next move first puts it back on that.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_rotation(&mut self, id: BodyId, rotation: Rotation) -> Result<(), Error> {
        self.store.set_rotation(id, rotation)
    }

    /// Sets a body's position and rotation at once.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_pose(&mut self, id: BodyId, pose: Pose) -> Result<(), Error> {
        self.store.set_pose_by_hint(id, pose)
    }

    /// Gives a body another shape, in the same pose. If it stood on a floor, its next move first puts it back on that.
    ///
    /// # Errors
    /// If the id is stale, or the shape is a point that is not finite.
    pub fn set_shape(&mut self, id: BodyId, shape: impl Into<Shape>) -> Result<(), Error> {
        self.store.set_shape(id, shape.into())
    }

    /// Sets the [layers](Body::layers) that a body is on.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_layers(&mut self, id: BodyId, layers: u32) -> Result<(), Error> {
        self.store.change_attributes(id, &|attributes| attributes.layers = layers)
    }

    /// Sets the layers that a body [meets](Body::mask).
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_mask(&mut self, id: BodyId, mask: u32) -> Result<(), Error> {
        self.store.change_attributes(id, &|attributes| attributes.mask = mask)
    }

    /// Makes a body a [sensor](Body::sensor), or solid.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_sensor(&mut self, id: BodyId, sensor: bool) -> Result<(), Error> {
        self.store.change_attributes(id, &|attributes| attributes.sensor = sensor)
    }

    /// Makes a body [swept](Body::swept), or not. Its way starts anew where it stands, so call this after a teleport.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_swept(&mut self, id: BodyId, swept: bool) -> Result<(), Error> {
        self.store.set_swept(id, swept)
    }

    /// Makes a body [one-way](Body::one_way), or with `None` solid from all sides.
    ///
    /// # Errors
    /// If the id is stale, or the normal is zero or not finite.
    pub fn set_one_way(&mut self, id: BodyId, normal: Option<Vec2>) -> Result<(), Error> {
        storage::check_one_way(normal)?;
        self.store.change_attributes(id, &|attributes| attributes.set_one_way(normal))
    }
}

impl<T> Default for World<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: fmt::Debug> fmt::Debug for World<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
