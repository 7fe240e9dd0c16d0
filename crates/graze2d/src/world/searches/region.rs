//! Region queries: the bodies that meet a shape. Fixed ones come in the order of their tree, and then moving ones by slot.

use super::marks::Marks;
use super::near::FEW_MOVING;
use crate::broad::tree::{Batch, Traversal, Tree, Wanted, index_of};
use crate::query::Collide;
use crate::shape::{AsView, Rect, View, ViewStorage};
use crate::world::filter::NO_BODY;
use crate::world::storage::key::{BOXED, FIXED, flag_if};
use crate::world::{BodyId, BodyRef, BodyStore, Filter};

/// How closely a body must meet a shape.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::world) enum Closeness {
    Bounds,
    Touching,
    Overlapping,
}

/// The work is done in batches, so that `next` is tiny.
pub(in crate::world) struct RegionIter<'a, S> {
    shape: S,
    search: RegionSearch<'a>,
}

struct RegionSearch<'a> {
    store: &'a BodyStore,
    filter: Filter,
    closeness: Closeness,
    stage: Stage<'a>,
    /// These are made on first use: they are large, and would be copied wherever the iterator is moved.
    traversal: Option<Traversal>,
    batch: Option<Batch>,
    marks: Option<Marks>,
}

#[derive(Clone, Copy)]
enum Stage<'a> {
    Fixed,
    Moving,
    /// The moving bodies are too many to sort in one batch, or have no tree.
    Marking(Option<&'a Tree>),
    Done,
}

impl BodyStore {
    pub(in crate::world) fn meeting<S: AsView>(
        &self,
        shape: S,
        filter: Filter,
        closeness: Closeness,
    ) -> RegionIter<'_, S> {
        let stage = if self.fixed.tree.layers() & filter.layers != 0 { Stage::Fixed } else { Stage::Moving };
        let search = RegionSearch { store: self, filter, closeness, stage, traversal: None, batch: None, marks: None };
        RegionIter { shape, search }
    }

    /// Calls `visit` with each body that passes the filter and whose bounds may share a point with `region`.
    #[inline]
    pub fn visit_region<'a>(&'a self, region: Rect, filter: Filter, mut visit: impl FnMut(BodyRef<'a>)) {
        self.meeting(region, filter, Closeness::Bounds).fold_keys((), |(), key| visit(self.body_of(key)));
    }

    /// The same by key, and with the placed shape of a fixed body that is a rect. That is known without reading the body.
    pub fn visit_keys_in_region(&self, region: Rect, filter: Filter, visit: &mut dyn FnMut(u32, Option<Rect>)) {
        self.fixed.tree.any_meeting(*region.lanes(), filter.layers, &mut |key, bounds| {
            if key & filter.refused_flags == 0 && (filter.left_out[0] == NO_BODY || !self.leaves_out(&filter, key)) {
                visit(key, (key & BOXED != 0).then_some(bounds));
            }
            false
        });
        let mut search = self.meeting(region, filter, Closeness::Bounds);
        search.search.stage = Stage::Moving;
        search.fold_keys((), |(), key| visit(key, None));
    }

    /// The same for the moving bodies alone, by slot. A few are not worth the upkeep of their tree.
    pub fn visit_moving_region<'a>(&'a self, region: Rect, layers: u32, visit: &mut dyn FnMut(BodyRef<'a>)) {
        if self.moving.slot_count() <= FEW_MOVING {
            self.visit_moving(layers, |body, bounds, _| {
                if bounds.meets(&region) {
                    visit(body)
                }
            });
        } else if self.moving.kinds.layers() & layers != 0 {
            let mut search = self.meeting(region, Filter::layers(layers), Closeness::Bounds);
            search.search.stage = Stage::Moving;
            search.fold_keys((), |(), key| visit(self.body_of(key)));
        }
    }

    /// The same for the fixed bodies alone, in any order. Moving ones cost it nothing, however many there are.
    pub fn visit_fixed_region<'a>(&'a self, region: Rect, layers: u32, visit: &mut dyn FnMut(BodyRef<'a>)) {
        self.fixed.tree.any_meeting(*region.lanes(), layers, &mut |key, _| {
            visit(self.body_of(key));
            false
        });
    }

    /// Whether more than `count` moving bodies on these layers meet a region and are `wanted`. It looks no further than that.
    pub fn has_more_moving(&self, count: usize, region: Rect, layers: u32, wanted: &dyn Fn(BodyRef) -> bool) -> bool {
        let mut found = 0;
        let mut is_one_too_many = |slot: usize| {
            let body = self.moving.body(slot, self.moving.id(slot));
            found +=
                usize::from(body.layers() & layers != 0 && self.moving.bounds(slot).meets(&region) && wanted(body));
            found > count
        };
        match self.moving.tree_for(layers) {
            Some(tree) => tree.any_meeting(*region.lanes(), layers, &mut |key, _| is_one_too_many(index_of(key))),
            None => self.moving.slots_in(0..self.moving.slot_count()).any(is_one_too_many),
        }
    }
}

