//! The free position that is nearest to an *origin*. A position is *covered* if it lies in an obstacle.
//!
//! The answer lies on the boundary of some obstacle, and a [`Walk`] along each curve of those boundaries finds it. Three things
//! keep that cheap. The search looks in a small window first, and doubles it. It merges tiles. And it walks only along
//! *active* solids: those that were found to cover the origin or an earlier walk. Once every nearer point of their
//! boundaries is covered by one of themselves, the other solids cannot matter.

use super::merge::merge;
use crate::math::scalar::{greater, lesser};
use crate::math::{DVec2, Vec2};
use crate::mover::stance::Part;
use crate::mover::sweep::{Collider, Obstacle, Obstacles, PartView, Split, Sweeper, Window, tolerance};
use crate::query::concave::{any_point_within, buries};
use crate::query::curve::{Curve, curves};
use crate::query::form::{DRect, Form, FormStorage};
use crate::query::parts::{Grain, Scope};
use crate::query::walk::{Cover, Walk, Zone, rank};
use crate::shape::{Leaf, Rect, Role, View};
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

/// The work that all searches of one call may do, in units of 1 to 2 ns: one look at an obstacle's bounds.
const BUDGET: usize = 5_000_000;

/// The work of fetching and merging a part, of making an obstacle, of looking at a face, and of locating a point in a ring.
const PART_COST: usize = 80;
const OBSTACLE_COST: usize = 60;
const FACE_COST: usize = 8;
const RING_COST: usize = 120;

/// What is searched for.
#[derive(Clone, Copy)]
pub struct FreeSpotSearch {
    pub origin: DVec2,
    /// The furthest that an answer may be from the origin.
    pub limit: f64,
    /// How far an answer must be from every solid.
    pub margin: f64,
    /// Whether it is the place for a bare point among the fixed solids, and not for the body among all.
    pub is_for_a_point: bool,
    /// Whether the one-way solids count that have the origin on their open side.
    pub heeds_one_ways: bool,
}

impl FreeSpotSearch {
    pub fn around(origin: DVec2, limit: f64) -> Self {
        Self { origin, limit, margin: 0.0, is_for_a_point: false, heeds_one_ways: false }
    }
}

#[derive(Default)]
pub struct SearchBuffers {
    work: usize,
    rects: Vec<Rect>,
    obstacles: Obstacles,
    solids: Vec<Solid>,
    active: Vec<usize>,
    /// The curves yet to walk, nearest first: the bits of each one's distance, and its index in `curves`.
    waiting: BinaryHeap<Reverse<(u64, usize)>>,
    curves: Vec<Curve>,
}

/// A part, or several tiles that have been merged.
struct Solid {
    part: Part,
    /// Holds the positions at which the collider meets it.
    bounds: DRect,
    obstacles: Range<usize>,
    /// Those of its curves that may lead out. Only an active solid has them.
    curves: Option<Range<usize>>,
    /// A shape that is taken edge by edge is hollow, so the other can lie wholly inside it and be in no obstacle. This
    /// is whether the solid is hollow, and a point in the solid if any leaf of the collider is.
    is_hollow: bool,
    inner_point: Option<DVec2>,
}

/// Indices of a solid and of one of its obstacles, and how deep a point is in that.
struct Covering {
    solid: usize,
    obstacle: usize,
    depth: f64,
}

impl SearchBuffers {
    #[inline]
    pub fn renew_budget(&mut self) {
        self.work = 0;
    }

    pub fn is_exhausted(&self) -> bool {
        self.work > BUDGET
    }

    /// The nearest free position that `accept` takes. If the budget runs out, the nearest so far.
    pub fn nearest(
        &mut self,
        sweeper: &Sweeper,
        search: &FreeSpotSearch,
        accept: &dyn Fn(DVec2) -> bool,
    ) -> Option<DVec2> {
        let least = greater(0.25 * sweeper.collider.size(), sweeper.collider.resting_gap(search.origin));
        let mut radius = lesser(least, search.limit);
        loop {
            let work_before = self.work;
            let mut free_space = FreeSpace::gather(self, sweeper, search, radius);
            let gathering = free_space.buffers.work - work_before;
            let Some(depth) = free_space.depth_of_origin() else { return Some(search.origin) };
            if let Some(found) = free_space.walk_curves(accept) {
                return Some(found);
            }
            // A window of twice the radius holds four times as much. Each is walked anew, so if walking is what costs
            // most, the next one is larger still.
            let is_affordable = free_space.buffers.work + 4 * gathering <= BUDGET;
            let growth = if free_space.buffers.work - work_before > 4 * gathering { 4.0 } else { 2.0 };
            if radius >= search.limit || !free_space.is_cut_off {
                return None;
            } else if !is_affordable {
                self.work = usize::MAX / 2;
                return None;
            }
            radius = lesser(greater(growth * radius, 1.25 * depth), search.limit);
        }
    }

