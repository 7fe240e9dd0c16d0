//! The moving bodies, listed and grouped for the pair finder.

use super::Space;
use super::record::{BOXED, PICKY, Traits};
use crate::broad::lanes::prefetch;
use crate::broad::tree::{Listing, index_of};
use crate::shape::Rect;
use alloc::vec::Vec;
use core::ops::Range;

/// A body's key and the generation of its id.
pub type Member = [u32; 2];

/// Bodies that are searched together: all that have one set of layers and one mask, or all the others.
#[derive(Clone, Default)]
struct Group {
    /// The union of the members' layers, and of their masks.
    traits: Traits,
    members: Range<usize>,
}

/// Each two groups may cost a search, so there are few.
const MAX_GROUPS: usize = 8;

/// Fewer bodies make too few needless pairs to be worth a search of their own.
const MIN_GROUP_LEN: usize = 32;

/// How many bodies ahead are fetched while they are listed.
const FETCH_AHEAD: usize = 48;

/// The moving bodies, in groups.
///
/// Bullets that do not meet each other may lie in a heap, with more needless pairs than could ever be listed.
/// So each numerous kind of body that does not meet its own kind is a group, and is never searched against itself.
#[derive(Default)]
pub struct Crowd {
    listing: Listing,
    any_picky: bool,
    all_boxed: bool,
    groups: Vec<Group>,
}

impl Crowd {
    /// Lists the moving bodies by index, in a buffer borrowed from their tree until `disperse`.
    pub fn gather(&mut self, space: &mut Space) {
        self.listing = core::mem::take(&mut space.moving.listing);
        let len = space.moving.len();
        self.listing.resize(len);
        let (mut listed, mut some_flags, mut common_flags) = (0, 0, u32::MAX);
        for run in runs_of_ones(&space.moving_bits) {
            let places = listed..listed + run.len();
            listed = places.end;
            for (rect, geometry) in self.listing.rects[places.clone()].iter_mut().zip(&space.geometry[run.clone()]) {
                prefetch(core::ptr::from_ref(geometry).wrapping_add(FETCH_AHEAD));
                geometry.write_bounds(rect);
            }
            let ids = space.traits[run.clone()].iter().zip(&space.ids.generations[run]);
            for (member, (&Traits { key, .. }, &generation)) in self.listing.tags[places].iter_mut().zip(ids) {
                (*member, some_flags, common_flags) = ([key, generation], some_flags | key, common_flags & key);
            }
        }
        (self.any_picky, self.all_boxed) = (some_flags & PICKY != 0, common_flags & BOXED != 0);
    }

    /// Whether all members are rects that meet each other. They then stay in one group, by rising index.
    pub fn is_plain(&self) -> bool {
        self.all_boxed && !self.any_picky
    }

    /// Sorts the members into groups.
    pub fn group(&mut self, space: &Space) {
        self.groups.clear();
        let mut rest = self.members().len();
        if self.any_picky {
            for kind in self.aloof_kinds(space) {
                let others = self.listing.partition(0..rest, |_, key| aloof_kind(space, key) != Some(kind));
                self.groups.push(Group { traits: kind, members: others..rest });
                rest = others;
            }
        }
        let any = Traits { key: 0, layers: u32::MAX, mask: u32::MAX };
        self.groups.push(Group { traits: any, members: 0..rest });
    }

    pub fn disperse(&mut self, space: &mut Space) {
        space.moving.listing = core::mem::take(&mut self.listing);
    }

    #[inline(always)]
    pub fn members(&self) -> &[Member] {
        &self.listing.tags
    }

    #[inline(always)]
    pub fn bounds(&self) -> &[Rect] {
        &self.listing.rects
    }

    /// The numerous kinds that do not meet themselves, by the frequent-items count of Misra and Gries.
    fn aloof_kinds(&self, space: &Space) -> impl Iterator<Item = Traits> + use<> {
        let mut tally = [(Traits::default(), 0); MAX_GROUPS];
        for traits in self.members().iter().filter_map(|&[key, _]| aloof_kind(space, key)) {
            match tally.iter().position(|kind| kind.0 == traits).or_else(|| tally.iter().position(|kind| kind.1 == 0)) {
                Some(at) => tally[at] = (traits, tally[at].1 + 1),
                None => tally.iter_mut().for_each(|kind| kind.1 -= 1),
            }
        }
        tally.into_iter().filter(|&(_, count)| count >= MIN_GROUP_LEN).map(|(traits, _)| traits)
    }

    /// The groups to search against each other, or against themselves.
    pub fn meetings(&self) -> impl Iterator<Item = [Range<usize>; 2]> {
        let all = self
            .groups
            .iter()
            .enumerate()
            .flat_map(|(at, left)| self.groups[at..].iter().map(move |right| [left, right]));
        all.filter(|[left, right]| {
            left.traits.meets(&right.traits) && !left.members.is_empty() && !right.members.is_empty()
        })
        .map(|groups| groups.map(|group| group.members.clone()))
    }
}

/// The layers and mask of a body that does not meet its like.
#[inline]
fn aloof_kind(space: &Space, key: u32) -> Option<Traits> {
    let kind = (key & PICKY != 0).then(|| Traits { key: 0, ..space.traits[index_of(key)] })?;
    (!kind.meets(&kind)).then_some(kind)
}

/// The positions of the set bits, in ranges of up to 64.
#[inline(always)]
fn runs_of_ones(words: &[u64]) -> impl Iterator<Item = Range<usize>> {
    words.iter().copied().enumerate().flat_map(|(word, mut bits)| {
        core::iter::from_fn(move || {
            let start = (bits != 0).then(|| bits.trailing_zeros())?;
            let end = start + (bits >> start).trailing_ones();
            bits &= u64::MAX.unbounded_shl(end);
            Some(64 * word + start as usize..64 * word + end as usize)
        })
    })
}
