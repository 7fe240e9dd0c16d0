//! Building the whole tree anew from the top, by k-d cuts.

use super::listing::Strays;
use super::node::{Entry, NOWHERE, WIDTH, center, number, union};
use super::{Listing, MAX_HEIGHT, Tree, index_of, reserve_lean};
use crate::shape::Rect;
use core::array::from_fn;
use core::ops::{Range, RangeInclusive};

/// Entries in a typical packed node. With all eight, every insertion would split a whole path.
const FILL: usize = 7;

/// Wear for each item at which the tree is packed. Leaves are then nearly three times as wide as when they were new.
const WEAR_PER_ITEM: usize = 2;

/// The tree is packed when it has grown by one part in this many. By then splits have slowed rays by about a tenth.
const GROWTH: usize = 12;

/// Up to this many items are cut exactly, by counting. It is the most that fit below one parent of leaves.
const FEW: usize = WIDTH * WIDTH;

impl Tree {
    /// Each cause takes a number of changes in proportion to the tree, so each change pays a fixed share.
    #[inline]
    pub(super) fn pack_if_due(&mut self) {
        let worn = self.wear as usize > WEAR_PER_ITEM * (self.len + FEW);
        let grown = self.len > self.packed_len + self.packed_len / GROWTH + FEW;
        if worn || grown || self.nodes.len() > self.node_limit || self.height() > MAX_HEIGHT {
            self.pack();
        }
    }

    /// Adds items whose indices are not in the tree. If they are many, it is packed once and for all of them.
    pub fn insert_all(&mut self, items: &[Entry]) {
        if items.len() > self.len / GROWTH + FEW {
            self.pack_with(items);
        } else {
            items.iter().for_each(|&item| self.insert(item));
        }
    }

    #[cold]
    pub(super) fn pack(&mut self) {
        self.pack_with(&[]);
    }

    fn pack_with(&mut self, newcomers: &[Entry]) {
        let mut listing = core::mem::take(&mut self.listing);
        listing.fill(self);
        self.len += newcomers.len();
        listing.reserve(self.len);
        for item in newcomers {
            self.cover_index(index_of(item.key));
            listing.rects.push(item.rect());
            listing.tags.push([item.key, item.layers]);
        }
        self.nodes.clear();
        self.links.clear();
        let height = self.len.saturating_sub(1).max(1).ilog(FILL);
        self.root = self.pack_node(&mut listing, 0..self.len, height).key;
        (self.listing, self.packed_len, self.wear) = (listing, self.len, 0);
        self.node_limit = self.nodes.len() + self.nodes.len() / 4 + WIDTH;
        // One insertion past the limit may split a whole path. So no move allocates a node.
        reserve_lean(&mut self.nodes, self.node_limit + MAX_HEIGHT + 2);
        reserve_lean(&mut self.links, self.node_limit + MAX_HEIGHT + 2);
    }

    /// Makes a node of items that fit below one of this height, and returns its entry.
    fn pack_node(&mut self, listing: &mut Listing, items: Range<usize>, height: u32) -> Entry {
        let key = self.new_node(height as u8);
        if height == 0 {
            items.for_each(|item| self.append(number(key), listing.get(item)));
        } else {
            let count = items.len().div_ceil(FILL.pow(height)).min(WIDTH);
            self.pack_children(listing, number(key), items, count, height - 1);
        }
        self.tighten(number(key))
    }

    /// Shares items about evenly between `count` new children of a node.
    fn pack_children(&mut self, listing: &mut Listing, parent: usize, items: Range<usize>, count: usize, height: u32) {
        if count == 1 {
            let child = self.pack_node(listing, items, height);
            return self.append(parent, child);
        }
        let (len, first_count) = (items.len(), count / 2);
        let even = (len as u64 * first_count as u64 / count as u64) as usize;
        let (room, leeway) = (WIDTH.pow(height + 1), len / 24);
        let least = (even - leeway).max(len.saturating_sub(room.saturating_mul(count - first_count)));
        let most = (even + leeway).min(room.saturating_mul(first_count));
        let middle = match len {
            ..=FEW => cut_few(listing, items.clone(), even),
            _ => cut(listing, items.clone(), items.start + least..=items.start + most),
        };
        self.pack_children(listing, parent, items.start..middle, first_count, height);
        self.pack_children(listing, parent, middle..items.end, count - first_count, height);
    }
}

