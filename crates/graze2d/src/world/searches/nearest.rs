//! Rays, casts and distances: searching both trees nearest first, and testing what they find.

use crate::broad::tree::{DistanceProbe, MAX_LEFT_OUT, Probe, SweepProbe, index_of, visit_near};
use crate::math::{DVec2, Vec2};
use crate::query::{Collide, Hit};
use crate::shape::{Rect, View, ViewStorage};
use crate::sort::sort_by_key;
use crate::world::filter::NO_BODY;
use crate::world::storage::Home;
use crate::world::storage::key::BOXED;
use crate::world::{BodyId, BodyRef, BodyStore, Filter};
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
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn sweep(self) -> Option<SweepProbe> {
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

    #[inline]
    pub fn hit(self, target: View) -> Option<Hit> {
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

    /// The same for the keys of the fixed bodies on some layers.
    pub(in crate::world) fn visit_fixed_sweep(
        &self,
        start: Rect,
        motion: DVec2,
        layers: u32,
        visit: &mut dyn FnMut(u32),
    ) {
        let sweep = SweepProbe::new(*start.lanes(), [motion.x, motion.y]);
        self.search(&sweep, Filter::layers(layers), 1.0).nearest_in(BodySet::Fixed, &mut |key, _| {
            visit(key);
            1.0
        });
    }

    fn visit_whole_sweep(&self, sweep: &SweepProbe, filter: Filter, visit: &mut dyn FnMut(u32, Rect)) {
        self.search(sweep, filter, 1.0).nearest_first(BodySet::Fixed, &mut |key, bounds| {
            visit(key, bounds);
            1.0
        });
    }

    /// The indices in one of the trees that a filter leaves out, or ones that no body has.
    pub(super) fn left_out(&self, filter: Filter, in_fixed: bool) -> [u32; MAX_LEFT_OUT] {
        let mut indices = [u32::MAX; _];
        for (index, id) in indices.iter_mut().zip(filter.left_out) {
            if id == NO_BODY {
                break;
            }
            match self.ids.home(id) {
                Ok(Home::Fixed) if in_fixed => *index = id.index() as u32,
                Ok(Home::Moving(slot)) if !in_fixed => *index = slot as u32,
                _ => {}
            }
        }
        indices
    }

    pub fn first_cast_hit(&self, shape: View, motion: Vec2, filter: Filter, accept: Accept) -> Option<(BodyId, Hit)> {
        let path = QueryPath::Cast { shape, motion };
        if filter.heeds_one_way {
            return self.first_hit_heeding_one_way(path, &filter, accept);
        }
        let sweep = path.sweep()?;
        self.search(&sweep, filter, 1.0).least_of_views(accept, |body| shape.cast(motion, &body), |hit| hit.time)
    }

    pub fn all_cast_hits(&self, shape: View, motion: Vec2, filter: Filter, out: &mut Vec<(BodyId, Hit)>) {
        self.all_hits(QueryPath::Cast { shape, motion }, filter, out);
    }

    pub(super) fn all_hits(&self, path: QueryPath, filter: Filter, out: &mut Vec<(BodyId, Hit)>) {
        out.clear();
        let Some(sweep) = path.sweep() else { return };
        let mut storage = ViewStorage::default();
        self.visit_whole_sweep(&sweep, filter, &mut |key, bounds| {
            let hit = match filter.heeds_one_way {
                true => self.hit_heeding_one_way(key, path, &filter),
                false => path.hit(self.listed_view((key, &bounds), &filter, &mut storage)),
            };
            out.extend(hit.map(|hit| (self.id_of(key), hit)));
        });
        sort_by_time(out);
    }

    pub(in crate::world) fn nearest(
        &self,
        shape: View,
        within: f32,
        filter: Filter,
        accept: Accept,
    ) -> Option<(BodyId, f32)> {
        if !shape.is_finite() || within.is_nan() {
            return None;
        }
        let distance = |body: View| Some(shape.distance(&body)).filter(|&distance| distance <= within);
        let probe = DistanceProbe(*shape.bounds().lanes());
        self.search(&probe, filter, within).least_of_views(accept, distance, |&distance| distance)
    }

    #[inline]
    pub(super) fn search<'a, P>(&'a self, probe: &'a P, filter: Filter, limit: f32) -> Search<'a, P> {
        Search { store: self, probe, filter, limit }
    }
}

/// Earliest first, and then by id.
pub fn sort_by_time(hits: &mut [(BodyId, Hit)]) {
    sort_by_key(hits, |&(id, hit)| (hit.time, id));
}

/// A search for the bodies that pass a filter, and whose measure by a probe is within a limit.
#[derive(Clone, Copy)]
pub(super) struct Search<'a, P> {
    pub store: &'a BodyStore,
    pub probe: &'a P,
    pub filter: Filter,
    pub limit: f32,
}

