//! Describing a body to insert, and looking at one in a world.

use super::storage::{Attributes, Footprint};
use super::{BodyId, Filter};
use crate::math::{Pose, Rotation, Vec2, vec2};
use crate::query::Collide;
use crate::shape::{Posed, Rect, Role, Shape, View};
use core::fmt;

/// A body to [`insert`](crate::World::insert). Nothing is checked until then.
///
/// It starts at the origin, unturned, solid, on the first layer (bit 0), and with every layer in its mask.
///
/// ```
/// use graze2d::{Body, Circle, Rect, World};
///
/// const PLAYER: u32 = 1 << 1;
/// let mut world = World::new();
/// world.insert(Body::moving(Rect::new(0.0, 0.0, 16.0, 24.0)).at([40.0, 8.0]).layers(PLAYER).data("player"))?;
/// world.insert(Body::fixed(Circle::new([90.0, 8.0], 4.0)).sensor().mask(PLAYER).data("coin"))?;
/// # Ok::<(), graze2d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Body<T = ()> {
    pub(super) def: BodyDef,
    pub(super) data: T,
}

/// A body without its data, and unchecked.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct BodyDef {
    pub shape: Shape,
    pub position: Vec2,
    pub rotation: Rotation,
    pub layers: u32,
    pub mask: u32,
    pub fixed: bool,
    pub sensor: bool,
    pub swept: bool,
    pub one_way: Option<Vec2>,
}

impl Body {
    /// A body that is expected to move.
    pub fn moving(shape: impl Into<Shape>) -> Self {
        Self::new(shape.into(), false)
    }

    /// Scenery. Two fixed bodies never make a pair, and fixed bodies cost a frame nothing. One can still be moved.
    pub fn fixed(shape: impl Into<Shape>) -> Self {
        Self::new(shape.into(), true)
    }

    fn new(shape: Shape, fixed: bool) -> Self {
        let position = Vec2::ZERO;
        let rotation = Rotation::IDENTITY;
        let def = BodyDef {
            shape,
            position,
            rotation,
            layers: 1,
            mask: u32::MAX,
            fixed,
            sensor: false,
            swept: false,
            one_way: None,
        };
        Self { def, data: () }
    }
}

impl<T> Body<T> {
    /// Sets the position: the offset that is added to the shape.
    pub fn at(mut self, position: impl Into<[f32; 2]>) -> Self {
        self.def.position = vec2(position);
        self
    }

    /// Sets the rotation, by which the shape is turned about its origin before the position is added.
    pub fn rotated(mut self, rotation: Rotation) -> Self {
        self.def.rotation = rotation;
        self
    }

    /// Sets the layers that the body is on, one to a bit. On none, it meets nothing and no query finds it.
    pub fn layers(mut self, layers: u32) -> Self {
        self.def.layers = layers;
        self
    }

    /// Sets the layers that the body meets. Two bodies meet when each one's mask holds a layer of the other.
    pub fn mask(mut self, mask: u32) -> Self {
        self.def.mask = mask;
        self
    }

    /// Makes the body a sensor: it is found and reported like any other, but never blocks a mover. When it is moved
    /// itself, solids block it, which suits a bullet.
    pub fn sensor(mut self) -> Self {
        self.def.sensor = true;
        self
    }

    /// Makes the body swept: [`World::crossings`](crate::World::crossings) finds all that it has met on its way since the
    /// last call, however fast both were.
    pub fn swept(mut self) -> Self {
        self.def.swept = true;
        self
    }

    /// Makes the body solid only to a mover that arrives from the side that `normal` points to.
    ///
    /// The normal may have any length but zero, and turns with the body. Pairs see the whole shape, and so do queries
    /// unless their filter is [`heeding_one_way`](Filter::heeding_one_way).
    pub fn one_way(mut self, normal: impl Into<[f32; 2]>) -> Self {
        self.def.one_way = Some(vec2(normal));
        self
    }

    /// Attaches the caller's data, which decides the `T` of the [`World`](crate::World).
    pub fn data<U>(self, data: U) -> Body<U> {
        Body { def: self.def, data }
    }
}

/// A look at a body in a world, from [`World::body`](crate::World::body) or [`World::iter`](crate::World::iter).
///
/// ```
/// use graze2d::{Body, Rect, World};
///
/// let mut world = World::new();
/// world.insert(Body::fixed(Rect::new(0.0, 0.0, 4.0, 1.0)).at([10.0, 0.0]).data("ledge"))?;
/// for body in world.iter() {
///     assert_eq!((*body.data(), body.bounds()), ("ledge", Rect::new(10.0, 0.0, 4.0, 1.0)));
/// }
/// # Ok::<(), graze2d::Error>(())
/// ```
pub struct BodyRef<'a, T = ()> {
    pub(super) id: BodyId,
    pub(super) shape: &'a Shape,
    pub(super) pose: Pose,
    /// Kept only where rounding may spoil the shape.
    pub(super) placed: Option<&'a Shape>,
    pub(super) attributes: &'a Attributes,
    pub(super) footprint: &'a Footprint,
    pub(super) data: &'a T,
}

