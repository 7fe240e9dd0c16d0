//! The legs of a short move, and rounding their end.

use super::Floor;
use super::faces::{Purpose, Stop};
use super::nearby::Nearby;
use crate::math::scalar::lesser;
use crate::math::{DVec2, Vec2};
use crate::mover::character::Gait;
use crate::mover::motion::{Ending, Turn, denoised, find_neighbour};
use crate::mover::outcome::Surface;
use crate::mover::stance::BodyLeaf;
use crate::mover::{Move, Response};
use crate::query::Hit;
use crate::query::regions::NOISE;
use crate::shape::{DRect, Role};
use crate::world::BodyId;

/// The short path gives up after this many legs. Nearly all moves take three or fewer.
const MAX_LEGS: usize = 12;

/// A move in progress.
pub struct ShortMove<'a, 'b> {
    pub nearby: &'a mut Nearby<'b>,
    pub outcome: &'a mut Move,
    /// The body's position, unrounded.
    pub position: DVec2,
    /// The one-way solid that has blocked a leg, and the one that is its floor.
    pub held_by: [Option<BodyLeaf>; 2],
}

impl ShortMove<'_, '_> {
    /// Slides the body by `wish`, and finds a platformer's floor. A body that was at rest already is put back at its start.
    #[inline(never)]
    pub fn make_legs(&mut self, wish: DVec2) -> Option<Floor> {
        let start = self.position;
        let mut gait = self.nearby.character.settings().rules.as_ref().map(|rules| Gait::new(rules, start));
        let mut ending = Ending::new(wish);
        self.slide(&mut ending, gait.as_mut())?;
        let floor = match &gait {
            Some(gait) => self.end_walk(gait, &ending)?,
            None => {
                ending.stop_velocity(self.outcome);
                None
            }
        };
        if ending.was_at_rest(self.position - start, self.outcome, || self.nearby.collider.resting_gap(self.position)) {
            self.position = start;
        }
        Some(floor)
    }

    /// Moves the body one straight leg at a time. Only a platformer has a `gait`.
    ///
    /// Along faces each leg is a part of the wish, so the body stays between its start and its goal. Off a round corner it may
    /// go any way.
    #[inline(always)]
    fn slide(&mut self, ending: &mut Ending, mut gait: Option<&mut Gait>) -> Option<()> {
        let (start, wish) = (self.position, ending.wish);
        let purpose = Purpose::Leg { up: gait.as_ref().map(|gait| gait.rules.up) };
        let mut turn = Turn::straight(wish);
        let mut time_left = 1.0;
        let mut has_met_an_arc = false;
        for _ in 0..MAX_LEGS {
            let from = self.position;
            let tolerance = || self.nearby.collider.tolerance(from);
            let (motion, share) = turn.leg(time_left, tolerance);
            let stop = self.nearby.first_stop(from, motion, purpose)?;
            if stop.is_none() && share == 1.0 {
                self.position += motion;
                return Some(());
            }
            let made = stop.map_or(1.0, |stop| lesser(stop.distance / motion.length(), 1.0));
            time_left *= 1.0 - made * share;
            if made > 0.0 && made * motion.magnitude() > tolerance() {
                ending.normals.clear();
            }
            let Some(stop) = stop else {
                self.position += motion;
                (turn, ending.along) = (Turn::straight(turn.onwards), None);
                continue;
            };

            let surface =
                gait.as_deref_mut().map_or(Some(Surface::Wall), |gait| self.meet_on_foot(gait, stop, wish))?;
            self.go_to(stop, surface, 1.0 - time_left)?;
            let Some(next) = self.turn_at(stop, ending, gait.as_deref().filter(|_| surface == Surface::Floor))? else {
                ending.is_stuck = true;
                return Some(());
            };
            turn = next;
            if stop.arc.is_some() && !core::mem::replace(&mut has_met_an_arc, true) {
                self.nearby.refill(DRect::at(start).grown(wish.length()))?;
            }
        }
        None
    }

