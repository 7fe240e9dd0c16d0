//! Vectors, poses and shapes under `serde`. Loading checks what the constructors check.
//!
//! Users store these forms, so they never change. Formats without names depend on the order of fields and variants.

use super::{Capsule, Circle, Compound, IRect, Outline, Polygon, Rect, Segment, Shape};
use crate::math::{Pose, Rotation, Vec2};
use alloc::vec::Vec;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Saves a type as another, plain one, and loads it through a check.
macro_rules! saved_as {
    ($type:ty, $saved:ty, $save:expr, $load:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let save: fn(&$type) -> $saved = $save;
                save(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let load: fn($saved) -> Result<Self, _> = $load;
                load(<$saved>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

mod loader;
mod runs;
mod terrain;

pub use loader::ShapeLoader;
pub use saved::Shape as SavedShape;

mod saved {
    use super::{Deserialize, Serialize, Vec, Vec2};

    #[derive(Serialize, Deserialize)]
    pub struct Rotation {
        pub cos: f32,
        pub sin: f32,
    }

    #[derive(Serialize, Deserialize)]
    pub struct Pose {
        pub position: Vec2,
        pub rotation: super::Rotation,
    }

    #[derive(Serialize, Deserialize)]
    pub struct Rect {
        pub min: Vec2,
        pub max: Vec2,
    }

    #[derive(Serialize, Deserialize)]
    pub struct IRect {
        pub x: i32,
        pub y: i32,
        pub w: i32,
        pub h: i32,
    }

    #[derive(Serialize, Deserialize)]
    pub struct Circle {
        pub center: Vec2,
        pub radius: f32,
    }

    #[derive(Serialize, Deserialize)]
    pub struct Capsule {
        pub a: Vec2,
        pub b: Vec2,
        pub radius: f32,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Shape {
        Point(Vec2),
        Segment(super::Segment),
        Rect(super::Rect),
        Circle(super::Circle),
        Capsule(super::Capsule),
        Polygon(super::Polygon),
        Grid(Grid),
        Compound(super::Compound),
        Outline(super::Outline),
    }

    /// A shape that has no parts. Nothing in a saved shape nests, so no data can exhaust the stack.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Leaf {
        Point(Vec2),
        Segment(super::Segment),
        Rect(super::Rect),
        Circle(super::Circle),
        Capsule(super::Capsule),
        Polygon(super::Polygon),
        Outline(super::Outline),
    }

    #[derive(Serialize, Deserialize)]
    pub struct Grid {
        pub columns: u32,
        pub rows: u32,
        /// The width is negative in a mirrored grid.
        pub cell_size: Vec2,
        pub pose: super::Pose,
        pub tiles: Vec<(u16, Tile)>,
        pub runs: Vec<super::runs::Run>,
    }

    #[derive(Serialize, Deserialize)]
    pub struct Tile {
        pub filling: Filling,
        pub one_way: Option<Vec2>,
        pub sensor: bool,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Filling {
        Empty,
        Full,
        Shape(Leaf),
        Compound(super::Compound),
        /// A tile has no room for another field, so one that is not on all layers names them here.
        Layered {
            layers: u32,
            filling: PlainFilling,
        },
    }

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum PlainFilling {
        Empty,
        Full,
        Shape(Leaf),
        Compound(super::Compound),
    }
}

saved_as!(Vec2, [f32; 2], |vector| vector.to_array(), |array| Ok::<_, &str>(array.into()));

saved_as!(Rotation, saved::Rotation, |it| saved::Rotation { cos: it.cos(), sin: it.sin() }, |it| {
    // Rounding each part by 2⁻²⁴ moves the squared length by at most 2⁻²³. Allow twice that.
    let unit = (Vec2::new(it.cos, it.sin).to_f64().length_squared() - 1.0).abs() <= 2.0 * f64::from(f32::EPSILON);
    unit.then(|| Rotation::from_parts(it.cos, it.sin)).ok_or("the `cos` and `sin` of a rotation must be of one angle")
});

saved_as!(Pose, saved::Pose, |it| saved::Pose { position: it.position(), rotation: it.rotation() }, |it| {
    Pose::try_new(it.position, it.rotation)
});

saved_as!(Segment, [Vec2; 2], |it| [it.a(), it.b()], |[a, b]| Segment::try_new(a, b));

saved_as!(Rect, saved::Rect, |it| saved::Rect { min: it.min(), max: it.max() }, |saved::Rect { min, max }| {
    let sound = min.is_finite() && max.is_finite() && min.x <= max.x && min.y <= max.y;
    sound.then(|| Rect::ordered(min, max)).ok_or("the `min` and `max` of a rect must be finite and in order")
});

saved_as!(IRect, saved::IRect, |&IRect { x, y, w, h }| saved::IRect { x, y, w, h }, |it| {
    Ok::<_, &str>(IRect::new(it.x, it.y, it.w, it.h))
});

saved_as!(Circle, saved::Circle, |it| saved::Circle { center: it.center(), radius: it.radius() }, |it| {
    Circle::try_new(it.center, it.radius)
});

saved_as!(Capsule, saved::Capsule, |it| saved::Capsule { a: it.a(), b: it.b(), radius: it.radius() }, |it| {
    Capsule::try_new(it.a, it.b, it.radius)
});

saved_as!(Polygon, Vec<Vec2>, |it| it.vertices().to_vec(), Polygon::new);

saved_as!(Shape, saved::Shape, save_shape, |it| ShapeLoader::default().load(it));

fn save_shape(shape: &Shape) -> saved::Shape {
    match shape.clone() {
        Shape::Point(point) => saved::Shape::Point(point),
        Shape::Segment(segment) => saved::Shape::Segment(segment),
        Shape::Rect(rect) => saved::Shape::Rect(rect),
        Shape::Circle(circle) => saved::Shape::Circle(circle),
        Shape::Capsule(capsule) => saved::Shape::Capsule(capsule),
        Shape::Polygon(polygon) => saved::Shape::Polygon(polygon),
        Shape::Grid(grid) => saved::Shape::Grid(terrain::save_grid(&grid)),
        Shape::Compound(compound) => saved::Shape::Compound(compound),
        Shape::Outline(outline) => saved::Shape::Outline(outline),
    }
}
