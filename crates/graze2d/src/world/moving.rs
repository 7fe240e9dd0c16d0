//! The moving bodies. They are kept in slots of their own, so that a frame and a snapshot pass over nothing else.

use super::attributes::{Attributes, Kinds};
use super::data::write_at;
use super::envelope::{LocalBounds, is_within, moved, padded};
use super::key::{BOXED, ROUND, SENSOR, flag_if};
use super::moving_tree::MovingTree;
use super::{BodyId, BodyRef};
use crate::Error;
use crate::broad::lanes::{Corners, prefetch, rarely};
use crate::broad::pages::{SharedPages, clone_by_fields};
use crate::broad::tree::{Entry, INDEX_BITS, Tree, index_of};
use crate::math::{Pose, Rotation, Vec2, finite};
use crate::query::Collide;
use crate::shape::{Circle, Posed, Rect, Shape};
use alloc::vec::Vec;
use core::ops::Range;

/// Beside `BOXED` and `ROUND` in a tag.
const FRAGILE: u32 = 4 << INDEX_BITS;

/// All that a move without a turn reads and writes, and all that listing the bounds reads. See `envelope` for the terms.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Footprint {
    /// For a fragile body, the bounds of its placed shape.
    local_bounds: Corners,
    position: Vec2,
    /// Negative if the body is fragile, so that every move takes the long way.
    reach: f32,
    /// The number of the body's kind, and flags.
    tag: u32,
}

impl Footprint {
    /// They hold the placed shape, and are that very shape if `boxed`.
    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        if self.is_fragile() {
            rarely();
            return Rect::from_lanes(self.local_bounds);
        }
        padded(moved(self.local_bounds, self.position), self.boxed() != 0)
    }

    #[inline(always)]
    fn unpadded_bounds(&self) -> Corners {
        if self.is_fragile() { self.local_bounds } else { moved(self.local_bounds, self.position) }
    }

    #[inline(always)]
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The flag `BOXED`, or zero.
    #[inline(always)]
    pub fn boxed(&self) -> u32 {
        self.tag & BOXED
    }

    /// The flags `BOXED` and `ROUND`.
    #[inline(always)]
    pub fn flags(&self) -> u32 {
        self.tag & (BOXED | ROUND)
    }

    /// For a round body, its centre and a little more than its radius.
    #[inline(always)]
    pub fn disc(&self) -> (Vec2, f32) {
        (self.position, self.local_bounds[2])
    }

    #[inline(always)]
    fn is_fragile(&self) -> bool {
        self.tag & FRAGILE != 0
    }

    #[inline(always)]
    pub fn kind(&self) -> usize {
        index_of(self.tag)
    }
}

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
    /// By slot, like the next three.
    footprints: Vec<Footprint>,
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

clone_by_fields!(MovingBodies { footprints, geometry, ids, placed, occupied, first_open_word, kinds, index });

/// Reading.
impl MovingBodies {
    /// One more than the highest slot there has been.
    pub fn slot_count(&self) -> usize {
        self.footprints.len()
    }

