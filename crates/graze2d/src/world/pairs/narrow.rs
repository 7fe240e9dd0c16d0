//! Testing the candidates exactly, a kind at a time. Those that prove to be pairs stay in their lists, in order.
//!
//! | Stage | Tests |
//! | --- | --- |
//! | `test_envelopes` | Eight candidates at once. That decides those of two rounded bodies, and drops others that are far apart |
//! | `test_shapes` | What is left. Convex polygons and turned rects are not placed |
//!
//! Whatever a filter leaves in doubt goes to the ordinary queries on the placed shapes.

use super::Pair;
use super::hulls::{BATCH, Hulls, take_lane};
use super::lists::{KeyPairs, OVERLAPPING, Share, TOUCHING, are_all, eight_keys};
use crate::broad::lanes::{push_picked, set_bits};
use crate::broad::tree::index_of;
use crate::math::simd::dispatch;
use crate::query::unplaced::{Deepest, Hull, Separation, round_overlaps};
use crate::query::{Collide, Contact, Relation, RoundedBoxes};
use crate::shape::{Shape, TileFilter, View, ViewStorage};
use crate::world::BodyId;
use crate::world::storage::key::{DISC, ROUNDED, flag_if};
use crate::world::storage::{BodyStore, Footprint};
use alloc::vec::Vec;
use core::hint::select_unpredictable;
use fearless_simd::prelude::*;
use fearless_simd::u32x8;

pub type Contacts = Vec<(Pair, Contact)>;

/// Leaves the pairs of a share in it, and appends their contacts if those are wanted. It may have been tested before.
pub fn test(store: &BodyStore, share: &mut Share, mut contacts: Option<&mut Contacts>) {
    if !share.all_meet {
        let attributes = |key: u32| store.moving.attributes(index_of(key));
        share.rounded.retain(|[first, second]| attributes(first).meets(attributes(second)));
        share.all_meet = true;
    }
    if store.may_have_kin() {
        share.rounded.retain(|[first, second]| !store.are_kin(store.id_of(first), store.id_of(second)));
    }
    let tester = Tester { store, is_with_scenery: share.is_with_scenery };
    if share.rounded.len > 0 {
        dispatch!(simd => tester.test_envelopes(simd, share, contacts.as_deref_mut()));
    }
    if share.shaped.iter().any(|[_, second]| contacts.is_some() || second & OVERLAPPING == 0) {
        dispatch!(simd => tester.test_shapes(simd, &mut share.shaped, contacts));
    }
}

#[derive(Clone, Copy)]
struct Tester<'a> {
    store: &'a BodyStore,
    is_with_scenery: bool,
}

/// Eight candidates.
struct Eight<S: Simd> {
    keys: [[u32; 8]; 2],
    envelopes: [RoundedBoxes<S>; 2],
}