impl<'a, T> BodyRef<'a, T> {
    /// The body's id.
    #[inline]
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// The caller's data.
    #[inline]
    pub fn data(&self) -> &'a T {
        self.data
    }

    /// The shape as it was given, before the pose is applied. To test against, take [`placed_shape`](Self::placed_shape).
    #[inline]
    pub fn local_shape(&self) -> &'a Shape {
        self.shape
    }

    /// The shape where it is in the world. Every query and pair is exact for this shape.
    #[inline]
    pub fn placed_shape(&self) -> Shape {
        self.placed.map_or_else(|| self.shape.placed(self.pose), Shape::clone)
    }

    /// What a query needs to see the placed shape.
    #[inline]
    pub(crate) fn posed(&self) -> Posed<'a> {
        match self.placed {
            Some(shape) => Posed { shape, pose: Pose::IDENTITY },
            None => Posed { shape: self.shape, pose: self.pose },
        }
    }

    /// The same body as if it had another pose. Its `rough_bounds` stay as they were.
    pub(crate) fn at(self, pose: Pose) -> Self {
        Self { pose, placed: None, ..self }
    }

    /// Hands `query` the placed shape, with the tiles that a filter takes.
    #[inline]
    pub(crate) fn with_shape_for<R>(&self, filter: &Filter, query: impl FnOnce(View) -> R) -> R {
        self.posed().with_view_of(|| filter.tiles(self.layers()), query)
    }

    /// What the body makes of a leaf that has a role of its own.
    #[inline]
    pub(crate) fn role_of(&self, own: Role) -> Role {
        match own {
            _ if self.is_sensor() => Role::Sensor,
            Role::Solid => self.one_way().map_or(Role::Solid, Role::OneWay),
            own => own,
        }
    }

    /// The bounds of the placed shape, or larger ones, give or take a few ulps. They are infinite for a fragile body.
    #[inline]
    pub(crate) fn rough_bounds(&self) -> Rect {
        Rect::from_lanes(self.footprint.sides_at(self.footprint.position()))
    }

    /// About the largest coordinate of the placed shape, or of the position.
    pub(crate) fn rough_magnitude(&self) -> f32 {
        let bounds = if self.placed.is_some() { self.bounds() } else { self.rough_bounds() };
        bounds.magnitude().max(self.position().magnitude())
    }

    /// The bounds of the placed shape.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.posed().with_view(|placed| placed.bounds())
    }

    /// The position and the rotation.
    #[inline]
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// The offset that is added to the shape.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.pose().position()
    }

    /// How the shape is turned about its origin.
    #[inline]
    pub fn rotation(&self) -> Rotation {
        self.pose().rotation()
    }

    /// The layers that the body is on.
    #[inline]
    pub fn layers(&self) -> u32 {
        self.attributes.layers
    }

    /// The layers that the body meets.
    #[inline]
    pub fn mask(&self) -> u32 {
        self.attributes.mask
    }

    /// Whether the body was made by [`Body::fixed`].
    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.attributes.fixed
    }

    /// Whether the body is a [sensor](Body::sensor).
    #[inline]
    pub fn is_sensor(&self) -> bool {
        self.attributes.sensor
    }

    /// Whether the body is [swept](Body::swept).
    #[inline]
    pub fn is_swept(&self) -> bool {
        self.attributes.swept
    }

    /// The normal of a [one-way](Body::one_way) body, of unit length and turned with the body.
    pub fn one_way(&self) -> Option<Vec2> {
        #[inline(never)]
        fn turned(normal: Vec2, rotation: Rotation) -> Vec2 {
            rotation.turn(normal).unit().round()
        }
        Some(turned(self.attributes.one_way()?, self.rotation()))
    }

    #[inline]
    pub(crate) fn with_data<U>(self, data: &'a U) -> BodyRef<'a, U> {
        BodyRef {
            id: self.id,
            shape: self.shape,
            pose: self.pose,
            placed: self.placed,
            attributes: self.attributes,
            footprint: self.footprint,
            data,
        }
    }
}

impl<T> Clone for BodyRef<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for BodyRef<'_, T> {}

impl<T: fmt::Debug> fmt::Debug for BodyRef<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("BodyRef")
            .field("id", &self.id)
            .field("shape", self.local_shape())
            .field("pose", &self.pose())
            .field("layers", &format_args!("{:#x}", self.layers()))
            .field("mask", &format_args!("{:#x}", self.mask()))
            .field("fixed", &self.is_fixed())
            .field("sensor", &self.is_sensor())
            .field("swept", &self.is_swept())
            .field("one_way", &self.one_way())
            .field("data", self.data)
            .finish()
    }
}
