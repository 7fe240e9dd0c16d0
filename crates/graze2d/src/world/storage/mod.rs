//! The bodies without the caller's data, so that the work is compiled once and in this crate.
//!
//! A body is its shape as given, a pose and `attributes`. Nothing is placed until a test needs it.
//!
//! | File | Holds |
//! | --- | --- |
//! | `ids` | Which ids are alive, and where their bodies are. `hints` says that sooner, for moves |
//! | `fixed`, `moving` | The two sorts of body. Each has a `footprint`, and is named in searches by a `key` |
//! | `moving_tree`, `slack` | The tree of the moving bodies, and their room in it |
//! | `changes` | Where fixed bodies have changed since the last search for pairs |
//! | `family` | Who is attached to whom |
//! | `sweeps` | Where the swept bodies started |
//! | `data` | The caller's own values, which the world keeps beside the store |

mod attributes;
mod changes;
mod data;
mod family;
mod fixed;
mod footprint;
mod hints;
mod ids;
pub(super) mod key;
mod moving;
mod moving_tree;
mod slack;
mod sweeps;

pub(super) use attributes::{Attributes, Kind};
pub(crate) use data::Data;
pub(super) use family::Seat;
pub(super) use footprint::Footprint;
pub(super) use ids::{Home, Ids};
pub(super) use moving::MovingBodies;
pub(super) use slack::ahead_of;

use super::body::BodyDef;
use super::{BodyId, BodyRef, Filter, ForTheMover, MoverState, Stance};
use crate::Error;
use crate::broad::pages::{SharedPages, clone_by_fields};
use crate::broad::tree::{Entry, index_of};
use crate::math::{Pose, Rotation, Vec2, finite};
use crate::query::RoundedBox;
use crate::shape::{AsView, Block, Grid, Posed, Rect, Shape, View, ViewStorage};
use alloc::vec::Vec;
use family::Attachments;
use fixed::{Draft, FixedBodies};
use hints::SlotHints;
use key::{BOXED, FIRST, FIXED};
use sweeps::Sweeps;

#[derive(Default)]
pub(crate) struct BodyStore {
    pub(super) ids: Ids,
    pub(super) fixed: FixedBodies,
    pub(super) moving: MovingBodies,
    /// By the index of each id.
    pub(super) stances: SharedPages<Stance, 32>,
    /// At least the `reshaped_by` of every stance. It only widens a search, so no result depends on it.
    pub max_reshaping: f32,
    pub(super) attachments: Attachments,
    pub(super) sweeps: Sweeps,
    /// The bodies that the last move has pushed or carried, each as often as that was.
    pub pushed: Vec<BodyId>,
    /// Whether nothing has changed since the last search for pairs.
    pub(super) is_searched: bool,
    hints: SlotHints,
}

clone_by_fields!(BodyStore {
    ids,
    fixed,
    moving,
    stances,
    max_reshaping,
    attachments,
    sweeps,
    pushed,
    is_searched,
    hints
});

/// Reading.
impl BodyStore {
    /// The body, unless the id is stale.
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_>, Error> {
        Ok(self.body_at(id, self.ids.home(id)?))
    }

