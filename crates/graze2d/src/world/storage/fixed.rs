//! The fixed bodies. Clones of a world share them, a page at a time.

use super::attributes::Attributes;
use super::changes::Changes;
use super::footprint::{Fit, Footprint, Form};
use super::key::{BOXED, FIRST, FIXED, SENSOR, flag_if};
use crate::broad::lanes::prefetch;
use crate::broad::pages::{SharedPages, Sharing, clone_by_fields};
use crate::broad::tree::{Entry, Tree, index_of};
use crate::math::{Pose, Rotation, Vec2};
use crate::query::Collide;
use crate::query::composite::PlainGrid;
use crate::shape::{Block, Composite, Grid, Posed, Rect, Shape};
use crate::world::cells::{CellIndex, Disc, Scenery, SharedGrid};
use crate::world::{BodyId, BodyRef};

/// A body. What searches read most comes first.
#[derive(Clone)]
#[repr(C)]
pub struct Record {
    pub footprint: Footprint,
    pub attributes: Attributes,
    pub is_rounded: bool,
    rotation: Rotation,
    pub shape: Shape,
}

impl Record {
    /// Also returns the bounds by which the body is indexed. If it is fragile, its placed shape is kept at this index.
    #[inline]
    fn of(Draft { shape, pose, attributes }: Draft, kept: &mut PlacedShapes, index: usize) -> (Self, Rect) {
        let (footprint, form) = Footprint::of(&shape, pose, Fit::Tight);
        let is_rounded = matches!(form, Form::Rounded | Form::Disc);
        let placed = footprint.is_fragile().then(|| shape.placed(pose));
        let bounds = placed.as_ref().map_or_else(|| footprint.bounds(), Shape::bounds);
        // Beside the tight box in the indexes, a capsule says more about a turned shape.
        let capsule =
            (!pose.rotation().keeps_axes() && placed.is_none()).then(|| Footprint::of(&shape, pose, Fit::Quick).0);
        let footprint = capsule.filter(|capsule| !capsule.is_fragile()).unwrap_or(footprint);
        if placed.is_some() || kept.get(index).is_some_and(Option::is_some) {
            kept[index] = placed;
        }
        (Self { footprint, attributes, is_rounded, rotation: pose.rotation(), shape }, bounds)
    }

    #[inline]
    fn boxed_flag(&self) -> u32 {
        flag_if(self.is_rounded && matches!(self.shape, Shape::Rect(_)), BOXED)
    }

    /// The shape and its pose, unless it is fragile.
    #[inline]
    pub fn sturdy(&self) -> Option<Posed<'_>> {
        (!self.footprint.is_fragile()).then(|| Posed { shape: &self.shape, pose: self.pose() })
    }

    #[inline]
    fn pose(&self) -> Pose {
        Pose::from_parts(self.footprint.position(), self.rotation)
    }
}

/// The record of an index without a body. It is on no layer.
impl Default for Record {
    fn default() -> Self {
        let (footprint, attributes, rotation) = Default::default();
        Self { footprint, attributes, is_rounded: false, rotation, shape: Shape::Point(Vec2::ZERO) }
    }
}

/// What can be changed about a fixed body.
pub struct Draft {
    pub shape: Shape,
    pub pose: Pose,
    pub attributes: Attributes,
}

/// By the index of each id.
type Records = SharedPages<Record, 64>;
type PlacedShapes = SharedPages<Option<Shape>, 16>;

pub struct FixedBodies {
    records: Records,
    /// The placed shapes of those that are fragile.
    placed: PlacedShapes,
    /// Holds those that are on some layer. It gives queries their order.
    pub tree: Tree,
    /// Holds the same bodies as `tree`, for rays and pairs.
    pub cells: CellIndex,
    /// The layers that have been in the mask of every fixed body so far.
    pub common_mask: u32,
    pub changes: Changes,
}

clone_by_fields!(FixedBodies { records, placed, tree, cells, common_mask, changes });

impl Default for FixedBodies {
    fn default() -> Self {
        let (records, placed, cells, changes) = Default::default();
        Self { records, placed, tree: Tree::new(Sharing::Shared), cells, common_mask: u32::MAX, changes }
    }
}

