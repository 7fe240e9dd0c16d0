//! Handles to bodies, and the table that issues them.

use crate::Error;
use crate::broad::pages::{SharedPages, clone_by_fields};
use crate::broad::tree::INDEX_BITS;
use core::fmt;

/// The name of a body in one [`World`](crate::World), and in its clones and saved copies.
///
/// Once the body is removed the id is stale: it is refused, and never names another body. Ids sort by index.
/// Going back to an earlier clone of the world undoes the ids issued since, and issues them again.
///
/// ```
/// use graze2d::{Body, BodyId, Circle, World};
///
/// let mut world = World::new();
/// let ball = world.insert(Body::moving(Circle::new([0.0, 0.0], 1.0)))?;
/// assert_eq!(BodyId::from_bits(ball.to_bits()), ball);
/// world.remove(ball)?;
/// let next = world.insert(Body::moving(Circle::new([0.0, 0.0], 1.0)))?;
/// assert_eq!(next.index(), ball.index());
/// assert!(!world.contains(ball));
/// # Ok::<(), graze2d::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    index: u32,
    generation: u32,
}

impl BodyId {
    #[inline(always)]
    pub(super) const fn new(index: usize, generation: u32) -> Self {
        Self { index: index as u32, generation }
    }

    /// The first id of an index.
    #[inline(always)]
    pub(super) const fn first(index: usize) -> Self {
        Self::new(index, 1)
    }

    pub(super) fn is_first(self) -> bool {
        self == Self::first(self.index())
    }

    /// A small number that no other living body of the world has, for side tables. It is reused after a removal.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    #[cfg(feature = "serde")]
    pub(super) const fn generation(self) -> u32 {
        self.generation
    }

    /// Of two ids, the one that is not this one, if this is one of them.
    #[inline]
    pub(super) fn partner_in(self, [a, b]: [Self; 2]) -> Option<Self> {
        if self == a { Some(b) } else { (self == b).then_some(a) }
    }

    /// The id as a number, to store or to send. No body's is zero.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.index as u64
    }

    /// Undoes [`to_bits`](Self::to_bits). A number that names no body gives a stale id.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

impl fmt::Debug for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "BodyId({}v{})", self.index, self.generation / 2)
    }
}

/// Where a living body is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Home {
    /// At the index of its id.
    Fixed,
    /// In this slot.
    Moving(usize),
}

#[derive(Clone, Copy, Default)]
struct IdRecord {
    /// Odd while a body lives at the index. An index whose count has wrapped to zero is never used again.
    generation: u32,
    /// A living body's slot, or `FIXED`. For a free index, the one to reuse after it.
    link: u32,
}

const FIXED: u32 = u32::MAX;

/// Which ids are alive, and where their bodies are.
#[derive(Default)]
pub(super) struct Ids {
    /// By index.
    entries: SharedPages<IdRecord, 512>,
    /// How many indices have been used, how many have a body, and how many can be reused.
    used: usize,
    living: usize,
    free: usize,
    /// The index to reuse next, which is the last to have been freed.
    next_free: u32,
}

clone_by_fields!(Ids { entries, used, living, free, next_free });

impl Ids {
    pub const MAX_COUNT: usize = 1 << INDEX_BITS;

    pub fn len(&self) -> usize {
        self.living
    }

    /// Whether so many more ids can be issued.
    pub fn check_room(&self, count: usize) -> Result<(), Error> {
        if count <= Self::MAX_COUNT - self.used + self.free { Ok(()) } else { Err(Error::TooManyBodies) }
    }

    /// There must be room.
    pub fn issue(&mut self, home: Home) -> BodyId {
        let mut id = BodyId::first(self.used);
        if self.free > 0 {
            let IdRecord { generation, link } = self.entries[self.next_free as usize];
            id = BodyId::new(self.next_free as usize, generation + 1);
            self.next_free = link;
            self.free -= 1;
        }
        self.enter(id, home);
        id
    }

    /// Makes an id live whose index is neither in use nor free.
    pub fn enter(&mut self, id: BodyId, home: Home) {
        let link = if let Home::Moving(slot) = home { slot as u32 } else { FIXED };
        self.entries[id.index()] = IdRecord { generation: id.generation, link };
        self.used = self.used.max(id.index() + 1);
        self.living += 1;
    }

    /// Makes the id of a living body stale.
    pub fn revoke(&mut self, id: BodyId) {
        let generation = id.generation.wrapping_add(1);
        self.entries[id.index()] = IdRecord { generation, link: self.next_free };
        self.living -= 1;
        if generation != 0 {
            self.next_free = id.index;
            self.free += 1;
        }
    }

    #[inline(always)]
    pub fn home(&self, id: BodyId) -> Result<Home, Error> {
        match self.entries.get(id.index()) {
            Some(&IdRecord { generation, link }) if generation == id.generation && generation % 2 == 1 => {
                Ok(if link == FIXED { Home::Fixed } else { Home::Moving(link as usize) })
            }
            _ => Err(Error::StaleBody),
        }
    }

    /// The id of the living body with this index.
    #[inline(always)]
    pub fn at(&self, index: usize) -> BodyId {
        BodyId::new(index, self.entries[index].generation)
    }

    /// The ids of all living bodies, by index.
    pub fn living(&self) -> impl Iterator<Item = BodyId> + Clone {
        (0..self.used).map(|index| self.at(index)).filter(|id| id.generation % 2 == 1)
    }
}

#[cfg(feature = "serde")]
impl Ids {
    /// The last id of each index without a body: the retired ones, and then the free ones, the next to be reused last.
    pub fn removed(&self) -> alloc::vec::Vec<BodyId> {
        let following = |&index: &usize| Some(self.entries.get(index)?.link as usize);
        let free = core::iter::successors(Some(self.next_free as usize), following).take(self.free);
        let retired = (0..self.used).rev().filter(|&index| self.entries[index].generation == 0);
        let last_id = |index| BodyId::new(index, self.entries[index].generation.wrapping_sub(1));
        let mut removed: alloc::vec::Vec<_> = free.chain(retired).map(last_id).collect();
        removed.reverse();
        removed
    }

    pub fn has_issued(&self, id: BodyId) -> bool {
        let is_past = |now: u32| now == 0 || id.generation <= now;
        id.generation % 2 == 1 && id.index() < self.used && is_past(self.entries[id.index()].generation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_that_runs_out_of_generations_is_retired() {
        let mut ids = Ids::default();
        ids.enter(BodyId::new(0, u32::MAX - 2), Home::Fixed);
        ids.revoke(ids.at(0));
        let last = ids.issue(Home::Fixed);
        assert_eq!(last.to_bits(), 0xffff_ffff_0000_0000);
        ids.revoke(last);
        assert_eq!(ids.issue(Home::Fixed).index(), 1);
        for stale in [last, BodyId::from_bits(0), BodyId::from_bits(1 << 32)] {
            assert_eq!(ids.home(stale), Err(Error::StaleBody));
        }
    }
}
