//! Choosing the bodies that a query considers.

use super::BodyId;
use super::storage::key::SENSOR;
use crate::broad::tree::MAX_LEFT_OUT;
use crate::error::{Error, TOO_MANY_LEFT_OUT};

/// No world issues this id.
pub(super) const NO_BODY: BodyId = BodyId::from_bits(0);

/// Which bodies a query considers. A body's own mask plays no part.
///
/// For any other rule, filter the iterator of a region query, or use a query whose name ends in `_where`.
///
/// ```
/// use graze2d::{Body, Circle, Filter, World};
///
/// const ENEMIES: u32 = 1 << 2;
/// let mut world = World::new();
/// let shooter = world.insert(Body::moving(Circle::new([0.0, 0.0], 1.0)).layers(ENEMIES))?;
/// let victim = world.insert(Body::moving(Circle::new([5.0, 0.0], 1.0)).layers(ENEMIES))?;
/// let filter = Filter::layers(ENEMIES).without(shooter).without_sensors();
/// assert_eq!(world.raycast([0.0, 0.0], [9.0, 0.0], filter).unwrap().0, victim);
/// # Ok::<(), graze2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    pub(super) layers: u32,
    /// A body with one of these flags is left out.
    pub(super) refused_flags: u32,
    /// Filled from the start. The rest is `NO_BODY`.
    pub(super) left_out: [BodyId; MAX_LEFT_OUT],
}

impl Filter {
    /// Every body that is on any layer, sensors included.
    pub const ALL: Self = Self::layers(u32::MAX);

    /// The bodies that are on at least one of these layers.
    #[inline]
    pub const fn layers(layers: u32) -> Self {
        Self { layers, refused_flags: 0, left_out: [NO_BODY; _] }
    }

    /// Leaves out a body, usually the one that asks. A filter holds four. To leave out more, use layers or a closure.
    ///
    /// # Panics
    /// If it leaves out four others already.
    #[inline]
    #[track_caller]
    pub const fn without(self, body: BodyId) -> Self {
        match self.try_without(body) {
            Ok(filter) => filter,
            Err(_) => panic!("{}", TOO_MANY_LEFT_OUT),
        }
    }

    /// Like [`without`](Self::without), for a list of bodies that may be long.
    ///
    /// # Errors
    /// If it leaves out four others already.
    #[inline]
    pub const fn try_without(mut self, body: BodyId) -> Result<Self, Error> {
        let mut place = 0;
        while place < MAX_LEFT_OUT {
            let held = self.left_out[place].to_bits();
            if held == NO_BODY.to_bits() || held == body.to_bits() {
                self.left_out[place] = body;
                return Ok(self);
            }
            place += 1;
        }
        Err(Error::TooManyLeftOut)
    }

    /// Leaves out sensors, and the sensor tiles of grids.
    #[inline]
    pub const fn without_sensors(self) -> Self {
        Self { refused_flags: SENSOR, ..self }
    }

    pub(crate) fn takes_sensors(self) -> bool {
        self.refused_flags == 0
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::ALL
    }
}
