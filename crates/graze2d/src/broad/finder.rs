//! All intersecting pairs among rects.

use crate::shape::Rect;
use alloc::vec::Vec;

/// Finds the pairs of rects that intersect. It keeps only buffers between calls.
#[derive(Clone, Debug, Default)]
pub struct PairFinder {
    order: Vec<(Rect, u32)>,
    pairs: Vec<(u32, u32)>,
}

impl PairFinder {
    /// A finder that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The indices of each two rects that share a point, once, in either order.
    pub fn within(&mut self, rects: &[Rect]) -> &[(u32, u32)] {
        self.sweep(rects, &[], |a, b| Some((a, b)))
    }

    /// The index in `left` and the index in `right` of each two rects that share a point.
    pub fn between(&mut self, left: &[Rect], right: &[Rect]) -> &[(u32, u32)] {
        let split = left.len() as u32;
        self.sweep(left, right, |a, b| (a < split && b >= split).then(|| (a, b - split)))
    }

    fn sweep(&mut self, left: &[Rect], right: &[Rect], pair: impl Fn(u32, u32) -> Option<(u32, u32)>) -> &[(u32, u32)] {
        self.order.clear();
        self.order.extend(left.iter().chain(right).copied().zip(0..));
        self.order.sort_unstable_by(|(a, i), (b, j)| a.lanes()[0].total_cmp(&b.lanes()[0]).then(i.cmp(j)));
        self.pairs.clear();
        for (at, (a, i)) in self.order.iter().enumerate() {
            let near = self.order[at + 1..].iter().take_while(|(b, _)| b.lanes()[0] <= a.lanes()[2]);
            let hits = near.filter(|(b, _)| b.lanes()[1] <= a.lanes()[3] && a.lanes()[1] <= b.lanes()[3]);
            self.pairs.extend(hits.filter_map(|(_, j)| pair(*i.min(j), *i.max(j))));
        }
        &self.pairs
    }
}
