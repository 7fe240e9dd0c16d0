//! Moving the origin, for worlds without end.

use super::storage::BodyStore;
use super::{ForTheMover, MoverState, World};
use crate::Error;
use crate::math::{Vec2, finite};

impl<T> World<T> {
    /// Makes the point `offset` the origin, by taking it off every body's position. Call it when the player has gone far, since
    /// f32 numbers are finest near zero.
    ///
    /// Overlaps go on, bodies keep their floors and their places on their parents, and [swept](crate::Body::swept) bodies do not
    /// count it as a move. Shapes stay as they are, so give each its place by [`Body::at`](crate::Body::at). A position is rounded
    /// once, which with whole numbers, or for a body that gets nearer to the origin by a whole offset, changes nothing.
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
        self.store.shift_all(-finite(offset, "offset")?);
        Ok(())
    }
}

impl BodyStore {
    /// A seat needs no change: it holds a pose of the parent beside that of the child.
    fn shift_all(&mut self, shift: Vec2) {
        if shift == Vec2::ZERO {
            return;
        }
        self.is_searched = false;
        for index in 0..self.stances.room().min(self.ids.index_count()) {
            let stance = self.stances[index];
            if stance != *ForTheMover::BLANK_STANCE
                && let Ok(body) = self.body(self.ids.at(index))
            {
                self.set_stance(body.id(), ForTheMover::after_shifting(stance, body.rough_magnitude(), shift));
            }
        }
        self.sweeps.shift(shift);
        self.moving.shift(shift);
        self.fixed.shift(shift);
    }
}