    /// Whether the origin of a search is free. It takes no account of the budget.
    pub fn is_free(&mut self, sweeper: &Sweeper, search: &FreeSpotSearch) -> bool {
        FreeSpace::gather(self, sweeper, search, 0.0).depth_of_origin().is_none()
    }
}

/// The obstacles in one window.
struct FreeSpace<'a> {
    buffers: &'a mut SearchBuffers,
    sweeper: &'a Sweeper<'a>,
    collider: &'a Collider<'a>,
    margin: f64,
    walk: Walk,
    /// Whether an active obstacle may reach beyond the window.
    is_cut_off: bool,
    /// The last solid that was found to bury a position.
    burying: usize,
}

impl<'a> FreeSpace<'a> {
    fn gather(buffers: &'a mut SearchBuffers, sweeper: &'a Sweeper<'a>, search: &FreeSpotSearch, radius: f64) -> Self {
        let collider = if search.is_for_a_point { &Collider::POINT } else { &sweeper.collider };
        let window = Window::new(collider, DRect::at(search.origin).grown(radius + search.margin), DVec2::ZERO);
        let SearchBuffers { work, rects, obstacles, solids, .. } = &mut *buffers;
        rects.clear();
        obstacles.clear();
        solids.clear();
        let gap = sweeper.collider.resting_gap(search.origin);
        let mut add = |solid: &PartView| {
            let first = obstacles.len();
            obstacles.add(collider, solid, &window);
            let is_open = |index: usize| obstacles.get(index).is_open_to(search.origin, gap);
            let is_inside = |index: usize| obstacles.get(index).clearance(search.origin) < -gap;
            let added = first..obstacles.len();
            if solid.role == Role::Solid || (added.clone().any(is_open) && !added.clone().any(is_inside)) {
                solids.push(Solid::new(collider, solid, added));
            } else {
                obstacles.truncate(first);
            }
        };
        let mut some_rect = None;
        sweeper.merged_surroundings().visit_parts(window.bounds(collider), DVec2::ZERO, |solid| {
            *work += PART_COST;
            let blocks = solid.role == Role::Solid || (solid.role != Role::Sensor && search.heeds_one_ways);
            if blocks && (solid.is_fixed || !search.is_for_a_point) && sweeper.counts(solid.part) {
                match solid.shape {
                    View::Rect(&rect) if solid.role == Role::Solid => {
                        rects.push(rect);
                        some_rect = Some(solid.part);
                    }
                    _ => add(solid),
                }
            }
        });
        merge(rects, gap);
        for (rect, part) in rects.iter().zip(some_rect.into_iter().cycle()) {
            add(&PartView {
                part,
                role: Role::Solid,
                is_fixed: true,
                shape: View::Rect(rect),
                bounds: *rect,
                position: Vec2::ZERO,
            });
        }

        let mut magnitude = collider.magnitude(search.origin) + radius;
        for obstacle in (0..obstacles.len()).map(|index| obstacles.get(index)) {
            *work += OBSTACLE_COST + 2 * FACE_COST * obstacle.faces().len();
            magnitude = greater(magnitude, obstacle.magnitudes.magnitude());
        }
        buffers.active.clear();
        buffers.waiting.clear();
        buffers.curves.clear();
        let walk = Walk { origin: search.origin, limit: radius, tolerance: tolerance(magnitude) };
        Self { buffers, sweeper, collider, margin: search.margin, walk, is_cut_off: false, burying: 0 }
    }

    /// At least how far the origin is from being free, or `None` if it is free.
    fn depth_of_origin(&mut self) -> Option<f64> {
        let origin = self.walk.origin;
        let Some(Covering { solid, depth, .. }) = self.cover_at(origin) else {
            return self.buries(origin).then_some(0.0);
        };
        if depth > self.walk.limit + self.walk.tolerance {
            self.is_cut_off = true;
        } else {
            self.activate(solid);
        }
        Some(depth)
    }