/// Reading.
impl FixedBodies {
    #[inline]
    pub fn record(&self, index: usize) -> &Record {
        &self.records[index]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn body(&self, id: BodyId) -> BodyRef<'_> {
        let record @ Record { shape, attributes, .. } = self.record(id.index());
        let placed = if record.footprint.is_fragile() { self.placed[id.index()].as_ref() } else { None };
        BodyRef { id, shape, pose: record.pose(), attributes, footprint: &record.footprint, placed, data: &() }
    }

    #[inline]
    pub fn posed(&self, index: usize) -> Posed<'_> {
        self.body(BodyId::new(index, 0)).posed()
    }

    /// Of eight bodies, by their keys.
    pub fn footprints(&self, keys: &[u32; 8]) -> [&Footprint; 8] {
        let mut footprints = [&self.record(index_of(keys[0])).footprint; 8];
        for (footprint, &key) in footprints.iter_mut().zip(keys).skip(1) {
            *footprint = &self.record(index_of(key)).footprint;
        }
        footprints
    }

    /// The grid that shares its cells with the index.
    #[inline]
    pub fn shared_grid(&self, &SharedGrid { key, position, .. }: &SharedGrid) -> Option<PlainGrid<'_>> {
        let Shape::Grid(grid) = &self.record(index_of(key)).shape else { return None };
        Some(PlainGrid { cells: &grid.cells, position })
    }

    #[inline]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.records[index].footprint);
        prefetch(&self.records[index].shape);
    }
}

/// Changing.
impl FixedBodies {
    /// Puts a tile in a grid that no clone shares and of which no placed copy is kept. `None` for any other.
    pub fn set_tile_in_place(&mut self, index: usize, cell: [u32; 2], tile: u16) -> Option<()> {
        let record = self.records.get_if_unshared(index).filter(|record| !record.footprint.is_fragile())?;
        let Shape::Grid(grid) = &record.shape else { return None };
        if grid.set_in_place(cell, tile)? {
            self.cells.update_tiles(index, &grid.cells, Block::at(cell));
        }
        Some(())
    }

    /// Edits some tiles in a block, if the body is a grid.
    pub fn edit_grid(&mut self, index: usize, block: Block, edit: &mut dyn FnMut(&mut Grid)) {
        /// Tells the index when it is dropped, which is also after a panic in a caller's closure.
        struct Edit<'a> {
            cells: &'a mut CellIndex,
            grid: &'a mut Grid,
            index: usize,
            block: Block,
        }

