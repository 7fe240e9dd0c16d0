//! The bodies and their trees, without the caller's data, so that the work is compiled once and in this crate.

use super::body::Plan;
use super::geometry::Geometry;
use super::id::Ids;
use super::record::{FIXED, SENSOR, Traits};
use super::{BodyId, BodyRef};
use crate::Error;
use crate::broad::tree::{Entry, Listing, Tree, reserve_lean};
use crate::math::{Pose, Rotation, Vec2, finite};
use crate::shape::{AsView, Shape};
use alloc::vec::Vec;

#[derive(Clone, Default)]
pub(crate) struct Space {
    pub(super) ids: Ids,
    /// By index, like `traits`.
    pub(super) geometry: Vec<Geometry>,
    pub(super) traits: Vec<Traits>,
    pub(super) fixed: Tree,
    pub(super) moving: Tree,
    /// One bit for each index, set where a moving body is.
    pub(super) moving_bits: Vec<u64>,
    /// Grows whenever the fixed tree may have changed.
    pub(super) fixed_edition: u64,
}

impl Space {
    pub fn len(&self) -> usize {
        self.fixed.len() + self.moving.len()
    }

    /// The body, unless the id is stale.
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_>, Error> {
        self.ids.check(id).map(|index| self.body_at(index))
    }

    #[inline]
    pub(super) fn body_at(&self, index: usize) -> BodyRef<'_> {
        BodyRef { id: self.ids.at(index), geometry: &self.geometry[index], traits: &self.traits[index], data: &() }
    }

    pub(super) fn insert(&mut self, plan: Plan) -> Result<BodyId, Error> {
        let (geometry, traits) = plan.check()?;
        let id = self.ids.issue()?;
        let entry = self.record(id.index(), geometry, traits);
        self.tree_of(id.index()).insert(entry);
        self.size_listings(entry.key & FIXED != 0);
        Ok(id)
    }

    pub(super) fn insert_all(&mut self, plans: Vec<Plan>) -> Result<Vec<BodyId>, Error> {
        plans.iter().try_for_each(|plan| plan.validate().map(drop))?;
        if plans.len() > self.ids.room() {
            return Err(Error::TooManyBodies);
        }
        let (mut ids, mut fixed, mut moving) = (Vec::with_capacity(plans.len()), Vec::new(), Vec::new());
        for plan in plans {
            let ((geometry, traits), id) = (plan.check()?, self.ids.issue()?);
            let entry = self.record(id.index(), geometry, traits);
            if entry.key & FIXED == 0 { &mut moving } else { &mut fixed }.push(entry);
            ids.push(id);
        }
        self.fixed.insert_all(&fixed);
        self.moving.insert_all(&moving);
        self.fixed_edition += u64::from(!fixed.is_empty());
        self.size_listings(!fixed.is_empty());
        Ok(ids)
    }

    /// So that a move never allocates; but scenery seldom moves, and is better off without the buffer.
    #[inline]
    fn size_listings(&mut self, added_scenery: bool) {
        self.moving.listing.reserve(self.moving.len());
        if added_scenery {
            self.fixed.listing = Listing::default();
        }
    }

    /// Keeps a checked body at an index, and returns its entry for the tree.
    pub(super) fn record(&mut self, index: usize, geometry: Geometry, mut traits: Traits) -> Entry {
        traits.key |= index as u32;
        let entry = traits.settle(&geometry);
        store(&mut self.geometry, index, geometry);
        store(&mut self.traits, index, traits);
        if traits.key & FIXED == 0 {
            self.moving_bits.resize(self.moving_bits.len().max(index / 64 + 1), 0);
            self.moving_bits[index / 64] |= 1 << (index % 64);
        }
        entry
    }

    pub(super) fn remove(&mut self, id: BodyId) -> Result<(), Error> {
        let index = self.ids.check(id)?;
        self.tree_of(index).remove(index);
        self.geometry[index] = Geometry::VACANT;
        self.moving_bits.get_mut(index / 64).into_iter().for_each(|bits| *bits &= !(1 << (index % 64)));
        self.ids.revoke(index);
        Ok(())
    }

    #[inline]
    pub fn set_position(&mut self, id: BodyId, position: Vec2) -> Result<(), Error> {
        let index = self.ids.check(id)?;
        if self.geometry.get_mut(index).is_some_and(|geometry| geometry.drift(position)) {
            return Ok(());
        }
        self.shift(index, position)
    }

    /// Moves a body beyond its leeway.
    #[inline(never)]
    fn shift(&mut self, index: usize, position: Vec2) -> Result<(), Error> {
        let (geometry, traits) = (&mut self.geometry[index], self.traits[index]);
        // Fixed bodies get no leeway, so that their tree holds rects exactly.
        let grain = if traits.key & FIXED == 0 { self.moving.grain(index) } else { 0.0 };
        geometry.shift(finite(position, "position")?, grain);
        let Entry { key, bounds, .. } = traits.entry(geometry);
        self.tree_of(index).shift(key, bounds);
        Ok(())
    }

    pub fn set_pose(&mut self, id: BodyId, pose: Pose) -> Result<(), Error> {
        self.change(id, |geometry, _| geometry.set_pose(pose))
    }

    pub(super) fn set_rotation(&mut self, id: BodyId, rotation: Rotation) -> Result<(), Error> {
        self.set_pose(id, Pose::try_new(self.body(id)?.position(), rotation)?)
    }

    pub(super) fn set_shape(&mut self, id: BodyId, shape: Shape) -> Result<(), Error> {
        check_shape(&shape)?;
        self.change(id, |geometry, _| geometry.set_local(shape))
    }

    pub(super) fn set_layers(&mut self, id: BodyId, layers: u32) -> Result<(), Error> {
        self.change(id, |_, traits| traits.layers = layers)
    }

    pub(super) fn set_mask(&mut self, id: BodyId, mask: u32) -> Result<(), Error> {
        self.change(id, |_, traits| traits.mask = mask)
    }

    pub(super) fn set_sensor(&mut self, id: BodyId, sensor: bool) -> Result<(), Error> {
        self.change(id, |_, traits| traits.set_flag(SENSOR, sensor))
    }

    fn change(&mut self, id: BodyId, change: impl FnOnce(&mut Geometry, &mut Traits)) -> Result<(), Error> {
        let index = self.ids.check(id)?;
        let (geometry, traits) = (&mut self.geometry[index], &mut self.traits[index]);
        change(geometry, traits);
        let entry = traits.settle(geometry);
        self.tree_of(index).replace(entry);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn tree_of(&mut self, index: usize) -> &mut Tree {
        if self.traits[index].key & FIXED == 0 {
            return &mut self.moving;
        }
        self.fixed_edition += 1;
        &mut self.fixed
    }
}

