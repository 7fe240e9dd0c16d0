//! The moving bodies. They are kept in slots of their own, so that a frame and a snapshot pass over nothing else.

use super::data::store;
use super::envelope::{Extent, fattened, holds, is_sturdy, moved, padded};
use super::key::{BOXED, SENSOR, flag_if};
use super::traits::{Kinds, Traits};
use super::{BodyId, BodyRef};
use crate::Error;
use crate::broad::lanes::{Corners, prefetch};
use crate::broad::pages::{SharedPages, Sharing, clone_by_fields};
use crate::broad::tree::{Entry, INDEX_BITS, NOWHERE, Tree, index_of};
use crate::math::{Pose, Rotation, Vec2, finite};
use crate::query::Collide;
use crate::shape::{Posed, Rect, Shape};
use alloc::vec::Vec;

/// Beside `BOXED` in a tag: the shape is a polygon or a turned rect.
const POLYGONAL: u32 = 2 << INDEX_BITS;
const FRAGILE: u32 = 4 << INDEX_BITS;

/// All that a move without a turn reads and writes, and all that listing the bounds reads. See `envelope` for the terms.
#[derive(Clone, Copy, Default)]
pub struct Motion {
    /// Not yet padded. `NOWHERE` if the body is fragile, so that every move takes the long way.
    fat_bounds: Corners,
    /// For a fragile body, the bounds of its placed shape.
    extent: Corners,
    position: Vec2,
    /// The number of the body's kind, and flags.
    tag: u32,
}

impl Motion {
    /// They hold the placed shape, and are that very shape if `boxed`.
    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        self.finished(moved(self.extent, self.position))
    }

    /// They hold `bounds`, wherever the body goes without its tree being told.
    #[inline(always)]
    pub fn fat_bounds(&self) -> Rect {
        self.finished(self.fat_bounds)
    }

    #[inline(always)]
    fn finished(&self, bounds: Corners) -> Rect {
        if self.tag & FRAGILE != 0 {
            core::hint::cold_path();
            return Rect::from_lanes(self.extent);
        }
        padded(bounds, self.boxed() != 0)
    }

    /// The flag `BOXED`, or zero.
    #[inline(always)]
    pub fn boxed(&self) -> u32 {
        self.tag & BOXED
    }

    #[inline(always)]
    pub fn kind(&self) -> usize {
        index_of(self.tag)
    }
}

/// What only exact tests need.
#[derive(Clone)]
struct Geometry {
    shape: Shape,
    rotation: Rotation,
}

impl Default for Geometry {
    fn default() -> Self {
        Self { shape: Shape::Point(Vec2::ZERO), rotation: Rotation::IDENTITY }
    }
}

pub struct MovingBodies {
    /// By slot, like the next three.
    motions: Vec<Motion>,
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
    /// Holds those that are on some layer.
    pub tree: Tree,
}

clone_by_fields!(MovingBodies { motions, geometry, ids, placed, occupied, first_open_word, kinds, tree });

impl Default for MovingBodies {
    fn default() -> Self {
        let (motions, geometry, ids, placed, occupied, kinds) = Default::default();
        Self { motions, geometry, ids, placed, occupied, first_open_word: 0, kinds, tree: Tree::new(Sharing::Owned) }
    }
}

impl MovingBodies {
    /// One more than the highest slot there has been.
    pub fn slot_count(&self) -> usize {
        self.motions.len()
    }

