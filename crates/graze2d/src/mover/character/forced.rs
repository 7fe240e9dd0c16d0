//! The moves that another body forces on this one. A platformer's is its own walk with another motion: it climbs steps and
//! slopes, stays on the ground downhill, and is held by one-way floors.
//!
//! The body that forces the move is already at its new place, perhaps across the way. So the caller leaves it out of the
//! surroundings, with those that will give way in their turn.

use super::assists::Assists;
use super::floor::FloorFinder;
use super::shortfall::Shortfall;
use super::walk::Walker;
use super::{Character, MoveBuffers, come_to_rest, glide};
use crate::math::{DIRECTION_NOISE, DVec2, Vec2};
use crate::mover::Move;
use crate::mover::floor_rules::FloorRules;
use crate::mover::motion::{Blocked, Ending, Motion, Side, Steering, Turn};
use crate::mover::outcome::Surface;
use crate::mover::sweep::{Impact, Ledges};

/// A wedge squeezes a body out at up to this many times its own pace, which is along a surface that turns it aside by 75°.
/// A sharper wedge holds it.
pub const MAX_SQUEEZE: f64 = 4.0;

/// What a body is made to do.
#[derive(Clone, Copy)]
pub enum Order {
    /// To go straight, and stop at the first solid.
    GoStraight(DVec2),
    /// To walk or slide by a motion. A platformer that was to stand at a `seat` keeps to the ground from there.
    Walk { motion: DVec2, seat: Option<DVec2> },
    /// For a platformer: to make up a shortfall on foot.
    WalkOff(WayOff),
    /// To keep pace with a motion, along any surface that allows it.
    Squeeze(DVec2),
    /// To go to the nearest room within a distance. The body that presses it must be in the surroundings.
    FindRoom { limit: f64, side: Side },
}

/// What a platformer needs to know to walk out of a pusher's way.
#[derive(Clone, Copy)]
pub struct WayOff {
    pub shortfall: Shortfall,
    /// The normal of a floor that it is known to stand on, which may be a body that gives way.
    pub floor_normal: Option<DVec2>,
    /// The furthest that a wedge between the pusher and the ground may send it.
    pub reach: f64,
    /// Whether the body still goes as far as `reach` when that is too little to get clear. Its pusher can then follow by a little.
    pub goes_part_way: bool,
}

/// A forced move that has been worked out.
#[derive(Clone, Copy)]
pub struct Forced {
    pub outcome: Move,
    /// Where the move ends, before rounding to f32.
    pub end: DVec2,
    /// Whether it went straight, and was stopped by a floor.
    pub has_landed: bool,
}

impl Character<'_> {
    /// `None` if rounding has flattened a turned body so that it has no area.
    pub fn plan_forced(&self, order: &Order, buffers: &mut MoveBuffers) -> Option<Forced> {
        let work = |motion: &mut Motion| {
            let start = motion.position();
            if self.stance.crush.is_some() {
                motion.allow_pinch();
            }
            let mut steering = Squeezed { rules: self.settings.rules, keeps_pace: true, has_met_a_floor: false };
            let ending = match (*order, self.finder()) {
                (Order::GoStraight(way), _) => {
                    steering.keeps_pace = false;
                    Some(motion.slide(way, &mut steering))
                }
                (Order::Walk { motion: wish, seat }, _) => Some(self.walk(motion, wish, seat)),
                (Order::WalkOff(way_off), Some(finder)) => {
                    let wish = way_off.wish(motion, &finder);
                    Some(self.walk(motion, wish, None))
                }
                (Order::Squeeze(way) | Order::WalkOff(WayOff { shortfall: Shortfall { motion: way, .. }, .. }), _) => {
                    Some(motion.slide(way, &mut steering))
                }
                (Order::FindRoom { limit, side }, _) => {
                    motion.find_room(limit, side);
                    None
                }
            };
            ending.inspect(|ending| come_to_rest(motion, ending, start));
            Forced { outcome: *motion.outcome(), end: motion.position(), has_landed: steering.has_met_a_floor }
        };
        self.with_motion(buffers, work).ok()
    }

    /// A free position within rounding of the end of a forced move. Here the body that forced it is in the surroundings.
    pub fn settle_at(&self, end: DVec2, buffers: &mut MoveBuffers) -> Option<Vec2> {
        let settle = |motion: &mut Motion| {
            motion.teleport(end);
            motion.settle_nearby()
        };
        self.with_motion(buffers, settle).ok()?
    }

    fn walk(&self, motion: &mut Motion, wish: DVec2, seat: Option<DVec2>) -> Ending {
        self.fetch_surroundings(motion, wish);
        let mut assists = Assists::new(self.settings, None);
        match self.finder() {
            Some(finder) => Walker::new(finder, &mut assists, motion.position()).forced(seat).walk(motion, wish).0,
            None => glide(motion, &mut assists, wish),
        }
    }
}

