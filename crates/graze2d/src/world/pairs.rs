//! All pairs of bodies. Those of two moving bodies are found afresh each time, which beats keeping track of them.

use super::groups::Groups;
use super::narrow::{Candidates, Found};
use super::neighbours::Neighbours;
use super::{BodyId, Space, World};
use crate::broad::PairFinder;
use crate::query::{Contact, Relation};
use crate::shape::Rect;
use alloc::vec::Vec;

/// Two bodies that overlap or touch. See [`World::pairs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    /// The body with the lower index.
    pub a: BodyId,
    /// The body with the higher index.
    pub b: BodyId,
    /// `Overlapping` or `Touching`.
    pub relation: Relation,
}

impl Pair {
    /// The body that this one meets here, or `None` if it is neither of the two.
    #[inline]
    pub fn other(&self, body: BodyId) -> Option<BodyId> {
        body.partner_in([self.a, self.b])
    }
}

impl<T> World<T> {
    /// Refills `out` with each two bodies that overlap or touch, once.
    ///
    /// Each one's mask must hold a layer of the other, and at least one must be moving. Sensors count. The order is
    /// not sorted, but only the calls made on the world decide it. Nothing is allocated once the buffers are warm.
    ///
    /// Until the world changes, this, [`contacts`](Self::contacts) and [`events`](Self::events) share one search.
    pub fn pairs(&mut self, out: &mut Vec<Pair>) {
        self.scratch.search.pairs(&mut self.space, out);
    }

    /// Like [`pairs`](Self::pairs), in the same order, on rayon's threads. On two cores it pays only beyond
    /// 100,000 moving bodies.
    #[cfg(feature = "rayon")]
    pub fn par_pairs(&mut self, out: &mut Vec<Pair>) {
        self.scratch.search.par_pairs(&mut self.space, out);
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
        self.scratch.search.contacts(&mut self.space, out);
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
    /// The pairs of each task.
    #[cfg(feature = "rayon")]
    parts: Vec<Found>,
}

/// `PairFinder::within` for one list and `between` for two, or their parallel twins.
type Find = for<'a> fn(&'a mut PairFinder, &[Rect], Option<&[Rect]>) -> &'a [(u32, u32)];

const FIND: Find = |finder, left, right| match right {
    None => finder.within(left),
    Some(right) => finder.between(left, right),
};

impl PairSearch {
    pub fn forget(&mut self) {
        self.has_searched = false;
    }

    pub fn found(&mut self, space: &mut Space) -> &Found {
        self.search_if_changed(space, FIND, &mut |candidates, found| candidates.find_pairs(found));
        &self.found
    }

    fn pairs(&mut self, space: &mut Space, out: &mut Vec<Pair>) {
        out.clear();
        out.extend(self.found(space).pairs(space));
    }

    fn contacts(&mut self, space: &mut Space, out: &mut Vec<(Pair, Contact)>) {
        out.clear();
        if !self.search_if_changed(space, FIND, &mut |candidates, found| candidates.find_contacts(found, out)) {
            self.found.contacts(space, out);
        }
    }

    #[cfg(feature = "rayon")]
    fn par_pairs(&mut self, space: &mut Space, out: &mut Vec<Pair>) {
        use rayon::prelude::*;
        /// Some tens of microseconds of work.
        const TASK_LEN: usize = 8192;

        let find: Find = |finder, left, right| match right {
            None => finder.par_within(left),
            Some(right) => finder.par_between(left, right),
        };
        let mut parts = core::mem::take(&mut self.parts);
        self.search_if_changed(space, find, &mut |candidates, found| {
            let tasks = candidates.near.par_chunks(TASK_LEN);
            let count = tasks.len();
            parts.resize_with(parts.len().max(count), Found::default);
            tasks.zip(&mut parts).for_each(|(near, part)| {
                part.clear();
                Candidates { near, ..candidates }.find_pairs(part);
            });
            parts[..count].iter().for_each(|part| found.append(part));
        });
        self.parts = parts;
        self.pairs(space, out);
    }

    /// Has `test` try all candidates: first those with a fixed body, and then the others. False if there was no need.
    fn search_if_changed(
        &mut self,
        space: &mut Space,
        find: Find,
        test: &mut dyn FnMut(Candidates, &mut Found),
    ) -> bool {
        /// Looking around a changed fixed body costs less than looking around a moving one anew. So changes are noted
        /// until they outnumber the moving bodies by this many.
        const SPARE_CHANGES: usize = 64;
        if self.has_searched && space.is_searched {
            return false;
        }
        let Self { groups, neighbours, finder, found, .. } = self;
        found.clear();
        groups.gather(&space.moving);

        let moving = groups.list.all();
        let (fixed, near) = neighbours.search(space, moving, finder);
        test(Candidates { space, lists: [moving, fixed], near, all_meet: true }, found);

        let mixed = groups.mixed();
        let near = find(finder, mixed.bounds, None);
        test(Candidates { space, lists: [mixed; 2], near, all_meet: groups.all_mixed_meet }, found);

        for position in 0..groups.aloof_count() {
            let lists = groups.aloof_with_partners(position, &space.moving);
            let near = find(finder, lists[0].bounds, Some(lists[1].bounds));
            test(Candidates { space, lists, near, all_meet: true }, found);
        }
        space.fixed.changes.restart(space.moving.slot_count() + SPARE_CHANGES);
        space.is_searched = true;
        self.has_searched = true;
        true
    }
}
