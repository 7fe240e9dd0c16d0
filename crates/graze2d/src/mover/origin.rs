//! Moving the origin, for worlds without end.

use super::Mover;
use super::character::Character;
use super::sweep::CONTACT_ULPS;
use super::turning::slip_to;
use super::workspace::Workspace;
use crate::Error;
use crate::math::scalar::ulp;
use crate::math::{Pose, Vec2, finite};
use crate::world::{BodyStore, World};

impl<T> World<T> {
    /// Makes the point `offset` the origin, by taking it off every body's position. Call it when the player has gone far, since
    /// f32 numbers are finest near zero.
    ///
    /// Overlaps go on, bodies keep their floors and their places on their parents, and [swept](crate::Body::swept) bodies do not
    /// count it as a move. Shapes stay as they are, so give each its place by [`Body::at`](crate::Body::at). A position is rounded
    /// once, which with whole numbers, or for a body that gets nearer to the origin by a whole offset, changes nothing. A body that
    /// rounding has put into its floor is lifted out again.
    ///
    /// ```
    /// use graze2d::{Body, Circle, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let ship = world.insert(Body::moving(Circle::new([0.0, 0.0], 8.0)).at([8200.5, 30.0]))?;
    /// world.shift_origin([8192.0, 0.0])?;
    /// assert_eq!(world.position(ship), Some(Vec2::new(8.5, 30.0)));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the offset is not finite.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 2]>) -> Result<(), Error> {
        shift_origin(&mut self.store, &mut self.workspace, finite(offset, "offset")?)
    }
}

fn shift_origin(store: &mut BodyStore, workspace: &mut Workspace, offset: Vec2) -> Result<(), Error> {
    if offset == Vec2::ZERO {
        return Ok(());
    }
    let mover = Mover::slide();
    let settings = mover.checked()?;
    let buffers = &mut workspace.buffers().moves;
    let pushed_by_the_last_move = store.pushed.len();
    // A body and its floor are rounded separately, which can leave the body in the floor. Lift it out, or the overlap would be an
    // event.
    for id in store.shift_all(-offset) {
        let (body, Some(floor)) = (store.body(id)?, store.stance(id).floor) else { continue };
        let rounding = CONTACT_ULPS * ulp(f64::from(body.rough_magnitude()) + f64::from(offset.magnitude()));
        let character = Character::new(store, body, settings);
        let room = character.with_motion(&mut buffers.one_move, |motion| motion.nearest_room(rounding, &[floor]));
        if let Some(position) = room.ok().flatten().filter(|&position| position != body.position()) {
            let pose = Pose::from_parts(position, body.rotation());
            slip_to(store, buffers, settings, (id, pose))?;
        }
    }
    store.pushed.truncate(pushed_by_the_last_move);
    Ok(())
}
