//! The bodies without the caller's data, so that the work is compiled once and in this crate.

use super::attributes::Attributes;
use super::body::BodyDef;
use super::family::Attachments;
use super::fixed::{FixedBodies, Record};
use super::id::{Home, Ids};
use super::key::{BOXED, FIRST, FIXED};
use super::moving::MovingBodies;
use super::{BodyId, BodyRef, Stance};
use crate::Error;
use crate::broad::pages::{SharedPages, clone_by_fields};
use crate::broad::tree::{Entry, index_of};
use crate::math::{Pose, Rotation, Vec2, finite};
use crate::shape::{AsView, Grid, Posed, Rect, Shape, View, ViewStorage};
use alloc::vec::Vec;

#[derive(Default)]
pub(crate) struct BodyStore {
    pub(super) ids: Ids,
    pub(super) fixed: FixedBodies,
    pub(super) moving: MovingBodies,
    /// By the index of each id.
    pub(super) stances: SharedPages<Stance, 32>,
    pub(super) attachments: Attachments,
    /// Whether nothing has changed since the last search for pairs.
    pub(super) is_searched: bool,
}

clone_by_fields!(BodyStore { ids, fixed, moving, stances, attachments, is_searched });

/// Reading.
impl BodyStore {
    /// The body, unless the id is stale.
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_>, Error> {
        Ok(match self.ids.home(id)? {
            Home::Fixed => self.fixed.body(id),
            Home::Moving(slot) => self.moving.body(slot, id),
        })
    }

    /// Visits the moving bodies that are on any of these layers, each with bounds that hold it.
    #[inline]
    pub fn visit_moving<'a>(&'a self, layers: u32, mut visit: impl FnMut(BodyRef<'a>, Rect)) {
        self.moving.for_each_in(0..self.moving.slot_count(), |slot, motion| {
            if self.moving.attributes(slot).layers & layers != 0 {
                visit(self.moving.body(slot, self.moving.id(slot)), motion.bounds());
            }
        });
    }

    /// The layers of all fixed bodies.
    pub fn fixed_layers(&self) -> u32 {
        self.fixed.tree.layers()
    }

    #[inline(always)]
    pub(super) fn body_of(&self, key: u32) -> BodyRef<'_> {
        let id = self.id_of(key);
        if key & FIXED != 0 { self.fixed.body(id) } else { self.moving.body(index_of(key), id) }
    }

    #[inline(always)]
    pub(super) fn id_of(&self, key: u32) -> BodyId {
        match key {
            _ if key & FIRST != 0 => BodyId::first(index_of(key)),
            _ if key & FIXED != 0 => self.ids.at(index_of(key)),
            _ => self.moving.id(index_of(key)),
        }
    }

    #[inline(always)]
    pub(super) fn posed(&self, key: u32) -> Posed<'_> {
        if key & FIXED != 0 { self.fixed.posed(index_of(key)) } else { self.moving.posed(index_of(key)) }
    }

    /// The placed shape of a body that is listed with these bounds. A rect is read from there, which spares a cache miss.
    #[inline(always)]
    pub(super) fn view<'a: 'r, 'r>(&'a self, key: u32, bounds: &'r Rect, storage: &'r mut ViewStorage<'a>) -> View<'r> {
        if key & BOXED != 0 { View::Rect(bounds) } else { self.posed(key).view(storage) }
    }
}

/// Changing. Each method checks all before it changes anything.
impl BodyStore {
    pub(super) fn insert(&mut self, def: BodyDef) -> Result<BodyId, Error> {
        let pose = def.validate()?;
        self.ids.check_room(1)?;
        let (id, entry) = self.add(def, pose);
        match entry {
            Some(entry) if entry.key & FIXED != 0 => self.fixed.tree.insert(entry),
            Some(entry) => self.moving.index.update(entry),
            None => {}
        }
        Ok(id)
    }

    pub(super) fn insert_all(&mut self, defs: Vec<BodyDef>) -> Result<Vec<BodyId>, Error> {
        let poses = defs.iter().map(BodyDef::validate).collect::<Result<Vec<_>, _>>()?;
        self.ids.check_room(defs.len())?;
        let (ids, entries): (_, Vec<_>) = defs.into_iter().zip(poses).map(|(def, pose)| self.add(def, pose)).unzip();
        self.enter_all(entries.into_iter().flatten());
        Ok(ids)
    }

    pub(super) fn enter_all(&mut self, entries: impl Iterator<Item = Entry>) {
        let (fixed, moving): (Vec<_>, Vec<_>) = entries.partition(|entry| entry.key & FIXED != 0);
        self.fixed.tree.insert_all(&fixed);
        self.moving.index.insert_all(moving);
    }

    /// Keeps a checked body. Returns its id, and the entry that its tree is yet to be given.
    fn add(&mut self, def: BodyDef, pose: Pose) -> (BodyId, Option<Entry>) {
        self.is_searched = false;
        let home = if def.fixed { Home::Fixed } else { Home::Moving(self.moving.free_slot()) };
        let id = self.ids.issue(home);
        (id, self.add_at(id, home, def, pose))
    }

    pub(super) fn add_at(&mut self, id: BodyId, home: Home, def: BodyDef, pose: Pose) -> Option<Entry> {
        let attributes = Attributes::new(def.layers, def.mask, def.fixed, def.sensor, def.one_way);
        let shape = def.shape.measured();
        match home {
            Home::Fixed => self.fixed.add(id, Record::new(shape, pose, attributes)),
            Home::Moving(slot) => {
                self.moving.add(slot, id, shape, pose, attributes);
                Some(self.moving.entry(slot))
            }
        }
    }

