//! The shortest way out of many leaves at once.
//!
//! Each leaf is one convex *piece*, or if it is concave, one for each edge. A piece of one shape and a piece of the other
//! overlap in a region of offsets, and [`nearest_exit()`] finds the nearest offset outside all of those. It searches within a
//! reach that doubles until it holds an exit, so the cost depends on the depth, and not on the size of a grid.

use super::relation::exact_grain;
use super::search::{any_pair, extent_of};
use crate::math::scalar::{TINIEST, greater, round, ulp};
use crate::math::{DVec2, Vec2};
use crate::query::Contact;
use crate::query::concave::{MOST_MARGIN_ULPS, any_point_within, buries, round_push, wider_margin};
use crate::query::form::{Convex, DRect, Form, FormStorage, ends};
use crate::query::nearest_exit::{Exit, Regions, Site, nearest_exit};
use crate::query::region::{MinkowskiRegion, NOISE};
use crate::shape::{Ring, View};
use core::cell::Cell;

/// If neither shape is convex, the regions number the product of their pieces. The search then ends after looking at
/// this many, which takes some tens of milliseconds.
const MOST_REGIONS: u64 = 200_000;

/// The normal and depth for overlapping shapes, given the deepest contact of their leaves. `frees` tells exactly
/// whether a push of `a` ends the overlap.
///
/// The nearest offset outside all regions may put a thin shape in a seam, which the least of margins closes. It may also be
/// a pocket that no f32 push reaches. So the search is repeated with ever wider margins.
pub fn penetration(a: View, b: View, deepest: Option<Contact>, frees: &dyn Fn(Vec2) -> bool) -> (Vec2, f32) {
    let mut pieces = Pieces::new(a, b);
    let magnitudes = a.loose_bounds().magnitudes();
    let least_depth = greater(deepest.map_or(0.0, |contact| contact.depth.into()), ulp(pieces.magnitude));
    pieces.reach = 2.0 * least_depth;
    while pieces.margin <= MOST_MARGIN_ULPS * ulp(pieces.magnitude) && !pieces.is_spent() {
        let Some(exit) = nearest_exit(&pieces, pieces.reach, pieces.tolerance) else {
            if pieces.reach > 4.0 * pieces.magnitude {
                break;
            }
            pieces.reach *= 2.0;
            continue;
        };
        let push = (exit.offset != DVec2::ZERO).then(|| round_push(exit.offset, magnitudes, frees)).flatten();
        if let Some(push) = push {
            return push;
        }
        pieces.margin = wider_margin(pieces.margin, pieces.tolerance, magnitudes.magnitude() + exit.offset.length());
    }
    let directions = deepest.map(|contact| contact.normal).into_iter().chain(DVec2::AXES.map(DVec2::round));
    let pushes = directions.filter_map(|normal| Some((normal, march(normal, round(least_depth), frees)?)));
    pushes.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((DVec2::AXES[0].round(), TINIEST))
}

/// A distance at which the overlap ends along a normal, found by doubling and then by halving.
fn march(normal: Vec2, least: f32, frees: &dyn Fn(Vec2) -> bool) -> Option<f32> {
    let mut blocked = 0.0;
    let mut free = least;
    while !frees(normal * free) {
        blocked = free;
        free = Some(2.0 * free).filter(|&next| next <= f32::MAX / 2.0)?;
    }
    for _ in 0..f32::MANTISSA_DIGITS {
        let middle = blocked + 0.5 * (free - blocked);
        *if middle > 0.0 && frees(normal * middle) { &mut free } else { &mut blocked } = middle;
    }
    Some(free)
}

/// For shapes that touch: the direction in which `a` gets clear of `b` fastest. `None` in a slot that it just fits.
pub fn direction_away(a: View, b: View) -> Option<DVec2> {
    /// In margins: enough to get out of a wedge of 15°.
    const REACH: f64 = 8.0;
    let mut pieces = Pieces::new(a, b);
    pieces.margin = ulp(pieces.magnitude);
    pieces.reach = REACH * pieces.margin;
    let Exit { offset, .. } = nearest_exit(&pieces, pieces.reach, pieces.tolerance)?;
    (offset != DVec2::ZERO).then(|| offset.unit())
}

struct Pieces<'a> {
    shapes: [View<'a>; 2],
    magnitude: f64,
    tolerance: f64,
    margin: f64,
    /// How far an exit may be.
    reach: f64,
    regions_left: Cell<u64>,
}

impl<'a> Pieces<'a> {
    fn new(a: View<'a>, b: View<'a>) -> Self {
        let magnitude = extent_of(a).union(extent_of(b)).magnitude();
        let tolerance = 2.0 * NOISE * magnitude;
        let regions_left = Cell::new(if a.is_convex() || b.is_convex() { u64::MAX } else { MOST_REGIONS });
        Self { shapes: [a, b], magnitude, tolerance, margin: 0.0, reach: 0.0, regions_left }
    }

