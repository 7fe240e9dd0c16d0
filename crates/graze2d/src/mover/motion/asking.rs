//! Asking the caller about what the body meets. It hears of every solid that stops the body, and of nothing that is not reached.

use super::Motion;
use super::recent::Recent;
use crate::math::DVec2;
use crate::math::scalar::round_down;
use crate::mover::Response;
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::{Cast, Causes, Impact, Sweeper};
use crate::query::{Collide, Hit};

/// A search is tried without up to so many solids that the caller might let the body through.
const MAX_DOUBTS: usize = 8;

/// Only this many of the latest blocks are searched for an earlier answer. Only a body that starts in a mass of pixels has more,
/// and searching them all each time would take quadratic time.
const RECALLED_BLOCKS: usize = 128;

/// A face that has blocked the body, and what it did about that.
#[derive(Clone, Copy, PartialEq)]
pub struct BlockRecord {
    leaf: BodyLeaf,
    normal: DVec2,
    response: Response,
}

impl<'a> Motion<'a, '_> {
    /// What to do about a solid that the body has reached.
    #[inline]
    pub fn response_to(&mut self, impact: &Impact, time: f64) -> Response {
        self.ask(impact.leaf, impact.normal, |motion| motion.hit(impact, time))
    }

    /// Asks the caller, unless the body has slid along this very face. The hit is worked out only if it is needed.
    #[inline]
    pub(super) fn ask(&mut self, leaf: BodyLeaf, normal: DVec2, hit: impl FnOnce(&Self) -> Hit) -> Response {
        let mut latest = self.buffers.blocks.iter().rev().take(RECALLED_BLOCKS);
        if latest.any(|&block| block == BlockRecord { leaf, normal, response: Response::Slide }) {
            return Response::Slide;
        }
        let mut response = self.default_response;
        if self.respond.is_some() || (response == Response::PassThrough && self.outcome.hit.is_none()) {
            let hit = hit(self);
            response = self.respond.as_mut().map_or(response, |respond| respond(leaf.body, hit));
            if response == Response::PassThrough {
                self.outcome.hit.get_or_insert((leaf.body, hit));
            }
        }
        if response.blocks() {
            self.buffers.blocks.push(BlockRecord { leaf, normal, response });
        } else {
            self.sweeper.pass(leaf);
        }
        response
    }

    /// Asks about the solids that are met at the same moment as the `first`. Returns the one with the firmest response, and of
    /// several such the earliest.
    pub(super) fn ask_about_ties(
        &mut self,
        cast: &Cast,
        first: Impact,
        response: Response,
        time: f64,
    ) -> (Impact, Response) {
        let mut firmest = (first, response);
        let mut asked = Recent::<_, MAX_DOUBTS>::new();
        asked.push((first.leaf.whole(), first.normal));
        while let Some(other) = self.sweeper.next_tie(cast, &first) {
            let face = (other.leaf.whole(), other.normal);
            // A face that the bounce leads into is met in its own turn.
            let is_met_later = firmest.1.is_a_bounce() && other.normal.dot(firmest.0.normal) <= 0.0;
            if !is_met_later && !asked.newest_first().any(|earlier| earlier == face) {
                asked.push(face);
                let response = self.response_to(&other, time);
                firmest = if response.firmness() > firmest.1.firmness() { (other, response) } else { firmest };
            }
        }
        firmest
    }

    /// Runs a search that is made of probes, such as that for a way over a step. Probes take every solid to block. So if the search
    /// fails only because of some that the caller has not been asked about, it is asked now, and may let the body through.
    pub fn search_asking<R>(&mut self, mut search: impl FnMut(&mut Sweeper<'a>) -> Option<R>) -> Option<R> {
        match self.sweeper.attempt(&mut search) {
            Ok(found) => Some(found),
            Err(causes) if self.respond.is_some() => self.search_past(causes, &mut search),
            Err(_) => None,
        }
    }

    #[inline(never)]
    fn search_past<R>(&mut self, causes: Causes, search: &mut dyn FnMut(&mut Sweeper<'a>) -> Option<R>) -> Option<R> {
        let blocks = &self.buffers.blocks;
        let in_doubt = |causes: Causes| causes.into_iter().flatten().find(|&leaf| !has_blocked(blocks, leaf));
        let mut culprits = [in_doubt(causes)?; MAX_DOUBTS];
        let mut count = 1;
        while let Err(causes) = self.sweeper.without(&culprits[..count], |sweeper| sweeper.attempt(&mut *search)) {
            *culprits.get_mut(count)? = in_doubt(causes)?;
            count += 1;
        }
        for &leaf in &culprits[..count] {
            let hit = self.nearest_hit(leaf, 1.0 - self.time_left);
            if self.ask(leaf, hit.normal.to_f64(), |_| hit).blocks() {
                return None;
            }
        }
        search(&mut self.sweeper)
    }

    pub fn has_closure(&self) -> bool {
        self.respond.is_some()
    }

    pub(super) fn has_blocked(&self, leaf: BodyLeaf) -> bool {
        has_blocked(&self.buffers.blocks, leaf)
    }

    pub(super) fn report_sensor(&mut self, sensor: BodyLeaf, hit: Hit) {
        self.sweeper.pass(sensor);
        let is_ignored = self.respond.as_mut().is_some_and(|respond| respond(sensor.body, hit) == Response::Ignore);
        if !is_ignored && !hit.started_inside {
            self.outcome.sensor.get_or_insert((sensor.body, hit));
        }
    }

    /// A hit on the point of a leaf that is nearest to the body.
    pub fn nearest_hit(&self, leaf: BodyLeaf, time: f64) -> Hit {
        let surroundings = &self.sweeper.surroundings;
        let position = self.position.round();
        let nearest = surroundings
            .with_body_at(position, |shape| surroundings.with_leaf(leaf, |solid| shape.nearest_points(&solid.shape)));
        match nearest.flatten().filter(|[own, other]| own != other) {
            Some([own, other]) => {
                let normal = (own.to_f64() - other.to_f64()).unit().round();
                surroundings.naming(leaf, Hit::new(round_down(time), other, normal, self.position.magnitude()))
            }
            None => self.contact_hit(leaf, position, round_down(time)),
        }
    }
}

pub(super) fn has_blocked(blocks: &[BlockRecord], leaf: BodyLeaf) -> bool {
    blocks.iter().any(|block| block.leaf == leaf)
}
