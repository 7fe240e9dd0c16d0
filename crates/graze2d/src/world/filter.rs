//! Choosing the bodies that a query considers.

use super::storage::key::SENSOR;
use super::{BodyId, BodyStore};
use crate::broad::tree::MAX_LEFT_OUT;
use crate::error::{Error, TOO_MANY_LEFT_OUT};
use crate::shape::TileFilter;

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
    /// A bit for each of those that is left out with its family.
    pub(super) families: u8,
    pub(crate) heeds_one_way: bool,
}

impl Filter {
    /// Every body that is on any layer, sensors included.
    pub const ALL: Self = Self::layers(u32::MAX);

    /// The bodies that are on at least one of these layers.
    #[inline]
    pub const fn layers(layers: u32) -> Self {
        Self { layers, refused_flags: 0, left_out: [NO_BODY; _], families: 0, heeds_one_way: false }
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
    pub const fn try_without(self, body: BodyId) -> Result<Self, Error> {
        self.leaving_out(body, false)
    }

    /// Leaves out the [family](crate::World::attach) that a body is in, such as a fighter with its hurtbox and sword. That counts as
    /// one of the four bodies.
    ///
    /// # Panics
    /// If it leaves out four others already.
    #[inline]
    #[track_caller]
    pub const fn without_family(self, body: BodyId) -> Self {
        match self.try_without_family(body) {
            Ok(filter) => filter,
            Err(_) => panic!("{}", TOO_MANY_LEFT_OUT),
        }
    }

    /// Like [`without_family`](Self::without_family), with an error in place of the panic.
    #[inline]
    pub const fn try_without_family(self, body: BodyId) -> Result<Self, Error> {
        self.leaving_out(body, true)
    }

    const fn leaving_out(mut self, body: BodyId, with_family: bool) -> Result<Self, Error> {
        let mut place = 0;
        while place < MAX_LEFT_OUT {
            let held = self.left_out[place].to_bits();
            if held == NO_BODY.to_bits() || held == body.to_bits() {
                self.left_out[place] = body;
                self.families |= ((with_family && body.to_bits() != NO_BODY.to_bits()) as u8) << place;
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

    /// Rays, casts and sight meet a [one-way](crate::Body::one_way) body or tile as a mover does: only where they arrive
    /// from the side that its normal points to. One that they start in does not count. Other queries see the whole shape.
    #[inline]
    pub const fn heeding_one_way(self) -> Self {
        Self { heeds_one_way: true, ..self }
    }

    /// The tiles that it takes, of a body on these layers.
    #[inline]
    pub(crate) fn tiles(&self, layers: u32) -> TileFilter {
        TileFilter { takes_sensors: self.refused_flags == 0, ..TileFilter::layers(self.layers & layers) }
    }
}

impl BodyStore {
    /// Whether a filter leaves out the family of the body with this key.
    #[inline(never)]
    pub(super) fn is_in_a_refused_family(&self, filter: &Filter, key: u32) -> bool {
        let mut members = (0..MAX_LEFT_OUT).filter(|place| filter.families >> place & 1 != 0);
        members.any(|place| self.is_in_family_of(filter.left_out[place], self.id_of(key)))
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::ALL
    }
}
