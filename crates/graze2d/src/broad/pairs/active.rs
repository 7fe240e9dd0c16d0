//! The boxes that a scan has yet to finish.

use super::output::Hits;
use alloc::vec::Vec;

/// The boxes that have more slots to test.
#[derive(Default)]
pub struct Active {
    /// The first of each eight consecutive boxes that are tested together.
    pub groups: SlotList,
    pub singles: SlotList,
    pub group_hits: Vec<u32>,
    pub single_hits: Vec<Hits>,
}

/// The first `len` of `slots`. There is always room to write eight more.
#[derive(Default)]
pub struct SlotList {
    pub slots: Vec<u32>,
    pub len: usize,
}