impl Tester<'_> {
    #[inline(always)]
    fn test_envelopes<S: Simd>(self, simd: S, share: &mut Share, mut contacts: Option<&mut Contacts>) {
        let len = share.rounded.len;
        let [firsts, seconds] = share.rounded.with_room(8);
        let mut kept = 0;
        for start in (0..len).step_by(8) {
            if !self.is_with_scenery {
                self.store.moving.prefetch_ahead(&firsts[..len], start);
                self.store.moving.prefetch_ahead(&seconds[..len], start);
            }
            let ((first, lanes), (second, _)) = (eight_keys(&firsts[..len], start), eight_keys(&seconds[..len], start));
            let flags = u32x8::load_array(simd, first) & u32x8::load_array(simd, second) & ROUNDED;
            let rounded = !flags.simd_eq(0).to_bitmask() as u8 & lanes;
            // All eight are known to overlap, so skip reading the fixed bodies, which may miss the cache.
            if self.is_with_scenery && contacts.is_none() && are_all(simd, OVERLAPPING, &second) {
                share.shaped.push_lanes(simd, lanes & !rounded, &[first, second]);
                push_picked(simd, rounded, &first, &mut firsts[kept..]);
                kept += push_picked(simd, rounded, &second, &mut seconds[kept..]);
                continue;
            }
            let eight = self.gather(simd, [first, second]);
            if rounded != lanes {
                pass_on(simd, &eight, lanes & !rounded, &mut share.shaped);
                if rounded == 0 {
                    continue;
                }
            }

            let relations = eight.envelopes[0].relations(eight.envelopes[1]);
            let [mut overlapping, mut touching] = [relations.overlapping & rounded, relations.touching & rounded];
            let doubtful = rounded & !(overlapping | touching | relations.apart);
            if doubtful != 0 {
                [overlapping, touching] = self.settle(&eight.keys, doubtful, [overlapping, touching]);
            }
            if let Some(out) = &mut contacts {
                self.append_contacts(simd, &eight, overlapping & relations.overlapping, overlapping | touching, out);
            }
            let marks = u32x8::load_array(simd, [1, 2, 4, 8, 16, 32, 64, 128]) & u32::from(touching);
            let marked =
                u32x8::load_array(simd, first) | (!marks.simd_eq(0)).to_vector().bitcast::<u32x8<S>>() & TOUCHING;
            push_picked(simd, overlapping | touching, &marked.to_array(), &mut firsts[kept..]);
            kept += push_picked(simd, overlapping | touching, &second, &mut seconds[kept..]);
        }
        share.rounded.len = kept;
    }

    #[inline(always)]
    fn gather<S: Simd>(self, simd: S, keys: [[u32; 8]; 2]) -> Eight<S> {
        let BodyStore { moving, fixed, .. } = self.store;
        if !self.is_with_scenery && are_all(simd, DISC, &keys[0]) && are_all(simd, DISC, &keys[1]) {
            let envelopes = [
                Footprint::discs(simd, moving.footprints(&keys[0])),
                Footprint::discs(simd, moving.footprints(&keys[1])),
            ];
            return Eight { keys, envelopes };
        }
        let seconds = if self.is_with_scenery { fixed.footprints(&keys[1]) } else { moving.footprints(&keys[1]) };
        let envelopes = [Footprint::envelopes(simd, moving.footprints(&keys[0])), Footprint::envelopes(simd, seconds)];
        Eight { keys, envelopes }
    }

    /// Adds the lanes that were in doubt to those that overlap and those that touch.
    #[cold]
    fn settle(self, keys: &[[u32; 8]; 2], doubtful: u8, [mut overlapping, mut touching]: [u8; 2]) -> [u8; 2] {
        for lane in lanes_of(doubtful) {
            let relation = self.placed_relation([keys[0][lane], keys[1][lane]]);
            overlapping |= u8::from(relation == Relation::Overlapping) << lane;
            touching |= u8::from(relation == Relation::Touching) << lane;
        }
        [overlapping, touching]
    }

    /// Appends the contacts of the `meeting` lanes. The `clear` ones overlap beyond doubt, so theirs may come from the SIMD path.
    #[inline(always)]
    fn append_contacts<S: Simd>(self, simd: S, eight: &Eight<S>, clear: u8, meeting: u8, out: &mut Contacts) {
        let mut ids = [[BodyId::from_bits(0); 2]; 8];
        let mut swaps = [0; 8];
        for lane in 0..8 {
            let is_swapped;
            (ids[lane], is_swapped) = self.store.ordered_ids([eight.keys[0][lane], eight.keys[1][lane]]);
            swaps[lane] = u32::from(is_swapped);
        }
        let [a, b] = RoundedBoxes::swapped_unless(u32x8::load_array(simd, swaps).simd_eq(0), eight.envelopes);
        let found = a.contacts(b);
        let sure = found.sure & clear;
        let quick = |lane: usize| {
            let [a, b] = ids[lane % 8];
            (Pair { a, b, relation: Relation::Overlapping }, found.get(lane))
        };
        if sure == meeting {
            return out.extend(set_bits(sure)[..sure.count_ones() as usize].iter().map(|&lane| quick(lane as usize)));
        }
        for lane in lanes_of(meeting) {
            if sure >> lane & 1 != 0 {
                out.push(quick(lane));
            } else {
                self.append_placed_contact([eight.keys[0][lane], eight.keys[1][lane]], out);
            }
        }
    }

    #[inline(always)]
    fn test_shapes<S: Simd>(self, simd: S, list: &mut KeyPairs, mut contacts: Option<&mut Contacts>) {
        let len = list.len;
        let [firsts, seconds] = list.with_room(0);
        let fetched_ahead = if self.is_with_scenery || self.store.moving.is_large() { BATCH } else { 0 };
        let mut storages = [None; 2 * BATCH];
        let mut kept = 0;
        for start in (0..len).step_by(BATCH) {
            let end = len.min(start + BATCH);
            for (&first, &second) in firsts[end..].iter().zip(&seconds[end..]).take(fetched_ahead) {
                self.store.prefetch(first);
                self.store.prefetch(second);
            }
            let mut hulls = Hulls::NONE;
            hulls.find(self.store, [&firsts[start..end], &seconds[start..end]], &mut storages);
            let separations = hulls.separations(simd);
            let mut may_meet: u32 =
                (0..end - start).map(|lane| u32::from(!separations[lane].is_surely_apart) << lane).sum();
            let mut deepest = [None; BATCH];
            let mut rest = if contacts.is_some() { may_meet & hulls.lanes } else { 0 };
            while let Some(lane) = take_lane(&mut rest) {
                let (_, is_swapped) = self.store.ordered_ids([firsts[start + lane], seconds[start + lane]]);
                deepest[lane] = separations[lane].deepest(simd, &hulls.pairs[lane], is_swapped);
            }
            while let Some(lane) = take_lane(&mut may_meet) {
                let keys = [firsts[start + lane] & !TOUCHING, seconds[start + lane]];
                let relation = match &mut contacts {
                    Some(out) => self.append_contact(simd, keys, deepest[lane].as_ref(), &hulls.pairs[lane], out),
                    None => self.relation(simd, keys, separations[lane]),
                };
                (firsts[kept], seconds[kept]) = (keys[0] | flag_if(relation == Relation::Touching, TOUCHING), keys[1]);
                kept += usize::from(relation != Relation::Apart);
            }
        }
        list.len = kept;
    }

    #[inline(always)]
    fn relation<S: Simd>(self, simd: S, keys: [u32; 2], separation: Separation) -> Relation {
        if separation.is_surely_overlapping | (keys[1] & OVERLAPPING != 0) {
            return Relation::Overlapping;
        }
        let [first, second] = [self.store.posed(keys[0]), self.store.posed(keys[1])];
        let is_round = matches!(first.shape, Shape::Circle(_) | Shape::Capsule(_));
        let [round, other] = if is_round { [first, second] } else { [second, first] };
        match round_overlaps(simd, round, other) {
            Some(overlaps) => select_unpredictable(overlaps, Relation::Overlapping, Relation::Apart),
            None => self.placed_relation(keys),
        }
    }

    #[inline(always)]
    fn append_contact<S: Simd>(
        self,
        simd: S,
        keys: [u32; 2],
        deepest: Option<&Deepest>,
        hulls: &[Hull; 2],
        out: &mut Contacts,
    ) -> Relation {
        let ([a, b], is_swapped) = self.store.ordered_ids(keys);
        if let Some(deepest) = deepest
            && let Some(contact) = deepest.contact(simd, &hulls[usize::from(is_swapped)])
        {
            out.push((Pair { a, b, relation: Relation::Overlapping }, contact));
            return Relation::Overlapping;
        }
        self.append_placed_contact(keys, out)
    }

    #[inline(never)]
    fn placed_relation(self, keys: [u32; 2]) -> Relation {
        self.store.with_shapes(keys, |first, second| first.relation(&second))
    }

    #[inline(never)]
    fn append_placed_contact(self, keys: [u32; 2], out: &mut Contacts) -> Relation {
        let ([a, b], is_swapped) = self.store.ordered_ids(keys);
        let [first, second] = select_unpredictable(is_swapped, [keys[1], keys[0]], keys);
        let mut storages = [ViewStorage::default(), ViewStorage::default()];
        let [first_storage, second_storage] = &mut storages;
        let first_shape = self.store.posed(first).view_of(|| self.store.tiles_met(first, second), first_storage);
        let second_shape = self.store.posed(second).view_of(|| self.store.tiles_met(second, first), second_storage);
        let Some(contact) = first_shape.contact(&second_shape) else {
            return Relation::Apart;
        };
        let relation = if contact.depth == 0.0 { Relation::Touching } else { Relation::Overlapping };
        out.push((Pair { a, b, relation }, contact));
        relation
    }
}

