//! The caller's data, by the index of each body. Every clone of a world owns its own.

use crate::broad::pages::{clone_by_fields, reserve_lean};
use alloc::vec::Vec;

pub(crate) struct Data<T> {
    by_index: Vec<Option<T>>,
    /// Used instead if `T` has no size, when even an `Option` would cost a snapshot a byte for each body. Such values
    /// are all alike, so only their number matters.
    units: Vec<T>,
}

clone_by_fields!(Data<T> { by_index, units });

/// Each method but `insert` takes the index of a living body.
impl<T> Data<T> {
    const HAS_SIZE: bool = size_of::<T>() > 0;

    pub const fn new() -> Self {
        Self { by_index: Vec::new(), units: Vec::new() }
    }

    pub fn insert(&mut self, index: usize, value: T) {
        if Self::HAS_SIZE { write_at(&mut self.by_index, index, Some(value), || None) } else { self.units.push(value) }
    }

    pub fn remove(&mut self, index: usize) -> Option<T> {
        if Self::HAS_SIZE { self.by_index[index].take() } else { self.units.pop() }
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        if Self::HAS_SIZE { self.by_index[index].as_ref() } else { self.units.first() }
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        if Self::HAS_SIZE { self.by_index[index].as_mut() } else { self.units.first_mut() }
    }
}

/// Writes to a table by index, and if need be lengthens it with blanks.
#[inline]
pub(super) fn write_at<T>(table: &mut Vec<T>, index: usize, value: T, blank: impl FnMut() -> T) {
    if table.len() <= index {
        reserve_lean(table, index + 1);
        table.resize_with(index + 1, blank);
    }
    table[index] = value;
}
