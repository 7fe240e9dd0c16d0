//! Searches among the leaves of a grid or a compound. Each may offer more leaves than it must, but never fewer.

use super::cells::CellSearch;
use crate::math::DVec2;
use crate::query::convex::Goal;
use crate::query::fast;
use crate::query::gauge::{Gauge, extent_of};
use crate::query::regions::tolerance;
use crate::shape::{Cells, Composite, Compound, DRect, Leaf, LeafId, Rect, Role, Source, View};

/// Under a shape whose box holds more cells than this, so many are missed by the shape itself that a gauge pays.
const MANY_CELLS: f64 = 256.0;

/// How the full cells of a grid are handed out.
#[derive(Clone, Copy, PartialEq)]
pub enum Grain {
    Cells,
    /// Neighbours are merged into rects. In a grid that is turned, these differ from their cells by rounding.
    Blocks,
}

/// Where to search.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub area: DRect,
    pub sieve: Option<Sieve<'a>>,
    pub grain: Grain,
}

/// What the leaves in an area must meet. It spares searching all the box of a long diagonal.
#[derive(Clone, Copy)]
pub enum Sieve<'a> {
    Shape(View<'a>),
    /// A shape on its way.
    Path(&'a Gauge, DVec2),
    /// Any other test of a box.
    Test(&'a dyn Fn(&Rect) -> bool),
}

impl<'a> Scope<'a> {
    #[inline]
    pub fn of(shape: View<'a>) -> Self {
        Self {
            area: extent_of(shape),
            sieve: (!shape.is_composite()).then_some(Sieve::Shape(shape)),
            grain: Grain::Cells,
        }
    }

    #[inline]
    pub fn within(area: DRect, grain: Grain) -> Self {
        Self { area, sieve: None, grain }
    }

    pub(super) fn admits(&self, bounds: &Rect) -> bool {
        self.sieve.is_none_or(|sieve| sieve.admits(bounds))
    }
}

impl Sieve<'_> {
    /// False only if no leaf with these bounds meets the shape.
    pub fn admits(self, bounds: &Rect) -> bool {
        bounds.is_saturated()
            || match self {
                Self::Shape(shape) => fast::meets(shape, View::Rect(bounds), Goal::Touch),
                Self::Path(gauge, motion) => gauge.time_to(bounds, motion) <= 1.0,
                Self::Test(admits) => admits(bounds),
            }
    }
}

/// Whether a shape is a grid.
#[inline]
pub(super) fn is_grid(shape: View) -> bool {
    shape.composite().is_some_and(|composite| composite.is_grid())
}

impl Composite<'_> {
    /// Offers `found` the leaves in a scope, until it returns true.
    pub fn any_leaf(&self, scope: &Scope, found: &mut dyn FnMut(&Leaf) -> bool) -> bool {
        let compound = match self.source {
            Source::Grid(grid) => return self.any_tile(&grid.cells, scope, found),
            Source::Compound(compound) => compound,
        };
        let (tree, sorted) = compound.tree();
        let is_in_area = |bounds: &Rect| scope.area.may_meet(bounds) || bounds.is_saturated();
        let near = |stored: &Rect| {
            let bounds = self.loose_cover(stored);
            is_in_area(&bounds) && scope.admits(&bounds)
        };
        tree.any(sorted.len(), &near, &mut |place| {
            let (index, stored) = sorted[place];
            let mut is_found = false;
            if is_in_area(&self.loose_cover(&stored)) {
                self.visit_compound_leaf(compound, index, &mut |leaf| is_found = is_found || found(leaf));
            }
            is_found
        })
    }

    /// Visits the leaves that a moving box meets, roughly in the order in which it does. Each visit returns the latest
    /// time, from 0 to 1, that is still of interest.
    pub fn along(&self, start: DRect, motion: DVec2, latest: f64, mut visit: impl FnMut(&Leaf) -> f64) {
        match self.source {
            Source::Grid(grid) => self.tiles_along(&grid.cells, start, motion, latest, &mut visit),
            Source::Compound(compound) => {
                self.least_in_compound(compound, latest, &|bounds| start.time_to(bounds, motion), &mut visit);
            }
        }
    }

    /// The same for a shape.
    pub fn along_shape(&self, shape: View, motion: DVec2, latest: f64, mut visit: impl FnMut(&Leaf) -> f64) {
        let start = extent_of(shape);
        if !self.is_finer_than(start) {
            return self.along(start, motion, latest, visit);
        }
        let area = start.swept(motion);
        let gauge = Gauge::new(shape, DRect::at(DVec2::ZERO), self.noise_in(area));
        self.cheapest_first(area, latest, &|bounds| gauge.time_to(bounds, motion), &mut visit);
    }

    /// Whether it is a grid of which a box holds many cells.
    #[inline]
    pub fn is_finer_than(&self, area: DRect) -> bool {
        let size = area.size();
        self.cells().is_some_and(|cells| {
            size.x * size.y > MANY_CELLS * f64::from(cells.cell_size.x) * f64::from(cells.cell_size.y)
        })
    }

    /// That of measuring between its leaves and anything in an area.
    pub(super) fn noise_in(&self, area: DRect) -> f64 {
        tolerance(area.union(self.loose_cover(&self.local_bounds()).into()).magnitude())
    }

    /// Visits the leaves that could cost `limit` or less, roughly the cheapest first, but not cells that lie between four full
    /// ones. `bound` is the least that a leaf in a box can cost. Each visit returns a new limit.
    pub fn exposed_first(&self, limit: f64, bound: &dyn Fn(&Rect) -> f64, visit: &mut dyn FnMut(&Leaf) -> f64) {
        match self.source {
            Source::Grid(grid) => {
                let search = CellSearch { cells: &grid.cells, bits: Cells::exposed_bits, bound };
                self.least_tile(&search, grid.cells.whole(), &mut { limit }, visit);
            }
            Source::Compound(compound) => self.least_in_compound(compound, limit, bound, visit),
        }
    }

    /// The same for all the leaves in an area.
    pub fn cheapest_first(
        &self,
        area: DRect,
        limit: f64,
        bound: &dyn Fn(&Rect) -> f64,
        visit: &mut dyn FnMut(&Leaf) -> f64,
    ) {
        match self.source {
            Source::Grid(grid) => {
                let search =
                    CellSearch { cells: &grid.cells, bits: |cells, word, row| cells.bits(word, row).present, bound };
                if let Some(block) = self.block_near(&grid.cells, area, &grid.cells.reach) {
                    self.least_tile(&search, block, &mut { limit }, visit);
                }
            }
            Source::Compound(compound) => self.least_in_compound(compound, limit, bound, visit),
        }
    }

    fn least_in_compound(
        &self,
        compound: &Compound,
        mut best: f64,
        bound: &dyn Fn(&Rect) -> f64,
        visit: &mut dyn FnMut(&Leaf) -> f64,
    ) {
        let (tree, sorted) = compound.tree();
        let cost = |stored: &Rect| self.least_cost(stored, bound);
        tree.least(sorted.len(), best, &cost, &mut |place| {
            let (index, stored) = sorted[place];
            let cost = cost(&stored);
            if cost <= best && cost < f64::INFINITY {
                self.visit_compound_leaf(compound, index, &mut |leaf| best = visit(leaf));
            }
            best
        });
    }

    /// The least that a leaf in a rect can cost, once placed.
    pub(super) fn least_cost(&self, stored: &Rect, bound: &dyn Fn(&Rect) -> f64) -> f64 {
        let bounds = self.loose_cover(stored);
        if bounds.is_saturated() { f64::MIN } else { bound(&bounds) }
    }
}

