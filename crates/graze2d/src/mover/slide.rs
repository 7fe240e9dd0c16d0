//! Spending a motion: straight on, and after each block whatever the response makes of the rest.

use super::Response;
use super::field::Meeting;
use super::run::{Purpose, Recent, Run};
use super::settings::{DIRECTION_NOISE, Footing};
use super::strike::Part;
use crate::math::Wide;
use crate::math::scalar::lesser;
use crate::query::region::NOISE;

/// Straight stretches in one move. A move that needs more ends early, where it is free.
const MOST_LEGS: usize = 256;

/// A pushed body keeps pace along surfaces that turn it aside by up to 75°; this is the cosine.
const SQUEEZE_COS: f64 = 0.25;

/// How a motion is turned along a surface that opposes it.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// By projection.
    Plain,
    /// By the rules of the run's footing.
    Platformer,
    /// Keeping pace in the direction of the motion.
    Pushed,
}

/// How a slide ended.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    /// The motion, as bounces left it.
    pub motion: Wide,
    /// Whether the body could go no further.
    pub stuck: bool,
    pub landed: bool,
    /// The floor that the body came to a stand on.
    pub stand: Option<Meeting>,
    /// Whether a wall opposed the sideways part of the motion.
    pub walled: bool,
    /// The normal of the surface that the body was sliding along last.
    pub along: Option<Wide>,
}

impl Run<'_, '_> {
    pub fn slide(&mut self, motion: Wide, style: Style) -> Ending {
        let ending = self.spend(motion, style);
        self.tries_other_face = false;
        ending
    }

    fn spend(&mut self, motion: Wide, style: Style) -> Ending {
        let mut ending = Ending { motion, ..Ending::default() };
        // The normals that have blocked the body where it now is.
        let mut here = Recent::<Wide, 4>::new();
        let mut at_corner = false;
        // The body goes `way` for a `share` of the time left, and then `onwards`.
        let (mut way, mut share, mut onwards) = (motion, 1.0, motion);
        self.time_left = 1.0;
        for _ in 0..MOST_LEGS {
            let from = self.point;
            let motion = way * (self.time_left * share);
            let leg = self.travel(from, motion, Purpose::Move(share));
            self.go_to(leg.end);
            self.time_left *= 1.0 - leg.share * share;
            if leg.share * motion.magnitude() > self.field.tolerance(from) {
                here.clear();
                (at_corner, self.tries_other_face) = (false, false);
            }
            let Some((meeting, response)) = leg.block else {
                if share == 1.0 {
                    return ending;
                }
                (way, share, ending.along) = (onwards, 1.0, None);
                continue;
            };
            let normal = meeting.strike.normal;
            if response == Response::Slide && style == Style::Platformer && self.step_up(&meeting, ending.motion) {
                here.clear();
                (way, share, ending.along) = (ending.motion, 1.0, None);
                continue;
            }
            self.note_block(&meeting, &mut ending);
            // A slide goes along the true surface, or it would catch on whatever else is flush with that.
            if normal.x != 0.0 && normal.y != 0.0 && meeting.strike.depth <= self.field.resting_gap(from) {
                self.go_to(self.point + normal * meeting.strike.depth);
            }
            let is_repeat = here.newest_first().any(|other| (other - normal).magnitude() <= NOISE);
            here.push(normal);
            at_corner |= meeting.strike.part == Part::Corner;
            (way, share, ending.along) = match response {
                // Between two walls that it fits exactly, a body would bounce for ever without getting on.
                Response::Bounce if is_repeat && here.newest_first().any(|other| other == -normal) => {
                    ending.motion = way - normal * way.dot(normal);
                    (ending.motion, 1.0, None)
                }
                Response::Bounce => {
                    let reflect = |vector: Wide| vector - normal * (2.0 * vector.dot(normal));
                    // After a slide, it is the sliding motion that is reflected.
                    if let Some(along) = ending.along {
                        self.outcome.correct(|vector| vector - along * vector.dot(along));
                    }
                    self.outcome.correct(reflect);
                    ending.motion = reflect(way);
                    (ending.motion, 1.0, None)
                }
                // Corner on corner, either of two faces may be the one to slide along.
                Response::Slide if is_repeat && at_corner && !self.tries_other_face => {
                    self.tries_other_face = true;
                    here.clear();
                    (ending.motion, 1.0, None)
                }
                Response::Slide if is_repeat => {
                    return Ending { stuck: true, stand: self.cradle(meeting, &here, ending.motion), ..ending };
                }
                Response::Slide if ending.motion.dot(normal) >= 0.0 => (ending.motion, 1.0, None),
                Response::Slide => {
                    (way, onwards) = self.turned_along(&meeting, ending.motion, style);
                    (way, self.share_to_clear(&meeting, way, onwards), Some(normal))
                }
                _ => {
                    self.outcome.correct(|_| Wide::ZERO);
                    return Ending { stuck: true, ..ending };
                }
            };
            if way.magnitude() <= NOISE * ending.motion.magnitude() {
                return Ending { stuck: true, stand: self.is_floor(&meeting).then_some(meeting), ..ending };
            }
        }
        ending
    }