    fn walk_curves(&mut self, accept: &dyn Fn(DVec2) -> bool) -> Option<DVec2> {
        let origin = self.walk.origin;
        let mut best = None::<DVec2>;
        while let Some(Reverse((distance, index))) = self.buffers.waiting.pop()
            && f64::from_bits(distance) <= self.walk.limit
            && !self.buffers.is_exhausted()
        {
            let curve = self.buffers.curves[index];
            for found in { self.walk }.free_points(self, curve, &[]).into_iter().flatten() {
                if best.is_none_or(|best| rank(found - origin) < rank(best - origin)) && accept(found) {
                    best = Some(found);
                    self.walk.limit = (found - origin).length();
                }
            }
        }
        best
    }

    /// A solid that covers a point, the obstacle of it that does so most deeply, and that depth. Active solids go first.
    fn cover_at(&mut self, point: DVec2) -> Option<Covering> {
        let SearchBuffers { work, obstacles, solids, active, .. } = &mut *self.buffers;
        let spot = DRect::at(point).grown(self.margin);
        let mut deepest_of = |solid: usize| {
            *work += 1;
            let range = Some(&solids[solid]).filter(|it| it.bounds.overlaps(spot))?.obstacles.clone();
            *work += range.len();
            let mut deepest = None;
            let mut to_beat = self.walk.tolerance;
            for index in range.filter(|&index| obstacles.get(index).bounds.overlaps(spot)) {
                let obstacle = obstacles.get(index);
                *work += FACE_COST * obstacle.faces().len() / 2;
                let highest = self.margin + obstacle.radius - to_beat;
                if obstacle.faces().iter().all(|face| face.height(point) < highest)
                    && let depth = self.margin - obstacle.clearance(point)
                    && depth > to_beat
                {
                    to_beat = depth;
                    deepest = Some(Covering { solid, obstacle: index, depth });
                }
            }
            deepest
        };
        // The next point is likely to be near this one, so its solid is moved to the front.
        if let Some((place, covering)) =
            active.iter().enumerate().find_map(|(place, &it)| Some((place, deepest_of(it)?)))
        {
            active.swap(0, place);
            return Some(covering);
        }
        let others = (0..solids.len()).filter(|&solid| solids[solid].curves.is_none());
        others.filter_map(deepest_of).max_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    fn activate(&mut self, index: usize) {
        let SearchBuffers { work, obstacles, solids, active, waiting, curves: listed, .. } = &mut *self.buffers;
        let solid = &mut solids[index];
        if solid.curves.is_some() {
            return;
        }
        active.push(index);
        let Walk { origin, limit, .. } = self.walk;
        let reach = solid.bounds.grown(self.margin).shifted(-origin);
        self.is_cut_off |= reach.min.abs().max(reach.max.abs()).length() > limit;
        let first = listed.len();
        for obstacle in solid.obstacles.clone().map(|index| obstacles.get(index)) {
            *work += 2 * FACE_COST * obstacle.faces().len();
            let radius = obstacle.radius + self.margin;
            let faces = obstacle.faces().iter().filter(|face| face.height(origin).abs() <= limit + radius);
            let all = curves(faces.copied(), radius);
            for curve in all.filter(|&curve| may_be_exposed(obstacle, curve)) {
                let distance = (curve.nearest(origin) - origin).length();
                if distance <= limit {
                    waiting.push(Reverse((distance.to_bits(), listed.len())));
                    listed.push(curve);
                }
            }
        }
        solid.curves = Some(first..listed.len());
    }

    fn is_buried_by(&self, solid: &Solid, position: DVec2) -> bool {
        let is_in =
            |shape: View, point: DVec2| shape.ring().is_some_and(|ring| buries(&ring, point, self.walk.tolerance));
        let is_in_collider = |point: DVec2| {
            let point = point - position;
            self.collider
                .shape
                .any_leaf(|| Scope::within(DRect::at(point), Grain::Cells), |leaf| is_in(leaf.shape, point))
        };
        let holds_or_is_held = |hollow: &PartView| {
            let near = || Scope::within(DRect::from(hollow.bounds).shifted(-position), Grain::Cells);
            let is_held = |leaf: &Leaf| any_inner_point(leaf.shape, |point| is_in(hollow.shape, point + position));
            self.collider.shape.any_leaf(near, is_held)
                || (solid.inner_point.is_some() && any_inner_point(hollow.shape, is_in_collider))
        };
        if solid.is_hollow {
            self.sweeper.surroundings.with_part(solid.part, holds_or_is_held) == Some(true)
        } else {
            solid.inner_point.is_some_and(is_in_collider)
        }
    }
}

impl Cover for FreeSpace<'_> {
    fn any_at(&mut self, point: DVec2, found: &mut dyn FnMut(&dyn Zone) -> bool) -> bool {
        let Some(covering) = self.cover_at(point) else { return false };
        self.activate(covering.solid);
        let obstacle = self.buffers.obstacles.get(covering.obstacle);
        self.buffers.work += 6 * FACE_COST * obstacle.faces().len();
        self.buffers.is_exhausted() || found(&WithMargin { obstacle, margin: self.margin })
    }

