//! Searching both trees of a world, and testing what they find.

use super::geometry::Geometry;
use super::record::{BOXED, FIXED};
use super::{BodyId, BodyRef, Filter, Space};
use crate::broad::tree::{Entry, Gap, Probe, Sweep, Walk, Wanted, index_of};
use crate::math::Vec2;
use crate::query::{Collide, Hit};
use crate::shape::{AsView, Rect, View};
use alloc::vec::Vec;

impl AsView for View<'_> {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        *self
    }
}

impl Collide for View<'_> {}

/// A caller's rule for which bodies count.
pub(super) type Accept<'a> = Option<&'a mut dyn FnMut(BodyId) -> bool>;

/// How closely a body must meet a shape.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Closeness {
    Bounds,
    Touching,
    Overlapping,
}

/// The bodies that meet a shape, fixed ones first. The work is done in runs, so that `next` is tiny.
pub(super) struct Meeting<'a, S> {
    shape: S,
    search: Search<'a>,
}

struct Search<'a> {
    space: &'a Space,
    filter: Filter,
    closeness: Closeness,
    /// How many of the two trees the walk has started on.
    started: u8,
    /// Made on first use: it is large, and would be copied wherever the iterator is moved.
    walk: Option<Walk>,
}

impl<S: AsView> Iterator for Meeting<'_, S> {
    type Item = BodyId;

    #[inline(always)]
    fn next(&mut self) -> Option<BodyId> {
        loop {
            if let Some(key) = self.search.walk.as_mut().and_then(Walk::pop) {
                return Some(self.search.space.ids.at(index_of(key)));
            }
            if self.search.is_done() {
                return None;
            }
            self.search.advance(self.shape.view());
        }
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, BodyId) -> B>(mut self, mut total: B, mut add: F) -> B {
        let ids = &self.search.space.ids;
        loop {
            if let Some(walk) = &mut self.search.walk {
                total = walk.drain().fold(total, |total, key| add(total, ids.at(index_of(key))));
            }
            if self.search.is_done() {
                return total;
            }
            self.search.advance(self.shape.view());
        }
    }

    #[inline(always)]
    fn for_each<F: FnMut(BodyId)>(self, mut visit: F) {
        self.fold((), |(), id| visit(id));
    }
}

impl Search<'_> {
    #[inline(always)]
    fn is_done(&self) -> bool {
        self.started == 2 && self.walk.as_ref().is_some_and(Walk::is_idle)
    }

    #[inline(never)]
    fn advance(&mut self, shape: View) {
        let Self { space, filter, closeness, .. } = *self;
        let bounds = shape.bounds();
        let by_bounds = matches!(shape, View::Rect(_) | View::Point(_)) && shape.is_finite();
        // The flags of a body for which it is enough that its entry meets the bounds.
        let sure_flags = match closeness {
            Closeness::Bounds => BOXED | FIXED,
            Closeness::Touching if by_bounds => BOXED,
            _ => 0,
        };
        let (left_out, Filter { layers, refused_flags, .. }) = (space.left_out(filter), filter);
        let wanted = Wanted { region: *bounds.lanes(), layers, refused_flags, left_out, sure_flags };
        let walk = self.walk.get_or_insert_with(Walk::idle);
        if walk.is_idle() {
            self.started += if self.started == 0 && space.fixed.len() == 0 { 2 } else { 1 };
        }
        let tree = if self.started == 1 { &space.fixed } else { &space.moving };
        let foresee = |key| {
            space.ids.prefetch(index_of(key));
            Geometry::prefetch(&space.geometry, index_of(key));
        };
        walk.advance(tree, &wanted, foresee, |key| {
            let geometry = &space.geometry[index_of(key)];
            match closeness {
                Closeness::Bounds => geometry.bounds().meets(&bounds),
                Closeness::Touching if by_bounds && geometry.is_box() => geometry.bounds().meets(&bounds),
                _ => meets(shape, geometry, closeness),
            }
        });
        if walk.is_idle() && space.moving.len() == 0 {
            self.started = 2;
        }
    }
}

#[inline(never)]
fn meets(shape: View, geometry: &Geometry, closeness: Closeness) -> bool {
    let placed = geometry.placed();
    if closeness == Closeness::Touching { shape.intersects(&*placed) } else { shape.overlaps(&*placed) }
}

/// What a ray or a cast sends through the world.
#[derive(Clone, Copy)]
pub(super) enum Path<'a> {
    Ray { from: Vec2, to: Vec2 },
    Cast { shape: View<'a>, motion: Vec2 },
}

impl Path<'_> {
    /// None for a path that is not finite, which hits nothing.
    #[inline(always)]
    fn sweep(self) -> Option<Sweep> {
        let (finite, start, motion) = match self {
            Self::Ray { from, to } => (from.is_finite(), [from.x, from.y, from.x, from.y], to.wide() - from.wide()),
            Self::Cast { shape, motion } => (shape.is_finite(), *shape.bounds().lanes(), motion.wide()),
        };
        if finite & (motion.x + motion.y).is_finite() { Some(Sweep::new(start, [motion.x, motion.y])) } else { None }
    }

    #[inline(always)]
    fn hit(self, target: View) -> Option<Hit> {
        match self {
            Self::Ray { from, to } => target.raycast(from, to),
            Self::Cast { shape, motion } => shape.cast(motion, &target),
        }
    }
}

