//! Testing the candidates for pairs exactly.
//!
//! A candidate is two places in lists of bodies. Those that prove to be pairs become two keys, at the front of the same
//! buffer.

use super::groups::Listed;
use super::key::{BOXED, FIXED, ROUND, flag_if};
use super::pair::Pair;
use super::{BodyId, BodyStore};
use crate::broad::lanes::prefetch;
use crate::broad::tree::index_of;
use crate::query::{Collide, Contact, Relation, are_surely_apart};
use crate::shape::{Rect, View, ViewStorage};
use alloc::vec::Vec;

/// Takes the place of `BOXED` in the first key of a pair that has been found.
const TOUCHING: u32 = BOXED;

/// How many candidates ahead their bodies are fetched.
const FETCH_AHEAD: usize = 8;

/// Candidates are sifted and tested this many at a time.
const RUN: usize = 1024;

/// The two lists that some candidates refer to.
#[derive(Clone, Copy)]
pub struct Tester<'a> {
    pub store: &'a BodyStore,
    pub lists: [Listed<'a>; 2],
    /// If not, both lists are of moving bodies, and their masks are yet to be checked.
    pub all_meet: bool,
}

/// The pairs of a search, by their keys: a part for each list of candidates. Buffers stay longer than their lists.
#[derive(Default)]
pub struct Found {
    buffers: Vec<Vec<(u32, u32)>>,
    lens: Vec<usize>,
}

impl Tester<'_> {
    /// Keeps the candidates that overlap or touch, and returns how many.
    #[inline(never)]
    pub fn find_pairs(self, candidates: &mut [(u32, u32)]) -> usize {
        let mut storages = [ViewStorage::default(), ViewStorage::default()];
        self.keep(candidates, |keys, bounds| {
            if are_both(BOXED, keys) {
                return if bounds[0].overlaps(bounds[1]) { Relation::Overlapping } else { Relation::Touching };
            }
            if are_both(ROUND, keys) {
                return self
                    .store
                    .moving
                    .circle(index_of(keys[0]))
                    .relation(&self.store.moving.circle(index_of(keys[1])));
            }
            let [first, second] = &mut storages;
            self.store.view(keys[0], bounds[0], first).relation(&self.store.view(keys[1], bounds[1], second))
        })
    }

    /// The same, by finding the contact of each, which goes to `out`.
    #[inline(never)]
    pub fn find_contacts(self, candidates: &mut [(u32, u32)], out: &mut Vec<(Pair, Contact)>) -> usize {
        let mut storages = [ViewStorage::default(), ViewStorage::default()];
        self.keep(candidates, |keys, bounds| {
            let Some(contact) = self.store.contact(keys, bounds, &mut storages) else { return Relation::Apart };
            out.push(contact);
            contact.0.relation
        })
    }

    #[inline(always)]
    fn keep(self, candidates: &mut [(u32, u32)], mut test: impl FnMut([u32; 2], [&Rect; 2]) -> Relation) -> usize {
        let [left, right] = self.lists;
        let is_large = self.store.moving.is_large();
        let may_have_kin = self.store.may_have_kin();
        let mut kept = 0;
        for start in (0..candidates.len()).step_by(RUN) {
            let mut end = candidates.len().min(start + RUN);
            if self.is_worth_sifting(&candidates[start..]) {
                end = start + self.sift(&mut candidates[start..end]);
            }
            for position in start..end {
                if is_large {
                    self.fetch_ahead(&candidates[position..]);
                }
                let (i, j) = candidates[position];
                let keys = self.keys((i, j));
                if may_have_kin && self.store.are_kin(self.store.id_of(keys[0]), self.store.id_of(keys[1])) {
                    continue;
                }
                let relation = test(keys, [&left.bounds[i as usize], &right.bounds[j as usize]]);
                candidates[kept] = (keys[0] & !BOXED | flag_if(relation == Relation::Touching, TOUCHING), keys[1]);
                kept += usize::from(relation != Relation::Apart);
            }
        }
        kept
    }

    #[inline(always)]
    fn keys(self, (i, j): (u32, u32)) -> [u32; 2] {
        [self.lists[0].keys[i as usize], self.lists[1].keys[j as usize]]
    }

    /// Sifting never changes what is found, so a glance at a few candidates may decide.
    #[inline(always)]
    fn is_worth_sifting(self, run: &[(u32, u32)]) -> bool {
        let are_round = |&candidate: &(u32, u32)| are_both(ROUND, self.keys(candidate));
        !self.all_meet || run.iter().take(4).any(are_round)
    }

    /// Drops the candidates that do not meet, and circles that are surely apart. That is about half of a crowd, and
    /// here it takes no branch that the CPU could guess wrong. Returns how many are left.
    #[inline(never)]
    fn sift(self, run: &mut [(u32, u32)]) -> usize {
        let moving = &self.store.moving;
        let mut count = 0;
        for position in 0..run.len() {
            let candidate = run[position];
            let keys = self.keys(candidate);
            debug_assert!((keys[0] | keys[1]) & FIXED == 0);
            let [first, second] = [index_of(keys[0]), index_of(keys[1])];
            let (first_center, first_radius) = moving.footprint(first).disc();
            let (second_center, second_radius) = moving.footprint(second).disc();
            let are_apart = are_surely_apart(first_center - second_center, first_radius + second_radius);
            let meet = self.all_meet || moving.attributes(first).meets(moving.attributes(second));
            run[count] = candidate;
            count += usize::from(meet & !(are_both(ROUND, keys) & are_apart));
        }
        count
    }

    /// Asks for the lists' entries of a later candidate, and for the bodies of one whose keys have arrived by now.
    #[inline(always)]
    fn fetch_ahead(self, rest: &[(u32, u32)]) {
        let (Some(&sooner), Some(&later)) = (rest.get(FETCH_AHEAD), rest.get(2 * FETCH_AHEAD)) else { return };
        for (list, sooner, later) in [(self.lists[0], sooner.0, later.0), (self.lists[1], sooner.1, later.1)] {
            prefetch(list.keys.as_ptr().wrapping_add(later as usize));
            prefetch(list.bounds.as_ptr().wrapping_add(later as usize));
            self.store.prefetch(list.keys[sooner as usize]);
        }
    }
}