    /// The same, and quicker for a moving body that the game has moved before.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn body_by_hint(&self, id: BodyId) -> Result<BodyRef<'_>, Error> {
        let home = match self.hints.get(id) {
            Some(slot) if self.moving.has_at(slot, id) => Home::Moving(slot),
            _ => self.ids.home(id)?,
        };
        Ok(self.body_at(id, home))
    }

    #[inline]
    fn body_at(&self, id: BodyId, home: Home) -> BodyRef<'_> {
        match home {
            Home::Fixed => self.fixed.body(id),
            Home::Moving(slot) => self.moving.body(slot, id),
        }
    }

    /// Visits the moving bodies that are on any of these layers, each with bounds that hold it, and with its placed shape if that is
    /// known to be a rounded box.
    pub fn visit_moving<'a>(&'a self, layers: u32, mut visit: impl FnMut(BodyRef<'a>, Rect, Option<RoundedBox>)) {
        if self.moving.kinds.layers() & layers == 0 {
            return;
        }
        for slot in self.moving.slots_in(0..self.moving.slot_count()) {
            if self.moving.attributes(slot).layers & layers != 0 {
                visit(
                    self.moving.body(slot, self.moving.id(slot)),
                    self.moving.bounds(slot),
                    self.moving.rounded_box(slot),
                );
            }
        }
    }

    /// Bounds that hold a body, if it is a moving one. They are found without placing it.
    #[inline]
    pub fn moving_bounds(&self, id: BodyId) -> Option<Rect> {
        let Ok(Home::Moving(slot)) = self.ids.home(id) else { return None };
        Some(self.moving.bounds(slot))
    }

    /// The placed shape, if it is known to be a rounded box.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn rounded_box(&self, key: u32) -> Option<RoundedBox> {
        if key & FIXED == 0 {
            return self.moving.rounded_box(index_of(key));
        }
        let record = self.fixed.record(index_of(key));
        record.is_rounded.then(|| record.footprint.rounded_box())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn body_of(&self, key: u32) -> BodyRef<'_> {
        let id = self.id_of(key);
        if key & FIXED != 0 { self.fixed.body(id) } else { self.moving.body(index_of(key), id) }
    }

    #[inline]
    pub(super) fn id_of(&self, key: u32) -> BodyId {
        match key {
            _ if key & FIXED == 0 => self.moving.id(index_of(key)),
            _ if key & FIRST != 0 => BodyId::first(index_of(key)),
            _ => self.ids.at(index_of(key)),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn posed(&self, key: u32) -> Posed<'_> {
        if key & FIXED != 0 { self.fixed.posed(index_of(key)) } else { self.moving.posed(index_of(key)) }
    }

    /// Asks for what a test of this body reads to be cached.
    pub(super) fn prefetch(&self, key: u32) {
        if key & FIXED != 0 {
            self.fixed.prefetch(index_of(key));
        } else {
            self.moving.prefetch_footprint(index_of(key));
            self.moving.prefetch_shape(index_of(key));
            self.moving.prefetch_id(index_of(key));
        }
    }

    /// The placed shape of a body, with the tiles that a filter takes.
    #[inline]
    pub(super) fn view<'a: 'r, 'r>(&'a self, key: u32, filter: &Filter, storage: &'r mut ViewStorage<'a>) -> View<'r> {
        self.posed(key).view_of(|| filter.tiles(self.attributes(key).layers), storage)
    }

    /// The same for one that is listed with these bounds. A rect is read from there, which spares a cache miss.
    #[inline]
    pub(super) fn listed_view<'a: 'r, 'r>(
        &'a self,
        (key, bounds): (u32, &'r Rect),
        filter: &Filter,
        storage: &'r mut ViewStorage<'a>,
    ) -> View<'r> {
        if key & BOXED != 0 { View::Rect(bounds) } else { self.view(key, filter, storage) }
    }

    #[inline]
    pub(super) fn attributes(&self, key: u32) -> &Attributes {
        if key & FIXED != 0 {
            &self.fixed.record(index_of(key)).attributes
        } else {
            self.moving.attributes(index_of(key))
        }
    }
}

