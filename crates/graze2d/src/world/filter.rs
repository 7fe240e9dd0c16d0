//! Choosing the bodies that a query considers.

use super::BodyId;
use super::storage::key::SENSOR;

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
    pub(super) left_out: [BodyId; 2],
}

impl Filter {
    /// Every body that is on any layer, sensors included.
    pub const ALL: Self = Self::layers(u32::MAX);

    /// The bodies that are on at least one of these layers.
    #[inline]
    pub const fn layers(layers: u32) -> Self {
        Self { layers, refused_flags: 0, left_out: [BodyId::from_bits(0); 2] }
    }

    /// Leaves out a body, usually the one that asks.
    ///
    /// A filter holds two, as for both ends of a line of sight, and a third takes the place of the earliest. To leave
    /// out more, use layers or a closure.
    #[inline]
    pub const fn without(self, body: BodyId) -> Self {
        Self { left_out: [body, self.left_out[0]], ..self }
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
