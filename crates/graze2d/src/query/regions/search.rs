//! The way out: the nearest point to an *origin* that no region covers.
//!
//! The search looks outwards, and knows only the regions that it has run into. It walks all their boundaries at once, always
//! where the walk is nearest to the origin. If a known region covers that point, the walk jumps to its far side. Otherwise a
//! [`Probe`] asks the solids: either that brings a new region, or the point is free, and no nearer one can be.
//!
//! ```text
//!          .-------.
//!     +----*--+     \        o  the origin, in the box's region
//!     |   /   |      |       1  its nearest boundary, which the round region covers
//!     |  |  o 1      |       *  where the walk from there leaves that: the way out
//!     +---\---+     /
//!          `-------'
//! ```
//!
//! The caller may refuse that point. The walk cannot tell what lies along a free boundary, so it then *surveys* all the regions
//! near, and goes on among those. When the budget is spent, the walk goes on along the four axes alone.

use super::budget::{Budget, FACE_COST};
use super::entry::Line;
use super::probe::{Find, OnTouch, Probe};
use super::region::{Face, Region, tolerance};
use super::stretch::{Stretch, for_each_stretch};
use crate::math::scalar::{greater, lesser};
use crate::math::{DVec2, Few};
use crate::query::convex::touch_points;
use crate::shape::{Convex, DRect, View};
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

/// Once it is further out than its `width`, a search may use only one in so many parts of its budget. Most that get so far
/// are for a shape that fits nowhere near.
const DEEP_PARTS: usize = 8;

/// The walk along the axes takes one region at a time for one in so many parts of the budget. Then it leaps.
const AXIS_PARTS: usize = 16;

/// A survey that meets more regions than this is dropped, since walking them all would spend the budget.
const MAX_SURVEYED: usize = 256;

/// The work of a step along a stretch, less that of the regions that it looks at.
const STEP_COST: usize = 60;

/// Offers a probe the solids that may be in its area, in an order that depends on nothing but the world.
pub type Solids<'a> = &'a mut dyn FnMut(&mut Probe);

/// What is searched for.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// The answer is an offset for this shape.
    pub shape: View<'a>,
    pub origin: DVec2,
    /// The furthest that an answer may be from the origin.
    pub limit: f64,
    /// How far an answer must be from every solid.
    pub margin: f64,
    /// A way out that is longer than this is a deep one. It is about that of the shape, or of the solid if that is the smaller.
    pub width: f64,
    /// The largest coordinate in play. It is raised as larger ones turn up.
    pub magnitude: f64,
    pub budget: &'a Budget,
}

#[derive(Default)]
struct Buffers {
    find: Find,
    known: Vec<Known>,
    faces: Vec<Face>,
    stretches: Vec<Stretch>,
    /// The stretches yet to walk, nearest first: the bits of each one's distance, and its index.
    waiting: BinaryHeap<Reverse<(u64, usize)>>,
    /// The regions of a survey: the faces of all, and the number of each one's with its radius.
    surveyed: (Vec<Face>, Vec<(usize, f64)>),
}

struct Known {
    bounds: DRect,
    faces: Range<usize>,
    radius: f64,
    /// How far it reaches from the origin.
    reach: f64,
}

