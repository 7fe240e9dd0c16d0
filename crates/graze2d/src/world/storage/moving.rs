//! The moving bodies. They are kept in slots of their own, so that a frame and a snapshot pass over nothing else.

use super::attributes::{Attributes, Kinds};
use super::data::write_at;
use super::footprint::{Fit, Footprint, Form};
use super::key::{BOXED, DISC, ROUNDED, SENSOR, flag_if};
use super::moving_tree::MovingTree;
use crate::Error;
use crate::broad::lanes::{Corners, prefetch};
use crate::broad::pages::{SharedPages, clone_by_fields};
use crate::broad::tree::{Entry, INDEX_MASK, Tree, index_of};
use crate::math::{Pose, Rotation, Vec2, finite};
use crate::query::{Collide, RoundedBox};
use crate::shape::{Grid, Posed, Rect, Shape};
use crate::world::{BodyId, BodyRef};
use alloc::vec::Vec;
use core::ops::Range;

/// In a tag, beside `ROUNDED` and `DISC`: the footprint has the form `Capsule`.
const TURNS_QUICKLY: u32 = BOXED;

/// The tag of a slot that has no body. No kind has that number.
const VACANT: u32 = INDEX_MASK;

/// The id in a slot that has no body. No body has its index.
const NO_ID: u64 = u64::MAX;

/// What only exact tests need.
#[derive(Clone)]
#[repr(align(32))]
struct Geometry {
    shape: Shape,
    rotation: Rotation,
}

impl Default for Geometry {
    fn default() -> Self {
        Self { shape: Shape::Point(Vec2::ZERO), rotation: Rotation::IDENTITY }
    }
}

#[derive(Default)]
pub struct MovingBodies {
    /// By slot, like the next four.
    footprints: Vec<Footprint>,
    /// The number of each body's kind, with flags for the form of its footprint. Its length is a multiple of 64.
    tags: Vec<u32>,
    geometry: Vec<Geometry>,
    /// The bits of each id.
    ids: Vec<u64>,
    /// The placed shapes of those that are fragile.
    placed: SharedPages<Option<Shape>, 16>,
    /// A bit for each slot in use. A new body takes the lowest free slot.
    occupied: Vec<u64>,
    /// No word before this one has a free slot.
    first_open_word: usize,
    pub kinds: Kinds,
    pub index: MovingTree,
}

clone_by_fields!(MovingBodies { footprints, tags, geometry, ids, placed, occupied, first_open_word, kinds, index });

/// Reading.
impl MovingBodies {
    /// One more than the highest slot there has been.
    pub fn slot_count(&self) -> usize {
        self.footprints.len()
    }

    /// The slots in a range that have a body.
    #[inline]
    pub fn slots_in(&self, slots: Range<usize>) -> impl Iterator<Item = usize> {
        let tags = &self.tags[slots.start..slots.end.min(self.slot_count())];
        tags.iter().zip(slots).filter(|&(&tag, _)| tag != VACANT).map(|(_, slot)| slot)
    }

