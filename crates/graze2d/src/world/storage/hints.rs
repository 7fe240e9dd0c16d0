//! Where each moving body was last seen, in one flat table.
//!
//! The table of ids is shared between clones, so a look-up there goes through three pointers, which would double the cost of
//! a move. A hint is checked against the slot that it names, so it may be stale or missing, and is never cloned.

use super::data::write_at;
use crate::world::BodyId;
use alloc::vec::Vec;

/// By the index of each id.
#[derive(Default)]
pub struct SlotHints(Vec<u32>);

impl SlotHints {
    #[inline(always)]
    pub fn get(&self, id: BodyId) -> Option<usize> {
        self.0.get(id.index()).map(|&slot| slot as usize)
    }

    #[inline]
    pub fn set(&mut self, id: BodyId, slot: usize) {
        write_at(&mut self.0, id.index(), slot as u32, || 0);
    }
}

impl Clone for SlotHints {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}