    fn is_spent(&self) -> bool {
        self.regions_left.get() == 0
    }

    /// Offers `found` the forms of two leaves that may meet at any of the offsets, until it returns true.
    fn any_forms(&self, offsets: DRect, found: &mut dyn FnMut(Form, Form) -> bool) -> bool {
        any_pair(self.shapes, Some(offsets), exact_grain(self.shapes), &mut |first, second| {
            found(
                Form::of(first.shape, &mut FormStorage::default()),
                Form::of(second.shape, &mut FormStorage::default()),
            )
        })
    }

    /// Offers `found` the regions that may hold any of the offsets, until it returns true or the budget is spent.
    fn any_region(&self, offsets: DRect, found: &mut dyn FnMut(MinkowskiRegion) -> bool) -> bool {
        let offsets = offsets.grown(self.margin);
        self.any_forms(offsets, &mut |first, second| self.any_region_of([first, second], offsets, found))
    }

    /// The same for two leaves. The offsets include the margin.
    fn any_region_of(
        &self,
        [first, second]: [Form; 2],
        offsets: DRect,
        found: &mut dyn FnMut(MinkowskiRegion) -> bool,
    ) -> bool {
        any_piece(first, extent_of_form(second).spread(offsets.reversed()), &mut |mover| {
            any_piece(second, mover.extent().spread(offsets), &mut |solid| {
                self.regions_left.set(self.regions_left.get().saturating_sub(1));
                self.is_spent() || found(MinkowskiRegion { mover, solid, origin: DVec2::ZERO, margin: self.margin })
            })
        })
    }

    /// Whether either of two leaves lies inside the other, at an offset that is in none of their regions.
    fn is_buried(&self, [first, second]: [Form; 2], offset: DVec2) -> bool {
        matches!(second, Form::Concave(ring) if self.is_inside(first, offset, ring))
            || matches!(first, Form::Concave(ring) if self.is_inside(second, -offset, ring))
    }

    /// Whether a form that crosses no edge of a ring lies inside it, once moved by an offset.
    fn is_inside(&self, form: Form, offset: DVec2, ring: &Ring) -> bool {
        let is_buried = |point: DVec2| buries(ring, point + offset, self.tolerance);
        match form {
            Form::Convex(convex) => is_buried(convex.inner_point()),
            // Where edges lie along each other, rings may overlap in part without crossing, so a vertex is tried too.
            Form::Concave(inner) => {
                any_point_within(inner, is_buried)
                    || inner.any_loop(|_| true, |first| is_buried(inner.vertex(first).to_f64()))
            }
        }
    }
}

impl Regions for Pieces<'_> {
    fn visit_within(&self, mut limit: f64, visit: &mut dyn FnMut(&Site) -> f64) {
        self.any_region(DRect::at(DVec2::ZERO).grown(limit), &mut |region| {
            let offsets = region.solid.extent().spread(region.mover.extent().reversed()).grown(region.margin);
            let nearest = offsets.min.max(-offsets.max).max(DVec2::ZERO);
            if nearest.length() <= limit + self.tolerance {
                limit = visit(&Site { region, exposed: None, neighbours: &[] });
            }
            false
        });
    }

    fn any_at(&self, point: DVec2, found: &mut dyn FnMut(&MinkowskiRegion) -> bool) -> bool {
        self.any_region(DRect::at(point), &mut |region| found(&region))
    }

    fn buries(&self, point: DVec2) -> bool {
        self.any_forms(DRect::at(point), &mut |first, second| self.is_buried([first, second], point))
    }

    /// The way out is across an edge of the leaf that buries the point.
    fn ways_out(&self, point: DVec2, _: f64, offer: &mut dyn FnMut(&MinkowskiRegion)) {
        let offsets = DRect::at(DVec2::ZERO).grown(self.reach + self.margin);
        self.any_forms(DRect::at(point), &mut |first, second| {
            let is_buried = self.is_buried([first, second], point);
            if is_buried {
                self.any_region_of([first, second], offsets, &mut |region| {
                    offer(&region);
                    false
                });
            }
            is_buried
        });
    }
}

fn extent_of_form(form: Form) -> DRect {
    match form {
        Form::Convex(convex) => convex.extent(),
        Form::Concave(ring) => ring.loose_bounds().into(),
    }
}

/// Offers `found` a convex form, or the edges of a concave one that are near an area, until it returns true.
fn any_piece(form: Form, area: DRect, found: &mut dyn FnMut(Convex) -> bool) -> bool {
    match form {
        Form::Convex(convex) => found(convex),
        Form::Concave(ring) => {
            ring.any_edge(|near| area.may_meet(near), |index| found(Convex::sharp(&ends(ring.edge(index)))))
        }
    }
}
