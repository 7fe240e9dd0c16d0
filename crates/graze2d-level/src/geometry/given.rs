//! The shapes that a caller gives to tiles by a rule.

use graze2d::{Collide, Shape, Vec2};

use super::{Affine, Piece, round};
use crate::Error;

/// The largest coordinate of a shape in a rule. A tile may stretch it, and the result must still fit an `f32`.
const LARGEST: f32 = 1e9;

impl Piece {
    /// A caller's own shape, under a transform.
    pub fn of_shape(shape: &Shape, transform: Affine) -> Result<Vec<Self>, Error> {
        let wide = |point: Vec2| point.to_array().map(f64::from);
        let place = |point: Vec2| transform.point(wide(point));
        let corners = [shape.bounds().min(), shape.bounds().max()].map(Vec2::to_array);
        let is_finite = !matches!(shape, Shape::Point(point) if !point.is_finite());
        if !is_finite || corners.as_flattened().iter().any(|coordinate| coordinate.abs() > LARGEST) {
            return Err(Error::new("the shape's coordinates must be finite and no larger than 1e9"));
        }
        Ok(vec![match shape {
            Shape::Point(point) => Self::Point(place(*point)),
            Shape::Segment(segment) => Self::Segment(place(segment.a()), place(segment.b())),
            Shape::Rect(rect) if transform.keeps_axes() => Self::Rect(place(rect.min()), place(rect.max())),
            Shape::Rect(rect) => {
                let [min, max] = [rect.min(), rect.max()];
                Self::convex([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)].map(place).into())
            }
            Shape::Circle(circle) => round(wide(circle.center()), [0.0; 2], [circle.radius().into(); 2], transform),
            Shape::Capsule(capsule) => {
                // It is made along x, and turned into place.
                let [a, b] = [capsule.a(), capsule.b()].map(wide);
                let axis = [b[0] - a[0], b[1] - a[1]];
                let half = libm::hypot(axis[0], axis[1]) / 2.0;
                let turn = Affine::rotate(libm::atan2(axis[1], axis[0]).to_degrees());
                round(
                    [half, 0.0],
                    [half, 0.0],
                    [capsule.radius().into(); 2],
                    turn.then(Affine::translate(a)).then(transform),
                )
            }
            // Only rounding can spoil it, and then it is so thin that its hull will do.
            Shape::Polygon(polygon) => Self::convex(polygon.vertices().iter().copied().map(place).collect()),
            Shape::Compound(compound) => {
                let parts: Result<Vec<_>, _> = compound.shapes().map(|part| Self::of_shape(&part, transform)).collect();
                return Ok(parts?.into_iter().flatten().collect());
            }
            _ => return Err(Error::new("the shape of a tile cannot be a grid or an outline")),
        }])
    }
}
