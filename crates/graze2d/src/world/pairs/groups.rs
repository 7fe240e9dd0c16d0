//! The keys of the moving bodies, listed in groups.
//!
//! Bullets that do not meet each other may lie in a heap, with more needless pairs than could ever be listed. So each
//! numerous kind that does not meet itself is a group, and is searched only against the bodies that it meets.
//!
//! ```text
//! | mixed: searched among itself | a self-ignoring kind | another | … | isolated: meets no moving body |
//! ```

use crate::broad::lanes::{push_picked, scratch};
use crate::broad::tree::{INDEX_MASK, index_of};
use crate::math::Few;
use crate::math::simd::dispatch;
use crate::sort::sort_by_key;
use crate::world::storage::key::{DISC, ROUNDED};
use crate::world::storage::{Attributes, Kind, MovingBodies};
use alloc::vec::Vec;
use core::cmp::Reverse;
use fearless_simd::prelude::*;
use fearless_simd::u32x8;

/// Each self-ignoring group costs a search, so there are few.
const MAX_SELF_IGNORING: usize = 8;

/// Fewer bodies make too few needless pairs to be worth a search of their own.
const MIN_SELF_IGNORING: u32 = 32;

const MIXED: usize = 0;
const ISOLATED: usize = MAX_SELF_IGNORING + 1;

/// Slots are sorted out this many at a time, with a bit for each.
const WORD: usize = u64::BITS as usize;

/// The layers that a body is on and those that it meets, in a search for pairs or for crossings.
///
/// For crossings each layer has a twin in the upper half. A swept body is on both, and meets the lower; any other is on the
/// lower, and meets the twin. So two bodies meet only if one of them is swept.
#[derive(Clone, Copy, Default)]
struct Layering {
    layers: u64,
    mask: u64,
}

impl Layering {
    #[inline(always)]
    fn of(attributes: &Attributes, is_for_crossings: bool) -> Self {
        let [layers, mask] = [attributes.layers, attributes.mask].each(u64::from);
        match (is_for_crossings, attributes.swept) {
            (false, _) => Self { layers, mask },
            (true, true) => Self { layers: layers << u32::BITS | layers, mask },
            (true, false) => Self { layers, mask: mask << u32::BITS },
        }
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        (self.mask & other.layers != 0) & (other.mask & self.layers != 0)
    }
}

#[derive(Default)]
pub struct Groups {
    /// By the number of each kind.
    layerings: Vec<Layering>,
    lists: [List; ISOLATED + 1],
    /// The number and the kind of each self-ignoring group, the most numerous first.
    self_ignoring: Vec<(u32, Kind)>,
    /// Whether every two bodies of the mixed group are known to meet.
    pub all_mixed_meet: bool,
    some_mixed_meet: bool,
    /// All the layers and masks there are, as those of one body.
    anyone: Layering,
    partners: Vec<u32>,
}

/// The keys of a group, by slot.
#[derive(Default)]
struct List {
    /// Only the first `len` keys are in the list. The rest is room for writing eight at a time.
    buffer: Vec<u32>,
    len: usize,
    /// How many keys `Groups::plan` expects the list to get.
    count: usize,
    /// The layers that some body of it meets.
    mask: u64,
}

impl List {
    fn keys(&self) -> &[u32] {
        &self.buffer[..self.len]
    }

    /// Appends some of the slots from `first` on, which have these tags.
    #[inline(always)]
    fn append<S: Simd>(&mut self, simd: S, first: usize, tags: &[u32; WORD], slots: u64) {
        let out = &mut self.buffer[..];
        let mut len = self.len;
        let mut numbers = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + first as u32;
        for (eighth, tags) in tags.as_chunks::<8>().0.iter().enumerate() {
            let keys = u32x8::load_array_ref(simd, tags) & (ROUNDED | DISC) | numbers;
            len += push_picked(simd, (slots >> (8 * eighth)) as u8, &keys.to_array(), &mut out[len..]);
            numbers += 8;
        }
        self.len = len;
    }
}

/// A bit for each slot whose kind has this number.
#[inline(always)]
fn slots_of_kind<S: Simd>(simd: S, tags: &[u32; WORD], number: u32) -> u64 {
    let mut slots = 0;
    for (eighth, tags) in tags.as_chunks::<8>().0.iter().enumerate() {
        slots |= (u32x8::load_array_ref(simd, tags) & INDEX_MASK).simd_eq(number).to_bitmask() << (8 * eighth);
    }
    slots
}