impl<S: AsView> RegionIter<'_, S> {
    fn fold_keys<B>(mut self, mut total: B, mut add: impl FnMut(B, u32) -> B) -> B {
        loop {
            if let Some(batch) = &mut self.search.batch {
                total = batch.drain().iter().fold(total, |total, &key| add(total, key));
            }
            if matches!(self.search.stage, Stage::Done) {
                return total;
            }
            self.search.advance(self.shape.view());
        }
    }
}

impl<S: AsView> Iterator for RegionIter<'_, S> {
    type Item = BodyId;

    fn next(&mut self) -> Option<BodyId> {
        loop {
            if let Some(key) = self.search.batch.as_mut().and_then(Batch::pop) {
                return Some(self.search.store.id_of(key));
            }
            if matches!(self.search.stage, Stage::Done) {
                return None;
            }
            self.search.advance(self.shape.view());
        }
    }

    #[inline]
    fn fold<B, F: FnMut(B, BodyId) -> B>(self, total: B, mut add: F) -> B {
        let store = self.search.store;
        self.fold_keys(total, |total, key| add(total, store.id_of(key)))
    }

    #[inline]
    fn for_each<F: FnMut(BodyId)>(self, mut visit: F) {
        self.fold((), |(), id| visit(id));
    }
}

impl RegionSearch<'_> {
    /// Finds the next batch, which may be empty.
    #[inline(never)]
    fn advance(&mut self, shape: View) {
        let Self { store, filter, closeness, .. } = *self;
        let is_its_bounds = matches!(shape, View::Rect(_) | View::Point(_)) && shape.is_finite();
        // The flags of a body for which it is enough that its bounds meet those of the shape.
        let sure_flags = match closeness {
            Closeness::Bounds => BOXED | FIXED,
            Closeness::Touching if is_its_bounds => BOXED,
            _ => 0,
        };
        let Filter { layers, refused_flags, .. } = filter;
        let left_out = store.left_out(filter, matches!(self.stage, Stage::Fixed));
        let wanted = Wanted { region: *shape.bounds().lanes(), layers, refused_flags, left_out, sure_flags };
        let test = BodyTest { store, shape, closeness, filter: &self.filter, wanted: &wanted };
        let traversal = self.traversal.get_or_insert_default();
        let batch = self.batch.get_or_insert_default();
        self.stage = match self.stage {
            Stage::Fixed => test.fixed_batch(traversal, batch),
            Stage::Moving => test.all_moving(traversal, batch),
            Stage::Marking(tree) => test.marked_batch(tree, &mut self.marks, traversal, batch),
            Stage::Done => Stage::Done,
        };
        if filter.families != 0 {
            batch.retain(|key| !store.is_in_a_refused_family(&self.filter, key));
        }
    }
}

#[derive(Clone, Copy)]
struct BodyTest<'a, 'b> {
    store: &'a BodyStore,
    shape: View<'b>,
    closeness: Closeness,
    filter: &'b Filter,
    wanted: &'b Wanted,
}

