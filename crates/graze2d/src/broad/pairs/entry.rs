//! The boxes as the search holds them.

use crate::broad::lanes::Corners;
use crate::shape::Rect;

/// Id flag: the box began in an earlier strip. Two guests have met there already.
pub const GUEST: u32 = 1 << 31;
/// Id flag: the box is of the second of two sets. The bits below it hold the index.
pub const RIGHT: u32 = 1 << 30;

/// An id without its flags.
#[inline(always)]
pub fn index(id: u32) -> usize {
    (id & (RIGHT - 1)) as usize
}

/// A box with its index and flags.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct StripEntry {
    pub corners: Corners,
    pub id: u32,
}

impl StripEntry {
    #[inline(always)]
    pub fn low(&self, axis: Axis) -> f32 {
        self.corners[axis as usize]
    }

    #[inline(always)]
    pub fn high(&self, axis: Axis) -> f32 {
        self.corners[axis as usize + 2]
    }

    #[inline(always)]
    pub fn as_guest(self) -> Self {
        Self { id: self.id | GUEST, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    #[inline(always)]
    pub fn other(self) -> Self {
        if self == Self::X { Self::Y } else { Self::X }
    }
}

/// Which two entries make a pair. Two guests never do.
#[derive(Clone, Copy, PartialEq)]
pub enum Pairing {
    Any,
    /// One with this id flag and one without.
    Across(u32),
}

/// The rects to search, as one sequence. Within one set, `right` is empty.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub left: &'a [Rect],
    pub right: &'a [Rect],
}

impl<'a> Input<'a> {
    pub fn len(self) -> usize {
        self.left.len() + self.right.len()
    }

    pub fn pairing(self) -> Pairing {
        if self.right.is_empty() { Pairing::Any } else { Pairing::Across(RIGHT) }
    }

    #[inline(always)]
    pub fn get(self, position: usize) -> &'a Corners {
        self.left.get(position).unwrap_or_else(|| &self.right[position - self.left.len()]).lanes()
    }

    /// Each set, with the id of its first rect.
    pub fn sets(self) -> [(&'a [Rect], u32); 2] {
        [(self.left, 0), (self.right, RIGHT)]
    }

    /// Runs of at most `len` rects, each with the id of its first.
    pub fn runs(self, len: usize) -> impl Iterator<Item = (&'a [Rect], u32)> {
        self.sets().into_iter().flat_map(move |(rects, first_id)| rects.chunks(len).zip((first_id..).step_by(len)))
    }
}
