//! The bounds of the moving bodies, listed in groups for the pair finder.
//!
//! Bullets that do not meet each other may lie in a heap, with more needless pairs than could ever be listed. So each
//! numerous kind that does not meet itself is a group, and is searched only against the bodies that it meets.
//!
//! ```text
//! | mixed: searched among itself | a self-ignoring kind | another | … | isolated: meets no moving body |
//! ```

use super::attributes::{Attributes, Kind};
use super::moving::MovingBodies;
use crate::broad::pages::reserve_lean;
use crate::broad::tree::index_of;
use crate::shape::Rect;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

/// Each self-ignoring group costs a search, so there are few.
const MOST_SELF_IGNORING: usize = 8;

/// Fewer bodies make too few needless pairs to be worth a search of their own.
const FEWEST_SELF_IGNORING: u32 = 32;

const MIXED: usize = 0;
const ISOLATED: usize = MOST_SELF_IGNORING + 1;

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
    starts: [usize; ISOLATED + 2],
    /// The kind of each self-ignoring group, the most numerous first.
    self_ignoring: Vec<Kind>,
    group_of_kind: Vec<u8>,
    /// Whether every two bodies of the mixed group are known to meet.
    pub all_mixed_meet: bool,
    partners: List,
}

impl Groups {
    pub fn gather(&mut self, moving: &MovingBodies) {
        self.plan(moving.kinds.all());
        self.list.resize(self.starts[ISOLATED + 1]);
        let keys = &mut self.list.keys[..];
        let bounds = &mut self.list.bounds[..];
        let mut ends = self.starts;
        moving.for_each_in(
            0..moving.slot_count(),
            #[inline(always)]
            |slot, footprint| {
                let end = &mut ends[usize::from(self.group_of_kind[footprint.kind()])];
                keys[*end] = slot as u32 | footprint.flags();
                bounds[*end] = footprint.bounds();
                *end += 1;
            },
        );
    }

    /// Puts each kind in a group, and finds where the groups start.
    fn plan(&mut self, kinds: &[Kind]) {
        let living = || kinds.iter().filter(|kind| kind.count > 0);
        let mut anyone = Attributes::default();
        for kind in living() {
            anyone.layers |= kind.attributes.layers;
            anyone.mask |= kind.attributes.mask;
        }
        let is_self_ignoring =
            |kind: &&Kind| kind.attributes.meets(&anyone) && !kind.attributes.meets(&kind.attributes);
        self.self_ignoring.clear();
        self.self_ignoring.extend(living().filter(|kind| kind.count >= FEWEST_SELF_IGNORING).filter(is_self_ignoring));
        self.self_ignoring.sort_unstable_by_key(|kind| (Reverse(kind.count), kind.attributes));
        self.self_ignoring.truncate(MOST_SELF_IGNORING);

        let mut mixed_layers = 0;
        let mut common_mask = u32::MAX;
        self.starts = [0; _];
        self.group_of_kind.clear();
        for &Kind { attributes, count } in kinds {
            let group = match self.self_ignoring.iter().position(|kind| kind.attributes == attributes) {
                Some(position) => MIXED + 1 + position,
                None if count > 0 && attributes.meets(&anyone) => MIXED,
                None => ISOLATED,
            };
            if group == MIXED {
                mixed_layers |= attributes.layers;
                common_mask &= attributes.mask;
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

    pub fn self_ignoring_count(&self) -> usize {
        self.self_ignoring.len()
    }

    /// An self-ignoring group, and the bodies that it meets among the mixed group and the later self-ignoring ones.
    pub fn group_with_partners(&mut self, position: usize, moving: &MovingBodies) -> [Listed<'_>; 2] {
        let attributes = self.self_ignoring[position].attributes;
        self.partners.clear();
        let mixed = self.list.part(self.range(MIXED));
        for (&key, &bounds) in mixed.keys.iter().zip(mixed.bounds) {
            if moving.attributes(index_of(key)).meets(&attributes) {
                self.partners.push(key, bounds);
            }
        }
        for later in (position + 1..self.self_ignoring.len())
            .filter(|&later| self.self_ignoring[later].attributes.meets(&attributes))
        {
            self.partners.append(&self.list, self.starts[MIXED + 1 + later]..self.starts[MIXED + 2 + later]);
        }
        [self.list.part(self.range(MIXED + 1 + position)), self.partners.all()]
    }
}