impl Search<'_> {
    /// The origin if that is free, or else the nearest free point that `accept` takes. Once the budget is spent, any that it takes.
    pub fn nearest(self, solids: Solids, accept: &dyn Fn(DVec2) -> bool) -> Option<DVec2> {
        self.with_walk(solids, |walk| walk.nearest(accept))
    }

    /// Whether the origin is free.
    pub fn is_free(self, solids: Solids) -> bool {
        self.with_walk(solids, |walk| !walk.probe(self.origin, None))
    }

    /// Visits the normal and the ends of each stretch where a solid touches the shape, at an origin that is free.
    pub fn for_each_touch(self, solids: Solids, visit: &mut dyn FnMut(DVec2, [DVec2; 2])) {
        let on_touch = &mut |region: Region, [mover, solid]: [Convex; 2]| {
            if let Some((normal, _)) = region.nearest_boundary(self.origin) {
                visit(normal, touch_points(mover, self.origin, solid, normal));
            }
            false
        };
        self.with_walk(solids, |walk| walk.probe(self.origin, Some(on_touch)));
    }

    /// Each thread keeps its buffers. The budget bounds their size.
    fn with_walk<R>(self, solids: Solids, work: impl FnOnce(&mut Walk) -> R) -> R {
        #[cfg(feature = "std")]
        std::thread_local!(static SPARE: core::cell::Cell<Buffers> = Default::default());
        #[cfg(feature = "std")]
        let buffers = SPARE.try_with(core::cell::Cell::take).unwrap_or_default();
        #[cfg(not(feature = "std"))]
        let buffers = Buffers::default();
        let mut walk = Walk { search: self, solids, buffers, covered: 0.0, is_circling: false, is_surveying: false };
        let result = work(&mut walk);
        #[cfg(feature = "std")]
        let _ = SPARE.try_with(|spare| spare.set(walk.buffers));
        result
    }
}

struct Walk<'a> {
    search: Search<'a>,
    solids: Solids<'a>,
    buffers: Buffers,
    /// All points that are nearer to the origin than this are covered.
    covered: f64,
    is_circling: bool,
    /// Whether the boundaries to walk come from surveys alone.
    is_surveying: bool,
}

/// The walk along one axis.
struct Spoke {
    direction: DVec2,
    /// How far it has come, and how far out a free point is known to be.
    distance: f64,
    free: f64,
}

