//! The free position that is nearest to an *origin*. `query::regions` searches for it; this tells that search what the solids are.

use super::merge::merge;
use crate::math::DVec2;
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::{Collider, Enough, Obstacles, PlacedLeaf, Sweeper, Window};
use crate::query::regions::{Budget, Grouping, Probe, Search};
use crate::shape::{DRect, Leaf, Rect, Role, View};
use crate::sort::sort_by_key;
use crate::world::BodyId;
use alloc::vec::Vec;

/// The work that all the ways out of one call may take.
const MOVE_BUDGET: usize = 4_000_000;

/// The work of fetching a body and merging it with others, and of looking at its bounds afterwards.
const FETCH_COST: usize = 100;
const LOOK_COST: usize = 2;

/// The work of making and testing a face of a one-way solid's obstacle.
const OBSTACLE_FACE_COST: usize = 30;

/// A fetch serves a search until that is this many times as far out.
const FETCH_REACHES: f64 = 2.0;

/// What is searched for.
#[derive(Clone, Copy)]
pub struct FreeSpotSearch<'a> {
    pub origin: DVec2,
    /// The furthest that an answer may be from the origin.
    pub limit: f64,
    /// How far an answer must be from every solid.
    pub margin: f64,
    /// Whether it is the place for a bare point among the fixed solids, and not for the body among all.
    pub is_for_a_point: bool,
    /// Whether the one-way solids count that have the origin on their open side.
    pub heeds_one_ways: bool,
    /// One-way solids that count wherever the origin is, in order.
    pub holding: &'a [BodyLeaf],
}

impl FreeSpotSearch<'_> {
    pub fn around(origin: DVec2, limit: f64) -> Self {
        Self { origin, limit, margin: 0.0, is_for_a_point: false, heeds_one_ways: false, holding: &[] }
    }
}

pub struct FreeSpace {
    pub budget: Budget,
    fetched: Fetched,
}

/// The bodies near a search.
#[derive(Default)]
struct Fetched {
    /// The solid rects, merged, so that tiles which are bodies cost little more than a grid.
    rects: Vec<Rect>,
    /// The others with their bounds, by id.
    bodies: Vec<(BodyId, Rect)>,
    /// Scratch space for the obstacles of one one-way solid.
    obstacles: Obstacles,
}

impl Default for FreeSpace {
    fn default() -> Self {
        Self { budget: Budget::new(MOVE_BUDGET), fetched: Fetched::default() }
    }
}

impl FreeSpace {
    #[inline]
    pub fn renew_budget(&mut self) {
        self.budget = Budget::new(MOVE_BUDGET);
    }

    /// The nearest free position that `accept` takes. Once the budget is spent, one along an axis.
    pub fn nearest(
        &mut self,
        sweeper: &Sweeper,
        spot: &FreeSpotSearch,
        accept: &dyn Fn(DVec2) -> bool,
    ) -> Option<DVec2> {
        let mut solids = Solids::new(sweeper, spot, &mut self.fetched);
        solids.search(&self.budget).nearest(&mut |probe| solids.offer(probe), accept)
    }

    /// Whether the origin of a search is free.
    pub fn is_free(&mut self, sweeper: &Sweeper, spot: &FreeSpotSearch) -> bool {
        let mut solids = Solids::new(sweeper, spot, &mut self.fetched);
        solids.search(&self.budget).is_free(&mut |probe| solids.offer(probe))
    }
}

/// The solids of one search.
struct Solids<'a> {
    sweeper: &'a Sweeper<'a>,
    spot: &'a FreeSpotSearch<'a>,
    collider: &'a Collider<'a>,
    fetched: &'a mut Fetched,
    /// The area in which all bodies have been fetched.
    area: DRect,
}

impl<'a> Solids<'a> {
    fn new(sweeper: &'a Sweeper<'a>, spot: &'a FreeSpotSearch<'a>, fetched: &'a mut Fetched) -> Self {
        let collider = if spot.is_for_a_point { &Collider::POINT } else { &sweeper.collider };
        Self { sweeper, spot, collider, fetched, area: DRect::EMPTY }
    }

