//! The narrowest gap between any two leaves.

use super::search::is_led_by_second;
use crate::math::DVec2;
use crate::query::convex::Gap;
use crate::query::gauge::{Gauge, extent_of};
use crate::query::pair::leaf_gap;
use crate::shape::{Composite, DRect, Leaf, View};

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
            nearest_first(&composite, b, limit, &mut |leaf| keep(&|limit| gap(leaf.shape, b, limit)));
        }
        (_, composite) => nearest_first(&composite?, a, limit, &mut |leaf| keep(&|limit| gap(a, leaf.shape, limit))),
    }
    best
}

fn nearest_first(composite: &Composite, shape: View, limit: f64, visit: &mut dyn FnMut(&Leaf) -> f64) {
    let extent = extent_of(shape);
    if composite.is_finer_than(extent) {
        let gauge = Gauge::new(shape, DRect::at(DVec2::ZERO), composite.noise_in(extent));
        composite.exposed_first(limit, &|bounds| gauge.gap_to(bounds), visit);
    } else {
        composite.exposed_first(limit, &|bounds| extent.gap_to(bounds), visit);
    }
}