impl Walk<'_> {
    fn nearest(&mut self, accept: &dyn Fn(DVec2) -> bool) -> Option<DVec2> {
        let Search { origin, mut limit, width, budget, .. } = self.search;
        if !self.probe(origin, None) {
            return Some(origin);
        }
        self.start();
        let deep_end = budget.total.min(budget.spent() + budget.total / DEEP_PARTS);
        let mut best = None::<DVec2>;
        let mut has_met_room = false;
        let mut surveyed = 0.0;
        while let Some(Reverse((bits, index))) = self.buffers.waiting.pop() {
            let distance = f64::from_bits(bits);
            if distance > limit {
                return best;
            } else if budget.spent() > if distance > width { deep_end } else { budget.total } {
                return best.or_else(|| self.nearest_on_an_axis(accept));
            } else if !has_met_room {
                self.covered = greater(self.covered, distance);
            }
            if let Some(point) = self.step(index) {
                has_met_room = true;
                if best.is_none_or(|best| self.wins_tie(point, best)) && accept(point) {
                    best = Some(point);
                    limit = lesser(limit, distance + self.tolerance());
                }
            }
            while has_met_room && best.is_none() && surveyed < limit && surveyed <= self.next_distance().unwrap_or(0.0)
            {
                let reach = if surveyed == 0.0 { greater(2.0 * distance, width) } else { 2.0 * surveyed };
                let is_done = reach > 0.0 && self.survey(surveyed, lesser(reach, limit));
                surveyed = if is_done { reach } else { f64::INFINITY };
            }
        }
        // Some boundary is always free. If none was, noise has lost it.
        if has_met_room { best } else { self.nearest_on_an_axis(accept) }
    }

    fn next_distance(&self) -> Option<f64> {
        self.buffers.waiting.peek().map(|&Reverse((bits, _))| f64::from_bits(bits))
    }

    /// Learns all the regions that come within `reach` of the origin, but for those within a reach that is `done`. Returns whether
    /// they were few enough.
    fn survey(&mut self, done: f64, reach: f64) -> bool {
        let Search { origin, margin, .. } = self.search;
        let (mut faces, mut regions) = core::mem::take(&mut self.buffers.surveyed);
        faces.clear();
        regions.clear();
        let collect = &mut |region: Region, _: [Convex; 2]| {
            if done == 0.0 || region.clearance(origin) >= done + margin {
                faces.extend(region.faces);
                regions.push((region.faces.len(), region.radius + margin));
            }
            regions.len() > MAX_SURVEYED
        };
        self.search.margin = margin + reach;
        self.probe(origin, Some(collect));
        self.search.margin = margin;

        let is_few = regions.len() <= MAX_SURVEYED;
        // From now on only surveyed regions are walked, so the points that are tried do not depend on the walk's luck.
        if is_few && done == 0.0 {
            self.buffers.waiting.clear();
        }
        let mut rest = faces.iter().copied();
        for &(len, radius) in regions.iter().filter(|_| is_few) {
            let find = &mut self.buffers.find;
            find.faces.clear();
            find.faces.extend(rest.by_ref().take(len));
            find.radius = radius;
            let magnitudes = find.faces.iter().map(|face| face.start.magnitude() + radius);
            self.search.magnitude = magnitudes.fold(self.search.magnitude, greater);
            self.learn(true);
        }
        self.buffers.surveyed = (faces, regions);
        self.is_surveying = is_few;
        is_few
    }

    /// Begins with the region that covers the origin.
    fn start(&mut self) {
        let Buffers { known, faces, stretches, waiting, .. } = &mut self.buffers;
        known.clear();
        faces.clear();
        stretches.clear();
        waiting.clear();
        self.is_circling = true;
        self.learn(true);
    }

    /// Takes a stretch past a region that covers its start, or returns that point if it is free.
    fn step(&mut self, index: usize) -> Option<DVec2> {
        let stretch = self.buffers.stretches[index];
        let cover = self
            .known_cover(stretch.at)
            .or_else(|| self.probe(stretch.at, None).then(|| self.learn(!self.is_surveying)));
        let Some(cover) = cover else { return Some(stretch.at) };
        let region = self.buffers.region(cover);
        self.search.budget.spend(STEP_COST + 4 * FACE_COST * region.faces.len());
        if let Some(rest) = stretch.beyond(region, self.tolerance()) {
            self.buffers.stretches[index] = rest;
            self.buffers.waiting.push(Reverse(((rest.at - self.search.origin).length().to_bits(), index)));
        }
        None
    }

    /// The index of a known region that covers a point. The latest are the likeliest.
    fn known_cover(&self, point: DVec2) -> Option<usize> {
        let Buffers { known, faces, .. } = &self.buffers;
        self.search.budget.spend(known.len());
        known.iter().rposition(|known| {
            known.bounds.holds(DRect::at(point)) && {
                self.search.budget.spend(FACE_COST * known.faces.len());
                known.region(faces).covers(point, self.tolerance())
            }
        })
    }

    /// Adds the probe's find to the known regions, and its boundary to the walk if that `is_walked`. Returns its index.
    fn learn(&mut self, is_walked: bool) -> usize {
        let Search { origin, budget, .. } = self.search;
        let tolerance = self.tolerance();
        let Buffers { find, known, faces, stretches, waiting, .. } = &mut self.buffers;
        let region = find.region();
        budget.spend(STEP_COST * region.faces.len() + known.len());

        // All that lies behind the walk is one round region, which spares looking at the others there.
        let center = [Face { start: origin, end: origin, normal: DVec2::new(0.0, 1.0) }];
        let behind = Region { faces: &center, radius: self.covered };
        let distance_to = |point: DVec2| (point - origin).length();
        let is_behind = |point: DVec2| distance_to(point) < behind.radius - tolerance;
        for_each_stretch(region, origin, |stretch| {
            let ahead = match stretch {
                _ if !is_walked || is_behind(stretch.end) => None,
                _ if is_behind(stretch.at) => stretch.beyond(behind, 2.0 * tolerance),
                _ => Some(stretch),
            };
            if let Some(stretch) = ahead {
                waiting.push(Reverse((distance_to(stretch.at).to_bits(), stretches.len())));
                stretches.push(stretch);
            }
        });
        known.retain(|known| known.reach >= behind.radius - tolerance);

        let corners = region.faces.iter().map(|face| face.start);
        let bounds = corners.clone().map(DRect::at).fold(DRect::EMPTY, DRect::union).grown(region.radius);
        let reach = corners.map(distance_to).fold(0.0, greater) + region.radius;
        known.push(Known {
            bounds,
            faces: faces.len()..faces.len() + region.faces.len(),
            radius: region.radius,
            reach,
        });
        faces.extend(region.faces);
        known.len() - 1
    }

    /// Walks along the four axes, always where it is nearest. A leap doubles the distance until it lands in the open, and from
    /// then on halves what is left. So it may miss a gap, but takes few probes however large the level is.
    fn nearest_on_an_axis(&mut self, accept: &dyn Fn(DVec2) -> bool) -> Option<DVec2> {
        let Search { origin, limit, budget, .. } = self.search;
        let leaps_from = budget.total.min(budget.spent()) + budget.total / AXIS_PARTS;
        let mut spokes = DVec2::AXES.each(|direction| Spoke { direction, distance: 0.0, free: f64::INFINITY });
        self.is_circling = false;
        loop {
            let spoke = spokes.iter_mut().min_by(|a, b| a.distance.total_cmp(&b.distance))?;
            let line = Line { start: origin, direction: spoke.direction };
            let point = origin + spoke.direction * spoke.distance;
            if spoke.distance > limit || spoke.distance == f64::INFINITY {
                return None;
            } else if let Some(exit) = self.exit_along(line, spoke.distance) {
                spoke.distance = exit;
            } else if accept(point) {
                return Some(point);
            } else {
                spoke.distance = f64::INFINITY;
            }
            if budget.spent() > leaps_from && spoke.distance < lesser(spoke.free, limit) {
                let leap = lesser(lesser(2.0 * spoke.distance, limit), 0.5 * (spoke.distance + spoke.free));
                match self.exit_along(line, leap) {
                    Some(exit) => spoke.distance = exit,
                    None => spoke.free = leap,
                }
            }
        }
    }

    /// How far along a line a region ends that covers it at a distance. `None` if it is free there.
    fn exit_along(&mut self, line: Line, distance: f64) -> Option<f64> {
        self.probe(line.start + line.direction * distance, None).then_some(())?;
        let exit = line.exit(self.buffers.find.region())?;
        Some(greater(line.progress(exit), distance + self.tolerance()))
    }

    /// Whether a region covers a point. It is then the find.
    fn probe(&mut self, point: DVec2, on_touch: Option<OnTouch>) -> bool {
        let Search { shape, origin, margin, magnitude, budget, .. } = self.search;
        let mut probe = Probe {
            shape,
            offset: point,
            margin,
            distance: (point - origin).length(),
            is_circling: self.is_circling,
            budget,
            magnitude: greater(magnitude, point.magnitude()),
            find: &mut self.buffers.find,
            clearance: 0.0,
            deadline: None,
            on_touch: on_touch.map(|visit| visit as OnTouch),
        };
        (self.solids)(&mut probe);
        let is_covered = probe.deadline.is_some() && probe.on_touch.is_none();
        if is_covered {
            self.search.magnitude = greater(magnitude, self.buffers.find.magnitude);
        }
        is_covered
    }

    /// Of two points that are equally near, that with the greater y wins, or else with the greater x.
    fn wins_tie(&self, point: DVec2, other: DVec2) -> bool {
        let lead = point - other;
        (if lead.y.abs() > self.tolerance() { lead.y } else { lead.x }) > self.tolerance()
    }

    fn tolerance(&self) -> f64 {
        tolerance(self.search.magnitude)
    }
}

impl Buffers {
    fn region(&self, index: usize) -> Region<'_> {
        self.known[index].region(&self.faces)
    }
}

impl Known {
    fn region<'a>(&self, faces: &'a [Face]) -> Region<'a> {
        Region { faces: &faces[self.faces.clone()], radius: self.radius }
    }
}