impl WayOff {
    /// The motion to walk by: along the ground if the body is on any, or else with what lifts it, or straight away from the pusher.
    fn wish(&self, motion: &mut Motion, finder: &FloorFinder) -> DVec2 {
        let position = motion.position();
        let mut floor_normal =
            || finder.touched_floor(&mut motion.sweeper, position).map(|floor| floor.normal).or(self.floor_normal);
        let walk = if self.shortfall.scoops_up {
            None
        } else {
            floor_normal().and_then(|normal| self.along(normal, finder.rules))
        };
        walk.or(self.shortfall.ride).unwrap_or(self.shortfall.motion)
    }

    /// The sideways motion that makes up the shortfall on ground with this normal. The edge of a step counts as level.
    fn along(&self, normal: DVec2, rules: &FloorRules) -> Option<DVec2> {
        let tangent = if rules.is_gentle(normal) { normal } else { rules.up }.left();
        let lacking = self.shortfall.motion;
        let is_pressed_aside = rules.sideways(lacking).dot(tangent) * lacking.dot(tangent) > 0.0;
        let way = keeping_pace(tangent, lacking).filter(|_| is_pressed_aside || is_a_squeeze(tangent, lacking))?;
        match way.length() <= self.reach {
            true => Some(rules.sideways(way)),
            false => {
                (self.goes_part_way && self.shortfall.ride.is_none()).then(|| rules.sideways(way.unit() * self.reach))
            }
        }
    }
}

/// The way along a unit vector that keeps pace with a motion.
fn keeping_pace(tangent: DVec2, motion: DVec2) -> Option<DVec2> {
    let pace = motion.dot(tangent);
    (pace.abs() > DIRECTION_NOISE * motion.length()).then(|| tangent * (motion.length_squared() / pace))
}

/// Whether the wedge between a surface along `tangent` and a pusher's `motion` is blunt enough to squeeze a body out.
fn is_a_squeeze(tangent: DVec2, motion: DVec2) -> bool {
    MAX_SQUEEZE * motion.dot(tangent).abs() >= motion.length()
}

/// The steering of a forced move that is no walk.
struct Squeezed {
    rules: Option<FloorRules>,
    /// Whether the body slides along a surface to keep pace with the motion. If not, it stops there.
    keeps_pace: bool,
    has_met_a_floor: bool,
}

impl Steering for Squeezed {
    fn preferred_normal(&self) -> Option<DVec2> {
        self.rules.map(|rules| rules.up)
    }

    /// A lip is recognised by the solid that supports it, which a forced move may leave out of the surroundings. So the body steps
    /// round every corner that could be a lip.
    fn ledges(&self) -> Ledges {
        Ledges::StepRound
    }

    fn meet(&mut self, _: &mut Motion, impact: &Impact, _: &Blocked) -> Option<Surface> {
        let surface = self.rules.map_or(Surface::Wall, |rules| rules.surface_of(impact.normal));
        self.has_met_a_floor |= surface == Surface::Floor;
        Some(surface)
    }

    fn turn(&self, impact: &Impact, _: Surface, wish: DVec2) -> Option<Turn> {
        let tangent = impact.normal.left();
        let way = keeping_pace(tangent, wish).filter(|_| self.keeps_pace && is_a_squeeze(tangent, wish))?;
        Some(Turn::round_corner(impact, way, wish))
    }
}
