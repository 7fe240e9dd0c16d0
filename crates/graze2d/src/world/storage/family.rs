//! The family tree of attached bodies, and each child's place on its parent.
//!
//! A child remembers where it and its parent were when it was last *seated*. Its pose is always worked out from those two,
//! and not from the frame before, so rounding errors never add up.

use crate::broad::pages::{SharedPages, clone_by_fields};
use crate::broad::sorted_pages::SortedPages;
use crate::math::{Displacement, Few, Pose, Rotation, Vec2};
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
    /// The parent's and the child's rotations at one moment. For a rider, which stays upright as its parent turns, that moment is
    /// later than the one of `parent_pose`.
    pub rotations: [Rotation; 2],
}

impl Seat {
    /// The child is where it would be if the parent were at the origin, unturned.
    pub fn at_local_pose(parent: BodyId, pose: Pose) -> Self {
        let rotations = [Rotation::IDENTITY, pose.rotation()];
        Self { parent, parent_pose: Pose::IDENTITY, position: pose.position(), rotations }
    }

    pub fn local_pose(&self) -> Pose {
        let arm = self.position.to_f64() - self.parent_pose.position().to_f64();
        let turn_back = Displacement { from: Pose::from_parts(Vec2::ZERO, self.rotations[0]), to: Pose::IDENTITY };
        Pose::from_parts(self.parent_pose.rotation().turn_back(arm).round(), turn_back.turn_rotation(self.rotations[1]))
    }

    /// In a mirror image of both bodies, the child has the mirrored place on its parent.
    pub fn mirrored(self) -> Self {
        let rotations = self.rotations.each(Rotation::reversed);
        Self { parent_pose: self.parent_pose.mirrored(), position: self.position.mirrored(), rotations, ..self }
    }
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
    #[inline]
    pub fn link(&self, id: BodyId) -> Option<&Link> {
        self.links.get(id.index())
    }

    #[inline]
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

    #[inline]
    pub fn has_children(&self, id: BodyId) -> bool {
        self.link(id).is_some_and(|link| link.child_count > 0)
    }

    /// The parent's child with the lowest id after `earlier`.
    pub fn child_after(&self, parent: BodyId, earlier: BodyId) -> Option<BodyId> {
        let families = self.families.as_ref().filter(|_| self.has_children(parent))?;
        let [owner, child] = families.first_after([parent, earlier])?;
        (owner == parent).then_some(child)
    }
}
