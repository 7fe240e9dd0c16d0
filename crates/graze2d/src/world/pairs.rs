//! All pairs of bodies. Those between moving bodies are found afresh each time, which beats keeping track of them.

use super::record::{BOXED, FIXED, PICKY, Traits};
use super::{BodyId, Filter, Space, World};
use crate::broad::PairFinder;
use crate::broad::tree::{Batch, Entry, index_of, reserve_lean};
use crate::query::{Collide, Relation};
use crate::shape::Rect;
use alloc::vec::Vec;
use core::ops::Range;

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
        self.scratch.pairing.fill(&self.space, out);
    }

    /// Like [`pairs`](Self::pairs), in the same order, on rayon's threads. It pays from some 10,000 moving bodies.
    #[cfg(feature = "rayon")]
    pub fn par_pairs(&mut self, out: &mut Vec<Pair>) {
        self.scratch.pairing.par_fill(&self.space, out);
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
            let (own, bounds) = (Member { key: body.traits.key, id: body.id }, body.bounds());
            self.candidates(bounds, Filter::layers(body.mask()))
                .filter(move |&(id, entry)| entry.key & FIXED != 0 || own.id < id)
                .filter_map(move |(_, entry)| self.pair_with_entry(own, &bounds, entry))
        })
    }

    #[inline(always)]
    fn member(&self, key: u32) -> Member {
        Member { key, id: self.ids.at(index_of(key)) }
    }

    #[inline(always)]
    fn pair_with_entry(&self, member: Member, bounds: &Rect, entry: Entry) -> Option<Pair> {
        self.pair([member, self.member(entry.key)], [bounds, &entry.rect()])
    }

    /// The pair that two bodies make, given that their bounds meet.
    #[inline(always)]
    fn pair(&self, [first, second]: [Member; 2], bounds: [&Rect; 2]) -> Option<Pair> {
        let relation = if (first.key & second.key & BOXED) | ((first.key | second.key) & PICKY) == BOXED {
            bounds[0].relation(bounds[1])
        } else {
            self.relation([first.key, second.key], bounds)
        };
        let (a, b) = core::hint::select_unpredictable(
            first.id.index() < second.id.index(),
            (first.id, second.id),
            (second.id, first.id),
        );
        (relation != Relation::Apart).then_some(Pair { a, b, relation })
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

/// A moving body, as the search for pairs needs it.
#[derive(Clone, Copy)]
struct Member {
    key: u32,
    id: BodyId,
}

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

/// The moving bodies, in groups.
///
/// Bullets that do not meet each other may lie in a heap, with more needless pairs than could ever be listed.
/// So each numerous kind of body that does not meet its own kind is a group, and is never searched against itself.
#[derive(Default)]
struct Crowd {
    bounds: Vec<Rect>,
    members: Vec<Member>,
    groups: Vec<Group>,
}

impl Crowd {
    fn gather(&mut self, space: &Space) {
        self.bounds.clear();
        self.members.clear();
        reserve_lean(&mut self.bounds, space.moving.len());
        reserve_lean(&mut self.members, space.moving.len());
        let mut flags = 0;
        space.moving.for_each(|entry| {
            self.bounds.push(entry.rect());
            self.members.push(space.member(entry.key));
            flags |= entry.key;
        });
        self.groups.clear();
        let mut rest = self.members.len();
        if flags & PICKY != 0 {
            for kind in self.aloof_kinds(space) {
                rest = self.set_apart(space, kind, rest);
            }
        }
        let any = Traits { key: 0, layers: u32::MAX, mask: u32::MAX };
        self.groups.push(Group { traits: any, members: 0..rest });
    }

    /// The numerous kinds that do not meet themselves, by the frequent-items count of Misra and Gries.
    fn aloof_kinds(&self, space: &Space) -> impl Iterator<Item = Traits> + use<> {
        let mut tally = [(Traits::default(), 0); MAX_GROUPS];
        for traits in self.members.iter().filter_map(|member| aloof_kind(space, member.key)) {
            match tally.iter().position(|kind| kind.0 == traits).or_else(|| tally.iter().position(|kind| kind.1 == 0)) {
                Some(at) => tally[at] = (traits, tally[at].1 + 1),
                None => tally.iter_mut().for_each(|kind| kind.1 -= 1),
            }
        }
        tally.into_iter().filter(|&(_, count)| count >= MIN_GROUP_LEN).map(|(traits, _)| traits)
    }

    /// Makes a group of those of the first `len` members that are of one kind. Returns how many others there are.
    fn set_apart(&mut self, space: &Space, kind: Traits, len: usize) -> usize {
        let mut others = 0;
        for at in 0..len {
            if aloof_kind(space, self.members[at].key) != Some(kind) {
                self.members.swap(others, at);
                self.bounds.swap(others, at);
                others += 1;
            }
        }
        self.groups.push(Group { traits: kind, members: others..len });
        others
    }

    /// The groups to search against each other, or against themselves.
    fn meetings(&self) -> impl Iterator<Item = [Range<usize>; 2]> {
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

    #[inline(always)]
    fn pair(&self, space: &Space, [left, right]: &[Range<usize>; 2], (i, j): (u32, u32)) -> Option<Pair> {
        let (first, second) = (left.start + i as usize, right.start + j as usize);
        space.pair([self.members[first], self.members[second]], [&self.bounds[first], &self.bounds[second]])
    }

    /// Finds the pairs that some members, which meet nothing outside `mask`, make with fixed bodies.
    #[inline(always)]
    fn against_fixed(
        &self,
        space: &Space,
        batch: &mut Batch,
        part: Range<usize>,
        mask: u32,
        mut found: impl FnMut(Pair),
    ) {
        let (members, bounds) = (&self.members[part.clone()], &self.bounds[part]);
        batch.search(&space.fixed, bounds, mask, |at, entry| {
            if let Some(pair) = space.pair_with_entry(members[at], &bounds[at], entry) {
                found(pair);
            }
        });
    }
}

/// The layers and mask of a body that does not meet its like.
#[inline]
fn aloof_kind(space: &Space, key: u32) -> Option<Traits> {
    let kind = (key & PICKY != 0).then(|| Traits { key: 0, ..space.traits[index_of(key)] })?;
    (!kind.meets(&kind)).then_some(kind)
}

/// The buffers of a search for pairs.
#[derive(Default)]
pub(super) struct Pairing {
    crowd: Crowd,
    finder: PairFinder,
    batch: Batch,
}

impl Pairing {
    fn fill(&mut self, space: &Space, out: &mut Vec<Pair>) {
        out.clear();
        self.for_each_pair(space, |pair| out.push(pair));
    }

    #[inline(always)]
    pub fn for_each_pair(&mut self, space: &Space, mut found: impl FnMut(Pair)) {
        let Self { crowd, finder, batch } = self;
        crowd.gather(space);
        for meeting in crowd.meetings() {
            let [left, right] = meeting.clone().map(|members| &crowd.bounds[members]);
            let near = if meeting[0] == meeting[1] { finder.within(left) } else { finder.between(left, right) };
            near.iter().filter_map(|&near| crowd.pair(space, &meeting, near)).for_each(&mut found);
        }
        for group in &crowd.groups {
            crowd.against_fixed(space, batch, group.members.clone(), group.traits.mask, &mut found);
        }
    }
}

#[cfg(feature = "rayon")]
impl Pairing {
    /// Pairs tested, or bodies sent through the fixed tree, by one task: some tens of microseconds of work.
    const TASK_LEN: usize = 2048;

    fn par_fill(&mut self, space: &Space, out: &mut Vec<Pair>) {
        use rayon::prelude::*;

        let Self { crowd, finder, .. } = self;
        out.clear();
        crowd.gather(space);
        for meeting in crowd.meetings() {
            let [left, right] = meeting.clone().map(|members| &crowd.bounds[members]);
            let near = if meeting[0] == meeting[1] { finder.within(left) } else { finder.between(left, right) };
            out.par_extend(
                near.par_iter().with_min_len(Self::TASK_LEN).filter_map(|&near| crowd.pair(space, &meeting, near)),
            );
        }
        for Group { traits, members } in &crowd.groups {
            let search = |batch: &mut Batch, start: usize| {
                let (part, mut found) = (start..members.end.min(start + Self::TASK_LEN), Vec::new());
                crowd.against_fixed(space, batch, part, traits.mask, |pair| found.push(pair));
                found
            };
            out.par_extend(
                members.clone().into_par_iter().step_by(Self::TASK_LEN).map_init(Batch::default, search).flatten_iter(),
            );
        }
    }
}