/// Changing. Each method checks all before it changes anything.
impl BodyStore {
    pub(super) fn insert(&mut self, def: BodyDef) -> Result<BodyId, Error> {
        let pose = def.validate()?;
        self.ids.check_room(1)?;
        let (id, entry) = self.add(def, pose);
        match entry {
            Some(entry) if entry.key & FIXED != 0 => self.fixed.enter(entry),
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
        self.fixed.enter_all(&fixed);
        self.moving.index.insert_all(moving);
    }

    /// Keeps a checked body. Returns its id, and the entry that its tree is yet to be given.
    fn add(&mut self, def: BodyDef, pose: Pose) -> (BodyId, Option<Entry>) {
        self.is_searched = false;
        let home = if def.fixed { Home::Fixed } else { Home::Moving(self.moving.free_slot()) };
        let id = self.ids.issue(home);
        if let Home::Moving(slot) = home {
            self.hints.set(id, slot);
        }
        (id, self.add_at(id, home, def, pose))
    }

    pub(super) fn add_at(&mut self, id: BodyId, home: Home, def: BodyDef, pose: Pose) -> Option<Entry> {
        let attributes = Attributes::of(&def);
        if def.swept {
            self.sweeps.set_start(id, home, Some(pose.position()));
        }
        let shape = def.shape.measured();
        match home {
            Home::Fixed => self.fixed.add(id, Draft { shape, pose, attributes }),
            Home::Moving(slot) => {
                self.moving.add(slot, id, shape, pose, attributes);
                Some(self.moving.entry(slot))
            }
        }
    }

    pub(super) fn remove(&mut self, id: BodyId) -> Result<(), Error> {
        let home = self.home_to_change(id)?;
        match home {
            Home::Fixed => self.fixed.remove(id.index()),
            Home::Moving(slot) => self.moving.remove(slot),
        }
        self.sweeps.set_start(id, home, None);
        self.set_stance(id, Stance::default());
        self.attachments.forget(id);
        self.ids.revoke(id);
        Ok(())
    }

    /// `set_position` for a game, which moves most of its bodies in every frame.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn set_position_by_hint(&mut self, id: BodyId, position: Vec2) -> Result<(), Error> {
        if let Some(slot) = self.hinted_slot(id)
            && self.moving.try_set_position(slot, position)
        {
            self.is_searched = false;
            return Ok(());
        }
        self.set_position_and_hint(id, position)
    }

    #[cold]
    fn set_position_and_hint(&mut self, id: BodyId, position: Vec2) -> Result<(), Error> {
        /// At least one move in this many takes this slow path, so the index of cells gets about one more body filed for each move.
        const MOVES_A_ROUND: usize = 256;
        self.fixed.catch_up(MOVES_A_ROUND);
        self.renew_hint(id);
        self.set_position(id, position)
    }

    /// The same for `set_pose`.
    pub(super) fn set_pose_by_hint(&mut self, id: BodyId, pose: Pose) -> Result<(), Error> {
        let Some(slot) = self.hinted_slot(id) else {
            self.renew_hint(id);
            return self.set_pose(id, pose);
        };
        self.is_searched = false;
        self.moving.set_pose(slot, pose);
        Ok(())
    }

