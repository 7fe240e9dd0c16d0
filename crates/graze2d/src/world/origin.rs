//! Moving all bodies at once, for a new origin.

use super::storage::BodyStore;
use super::{BodyId, ForTheMover, MoverState};
use crate::math::Vec2;
use alloc::vec::Vec;

impl BodyStore {
    /// Returns the bodies that have a stance. A seat needs no change: it holds a pose of the parent beside that of the child.
    pub fn shift_all(&mut self, shift: Vec2) -> Vec<BodyId> {
        let mut with_stances = Vec::new();
        self.is_searched = false;
        for index in 0..self.stances.room().min(self.ids.index_count()) {
            let stance = self.stances[index];
            if stance != *ForTheMover::BLANK_STANCE
                && let Ok(body) = self.body(self.ids.at(index))
            {
                with_stances.push(body.id());
                self.set_stance(body.id(), ForTheMover::after_shifting(stance, body.rough_magnitude(), shift));
            }
        }
        self.sweeps.shift(shift);
        self.moving.shift(shift);
        self.fixed.shift(shift);
        with_stances
    }
}
