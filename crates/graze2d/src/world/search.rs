//! Searching both trees of a world, and testing what they find.

use super::id::Home;
use super::key::{BOXED, FIXED};
use super::{BodyId, BodyRef, Filter, Space};
use crate::broad::tree::{Gap, Probe, Sweep, Walk, Wanted, index_of};
use crate::math::Vec2;
use crate::query::{Collide, Hit};
use crate::shape::{AsView, Rect, Room, View};
use alloc::vec::Vec;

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
                return Some(self.search.space.id_of(key));
            }
            if self.search.is_done() {
                return None;
            }
            self.search.advance(self.shape.view());
        }
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, BodyId) -> B>(mut self, mut total: B, mut add: F) -> B {
        let space = self.search.space;
        loop {
            if let Some(walk) = &mut self.search.walk {
                total = walk.drain().iter().fold(total, |total, &key| add(total, space.id_of(key)));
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
        let walk = self.walk.get_or_insert_with(Walk::idle);
        if walk.is_idle() {
            self.started += if self.started == 0 && space.fixed.tree.is_empty() { 2 } else { 1 };
        }
        let in_fixed = self.started == 1;
        let Filter { layers, refused_flags, .. } = filter;
        let left_out = space.left_out(filter, in_fixed);
        let wanted = Wanted { region: *bounds.lanes(), layers, refused_flags, left_out, sure_flags };
        let mut room = Room::default();
        let mut meets = |key: u32| meets(shape, space.posed(key).view(&mut room), closeness);
        if in_fixed {
            walk.advance(&space.fixed.tree, &wanted, |key| space.fixed.prefetch(index_of(key)), meets);
        } else {
            let foresee = |key| {
                space.moving.prefetch_motion(index_of(key));
                space.moving.prefetch_id(index_of(key));
            };
            // The tree knows only fat bounds.
            walk.advance(&space.moving.tree, &wanted, foresee, |key| {
                let motion = space.moving.motion(index_of(key));
                let is_near = motion.bounds().meets(&bounds);
                if (motion.boxed() | FIXED) & sure_flags != 0 { is_near } else { is_near && meets(key) }
            });
        }
        if walk.is_idle() && space.moving.tree.is_empty() {
            self.started = 2;
        }
    }
}

#[inline(never)]
fn meets(shape: View, body: View, closeness: Closeness) -> bool {
    if closeness == Closeness::Touching { shape.intersects(&body) } else { shape.overlaps(&body) }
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
    /// Calls `visit` with each body that passes the filter and whose bounds may share a point with `region`.
    pub fn visit_region<'a>(&'a self, region: Rect, filter: Filter, mut visit: impl FnMut(BodyRef<'a>)) {
        self.meeting(region, filter, Closeness::Bounds).flat_map(|id| self.body(id)).for_each(&mut visit);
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
        self.nearest_first(&sweep, filter, 1.0, |key, _| visit(self.body_of(key)));
    }

    #[inline(always)]
    pub(super) fn meeting<S: AsView>(&self, shape: S, filter: Filter, closeness: Closeness) -> Meeting<'_, S> {
        Meeting { shape, search: Search { space: self, filter, closeness, started: 0, walk: None } }
    }

    /// The indices in one of the trees that a filter leaves out, or ones that no body has.
    #[inline(always)]
    fn left_out(&self, filter: Filter, in_fixed: bool) -> [u32; 2] {
        let index = |id: BodyId| match (id.to_bits() != 0).then(|| self.ids.home(id)) {
            Some(Ok(Home::Fixed)) if in_fixed => id.index() as u32,
            Some(Ok(Home::Moving(slot))) if !in_fixed => slot as u32,
            _ => u32::MAX,
        };
        [index(filter.left_out[0]), index(filter.left_out[1])]
    }

    /// Asks for what a test of this body reads to be cached.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u32) {
        match key & (FIXED | BOXED) {
            0 => {
                self.moving.prefetch_motion(index_of(key));
                self.moving.prefetch_shape(index_of(key));
            }
            FIXED => self.fixed.prefetch(index_of(key)),
            _ => {}
        }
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
        let mut room = Room::default();
        self.nearest_first(&sweep, filter, 1.0, |key, bounds| {
            out.extend(path.hit(self.view(key, &bounds, &mut room)).map(|hit| (self.id_of(key), hit)));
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
        let mut best: Option<(u32, A)> = None;
        let mut least = limit;
        let mut room = Room::default();
        self.nearest_first(
            probe,
            filter,
            limit,
            #[inline(always)]
            |key, bounds| {
                // Reading an id may wait for memory, so it is read only for a tie.
                let wins_tie = |other: u32| self.id_of(key).index() < self.id_of(other).index();
                if accept.as_mut().is_none_or(|accept| accept(self.id_of(key)))
                    && let Some(answer) = test(self.view(key, &bounds, &mut room))
                    && (measure(&answer) < least
                        || (measure(&answer) == least && best.as_ref().is_none_or(|best| wins_tie(best.0))))
                {
                    least = measure(&answer);
                    best = Some((key, answer));
                }
                least
            },
        );
        best.map(|(key, answer)| (self.id_of(key), answer))
    }

    #[inline(always)]
    fn nearest_first(
        &self,
        probe: &impl Probe,
        filter: Filter,
        mut limit: f32,
        mut visit: impl FnMut(u32, Rect) -> f32,
    ) {
        for (tree, in_fixed) in [(&self.fixed.tree, true), (&self.moving.tree, false)] {
            let left_out = self.left_out(filter, in_fixed);
            limit = tree.nearest_first(
                probe,
                filter.layers,
                limit,
                #[inline(always)]
                |key, bounds| {
                    let passes = (key & filter.refused_flags == 0) & !left_out.contains(&(index_of(key) as u32));
                    if passes { visit(key, bounds) } else { f32::INFINITY }
                },
            );
        }
    }
}
