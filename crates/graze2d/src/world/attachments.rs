//! Bodies that keep their place on another: attaching, walking a family, and teleports. Following a move is the mover's job.

use super::storage::Seat;
use super::{BodyId, BodyStore, World};
use crate::Error;
use crate::math::{Displacement, Pose, Vec2};

/// Attachments.
impl<T> World<T> {
    /// Makes a body keep the place that it now has on another, through every kind of move. It leaves any earlier parent.
    ///
    /// A body never blocks, or makes a pair with, its parent or that one's ancestors. It can still be moved by itself, and
    /// then keeps its new place.
    ///
    /// A teleport, such as [`set_pose`](Self::set_pose), takes all children along exactly. In a move:
    ///
    /// | Child | Follows | As for |
    /// | --- | --- | --- |
    /// | A sensor | Exactly | A hurtbox, or loot on a lift |
    /// | A fixed or one-way body | Exactly, and carries and pushes as part of one platform | A ship of many bodies |
    /// | Any other | As a rider does: upright, and stopped by solids | A climber on a moving wall |
    ///
    /// ```
    /// use graze2d::{Body, Circle, Mover, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let player = world.insert(Body::moving(Circle::new([0.0, 0.0], 8.0)))?;
    /// let fist = world.insert(Body::moving(Circle::new([0.0, 0.0], 3.0)).at([9.0, 0.0]).sensor())?;
    /// world.attach(fist, player)?;
    /// world.move_body(player, [0.0, 5.0], &Mover::slide())?;
    /// assert_eq!(world.position(fist), Some(Vec2::new(9.0, 5.0)));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an id is stale, or the child would become its own ancestor.
    pub fn attach(&mut self, child: BodyId, parent: BodyId) -> Result<(), Error> {
        self.store.attach(child, parent)
    }

    /// Frees a body from its parent, if it has one. Removing a parent does that for all its children.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn detach(&mut self, child: BodyId) -> Result<(), Error> {
        self.store.home_to_change(child).map(|_| self.store.attachments.unlink(child))
    }

    /// The body that this one is [attached](Self::attach) to. `None` also if the id is stale.
    pub fn parent(&self, child: BodyId) -> Option<BodyId> {
        self.store.parent(child).filter(|_| self.contains(child))
    }
}

/// Reading the family tree. All ids must be those of living bodies.
impl BodyStore {
    /// Whether any body has ever been attached.
    #[inline(always)]
    pub fn may_have_kin(&self) -> bool {
        self.attachments.families.is_some()
    }

    /// Whether a body has a parent or a child.
    #[inline(always)]
    pub fn has_kin(&self, id: BodyId) -> bool {
        self.attachments.link(id).is_some_and(|link| link.seat.is_some() || link.child_count > 0)
    }

    #[inline]
    pub fn parent(&self, id: BodyId) -> Option<BodyId> {
        self.attachments.seat(id).map(|seat| seat.parent)
    }

    /// Whether one of two bodies is an ancestor of the other. Both climb at once, so neighbours in a long chain cost little.
    #[inline]
    pub fn are_kin(&self, a: BodyId, b: BodyId) -> bool {
        let mut above = [self.parent(a), self.parent(b)];
        while above != [None; 2] && above[0] != Some(b) && above[1] != Some(a) {
            above = above.map(|ancestor| self.parent(ancestor?));
        }
        above != [None; 2]
    }

    /// A walk through the descendants of `root`, parents first: the one after `current`, which is at first the root. Unless
    /// it `descends`, it passes over those of `current`. It needs no stack, so a chain may have any length.
    pub fn next_descendant(&self, root: BodyId, mut current: BodyId, descends: bool) -> Option<BodyId> {
        let mut next = self.attachments.child_after(current, BodyId::from_bits(0)).filter(|_| descends);
        while next.is_none() && current != root {
            let parent = self.parent(current)?;
            next = self.attachments.child_after(parent, current);
            current = parent;
        }
        next
    }

    pub fn descendants(&self, root: BodyId) -> impl Iterator<Item = BodyId> {
        core::iter::successors(Some(root), move |&current| self.next_descendant(root, current, true)).skip(1)
    }

    /// Where a child belongs, now that its parent is where it is.
    pub fn seated_pose(&self, child: BodyId) -> Option<Pose> {
        let seat = self.attachments.seat(child)?;
        let to = self.body(seat.parent).ok()?.pose();
        let travel = Displacement { from: seat.parent_pose, to }.travel_at(seat.position.to_f64());
        let turn = Displacement { from: Pose::from_parts(Vec2::ZERO, seat.rotations[0]), to };
        Some(Pose::from_parts((seat.position.to_f64() + travel).round(), turn.turn_rotation(seat.rotations[1])))
    }
}

/// Changing it.
impl BodyStore {
    fn attach(&mut self, child: BodyId, parent: BodyId) -> Result<(), Error> {
        let seat = self.present_seat(child, parent)?;
        let mut ancestors = core::iter::successors(Some(parent), |&id| self.parent(id));
        if child == parent || (self.attachments.has_children(child) && ancestors.any(|id| id == child)) {
            return Err(Error::AttachmentCycle);
        }
        self.is_searched = false;
        self.attachments.unlink(child);
        self.attachments.link_up(child, seat);
        Ok(())
    }

    fn present_seat(&self, child: BodyId, parent: BodyId) -> Result<Seat, Error> {
        let own = self.body(child)?.pose();
        let parent_pose = self.body(parent)?.pose();
        Ok(Seat { parent, parent_pose, position: own.position(), rotations: [parent_pose.rotation(), own.rotation()] })
    }

    /// Makes the place that a body now has on its parent its own. One that `has_kept_its_place` takes only its new rotation.
    pub fn reseat(&mut self, child: BodyId, has_kept_its_place: bool) -> Result<(), Error> {
        if let Some(&old) = self.attachments.seat(child) {
            let new = self.present_seat(child, old.parent)?;
            let seat = if has_kept_its_place { Seat { rotations: new.rotations, ..old } } else { new };
            self.attachments.links[child.index()].seat = Some(seat);
        }
        Ok(())
    }

    /// Gives a body a pose, and takes all its descendants along.
    #[inline(never)]
    pub(super) fn teleport_family(&mut self, id: BodyId, pose: Pose) -> Result<(), Error> {
        self.place(id, pose)?;
        self.reseat(id, false)?;
        self.take_along(id, |_| true)
    }

    /// Puts the descendants of a body where they belong. One that is not `taken` stays, and so do its own.
    pub fn take_along(&mut self, id: BodyId, is_taken: impl Fn(super::BodyRef) -> bool) -> Result<(), Error> {
        let mut next = self.next_descendant(id, id, true);
        while let Some(child) = next {
            let pose = self.seated_pose(child).filter(|_| self.body(child).is_ok_and(&is_taken));
            if let Some(pose) = pose {
                self.place(child, pose)?;
            }
            next = self.next_descendant(id, child, pose.is_some());
        }
        Ok(())
    }
}