    /// Takes the body to a solid at this time of the move, and enters that in the outcome. It gives up on what may be a crate to
    /// push, or have a corner to slip past.
    #[inline(always)]
    fn go_to(&mut self, stop: Stop, surface: Surface, time: f64) -> Option<()> {
        let character = self.nearby.character;
        let (settings, solid) = (character.settings(), &self.nearby.solids[stop.index]);
        let is_moving = || character.surroundings().store().moving_bounds(solid.leaf.body).is_some();
        if surface != Surface::Floor && (settings.corner_correction > 0.0 || (settings.pushes != 0 && is_moving())) {
            return None;
        }
        if solid.role != Role::Solid && self.held_by[0].replace(solid.leaf).is_some_and(|other| other != solid.leaf) {
            return None;
        }
        if self.outcome.would_record(surface) {
            self.outcome.record(self.hit_at(stop, time), surface);
        }
        self.position = stop.at;
        if stop.arc.is_some() {
            self.position += self.nearby.impact_at(stop).way_to_surface();
        }
        Some(())
    }

    /// The way on from a solid, unless the body is stuck there. It has a `gait` if the solid is its floor.
    #[inline(always)]
    fn turn_at(&mut self, stop: Stop, ending: &mut Ending, gait: Option<&Gait>) -> Option<Option<Turn>> {
        let (normal, wish) = (stop.normal, ending.wish);
        let (is_repeat, is_in_a_gap) = ending.note_block(normal);
        let settings = self.nearby.character.settings();
        if is_in_a_gap || settings.material.friction > 0.0 || settings.response == Response::Bounce {
            return None;
        } else if settings.response == Response::Stop {
            ending.was_stopped = true;
            return Some(None);
        } else if is_repeat {
            return Some(None);
        } else if wish.dot(normal) >= 0.0 {
            ending.along = None;
            return Some(Some(Turn::straight(wish)));
        }
        let turn = match (gait, stop.arc) {
            (Some(gait), _) => Turn::straight(gait.rules.walking_part(wish)),
            (None, None) => Turn::straight(wish - wish.scaled(normal.abs())),
            (None, Some(_)) => Turn::projected(&self.nearby.impact_at(stop), wish),
        };
        ending.along = Some(normal);
        Some((turn.way.magnitude() > NOISE * wish.magnitude()).then_some(turn))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn hit_at(&self, stop: Stop, time: f64) -> (BodyId, Hit) {
        let impact = self.nearby.impact_at(stop);
        (
            impact.leaf.body,
            impact.to_hit(self.nearby.pair_with(&self.nearby.solids[stop.index]).contact_point(&impact).narrow(), time),
        )
    }

    /// Rounds the end to a free position, unless that is the `start`.
    #[inline(always)]
    pub fn come_to_rest(&mut self, start: DVec2) -> Option<()> {
        if self.position == start {
            return Some(());
        }
        let collider = &self.nearby.collider;
        let is_near_zero = lesser(self.position.x.abs(), self.position.y.abs()) <= self.nearby.margins.noise;
        let is_blocked = || self.outcome.hit.is_some() || self.outcome.on_floor;
        let end = if is_near_zero && is_blocked() { denoised(self.position, collider) } else { self.position };
        let nearest = end.narrow();
        let is_free = self.nearby.is_free_at(nearest, &self.held_by)?;
        self.outcome.position = if is_free { nearest } else { free_neighbour(self.nearby, self.held_by, end, start)? };
        Some(())
    }
}

#[inline(never)]
fn free_neighbour(nearby: &Nearby, held_by: [Option<BodyLeaf>; 2], end: DVec2, start: DVec2) -> Option<Vec2> {
    let mut verdict = None;
    let neighbour = find_neighbour(end, start, nearby.collider.extent, |position| {
        verdict = nearby.is_free_at(position, &held_by);
        verdict != Some(false)
    });
    verdict.and(neighbour)
}
