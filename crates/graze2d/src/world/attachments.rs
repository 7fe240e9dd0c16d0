//! Bodies that keep their place on another: attaching, walking a family, and teleports. Following a move is the mover's job.

use super::storage::Seat;
use super::{BodyId, BodyStore, World};
use crate::Error;
use crate::math::{Displacement, Few, Pose, Vec2};
use crate::query::Collide;
use alloc::vec::Vec;

/// Attachments.
impl<T> World<T> {
    /// Makes a body keep the place that it now has on another, through every kind of move. It leaves any earlier parent.
    ///
    /// A body never blocks, or makes a pair with, its parent or that one's ancestors. It can still be moved by itself, and
    /// then keeps its new place.
    ///
    /// A *family* is a body with the sensors that are attached to it, directly or through other sensors. Its members make no pair
    /// with each other, so a sword does not hit its owner's hurtbox. Two passengers of one raft are two families.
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

    /// A body's pose in its parent's own coordinates, or without a parent in the world's. `None` if the id is stale.
    pub fn local_pose(&self, child: BodyId) -> Option<Pose> {
        let pose = self.store.body(child).ok()?.pose();
        Some(self.store.attachments.seat(child).map_or(pose, Seat::local_pose))
    }

    /// Teleports a body to a [local pose](Self::local_pose): a turret as it aims, or a hitbox in each frame of an animation.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_local_pose(&mut self, child: BodyId, pose: Pose) -> Result<(), Error> {
        self.store.set_local_pose(child, pose)
    }

    /// Makes a body face the other way: negates x in its own coordinates, for its shape, its one-way normal, and all that is
    /// attached to it. Its pose stays, and mirroring twice gives the same bits back. Like [`set_shape`](Self::set_shape),
    /// it pays no heed to what is in the way.
    ///
    /// ```
    /// use graze2d::{Body, Rect, World};
    ///
    /// let mut world = World::new();
    /// let knight = world.insert(Body::moving(Rect::new(-6.0, 0.0, 12.0, 24.0)).at([100.0, 0.0]))?;
    /// let sword = world.insert(Body::moving(Rect::new(0.0, 0.0, 20.0, 2.0)).at([106.0, 12.0]).sensor())?;
    /// world.attach(sword, knight)?;
    /// world.mirror(knight)?;
    /// assert_eq!(world.body(sword).unwrap().bounds(), Rect::new(74.0, 12.0, 20.0, 2.0));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale.
    pub fn mirror(&mut self, id: BodyId) -> Result<(), Error> {
        self.store.mirror(id)
    }
}

/// Reading the family tree. All ids must be those of living bodies.
impl BodyStore {
    /// Whether any body has ever been attached.
    #[inline]
    pub fn may_have_kin(&self) -> bool {
        self.attachments.families.is_some()
    }

    /// Whether a body has a parent or a child.
    #[inline]
    pub fn has_kin(&self, id: BodyId) -> bool {
        self.attachments.link(id).is_some_and(|link| link.seat.is_some() || link.child_count > 0)
    }

    #[inline]
    pub fn parent(&self, id: BodyId) -> Option<BodyId> {
        self.attachments.seat(id).map(|seat| seat.parent)
    }

    /// Whether two bodies never meet: one is an ancestor of the other, or they are of one family.
    pub fn are_kin(&self, a: BodyId, b: BodyId) -> bool {
        let both_have_parents = || self.parent(a).is_some() && self.parent(b).is_some();
        self.are_in_line(a, b) || (both_have_parents() && self.head_of_family(a) == self.head_of_family(b))
    }

    /// Whether a body is in the family of a `member`, whose id may be stale.
    pub fn is_in_family_of(&self, member: BodyId, body: BodyId) -> bool {
        self.ids.home(member).is_ok() && self.head_of_family(member) == self.head_of_family(body)
    }

    /// The first of a body and its ancestors that is no sensor, or else the last.
    fn head_of_family(&self, mut id: BodyId) -> BodyId {
        while let Some(parent) = self.parent(id)
            && self.body(id).is_ok_and(|body| body.is_sensor())
        {
            id = parent;
        }
        id
    }

    /// Whether one of two bodies is an ancestor of the other. Both climb at once, so neighbours in a long chain cost little.
    fn are_in_line(&self, a: BodyId, b: BodyId) -> bool {
        let mut above = [self.parent(a), self.parent(b)];
        while above != [None; 2] && above[0] != Some(b) && above[1] != Some(a) {
            above = above.each(|ancestor| self.parent(ancestor?));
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

    /// Whether all that is attached to a body simply follows it, and is in nobody's way.
    pub fn leads_only_sensors(&self, root: BodyId) -> bool {
        self.descendants(root).all(|child| self.body(child).is_ok_and(|body| body.is_sensor()))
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

    fn set_local_pose(&mut self, child: BodyId, pose: Pose) -> Result<(), Error> {
        self.body(child)?;
        let Some(parent) = self.parent(child) else { return self.set_pose(child, pose) };
        self.attachments.links[child.index()].seat = Some(Seat::at_local_pose(parent, pose));
        self.place(child, self.seated_pose(child).unwrap_or(pose))?;
        self.take_along(child, |_| true)
    }

    /// Each seat is mirrored as it is stored, which loses nothing.
    fn mirror(&mut self, root: BodyId) -> Result<(), Error> {
        self.body(root)?;
        let bodies: Vec<BodyId> = [root].into_iter().chain(self.descendants(root)).collect();
        for &child in &bodies[1..] {
            // A rider may be off its seat by rounding.
            if self.seated_pose(child) != Some(self.body(child)?.pose()) {
                self.reseat(child, false)?;
            }
            let seat = &mut self.attachments.links[child.index()].seat;
            *seat = seat.map(Seat::mirrored);
        }
        for &id in &bodies {
            let body = self.body(id)?;
            let normal = body.attributes.one_way();
            self.set_shape(id, body.local_shape().scaled(Vec2::MIRROR)?)?;
            if let Some(normal) = normal {
                self.change_attributes(id, &|attributes| attributes.set_one_way(Some(normal.mirrored())))?;
            }
        }
        self.take_along(root, |_| true)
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
