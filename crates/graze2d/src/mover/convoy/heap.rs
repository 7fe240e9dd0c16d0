//! A body that overlaps many other loose ones is *in a heap*. Those pass through each other, as they already do, and look only at
//! the fixed bodies and a list of the *outsiders*. So a heap costs no more than as many bodies in the open.

use super::party::{Party, bounds_of, overlap};
use crate::Error;
use crate::mover::character::{MAX_SQUEEZE, is_loose};
use crate::mover::sweep::Among;
use crate::world::{BodyRef, Filter};

/// A body that overlaps more loose bodies than this is in a heap.
const MAX_OVERLAPS: usize = 8;

impl Party<'_> {
    pub fn is_in_a_heap(&self, body: BodyRef) -> bool {
        let is_overlapped =
            |other: BodyRef| other.id() != body.id() && is_loose(other) && overlap(body.posed(), other.posed());
        let layers = body.mask() & self.settings.mask;
        let bounds = bounds_of(body).covering_rect();
        // The cheap test of bounds alone rules out nearly every body. It counts the body itself too, hence the + 1.
        self.store.has_more_moving(MAX_OVERLAPS + 1, bounds, layers, &|_| true)
            && self.store.has_more_moving(MAX_OVERLAPS, bounds, layers, &is_overlapped)
    }

    /// For a member in a heap, makes sure that the list of outsiders holds all that it can reach.
    pub fn list_outsiders_near(&mut self, member: usize) -> Result<(), Error> {
        if !self.members[member].is_in_a_heap {
            return Ok(());
        }
        let bounds = bounds_of(self.body(member)?);
        let step_height = self.settings.rules.map_or(0.0, |rules| rules.edge_height);
        let reach = bounds.grown(bounds.size().magnitude() + step_height + MAX_SQUEEZE * self.leader_travel(bounds));
        if self.listed_area.holds(reach) {
            return Ok(());
        }
        // The area doubles, so it is listed only a few times.
        let area = reach.union(self.listed_area);
        self.listed_area = area.grown(0.5 * area.size().magnitude());
        self.moving.clear();
        self.store.visit_region(self.listed_area.covering_rect(), Filter::ALL, |body| {
            self.moving.extend((!body.is_fixed()).then(|| body.id()));
        });
        self.outsiders.clear();
        for index in 0..self.moving.len() {
            let id = self.moving[index];
            let place = if is_loose(self.store.body(id)?) { Some(self.join(id)?) } else { None };
            self.outsiders.extend(place.is_none_or(|place| !self.members[place].is_in_a_heap).then_some(id));
        }
        Ok(())
    }

    /// The bodies that a member looks at.
    pub fn among(&self, member: usize) -> Among<'_> {
        if self.members[member].is_in_a_heap { Among::FixedAnd(self.outsiders) } else { Among::All }
    }
}
