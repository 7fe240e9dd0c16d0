//! How the indexes and the search for pairs name a body: an index, and flags that spare most searches a look at it.
//!
//! The index of a fixed body is that of its id. The index of a moving body is its slot.

use crate::broad::tree::INDEX_BITS;

/// A fixed body whose placed shape is the very rect that is listed with the key.
pub const BOXED: u32 = 1 << INDEX_BITS;
pub const SENSOR: u32 = 2 << INDEX_BITS;
pub const FIXED: u32 = 4 << INDEX_BITS;
/// A fixed body that is the first to have its index, as nearly all of a level are. Its id follows from the key.
pub const FIRST: u32 = 8 << INDEX_BITS;

/// The body's envelope is its shape. It takes the place of `SENSOR` in a search for pairs, where sensors are like any
/// other body.
pub const ROUNDED: u32 = SENSOR;

/// A moving circle around its own origin, whose core need not be read. It takes the place of `FIRST` in that search.
pub const DISC: u32 = FIRST;

#[inline]
pub fn flag_if(condition: bool, flag: u32) -> u32 {
    if condition { flag } else { 0 }
}