impl<'a> BodyTest<'a, '_> {
    fn fixed_batch(self, traversal: &mut Traversal, batch: &mut Batch) -> Stage<'a> {
        let Self { store, wanted, .. } = self;
        let is_in_doubt = traversal.find(&store.fixed.tree, wanted, batch);
        if is_in_doubt {
            let mut storage = ViewStorage::default();
            batch.keys().iter().for_each(|&key| store.fixed.prefetch(index_of(key)));
            batch.retain(|key| key & wanted.sure_flags != 0 || self.meets(key, &mut storage));
        }
        if !traversal.is_idle() {
            Stage::Fixed
        } else if store.moving.kinds.layers() & wanted.layers != 0 {
            Stage::Moving
        } else {
            Stage::Done
        }
    }

    /// Finds the moving bodies in one batch, or else none.
    fn all_moving(self, traversal: &mut Traversal, batch: &mut Batch) -> Stage<'a> {
        let Some(tree) = self.store.moving.tree_for(self.wanted.layers) else { return Stage::Marking(None) };
        traversal.find(tree, self.wanted, batch);
        if !traversal.is_idle() {
            *traversal = Traversal::default();
            batch.drain();
            return Stage::Marking(Some(tree));
        }
        self.retain_moving(batch);
        batch.sort();
        Stage::Done
    }

    #[inline(never)]
    fn marked_batch(
        self,
        tree: Option<&'a Tree>,
        marks: &mut Option<Marks>,
        traversal: &mut Traversal,
        batch: &mut Batch,
    ) -> Stage<'a> {
        let marks = match marks {
            Some(marks) if !marks.is_used_up() => marks,
            _ => {
                let start = marks.as_ref().and_then(Marks::next_start).unwrap_or(0);
                let marks = marks.insert(Marks::at(start));
                match tree {
                    Some(tree) => self.mark_from_tree(tree, marks, traversal, batch),
                    None => self.mark_by_scan(marks),
                }
                marks
            }
        };
        batch.refill(|| marks.pop().map(|slot| slot as u32));
        self.retain_moving(batch);
        if marks.is_used_up() && marks.next_start().is_none() { Stage::Done } else { Stage::Marking(tree) }
    }

    fn mark_from_tree(self, tree: &Tree, marks: &mut Marks, traversal: &mut Traversal, batch: &mut Batch) {
        loop {
            traversal.find(tree, self.wanted, batch);
            batch.drain().iter().for_each(|&key| marks.mark(index_of(key)));
            if traversal.is_idle() {
                return;
            }
        }
    }

    fn mark_by_scan(self, marks: &mut Marks) {
        let moving = &self.store.moving;
        let region = Rect::from_lanes(self.wanted.region);
        let window = marks.window();
        for slot in moving.slots_in(window.clone()) {
            if moving.bounds(slot).meets(&region) && self.wanted.passes(moving.entry(slot)) {
                marks.mark(slot);
            }
        }
        if window.end < moving.slot_count() {
            marks.mark(window.end);
        }
    }

    /// Keeps the moving bodies of a batch that really meet the shape, since their tree knows only their fat bounds.
    fn retain_moving(self, batch: &mut Batch) {
        let moving = &self.store.moving;
        let region = Rect::from_lanes(self.wanted.region);
        let mut storage = ViewStorage::default();
        if moving.is_large() {
            for &key in batch.keys() {
                moving.prefetch_footprint(index_of(key));
                moving.prefetch_id(index_of(key));
            }
        }
        batch.retain(|key| {
            let is_near = moving.bounds(index_of(key)).intersects(&region);
            let is_sure =
                (flag_if(moving.footprint(index_of(key)).is_box(), BOXED) | FIXED) & self.wanted.sure_flags != 0;
            if is_sure { is_near } else { is_near && self.meets(key, &mut storage) }
        });
    }

    #[inline(never)]
    fn meets(&self, key: u32, storage: &mut ViewStorage<'a>) -> bool {
        let body = self.store.view(key, self.filter, storage);
        if self.closeness == Closeness::Touching { self.shape.intersects(&body) } else { self.shape.overlaps(&body) }
    }
}
