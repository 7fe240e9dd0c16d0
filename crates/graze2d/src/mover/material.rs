//! What a hit does to a body's speed: restitution and friction, and how bounces come to an end.
//!
//! A game adds gravity once a move. So a body that lands early in a move has already been given all of that move's share, and
//! would rise higher than it fell, and one that lands late would lose height. With a *pull* `a`, the change of the motion from
//! one move to the next, a bounce at the time `t` that changes the motion by `d` adds `(t - ½) a·d` to the body's energy.
//!
//! That is nothing in the middle of a move. So under a pull the body ends where it would, had it bounced then. Each bounce loses
//! just what the restitution says, and the first that the next move's pull would cancel ends in a slide. No threshold speed is
//! needed, which would differ between pixels and metres.

use super::stance::Flight;
use crate::math::scalar::{greater, lesser};
use crate::math::{DIRECTION_NOISE, DVec2};

/// A pull is taken for at most this many times the one before. More is a kick, and no steady force.
const MAX_PULL_GROWTH: f64 = 4.0;

/// A pull that is within this share of the one before is constant.
const STEADY_SHARE: f64 = 1.0 / 64.0;

/// A rebound no faster than this many pulls ends in a slide. A body at rest rebounds by one pull, and the rest allows for frames of
/// uneven length.
const DYING_PULLS: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub restitution: f64,
    pub friction: f64,
    pull: DVec2,
    /// Whether the pull only changes the body's pace, as drag does, or frames of uneven length.
    is_pace: bool,
}

impl Material {
    /// Bounces and slides lose nothing.
    pub const IDEAL: Self = Self { restitution: 1.0, friction: 0.0, pull: DVec2::ZERO, is_pace: false };

    /// For a move by `wish`, after the one that left this flight.
    pub fn after(self, flight: Option<Flight>, wish: DVec2) -> Self {
        let Some(flight) = flight else { return self };
        let change = wish - flight.motion.to_f64();
        let last_pull = f64::from(flight.pull);
        let most = MAX_PULL_GROWTH * last_pull;
        let is_along_the_way = change.cross(wish).abs() <= DIRECTION_NOISE * wish.length_squared();
        let is_a_fall = change.dot(wish) > 0.0 && (change.length() - last_pull).abs() <= STEADY_SHARE * last_pull;
        let pull = if change.length() > most { change.unit() * most } else { change };
        Self { pull, is_pace: is_along_the_way && !is_a_fall, ..self }
    }

    /// The share of its speed into a surface with which a body leaves it. It may be sliding `along` another, which turns the pull.
    pub fn rebound(&self, motion: DVec2, normal: DVec2, along: Option<DVec2>) -> f64 {
        let turned = along.map_or(self.pull, |along| self.pull - along * self.pull.dot(along));
        let pull = greater(-self.pull.dot(normal), -turned.dot(normal));
        let is_cancelled = pull > 0.0 && -motion.dot(normal) * self.restitution <= DYING_PULLS * pull;
        if is_cancelled { 0.0 } else { self.restitution }
    }

    /// The energy that a bounce adds which changes the motion at this time of a move. A ball on a billiard table gains none,
    /// whatever slows it: it must keep to its line.
    pub fn gained_by_bounce(&self, time: f64, before: DVec2, after: DVec2) -> f64 {
        let change = after - before;
        let noise = DIRECTION_NOISE * before.length() * change.length();
        let is_pulled = self.pull.dot(change).abs() > noise && (!self.is_pace || change.cross(before).abs() <= noise);
        if is_pulled { (time - 0.5) * self.pull.dot(change) } else { 0.0 }
    }

    /// The energy that a body gains by an offset.
    pub fn energy_of(&self, offset: DVec2) -> f64 {
        -self.pull.dot(offset)
    }

    /// The share of a sliding speed that is left, after a hit which changed the speed along the normal by `impulse`.
    #[inline]
    pub fn kept_by_friction(&self, impulse: f64, sliding_speed: f64) -> f64 {
        let loss = self.friction * greater(impulse, 0.0);
        if loss == 0.0 { 1.0 } else { 1.0 - lesser(loss / sliding_speed, 1.0) }
    }
}