impl<'a> Leaf<'a> {
    /// A shape that is not composite, which is its own only leaf.
    #[inline]
    pub fn whole(shape: View<'a>) -> Self {
        Self { id: LeafId::default(), role: Role::Solid, shape }
    }
}

impl View<'_> {
    /// Like [`Composite::any_leaf`], for any shape.
    #[inline]
    pub(crate) fn any_leaf<'s>(self, scope: impl FnOnce() -> Scope<'s>, mut found: impl FnMut(&Leaf) -> bool) -> bool {
        match self.composite() {
            Some(composite) => composite.any_leaf(&scope(), &mut found),
            None => found(&Leaf::whole(self)),
        }
    }

    /// Visits every leaf, with the full cells of a grid merged.
    #[inline]
    pub(crate) fn for_each_leaf(self, mut visit: impl FnMut(&Leaf)) {
        self.any_leaf(
            || Scope::within(extent_of(self), Grain::Blocks),
            |leaf| {
                visit(leaf);
                false
            },
        );
    }
}

/// Whether to go through the leaves of `b` and search `a` for each, which is cheaper if `a` has more.
pub(super) fn is_led_by_second(a: View, b: View) -> bool {
    let rank = |shape: View| (shape.is_composite(), is_grid(shape));
    rank(b) < rank(a)
}

/// Offers `found` a leaf of `a` and one of `b` that may meet once `a` is moved by any of the `offsets`, or as they lie,
/// until it returns true.
pub(super) fn any_pair(
    [a, b]: [View; 2],
    offsets: Option<DRect>,
    grain: Grain,
    found: &mut dyn FnMut(&Leaf, &Leaf) -> bool,
) -> bool {
    if is_led_by_second(a, b) {
        let reversed = offsets.map(DRect::reversed);
        return any_pair([b, a], reversed, grain, &mut |second, first| found(first, second));
    }
    any_leaf_near(a, b, offsets.map(DRect::reversed), grain, |first| {
        any_leaf_near(b, first.shape, offsets, grain, |second| found(first, second))
    })
}

/// Offers `found` the leaves of `whole` that a shape may meet at any of the `offsets`, or as it lies.
fn any_leaf_near(
    whole: View,
    shape: View,
    offsets: Option<DRect>,
    grain: Grain,
    mut found: impl FnMut(&Leaf) -> bool,
) -> bool {
    let Some(composite) = whole.composite() else { return found(&Leaf::whole(whole)) };
    let Some(offsets) = offsets else { return composite.any_leaf(&Scope { grain, ..Scope::of(shape) }, &mut found) };
    let area = extent_of(shape).spread(offsets);
    let gauge = composite.is_finer_than(area).then(|| Gauge::new(shape, offsets, composite.noise_in(area)));
    let sieve = gauge.as_ref().map(|gauge| Sieve::Path(gauge, DVec2::ZERO));
    composite.any_leaf(&Scope { area, sieve, grain }, &mut found)
}
