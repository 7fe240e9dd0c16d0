//! All pairs of bodies. Those of two moving bodies are found afresh each time, which beats keeping track of them.

use super::crowd::{Crowd, Member};
use super::record::{BOXED, PICKY};
use super::scenery::Scenery;
use super::search::Closeness;
use super::{BodyId, Filter, Space, World};
use crate::broad::PairFinder;
use crate::broad::tree::index_of;
use crate::query::{Collide, Relation};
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

impl<T> World<T> {
    /// Refills `out` with each two bodies that overlap or touch, once.
    ///
    /// Each one's mask must hold a layer of the other, and at least one must be moving. Sensors count. The order is
    /// not sorted, but only the calls made on the world decide it. Nothing is allocated once the buffers are warm.
    pub fn pairs(&mut self, out: &mut Vec<Pair>) {
        self.scratch.pairing.fill(&mut self.space, out);
    }

    /// Like [`pairs`](Self::pairs), in the same order, on rayon's threads. It pays from some 10,000 moving bodies.
    #[cfg(feature = "rayon")]
    pub fn par_pairs(&mut self, out: &mut Vec<Pair>) {
        self.scratch.pairing.par_fill(&mut self.space, out);
    }

    /// The same pairs as [`pairs`](Self::pairs) in another order, one at a time. It is several times slower, but
    /// needs no memory, so a scene in which everything overlaps can be cut short.
    ///
    /// ```
    /// use graze2d::{Body, Circle, World};
    ///
    /// let mut world = World::new();
    /// for _ in 0..5_000 {
    ///     world.insert(Body::moving(Circle::new([0.0, 0.0], 1.0)))?;
    /// }
    /// assert_eq!(world.iter_pairs().take(10).count(), 10);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn iter_pairs(&self) -> impl Iterator<Item = Pair> {
        self.space.iter_pairs()
    }
}

impl Space {
    fn iter_pairs(&self) -> impl Iterator<Item = Pair> {
        self.ids.living().map(|id| self.body_at(id.index())).filter(|body| !body.is_fixed()).flat_map(move |body| {
            let bounds = body.bounds();
            let near = self.meeting(bounds, Filter::layers(body.mask()), Closeness::Bounds);
            near.map(|id| self.body_at(id.index()))
                .filter(move |other| other.is_fixed() || body.id < other.id)
                .filter_map(move |other| {
                    self.pair([self.member(body.traits.key), self.member(other.traits.key)], [&bounds, &other.bounds()])
                })
        })
    }

    #[inline(always)]
    pub(super) fn member(&self, key: u32) -> Member {
        [key, self.ids.generations[index_of(key)]]
    }

    /// The pair that two bodies make, given that their bounds meet.
    #[inline(always)]
    fn pair(&self, members: [Member; 2], bounds: [&Rect; 2]) -> Option<Pair> {
        let [[first, _], [second, _]] = members;
        let relation = if (first & second & BOXED) | ((first | second) & PICKY) == BOXED {
            // As `relation` has it, but the bounds are known to meet.
            if bounds[0].overlaps(bounds[1]) { Relation::Overlapping } else { Relation::Touching }
        } else {
            Some(self.relation([first, second], bounds)).filter(|&relation| relation != Relation::Apart)?
        };
        // Sorted without a branch, as numbers whose high half is the index.
        let [first, second] = members.map(|[key, generation]| (index_of(key) as u64) << 32 | generation as u64);
        let [a, b] = [first.min(second), first.max(second)].map(|id| BodyId::new((id >> 32) as usize, id as u32));
        Some(Pair { a, b, relation })
    }

    /// Bodies that do not meet count as apart.
    #[inline(never)]
    fn relation(&self, [first, second]: [u32; 2], bounds: [&Rect; 2]) -> Relation {
        if (first | second) & PICKY != 0 && !self.traits[index_of(first)].meets(&self.traits[index_of(second)]) {
            return Relation::Apart;
        }
        self.with_shape(first, bounds[0], |first| self.with_shape(second, bounds[1], |second| first.relation(&second)))
    }
}

/// The buffers of a search for pairs.
#[derive(Default)]
pub(super) struct Pairing {
    crowd: Crowd,
    scenery: Scenery,
    finder: PairFinder,
}

/// Where the pairs go.
pub(super) trait Sink {
    /// Takes, in order, the pairs that `pair` makes of the places in `near`.
    fn take(&mut self, near: &[(u32, u32)], pair: impl Fn(usize, usize) -> Option<Pair> + Sync);
}

impl Sink for Vec<Pair> {
    #[inline(always)]
    fn take(&mut self, near: &[(u32, u32)], pair: impl Fn(usize, usize) -> Option<Pair> + Sync) {
        self.extend(near.iter().filter_map(|&(first, second)| pair(first as usize, second as usize)));
    }
}

/// Tests the shapes on rayon's threads.
#[cfg(feature = "rayon")]
struct Threaded<'a>(&'a mut Vec<Pair>);

#[cfg(feature = "rayon")]
impl Sink for Threaded<'_> {
    fn take(&mut self, near: &[(u32, u32)], pair: impl Fn(usize, usize) -> Option<Pair> + Sync) {
        use rayon::prelude::*;
        /// Some tens of microseconds of work.
        const TASK_LEN: usize = 4096;
        let near = near.par_iter().with_min_len(TASK_LEN);
        self.0.par_extend(near.filter_map(|&(first, second)| pair(first as usize, second as usize)));
    }
}

impl Pairing {
    fn fill(&mut self, space: &mut Space, out: &mut Vec<Pair>) {
        out.clear();
        self.find(space, out);
    }

    #[cfg(feature = "rayon")]
    fn par_fill(&mut self, space: &mut Space, out: &mut Vec<Pair>) {
        out.clear();
        self.find(space, &mut Threaded(out));
    }

    pub fn find(&mut self, space: &mut Space, sink: &mut impl Sink) {
        let Self { crowd, scenery, finder } = self;
        crowd.gather(space);
        let count = scenery.search(space, crowd);
        let (members, bounds, fixed) = (crowd.members(), crowd.bounds(), &scenery.bodies[..]);
        sink.take(scenery.near(count), |i, j| space.pair([members[i], fixed[j].1], [&bounds[i], &fixed[j].0]));

        crowd.group(space);
        for groups in crowd.meetings() {
            let members = groups.clone().map(|group| &crowd.members()[group]);
            let [left, right] = groups.clone().map(|group| &crowd.bounds()[group]);
            let near = if groups[0] == groups[1] { finder.within(left) } else { finder.between(left, right) };
            sink.take(near, |i, j| space.pair([members[0][i], members[1][j]], [&left[i], &right[j]]));
        }
        crowd.disperse(space);
    }
}
