//! The strongest relation of any two leaves, and which parts overlap.

use super::seams;
use super::search::{Grain, Scope, any_pair};
use super::shortcuts::PlainGrid;
use crate::query::convex::Goal;
use crate::query::{Relation, fast};
use crate::shape::{Composite, View};
use crate::sort::sort;
use alloc::vec::Vec;

#[inline(never)]
pub fn relation(a: View, b: View) -> Relation {
    let [shape, whole] = if a.is_composite() { [b, a] } else { [a, b] };
    let Some(composite) = whole.composite().filter(|_| shape.is_finite()) else { return Relation::Apart };
    let grid = PlainGrid::of(&composite).filter(|_| !shape.is_composite());
    let quick = grid.and_then(|(grid, map)| match map.cells_under(&shape.loose_bounds()) {
        Some(block) => grid.relation(shape, block),
        None => Some(Relation::Apart),
    });
    quick.unwrap_or_else(|| search(a, b))
}

#[inline(never)]
fn search(a: View, b: View) -> Relation {
    let mut is_touching = false;
    let is_overlapping = any_pair([a, b], None, exact_grain([a, b]), &mut |first, second| {
        let relation = fast::relation(first.shape, second.shape);
        is_touching |= relation == Relation::Touching;
        relation == Relation::Overlapping
    });
    if is_overlapping || (is_touching && (is_in_a_seam(a, b) || is_in_a_seam(b, a))) {
        Relation::Overlapping
    } else if is_touching {
        Relation::Touching
    } else {
        Relation::Apart
    }
}

/// Blocks, if they cover exactly what their cells do.
pub(super) fn exact_grain(shapes: [View; 2]) -> Grain {
    let is_turned = |shape: View| shape.composite().is_some_and(|it| it.is_grid() && !it.pose.rotation().keeps_axes());
    if shapes.into_iter().any(is_turned) { Grain::Cells } else { Grain::Blocks }
}

/// Whether any leaf of a shape lies between two tiles of the other.
fn is_in_a_seam(shape: View, other: View) -> bool {
    let Some(grid) = other.composite().filter(Composite::is_grid) else { return false };
    match shape.composite() {
        Some(composite) => composite.any_leaf(&Scope::of(other), &mut |leaf| seams::holds(&grid, leaf.shape)),
        None => seams::holds(&grid, shape),
    }
}

/// The parts of `whole` that a shape overlaps, by rising number.
pub fn overlapped_parts(whole: View, shape: View) -> Vec<u32> {
    let mut numbers = Vec::new();
    match whole.composite() {
        Some(composite) if shape.is_finite() => {
            composite.any_leaf(&Scope::of(shape), &mut |leaf| {
                numbers.extend(fast::meets(leaf.shape, shape, Goal::Overlap).then_some(leaf.id.part));
                false
            });
        }
        _ => numbers.extend(fast::meets(whole, shape, Goal::Overlap).then_some(0)),
    }
    sort(&mut numbers);
    numbers.dedup();
    numbers
}
