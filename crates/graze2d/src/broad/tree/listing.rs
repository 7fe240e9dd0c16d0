//! The items of a tree as flat lists.

use super::node::{Entry, Node, WIDTH, number};
use super::{Tree, reserve_lean};
use crate::shape::Rect;
use alloc::vec::Vec;
use core::ops::Range;

/// Holds nothing from one use to the next, so a clone starts empty.
#[derive(Default)]
pub struct Listing {
    pub rects: Vec<Rect>,
    /// The key and the layers of each.
    pub tags: Vec<[u32; 2]>,
}

impl Clone for Listing {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Listing {
    /// Makes room for the items of a tree.
    #[inline]
    pub fn reserve(&mut self, len: usize) {
        reserve_lean(&mut self.rects, len + WIDTH);
        reserve_lean(&mut self.tags, len + WIDTH);
    }

    /// Sets the length. The items are left over from some earlier use.
    pub fn resize(&mut self, len: usize) {
        self.reserve(len);
        self.rects.resize(len, Rect::default());
        self.tags.resize(len, [0; 2]);
    }

    pub(super) fn fill(&mut self, tree: &Tree) {
        self.reserve(tree.len);
        self.rects.resize(tree.len + WIDTH, Rect::default());
        self.tags.resize(tree.len + WIDTH, [0; 2]);
        let mut len = 0;
        let mut list = |leaf: usize| {
            self.write(len, &tree.nodes[leaf]);
            len += tree.links[leaf].count as usize;
        };
        tree.for_each_node(1, |at| match tree.links[at].height {
            0 => list(at),
            1 => tree.nodes[at].keys[..tree.links[at].count as usize].iter().for_each(|&key| list(number(key))),
            _ => {}
        });
        self.resize(len);
    }

    /// Writes all eight lanes, to spare a hard branch. The next leaf overwrites the vacant ones.
    #[inline(always)]
    fn write(&mut self, at: usize, leaf: &Node) {
        let ([min_x, min_y, max_x, max_y], rects) = (leaf.rows, &mut self.rects[at..at + WIDTH]);
        for lane in 0..WIDTH {
            rects[lane] = Rect::from_lanes([min_x[lane], min_y[lane], max_x[lane], max_y[lane]]);
        }
        let tags: [[u32; 2]; WIDTH] = core::array::from_fn(|lane| [leaf.keys[lane], leaf.layers[lane]]);
        self.tags[at..at + WIDTH].copy_from_slice(&tags);
    }

    #[inline(always)]
    pub(super) fn get(&self, at: usize) -> Entry {
        let [key, layers] = self.tags[at];
        Entry { bounds: *self.rects[at].lanes(), key, layers }
    }

    /// Brings to the front of a range the items for whose rect and key `first` is true. Returns where the others start.
    ///
    /// Blocks at both ends are tested without branches, and their strays swapped (Edelkamp and Weiss, 2016).
    #[inline(always)]
    pub fn partition(&mut self, range: Range<usize>, first: impl Fn(&Rect, u32) -> bool) -> usize {
        let Range { mut start, mut end } = range;
        let (mut front, mut back) = (Strays::default(), Strays::default());
        while start < end {
            let len = (end - start).min(u64::BITS as usize);
            if front.bits == 0 {
                front = self.strays(start..start + len, |rect, key| !first(rect, key));
                start += len;
            } else {
                back = self.strays(end - len..end, &first);
                end -= len;
            }
            self.swap_strays(&mut front, &mut back);
        }
        // Strays are left on at most one side, and move the border their way.
        while front.bits != 0 {
            let last = front.bits.ilog2();
            (start, front.bits) = (start - 1, front.bits ^ 1 << last);
            self.swap(front.start + last as usize, start);
        }
        while back.bits != 0 {
            self.swap(back.take(), start);
            start += 1;
        }
        start
    }

    #[inline(always)]
    fn strays(&self, block: Range<usize>, is_stray: impl Fn(&Rect, u32) -> bool) -> Strays {
        let items = self.rects[block.clone()].iter().zip(&self.tags[block.clone()]).rev();
        let bits = items.fold(0, |bits, (rect, &[key, _])| 2 * bits + u64::from(is_stray(rect, key)));
        Strays { start: block.start, bits }
    }

    #[inline(always)]
    pub(super) fn swap_strays(&mut self, front: &mut Strays, back: &mut Strays) {
        for _ in 0..front.bits.count_ones().min(back.bits.count_ones()) {
            self.swap(front.take(), back.take());
        }
    }

    #[inline(always)]
    fn swap(&mut self, a: usize, b: usize) {
        self.rects.swap(a, b);
        self.tags.swap(a, b);
    }
}

/// The items on the wrong side in a block of a listing, one to a bit.
#[derive(Default)]
pub(super) struct Strays {
    pub start: usize,
    pub bits: u64,
}

impl Strays {
    #[inline(always)]
    fn take(&mut self) -> usize {
        let at = self.start + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        at
    }
}