    /// The slot of a moving body without kin, if its hint is right.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn hinted_slot(&self, id: BodyId) -> Option<usize> {
        let slot = self.hints.get(id)?;
        (self.moving.has_at(slot, id) && !self.has_kin(id)).then_some(slot)
    }

    fn renew_hint(&mut self, id: BodyId) {
        if let Ok(Home::Moving(slot)) = self.ids.home(id) {
            self.hints.set(id, slot);
        }
    }

    /// A teleport, which takes the body's descendants along.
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
            Home::Fixed => self.fixed.change(id, |draft| draft.pose = pose),
            Home::Moving(slot) => self.moving.set_pose(slot, pose),
        }
        Ok(())
    }

    /// Changes the pose of this body alone.
    pub fn place(&mut self, id: BodyId, pose: Pose) -> Result<(), Error> {
        match self.home_to_change(id)? {
            Home::Fixed => self.fixed.change(id, |draft| draft.pose = pose),
            Home::Moving(slot) if self.moving.body(slot, id).rotation() == pose.rotation() => {
                return self.moving.set_position(slot, pose.position());
            }
            Home::Moving(slot) => self.moving.set_pose(slot, pose),
        }
        Ok(())
    }

    pub(super) fn set_rotation(&mut self, id: BodyId, rotation: Rotation) -> Result<(), Error> {
        let pose = Pose::from_parts(self.body(id)?.position(), rotation);
        self.note_reshaping(id, None, pose)?;
        self.set_pose(id, pose)
    }

    pub(super) fn set_shape(&mut self, id: BodyId, shape: Shape) -> Result<(), Error> {
        check_shape(&shape)?;
        if let Shape::Grid(new) = &shape
            && let Some(edited) = self.edits_that_give(id, new)
        {
            return edited
                .into_iter()
                .try_for_each(|block| self.edit_grid(id, block, &mut |grid| grid.clone_from(new)));
        }
        self.note_reshaping(id, Some(&shape), self.body(id)?.pose())?;
        match self.home_to_change(id)? {
            Home::Fixed => self.fixed.change(id, |draft| draft.shape = shape.measured()),
            Home::Moving(slot) => self.moving.set_shape(slot, shape.measured()),
        }
        Ok(())
    }

    /// If a body is a fixed grid that differs from this one only in its tiles, the blocks in which it may. So a game can edit a
    /// copy of its own, and the rest need not be filed anew.
    fn edits_that_give(&self, id: BodyId, new: &Grid) -> Option<Vec<Block>> {
        let body = self.body(id).ok().filter(|body| body.is_fixed() && body.placed.is_none())?;
        let (old, _) = self.grid(body.id()).ok()?;
        let is_alike = old.pose() == new.pose() && old.cells.is_laid_out_like(&new.cells);
        is_alike.then(|| old.cells.unshared_chunks(&new.cells))
    }

    /// The shape and the pose of a body that is a grid.
    pub(super) fn grid(&self, id: BodyId) -> Result<(&Grid, Pose), Error> {
        let body = self.body(id)?;
        let Shape::Grid(grid) = body.shape else { return Err(Error::NotAGrid) };
        Ok((grid, body.pose))
    }

    /// Edits some tiles in a block of a grid. The bounds stay the same, so no tree needs to know.
    pub(super) fn edit_grid(&mut self, id: BodyId, block: Block, edit: &mut dyn FnMut(&mut Grid)) -> Result<(), Error> {
        if self.body(id)?.placed.is_some() {
            let mut grid = self.grid(id)?.0.clone();
            edit(&mut grid);
            return self.set_shape(id, grid.into());
        }
        match self.home_to_change(id)? {
            Home::Fixed => self.fixed.edit_grid(id.index(), block, edit),
            Home::Moving(slot) => self.moving.edit_grid(slot, edit),
        }
        Ok(())
    }

    pub(super) fn change_attributes(&mut self, id: BodyId, change: &dyn Fn(&mut Attributes)) -> Result<(), Error> {
        let mut attributes = *self.body(id)?.attributes;
        change(&mut attributes);
        match self.home_to_change(id)? {
            Home::Fixed => self.fixed.change(id, |draft| draft.attributes = attributes),
            Home::Moving(slot) => self.moving.set_attributes(slot, attributes),
        }
        Ok(())
    }

    #[inline]
    pub(super) fn home_to_change(&mut self, id: BodyId) -> Result<Home, Error> {
        self.is_searched = false;
        self.ids.home(id)
    }
}

/// What bodies remember between moves.
impl BodyStore {
    #[inline]
    pub fn stance(&self, id: BodyId) -> &Stance {
        self.stances.get(id.index()).unwrap_or(ForTheMover::BLANK_STANCE)
    }

    /// Writes only a change, so that clones keep sharing the rest.
    pub fn set_stance(&mut self, id: BodyId, stance: Stance) {
        if *self.stance(id) != stance {
            self.stances[id.index()] = stance;
            self.max_reshaping = self.max_reshaping.max(ForTheMover::reshaped_by(&stance));
        }
    }

    /// For a body that is about to get this pose, and perhaps another shape.
    fn note_reshaping(&mut self, id: BodyId, shape: Option<&Shape>, pose: Pose) -> Result<(), Error> {
        if let Some(&stance) = self.stances.get(id.index()) {
            let body = self.body(id)?;
            let before = Posed { shape: body.local_shape(), pose: body.pose() };
            let after = Posed { shape: shape.unwrap_or(before.shape), pose };
            self.set_stance(id, ForTheMover::after_reshaping(stance, before, after));
        }
        Ok(())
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
