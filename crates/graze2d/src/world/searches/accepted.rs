//! The nearest body that a caller's closure accepts.
//!
//! The closure may have effects, so the order in which it is asked must not depend on the tree of the moving bodies. It
//! is asked about the fixed bodies as their tree gives them. Of the moving ones it is asked about those that are hit,
//! nearest first, and after many refusals about the rest by slot.

use super::nearest::{BodySet, Search};
use crate::broad::tree::Probe;
use crate::shape::Rect;
use crate::world::BodyId;

/// How many of the nearest moving bodies each search finds. A later search measures the earlier ones again.
const BATCHES: [usize; 4] = [1, 4, 16, MAX_RANKED];
const MAX_RANKED: usize = 64;

/// Orders the bodies that were hit.
#[derive(Clone, Copy, Default)]
struct Rank {
    measure: f32,
    index: u32,
    key: u32,
}

impl Rank {
    /// Any rank follows `None`.
    fn follows(self, other: Option<Self>) -> bool {
        other.is_none_or(|other| (other.measure, other.index) < (self.measure, self.index))
    }
}

/// A body's measure by its key and listed bounds, if it has one.
type Measure<'a> = &'a mut dyn FnMut(u32, Rect) -> Option<f32>;

/// The best body so far, or the limit.
struct BestSoFar {
    best: Option<Rank>,
    measure: f32,
}

impl BestSoFar {
    fn is_passed_by(&self, rank: Rank) -> bool {
        self.best.map_or(rank.measure <= self.measure, |best| best.follows(Some(rank)))
    }

    fn raise_to(&mut self, rank: Rank) {
        *self = Self { best: Some(rank), measure: rank.measure };
    }
}

impl<P: Probe> Search<'_, P> {
    /// The key of the accepted body with the least measure.
    #[inline(never)]
    pub(super) fn least_accepted(self, accept: &mut dyn FnMut(BodyId) -> bool, measure: Measure) -> Option<u32> {
        let Self { store, limit, .. } = self;
        let search = |set, limit, visit: &mut dyn FnMut(u32, Rect) -> f32| {
            Self { limit, ..self }.nearest_in(set, visit);
        };
        let mut rank_of =
            |key, bounds| Some(Rank { measure: measure(key, bounds)?, index: store.id_of(key).index() as u32, key });
        let mut so_far = BestSoFar { best: None, measure: limit };
        search(BodySet::Fixed, limit, &mut |key, bounds| {
            if accept(store.id_of(key))
                && let Some(rank) = rank_of(key, bounds).filter(|&rank| so_far.is_passed_by(rank))
            {
                so_far.raise_to(rank);
            }
            so_far.measure
        });

        // All moving bodies up to this one have been refused.
        let mut refused = None;
        for wanted in BATCHES {
            let mut nearest = Nearest { ranks: [Rank::default(); _], len: 0, wanted };
            search(BodySet::Moving, so_far.measure, &mut |key, bounds| {
                if let Some(rank) =
                    rank_of(key, bounds).filter(|&rank| rank.follows(refused) && so_far.is_passed_by(rank))
                {
                    nearest.offer(rank);
                }
                nearest.last_if_full().map_or(so_far.measure, |last| last.measure)
            });
            let accepted = nearest.ranks[..nearest.len].iter().copied().find(|rank| accept(store.id_of(rank.key)));
            refused = nearest.last_if_full();
            if accepted.is_some() || refused.is_none() {
                return accepted.or(so_far.best).map(|rank| rank.key);
            }
        }
        search(BodySet::MovingBySlot, so_far.measure, &mut |key, bounds| {
            if let Some(rank) = rank_of(key, bounds).filter(|&rank| rank.follows(refused) && so_far.is_passed_by(rank))
                && accept(store.id_of(key))
            {
                so_far.raise_to(rank);
            }
            so_far.measure
        });
        so_far.best.map(|rank| rank.key)
    }
}

/// The least few ranks of those offered, in order.
struct Nearest {
    /// With room for one too many.
    ranks: [Rank; MAX_RANKED + 1],
    len: usize,
    wanted: usize,
}

impl Nearest {
    fn offer(&mut self, rank: Rank) {
        let position = self.ranks[..self.len].partition_point(|&other| rank.follows(Some(other)));
        self.ranks.copy_within(position..self.len, position + 1);
        self.ranks[position] = rank;
        self.len = self.wanted.min(self.len + 1);
    }

    fn last_if_full(&self) -> Option<Rank> {
        (self.len == self.wanted).then(|| self.ranks[self.len - 1])
    }
}