/// Moves some lanes, which are not of two rounded bodies, to the list of shapes, unless their envelopes are apart.
#[inline(always)]
fn pass_on<S: Simd>(simd: S, eight: &Eight<S>, lanes: u8, shaped: &mut KeyPairs) {
    let [first, second] = eight.envelopes;
    let first = RoundedBoxes { radius: first.padded_radius(), ..first };
    let near = lanes & !first.relations(RoundedBoxes { radius: second.padded_radius(), ..second }).apart;
    shaped.push_lanes(simd, near, &eight.keys);
}

#[inline(always)]
fn lanes_of(bits: u8) -> impl Iterator<Item = usize> {
    set_bits(bits)[..bits.count_ones() as usize].iter().map(|&lane| lane as usize % 8)
}

impl BodyStore {
    /// The tiles of a body that another meets.
    #[inline]
    pub(super) fn tiles_met(&self, key: u32, by: u32) -> TileFilter {
        TileFilter::layers(self.attributes(key).layers & self.attributes(by).mask)
    }

    /// Hands `query` the placed shapes of two bodies, each as the other sees it.
    #[inline]
    fn with_shapes<R>(&self, [a, b]: [u32; 2], query: impl FnOnce(View, View) -> R) -> R {
        self.posed(a).with_view_of(
            || self.tiles_met(a, b),
            |first| self.posed(b).with_view_of(|| self.tiles_met(b, a), |second| query(first, second)),
        )
    }

    /// The ids of two bodies, the lower index first, and whether that swapped them. The first key is a moving body's.
    #[inline(always)]
    pub(super) fn ordered_ids(&self, keys: [u32; 2]) -> ([BodyId; 2], bool) {
        let ids = [self.moving.id(index_of(keys[0])).to_bits(), self.id_of(keys[1]).to_bits()];
        let is_swapped = (ids[1] as u32) < ids[0] as u32;
        let pick = |first: bool| BodyId::from_bits(select_unpredictable(first, ids[0], ids[1]));
        ([pick(!is_swapped), pick(is_swapped)], is_swapped)
    }
}
