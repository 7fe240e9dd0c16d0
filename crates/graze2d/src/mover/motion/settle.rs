//! Rounding the end of a move to an f32 position at which the exact test finds the body free.

use super::Motion;
use super::asking::has_blocked;
use super::free_space::FreeSpotSearch;
use super::neighbours::{denoised, find_neighbour, roundings};
use super::recent::Recent;
use crate::math::scalar::{greater, ulp};
use crate::math::{DVec2, Vec2};
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::Obstacle;
use crate::query::Hit;
use crate::shape::{DRect, Role};
use core::cell::Cell;

/// How far a wedge may hold a body back, in resting gaps: enough for one of 2°.
pub const WEDGE_GAPS: f64 = 32.0;

/// A position with this many resting gaps of room is still free once it and the body are rounded, which takes an ulp each.
pub const ROOMY_GAPS: f64 = 0.5;

/// Whether the body is to be free of the one-way solids that have held it, too. That is tried first. It cannot
/// be required, since the body may be part of the way through another piece of such a solid.
#[derive(Clone, Copy, PartialEq)]
enum OneWayRule {
    Count,
    Ignore,
}

impl Motion<'_, '_> {
    /// Ends the move at a free position where the body is, or else as far along its way there as there is one.
    pub fn settle(&mut self) {
        let settled = self.settle_nearby().or_else(|| self.is_pinched.then(|| self.pinched_rounding()).flatten());
        self.outcome.position = settled.or_else(|| self.retreat()).unwrap_or(self.outcome.position);
    }

    /// Makes an f32 position near this one the start of the move: a free one, if the body `is_clear` but for rounding.
    pub fn restart_at(&mut self, position: DVec2, is_clear: bool) {
        self.teleport(position);
        self.outcome.position = is_clear.then(|| self.settle_nearby()).flatten().unwrap_or(position.round());
        self.teleport(self.outcome.position.to_f64());
    }

    /// A free position within a few ulps.
    pub fn settle_nearby(&mut self) -> Option<Vec2> {
        if !self.buffers.blocks.is_empty() {
            self.position = denoised(self.position, &self.sweeper.collider);
        }
        let nearest = self.position.round();
        if self.is_let_in(nearest, OneWayRule::Count) { Some(nearest) } else { self.nudge(nearest) }
    }

    /// Whether the body may end at a position. Rounding can put it an ulp inside a solid that the caller has not been asked about.
    #[inline]
    fn is_let_in(&mut self, position: Vec2, one_ways: OneWayRule) -> bool {
        while let Some(leaf) = self.blocker(position, one_ways) {
            if !self.is_let_through(leaf, position) {
                return false;
            }
        }
        true
    }

    fn nudge(&mut self, nearest: Vec2) -> Option<Vec2> {
        self.free_neighbour(OneWayRule::Count)
            .or_else(|| self.is_free_at(nearest).then_some(nearest))
            .or_else(|| self.free_neighbour(OneWayRule::Ignore))
            .or_else(|| self.back_out_of_wedge())
    }

    /// Whether a probe has led into a gap that is too narrow, if only by rounding.
    pub fn is_too_tight_at(&mut self, position: DVec2) -> bool {
        let tolerance = self.sweeper.collider.tolerance(position);
        let is_entered = |obstacle: Obstacle| obstacle.role == Role::Solid && obstacle.clearance(position) < -tolerance;
        let is_tight = self.sweeper.nearby().any(is_entered);
        is_tight
            && !self.is_pinched
            && !self.roundings(position).into_iter().any(|it| self.is_let_in(it, OneWayRule::Ignore))
    }

    /// Whether the body would overlap no solid.
    pub fn is_free_at(&mut self, position: Vec2) -> bool {
        self.blocker(position, OneWayRule::Ignore).is_none()
    }