impl Groups {
    pub fn gather(&mut self, moving: &MovingBodies, is_for_crossings: bool) {
        self.layerings.clear();
        self.layerings.extend(moving.kinds.all().iter().map(|kind| Layering::of(&kind.attributes, is_for_crossings)));
        self.plan(moving.kinds.all());
        self.lists[MIXED].count += self.lists[ISOLATED].count;
        for list in self.lists.iter_mut().filter(|list| list.count > 0) {
            scratch(&mut list.buffer, list.count + 8);
        }
        dispatch!(simd => for (word, (tags, occupied)) in moving.tags().enumerate() {
            let mut rest = occupied;
            for (&(number, _), list) in self.self_ignoring.iter().zip(&mut self.lists[MIXED + 1..]) {
                let slots = slots_of_kind(simd, tags, number);
                if slots != 0 {
                    list.append(simd, word * WORD, tags, slots);
                    rest &= !slots;
                }
            }
            if rest != 0 {
                self.lists[MIXED].append(simd, word * WORD, tags, rest);
            }
        });
        if self.lists[ISOLATED].count > 0 {
            self.part_with_isolated(moving);
        }
    }

    /// Moves the bodies that meet no moving one out of the mixed group.
    fn part_with_isolated(&mut self, moving: &MovingBodies) {
        let [mixed, .., isolated] = &mut self.lists;
        for place in 0..core::mem::take(&mut mixed.len) {
            let key = mixed.buffer[place];
            let list = if self.layerings[moving.kind(index_of(key))].meets(self.anyone) {
                &mut *mixed
            } else {
                &mut *isolated
            };
            list.buffer[list.len] = key;
            list.len += 1;
        }
    }

    /// Puts each kind in a group, and empties the lists.
    fn plan(&mut self, kinds: &[Kind]) {
        let living = || (0..).zip(kinds.iter().copied()).filter(|(_, kind)| kind.count > 0);
        let layering = |number: u32| self.layerings[number as usize];
        let mut anyone = Layering::default();
        for (number, _) in living() {
            anyone.layers |= layering(number).layers;
            anyone.mask |= layering(number).mask;
        }
        let is_self_ignoring = |&(number, kind): &(u32, Kind)| {
            kind.count >= MIN_SELF_IGNORING && !layering(number).meets(layering(number))
        };
        self.anyone = anyone;
        self.self_ignoring.clear();
        self.self_ignoring.extend(living().filter(is_self_ignoring));
        // A kind that meets nobody does no harm without a group of its own.
        let rank =
            |&(number, kind): &(u32, Kind)| (!layering(number).meets(anyone), Reverse(kind.count), kind.attributes);
        sort_by_key(&mut self.self_ignoring, rank);
        self.self_ignoring.truncate(MAX_SELF_IGNORING);

        let mut mixed_layers = 0;
        let mut common_mask = u64::MAX;
        self.lists.iter_mut().for_each(|list| (list.len, list.count, list.mask) = (0, 0, 0));
        for (number, Kind { count, .. }) in living() {
            let own = layering(number);
            let group = match self.self_ignoring.iter().position(|&(other, _)| other == number) {
                Some(position) => MIXED + 1 + position,
                None if own.meets(anyone) => MIXED,
                None => ISOLATED,
            };
            if group == MIXED {
                mixed_layers |= own.layers;
                common_mask &= own.mask;
            }
            self.lists[group].count += count as usize;
            self.lists[group].mask |= own.mask;
        }
        self.all_mixed_meet = mixed_layers & !common_mask == 0;
        self.some_mixed_meet = mixed_layers & self.lists[MIXED].mask != 0;
    }

    /// The groups in which some body meets one of these layers.
    pub fn meeting_layers(&self, layers: u32) -> impl Iterator<Item = &[u32]> {
        self.lists.iter().filter(move |list| list.mask & u64::from(layers) != 0).map(List::keys)
    }

    /// The mixed group, unless no two of it can meet.
    pub fn mixed(&self) -> Option<&[u32]> {
        Some(self.lists[MIXED].keys()).filter(|keys| keys.len() > 1 && self.some_mixed_meet)
    }

    pub fn self_ignoring_count(&self) -> usize {
        self.self_ignoring.len()
    }

    /// A self-ignoring group, and the bodies that it meets among the mixed group and the later self-ignoring ones.
    pub fn group_with_partners(&mut self, position: usize, moving: &MovingBodies) -> [&[u32]; 2] {
        let own = self.layerings[self.self_ignoring[position].0 as usize];
        self.partners.clear();
        if self.lists[MIXED].mask & own.layers != 0 {
            let mixed = self.lists[MIXED].keys().iter();
            self.partners.extend(mixed.filter(|&&key| self.layerings[moving.kind(index_of(key))].meets(own)));
        }
        for (&(number, _), list) in self.self_ignoring.iter().zip(&self.lists[MIXED + 1..]).skip(position + 1) {
            if self.layerings[number as usize].meets(own) {
                self.partners.extend_from_slice(list.keys());
            }
        }
        [self.lists[MIXED + 1 + position].keys(), &self.partners]
    }
}
