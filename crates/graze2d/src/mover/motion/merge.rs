//! Merging a block of tiles into a few large rects, so that a search need not walk along every seam.

use crate::math::Few;
use crate::math::scalar::sort_key;
use crate::shape::Rect;
use crate::sort::sort_by_key;
use alloc::vec::Vec;

/// Joins rects into rows, and then rows into blocks. Cracks up to `gap` wide are filled.
pub fn merge(rects: &mut Vec<Rect>, gap: f64) {
    for along in [0, 1] {
        let across = 1 - along;
        let lane = |rect: &Rect| [rect.lanes()[across], rect.lanes()[across + 2]];
        sort_by_key(rects, |rect| {
            let [low, high] = lane(rect).each(|side| u128::from(sort_key(side)));
            low << 64 | high << 32 | u128::from(sort_key(rect.lanes()[along]))
        });
        rects.dedup_by(|next, run| {
            let crack = f64::from(next.lanes()[along]) - f64::from(run.lanes()[along + 2]);
            let joins = lane(next) == lane(run) && crack <= gap;
            if joins {
                *run = run.union(next);
            }
            joins
        });
    }
}
