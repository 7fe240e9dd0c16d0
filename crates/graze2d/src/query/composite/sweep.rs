//! Rays and casts: the first hit of any two leaves.

use super::seams::slip_in;
use super::search::{Grain, any_pair, is_led_by_second};
use super::shortcuts::PlainGrid;
use crate::exact::{Delta, Vector, delta};
use crate::math::{DVec2, Few, Vec2};
use crate::query::convex::Goal;
use crate::query::{Hit, fast};
use crate::shape::{Composite, DRect, View};

/// Times that differ by no more than this share may be equal before rounding.
const TIE: f32 = 4.0 * f32::EPSILON;

#[inline]
fn are_tied(a: f32, b: f32) -> bool {
    a.max(b) <= a.min(b) * (1.0 + TIE)
}

#[inline]
pub fn sweep(a: View, motion: Delta, b: View, goal: Goal) -> Option<Hit> {
    if goal == Goal::Touch && matches!(a, View::Point(&start) if start == motion.from) {
        raycast(motion.from, motion.to, b)
    } else {
        search(a, motion, b, goal)
    }
}

#[inline(never)]
fn raycast(from: Vec2, to: Vec2, target: View) -> Option<Hit> {
    let composite = target.composite().filter(|_| from.is_finite() & to.is_finite())?;
    let quick = PlainGrid::of(&composite).and_then(|(grid, map)| grid.raycast(&map, from, to));
    quick.unwrap_or_else(|| search(View::Point(&from), delta(from, to), target, Goal::Touch).map(Hit::rebuilt))
}

#[inline(never)]
fn search(a: View, motion: Delta, b: View, goal: Goal) -> Option<Hit> {
    if !(motion.from.is_finite() && motion.to.is_finite() && a.is_finite() && b.is_finite()) {
        return None;
    }
    let mut search = HitSearch { motion, direction: motion.to_f64(), goal, best: None, is_by_seam: false };
    search.try_shapes(a, b, 0);
    if search.best.is_some_and(|hit| hit.time == 0.0) || search.is_by_seam {
        let start = fast::relation(a, b);
        if goal.is_met(start) {
            let part = search.best.filter(|hit| hit.time == 0.0).map_or_else(|| touched_part(a, b), |hit| hit.part);
            return fast::hit_at_start(a, motion, b, goal, start).map(|hit| Hit { part, ..hit });
        }
    }
    if goal == Goal::Overlap {
        search.try_grazed_leaves(a, b);
    }
    search.best
}

/// A part of `b` that `a` meets.
fn touched_part(a: View, b: View) -> u32 {
    let mut part = 0;
    any_pair([a, b], None, Grain::Cells, &mut |first, second| {
        part = second.id.part;
        fast::meets(first.shape, second.shape, Goal::Touch)
    });
    part
}

struct HitSearch {
    motion: Delta,
    direction: DVec2,
    goal: Goal,
    best: Option<Hit>,
    /// Whether a thin shape may have started in a seam, where it hits no leaf.
    is_by_seam: bool,
}

impl HitSearch {
    /// No hit after this time can be the first. After a start inside, none can.
    #[inline]
    fn latest(&self) -> f64 {
        match self.best {
            Some(hit) if hit.started_inside => -1.0,
            Some(hit) => (hit.time * (1.0 + TIE)).next_up().min(1.0).into(),
            None => 1.0,
        }
    }

    /// `part` is that of `b`, if it is a leaf.
    fn try_shapes(&mut self, a: View, b: View, part: u32) {
        match (a.composite(), b.composite()) {
            (None, None) => {
                if let Some(hit) = fast::sweep(a, self.motion, b, self.goal) {
                    self.keep(Hit { part, ..hit });
                }
            }
            (Some(composite), other) if other.is_none() || !is_led_by_second(a, b) => {
                composite.along_shape(b, -self.direction, self.latest(), |leaf| {
                    self.try_shapes(leaf.shape, b, part);
                    self.latest()
                });
                self.try_seams(&composite, b, Some(part));
            }
            (_, Some(composite)) => {
                composite.along_shape(a, self.direction, self.latest(), |leaf| {
                    self.try_shapes(a, leaf.shape, leaf.id.part);
                    self.latest()
                });
                self.try_seams(&composite, a, None);
            }
            (Some(_), None) => {}
        }
    }

    /// If it is the grid that moves, `part` is that of the other shape.
    fn try_seams(&mut self, grid: &Composite, other: View, part: Option<u32>) {
        let Some(line) = other.as_thin().filter(|_| self.goal == Goal::Overlap && grid.is_grid()) else {
            return;
        };
        self.is_by_seam = true;
        let hit = match part {
            Some(part) => {
                slip_in(grid, line, self.motion.reversed()).map(|hit| Hit { part, normal: -hit.normal, ..hit })
            }
            None => slip_in(grid, line, self.motion),
        };
        if let Some(hit) = hit {
            self.keep(hit);
        }
    }

    /// A sharp tip that lands just on a seam hits the later tile at its corner, perhaps on the hidden side, and only grazes
    /// the earlier one. So take the normal of a grazed tile, if that is at the same time and opposes the motion less.
    fn try_grazed_leaves(&mut self, a: View, b: View) {
        let Some(first) = self.best.filter(|hit| hit.time > 0.0) else { return };
        let [earliest, latest] = [first.time.into(), self.latest()].each(|time: f64| self.direction * time);
        any_pair([a, b], Some(DRect::at(earliest).swept(latest - earliest)), Grain::Cells, &mut |own, other| {
            if let Some(graze) = fast::sweep(own.shape, self.motion, other.shape, Goal::Touch)
                && let Some(best) = self.best.as_mut()
                && are_tied(graze.time, best.time)
                && (best.normal.to_f64().dot(self.direction)..0.0).contains(&graze.normal.to_f64().dot(self.direction))
            {
                best.normal = graze.normal;
            }
            false
        });
    }

    /// A path that meets a floor just at a seam hits the tile before it on top, and the next one at its corner. There the
    /// face that opposes the motion most is taken, which may be the hidden one. So of tied hits, the least opposed is kept.
    fn keep(&mut self, hit: Hit) {
        let Some(best) = self.best else {
            self.best = Some(hit);
            return;
        };
        let time = hit.time.min(best.time);
        let rank = |hit: &Hit| (!hit.started_inside, -hit.normal.to_f64().dot(self.direction), hit.part);
        let is_better = if are_tied(hit.time, best.time) { rank(&hit) < rank(&best) } else { hit.time < best.time };
        self.best = Some(Hit { time, ..if is_better { hit } else { best } });
    }
}
