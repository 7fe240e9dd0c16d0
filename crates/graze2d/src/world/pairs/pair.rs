//! What a search for pairs gives.

use crate::query::Relation;
use crate::world::BodyId;

/// Two bodies that overlap or touch. See [`World::pairs`](crate::World::pairs).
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