    pub(super) fn remove(&mut self, id: BodyId) -> Result<(), Error> {
        match self.home_to_change(id)? {
            Home::Fixed => self.fixed.remove(id.index()),
            Home::Moving(slot) => self.moving.remove(slot),
        }
        self.set_stance(id, Stance::default());
        self.attachments.forget(id);
        self.ids.revoke(id);
        Ok(())
    }

    /// A teleport, which takes the body's descendants along.
    #[inline]
    pub fn set_position(&mut self, id: BodyId, position: Vec2) -> Result<(), Error> {
        match self.home_to_change(id)? {
            Home::Moving(slot) if !self.has_kin(id) => self.moving.set_position(slot, position),
            _ => self.set_position_as_a_pose(id, position),
        }
    }

    #[inline(never)]
    fn set_position_as_a_pose(&mut self, id: BodyId, position: Vec2) -> Result<(), Error> {
        self.set_pose(id, Pose::try_new(position, self.body(id)?.rotation())?)
    }

    /// A teleport too.
    pub fn set_pose(&mut self, id: BodyId, pose: Pose) -> Result<(), Error> {
        match self.home_to_change(id)? {
            _ if self.has_kin(id) => return self.teleport_family(id, pose),
            Home::Fixed => self.fixed.change(id, |record| record.pose = pose),
            Home::Moving(slot) => self.moving.set_pose(slot, pose),
        }
        Ok(())
    }

    /// Changes the pose of this body alone.
    pub fn place(&mut self, id: BodyId, pose: Pose) -> Result<(), Error> {
        match self.home_to_change(id)? {
            Home::Fixed => self.fixed.change(id, |record| record.pose = pose),
            Home::Moving(slot) if self.moving.body(slot, id).rotation() == pose.rotation() => {
                return self.moving.set_position(slot, pose.position());
            }
            Home::Moving(slot) => self.moving.set_pose(slot, pose),
        }
        Ok(())
    }

    pub(super) fn set_rotation(&mut self, id: BodyId, rotation: Rotation) -> Result<(), Error> {
        self.set_pose(id, Pose::from_parts(self.body(id)?.position(), rotation))
    }

    pub(super) fn set_shape(&mut self, id: BodyId, shape: Shape) -> Result<(), Error> {
        check_shape(&shape)?;
        match self.home_to_change(id)? {
            Home::Fixed => self.fixed.change(id, |record| record.shape = shape.measured()),
            Home::Moving(slot) => self.moving.set_shape(slot, shape.measured()),
        }
        Ok(())
    }

    /// Edits the tiles of a grid, given the body's pose. That changes no bounds, so no tree needs to know.
    #[inline]
    pub(super) fn edit_grid<R>(&mut self, id: BodyId, edit: impl FnOnce(&mut Grid, Pose) -> R) -> Result<R, Error> {
        let body = self.body(id)?;
        let (Shape::Grid(grid), pose) = (body.shape, body.pose) else { return Err(Error::NotAGrid) };
        if body.placed.is_some() {
            let mut grid = grid.clone();
            let result = edit(&mut grid, pose);
            return self.set_shape(id, grid.into()).map(|()| result);
        }
        let shape = match self.home_to_change(id)? {
            Home::Fixed => self.fixed.shape_mut(id.index()),
            Home::Moving(slot) => self.moving.shape_mut(slot),
        };
        if let Shape::Grid(grid) = shape { Ok(edit(grid, pose)) } else { Err(Error::NotAGrid) }
    }

    pub(super) fn change_attributes(&mut self, id: BodyId, change: &dyn Fn(&mut Attributes)) -> Result<(), Error> {
        let mut attributes = *self.body(id)?.attributes;
        change(&mut attributes);
        match self.home_to_change(id)? {
            Home::Fixed => self.fixed.change(id, |record| record.attributes = attributes),
            Home::Moving(slot) => self.moving.set_attributes(slot, attributes),
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn home_to_change(&mut self, id: BodyId) -> Result<Home, Error> {
        self.is_searched = false;
        self.ids.home(id)
    }
}

/// What bodies remember between moves.
impl BodyStore {
    #[inline]
    pub fn stance(&self, id: BodyId) -> Stance {
        self.stances.get(id.index()).copied().unwrap_or_default()
    }

    /// Writes only a change, so that clones keep sharing the rest.
    #[inline]
    pub fn set_stance(&mut self, id: BodyId, stance: Stance) {
        if self.stance(id) != stance {
            self.stances[id.index()] = stance;
        }
    }
}

impl BodyDef {
    /// The body's pose, if it is sound.
    pub(super) fn validate(&self) -> Result<Pose, Error> {
        check_shape(&self.shape)?;
        let pose = Pose::try_new(self.position, self.rotation)?;
        check_one_way(self.one_way).map(|()| pose)
    }
}

pub(super) fn check_one_way(normal: Option<Vec2>) -> Result<(), Error> {
    match normal.map(|normal| finite(normal, "normal")).transpose()? {
        Some(Vec2::ZERO) => Err(Error::ZeroVector("normal")),
        _ => Ok(()),
    }
}

fn check_shape(shape: &Shape) -> Result<(), Error> {
    if shape.view().is_finite() { Ok(()) } else { Err(Error::NotFinite("shape")) }
}