impl Space {
    /// Calls `visit` with each body that passes the filter and whose bounds share a point with `region`.
    pub fn visit_region<'a>(&'a self, region: Rect, filter: Filter, mut visit: impl FnMut(BodyRef<'a>)) {
        self.meeting(region, filter, Closeness::Bounds).for_each(|id| visit(self.body_at(id.index())));
    }

    /// Calls `visit` with each body that passes the filter and whose bounds `start` may touch as it moves by `motion`,
    /// which must be finite. `visit` returns the time, from 0 to 1, after which nothing matters any more; bodies reached
    /// at just that time are still visited. The nearer branches of the fixed bodies come first, then of the moving ones.
    pub fn visit_sweep<'a>(
        &'a self,
        start: Rect,
        motion: [f64; 2],
        filter: Filter,
        mut visit: impl FnMut(BodyRef<'a>) -> f32,
    ) {
        let sweep = Sweep::new(*start.lanes(), motion);
        self.nearest_first(&sweep, filter, 1.0, |entry| visit(self.body_at(index_of(entry.key))));
    }

    #[inline(always)]
    pub(super) fn meeting<S: AsView>(&self, shape: S, filter: Filter, closeness: Closeness) -> Meeting<'_, S> {
        Meeting { shape, search: Search { space: self, filter, closeness, started: 0, walk: None } }
    }

    /// The indices that a filter leaves out, or ones that no body has.
    #[inline(always)]
    fn left_out(&self, filter: Filter) -> [u32; 2] {
        filter.left_out.map(|id| self.ids.check(id).map_or(u32::MAX, |index| index as u32))
    }

    pub(super) fn first_ray_hit(&self, from: Vec2, to: Vec2, filter: Filter, accept: Accept) -> Option<(BodyId, Hit)> {
        let sweep = Path::Ray { from, to }.sweep()?;
        self.least(
            &sweep,
            filter,
            accept,
            1.0,
            #[inline(always)]
            |body| body.raycast(from, to),
            |hit| hit.time,
        )
    }

    pub(super) fn first_cast_hit(
        &self,
        shape: View,
        motion: Vec2,
        filter: Filter,
        accept: Accept,
    ) -> Option<(BodyId, Hit)> {
        let sweep = Path::Cast { shape, motion }.sweep()?;
        self.least(&sweep, filter, accept, 1.0, |body| shape.cast(motion, &body), |hit| hit.time)
    }

    pub(super) fn all_hits(&self, path: Path, filter: Filter, out: &mut Vec<(BodyId, Hit)>) {
        out.clear();
        let Some(sweep) = path.sweep() else { return };
        self.nearest_first(&sweep, filter, 1.0, |entry| {
            let id = self.ids.at(index_of(entry.key));
            out.extend(self.with_shape(entry.key, &entry.rect(), |body| path.hit(body)).map(|hit| (id, hit)));
            1.0
        });
        out.sort_unstable_by(|(a, first), (b, second)| {
            (first.time + 0.0).total_cmp(&(second.time + 0.0)).then(a.cmp(b))
        });
    }

    pub(super) fn nearest(&self, shape: View, within: f32, filter: Filter, accept: Accept) -> Option<(BodyId, f32)> {
        if !shape.is_finite() || within.is_nan() {
            return None;
        }
        let distance = |body: View| Some(shape.distance(&body)).filter(|&distance| distance <= within);
        self.least(&Gap(*shape.bounds().lanes()), filter, accept, within, distance, |&distance| distance)
    }

    /// The body whose answer to `test` has the least measure; of equals, the one with the lowest index.
    #[inline(always)]
    fn least<A>(
        &self,
        probe: &impl Probe,
        filter: Filter,
        mut accept: Accept,
        limit: f32,
        test: impl Fn(View) -> Option<A>,
        measure: impl Fn(&A) -> f32,
    ) -> Option<(BodyId, A)> {
        let (mut best, mut least) = (None, (limit, usize::MAX));
        self.nearest_first(
            probe,
            filter,
            limit,
            #[inline(always)]
            |entry| {
                let index = index_of(entry.key);
                // Reading the id would wait for memory, so it is only asked for.
                self.ids.prefetch(index);
                if accept.as_mut().is_none_or(|accept| accept(self.ids.at(index)))
                    && let Some(answer) = self.with_shape(entry.key, &entry.rect(), &test)
                    && (measure(&answer), index) < least
                {
                    (least, best) = ((measure(&answer), index), Some(answer));
                }
                least.0
            },
        );
        best.map(|answer| (self.ids.at(least.1), answer))
    }

    #[inline(always)]
    fn nearest_first(&self, probe: &impl Probe, filter: Filter, mut limit: f32, mut visit: impl FnMut(Entry) -> f32) {
        let left_out = self.left_out(filter);
        for tree in [&self.fixed, &self.moving] {
            limit = tree.nearest_first(probe, filter.layers, limit, |entry| {
                let passes =
                    (entry.key & filter.refused_flags == 0) & !left_out.contains(&(index_of(entry.key) as u32));
                if passes { visit(entry) } else { f32::INFINITY }
            });
        }
    }

    /// Hands a body's placed shape to `test`. A rect is read from the tree, which spares a cache miss.
    #[inline(always)]
    pub(super) fn with_shape<A>(&self, key: u32, bounds: &Rect, test: impl FnOnce(View) -> A) -> A {
        if key & BOXED != 0 { test(View::Rect(bounds)) } else { test(self.geometry[index_of(key)].placed().view()) }
    }
}
