//! The name of a body.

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
    #[inline]
    pub(super) const fn new(index: usize, generation: u32) -> Self {
        Self { index: index as u32, generation }
    }

    /// The first id of an index.
    #[inline]
    pub(super) const fn first(index: usize) -> Self {
        Self::new(index, 1)
    }

    pub(super) fn is_first(self) -> bool {
        self == Self::first(self.index())
    }

    /// A small number that no other living body of the world has, for side tables. It is reused after a removal.
    #[inline]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    #[inline]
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
