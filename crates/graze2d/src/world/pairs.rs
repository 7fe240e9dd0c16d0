//! All pairs of bodies. Those of two moving bodies are found afresh each time, which beats keeping track of them.

use super::groups::{Groups, Listed};
use super::narrow::{Found, Tester};
use super::neighbours::Neighbours;
use super::{BodyStore, Pair, World};
use crate::broad::PairFinder;
use crate::query::Contact;
use crate::shape::Rect;
use alloc::vec::Vec;

impl<T> World<T> {
    /// Refills `out` with each two bodies that overlap or touch, once.
    ///
    /// Each one's mask must hold a layer of the other, and at least one must be moving. Sensors count, but not
    /// a body and one that it is [attached](Self::attach) to. The order is
    /// not sorted, but only the calls made on the world decide it. Nothing is allocated once the buffers are warm.
    ///
    /// Until the world changes, this, [`contacts`](Self::contacts) and [`events`](Self::events) share one search.
    pub fn pairs(&mut self, out: &mut Vec<Pair>) {
        self.scratch.search.pairs(&mut self.store, out);
    }

    /// Like [`pairs`](Self::pairs), in the same order, on rayon's threads. On two cores it pays only beyond
    /// 100,000 moving bodies.
    #[cfg(feature = "rayon")]
    pub fn par_pairs(&mut self, out: &mut Vec<Pair>) {
        self.scratch.search.par_pairs(&mut self.store, out);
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
        self.scratch.search.contacts(&mut self.store, out);
    }
}

/// The buffers of a search for pairs, and what the last one found.
#[derive(Default)]
pub(super) struct PairSearch {
    groups: Groups,
    neighbours: Neighbours,
    finder: PairFinder,
    found: Found,
    /// False in a clone, whose space may have been searched by its original.
    has_searched: bool,
    /// How many pairs each task found.
    #[cfg(feature = "rayon")]
    counts: Vec<usize>,
}

/// `PairFinder::within` for one list and `between` for two, or their parallel twins.
type Find = for<'a> fn(&'a mut PairFinder, &[Rect], Option<&[Rect]>) -> &'a [(u32, u32)];

/// Keeps the candidates that prove to be pairs, and returns how many.
type PairTest<'a> = &'a mut dyn FnMut(Tester, &mut [(u32, u32)]) -> usize;

const FIND: Find = |finder, left, right| match right {
    None => finder.within(left),
    Some(right) => finder.between(left, right),
};

impl PairSearch {
    pub fn forget(&mut self) {
        self.has_searched = false;
    }

    pub fn found(&mut self, store: &mut BodyStore) -> &Found {
        self.search_if_changed(store, FIND, &mut |tester, candidates| tester.find_pairs(candidates));
        &self.found
    }

    fn pairs(&mut self, store: &mut BodyStore, out: &mut Vec<Pair>) {
        out.clear();
        self.found(store).pairs(store).for_each(|part| out.extend(part));
    }

    fn contacts(&mut self, store: &mut BodyStore, out: &mut Vec<(Pair, Contact)>) {
        out.clear();
        if !self.search_if_changed(store, FIND, &mut |tester, candidates| tester.find_contacts(candidates, out)) {
            self.found.contacts(store, out);
        }
    }

    #[cfg(feature = "rayon")]
    fn par_pairs(&mut self, store: &mut BodyStore, out: &mut Vec<Pair>) {
        use rayon::prelude::*;
        /// Some tens of microseconds of work.
        const TASK_LEN: usize = 8192;

        let find: Find = |finder, left, right| match right {
            None => finder.par_within(left),
            Some(right) => finder.par_between(left, right),
        };
        let mut counts = core::mem::take(&mut self.counts);
        self.search_if_changed(store, find, &mut |tester, candidates| {
            candidates.par_chunks_mut(TASK_LEN).map(|task| tester.find_pairs(task)).collect_into_vec(&mut counts);
            let mut total = 0;
            for (&count, start) in counts.iter().zip((0..).step_by(TASK_LEN)) {
                candidates.copy_within(start..start + count, total);
                total += count;
            }
            total
        });
        self.counts = counts;
        self.pairs(store, out);
    }

    /// Has `test` try all candidates: first those with a fixed body, and then the others. False if there was no need.
    fn search_if_changed(&mut self, store: &mut BodyStore, find: Find, test: PairTest) -> bool {
        /// Looking around a changed fixed body costs less than looking around a moving one anew. So changes are noted
        /// until they outnumber the moving bodies by this many.
        const SPARE_CHANGES: usize = 64;
        if self.has_searched && store.is_searched {
            return false;
        }
        let Self { groups, neighbours, finder, found, .. } = self;
        found.clear();
        groups.gather(&store.moving);

        let moving = groups.list.all();
        found.add_part(|buffer| {
            let (fixed, count) = neighbours.search(store, moving, finder, buffer);
            test(Tester { store, lists: [moving, fixed], all_meet: true }, &mut buffer[..count])
        });

        let mut search = |left: Listed, right: Option<Listed>, all_meet: bool| {
            found.add_part(|buffer| {
                finder.swap_buffer(buffer);
                let count = find(finder, left.bounds, right.map(|right| right.bounds)).len();
                finder.swap_buffer(buffer);
                test(Tester { store, lists: [left, right.unwrap_or(left)], all_meet }, &mut buffer[..count])
            });
        };
        search(groups.mixed(), None, groups.all_mixed_meet);
        for position in 0..groups.self_ignoring_count() {
            let [self_ignoring, partners] = groups.group_with_partners(position, &store.moving);
            search(self_ignoring, Some(partners), true);
        }
        store.fixed.changes.restart(store.moving.slot_count() + SPARE_CHANGES);
        store.is_searched = true;
        self.has_searched = true;
        true
    }
}
