//! The fixed bodies. Clones of a world share them, a page at a time.

use super::attributes::Attributes;
use super::envelope::{LocalBounds, is_within, moved, padded};
use super::key::{BOXED, FIRST, FIXED, SENSOR, flag_if};
use super::{BodyId, BodyRef};
use crate::broad::lanes::prefetch;
use crate::broad::pages::{SharedPages, Sharing, clone_by_fields};
use crate::broad::tree::{Entry, Tree};
use crate::math::{Pose, Vec2};
use crate::query::Collide;
use crate::shape::{Posed, Rect, Shape};
use alloc::vec::Vec;

/// A body, in one cache line.
#[derive(Clone)]
pub struct Record {
    pub shape: Shape,
    pub pose: Pose,
    pub attributes: Attributes,
    is_fragile: bool,
}

impl Record {
    pub fn new(shape: Shape, pose: Pose, attributes: Attributes) -> Self {
        Self { shape, pose, attributes, is_fragile: false }
    }
}

impl Default for Record {
    fn default() -> Self {
        Self::new(Shape::Point(Vec2::ZERO), Pose::IDENTITY, Attributes::default())
    }
}

pub struct FixedBodies {
    /// By the index of each id.
    records: SharedPages<Record, 64>,
    /// The placed shapes of those that are fragile.
    placed: SharedPages<Option<Shape>, 16>,
    /// Holds those that are on some layer.
    pub tree: Tree,
    /// Layers that are in the mask of every fixed body there has been.
    pub common_mask: u32,
    pub changes: Changes,
}

clone_by_fields!(FixedBodies { records, placed, tree, common_mask, changes });

impl Default for FixedBodies {
    fn default() -> Self {
        let (records, placed, changes) = Default::default();
        Self { records, placed, tree: Tree::new(Sharing::Shared), common_mask: u32::MAX, changes }
    }
}

impl FixedBodies {
    #[inline(always)]
    pub fn body(&self, id: BodyId) -> BodyRef<'_> {
        let Record { shape, pose, attributes, is_fragile } = &self.records[id.index()];
        let placed = if *is_fragile { self.placed[id.index()].as_ref() } else { None };
        BodyRef { id, shape, pose: *pose, attributes, placed, data: &() }
    }

    #[inline(always)]
    pub fn posed(&self, index: usize) -> Posed<'_> {
        self.body(BodyId::new(index, 0)).posed()
    }

    /// For changes that leave its bounds as they are.
    #[inline(always)]
    pub fn shape_mut(&mut self, index: usize) -> &mut Shape {
        &mut self.records[index].shape
    }

    /// The shape, if no clone shares it and no placed copy of it is kept.
    #[inline(always)]
    pub fn shape_if_unshared(&mut self, index: usize) -> Option<&Shape> {
        self.records.get_if_unshared(index).filter(|record| !record.is_fragile).map(|record| &record.shape)
    }

    #[inline(always)]
    pub fn attributes(&self, index: usize) -> &Attributes {
        &self.records[index].attributes
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.records[index].shape);
        prefetch(&self.records[index].is_fragile);
    }

    /// Keeps a body, and returns the entry that the tree is yet to be given, if any.
    pub fn add(&mut self, id: BodyId, mut record: Record) -> Option<Entry> {
        let posed = Posed { shape: &record.shape, pose: record.pose };
        let local_bounds = LocalBounds::of(posed.shape, posed.pose.rotation());
        let bounds = moved(local_bounds.sides, posed.pose.position());
        record.is_fragile = !is_within(posed.pose.position(), local_bounds.reach);
        let placed = record.is_fragile.then(|| posed.shape.placed(posed.pose));
        let bounds = placed.as_ref().map_or_else(|| padded(bounds, local_bounds.is_box), Shape::bounds);
        if record.is_fragile || self.placed.get(id.index()).is_some_and(Option::is_some) {
            self.placed[id.index()] = placed;
        }

        let Attributes { layers, mask, sensor, .. } = record.attributes;
        let flags = flag_if(local_bounds.is_box && !record.is_fragile, BOXED)
            | flag_if(sensor, SENSOR)
            | flag_if(id.is_first(), FIRST);
        self.records[id.index()] = record;
        self.common_mask &= mask;
        self.changes.note(bounds);
        (layers != 0).then_some(Entry { bounds: *bounds.lanes(), key: id.index() as u32 | FIXED | flags, layers })
    }

    pub fn remove(&mut self, index: usize) {
        let record = core::mem::take(&mut self.records[index]);
        if record.is_fragile {
            self.placed[index] = None;
        }
        if record.attributes.layers != 0 {
            self.changes.note(self.tree.item(index).rect());
            self.tree.remove(index);
        }
    }

    pub fn change(&mut self, id: BodyId, change: impl FnOnce(&mut Record)) {
        let mut record = self.records[id.index()].clone();
        let was_in_tree = record.attributes.layers != 0;
        if was_in_tree {
            self.changes.note(self.tree.item(id.index()).rect());
        }
        change(&mut record);
        let entry = self.add(id, record);
        self.tree.update(id.index(), was_in_tree, entry);
    }
}

/// Where fixed bodies have changed since the last search for pairs. It only spares work, so a clone knows of none and
/// must take everything for changed.
#[derive(Default)]
pub struct Changes {
    boxes: Vec<Rect>,
    /// Zero while everything counts as changed.
    limit: usize,
}

impl Changes {
    #[inline]
    fn note(&mut self, bounds: Rect) {
        if self.boxes.len() < self.limit { self.boxes.push(bounds) } else { self.limit = 0 }
    }

    /// `None` for everywhere.
    pub fn boxes(&self) -> Option<&[Rect]> {
        (self.limit > 0).then_some(&self.boxes)
    }

    /// Forgets all, and notes up to `limit` more.
    pub fn restart(&mut self, limit: usize) {
        self.boxes.clear();
        self.limit = limit;
    }
}

impl Clone for Changes {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.restart(0);
    }
}