    /// The nearest solid to a position, if there is one within about the body's size, and a hit on it.
    pub fn nearest_solid(&mut self, position: DVec2) -> Option<(BodyLeaf, Hit)> {
        self.sweeper.load(DRect::at(position).grown(self.sweeper.collider.size()));
        let rank = |obstacle: &Obstacle| (obstacle.clearance(position), obstacle.leaf);
        let solids = self.sweeper.nearby().filter(|obstacle| obstacle.role == Role::Solid);
        let nearest = solids.reduce(|best, other| if rank(&other) < rank(&best) { other } else { best })?;
        let (normal, _) = nearest.region().nearest_boundary(position)?;
        let [point, _] = nearest.touch_points(position, normal);
        let hit = Hit::new(1.0, point.round(), normal.round(), position.magnitude());
        Some((nearest.leaf, self.sweeper.surroundings.naming(nearest.leaf, hit)))
    }

    /// A solid that the body would overlap: the first by number, if it matters which.
    fn blocker(&mut self, position: Vec2, one_ways: OneWayRule) -> Option<BodyLeaf> {
        let is_any_enough = !self.may_let_through();
        let blocks = &self.buffers.blocks;
        let is_solid = |leaf: BodyLeaf, role: Role| match role {
            Role::Solid => true,
            Role::OneWay(_) => one_ways == OneWayRule::Count && has_blocked(blocks, leaf),
            Role::Sensor => false,
        };
        let least = Cell::new(None::<BodyLeaf>);
        let is_wanted =
            |leaf: BodyLeaf, role: Role| least.get().is_none_or(|least| leaf < least) && is_solid(leaf, role);
        self.sweeper.visit_overlapping(position, &is_wanted, &mut |leaf, _| {
            least.set(Some(leaf));
            is_any_enough
        });
        least.get()
    }

    fn may_let_through(&self) -> bool {
        self.respond.is_some() || !self.default_response.blocks()
    }

    fn is_let_through(&mut self, leaf: BodyLeaf, position: Vec2) -> bool {
        if !self.may_let_through() || self.has_blocked(leaf) {
            return false;
        }
        let hit = self.contact_hit(leaf, position, 1.0);
        !self.ask(leaf, hit.normal.to_f64(), |_| hit).blocks()
    }

    fn free_neighbour(&mut self, one_ways: OneWayRule) -> Option<Vec2> {
        let start = self.sweeper.surroundings.body().position().to_f64();
        find_neighbour(self.position, start, self.sweeper.collider.extent, |it| self.is_let_in(it, one_ways))
    }

    /// The tip of a wedge may hold no f32 position. This answer depends on the tip alone, so a body that keeps
    /// pushing stays put.
    fn back_out_of_wedge(&mut self) -> Option<Vec2> {
        let gap = self.resting_gap();
        let search =
            FreeSpotSearch { margin: ROOMY_GAPS * gap, ..FreeSpotSearch::around(self.position, WEDGE_GAPS * gap) };
        let roomy = self.buffers.search.nearest(&self.sweeper, &search, &|_| true)?;
        let is_open = roomy != self.position && !self.sweeper.is_blocked(self.position, roomy - self.position);
        (is_open && self.is_free_at(roomy.round())).then(|| roomy.round())
    }

    /// Goes back the way that it came by doubling distances, and then on again by halving ones.
    fn retreat(&mut self) -> Option<Vec2> {
        let trail = core::mem::replace(&mut self.trail, Recent::new());
        let mut from = self.position;
        for to in trail.newest_first() {
            let back = to - from;
            let length = back.length();
            let at = |distance: f64| if distance < length { from + back * (distance / length) } else { to };
            let least = greater(ulp(self.sweeper.collider.magnitude(from)), length * f64::from(f32::EPSILON));
            let mut blocked = 0.0;
            let mut free = least;
            while blocked < length {
                let Some(mut best) = self.free_rounding(at(free)) else {
                    blocked = free;
                    free *= 2.0;
                    continue;
                };
                while free - blocked > least {
                    let middle = 0.5 * (blocked + free);
                    match self.free_rounding(at(middle)) {
                        Some(position) => (free, best) = (middle, position),
                        None => blocked = middle,
                    }
                }
                return Some(best);
            }
            from = to;
        }
        None
    }

    fn free_rounding(&mut self, position: DVec2) -> Option<Vec2> {
        self.roundings(position).into_iter().find(|&candidate| self.is_free_at(candidate))
    }

    pub(super) fn roundings(&self, position: DVec2) -> [Vec2; 4] {
        roundings(position, self.sweeper.surroundings.body().position().to_f64())
    }
}
