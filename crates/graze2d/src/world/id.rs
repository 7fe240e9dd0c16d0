//! Handles to bodies, and the table that issues them.

use crate::Error;
use crate::broad::lanes::prefetch;
use crate::broad::tree::{INDEX_BITS, reserve_lean};
use alloc::vec::Vec;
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

    /// A small number that no other living body of the world has, for side tables. It is reused after a removal.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    #[inline(always)]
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

/// Which ids are alive.
#[derive(Clone, Default)]
pub(super) struct Ids {
    /// By index; odd while a body lives there. An index whose count has wrapped to zero is never used again.
    pub generations: Vec<u32>,
    /// The indices to reuse, last first.
    pub free: Vec<u32>,
}

impl Ids {
    pub const MAX_COUNT: usize = 1 << INDEX_BITS;

    /// How many more ids can be issued.
    pub fn room(&self) -> usize {
        Self::MAX_COUNT - self.generations.len() + self.free.len()
    }

    pub fn issue(&mut self) -> Result<BodyId, Error> {
        let index = self.free.pop().map_or(self.generations.len(), |index| index as usize);
        if index == Self::MAX_COUNT {
            return Err(Error::TooManyBodies);
        }
        if index == self.generations.len() {
            reserve_lean(&mut self.generations, index + 1);
            self.generations.push(0);
        }
        self.generations[index] += 1;
        Ok(self.at(index))
    }

    /// Makes the id of a living body stale.
    pub fn revoke(&mut self, index: usize) {
        self.generations[index] = self.generations[index].wrapping_add(1);
        if self.generations[index] != 0 {
            self.free.push(index as u32);
        }
    }

    /// The index of a living body.
    #[inline(always)]
    pub fn check(&self, id: BodyId) -> Result<usize, Error> {
        let alive = self.generations.get(id.index()) == Some(&id.generation) && id.generation() % 2 == 1;
        if alive { Ok(id.index()) } else { Err(Error::StaleBody) }
    }

    /// The id of the living body with this index.
    #[inline(always)]
    pub fn at(&self, index: usize) -> BodyId {
        BodyId::new(index, self.generations[index])
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(self.generations.as_ptr().wrapping_add(index));
    }

    /// The ids of all living bodies, by index.
    pub fn living(&self) -> impl Iterator<Item = BodyId> + Clone {
        let ids = self.generations.iter().enumerate().map(|(index, &generation)| BodyId::new(index, generation));
        ids.filter(|id| id.generation % 2 == 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_that_runs_out_of_generations_is_retired() {
        let mut ids = Ids { generations: alloc::vec![u32::MAX - 1], free: alloc::vec![0] };
        let last = ids.issue().unwrap();
        assert_eq!(last.to_bits(), 0xffff_ffff_0000_0000);
        ids.revoke(0);
        assert_eq!(ids.issue().unwrap().index(), 1);
        for stale in [last, BodyId::from_bits(0), BodyId::from_bits(1 << 32)] {
            assert_eq!(ids.check(stale), Err(Error::StaleBody));
        }
    }
}
