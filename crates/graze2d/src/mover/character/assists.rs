//! What a mover's settings may make of a wall or a ceiling, other than to stop at it: a crate to push, or a corner to slip past.

use super::climb::Climb;
use super::loose::is_loose;
use crate::math::scalar::greater;
use crate::math::{DIRECTION_NOISE, DVec2};
use crate::mover::Response;
use crate::mover::floor_rules::FloorRules;
use crate::mover::motion::{Blocked, Motion, Steering, Turn, WEDGE_GAPS};
use crate::mover::outcome::Surface;
use crate::mover::settings::Settings;
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::{Impact, Sweeper};
use crate::query::Hit;
use crate::shape::DRect;
use crate::world::{BodyId, BodyRef};

/// Only a move that has used more than this share of its time can count as having arrived. Otherwise a move that is shorter than
/// rounding would arrive at once, and never push.
const ARRIVING_TIME: f64 = 0.5;

/// A crate that is in the way, and the rest of the move that it must make room for.
#[derive(Clone, Copy)]
pub struct Push {
    pub body: BodyId,
    pub hit: Hit,
    /// Where the pusher is as it meets the crate.
    pub from: DVec2,
    pub motion: DVec2,
}

pub struct Assists<'a> {
    settings: &'a Settings,
    /// The crates that have been found not to budge. `None` if nothing is to be pushed.
    stuck: Option<&'a [BodyId]>,
    /// How much further this move may be shifted past corners.
    correction_left: f64,
    push: Option<Push>,
}

impl<'a> Assists<'a> {
    #[inline]
    pub fn new(settings: &'a Settings, stuck: Option<&'a [BodyId]>) -> Self {
        Self { settings, stuck, correction_left: settings.corner_correction, push: None }
    }

    /// The push at which the move was abandoned.
    #[inline]
    pub fn push(&self) -> Option<Push> {
        self.push
    }

    /// If a wall or a ceiling is a crate, notes the push and abandons the move. That is made anew once the crate has given way.
    pub fn stops_to_push(&mut self, motion: &mut Motion, impact: &Impact, block: &Blocked) -> bool {
        if !self.is_crate(motion, impact.leaf) {
            return false;
        }
        // A crate that has given way was rounded to f32, so the body may meet it again within a few ulps of its goal. That
        // counts as having arrived, and not as a new push.
        let gap = motion.sweeper.collider.contact_gap(impact.at);
        if motion.time_left() < ARRIVING_TIME && block.rest.magnitude() <= gap {
            motion.spend(1.0);
            return true;
        }
        let push = self.plan_push(motion, impact, block.rest);
        self.stops_for(motion, push)
    }

    /// Abandons the move if there is a push to make first.
    pub fn stops_for(&mut self, motion: &mut Motion, push: Option<Push>) -> bool {
        if push.is_some() {
            self.push = push;
            motion.abandon();
        }
        push.is_some()
    }

    pub fn is_crate(&self, motion: &Motion, leaf: BodyLeaf) -> bool {
        let is_pushable = |body: BodyRef| body.layers() & self.settings.pushes != 0 && is_loose(body);
        self.stuck.is_some_and(|stuck| !stuck.contains(&leaf.body))
            && motion.sweeper.surroundings.store().body(leaf.body).is_ok_and(is_pushable)
    }

    /// The push of a crate that stands at the very edge of a step, if that alone spoils the way over it.
    pub fn push_off_step(
        &self,
        motion: &mut Motion,
        climb: impl Fn(&mut Sweeper) -> Option<Climb>,
        pace: DVec2,
    ) -> Option<Push> {
        self.stuck?;
        let leaf = motion.sweeper.attempt(&climb).err()?[0].filter(|&leaf| self.is_crate(motion, leaf))?;
        let [top, landing] = motion.sweeper.without(&[leaf], &climb)?.way;
        let hit = motion.nearest_hit(leaf, 1.0 - motion.time_left());
        Some(Push { body: leaf.body, hit, from: top, motion: landing - top + pace * motion.time_left() })
    }

    /// A body may slide into a gap beside a crate that is an ulp too narrow for it, and be taken far back from its `end` to a free
    /// position. The crate is nudged aside instead.
    pub fn push_to_widen_gap(&mut self, motion: &mut Motion, end: DVec2) {
        let may_push = self.settings.pushes != 0 && self.push.is_none();
        if !may_push || (motion.outcome().position.to_f64() - end).magnitude() <= WEDGE_GAPS * motion.resting_gap() {
            return;
        }
        let gap = motion.sweeper.collider.contact_gap(end);
        motion.sweeper.load(DRect::at(end).grown(gap));
        let crates = motion.sweeper.nearby().filter(|obstacle| self.is_crate(motion, obstacle.leaf));
        let touched = crates.map(|it| ((it.clearance(end), it.leaf), it)).filter(|(rank, _)| rank.0 <= gap);
        let tightest = touched.reduce(|best, other| if other.0 < best.0 { other } else { best });
        self.push = tightest.and_then(|(_, obstacle)| {
            let (normal, _) = obstacle.region().nearest_boundary(end)?;
            let hit = Hit::new(1.0, obstacle.touch_points(end, normal)[0].round(), normal.round(), end.magnitude());
            let hit = motion.sweeper.surroundings.naming(obstacle.leaf, hit);
            Some(Push { body: obstacle.leaf.body, hit, from: end, motion: normal * -gap })
        });
    }

    /// A platformer pushes as it walks or rises, but not by falling.
    fn plan_push(&self, motion: &Motion, impact: &Impact, rest: DVec2) -> Option<Push> {
        let lifting = |rules: FloorRules| rules.walking_part(rest) + rules.up * greater(rest.dot(rules.up), 0.0);
        let rest = self.settings.rules.map_or(rest, lifting);
        let hit = motion.hit(impact, 1.0 - motion.time_left());
        (rest.dot(impact.normal) < 0.0).then_some(Push { body: impact.leaf.body, hit, from: impact.at, motion: rest })
    }

    /// Takes the body past a corner that it only clips.
    pub fn slips_past(&mut self, motion: &mut Motion, impact: &Impact, block: &Blocked) -> bool {
        if self.correction_left <= 0.0 || !matches!(block.response, Response::Slide | Response::Stop) {
            return false;
        }
        // A platformer that meets a corner with its underside rolls up over it, if it can stand there. Shifted up, it would slide back.
        let is_underfoot =
            |rules: FloorRules| impact.normal.dot(rules.up) > DIRECTION_NOISE && !rules.is_rising(block.wish);
        if self.settings.rules.is_some_and(is_underfoot) {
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
        let headings = match self.settings.rules {
            Some(rules) => {
                let rise = rules.up * greater(wish.dot(rules.up), 0.0);
                let sideways = rules.walking_part(wish);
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
