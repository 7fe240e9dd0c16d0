//! What decides whether a body is considered at all, and its entry in a tree.

use super::geometry::Geometry;
use crate::broad::tree::{Entry, INDEX_BITS};
use crate::shape::Shape;

// A body's key in the tree is its index and these flags, which spare most searches a look at the body.

/// The placed shape is a rect. In a tree, also that the entry's bounds are that very rect.
pub const BOXED: u32 = 1 << INDEX_BITS;
pub const SENSOR: u32 = 2 << INDEX_BITS;
pub const FIXED: u32 = 4 << INDEX_BITS;
/// The mask lacks a layer, or the body is on none. Two bodies without this flag always meet.
pub const PICKY: u32 = 8 << INDEX_BITS;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Traits {
    pub key: u32,
    pub layers: u32,
    pub mask: u32,
}

impl Traits {
    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        (self.mask & other.layers != 0) & (other.mask & self.layers != 0)
    }

    #[inline]
    pub fn set_flag(&mut self, flag: u32, on: bool) {
        self.key = self.key & !flag | if on { flag } else { 0 };
    }

    /// Brings the flags that follow from the rest up to date, and returns the body's entry for the tree.
    #[inline]
    pub fn settle(&mut self, geometry: &Geometry) -> Entry {
        self.set_flag(BOXED, matches!(*geometry.placed(), Shape::Rect(_)));
        self.set_flag(PICKY, self.mask != u32::MAX || self.layers == 0);
        self.entry(geometry)
    }

    #[inline(always)]
    pub fn entry(&self, geometry: &Geometry) -> Entry {
        let key = if geometry.leeway().is_some() { self.key & !BOXED } else { self.key };
        Entry { bounds: *geometry.loose_bounds().lanes(), key, layers: self.layers }
    }
}