    fn search(&self, budget: &'a Budget) -> Search<'a> {
        let FreeSpotSearch { origin, limit, margin, .. } = *self.spot;
        let magnitude = self.sweeper.collider.magnitude(origin);
        Search {
            shape: self.collider.shape,
            origin,
            limit,
            margin,
            width: self.sweeper.collider.extent.size().length() + self.sweeper.collider.contact_gap(origin),
            magnitude,
            budget,
        }
    }

    fn offer(&mut self, probe: &mut Probe) {
        let area = probe.area();
        if !self.area.holds(area) {
            let around = self.collider.extent.shifted(self.spot.origin).grown(FETCH_REACHES * probe.distance);
            let wanted = if probe.is_circling { area.union(around) } else { area };
            self.fetch(wanted.grown(self.sweeper.collider.contact_gap(self.spot.origin)), probe.budget);
        }
        let Fetched { rects, bodies, obstacles } = &mut *self.fetched;
        probe.budget.spend(LOOK_COST * (rects.len() + bodies.len()));
        let is_near = |bounds: &Rect| area.overlaps((*bounds).into()) || bounds.is_saturated();
        for rect in rects.iter().filter(|rect| is_near(rect)) {
            if !probe.is_content() {
                probe.offer(View::Rect(rect), Grouping::Single, &mut |_| true);
            }
        }

        let Self { sweeper, spot, collider, .. } = *self;
        let surroundings = &sweeper.surroundings;
        let is_choosy = sweeper.has_passed_any() || !spot.holding.is_empty();
        let grouping = if is_choosy { Grouping::Single } else { Grouping::Merged };
        let positions = DRect::at(spot.origin).grown(probe.distance + spot.margin);
        let budget = probe.budget;
        let mut blocks = |solid: &PlacedLeaf| match solid.role {
            Role::Solid => true,
            Role::OneWay(_) if spot.holding.binary_search(&solid.leaf).is_ok() => true,
            Role::OneWay(_) if spot.heeds_one_ways && surroundings.has_one_ways() => {
                obstacles.clear();
                obstacles.add(collider, solid, &Window::new(collider, positions, DVec2::ZERO), Enough::NEVER);
                budget.spend(OBSTACLE_FACE_COST * obstacles.face_count());
                is_on_open_side(obstacles, spot.origin, collider.resting_gap(spot.origin))
            }
            _ => false,
        };
        let near = bodies.iter().filter(|(_, bounds)| is_near(bounds));
        for body in near.filter_map(|&(id, _)| surroundings.store().body(id).ok()) {
            if probe.is_content() {
                return;
            }
            probe.budget.spend(FETCH_COST);
            surroundings.with_shape_of(body, |shape| {
                let counts = &mut |leaf: &Leaf| {
                    let solid = PlacedLeaf::of(body, body.position(), leaf);
                    sweeper.counts(solid.leaf) && blocks(&solid)
                };
                probe.offer(shape, grouping, counts);
            });
        }
    }

    fn fetch(&mut self, area: DRect, budget: &Budget) {
        let Fetched { rects, bodies, .. } = &mut *self.fetched;
        rects.clear();
        bodies.clear();
        self.area = area;
        self.sweeper.surroundings.visit_bodies(area, DVec2::ZERO, &mut |body| {
            budget.spend(FETCH_COST);
            if body.is_sensor() || (self.spot.is_for_a_point && !body.is_fixed()) {
                return;
            }
            body.posed().with_view(|shape| match (shape, PlacedLeaf::of(body, body.position(), &Leaf::whole(shape))) {
                (View::Rect(&rect), PlacedLeaf { role: Role::Solid, leaf, .. }) => {
                    rects.extend(self.sweeper.counts(leaf).then_some(rect));
                }
                (_, PlacedLeaf { bounds, .. }) => bodies.push((body.id(), bounds)),
            });
        });
        merge(rects, self.sweeper.collider.resting_gap(self.spot.origin));
        sort_by_key(bodies, |&(id, _)| id);
    }
}

/// Whether a position is before the open side of a one-way solid with these obstacles, and no deeper than `gap` in any of them.
fn is_on_open_side(obstacles: &Obstacles, position: DVec2, gap: f64) -> bool {
    let all = || (0..obstacles.len()).map(|index| obstacles.get(index));
    all().any(|it| it.is_open_to(position, gap)) && !all().any(|it| it.clearance(position) < -gap)
}
