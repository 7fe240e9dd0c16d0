//! An entity's shape.

mod primitives;

use crate::convert::pose;
use bevy::prelude::*;
use graze2d::{Collide, Compound, Error, Grid, Shape};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An entity's shape, in its own coordinates. It is placed, turned, scaled and flipped by the `Transform`, and is solid unless it
/// is a [`Sensor`](crate::Sensor). It may be replaced or changed at any time.
///
/// It converts from Bevy's 2D primitives and from all shapes of [`graze2d`]. No constructor panics: one that is given a bad number
/// makes a collider that meets nothing, and the plugin logs a warning with the entity and the cause.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// assert_eq!(Collider::from(Circle::new(8.0)), Collider::circle(8.0));
/// let on_its_feet = Collider::rectangle(12.0, 24.0).placed(Vec2::new(0.0, 12.0));
/// assert_eq!(on_its_feet, bevy_graze2d::graze2d::Rect::new(-6.0, 0.0, 12.0, 24.0).into());
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[require(Transform)]
#[reflect(opaque)]
#[reflect(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Collider(Result<Shape, Error>);

impl Collider {
    fn built(shape: Result<impl Into<Shape>, Error>) -> Self {
        Self(shape.map(Into::into))
    }

    /// A circle round the origin.
    pub fn circle(radius: f32) -> Self {
        Self::built(graze2d::Circle::try_new(Vec2::ZERO, radius))
    }

    /// A rectangle round the origin.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self::built(graze2d::Rect::try_from_center(Vec2::ZERO, [width, height]))
    }

    /// An upright capsule round the origin. As in Bevy's `Capsule2d`, `length` is without the two caps.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self::built(graze2d::Capsule::try_new([0.0, -0.5 * length], [0.0, 0.5 * length], radius))
    }

    /// An ellipse round the origin, as a polygon that is within 0.5% of it.
    pub fn ellipse(half_width: f32, half_height: f32) -> Self {
        Self::built(graze2d::Polygon::ellipse(Vec2::ZERO, [half_width, half_height]))
    }

    /// A straight line between two points.
    pub fn segment(a: Vec2, b: Vec2) -> Self {
        Self::built(graze2d::Segment::try_new(a, b))
    }

    /// A triangle, in either winding.
    pub fn triangle(a: Vec2, b: Vec2, c: Vec2) -> Self {
        Self::polygon([a, b, c])
    }

    /// Any polygon that does not cross itself: convex or concave, in either winding.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::built(graze2d::Polygon::new(points))
    }

    /// The smallest convex polygon that holds the points.
    pub fn convex_hull(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::built(graze2d::Polygon::convex_hull(points))
    }

    /// A line through the points, such as the ground of a hill.
    pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::built(Compound::polyline(points))
    }

    /// One collider made of several, each [`placed`](Self::placed) where it belongs.
    pub fn compound(parts: impl IntoIterator<Item = Self>) -> Self {
        let shapes: Result<Vec<Shape>, Error> = parts.into_iter().map(|part| part.0).collect();
        Self::built(shapes.and_then(Compound::new))
    }

    /// The same shape, turned and moved away from the entity's origin. A `Vec2` is an offset.
    #[must_use]
    pub fn placed(&self, isometry: impl Into<Isometry2d>) -> Self {
        Self(self.shape().and_then(|shape| Ok(shape.placed(pose(isometry.into())?))))
    }

    /// The shape, before the entity's `Transform`.
    ///
    /// # Errors
    /// If it could not be built.
    pub fn shape(&self) -> Result<&Shape, Error> {
        self.0.as_ref().map_err(Error::clone)
    }

    /// The tiles, if the collider is a grid.
    pub fn grid(&self) -> Option<&Grid> {
        if let Ok(Shape::Grid(grid)) = &self.0 { Some(grid) } else { None }
    }

    /// The tiles to edit, if the collider is a grid.
    pub fn grid_mut(&mut self) -> Option<&mut Grid> {
        if let Ok(Shape::Grid(grid)) = &mut self.0 { Some(grid) } else { None }
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self(Ok(shape))
    }
}

macro_rules! from_shapes {
    ($($shape:ident),*) => {$(
        impl From<graze2d::$shape> for Collider {
            fn from(shape: graze2d::$shape) -> Self {
                Self(Ok(shape.into()))
            }
        }
    )*};
}

from_shapes!(Capsule, Circle, Compound, Grid, Outline, Polygon, Rect, Segment);

/// As its shape is saved by `graze2d`, so a scene opens in every later release.
impl Serialize for Collider {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let unbuilt = |error: Error| serde::ser::Error::custom(format!("a collider could not be built: {error}"));
        self.shape().map_err(unbuilt)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Collider {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Shape::deserialize(deserializer).map(Self::from)
    }
}
