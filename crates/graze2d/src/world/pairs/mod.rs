//! All pairs of bodies. They are found afresh each time, which beats keeping track of them.
//!
//! ```text
//!              /--> scenery   fixed bodies, by the cells and `neighbours` ----\
//! groups -----+---> within    bodies that may meet each other, by `discs` -----+--> lists --> narrow --> events
//!              \--> between   a kind that ignores itself, against the rest ---/
//! ```
//!
//! `within` and `between` suit bodies of similar size that are not in a heap, and give up as soon as they see otherwise.
//! The [`PairFinder`] then takes over, which bounds any scene by n log n plus its pairs.
//!
//! `crossings` takes its candidates from the same searches, in which each body's `extents` are then its whole way.

mod between;
mod crossings;
mod discs;
mod events;
mod extents;
mod groups;
mod hulls;
mod lists;
mod narrow;
mod neighbours;
mod pair;
mod scenery;
mod within;

#[cfg(feature = "serde")]
pub(super) use events::sort_key;
pub use events::{Event, EventKind};
pub use pair::Pair;

use super::{BodyStore, World};
use crate::broad::PairFinder;
use crate::broad::tree::index_of;
use crate::math::Vec2;
use crate::query::{Contact, Relation};
use crate::shape::Rect;
use alloc::vec::Vec;
use between::Between;
use crossings::Crossings;
use discs::Discs;
use events::Comparison;
use extents::Extents;
use groups::Groups;
use lists::{Candidates, SHARE_LEN, Shares, TOUCHING, range_of_share};
use narrow::Contacts;
use neighbours::Neighbours;
use within::Within;

/// Changes to fixed bodies are noted up to the number of moving ones, and so many more.
const SPARE_CHANGES: usize = 64;

impl<T> World<T> {
    /// Refills `out` with each two bodies that overlap or touch, once.
    ///
    /// Each one's mask must hold a layer of the other, and at least one must be moving. Sensors count, but not
    /// a body and one that it is [attached](Self::attach) to, or two of one family. The order is
    /// not sorted, but only the calls made on the world decide it. Nothing is allocated once the buffers are warm.
    ///
    /// Until the world changes, this, [`contacts`](Self::contacts) and [`events`](Self::events) share one search.
    pub fn pairs(&mut self, out: &mut Vec<Pair>) {
        self.search.pairs(&mut self.store, out);
    }

    /// Like [`pairs`](Self::pairs), in the same order, on rayon's threads. On two cores it pays only beyond
    /// 100,000 moving bodies.
    #[cfg(feature = "rayon")]
    pub fn par_pairs(&mut self, out: &mut Vec<Pair>) {
        self.search.shares.is_parallel = true;
        self.pairs(out);
        self.search.shares.is_parallel = false;
    }

    /// Refills `out` with the [pairs](Self::pairs), in the same order, each with its contact.
    ///
    /// That is the [contact](crate::Collide::contact) of the two placed shapes, so its normal points out of `b` towards
    /// `a`. Each pair is tested only once, so call this first if you want pairs or events too.
    ///
    /// ```
    /// use graze2d::{Body, Circle, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let left = world.insert(Body::moving(Circle::new([0.0, 0.0], 2.0)))?;
    /// let right = world.insert(Body::moving(Circle::new([0.0, 0.0], 2.0)).at([3.0, 0.0]))?;
    ///
    /// let mut contacts = Vec::new();
    /// world.contacts(&mut contacts);
    /// let (pair, contact) = contacts[0];
    /// assert_eq!((pair.a, pair.b), (left, right));
    /// assert_eq!((contact.normal, contact.depth), (Vec2::new(-1.0, 0.0), 1.0));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn contacts(&mut self, out: &mut Vec<(Pair, Contact)>) {
        out.clear();
        self.search.find(&mut self.store, Some(out));
    }
}

/// The buffers of a search for pairs, and what the last one found. No answer depends on them, so a clone starts with none.
#[derive(Default)]
pub(super) struct PairSearch {
    groups: Groups,
    neighbours: Neighbours,
    discs: Discs,
    within: Within,
    between: Between,
    fallback: Fallback,
    shares: Shares,
    comparison: Comparison,
    /// False in a clone, whose bodies may have been searched by its original.
    has_searched: bool,
    crossings: Crossings,
}

