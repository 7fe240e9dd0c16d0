//! The table that issues ids, and knows where their bodies are kept.

use crate::Error;
use crate::broad::pages::{SharedPages, clone_by_fields};
use crate::broad::tree::INDEX_BITS;
use crate::world::BodyId;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

/// Where a living body is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Home {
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

/// A record as it is stored. Its numbers are atomics only so that a sole owner can write through the `Arc`s above it, which
/// spares each insertion and removal two locked instructions. Nothing is written while it is shared.
#[derive(Default)]
struct Stored([AtomicU32; 2]);

impl Stored {
    #[inline(always)]
    fn get(&self) -> IdRecord {
        IdRecord { generation: self.0[0].load(Relaxed), link: self.0[1].load(Relaxed) }
    }
}

impl From<IdRecord> for Stored {
    fn from(record: IdRecord) -> Self {
        Self([record.generation.into(), record.link.into()])
    }
}

impl Clone for Stored {
    fn clone(&self) -> Self {
        self.get().into()
    }
}

const FIXED: u32 = u32::MAX;

/// Which ids are alive, and where their bodies are.
#[derive(Default)]
pub struct Ids {
    /// By index.
    entries: SharedPages<Stored, 512>,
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

    /// One more than the highest index there has been.
    pub fn index_count(&self) -> usize {
        self.used
    }

    /// Whether so many more ids can be issued.
    pub fn check_room(&self, count: usize) -> Result<(), Error> {
        if count <= Self::MAX_COUNT - self.used + self.free { Ok(()) } else { Err(Error::TooManyBodies) }
    }

    /// There must be room.
    pub fn issue(&mut self, home: Home) -> BodyId {
        let mut id = BodyId::first(self.used);
        if self.free > 0 {
            let IdRecord { generation, link } = self.entries[self.next_free as usize].get();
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
        self.set(id.index(), IdRecord { generation: id.generation(), link });
        self.used = self.used.max(id.index() + 1);
        self.living += 1;
    }

    #[inline]
    fn set(&mut self, index: usize, record: IdRecord) {
        match self.entries.get_if_unshared(index) {
            Some(Stored([generation, link])) => {
                generation.store(record.generation, Relaxed);
                link.store(record.link, Relaxed);
            }
            None => self.entries[index] = record.into(),
        }
    }

    /// Makes the id of a living body stale.
    pub fn revoke(&mut self, id: BodyId) {
        let generation = id.generation().wrapping_add(1);
        self.set(id.index(), IdRecord { generation, link: self.next_free });
        self.living -= 1;
        if generation != 0 {
            self.next_free = id.index() as u32;
            self.free += 1;
        }
    }

    #[inline(always)]
    pub fn home(&self, id: BodyId) -> Result<Home, Error> {
        match self.entries.get(id.index()).map(Stored::get) {
            Some(IdRecord { generation, link }) if generation == id.generation() && generation % 2 == 1 => {
                Ok(if link == FIXED { Home::Fixed } else { Home::Moving(link as usize) })
            }
            _ => Err(Error::StaleBody),
        }
    }

    /// The id of the living body with this index.
    #[inline(always)]
    pub fn at(&self, index: usize) -> BodyId {
        BodyId::new(index, self.entries[index].get().generation)
    }

    /// The ids of all living bodies, by index.
    pub fn living(&self) -> impl Iterator<Item = BodyId> + Clone {
        (0..self.used).map(|index| self.at(index)).filter(|id| id.generation() % 2 == 1)
    }
}

#[cfg(feature = "serde")]
impl Ids {
    /// The last id of each index without a body: the retired ones, and then the free ones, the next to be reused last.
    pub fn removed(&self) -> alloc::vec::Vec<BodyId> {
        let following = |&index: &usize| Some(self.entries.get(index)?.get().link as usize);
        let free = core::iter::successors(Some(self.next_free as usize), following).take(self.free);
        let retired = (0..self.used).rev().filter(|&index| self.entries[index].get().generation == 0);
        let last_id = |index| BodyId::new(index, self.entries[index].get().generation.wrapping_sub(1));
        let mut removed: alloc::vec::Vec<_> = free.chain(retired).map(last_id).collect();
        removed.reverse();
        removed
    }

    pub fn has_issued(&self, id: BodyId) -> bool {
        let is_past = |now: u32| now == 0 || id.generation() <= now;
        id.generation() % 2 == 1 && id.index() < self.used && is_past(self.entries[id.index()].get().generation)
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
