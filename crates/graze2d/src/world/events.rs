//! Which pairs began or ended overlapping.

use super::{BodyId, Scratch, Space, World};
use crate::query::Relation;
use alloc::vec::Vec;

/// Two bodies began or ended overlapping. See [`World::events`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// The body with the lower index.
    pub a: BodyId,
    /// The body with the higher index.
    pub b: BodyId,
    /// What happened.
    pub kind: EventKind,
}

impl Event {
    /// The body that this one meets here, or `None` if it is neither of the two.
    #[inline]
    pub fn other(&self, body: BodyId) -> Option<BodyId> {
        body.partner_in([self.a, self.b])
    }
}

/// What an [`Event`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventKind {
    /// The bodies overlap, and did not before.
    Began,
    /// The bodies overlapped, and now they only touch, are apart or do not meet, or one of them has been removed.
    Ended,
}

impl<T> World<T> {
    /// Refills `out` with the [pairs](Self::pairs) that began or ended overlapping since the last call.
    ///
    /// Endings come before beginnings, and each kind is sorted by `a` and then `b`. An ending may hold the stale id of
    /// a removed body. An overlap that came and went between two calls is not seen.
    ///
    /// ```
    /// use graze2d::{Body, Circle, EventKind, World};
    ///
    /// let mut world = World::new();
    /// let player = world.insert(Body::moving(Circle::new([0.0, 0.0], 1.0)))?;
    /// let coin = world.insert(Body::fixed(Circle::new([1.0, 0.0], 0.5)).sensor())?;
    /// let mut events = Vec::new();
    /// world.events(&mut events);
    /// assert_eq!((events[0].other(player), events[0].kind), (Some(coin), EventKind::Began));
    ///
    /// world.remove(coin)?;
    /// world.events(&mut events);
    /// assert_eq!(events[0].kind, EventKind::Ended);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn events(&mut self, out: &mut Vec<Event>) {
        find_events(&mut self.space, &mut self.scratch, &mut self.overlaps, out);
    }
}

fn find_events(space: &mut Space, scratch: &mut Scratch, before: &mut Vec<[BodyId; 2]>, out: &mut Vec<Event>) {
    let now = &mut scratch.overlaps;
    now.clear();
    scratch.pairing.search(space, &mut |candidates| {
        candidates.for_each(|pair| {
            if pair.relation == Relation::Overlapping {
                now.push([pair.a, pair.b]);
            }
        });
    });
    // Living bodies differ in their indices.
    now.sort_unstable_by_key(|[a, b]| (a.index() as u64) << 32 | b.index() as u64);
    out.clear();
    report_missing(before, now, EventKind::Ended, out);
    report_missing(now, before, EventKind::Began, out);
    core::mem::swap(before, now);
}

/// Reports each of `pairs` that is not among `others`. Both are sorted.
fn report_missing(pairs: &[[BodyId; 2]], others: &[[BodyId; 2]], kind: EventKind, out: &mut Vec<Event>) {
    let mut others = others.iter().peekable();
    for pair @ &[a, b] in pairs {
        while others.next_if(|&other| other < pair).is_some() {}
        if others.next_if_eq(&pair).is_none() {
            out.push(Event { a, b, kind });
        }
    }
}
