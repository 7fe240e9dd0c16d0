//! How the trees and the search for pairs name a body: an index, and flags that spare most searches a look at it.
//!
//! The index of a fixed body is that of its id. The index of a moving body is its slot.

use crate::broad::tree::INDEX_BITS;

/// The placed shape is the very rect that is listed with the key.
pub const BOXED: u32 = 1 << INDEX_BITS;
pub const SENSOR: u32 = 2 << INDEX_BITS;
/// In the lists of a search for pairs, where sensors are like any other body: a moving circle around its own origin.
pub const ROUND: u32 = SENSOR;
pub const FIXED: u32 = 4 << INDEX_BITS;
/// A fixed body that is the first to have its index, as nearly all of a level are. Its id follows from the key.
pub const FIRST: u32 = 8 << INDEX_BITS;

#[inline(always)]
pub fn flag_if(condition: bool, flag: u32) -> u32 {
    if condition { flag } else { 0 }
}