        impl Drop for Edit<'_> {
            fn drop(&mut self) {
                self.cells.update_tiles(self.index, &self.grid.cells, self.block);
            }
        }

        if let Shape::Grid(grid) = &mut self.records[index].shape {
            edit(Edit { cells: &mut self.cells, grid, index, block }.grid);
        }
    }

    /// Keeps a body, and returns the entry that is yet to be `enter`ed, if any.
    pub fn add(&mut self, id: BodyId, draft: Draft) -> Option<Entry> {
        let attributes = draft.attributes;
        let (record, bounds) = Record::of(draft, &mut self.placed, id.index());
        let flags = record.boxed_flag() | flag_if(attributes.sensor, SENSOR) | flag_if(id.is_first(), FIRST);
        self.records[id.index()] = record;
        self.common_mask &= attributes.mask;
        self.changes.note(bounds);
        let layers = attributes.layers;
        (layers != 0).then_some(Entry { bounds: *bounds.lanes(), key: id.index() as u32 | FIXED | flags, layers })
    }

    /// Moves all bodies. Each gets the record and the bounds that it would have if it were inserted there.
    pub fn shift(&mut self, shift: Vec2) {
        let Self { records, placed, tree, .. } = self;
        // The tree visits the bodies in another order, and this list is quicker to read at random than their records.
        let mut all_bounds = alloc::vec![[0.0; 4]; records.room()];
        let mut has_fragile = false;
        records.edit_pages(
            |record| record.attributes.fixed,
            |first, page| {
                for (record, index) in page.iter_mut().zip(first..) {
                    let position = record.footprint.position().shifted(shift);
                    // A record without a body is moved too, which spares a branch that could not be foreseen.
                    let bounds = if (record.footprint.is_sturdy_at(position) | !record.attributes.fixed)
                        & record.rotation.keeps_axes()
                    {
                        record.footprint.set_position(position);
                        record.footprint.bounds()
                    } else {
                        let Record { shape, rotation, attributes, footprint, .. } = core::mem::take(record);
                        let (new, bounds) = Record::of(
                            Draft { shape, pose: Pose::from_parts(position, rotation), attributes },
                            placed,
                            index,
                        );
                        has_fragile |= footprint.is_fragile() | new.footprint.is_fragile();
                        *record = new;
                        bounds
                    };
                    all_bounds[index] = *bounds.lanes();
                }
            },
        );
        tree.shift(
            shift,
            |key| prefetch(&all_bounds[index_of(key)]),
            |Entry { key, layers, .. }| {
                let key = if has_fragile { key & !BOXED | records[index_of(key)].boxed_flag() } else { key };
                Entry { bounds: all_bounds[index_of(key)], key, layers }
            },
        );
        self.changes.restart(0);
        self.cells.start_anew(&Level { records: &self.records, tree: &self.tree });
    }

    pub fn enter(&mut self, entry: Entry) {
        self.update(index_of(entry.key), None, Some(entry));
    }

    pub fn enter_all(&mut self, entries: &[Entry]) {
        self.tree.insert_all(entries);
        self.enter_in_cells(entries);
    }

    /// Enters in the index of cells some entries that the tree has been given already.
    pub fn enter_in_cells(&mut self, entries: &[Entry]) {
        self.cells.insert_all(&Level { records: &self.records, tree: &self.tree }, entries);
    }

    pub fn remove(&mut self, index: usize) {
        let before = self.level().entry(index);
        if core::mem::take(&mut self.records[index]).footprint.is_fragile() {
            self.placed[index] = None;
        }
        self.update(index, before, None);
    }

    pub fn change(&mut self, id: BodyId, change: impl FnOnce(&mut Draft)) {
        let before = self.level().entry(id.index());
        let record = self.record(id.index());
        let mut draft = Draft { shape: record.shape.clone(), pose: record.pose(), attributes: record.attributes };
        change(&mut draft);
        let after = self.add(id, draft);
        self.update(id.index(), before, after);
    }

    fn update(&mut self, index: usize, before: Option<Entry>, after: Option<Entry>) {
        if let Some(entry) = before {
            self.changes.note(entry.rect());
        }
        self.tree.update(index, before.is_some(), after);
        self.cells.update(&Level { records: &self.records, tree: &self.tree }, before, after);
    }

    /// Lets the index of cells go on with being built, if it is, by about so many bodies.
    #[inline]
    pub fn catch_up(&mut self, bodies: usize) {
        self.cells.catch_up(&Level { records: &self.records, tree: &self.tree }, bodies);
    }

    fn level(&self) -> Level<'_> {
        Level { records: &self.records, tree: &self.tree }
    }
}

/// What the index of cells is made from.
struct Level<'a> {
    records: &'a Records,
    tree: &'a Tree,
}

impl Scenery for Level<'_> {
    fn tree(&self) -> &Tree {
        self.tree
    }

    #[inline]
    fn entry(&self, index: usize) -> Option<Entry> {
        self.records.get(index).filter(|record| record.attributes.layers != 0).map(|_| self.tree.item(index))
    }

    #[inline]
    fn plain_grid(&self, index: usize) -> Option<PlainGrid<'_>> {
        let record = self.records.get(index)?;
        let Shape::Grid(grid) = &record.shape else { return None };
        let composite = Composite { pose: record.pose().after(grid.pose()), ..grid.composite() };
        let is_plain = !record.footprint.is_fragile() && record.attributes.layers != 0;
        PlainGrid::of(&composite).filter(|_| is_plain).map(|(grid, _)| grid)
    }

    fn meets(&self, index: usize, rect: &Rect) -> bool {
        let record = &self.records[index];
        // A grid may yet get tiles anywhere.
        matches!(record.shape, Shape::Grid(_))
            || record.sturdy().is_none_or(|body| body.with_view(|shape| shape.intersects(rect)))
    }

    fn disc(&self, index: usize) -> Disc {
        let footprint = &self.records[index].footprint;
        Disc::around(&footprint.placed_core(), footprint.radius())
    }
}
