//! Joins full cells into rectangles.

/// A rectangle of cells of one kind.
#[derive(Clone, Copy)]
pub struct Patch {
    pub first: [i32; 2],
    pub size: [i32; 2],
    pub kind: usize,
}

impl Patch {
    /// Grows along an axis to take in `next`, if that carries straight on from it.
    pub fn absorb(&mut self, next: &Self, axis: usize) -> bool {
        let across = 1 - axis;
        let fits = self.first[axis] + self.size[axis] == next.first[axis]
            && (self.first[across], self.size[across], self.kind) == (next.first[across], next.size[across], next.kind);
        if fits {
            self.size[axis] += next.size[axis];
        }
        fits
    }
}

/// Joins patches of one row into the longest runs, and then stacks runs of the same extent. Rows come first because
/// floors are what things slide along. The result is in reading order. `may_grow` takes a kind and an axis.
pub fn merge(patches: &mut Vec<Patch>, may_grow: impl Fn(usize, usize) -> bool) {
    let reading_order = |patch: &Patch| [patch.first[1], patch.first[0]];
    patches.sort_unstable_by_key(reading_order);
    patches.dedup_by(|next, earlier| may_grow(next.kind, 0) && earlier.absorb(next, 0));
    patches.sort_unstable_by_key(|patch| patch.first);
    patches.dedup_by(|next, earlier| may_grow(next.kind, 1) && earlier.absorb(next, 1));
    patches.sort_unstable_by_key(reading_order);
}
