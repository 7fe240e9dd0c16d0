//! The bounds of the moving bodies, listed in groups for the pair finder.
//!
//! Bullets that do not meet each other may lie in a heap, with more needless pairs than could ever be listed. So each
//! numerous kind that does not meet itself is a group, and is searched only against the bodies that it meets.
//!
//! ```text
//! | mixed: searched among itself | aloof kind | aloof kind | … | lonely: meets no moving body |
//! ```

use super::moving::MovingBodies;
use super::traits::{Kind, Traits};
use crate::broad::pages::reserve_lean;
use crate::broad::tree::index_of;
use crate::shape::Rect;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

/// Each aloof group costs a search, so there are few.
const MOST_ALOOF: usize = 8;

/// Fewer bodies make too few needless pairs to be worth a search of their own.
const FEWEST_ALOOF: u32 = 32;

const MIXED: usize = 0;
const LONELY: usize = MOST_ALOOF + 1;

/// Bodies by their keys, each with bounds that hold it.
#[derive(Default)]
pub struct List {
    pub keys: Vec<u32>,
    pub bounds: Vec<Rect>,
}

/// A part of a list.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub keys: &'a [u32],
    pub bounds: &'a [Rect],
}

impl List {
    pub fn all(&self) -> Listed<'_> {
        self.part(0..self.keys.len())
    }

    fn part(&self, range: Range<usize>) -> Listed<'_> {
        Listed { keys: &self.keys[range.clone()], bounds: &self.bounds[range] }
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        self.bounds.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, key: u32, bounds: Rect) {
        self.keys.push(key);
        self.bounds.push(bounds);
    }

    #[inline]
    pub fn append(&mut self, other: &Self, range: Range<usize>) {
        self.keys.extend_from_slice(&other.keys[range.clone()]);
        self.bounds.extend_from_slice(&other.bounds[range]);
    }

    /// The items are left over from some earlier use.
    fn resize(&mut self, len: usize) {
        reserve_lean(&mut self.keys, len);
        reserve_lean(&mut self.bounds, len);
        self.keys.resize(len, 0);
        self.bounds.resize(len, Rect::default());
    }
}

#[derive(Default)]
pub struct Groups {
    /// Group by group, and within each by slot.
    pub list: List,
    /// Group `g` is `starts[g]..starts[g + 1]` of the list.
    starts: [usize; LONELY + 2],
    /// The kind of each aloof group, the most numerous first.
    aloof: Vec<Kind>,
    group_of_kind: Vec<u8>,
    /// Whether every two bodies of the mixed group are known to meet.
    pub all_mixed_meet: bool,
    partners: List,
}

impl Groups {
    pub fn gather(&mut self, moving: &MovingBodies) {
        self.plan(moving.kinds.all());
        self.list.resize(self.starts[LONELY + 1]);
        let (keys, bounds) = (&mut self.list.keys[..], &mut self.list.bounds[..]);
        let mut ends = self.starts;
        moving.for_each_in(
            0..moving.slot_count(),
            #[inline(always)]
            |slot, motion| {
                let end = &mut ends[usize::from(self.group_of_kind[motion.kind()])];
                keys[*end] = slot as u32 | motion.flags();
                bounds[*end] = motion.bounds();
                *end += 1;
            },
        );
    }

    /// Puts each kind in a group, and finds where the groups start.
    fn plan(&mut self, kinds: &[Kind]) {
        let living = || kinds.iter().filter(|kind| kind.count > 0);
        let mut anyone = Traits::default();
        for kind in living() {
            anyone.layers |= kind.traits.layers;
            anyone.mask |= kind.traits.mask;
        }
        let is_aloof = |kind: &&Kind| kind.traits.meets(&anyone) && !kind.traits.meets(&kind.traits);
        self.aloof.clear();
        self.aloof.extend(living().filter(|kind| kind.count >= FEWEST_ALOOF).filter(is_aloof));
        self.aloof.sort_unstable_by_key(|kind| (Reverse(kind.count), kind.traits));
        self.aloof.truncate(MOST_ALOOF);

        let (mut mixed_layers, mut common_mask) = (0, u32::MAX);
        self.starts = [0; _];
        self.group_of_kind.clear();
        for &Kind { traits, count } in kinds {
            let group = match self.aloof.iter().position(|kind| kind.traits == traits) {
                Some(position) => MIXED + 1 + position,
                None if count > 0 && traits.meets(&anyone) => MIXED,
                None => LONELY,
            };
            if group == MIXED {
                mixed_layers |= traits.layers;
                common_mask &= traits.mask;
            }
            self.group_of_kind.push(group as u8);
            self.starts[group + 1] += count as usize;
        }
        (1..self.starts.len()).for_each(|group| self.starts[group] += self.starts[group - 1]);
        self.all_mixed_meet = mixed_layers & !common_mask == 0;
    }

    fn range(&self, group: usize) -> Range<usize> {
        self.starts[group]..self.starts[group + 1]
    }

    pub fn mixed(&self) -> Listed<'_> {
        self.list.part(self.range(MIXED))
    }

    pub fn aloof_count(&self) -> usize {
        self.aloof.len()
    }

    /// An aloof group, and the bodies that it meets among the mixed group and the later aloof ones.
    pub fn aloof_with_partners(&mut self, position: usize, moving: &MovingBodies) -> [Listed<'_>; 2] {
        let traits = self.aloof[position].traits;
        self.partners.clear();
        let mixed = self.list.part(self.range(MIXED));
        for (&key, &bounds) in mixed.keys.iter().zip(mixed.bounds) {
            if moving.traits(index_of(key)).meets(&traits) {
                self.partners.push(key, bounds);
            }
        }
        for later in (position + 1..self.aloof.len()).filter(|&later| self.aloof[later].traits.meets(&traits)) {
            self.partners.append(&self.list, self.starts[MIXED + 1 + later]..self.starts[MIXED + 2 + later]);
        }
        [self.list.part(self.range(MIXED + 1 + position)), self.partners.all()]
    }
}
