//! The family tree of attached bodies, and each child's place on its parent.
//!
//! A child remembers where it and its parent were when it was last *seated*. Its pose is always worked out from those two,
//! and not from the frame before, so rounding errors never add up.

use crate::broad::pages::{SharedPages, clone_by_fields};
use crate::broad::sorted_pages::SortedPages;
use crate::math::{Pose, Rotation, Vec2};
use crate::world::BodyId;
use alloc::sync::Arc;

/// A child's place on its parent.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Seat {
    pub parent: BodyId,
    /// The child was at `position` when the parent had this pose.
    pub parent_pose: Pose,
    pub position: Vec2,
    /// The parent's and the child's, at one moment. That is a later one for a rider, which stays upright as its parent turns.
    pub rotations: [Rotation; 2],
}

#[derive(Clone, Copy, Default)]
pub struct Link {
    pub seat: Option<Seat>,
    pub child_count: u32,
}

#[derive(Default)]
pub struct Attachments {
    /// By the index of each id.
    pub links: SharedPages<Link, 32>,
    /// Each parent with each of its children. `None` until there has been one.
    pub families: Option<Arc<SortedPages<[BodyId; 2]>>>,
}

clone_by_fields!(Attachments { links, families });

impl Attachments {
    #[inline(always)]
    pub fn link(&self, id: BodyId) -> Option<&Link> {
        self.links.get(id.index())
    }

    #[inline(always)]
    pub fn seat(&self, id: BodyId) -> Option<&Seat> {
        self.link(id)?.seat.as_ref()
    }

    /// Gives a parent to a body that has none.
    pub fn link_up(&mut self, child: BodyId, seat: Seat) {
        self.links[child.index()].seat = Some(seat);
        self.links[seat.parent.index()].child_count += 1;
        Arc::make_mut(self.families.get_or_insert_default()).insert([seat.parent, child]);
    }

    pub fn unlink(&mut self, child: BodyId) {
        if let Some(&Seat { parent, .. }) = self.seat(child) {
            self.links[child.index()].seat = None;
            self.links[parent.index()].child_count -= 1;
            Arc::make_mut(self.families.get_or_insert_default()).remove([parent, child]);
        }
    }

    /// Takes a body out of the family tree. Its children become roots.
    pub fn forget(&mut self, id: BodyId) {
        self.unlink(id);
        while let Some(child) = self.child_after(id, BodyId::from_bits(0)) {
            self.unlink(child);
        }
    }

    #[inline(always)]
    pub fn has_children(&self, id: BodyId) -> bool {
        self.link(id).is_some_and(|link| link.child_count > 0)
    }

    /// Children go by id.
    pub fn child_after(&self, parent: BodyId, earlier: BodyId) -> Option<BodyId> {
        let families = self.families.as_ref().filter(|_| self.has_children(parent))?;
        let [owner, child] = families.first_after([parent, earlier])?;
        (owner == parent).then_some(child)
    }
}
