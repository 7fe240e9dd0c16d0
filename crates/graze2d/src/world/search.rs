//! Searching both trees of a world, and testing what they find.

use super::record::BOXED;
use super::{BodyId, BodyRef, Filter, Space};
use crate::broad::tree::{Entry, Gap, Probe, Sweep, Tree, Walk, index_of};
use crate::math::Vec2;
use crate::query::{Collide, Hit, Relation};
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

/// The bodies whose bounds meet a rect, fixed ones first.
#[derive(Clone)]
pub(super) struct Candidates<'a> {
    space: &'a Space,
    filter: Filter,
    walk: Walk<'a>,
    later: Option<&'a Tree>,
}

impl Iterator for Candidates<'_> {
    type Item = (BodyId, Entry);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Some(entry) = self.walk.next() else {
                self.walk.restart(self.later.take()?);
                continue;
            };
            let id = self.space.ids.at(index_of(entry.key));
            if self.filter.accepts(id, entry.key) {
                return Some((id, entry));
            }
        }
    }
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
        (finite & (motion.x + motion.y).is_finite()).then(|| Sweep::new(start, [motion.x, motion.y]))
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
    #[allow(dead_code)]
    pub fn visit_region<'a>(&'a self, region: Rect, filter: Filter, mut visit: impl FnMut(BodyRef<'a>)) {
        self.candidates(region, filter).for_each(|(id, _)| visit(self.body_at(id.index())));
    }

    /// Calls `visit` with each body that passes the filter and whose bounds `start` may touch as it moves by `motion`,
    /// which must be finite. `visit` returns the time, from 0 to 1, after which nothing matters any more; bodies reached
    /// at just that time are still visited. The nearer branches of the fixed bodies come first, then of the moving ones.
    #[allow(dead_code)]
    pub fn visit_sweep<'a>(
        &'a self,
        start: Rect,
        motion: [f64; 2],
        filter: Filter,
        mut visit: impl FnMut(BodyRef<'a>) -> f32,
    ) {
        let sweep = Sweep::new(*start.lanes(), motion);
        self.nearest_first(&sweep, filter, 1.0, |id, _| visit(self.body_at(id.index())));
    }

    #[inline(always)]
    pub(super) fn candidates(&self, region: Rect, filter: Filter) -> Candidates<'_> {
        let walk = Walk::new(&self.fixed, *region.lanes(), filter.layers);
        Candidates { space: self, filter, walk, later: Some(&self.moving) }
    }

    /// The bodies that a shape overlaps, and if `touching` is set those that it only touches too.
    #[inline(always)]
    pub(super) fn meeting<'a>(
        &'a self,
        shape: impl AsView + 'a,
        filter: Filter,
        touching: bool,
    ) -> impl Iterator<Item = BodyId> + 'a {
        self.candidates(shape.view().bounds(), filter).filter_map(move |(id, entry)| {
            let met = match shape.view() {
                View::Rect(_) if entry.key & BOXED != 0 && touching => true,
                view => self.meets(view, entry, touching),
            };
            met.then_some(id)
        })
    }

    fn meets(&self, shape: View, entry: Entry, touching: bool) -> bool {
        let relation = self.with_shape(entry.key, &entry.rect(), |body| shape.relation(&body));
        relation == Relation::Overlapping || touching && relation == Relation::Touching
    }

    pub(super) fn first_ray_hit(&self, from: Vec2, to: Vec2, filter: Filter, accept: Accept) -> Option<(BodyId, Hit)> {
        self.first_hit(Path::Ray { from, to }, filter, accept)
    }

    pub(super) fn first_cast_hit(
        &self,
        shape: View,
        motion: Vec2,
        filter: Filter,
        accept: Accept,
    ) -> Option<(BodyId, Hit)> {
        self.first_hit(Path::Cast { shape, motion }, filter, accept)
    }

    #[inline(always)]
    fn first_hit(&self, path: Path, filter: Filter, accept: Accept) -> Option<(BodyId, Hit)> {
        self.least(&path.sweep()?, filter, accept, 1.0, |body| path.hit(body), |hit| hit.time)
    }

    pub(super) fn all_hits(&self, path: Path, filter: Filter, out: &mut Vec<(BodyId, Hit)>) {
        out.clear();
        let Some(sweep) = path.sweep() else { return };
        self.nearest_first(&sweep, filter, 1.0, |id, entry| {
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
        self.nearest_first(probe, filter, limit, |id, entry| {
            if accept.as_mut().is_none_or(|accept| accept(id))
                && let Some(answer) = self.with_shape(entry.key, &entry.rect(), &test)
                && (measure(&answer), id.index()) < least
            {
                (least, best) = ((measure(&answer), id.index()), Some((id, answer)));
            }
            least.0
        });
        best
    }

    #[inline(always)]
    fn nearest_first(
        &self,
        probe: &impl Probe,
        filter: Filter,
        mut limit: f32,
        mut visit: impl FnMut(BodyId, Entry) -> f32,
    ) {
        for tree in [&self.fixed, &self.moving] {
            limit = tree.nearest_first(probe, filter.layers, limit, |entry| {
                let id = self.ids.at(index_of(entry.key));
                if filter.accepts(id, entry.key) { visit(id, entry) } else { f32::INFINITY }
            });
        }
    }

    /// Hands a body's placed shape to `test`. A rect is read from the tree, which spares a cache miss.
    #[inline(always)]
    pub(super) fn with_shape<A>(&self, key: u32, bounds: &Rect, test: impl FnOnce(View) -> A) -> A {
        if key & BOXED != 0 { test(View::Rect(bounds)) } else { test(self.geometry[index_of(key)].placed().view()) }
    }
}