/// The axis on which the centres of some rects spread most, and their least and greatest there.
#[inline]
fn widest_axis<'a>(rects: impl Iterator<Item = &'a Rect>) -> (usize, f32, f32) {
    let spread = rects.fold(NOWHERE, |spread, rect| {
        let (x, y) = (center(rect.lanes(), 0), center(rect.lanes(), 1));
        union(spread, [x, y, x, y])
    });
    let axis = usize::from(spread[3] as f64 - spread[1] as f64 > spread[2] as f64 - spread[0] as f64);
    (axis, spread[axis], spread[axis + 2])
}

/// Parts items along their widest axis at any place within `wanted`, and returns that place.
///
/// This is quickselect. Its first pivots are guessed as if the items were evenly spread, and one is mostly enough.
fn cut(listing: &mut Listing, mut items: Range<usize>, wanted: RangeInclusive<usize>) -> usize {
    const GUESSES: u64 = 3;
    let (axis, low, high) = widest_axis(listing.rects[items.clone()].iter().step_by((items.len() / FEW) | 1));
    let (mut low, mut high, aim) = (low as f64, high as f64, wanted.start().midpoint(*wanted.end()));
    for attempt in 0u64.. {
        let guess = low + (high - low) * (aim - items.start) as f64 / items.len() as f64;
        let pivot = if attempt < GUESSES {
            rank(guess as f32, 0)
        } else {
            // Fibonacci hashing, of a number that differs each time.
            let hash = (attempt + items.len() as u64 * 64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
            let chosen = listing.get(items.start + hash as usize % items.len());
            rank(center(&chosen.bounds, axis), chosen.key)
        };
        let middle = listing.partition(items.clone(), |rect, key| rank(center(rect.lanes(), axis), key) <= pivot);
        match middle {
            _ if wanted.contains(&middle) => return middle,
            _ if middle < aim => (items.start, low) = (middle, guess),
            _ => (items.end, high) = (middle, guess),
        }
    }
    aim
}

/// Sorts like the coordinate, and then by key, so that no two items are equal.
#[inline(always)]
fn rank(coordinate: f32, key: u32) -> u64 {
    let bits = coordinate.to_bits();
    ((bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)) as u64) << 32 | key as u64
}

/// Brings to the front the `first_len` items that come first along the widest axis, and returns where the others start.
fn cut_few(listing: &mut Listing, items: Range<usize>, first_len: usize) -> usize {
    let rects = &listing.rects[items.clone()];
    let (axis, low, _) = widest_axis(rects.iter());
    let mut ranks = [i32::MAX; FEW];
    for (at, (rank, rect)) in ranks.iter_mut().zip(rects).enumerate() {
        // Floats that are not negative sort like their bits. The lowest bits break ties.
        *rank = (center(rect.lanes(), axis) - low).abs().to_bits() as i32 & -(FEW as i32) | at as i32;
    }
    let (rows, ranks) = (&ranks.as_chunks::<16>().0[..rects.len().div_ceil(16)], &ranks[..rects.len()]);
    let mut first = 0;
    for &own in ranks.iter().rev() {
        let below = rows.iter().fold([0; 4], |sums: [u32; 4], row| {
            from_fn(|lane| sums[lane] + (0..4).map(|part| u32::from(row[4 * part + lane] < own)).sum::<u32>())
        });
        first = 2 * first + u64::from((below.iter().sum::<u32>() as usize) < first_len);
    }
    let (start, front) = (items.start, (1 << first_len) - 1);
    listing.swap_strays(&mut Strays { start, bits: !first & front }, &mut Strays { start, bits: first & !front });
    start + first_len
}
