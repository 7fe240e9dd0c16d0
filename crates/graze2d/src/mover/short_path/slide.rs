//! The legs of a short move, and rounding their end.

use super::Floor;
use super::vicinity::Vicinity;
use crate::math::scalar::lesser;
use crate::math::{DVec2, Vec2};
use crate::mover::Move;
use crate::mover::character::{Character, Gait};
use crate::mover::material::Material;
use crate::mover::motion::{Ending, Momentum, Slide, Turn, denoised, find_neighbour};
use crate::mover::outcome::Surface;
use crate::mover::sweep::Impact;

/// Nearly all moves take up to three.
const MAX_LEGS: usize = 12;

/// A move in progress.
pub struct ShortMove<'a, 'b> {
    pub character: &'a Character<'a>,
    pub vicinity: &'a mut Vicinity<'b>,
    material: &'a Material,
    /// The body's position, unrounded.
    pub position: DVec2,
    /// Whether any solid has blocked the body, or is its floor.
    is_blocked: bool,
    pub outcome: &'a mut Move,
}

impl<'a, 'b> ShortMove<'a, 'b> {
    #[inline(always)]
    pub fn new(
        character: &'a Character<'a>,
        vicinity: &'a mut Vicinity<'b>,
        material: &'a Material,
        outcome: &'a mut Move,
    ) -> Self {
        Self { character, vicinity, material, position: outcome.position.to_f64(), is_blocked: false, outcome }
    }

    #[inline(always)]
    pub fn make(&mut self, wish: DVec2) -> Option<Floor> {
        let start = self.position;
        let mut gait = self.character.settings().footing.map(|footing| Gait::new(footing, start));
        let mut slide = Slide::new(wish);
        self.slide(&mut slide, gait.as_mut())?;
        let floor = match &gait {
            Some(gait) => self.end_walk(gait, wish, &slide.ending)?,
            None => {
                slide.ending.stop_velocity(self.outcome);
                None
            }
        };
        self.come_to_rest(&slide.ending, start).map(|()| floor)
    }

    #[inline(always)]
    fn slide(&mut self, slide: &mut Slide, mut gait: Option<&mut Gait>) -> Option<()> {
        let mut time_left = 1.0;
        for _ in 0..MAX_LEGS {
            let tolerance = self.vicinity.collider.tolerance(self.position);
            let leg = slide.next_leg(time_left, tolerance);
            let block =
                self.vicinity.first_block(self.position, leg.motion, gait.as_ref().map(|gait| gait.footing.up))?;
            let made = block.as_ref().map_or(1.0, |impact| lesser(impact.distance / leg.motion.length(), 1.0));
            time_left = slide.advance(leg, made, time_left, tolerance);
            let goes_on = match &block {
                Some(impact) => {
                    self.answer(slide, gait.as_deref_mut(), impact, 1.0 - time_left)?;
                    !slide.ending.is_stuck
                }
                None => {
                    self.position += leg.motion;
                    slide.goes_on_after(leg)
                }
            };
            if !goes_on {
                return (slide.gained == 0.0).then_some(());
            }
        }
        None
    }

    /// Takes the body to an impact at this time of the move, and chooses the next leg.
    #[inline(always)]
    fn answer(&mut self, slide: &mut Slide, mut gait: Option<&mut Gait>, impact: &Impact, time: f64) -> Option<()> {
        let settings = self.character.settings();
        let response = slide.settle_on(settings.response, impact.normal, self.material);
        let surface = match gait.as_deref_mut() {
            Some(gait) => self.meet_on_foot(gait, impact, slide.ending.wish)?,
            None => Surface::Wall,
        };
        if surface != Surface::Floor && self.may_be_assisted(impact) {
            return None;
        }
        self.note_block(impact);
        if self.outcome.lacks(surface) {
            self.outcome.record((impact.leaf.body, impact.to_hit(self.vicinity.contact_point(impact), time)), surface);
        }
        self.position = impact.at;
        if impact.depth > 0.0 && impact.depth <= self.vicinity.collider.resting_gap(impact.at) {
            self.position += impact.way_to_surface();
        }
        let block = slide.note_block(impact.normal);
        slide.answer(block, response, Momentum { outcome: self.outcome, material: self.material, time }, |wish| {
            match gait {
                Some(gait) => gait.turn(impact, surface, wish),
                None => Some(Turn::projected(impact, wish)),
            }
        });
        Some(())
    }

    /// Whether a wall or a ceiling may be a crate to push, or have a corner to slip past.
    #[inline(always)]
    fn may_be_assisted(&self, impact: &Impact) -> bool {
        let settings = self.character.settings();
        let is_moving = || self.character.surroundings().store().moving_bounds(impact.leaf.body).is_some();
        settings.corner_correction > 0.0 || (settings.pushes != 0 && is_moving())
    }

    #[inline(always)]
    pub fn note_block(&mut self, impact: &Impact) {
        self.is_blocked = true;
        self.vicinity.note_block(impact);
    }

    /// Rounds the end to a free position, unless the body was at rest at its `start` already.
    #[inline(always)]
    fn come_to_rest(&mut self, ending: &Ending, start: DVec2) -> Option<()> {
        let collider = &self.vicinity.collider;
        let offset = self.position - start;
        if offset == DVec2::ZERO || ending.was_at_rest(offset, self.outcome, collider.resting_gap(self.position)) {
            return Some(());
        }
        let end = if self.is_blocked { denoised(self.position, collider) } else { self.position };
        let nearest = end.narrow();
        self.outcome.position =
            if self.vicinity.is_free_at(nearest)? { nearest } else { self.free_neighbour(end, start)? };
        Some(())
    }

    #[inline(never)]
    fn free_neighbour(&self, end: DVec2, start: DVec2) -> Option<Vec2> {
        let mut verdict = None;
        let neighbour = find_neighbour(end, start, self.vicinity.collider.extent, |position| {
            verdict = self.vicinity.is_free_at(position);
            verdict != Some(false)
        });
        verdict.and(neighbour)
    }
}
