//! A straight path against all the obstacles, which it meets one by one and nearest first.

use super::Sweeper;
use super::impact::{Impact, Path};
use super::lip::Ledges;
use super::obstacle::Obstacle;
use crate::math::DVec2;
use crate::math::scalar::{greater, lesser};
use crate::shape::{DRect, Role};
use crate::sort::sort_by;

/// A path up to this many times the body's size is served by one fetch. A longer one is fetched in stretches, each this
/// many times as long as all before it, so that a bullet pays only for the way that it makes.
pub const STRIDE: f64 = 4.0;

/// In a crowd of solids, a stretch is no shorter than this share of the body's size. Less would save little of what it fetches.
const SHORTEST_STRETCH: f64 = 1.0 / 24.0;

/// The first stretch in a crowd is only this share of the shortest, since a slide often meets the next solid at once.
const FIRST_STRETCH: f64 = 1.0 / 32.0;

/// Lips looked at in one cast. Each takes the body further out, so more than a few cannot be rounding errors.
const MAX_LIPS: usize = 32;

/// Of impacts at one place, the best of this many goes first.
pub const MAX_TIES: usize = 8;

/// A cast in progress. A sweeper serves one at a time.
pub struct Cast {
    /// What is left of the way, since the last lip.
    path: Path,
    /// How much of the way lies before the path, and how much of the path has been searched.
    made: f64,
    searched: f64,
    last_stretch: f64,
    lips_left: usize,
    end: DVec2,
    ledges: Ledges,
}

impl Cast {
    /// Where several faces are hit at once, the one whose normal is nearest to `preferred` goes first.
    pub fn prefer(&mut self, preferred: DVec2) {
        self.path.preferred = preferred;
    }

    pub fn treat_ledges_as(&mut self, ledges: Ledges) {
        self.ledges = ledges;
    }

    /// Where it ends if nothing blocks it.
    pub fn end(&self) -> DVec2 {
        self.end
    }

    /// Makes it stop at lips too.
    pub fn stop_at_lips(&mut self) {
        self.lips_left = 0;
    }

    pub fn length(&self) -> f64 {
        self.made + self.path.length
    }
}

