//! All pairs of bodies. Those of two moving bodies are found afresh each time, which beats keeping track of them.

use super::crowd::{Crowd, Member};
use super::record::{BOXED, PICKY};
use super::scenery::Scenery;
use super::{BodyId, Space, World};
use crate::broad::PairFinder;
use crate::broad::lanes::prefetch;
use crate::broad::tree::index_of;
use crate::query::{Collide, Relation};
use crate::shape::Rect;
use alloc::vec::Vec;

/// How many pairs ahead their bodies are fetched.
const FETCH_AHEAD: usize = 40;
/// The lists of this many bodies stay in the second-level cache, so fetching ahead would only cost time.
const CACHED_BODIES: usize = 16_384;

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
    pub fn pairs(&mut self, out: &mut Vec<Pair>) {
        self.scratch.pairing.fill(&mut self.space, out);
    }

    /// Like [`pairs`](Self::pairs), in the same order, on rayon's threads. On two cores it pays only beyond
    /// 100,000 moving bodies.
    #[cfg(feature = "rayon")]
    pub fn par_pairs(&mut self, out: &mut Vec<Pair>) {
        self.scratch.pairing.par_fill(&mut self.space, out);
    }
}

impl Space {
    #[inline(always)]
    pub(super) fn member(&self, key: u32) -> Member {
        [key, self.ids.generations[index_of(key)]]
    }

    /// The pair that two bodies make, given that their bounds meet.
    #[inline(always)]
    fn pair(&self, members: [Member; 2], bounds: [&Rect; 2]) -> Option<Pair> {
        let [[first, _], [second, _]] = members;
        let relation = if (first & second & BOXED) | ((first | second) & PICKY) == BOXED {
            boxed_relation(bounds)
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

/// As `relation` has it, for rects that are known to meet.
#[inline(always)]
fn boxed_relation([a, b]: [&Rect; 2]) -> Relation {
    if a.overlaps(b) { Relation::Overlapping } else { Relation::Touching }
}

/// The buffers of a search for pairs.
#[derive(Default)]
pub(super) struct Pairing {
    crowd: Crowd,
    scenery: Scenery,
    finder: PairFinder,
    /// The pairs of each task, empty between calls.
    #[cfg(feature = "rayon")]
    parts: Vec<Vec<Pair>>,
}

/// Two lists of bodies, and the places in them of those whose bounds meet.
#[derive(Clone, Copy)]
pub(super) struct Candidates<'a> {
    space: &'a Space,
    members: [&'a [Member]; 2],
    bounds: [&'a [Rect]; 2],
    near: &'a [(u32, u32)],
    /// Whether both lists are one crowd that [is plain](Crowd::is_plain).
    is_plain: bool,
}

impl Candidates<'_> {
    #[inline(always)]
    pub fn for_each(self, mut found: impl FnMut(Pair)) {
        let Self { space, members: [left, right], bounds, near, .. } = self;
        let (left_bounds, right_bounds) = (&bounds[0][..left.len()], &bounds[1][..right.len()]);
        for &(i, j) in near {
            let (i, j) = (i as usize, j as usize);
            if let Some(pair) = space.pair([left[i], right[j]], [&left_bounds[i], &right_bounds[j]]) {
                found(pair);
            }
        }
    }

    #[inline(never)]
    fn append_to(self, out: &mut Vec<Pair>) {
        if self.is_plain {
            return self.append_plain(out);
        }
        // In a local, the length stays in a register.
        let mut pairs = core::mem::take(out);
        self.for_each(|pair| pairs.push(pair));
        *out = pairs;
    }

    /// Every candidate is a pair, and has its ids in order.
    #[inline(always)]
    fn append_plain(self, out: &mut Vec<Pair>) {
        let (members, bounds) = (self.members[0], &self.bounds[0][..self.members[0].len()]);
        let id = move |at: u32| BodyId::new(index_of(members[at as usize][0]), members[at as usize][1]);
        let pair = move |&(i, j): &(u32, u32)| Pair {
            a: id(i),
            b: id(j),
            relation: boxed_relation([&bounds[i as usize], &bounds[j as usize]]),
        };
        let ahead = self.near.get(FETCH_AHEAD..).filter(|_| members.len() > CACHED_BODIES).unwrap_or_default();
        out.extend(self.near.iter().zip(ahead).map(move |(now, &(i, j))| {
            for at in [i as usize, j as usize] {
                prefetch(members.as_ptr().wrapping_add(at));
                prefetch(bounds.as_ptr().wrapping_add(at));
            }
            pair(now)
        }));
        out.extend(self.near[ahead.len()..].iter().map(pair));
    }
}

/// `PairFinder::within` for one list and `between` for two, or their parallel twins.
type Find = for<'a> fn(&'a mut PairFinder, &[Rect], Option<&[Rect]>) -> &'a [(u32, u32)];

impl Pairing {
    fn fill(&mut self, space: &mut Space, out: &mut Vec<Pair>) {
        out.clear();
        self.search(space, &mut |candidates| candidates.append_to(out));
    }

    #[cfg(feature = "rayon")]
    fn par_fill(&mut self, space: &mut Space, out: &mut Vec<Pair>) {
        use rayon::prelude::*;
        /// Some tens of microseconds of work.
        const TASK_LEN: usize = 8192;

        let find: Find = |finder, left, right| match right {
            None => finder.par_within(left),
            Some(right) => finder.par_between(left, right),
        };
        let mut parts = core::mem::take(&mut self.parts);
        out.clear();
        self.search_with(space, find, &mut |candidates| {
            let tasks = candidates.near.par_chunks(TASK_LEN);
            let count = tasks.len();
            parts.resize_with(parts.len().max(count), Vec::new);
            tasks.zip(&mut parts).for_each(|(near, part)| Candidates { near, ..candidates }.append_to(part));
            parts[..count].iter_mut().for_each(|part| out.append(part));
        });
        self.parts = parts;
    }

    /// Hands over all candidates for pairs: first those with a fixed body, and then the others.
    pub fn search(&mut self, space: &mut Space, take: &mut dyn FnMut(Candidates)) {
        let find: Find = |finder, left, right| match right {
            None => finder.within(left),
            Some(right) => finder.between(left, right),
        };
        self.search_with(space, find, take);
    }

    fn search_with(&mut self, space: &mut Space, find: Find, take: &mut dyn FnMut(Candidates)) {
        let Self { crowd, scenery, finder, .. } = self;
        crowd.gather(space);
        let count = scenery.search(space, crowd);
        let (members, bounds) = ([crowd.members(), &scenery.members], [crowd.bounds(), &scenery.bounds]);
        take(Candidates { space, members, bounds, near: scenery.near(count), is_plain: false });

        crowd.group(space);
        for groups in crowd.meetings() {
            let members = groups.clone().map(|group| &crowd.members()[group]);
            let bounds = groups.clone().map(|group| &crowd.bounds()[group]);
            let near = find(finder, bounds[0], (groups[0] != groups[1]).then_some(bounds[1]));
            take(Candidates { space, members, bounds, near, is_plain: crowd.is_plain() });
        }
        crowd.disperse(space);
    }
}