    /// The entries of all bodies, by slot, with the bounds that hold them.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.slots_in(0..self.slot_count()).map(|slot| Entry { bounds: *self.bounds(slot).lanes(), ..self.entry(slot) })
    }

    /// A body's entry as the index takes it, with bounds that are not yet padded.
    #[inline]
    pub fn entry(&self, slot: usize) -> Entry {
        let &Attributes { layers, sensor, .. } = self.attributes(slot);
        Entry { bounds: self.unpadded_bounds(slot), key: slot as u32 | flag_if(sensor, SENSOR), layers }
    }

    /// A tree with all bodies on these layers, unless the query is to look at every body.
    #[inline]
    pub fn tree_for(&self, layers: u32) -> Option<&Tree> {
        self.index.tree_for(layers, self.kinds.layers(), &|| self.entries().collect())
    }

    #[inline]
    pub fn footprint(&self, slot: usize) -> &Footprint {
        &self.footprints[slot]
    }

    /// The placed shape, if its footprint is that.
    #[inline]
    pub fn rounded_box(&self, slot: usize) -> Option<RoundedBox> {
        (self.tags[slot] & ROUNDED != 0).then(|| self.footprints[slot].rounded_box())
    }

    /// Of eight bodies, by their keys.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn footprints(&self, keys: &[u32; 8]) -> [&Footprint; 8] {
        let at = |lane: usize| &self.footprints[index_of(keys[lane])];
        [at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)]
    }

    /// The tags of each 64 slots, with a bit for each that has a body.
    #[inline]
    pub fn tags(&self) -> impl Iterator<Item = (&[u32; 64], u64)> {
        self.tags.as_chunks().0.iter().zip(self.occupied.iter().copied())
    }

    /// Bounds that hold the placed shape.
    #[inline]
    pub fn bounds(&self, slot: usize) -> Rect {
        let footprint = &self.footprints[slot];
        if footprint.is_fragile() { self.bounds_of_fragile(slot) } else { footprint.bounds() }
    }

    #[inline]
    fn unpadded_bounds(&self, slot: usize) -> Corners {
        let footprint = &self.footprints[slot];
        if footprint.is_fragile() {
            *self.bounds_of_fragile(slot).lanes()
        } else {
            footprint.sides_at(footprint.position())
        }
    }

    #[cold]
    fn bounds_of_fragile(&self, slot: usize) -> Rect {
        self.posed(slot).shape.bounds()
    }

    #[inline]
    pub fn id(&self, slot: usize) -> BodyId {
        BodyId::from_bits(self.ids[slot])
    }

    /// Whether the body in a slot has this id.
    #[inline]
    pub fn has_at(&self, slot: usize, id: BodyId) -> bool {
        self.ids.get(slot) == Some(&id.to_bits())
    }

    /// The number of a body's kind.
    #[inline]
    pub fn kind(&self, slot: usize) -> usize {
        index_of(self.tags[slot])
    }

    #[inline]
    pub fn attributes(&self, slot: usize) -> &Attributes {
        &self.kinds.all()[self.kind(slot)].attributes
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn body(&self, slot: usize, id: BodyId) -> BodyRef<'_> {
        let Posed { shape, pose } = self.local(slot);
        let (attributes, footprint) = (self.attributes(slot), self.footprint(slot));
        BodyRef { id, shape, pose, attributes, footprint, placed: self.placed(slot), data: &() }
    }

    #[inline]
    pub fn posed(&self, slot: usize) -> Posed<'_> {
        self.placed(slot).map_or(self.local(slot), |shape| Posed { shape, pose: Pose::IDENTITY })
    }

    #[inline]
    fn local(&self, slot: usize) -> Posed<'_> {
        let Geometry { shape, rotation } = &self.geometry[slot];
        Posed { shape, pose: Pose::from_parts(self.footprints[slot].position(), *rotation) }
    }

    #[inline]
    fn placed(&self, slot: usize) -> Option<&Shape> {
        if self.footprints[slot].is_fragile() { self.placed[slot].as_ref() } else { None }
    }

    #[inline]
    pub fn prefetch_footprint(&self, slot: usize) {
        prefetch(self.footprints.as_ptr().wrapping_add(slot));
    }

    /// For a pass over a list that has come to this place. It asks for the footprints of eight later keys.
    pub fn prefetch_ahead(&self, keys: &[u32], place: usize) {
        const DISTANCE: usize = 32;
        /// With fewer, the processor overlaps the loads well enough by itself.
        const MIN_SLOTS: usize = 65_536;
        if self.slot_count() > MIN_SLOTS
            && let Some(eight) = keys.get(place + DISTANCE..).and_then(<[u32]>::first_chunk::<8>)
        {
            eight.iter().for_each(|&key| self.prefetch_footprint(index_of(key)));
        }
    }

    /// Whether there are enough bodies to be worth prefetching. Fewer stay in the second-level cache, where that would only cost
    /// time.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.slot_count() > 8192
    }

    #[inline]
    pub fn prefetch_id(&self, slot: usize) {
        prefetch(self.ids.as_ptr().wrapping_add(slot));
    }

    #[inline]
    pub fn prefetch_shape(&self, slot: usize) {
        prefetch(self.geometry.as_ptr().wrapping_add(slot));
    }
}

/// Changing.
impl MovingBodies {
    pub fn free_slot(&mut self) -> usize {
        while self.occupied.get(self.first_open_word) == Some(&u64::MAX) {
            self.first_open_word += 1;
        }
        64 * self.first_open_word
            + self.occupied.get(self.first_open_word).map_or(0, |word| word.trailing_ones() as usize)
    }

    /// Keeps a body in a free slot. The index is yet to be given its `entry`.
    pub fn add(&mut self, slot: usize, id: BodyId, shape: Shape, pose: Pose, attributes: Attributes) {
        self.index.adopt_successor();
        let word = self.occupied.get(slot / 64).map_or(0, |&word| word);
        write_at(&mut self.occupied, slot / 64, word | 1 << (slot % 64), || 0);
        write_at(&mut self.footprints, slot, Footprint::default(), Footprint::default);
        if self.tags.len() <= slot {
            write_at(&mut self.tags, slot | 63, VACANT, || VACANT);
        }
        self.tags[slot] = self.kinds.join(attributes);
        write_at(&mut self.geometry, slot, Geometry { shape, rotation: pose.rotation() }, Geometry::default);
        write_at(&mut self.ids, slot, id.to_bits(), || NO_ID);
        self.measure(slot, pose);
    }

    pub fn remove(&mut self, slot: usize) {
        // These wait for memory while the tree does. The footprint is for the next new body, which is likely to take the slot.
        self.prefetch_shape(slot);
        self.prefetch_id(slot);
        self.prefetch_footprint(slot);
        prefetch(self.tags.as_ptr().wrapping_add(slot));
        self.index.count_change(self.slot_count());
        self.index.remove(slot);
        self.forget_placed(slot);
        self.kinds.leave(index_of(core::mem::replace(&mut self.tags[slot], VACANT)));
        self.geometry[slot] = Geometry::default();
        self.ids[slot] = NO_ID;
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        self.first_open_word = self.first_open_word.min(slot / 64);
    }

