//! The move of a *follower* because a *pusher* has moved: it is carried, or pushed.
//!
//! The pusher is already at its new place, and may lie across the way. So the pusher is absent during the follower's slide,
//! and solid again only when the follower comes to rest against it.

use crate::math::scalar::{greater, ulp};
use crate::math::{DVec2, Vec2};
use crate::mover::motion::{Blocked, Motion, Steering, Surface, Turn};
use crate::mover::settings::Footing;
use crate::mover::stance::Part;
use crate::mover::sweep::{Group, Impact, Ledges, Obstacle};
use crate::query::Hit;
use crate::query::form::DRect;
use crate::shape::Role;
use crate::world::BodyId;

/// A pushed body keeps pace along surfaces that turn it aside by up to 75°; this is the cosine.
const SQUEEZE_COS: f64 = 0.25;

/// A move that another body forces.
pub struct Shove {
    pub by: Group,
    pub motion: DVec2,
    /// A unit vector away from the other body.
    pub outwards: DVec2,
    /// How far rounding may have left the two apart, or in each other.
    pub gap: f64,
    /// The same, for the other body having turned while this one has not.
    pub slack: f64,
    pub is_carried: bool,
}

/// The steering of a forced move.
pub struct Shoved {
    footing: Option<Footing>,
    keeps_pace: bool,
    /// Whether a platformer slides along what is no floor, or is stopped by it.
    follows_walls: bool,
    /// Whether a sinking carrier sets the body down on the first floor that it meets, and which that was.
    lands: bool,
    landing: Option<Part>,
}

impl Shoved {
    pub fn new(footing: Option<Footing>, keeps_pace: bool, forces_up_walls: bool) -> Self {
        let follows_walls = forces_up_walls || !keeps_pace || footing.is_none();
        Self { footing, keeps_pace, follows_walls, lands: !keeps_pace, landing: None }
    }

    pub fn without_landing(self) -> Self {
        Self { lands: false, ..self }
    }
}

impl Steering for Shoved {
    fn preferred_normal(&self) -> Option<DVec2> {
        self.footing.map(|footing| footing.up)
    }

    /// A lip is told by the solid that supports it, and in a forced move that may be absent. So step round every such corner.
    fn ledges(&self) -> Ledges {
        Ledges::StepRound
    }

    fn meet(&mut self, _: &mut Motion, impact: &Impact, blocked: &Blocked) -> Option<Surface> {
        Some(match self.footing {
            Some(footing) if footing.is_gentle(impact.normal) => {
                self.landing = (self.lands && footing.is_rising(-blocked.wish)).then_some(impact.part);
                Surface::Floor
            }
            Some(footing) if footing.is_gentle(-impact.normal) => Surface::Ceiling,
            _ => Surface::Wall,
        })
    }

    fn turn(&self, impact: &Impact, surface: Surface, wish: DVec2) -> Option<Turn> {
        let tangent = impact.normal.left();
        if surface != Surface::Floor && !self.follows_walls {
            None
        } else if self.keeps_pace {
            (wish.dot(tangent).abs() >= SQUEEZE_COS * wish.length()).then(|| Turn::keeping_pace(impact, wish))
        } else {
            self.landing.is_none().then(|| Turn::straight(tangent * wish.dot(tangent)))
        }
    }
}

impl Shove {
    /// A body that is lifted from below rides along from the time of the `hit` on. `relative` is as for [`shortfall`].
    pub fn or_pick_up(self, footing: &Footing, relative: DVec2, hit: &Hit) -> Self {
        let rise = -relative.dot(footing.up);
        if rise <= self.gap || self.motion == DVec2::ZERO || !footing.is_gentle(hit.normal.to_f64()) {
            return self;
        }
        let time = Some(f64::from(hit.time)).filter(|time| time * rise > self.gap).unwrap_or(0.0);
        Self { motion: relative * (time - 1.0), outwards: footing.up, is_carried: true, ..self }
    }

