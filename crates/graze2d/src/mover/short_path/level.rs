//! A platformer that falls onto level ground, or is on it already, with nothing else nearby. Its two legs and its floor then
//! follow from one height, and all that is left is to name the solids under the body.

use super::faces::{GLANCING, Stop};
use super::nearby::Solid;
use super::slide::ShortMove;
use crate::math::DVec2;
use crate::math::scalar::{greater, lesser};
use crate::mover::floor_rules::FloorRules;
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::MAX_TIES;
use crate::shape::Role;

impl ShortMove<'_, '_> {
    /// Makes the move and returns the floor, or changes nothing if it is another kind of move.
    #[inline(always)]
    pub fn walk_on_level(&mut self, rules: &FloorRules, wish: DVec2) -> Option<BodyLeaf> {
        let (start, up) = (self.position, rules.up.y);
        let (solids, margins) = (&self.nearby.solids[..], self.nearby.margins);
        let top = |solid: &Solid| solid.bounds[usize::from(up > 0.0)][1];
        let level = top(solids.first()?);
        let height = (start.y - level) * up;
        // The sine at which the body lands is at least `fall / span`.
        let (fall, span) = (-wish.y * up, wish.x.abs() + wish.y.abs());
        let lands = height >= -margins.narrow && fall - greater(height, 0.0) > margins.noise && fall > GLANCING * span;
        if !lands
            || rules.up.x != 0.0
            || solids.len() > MAX_TIES
            || self.nearby.character.settings().material.friction > 0.0
        {
            return None;
        }

        let (mut distance, mut landing, mut time_left) = (0.0, start, 1.0);
        if height > 0.0 {
            let length = wish.length();
            let direction = wish / length;
            distance = height / (-direction.y * up);
            landing = DVec2::new(start.x + direction.x * distance, level);
            time_left = 1.0 - lesser(distance / length, 1.0);
        }
        let sideways = rules.walking_part(wish).x;
        let end = DVec2::new(landing.x + sideways * time_left, landing.y);
        let kept = self.nearby.character.stance().floor.filter(|_| sideways == 0.0);

        // The first leaf that the body lands on, and the one that most of it ends on, each by its index.
        let mut first = None::<usize>;
        let mut last = None::<(usize, f64)>;
        for (index, solid) in solids.iter().enumerate() {
            let room_at = |x: f64| lesser(x - solid.bounds[0][0], solid.bounds[1][0] - x) - solid.radius;
            let [at_landing, at_end] = [room_at(landing.x), room_at(end.x)];
            let is_kept = Some(solid.leaf) == kept;
            // A body that rounding has left in a one-way solid is not known to be free of it.
            let holds = solid.role == Role::Solid || (solid.role == Role::OneWay(rules.up.narrow()) && height >= 0.0);
            let may_be_lip = |room: f64| room > 0.0 && room * fall <= margins.wide * span;
            if top(solid) != level
                || !holds
                || may_be_lip(at_landing)
                || may_be_lip(at_end)
                || (is_kept && at_end <= 0.0)
            {
                return None;
            }
            if at_landing > 0.0 && first.is_none_or(|first| solid.leaf < solids[first].leaf) {
                first = Some(index);
            }
            let claim = if is_kept { f64::INFINITY } else { at_end };
            if at_end > 0.0
                && last.is_none_or(|(last, most)| claim > most || (claim == most && solid.leaf < solids[last].leaf))
            {
                last = Some((index, claim));
            }
        }
        let [first, last] = [first?, last.filter(|_| self.nearby.is_within_a_stride(distance))?.0];

        let stop = |index: usize, at: DVec2| Stop { index, distance: 0.0, at, normal: DVec2::new(0.0, up), arc: None };
        self.outcome.hit = Some(self.hit_at(stop(first, landing), 1.0 - time_left));
        let (body, hit) = self.hit_at(stop(last, end), 1.0);
        self.outcome.record_floor(body, hit);
        self.outcome.correction = [DVec2::new(1.0, 0.0), DVec2::ZERO];
        self.held_by = [Some(solids[first].leaf), Some(solids[last].leaf)];
        self.position = end;
        Some(solids[last].leaf)
    }
}
