//! What a hit does to a body's speed: restitution and friction, and how bounces come to an end.
//!
//! A game adds gravity once a move, so a body that lands early in a move has already been given all of that move's share.
//! It rebounds too fast, by up to one *pull*: the change of its motion from one move to the next. Once a bounce loses less
//! than that, the body would hop for ever. So such a bounce loses the pull as well, and the last one ends in a slide. No
//! threshold speed is needed, which would differ between pixels and metres.

use super::stance::Flight;
use crate::math::DVec2;
use crate::math::scalar::{greater, lesser};

/// A pull is taken for at most this many times the one before. More is a kick, and no steady force.
const MOST_PULL_GROWTH: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Material {
    pub restitution: f64,
    pub friction: f64,
    pub pull: DVec2,
}

impl Material {
    /// Bounces and slides lose nothing.
    pub const IDEAL: Self = Self { restitution: 1.0, friction: 0.0, pull: DVec2::ZERO };

    /// For a move by `wish`, after the one that left this flight.
    #[inline]
    pub fn after(self, flight: Option<Flight>, wish: DVec2) -> Self {
        let Some(flight) = flight else { return self };
        let change = wish - flight.motion.to_f64();
        let most = MOST_PULL_GROWTH * f64::from(flight.pull);
        Self { pull: if change.length() > most { change.unit() * most } else { change }, ..self }
    }

    /// The share of its speed into a surface with which a body leaves it.
    #[inline]
    pub fn rebound(&self, motion: DVec2, normal: DVec2) -> f64 {
        let speed = -motion.dot(normal);
        let pull = greater(-self.pull.dot(normal), 0.0);
        let is_dying_down = self.restitution < 1.0 && speed > 0.0 && speed * (1.0 - self.restitution) <= 2.0 * pull;
        if is_dying_down { greater(self.restitution - pull / speed, 0.0) } else { self.restitution }
    }

    /// The share of a sliding speed that is left, after a hit which changed the speed along the normal by `impulse`.
    #[inline]
    pub fn kept_by_friction(&self, impulse: f64, sliding_speed: f64) -> f64 {
        let loss = self.friction * greater(impulse, 0.0);
        if loss == 0.0 { 1.0 } else { 1.0 - lesser(loss / sliding_speed, 1.0) }
    }
}
