//! Rays, casts and distances: searching both trees nearest first, and testing what they find.

use super::id::Home;
use super::key::{BOXED, FIXED};
use super::{BodyId, BodyRef, BodyStore, Filter};
use crate::broad::tree::{DistanceProbe, Probe, SweepProbe, index_of, visit_near};
use crate::math::Vec2;
use crate::query::{Collide, Hit};
use crate::shape::{Rect, View, ViewStorage};
use alloc::vec::Vec;

/// A caller's rule for which bodies count.
pub(crate) type Accept<'a> = Option<&'a mut dyn FnMut(BodyId) -> bool>;

/// What a ray or a cast sends through the world.
#[derive(Clone, Copy)]
pub(super) enum QueryPath<'a> {
    Ray { from: Vec2, to: Vec2 },
    Cast { shape: View<'a>, motion: Vec2 },
}

impl QueryPath<'_> {
    /// None for a path that is not finite, which hits nothing.
    #[inline(always)]
    fn sweep(self) -> Option<SweepProbe> {
        let (finite, start, motion) = match self {
            Self::Ray { from, to } => (from.is_finite(), [from.x, from.y, from.x, from.y], to.to_f64() - from.to_f64()),
            Self::Cast { shape, motion } => (shape.is_finite(), *shape.bounds().lanes(), motion.to_f64()),
        };
        if finite & (motion.x + motion.y).is_finite() {
            Some(SweepProbe::new(start, [motion.x, motion.y]))
        } else {
            None
        }
    }

    #[inline(always)]
    fn hit(self, target: View) -> Option<Hit> {
        match self {
            Self::Ray { from, to } => target.raycast(from, to),
            Self::Cast { shape, motion } => shape.cast(motion, &target),
        }
    }
}

impl BodyStore {
    /// Calls `visit` with each body that passes the filter and whose bounds `start` may touch as it moves by `motion`,
    /// which must be finite. No result may depend on the order of the visits.
    pub fn visit_sweep<'a>(
        &'a self,
        start: Rect,
        motion: [f64; 2],
        filter: Filter,
        mut visit: impl FnMut(BodyRef<'a>),
    ) {
        let sweep = SweepProbe::new(*start.lanes(), motion);
        self.visit_whole_sweep(&sweep, filter, &mut |key, _| visit(self.body_of(key)));
    }

    /// Not generic, since each copy of a search is compiled for every SIMD level.
    fn visit_whole_sweep(&self, sweep: &SweepProbe, filter: Filter, visit: &mut dyn FnMut(u32, Rect)) {
        self.nearest_first(sweep, filter, 1.0, |key, bounds| {
            visit(key, bounds);
            1.0
        });
    }

    /// The indices in one of the trees that a filter leaves out, or ones that no body has.
    #[inline(always)]
    pub(super) fn left_out(&self, filter: Filter, in_fixed: bool) -> [u32; 2] {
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
                self.moving.prefetch_footprint(index_of(key));
                self.moving.prefetch_shape(index_of(key));
                self.moving.prefetch_id(index_of(key));
            }
            FIXED => self.fixed.prefetch(index_of(key)),
            _ => {}
        }
    }

    pub(super) fn first_ray_hit(&self, from: Vec2, to: Vec2, filter: Filter, accept: Accept) -> Option<(BodyId, Hit)> {
        let sweep = QueryPath::Ray { from, to }.sweep()?;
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

    pub fn first_cast_hit(&self, shape: View, motion: Vec2, filter: Filter, accept: Accept) -> Option<(BodyId, Hit)> {
        let sweep = QueryPath::Cast { shape, motion }.sweep()?;
        self.least(&sweep, filter, accept, 1.0, |body| shape.cast(motion, &body), |hit| hit.time)
    }

    pub(super) fn all_hits(&self, path: QueryPath, filter: Filter, out: &mut Vec<(BodyId, Hit)>) {
        out.clear();
        let Some(sweep) = path.sweep() else { return };
        let mut storage = ViewStorage::hiding_sensors(filter.refused_flags != 0);
        self.visit_whole_sweep(&sweep, filter, &mut |key, bounds| {
            out.extend(path.hit(self.view(key, &bounds, &mut storage)).map(|hit| (self.id_of(key), hit)));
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
        self.least(&DistanceProbe(*shape.bounds().lanes()), filter, accept, within, distance, |&distance| distance)
    }

    /// The body whose answer to `test` has the least measure; of equals, the one with the lowest index.
    #[inline(always)]
    fn least<A>(
        &self,
        probe: &impl Probe,
        filter: Filter,
        accept: Accept,
        limit: f32,
        test: impl Fn(View) -> Option<A>,
        measure: impl Fn(&A) -> f32,
    ) -> Option<(BodyId, A)> {
        let mut storage = ViewStorage::hiding_sensors(filter.refused_flags != 0);
        if let Some(accept) = accept {
            let mut measure = |key, bounds| test(self.view(key, &bounds, &mut storage)).as_ref().map(&measure);
            let key = self.least_accepted(probe, filter, accept, limit, &mut measure)?;
            return Some((self.id_of(key), test(self.posed(key).view(&mut storage))?));
        }
        let mut best: Option<(u32, A)> = None;
        let mut least = limit;
        self.nearest_first(
            probe,
            filter,
            limit,
            #[inline(always)]
            |key, bounds| {
                // Reading an id may wait for memory, so it is read only for a tie.
                let wins_tie = |other: u32| self.id_of(key).index() < self.id_of(other).index();
                if let Some(answer) = test(self.view(key, &bounds, &mut storage))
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

    /// Visits the fixed bodies and then the moving ones, as `Tree::nearest_first` does.
    #[inline(always)]
    fn nearest_first(&self, probe: &impl Probe, filter: Filter, limit: f32, mut visit: impl FnMut(u32, Rect) -> f32) {
        let mut limit = limit;
        let groups = 1 + usize::from(self.moving.kinds.layers() & filter.layers != 0);
        for &group in &[BodySet::Fixed, BodySet::Moving][..groups] {
            limit = self.nearest_in(group, probe, filter, limit, &mut visit);
        }
    }

    #[inline(always)]
    pub(super) fn nearest_in(
        &self,
        group: BodySet,
        probe: &impl Probe,
        filter: Filter,
        limit: f32,
        visit: &mut impl FnMut(u32, Rect) -> f32,
    ) -> f32 {
        let tree = match group {
            BodySet::Fixed => Some(&self.fixed.tree),
            BodySet::Moving => self.moving.tree_for(filter.layers),
            BodySet::MovingBySlot => None,
        };
        let left_out = self.left_out(filter, group == BodySet::Fixed);
        let passes = move |key: u32| (key & filter.refused_flags == 0) & !left_out.contains(&(index_of(key) as u32));
        let Some(tree) = tree else {
            let mut entries =
                self.moving.entries().filter(|entry| entry.layers & filter.layers != 0 && passes(entry.key));
            return visit_near(&mut entries, probe, limit, visit);
        };
        tree.nearest_first(
            probe,
            filter.layers,
            limit,
            #[inline(always)]
            |key, bounds| if passes(key) { visit(key, bounds) } else { f32::INFINITY },
        )
    }
}

/// Which bodies a search visits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BodySet {
    Fixed,
    /// In an order that depends on earlier queries.
    Moving,
    MovingBySlot,
}