impl Sweeper<'_> {
    pub fn cast(&mut self, start: DVec2, motion: DVec2) -> Cast {
        self.buffers.queue.clear();
        let path = Path::new(&self.collider, start, motion);
        Cast {
            path,
            made: 0.0,
            searched: 0.0,
            last_stretch: 0.0,
            lips_left: MAX_LIPS,
            end: start + motion,
            ledges: Ledges::Block,
        }
    }

    /// The next sensor or solid on the way. To go on through a solid, [`pass`](Self::pass) it.
    pub fn next_impact(&mut self, cast: &mut Cast) -> Option<Impact> {
        loop {
            let Some(impact) = self.pop_nearest(&cast.path) else {
                if cast.searched >= cast.path.length {
                    return None;
                }
                self.search_on(cast);
                continue;
            };
            if self.counts(impact.leaf)
                && let Some(impact) = self.unless_on_lip(cast, impact)
                && self.one_way_holds(&impact)
                && !self.is_from_within(&impact)
            {
                return Some(Impact { distance: cast.made + impact.distance, ..impact });
            }
        }
    }

    /// The next solid on the way, were nothing to be let through.
    #[inline]
    pub fn next_solid(&mut self, cast: &mut Cast) -> Option<Impact> {
        loop {
            let impact = self.next_impact(cast)?;
            if self.obstacle(&impact).role != Role::Sensor {
                self.note_met(impact.leaf);
                return Some(impact);
            }
        }
    }

    /// Where a body would get to, and the solid that would stop it.
    pub fn probe(&mut self, start: DVec2, motion: DVec2) -> (DVec2, Option<Impact>) {
        let mut cast = self.cast(start, motion);
        let impact = self.next_solid(&mut cast);
        (impact.map_or(cast.end, |impact| impact.at), impact)
    }

    /// Of `first` and the solids that the cast meets within `slack` after it, the one of least `rank`.
    pub fn best_tie<K: PartialOrd>(
        &mut self,
        cast: &Cast,
        first: Impact,
        slack: f64,
        rank: impl Fn(&Impact) -> K,
    ) -> Impact {
        let mut best = first;
        let is_tied = |impact: &mut Impact| cast.made + impact.distance <= first.distance + slack;
        for _ in 1..MAX_TIES {
            let Some(other) = self.buffers.queue.pop_if(is_tied) else { break };
            if rank(&other) < rank(&best) && self.stops_path(&cast.path, &other) {
                best = other;
            }
        }
        best
    }

    /// The next solid that the cast meets at the moment of the `first`, or a lip later, and that would stop it too.
    pub fn next_tie(&mut self, cast: &Cast, first: &Impact) -> Option<Impact> {
        let lip = self.lip_height(first, first.normal);
        let is_tied = |other: &Impact| {
            let steepness = -cast.path.direction.dot(other.normal);
            (cast.made + other.distance - first.distance) * steepness <= lip
        };
        loop {
            let place = self.buffers.queue.iter().rposition(is_tied)?;
            let other = self.buffers.queue.remove(place);
            if self.stops_path(&cast.path, &other) && !self.is_from_within(&other) {
                return Some(Impact { distance: first.distance, at: first.at, ..other });
            }
        }
    }

    /// Whether any solid is in the way of a short motion. A cast in progress is left as it is.
    pub fn is_blocked(&mut self, start: DVec2, motion: DVec2) -> bool {
        self.is_blocked_by_more_than(start, motion, 0.0)
    }

    /// Leaves out the solids that the line of the motion clears by a `sidestep`.
    pub(super) fn is_blocked_by_more_than(&mut self, start: DVec2, motion: DVec2, sidestep: f64) -> bool {
        let swept = DRect::at(start).swept(motion);
        self.load(swept);
        let path = Path::new(&self.collider, start, motion);
        let obstacles = &self.buffers.obstacles;
        let blocks = |index: usize| {
            let impact = path.impact_within(swept, obstacles.get(index), index);
            let impact = impact.filter(|impact| impact.sidestep.abs() >= sidestep && self.is_blocking_solid(impact));
            impact.inspect(|impact| self.note_met(impact.leaf)).is_some()
        };
        path.length > 0.0 && (self.first_nearby..obstacles.len()).any(blocks)
    }

    /// Queues the impacts on the next stretch of the path.
    fn search_on(&mut self, cast: &mut Cast) {
        let path = &cast.path;
        let from = path.start + path.direction * cast.searched;
        let rest = path.length - cast.searched;
        let mut swept = DRect::at(from).swept(path.direction * rest);
        let mut horizon = f64::INFINITY;
        if !self.area.holds(swept) {
            let size = greater(self.collider.size(), self.collider.resting_gap(from));
            if !(rest <= STRIDE * size && self.try_load(swept)) {
                let stretch = self.fetch_stretch(from, cast, size);
                horizon = if stretch < rest { cast.searched + stretch } else { horizon };
                cast.last_stretch = stretch;
            }
            swept = DRect::at(path.start).swept(path.direction * path.length);
        }
        cast.searched = horizon;

        let super::SweepBuffers { obstacles, queue, .. } = &mut *self.buffers;
        for index in self.first_nearby..obstacles.len() {
            if let Some(impact) = path.impact_within(swept, obstacles.get(index), index)
                && impact.distance <= horizon
            {
                queue.push(impact);
            }
        }
        if queue.len() > 1 {
            let owner = |impact: &Impact| (impact.leaf, impact.obstacle);
            sort_by(queue, |a, b| a.distance.total_cmp(&b.distance).then_with(|| owner(a).cmp(&owner(b))).is_gt());
        }
    }

    /// Fetches the solids on a stretch of the path, and returns its length.
    fn fetch_stretch(&mut self, from: DVec2, cast: &Cast, size: f64) -> f64 {
        let shortest = greater(SHORTEST_STRETCH * size, self.collider.resting_gap(from));
        let wanted = if self.is_crowded {
            greater(2.0 * cast.last_stretch, FIRST_STRETCH * shortest)
        } else {
            STRIDE * greater(size, cast.searched)
        };
        let mut stretch = lesser(wanted, cast.path.length - cast.searched);
        while stretch > shortest || !self.is_crowded {
            if self.try_fetch(DRect::at(from), cast.path.direction * stretch) {
                return stretch;
            }
            stretch = greater(stretch / STRIDE, lesser(shortest, stretch));
        }
        self.fetch_along(from, cast.path.direction * stretch);
        stretch
    }

    /// Of impacts at one place, a solid goes before a sensor.
    fn pop_nearest(&mut self, path: &Path) -> Option<Impact> {
        let queue = &self.buffers.queue;
        let (nearest, others) = queue.split_last()?;
        let mut best = others.len();
        if !others.is_empty() {
            let (tied_until, rank) = path.ties_at(nearest.distance);
            let rank = |impact: &Impact| (self.obstacle(impact).role == Role::Sensor, rank(impact));
            let ties = others.iter().enumerate().rev().take_while(|(_, other)| other.distance <= tied_until);
            for (index, other) in ties.take(MAX_TIES - 1) {
                best = if rank(other) < rank(&queue[best]) { index } else { best };
            }
        }
        if best == others.len() { self.buffers.queue.pop() } else { Some(self.buffers.queue.remove(best)) }
    }

    /// What the cast really meets. If it can step round a lip, it starts anew from beside that, and meets nothing yet.
    fn unless_on_lip(&mut self, cast: &mut Cast, impact: Impact) -> Option<Impact> {
        if cast.lips_left == 0 || !self.may_be_lip(&impact) {
            return Some(impact);
        }
        cast.lips_left -= 1;
        if let Some(shift) = self.sidestep(&cast.path, &impact, cast.ledges) {
            cast.path = Path { start: impact.at + shift, length: cast.path.length - impact.distance, ..cast.path };
            cast.made += impact.distance;
            (cast.searched, cast.last_stretch) = (0.0, 0.0);
            cast.end += shift;
            self.buffers.queue.clear();
            return None;
        }
        let Some(face) = self.face_beside_lip(&cast.path, &impact, cast.ledges) else { return Some(impact) };
        // The original impact may still block, if the caller lets the body through that face.
        self.buffers.queue.push(impact);
        Some(face)
    }

    /// Whether an impact would stop the path.
    fn stops_path(&mut self, path: &Path, impact: &Impact) -> bool {
        let is_lip = self.may_be_lip(impact)
            && (self.sidestep(path, impact, Ledges::Block).is_some() || self.is_hidden_corner(impact));
        !is_lip && self.one_way_holds(impact) && self.is_blocking_solid(impact)
    }

    /// Whether a compound body meets a solid that it is already in, as a platform is in a body that it has crushed. The normal of
    /// one leaf then says nothing about the whole.
    fn is_from_within(&mut self, impact: &Impact) -> bool {
        if !self.collider.shape.is_composite() {
            return false;
        }
        self.load(DRect::at(impact.at));
        let gap = self.collider.contact_gap(impact.at);
        let is_inside = |other: Obstacle| other.leaf == impact.leaf && other.clearance(impact.at) < -gap;
        self.nearby().any(is_inside)
    }

    /// False for a one-way solid that lets the path through.
    #[inline]
    fn one_way_holds(&mut self, impact: &Impact) -> bool {
        let Role::OneWay(open) = self.obstacle(impact).role else { return true };
        self.load(DRect::at(impact.at));
        self.gate.holds(self, impact, open.to_f64())
    }

    /// Whether an impact is on a solid that counts and holds. The obstacles around it must be loaded.
    pub(super) fn is_blocking_solid(&self, impact: &Impact) -> bool {
        self.counts(impact.leaf)
            && match self.obstacle(impact).role {
                Role::Solid => true,
                Role::OneWay(open) => self.gate.holds(self, impact, open.to_f64()),
                Role::Sensor => false,
            }
    }
}