    fn buries(&mut self, position: DVec2) -> bool {
        for index in 0..self.buffers.solids.len() {
            let solid = &self.buffers.solids[index];
            let may_bury = (solid.is_hollow || solid.inner_point.is_some()) && solid.bounds.holds(DRect::at(position));
            self.buffers.work += if may_bury { RING_COST } else { 1 };
            if may_bury && self.is_buried_by(solid, position) {
                self.activate(index);
                self.burying = index;
                return true;
            }
        }
        false
    }

    fn ways_out(&mut self, _: DVec2, _: f64, offer: &mut dyn FnMut(&dyn Zone)) {
        let curves = self.buffers.solids[self.burying].curves.clone().unwrap_or_default();
        self.buffers.work += 2 * FACE_COST * curves.len();
        if !self.buffers.is_exhausted() {
            offer(&Boundary(&self.buffers.curves[curves]));
        }
    }
}

impl Solid {
    fn new(collider: &Collider, solid: &PartView, obstacles: Range<usize>) -> Self {
        let mut is_collider_hollow = false;
        let mut is_hollow = false;
        collider.shape.for_each_leaf(|leaf| {
            let [own, other] = Split::both(leaf.shape, solid.shape);
            is_collider_hollow |= matches!(own, Split::Edges(_));
            is_hollow |= matches!(other, Split::Edges(_));
        });
        let bounds = DRect::from(solid.bounds).spread(collider.extent.reversed());
        let mut inner_point = None;
        if is_collider_hollow {
            any_inner_point(solid.shape, |point| inner_point.replace(point).is_none());
        }
        Self { part: solid.part, bounds, obstacles, curves: None, is_hollow, inner_point }
    }
}

/// Offers `found` a point in each island of a leaf, or on a thin one, until it returns true.
fn any_inner_point(leaf: View, mut found: impl FnMut(DVec2) -> bool) -> bool {
    match leaf.ring() {
        Some(ring) => any_point_within(&ring, found),
        None => {
            matches!(Form::of(leaf, &mut FormStorage::default()), Form::Convex(whole) if found(whole.inner_point()))
        }
    }
}

/// Whether the collider and the solid can both be touched from outside along a curve of their obstacle.
fn may_be_exposed(obstacle: Obstacle, curve: Curve) -> bool {
    let Curve::Line(face) = curve else { return true };
    obstacle.solid().is_exposed_along(face.normal) && obstacle.mover().is_exposed_along(-face.normal)
}

/// Curves that a walk is to stop at, though they cover nothing.
struct Boundary<'a>(&'a [Curve]);

impl Zone for Boundary<'_> {
    fn clearance(&self, _: DVec2) -> f64 {
        f64::INFINITY
    }

    fn for_each_curve(&self, visit: &mut dyn FnMut(Curve)) {
        self.0.iter().copied().for_each(visit);
    }
}

struct WithMargin<'a> {
    obstacle: Obstacle<'a>,
    margin: f64,
}

impl Zone for WithMargin<'_> {
    fn clearance(&self, point: DVec2) -> f64 {
        self.obstacle.clearance(point) - self.margin
    }

    fn for_each_curve(&self, visit: &mut dyn FnMut(Curve)) {
        curves(self.obstacle.faces().iter().copied(), self.obstacle.radius + self.margin).for_each(visit);
    }
}