impl PairSearch {
    pub fn forget(&mut self) {
        self.has_searched = false;
    }

    fn pairs(&mut self, store: &mut BodyStore, out: &mut Vec<Pair>) {
        self.find(store, None);
        out.clear();
        for list in self.shares.lists() {
            out.extend(list.iter().map(|keys| {
                let [a, b] = store.ordered_ids(keys).0;
                Pair {
                    a,
                    b,
                    relation: if keys[0] & TOUCHING != 0 { Relation::Touching } else { Relation::Overlapping },
                }
            }));
        }
    }

    /// Leaves the pairs in `shares`, and appends their contacts if those are wanted.
    fn find(&mut self, store: &mut BodyStore, contacts: Option<&mut Contacts>) {
        let is_new = !(self.has_searched && store.is_searched);
        if is_new {
            self.list_candidates(store, None);
            store.is_searched = true;
            self.has_searched = true;
        }
        match contacts {
            Some(out) => self.shares.all_mut().iter_mut().for_each(|share| narrow::test(store, share, Some(out))),
            None if is_new => self.shares.work_from(0, &|_, share| narrow::test(store, share, None)),
            None => {}
        }
    }

    /// Refills `shares` with the candidates for pairs. Given `motions`, how far each moving body has come by slot, it lists those
    /// for crossings instead.
    fn list_candidates(&mut self, store: &mut BodyStore, motions: Option<&[Vec2]>) {
        let Self { groups, neighbours, discs, within, between, fallback, shares, .. } = self;
        store.fixed.catch_up(store.moving.slot_count());
        neighbours.forget_around(store.fixed.changes.boxes(), &mut fallback.finder);
        store.fixed.changes.restart(store.moving.slot_count() + SPARE_CHANGES);

        let moving = &store.moving;
        let extents = Extents { moving, motions };
        shares.truncate(0);
        groups.gather(moving, motions.is_some());
        for keys in groups.meeting_layers(store.fixed.tree.layers()) {
            for keys in keys.chunks(SHARE_LEN) {
                scenery::search(store, extents, keys, neighbours, shares.push(Candidates::WithScenery));
            }
        }

        let candidates = if groups.all_mixed_meet { Candidates::Meeting } else { Candidates::Unchecked };
        let sound_shares = shares.all().len();
        if let Some(mixed) = groups.mixed()
            && !within.search(extents, mixed, discs, candidates, shares)
        {
            shares.truncate(sound_shares);
            fallback.search(extents, mixed, None, candidates, shares);
        }

        for position in 0..groups.self_ignoring_count() {
            let [group, partners] = groups.group_with_partners(position, moving);
            let sound_shares = shares.all().len();
            if !partners.is_empty() && !between.search(extents, [group, partners], discs, shares) {
                shares.truncate(sound_shares);
                fallback.search(extents, group, Some(partners), Candidates::Meeting, shares);
            }
        }
    }
}

/// The pair finder, on the bounds of the bodies.
#[derive(Default)]
struct Fallback {
    finder: PairFinder,
    bounds: [Vec<Rect>; 2],
}

impl Fallback {
    /// Adds the candidates within one list, or between two.
    fn search(
        &mut self,
        extents: Extents,
        left: &[u32],
        right: Option<&[u32]>,
        candidates: Candidates,
        shares: &mut Shares,
    ) {
        for (bounds, keys) in self.bounds.iter_mut().zip([left, right.unwrap_or_default()]) {
            bounds.clear();
            bounds.extend(keys.iter().map(|&key| extents.bounds(index_of(key))));
        }
        let [first, second] = &self.bounds;
        let found = match (right, shares.is_parallel) {
            #[cfg(feature = "rayon")]
            (None, true) => self.finder.par_within(first),
            #[cfg(feature = "rayon")]
            (Some(_), true) => self.finder.par_between(first, second),
            (None, _) => self.finder.within(first),
            (Some(_), _) => self.finder.between(first, second),
        };
        let right = right.unwrap_or(left);
        shares.add(found.len(), candidates, &|number, share| {
            for &(first, second) in &found[range_of_share(number, found.len())] {
                share.rounded.push(left[first as usize], right[second as usize]);
            }
        });
    }
}