    #[inline]
    pub fn set_position(&mut self, slot: usize, position: Vec2) -> Result<(), Error> {
        if self.try_set_position(slot, position) { Ok(()) } else { self.move_the_long_way(slot, position) }
    }

    /// Moves a body if that needs only its position to be stored. False, with nothing changed, if the move takes more than that.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn try_set_position(&mut self, slot: usize, position: Vec2) -> bool {
        let Some(footprint) = self.footprints.get_mut(slot) else { return false };
        let step = || [footprint.sides_at(footprint.position()), footprint.sides_at(position)];
        let is_plain = footprint.is_sturdy_at(position) && self.index.try_change(slot, step);
        if is_plain {
            footprint.set_position(position);
        }
        is_plain
    }

    #[inline(never)]
    fn move_the_long_way(&mut self, slot: usize, position: Vec2) -> Result<(), Error> {
        let position = finite(position, "position")?;
        self.index.count_change(self.slot_count());
        let before = self.unpadded_bounds(slot);
        if self.footprints[slot].is_sturdy_at(position) {
            self.footprints[slot].set_position(position);
        } else {
            self.measure(slot, Pose::from_parts(position, self.geometry[slot].rotation));
        }
        self.follow(slot, before);
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn set_pose(&mut self, slot: usize, pose: Pose) {
        self.index.count_change(self.slot_count());
        let Geometry { shape, rotation } = &mut self.geometry[slot];
        if self.tags[slot] & TURNS_QUICKLY != 0
            && !self.index.has(slot)
            && self.footprints[slot].try_set_pose(shape, pose)
        {
            *rotation = pose.rotation();
        } else {
            self.set_pose_the_long_way(slot, pose);
        }
    }

    #[inline(never)]
    fn set_pose_the_long_way(&mut self, slot: usize, pose: Pose) {
        let before = self.index.has(slot).then(|| self.unpadded_bounds(slot));
        self.geometry[slot].rotation = pose.rotation();
        self.measure(slot, pose);
        if let Some(before) = before {
            self.follow(slot, before);
        }
    }

    /// Moves all bodies.
    pub fn shift(&mut self, shift: Vec2) {
        for slot in 0..self.slot_count() {
            let footprint = &mut self.footprints[slot];
            let position = footprint.position().shifted(shift);
            if footprint.is_sturdy_at(position) {
                footprint.set_position(position);
            } else if self.tags[slot] != VACANT {
                self.measure(slot, Pose::from_parts(position, self.geometry[slot].rotation));
            }
        }
        let mut index = core::mem::take(&mut self.index);
        index.shift(shift, |slot| self.prefetch_footprint(slot), |slot| self.unpadded_bounds(slot));
        self.index = index;
    }

    /// Edits some tiles, if the body is a grid.
    pub fn edit_grid(&mut self, slot: usize, edit: &mut dyn FnMut(&mut Grid)) {
        if let Shape::Grid(grid) = &mut self.geometry[slot].shape {
            edit(grid);
        }
    }

    pub fn set_shape(&mut self, slot: usize, shape: Shape) {
        self.index.count_change(self.slot_count());
        self.geometry[slot].shape = shape;
        self.measure(slot, self.local(slot).pose);
        self.index.update(self.entry(slot));
    }

    pub fn set_attributes(&mut self, slot: usize, attributes: Attributes) {
        self.index.count_change(self.slot_count());
        self.kinds.leave(index_of(self.tags[slot]));
        self.tags[slot] = self.tags[slot] & !INDEX_MASK | self.kinds.join(attributes);
        self.index.update(self.entry(slot));
    }

    /// Finds the footprint anew.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn measure(&mut self, slot: usize, pose: Pose) {
        self.forget_placed(slot);
        let (footprint, form) = Footprint::of(&self.geometry[slot].shape, pose, Fit::Quick);
        self.footprints[slot] = footprint;
        let flags = match form {
            Form::Rounded => ROUNDED,
            Form::Disc => ROUNDED | DISC,
            Form::Capsule => TURNS_QUICKLY,
            Form::Other => 0,
        };
        self.tags[slot] = self.tags[slot] & INDEX_MASK | flags;
        if footprint.is_fragile() {
            self.keep_placed(slot);
        }
    }

    #[inline]
    fn forget_placed(&mut self, slot: usize) {
        if self.footprints[slot].is_fragile() {
            self.placed[slot] = None;
        }
    }

    #[cold]
    fn keep_placed(&mut self, slot: usize) {
        let Posed { shape, pose } = self.local(slot);
        self.placed[slot] = Some(shape.placed(pose));
    }

    /// Tells the index of a step from these bounds, if it needs to know.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn follow(&mut self, slot: usize, before: Corners) {
        let after = self.unpadded_bounds(slot);
        if !self.index.try_step(slot, || [before, after]) {
            self.index.follow(self.entry(slot), before);
        }
    }
}
