//! The move of a *follower* because a *pusher* has moved: it is carried, or pushed.
//!
//! The pusher is already at its new place, and may lie across the way. So the pusher is absent during the follower's slide,
//! and solid again only when the follower comes to rest against it.

use crate::math::scalar::{greater, ulp};
use crate::math::{Vec2, Wide};
use crate::mover::Response;
use crate::mover::motion::{Motion, Steering, Surface, Turn};
use crate::mover::settings::Footing;
use crate::mover::sweep::{Impact, Ledges};
use crate::query::Hit;
use crate::world::{BodyId, Part};

/// A pushed body keeps pace along surfaces that turn it aside by up to 75°; this is the cosine.
const SQUEEZE_COS: f64 = 0.25;

/// A move that another body forces.
pub struct Shove {
    pub by: BodyId,
    pub motion: Wide,
    /// A unit vector away from the other body.
    pub outwards: Wide,
    /// How far rounding may have left the two apart, or in each other.
    pub gap: f64,
    pub is_carried: bool,
}

struct Shoved {
    footing: Option<Footing>,
    keeps_pace: bool,
    /// The floor on which a sinking carrier has set the body down.
    landing: Option<Part>,
}

impl Steering for Shoved {
    fn preferred_normal(&self) -> Option<Wide> {
        self.footing.map(|footing| footing.up)
    }

    /// What makes a corner a mere lip may be absent.
    fn ledges(&self) -> Ledges {
        Ledges::StepRound
    }

    fn meet(&mut self, _: &mut Motion, impact: &Impact, _: Response, wish: Wide) -> Option<Surface> {
        Some(match self.footing {
            Some(footing) if footing.is_gentle(impact.normal) => {
                self.landing = (!self.keeps_pace && footing.is_rising(-wish)).then_some(impact.part);
                Surface::Floor
            }
            Some(footing) if footing.is_gentle(-impact.normal) => Surface::Ceiling,
            _ => Surface::Wall,
        })
    }

    fn turn(&self, impact: &Impact, _: Surface, wish: Wide) -> Option<Turn> {
        let tangent = impact.normal.left();
        if self.keeps_pace {
            (wish.dot(tangent).abs() >= SQUEEZE_COS * wish.length()).then(|| Turn::keeping_pace(impact, wish))
        } else {
            self.landing.is_none().then(|| Turn::straight(tangent * wish.dot(tangent)))
        }
    }
}

impl Shove {
    /// A body that is lifted from below rides along from the time of the `hit` on. `relative` is as for [`shortfall`].
    pub fn or_pick_up(self, footing: &Footing, relative: Wide, hit: &Hit) -> Self {
        let rise = -relative.dot(footing.up);
        if rise <= self.gap || self.motion == Wide::ZERO || !footing.is_gentle(hit.normal.wide()) {
            return self;
        }
        let time = Some(f64::from(hit.time)).filter(|time| time * rise > self.gap).unwrap_or(0.0);
        Self { motion: relative * (time - 1.0), outwards: footing.up, is_carried: true, ..self }
    }

    /// Makes the move. `platform` is absent throughout, unless it is the one that shoves.
    ///
    /// Returns the floor of a carried body: the carrier, unless that has sunk and set it down on another.
    pub fn make(&self, motion: &mut Motion, footing: Option<Footing>, platform: Option<BodyId>) -> Option<Part> {
        motion.sweeper.absent = [Some(self.by), platform];
        let mut steering = Shoved { footing, keeps_pace: !self.is_carried, landing: None };
        motion.slide(self.motion, &mut steering);
        let slid = motion.position();

        // Lift the body clear of what rounding may have left, and lower it again.
        let lifted = motion.sweeper.probe(slid, self.outwards * (2.0 * self.gap)).0;
        motion.sweeper.absent = [None, platform.filter(|&platform| platform != self.by)];
        let support = motion.sweeper.probe(lifted, self.outwards * (-4.0 * self.gap)).1;
        let support = support.filter(|support| support.depth <= self.gap);
        if let Some(support) = support {
            motion.response_to(&support, 1.0);
            // On a slant both coordinates would be rounded anew, and the errors would add up to a creep.
            let is_slanted = self.outwards.x != 0.0 && self.outwards.y != 0.0;
            let is_near = (support.at - slid).magnitude() <= 0.5 * motion.resting_gap();
            motion.glide_to(if self.is_carried && is_slanted && is_near { slid } else { support.at });
        }
        let position = motion.settle_nearby().or_else(|| {
            motion.sweeper.absent = [Some(self.by), platform];
            motion.glide_to(slid);
            motion.settle()
        });
        motion.outcome.position = position.unwrap_or(motion.outcome.position);
        steering.landing.or(support.map(|support| support.part).filter(|part| self.is_carried && part.body == self.by))
    }
}

/// How far a body must still move to be clear of another, and its hit on that. The scene holds only the other body.
///
/// Seen from the other, the body has come to where it is by a `relative` motion. Sliding along the other on that way
/// leads to where it ought to be.
pub fn shortfall(motion: &mut Motion, relative: Wide) -> Option<(Wide, Hit)> {
    let position = motion.position();
    motion.teleport(position - relative);
    motion.slide(relative, &mut Shoved { footing: None, keeps_pace: false, landing: None });
    motion.outcome.hit.map(|(_, hit)| (motion.position() - position, hit))
}

/// A carrier's travel, in the ulps of a rider's position. Rounding both ends, in place of their difference, makes the
/// errors of successive frames cancel, so the rider does not drift.
pub fn carried(travel: [Vec2; 2], rider: Vec2) -> Wide {
    let axis = |from: f32, to: f32, rider: f32| {
        let [from, to, rider] = [from, to, rider].map(f64::from);
        let grid = ulp(greater(rider.abs(), (rider + to - from).abs()));
        (libm::rint(to / grid) - libm::rint(from / grid)) * grid
    };
    Wide::new(axis(travel[0].x, travel[1].x, rider.x), axis(travel[0].y, travel[1].y, rider.y))
}