    /// Fewer bodies stay in the second-level cache, where fetching them ahead would only cost time.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.slot_count() > 8192
    }

    /// Calls `visit` with each body in a range of slots, in order. Each end of the range is a multiple of 64, or lies
    /// beyond all slots.
    #[inline(always)]
    pub fn for_each_in(&self, slots: Range<usize>, mut visit: impl FnMut(usize, &Footprint)) {
        let chunks = self.footprints[slots.start..slots.end.min(self.slot_count())].chunks(64);
        for ((footprints, &word), first) in
            chunks.zip(&self.occupied[slots.start / 64..]).zip((slots.start..).step_by(64))
        {
            for (offset, footprint) in footprints.iter().enumerate() {
                if word >> offset & 1 != 0 {
                    visit(first + offset, footprint);
                }
            }
        }
    }

    /// Of all bodies, by slot, with the bounds that hold them.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let slots = (0..self.slot_count()).filter(|slot| self.occupied[slot / 64] >> (slot % 64) & 1 != 0);
        slots.map(|slot| Entry { bounds: *self.footprints[slot].bounds().lanes(), ..self.entry(slot) })
    }

    /// As the index takes it.
    #[inline(always)]
    pub fn entry(&self, slot: usize) -> Entry {
        let &Attributes { layers, sensor, .. } = self.attributes(slot);
        Entry { bounds: self.footprints[slot].unpadded_bounds(), key: slot as u32 | flag_if(sensor, SENSOR), layers }
    }

    /// A tree with all bodies on these layers, unless the query is to look at every body.
    #[inline(always)]
    pub fn tree_for(&self, layers: u32) -> Option<&Tree> {
        self.index.tree_for(layers, self.kinds.layers(), &|| self.entries().collect())
    }

    #[inline(always)]
    pub fn footprint(&self, slot: usize) -> &Footprint {
        &self.footprints[slot]
    }

    #[inline(always)]
    pub fn id(&self, slot: usize) -> BodyId {
        BodyId::from_bits(self.ids[slot])
    }

    #[inline(always)]
    pub fn attributes(&self, slot: usize) -> &Attributes {
        &self.kinds.all()[self.footprints[slot].kind()].attributes
    }

    #[inline(always)]
    pub fn body(&self, slot: usize, id: BodyId) -> BodyRef<'_> {
        let Posed { shape, pose } = self.local(slot);
        BodyRef { id, shape, pose, attributes: self.attributes(slot), placed: self.placed(slot), data: &() }
    }

    #[inline(always)]
    pub fn posed(&self, slot: usize) -> Posed<'_> {
        self.placed(slot).map_or(self.local(slot), |shape| Posed { shape, pose: Pose::IDENTITY })
    }

    /// The placed shape of a round body.
    #[inline(always)]
    pub fn circle(&self, slot: usize) -> Circle {
        let radius = if let Shape::Circle(circle) = &self.geometry[slot].shape { circle.radius() } else { 0.0 };
        Circle::around(self.footprints[slot].position + Vec2::ZERO, radius)
    }

    #[inline(always)]
    fn local(&self, slot: usize) -> Posed<'_> {
        let Geometry { shape, rotation } = &self.geometry[slot];
        Posed { shape, pose: Pose::from_parts(self.footprints[slot].position, *rotation) }
    }

    #[inline(always)]
    fn placed(&self, slot: usize) -> Option<&Shape> {
        if self.footprints[slot].is_fragile() { self.placed[slot].as_ref() } else { None }
    }

    #[inline(always)]
    pub fn prefetch_footprint(&self, slot: usize) {
        prefetch(self.footprints.as_ptr().wrapping_add(slot));
    }

    #[inline(always)]
    pub fn prefetch_id(&self, slot: usize) {
        prefetch(self.ids.as_ptr().wrapping_add(slot));
    }

    #[inline(always)]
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
        let footprint =
            Footprint { position: pose.position(), tag: self.kinds.join(attributes), ..Footprint::default() };
        write_at(&mut self.footprints, slot, footprint, Footprint::default);
        write_at(&mut self.geometry, slot, Geometry { shape, rotation: pose.rotation() }, Geometry::default);
        write_at(&mut self.ids, slot, id.to_bits(), || 0);
        self.measure(slot);
    }

    pub fn remove(&mut self, slot: usize) {
        self.index.count_change(self.slot_count());
        self.index.remove(slot);
        self.forget_placed(slot);
        self.kinds.leave(self.footprints[slot].kind());
        self.geometry[slot] = Geometry::default();
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        self.first_open_word = self.first_open_word.min(slot / 64);
    }

    #[inline(always)]
    pub fn set_position(&mut self, slot: usize, position: Vec2) -> Result<(), Error> {
        self.index.count_change(self.slot_count());
        let footprint = &mut self.footprints[slot];
        let step = || [moved(footprint.local_bounds, footprint.position), moved(footprint.local_bounds, position)];
        if is_within(position, footprint.reach) && self.index.try_step(slot, step) {
            footprint.position = position;
            return Ok(());
        }
        self.move_the_long_way(slot, position)
    }

    #[inline(never)]
    fn move_the_long_way(&mut self, slot: usize, position: Vec2) -> Result<(), Error> {
        let before = self.footprints[slot];
        self.footprints[slot].position = finite(position, "position")?;
        if !is_within(position, before.reach) {
            self.measure(slot);
        }
        self.follow(slot, before.unpadded_bounds());
        Ok(())
    }

    #[inline]
    pub fn set_pose(&mut self, slot: usize, pose: Pose) {
        self.index.count_change(self.slot_count());
        let before = self.footprints[slot].unpadded_bounds();
        self.footprints[slot].position = pose.position();
        self.geometry[slot].rotation = pose.rotation();
        self.measure(slot);
        self.follow(slot, before);
    }

    /// For changes that leave its bounds as they are.
    #[inline(always)]
    pub fn shape_mut(&mut self, slot: usize) -> &mut Shape {
        &mut self.geometry[slot].shape
    }

    pub fn set_shape(&mut self, slot: usize, shape: Shape) {
        self.index.count_change(self.slot_count());
        self.geometry[slot].shape = shape;
        self.measure(slot);
        self.index.update(self.entry(slot));
    }

    pub fn set_attributes(&mut self, slot: usize, attributes: Attributes) {
        self.index.count_change(self.slot_count());
        let footprint = &mut self.footprints[slot];
        self.kinds.leave(footprint.kind());
        footprint.tag = footprint.tag - footprint.kind() as u32 + self.kinds.join(attributes);
        self.index.update(self.entry(slot));
    }

    /// Finds the local bounds anew.
    #[inline(always)]
    fn measure(&mut self, slot: usize) {
        self.forget_placed(slot);
        let Geometry { shape, rotation } = &self.geometry[slot];
        let LocalBounds { sides, is_box, reach } = LocalBounds::of(shape, *rotation);
        let is_round = matches!(shape, Shape::Circle(circle) if circle.center() == Vec2::ZERO);
        let flags = flag_if(is_box, BOXED) | flag_if(is_round, ROUND);
        let footprint = &mut self.footprints[slot];
        *footprint = Footprint { local_bounds: sides, reach, tag: footprint.kind() as u32 | flags, ..*footprint };
        if !is_within(footprint.position, reach) {
            self.make_fragile(slot);
        }
    }

    #[inline(always)]
    fn forget_placed(&mut self, slot: usize) {
        if self.footprints[slot].is_fragile() {
            self.placed[slot] = None;
        }
    }

    #[cold]
    fn make_fragile(&mut self, slot: usize) {
        let Posed { shape, pose } = self.local(slot);
        let placed = shape.placed(pose);
        let footprint = &mut self.footprints[slot];
        footprint.local_bounds = *placed.bounds().lanes();
        footprint.reach = -1.0;
        footprint.tag = footprint.kind() as u32 | FRAGILE;
        self.placed[slot] = Some(placed);
    }

    /// Tells the index of a step from these bounds, if it needs to know.
    #[inline(always)]
    fn follow(&mut self, slot: usize, before: Corners) {
        if !self.index.try_step(slot, || [before, self.footprints[slot].unpadded_bounds()]) {
            self.index.follow(self.entry(slot), before);
        }
    }
}
