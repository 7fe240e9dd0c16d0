//! The narrowest gap between any two leaves.

use super::search::{extent_of, is_led_by_second};
use crate::query::convex::Gap;
use crate::query::pair::leaf_gap;
use crate::shape::View;

/// For shapes that do not overlap. `None` if no leaves are within the limit of each other, as when a grid is empty.
pub fn gap(a: View, b: View, limit: f64) -> Option<Gap> {
    let mut best = None::<Gap>;
    let mut keep = |gap_within: &dyn Fn(f64) -> Option<Gap>| {
        let width = best.map_or(limit, |best| best.width);
        best = gap_within(width).filter(|gap| gap.width < width).or(best);
        best.map_or(limit, |best| best.width)
    };
    match (a.composite(), b.composite()) {
        (None, None) => return leaf_gap(a, b),
        (Some(composite), other) if other.is_none() || !is_led_by_second(a, b) => {
            composite.nearest_first(extent_of(b), limit, &mut |leaf| keep(&|limit| gap(leaf.shape, b, limit)));
        }
        (_, composite) => {
            composite?.nearest_first(extent_of(a), limit, &mut |leaf| keep(&|limit| gap(a, leaf.shape, limit)))
        }
    }
    best
}