impl Plan {
    /// The body's pose, if it is sound.
    fn validate(&self) -> Result<Pose, Error> {
        check_shape(&self.shape)?;
        let pose = Pose::try_new(self.position, self.rotation)?;
        if self.one_way.map(|normal| finite(normal, "normal")).transpose()? == Some(Vec2::ZERO) {
            return Err(Error::ZeroVector("normal"));
        }
        Ok(pose)
    }

    /// The body's records, if it is sound. Its key is yet to get an index and to be settled.
    pub(super) fn check(self) -> Result<(Geometry, Traits), Error> {
        let pose = self.validate()?;
        let mut traits = Traits { key: 0, layers: self.layers, mask: self.mask };
        traits.set_flag(FIXED, self.fixed);
        traits.set_flag(SENSOR, self.sensor);
        Ok((Geometry::new(self.shape, pose, self.one_way), traits))
    }
}

fn check_shape(shape: &Shape) -> Result<(), Error> {
    if shape.view().is_finite() { Ok(()) } else { Err(Error::NotFinite("shape")) }
}

/// Writes to a table by index, which grows by one for a new index.
#[inline]
pub(super) fn store<T>(table: &mut Vec<T>, index: usize, value: T) {
    if let Some(old) = table.get_mut(index) {
        *old = value;
    } else {
        reserve_lean(table, index + 1);
        table.push(value);
    }
}
