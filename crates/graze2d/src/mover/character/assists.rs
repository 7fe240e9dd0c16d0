//! What a mover's settings may make of a wall or a ceiling, other than to stop at it: a crate to push, or a corner to slip past.

use super::loose::is_loose;
use crate::math::DVec2;
use crate::math::scalar::{greater, lesser};
use crate::mover::Reply;
use crate::mover::motion::{Blocked, Motion, Steering, Surface, Turn};
use crate::mover::settings::Settings;
use crate::mover::sweep::Impact;
use crate::query::Hit;
use crate::world::BodyId;

/// A crate that is in the way, and the motion that would make room for the rest of the move.
#[derive(Clone, Copy)]
pub struct Push {
    pub body: BodyId,
    pub hit: Hit,
    pub motion: DVec2,
}

pub struct Assists<'a> {
    settings: &'a Settings,
    /// The crates that have been found not to budge. `None` if nothing is to be pushed.
    stuck: Option<&'a [BodyId]>,
    /// How much further this move may be shifted past corners.
    correction_left: f64,
    pub push: Option<Push>,
}

impl<'a> Assists<'a> {
    #[inline]
    pub fn new(settings: &'a Settings, stuck: Option<&'a [BodyId]>) -> Self {
        Self { settings, stuck, correction_left: settings.corner_correction, push: None }
    }

    /// If a wall is a crate, notes the push and abandons the move. That is made anew once the crate has given way.
    #[inline]
    pub fn stops_to_push(&mut self, motion: &mut Motion, impact: &Impact, block: &Blocked) -> bool {
        let body = impact.part.body;
        if self.stuck.is_none_or(|stuck| stuck.contains(&body)) {
            return false;
        }
        // A crate that has given way was rounded to f32, so the body may meet it again within a few ulps of its goal. That
        // counts as having arrived, and not as a new push.
        if motion.time_left < 0.5 && block.way.magnitude() * motion.time_left <= 2.0 * motion.resting_gap() {
            motion.time_left = 0.0;
            return true;
        }
        let is_crate = (motion.sweeper.surroundings.store.body(body))
            .is_ok_and(|it| it.layers() & self.settings.pushes != 0 && is_loose(it));
        self.push = is_crate.then(|| self.plan_push(motion, impact, block)).flatten().or(self.push);
        let is_abandoned = is_crate && self.push.is_some();
        if is_abandoned {
            motion.abandon();
        }
        is_abandoned
    }

    /// A platformer pushes sideways, and any other mover straight into the face, for as long as it stays on that.
    fn plan_push(&self, motion: &Motion, impact: &Impact, &Blocked { way, .. }: &Blocked) -> Option<Push> {
        let velocity = match self.settings.footing {
            Some(footing) => footing.walking_part(way),
            None => impact.normal * way.dot(impact.normal),
        };
        let slip = (way - velocity).dot(impact.normal.left());
        let slips_off = slip != 0.0 && !impact.is_on_arc();
        let time_on_face = if slips_off { impact.room_along(impact.normal.left() * slip) / slip.abs() } else { 1.0 };
        // Less than half a resting gap might be rounded away.
        let distance = greater(velocity.length() * lesser(motion.time_left, time_on_face), 0.5 * motion.resting_gap());
        (velocity.dot(impact.normal) < 0.0).then(|| Push {
            body: impact.part.body,
            hit: motion.hit(impact, 1.0 - motion.time_left),
            motion: velocity.unit() * distance,
        })
    }

    /// Takes the body past a corner that it only clips.
    #[inline]
    pub fn slips_past(&mut self, motion: &mut Motion, impact: &Impact, block: &Blocked) -> bool {
        if self.correction_left <= 0.0 || !matches!(block.response, Reply::Slide | Reply::Stop) {
            return false;
        }
        let lengths = [self.correction_left, self.settings.corner_correction];
        let mut headings = self.headings(impact, block.wish);
        let shift = headings.find_map(|heading| motion.slip_past_corner(impact, heading, block.wish, lengths));
        self.correction_left -= shift.unwrap_or(0.0);
        shift.is_some()
    }

    /// The directions in which the body is hindered, the likelier first. For a platformer that is up or sideways, whichever
    /// loses more. Any other tries to go on as it wishes, and then straight into the face, as at a narrow doorway.
    fn headings(&self, impact: &Impact, wish: DVec2) -> impl Iterator<Item = DVec2> + use<> {
        let normal = impact.normal;
        let headings = match self.settings.footing {
            Some(footing) => {
                let rise = footing.up * greater(wish.dot(footing.up), 0.0);
                let sideways = footing.walking_part(wish);
                [Some(if rise.dot(normal) < sideways.dot(normal) { rise } else { sideways }), None]
            }
            None => [Some(wish), (!impact.is_on_arc() && wish.cross(normal) != 0.0).then_some(-normal)],
        };
        let is_hindered = move |heading: &DVec2| heading.dot(normal) < 0.0 && heading.dot(wish) > 0.0;
        headings.into_iter().flatten().filter(is_hindered).map(DVec2::unit)
    }
}

/// The steering of a game seen from above: every solid is a wall, and takes from a motion the part that goes into it.
impl Steering for Assists<'_> {
    #[inline]
    fn meet(&mut self, motion: &mut Motion, impact: &Impact, block: &Blocked) -> Option<Surface> {
        let is_past = self.stops_to_push(motion, impact, block) || self.slips_past(motion, impact, block);
        (!is_past).then_some(Surface::Wall)
    }

    fn turn(&self, impact: &Impact, _: Surface, wish: DVec2) -> Option<Turn> {
        Some(Turn::projected(impact, wish))
    }
}
