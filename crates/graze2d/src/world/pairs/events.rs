//! Which pairs began or ended overlapping.

use super::PairSearch;
use super::lists::TOUCHING;
use crate::broad::lanes::scratch;
use crate::sort::sort_by_key;
use crate::world::{BodyId, BodyStore, World};
use alloc::vec::Vec;

/// Two bodies began or ended overlapping. See [`World::events`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// The body with the lower index.
    pub a: BodyId,
    /// The body with the higher index.
    pub b: BodyId,
    /// What happened.
    pub kind: EventKind,
}

impl Event {
    /// The body that this one meets here, or `None` if it is neither of the two.
    #[inline]
    pub fn other(&self, body: BodyId) -> Option<BodyId> {
        body.partner_in([self.a, self.b])
    }
}

/// What an [`Event`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventKind {
    /// The bodies overlap, and did not before.
    Began,
    /// The bodies overlapped, and now they only touch, are apart or do not meet, or one of them has been removed.
    Ended,
}

impl<T> World<T> {
    /// Refills `out` with the [pairs](Self::pairs) that began or ended overlapping since the last call.
    ///
    /// Endings come before beginnings, and each kind is sorted by `a` and then `b`. An ending may hold the stale id of
    /// a removed body. An overlap that came and went between two calls is not seen.
    ///
    /// ```
    /// use graze2d::{Body, Circle, EventKind, World};
    ///
    /// let mut world = World::new();
    /// let player = world.insert(Body::moving(Circle::new([0.0, 0.0], 1.0)))?;
    /// let coin = world.insert(Body::fixed(Circle::new([1.0, 0.0], 0.5)).sensor())?;
    /// let mut events = Vec::new();
    /// world.events(&mut events);
    /// assert_eq!((events[0].other(player), events[0].kind), (Some(coin), EventKind::Began));
    ///
    /// world.remove(coin)?;
    /// world.events(&mut events);
    /// assert_eq!(events[0].kind, EventKind::Ended);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn events(&mut self, out: &mut Vec<Event>) {
        find_events(&mut self.store, &mut self.search, &mut self.overlaps, out);
    }
}

fn find_events(store: &mut BodyStore, search: &mut PairSearch, before: &mut Vec<[BodyId; 2]>, out: &mut Vec<Event>) {
    search.find(store, None);
    let PairSearch { shares, comparison, .. } = search;
    comparison.now.clear();
    for list in shares.lists() {
        let overlaps = list.iter().filter(|keys| keys[0] & TOUCHING == 0);
        comparison.now.extend(overlaps.map(|keys| store.ordered_ids(keys).0));
    }
    comparison.report(before, out);
    core::mem::swap(before, &mut comparison.now);
}

/// Compares the overlaps of two moments through a hash table, so that only the few events need sorting.
#[derive(Default)]
pub(super) struct Comparison {
    now: Vec<[BodyId; 2]>,
    /// For each bucket the first of the earlier overlaps in it, and for each of those the next.
    buckets: Vec<u32>,
    links: Vec<u32>,
    /// Which of the earlier overlaps still hold.
    lasts: Vec<bool>,
}

/// Ends the chain of a bucket.
const NONE: u32 = u32::MAX;

impl Comparison {
    fn report(&mut self, before: &[[BodyId; 2]], out: &mut Vec<Event>) {
        let buckets = scratch(&mut self.buckets, 4 * before.len() + 1);
        let links = scratch(&mut self.links, before.len());
        let lasts = scratch(&mut self.lasts, before.len());
        let bucket_count = buckets.len() as u64;
        // Fibonacci hashing, scaled to the number of buckets.
        let bucket_of = |&pair: &[BodyId; 2]| {
            let hash = sort_key(pair).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
            (hash.wrapping_mul(bucket_count) >> 32) as usize
        };
        buckets.fill(NONE);
        lasts.fill(false);
        for ((pair, link), position) in before.iter().zip(&mut *links).zip(0..) {
            *link = core::mem::replace(&mut buckets[bucket_of(pair)], position);
        }

        out.clear();
        for pair @ &[a, b] in &self.now {
            let mut position = buckets[bucket_of(pair)] as usize;
            while before.get(position).is_some_and(|earlier| earlier != pair) {
                position = links[position] as usize;
            }
            match lasts.get_mut(position) {
                Some(lasts) => *lasts = true,
                None => out.push(Event { a, b, kind: EventKind::Began }),
            }
        }
        let began = out.len();
        let ended = before.iter().zip(&*lasts).filter(|(_, lasts)| !**lasts);
        out.extend(ended.map(|(&[a, b], _)| Event { a, b, kind: EventKind::Ended }));
        let (beginnings, endings) = out.split_at_mut(began);
        for events in [beginnings, endings] {
            sort_by_key(events, |event| sort_key([event.a, event.b]));
        }
        out.rotate_left(began);
    }
}

/// Orders pairs by their indices alone. That is enough, because no two bodies have the same index at the same time.
#[inline(always)]
pub fn sort_key([a, b]: [BodyId; 2]) -> u64 {
    (a.index() as u64) << 32 | b.index() as u64
}