    /// Calls `visit` with each body, by rising slot.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, &Motion)) {
        for ((motions, &word), first) in self.motions.chunks(64).zip(&self.occupied).zip((0..).step_by(64)) {
            let mut bits = word;
            while let Some(motion) = motions.get(bits.trailing_zeros() as usize) {
                visit(first + bits.trailing_zeros() as usize, motion);
                bits &= bits - 1;
            }
        }
    }

    #[inline(always)]
    pub fn motion(&self, slot: usize) -> &Motion {
        &self.motions[slot]
    }

    #[inline(always)]
    pub fn id(&self, slot: usize) -> BodyId {
        BodyId::from_bits(self.ids[slot])
    }

    #[inline(always)]
    pub fn traits(&self, slot: usize) -> &Traits {
        &self.kinds.all()[self.motions[slot].kind()].traits
    }

    #[inline(always)]
    pub fn body(&self, slot: usize, id: BodyId) -> BodyRef<'_> {
        let Posed { shape, pose } = self.local(slot);
        BodyRef { id, shape, pose, traits: self.traits(slot), placed: self.placed(slot), data: &() }
    }

    #[inline(always)]
    pub fn posed(&self, slot: usize) -> Posed<'_> {
        self.placed(slot).map_or(self.local(slot), |shape| Posed { shape, pose: Pose::IDENTITY })
    }

    #[inline(always)]
    fn local(&self, slot: usize) -> Posed<'_> {
        let Geometry { shape, rotation } = &self.geometry[slot];
        Posed { shape, pose: Pose::from_parts(self.motions[slot].position, *rotation) }
    }

    #[inline(always)]
    fn placed(&self, slot: usize) -> Option<&Shape> {
        if self.motions[slot].tag & FRAGILE != 0 { self.placed[slot].as_ref() } else { None }
    }

    #[inline(always)]
    pub fn prefetch_motion(&self, slot: usize) {
        let motion = self.motions.as_ptr().wrapping_add(slot);
        prefetch(motion);
        prefetch(motion.wrapping_add(1).cast::<u8>().wrapping_sub(1));
    }

    #[inline(always)]
    pub fn prefetch_id(&self, slot: usize) {
        prefetch(self.ids.as_ptr().wrapping_add(slot));
    }

    #[inline(always)]
    pub fn prefetch_shape(&self, slot: usize) {
        prefetch(self.geometry.as_ptr().wrapping_add(slot));
    }

    pub fn free_slot(&mut self) -> usize {
        while self.occupied.get(self.first_open_word) == Some(&u64::MAX) {
            self.first_open_word += 1;
        }
        64 * self.first_open_word
            + self.occupied.get(self.first_open_word).map_or(0, |word| word.trailing_ones() as usize)
    }

    /// Keeps a body in a free slot. The tree is yet to be given its `entry`.
    pub fn add(&mut self, slot: usize, id: BodyId, shape: Shape, pose: Pose, traits: Traits) {
        let word = self.occupied.get(slot / 64).map_or(0, |&word| word);
        store(&mut self.occupied, slot / 64, word | 1 << (slot % 64));
        let motion = Motion { position: pose.position(), tag: self.kinds.join(traits), ..Motion::default() };
        store(&mut self.motions, slot, motion);
        store(&mut self.geometry, slot, Geometry { shape, rotation: pose.rotation() });
        store(&mut self.ids, slot, id.to_bits());
        self.measure(slot);
        self.enclose(slot, NOWHERE);
    }

    pub fn remove(&mut self, slot: usize) {
        if self.traits(slot).layers != 0 {
            self.tree.remove(slot);
        }
        self.forget_placed(slot);
        self.kinds.leave(self.motions[slot].kind());
        self.geometry[slot] = Geometry::default();
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        self.first_open_word = self.first_open_word.min(slot / 64);
    }

    /// `None` for a body on no layer.
    #[inline(always)]
    pub fn entry(&self, slot: usize) -> Option<Entry> {
        let &Traits { layers, sensor, .. } = self.traits(slot);
        let bounds = *self.motions[slot].fat_bounds().lanes();
        (layers != 0).then_some(Entry { bounds, key: slot as u32 | flag_if(sensor, SENSOR), layers })
    }

    #[inline(always)]
    pub fn set_position(&mut self, slot: usize, position: Vec2) -> Result<(), Error> {
        let motion = &mut self.motions[slot];
        // A position that is not finite fails this too.
        if holds(motion.fat_bounds, moved(motion.extent, position)) {
            motion.position = position;
            return Ok(());
        }
        self.move_out_of_fat_bounds(slot, position)
    }

    #[inline(never)]
    fn move_out_of_fat_bounds(&mut self, slot: usize, position: Vec2) -> Result<(), Error> {
        let before = self.motions[slot];
        self.motions[slot].position = finite(position, "position")?;
        if before.tag & FRAGILE != 0 {
            self.measure(slot);
        }
        self.follow(slot, &before);
        Ok(())
    }

    pub fn set_pose(&mut self, slot: usize, pose: Pose) {
        let before = self.motions[slot];
        self.motions[slot].position = pose.position();
        self.geometry[slot].rotation = pose.rotation();
        self.measure(slot);
        if !self.may_stay_in(slot, before.fat_bounds) {
            self.follow(slot, &before);
        }
    }

    pub fn set_shape(&mut self, slot: usize, shape: Shape) {
        self.geometry[slot].shape = shape;
        self.measure(slot);
        self.enclose(slot, NOWHERE);
        self.entry(slot).into_iter().for_each(|entry| self.tree.replace(entry));
    }

    pub fn set_traits(&mut self, slot: usize, traits: Traits) {
        let was_in_tree = self.traits(slot).layers != 0;
        let motion = &mut self.motions[slot];
        self.kinds.leave(motion.kind());
        motion.tag = motion.tag - motion.kind() as u32 + self.kinds.join(traits);
        self.tree.update(slot, was_in_tree, self.entry(slot));
    }

    /// Finds the extent anew, as if the body were not fragile.
    #[inline(always)]
    fn measure(&mut self, slot: usize) {
        self.forget_placed(slot);
        let Geometry { shape, rotation } = &self.geometry[slot];
        let Extent { sides, is_box } = Extent::of(shape, *rotation);
        let is_polygonal = matches!(shape, Shape::Polygon(_) | Shape::Rect(_)) && !is_box;
        let motion = &mut self.motions[slot];
        motion.extent = sides;
        motion.tag = motion.kind() as u32 | flag_if(is_box, BOXED) | flag_if(is_polygonal, POLYGONAL);
    }

    #[inline(always)]
    fn forget_placed(&mut self, slot: usize) {
        if self.motions[slot].tag & FRAGILE != 0 {
            self.placed[slot] = None;
        }
    }

    /// Gives a measured body fat bounds that lead it, and tells the tree.
    #[inline(always)]
    fn follow(&mut self, slot: usize, before: &Motion) {
        let is_in_tree = self.traits(slot).layers != 0;
        let motion = &self.motions[slot];
        let cell_size = || if is_in_tree { self.tree.cell_size(slot) } else { 0.0 };
        let fat_bounds = match before.tag & FRAGILE {
            0 => {
                fattened(moved(before.extent, before.position), moved(motion.extent, motion.position), slot, cell_size)
            }
            _ => NOWHERE,
        };
        self.enclose(slot, fat_bounds);
        self.entry(slot).into_iter().for_each(|entry| self.tree.replace(entry));
    }

    #[inline(always)]
    fn may_stay_in(&self, slot: usize, fat_bounds: Corners) -> bool {
        let motion = &self.motions[slot];
        let posed = (motion.tag & POLYGONAL != 0).then(|| self.local(slot));
        holds(fat_bounds, moved(motion.extent, motion.position)) && is_sturdy(motion.extent, fat_bounds, posed)
    }

    /// Gives a measured body these fat bounds if they will do, or else none to spare, or else makes it fragile.
    #[inline(always)]
    fn enclose(&mut self, slot: usize, wanted: Corners) {
        let tight = moved(self.motions[slot].extent, self.motions[slot].position);
        if self.may_stay_in(slot, wanted) {
            self.motions[slot].fat_bounds = wanted;
        } else if self.may_stay_in(slot, tight) {
            self.motions[slot].fat_bounds = tight;
        } else {
            self.make_fragile(slot);
        }
    }

    #[cold]
    fn make_fragile(&mut self, slot: usize) {
        let Posed { shape, pose } = self.local(slot);
        let placed = shape.placed(pose);
        let motion = &mut self.motions[slot];
        motion.fat_bounds = NOWHERE;
        motion.extent = *placed.bounds().lanes();
        motion.tag = motion.kind() as u32 | FRAGILE;
        self.placed[slot] = Some(placed);
    }
}

/// Fat bounds decide the order of results, so they are saved.
#[cfg(feature = "serde")]
impl MovingBodies {
    pub fn saved_fat_bounds(&self, slot: usize) -> Corners {
        self.motions[slot].fat_bounds
    }

    /// For a body that has just been added. Bounds that do not suit it are ignored.
    pub fn restore_fat_bounds(&mut self, slot: usize, fat_bounds: Corners) {
        self.measure(slot);
        self.enclose(slot, fat_bounds);
    }
}