    /// Makes the move. If it `passes_platform`, that is absent throughout, unless it is the one that shoves.
    ///
    /// Returns the floor of a carried body: the carrier, unless that has sunk and set it down on another.
    pub fn make(&self, motion: &mut Motion, mut steering: Shoved, passes_platform: bool) -> Option<Part> {
        let platform = passes_platform.then_some(Group::Platform);
        motion.sweeper.absent = [Some(self.by), platform];
        motion.slide(self.motion, &mut steering);
        let slid = motion.position();

        // Lift the body clear of what rounding and turning may have left, and lower it again.
        let lift = 2.0 * self.gap + self.slack;
        let lifted = motion.sweeper.probe(slid, self.outwards * lift).0;
        motion.sweeper.absent = [None, platform.filter(|&platform| platform != self.by)];
        let support = motion.sweeper.probe(lifted, self.outwards * (-2.0 * lift)).1;
        let support = support.filter(|support| support.depth <= self.gap);
        if let Some(support) = support {
            motion.response_to(&support, 1.0);
            // On a slant both coordinates would be rounded anew, and the errors would add up to a creep.
            let is_slanted = self.outwards.x != 0.0 && self.outwards.y != 0.0;
            let is_near = (support.at - slid).magnitude() <= 0.5 * motion.resting_gap();
            motion.glide_to(if self.is_carried && is_slanted && is_near { slid } else { support.at });
        }
        // In a corner of a turning platform, the way out of one side leads into the other.
        let in_a_corner = |motion: &mut Motion| motion.nearest_free_position(2.0 * lift, &|_, _| true);
        let position = motion.settle_nearby().or_else(|| (self.slack > 0.0).then(|| in_a_corner(motion)).flatten());
        let position = position.or_else(|| {
            motion.sweeper.absent = [Some(self.by), platform];
            motion.glide_to(slid);
            motion.settle()
        });
        motion.outcome.position = position.unwrap_or(motion.outcome.position);
        let is_carrier = |part: &Part| self.is_carried && motion.sweeper.surroundings.is_in(self.by, part.body);
        steering.landing.or(support.map(|support| support.part).filter(is_carrier))
    }
}

/// A forced move that does not end against another body.
pub fn drag(motion: &mut Motion, offset: DVec2, mut steering: Shoved) {
    motion.slide(offset, &mut steering);
    motion.outcome.position = motion.settle().unwrap_or(motion.outcome.position);
}

/// How far a body must still move to be clear of another, and its hit on that. The surroundings hold only the other body.
///
/// Seen from the other, the body has come to where it is by a `relative` motion. Sliding along the other on that way
/// leads to where it ought to be.
pub fn shortfall(motion: &mut Motion, relative: DVec2, slack: f64) -> Option<(DVec2, (BodyId, Hit))> {
    let position = motion.position();
    let lift = if slack > 0.0 { lift_out(motion, position - relative, slack) } else { DVec2::ZERO };
    motion.teleport(position - relative + lift);
    motion.slide(relative - lift, &mut Shoved::new(None, false, true));
    motion.outcome.hit.map(|hit| (motion.position() - position, hit))
}

/// Seen from a turning body, another starts turned too, which its collider is not. So that may start up to `slack` deep in a
/// surface that it was only near. This takes it back out.
fn lift_out(motion: &mut Motion, start: DVec2, slack: f64) -> DVec2 {
    let deepest = slack + motion.resting_gap();
    motion.sweeper.load(DRect::at(start).grown(deepest));
    let mut lift = DVec2::ZERO;
    // Twice, for a corner.
    for _ in 0..2 {
        let at = start + lift;
        let way_out = |obstacle: Obstacle| {
            let depth = -obstacle.clearance(at);
            let (normal, _) = obstacle.nearest_boundary(at).filter(|_| 0.0 < depth && depth <= deepest)?;
            let is_open = match obstacle.role {
                Role::OneWay(open) => normal.dot(open.to_f64()) > 0.0,
                role => role == Role::Solid,
            };
            is_open.then_some(((depth, normal.x, normal.y), normal * depth))
        };
        let ways = motion.sweeper.nearby().filter_map(way_out);
        lift += ways.reduce(|best, other| if other.0 > best.0 { other } else { best }).map_or(DVec2::ZERO, |it| it.1);
    }
    lift
}

/// A carrier's travel, in the ulps of a rider's position. Rounding both ends, in place of their difference, makes the
/// errors of successive frames cancel, so the rider does not drift.
pub fn carried(travel: [Vec2; 2], rider: Vec2) -> DVec2 {
    let axis = |from: f32, to: f32, rider: f32| {
        let [from, to, rider] = [from, to, rider].map(f64::from);
        let grid = ulp(greater(rider.abs(), (rider + to - from).abs()));
        (libm::rint(to / grid) - libm::rint(from / grid)) * grid
    };
    DVec2::new(axis(travel[0].x, travel[1].x, rider.x), axis(travel[0].y, travel[1].y, rider.y))
}