impl BodyStore {
    /// The ids of two bodies, the lower index first, and whether that swapped them.
    #[inline(always)]
    fn ordered_ids(&self, keys: [u32; 2]) -> ([BodyId; 2], bool) {
        let ids = [self.id_of(keys[0]), self.id_of(keys[1])];
        let is_swapped = ids[1].index() < ids[0].index();
        let pick = |first: bool| core::hint::select_unpredictable(first, ids[0], ids[1]);
        ([pick(!is_swapped), pick(is_swapped)], is_swapped)
    }

    #[inline(always)]
    fn contact<'a>(
        &'a self,
        keys: [u32; 2],
        bounds: [&Rect; 2],
        storages: &mut [ViewStorage<'a>; 2],
    ) -> Option<(Pair, Contact)> {
        let ([a, b], is_swapped) = self.ordered_ids(keys);
        let [first, second] = [usize::from(is_swapped), usize::from(!is_swapped)];
        let contact = if are_both(ROUND, keys) {
            self.moving.circle(index_of(keys[first])).contact(&self.moving.circle(index_of(keys[second])))?
        } else {
            let [first_storage, second_storage] = storages;
            let first = self.view(keys[first], bounds[first], first_storage);
            contact_of_views(first, self.view(keys[second], bounds[second], second_storage))?.rebuilt()
        };
        let relation = if contact.depth == 0.0 { Relation::Touching } else { Relation::Overlapping };
        Some((Pair { a, b, relation }, contact))
    }
}

#[inline(never)]
fn contact_of_views(a: View, b: View) -> Option<Contact> {
    a.contact(&b)
}

#[inline(always)]
fn are_both(flag: u32, keys: [u32; 2]) -> bool {
    keys[0] & keys[1] & flag != 0
}

impl Found {
    pub fn clear(&mut self) {
        self.lens.clear();
    }

    /// Adds a part. `fill` writes its pairs to the front of a buffer, and returns how many.
    pub fn add_part(&mut self, fill: impl FnOnce(&mut Vec<(u32, u32)>) -> usize) {
        if self.buffers.len() == self.lens.len() {
            self.buffers.push(Vec::new());
        }
        self.lens.push(fill(&mut self.buffers[self.lens.len()]));
    }

    fn parts(&self) -> impl Iterator<Item = &[(u32, u32)]> {
        self.buffers.iter().zip(&self.lens).map(|(buffer, &len)| &buffer[..len])
    }

    /// Part by part.
    #[inline(always)]
    pub fn pairs<'a>(&'a self, store: &'a BodyStore) -> impl Iterator<Item = impl Iterator<Item = Pair>> {
        let pair = |&(first, second): &(u32, u32)| {
            let [a, b] = store.ordered_ids([first, second]).0;
            Pair { a, b, relation: if first & TOUCHING != 0 { Relation::Touching } else { Relation::Overlapping } }
        };
        self.parts().map(move |part| part.iter().map(pair))
    }

    /// Appends the contact of each pair.
    pub fn contacts(&self, store: &BodyStore, out: &mut Vec<(Pair, Contact)>) {
        let mut storages = [ViewStorage::default(), ViewStorage::default()];
        let unused = Rect::default();
        let contact = |&(a, b): &(u32, u32)| store.contact([a & !BOXED, b & !BOXED], [&unused; 2], &mut storages);
        out.extend(self.parts().flatten().filter_map(contact));
    }
}