impl<P: Probe> Search<'_, P> {
    /// `least` among all bodies, by a test of their placed shapes.
    fn least_of_views<A>(
        self,
        accept: Accept,
        test: impl Fn(View) -> Option<A>,
        measure: impl Fn(&A) -> f32,
    ) -> Option<(BodyId, A)> {
        let mut storage = ViewStorage::default();
        self.least(
            (BodySet::Fixed, None),
            accept,
            |key, bounds| test(self.store.listed_view((key, bounds), &self.filter, &mut storage)),
            measure,
        )
    }

    /// The body whose answer to `test` has the least measure; of equals, the one with the lowest index. It searches some of
    /// the fixed bodies, given the best of the others with its key, and the moving ones.
    pub fn least<A>(
        self,
        (fixed, mut best): (BodySet, Option<(u32, A)>),
        accept: Accept,
        mut test: impl FnMut(u32, &Rect) -> Option<A>,
        measure: impl Fn(&A) -> f32,
    ) -> Option<(BodyId, A)> {
        let store = self.store;
        if let Some(accept) = accept {
            let key = self.least_accepted(accept, &mut |key, bounds| test(key, &bounds).as_ref().map(&measure))?;
            return Some((store.id_of(key), test(key & !BOXED, &Rect::default())?));
        }
        let mut least = self.limit;
        self.nearest_first(fixed, &mut |key, bounds| {
            // Reading an id may wait for memory, so it is read only for a tie.
            let wins_tie = |other: u32| store.id_of(key).index() < store.id_of(other).index();
            if let Some(answer) = test(key, &bounds)
                && (measure(&answer) < least
                    || (measure(&answer) == least && best.as_ref().is_none_or(|best| wins_tie(best.0))))
            {
                least = measure(&answer);
                best = Some((key, answer));
            }
            least
        });
        best.map(|(key, answer)| (store.id_of(key), answer))
    }

    /// Visits some of the fixed bodies and then the moving ones, as `Tree::nearest_first` does.
    fn nearest_first(mut self, fixed: BodySet, visit: &mut dyn FnMut(u32, Rect) -> f32) {
        let sets = 1 + usize::from(self.store.moving.kinds.layers() & self.filter.layers != 0);
        for &set in &[fixed, BodySet::Moving][..sets] {
            self.limit = self.nearest_in(set, visit);
        }
    }

    /// Returns the new limit.
    pub fn nearest_in(self, set: BodySet, visit: &mut dyn FnMut(u32, Rect) -> f32) -> f32 {
        let Self { store, probe, filter, limit } = self;
        let tree = match set {
            BodySet::Fixed => Some(&store.fixed.tree),
            BodySet::Rest => Some(store.fixed.cells.rest()),
            BodySet::Moving => store.moving.tree_for(filter.layers),
            BodySet::MovingBySlot => None,
        };
        let left_out = store.left_out(filter, matches!(set, BodySet::Fixed | BodySet::Rest));
        let passes = |key: u32| {
            (key & filter.refused_flags == 0) & !left_out.contains(&(index_of(key) as u32))
                && (filter.families == 0 || !store.is_in_a_refused_family(&filter, key))
        };
        let Some(tree) = tree else {
            let mut entries =
                store.moving.entries().filter(|entry| entry.layers & filter.layers != 0 && passes(entry.key));
            return visit_near(&mut entries, probe, limit, visit);
        };
        tree.nearest_first(probe, filter.layers, limit, &mut |key, bounds| {
            if passes(key) { visit(key, bounds) } else { f32::INFINITY }
        })
    }
}

/// Which bodies a search visits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BodySet {
    Fixed,
    /// The fixed bodies that are not in the index of cells.
    Rest,
    /// In an order that depends on earlier queries.
    Moving,
    MovingBySlot,
}