    /// A falling body that is held from both sides stands on a level floor, however steep they are. Otherwise it could
    /// never jump out.
    fn cradle(&self, mut meeting: Meeting, normals: &Recent<Wide, 4>, motion: Wide) -> Option<Meeting> {
        let footing @ Footing { up, .. } = self.footing?;
        let is_held_from = |side: Wide| normals.newest_first().any(|normal| normal.dot(side) > DIRECTION_NOISE);
        let is_cradled = motion.dot(up) < 0.0 && [up, up.left(), -up.left()].into_iter().all(is_held_from);
        (meeting.strike.normal, meeting.strike.at) = (up, self.point);
        (is_cradled && !normals.newest_first().any(|normal| footing.is_floor(normal))).then_some(meeting)
    }

    fn note_block(&mut self, meeting: &Meeting, ending: &mut Ending) {
        let normal = meeting.strike.normal;
        self.outcome.hit.get_or_insert((meeting.body, meeting.hit(1.0 - self.time_left)));
        match self.footing {
            Some(_) if self.is_floor(meeting) => ending.landed = true,
            Some(footing) if footing.is_floor(-normal) => self.outcome.on_ceiling = true,
            footing => {
                self.outcome.on_wall = true;
                ending.walled |= footing.is_some_and(|footing| footing.sideways(ending.motion).dot(normal) < 0.0);
            }
        }
    }

    /// The motion along the surface, and the part of it with which the body wants to get past.
    fn turned_along(&self, meeting: &Meeting, motion: Wide, style: Style) -> (Wide, Wide) {
        let tangent = meeting.strike.normal.left();
        let projected = |vector: Wide| tangent * vector.dot(tangent);
        let keeping = |part: Wide| {
            let pace = part.dot(tangent);
            (if pace == 0.0 { Wide::ZERO } else { tangent * (part.length_squared() / pace) }, part)
        };
        match (style, self.footing) {
            (Style::Platformer, Some(footing)) => {
                let (tilt, vertical) = (meeting.strike.normal.dot(footing.up), footing.up * motion.dot(footing.up));
                let sideways = footing.sideways(motion);
                if self.is_floor(meeting) {
                    // Gravity along a slanted `up` was rounded, and that is no wish to walk.
                    let walks = sideways.magnitude() > DIRECTION_NOISE * vertical.magnitude();
                    keeping(if walks { sideways } else { Wide::ZERO })
                } else if tilt > core::f64::consts::FRAC_1_SQRT_2 {
                    // Too steep to stand on, but so gentle that keeping the speed of a fall would fling the body aside.
                    (projected(vertical), vertical)
                } else if tilt > -DIRECTION_NOISE {
                    keeping(vertical)
                } else {
                    (projected(motion), motion)
                }
            }
            (Style::Pushed, _) if motion.dot(tangent).abs() < SQUEEZE_COS * motion.length() => (Wide::ZERO, motion),
            (Style::Pushed, _) => keeping(motion),
            _ => (projected(motion), motion),
        }
    }

    /// On a round corner, the body follows the tangent only until the way along `guide` is clear of the corner.
    /// That takes a ball into a gap of its own width at once, and over a step without a leap.
    fn share_to_clear(&self, meeting: &Meeting, way: Wide, guide: Wide) -> f64 {
        let Part::Arc(radius) = meeting.strike.part else { return 1.0 };
        if guide == Wide::ZERO {
            return 1.0;
        }
        let across = guide.unit().left();
        let missing = radius * (1.0 - meeting.strike.normal.dot(across).abs());
        let offered = way.dot(across).abs() * self.time_left;
        if missing > self.field.tolerance(self.point) && offered > 0.0 { lesser(missing / offered, 1.0) } else { 1.0 }
    }
}
